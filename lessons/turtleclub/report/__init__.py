"""turtleclub report: check all that a class has handed in."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from turtleclub import Refusal
from turtleclub.report import marking, output, roster, terminal, tree
from turtleclub.report.ambiguities import Ambiguities
from turtleclub.report.results import Report


def run(
    folder: Path,
    out: Path | None,
    pupils: Sequence[str] = (),
    groups: Sequence[str] = (),
) -> None:
    """Print the report on a folder or zip, and write it to `out` if that is given."""
    if out:
        output.approve(out)
    report = make(folder, Ambiguities(pupils, groups))
    print(terminal.render(report, sys.stdout.encoding or "utf-8"), flush=True)
    if out:
        output.write(report, out)
        print(f"\nI wrote {out}.")


def marks(folder: Path) -> dict[str, dict[str, str]]:
    """Return each pupil's marks, as in {"Pupil One": {"GAME/step3": "handed out"}}."""
    return {
        row.name: {
            task.address: mark.name.lower().replace("_", " ")
            for task, mark in row.marks.items()
        }
        for row in make(folder).rows
    }


def make(folder: Path, ambiguities: Ambiguities | None = None) -> Report:
    with ExitStack() as opened:
        top = tree.top(folder)
        try:
            pupils, skipped = roster.read(top, opened, ambiguities or Ambiguities())
        except tree.Unreadable as reason:
            raise Refusal(f"I cannot read {folder}: {reason}.") from None
        if not pupils:
            found = "".join(f"\nSkipped {each}" for each in skipped[:10])
            raise Refusal(
                f"I found no hand-ins in {folder}. "
                f"I look for a folder, a zip or .py files for each pupil.{found}"
            )
        rows = marking.mark(pupils, terminal.progress)
    return Report(top.name, rows, skipped)
