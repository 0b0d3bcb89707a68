"""An accident with whole lines is told by its true cause."""

import pytest

from support import accidents
from turtleclub import course
from turtleclub.advice import structure
from turtleclub.checker.judge import judge

STEPS = [course.find("tictactoe", "step6"), course.find("snake", "step9")]
ACCIDENTS = list(accidents.accidents(1, STEPS))


def test_each_kind_is_tried():
    assert {it.kind for it in ACCIDENTS} == {it.__name__ for it in accidents.KINDS}


@pytest.mark.slow
@pytest.mark.parametrize("it", ACCIDENTS, ids=lambda it: f"{it.step.game}-{it.kind}")
def test_an_accident(it, tmp_path):
    score = accidents.score(it, tmp_path)
    assert (score.right or not score.harmful) and not score.harms, score.said


@pytest.mark.parametrize(
    "code",
    [
        "def key(c):\n    def go():\n        pick(c)\n    turtle.onkey(go, c)\n",
        "def a():\n    if b:\n        return 1\n    return 2\n    pass\n",
        "turtle.done()\nprint('Bye')\nsave_best()\n",
        "total = (1\n+ 2)\n",
    ],
)
def test_what_may_be_meant_is_no_fault(code):
    assert structure.faults(code) == []


def test_a_misspelt_else_is_not_joined_to_the_next_line(tmp_path):
    code = "if 1:\n    a = 1\ne1se:\n    a = 2\n"
    assert judge(code, tmp_path / "a.py").problem.mend == "else:"
