"""A term's work in two pack folders. tests/playground adds two browsers."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings

from support.term import ACTS, Laptop, Term


@pytest.mark.slow
@settings(max_examples=15, phases=[Phase.generate])  # Shrinking would take minutes.
@given(ACTS)
def test_a_term_in_two_folders_loses_nothing(acts):
    with TemporaryDirectory() as top:
        Term([Laptop(Path(top, name)) for name in "ab"]).play(acts)
