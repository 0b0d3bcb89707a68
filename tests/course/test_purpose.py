"""A line in a file says what it is for."""

import re

import pytest

from report.handing import lay_out
from support.programs import programs
from turtleclub import course, report
from turtleclub.checker.judge import judge
from turtleclub.checker.wording import describe
from turtleclub.course import purpose

TASKS = [task for game in course.LESSONS for task in course.in_order(game)]
NAMES = ["a.py", "tiles - Ada.py", "my_tictactoe.py", "tiles_step3.py", "project.py"]
NAMES += ["flood_center.py", "tiles_even.py"]
OWN = 'import turtle\nturtle.title("Tic-tac-toe")\nboard = {}\nturtle.done()\n'


def test_other_peoples_programs_are_their_own():
    assert not any(purpose.of(code).game for code in [*programs().values(), OWN])


def test_each_file_that_is_handed_out_says_what_it_is_for_in_one_line():
    for task in TASKS:
        given, done = purpose.hand_out(task), course.finished_code(task)
        assert len(course.LINE.findall(given)) == len(course.LINE.findall(done)) == 1
        assert task in purpose.of(given).tasks and task in purpose.of(done).tasks
        assert purpose.is_untouched(given) and not purpose.is_untouched(done), task


@pytest.mark.parametrize(
    "line", ["BUILDING='Tiles'", 'BUILDING = "tiles', "  BUILDING = “tiles”  # Mine"]
)
def test_the_line_as_a_pupil_may_type_it(line):
    found = purpose.of(f"import turtle\n{line}\nif (")
    assert found.game == "tiles" and found.building


@pytest.mark.parametrize(
    "line", ['LESSON = "maths"', "# LESSON = 'tiles'", "BUILDING = 3"]
)
def test_a_line_that_names_none_of_our_lessons(line):
    assert purpose.of(line) == purpose.Purpose()


def test_what_is_told_counts_only_where_the_file_does_not_say():
    step, hunt = course.find("snake", "step3"), course.find("tiles", "uncounted")
    assert purpose.of("x = 1", step).building
    assert not purpose.of(course.script("snake"), step).building
    assert not purpose.of("x = 1", course.find("tiles", "step3")).building
    assert purpose.of(course.script("flood"), step).game == "flood"
    assert not purpose.of("x = 1", hunt).secret


@pytest.mark.parametrize("game", course.GAMES)
def test_a_finished_game_earns_no_steps(game, tmp_path):
    path, code = tmp_path / f"my_{game}.py", course.script(game) + "# Mine\n"
    (outcome,) = judge(code, path, "step1").outcomes
    assert not outcome.done and f'BUILDING = "{game}"' in outcome.message.words
    assert not any(each.done for each in judge(code, path, quick=True).outcomes)


@pytest.mark.slow
def test_renaming_a_file_changes_none_of_its_marks(tmp_path):
    files = [course.finished_code(course.find("tiles", n)) for n in ("step9", "five")]
    files += [
        course.script("tictactoe"),
        purpose.hand_out(course.steps("tiles")[2]),
        OWN,
    ]
    marks = []
    for number, code in enumerate(files):
        pupils = {f"Pupil {at}/{name}": code for at, name in enumerate(NAMES)}
        first, *rest = report.marks(lay_out(tmp_path / str(number), pupils)).values()
        assert rest == [first] * (len(NAMES) - 1)
        marks.append(first)
    steps = {step.address: "done" for step in course.steps("tiles")}
    assert marks == [steps, {"tiles/five": "done"}, {}, {}, {}]


def test_a_program_of_ones_own_is_told_which_line_would_join_it_to_a_lesson(tmp_path):
    verdict = judge(OWN, tmp_path / "tic_tac_toe.py")
    assert verdict.passed and not verdict.outcomes
    lines = re.findall(r'[A-Z]+ = "\w+"', describe(verdict, "tic_tac_toe.py"))
    assert len(lines) == 3 and all(purpose.of(line).game for line in lines)


def test_each_step_is_known_without_its_comments(game="snake"):
    steps = course.steps(game)
    for step in steps:
        lines = course.finished_code(step).split("\n")
        code = "\n".join(line.partition("  # ")[0] for line in lines if line[:1] != "#")
        assert purpose.nearest_step(code, game) == step.number
        assert purpose.of(code).whole == (step == steps[-1])
