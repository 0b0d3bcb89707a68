"""Questions in a shell. Each one shows what it is about."""

import sys
from collections.abc import Sequence

from turtleclub import course
from turtleclub.work import ticks
from turtleclub.work.joining import Clash, Lines, Side
from turtleclub.work.model import File, Work

ENTER = "Return" if sys.platform == "darwin" else "Enter"
MOST_LINES, WIDTH = 10, 90


def ask(question: str) -> str:
    try:
        return input(question).strip()
    except (EOFError, RuntimeError):  # There is no keyboard.
        return ""


def pick(question: str, answers: Sequence[str]) -> str:
    """Ask until one of the answers is typed, or its first letter, or nothing."""
    while typed := ask(f"{question} Type {' or '.join(answers)}: ").lower():
        for answer in answers:
            if typed in (answer, answer[0]):
                return answer
    return ""


def shown(text: str) -> str:
    """A pupil's text must not steer the terminal."""
    return "".join(it if it.isprintable() else "?" for it in text.expandtabs(4))


def totals(work: Work) -> str:
    text = f"Files: {len(work.files)}. Ticks: {len(work.ticks)}."
    if old := ticks.retired(work.ticks):
        text += f"\nThese ticks are from an earlier course: {shown(', '.join(old))}"
    return text


def is_yours(here: Work, there: Work) -> str:
    """Return "yes", "no" or nothing."""
    print(f"The zip has the work of {shown(there.name)}.")
    whose = f"the name {shown(here.name)}" if here.name else "no name"
    print(f"This folder has work too, with {whose} on it. It may be someone else's.")
    _show(here)
    return pick("Is the work in this folder yours too?", ["yes", "no"])


def is_all_yours(work: Work, name: str) -> str:
    """Return "yes", "no" or nothing."""
    _show(work)
    print("If you say no, I save only the files that have changed since the last zip.")
    return pick(f"Is all of this your work, {shown(name)}?", ["yes", "no"])


def _show(work: Work) -> None:
    print(totals(work))
    files = sorted(work.own_files, key=lambda file: -file.entry.changed)
    for file in files[:MOST_LINES]:
        print(f"  {shown(file.path)}")
        _print_lines(_own_lines(file)[-3:])


def _own_lines(file: File) -> Lines:
    """Return the lines of a script that the games do not have."""
    if not file.path.endswith(".py"):
        return []
    lines = list(enumerate(file.data.decode("utf-8-sig", "replace").splitlines(), 1))
    ours = {line for game in course.GAMES for line in course.script(game).split("\n")}
    return [(number, line) for number, line in lines if line not in ours] or lines


def which(clash: Clash) -> Side | None:
    print(f"\n{shown(clash.path)} is not the same here and in the zip.")
    sides = ("1. Here", clash.here), ("2. In the zip", clash.there)
    differences = clash.differences() or ([], [])
    for (title, file), lines in zip(sides, differences, strict=True):
        if not file:
            print(f"{title}, it has been deleted.")
        elif not any(differences):
            print(f"{title}, it has {len(file.data):,} bytes.")
        else:
            print(f"{title}, it has {'these' if lines else 'no'} lines of its own.")
            _print_lines(lines)
    typed = pick("I keep both. Which one do you want to go on with?", ["1", "2"])
    return None if not typed else "here" if typed == "1" else "there"


def _print_lines(lines: Lines) -> None:
    for number, line in lines[:MOST_LINES]:
        print(f"    {number:4}  {shown(line[:WIDTH])}")
    if len(lines) > MOST_LINES:
        print(f"          and {len(lines) - MOST_LINES} more")
