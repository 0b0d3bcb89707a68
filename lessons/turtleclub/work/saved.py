"""The files that a pupil has saved in an unzipped pack, or in a plain folder."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path

from turtleclub import course
from turtleclub.advice.problem import Problem
from turtleclub.runner import source

HOMES = list(dict.fromkeys(["", *[kind.folder for kind in course.KINDS]]))
FOLDERS = [*HOMES, "originals", "solutions"]
RECORD = "checker/packed.json"  # The fingerprint of each script as it was packed.
BUTTONS = ["check.py", "save_work.py", "open_work.py"]  # A pupil presses F5 on these.
TOOLS = [*BUTTONS, "checker", "lessons", "start here.html"]
UNZIP_SECONDS = 120
# Editors also leave game.py.txt, or no ending at all.
SCRIPT = re.compile(r"([^.]+|[^.].*\.pyw?(\.txt)?)", re.IGNORECASE)


def home(task: course.Task) -> str:
    """Return where a task's file lies in the pack."""
    return f"{task.kind.folder}/{task.file_name}".lstrip("/")


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_tool(top: Path, path: Path) -> bool:
    """Is this place taken by the pack's own code or pages?"""
    parts = path.relative_to(top).as_posix().lower().split("/")
    packed = parts[0] in TOOLS and (top / RECORD).is_file()
    return packed or bool({"gridkit", "freegames"} & set(parts))


def scripts(top: Path) -> list[Path]:
    """Return all that could be a pupil's code."""
    found = [path for folder in FOLDERS for path in (top / folder).glob("*")]
    return [
        path
        for path in found
        if SCRIPT.fullmatch(path.name) and path.is_file() and not is_tool(top, path)
    ]


def is_as_packed(top: Path, path: Path) -> bool:
    packed = json.loads((top / RECORD).read_bytes()) if (top / RECORD).is_file() else {}
    was = packed.get(path.relative_to(top).as_posix())
    return bool(was) and was == fingerprint(code(path).encode())


def newest_first(top: Path) -> list[Path]:
    """Return the scripts that someone has saved since the pack was unzipped."""
    # Some tools give each file the time at which they unzip or copy it.
    unzipped = (top / RECORD).stat().st_mtime + UNZIP_SECONDS
    times = {}
    for path in scripts(top):
        with suppress(OSError):
            time = path.stat().st_mtime
            if time > unzipped or not is_as_packed(top, path):
                times[path] = time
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
