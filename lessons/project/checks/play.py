"""Play a game that is known only by what its window shows."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count

from turtleclub.checker.sight import around
from turtleclub.checker.table import Player, calls
from turtleclub.checker.trial import NotYet, Said, Trial, need, say

from . import lattice
from .lattice import Board, Cell
from .looks import CellReader, Looks, changed

MOMENT, PATIENCE = 0.25, 4  # Seconds: between two looks, and for a move to end.
Way = Callable[[], object]


class WindowPlayer(Player):
    """Plays any program, with or without gridkit."""

    def __init__(self, trial: Trial, seed: int = 1) -> None:
        self.trial = trial
        self.start(seed)

    def start(self, seed: int = 1) -> None:
        self.paper = self.trial.start(seed=seed)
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
        idle = not self.paper.desk.timers
        self.paper.wait(seconds)
        if idle and self.paper.moves[-1] == ("wait", seconds):
            self.paper.moves.pop()  # It would only crowd the list of moves.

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


class BoardPlayer(WindowPlayer):
    """Plays on a board of a known size."""

    COLUMNS = ROWS = 0

    def __init__(self, trial: Trial, seed: int = 1) -> None:
        self._reader = CellReader()
        super().__init__(trial, seed)

    def start(self, seed: int = 1) -> None:
        super().start(seed)
        self.wait(PATIENCE)  # The game may first mix the board, or show it.
        self.board = self._find()
        self.first = self.looks()
        self.words = self.view.words()  # All that were seen before the last click.

    def _find(self) -> Board:
        wanted, seen = (self.COLUMNS, self.ROWS), list[Board]()
        for way in self._ways_in():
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

    def _ways_in(self) -> Iterator[Way]:
        yield lambda: None
        yield from self.ways()  # There may be a title screen.

    def looks(self) -> Looks:
        need(not self.paper.closed, "The window closed while I was playing.")
        return self._reader.read(self.view, self.board)

    def click(self, cell: Cell) -> None:
        self.words |= self.view.words()
        self.paper.click(*self.board[cell][:2])

    def until(self, ready: Callable[[Looks], object]) -> Looks:
        """Let the game move until the board is ready, but not for ever."""
        for _ in range(round(PATIENCE / MOMENT)):
            if ready(looks := self.looks()):
                return looks
            self.wait(MOMENT)
        return self.looks()

    def click_beside(self) -> None:
        """Make sure that clicks in the margin leave the board alone."""
        before = self.looks()
        for x, y in self.margin(self.board):
            self.paper.click(x, y)
            self.wait(1)
            still = not changed(before, self.looks())
            need(still, "I clicked beside the board, and the board changed.")

    def ending(self, did: Said) -> set[str]:
        """Return the new words that the last click has brought."""
        for _ in range(round(PATIENCE / MOMENT)):
            if new := self.view.words() - self.words:
                return new
            self.wait(MOMENT)
        expected = "I expected new words in the window that say so, but saw none."
        raise NotYet(did, expected)

    def start_again(self, finish: Callable[[], set[str]], fresh: Way) -> None:
        """Try each way to start again. `finish` plays a game, and returns its ending.

        `fresh` plays on, and raises NotYet unless this is a new game.
        """
        did = say("I played a game to its end, and tried to start a new one.")
        failure = did + say("The words from the ending stayed in the window.")
        for number in count():
            self.start()
            ending = finish()
            self.wait(1)
            ways: list[Way] = [
                *self.ways(),
                partial(self._click, *self.board[0, 0][:2]),
            ]
            if number >= len(ways):
                raise NotYet(failure)
            random.seed(99)
            ways[number]()
            self.wait(PATIENCE)
            if not self.paper.closed and ending - self.view.words():
                try:
                    fresh()
                    return
                except NotYet as reason:
                    failure = did + reason.message


def place(cell: Cell) -> dict[str, int]:
    """Return the blanks that name a cell in a sentence."""
    return {"x": cell[0], "y": cell[1]}
