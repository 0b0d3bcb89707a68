"""Go through a folder, and tell the pupil's files from all the rest."""

import os
import re
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from turtleclub.advice.problem import Problem
from turtleclub.messages import Message, say
from turtleclub.runner import source
from turtleclub.work import disk, manifest
from turtleclub.work.model import SCRIPT
from turtleclub.work.shipped import Shipped

EARLIER = "earlier versions"
MOST_LOOKED_AT = 20_000  # Far more than a zip can take.
# What the computer leaves, and what we keep for the ticks.
LITTER = re.compile(
    rf"(.*/)?(__pycache__|__macosx|\.ds_store|thumbs\.db|desktop\.ini|\._[^/]*"
    rf"|\.[^/]*\{disk.DRAFT})|{manifest.NAME}|ticks/([0-9a-f]+|record|undo)(\.[^/.]*)?",
    re.IGNORECASE,
)
HIDDEN = say("It is hidden.")
LINK = say("It is a link to another folder.")
PYTHON = say("It is a copy of Python.")
OTHER_WORK = say("It is another Turtle Club folder.")
LOCKED = say("I may not read it.")
# A folder with one of these in it is no part of the work around it.
SIGNS = {"pyvenv.cfg": PYTHON, manifest.NAME: OTHER_WORK, "START HERE.html": OTHER_WORK}


def walk(
    top: Path,
    known: Collection[str] = (),
    skip: Callable[[str], bool] = lambda _: False,
) -> Iterator[tuple[str, Message]]:
    """Yield each file's name, the nearest first, and the reason to leave it out.

    A folder is named only if it is left out. `known` files may be hidden.
    """
    waiting = deque([""])
    while waiting:
        folder = waiting.popleft()
        try:
            names = [folder + each for each in sorted(os.listdir(top / folder))]
        except OSError:
            yield folder.rstrip("/"), LOCKED
            continue
        for name in names:
            if LITTER.fullmatch(name) or skip(name):
                continue
            wanted = any(f"{each}/".startswith(f"{name}/") for each in known)
            reason = _reason(top / name, wanted)
            if reason or not os.path.isdir(top / name):
                yield name, reason
            else:
                waiting.append(f"{name}/")


def _reason(path: Path, wanted: bool) -> Message:
    if path.name.startswith(".") and not wanted:
        return HIDDEN
    if not os.path.isdir(path):
        return (
            Message() if os.path.isfile(path) and os.access(path, os.R_OK) else LOCKED
        )
    signs = (why for sign, why in SIGNS.items() if os.path.exists(path / sign))
    return LINK if path.is_symlink() else next(signs, Message())


def scripts(top: Path) -> list[Path]:
    """Return all that could be a pupil's code."""
    shipped = Shipped(top)
    found = islice(walk(top, skip=shipped.is_tool), MOST_LOOKED_AT)
    return [top / name for name, why in found if not why and is_script(shipped, name)]


def is_script(shipped: Shipped, name: str) -> bool:
    kept = name.startswith((manifest.TICKS, f"{EARLIER}/"))
    return bool(SCRIPT.fullmatch(name)) and not (kept or shipped.is_tool(name))


def newest_first(top: Path) -> list[Path]:
    """Return the scripts that someone has changed or made."""
    shipped, times = Shipped(top), {}
    for path in scripts(top):
        with suppress(OSError):
            if not shipped.is_unchanged(path.relative_to(top).as_posix()):
                times[path] = path.stat().st_mtime
    return sorted(times, key=lambda path: (-times[path], path))


def named(top: Path, name: str) -> Path | None:
    """Find the file that a pupil means. The folder and the .py may be left out."""
    wanted = name.replace("\\", "/").lower()
    for path in newest_first(top) + scripts(top):
        for known in path.name, path.relative_to(top).as_posix():
            if known.lower() in (wanted, f"{wanted}.py", f"{wanted}.txt"):
                return path
    with suppress(OSError, ValueError):
        if (top / name).is_file():
            return top / name
    return None


def code(path: Path) -> str:
    try:
        return source.read(path)
    except Problem:
        return ""  # The checker will say what is wrong with it.
