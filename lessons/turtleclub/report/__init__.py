"""turtleclub report: check all that a class has handed in."""

import sys
from contextlib import ExitStack
from pathlib import Path

from turtleclub import Refusal
from turtleclub.course import plan
from turtleclub.messages import tr
from turtleclub.report import marking, output, roster, terminal, tree
from turtleclub.report.gathering import Told
from turtleclub.report.results import Report

__all__ = ["Told", "make", "marks", "run"]
NOTHING = Told()


def run(folder: Path, out: Path | None, told: Told = NOTHING, period: str = "") -> None:
    """Print the report on a folder or zip, and write it to `out` if that is given."""
    if out:
        output.approve(out)
    report = make(folder, told, period)
    print(terminal.render(report, sys.stdout.encoding or "utf-8"), flush=True)
    if out:
        output.write(report, out)
        print("\n" + tr("I wrote {out}.", out=out))


def marks(folder: Path) -> dict[str, dict[str, str]]:
    """Return each pupil's marks, as in {"Pupil One": {"GAME/step3": "handed out"}}."""
    return {
        row.name: {
            task.address: mark.name.lower().replace("_", " ")
            for task, mark in row.marks.items()
        }
        for row in make(folder).rows
    }


def make(folder: Path, told: Told = NOTHING, period: str = "") -> Report:
    taught = plan.find_period(period) if period else None
    with ExitStack() as opened:
        top = tree.top(folder)
        try:
            pupils, doubts = roster.read(top, opened, told)
        except tree.Unreadable as reason:
            raise Refusal(
                tr("I cannot read {folder}: {reason}.", folder=folder, reason=reason)
            ) from None
        if not (pupils or doubts):
            raise Refusal(
                tr(
                    "I found no hand-ins in {folder}. "
                    "I look for a folder or a zip for each pupil.",
                    folder=folder,
                )
            )
        rows = marking.mark(pupils, terminal.count_up) if pupils else []
    return Report(top.name, rows, doubts, taught)
