"""Where the games and lessons are: inside the package, or else in the checkout."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
_INSTALLED = (_HERE / "games").is_dir()
GAMES = _HERE / "games" if _INSTALLED else _HERE.parents[1] / "games"
LESSONS = _HERE / "lessons" if _INSTALLED else _HERE.parent
