"""Tell the lines that a pupil wrote from those that came with the file."""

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


def runs(code: str, meant: Purpose) -> list[tuple[bool, int, str]]:
    """Return each run of lines: whether it is the pupil's, its first line, its text."""
    lines = [line.rstrip() for line in code.rstrip().split("\n")[:MOST_LINES]]
    given = [line.rstrip() for line in _given(meant).split("\n")]
    blocks = SequenceMatcher(None, given, lines, autojunk=False).get_matching_blocks()
    ours = {at for _, start, size in blocks for at in range(start, start + size)}
    found = []
    for is_own, group in groupby(range(len(lines)), lambda at: at not in ours):
        places = list(group)
        text = "\n".join(clean(lines[at].expandtabs(4)[:LONGEST]) for at in places)
        found.append((is_own, places[0] + 1, text))
    return found
