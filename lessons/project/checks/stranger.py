"""Play a game whose rules nobody has told us."""

import ast
import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from gridkit.ui.state import state
from turtleclub.checker import lattice
from turtleclub.checker.boards import Board
from turtleclub.checker.sight import around
from turtleclub.checker.trial import NotYet, Trial, need
from turtleclub.paper.items import Item
from turtleclub.paper.pausable import code_at

from .play import MOMENT, Way, WindowPlayer
from .starters import is_a_starter

MOST_CLICKS = 64
LONGEST, WORK = 120, 1_500_000  # Of one long play: in the game's seconds, and in work.


class Picture(NamedTuple):
    shapes: frozenset[object]
    texts: frozenset[str]
    places: frozenset[object]  # Of the texts that the pupil's own turtles wrote.


def _watch_new_game(tree: ast.Module) -> None:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name == "new_game":
            body = ast.Try(node.body, [], [], [code_at("__has_begun__()", node)])
            node.body = [code_at("__begins__()", node), ast.copy_location(body, node)]


class Stranger(WindowPlayer):
    restarts_at_once = False  # moves() finds that out.

    def __init__(self, trial: Trial) -> None:
        own = not is_a_starter(trial.source)
        need(own, "This is still the starter's game. Give it a rule of your own.")
        self.trial, trial.rewrite = trial, _watch_new_game
        trial.builtins.update(__begins__=self.begins, __has_begun__=self.has_begun)
        self.start()

    def start(self, deaf: bool = False) -> None:
        """Run it afresh. A `deaf` game gets the same time, but no click and no key."""
        self.games = 0  # How often new_game() has been called.
        self.paper = self.trial.start()
        self.enter()
        if deaf:
            vars(self.paper.desk.canvas)["event_generate"] = lambda *_, **__: None

    def begins(self) -> None:
        self.games += 1

    def has_begun(self) -> None:
        """new_game() is at its end."""

    # What it shows.

    def drawn(self, without: str | tuple[str, ...]) -> list[Item]:
        """Return what is drawn, except for gridkit's parts whose names start so."""
        canvas, parts = self.paper.desk.canvas, state.shown.items()
        skip = {n for name, (_, ids) in parts if name.startswith(without) for n in ids}
        items = canvas.items.items() if canvas else []
        return [item for number, item in items if item.visible and number not in skip]

    def picture(self) -> Picture:
        shapes, places = set[object]([self.paper.background]), set[object]()
        for item in self.drawn(without=("/", "label")):
            at = tuple(map(round, item.coords))
            if item.kind == "text":
                places.add((item.text, item.fill, at))
            else:
                image = item.options.get("image")
                shapes.add((at, item.fill, image and (image.box, hash(image.data))))
        # Buttons light up by themselves.
        texts = {it.text for it in self.drawn(without="/button") if it.kind == "text"}
        return Picture(frozenset(shapes), frozenset(texts), frozenset(places))

    def board(self) -> Board:
        return max(lattice.boards(self.view), key=len, default={})

    # What can be done to it.

    def points(self) -> list[tuple[float, float]]:
        """Return the newest things, each cell, and places all over the window."""
        width, height = self.paper.size
        cells = [square[:2] for square in self.board().values()]
        spread = [
            (x * width / 12, y * height / 8) for x in range(-5, 6) for y in range(-3, 4)
        ]
        things = [around(item)[:2] for item in self.drawn(without="/")[:-21:-1]]
        points = [*things, *cells[:: len(cells) // MOST_CLICKS + 1], *spread]
        return list(dict.fromkeys((round(x), round(y)) for x, y in points))

    def click(self, x: float, y: float) -> None:
        """Click, but not on a button."""
        with suppress(NotYet):
            for left, top, width, height in self.panel.live().values():
                if left <= x <= left + width and top <= -y <= top + height:
                    return
        self.paper.send("<Motion>", x, y)
        self.paper.click(x, y)

    def hold(self, key: str) -> None:
        """Some games act only for as long as a key is down."""
        held, _, name = key.rpartition("-")
        held += "-" * bool(held)
        self.paper.note("key", key)
        self.paper.send(f"<{held}KeyPress-{name}>")
        self.wait(MOMENT)
        self.paper.send(f"<{held}KeyRelease-{name}>")

    def keys(self) -> list[str]:
        """A game that listens to every key gets some usual ones."""
        canvas = self.paper.desk.canvas
        bound = canvas.bindings if canvas else {}
        every = any(tag != "gridkit" and name.endswith("-") for tag, name in bound)
        usual = ["Left", "Right", "Up", "Down", "space", "a", "e", "r", "1"]
        return list(dict.fromkeys(self.paper.keys() + usual * every))

    def presses(self, holds: bool = True) -> dict[str, Way]:
        """Return each button and each key, by its name."""
        buttons: dict[str, Way] = {it: partial(self.push, it) for it in self.labels()}
        press = self.hold if holds else lambda key: self.paper.key(key)
        return buttons | {key: partial(press, key) for key in self.keys()}

    def starts_again(self, way: Way) -> bool:
        games = self.games
        way()
        self.go_on()
        return self.games > games and not self.paper.closed

    def moves(self) -> list[Way]:
        """Return the keys and buttons that neither start a game afresh nor close it."""
        found = []
        for way in self.presses().values():
            self.start()
            is_first = not self.games
            if not is_first and self.starts_again(way):
                self.restarts_at_once = True
            elif not self.paper.closed:
                found.append(way)
        return found

    # Long play.

    def going_on(self, look: Callable[[], object], patience: int) -> Iterator[int]:
        """Count, until `look` has stayed the same so often, or the play is too long."""
        end, work = self.paper.desk.now + LONGEST, self.trial.work + WORK
        last, same = look(), 0
        for number in range(600):
            tired = self.paper.desk.now > end or self.trial.work > work
            if self.paper.closed or tired or same >= patience:
                return
            yield number
            last, same = (now := look()), (same + 1) * (now == last)

    def leave_alone(self) -> None:
        """Let the game run to an ending of its own, if it has one."""
        for _ in self.going_on(self.picture, 6 * self.is_alive):
            self.wait(1)

    def play_on(self, presses: list[Way], most: int = 600) -> None:
        """Press and click at random. A question is taken for an ending."""
        chance, games = random.Random(1), self.games
        points: list[Any] = []
        for number in self.going_on(self.picture, 60):
            if number >= most or (state.panel and state.panel.asking):
                return
            if self.games > games:
                return
            points = self.points()[:80] if number % 12 == 0 else points
            if presses:
                chance.choice(presses)()
            self.click(*chance.choice(points))
            self.wait(0.1)
