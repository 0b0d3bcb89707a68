"""Questions in a shell. Each one shows what it is about."""

import sys

from turtleclub import course
from turtleclub.messages import N_, Many, joined, looked_up, say, tr
from turtleclub.work import ticks
from turtleclub.work.joining import Clash, Lines, Side
from turtleclub.work.model import File, Work

ENTER = "Return" if sys.platform == "darwin" else "Enter"
YES, NO = N_("yes"), N_("no")
MOST_LINES, WIDTH = 10, 90


def ask(question: str) -> str:
    try:
        return input(question).strip()
    except (EOFError, RuntimeError):  # There is no keyboard.
        return ""


def pick(question: str, one: str, other: str) -> str:
    """Ask until an answer is typed, in English or as it is shown, or nothing."""
    how = tr("Type {one} or {other}:", one=looked_up(one), other=looked_up(other))
    while typed := ask(f"{joined(question, how)} "):
        for answer in one, other:
            if means(typed, answer):
                return answer
    return ""


def means(typed: str, answer: str) -> bool:
    """Its first letter will do."""
    return any(
        typed.lower() in (it, it[0]) for it in (answer, looked_up(answer).lower())
    )


def shown(text: str) -> str:
    """A pupil's text must not steer the terminal."""
    return "".join(it if it.isprintable() else "?" for it in text.expandtabs(4))


def totals(work: Work) -> str:
    text = tr(
        "Files: {files}. Ticks: {ticks}.", files=len(work.files), ticks=len(work.ticks)
    )
    if old := shown(", ".join(ticks.retired(work.ticks))):
        text += "\n" + tr("These ticks are from an earlier course: {names}", names=old)
    return text


def is_yours(here: Work, there: Work) -> str:
    """Return "yes", "no" or nothing."""
    print(tr("The zip has the work of {name}.", name=shown(there.name)))
    named = "This folder has work too, with the name {name} on it."
    nameless = "This folder has work too, with no name on it."
    whose = say(named if here.name else nameless, name=shown(here.name))
    print(whose + say("It may be someone else's."))
    _show(here)
    return pick(tr("Is the work in this folder yours too?"), YES, NO)


def is_all_yours(work: Work, name: str) -> str:
    """Return "yes", "no" or nothing."""
    _show(work)
    print(
        tr("If you say no, I save only the files that have changed since the last zip.")
    )
    return pick(tr("Is all of this your work, {name}?", name=shown(name)), YES, NO)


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
    print(
        "\n" + tr("{path} is not the same here and in the zip.", path=shown(clash.path))
    )
    sides = (tr("1. Here:"), clash.here), (tr("2. In the zip:"), clash.there)
    differences = clash.differences() or ([], [])
    for (title, file), lines in zip(sides, differences, strict=True):
        if not file:
            said = tr("It has been deleted.")
        elif not any(differences):
            said = tr(
                Many("It has {n:,} byte.", "It has {n:,} bytes."), n=len(file.data)
            )
        elif lines:
            said = tr("It has these lines of its own.")
        else:
            said = tr("It has no lines of its own.")
        print(joined(title, said))
        _print_lines(lines if file else [])
    typed = pick(tr("I keep both. Which one do you want to go on with?"), "1", "2")
    return None if not typed else "here" if typed == "1" else "there"


def _print_lines(lines: Lines) -> None:
    for number, line in lines[:MOST_LINES]:
        print(f"    {number:4}  {shown(line[:WIDTH])}")
    if len(lines) > MOST_LINES:
        print("          " + tr("and {n} more", n=len(lines) - MOST_LINES))
