"""What learning platforms and computers put into the name of a file."""

import re
from functools import cache
from typing import NamedTuple

from turtleclub import course

# Each has the sender's name and the pupil's own file name. Some have a number too.
FULL_NAMES = [
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)",  # Moodle
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - .*?\d{4}.*?(?: - (?P<file>.+))?",  # Brightspace
]
LOGINS = [
    r"(?P<id>.+_(?P<name>[^_]+))_attempt_\d{4}(?:-\d\d){5}_?(?P<file>.*)",  # Blackboard
    r"(?P<name>[^@]+@[^_]+)_\d+_(?P<file>.+)",  # Autolab
    r"(?:LATE_)?(?P<name>anon_[A-Za-z0-9]{5})_(?:\d+_)?(?P<file>.+)",  # Canvas
    r"(?P<name>.+?)(?i:_late)?_(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)",
]
TEAMS = "Submitted files"
SCRIPT = re.compile(r"\.pyw?(?: ?\(\d+\))?(?:\.txt|\.py)?$", re.I)
COPY = re.compile(r"(?: ?\(\d+\)|-\d+)+$")
JUNK = re.compile(
    r"\..*|__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini|~\$.*", re.I | re.S
)


class Sender(NamedTuple):
    name: str
    id: str = ""  # Within one download, it tells two pupils with one name apart.
    file: str = ""  # What the pupil called the file.
    is_login: bool = False  # Such a name may be nothing like the pupil's.


def from_platform(name: str) -> Sender | None:
    for pattern in FULL_NAMES + LOGINS:
        if found := re.fullmatch(pattern, name, re.S):
            number, file = found.groupdict().get("id") or "", found["file"] or ""
            return Sender(found["name"], number, file, pattern in LOGINS)
    return None


def from_classroom(name: str, known: set[str]) -> Sender | None:
    """Read "tiles - Ada.py" or "Ada - tiles.py", if we know the file or the name."""
    title = stem(name) if SCRIPT.search(name) else name.rpartition(".")[0]
    ending = name[len(title) :]
    sides = [COPY.sub("", side) for side in title.split(" - ")]
    if sides[0] == "Turtle Club":  # Then comes the name that the zip has in it.
        sides = ["tiles", *sides[2:]]
    for file, sender in (sides, sides[::-1]) if len(sides) == 2 else ():
        if sender in known or (file.lower() in ours() and sender.lower() not in ours()):
            return Sender(sender, file=file + ending)
    return None


@cache
def ours() -> set[str]:
    """Return the names of the files that we hand out, without .py."""
    tasks = [task for game in course.LESSONS for task in course.in_order(game)]
    files = [*[task.file_name for task in tasks], *map(course.build_file, course.GAMES)]
    return set(map(stem, files))


def is_junk(name: str) -> bool:
    """Is this something that a computer leaves about, and no one hands in?"""
    return bool(JUNK.fullmatch(name)) and "/" not in name


def stem(name: str) -> str:
    """Return "Tiles (1)" for "Tiles (1).py.txt" and for "Tiles (1).zip"."""
    return re.sub(r"\.(zip|txt)$", "", SCRIPT.sub("", name), flags=re.I)


def original(name: str) -> str:
    """Return the name that a file had before it was downloaded twice."""
    start, dot, ending = SCRIPT.sub(".py", name).rpartition(".")
    return COPY.sub("", start) + dot + ending
