"""The pack in real windows: on a bare Python, and through IDLE."""

import re
import subprocess
import time
from contextlib import suppress
from itertools import cycle

import pytest
from PIL import ImageGrab

from support.desktop import close, find, focus, running, screen, until, xdotool  # noqa: F401
from turtleclub import course
from turtleclub.work import shipped

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
MAROON = {(128, 0, 0), (176, 48, 96)}  # Tk has had two shades of it.
SAID = {
    "start_here.py": "Your games are next to this file. "
    "Open tiles.py to change this one.\n"
}


class Desktop:
    def __init__(self, name, bare):
        self.name, self.bare = name, bare
        self.env = {**bare.env, "DISPLAY": name}

    def do(self, *arguments):
        return xdotool(self.name, *arguments)

    def find(self, title):
        return find(self.name, title)

    def focus(self, title):
        window = focus(self.name, title)
        time.sleep(0.3)  # Tk takes the keyboard a moment later.
        return window

    def key(self, *keys):
        self.do("key", "--delay", 40, *keys)

    def run(self, editor, title):
        """Press F5, and again if it was lost. Return the window that it opens."""
        for _ in range(3):
            self.focus(editor)
            self.key("F5")
            with suppress(AssertionError):
                until(lambda: self.find(title), 20)
                break
        return self.focus(title)

    def picture(self, window):
        place = dict(
            re.findall(r"(\w+)=(\d+)", self.do("getwindowgeometry", "--shell", window))
        )
        x, y, width, height = (int(place[n]) for n in ("X", "Y", "WIDTH", "HEIGHT"))
        return ImageGrab.grab(
            (x, y, x + width - 30, y + height - 50), xdisplay=self.name
        )

    def tiles(self, window):
        """Return the board, without the clock beside it, once it is drawn."""
        board = self.picture(window).crop((0, 0, 540, 500))
        colors = {color for _, color in board.getcolors(1 << 20)}
        return board.tobytes() if colors & MAROON else None

    def close(self, title):
        close(self.name, title)
        until(lambda: not self.find(title))

    def shell(self):
        """Return the text of IDLE's shell."""
        self.focus("IDLE Shell")
        self.key("ctrl+a")
        code = "import tkinter as t; r = t.Tk(); r.withdraw(); print(r.selection_get())"
        text = self.bare.run("-c", code, DISPLAY=self.name).stdout
        self.key("ctrl+End")
        return text


@pytest.fixture
def desktop(screen, bare):  # noqa: F811
    return Desktop(screen, bare)


def test_scripts_run_where_they_lie_in_a_read_only_folder(top, bare, lock, desktop):
    names = {f"{game}.py": game for game in course.GAMES}
    names["start_here.py"] = "tiles"
    tasks = course.steps("flood") + course.exercises("tictactoe")
    for task in {task.kind: task for task in tasks}.values():
        names[shipped.home(task)] = task.game
    assert len(names) == 8
    game = top / "tiles.py"
    game.write_bytes(
        game.read_bytes().replace(b"PICTURE = None", b'PICTURE = "cat.png"')
    )
    before = lock()
    for name, game in names.items():
        command = [*before, bare.program, "-S", top / name]
        with running(command, env=desktop.env, cwd=bare.folder, **PIPES) as process:
            title = "^" + course.title(game)
            window = desktop.focus(title)
            until(lambda w=window: len(desktop.picture(w).getcolors(1 << 20)) > 4)
            desktop.close(title)
            assert process.communicate(timeout=40)[0] == SAID.get(name, ""), name
            assert process.returncode == 0


@pytest.mark.parametrize("locked", [False, True])
def test_one_f5_starts_a_game(unzipped, bare, desktop, request, locked):
    before = request.getfixturevalue("lock")() if locked else []
    command = [*before, bare.program, "-S", unzipped / "start_here.py"]
    with running(command, env=desktop.env, cwd=bare.folder, **PIPES) as process:
        window = desktop.focus("^Tiles")
        until(lambda: desktop.tiles(window))
        desktop.close("^Tiles")
        assert ("may not write" in process.communicate(timeout=40)[0]) == locked
    assert (unzipped / "flood.py").exists() != locked


def test_open_f5_play_edit_f5_and_check_in_idle(top, bare, desktop):
    if bare.run("-c", "import idlelib.pyshell").returncode:
        pytest.skip("this Python has no IDLE")
    script = top / "tiles.py"
    idle = [bare.program, "-m", "idlelib", "-e", script, top / "check.py"]
    with running(idle, env=desktop.env, cwd=bare.folder, **PIPES) as process:
        until(lambda: desktop.find("^check.py"))
        window = desktop.run("^tiles.py", "^Tiles 4")
        until(lambda: desktop.tiles(window))
        time.sleep(0.5)
        dealt = desktop.tiles(window)
        arrows = cycle(["Up", "Down"])  # One of them moves, wherever the gap is.

        def moved():
            desktop.key(next(arrows))
            time.sleep(0.5)
            return desktop.tiles(window) not in (dealt, None)

        until(moved)
        desktop.close("^Tiles 4")

        desktop.focus("^tiles.py")
        lines = course.script("tiles").partition("\nROWS = 4")[0].count("\n") + 1
        desktop.key("ctrl+Home", *["Down"] * lines, *["Right"] * len("ROWS = 4"))
        desktop.key("BackSpace", "3", "ctrl+s")
        until(lambda: "\nROWS = 3\n" in script.read_text("utf-8"))
        window = desktop.run("^tiles.py", "^Tiles 3")
        until(lambda: desktop.tiles(window))  # By now it has taken the keyboard.

        # The game is left open, as pupils leave it.
        desktop.focus("^check.py")
        desktop.key("F5")
        until(lambda: desktop.shell().count("Type a number") == 1, 120)
        desktop.key("2", "Return")
        until(lambda: desktop.shell().count("Type a number") == 2, 120)
        desktop.key("Return")

        (top / "random.py").write_text("print('The wrong file was loaded')\n")
        desktop.focus("^check.py")
        desktop.key("F5")
        until(lambda: desktop.shell().count("Type a number") == 3, 120)
        desktop.key("Return")
        said = desktop.shell()
        assert process.poll() is None

    assert "You saved tiles.py last." in said and "tiles.py runs. It is Tiles." in said
    assert f"2. {course.exercises('tiles')[1].title}" in said.split("Type a number")[1]
    assert "There is a file called random.py" in said
    assert not re.search("Traceback|Error|Exit|Warning|Squeezed|wrong file|\x1b", said)
