"""The report as one HTML page, which loads nothing and runs no script."""

import base64
import textwrap
from itertools import groupby
from pathlib import Path

from turtleclub import course, templates
from turtleclub.messages import in_lesson, looked_up
from turtleclub.report import progress
from turtleclub.report.results import MEANINGS, Report, label, pupils
from turtleclub.report.safe_text import clean

FILES = Path(__file__).with_name("files")
SIGNS = dict(zip(MEANINGS, "✓?=!·o~", strict=True))


def render(report: Report) -> bytes:
    return (
        templates.environment(FILES)
        .get_template("report.html")
        .render(
            report=report,
            progress=progress,
            title=clean(report.title),
            style=(FILES / "report.css").read_text("utf-8"),
            signs=SIGNS,
            meanings={mark: looked_up(it) for mark, it in MEANINGS.items()},
            course=course,
            pupils=pupils,
            label=label,
            in_lesson=in_lesson,
            paragraphs=_paragraphs,
            image=_image,
        )
        .encode(errors="replace")
    )


def _paragraphs(message: str) -> list[tuple[bool, str]]:
    """Return each part of a message, and whether it is a board or code."""
    parts = groupby(message.split("\n"), lambda line: line.startswith(" "))
    return [(fixed, textwrap.dedent("\n".join(lines))) for fixed, lines in parts]


def _image(svg: str) -> str:
    """As an image, a drawing can run no script and load nothing."""
    data = base64.b64encode(svg.encode(errors="replace")).decode()
    return f"data:image/svg+xml;base64,{data}"
