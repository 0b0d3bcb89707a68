"""What each exercise promises. Boards are small, to keep the checker quick."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, product

from gridkit.ui import colors
from gridkit.ui.state import state
from turtleclub.advice.problem import ENDLESS, Problem
from turtleclub.checker.boards import spell
from turtleclub.checker.driver import Move
from turtleclub.checker.numbers import numbers_in
from turtleclub.checker.sight import Line, alike
from turtleclub.checker.trial import Trial, check, defaults, need, say
from turtleclub.messages import Many
from turtleclub.paper import Paper
from turtleclub.paper.still import Still
from turtleclub.paper.tk_names import hex_color
from turtleclub.runner.guard import WORK

from . import boards
from .boards import Board, Cell
from .model import LOSE, QUIT, WAYS, WIN, Play, Rules, on
from .play import Table

# On this board, the color that touches most is not the one that adds most.
GREEDY_BOARD = "13444 15446 13466 22544 22641"
# However it breaks ties, a greedy bot needs GREEDY_STEPS for these together.
RACE_BOARDS = ["22322 44223 31113 42343 23342", "11212 22333 34121 14212 34332"]
GREEDY_STEPS = 14
# Luck can win the race. Here any first color but 3 wastes a step.
EASY_BOARD = "11233 34333 33333 33332 33433"
FROZEN_AFTER = 300_000  # Units of work. One step on 4 x 4 takes a few thousand.
DEALS = 4


@check("size")
def size(trial: Trial) -> None:
    trial.sign(trial.edited("SIZE", "STEPS"))
    table = Table(trial.start(keep=["SIZE", "STEPS", "COLORS", "SYMBOLS"]))
    names = table.paper.names
    across = names["grid"].columns
    same = "I expected a board of a new size, but it is still {size} cells wide."
    need(str(across) != defaults("flood")["SIZE"], same, size=across)
    for game in range(1, DEALS + 1):
        table.new_game()
        said = table.view.says("This needs more steps.*")
        few = Many(
            'You allow {n} step. In game {game}, the window says "{said}"',
            'You allow {n} steps. In game {game}, the window says "{said}"',
        )
        shown = said and table.paper.seen(said[0])
        need(not said, few, n=names["STEPS"], game=game, said=shown)


@check("seed")
def seed(trial: Trial) -> None:
    trial.sign(trial.edited("SEED"))
    first, *others = (
        Table(trial.start(keep=["SEED"], seed=number, SIZE=3)).board()
        for number in range(1, 7)
    )
    said = [say("I started your game again, and got a different board.")]
    if re.search(r"^(seed|Seed) *=", trial.source, re.MULTILINE):
        trial.sign(True)
        said.append(say("SEED must be in capitals."))
    need(all(board == first for board in others), *said)


@check("palette")
def palette(trial: Trial) -> None:
    trial.sign(trial.edited("COLORS"))
    names = trial.start(keep=["COLORS", "SYMBOLS"], SIZE=2).names["COLORS"]
    shipped = defaults("flood")["COLORS"].lower()
    own = [it for it in names if hex_color(it) not in shipped]
    few = "I expected 3 or more colors of your own in COLORS, but saw {count}."
    need(len(own) >= 3, few, count=len(own))
    for one, other in combinations(names, 2):
        close = "The colors {one} and {other} look almost the same."
        need(not alike(hex_color(one), hex_color(other)), close, one=one, other=other)


@check("tray")
class Tray(Play):
    ROUNDS = [on(3, WIN)]

    def look(self) -> None:
        color = self.paper.color_at(self.paper.names["grid"].left - 6, 0)
        self.trial.sign(color != hex_color("gray"))
        parts = colors.rgb(color)
        named = [name for name, it in colors.names().items() if it.lower() == color]
        gray = max(parts) - min(parts) < 16 or any("gray" in name for name in named)
        need(not (gray and 30 < max(parts) < 250), "The tray is still gray.")
        plain = alike(color, self.paper.background)
        need(not plain, "The tray looks just like the background.")
        need(self.count or self.looks()[2, 2].things, "The tray hides the board.")


@check("center", touches="endings")
class Center(Rules):
    ROUNDS, KEEP = [on(5, WIN), on(8), on(4, QUIT), on(7)], "START"

    def run(self) -> Paper:
        try:
            return super().run()
        except Problem:
            advice = "Work START out from SIZE, with //."
            need(False, "Your game does not start on a board of another size.", advice)
            raise

    def enter(self) -> None:
        x, y = self.start = tuple(self.paper.names["START"])
        super().enter()
        across = self.round["SIZE"]
        need(
            {x, y} <= {across // 2, (across - 1) // 2},
            "I expected the flood to start in the center.",
            "It starts at column {x}, row {y}.",
            x=x,
            y=y,
        )

    def look(self) -> None:
        ring = len(self.looks()[self.start].things) > 1
        need(ring, "The flood starts in the center, but its ring is not there.")


@check("marks")
class Marks(Play):
    ROUNDS = [on(4, WIN), on(5, QUIT)]

    def enter(self) -> None:
        super().enter()
        self.plain = set[str]()  # The colors whose flood looks like any other cell.

    def plan(self) -> Iterator[Move]:
        yield "lay_out", "1123 3233 4561 3622"
        yield from [("take", color, "key") for color in "234561"]
        yield ("again",)
        yield from super().plan()

    def look(self) -> None:
        looks, flood = self.looks(), self.flood(self.now)
        outside = {self.now[at]: looks[at] for at in looks if at not in flood}
        for cell in sorted(flood - {self.start}) if not self.over else []:
            look, color = looks[cell], self.now[cell]
            self.trial.sign(len(look.drawn) > 1)
            hidden = "Your mark does not show up on color number {n}."
            need(len(look.things) > 1 or len(look.drawn) < 2, hidden, n=color)
            none = "I expected a mark on each cell of the flood, but one has none."
            need(len(look.things) > 1, none)
            # The mark may be one of the symbols, but not each color's own.
            if color in outside and look.key == outside[color].key:
                self.plain.add(color)
            both = len(self.plain) > 1 or any(
                look.forms.keys() < it.forms.keys() for it in outside.values()
            )
            need(not both, "Cells outside the flood have the same mark.")
        bare = any(len(looks[at].things) < 2 for at in looks if at not in flood)
        need(not bare, "The cells outside the flood have lost their symbols.")


@check("share")
class Share(Play):
    ROUNDS = [on(4, WIN, QUIT), on(5, WIN), on(3, LOSE, steps=6)]

    def lines(self, but: Iterable[Still] = ()) -> list[Line]:
        title = [Line(self.paper.title, "title")] if "%" in self.paper.title else []
        return super().lines() + title

    def look(self) -> None:
        share, signs = 100 * len(self.flood(self.now)) / len(self.now), "% ％"
        shown = re.search("[%％]", " ".join(it.text for it in self.lines()))
        self.trial.sign(shown or "%" in self.paper.text)
        if shown or not self.over:  # The ending may take its place.
            need(shown, "I expected a number with a % sign, but saw none.")
            self.follow("I expected {n}%.", share, beside=signs, within=1)
        left = self.round["STEPS"] - self.count
        need(
            self._counted or self.over or left in numbers_in(self.paper.text),
            "I see the share, but the step count is gone. Give your label a new name.",
        )
        self.need_steps()


@check("freeze", touches="endings")
class Freeze(Rules):
    """The pupil is to find the click and the line, so no message names either."""

    ROUNDS = [on(4, WIN, QUIT)]

    def extras(self) -> Iterator[Move]:
        if self.count in (3, 4) or self.game > 1:
            yield from [("same", way) for way in WAYS]

    def take(self, color: str, way: str) -> None:
        assert self.trial.paper
        self.trial.paper.most_work = FROZEN_AFTER
        try:
            super().take(color, way)
        except Problem as problem:
            self.did = say("I picked a color.")
            need(problem.kind != ENDLESS, "The game froze.")
            raise
        self.need_board(self.now)

    def again(self) -> None:
        assert self.trial.paper
        self.trial.paper.most_work = WORK
        super().again()


class GoesBack(Play):
    """A task whose key brings back an earlier board."""

    def began(self) -> None:
        super().began()
        self.history: list[Board] = [self.now]

    def stepped(self, color: str) -> None:
        super().stepped(color)
        self.history.append(self.now)

    def back(self, letter: str, steps: int) -> None:
        self.tell("I pressed {letter}.", letter=letter)
        self.history = self.history[: steps + 1]
        self.own_key(letter)
        if self.board() == self.now != self.history[-1]:
            need(self.steps != self.count, "Nothing happened.")
            need(
                False,
                "The board in the window did not change.",
                "Do you make a copy with dict(), both to save it and to put it back?",
                "Do you call draw()?",
            )
        self.need_board(self.history[-1])
        self.stand(self.history[-1], steps)

    def look(self) -> None:
        self.need_steps()


@check("retry")
class Retry(GoesBack):
    ROUNDS = [on(3, steps=6), on(4)]

    def plan(self) -> Iterator[Move]:
        self.trial.sign(self.trial.has_key("r"))
        for games in (
            [QUIT, QUIT, WIN],
            [QUIT, LOSE if self.round["SIZE"] < 4 else QUIT],
        ):
            for outcome in games:
                yield from self.whole_game(outcome)
                yield ("retry",)
            yield from [("grow", "cell"), ("again",), ("retry",)]

    def retry(self) -> None:
        if not self.asking:  # A pupil's own question holds back the key.
            self.back("r", 0)

    def again(self) -> None:
        first = self.history[0]
        super().again()
        need(self.now != first, "I got the same board again.")


@check("diagonals", touches="endings")
class Diagonals(Rules):
    BOARDS = """
        12221 21222 22222 22212 12222
        11122 22122 22122 21222 22222
        12222 12222 12212 12122 11122
        12222 12222 12122 12212 11112
        11111 22221 21121 22221 11111
    """

    def near(self, cell: Cell) -> list[Cell]:
        return [(cell[0] + x, cell[1] + y) for x, y in product((-1, 0, 1), repeat=2)]


@check("undo")
class Undo(GoesBack):
    ROUNDS = [on(4, QUIT, WIN, steps=14), on(3, LOSE, steps=4)]

    def plan(self) -> Iterator[Move]:
        self.trial.sign(self.trial.has_key("u"))
        yield from [("grow", way) for way in WAYS]
        yield from [("undo",), ("undo",), ("grow", "cell"), ("same", "key"), ("undo",)]
        yield from [("hint",), ("undo",), ("undo",), ("grow", "key"), ("undo",)]
        yield from [("grow", "button"), ("retry",), ("undo",)]
        yield from super().plan()

    def extras(self) -> Iterator[Move]:
        yield from super().extras()
        yield from [("undo",)] * (self.count == 0 or self.chance.random() < 0.25)

    def undo(self) -> None:
        if not self.over:
            self.back("u", max(self.count - 1, 0))

    def retry(self) -> None:
        if "r" in {*self.paper.keys()} and not self.over:
            self.tell("I pressed r.")
            with suppress(Problem):  # That belongs to exercise 9.
                self.own_key("r")
            if (self.board(), self.steps) != (self.history[0], 0):
                return self.again()
            self.began()


@check("wrap", touches="endings")
class Wrap(Rules):
    BOARDS = """
        12221 21222 22122 22222 22222
        12222 22222 22222 22222 12222
        11111 22221 12221 22222 22222
        12122 12222 12222 12222 11122
        122221 222222 222222 222222 222222 122221
    """

    def near(self, cell: Cell) -> list[Cell]:
        size = self.round["SIZE"]
        return [(x % size, y % size) for x, y in boards.beside(cell)]


class Bot(Play):
    KEY = ""

    def bot(self) -> None:
        """Let the bot play one fair step. After the end, it must rest."""
        plan = state.plan
        if self.over and self.asking:
            return
        self.tell(
            "I pressed {key} on this board:{board}", key=self.KEY, board=spell(self.now)
        )
        self.own_key(self.KEY)
        board = self.board()
        if self.over:
            rests = (board, self.steps) == (self.now, self.count)
            return need(rests, "The game was over. I expected no step.")
        idle = "I expected your bot to pick a color, but saw no change."
        need(board != self.now, idle)
        need(
            board == self.painted(board[self.start]),
            "More cells changed than one step can change.",
            "Try colors out on a copy of the board.",
        )
        need(state.plan is plan, "Your bot asked for a hint. It must think for itself.")
        self.judge(board[self.start])
        self.stepped(board[self.start])

    def judge(self, color: str) -> None:
        """Raise NotYet if the bot should not have picked this color."""

    def look(self) -> None:
        self.trial.sign(self.trial.has_key(self.KEY))
        self.need_steps()


@check("greedy")
class Greedy(Bot):
    ROUNDS, KEY = [on(5), on(4), on(3, steps=4)], "g"

    def plan(self) -> Iterator[Move]:
        yield "lay_out", GREEDY_BOARD
        for _ in range(1 if self.round["SIZE"] == 5 else 2):
            while not self.over:
                yield ("bot",)
            yield from [("bot",), ("again",), ("waste", "key")]

    def judge(self, color: str) -> None:
        sizes = self.sizes()
        best = max(sizes, key=sizes.__getitem__)
        need(
            sizes[color] == sizes[best],
            "Your bot picked {color}, for a flood of {size}.",
            "Color {best} makes a flood of {most}.",
            color=color,
            size=sizes[color],
            best=best,
            most=sizes[best],
        )


@check("smart")
class Smart(Bot):
    ROUNDS, KEY = [on(5, steps=99)], "b"

    def plan(self) -> Iterator[Move]:
        total, idle = 0, 0
        for rows in RACE_BOARDS:
            yield "lay_out", rows
            while not self.over and total < 2 * GREEDY_STEPS:
                before = self.flood(self.now)
                yield ("bot",)
                total, idle = total + 1, idle + (self.flood(self.now) == before)
            said = [
                say(
                    Many(
                        "The greedy bot needs {n} step for two boards.",
                        "The greedy bot needs {n} steps for two boards.",
                    ),
                    n=GREEDY_STEPS,
                )
            ]
            said += [say("Yours has taken {n}.", n=total)]
            said += [say("In {n} of them, the flood did not grow.", n=idle)] * bool(
                idle
            )
            need(total < GREEDY_STEPS, *said)
            yield from [("bot",), ("again",)]
        yield from [("lay_out", EASY_BOARD), ("bot",)]
        need(
            self.now[self.start] == "3", "Your bot did not pick 3. That wastes a step."
        )


@check("top-row", touches="moves")
class TopRow(Play):
    ROUNDS = [on(7, QUIT, QUIT), on(6, QUIT)]

    def began(self) -> None:
        super().began()
        each = range(self.round["SIZE"])
        rows = [{self.now[x, y] for x in each} for y in each]
        turned = "I saw one color in the left column, not in the top row."
        need(len({self.now[0, y] for y in each}) > 1 or len(rows[0]) == 1, turned)
        several = "I expected one color in the top row, but saw {count}."
        need(len(rows[0]) == 1, several, count=len(rows[0]))
        need(min(map(len, rows[1:])) > 1, "I expected the other rows to stay mixed.")


@check("downhill", touches="moves")
class Downhill(Rules):
    BOARDS = """
        12212 12212 11112 22112 21122
        11111 22221 12121 11111 12221
    """

    def near(self, cell: Cell) -> list[Cell]:
        return boards.beside(cell)[1:]


@check("lucky")
class Lucky(Play):
    ROUNDS = [on(4, steps=3)]
    BOARD = "1111 2345 6111 1111"

    def enter(self) -> None:
        super().enter()
        usual = self.starter, self.button("Hint", "hint"), self.button("Help")
        own = [it.label for it in self.buttons() if it not in usual]
        need(own, "I looked for a new button, and saw none.")
        for self.label in own[::-1]:  # Another exercise may have a button too.
            for _ in range(6 if own[1:] else 0):
                before = self.plant(self.BOARD, steps=0)
                self.press(self.label)
                self.say_yes()
                if before != self.board() == boards.painted(before, self.board()[0, 0]):
                    return self.again()

    def plan(self) -> Iterator[Move]:
        waiting = set(self.colors)
        for turn in range(70):
            if waiting:
                yield (
                    "lay_out",
                    "1123 4156 2345 6666" if turn % 2 else "2213 4256 1345 6666",
                )
                before = self.now[self.start]
                yield ("luck",)
                waiting -= {self.now[self.start]} - {before}
        never = "I pressed it 70 times. I expected chance, but never got color {n}."
        need(not waiting, never, n=min(waiting, default=0))
        yield from self.whole_game(LOSE)
        yield from [*[("luck",)] * 4, ("again",), *[("luck",)] * 3]

    def luck(self) -> None:
        button = self.button(self.label)
        if not (self.over and (self.asking or not button.on)):
            self.tell("I pressed {label}.", label=self.paper.seen(self.label))
            self.press(self.label)
            color = self.board()[self.start]
            stepped = color != self.now[self.start]
            self.trial.sign(stepped)
            need(not (stepped and self.over), "The game was over. I expected no step.")
            self.need_board(self.painted(color))
            self.stand(self.board(), self.count + stepped)
            self.need_steps()


@check("hint-cost", touches="moves")
class HintCost(Play):
    ROUNDS = [on(4, QUIT, QUIT, steps=16)]

    def extras(self) -> Iterator[Move]:
        yield from [("hint",)] * (2 if self.count < 2 else 1)

    def hint(self) -> None:
        super().hint()
        self.stand(self.now, self.count + (not self.over))
        self.need_steps()
        marked = any(button.marked for button in self.palette)
        need(marked or self.over, "No color is marked.")

    def look(self) -> None:
        self.need_steps()
