"""How long each period of a build takes, worked out from its text.

Usage: python tests/support/periods.py [GAME ...]
"""

import re
import sys
from difflib import ndiff
from typing import NamedTuple

from turtleclub import course

WORDS, CHARACTERS, LOG_IN = 150, 50, 5  # A minute's reading, a minute's typing.
QUESTIONS = 4  # Minutes for the starter and the exit question.
THINKING = 3  # Minutes for a function of the pupil's own, beside typing it.


class Period(NamedTuple):
    words: int  # Without code.
    reading: float  # Minutes, with code.
    writing: float


def changes(old, new):
    """Return the lines that go, and the lines that come."""
    diff = list(ndiff(old.splitlines(), new.splitlines()))
    return [[d[2:] for d in diff if d[0] == sign and d[2:].strip()] for sign in "-+"]


def _words(markdown):
    shown = re.sub(r"!\[.*?\]\(.*?\)|\]\(.*?\)|<.*?>|^```.*", "", markdown, flags=re.M)
    return len(re.findall(r"\S*\w\S*", shown))


def minutes(markdown):
    return _words(markdown) / WORDS


def _writing(step):
    """New lines are typed, without their comments, unless they may be copied."""
    if "```python new copy" in step.text:
        return 0
    lines = changes(course.start_code(step), course.finished_code(step))[1]
    typed = sum(len(line.partition("#")[0].strip()) + 1 for line in lines)
    return typed / CHARACTERS + THINKING * bool(step.function)


def periods(game):
    found = []
    for period in course.lesson(game).periods[:-1]:
        text = "".join(section.markdown for section in period.sections)
        text += course.page(game, "build").head if period.number == 1 else ""
        steps = [step for step in course.steps(game) if step.section in period.sections]
        words = _words(re.sub(r"(?s)```.*?```", "", text))
        found.append(Period(words, minutes(text), sum(map(_writing, steps))))
    return found


if __name__ == "__main__":
    for name in sys.argv[1:] or course.GAMES:
        for number, it in enumerate(periods(name), 1):
            times = f"{it.reading:.1f} min reading, {it.writing:.1f} min writing"
            print(f"{name} {number}: {it.words} words, {times}")
