"""Whole games of tic-tac-toe, and what the rules say of them."""

import re
from collections.abc import Iterator

from gridkit.bots import tictactoe as rules
from turtleclub.checker import boards
from turtleclub.checker.driver import Model, Move, Round
from turtleclub.checker.trial import need, say
from turtleclub.checker.words import in_english
from turtleclub.messages import Message

from .play import FRIEND, OTHER, Table

FIRST, SECOND, DRAW = 0, 1, 2  # Who wins a game.
Lines = tuple[tuple[int, ...], ...]


def on(size: int, *games: int, opponent: str = FRIEND, starts: bool = False) -> Round:
    """A round of these games. `starts` is said of the computer."""
    return {"size": size, "games": games, "opponent": opponent, "starts": starts}


def put(marks: str, number: int, mark: str) -> str:
    return marks[:number] + mark + marks[number + 1 :]


class Play(Model, Table):
    ROUNDS = [on(3, FIRST, SECOND), on(4, SECOND), on(5, FIRST)]
    WORDS = True  # Does the task say in which words a game ends?
    size, starter = 3, "X"

    def ways_to_win(self) -> Lines:
        return tuple(map(tuple, rules.straight_lines(self.size)))

    def winner(self, marks: str) -> str:
        """Return the mark that has filled a line."""
        lines = self.ways_to_win()
        return next((it for it in "XO" if rules.won(marks, it, lines)), "")

    def gaps(self, marks: str, mark: str) -> list[int]:
        """Return the cells in which this mark would win."""
        free = rules.cells(marks, ".")
        return [n for n in free if self.winner(put(marks, n, mark)) == mark]

    def turn(self, marks: str) -> str:
        return (
            OTHER[self.starter] if (len(marks) - marks.count(".")) % 2 else self.starter
        )

    def spell(self, marks: str) -> str:
        return boards.spell(dict(zip(boards.of_grid(self.grid), marks, strict=True)))

    def where(self) -> Message:
        said = say(
            "This was game {n}, on {size} x {size}.", n=self.game, size=self.size
        )
        if self.computers:
            said += say("The computer played {mark}.", mark=self.computers)
        return said

    def need_ending(self, loses: bool = False) -> None:
        """The game must end when the rules say so, and in the right words."""
        board, winner = self.spell(self.marks), self.winner(self.marks)
        winner = OTHER[winner] if loses and winner else winner
        if not self.over:
            early = "The game should go on, but it ended on this board:{board}"
            return need(not self.asking, early, board=board)
        late = "The game should be over, but it went on:{board}"
        need(self.asking, late, board=board)
        words = str(self.panel.top.text)
        said = in_english(words)
        told = {it.upper() for it in re.findall(r"(?i)\b([XO]) wins\b", said)}
        told |= {OTHER[it.upper()] for it in re.findall(r"(?i)\b([XO]) loses\b", said)}
        told = told or {"" for _ in re.findall(r"(?i)\bdraw\b", said)}
        need(
            told == {winner} or not (told or self.WORDS),
            say("I expected the words: {mark} wins!", mark=winner)
            if winner
            else say("I expected the word: Draw!"),
            'The window says "{words}".'
            if told
            else 'I cannot tell that from "{words}".',
            "The board was:{board}",
            words=self.paper.seen(words.partition("\n")[0]),
            board=board,
        )

    # The moves.

    def enter(self) -> None:
        self.size = self.round["size"]
        self.begin(self.size, self.round["opponent"], self.round["starts"])
        self.began()

    @property
    def computers(self) -> str:
        """The computer's mark, if it plays."""
        return "" if self.round["opponent"] == FRIEND else self.computer

    def began(self) -> None:
        self.starter, self.over = self.first(), False
        self.answer()

    def ended(self, winner: str) -> None:
        """A game is over. With no winner, it is a draw."""

    def answer(self) -> None:
        """Let the computer move if it is next, and see if the game is over."""

        def is_over() -> bool:
            return "." not in self.marks or bool(self.winner(self.marks))

        before = self.marks
        if self.turn(before) == self.computers and not is_over():
            moved = self.soon(lambda: self.marks != before, 6)
            need(moved, "The computer did not make its move.")
        if is_over():
            self.over = True
            self.ended(self.winner(self.marks))
            self.soon(lambda: self.asking)

    def touch(self, number: int, by_key: bool = False) -> None:
        if by_key:
            told = "I went to column {x}, row {y} with the arrows, and pressed Space."
            self.tell(told, **self.place(number))
            self.steer(number)
            self.paper.key("space")
        else:
            self.tell("I clicked in column {x}, row {y}.", **self.place(number))
            self.click(number)

    def mark(self, number: int, by_key: bool = False) -> None:
        """Play a cell. One that is taken is no move, but may be tried."""
        if self.over or number >= self.size**2:
            return
        before = self.marks
        self.touch(number, by_key)
        if before[number] == ".":
            need(self.board, "The board is empty now. Did new_game() run too early?")
            there = self.soon(lambda: self.marks[number] != ".")
            need(there, "I expected a mark there, but none came.")
            self.answer()

    def fidget(self, how: str) -> None:
        """Do something that is no move."""
        if self.over:
            return
        if how == "margin":
            self.tell("I clicked beside the board.")
            self.paper.click(self.grid.left - 9, 0)
        elif how == "Up":
            self.tell("I pressed Up.")
            self.paper.key(how)
        elif button := self.button(how):
            self.tell(
                "I pressed {label}, and went back to the game.",
                label=self.paper.seen(how),
            )
            self.press(button)
            self.paper.key("Escape")
            if self.in_menu:
                self.again(self.size)

    def lay_out(self, sketch: str) -> None:
        """Plant a board, and play its *."""
        if not self.over and len(sketch) == self.size**2 + self.size - 1:
            board = self.spell(re.sub("[^XO]", ".", sketch.replace("/", "")))
            self.tell("I laid out this board:{board}", board=board)
            self.plant(sketch)
            with self.paper.acting():
                self.paper.names["draw"]()
            self.mark(sketch.replace("/", "").index("*"))

    def again(self, size: int = 0) -> None:
        """Press Yes after an ending. Or begin at a size, as the settings would."""
        if not (self.over or size):
            return
        self.game += 1
        if size:
            self.size = size
            self.tell("I began a new game from the settings.")
            self.begin(size, self.round["opponent"], self.round["starts"])
        else:
            self.tell("I pressed Yes.")
            self.new_game()
        self.began()

    # The plan.

    def plan(self) -> Iterator[Move]:
        for outcome in self.round["games"]:
            yield from self.whole_game(outcome)
            yield ("again",)
        yield from [("fidget", it) for it in ("margin", "Up", "Help", "Settings")]
        yield from [("mark", 1), ("mark", 1), ("mark", 6), ("again", self.size)]

    def whole_game(self, outcome: int) -> Iterator[Move]:
        moves = [] if self.computers else self.script(outcome)
        for _ in range(3 * self.size**2):
            if self.over:
                return
            yield from self.extras()
            free = [number for number in moves if self.marks[number] == "."]
            yield (
                "mark",
                (free or [self.choose(outcome)])[0],
                self.chance.random() < 0.2,
            )

    def extras(self) -> Iterator[Move]:
        """Yield what comes between two marks."""
        if self.board and self.chance.random() < 0.15:
            yield "mark", self.marks.index(self.starter)
        if self.chance.random() < 0.1:
            yield "fidget", self.chance.choice(["margin", "Up"])

    def choose(self, outcome: int) -> int:
        """Return a cell to play against the computer, to win or to let it."""
        marks = self.marks
        me = self.turn(marks)
        tries = outcome == (FIRST if me == self.starter else SECOND)
        lines = [[marks[n] for n in line] + [*line] for line in self.ways_to_win()]

        def worth(number: int) -> int:
            own = [it.count(me) for it in lines if number in it and OTHER[me] not in it]
            blocks = number in self.gaps(marks, OTHER[me])
            return sum(9**count for count in own) + 60 * blocks

        free = self.chance.sample(self.free(), len(self.free()))
        return (max if tries else min)(free, key=worth)

    def script(self, outcome: int, line: tuple[int, ...] = ()) -> list[int]:
        """Return the cells of a whole game. The winner fills `line`, or any."""
        cells = range(self.size**2)
        while True:
            order = self.chance.sample(cells, len(cells))
            if outcome != DRAW:
                own = line or self.chance.choice(self.ways_to_win())
                others = [n for n in order if n not in own][: len(own) - 1 + outcome]
                order = [0] * (len(own) + len(others))
                order[outcome::2] = self.chance.sample(own, len(own))
                order[1 - outcome :: 2] = others
            if not self.winner(self.played(order if outcome == DRAW else order[:-1])):
                return order

    def played(self, order: list[int]) -> str:
        marks = dict(zip(order, "XO" * len(order), strict=False))
        return "".join(marks.get(number, ".") for number in range(self.size**2))

    def last_move(self, order: list[int]) -> Move:
        """Return a move that skips all of a game but its end."""
        marks = put(self.played(order), order[-1], "*")
        return "lay_out", "/".join(re.findall("." * self.size, marks))


class Endings(Play):
    """Each line is filled once. Two win on a full board, and some games are draws."""

    ROUNDS = [on(3, FIRST, SECOND, DRAW), on(4, DRAW), on(5)]
    ENDS, SKIPS = True, "draw_cell"

    def look(self) -> None:
        self.need_ending()

    def plan(self) -> Iterator[Move]:
        ways = self.ways_to_win()
        for line in ways[0], ways[-1]:
            yield from [self.last_move(self.full(line)), ("again",)]
        yield from super().plan()
        for number, line in enumerate(self.chance.sample(ways, len(ways))):
            yield from [self.last_move(self.script(number % 2, line)), ("again",)]
        for _ in range(self.size - 1):
            yield from [self.last_move(self.script(DRAW)), ("again",)]

    def full(self, line: tuple[int, ...]) -> list[int]:
        """Return a game in which the last free cell fills this line, if any can."""
        cells = range(self.size**2)
        for _ in range(200):
            order = [n for n in self.chance.sample(cells, len(cells)) if n not in line]
            for at in range(len(cells) - 2 * len(line) + 1, len(cells), 2):
                order.insert(at, line[(len(cells) - at) // 2])
            if not self.winner(self.played(order[:-1])):
                return order
        return self.script(FIRST, line)
