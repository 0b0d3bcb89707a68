"""What each exercise promises."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from gridkit.bots import tictactoe as rules
from gridkit.ui import colors
from turtleclub.checker import boards
from turtleclub.checker.driver import Move
from turtleclub.checker.numbers import numbers_in
from turtleclub.checker.sight import alike, around
from turtleclub.checker.trial import NotYet, Trial, check, need, say
from turtleclub.messages import N_, Many
from turtleclub.paper.still import Still
from turtleclub.paper.tk_names import hex_color

from .model import DRAW, FIRST, SECOND, Endings, Lines, Play, on, put
from .play import ARROWS, EASY, OTHER, UNBEATABLE, X_WINS, Table

OWN_COLORS = "COLORS X_COLOR O_COLOR CELL_COLOR"
COMPUTER = [on(3, SECOND, FIRST, opponent=EASY, starts=it) for it in (False, True)]
# Boards for the unbeatable bot. The player clicks the *.
PUZZLES = """
.../.O./X.* XO./.X./..* X../OX./..* .O./X../*.X *../.../... .../.*./...
X../.O./..* O../.X./..* .../.OX/.*. X../.O*/... OX./X*./... X*./OO./X..
"""


class Drawn(Play):
    """A task about how the board looks. A few marks on each size show that."""

    ROUNDS = [on(3, FIRST)]

    def plan(self) -> Iterator[Move]:
        yield from super().plan()
        for size in 3, 4, 5:
            yield "again", size
            yield from (("mark", number) for number in (1, size + 1, size**2 - 1, 2))

    def inks(self) -> Iterator[tuple[str, dict[object, Still]]]:
        """Yield each mark on the board, with what shows of it."""
        for mark, look in zip(self.marks, self.looks(), strict=True):
            if mark != "." and not self.over:
                yield mark, self.ink(look)


@check("colors")
class Colors(Drawn):
    KEEP = OWN_COLORS

    def enter(self) -> None:
        self.trial.sign(self.trial.edited("X_COLOR", "O_COLOR"))
        super().enter()

    def look(self) -> None:
        seen = {}
        for mark, ink in self.inks():
            seen[mark], old = (
                boards.colors(ink.values()),
                {"X": "red"}.get(mark, "blue"),
            )
            hidden = "I cannot see {mark}. Does it have the same color as the cells?"
            need(ink, hidden, mark=mark)
            new = not all(alike(color, hex_color(old)) for color in seen[mark])
            need(new, "{mark} is still {color}.", mark=mark, color=old)
        same = len(seen) == 2 and all(alike(a, b) for a, b in product(*seen.values()))
        need(not same, "X and O have the same color.")


@check("six")
def six(trial: Trial) -> Table:
    trial.sign(trial.edited("SIZES"))
    table = Table(trial.start(keep=["SIZES"]))
    table.open_settings()
    table.pick_size(6)
    table.press_play()
    count = len(table.squares)
    other = Many(
        "I picked 6x6, but the board has {n} cell.",
        "I picked 6x6, but the board has {n} cells.",
    )
    need(count == 36, other, n=count)
    return table


def stroke(table: Table, line: tuple[int, ...], aside: float = 0) -> list[str]:
    """Return the winning line's color at some points, or so far beside those."""
    start, end = (complex(*table.squares[line[at]][:2]) for at in (0, -1))
    step, view, found = (end - start) / (len(line) - 1), table.view, []
    # Between a mark and the edge of its tile, only the line can be.
    for at in start + step * 0.42, end - step * 0.42:
        for side in {aside, -aside}:
            spot = at + step / abs(step) * 1j * side
            x, y = spot.real, -spot.imag
            near = [it for it in view.near((x, y, x, y)) if it.color_at(x, y)]
            lines = [it for it in near if around(it).size > table.grid.size]
            lines = [it for it in lines if it.kind == "line" or it in near[2:]]
            if lines and near[-1] in lines:
                color, under = near[-1].fill, [it for it in near if it not in lines]
                lost = under and alike(color, under[-1].fill, 60)
                need(not lost, "The line is hard to see on the cells.")
                found.append(color)
    return found


@check("gold")
class Gold(Endings):
    ROUNDS, SKIPS = [on(3)], ""

    def plan(self) -> Iterator[Move]:
        for size, outcome in product((3, 4, 5), (FIRST, SECOND)):
            yield "again", size
            yield self.last_move(self.script(outcome))

    def look(self) -> None:
        for line in self.ways_to_win():
            if {self.marks[number] for number in line} in ({"X"}, {"O"}):
                seen = stroke(self, line)
                need(seen, "I expected a line through all the winning marks.")
                black = all(alike(color, "#000000") for color in seen)
                thick = len(stroke(self, line, self.grid.size / 44 + 0.1)) == 4
                self.trial.sign(thick or not black)
                need(not black, "The line is still black.")
                need(thick, "The line is not thicker than before.")


@check("free")
class Free(Play):
    ROUNDS = [on(3, FIRST, DRAW, SECOND), on(4, opponent=EASY, starts=True)]
    SKIPS = "draw_cell"
    words: dict[str, set[str]]  # In the window, by whose turn it is.

    def plan(self) -> Iterator[Move]:
        yield from super().plan()
        yield from [("mark", 4), ("again", 5), ("mark", 0), ("mark", 7, True)]

    def enter(self) -> None:
        super().enter()
        self.words = {}
        self.trial.sign(any(numbers_in(" ".join(self.view.texts()))))  # No score has.

    def look(self) -> None:
        self.follow("I expected Free: {n}.", self.marks.count("."))
        if not self.over:
            self.words[self.turn(self.marks)] = self.view.words()
            told = self.words.get("X") != self.words.get("O")
            need(told, "I cannot read whose turn it is. Give your label a new name.")


def is_usual(mark: str, items: list[Still]) -> bool:
    """Is this a plain cross or ring, of any size?"""
    if any(item.kind != "line" for item in items):
        return False
    x, y, _ = around(items[0])
    points = {(round(a - x), round(b + y)) for it in items for a, b in it.points}
    if mark == "X":
        slanted = all(abs(abs(a) - abs(b)) <= 1 and a for a, b in points)
        strokes = len(items) == 2 and all(len(set(it.points)) == 2 for it in items)
        return len(points) == 4 and slanted and strokes
    distances = [math.hypot(*point) for point in points]
    return len(points) > 15 and max(distances) - min(distances) < 3


@check("marks")
class Marks(Drawn):
    def look(self) -> None:
        self.trial.sign(self.trial.edited("draw_x", "draw_o"))
        shapes = {}
        if not self.over:
            self.need_neat()
        for mark, ink in self.inks():
            none = "I see no {mark} in its cell. Start from x and y, with the pen down."
            need(ink, none, mark=mark)
            usual = is_usual(mark, [*ink.values()])
            need(not usual, "The {mark} still has its usual shape.", mark=mark)
            shapes[mark] = ink.keys()
            need(shapes.get(OTHER[mark]) != ink.keys(), "X and O have the same shape.")
        if not self.over:
            self.need_marks(self.marks)


@check("chessboard")
class Chessboard(Drawn):
    KEEP = OWN_COLORS

    def enter(self) -> None:
        try:
            super().enter()
        except NotYet:  # The marks' colors are refused, but that is exercise 1.
            self.paper, self._play = self.trial.start(), None
            super().enter()

    def look(self) -> None:
        if self.over:
            return
        paints = [look.color(0.33, 0.33) for look in self.looks()]
        self.trial.sign(len(set(paints)) > 1)
        need(len(set(paints)) > 1, "All the cells have one color.")
        for number, paint in enumerate(paints):
            x, y = (at := self.place(number)).values()
            before = [number - 1] * (x > 0) + [number - self.size] * (y > 0)
            same = any(alike(paint, paints[it]) for it in before)
            need(
                not same, "Column {x}, row {y} has the same color as a neighbor.", **at
            )
        need(len(set(paints)) == 2, "I expected two colors, but the cells have more.")
        self.need_marks(self.marks)


@check("stolen-win")
class StolenWin(Endings):
    ROUNDS = [on(3, SECOND, DRAW, FIRST), on(4), on(5)]


@check("big-board")
class BigBoard(Endings):
    WORDS = False


@check("loses")
class Loses(Endings):
    def look(self) -> None:
        self.need_ending(loses=True)


@check("score")
class Score(Play):
    ROUNDS = [on(3, FIRST, SECOND, DRAW, SECOND, FIRST), *COMPUTER, on(4, SECOND)]
    ENDS, SKIPS = True, "draw_cell"

    def plan(self) -> Iterator[Move]:
        yield from super().plan()
        for _ in range(11 if self.round is self.ROUNDS[0] else 0):
            yield from [("lay_out", "XOX/OXO/OX*"), ("again",)]

    def enter(self) -> None:
        self.points, self.since = Counter[str](), Counter[str]()
        super().enter()
        self.trial.sign(0 in numbers_in(" ".join(self.view.texts())))

    def ended(self, winner: str) -> None:
        self.points[winner] += 1
        self.since[winner] += 1

    def again(self, size: int = 0) -> None:
        if size:
            self.since.clear()  # The settings may set the score back.
        super().again(size)

    def look(self) -> None:
        if not self.over:
            self.follow(
                "I expected X: {n}.", self.points["X"], self.since["X"], beside="X"
            )
            self.follow(
                "I expected O: {n}.", self.points["O"], self.since["O"], beside="O"
            )


@check("undo")
class Undo(Play):
    ROUNDS = [
        on(3, FIRST, SECOND),
        on(4),
        *[it | {"games": [SECOND]} for it in COMPUTER],
    ]

    def began(self) -> None:
        self.trial.sign(self.trial.has_key("u"))
        super().began()
        # Each board on which the player has moved, with the panel's word on the turn.
        self.history: list[tuple[str, object]] = []
        self.waiting = {0: 1, 1: 1, 3: 4 if self.game == 1 else 2}  # See extras().

    def mark(self, number: int, by_key: bool = False) -> None:
        before = self.marks, self.panel.labels.get("turn")
        super().mark(number, by_key)
        if self.marks != before[0]:
            self.history.append(before)
            right = self.marks[number] == self.turn(before[0])
            need(right, "It was not the turn of {mark}.", mark=self.marks[number])

    def undo(self) -> None:
        if self.over:
            return
        self.tell("I pressed u.")
        before = self.marks
        wanted, words = self.history.pop() if self.history else (before, None)
        self.key("u")
        self.say_yes()  # A pupil's game may say that the board is empty.
        self.paper.wait(3)
        if self.computers and wanted is before and before.strip("."):
            need(len(self.board) == 1, "Now the computer thinks for ever.")
            wanted = self.marks  # It may have made its first move again.
        need(
            self.marks == wanted,
            "I expected this board:{wanted}",
            "But it is like this:{board}",
            wanted=self.spell(wanted),
            board=self.spell(self.marks),
        )
        stale = any(self.ink(self.looks()[n]) for n in self.free())
        need(not stale, "The old picture stays. Draw the board again.")
        self.need_marks(wanted)
        turn = not words or self.panel.labels.get("turn") == words
        need(turn, "The window names the wrong player's turn.")

    def plan(self) -> Iterator[Move]:
        yield from super().plan()
        yield from [("undo",), ("mark", 8), ("mark", 7, True), ("fidget", "margin")]
        yield from [("undo",)] * 3

    def extras(self) -> Iterator[Move]:
        """After so many moves, press u so often."""
        yield from super().extras()
        yield from [("undo",)] * self.waiting.pop(len(self.history), 0)


@check("loser-starts")
class LoserStarts(Play):
    GAMES = FIRST, FIRST, SECOND, SECOND, DRAW, FIRST, SECOND
    ROUNDS = [on(3, *GAMES), on(4, FIRST, SECOND), on(3, *GAMES[:4], opponent=EASY)]
    ENDS, SKIPS, loser = True, "draw_cell", "X"

    def began(self) -> None:
        self.starter, self.over = self.loser or self.first(), False
        if self.starter == self.computers:
            started = self.soon(lambda: self.board, 6)
            need(started, "The computer has lost. I expected it to start.")
        self.answer()

    def ended(self, winner: str) -> None:
        self.loser = OTHER.get(winner, "")

    def again(self, size: int = 0) -> None:
        self.loser = "" if size else self.loser  # Nobody has lost that game.
        super().again(size)

    def look(self) -> None:
        wanted = [self.starter, OTHER[self.starter]] * self.size**2
        need(
            [*self.board.values()] == wanted[: len(self.board)],
            "I expected {first} to start this game, and {second} to go next.",
            first=wanted[0],
            second=wanted[1],
        )
        self.need_ending()


@check("four")
class Four(Endings):
    ROUNDS = [on(5, FIRST), on(3, SECOND)]

    def ways_to_win(self) -> Lines:
        if self.size < 5:
            return super().ways_to_win()
        steps, far = [(1, 0), (0, 1), (1, 1), (-1, 1)], range(4)
        return tuple(
            tuple(x + across * n + (y + down * n) * 5 for n in far)
            for x, y, (across, down) in product(range(5), range(5), steps)
            if 0 <= x + across * 3 < 5 and y + down * 3 < 5
        )

    def plan(self) -> Iterator[Move]:
        yield from super().plan()
        yield from [("lay_out", "OO.O./...../XX*XX/...../O...."), ("again",)]
        for sketch in "XX.X*/...../OO.../O..../.....", "...XX/X*.../...../OO.../O....":
            yield "lay_out", sketch


class Bot(Play):
    """The computer must win if it can, and else block."""

    SKIPS = "draw"

    @classmethod
    def check(cls, trial: Trial) -> None:
        """The toolbox's bot takes the first free cell, where it may not be used."""
        real = rules.best_move

        def best_move(marks: str, *given: Any, **named: Any) -> int:
            allowed = cls is Unbeatable and len(marks) > 9
            return real(marks, *given, **named) if allowed else marks.index(".")

        trial.sign(trial.edited("computer_move" if cls is Unbeatable else "easy_cell"))
        vars(rules)["best_move"] = best_move
        try:
            super().check(trial)
        finally:
            vars(rules)["best_move"] = real

    def mark(self, number: int, by_key: bool = False) -> None:
        before, me = put(self.marks, number, OTHER[self.computers]), self.computers
        fresh = not self.over and self.marks[number] == "."
        super().mark(number, by_key)
        if fresh and "." in before and not self.winner(before):
            did = say("It was its turn on this board:{board}", board=self.spell(before))
            moves = [
                n for n in rules.cells(before, ".") if self.marks == put(before, n, me)
            ]
            need(moves, did, "I expected it to put one mark in an empty cell.")
            played = say("It played in column {x}, row {y}.", **self.place(moves[0]))
            for cells, wanted in self.duties(before):
                need(not cells or moves[0] in cells, did, wanted, played)
                if cells:
                    return

    def duties(self, marks: str) -> Iterator[tuple[list[int], str]]:
        yield self.gaps(marks, self.computers), N_("I expected it to win.")
        yield self.gaps(marks, OTHER[self.computers]), N_("I expected a block.")


@check("block")
class Block(Bot):
    ROUNDS = [*COMPUTER, *[on(4, opponent=EASY, starts=it) for it in (False, True)]]

    def plan(self) -> Iterator[Move]:
        wanted = [False, True, False, True, False, False]
        while wanted:  # Boards with a threat. On some, the computer can win too.
            count = self.chance.randrange(3, self.size**2 - 2)
            order = self.chance.sample(range(self.size**2), count)
            marks, mark = self.played(order), "XO"[count % 2]
            fits = (mark == "X") == self.round["starts"] and not self.winner(marks)
            fits = fits and len(self.gaps(marks, OTHER[mark])) == 1
            if fits and bool(self.gaps(marks, mark)) == wanted[-1]:
                yield from [self.last_move(order), ("again", self.size)]
                wanted.pop()
        yield from super().plan()


@check("unbeatable")
class Unbeatable(Bot):
    ROUNDS = [
        on(3, FIRST, FIRST, opponent=UNBEATABLE),
        on(3, SECOND, SECOND, opponent=UNBEATABLE, starts=True),
        on(4, opponent=UNBEATABLE),
    ]
    planted = False

    def plan(self) -> Iterator[Move]:
        for sketch in PUZZLES.split() if self.size == 3 else ["OO../..../..../X.X*"]:
            if (sketch.count("X") > sketch.count("O")) == self.round["starts"]:
                yield from [("lay_out", sketch), ("again", self.size)]
        yield from super().plan()

    def lay_out(self, sketch: str) -> None:
        self.planted = True
        super().lay_out(sketch)
        self.planted = False

    def duties(self, marks: str) -> Iterator[tuple[list[int], str]]:
        yield from super().duties(marks)
        if self.size > 3:
            return
        lines, free = rules.straight_lines(3), rules.cells(marks, ".")
        worth = {n: rules.minimax(marks, n, self.computers, lines) for n in free}
        if self.planted:
            yield [n for n in free if worth[n] > 0], N_("I expected it to set a trap.")
        yield (
            [n for n in free if worth[n] >= 0],
            N_("I expected it to keep out of a trap."),
        )


@check("frame")
class Frame(Drawn):
    def look(self) -> None:
        view, half = self.view, self.size * self.grid.size / 2
        center, sides = self.grid.left + half, 0
        lines = [
            it for it in view.items if it.kind == "line" and around(it).size > half
        ]
        lines = [it for it in lines if view.shows(it)]
        for x, y in (1, 0), (-1, 0), (0, 1), (0, -1):
            sides += all(
                any(
                    item.is_at(center + x * far + y * along, y * far + x * along)
                    for far in range(round(half) - 15, round(half) + 35, 2)
                    for item in lines
                )
                for along in (-0.85 * half, 0, 0.85 * half)
            )
        self.trial.sign(sides)
        need(sides == 4, "I expected a frame with 4 sides, but saw {n}.", n=sides)


@check("no-center", touches="endings")
class NoCenter(Play):
    ROUNDS = [on(3)]

    def plan(self) -> Iterator[Move]:
        for game, first in enumerate([0, 1, 2, 3, 5, 6, 7, 8]):
            yield from [("fidget", "margin"), ("fidget", "Up")] * (game == 1)
            others = [it for it in (0, 8, 2) if it != first][: game % 3]
            yield from [("mark", it, game % 2) for it in [4, 4, first, *others, 4]]
            yield from self.whole_game(FIRST) if game < 2 else []
            yield "again", 0 if game < 2 else 3

    def mark(self, number: int, by_key: bool = False) -> None:
        if self.board or number != 4:
            return super().mark(number, by_key)
        self.touch(number, by_key)
        self.say_yes()  # A pupil's game may explain its rule.
        need(not self.board, "The first mark must not go there.")

    def look(self) -> None:
        if not self.over:
            self.need_marks(self.marks)


@check("corners")
class Corners(Endings):
    WORDS = False

    def ways_to_win(self) -> Lines:
        last = self.size - 1
        corners = 0, last, last * self.size, self.size**2 - 1
        return *super().ways_to_win(), corners

    def plan(self) -> Iterator[Move]:
        for outcome in FIRST, SECOND:
            order = self.script(outcome, self.ways_to_win()[-1])
            yield from [*[("mark", number) for number in order], ("again",)]
        yield from super().plan()


@check("line-color", touches="endings")
def line_color(trial: Trial) -> None:
    table = Table(trial.start())
    rows = len(table.rows())
    need(rows > 5, "I expected a new row on the settings screen, but saw none.")
    trial.sign(True)
    for row in reversed(range(rows)):
        table, seen = Table(trial.start()), list[tuple[str, str]]()
        for place in 1, 0, -1:
            table.open_settings()
            if (button := table.rows()[row][place % len(table.rows()[row])]).on:
                table.press(button)
            table.press("Play")
            if table.in_menu or len(table.squares) != 9:
                break
            table.finish(X_WINS)
            picked = hex_color(button.label) if colors.rgb(button.label) else ""
            seen += [(picked, color) for color in stroke(table, (0, 1, 2))[:1]]
        if len({color for _, color in seen}) > 1:
            right = all(alike(picked or color, color) for picked, color in seen)
            return need(right, "The line does not have the color that I picked.")
    need(False, "I tried each row, but the winning line always had the same color.")


@check("jump")
class Jump(Play):
    ROUNDS = [on(3)]

    def plan(self) -> Iterator[Move]:
        self.trial.sign(self.trial.has_key("c"))
        for size in 3, 5, 4, 3:
            yield "again", size
            for keys in ("Up", "Left"), ("Down",), ("Right",), ():
                yield from [*[("arrow", key) for key in keys], ("jump", not keys)]
                yield from [("mark", 0)] if keys == ("Down",) else []
            yield from [("arrow", self.chance.choice([*ARROWS])), ("jump", False)]

    def arrow(self, key: str) -> None:
        self.tell("I pressed {key}.", key=key)
        self.paper.key(key)

    def jump(self, then_play: bool) -> None:
        self.tell("I pressed c.")
        before, middle = self.marks, {self.size // 2, (self.size - 1) // 2}
        self.key("c")
        need(self.marks == before, "The key must not change the marks.")
        rings = [number for number, it in enumerate(self.looks()) if it.ringed]
        there = len(rings) == 1 and {*self.place(rings[0]).values()} <= middle
        need(there, "I expected the ring in the center.")
        if then_play:
            self.tell("I pressed c, and then Space.")
            self.paper.key("space")
            need(self.marks[rings[0]] != ".", "I expected a mark where the ring is.")
