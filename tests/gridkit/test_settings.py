import os
import shutil
import subprocess
import sys

import pytest
from freegames import vector
from PIL import Image

from support.playing import PUZZLES, edited, start
from turtleclub import places
from turtleclub.paper import Paper


@pytest.mark.parametrize(
    ("game", "name", "value", "would_work"),
    [
        ("tiles", "ROWS", 1, "2 to 12"),
        ("tiles", "ROWS", "4", "without quotes"),
        ("tiles", "COLUMNS", 13, "2 to 12"),
        ("tiles", "COLUMNS", 4.5, "whole number"),
        ("tiles", "SHUFFLES", 0, "from 1 to"),
        ("tiles", "SHUFFLES", 10**9, "1000000"),
        ("tiles", "SHUFFLES", True, "whole number"),
        ("tiles", "SEED", [1], "whole number"),
        ("tiles", "PICTURE", "dog.png", "next to the game"),
        ("tiles", "PICTURE", 3, "in quotes"),
        ("tiles", "PICTURE", "tiles.py", "PNG"),
        ("tiles", "LANGUAGE", "german", "'de'"),
        ("flood", "SIZE", 31, "2 to 30"),
        ("flood", "START", (7, 7), "vector(0, 0) to vector(13, 13)"),
        ("flood", "START", vector(7.5, 7), "vector(0, 0) to vector(13, 13)"),
        ("flood", "STEPS", None, "whole number"),
        ("flood", "COLORS", ["red"], "2 to 8"),
        ("flood", "COLORS", "red", "list"),
        ("flood", "COLORS", ["red", "bleu"], "'blue'"),
        ("flood", "COLORS", ["red", "FF0000"], "#FF8800"),
        ("flood", "COLORS", ["red", (1, 0, 0)], "#FF8800"),
        ("flood", "COLORS", ["red", "#ff0000"], "twice"),
        ("flood", "SYMBOLS", ["dot"], "6 to"),
        ("flood", "SYMBOLS", ["stra"] * 6, "star"),
        ("tictactoe", "SIZES", [], "1 to 7"),
        ("tictactoe", "SIZES", [3, 10], "3 to 9"),
        ("tictactoe", "X_COLOR", "purpel", "'purple'"),
        ("tictactoe", "O_COLOR", "", "'red'"),
        ("tictactoe", "CELL_COLOR", "whit", "'white'"),
    ],
)
def test_a_wrong_setting_gives_one_sentence(game, name, value, would_work):
    paper = Paper()
    with pytest.raises(SystemExit) as stop:
        paper.run(edited(game, **{name: value}), places.GAMES / "game.py")
    message = stop.value.code
    assert (
        name in message
        and would_work in message
        and stop.value.blanks["setting"] == name
    )
    assert message.endswith(".") and ". " not in message and "\n" not in message
    assert paper.closed or not paper.desk.root


def test_a_pupils_own_setting_is_left_alone():
    paper = start("tiles", ("ROWS = 4", 'SIZE = 999\nCOLORS = "mine"\nROWS = 4'))
    assert paper.names["SIZE"] == 999 and paper.looping


@pytest.mark.parametrize(
    ("name", "size", "words"),
    [
        ("a.jpg", (9, 9), "JPEG: open it in Paint or Preview and save it as a PNG"),
        ("a.png", (5001, 1), "at most 5000"),
        ("a.gif", (1, 5001), "at most 5000"),
    ],
)
def test_a_picture_that_cannot_be_used(name, size, words, tmp_path):
    Image.new("RGB", size).save(tmp_path / name)
    (tmp_path / name).rename(tmp_path / "x.png")  # The content counts, not the name.
    with pytest.raises(SystemExit, match=words):
        start("tiles", PICTURE=str(tmp_path / "x.png"))


def test_a_damaged_picture(tmp_path):
    (tmp_path / "x.png").write_bytes((places.GAMES / "cat.png").read_bytes()[:200])
    with pytest.raises(SystemExit, match="damaged"):
        start("tiles", PICTURE=str(tmp_path / "x.png"))


def run(script, before=""):
    code = f"import runpy, sys; {before}; runpy.run_path({script!r})"
    environment = {k: v for k, v in os.environ.items() if k != "DISPLAY"}
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=places.GAMES,
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 1 and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


@pytest.mark.parametrize("game", PUZZLES)
@pytest.mark.parametrize("module", ["freegames", "tkinter"])
def test_a_missing_module_gives_one_sentence(game, module):
    assert f"{module} is missing" in run(
        f"{game}.py", f"sys.modules[{module!r}] = None"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can have no display")
@pytest.mark.parametrize("game", PUZZLES)
def test_no_display_gives_one_sentence(game):
    message = run(f"{game}.py", "pass")
    assert "no display" in message or "tkinter is missing" in message


@pytest.mark.parametrize("name", ["random", "turtle", "copy", "freegames"])
def test_a_file_that_hides_a_module_is_named(name, tmp_path):
    shutil.copy(places.GAMES / "tiles.py", tmp_path / f"{name}.py")
    done = subprocess.run(
        [sys.executable, tmp_path / f"{name}.py"],
        env={**os.environ, "PYTHONPATH": str(places.GAMES)},
        capture_output=True,
        text=True,
    )
    assert done.stderr.startswith(f"Rename your file {name}.py")


def test_a_check_does_nothing_else():
    paper = Paper().run(
        """
from gridkit import Grid, settings
from freegames import vector
settings.number("A", 3, 1, 5)
settings.numbers("A", [3], 1, 5)
settings.color("A", "Deep Pink")
settings.colors("A", ["#f00", "navy"])
settings.cell("A", vector(1, 1), Grid(2, 2))
settings.seed("A", "class 7")
settings.picture("A", "cat.png")
""",
        places.GAMES / "game.py",
    )
    assert not paper.desk.root
