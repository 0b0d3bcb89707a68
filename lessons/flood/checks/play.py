"""Play Flood as a pupil would. A color is known by its number, as a digit."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from freegames import vector

from turtleclub.checker import table
from turtleclub.checker.boards import Look, of_grid, read
from turtleclub.checker.sight import Square
from turtleclub.checker.trial import Trial, need
from turtleclub.paper.tk_names import hex_color

from . import boards
from .boards import Board, Cell


class Table(table.Table):
    NEEDS = "COLORS STEPS START grid game.board game.steps draw"
    SMALL = [{"SIZE": 3, "STEPS": 6}, {"SIZE": 4, "STEPS": 9}]

    @classmethod
    def begin(cls, trial: Trial, keep: Iterable[str] = (), **settings: Any) -> "Table":
        """Start a small game, and press Start if it has that button yet."""
        table = cls(trial.start(keep, **{"SIZE": 4, "STEPS": 99, **settings}))
        if table.starter:
            table.new_game()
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

    @property
    def squares(self) -> dict[Cell, Square]:
        return of_grid(self.paper.names["grid"])

    def looks(self) -> dict[Cell, Look]:
        return read(self.view, self.squares)

    def board(self) -> Board:
        """Go by the window. Only for a cell drawn in another shade, ask the script."""
        names = self.paper.names
        numbers = dict(zip(names["COLORS"], self.colors, strict=True))
        held = {(at.x, at.y): numbers.get(it) for at, it in names["game"].board.items()}
        paints = {hex_color(color): number for color, number in numbers.items()}
        looks = self.looks().items()
        return {at: paints.get(it.paint) or held.get(at) or "?" for at, it in looks}

    @property
    def steps(self) -> int:
        return int(self.paper.names["game"].steps)

    # What a player does.

    def plant(self, rows: str, steps: int | None = None) -> Board:
        """Lay out a board, written with the numbers of its colors."""
        names, board = self.paper.names, boards.parse(rows)
        for cell, color in board.items():
            names["game"].board[vector(*cell)] = names["COLORS"][int(color) - 1]
        if steps is not None:
            names["game"].steps = steps
        self.paper.note("plant")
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
            self.paper.click(*self.squares[cells[-1]][:2])
        else:
            need(self.palette, "I expected a button for each color, but saw none.")
            self.press(self.palette[int(color) - 1])
        self.soon(lambda: self.board() != before)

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
        return {self.squares[at.x, at.y]: names["game"].board[at] for at in cells}
