"""What is in the zip, and how it is written."""

import errno
import filecmp
import io
import os
import re
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import freegames
import pytest

from turtleclub import Refusal, cli, course, places
from turtleclub.builders import pack, pages
from turtleclub.builders.pack import contents
from turtleclub.course import purpose
from turtleclub.work import shipped

EXERCISES = [task for game in course.GAMES for task in course.exercises(game)]
OFFLINE = """
import sys
def refuse(event, arguments):
    assert not event.startswith(("socket.", "subprocess.")), event
sys.addaudithook(refuse)
from turtleclub import cli
sys.exit(cli.main(sys.argv[1:]))
"""


def inside(path):
    """Return a pack's files as they are after its first F5."""
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        assert len({name.partition("/")[0] for name in names}) == 1
        found = {name.partition("/")[2]: archive.read(name) for name in names}
    with zipfile.ZipFile(io.BytesIO(found[shipped.HANDOUTS])) as archive:
        handouts = {name: archive.read(name) for name in archive.namelist()}
    assert not handouts.keys() & found.keys()
    return found | handouts


@pytest.mark.slow
def test_another_run_without_a_network_gives_the_same_bytes(zips, tmp_path):
    elsewhere = {"TZ": "Asia/Tokyo", "PYTHONHASHSEED": "7", "LC_ALL": "C"}
    elsewhere |= {"PYTHONUTF8": "0", "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", OFFLINE, "pack", "other.zip", "--answers"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | elsewhere, check=True)
    assert filecmp.cmp(tmp_path / "other.zip", zips[True], shallow=False)
    with zipfile.ZipFile(zips[True]) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {2020}


def test_it_is_small_and_each_name_suits_every_system(zips):
    for answers, path in zips.items():
        assert path.stat().st_size < 2_000_000 + 1_000_000 * answers
        names = list(inside(path))
        assert len({name.lower() for name in names}) == len(names)
        for name in names:
            assert re.fullmatch(r"[\w ./-]{1,80}", name, re.ASCII)
            assert "__pycache__" not in name
            assert not name.endswith((".js", ".mjs"))  # Gmail would refuse the zip.


def test_the_top_is_tidy_and_start_here_explains_it(zips):
    files = {"START HERE.html", "cat.png", "check.py", "save_work.py", "open_work.py"}
    files |= {"tiles.py", "flood.py", "tictactoe.py", "snake.py", "start_here.py"}
    files |= {task.file_name for task in course.exercises(course.PROJECT)}
    files |= {"my_tictactoe.py", "my_tiles.py", "my_flood.py"}
    folders = {"lessons", "steps", "bug hunts", "rule changes"}
    folders |= {"gridkit", "freegames", "checker"}
    for answers, path in zips.items():
        found = inside(path)
        extra = {"solutions"} if answers else set()
        assert {name.partition("/")[0] for name in found} == files | folders | extra
        start = found["START HERE.html"].decode()
        assert all(f"<code>{folder}</code>" in start for folder in folders | extra)
        assert ("solutions" in start) == ("teacher.html" in start) == answers


def test_each_script_is_the_lessons_own(zips):
    found = inside(zips[False])
    for game in course.GAMES:
        script = (places.GAMES / f"{game}.py").read_text("utf-8").encode()
        assert found[f"{game}.py"] == script
        for step in course.steps(game):
            name = f"steps/{game}_step{step.number}.py"
            assert found[name].decode() == purpose.hand_out(step)
    for task in EXERCISES:
        if folder := {"bug": "bug hunts", "rule": "rule changes"}.get(task.kind.tag):
            code = found[f"{folder}/{task.file_name}"].decode()
            assert code == course.start_code(task)


def test_each_folder_of_scripts_carries_what_they_need(zips):
    found = inside(zips[True])
    support = [name for name in found if name.startswith(("gridkit/", "freegames/"))]
    assert {"gridkit/bots/tiles.py", "gridkit/languages/de.txt"} < set(support)
    for name, data in found.items():
        if name.endswith(".py") and b"turtle.done()" in data and name.count("/") < 2:
            folder = name[: name.rfind("/") + 1]
            for needed in support + ["cat.png"] * (b"cat.png" in data):
                assert found[folder + needed] == found[needed]
            for picture in re.findall(rb'^PICTURE = "(.+?)"', data, re.MULTILINE):
                assert found[folder + picture.decode()].startswith(b"\x89PNG")
    assert found["cat.png"] == (places.GAMES / "cat.png").read_bytes()


def test_freegames_comes_from_the_installed_package_with_its_license(zips):
    found = inside(zips[False])
    names = {name for name in found if name.startswith("freegames/")}
    assert len(names) == 4
    for name in "__init__.py", "utils.py":
        real = Path(freegames.__file__).with_name(name).read_text("utf-8")
        assert found[f"freegames/{name}"].decode() == real
    assert b"Grant Jenks" in found["freegames/LICENSE.txt"]
    assert b"END OF TERMS AND CONDITIONS" in found["freegames/Apache-2.0.txt"]
    assert b"Permission is hereby granted" in found["gridkit/LICENSE.txt"]


def test_only_the_teachers_pack_has_answers(zips):
    pupils, teachers = inside(zips[False]), inside(zips[True])
    kept_back = "solution|teacher|-key|figures|slides|end-test"
    assert [name for name in pupils if re.search(kept_back, name)] == []
    for game in course.GAMES:
        for name in "solutions", "teacher", "worksheet-key":
            assert f"lessons/{game}/{name}.html" in teachers
    assert "lessons/teacher.html" in teachers
    everything = b"".join(pupils.values())
    for task in EXERCISES:
        solved = course.finished_code(task).encode()
        assert solved in teachers.values()
        if task.kind.tag != "bug":  # The cure for a bug is in the game as shipped.
            # A hint may give a line or two, but never a solution's edits.
            edit = course.solution(task)[0]
            assert f"```python new\n{edit.new}".encode() not in everything, task.name
            assert solved not in everything, task.name


@pytest.mark.slow
def test_a_different_file_is_never_overwritten(zips, tmp_path, capsys):
    path = tmp_path / "club.zip"
    same = zips[False].read_bytes()
    for data in b"", b"a pupil's work", same[:-1] + b"x", same:
        path.write_bytes(data)
        assert cli.main(["pack", str(path)]) == (data != same)
        assert path.read_bytes() == data
        said = "".join(capsys.readouterr())
        assert ("up to date" if data == same else "I left it alone") in said


@pytest.mark.parametrize(
    "name, words",
    [
        ("tiles.py", "must end in .zip"),
        ("gone/club.zip", "There is no folder"),
        ("folder.zip", "I left it alone"),
    ],
)
def test_a_bad_name_is_refused(tmp_path, name, words):
    (tmp_path / "folder.zip").mkdir()
    with pytest.raises(Refusal, match=words):
        pack.write(tmp_path / name, False)
    assert [path.name for path in tmp_path.rglob("*")] == ["folder.zip"]


def test_a_full_disk_leaves_no_half_zip(tmp_path, monkeypatch, capsys):
    class Full(io.FileIO):
        def write(self, data):
            super().write(data[:100])
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(contents, "files", lambda answers: {"a": b"a"})
    monkeypatch.setattr(Path, "open", lambda path, mode: Full(path, mode))
    assert cli.main(["pack", str(tmp_path / "club.zip")]) == 1
    assert "No space left" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("module", pages.NEEDS)
def test_without_the_extra_it_says_what_to_install(
    module, tmp_path, monkeypatch, capsys
):
    monkeypatch.setitem(sys.modules, module, None)
    assert cli.main(["pack", str(tmp_path / "club.zip")]) == 1
    said = capsys.readouterr().err
    assert 'pip install "markdown-it-py" "Jinja2" "Pygments" "translate' in said
    assert "turtleclub[site]" in said
    assert not list(tmp_path.iterdir())


def test_freegames_is_not_packed_without_its_license(tmp_path, monkeypatch):
    real = metadata.distributions
    monkeypatch.setattr(
        metadata,
        "distributions",
        lambda name: [] if name == "freegames" else real(name=name),
    )
    with pytest.raises(Refusal, match="freegames without its license"):
        pack.write(tmp_path / "club.zip", False)


@pytest.mark.slow
def test_a_pack_in_another_language_takes_over_with_the_work_and_ticks(top, zips, bare):
    (top / "tiles.py").write_text(course.finished_code(course.find("tiles", "five")))
    assert "Exercises: 1 of" in bare.run(top / "check.py").stdout
    (top / "tiles.py").write_text(course.script("tiles") + "# mine\n")
    german = top.parent / "de.zip"
    assert cli.main(["pack", str(german), "--language", "de"]) == 0
    button = "from gridkit.ui import words; print(words.table(None).get('Help'))"
    for path, says, word in (
        (german, "Aufgaben: 1 von", "Hilfe"),
        (zips[False], "Exercises: 1 of", "None"),
    ):
        with zipfile.ZipFile(path) as archive:
            archive.extractall(top.parent)
        assert says in bare.run(top / "check.py").stdout
        assert bare.run("-c", button, cwd=top).stdout.strip() == word
        assert (top / "tiles.py").read_text().endswith("# mine\n")
