"""The shared survey, and what a failed check shows."""

import pytest

from turtleclub import course
from turtleclub.checker.judge import judge
from turtleclub.checker.sight import View
from turtleclub.course import edits
from turtleclub.paper import Paper


def tiles(*names, swap=("", "")):
    done = [
        edit for name in names for edit in course.solution(course.find("tiles", name))
    ]
    code = edits.apply(course.script("tiles"), done)
    assert swap[0] in code
    return code.replace(*swap, 1)


def done(verdict):
    return [outcome.name for outcome in verdict.outcomes if outcome.done]


def test_an_invisible_tile_costs_only_the_exercise_that_draws_it(tmp_path):
    code = tiles("home", "five", swap=('"sea green", "white"', '"green", "green"'))
    verdict = judge(code, tmp_path / "tiles.py", "five,home")
    assert done(verdict) == ["five"]


def test_a_game_that_is_stuck_after_the_task_does_not_pass(tmp_path):
    stuck = (
        "        game.moves -= 1\n",
        "        game.moves -= 1\n        turtle.onscreenclick(None)\n",
    )
    assert done(judge(tiles("undo"), tmp_path / "tiles.py", "undo")) == ["undo"]
    assert done(judge(tiles("undo", swap=stuck), tmp_path / "tiles.py", "undo")) == []


def test_a_missing_picture_is_named_and_costs_no_tick(tmp_path):
    code = tiles("five", swap=("PICTURE = None", 'PICTURE = "dog.jpg"'))
    verdict = judge(code, tmp_path / "tiles.py", "five")
    assert "dog.jpg" in verdict.problem.message.words and done(verdict) == ["five"]


def test_not_yet_shows_the_window_the_moves_and_the_changed_settings(tmp_path):
    code = tiles("undo", swap=("        game.moves -= 1\n", ""))
    (outcome,) = judge(code, tmp_path / "tiles.py", "undo").outcomes
    assert "For this check I set ROWS to 2, in a copy." in outcome.message.words
    assert "SEED" not in outcome.message.words
    assert "Moves: 1" in outcome.scene.svg
    slide, undo = map(str, outcome.scene.moves)
    assert slide.startswith("I clicked tile") and undo == "I pressed u."


@pytest.mark.parametrize(
    "hunt",
    [t for game in course.GAMES for t in course.exercises(game) if t.kind.tag == "bug"],
    ids=lambda task: task.name,
)
def test_a_bug_hunt_shows_nothing(hunt, tmp_path):
    verdict = judge(course.start_code(hunt), tmp_path / hunt.file_name)
    (outcome,) = verdict.outcomes
    assert not (outcome.done or outcome.scene or outcome.problem or verdict.problem)


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("write('a')", ["a"]),
        ("color('snow'); write('a')", []),
        ("dot(99, 'navy'); color('white'); write('a')", ["a"]),
        ("dot(99, 'navy'); color('navy'); write('a')", []),
        ("write('a'); dot(99, 'navy')", []),
        ("up(); goto(900, 0); write('a')", []),
    ],
)
def test_only_what_shows_can_be_read(code, texts):
    assert View(Paper().run(f"from turtle import *\n{code}")).texts() == texts
