"""Where no game can end, a task is judged up to there. That must tick nothing else."""

import pytest

from turtleclub import course
from turtleclub.checker.judge import judge

pytestmark = pytest.mark.slow


def done(code, tmp_path):
    outcomes = judge(code, tmp_path / "a.py", quick=True).outcomes
    return [it.name for it in outcomes if it.done and not it.name.startswith("step")]


def spoilt(step, spoil):
    body = course.function(step).body
    assert spoil(body) != body
    return course.finished_code(step).replace(body, spoil(body))


@pytest.mark.parametrize(
    "step",
    [
        step
        for game in course.GAMES
        for step in course.steps(game)
        if step.function
        in ("lines", "winning_line", "result", "won", "ending", "check_solved")
    ],
    ids=lambda step: step.address,
)
def test_an_error_in_a_rule_earns_no_exercise(step, tmp_path):
    assert done(spoilt(step, lambda body: "    return true"), tmp_path) == []


def test_an_error_that_comes_only_with_a_win_earns_none(tmp_path):
    step = course.find("flood", "step6")
    code = spoilt(step, lambda body: body.replace("return True", "return true"))
    assert done(code, tmp_path) == []


def test_an_exercise_that_shows_before_the_ending_still_counts(tmp_path):
    code = course.finished_code(course.find("tictactoe", "free"))
    code = code.replace(
        course.function(course.find("tictactoe", "step7")).body, "    oops"
    )
    assert done(code, tmp_path) == ["free"]


def test_a_last_return_in_a_loop_is_moved_out_and_not_taken_out(tmp_path):
    step = course.find("tictactoe", "step5")
    code = spoilt(
        step, lambda body: body.replace("\n    return []", "\n        return []")
    )
    (outcome,) = judge(code, tmp_path / "a.py", step.name).outcomes
    assert outcome.problem.mend == "    return []"
