"""Play Tiles. The checks and the pictures share this."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from turtleclub.checker import boards, table
from turtleclub.checker.boards import Look
from turtleclub.checker.sight import Line, Square
from turtleclub.checker.trial import Trial, need
from turtleclub.paper import Paper
from turtleclub.paper.still import Still

from .boards import Numbers, beside_gap, moved, spell

# Each arrow key, with the way in which it slides a tile: across and down.
ARROWS = {"Up": (0, -1), "Down": (0, 1), "Left": (-1, 0), "Right": (1, 0)}
MOST_SHUFFLES, ENOUGH_SHUFFLES = 10**6, 5000


def fewer_shuffles(names: dict[str, Any]) -> object:
    """Stand in for a SHUFFLES that is allowed, but would take most of a check."""
    given, sides = names.get("SHUFFLES"), [names.get("ROWS"), names.get("COLUMNS")]
    big = given is None and sum(side for side in sides if type(side) is int) > 10
    many = type(given) is int and ENOUGH_SHUFFLES < given <= MOST_SHUFFLES
    return ENOUGH_SHUFFLES if big or many else given


class Table(table.Table):
    """One run of the game. A board is the numbers that the window shows."""

    NEEDS = "game.board grid goal draw"
    SMALL = [{"ROWS": 2, "COLUMNS": 3}, {"ROWS": 3, "COLUMNS": 2}]
    FILES = "PICTURE"
    LIGHTER = {"SHUFFLES": fewer_shuffles}

    def __init__(self, paper: Paper) -> None:
        super().__init__(paper)
        self.grid = paper.names["grid"]
        self.columns: int = self.grid.columns
        self.squares = list(boards.of_grid(self.grid).values())
        # A pupil's tiles may show other numbers than they hold, or letters or dots.
        held, written = self._held(paper.names["game"].board), self._written()
        self.numbered = len({*written}) == len(written) and 0 in written
        self._faces = dict(zip(held, written if self.numbered else held, strict=True))

    # What the window shows.

    def looks(self) -> list[Look]:
        return list(boards.read(self.view, dict(enumerate(self.squares))).values())

    def lines(self, but: Iterable[Still] = ()) -> list[Line]:
        """Leave out the tiles' own numbers, and the clock."""
        drawn = [it for look in self.looks() for it in look.drawn]
        lines = super().lines([it for it in drawn if 0 < len(it.text) < 3])
        return [it._replace(text=re.sub(r"\d+:\d\d\b", "", it.text)) for it in lines]

    def _held(self, board: Mapping[object, int]) -> Numbers:
        return [board.get(cell, 0) for cell in self.grid.cells]

    def _written(self) -> Numbers:
        texts = [[it.text for it in look.drawn if it.text] for look in self.looks()]
        found = [
            [re.fullmatch(r"\D{0,3}(\d+)\D{0,3}", it) for it in at] for at in texts
        ]
        return [[0, *[int(it[1]) for it in at if it]][-1] for at in found]

    @property
    def board(self) -> Numbers:
        if self.numbered:
            return self._written()
        return self._held(self.paper.names["game"].board)

    @property
    def goal(self) -> Numbers:
        held = self._held(self.paper.names["goal"])
        return [self._faces.get(number, number) for number in held]

    def readable(self, look: Look, piece: object) -> bool:
        written = [it for it in look.drawn if str(piece) in it.text]
        return any(it in look.things for it in written or look.things)

    def need_board(self, wanted: Numbers) -> None:
        need(
            self.soon(lambda: self.board == wanted, 1),
            "I expected this board:{wanted}",
            "But I saw this one:{board}",
            wanted=spell(wanted, self.columns),
            board=spell(self.board, self.columns),
        )

    # What a player does.

    def plant(self, board: Numbers) -> None:
        held = {face: number for number, face in self._faces.items()}
        numbers = [held.get(face, face) for face in board]
        self.paper.note("plant")
        cells = zip(self.grid.cells, numbers, strict=True)
        self.paper.names["game"].board.update(cells)
        with self.paper.acting():
            self.paper.names["draw"]()

    def click(self, number: int) -> None:
        board = self.board
        gone = "I cannot find tile {number} on this board:{board}"
        need(number in board, gone, number=number, board=spell(board, self.columns))
        self.paper.click(*self.squares[board.index(number)][:2])

    def arrow(self, number: int, backward: bool = False) -> str:
        """Return the key that slides this tile into the gap."""
        board = self.board
        way = (board.index(0) - board.index(number)) * (-1 if backward else 1)
        return next(k for k, (x, y) in ARROWS.items() if x + y * self.columns == way)

    def idle(self, seconds: float) -> None:
        """Let time pass, without the cost of each tick of the clock."""
        self.paper.desk.now += seconds
        self.paper.wait(0.01)
        self.paper.moves[-1] = ("wait", seconds)

    def new_game_button(self) -> Any:
        """Return the button for a new game, also if it calls a pupil's function."""
        own = [
            button
            for button in self.buttons()
            for name in table.calls(button.action)
            if (code := getattr(self.paper.names.get(name), "__code__", None))
            and "new_game" in code.co_names
        ]
        return self.button("New game", "new_game") or next(iter(own), None)

    def new_game(self) -> None:
        # After Solve, a card is deaf for a moment.
        self.paper.wait(0.8 if self.asking else 0)
        if self.asking:
            self.say_yes()
        elif button := self.new_game_button():
            self.press(button)
            self.say_yes()
        else:  # The pupil has taken the button away, perhaps for a key.
            with self.paper.acting():
                self.paper.names["new_game"]()

    def move(self, by_key: bool) -> None:
        before, goal = self.board, self.goal
        need(0 in before, "I see no gap on the board.")
        tiles = beside_gap(before, self.columns)
        tile = next(number for number in tiles if moved(before, number) != goal)
        if by_key and {*self.paper.keys()} & {*ARROWS}:
            keys = self.arrow(tile), self.arrow(tile, backward=True)
            self.paper.key(keys[0])
            # This pupil's arrows may move the gap.
            if not self.soon(lambda: self.board != before, 1):
                self.paper.key(keys[1])
        else:
            self.click(tile)
        self.soon(lambda: self.board != before, 1)

    def win(self) -> None:
        tile = beside_gap(self.goal, self.columns)[0]
        self.plant(moved(self.goal, tile))
        words = self.view.words()
        self.click(tile)
        self.soon(lambda: self.view.words() - words)

    def endings(self) -> list[Callable[[], object]]:
        return [self.win]

    def pieces(self) -> Mapping[Square, object]:
        cells = zip(self.squares, self.board, strict=True)
        return {square: number or None for square, number in cells}


def start(trial: Trial, rows: int, columns: int, **settings: object) -> Table:
    return Table(trial.start((), 1, ROWS=rows, COLUMNS=columns, **settings))
