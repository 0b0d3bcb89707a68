"""A pupil's journey in each browser engine, over http and from file://."""

import zipfile

import pytest
from selenium.webdriver import Keys

from gridkit import Grid
from gridkit.bots import flood, tiles
from support import playing
from support.desktop import screen, until  # noqa: F401
from support.engines import ENGINES, firefox, sitting
from support.playground import CACHED, serve
from support.playing import edited
from turtleclub import course
from turtleclub.work import archive

GRID = Grid(3, 3)
STEP, EXERCISE = course.steps("flood")[0], course.exercises("tiles")[0]
ARROWS = {1: Keys.LEFT, -1: Keys.RIGHT, 3: Keys.UP, -3: Keys.DOWN}


def play_tiles(pupil):
    settings = {"ROWS": 3, "COLUMNS": 3, "SHUFFLES": 12, "SEED": 4}
    pupil.run(edited("tiles", **settings))
    pupil.see("#screen", "Time: 0:01")
    # A seed names the same puzzle here as on the desktop.
    board = playing.board(playing.start("tiles", **settings))
    moves = tiles.solve(board, 3)
    for count, number in enumerate(moves):
        pupil.see("#screen", f"Moves: {count}")
        tile, gap = board.index(number), board.index(0)
        if count % 2:
            pupil.keys(ARROWS[tile - gap])
        else:
            pupil.click(*GRID.center(GRID.cells[tile]))
        board[tile], board[gap] = 0, number
    assert f"Solved!Moves: {len(moves)}Time" in pupil.see("#screen", "Solved!")
    pupil.press("No")
    pupil.see("[data-state=stopped]")
    assert pupil.text("#messages") == ""


def play_flood(pupil):
    pupil.run(edited("flood", SEED=2))
    desktop = playing.start("flood", SEED=2)
    colors = flood.solve(playing.board(desktop), 14, width=10)
    pupil.see("#screen", "Press Start")
    pupil.press("Start")
    pupil.see("#screen", "Pick a color")
    pupil.keys(*[str(desktop.names["COLORS"].index(color) + 1) for color in colors])
    assert f"Steps used: {len(colors)}" in pupil.see("#screen", "You win!")


def play_tictactoe(pupil):
    rings = "() => document.querySelectorAll(\"#screen [stroke='#0000ff']\").length"
    pupil.run(course.script("tictactoe"))
    pupil.press("Unbeatable")
    pupil.press("Play")
    pupil.see("#screen", "Pick a cell.")
    for index in 0, 1, 3:
        before = pupil.call(rings)
        # A click made while the computer thinks is dropped.
        point = GRID.center(GRID.cells[index])
        until(
            lambda n=before, at=point: pupil.call(rings) > n or pupil.click(*at),
            pause=0.3,
        )
    pupil.see("#screen", "O wins!")


def earn_ticks(pupil):
    pupil.pick("flood/step1", "my_flood.py")
    code = course.finished_code(STEP)
    assert "Line 1" in pupil.check(f"imprt random\n{code}")
    assert pupil.check(code).startswith("Done.")
    pupil.pick(f"tiles/{EXERCISE.name}", "tiles.py")
    assert pupil.check(course.start_code(EXERCISE)).startswith("Not yet")
    assert pupil.check(course.finished_code(EXERCISE)).startswith("Done.")


def save_zip(pupil):
    pupil.find("#save").click()
    pupil.find("dialog input").send_keys("Pupil One", Keys.ENTER)
    pupil.see("#saved", "Saved in")
    return until(
        lambda: next(filter(zipfile.is_zipfile, pupil.downloads.glob("*.zip")), None)
    )


def has_the_work(pupil):
    pupil.see("#task-title", EXERCISE.title)
    assert pupil.code == course.finished_code(EXERCISE)
    assert pupil.marks == {EXERCISE.name: "✓"}
    pupil.pick("flood/step1", "my_flood.py")
    assert (pupil.code, pupil.marks) == (course.finished_code(STEP), {"step1": "✓"})


@pytest.fixture(params=["http", "file"])
def root(request, site):
    with serve(site) as (address, _):
        yield address if request.param == "http" else f"{site.as_uri()}/"


@pytest.mark.parametrize("engine", ENGINES)
def test_play_check_restart_and_hand_in(engine, root, screen, tmp_path):  # noqa: F811
    with sitting(engine, tmp_path, screen, root) as pupil:
        pupil.go("tiles")
        play_tiles(pupil)
        pupil.pick("flood", "flood.py")
        play_flood(pupil)
        earn_ticks(pupil)
        handed_in = save_zip(pupil)
        until(lambda: pupil.call(CACHED))
    assert archive.read(handed_in).name == "Pupil One"

    with sitting(engine, tmp_path, screen, root) as pupil:
        pupil.go("")
        assert pupil.see(".names button") == "Pupil One"
        pupil.find(".names button").click()
        has_the_work(pupil)
        pupil.pick("tictactoe", "tictactoe.py")
        play_tictactoe(pupil)
        assert pupil.text("#loading.slow") is None, "Python came from the cache"

        pupil.find("#who").click()
        pupil.find(".answers > button:last-of-type").click()
        pupil.find("[value='Remove it']").click()
        pupil.see("#who", "Add your name")
        assert pupil.marks == {}
        pupil.call("() => { document.getElementById('chooser').hidden = false }")
        pupil.find("#chooser").send_keys(str(handed_in))
        pupil.see("#notice", "I opened the work of Pupil One.")
        has_the_work(pupil)

        pupil.see("#saved", "Saved in")
        pupil.find("#lesson").click()
        # Firefox keeps the storage of file:// pages apart.
        if engine is firefox and root.startswith("file"):
            pupil.see("body.page #who", "Add your name")
        else:
            pupil.see("h2 .badge", "✓ Done")
