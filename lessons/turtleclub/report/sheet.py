"""The report as CSV, for Excel and its like."""

import csv
import io
import locale
import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from turtleclub import course
from turtleclub.report.results import MEANINGS, Mark, Report, label
from turtleclub.report.safe_text import clean

LONGEST = 32_000  # Excel spills a cell that is much longer into the next row.
# A formula, or what would be turned into a date or another number, such as 007.
NOT_TEXT = re.compile(r"\s*[-=+@＝＋－＠]|(?![1-9]\d{0,10}$)\d[\d\W]*(?:[eE]\d+)?$")


def separator() -> str:
    """Return the sign at which Excel splits cells on this computer."""
    if sys.platform == "win32":
        import winreg

        place = winreg.HKEY_CURRENT_USER, r"Control Panel\International"
        with suppress(OSError), winreg.OpenKey(*place) as settings:
            sign = str(winreg.QueryValueEx(settings, "sList")[0])
            if len(sign) == 1 and sign != ",":
                return sign
    # Otherwise that is a comma, unless a comma is the decimal sign.
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return ";" if locale.localeconv()["decimal_point"] == "," else ","
    except locale.Error:
        return ","
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)


def render(report: Report, seal: str) -> str:
    lines: list[list[object]] = [
        ["Turtle Club class report", clean(report.title), seal]
    ]
    lines += _lines(report)
    columns = max(map(len, lines))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator(), quoting=csv.QUOTE_NONNUMERIC)
    for line in lines:
        writer.writerow([*map(_cell, line), *[""] * (columns - len(line))])
    return "\ufeff" + text.getvalue()  # This mark tells Excel that it is UTF-8.


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    value = value if len(value) <= LONGEST else value[:LONGEST] + " ..."
    return "'" + value if NOT_TEXT.match(value) else value


def _lines(report: Report) -> Iterator[list[object]]:
    yield []
    yield ["Most common mistakes", "Pupils", "Who", "Example", "Code"]
    for title, pupils, example in report.mistakes():
        yield [title, len(pupils), ", ".join(pupils), example.message, example.code]
    yield []
    groups = [
        (f"{course.TITLES[game]} {kind} done", tasks(game))
        for game in report.games
        for kind, tasks in (("steps", course.steps), ("exercises", course.exercises))
        if tasks(game)
    ]
    every = [task for _, tasks in groups for task in tasks]
    totals = [title for title, _ in groups]
    last = ["Notes", "Checked", "Not checked", "Handed in as"]
    yield ["Pupil", *totals, *map(label, every), *last]
    for row in report.rows:
        marks = [row.mark(task) for task in every]
        yield [
            row.name,
            *[row.done(tasks) for _, tasks in groups],
            *["" if mark == Mark.NOT_YET else MEANINGS[mark] for mark in marks],
            " ".join(row.notes),
            ", ".join(row.checked),
            "; ".join(map(str, row.skipped)),
            row.source,
        ]
    if report.skipped:
        yield []
        yield ["Not checked", "Why"]
        for skip in report.skipped:
            yield [skip.what, skip.why]
