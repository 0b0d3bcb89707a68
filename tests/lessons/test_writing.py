"""The puzzles' steps: their starters, their rungs and their checks."""

import ast
import re

import pytest

from support.answers import with_pictures, written
from support.playing import PUZZLES
from turtleclub import course
from turtleclub.builders.pages import rungs
from turtleclub.checker import explore
from turtleclub.checker.judge import judge
from turtleclub.checker.table import Player
from turtleclub.checker.verdict import Status
from turtleclub.checker.wording import describe
from turtleclub.course import edits, functions, purpose
from turtleclub.pictures import run
from turtleclub.work import ticks

STEPS = [step for game in PUZZLES for step in course.steps(game)]
SHARED = [it for game in PUZZLES for it in course.exercises(game) if it.kind.shared]
each_step = pytest.mark.parametrize("step", STEPS, ids=lambda it: it.address)


@pytest.fixture
def check(tmp_path):
    with_pictures(tmp_path)
    return lambda code, name=None, **how: judge(code, tmp_path / "a.py", name, **how)


def with_function(step, function):
    return course.finished_code(step).replace(course.function(step).text, function.text)


def changed(code, *pairs):
    for old, new in pairs:
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    return code


@each_step
def test_the_file_takes_every_click_key_and_button_before_each_step(step):
    paper = run(step.game, course.start_code(step))
    explore.everything(paper)
    for label in "Hint", "Solve":
        Player(paper).say_yes()
        if (button := Player(paper).button(label)) and button.on:
            paper.press(label)
    assert paper.looping and not paper.closed


@pytest.mark.parametrize("done", range(11))
@pytest.mark.parametrize("opponent", ["Easy computer", "Unbeatable"])
def test_the_computer_can_be_picked_at_every_stage(opponent, done):
    paper = run("tictactoe", course.starter("tictactoe", done))
    paper.press(opponent)
    paper.press("Play")
    paper.key("space")
    paper.wait(1)
    moves = 0 if done < 2 else 1 + (opponent == "Unbeatable" or done >= 10)
    assert len(paper.names["game"].board) == moves


@each_step
def test_one_search_finds_the_function(step):
    assert course.starter(step.game).count(f"def {step.function}(") == 1


@each_step
def test_a_step_has_its_parts_and_keeps_its_answer(step):
    for part in f" `{step.function}(", "**For example:**", "```python\n", rungs.PLACE:
        assert part in step.text
    shown = "".join(re.findall(r"(?s)```python\n(.*?)```", step.text))
    lines = [line.strip() for line in course.function(step).body.split("\n")]
    assert sum(line in shown for line in lines) <= len(lines) / 2


@each_step
def test_the_rungs_need_work_and_the_last_earns_no_tick(step, check):
    function = course.function(step)
    gaps, mixed = function.with_gaps(), function.mixed()
    for line, whole in zip(
        gaps.body.split("\n"), function.body.split("\n"), strict=True
    ):
        assert re.match(".+".join(map(re.escape, line.split(functions.GAP))), whole)
        assert functions.GAP in line or line.strip() == "else:"
    assert sorted(mixed.body.split()) == sorted(
        re.sub("#.*", "", function.body).split()
    )
    for rung in gaps, mixed:
        assert not check(with_function(step, rung), step.name, quick=True).passed
    given = with_function(step, function.given(step.number))
    verdict = check(given, step.name, quick=True)
    assert verdict.passed and ticks.earned(verdict, ticks.handed_out(given)) == []
    assert ticks.earned(verdict, ticks.handed_out(course.finished_code(step)))


def test_a_given_function_costs_only_its_own_step():
    steps = course.steps("tictactoe")
    code = with_function(steps[3], course.function(steps[3]).given(4))
    assert purpose.of(code).handed_out == (steps[3],)
    code = with_function(steps[7], course.function(steps[7]).given(8))
    assert purpose.of(code).handed_out == (steps[3], steps[7])


@pytest.mark.slow
@each_step
def test_right_functions_pass_and_wrong_ones_do_not(step, check):
    found = list(written(step))
    assert len(found) >= 4
    for heading, code, _ in found:
        verdict = check(code, step.name)
        assert verdict.passed == ("right" in heading), describe(verdict, heading)


@pytest.mark.slow
@pytest.mark.parametrize("task", SHARED, ids=lambda it: it.address)
def test_an_exercise_works_as_soon_as_what_it_needs_does(task, check):
    code = edits.apply(course.starter(task.game, task.needs), course.solution(task))
    assert (verdict := check(code, task.name)).passed, describe(verdict, "")
    if task.needs:
        (early,) = check(course.starter(task.game), task.name).outcomes
        assert (early.status, early.message.words) == (
            Status.NOT_BEGUN,
            "Do step 1 first.",
        )


def test_only_the_function_at_fault_fails_and_gets_a_small_case(check):
    code = changed(course.starter("flood", 7), ("to_visit.append(neighbor)", "pass"))
    verdict = check(code)
    assert [it.name for it in verdict.outcomes[:7] if not it.done] == ["step4"]
    assert verdict.outcomes[3].message.words == (
        "I laid out this board:\n"
        "     red  red  red\n    blue blue blue\n    gold gold gold\n"
        "START was vector(0, 0). I called flooded(board). "
        "It gave {vector(0, 0), vector(1, 0)}. "
        "It should give {vector(0, 0), vector(1, 0), vector(2, 0)}."
    )
    said = describe(verdict, "a.py").split("\n")
    assert said[2:5] == [
        "Steps: 6 of 7 done (1, 2, 3, 5, 6, 7).",
        "Exercises: 0 of 18 done.",
        "Try next: Step 4: Find the flood",
    ]


def test_an_error_elsewhere_is_traced_to_the_function_that_causes_it(check):
    code = changed(course.starter("flood", 4), ("return found", "return len(found)"))
    said = check(code).problem.message.words
    assert "The cause is in your flooded, from step 4." in said


def test_a_skipped_step_is_named(check):
    lines = course.function(course.steps("tictactoe")[3])
    code = changed(course.starter("tictactoe", 5), (lines.text, lines.empty(4).text))
    verdict = check(code)
    assert "lines, which is still empty. Do step 4 first." in str(verdict.problem)
    assert [it.done for it in verdict.outcomes[:5]] == [True, True, True, False, True]


def test_a_function_may_need_what_the_pupil_added_to_another(check):
    code = changed(
        course.starter("tiles", 6),
        ("    number = 1\n", "    number = 1\n    game.slides = []\n"),
        ("    game.moves += 1\n", "    game.moves += 1\n    game.slides.append(1)\n"),
    )
    assert check(code, "step6").passed


def test_a_later_step_that_is_wrong_costs_no_exercise(check):
    solution = course.solution(course.find("tiles", "undo"))
    code = edits.apply(course.starter("tiles", 7), solution)
    assert check(changed(code, ("        gap = cell\n", "")), "undo").passed


@pytest.mark.parametrize("game", course.GAMES)
def test_a_child_could_have_written_the_script(game):
    tree = ast.parse(course.script(game))
    hard = ast.comprehension, ast.IfExp, ast.Pow, ast.NamedExpr, ast.Global
    for node in ast.walk(tree):
        assert not isinstance(node, hard) and not getattr(node, "format_spec", None)
        if isinstance(node, ast.Call):
            assert ast.unparse(node.func) not in ("bool", "str", "partial")
        if isinstance(node, ast.Lambda):
            assert sum(isinstance(it, ast.Call) for it in ast.walk(node)) == 1
        if isinstance(node, ast.FunctionDef):
            assert node.end_lineno - node.lineno < 25


def test_a_changed_def_line_and_empty_braces_are_named(check):
    code = changed(course.starter("tiles", 3), ("slide(board: Board, ", "slide("))
    assert "Keep the parameters" in check(code, "step3").outcomes[0].message.words
    code = changed(course.starter("flood", 4), ("{START}", "{}"))
    assert "An empty {} is a dictionary" in str(check(code).problem)
