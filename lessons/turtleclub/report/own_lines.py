"""Tell the lines that a pupil wrote from those that came with the file."""

import re
from difflib import SequenceMatcher
from itertools import groupby

from turtleclub import course
from turtleclub.course.purpose import Purpose
from turtleclub.report.safe_text import clean

MOST_LINES, LONGEST = 1500, 200


def _given(meant: Purpose) -> str:
    if not meant.tasks:
        return ""
    if not meant.building:
        return course.start_code(meant.tasks[0])
    if not course.has_starter(meant.game):
        return course.finished_code(meant.handed_out[-1]) if meant.handed_out else ""
    code = course.starter(meant.game)
    for step in meant.handed_out[::-1]:
        first = next(it for it in meant.tasks if it.function == step.function)
        given = course.function(step).given(step.number)
        code = code.replace(given.empty(first.number).text, given.text)
    return code


def _bare(line: str) -> str:
    """Leave out a comment at the end, and annotations."""
    return re.sub(r"(?<=\S) +#.*| ->.*(?=:)|: (float|int|str)\b", "", line).rstrip()


def _from(given: str, lines: list[str]) -> set[int]:
    """Return the places of the lines that were given. An unindented one may move."""
    ours = [*map(_bare, given.split("\n"))]
    blocks = SequenceMatcher(None, ours, lines, autojunk=False).get_matching_blocks()
    top = {line for line in ours if line[:1].strip()}
    moved = {at for at, line in enumerate(lines) if line in top}
    return moved | {
        at for _, start, size in blocks for at in range(start, start + size)
    }


def is_our_solution(code: str, meant: Purpose) -> bool:
    """Only a project has so many ways that the very same one says something."""
    if meant.game != course.PROJECT:
        return False
    return code.split() == course.finished_code(meant.tasks[0]).split()


def runs(code: str, meant: Purpose) -> list[tuple[bool, int, str]]:
    """Return each run of lines: whether it is the pupil's, its first line, its text."""
    lines = [line.rstrip() for line in code.rstrip().split("\n")[:MOST_LINES]]
    bare, given = [*map(_bare, lines)], _given(meant)
    if meant.game == course.PROJECT:  # An idea of one's own may begin with either.
        starters = sorted({*map(course.start_code, course.exercises(meant.game))})
        ours = max((_from(it, bare) for it in (given, *starters)), key=len)
    else:
        ours = _from(given, bare)
    found = []
    for is_own, group in groupby(range(len(lines)), lambda at: at not in ours):
        places = list(group)
        text = "\n".join(clean(lines[at].expandtabs(4)[:LONGEST]) for at in places)
        found.append((is_own, places[0] + 1, text))
    return found
