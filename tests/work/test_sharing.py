"""turtleclub share"""

import shutil
import subprocess
import sys
import zipfile

import pytest

from gridkit.ui import waves
from support.desktop import screen  # noqa: F401
from turtleclub import cli, course, places

GAME = """from gridkit import picture, sound, window
import helper, turtle
window.open("Mine")
number = 1
turtle.shape(picture.mark(f"art/cat{number}.png", 50))
def win():
    sound.play("win.wav")
print(helper.WORD)
turtle.ontimer(turtle.bye, 2000)
turtle.done()
"""


@pytest.fixture
def share(tmp_path, capsys):
    (tmp_path / "art").mkdir()
    shutil.copy(places.GAMES / "cat.png", tmp_path / "art" / "cat1.png")
    (tmp_path / "win.wav").write_bytes(waves.effect("win"))
    (tmp_path / "helper.py").write_text('WORD = "Hello"\nLATER = "level2.txt"')
    for name in "level2.txt", "diary.txt", "other.py":
        (tmp_path / name).write_text("1")

    def run(code=GAME):
        (tmp_path / "mine.py").write_text(code, "utf-8")
        status = cli.main(["share", str(tmp_path / "mine.py")])
        zips = sorted(tmp_path.glob("to take home/*"))
        return status, "".join(capsys.readouterr()), zips

    return run


def test_it_holds_what_the_game_needs_and_no_other_work(share):
    _, _, (path,) = share(GAME + 'OUTSIDE = "../../x", "/etc/hostname"')
    names = {name.removeprefix("mine/") for name in zipfile.ZipFile(path).namelist()}
    own = {name for name in names if not name.startswith(("gridkit/", "freegames/"))}
    files = {"mine.py", "helper.py", "level2.txt", "art/cat1.png", "win.wav"}
    assert own == files | {"How to play.txt"}
    assert {"gridkit/LICENSE.txt", "freegames/LICENSE.txt"} <= names
    assert path.stat().st_size < 100_000 + (places.GAMES / "cat.png").stat().st_size


def test_it_runs_on_a_python_with_nothing_installed(share, screen, tmp_path):  # noqa: F811
    zipfile.ZipFile(share()[2][0]).extractall(tmp_path / "home")
    command = [sys.executable, "-ES", tmp_path / "home" / "mine" / "mine.py"]
    ran = subprocess.run(command, env={"DISPLAY": screen}, capture_output=True)
    assert (ran.returncode, ran.stdout) == (0, b"Hello\n")


def test_an_earlier_zip_stays_and_none_troubles_the_hand_in(share, tmp_path, capsys):
    assert share()[2] == share()[2]
    first = share()[2][0].read_bytes()
    _, _, zips = share(course.script("snake"))
    assert [it.name for it in zips] == ["mine (2).zip", "mine.zip"]
    assert zips[1].read_bytes() == first
    assert cli.main(["save", str(tmp_path), "--name", "Pupil One"]) == 0
    assert "to take home" not in capsys.readouterr().out


def test_a_game_that_does_not_start_is_not_shared(share):
    status, said, zips = share("imprt turtle")
    assert (status, zips) == (1, []) and "Line 1" in said
