"""save_work.py and open_work.py, on a Python with nothing installed."""

import shutil
import zipfile

import pytest

from report.handing import first, going_on, hand_in, key, lay_out
from turtleclub import course, report
from turtleclub.course import edits
from turtleclub.work import archive, shipped
from turtleclub.work.folder import Folder

pytestmark = pytest.mark.slow

ONE, BUG, ZIP = first("exercise"), first("bug"), "Turtle Club - Zoë.zip"
STEPS = course.steps(ONE.game)


@pytest.fixture
def f5(bare):
    def run(path, typed="", status=0, **how):
        ran = bare.run(path, typed=typed, **how)
        assert ran.returncode == status, ran.stderr
        return ran.stdout + ran.stderr

    return run


def test_a_period_a_move_and_a_hand_in(top, f5, tmp_path):
    other = shutil.copytree(top, tmp_path / "other")
    (top / ONE.file_name).write_text(course.finished_code(ONE), "utf-8")
    f5(top / "check.py")
    (top / ONE.file_name).write_text(broken := course.script(ONE.game) + "(", "utf-8")
    assert "ticks that you have earned are safe" in f5(top / "check.py")
    (top / shipped.home(BUG)).write_text(course.finished_code(BUG), "utf-8")
    (top / f"my_{ONE.game}.py").write_text(going_on(STEPS[2]), "utf-8")
    assert "Files: 3. Ticks: 3." in f5(top / "save_work.py", "Zoë\n")

    shutil.copy(top / ZIP, other)
    assert "I opened the work of Zoë" in f5(other / "open_work.py")
    assert (other / ONE.file_name).read_text("utf-8") == broken
    assert (other / shipped.home(BUG)).read_text("utf-8") == course.finished_code(BUG)
    assert not (other / "earlier versions").exists()
    assert "What is your name" not in f5(other / "save_work.py")
    ours, theirs = archive.read(top / ZIP), archive.read(other / ZIP)
    assert (ours.history, ours.ticks) == (theirs.history, theirs.ticks)

    wanted = {task.address: "done" for task in [ONE, BUG, STEPS[2]]}
    wanted |= {task.address: "handed out" for task in STEPS[:2]}
    for handed_in in other / ZIP, top:
        marks = report.marks(handed_in)["Zoë"]
        assert {name: marks[name] for name in marks if marks[name] != "error"} == wanted


def test_a_built_game_takes_steps_and_exercises(top, f5):
    mine, code = f"my_{ONE.game}.py", course.finished_code(ONE)
    (top / ONE.file_name).write_text(code, "utf-8")
    f5(top / "check.py", f"{ONE.file_name} {STEPS[-1].name}")
    assert list(Folder(top).record.ticks) == [key(ONE)]
    built = edits.apply(course.finished_code(STEPS[-1]), course.solution(ONE))
    (top / mine).write_text(built, "utf-8")
    said = f5(top / "check.py", f"step 2\n{ONE.number}")
    assert said.count(f"{mine} runs") == 3 and said.count("Done. Well done!") == 2
    assert set(Folder(top).record.ticks) == set(map(key, [*STEPS, ONE]))


def test_files_run_when_the_zip_is_unzipped_into_the_pack(top, f5, tmp_path):
    path = tmp_path / "a.zip"
    path.write_bytes(hand_in("Zoë", {BUG.file_name: course.finished_code(BUG)}))
    zipfile.ZipFile(path).extractall(top)
    assert "Well done" in f5(top / "check.py")
    assert "work of Zoë. Files: 1. Ticks: 1." in f5(top / "save_work.py")


def test_a_zip_never_replaces_the_packs_own_code(top, f5):
    names = ["check.py", "gridkit/__init__.py", "checker/handouts.zip"]
    before = [(top / name).read_bytes() for name in names]
    (top / "a.zip").write_bytes(hand_in("Zoë", dict.fromkeys(names, "# Mine")))
    f5(top / "open_work.py")
    assert [(top / name).read_bytes() for name in names] == before
    assert next(top.glob("earlier versions/check *.py")).read_text() == "# Mine"


def test_it_asks_unless_there_is_just_one_zip(top, f5):
    assert "not changed a file yet" in f5(top / "save_work.py", "Zoë\n", status=1)
    assert "Copy yours here" in f5(top / "open_work.py", status=1)
    for name in "One", "Two":
        (top / f"{name}.zip").write_bytes(hand_in(name, {"a.py": f"# {name}"}))
    assert "work of Two" in f5(top / "open_work.py", "2\n")
    assert "whose work is in this folder" in f5(top / "open_work.py", status=1)
    assert (top / "a.py").read_text() == "# Two"


def test_unzipping_again_costs_no_work(top, zips, f5):
    mine = {ONE.file_name: course.finished_code(ONE), shipped.home(BUG): "# Mine"}
    lay_out(top, mine | {"cat.png": "my cat"})
    f5(top / "save_work.py", "Zoë\n")
    lay_out(top, {"flood.py": "# Never checked or saved"})
    zipfile.ZipFile(zips[False]).extractall(top.parent)
    assert "no new zip" in f5(top / "open_work.py", status=1)
    said = f5(top / "save_work.py")
    assert "name on this work is Zoë" in said and "Files: 4. Ticks: 1." in said


def test_games_that_were_copied_over_come_back_from_the_zip(top, f5):
    lay_out(top, {"tiles.py": "# Mine", "a.py": "# Mine too"})
    f5(top / "save_work.py", "Zoë\n")
    before = (top / ZIP).read_bytes()
    lay_out(top, {"tiles.py": course.script("tiles")})
    assert "so I left it alone" in f5(top / "save_work.py")
    assert (top / ZIP).read_bytes() == before
    f5(top / "open_work.py")
    assert (top / "tiles.py").read_text() == "# Mine"


def test_a_renamed_game_is_handed_out_afresh_on_both_computers(top, f5, tmp_path):
    f5(lay_out(top, {"tiles.py": "# Mine"}) / "save_work.py", "Zoë\n")
    other = shutil.copytree(top, tmp_path / "other")
    (top / "tiles.py").rename(top / "old.py")
    f5(top / "check.py")
    f5(top / "save_work.py")
    shutil.copy(top / ZIP, other)
    assert "deleted or renamed tiles.py" in f5(other / "open_work.py")
    for folder in top, other:
        assert (folder / "tiles.py").read_text("utf-8") == course.script("tiles")
        assert (folder / "old.py").read_text() == "# Mine"


def test_each_file_arrives_in_the_folder_that_it_was_in(top, f5, tmp_path):
    other, home = shutil.copytree(top, tmp_path / "other"), shipped.home(BUG)
    mine = {}
    for news in (
        {home: "# First", "steps/helper.py": "", "steps/me.png": "me"},
        {BUG.file_name: "# Saved as", "me.png": "another"},
        {home: "# Second"},
    ):
        mine |= news
        f5(lay_out(top, news) / "save_work.py", "Zoë\n")
        shutil.copy(top / ZIP, other)
        f5(other / "open_work.py")
        assert {name: (other / name).read_text() for name in mine} == mine


def test_a_pupils_files_among_the_packs_go_in(top, f5):
    mine = ["lessons/game.py", "gridkit/languages/xx.txt", "gridkit/menu.py"]
    changed = (top / mine[2]).read_text("utf-8") + "# Mine"
    lay_out(top, dict.fromkeys(mine, changed) | {"my games/a.py": "# Mine"})
    f5(top / "save_work.py", "Zoë\n")
    assert set(archive.read(top / ZIP).files) == {*mine, "my games/a.py"}


def test_a_read_only_folder_gets_a_sentence(top, f5, lock):
    (top / ONE.file_name).write_text(course.finished_code(ONE), "utf-8")
    said = f5(top / "save_work.py", "Zoë\n", status=1, before=lock())
    assert "cannot keep your ticks" in said and f"{ZIP}: Permission denied" in said
