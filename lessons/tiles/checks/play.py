"""Play Tiles once it uses gridkit, for the checks and the pictures."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from turtleclub.checker import table
from turtleclub.checker.sight import Square, View, around, numbers_in
from turtleclub.checker.trial import Said, Trial, need, say
from turtleclub.paper import Paper
from turtleclub.paper.items import Item

from .boards import Numbers, beside_gap, moved, need_board, need_slide, spell

# Each arrow key, with the way in which it slides a tile: across and down.
ARROWS = {"Up": (0, -1), "Down": (0, 1), "Left": (-1, 0), "Right": (1, 0)}
MOST_SHUFFLES, ENOUGH_SHUFFLES = 10**6, 5000
CLOCK = re.compile(r"\d+:\d\d\b")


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
        centers = map(self.grid.center, self.grid.cells)
        self.squares = [Square(x, y, self.grid.size) for x, y in centers]
        # A pupil's tiles may show other numbers than they hold, or letters or dots.
        held, written = self._held(paper.names["game"].board), self._written()
        self.numbered = len({*written}) == len(written) and 0 in written
        self._faces = dict(zip(held, written if self.numbered else held, strict=True))
        self._before_win: set[str] = set()
        # A pupil's label may count something else, such as the moves that are left.
        label = self.panel.labels.get("moves", "0")
        self._counts_up = 0 in numbers_in(label)

    # What the window shows.

    def _held(self, board: Mapping[object, int]) -> Numbers:
        return [board.get(cell, 0) for cell in self.grid.cells]

    def _place(self, item: Item) -> int | None:
        # Text stands on its point. Measuring it would take far longer.
        x, y = (
            (item.coords[0], 4 - item.coords[1])
            if item.kind == "text"
            else around(item)[:2]
        )
        column = (x - self.grid.left) // self.grid.size
        row = (self.grid.top - y) // self.grid.size
        inside = 0 <= column < self.columns and 0 <= row < self.grid.rows
        return int(row * self.columns + column) if inside else None

    def _written(self) -> Numbers:
        board = [0] * len(self.squares)
        for item in self.paper.items("text"):
            found = re.fullmatch(r"\D{0,3}(\d+)\D{0,3}", item.text)
            if found and (place := self._place(item)) is not None:
                board[place] = int(found[1])
        return board

    @property
    def board(self) -> Numbers:
        if self.numbered:
            return self._written()
        return self._held(self.paper.names["game"].board)

    @property
    def goal(self) -> Numbers:
        held = self._held(self.paper.names["goal"])
        return [self._faces.get(number, number) for number in held]

    def square(self, number: int) -> Square:
        board = self.board
        gone = "I cannot find tile {number} on this board:{board}"
        need(number in board, gone, number=number, board=spell(board, self.columns))
        return self.squares[board.index(number)]

    def lines(self) -> list[str]:
        """Return each line that can be read, but for the tiles' own marks."""
        texts = [
            item
            for item in self.paper.items("text")
            if len(item.text) > 2 or self._place(item) is None
        ]
        # Only what a turtle wrote can be hidden. The panel looks after its own.
        doubtful = [it for it in texts if it.options.get("anchor", "").startswith("s")]
        view = self.view if doubtful else None
        shown = [
            it.text for it in texts if not view or it not in doubtful or view.shows(it)
        ]
        return "\n".join(shown + self.paper.popups()).splitlines()

    def words(self) -> set[str]:
        return {re.sub(r"\d+", "", line).strip() for line in self.lines()} - {""}

    def numbers(self) -> list[float]:
        """Return the numbers in those lines, without the clock's."""
        return numbers_in(CLOCK.sub("", "\n".join(self.lines())))

    def counts(self, moves: int) -> bool:
        """Does the window show this many moves, in whatever words?"""
        if not self._counts_up:
            return bool(self.paper.names["game"].moves == moves)
        label = self.panel.labels.get("moves")
        if label is not None:
            return moves in numbers_in(label)
        return moves in self.numbers()

    @property
    def question(self) -> str:
        return str(self.panel.top.text) if self.asking else ""

    def outlines(self) -> dict[int, int]:
        """Return how many rings lie round each tile, and round the gap."""
        rings = [it for it in self.paper.items("polygon") if not it.fill]
        places = [self._place(ring) for ring in rings]
        return {number: places.count(at) for at, number in enumerate(self.board)}

    @property
    def won(self) -> bool:
        """Has the game announced something since a board was laid out?"""
        return self.asking or bool(self.words() - self._before_win)

    def soon(self, true: Callable[[], object]) -> bool:
        """Is it true, now or after an animation or a tick of the clock?"""
        for seconds in 0.25, 0.75:
            if true():
                return True
            self.paper.wait(seconds)
        return bool(true())

    def need_board(self, did: Said, wanted: Numbers) -> None:
        self.soon(lambda: self.board == wanted)
        need_board(did, self.board, wanted, self.columns)

    def need_moves(self, did: Said, moves: int) -> None:
        wrong = "I expected the window to count the moves as {moves}, but it did not."
        need(self.soon(lambda: self.counts(moves)), did, wrong, moves=moves)

    def need_win(self, did: Said) -> None:
        need(self.soon(lambda: self.won), did, "I expected a win, but saw none.")

    def picture(self) -> dict[int, Item]:
        """Return the piece of a picture that shows on each tile that has one."""
        view = self.view
        return {
            number: item
            for square, number in zip(self.squares, self.board, strict=True)
            for item in view.inside(square)
            if item.kind == "image"
        }

    def need_picture(self) -> None:
        """Each tile must carry a piece of its own, wherever it is."""

        def pieces() -> dict[int, object]:
            return {n: it.options["image"].box for n, it in self.picture().items()}

        before = pieces()
        need(before, "I expected a picture on the tiles, but saw none.")
        own = len({*before.values()}) == len(self.squares) - 1 and 0 not in before
        need(own, "I expected each tile to show its own piece of the picture.")
        self.move(by_key=False)
        need(pieces() == before, "I slid a tile, but its piece did not go with it.")

    # What a player does.

    def lay_out(self, board: Numbers) -> None:
        """Change the board, and leave it to the next move to draw it."""
        held = {face: number for number, face in self._faces.items()}
        numbers = [held.get(face, face) for face in board]
        self.paper.moves.append(("plant",))
        cells = zip(self.grid.cells, numbers, strict=True)
        self.paper.names["game"].board.update(cells)

    def plant(self, board: Numbers, to_win: bool = False) -> None:
        self.lay_out(board)
        with self.paper.acting():
            self.paper.names["draw"]()
        if to_win:
            self._before_win = self.words()

    def click(self, number: int) -> None:
        self.paper.click(*self.square(number)[:2])

    def slide(self, *numbers: int) -> None:
        """Click these tiles in turn. Each must slide."""
        for number in numbers:
            before = self.board
            self.click(number)
            self.changes(before)
            # A box that asks "Play again?" has been answered by now.
            if not (self.paper.popups() and moved(before, number) == self.goal):
                need_slide(before, number, self.board, self.columns)

    def changes(self, before: Numbers) -> bool:
        return self.soon(lambda: self.board != before)

    def bound(self) -> set[str]:
        """Return the script's keys. Empty text stands for every key."""
        canvas = self.paper.desk.canvas
        events = canvas.bindings if canvas else {}
        every = any(
            tag != "gridkit" and re.fullmatch(r"Key\w*-?", event)
            for tag, event in events
        )
        return {*self.paper.keys(), ""} if every else set(self.paper.keys())

    def key(self, letter: str) -> None:
        """Press a key that the pupil was asked to add."""
        need(
            self.bound() & {letter, ""},
            "I pressed {letter}.",
            'I expected turtle.onkey for a small "{letter}", above turtle.listen().',
            letter=letter,
        )
        self.paper.key(letter)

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
        if by_key and self.bound() & {*ARROWS}:
            keys = self.arrow(tile), self.arrow(tile, backward=True)
            self.paper.key(keys[0])
            if not self.changes(before):  # This pupil's arrows may move the gap.
                self.paper.key(keys[1])
        else:
            self.click(tile)
        self.changes(before)

    def near_goal(self, moves: int) -> Numbers:
        """Lay out a board that many slides from the goal. Return the way back."""
        board, slides = self.goal, list[int]()
        for _ in range(moves):
            tiles = [n for n in beside_gap(board, self.columns) if n not in slides[-1:]]
            slides.append(tiles[0])
            board = moved(board, tiles[0])
        self.plant(board, to_win=True)
        return slides[::-1]

    def win_in(self, moves: int) -> None:
        self.slide(*self.near_goal(moves))
        self.need_win(say("I solved the puzzle."))

    def endings(self) -> list[Callable[[], object]]:
        return [lambda: self.win_in(1)]

    def pieces(self) -> Mapping[Square, object]:
        cells = zip(self.squares, self.board, strict=True)
        return {square: number or None for square, number in cells}

    def readable(self, view: View, square: Square, piece: object) -> bool:
        shown = view.inside(square)
        written = [
            item
            for item in view.items
            if str(piece) in item.text
            and self._place(item) == self.squares.index(square)
        ]
        return any(item in shown for item in written or shown)


def start(trial: Trial, rows: int, columns: int, **settings: object) -> Table:
    return Table(trial.start((), 1, ROWS=rows, COLUMNS=columns, **settings))
