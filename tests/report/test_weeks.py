"""A folder that fills week by week, and what a teacher asks of it."""

import os
import re

import pytest

from report.handing import going_on, hand_in, lay_out
from turtleclub import Refusal, cli, course, report
from turtleclub.checker.isolate import Checker
from turtleclub.course import plan
from turtleclub.report import progress
from turtleclub.work import manifest

STEPS, MINE = course.steps("tiles"), "my_tiles.py"
FIVE = course.find("tiles", "five")


@pytest.fixture(autouse=True)
def runs(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TURTLECLUB_CACHE", str(tmp_path_factory.mktemp("cache")))
    made, real = [], Checker.check_file
    monkeypatch.setattr(Checker, "check_file", lambda *a: made.append(a[2]) or real(*a))
    return made


def built(number):
    return course.finished_code(STEPS[number - 1])


def week(*versions, name="Ada", file=MINE, others=None, **more):
    """Return a zip whose file has had these versions."""
    history = {file: [manifest.version(file, it.encode()) for it in versions]}
    files = {file: versions[-1], **(others or {})}
    return hand_in(name, files, ids=[name], history=history, **more)


def test_ticks_add_up_and_only_the_newest_work_has_mistakes(tmp_path):
    broken, five = built(2) + "oops(", {"tiles.py": course.finished_code(FIVE)}
    files = {
        "z.zip": week(broken, others=five),
        "a.zip": week(broken, built(3)),
        "a (1).zip": week(broken, built(3)),
    }
    (row,) = report.make(lay_out(tmp_path, files)).rows
    assert {*row.marks} == {*STEPS[:3], FIVE} and row.done([*row.marks]) == 4
    assert (row.slips, row.notes) == ([], [])
    lay_out(tmp_path, {"m.zip": week(broken, built(3), built(3) + "x = (")})
    (row,) = report.make(tmp_path).rows
    assert row.done([*row.marks]) == 4 and len(row.slips) == 1


def test_two_weeks_zips_of_one_name_keep_their_own_files(tmp_path):
    code = "import helper\n" + course.finished_code(FIVE)
    for number, helper in (1, "1 / 0"), (2, "pass"):
        past = [code + "#" * n for n in range(1, number + 1)]
        data = week(*past, file="tiles.py", others={"helper.py": helper})
        lay_out(tmp_path, {f"Week {number}/a.zip": data})
    assert report.marks(tmp_path) == {"Ada": {"tiles/five": "done"}}


def test_with_no_history_the_later_file_is_the_newest(tmp_path):
    files = {"Ada/a (conflicted copy).py": built(2) + "(", "Ada/a.py": built(3)}
    os.utime(lay_out(tmp_path, files) / [*files][0], (10**9, 10**9))
    assert report.make(tmp_path).rows[0].slips == []


def test_last_weeks_work_is_not_run_again(tmp_path, runs):
    old = {"tiles.py": "import helper\n" + course.finished_code(FIVE), "helper.py": ""}
    first = report.marks(lay_out(tmp_path, {"1.zip": week(built(2), others=old)}))
    runs.clear()
    assert report.marks(tmp_path) == first and runs == []
    lay_out(tmp_path, {"2.zip": week(built(2), built(4), others=old)})
    assert report.marks(tmp_path)["Ada"]["tiles/step4"] == "done" and len(runs) == 1
    other = {"Ben.zip": week(built(2), name="Ben", others=old | {"helper.py": "1 / 0"})}
    assert report.marks(lay_out(tmp_path, other))["Ben"]["tiles/five"] == "error"


@pytest.fixture
def seventh(tmp_path):
    last = max(
        it.number for it in STEPS if it.section in plan.periods("tiles")[1].sections
    )
    slip = built(last).replace("turtle.done()", "print(Di_was_here)")
    noted = {"answer/tiles/exit/2": "A", "answer/tiles/exit/1": "B"}
    noted[f"help/{STEPS[0].key}/Help 1: The lines, with gaps"] = "opened"
    files = {
        "7b/a.zip": week(built(1), name="Ada"),
        "7b/b.zip": week(going_on(STEPS[last - 1]), name="Ben", noted=noted),
        "7b/c.zip": week(built(last + 1), name="Cy"),
        "7b/d.zip": week(built(last), slip, name="Di"),
        "7b/Nobody/a.py": built(1),
        "names.txt": "Ada\nBen\nCy\nDi\nEd",
    }
    lay_out(tmp_path, files)
    return ["report", str(tmp_path / "7b"), "--class-list", str(tmp_path / "names.txt")]


def test_a_period_says_who_is_where_and_what_to_go_over(seventh, capsys):
    assert cli.main([*seventh, "--period", "tiles 2"]) == 0
    said = capsys.readouterr().out
    assert "Behind: Ada, Di\n  On track: Ben\n  Ahead: Cy\n  No hand-in: Ed" in said
    things = re.search(r"(?s)GO OVER NEXT TIME.*?\n\n", said)[0]
    assert "print(..._was_here)" in things and "Di" not in things
    assert re.search(r"WHOSE THESE ARE\n  Nobody\n.*class list", said)


def test_a_period_is_found_by_its_place_too():
    assert plan.find_period("11") == plan.find_period("Tiles:2")
    with pytest.raises(Refusal, match="from 1 to 22"):
        plan.find_period("tiles9")


def test_a_pupils_page_has_their_lines_help_answers_and_next_step(seventh, tmp_path):
    made = report.make(tmp_path / "7b", report.Told(tmp_path / "names.txt"), "tiles2")
    ben = made.rows[1]
    (program,) = ben.programs
    step = max((it for it in STEPS if ben.done([it])), key=lambda it: it.number)
    own = "\n".join(text for is_own, _, text in program.lines if is_own)
    assert own.strip() == course.function(step).body.strip()
    assert program.svg.startswith("<svg")
    opened = ["opened Help 1: The lines, with gaps", "took our code"]
    assert progress.help_taken(ben)[STEPS[0]] == opened
    (answer,) = progress.answers(ben, made.period)
    assert answer.words == answer.question.choices[0].words
    assert progress.next_task(ben, made.period) == STEPS[step.number]
