"""Write a report to a file, and over nothing but an earlier report."""

import hashlib
import os
from pathlib import Path

from turtleclub import Refusal
from turtleclub.messages import tr
from turtleclub.report import memory, page, sheet
from turtleclub.report.results import Report
from turtleclub.work import disk

FORMATS = {
    ".html": page.render,
    ".htm": page.render,
    ".xlsx": sheet.as_xlsx,
    ".csv": sheet.as_csv,
}
BIGGEST = 200_000_000


def _key(data: bytes) -> tuple[str, str]:
    return "written", hashlib.sha256(data).hexdigest()


def _is_report(path: Path) -> bool:
    """Is it just as we wrote it? Once a teacher adds to it, it is theirs."""
    if not path.is_file() or path.stat().st_size > BIGGEST:
        return False
    with path.open("r+b") as file:  # This fails while Excel has it open.
        return bool(memory.recall(_key(file.read())))


def approve(out: Path) -> None:
    """Refuse a file that cannot be written, or must not be."""
    if out.suffix.lower() not in FORMATS:
        raise Refusal(
            tr("I cannot write {out}. End its name with .html, .xlsx or .csv.", out=out)
        )
    if not out.parent.is_dir():
        raise Refusal(
            tr(
                "I cannot write {out}. There is no folder {parent}.",
                out=out,
                parent=out.parent,
            )
        )
    try:
        if os.path.lexists(out) and not _is_report(out):
            raise Refusal(
                tr(
                    "{out} is here already, and is not a report as I wrote it. "
                    "I left it alone. Choose another name.",
                    out=out,
                )
            )
        # Not tempfile: on Windows it retries for ever where it may not write.
        probe = out.with_name(f".{out.name}.probe")
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise Refusal(
            tr(
                "I cannot write {out}: {why}. "
                "Close it if it is open, or choose another place.",
                out=out,
                why=error.strerror,
            )
        ) from None


def write(report: Report, out: Path) -> None:
    data = FORMATS[out.suffix.lower()](report)
    approve(out)  # Checking a class takes a while.
    disk.replace(out.resolve(), data)
    memory.remember(_key(data), True)
