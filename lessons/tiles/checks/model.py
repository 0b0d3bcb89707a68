"""Whole games of Tiles, and what the rules say of them."""

from collections.abc import Iterator

from gridkit.bots import tiles
from turtleclub.checker.driver import Model, Move, Round
from turtleclub.checker.numbers import numbers_in
from turtleclub.checker.trial import need, say
from turtleclub.messages import Message

from .boards import Numbers, beside_gap, can_be_solved, moved, spell
from .play import Table

BLOCKED = "across", "key", "margin", "gap"


def on(rows: int, columns: int, *games: int) -> Round:
    """A round of games. Each has so many stray moves, and is then solved."""
    return {"ROWS": rows, "COLUMNS": columns, "SHUFFLES": 5, "games": games}


class Play(Model, Table):
    ROUNDS = [on(2, 3, 5, 0, 1), on(3, 3, 2), on(4, 4, 3)]
    OWN_FILE = False  # Is the file for this task alone, with no rules of the pupil's?
    count = seconds = 0  # Of this game.

    def where(self) -> Message:
        told = "This was game {n}, on {rows} x {columns}."
        return say(told, n=self.game, rows=self.grid.rows, columns=self.columns)

    def in_order(self) -> Numbers:
        return self.goal

    def toward(self) -> int:
        """Return a tile that leads to the goal."""
        board, goal = self.now, self.in_order()
        if tuple(board) not in self._known:
            homes = [(goal.index(number) + 1) % len(goal) for number in board]
            hopeless = "Nobody can get from this puzzle to the goal:{board}"
            shown = spell(board, self.columns)
            need(can_be_solved(homes, self.columns), hopeless, board=shown)
            for home in tiles.solve(homes, self.columns, width=30):
                self._known[tuple(board)] = goal[home - 1]
                board = moved(board, goal[home - 1])
        return self._known[tuple(self.now)]

    def need_count(self, *others: int) -> None:
        if self._counts_up:
            self.follow("I expected the moves to be {n}.", self.count, *others)
        else:  # A pupil's label may count something else, such as the moves left.
            right = self.paper.names["game"].moves in (self.count, *others)
            need(right, "I expected the moves to be {n}.", n=self.count)

    def need_slide(self, wanted: Numbers) -> None:
        slid = self.soon(lambda: self.board != self.now, 1)
        need(slid, "I expected a tile to slide, but nothing moved.")
        self.need_board(wanted)

    def need_ending(self) -> None:
        won = self.asking or (self.over and self.view.words() - self._words)
        need(won or not self.over, "The puzzle is solved, but I saw no win.")
        early = "This is not the goal, but the game ended:{board}"
        need(self.over or not won, early, board=spell(self.now, self.columns))

    # The moves.

    def enter(self) -> None:
        self._known: dict[tuple[int, ...], int] = {}
        self._counts_up = 0 in numbers_in(self.panel.labels.get("moves", "0"))
        self._keys = True  # Do the arrows slide the tiles their way?
        self.began()

    def began(self) -> None:
        self.now, self.count, self.over = self.board, 0, False
        self._words = self.view.words()

    def slid(self, board: Numbers) -> None:
        """A move has made this board."""
        self.now, self.count = board, self.count + 1
        if not self.paper.popups():  # Its answer may have begun a new game.
            self.seconds = self.paper.names["game"].seconds
        self.over = board == self.in_order()
        if self.over:
            self.soon(lambda: self.asking or self.view.words() - self._words)

    def slide(self, tile: int, by_key: bool = False) -> None:
        before, wanted = self.now, moved(self.now, tile)
        self.seconds = self.paper.names["game"].seconds
        if by_key and self._keys:
            self.tell("I pressed {key}.", key=self.arrow(tile))
            self.paper.key(self.arrow(tile))
            self.soon(lambda: self.board != before, 1)
            # A pupil may have turned the arrows round, or taken them away.
            if self.OWN_FILE and not self.paper.popups():
                self.need_slide(wanted)
            self._keys = self.board == wanted
            wanted = self.board if not self.paper.popups() else wanted
        else:
            self.tell("I clicked tile {number}, next to the gap.", number=tile)
            self.click(tile)
            # A box that asks "Play again?" has been answered by now.
            if not self.paper.popups():
                self.need_slide(wanted)
        if wanted != before:
            self.slid(wanted)

    def closer(self, by_key: bool = False) -> None:
        if not self.over:
            self.slide(self.toward(), by_key)

    def stray(self, choice: int, by_key: bool = False) -> None:
        """Slide a tile that does not win."""
        near = beside_gap(self.now, self.columns)
        near = [tile for tile in near if moved(self.now, tile) != self.in_order()]
        if not self.over:
            self.slide(near[choice % len(near)], by_key)

    def blocked(self, how: str = "across") -> None:
        """Try what can slide no tile."""
        at = self.now.index(0)
        row, column = divmod(at, self.columns)
        if self.over:
            return
        if how == "key" and self._keys and row in (0, self.grid.rows - 1):
            key = "Up" if row else "Down"
            self.tell("I pressed {key}, which can slide no tile.", key=key)
            self.paper.key(key)
        elif how == "margin":
            self.tell("I clicked in the margin.")
            self.paper.click(self.squares[at].x, self.grid.top + 9)
        elif how == "gap":
            self.tell("I clicked the gap.")
            self.click(0)
        else:
            tile = self.now[(not row) * self.columns + (not column)]
            self.tell("I clicked tile {number}, which cannot slide.", number=tile)
            self.click(tile)
        if self.OWN_FILE:
            self.need_board(self.now)
        elif self.board != self.now:  # The pupil's rules may differ.
            self.slid(self.board)

    def lay_out(self, board: Numbers) -> None:
        if not self.over:
            self.tell("I laid out this board:{board}", board=spell(board, self.columns))
            self.plant(board)
            self.now = board

    def hint(self) -> None:
        if not self.over and (button := self.button("Hint", "hint")):
            self.tell("I pressed Hint.")
            self.press(button)

    def again(self) -> None:
        self.tell("I began a new game.")
        self.game += 1
        self.new_game()
        self.began()

    def own_key(self, letter: str) -> int:
        """Press a key that must slide one tile, and return that tile."""
        before = self.now
        board = spell(before, self.columns)
        self.tell(
            "I pressed {letter} on this board:{board}", letter=letter, board=board
        )
        self.key(letter)
        slid = self.soon(lambda: self.board != before, 1)
        need(slid, "I expected a tile to slide, but nothing moved.")
        board_now = self.board
        tile = board_now[before.index(0)]
        one = tile in beside_gap(before, self.columns) and board_now == moved(
            before, tile
        )
        wrong = "I expected one neighbor of the gap to slide, but saw this:{board}"
        need(one, wrong, board=spell(board_now, self.columns))
        self.slid(board_now)
        return tile

    # The plan.

    def plan(self) -> Iterator[Move]:
        for strays in self.round["games"]:
            yield from self.extras()
            for _ in range(strays):
                yield "stray", self.chance.randrange(12), self.chance.random() < 0.4
                yield from self.extras()
            yield from self.to_the_end()
            yield ("again",)
        yield from [("stray", 0), *[("blocked", how) for how in BLOCKED], ("stray", 1)]
        yield from [("stray", 2), ("again",)]  # This game is given up.
        yield from self.extras()
        yield "stray", 1

    def to_the_end(self) -> Iterator[Move]:
        for _ in range(60):
            yield "closer", self.chance.random() < 0.4

    def extras(self) -> Iterator[Move]:
        """Yield what comes between two slides."""
        if self.chance.random() < 0.3:
            yield from [("blocked", self.chance.choice(BLOCKED))] * 2


class Rules(Play):
    """Each slide is a move, and only the goal wins."""

    ENDS = OWN_FILE = True

    def look(self) -> None:
        self.need_ending()
        if not self.over:
            self.need_count()
