"""What the report remembers from one run to the next, in the teacher's own cache.

It is never in the hand-ins' folder, where a pupil could write a tick into it.
"""

import hashlib
import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from turtleclub import Refusal, language, places
from turtleclub.work import disk

VARIABLE = "TURTLECLUB_CACHE"
KEPT_FOR = 200 * 24 * 3600  # Seconds since it was last used.


def _folder() -> Path:
    usual = platformdirs.user_cache_path("turtleclub", appauthor=False)
    return Path(os.environ.get(VARIABLE) or usual) / "report"


def _path(key: object) -> Path:
    return _folder() / f"{hashlib.sha256(repr(key).encode()).hexdigest()}.json"


def recall(key: object) -> Any:
    """Return None if nothing is known."""
    with suppress(OSError, ValueError):
        found = json.loads(_path(key).read_bytes())
        _path(key).touch()
        return found


def remember(key: object, value: object) -> None:
    with suppress(OSError, Refusal):  # Then the next run takes longer.
        disk.replace(_path(key), json.dumps(value).encode())


def forget_the_old() -> None:
    for path in _folder().glob("*.json"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - KEPT_FOR:
                path.unlink()


def checker_version() -> str:
    """Sum up all that a verdict depends on, besides the pupil's files."""
    digest, own = hashlib.sha256(sys.version.encode()), places.own_course()
    digest.update(language.current().encode())
    tool = Path(__file__).parents[1]
    folders = [tool, tool.parent / "gridkit", places.GAMES, places.LESSONS]
    paths = {path for folder in folders for path in folder.rglob("*.py")}
    paths |= {*language.files(language.current(), language.MESSAGES)}
    paths |= {*language.files("*", language.WORDS)}
    paths |= {*places.LESSONS.glob("*/*.md"), *(own.glob("*/*.md") if own else [])}
    for path in sorted(paths):
        digest.update(path.read_bytes())
    return digest.hexdigest()
