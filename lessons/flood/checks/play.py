"""Play Flood as a pupil would. A color is known by its number, as a digit."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from freegames import vector

from turtleclub.checker import table
from turtleclub.checker.sight import Square, around
from turtleclub.checker.trial import Said, Trial, need, say
from turtleclub.paper.tk_names import hex_color

from . import boards
from .boards import Board, Cell

WAYS = "cell", "key", "button"  # To pick a color.
PERCENT = re.compile(r"(\d+(?:[.,]\d+)?)\s*[%％]|^\D*[%％]\s*(\d+(?:[.,]\d+)?)")


class Table(table.Table):
    NEEDS = "COLORS STEPS START grid game.board game.steps draw"
    SMALL = [{"SIZE": 3, "STEPS": 6}, {"SIZE": 4, "STEPS": 9}]
    counts_up = False  # Did the window show a 0 when the game began?

    @classmethod
    def begin(cls, trial: Trial, keep: Iterable[str] = (), **settings: Any) -> "Table":
        """Start a small game, and press Start if it has that button yet."""
        table = cls(trial.start(keep, **{"SIZE": 4, "STEPS": 99, **settings}))
        if table.starter:
            table.new_game()
        table.counts_up = 0 in table.numbers()
        return table

    # What a player sees.

    @property
    def colors(self) -> list[str]:
        return [str(n + 1) for n in range(len(self.paper.names["COLORS"]))]

    @property
    def palette(self) -> list[Any]:
        return next(iter(self.rows()), [])

    @property
    def starter(self) -> Any:
        return self.button("Start") or self.button("New game", "start", "new_game")

    @property
    def playing(self) -> bool:
        """A game ends without a question, but its color buttons go off."""
        return not self.asking and any(button.on for button in self.palette)

    def square(self, cell: Cell) -> Square:
        grid = self.paper.names["grid"]
        x, y = grid.center(vector(*cell))
        return Square(x, y, grid.size)

    def shown(self) -> Board:
        """Return the cells that are drawn in one of the COLORS."""
        grid, found = self.paper.names["grid"], {}
        fills = map(hex_color, self.paper.names["COLORS"])
        numbers = dict(zip(fills, self.colors, strict=True))
        drawn = [
            (around(it), it.fill) for it in self.paper.items() if it.fill in numbers
        ]
        # The biggest thing in a cell is the cell itself. Of two, the newer one counts.
        for at, fill in sorted(drawn, key=lambda each: round(each[0].size)):
            x, y = (at.x - grid.left) / grid.size, (grid.top - at.y) / grid.size
            centered = abs(x % 1 - 0.5) + abs(y % 1 - 0.5) < 0.25
            inside = 0 < x < grid.columns and 0 < y < grid.rows
            if centered and inside and 0.6 < at.size / grid.size < 1.2:
                found[int(x), int(y)] = numbers[fill]
        return found

    def board(self) -> Board:
        """Go by the window. Only for a cell drawn in another shade, ask the script."""
        names = self.paper.names
        numbers = dict(zip(names["COLORS"], self.colors, strict=True))
        stored = names["game"].board.items()
        return {(at.x, at.y): numbers.get(it, "?") for at, it in stored} | self.shown()

    def numbers(self) -> list[int]:
        """Return the numbers in the window, but no share and no color's number."""
        texts = [PERCENT.sub("", text) for text in self.view.texts()]
        found = Counter(re.findall(r"\d+", " ".join(texts)))
        found -= Counter(button.label for button in self.palette)
        return [int(number) for number in found.elements()]

    def words(self) -> set[str]:
        """Return the words in the window that are not on a button."""
        return self.view.words() - {button.label for button in self.buttons()}

    @property
    def steps(self) -> int:
        return int(self.paper.names["game"].steps)

    def need_steps(self, did: Said, wanted: int) -> None:
        other = "I expected the step count to be {wanted}, but it is {steps}."
        need(self.steps == wanted, did, other, wanted=wanted, steps=self.steps)
        if self.counts_up:
            numbers, most = self.numbers(), self.paper.names["STEPS"]
            counts_down = most not in numbers and most - wanted in numbers
            stale = "I expected to read the step count {wanted} in the window."
            need(wanted in numbers or counts_down, did, stale, wanted=wanted)

    def need_board(self, did: Said, wanted: Board) -> None:
        board = self.board()
        need(
            board == wanted,
            did,
            "Each number is a color. I expected this board:\n{wanted}",
            "But I saw this one:\n{board}",
            wanted=boards.drawn(wanted),
            board=boards.drawn(board),
        )

    # What a player does.

    def plant(self, rows: str, steps: int | None = None) -> Board:
        """Lay out a board, written with the numbers of its colors."""
        names, board = self.paper.names, boards.parse(rows)
        for cell, color in board.items():
            names["game"].board[vector(*cell)] = names["COLORS"][int(color) - 1]
        if steps is not None:
            names["game"].steps = steps
        self.paper.moves.append(("plant",))
        with self.paper.acting():
            names["draw"]()
        return board

    def pick(self, color: str, way: str = "cell") -> None:
        """Pick a color. If no cell has it, its button will do."""
        before = self.board()
        cells = [cell for cell in before if before[cell] == color]
        if way == "key":
            self.paper.key(color)
        elif way == "cell" and cells:
            self.paper.click(*self.square(cells[-1])[:2])
        else:
            need(self.palette, "I expected a button for each color, but saw none.")
            self.press(self.palette[int(color) - 1])
        self._wait_for_change(before)

    def use_key(self, name: str) -> None:
        """Press a pupil's own key. It may ask first, or take a moment to act."""
        before, asking = self.board(), self.asking
        self.paper.key(name)
        if self.asking and not asking and self.board() == before:
            self.say_yes()
        self._wait_for_change(before)

    def _wait_for_change(self, before: Board) -> None:
        for _ in range(12):
            if not self.paper.desk.timers or self.board() != before:
                break
            self.paper.wait(0.25)

    def new_game(self) -> None:
        if self.asking:  # The pupil's own question, such as "Play again?"
            self.say_yes()
        if self.starter:
            self.press(self.starter)
        else:
            need(self.buttons(), "I expected a button for a new game, but saw none.")
            self.press(self.buttons()[0])
        self.say_yes()

    def move(self, by_key: bool) -> None:
        """The rarest color cannot be the only one that is left to pick."""
        board, start = self.board(), self.paper.names["START"]
        counts = Counter(board.values())
        others = [color for color in self.colors if color != board[start.x, start.y]]
        present = [color for color in others if counts[color]]
        color = min(present if len(present) > 1 else others, key=counts.__getitem__)
        self.pick(color, "key" if by_key else "cell")

    def win(self) -> None:
        size = self.paper.names["grid"].columns
        self.plant(" ".join(["1" * size] * size)[:-1] + "2")
        self.pick("2")

    def lose(self) -> None:
        """Use up the steps on two colors, with a third one left on the board."""
        size = self.paper.names["grid"].columns
        rows = ["1" * size] * (size - 1) + ["2" * (size - 1) + "3"]
        self.plant(" ".join(rows), self.paper.names["STEPS"] - 1)
        self.pick("2")

    def endings(self) -> list[Callable[[], object]]:
        return [self.win, self.lose]

    def pieces(self) -> dict[Square, object]:
        """Return where the flood starts, and the first row."""
        names = self.paper.names
        cells = [names["START"], *names["grid"].cells[:3]]
        return {self.square((at.x, at.y)): names["game"].board[at] for at in cells}


def picked(color: str, way: str) -> Said:
    """Say how a color was picked."""
    return {
        "cell": say("I clicked a cell of color {color}.", color=color),
        "key": say("I pressed the key {color}.", color=color),
        "button": say("I pressed the color button {color}.", color=color),
    }[way]
