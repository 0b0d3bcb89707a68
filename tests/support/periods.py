"""How long each period of a build takes, worked out from its text.

Usage: python tests/support/periods.py [GAME ...]
"""

import re
import sys
from difflib import ndiff

from turtleclub import course
from turtleclub.course import places

WORDS, CHARACTERS, LOG_IN = 150, 50, 5  # A minute's reading, a minute's typing.
QUESTIONS = 4  # Minutes for the starter and the exit question.
THINKING = 2  # Minutes for a change of the pupil's own, beside reading and typing it.
FENCE = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)


def changes(old, new):
    """Return the lines that go, and the lines that come."""
    diff = list(ndiff(old.splitlines(), new.splitlines()))
    return [[d[2:] for d in diff if d[0] == sign and d[2:].strip()] for sign in "-+"]


def minutes(markdown):
    """All is read, code too. New lines are typed, unless their block may be copied."""
    shown = re.sub(r"!\[.*?\]\(.*?\)|\]\(.*?\)|<.*?>|^```.*", "", markdown, flags=re.M)
    typed, old = 0, ""
    for kind, code in FENCE.findall(markdown):
        if kind in ("python new", "python"):
            typed += sum(len(line.strip()) + 1 for line in changes(old, code)[1])
        old = code if kind == "python old" else ""
    return len(re.findall(r"\S*\w\S*", shown)) / WORDS + typed / CHARACTERS


def periods(game):
    """Return the minutes of each `## Period N` of the build, logging in included."""
    folder = places.LESSONS / game
    head, *parts = re.split(
        r"(?m)^## Period \d.*", (folder / "build.md").read_text("utf-8")
    )
    parts[0] += head + (folder / "README.md").read_text("utf-8")
    return [LOG_IN + minutes(part) + own_change(game, part) for part in parts]


def own_change(game, period):
    """Its code is not on the page, but the pupil must still type it."""
    turns = [t for t in course.exercises(game) if t.after and t.text in period]
    lines = [line for t in turns for e in course.solution(t) for line in changes(*e)[1]]
    typed = [line.strip() for line in lines if not line.strip().startswith('"""')]
    return THINKING * len(turns) + sum(map(len, typed)) / CHARACTERS


if __name__ == "__main__":
    for name in sys.argv[1:] or course.GAMES:
        print(name, "periods:", *(f"{each:.1f}" for each in periods(name)))
        print(
            " steps:",
            *(f"{s.number}={minutes(s.text):.1f}" for s in course.steps(name)),
        )
