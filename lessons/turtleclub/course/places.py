"""Where the games and lessons are: inside the package, or else in the checkout."""

from pathlib import Path

_TOOL = Path(__file__).resolve().parents[1]
_INSTALLED = (_TOOL / "games").is_dir()
GAMES = _TOOL / "games" if _INSTALLED else _TOOL.parents[1] / "games"
LESSONS = _TOOL / "lessons" if _INSTALLED else _TOOL.parent
