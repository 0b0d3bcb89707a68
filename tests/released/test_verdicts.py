"""Each answer is done, or not, as release 1.1.0 found it."""

import json
from pathlib import Path

import pytest

from support import answers
from turtleclub.checker.judge import judge

RECORDED = json.loads(
    Path(__file__).with_name("1.1").joinpath("verdicts.json").read_bytes()
)
ANSWERS = {name: (task, code) for name, task, code in answers.of_the_release()}
# These passed on a guess at their words, or on one size. CHANGELOG.md says so.
NO_LONGER = {
    "tictactoe/loses: wrong, misspelt",
    "tictactoe/loses: wrong, the winner",
    "tictactoe/loses: wrong, in Polish",
    "tictactoe/loses: wrong, in Finnish",
    "tictactoe/loses: wrong, naming both marks",
    "tictactoe/score: wrong, with no mark named",
    "tiles/solvable: wrong, in other words",
    "tiles/solvable: wrong, a warning only",
    "flood/wrap: wrong, with the width as a number",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RECORDED)
def test_the_verdict_holds(name, tmp_path):
    task, code = ANSWERS[name]
    path = answers.with_pictures(tmp_path) / "renamed.py"
    done = any(it.done for it in judge(code, path, task.name, quick=True).outcomes)
    assert done == (RECORDED[name] and name not in NO_LONGER)
