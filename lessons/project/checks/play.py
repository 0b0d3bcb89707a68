"""Play a game that is known only by what its window shows."""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gridkit.ui.state import state
from turtleclub.checker import lattice
from turtleclub.checker.boards import Board, Cell, Look, changed, read
from turtleclub.checker.driver import Model, drive
from turtleclub.checker.sight import around
from turtleclub.checker.table import Player, calls
from turtleclub.checker.trial import NotYet, Trial, need, say

MOMENT, PATIENCE = 0.25, 4  # Seconds: between two looks, and for a move to end.
Way = Callable[[], object]
Looks = dict[Cell, Look]


class WindowPlayer(Player):
    """Plays any program, with or without gridkit."""

    def enter(self) -> None:
        need(self.paper.desk.canvas, "I ran your file, but no window opened.")
        need(not self.paper.closed, "The window closed as soon as it had opened.")
        self.go_on()

    def go_on(self) -> None:
        """Get past a question and a settings screen."""
        with suppress(NotYet):
            self.say_yes()
            if self.in_menu:
                self.press("Play")

    def wait(self, seconds: float) -> None:
        if self.is_alive:
            self.paper.wait(seconds)

    def labels(self) -> list[str]:
        """Return the words on the gridkit buttons that may play a part in the game."""
        with suppress(NotYet):
            live = [it for it in self.buttons() if it.on and not it.in_menu]
            return [it.label for it in live if "bye" not in calls(it.action)]
        return []

    def push(self, label: str) -> None:
        if label in self.labels():
            self.press(label)
            self.go_on()

    def keys(self) -> list[str]:
        return self.paper.keys()

    def ways(self) -> list[Way]:
        """Return all that might start a game: buttons, keys, and words to click on."""
        labels = self.labels()
        words = {
            around(item)[:2]: None
            for item in self.paper.items("text")
            if item.line and item.text not in labels and len(item.text) > 2
        }
        return [
            *[partial(self.push, label) for label in labels],
            *[partial(self._key, key) for key in self.keys()],
            *[partial(self._click, x, y) for x, y in list(words)[-6:]],
        ]

    def _key(self, key: str) -> None:
        self.paper.key(key)
        self.go_on()

    def _click(self, x: float, y: float) -> None:
        self.paper.click(x, y)
        self.go_on()

    def margin(self, board: Board) -> list[tuple[float, float]]:
        """Return points in the corners, and just beside each side of a board."""
        right, top = (side / 2 - 3 for side in self.paper.size)
        points = [(-right, top), (right, top), (-right, -top), (right, -top)]
        if board:
            first, last = board[min(board)], board[max(board)]
            gap = first.size / 2 + 16
            points += [(first.x - gap, first.y), (first.x, first.y + gap)]
            points += [(last.x + gap, first.y), (first.x, last.y - gap)]
        return [(x, y) for x, y in points if abs(x) <= right and abs(y) <= top]


class OtherWay(Exception):
    """This was no way to start again. Its argument says whether it came near."""


class Brief(Model, WindowPlayer):
    """Whole games on a board of a known size."""

    COLUMNS = ROWS = 0
    ENDS = True

    @classmethod
    def check(cls, trial: Trial) -> None:
        """Find the button, key or word that starts again, and keep to it."""
        way = {"number": 0, "sure": False, "last": False}
        for each in cls.ROUNDS:
            near = []
            while True:
                try:
                    drive(cls, trial, each | {"way": way})
                    break
                except OtherWay as other:
                    near += [way["number"]] * other.args[0]
                    way["number"] += 1
                    if way["last"]:
                        way |= {"number": [*near, 0][0], "sure": True}

    def enter(self) -> None:
        WindowPlayer.enter(self)
        self.wait(PATIENCE)  # The game may first mix the board, or show it.
        self.board = self._find()
        self.began()

    def began(self) -> None:
        self.first, self.over = self.looks(), False

    def _find(self) -> Board:
        wanted, seen = (self.COLUMNS, self.ROWS), list[Board]()
        for way in lambda: None, *self.ways():  # There may be a title screen.
            way()
            for board in lattice.boards(self.view):
                if lattice.shape(board) == wanted:
                    return board
                seen.append(board)
            if any(len(board) > 8 for board in seen):
                break
        looked = say(
            "I looked for a board with {columns} columns and {rows} rows.",
            columns=self.COLUMNS,
            rows=self.ROWS,
        )
        need(seen, looked, "I saw no board. Draw every cell, even an empty one.")
        columns, rows = lattice.shape(max(seen, key=len))
        other = say("I saw {c} columns and {r} rows.", c=columns, r=rows)
        raise NotYet(looked, other)

    def looks(self) -> Looks:
        need(not self.paper.closed, "The window closed while I was playing.")
        return read(self.view, self.board)

    def click(self, cell: Cell) -> None:
        self.paper.click(*self.board[cell][:2])

    def ending(self) -> str:
        """Return the words that say that the game is over, if they are there."""
        raise NotImplementedError

    def beside(self) -> None:
        before = self.looks()
        for x, y in [] if self.over else self.margin(self.board):
            self.tell("I clicked beside the board.")
            self.paper.click(x, y)
            self.wait(1)
            need(not changed(before, self.looks()), "The board changed.")

    def again(self) -> None:
        way = self.round["way"]
        if not self.over:
            return
        self.wait(1)
        ways: list[Way] = [*self.ways(), partial(self._click, *self.board[0, 0][:2])]
        way["last"] = way["number"] + 1 >= len(ways)
        asked = bool(state.panel and state.panel.asking)
        way["at the end"] = asked or way["number"] >= len(self.labels() + self.keys())
        self.tell("I tried to start a new game.")
        self.game += 1
        random.seed(self.game + 97)
        ways[min(way["number"], len(ways) - 1)]()
        self.wait(PATIENCE)
        gone = not (self.paper.closed or self.ending())
        try:
            need(gone, "The words from the ending stayed in the window.")
            self.need_fresh()
        except NotYet:
            if way["sure"]:
                raise
            raise OtherWay(gone) from None
        way["sure"] = True
        self.began()

    def give_up(self) -> None:
        """Start again in mid-game, if the game's button or key can do that."""
        way = self.round["way"]
        if self.over or not way["sure"] or way["at the end"]:
            return
        before = self.looks()
        self.tell("I started again in the middle of a game.")
        self.ways()[way["number"]]()
        if changed(before, self.looks()):
            self.game += 1
            self.gave_up()
            self.wait(PATIENCE)
            self.need_fresh()
            self.began()

    def gave_up(self) -> None:
        """Look at a game in the moment after it has begun."""

    def need_fresh(self) -> None:
        """The board must be that of a new game."""
        need(not changed(self.first, self.looks()), "The board is not as at the start.")
