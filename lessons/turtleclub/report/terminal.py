"""The report as text. In English, all but the pupils' own words is plain ASCII."""

import sys
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from turtleclub import course, language
from turtleclub.messages import Many, looked_up, tr
from turtleclub.report import progress
from turtleclub.report.results import MEANINGS, Mistake, Report, pupils
from turtleclub.report.safe_text import clean, width

SIGNS = dict(zip(MEANINGS, "#?=!.o~", strict=True))
COLUMNS, MOST_MISTAKES, MOST_NAMES = 79, 8, 12
MOST_COLUMNS = 15


def count_up(ready: int, total: int) -> None:
    """Count up in one line of a terminal. Elsewhere, write a line for each tenth."""
    line = tr(
        Many("Checked {ready} of {n} pupil.", "Checked {ready} of {n} pupils."),
        ready=ready,
        n=total,
    )
    if sys.stderr.isatty():
        end = "\r" + " " * width(line) + "\r" if ready == total else ""
        print(f"\r{line}", end=end, file=sys.stderr, flush=True)
    elif ready * 10 // total != (ready - 1) * 10 // total:
        print(line, file=sys.stderr, flush=True)


def render(report: Report, encoding: str = "utf-8") -> str:
    def printable(text: str) -> str:
        return text.encode(encoding, "backslashreplace").decode(encoding)

    # Where a console lacks their letters, names must still differ and line up.
    rows = [replace(row, name=printable(row.name)) for row in report.rows]
    report = replace(report, rows=rows)
    parts = [[f"{clean(report.title)}: {pupils(len(rows))}"]]
    parts.append([*(_period(report) if report.period else _mistakes(report))])
    parts += [[*_table(report, game)] for game in report.games]
    if report.games:
        parts.append(
            _key([f"{SIGNS[m]} {looked_up(MEANINGS[m])}" for m in report.key], "  ", 0)
        )
    parts += [[*_notes(report)], [*_doubts(report)]]
    return printable("\n\n".join(filter(None, map("\n".join, parts))))


def _wrapped(text: str, indent: int, hang: int = 0) -> list[str]:
    return textwrap.wrap(
        text,
        COLUMNS,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + hang),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _some(names: list[str]) -> str:
    more = len(names) - MOST_NAMES
    some = ", ".join(names[:MOST_NAMES])
    return tr("{names} and {n} more", names=some, n=more) if more > 0 else some


def _mistake(mistake: Mistake) -> Iterator[str]:
    yield f"  {mistake.title} ({pupils(len(mistake.pupils))})"
    yield from [f"      | {line}" for line in mistake.example.code.splitlines()]
    for text in mistake.example.message.split("\n"):
        yield from _wrapped(text, 6)
    yield from _wrapped(mistake.caveat, 6)


def _period(report: Report) -> Iterator[str]:
    assert report.period
    yield progress.title(report.period).upper()
    for standing, names in progress.standings(report).items():
        if names:
            yield from _wrapped(
                f"{looked_up(standing).capitalize()}: {', '.join(names)}", 2, 4
            )
    things = progress.go_over(report)
    yield (
        "\n" + tr("Go over next time").upper()
        if things
        else "\n" + tr("I found nothing to go over.")
    )
    for thing in things:
        yield from _mistake(thing)


def _mistakes(report: Report) -> Iterator[str]:
    mistakes = report.mistakes()
    yield tr("Most common mistakes").upper() if mistakes else tr("I found no mistakes.")
    for mistake in mistakes[:MOST_MISTAKES]:
        yield from _mistake(mistake)
        yield from _wrapped(tr("Who: {pupils}", pupils=_some(mistake.pupils)), 6, 5)
    if rest := mistakes[MOST_MISTAKES:]:
        yield "  " + tr(
            "And {n} more. To see them all, add --out report.html.", n=len(rest)
        )


def _table(report: Report, game: str) -> Iterator[str]:
    """The last exercises get a table of their own, if anyone has a mark there."""
    exercises = report.tasks(game, steps=False)
    most = MOST_COLUMNS if course.steps(game) else len(exercises)
    yield from _columns(report, game, report.tasks(game, steps=True), exercises[:most])
    rest = exercises[most:]
    if any(task in row.marks for row in report.rows for task in rest):
        yield from ["", *_columns(report, game, [], rest)]


def _columns(
    report: Report, game: str, steps: list[course.Task], exercises: list[course.Task]
) -> Iterator[str]:
    cell_width = max(3, len(str(len(report.rows))) + 1)
    room = COLUMNS - len(steps) - cell_width * len(exercises) - len("  Done")
    wide = max(width(row.name) for row in report.rows)
    titles = [tr("Done by"), *map(course.title, [*course.GAMES, game])]
    wide = max(min(wide, room), *map(width, titles))

    def line(name: str, built: str, cells: list[object], total: object = "") -> str:
        # A long name is not cut short. It gets a line of its own.
        gap = wide - width(name)
        if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
            name += "\u200e"  # Or else the marks would run from right to left too.
        name += " " * gap if gap >= 0 else "\n" + " " * wide
        marks = "".join(f"{cell:>{cell_width}}" for cell in cells)
        return f"{name} {built.ljust(len(steps))}{marks} {total:>4}".rstrip()

    built = _padded(tr("Steps"), len(steps)) if steps else ""
    yield f"{_padded(course.title(game).upper(), wide)} {built}  {tr('Exercises')}"
    numbers = "".join(str(step.number % 10) for step in steps)
    yield line("", numbers, [task.number for task in exercises], tr("Done"))
    for row in report.rows:
        if game in row.games:
            built = "".join(SIGNS[row.mark(step)] for step in steps)
            signs: list[object] = [SIGNS[row.mark(task)] for task in exercises]
            yield line(row.name, built, signs, row.done(exercises))
        else:
            yield line(
                row.name, tr("no work found") if row.source else tr("no hand-in"), []
            )
    yield line(tr("Done by"), "", [report.done(task) for task in exercises])
    yield from _key([f"{task.number} {_called(task)}" for task in exercises], ", ", 2)


def _called(task: course.Task) -> str:
    """A task's name is short, but it is an English word."""
    return task.name if language.current() == language.ENGLISH else task.title


def _padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def _key(items: list[str], between: str, indent: int) -> list[str]:
    """Wrap a list, but no item of it."""
    text = between.join(item.replace(" ", "\0") for item in items)
    return [line.replace("\0", " ") for line in _wrapped(text, indent)]


def _notes(report: Report) -> Iterator[str]:
    notes = [f"{row.name}: {note}" for row in report.rows for note in row.notes]
    yield from [tr("Notes").upper()] if notes else []
    for note in notes:
        yield from _wrapped(note, 2, 4)


def _doubts(report: Report) -> Iterator[str]:
    yield from (
        [tr("Not marked: I cannot tell whose these are").upper()]
        if report.doubts
        else []
    )
    for path, why, way in report.doubts:
        yield from [f"  {path}", *_wrapped(why, 6), f"      {way}"]
