"""Whole games of Flood, and what the rules say of them."""

from collections.abc import Iterator
from itertools import cycle

from turtleclub.checker.boards import spell
from turtleclub.checker.driver import Model, Move, Round
from turtleclub.checker.numbers import numbers_in
from turtleclub.checker.trial import need, say
from turtleclub.messages import Message

from . import boards
from .boards import Board, Cell
from .play import Table

WIN, LOSE, QUIT = "win", "lose", "quit"
WAYS = {
    "cell": "I clicked a cell of color {color}.",
    "key": "I pressed the key {color}.",
    "button": "I pressed the color button {color}.",
}


def on(size: int, *games: str, steps: int = 0) -> Round:
    return {"SIZE": size, "STEPS": steps or 3 * size, "games": games}


class Play(Model, Table):
    ROUNDS = [on(4, WIN, QUIT), on(3, LOSE, WIN, steps=10)]
    start = boards.CORNER

    def near(self, cell: Cell) -> list[Cell]:
        return boards.beside(cell)

    def flood(self, board: Board) -> set[Cell]:
        return boards.flood(board, self.start, self.near)

    def painted(self, color: str) -> Board:
        return self.now | dict.fromkeys(self.flood(self.now), color)

    def sizes(self) -> dict[str, int]:
        """Return how big each other color would make the flood."""
        others = [color for color in self.colors if color != self.now[self.start]]
        return {color: len(self.flood(self.painted(color))) for color in others}

    def where(self) -> Message:
        told = "This was game {n}, on {size} x {size}."
        return say(told, n=self.game, size=self.round["SIZE"])

    def need_board(self, wanted: Board) -> None:
        need(
            self.soon(lambda: self.board() == wanted),
            "Each number is a color. I expected this board:{wanted}",
            "But I saw this one:{board}",
            wanted=spell(wanted),
            board=spell(self.board()),
        )

    def need_steps(self) -> None:
        other = "I expected the step count to be {wanted}, but it is {steps}."
        need(self.steps == self.count, other, wanted=self.count, steps=self.steps)
        if self._counted:
            left = self.round["STEPS"] - self.count
            self.follow("I expected to read the step count {n}.", self.count, left)

    # The moves.

    def enter(self) -> None:
        self.new_game()
        self._counted = 0 in numbers_in(" ".join(it.text for it in self.lines()))
        self._ways = cycle(WAYS)
        self.began()

    def began(self) -> None:
        self.stand(self.board(), 0)

    def stand(self, board: Board, count: int) -> None:
        """This is how the game stands now."""
        self.now, self.count = board, count
        self.over = len({*board.values()}) == 1 or count >= self.round["STEPS"]

    def stepped(self, color: str) -> None:
        self.stand(self.board(), self.count + 1)

    def take(self, color: str, way: str) -> None:
        if not self.over:
            self.tell(WAYS[way], color=color)
            self.pick(color, way)
            if color != self.now[self.start]:
                need(self.board() != self.now, "I expected the flood to change.")
                self.stepped(color)

    def grow(self, way: str) -> None:
        sizes = self.sizes()
        self.take(max(sizes, key=sizes.__getitem__), way)

    def waste(self, way: str) -> None:
        sizes = self.sizes()
        self.take(min(sizes, key=sizes.__getitem__), way)

    def same(self, way: str) -> None:
        self.take(self.now[self.start], way)

    def fidget(self) -> None:
        """Click beside the board. After the end, try a color."""
        if not self.over:
            self.tell("I clicked beside the board.")
            self.paper.click(self.paper.names["grid"].left - 9, 0)
        elif not self.asking:
            color = min(self.sizes())
            self.tell("The game was over, and I pressed the key {color}.", color=color)
            self.paper.key(color)
        else:
            return
        self.need_board(self.now)

    def lay_out(self, rows: str) -> None:
        if not self.over and len(rows.split()) == self.round["SIZE"]:
            told = "I laid out this board, where each number is a color:{board}"
            self.tell(told, board=spell(boards.parse(rows)))
            self.stand(self.plant(rows, steps=0), 0)

    def hint(self) -> None:
        if not self.over and (button := self.button("Hint", "hint")):
            self.tell("I pressed Hint.")
            self.press(button)

    def again(self) -> None:
        self.tell("I began a new game.")
        self.game += 1
        self.new_game()
        self.began()

    def own_key(self, letter: str) -> None:
        """Press a pupil's own key. It may ask first, or take a moment to act."""
        self.key(letter)
        if self.asking and self.board() == self.now:
            self.say_yes()
        self.soon(lambda: self.board() != self.now)

    # The plan.

    def plan(self) -> Iterator[Move]:
        for outcome in self.round["games"]:
            yield from self.whole_game(outcome)
            yield from [("fidget",), ("again",)]
        yield from self.whole_game(QUIT)

    def whole_game(self, outcome: str) -> Iterator[Move]:
        for _ in range(2 if outcome == QUIT else 4 * self.round["STEPS"]):
            if not self.over:
                yield from self.extras()
                yield "waste" if outcome == LOSE else "grow", next(self._ways)

    def extras(self) -> Iterator[Move]:
        """Yield what comes between two steps."""
        if self.chance.random() < 0.2:
            yield from [("same", self.chance.choice([*WAYS])), ("fidget",)]


class Rules(Play):
    """Each pick paints just the flood, and counts as a step."""

    ROUNDS = [on(5, WIN), on(4, WIN, QUIT), on(6)]
    BOARDS = ""  # For what a deal would seldom show. Color 4 is picked on each.

    def plan(self) -> Iterator[Move]:
        for rows in self.BOARDS.strip().splitlines():
            yield from [("lay_out", rows), ("take", "4", "key")]
        yield from [("again",)] * bool(self.BOARDS)
        yield from super().plan()

    def stepped(self, color: str) -> None:
        wanted, board = self.painted(color), self.board()
        left = [cell for cell in wanted if wanted[cell] == color != board[cell]]
        for x, y in left[:1]:
            out = "Column {x}, row {y} should be in the flood, but did not join:{board}"
            need(False, out, x=x, y=y, board=spell(self.now))
        self.need_board(wanted)
        super().stepped(color)

    def look(self) -> None:
        self.need_steps()
