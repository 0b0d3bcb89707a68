"""The milestones of Connect Four. A game is written as its columns, move by move."""

import re
from collections.abc import Iterator
from itertools import product

from gridkit.ui import colors
from turtleclub.checker.boards import Cell, changed, place
from turtleclub.checker.driver import Move
from turtleclub.checker.sight import apart, around
from turtleclub.checker.trial import check, need, say
from turtleclub.checker.words import in_english
from turtleclub.messages import Message
from turtleclub.paper.tk_names import hex_color

from .play import Brief

COLUMNS, ROWS = 7, 6
STRAIGHT, SLANTED = [(1, 0), (0, 1)], [(1, 1), (1, -1)]
# In each of these games, the last move and no other makes a line of four.
ACROSS = ["0011223", "06655443", "3623231616661461533541443445555", "363564514"]
FIVE, SLANTED_FIVE = "001133442", "4201151210643320014253"
LAST_DISC = "460265125234114035562430131501302624304665"
UPRIGHT = ["34335306036023", "6565656", "0100303060"]
DIAGONAL = [
    "11624230033223",
    "3623231616661461533544",
    "326222246555266631340564504",
    "460265125234114035562430131501300",
]
# Each of these would hold a line of four if the board went on round its edges.
NO_WIN = ["001155663", "0100100603"]
DRAW = "462100042506100512232154253645134461663335"
# A score, such as "Red wins: 2", names no winner.
WINS = r"(?i)(\w+)?\W?\b(\w+) wins\b(?![ :=]*\d)"


class Four(Brief):
    COLUMNS, ROWS = COLUMNS, ROWS
    discs: dict[Cell, int] = {}  # The player who starts has the 0s.
    STEPS: list[Cell] = []  # The lines that must win. No game here has another.

    def began(self) -> None:
        super().began()
        self.discs = {}
        self.winner: int | None = None

    def where(self) -> Message:
        if not (columns := ", ".join(str(x) for x, _ in self.discs)):
            return super().where()
        told = "This was game {game}, with discs in these columns: {columns}."
        return say(told, game=self.game, columns=columns)

    def wins(self, cell: Cell, steps: list[Cell]) -> bool:
        discs = self.discs | {cell: len(self.discs) % 2}
        return any(
            all(discs.get((x + a * n, y + b * n)) == discs[cell] for n in range(4))
            for (x, y), (a, b) in product(discs, steps)
        )

    def plan(self) -> Iterator[Move]:
        for columns in self.round["games"]:
            yield from [("again",), ("drop", 3), ("give_up",)] if self.discs else []
            if self.discs:  # This game cannot be given up, so it is played out.
                yield from [*[("drop", int(it)) for it in "030303"], ("again",)]
            yield from [
                ("beside",) if it == "-" else ("drop", int(it)) for it in columns
            ]
            yield from [("drop", 2), ("drop", 5)] * self.over

    def drop(self, column: int) -> None:
        cell = column, ROWS - 1 - sum(x == column for x, _ in self.discs)
        drops = cell[1] >= 0 and not self.over
        won = drops and self.wins(cell, self.STEPS)
        if drops and not won and self.wins(cell, STRAIGHT + SLANTED):
            return
        before = changed(self.first, self.looks())
        self.tell("I clicked in column {x}.", x=column)
        self.click((column, (len(self.discs) * 5 + 1) % ROWS))  # Any row must do.
        if not drops:
            self.wait(2)
            same = changed(self.first, self.looks()) <= before
            full = "That column is full, but the board changed."
            return need(
                same, "The game was over, but a disc came." if self.over else full
            )
        self.winner = len(self.discs) % 2 if won else None
        self.discs[cell] = len(self.discs) % 2
        self.over = won or len(self.discs) == COLUMNS * ROWS
        if self.over:
            self.soon(self.ending)
            return
        self.soon(lambda: changed(self.first, self.looks()) == {*self.discs})
        filled = changed(self.first, self.looks())
        stopped = "No disc came. Does your game think that someone has won?"
        need(len(self.discs) < 5 or filled != before, stopped)
        lands = "I expected a disc in row {y}, the lowest free one, but saw none there."
        need(cell in filled, lands, **place(cell))
        for other in sorted(filled ^ {*self.discs}):
            need(False, "Column {x}, row {y} changed too.", **place(other))
        self.wait(0.5)

    def ending(self) -> str:
        lines = [it.text for it in self.lines()]
        named = [
            it
            for it in lines
            if self.named(it) or re.search(r"(?i)\bdraw\b(?![s :=]*\d)", in_english(it))
        ]
        return named[-1] if named else ""

    def named(self, words: str) -> str:
        """Return the number or the color that these words say wins."""
        for first, last in re.findall(WINS, " ".join(in_english(words).split())):
            for name in f"{first} {last}", last:
                if name in ("1", "2") or colors.rgb(name):
                    return str(name)
        return ""

    def paints(self) -> list[str]:
        """Return the color of each disc. The newest may be marked, and is left out."""
        looks, found = self.looks(), []
        for cell in [*self.discs][:-1]:
            look, empty = looks[cell], self.first[cell]
            new = [
                it
                for at, it in look.forms.items()
                if (at, it.fill, it.outline) not in empty.key
            ]
            biggest = max(new, key=lambda it: around(it).size, default=None)
            found.append(biggest.fill if biggest else look.color())
        return found


@check("four")
class Drop(Four):
    ROUNDS = [{"games": [it]} for it in ("-363", "00000006241555555-", "66666661")]


@check("four-turns")
class Turns(Four):
    ROUNDS = [{"games": [it]} for it in ("33424", "111111146-04", "55555556-60")]

    def look(self) -> None:
        paints = self.paints()
        same = len(paints) > 1 and paints[0] == paints[1]
        need(not same, "The discs of the two players look the same.")
        self.trial.sign(paints[1:])
        for (cell, player), paint in zip(self.discs.items(), paints, strict=False):
            wrong = "The disc in column {x}, row {y} has the wrong color."
            cost = "A click that drops no disc must not cost a turn."
            need(paint == paints[player], wrong, cost, **place(cell))


@check("four-lines")
class Lines(Four):
    ROUNDS = [{"games": [it]} for it in [*ACROSS, FIVE, *UPRIGHT, *NO_WIN]]
    STEPS = STRAIGHT
    players: list[str] = []  # Their colors, in the order of the first game.

    def look(self) -> None:
        said, text = self.ending(), " | ".join(it.text for it in self.lines())
        if len(self.discs) == 3:
            self.order = self.paints()
            self.players = self.players or self.order
        if not self.over:
            early = 'The game should go on, but the window says "{words}".'
            return need(not said, early, words=said)
        self.trial.sign(said)
        if self.winner is None:
            drawn = said and not self.named(said)
            return need(drawn, "Nobody has won. I looked for the word: Draw!")
        unclear = 'That made four in a line. I can read no winner in "{words:.200}".'
        need(self.named(said), unclear, "Write Red wins! or Player 1 wins!", words=text)
        name, paint = self.named(said), self.order[self.winner]
        if name.isdigit():
            right = self.players[int(name) - 1] == paint
        else:
            right = min(self.order, key=lambda it: apart(it, hex_color(name))) == paint
        need(
            right,
            'The window says "{words}", but the other player has won.',
            words=said,
        )


@check("four-end")
class End(Lines):
    ROUNDS = [{"games": [*DIAGONAL, DRAW, FIVE, SLANTED_FIVE, LAST_DISC]}]
    STEPS = STRAIGHT + SLANTED

    def need_fresh(self) -> None:
        need(not changed(self.first, self.looks()), "The board did not become empty.")
