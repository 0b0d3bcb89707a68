"""Merge all that is known of one pupil into a row."""

from collections import defaultdict

from turtleclub.report import handin
from turtleclub.report.findings import Finding
from turtleclub.report.handin import HandIn
from turtleclub.report.results import Mark, Row, Skip, Slip
from turtleclub.report.text import clean, count

NAMED = 3  # More than this many routine things are counted, and not named.


def start(name: str, found: HandIn) -> Row:
    """Return a row that accounts for all but the scripts that are being checked."""
    row = Row(name)
    for place, reason in sorted(found.refused.items()):
        row.notes.append(f"{found.path(place)} was not checked: {reason}.")
    for place in found.clashes:
        message = f"{place[-1]} hides a part of Python, so no game beside it runs."
        row.notes.append(f"{message} I checked without it.")
        row.slips.append(Slip("Error: file hides a module", f"{message} Rename it."))
    for place, picture in found.lost.items():
        message = f"I cannot find the picture {clean(picture)}."
        row.notes.append(f"{found.path(place)}: {message} I checked without it.")
        advice = "Hand it in with the game, under the name that PICTURE has."
        row.slips.append(Slip("Warning: missing picture", f"{message} {advice}"))
    if not found.scripts and not found.refused:
        untouched = handin.UNTOUCHED in found.skipped.values()
        row.notes.append("No game has been changed." if untouched else "No game found.")
    by_reason = defaultdict(list)
    for place, reason in found.skipped.items():
        by_reason[reason].append(found.path(place))
    for reason, paths in sorted(by_reason.items()):
        routine = len(paths) if reason in handin.ROUTINE else 0
        what = ", ".join(paths)
        if routine > NAMED:
            what = count(routine, handin.ROUTINE[reason])
        row.skipped.append(Skip(what, reason, routine))
    return row


def fill(row: Row, checked: list[tuple[str, str, Finding]]) -> None:
    """Add each file's name, game and finding."""
    for name, game, finding in checked:
        row.checked.append(name)
        row.slips += finding.slips
        marks = row.marks.setdefault(game, {})
        for task, mark in finding.marks.items():
            marks[task] = max(mark, marks.get(task, mark))
        if failure := finding.failure:
            where = f"{name}, line {failure.line}" if failure.line else name
            row.notes.append(f"{where}: {failure.message}")
    # An attempt that failed in one file may have worked in another.
    row.slips = [
        slip
        for slip in row.slips
        if not slip.task or row.marks[slip.task[0]][slip.task[1]] == Mark.TRIED
    ]
