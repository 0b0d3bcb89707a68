"""Write a report to a file, and over nothing but an earlier report."""

import hashlib
import os
import re
from pathlib import Path

from turtleclub import Refusal
from turtleclub.report import page, sheet
from turtleclub.report.results import Report
from turtleclub.work import disk

FORMATS = {".csv": sheet.render, ".html": page.render, ".htm": page.render}
# A report carries a checksum of itself. Once a teacher adds to it, it is theirs.
SEAL, BLANK = re.compile(rb"seal-[0-9a-f]{16}"), "seal-" + "0" * 16
BIGGEST = 100_000_000


def _sealed(data: bytes) -> bytes:
    blank = SEAL.sub(BLANK.encode(), data, count=1)
    seal = "seal-" + hashlib.sha256(blank).hexdigest()[:16]
    return SEAL.sub(seal.encode(), data, count=1)


def _is_report(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > BIGGEST:
        return False
    with path.open("r+b") as file:  # This fails while Excel has it open.
        data = file.read()
    return bool(SEAL.search(data)) and data == _sealed(data)


def approve(out: Path) -> None:
    """Refuse a file that cannot be written, or must not be."""
    if out.suffix.lower() not in FORMATS:
        raise Refusal(f"I cannot write {out}. End its name with .csv or .html.")
    if not out.parent.is_dir():
        raise Refusal(f"I cannot write {out}. There is no folder {out.parent}.")
    try:
        if os.path.lexists(out) and not _is_report(out):
            raise Refusal(
                f"{out} is here already, and is not a report as I wrote it. "
                "I left it alone. Choose another name."
            )
        # Not tempfile: on Windows it retries for ever where it may not write.
        probe = out.with_name(f".{out.name}.probe")
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise Refusal(
            f"I cannot write {out}: {error.strerror}. "
            "Close it if it is open, or choose another place."
        ) from None


def write(report: Report, out: Path) -> None:
    data = _sealed(FORMATS[out.suffix.lower()](report, BLANK).encode())
    approve(out)  # Checking a class takes a while.
    disk.replace(out.resolve(), data)
