"""The report as one HTML page, which loads nothing and runs no script."""

import textwrap
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template

from turtleclub import course
from turtleclub.report.results import MEANINGS, Mark, Mistake, Report, Row, label
from turtleclub.report.text import clean, count

FILES = Path(__file__).with_name("files")
SIGNS = dict(zip(MEANINGS, "✓?=!·", strict=True))
OPEN_MISTAKES = 5


def render(report: Report, seal: str) -> str:
    parts = [*_mistakes(report)]
    for game in report.games:
        parts += _table(report, game)
    parts += [*_notes(report), *_files(report)]
    return Template((FILES / "report.html").read_text("utf-8")).substitute(
        seal=seal,
        style=(FILES / "report.css").read_text("utf-8"),
        title=escape(clean(report.title)),
        pupils=count(len(report.rows), "pupil"),
        body="\n".join(parts),
    )


def _name(name: str) -> str:
    return f"<bdi>{escape(name)}</bdi>"


def _mistakes(report: Report) -> Iterator[str]:
    items = [_mistake(each, len(report.rows)) for each in report.mistakes()]
    first, rest = items[:OPEN_MISTAKES], items[OPEN_MISTAKES:]
    yield "<h2>Most common mistakes</h2>"
    if not items:
        yield "<p>I found no mistakes.</p>"
        return
    yield f'<ol class="mistakes">{"".join(first)}</ol>'
    if rest:
        yield f"<details><summary>{len(rest)} more</summary>"
        yield f'<ol class="mistakes">{"".join(rest)}</ol></details>'


def _mistake(mistake: Mistake, total: int) -> str:
    title, pupils, example = mistake
    code = f"<pre>{escape(example.code)}</pre>" if example.code else ""
    said = "".join(_paragraphs(example.message))
    return (
        f'<li><p class="many"><b>{len(pupils)}</b> of {total}</p><div>'
        f"<h3>{escape(title)}</h3>{code}{said}"
        f'<p class="who">{", ".join(map(_name, pupils))}</p></div></li>\n'
    )


def _paragraphs(message: str) -> Iterator[str]:
    for is_board, lines in groupby(message.split("\n"), lambda line: line[:1] == " "):
        text = escape(textwrap.dedent("\n".join(lines)))
        yield f"<pre>{text}</pre>" if is_board else f"<p>{text}</p>"


def _sign(mark: Mark) -> str:
    return (
        f'<span class="mark {mark.name.lower()}" role="img" '
        f'aria-label="{MEANINGS[mark]}">{SIGNS[mark]}</span>'
    )


def _table(report: Report, game: str) -> Iterator[str]:
    steps, exercises = course.steps(game), course.exercises(game)
    tasks, title = steps + exercises, course.TITLES[game]
    yield f"<section><h2>{title}</h2>"
    yield '<p class="key">'
    yield from (f"<span>{_sign(mark)} {MEANINGS[mark]}</span>" for mark in MEANINGS)
    yield f'</p><div class="wide" tabindex="0" role="region" aria-label="{title}">'
    yield f'<table><colgroup></colgroup><colgroup span="{len(steps)}"></colgroup>'
    yield f'<colgroup class="part" span="{len(exercises)}"></colgroup>'
    yield '<colgroup class="part"></colgroup>'
    yield '<thead><tr><th rowspan="2" scope="col" class="name">Pupil</th>'
    yield f'<th colspan="{len(steps)}" scope="colgroup">Build steps</th>'
    yield f'<th colspan="{len(exercises)}" scope="colgroup">Exercises</th>'
    yield '<th rowspan="2" scope="col">Exercises<br>done</th></tr><tr>'
    for task in tasks:
        yield f'<th scope="col" title="{escape(label(task))}">{task.number}</th>'
    yield "</tr></thead><tbody>"
    for number, row in enumerate(report.rows):
        link = f' <a href="#note{number}">note</a>' if row.notes else ""
        yield f'<tr><th scope="row" class="name">{_name(row.name)}{link}</th>'
        if game in row.marks:
            yield "".join(_cell(row, task) for task in tasks)
            yield f"<td><b>{row.done(exercises)}</b></td></tr>"
        else:
            yield f'<td colspan="{len(tasks) + 1}" class="none">no work found</td></tr>'
    yield '</tbody><tfoot><tr><th scope="row" class="name">Done by</th>'
    yield "".join(f"<td>{report.done(task)}</td>" for task in tasks)
    yield '<td></td></tr></tfoot></table></div><ol class="tasks">'
    yield from (f"<li>{escape(t.title)} {'★' * t.stars}</li>" for t in exercises)
    yield "</ol></section>"


def _cell(row: Row, task: course.Task) -> str:
    said = [slip.message for slip in row.slips if slip.task == (task.game, task.name)]
    tip = f' title="{escape(said[0])}"' if said else ""
    return f"<td{tip}>{_sign(row.mark(task))}</td>"


def _notes(report: Report) -> Iterator[str]:
    if any(row.notes for row in report.rows):
        yield "<h2>Notes</h2><dl>"
        for number, row in enumerate(report.rows):
            if row.notes:
                yield f'<dt id="note{number}">{_name(row.name)}</dt>'
                yield from (f"<dd>{escape(note)}</dd>" for note in row.notes)
        yield "</dl>"


def _files(report: Report) -> Iterator[str]:
    yield '<h2>Files</h2><dl class="files">'
    entries = [(row.name, row.checked, row.skipped) for row in report.rows]
    for name, checked, skipped in [*entries, ("No pupil", [], report.skipped)]:
        if checked or skipped:
            yield f"<dt>{_name(name)}</dt>"
        if checked:
            yield f"<dd>Checked: {escape(', '.join(checked))}</dd>"
        if skipped:
            yield f"<dd>Not checked: {escape('; '.join(map(str, skipped)))}</dd>"
    yield "</dl>"
