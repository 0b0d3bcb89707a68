"""The marks as one table, for a gradebook."""

import csv
import io
import re

from turtleclub import course
from turtleclub.messages import looked_up, tr
from turtleclub.report import progress
from turtleclub.report.results import MEANINGS, Mark, Report, label

LONGEST = 32_000  # Excel takes no longer cell.
# A formula, or what would be turned into a date or another number, such as 007.
NOT_TEXT = re.compile(r"\s*[-=+@＝＋－＠]|(?![1-9]\d{0,10}$)\d[\d\W]*(?:[eE]\d+)?$")


def table(report: Report) -> list[list[str | int]]:
    """Return the headings, and then a line for each pupil."""
    groups = {
        tr(
            "{game} steps done" if steps else "{game} exercises done",
            game=course.title(game),
        ): tasks
        for game in report.games
        for steps in (True, False)
        if (tasks := report.tasks(game, steps))
    }
    every = [task for tasks in groups.values() for task in tasks]
    period = [progress.title(report.period)] if report.period else []
    lines: list[list[str | int]] = [
        [
            tr("Pupil"),
            tr("Total done"),
            *groups,
            *period,
            *map(label, every),
            tr("Notes"),
        ]
    ]
    for row in report.rows:
        marks = [row.mark(task) for task in every]
        lines.append(
            [
                row.name,
                *map(row.done, [every, *groups.values()]),
                *(
                    [looked_up(progress.standing(row, report.period))]
                    if report.period
                    else []
                ),
                *[
                    "" if mark == Mark.NOT_YET else looked_up(MEANINGS[mark])
                    for mark in marks
                ],
                " ".join(row.notes)[:LONGEST],
            ]
        )
    return lines


def as_csv(report: Report) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{it}" if isinstance(it, str) and NOT_TEXT.match(it) else it for it in line]
        for line in table(report)
    )
    return text.getvalue().encode("utf-8-sig")  # The mark tells Excel that it is UTF-8.


def as_xlsx(report: Report) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = tr("Marks"), "B2"
    for y, line in enumerate(table(report), 1):
        for x, value in enumerate(line, 1):
            cell = sheet.cell(y, x, None if value == "" else value)
            if isinstance(value, str) and value:
                cell.data_type = "s"  # Or else a name such as =1+1 would be a formula.
            if y == 1:
                cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True)
                sheet.column_dimensions[cell.column_letter].width = 28 if x == 1 else 13
    book.save(data := io.BytesIO())
    return data.getvalue()
