"""What the report makes of a hand-in zip's ticks. The code is really run."""

import pytest

from report.handing import first, going_on, hand_in, key, lay_out, tasks, zipped
from turtleclub import course, report
from turtleclub.advice.problem import Scene
from turtleclub.checker.isolate import Checker
from turtleclub.course import edits, purpose
from turtleclub.report import findings, marking
from turtleclub.report.results import Mark, Row, Slip
from turtleclub.report.roster import Pupil

ONE, TWO = tasks("exercise")[:2]
GAME, BUG = ONE.game, first("bug")
STEPS, MINE, MAIN = course.steps(GAME), f"my_{GAME}.py", ONE.file_name
BOTH = edits.apply(course.finished_code(ONE), course.solution(TWO))


def built(number):
    return course.finished_code(STEPS[number - 1])


def kept(*some):
    names = {task: MINE if task.kind.tag == "step" else task.file_name for task in some}
    return {task: {names[task]: course.finished_code(task)} for task in some}


def marks(tmp_path, *arguments, **options):
    lay_out(tmp_path, {"a.zip": hand_in("Pupil One", *arguments, **options)})
    found = report.marks(tmp_path)["Pupil One"]
    return {name: mark for name, mark in found.items() if mark != "error"}


def all_are(mark, some):
    return {task.address: mark for task in some}


def test_later_edits_take_no_tick_away(tmp_path):
    ticks = kept(*STEPS[:3], ONE, TWO, BUG)
    files = {MINE: built(3) + "half(", MAIN: BOTH + "half("}
    assert marks(tmp_path, files, ticks) == all_are("done", ticks)


def test_no_tick_is_trusted(tmp_path):
    other = next(task for task in tasks("step") if task.game != GAME)
    ticks = {
        ONE: {MAIN: course.script(GAME)},
        STEPS[2]: {"finished.py": course.script(GAME)},
        TWO: {MAIN: b"\xff\xfe"},
        STEPS[0]: {MINE: course.finished_code(other)},
        STEPS[1]: {MINE: purpose.hand_out(STEPS[1])},
    }
    assert marks(tmp_path, {}, ticks) == all_are("tried", ticks)
    (row,) = report.make(tmp_path).rows
    assert sum("does not pass here" in note for note in row.notes) == len(ticks)


def test_code_that_passes_is_done_though_it_was_never_checked(tmp_path):
    found = marks(tmp_path, {MAIN: BOTH}, kept(ONE))
    assert found == {key(ONE): "done", key(TWO): "done"}


def test_steps_that_were_handed_out(tmp_path):
    ticks = kept(STEPS[0], STEPS[3])
    found = marks(tmp_path, {MINE: built(4)}, ticks, STEPS[:3])
    assert found == all_are("handed out", STEPS[1:3]) | all_are("done", ticks)


def test_a_tick_from_the_first_release_is_done_only_with_code(tmp_path):
    found = marks(tmp_path, {MAIN: course.finished_code(ONE)}, {ONE: {}, TWO: {}})
    assert found == {key(ONE): "done", key(TWO): "old tick"}


def test_a_tick_runs_with_the_files_that_it_had(tmp_path):
    code = "import helper\n" + course.finished_code(ONE)
    files = {MAIN: code, "helper.py": "1 / 0"}
    ticks = {ONE: {MAIN: code, "helper.py": "pass"}}
    assert marks(tmp_path, files, ticks) == {key(ONE): "done"}


def test_one_run_proves_many_ticks(tmp_path, monkeypatch):
    monkeypatch.setenv("TURTLECLUB_CACHE", str(tmp_path.parent / "empty cache"))
    runs, real = [], Checker.check_file
    monkeypatch.setattr(Checker, "check_file", lambda *a: runs.append(1) or real(*a))
    ticks = kept(*STEPS[:6], ONE) | {TWO: {MAIN: BOTH}}
    assert marks(tmp_path, {}, ticks) == all_are("done", ticks)
    assert len(runs) == 2


def test_a_finished_file_is_played_only_if_it_has_changed_since(tmp_path):
    rule = first("rule")
    code, ticks = course.finished_code(rule), kept(rule)
    slip = code.replace("turtle.done()", "")
    ticks[rule] = {rule.file_name: slip}
    files = {name: {rule.file_name: slip + name} for name in ("# Changed", "")}
    lay_out(
        tmp_path, {f"x{n}.zip": hand_in(n or "Same", files[n], ticks) for n in files}
    )
    changed, same = report.make(tmp_path).rows
    assert changed.marks == same.marks == {rule: Mark.DONE}
    assert changed.slips and not same.slips


@pytest.mark.parametrize(
    ("change", "words"),
    [({"format": 2}, "newer Turtle Club"), ({"files": {"b": {"changed": 1}}}, "b is")],
)
def test_a_zip_that_cannot_be_opened_earns_nothing(change, words, tmp_path):
    lay_out(tmp_path, {"One/a.zip": hand_in("One", {MINE: built(3)}, **change)})
    (row,) = report.make(tmp_path).rows
    assert row.name == "One" and not row.marks and words in row.notes[0]


def test_a_catch_up_file_is_handed_out_under_any_name(tmp_path):
    code = going_on(STEPS[2])
    found = report.marks(lay_out(tmp_path, {"One.zip": zipped({MINE: code})}))["One"]
    assert found == all_are("handed out", STEPS[:2]) | all_are("done", STEPS[2:3])


def test_a_big_class_keeps_a_limited_number_of_pictures(monkeypatch):
    scene = Scene("x" * findings.BIGGEST_PICTURE, ())

    def row(runner, pupil):
        return Row(pupil.name, {ONE: Mark.TRIED}, [Slip(pupil.name, "", scene=scene)])

    monkeypatch.setattr(marking, "_row", row)
    pupils = [Pupil(name) for name in ["usual"] * 300 + ["rare"]]
    shown = [r.name for r in marking.mark(pupils, lambda *_: None) if r.slips[0].scene]
    assert shown == ["usual"] * 10 + ["rare"]
