"""A term's work in two pack folders and two browsers."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, given, settings

from support.term import ACTS, NAME, Browser, Laptop, Term
from turtleclub import report


@settings(max_examples=10, phases=[Phase.generate])  # Shrinking would take minutes.
@given(ACTS)
def test_a_term_on_four_computers_loses_nothing(computers, acts):
    with TemporaryDirectory() as top:
        laptops = [Laptop(Path(top, name)) for name in "ab"]
        data, ticks = Term([*laptops, *map(Browser, computers)]).play(acts)
        (path := Path(top, "last.zip")).write_bytes(data)
        marks = report.marks(path)[NAME]
    assert {task for task in marks if marks[task] == "done"} == ticks
