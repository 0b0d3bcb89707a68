"""What pupils wrote and stored with release 1.1.0 still plays, opens and counts."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from report.handing import lay_out
from support import answers
from support.released import FOLDER as RELEASE
from support.released import GAMES, TASKS, built, script, solutions
from turtleclub import cli, course, report
from turtleclub.builders import pack
from turtleclub.checker.judge import judge
from turtleclub.course import edits
from turtleclub.work import archive
from turtleclub.work.folder import Folder

HAND_IN = archive.read(RELEASE / "hand-in.zip")
# Today's steps ask for other code, so the ticks of a build are only kept and named.
OF_A_BUILD = {f"{task[0]}/{task[3]}" for task in TASKS if task[2] in ("step", "turn")}


def each(*kinds):
    tasks = [task for task in TASKS if task[2] in kinds]
    return pytest.mark.parametrize("task", tasks, ids=[f"{t[0]}-{t[3]}" for t in tasks])


@pytest.fixture
def done(tmp_path):
    """Return the names of the tasks that some code has done, with no slip in it."""

    def check(code, name=None, **how):
        verdict = judge(code, answers.with_pictures(tmp_path) / "a.py", name, **how)
        assert (verdict.problem, verdict.warnings) == (None, [])
        return [outcome.name for outcome in verdict.outcomes if outcome.done]

    return check


@each("exercise", "rule", "bug", "turn")
def test_a_task_keeps_its_name_and_number(task):
    game, number, kind, name, *_ = task
    found = course.find(game, number)
    assert found.name == name and kind in (found.kind.tag, "turn")
    assert (found.key == f"{game}/{name}") == (kind != "turn")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_script_has_nothing_done_and_then_all_its_exercises(game, done):
    assert done(script(game)) == []
    shared = solutions(game, "exercise")
    assert done(edits.apply(script(game), sum(shared.values(), []))) == list(shared)


@pytest.mark.slow
@each("rule")
def test_a_rule_change_earns_its_tick(task, done):
    assert done(edits.apply(script(task[0]), TASKS[task]), task[3]) == [task[3]]


@pytest.mark.slow
@each("bug")
def test_a_bug_hunt_earns_its_tick(task, done):
    mended = f'BUG_HUNT = "{task[3]}"\n{script(task[0])}'
    assert done(edits.undo(mended, TASKS[task])) == []
    assert done(mended) == [task[3]]


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", sorted(RELEASE.glob("project*.py")), ids=lambda p: p.stem
)
def test_a_project_earns_its_ticks(path, done):
    assert len(done(path.read_text("utf-8"))) == 4


@pytest.mark.slow
@each("step")
def test_an_old_build_still_runs_and_earns_none_of_todays_steps(task, done):
    game, number, *_ = task
    code, told = built(game, int(number)), course.steps(game)[0]
    assert not [name for name in done(code, told=told, quick=True) if "step" in name]


def ticks_in_the_report(path):
    marks = report.marks(path)["Pupil One"]
    return {key for key, mark in marks.items() if mark == "done"}


@pytest.mark.slow
def test_the_hand_in_opens_whole_and_proves_all_its_ticks(tmp_path):
    assert len(HAND_IN.ticks) == 39
    assert (
        ticks_in_the_report(RELEASE / "hand-in.zip") == set(HAND_IN.ticks) - OF_A_BUILD
    )
    (row,) = report.make(RELEASE / "hand-in.zip").rows
    assert all(key in " ".join(row.notes) for key in OF_A_BUILD & {*HAND_IN.ticks})
    assert cli.main(["open", str(RELEASE / "hand-in.zip"), str(tmp_path)]) == 0
    assert_saved_again(tmp_path)


@pytest.mark.slow
def test_the_pack_folder_goes_on_with_todays_tool(tmp_path):
    zipfile.ZipFile(RELEASE / "pack-folder.zip").extractall(tmp_path)
    assert set(Folder(tmp_path).record.ticks) == set(HAND_IN.ticks)
    assert ticks_in_the_report(tmp_path) == set(HAND_IN.ticks) - OF_A_BUILD
    assert_saved_again(tmp_path)


def assert_saved_again(folder):
    assert cli.main(["save", str(folder), "--name", HAND_IN.name]) == 0
    (saved,) = map(archive.read, folder.glob("*.zip"))
    assert saved.ticks == HAND_IN.ticks
    assert saved.files.keys() == HAND_IN.files.keys()
    for name, file in HAND_IN.files.items():
        assert saved.files[name].data == file.data


@pytest.mark.slow
def test_the_pack_folder_goes_on_with_a_new_pack_unzipped_over_it(tmp_path):
    zipfile.ZipFile(RELEASE / "pack-folder.zip").extractall(
        top := tmp_path / "Turtle Club"
    )
    left = ["gridkit/v1.py", "lessons/lesson.js", "checker/turtleclub/course.py"]
    lay_out(top, dict.fromkeys(left, "raise SystemExit"))
    pack.write(tmp_path / "new.zip", answers=False)
    zipfile.ZipFile(tmp_path / "new.zip").extractall(tmp_path)
    shutil.copy(RELEASE / "hand-in.zip", old := top / "Turtle Club - Pupil One.zip")
    ran = subprocess.run([sys.executable, top / "save_work.py"], input=b"\n")
    assert (
        ran.returncode == 0
        and old.read_bytes() != (RELEASE / "hand-in.zip").read_bytes()
    )
    assert_saved_again(top)
    assert "BUILDING" in (top / "steps/tiles_step1.py").read_text("utf-8")
