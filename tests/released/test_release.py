"""Pupils' copies from release 1.0 still play, and still earn their ticks."""

import shutil
from pathlib import Path

import pytest

from turtleclub import course, edits, places
from turtleclub.checker.judge import judge

RELEASE = Path(__file__).with_name("1.0")
GAMES = [path.stem for path in sorted(RELEASE.glob("*.py"))]
TASKS = [
    (game, *heading.split(), edits.parse(text))
    for game in GAMES
    for heading, text in course.sections((RELEASE / f"{game}.md").read_text("utf-8"))
]


def script(game):
    return (RELEASE / f"{game}.py").read_text("utf-8")


def each(*kinds):
    tasks = [task for task in TASKS if task[2] in kinds]
    ids = [f"{task[0]}-{task[3]}" for task in tasks]
    names = "game", "number", "kind", "name", "solution"
    return pytest.mark.parametrize(names, tasks, ids=ids)


@pytest.fixture
def done(tmp_path):
    """Return the names of the tasks that some code has done, with no slip in it."""
    shutil.copy(places.GAMES / "cat.png", tmp_path)
    shutil.copy(RELEASE.parents[1] / "lessons/answers/mine.png", tmp_path)

    def check(code, name=None):
        verdict = judge(code, tmp_path / "my_game.py", name)
        assert (verdict.problem, verdict.warnings) == (None, [])
        return [outcome.name for outcome in verdict.outcomes if outcome.done]

    return check


@each("step", "exercise", "rule", "bug")
def test_a_task_keeps_its_name_and_number(game, number, kind, name, solution):
    task = course.find(game, number, building=kind == "step")
    assert (task.kind, task.name) == (kind, name)


@pytest.mark.slow
@each("step")
def test_a_step_earns_its_ticks(game, number, kind, name, solution, done):
    steps = [task for task in TASKS if (task[0], task[2]) == (game, "step")]
    steps = steps[: int(number)]
    code = edits.apply("", [edit for step in steps for edit in step[4]])
    assert done(code) == [step[3] for step in steps]


@pytest.mark.parametrize("game", GAMES)
def test_a_script_has_nothing_done_and_then_all_its_exercises(game, done):
    assert done(script(game)) == []
    shared = [task for task in TASKS if (task[0], task[2]) == (game, "exercise")]
    code = edits.apply(script(game), [edit for task in shared for edit in task[4]])
    assert done(code) == [task[3] for task in shared]


@pytest.mark.slow
@each("rule")
def test_a_rule_change_earns_its_tick(game, number, kind, name, solution, done):
    assert done(edits.apply(script(game), solution), name) == [name]


@each("bug")
@pytest.mark.slow
def test_a_bug_hunt_earns_its_tick(game, number, kind, name, solution, done):
    mended = course.HUNT.format(name) + script(game)
    assert done(edits.undo(mended, solution), name) == []
    assert done(mended, name) == [name]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_new_setting_does_not_fail_older_copies(game, done, monkeypatch):
    newer = course.script(game).replace("LANGUAGE =", "SPEED = 3\nLANGUAGE =")
    real = course.script
    monkeypatch.setattr(course, "script", lambda g: newer if g == game else real(g))
    assert done(script(game)) == []
