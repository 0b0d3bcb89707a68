"""What the name of a file tells: whose it is, and what it is."""

import re
from functools import cache
from typing import NamedTuple

from turtleclub import course
from turtleclub.report.text import fold

MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_[a-z]+_?(.*)", re.S)
BLACKBOARD = re.compile(r"(.+_([^_]+))_attempt_\d{4}(?:-\d\d){5}_?(.*)", re.S)
CANVAS = re.compile(r"(.+?)(?:_late)?_(\d+)_\d+_(.+)", re.S | re.I)
SCRIPT = re.compile(r"\.pyw?(?: ?\(\d+\))?(?:\.txt|\.py)?$", re.I)
COPY = re.compile(r"(?: ?\(\d+\)| - copy| copy(?: \d+)?|-\d+)+$", re.I)
JUNK = re.compile(
    r"\..*|__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini|~\$.*", re.I | re.S
)
GAME = r"tic[ _-]?tac[ _-]?toe|tiles|flood"
# Words that are no part of a pupil's name.
FILLER = (
    r"my|copy(?: of)?|final|new|old|game|games|main|check|v\d+|version \d+|"
    r"turtle[ _-]?club(?: with answers)?|club|"
    r"steps|originals|lessons|checker|solutions|bug hunts|rule changes"
)


class Sender(NamedTuple):
    name: str
    id: str  # Tells two pupils with one name apart.
    file: str  # What the pupil called the file.
    lasting: bool = False  # Is the id the same for every assignment?


def from_platform(name: str) -> Sender | None:
    """Read a name that a learning platform has made."""
    if found := MOODLE.fullmatch(name):
        return Sender(found[1], found[2], found[3])
    if found := BLACKBOARD.fullmatch(name):
        return Sender(found[2], found[1], found[3])
    if (found := CANVAS.fullmatch(name)) and not re.search(GAME, found[1], re.I):
        return Sender(found[1], found[2], found[3], lasting=True)
    return None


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


def _loosely(task: course.Task) -> str:
    return task.file_name.removesuffix(".py").replace("_", "[ _-]?")


def _own_files() -> list[course.Task]:
    tasks = [t for g in course.GAMES for t in course.steps(g) + course.exercises(g)]
    tasks.sort(key=lambda task: -len(task.name))
    return [task for task in tasks if task.kind != "exercise"]


def task_in(name: str) -> course.Task | None:
    """Return the step, rule change or bug hunt that a file is named after."""
    for task in _own_files():
        if re.search(rf"{_loosely(task)}(?![^\W_])", fold(name)):
            return task
    return None


@cache
def _not_a_name() -> re.Pattern[str]:
    words = "|".join([*map(_loosely, _own_files()), rf"(?:my)?(?:{GAME})\d*", FILLER])
    # A capital also starts a word, as in AdaTiles.
    start, end = r"(?:(?<![^\W_])|(?<=[a-z])(?=[TF]))", r"(?![^\W_])"
    return re.compile(rf"{start}(?i:{words}){end}")


def person(title: str) -> str:
    """Return "Ada" for "Ada", "tiles - Ada" or "Ada_tiles (1)", and "" for "tiles"."""
    if not _not_a_name().search(title):
        return title
    rest = _not_a_name().sub("\0", re.sub(r" ?\(\d+\)", "", title))
    sides = [side for side in COPY.sub("", title).split(" - ") if side]
    whole = [side for side in sides if person(side)] if len(sides) > 1 else []
    if len(whole) == 1:
        return whole[0].strip()  # All of it, even for My Tran or Sam Flood.
    if not re.search(GAME, title, re.I):
        return title if re.search(r"[^\W\d_]", rest) else ""
    parts = [part.strip(" _-.,()") for part in rest.split("\0")]
    name = " ".join(part for part in parts if part)
    return "" if re.fullmatch(r"\d{0,2}", name) else name
