"""Each game in a real Tk window, with real clicks and keys."""

import json
import os
import subprocess
import sys
import time

import pytest
from PIL import Image

from gridkit.bots import flood, tiles
from gridkit.ui import colors
from support import desktop
from support.desktop import screen, until, window  # noqa: F401
from support.playing import PUZZLES, board, center, edited, start, tap
from turtleclub import places
from turtleclub.paper.tk_names import KEYS

each_game = pytest.mark.parametrize("game", PUZZLES)
each_way = pytest.mark.parametrize("way", ["mouse", "keys"])


@pytest.fixture
def real(screen, tmp_path):  # noqa: F811
    def open_game(game, *changes, **settings):
        script = tmp_path / "game.py"
        script.write_text(edited(game, *changes, **{"SEED": 1, **settings}), "utf-8")
        return window(screen, script)

    return open_game


@pytest.fixture
def python(screen, tmp_path):  # noqa: F811
    def run(code):
        return subprocess.run(
            [sys.executable, "-c", code],
            env={**os.environ, "DISPLAY": screen, "PYTHONPATH": str(places.GAMES)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


def test_snake_into_a_wall_and_on_to_a_new_game(real):
    def says(words):
        return words in " ".join(game.texts())

    with real("snake", PAUSE=50) as game:
        for key in "Left", "Up":
            game.key(key)
            until(lambda: says("You hit the wall! Press Space."))
            game.key("space")
            until(lambda: says("Score: 0") and not says("wall"))
        game.close()
        assert game.end() == (0, "")


@each_way
def test_tiles_to_the_end(real, way):
    paper = start("tiles", SHUFFLES=20)
    with real("tiles", SHUFFLES=20) as game:
        for number in tiles.solve(board(paper), 4):
            at, gap = board(paper).index(number), board(paper).index(0)
            if way == "mouse":
                game.click(*center(paper, at))
            else:
                game.key({4: "Up", -4: "Down", 1: "Left", -1: "Right"}[at - gap])
            tap(paper, at)
        until(lambda: "Solved!" in game.texts())
        game.press("Yes") if way == "mouse" else game.key("Return")
        until(lambda: "Moves: 0" in game.texts())
        game.press("Solve") if way == "mouse" else game.key("Tab", "Tab", "Return")
        until(lambda: "Solved with help!" in game.texts())
        time.sleep(0.8)  # Till then, a click might still be meant for Stop.
        game.press("No") if way == "mouse" else game.key("Tab", "Return")
        assert game.end() == (0, "")


@each_way
def test_flood_to_the_end(real, way):
    paper = start("flood")
    picks = [paper.names["COLORS"].index(c) + 1 for c in flood.solve(board(paper), 14)]
    with real("flood") as game:
        game.press("Start") if way == "mouse" else game.key("Tab", "Return")
        for step, pick in enumerate(picks):
            game.press(str(pick)) if way == "mouse" else game.key(
                f"KP_{pick}" if step % 2 else pick
            )
        until(lambda: f"Steps used: {len(picks)}" in game.texts())
        game.press("New game") if way == "mouse" else game.key("Return")
        until(lambda: "Step 0/25" in game.texts())


@each_way
def test_tictactoe_to_the_end(real, way):
    paper = start("tictactoe")
    paper.press("Play")
    with real("tictactoe") as game:
        if way == "mouse":
            game.press("Play")
            for index in 4, 1, 0, 2, 8:
                game.click(*center(paper, index))
        else:
            keys = "Return space Up space Left space Right Right space Down Down Return"
            game.key(*keys.split())
        until(lambda: "X wins!" in game.texts())
        game.press("Yes") if way == "mouse" else game.key("Return")
        # The Return that answered must not also place a mark.
        until(lambda: "X's turn" in game.texts())


@each_game
def test_paper_and_tk_draw_the_same_in_a_fixed_centered_window(real, game, tmp_path):
    (tmp_path / "turtle.cfg").write_text(
        "mode = logo\nwidth = 200\nleftright = 0\nshape = turtle\n"
    )
    paper = start(game)
    with real(game) as opened:
        seen = opened.look()
        opened.close()
        assert opened.end() == (0, "")
    assert (seen["size"], seen["resizable"]) == ([880, 580], [0, 0])
    assert abs(seen["origin"][0] - 683) < 10 and abs(seen["origin"][1] - 384) < 30
    assert seen["title"] == paper.title
    drawn = [i for i in paper.items() if i.kind in ("polygon", "line") and i.fill]
    assert len(drawn) == len(seen["shapes"])
    for item, (fill, coords) in zip(drawn, seen["shapes"], strict=True):
        assert item.options["fill"] == fill
        assert item.coords[: len(coords)] == pytest.approx(coords[: len(item.coords)])
    assert [t for t in paper.texts() if "Time" not in t] == [
        t for t, _ in seen["texts"] if "Time" not in t
    ]


def test_text_keeps_its_size_on_a_dense_screen(real, tmp_path):
    with real("tiles") as game:
        usual = dict(game.look()["texts"])
    with desktop.display(dpi=192) as dense, window(dense, tmp_path / "game.py") as game:
        seen = dict(game.look()["texts"])
    for text in "15", "New game":
        assert seen[text] == pytest.approx(usual[text], abs=3)


CLOSE_AT = """
import runpy, sys, tkinter
update, calls = tkinter.Misc.update, []
def closing(widget):
    calls.append(widget)
    root = widget.winfo_toplevel()
    if len(calls) == {moment}:
        root.update_idletasks()  # Nobody can close a window before it shows.
        root.after(0, root.tk.call, root.protocol("WM_DELETE_WINDOW"))
    update(widget)
tkinter.Misc.update = closing
import turtle
done = turtle.done
def play():
    canvas = turtle.getcanvas()._canvas
    def press():
        canvas.after(30, press)
        for key in {keys}:
            canvas.event_generate(f"<KeyPress-{{key}}>")
            canvas.event_generate(f"<KeyRelease-{{key}}>")
    canvas.after(30, press)
    done()
turtle.done = play
runpy.run_path({script!r})
"""


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("tiles", ["Tab", "Return"]),
        ("flood", ["Tab", "Return"]),
        ("tictactoe", ["space", "Up", "Down"]),
    ],
)
def test_closing_is_silent_at_any_moment(python, game, keys, tmp_path):
    (tmp_path / "game.py").write_text(
        edited(game, SIZE=5, SHUFFLES=30, SEED=1), "utf-8"
    )
    for moment in range(1, 7 if game == "tictactoe" else 9):
        done = python(CLOSE_AT.format(moment=moment, keys=keys, script="game.py"))
        assert (moment, done.returncode, done.stdout + done.stderr) == (moment, 0, "")


def test_a_second_run_in_one_process(python):
    done = python(f"""
import runpy, turtle
done = turtle.done
def briefly():
    print(turtle.getcanvas().winfo_toplevel().title()[:5])
    turtle.ontimer(turtle.bye, 50)
    done()
turtle.done = briefly
import os
os.environ["LANGUAGE"] = "en"
for game in "tiles", "flood", "tiles":
    runpy.run_path({str(places.GAMES)!r} + f"/{{game}}.py")
""")
    assert (done.stdout.split(), done.stderr) == (["Tiles", "Flood", "Tiles"], "")


@pytest.mark.parametrize(
    ("name", "size"),
    [("a.png", (3000, 1000)), ("a.gif", (6, 2)), ("é b.png", (300, 100))],
)
def test_a_picture_of_any_shape_is_cut_from_its_center(python, name, size, tmp_path):
    picture = Image.new("RGB", (6, 2))
    corners = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]
    for at, color in enumerate(corners):
        picture.putpixel((2 + at % 2, at // 2), color)
    picture.resize(size, Image.NEAREST).save(tmp_path / name)
    peek = """
for home in grid.cells:
    image = turtle.Screen()._shapes[picture.piece(PICTURE, grid, home)]._data
    print([*{image.get(x, y) for x in (0, 249) for y in (0, 249)}, image.width()])
"""
    source = edited("tiles", ("turtle.done()", peek), ROWS=2, COLUMNS=2, PICTURE=name)
    (tmp_path / "game.py").write_text(source, "utf-8")
    done = python("import runpy; runpy.run_path('game.py')")
    assert done.stdout.splitlines() == [str([color, 250]) for color in corners], (
        done.stderr
    )


def test_the_paper_knows_tks_colors_and_keys(python):
    names = [name for name in colors.names() if name != "rebeccapurple"]
    done = python(f"""
import json, tkinter
root = tkinter.Tk()
rgb = [bytes(v >> 8 for v in root.winfo_rgb(name)) for name in {names}]
print(json.dumps(["#" + each.hex() for each in rgb]))
for key in {KEYS.split()}:
    root.bind(f"<KeyRelease-{{key}}>", print)
""")
    assert done.stderr == ""
    assert json.loads(done.stdout) == [colors.names()[name] for name in names]


def test_a_held_key_does_not_answer_the_question_that_it_opened(real):
    with real("tictactoe") as game:
        game.key(*["Return", "space", "Up", "space", "Left", "space"])
        game.key(*["Right", "Right", "space", "Down", "Down"])
        desktop.xdotool(game.screen, "keydown", "space", "sleep", 1.5, "keyup", "space")
        assert "X wins!" in game.texts()


def test_a_window_that_is_closed_inside_a_timer_stays_closed(screen, tmp_path):  # noqa: F811
    (tmp_path / "game.py").write_text(
        "from gridkit import window\nimport turtle\nwindow.open('Mine')\n"
        "turtle.ontimer(lambda: (turtle.bye(), turtle.goto(0, 0)), 0)\n"
        "turtle.update()\nturtle.done()\n"
    )
    env = {**os.environ, "DISPLAY": screen, "PYTHONPATH": str(desktop.ROOT / "games")}
    command = [sys.executable, tmp_path / "game.py"]
    done = subprocess.run(command, env=env, capture_output=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, b"")
