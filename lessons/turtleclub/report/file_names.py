"""What the name of a file tells: whose it is, and what it is."""

import re
from functools import cache
from itertools import permutations
from typing import NamedTuple

from turtleclub import course
from turtleclub.report.safe_text import fold
from turtleclub.work import shipped

MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)", re.S)
BLACKBOARD = re.compile(r"(.+_([^_]+))_attempt_\d{4}(?:-\d\d){5}_?(.*)", re.S)
CANVAS = re.compile(
    r"(.+?)(?:_late)?_(\d+)_(?:\d+_|(?=(?:text|link)\.html$))(.+)", re.S | re.I
)
ANONYMOUS = re.compile(r"(?:LATE_)?(anon_([A-Za-z0-9]{5}))_(?:\d+_)?(.+)", re.S)
SCRIPT = re.compile(r"\.pyw?(?: ?\(\d+\))?(?:\.txt|\.py)?$", re.I)
COPIED = "copy|kopie|kopia|copie|c[oó]pia|másolat|копия|副本|コピー"
COPY = re.compile(rf"(?: ?\(\d+\)| (?:- )?(?:{COPIED})(?: \d+)?|-\d+)+$", re.I)
JUNK = re.compile(
    r"\..*|__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini|~\$.*", re.I | re.S
)
GAME = "|".join(re.sub(r"\W", "[ _-]?", course.TITLES[game]) for game in course.GAMES)
GAME += "|project(?:[ _-]?(?:lights|memory|four))?"
# Words that are no part of a pupil's name.
FILLER = (
    rf"my|copy of|{COPIED}|final|new|old|backup|games?|main|check|homework|classwork|"
    r"(?:v|version|week|lesson|homework|assignment)[ _-]?\d+|\d{4}-\d\d-\d\d|"
    r"turtle[ _-]?club(?: with answers)?|club|ticks|earlier versions|"
    r"lessons|checker|" + "|".join([*shipped.HOMES[1:], *shipped.NO_CREDIT])
)
CLASS = re.compile(r"(?:class|year|grade|group|period)[ _-]\w+|\d\d? ?[a-z]", re.I)
LATE = "late"


class Sender(NamedTuple):
    name: str
    id: str  # Tells two pupils with one name apart.
    file: str  # What the pupil called the file.
    lasting: bool = False  # Is the id the same for every assignment?


def from_platform(name: str) -> Sender | None:
    """Read a name that a learning platform has made."""
    if found := MOODLE.fullmatch(name):
        return Sender(found[1], found[2] or "", found[3])
    if found := BLACKBOARD.fullmatch(name):
        return Sender(found[2], found[1], found[3])
    found = ANONYMOUS.fullmatch(name) or CANVAS.fullmatch(name)
    if found and (found.re is ANONYMOUS or not _has_game(found[1])):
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


def _word(pattern: str) -> re.Pattern[str]:
    """Match a whole word. A game's capital also starts one, as in AdaTiles."""
    capitals = "".join(name[0].upper() for name in course.LESSONS)
    start = rf"(?:(?<![^\W_])|(?<=[a-z])(?=[{capitals}]))"
    return re.compile(rf"{start}(?i:{pattern})(?![^\W_])")


def _has_game(title: str) -> bool:
    return bool(_word(rf"(?:my)?(?:{GAME})\d*").search(title))


@cache
def _not_a_name() -> re.Pattern[str]:
    tasks = [task for game in course.GAMES for task in course.in_order(game)]
    stems = [stem(task.file_name) for task in tasks if not task.kind.shared]
    files = [each.replace("_", "[ _-]?") for each in sorted(stems, key=len)[::-1]]
    return _word("|".join([*files, rf"(?:my)?(?:{GAME})\d*", FILLER]))


def person(title: str) -> str:
    """Return "Ada" for "Ada", "tiles - Ada" or "Ada_tiles (1)", and "" for "tiles"."""
    if not _not_a_name().search(title):
        return title
    rest = _not_a_name().sub("\0", re.sub(r" ?\(\d+\)", "", title))
    sides = [side for side in COPY.sub("", title).split(" - ") if side]
    whole = [side for side in sides if person(side)] if len(sides) > 1 else []
    if len(whole) == 1:
        return whole[0].strip()  # All of it, even for My Tran or Sam Flood.
    if not _has_game(title):
        return COPY.sub("", title) if re.search(r"[^\W\d_]", rest) else ""
    parts = [part.strip(" _-.,()") for part in rest.split("\0")]
    name = " ".join(part for part in parts if part)
    return "" if re.fullmatch(r"\d{0,2}", name) else name


def folder_owner(title: str) -> str:
    """Like person(), but Sam Flood's folder keeps its whole name."""
    name = person(title)
    return title if name and not re.search("_| - ", title) else name


def is_group(title: str) -> bool:
    return bool(CLASS.fullmatch(title)) or fold(title) == LATE


def owners(titles: list[str]) -> tuple[dict[str, str], list[list[str]]]:
    """Return the name in each file's title, and titles that may be one pupil's."""
    named = {title: person(title) for title in titles}
    sure = {fold(name) for title, name in named.items() if name != title}
    for title, name in named.items():
        first, dash, last = name.rpartition(" - ")
        leads = any(t.startswith(f"{first} - ") and named[t] == first for t in titles)
        if dash and (fold(last := COPY.sub("", last)) in sure or leads):
            named[title] = first if leads else last
    pairs = permutations([pair for pair in named.items() if pair[1]], 2)
    return named, [sorted([a[0], b[0]]) for a, b in pairs if _is_unclear(*a, *b)]


def _is_unclear(title: str, name: str, other: str, its: str) -> bool:
    if fold(name) == fold(its):  # "Sam Flood" and "Sam"
        longer = title.startswith(f"{name} ") and title[len(name) + 1 :][:1].isupper()
        return longer and not other.startswith(f"{name} ")
    # "maze - Ada" and "quiz - Ada", or "Ada" and "Ada - maze"
    same_end = fold(name).rpartition(" - ")[2] == fold(its).rpartition(" - ")[2]
    return same_end or title.startswith(f"{other} - ")
