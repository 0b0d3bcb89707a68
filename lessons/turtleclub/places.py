"""Where the games and lessons are: inside the package, or else in the checkout."""

import os
from pathlib import Path

_TOOL = Path(__file__).resolve().parent
INSTALLED = (_TOOL / "games").is_dir()
GAMES = _TOOL / "games" if INSTALLED else _TOOL.parents[1] / "games"
LESSONS = _TOOL / "lessons" if INSTALLED else _TOOL.parent
SHIPPED_COURSE = LESSONS / "own course"  # In a pack or a site that was made with one.
VARIABLE = "TURTLECLUB_COURSE"  # The checker's own processes inherit it.


def own_course() -> Path | None:
    """Return the folder of a teacher's own course, if one is in use."""
    if named := os.environ.get(VARIABLE):
        return Path(named)
    return SHIPPED_COURSE if SHIPPED_COURSE.is_dir() else None
