"""What each exercise promises. Boards are small, to keep the checker quick."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from gridkit.ui.state import state
from turtleclub import places
from turtleclub.checker import boards
from turtleclub.checker.boards import Look
from turtleclub.checker.driver import Move
from turtleclub.checker.numbers import numbers_in
from turtleclub.checker.sight import alike
from turtleclub.checker.trial import Trial, check, need, say
from turtleclub.messages import Many
from turtleclub.paper.tk_names import hex_color

from .boards import (
    Numbers,
    beside_gap,
    can_be_solved,
    in_order,
    moved,
    need_puzzle,
    out_of_place,
    spell,
    twin,
)
from .model import Play, Rules, on
from .play import Table

ALL = "moves drawing endings"  # A file with one task in it must work all through.
STARTED = "I started your game."
SHIPPED = set(map(hex_color, ["white", "dark goldenrod", "maroon", "goldenrod"]))
# A bot that looks one move ahead goes astray on both.
BOT_BOARDS = [4, 2, 0, 5, 1, 3], [4, 3, 1, 5, 0, 2]


@check("five")
def five(trial: Trial) -> None:
    trial.sign(trial.edited("ROWS", "COLUMNS"))
    table = Table(trial.start(keep=["ROWS", "COLUMNS"], SHUFFLES=1))
    need(
        table.grid.rows == table.columns == 5,
        STARTED,
        "I expected 5 rows and 5 columns, but saw {rows} and {columns}.",
        rows=table.grid.rows,
        columns=table.columns,
    )


class Drawn(Play):
    """A task about how tiles look. Each is seen at home, and in other cells."""

    ROUNDS = [on(2, 3, 1), on(3, 3), on(4, 4)]

    def enter(self) -> None:
        super().enter()
        self.lay_out(self.goal[1:] + self.goal[:1])  # No tile is at home.

    def plan(self) -> Iterator[Move]:
        goal = self.goal
        for shift in self.columns, 0:
            board = goal[shift:] + goal[:shift]
            yield "lay_out", board if shift else moved(goal, goal[-2])
        yield "lay_out", moved(goal, goal[-1 - self.columns])
        yield from super().plan()

    def tiles(self) -> Iterator[tuple[int, bool, Look]]:
        """Yield each tile's number, whether it is at home, and its look."""
        for number, home, look in zip(self.now, self.goal, self.looks(), strict=True):
            if number and not self.over:
                yield number, number == home, look


@check("picture")
class Picture(Drawn):
    ROUNDS, KEEP = [on(2, 2)], "PICTURE"

    def enter(self) -> None:
        self.trial.sign(self.trial.edited("PICTURE"))
        super().enter()
        self.pieces_of: dict[int, object] = {}

    def look(self) -> None:
        cat = (places.GAMES / "cat.png").read_bytes()
        for number, _, look in self.tiles():
            images = [it.options["image"] for it in look.things if it.kind == "image"]
            need(images, "I expected a picture on the tiles, but saw none.")
            own = images[-1].data != cat
            need(own, "I expected a picture of your own, but saw the cat.")
            same = self.pieces_of.setdefault(number, images[-1].box) == images[-1].box
            need(same, "A tile has moved, but its piece did not go with it.")
        differ = len({*self.pieces_of.values()}) == len(self.pieces_of)
        need(differ, "I expected each tile to show its own piece of the picture.")


def is_faint(ink: str, paint: str) -> bool:
    """Are these two near each other, or both very light or very dark?"""
    parts = map(bytes.fromhex, (ink[1:], paint[1:]))
    lights = sorted((3 * red + 6 * green + blue) / 10 for red, green, blue in parts)
    return alike(ink, paint, 80) or lights[0] > 215 or lights[1] < 20


@check("colors")
class Colors(Drawn):
    def look(self) -> None:
        away = [look for _, at_home, look in self.tiles() if not at_home]
        new = boards.colors(it for look in away for it in look.things) - SHIPPED
        self.trial.sign(new)
        for number, _, look in self.tiles():
            hidden = "I cannot read the number on tile {number}."
            same = "Its paint and its ink look almost the same."
            inks = [it.fill for it in look.things if it.text]
            faint = inks and all(is_faint(ink, look.color(0.3, 0.3)) for ink in inks)
            need(self.readable(look, number) and not faint, hidden, same, number=number)
        old = "I looked at your tiles, and saw only the colors that the game came with."
        need(new or len(away) < len(self.now) - 1, old)


def is_green(color: str) -> bool:
    red, green, blue = bytes.fromhex(color[1:])
    return green > max(red, blue)


@check("home")
class Home(Drawn):
    def enter(self) -> None:
        super().enter()
        self.seen: dict[tuple[int, bool], dict[object, Look]] = defaultdict(dict)

    def look(self) -> None:
        for number, at_home, look in self.tiles():
            self.seen[number, at_home][look.key] = look
        both = [n for n in self.now if self.seen[n, True] and self.seen[n, False]]
        for number in both:
            home, away = self.seen[number, True], self.seen[number, False]
            self.trial.sign(home.keys() != away.keys())
            same = "Tile {number} looks the same at home and away from home."
            need(not home.keys() & away.keys(), same, number=number)
            shows = [self.readable([*it.values()][-1], number) for it in (home, away)]
            hidden = "At home, I cannot read the number on tile {number}."
            need(shows[0] or not shows[1], hidden, number=number)
        homes, aways = (
            {it.color(0.3, 0.3) for n in both for it in self.seen[n, at_home].values()}
            for at_home in (True, False)
        )
        green = all(map(is_green, aways)) and not any(map(is_green, homes))
        backward = green and len(homes) > len(aways)
        need(not backward, "I expected green at home, but saw it only away from home.")


@check("countdown", touches=ALL)
class Countdown(Rules):
    ROUNDS = [on(4, 4, 1, 0), on(2, 3, 0), on(3, 2, 0), on(3, 3, 0)]

    def in_order(self) -> Numbers:
        return list(reversed(range(len(self.squares))))

    def began(self) -> None:
        super().began()
        goal, board = self.in_order(), spell(self.now, self.columns)
        others = "I expected the tiles 1 to {n} and a gap, but saw this:{board}"
        need(sorted(self.now) == sorted(goal), others, n=goal[0], board=board)

    def plan(self) -> Iterator[Move]:
        """The first win is laid out. The deals after it must be near that goal."""
        yield from [("lay_out", moved(self.in_order(), 1)), ("closer",), ("again",)]
        yield from super().plan()


check("uncounted", touches=ALL)(Rules)


@check("score")
class Score(Play):
    ROUNDS, ENDS = [on(2, 3), on(3, 3)], True

    def plan(self) -> Iterator[Move]:
        for strays, seconds in (1, 67), (0, 2000), (3, 0), (0, 930), (0, 955), (0, 7):
            yield from [("think", seconds), *[("stray", 0)] * strays]
            yield from [*self.to_the_end(), ("again",)]
            yield from [("think", 30), ("stray", 0), ("again",)] * (seconds == 0)

    def think(self, seconds: int) -> None:
        self.tell(Many("I waited {n} second.", "I waited {n} seconds."), n=seconds)
        self.idle(seconds)

    def look(self) -> None:
        if self.over:
            self.trial.sign(re.search(r"\{.*\}|\d{3}", self.paper.text))
            won = "I won, with {n} for the moves and {s} for the seconds."
            self.did = say(won, n=self.count, s=self.seconds)
            score = max(0, 1000 - 10 * self.count - self.seconds)
            self.follow("I expected a score of {n}.", score)


@check("unwinnable", touches=ALL)
class Unwinnable(Play):
    ROUNDS = [on(3, 3) | {"SHUFFLES": None}, on(4, 4) | {"SHUFFLES": None}]

    def plan(self) -> Iterator[Move]:
        dealt = []
        for _ in range(16 if self.columns == 3 else 6):
            dealt.append(self.now)
            yield ("again",)
        mixed = sum(map(out_of_place, dealt)) / len(dealt) > len(self.now) / 2
        need(mixed, "I expected well mixed puzzles, but most tiles were at home.")
        differ = len({*map(tuple, dealt)}) > len(dealt) / 2
        need(differ, "I got the same puzzle again and again.")

    def look(self) -> None:
        need_puzzle(say("I looked at the tiles."), self.now, self.columns)


@check("monkey")
class Monkey(Rules):
    ROUNDS = [on(2, 3), on(3, 3)]
    ENDS = OWN_FILE = False

    def plan(self) -> Iterator[Move]:
        self.trial.sign(self.trial.has_key("m"))
        # With 1 and 2 swapped, the monkey cannot win by chance.
        middle = twin(moved(self.goal, *{6: [5], 9: [8, 5]}[len(self.now)]))
        waiting = set(beside_gap(middle, self.columns))
        for _ in range(50):
            if waiting:
                yield from [("lay_out", middle), ("own_key", "m")]
                waiting.discard(self.now[middle.index(0)])
        never = "I tried that 50 times. I expected chance, but tile {n} never slid."
        need(not waiting, never, n=min(waiting, default=0))
        yield from [*[("own_key", "m")] * 10, ("again",)]
        for _ in range(30):
            if not self.over:
                yield from [
                    ("lay_out", moved(self.goal, self.goal[-2])),
                    ("own_key", "m"),
                ]

    def own_key(self, letter: str) -> int:
        return 0 if self.over else super().own_key(letter)


@check("undo")
class Undo(Play):
    ROUNDS = [on(2, 3, 4, 2), on(3, 3, 3)]

    def began(self) -> None:
        self.trial.sign(self.trial.has_key("u"))
        super().began()
        self.history = [self.now]

    def slid(self, board: Numbers) -> None:
        super().slid(board)
        self.history.append(board)

    def undo(self) -> None:
        if not self.over:
            self.tell("I pressed u.")
            self.history = self.history[:-1] or self.history
            self.now, self.count = self.history[-1], len(self.history) - 1
            self.key("u")
            self.paper.wait(0.25)  # A wrong board may come with the next tick.
            self.need_board(self.now)

    def look(self) -> None:
        if not self.over:
            self.need_count()

    def extras(self) -> Iterator[Move]:
        yield from super().extras()
        yield from [("hint",)] * (self.count == 1)
        yield from [("undo",)] * (self.count == 0 or self.chance.random() < 0.3)

    def to_the_end(self) -> Iterator[Move]:
        strays = [("stray", n, n % 3 == 0) for n in range(3 if self.game > 1 else 9)]
        yield from [
            *strays,
            ("blocked",),
            *[("undo",)] * (self.count + len(strays) + 1),
        ]
        yield from [("stray", 1), ("undo",), ("stray", 0, True), ("undo",)]
        yield from super().to_the_end()


@check("row", touches=ALL)
class Row(Rules):
    ROUNDS = [on(4, 4), on(3, 5), on(5, 3)]
    slides = 0  # A push may count as one move, or as one for each tile.

    def plan(self) -> Iterator[Move]:
        yield "lay_out", twin(self.goal)  # So that no push can win by chance.
        for _ in range(6):
            across, down, any_cell = (self.chance.randrange(60) for _ in range(3))
            yield from [("push", across, None), ("push", None, down)]
            yield "push", any_cell, any_cell // 5
        for far in (0, None), (None, 0), (-1, None), (None, -1), (None, None):
            yield "push", *far
        yield from [("blocked", "margin"), ("stray", 0, True), ("stray", 1, True)]
        yield "lay_out", moved(self.goal, self.goal[-2], self.goal[-3])
        yield "push", -1, None

    def push(self, column: int | None, row: int | None) -> None:
        """Click a cell. With None, it is in the gap's column or row."""
        gap, width = self.now.index(0), self.columns
        x = gap % width if column is None else column % width
        y = gap // width if row is None else row % self.grid.rows
        at = y * width + x
        step = (width if x == gap % width else 1) * (1 if at > gap else -1)
        in_line = x == gap % width or y == gap // width
        pushed = [self.now[it] for it in range(gap + step, at + step, step) if in_line]
        told = "I clicked column {x}, row {y} on this board:{board}"
        self.tell(told, x=x, y=y, board=spell(self.now, width))
        self.paper.click(*self.squares[at][:2])
        self.need_board(moved(self.now, *pushed))
        if pushed:
            self.slides += len(pushed) - 1
            self.slid(moved(self.now, *pushed))

    def need_count(self, *others: int) -> None:
        super().need_count(self.count + self.slides)


@check("solvable")
class Solvable(Play):
    ROUNDS = [on(3, 3), on(4, 4)]

    def began(self) -> None:
        self.trial.sign(self.trial.has_key("s"))
        super().began()
        self.asked = False

    def plan(self) -> Iterator[Move]:
        for _ in range(2):
            for choice in range(9):
                yield from [("swap",)] * (choice % 4 != 3) + [("stray", choice // 2)]
            yield from [("swap",)] * can_be_solved(self.now, self.columns)
            yield ("again",)
        for _ in range(6):
            yield "unseen", self.chance.sample(self.goal, len(self.goal))

    def unseen(self, board: Numbers) -> None:
        self.lay_out(board)
        self.swap()

    def swap(self) -> None:
        self.tell("I pressed s.")
        self.key("s")
        stuck = "Nothing changed. Find both tiles before you change either one."
        need(self.soon(lambda: self.board != self.now, 1), stuck)
        self.now, self.asked = twin(self.now), True
        self.need_board(self.now)

    def look(self) -> None:
        said = self.view.says(r"solvable\W*(yes|no)\b")
        unclear = "I cannot tell your answer. I looked for Solvable: yes, or no."
        need(said or not self.asked, unclear)
        answer = can_be_solved(self.now, self.columns)
        need(
            not said or (said[1].lower() == "yes") == answer,
            "Your game says no, but this can be solved:{board}"
            if answer
            else "Your game says yes, but this cannot be solved:{board}",
            board=spell(self.now, self.columns),
        )


@check("best")
class Best(Play):
    ROUNDS, ENDS = [on(2, 3) | {"SHUFFLES": 3}], True

    def enter(self) -> None:
        source = self.trial.source
        self.trial.sign(re.search(r"(?<!window\.)open\(|write_text\(", source))
        self.trial.empty_folder()
        self.paper = self.run()
        super().enter()
        self.wins: list[tuple[int, int]] = []  # The moves and the score of each.

    def plan(self) -> Iterator[Move]:
        yield ("restart",)
        for pairs, restarts in (5, 1), (3, 0), (4, 1), (0, 0), (1, 1):
            yield from [("there_and_back",)] * pairs
            yield from [*self.to_the_end(), ("restart",) if restarts else ("again",)]
            yield from [("stray", 0), ("again",)]
        yield ("restart",)

    def there_and_back(self) -> None:
        gap = self.now.index(0)
        self.stray(0)
        if not self.over:
            self.slide(self.now[gap])

    def slid(self, board: Numbers) -> None:
        super().slid(board)
        if self.over:
            self.wins.append((self.count, 1000 - 10 * self.count - self.seconds))

    def restart(self) -> None:
        self.paper.close()
        self.paper = self.run()
        self.tell("I closed your game, and ran it again.")
        self.game += 1
        self.began()

    def look(self) -> None:
        if self.wins and not self.over:
            moves, scores = zip(*self.wins, strict=True)
            self.follow("I expected my best to be {n}.", min(moves), max(scores))


@cache
def distances() -> dict[tuple[int, ...], int]:
    """Return the fewest moves from each 2 x 3 board that can be solved."""
    found, queue = {tuple(in_order(6)): 0}, [in_order(6)]
    for board in queue:
        for after in (moved(board, tile) for tile in beside_gap(board, 3)):
            if tuple(after) not in found:
                found[tuple(after)] = found[tuple(board)] + 1
                queue.append(after)
    return found


@check("bot")
class Bot(Rules):
    ROUNDS = [on(2, 4), on(3, 3), on(2, 3)]
    ENDS = OWN_FILE = False

    def plan(self) -> Iterator[Move]:
        self.trial.sign(self.trial.has_key("b"))
        if len(self.now) > 6:
            yield from [("lay_out", moved(self.goal, self.goal[-2])), ("bot",)]
            return
        yield from [("lay_out", twin(self.goal)), ("bot",)]
        yield from [("lay_out", list([*distances()][-1])), ("bot",)]  # The hardest.
        for board in BOT_BOARDS:  # In the second game, the player gets in its way.
            yield from [("lay_out", board), ("bot",), *[("stray", 0)] * (self.game - 1)]
            yield from [*[("bot",)] * 10, ("again",)]

    def bot(self) -> None:
        fewest, plan = distances().get(tuple(self.now)), state.plan
        if self.over:
            return
        if not fewest:
            big = len(self.now) > 6
            self.tell(
                "I pressed b on a board with more than 6 cells."
                if big
                else "I pressed b on a board that cannot be solved."
            )
            self.key("b")
            return self.need_board(self.now)
        self.own_key("b")
        need(state.plan is plan, "Your bot asked for a hint. It must think for itself.")
        slow = Many(
            "It can be solved in {n} move, but your bot needs more.",
            "It can be solved in {n} moves, but your bot needs more.",
        )
        need(distances()[tuple(self.now)] < fewest, slow, n=fewest)


@check("even")
class Even(Drawn):
    ROUNDS = [on(4, 4), on(2, 3, 1), on(5, 5)]

    def look(self) -> None:
        away = {n: it.color(0.3, 0.3) for n, at_home, it in self.tiles() if not at_home}
        evens = {paint for number, paint in away.items() if number % 2 == 0}
        need(len(evens) < 2, "I expected all even tiles to have one color.")
        self.trial.sign(len(away) == 15)  # On 4 x 4, the shipped ones differ.
        odd = [away[n] for n in away if n % 2]
        same = any(alike(paint, other) for paint in evens for other in odd)
        need(not same, "An odd tile has the color of the even ones.")


@check("at-home")
class AtHome(Play):
    ROUNDS = [on(4, 4, 4), on(2, 3, 3, 0), on(3, 3, 2)]

    def look(self) -> None:
        pairs = zip(self.now, self.goal, strict=True)
        count = sum(number == home != 0 for number, home in pairs)
        beside = numbers_in(" ".join(self.panel.labels.values()))
        self.trial.sign(count > 6 and {count - 1, count, count + 1} & {*beside})
        self.follow(
            Many(
                "I expected to read that {n} tile is at home.",
                "I expected to read that {n} tiles are at home.",
            ),
            count,
        )


@check("hint-count")
class HintCount(Play):
    ROUNDS = [on(2, 3, 3, 1)]

    def began(self) -> None:
        self.trial.sign(self.trial.edited("hint"))
        super().began()
        self.hints = 0

    def hint(self) -> None:
        super().hint()
        self.hints += not self.over

    def extras(self) -> Iterator[Move]:
        yield from super().extras()
        yield from [("hint",)] * (3 if self.game == 1 else 1)

    def look(self) -> None:
        # Before the first hint, the window need not say that there were none.
        if not self.over and (self.hints or self.followers):
            self.follow("I expected the count of hints to be {n}.", self.hints)
