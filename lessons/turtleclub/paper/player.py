"""Run a turtle script on the paper screen, and play it."""

import builtins
import importlib
import linecache
import math
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import Any

from gridkit.ui import speaker
from gridkit.ui.state import state
from gridkit.ui.words import translate
from turtleclub.paper import events, modules
from turtleclub.paper.desk import Desk
from turtleclub.paper.helpers import Helpers
from turtleclub.paper.items import Item
from turtleclub.paper.loops import Loops
from turtleclub.paper.pausable import LOOPS, TASKS
from turtleclub.paper.rewrite import (
    SETTING,
    TICK,
    Probe,
    Rewrite,
    prepare,
    prepare_helper,
)
from turtleclub.paper.tk_names import TclError, hex_color

EPOCH = 1_800_000_000  # What time.time() says when a script starts.
BUSY_READS = 20_000  # Of the clock. So many mean that the script waits for it.
TOOLBOX = "buttons", "grid", "hints", "menu", "picture", "settings", "sound", "window"
Move = tuple[Any, ...]  # See Paper.moves.
_clean: dict[ModuleType, dict[str, Any]] = {}


def install() -> None:
    """Make this process's turtle draw on paper, and wipe what earlier runs left."""
    if not _clean:
        shared = ["turtle", *[f"gridkit.{name}" for name in TOOLBOX]]
        fresh = [*modules.install(), *map(importlib.import_module, shared)]
        for module in fresh:
            _clean[module] = {k: v for k, v in vars(module).items() if not k.isupper()}
    vars(speaker)["play"] = lambda wav: Desk.current.play(wav)
    modules.forget()
    state.reset()
    # Importing again is slow. This also mends slips like `turtle.color = "red"`.
    for module, names in _clean.items():
        vars(module).update(names)
    turtle: Any = sys.modules["turtle"]
    turtle.Turtle._screen = turtle.Turtle._pen = None
    turtle._Screen._root = turtle._Screen._canvas = None
    turtle._Screen._title = "Python Turtle Graphics"
    turtle.TurtleScreen._RUNNING = True
    turtle.RawTurtle.screens.clear()
    turtle._CFG.update(width=0.5, height=0.75, canvwidth=400, canvheight=300)


class Paper:
    """One run of a script. Points are turtle's: (0, 0) in the center, y up.

    An error in the script is raised by the call that set it off. Only the newest
    Paper of a process can be played.
    """

    def __init__(self) -> None:
        install()
        self.desk = Desk()
        self.names: dict[str, Any] = {"__name__": "__main__"}  # The script's globals.
        # What the player has done: ("click", x, y, button), ("press", text),
        # ("key", name), ("wait", seconds), ("answer", text, prompt) or ("close",).
        self.moves: list[Move] = []
        self.on_move: Callable[[Move], object] = lambda move: None
        self.virtual_clock = True
        # A run in English may be for someone who sees the toolbox in these words.
        self.speaks: dict[str, str] = {}
        self.builtins = self.names["__builtins__"] = dict(vars(builtins))
        self.builtins["breakpoint"] = lambda: None  # Only a replay stops there.
        # If set before run(), each of the pupil's loops and functions calls this.
        self.tick: Callable[[], object] | None = None
        self.rewrite: Rewrite = None  # If set, this changes the script first.
        self.probe: Probe = None
        self._reads = 0
        self._helpers = Helpers(os.curdir, self._run_helper)

    def run(
        self,
        source: str,
        path: str | Path = "game.py",
        settings: Mapping[str, object] | None = None,
    ) -> "Paper":
        """Run a script up to its done() or game loop. `settings` replace its own."""
        name = self.names["__file__"] = str(path)
        # Tracebacks must quote this text, whatever the file holds by then.
        linecache.cache[name] = (len(source), None, source.splitlines(True), name)
        changes = {key: repr(value) for key, value in (settings or {}).items()}
        self.builtins[SETTING] = lambda key: eval(changes[key], self.names)
        self.desk.script, tasks = name, self.desk.tasks
        self.desk.sources[name] = source
        self._helpers = Helpers(
            os.path.dirname(os.path.abspath(name)), self._run_helper
        )
        self._helpers.forget()
        self.builtins.update({TICK: self.tick, TASKS: tasks, LOOPS: self._loops()})
        with self.acting():
            guarded = bool(self.tick)
            how = frozenset(changes), guarded, self.rewrite, self.probe
            code = prepare(source, name, *how)
            if task := eval(code, self.names):
                tasks.step(task)
        return self

    def _run_helper(self, module: ModuleType, path: Path) -> None:
        self.desk.sources[str(path)] = path.read_text("utf-8-sig", "replace")
        vars(module)["__builtins__"] = self.builtins
        code = prepare_helper(path.read_bytes(), str(path), bool(self.tick), self.probe)
        exec(code, vars(module))

    def _loops(self) -> Loops:
        return Loops(self.desk, self._tired)

    def _tired(self) -> bool:
        """Asked between timers and between rounds: is it time to stop for now?"""
        return False

    def _clock(self) -> float:
        self._reads += 1
        if self._reads > BUSY_READS:
            self.desk.now += 0.001
        return self.desk.now

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Use this round a call into the script, to give it the paper's clock."""
        desk, self._reads = self.desk, 0
        clocks: dict[str, Any] = {
            "time": lambda: EPOCH + self._clock(),
            "monotonic": lambda: 1000 + self._clock(),
            "perf_counter": lambda: 1000 + self._clock(),
            "sleep": lambda seconds: desk.sleep(seconds),
        }
        real, hook = {name: getattr(time, name) for name in clocks}, sys.excepthook
        argv, sys.argv = sys.argv, [desk.script]
        finders, sys.meta_path = sys.meta_path, [self._helpers, *sys.meta_path]
        if self.virtual_clock:
            vars(time).update(clocks)
        try:
            with self._closing():
                yield
            with self._closing():
                desk.tasks.resume()
        finally:
            vars(time).update(real)
            sys.excepthook, sys.argv, sys.meta_path = hook, argv, finders

    @contextmanager
    def _closing(self) -> Iterator[None]:
        """Pass over the errors that only say that the window has gone."""
        try:
            yield
        except (TclError, sys.modules["turtle"].Terminator):
            if not self.closed:
                raise

    def _catch_up(self) -> None:
        """Give a game loop a round that takes no time, to show what has happened."""
        if self.desk.tasks.in_loop and self.virtual_clock:
            self.desk.held = True
            try:
                self.desk.tasks.resume(next_round=True)
            finally:
                self.desk.held = False

    # What a player can do.

    def note(self, *move: Any) -> None:
        """Say which move comes next."""
        self.moves.append(move)
        self.on_move(move)

    def send(self, sequence: str, x: float = 0, y: float = 0, state: int = 0) -> None:
        """Send one Tk event, such as "<Motion>" or "<KeyPress-Up>"."""
        if self.desk.canvas and not self.closed:
            # Played on a virtual clock, two clicks are never a double click.
            when = 0 if self.virtual_clock else self.desk.now * 1000
            fields = {"state": state, "time": when}
            if not events.parse(sequence).kind.startswith("Key"):
                fields.update(x=x + self.size[0] / 2, y=self.size[1] / 2 - y)
            with self.acting():
                self.desk.canvas.event_generate(sequence, **fields)
                self._catch_up()

    def click(self, x: float, y: float, button: int = 1) -> None:
        self.note("click", x, y, button)
        self._click(x, y, button)

    def _click(self, x: float, y: float, button: int = 1) -> None:
        self.send(f"<Button-{button}>", x, y)
        self.send(f"<ButtonRelease-{button}>", x, y)

    def key(self, *keys: str, shift: bool = False) -> None:
        """Press and release each key in turn: "a", "Up" or "Control-z"."""
        for key in keys:
            self.note("key", f"Shift-{key}" if shift else key)
            held = key[: key.rfind("-", 0, -1) + 1]
            name = events.keysym(key.removeprefix(held)) or key
            self.send(f"<{held}KeyPress-{name}>", state=shift)
            self.send(f"<{held}KeyRelease-{name}>", state=shift)

    def seen(self, text: str) -> str:
        return translate(text, self.speaks)

    @contextmanager
    def speaking(self) -> Iterator[None]:
        """Lay the toolbox's panel out in that language, to take a picture."""
        panel, english = state.panel, state.words
        if (
            not (self.speaks and panel and state.canvas is self.desk.canvas)
            or self.closed
        ):
            yield
            return
        try:
            state.words = self.speaks
            panel.draw()
            yield
        finally:
            state.words = english
            panel.draw()

    def find(self, text: str) -> list[tuple[float, float]]:
        """Return the center of each piece of text that reads just like this."""
        boxes = [item.box for item in self.items("text") if item.text == text]
        return sorted(((x0 + x1) / 2, -(y0 + y1) / 2) for x0, y0, x1, y1 in boxes)

    def press(self, text: str, at: tuple[float, float] | None = None) -> None:
        """Click on the button with this text. Of several, take the lowest."""
        places = [at] if at else self.find(text)
        if not places:
            raise LookupError(f"{text!r} is not among {self.texts()}")
        self.note("press", text)
        self._click(*min(places, key=lambda place: place[1]))

    def wait(self, seconds: float) -> None:
        """Let time pass, running each timer at its moment."""
        self.note("wait", seconds)
        desk = self.desk
        end = desk.now + seconds
        with self.acting():
            while desk.now <= end and not self._tired():
                if desk.tasks.in_loop:
                    if desk.now == end:
                        break
                    desk.tasks.resume(next_round=True)
                    continue
                due = min((due for due, _ in desk.timers.values()), default=math.inf)
                if due > end:
                    break
                # Each round takes a moment, so that ontimer(f, 0) cannot stop time.
                desk.now = max(due, desk.now + 0.001)
                desk.run_due()
            desk.now = max(desk.now, end)
            self._catch_up()

    def close(self) -> None:
        """Click the window's close button."""
        if self.desk.root and not self.closed:
            self.note("close")
            with self.acting():
                self.desk.root.on_close()
                self.desk.tasks.resume(next_round=True)

    # What a player can see.

    @property
    def looping(self) -> bool:
        """Has the script reached done(), or a game loop of its own?"""
        return self.desk.tasks.ever_paused

    def keys(self) -> list[str]:
        """Return the keys that the script has bound by name, as key() takes them."""
        bindings = self.desk.canvas.bindings if self.desk.canvas else {}
        bound = [events.named(name) for _, name in bindings]
        keys = [each for each in bound if each.kind.startswith("Key") and each.detail]
        return list(dict.fromkeys(each.prefix + each.detail for each in keys))

    @property
    def closed(self) -> bool:
        return bool(self.desk.root and self.desk.root.closed)

    @property
    def title(self) -> str:
        return self.desk.root.name if self.desk.root else ""

    @property
    def size(self) -> tuple[int, int]:
        return self.desk.root.size if self.desk.root else (0, 0)

    @property
    def background(self) -> str:
        return hex_color(self.desk.canvas.cget("bg") if self.desk.canvas else "white")

    def items(self, kind: str | None = None) -> list[Item]:
        """Return all that is drawn, from the bottom to the top."""
        items = self.desk.canvas.items.values() if self.desk.canvas else []
        return [item for item in items if kind in (None, item.kind) and item.visible]

    def popups(self) -> list[str]:
        """Return the words of each box that has opened since the last click or key."""
        since = takewhile(lambda move: move[0] in ("answer", "wait"), self.moves[::-1])
        return [move[2] for move in since if move[0] == "answer"][::-1]

    def texts(self) -> list[str]:
        return [item.text for item in self.items("text")]

    @property
    def text(self) -> str:
        """All the text in the window, a piece on each line."""
        return "\n".join(self.texts())

    def color_at(self, x: float, y: float) -> str:
        """Return the "#rrggbb" at this point, leaving out text and pictures."""
        items = self.desk.canvas.items.values() if self.desk.canvas else []
        for item in reversed(list(items)):
            if (color := item.color_at(x, -y)) and item.visible:
                return color
        return self.background
