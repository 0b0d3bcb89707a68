"""What each exercise promises."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from turtleclub.checker.driver import Model, Move
from turtleclub.checker.sight import alike
from turtleclub.checker.trial import Trial, check, need
from turtleclub.messages import Many
from turtleclub.paper.tk_names import hex_color

from .play import ARROWS, Table, beside
from .steps import follow, walls

LETTERS = dict(zip(ARROWS, "wasd", strict=True))
BACK = dict(zip(ARROWS, ["Down", "Right", "Up", "Left"], strict=True))
BEST = r"best[^\d\n]{0,16}(\d+)"
USUAL_PACE = 0.2  # Seconds.
OFF_SIDE = {
    "Up": "I drove the snake off the top side.",
    "Left": "I drove the snake off the left side.",
    "Down": "I drove the snake off the bottom side.",
    "Right": "I drove the snake off the right side.",
}


class Play(Model, Table):
    """Whole games. The food is put where the snake goes, or out of its way."""

    PATIENCE = 0
    aim = ""  # The arrow that the snake follows.

    def plan(self) -> Iterator[Move]:
        for points, ending in (4, "crash"), (5, "bitten"), (3, "give_up"), (2, "crash"):
            yield from [("feed",)] * points
            yield from [("turn", "Up"), ("turn", "Up"), (ending,), ("again",)]

    def feed(self) -> None:
        if not self.over:
            self.tell("I fed the snake.")
            before = self.head
            self.eat(1)
            self.aim = next(key for key in ARROWS if beside(before, key) == self.head)
            self.over = len(self.body) >= self.name("GOAL")

    def turn(self, arrow: str, key: str = "") -> None:
        """Steer. Straight back is no way to go, and into the body ends the game."""
        if self.over or not self.is_inside(beside(self.head, arrow)):
            return
        self.tell("I pressed {key}.", key=key or arrow)
        self.hide_food()
        if BACK[arrow] == self.aim:
            ahead = beside(self.head, self.aim)
            self.paper.key(key or arrow)
            if self.head != ahead:
                self.time_a_move()
            need(self.head == ahead, "That is straight back. The snake should go on.")
        else:
            self.go(key or arrow, arrow)
            self.aim = arrow
        self.over = self.head in self.body

    def crash(self) -> None:
        if self.aim and not self.over:
            self.tell("I let the snake run into a wall.")
            x, y = (
                self.reach - 1 if d > 0 else d * self.reach for d in ARROWS[self.aim]
            )
            self.plant(head=(x or self.head[0], y or self.head[1]))
            self.hide_food()
            self.time_a_move()
            self.paper.wait(0.5)
            self.over = True

    def bitten(self) -> None:
        if len(self.body) > 3 and not self.over:
            self.tell("I drove the snake into its own body.")
            far = [(-self.reach, self.reach - 1)] * (len(self.body) - 3)
            self.plant(head=(0, 0), aim=(1, 0), body=[*far, (0, 1), (-1, 1), (-1, 0)])
            self.hide_food()
            self.go("Up")
            self.over = True

    def give_up(self) -> None:
        if not self.over:
            self.over = True
            self.again()

    def again(self) -> None:
        if self.over:
            self.paper.wait(0.5)
            self.tell("I pressed Space.")
            self.new_game()
            self.game, self.over, self.aim = self.game + 1, False, ""


@check("tail")
class Tail(Play):
    def enter(self) -> None:
        self.trail: list[tuple[int, int]] = []

    def look(self) -> None:
        self.trail = [*self.trail, self.head] if self.aim else [self.head]
        if self.body and not self.over:
            follow(self, self.trail[:-1])


@check("speed")
def speed(trial: Trial) -> Table:
    table = Table(trial.start(keep=["PAUSE"]))
    trial.sign(trial.edited("PAUSE"))
    table.move(by_key=True)
    pace = table.pace()
    need(
        pace < USUAL_PACE - 0.0005,
        "I counted {count:g} moves in a second. I expected more than 5.",
        count=round(1 / pace, 1),
    )
    return table


@check("colors")
class Colors(Play):
    def look(self) -> None:
        if self.over or not self.body:
            return
        head, food = self.color(self.head), self.color(self.food)
        new = (
            not alike(head, hex_color("dark green")),
            not alike(food, hex_color("red")),
        )
        self.trial.sign(any(new))
        need(new[0], "The head is still dark green.")
        need(new[1], "The food is still red.")
        others = self.color(self.body[0]), self.field
        same = any(alike(*pair) for pair in combinations([head, food, *others], 2))
        need(
            not same, "Two of the head, the body, the food and the field look the same."
        )


@check("wasd")
class Letters(Play):
    def plan(self) -> Iterator[Move]:
        self.trial.sign(set("wasd") & set(self.paper.keys()))
        for keys in LETTERS, {}, LETTERS:
            for arrow in ARROWS:
                for way in arrow, arrow, BACK[arrow]:
                    yield "turn", way, keys.get(way, "")
            yield from [("crash",), ("again",)]


@check("best")
class Best(Play):
    ROUNDS, ENDS = [{"GOAL": 12}], True
    most = 0

    def plan(self) -> Iterator[Move]:
        bite = [("turn", it) for it in ("Up", "Left", "Down")]
        for points, ending in (
            (2, []),
            (1, []),
            (5, bite),
            (6, [("give_up",)]),
            (10, []),
            (3, []),
            (12, []),
        ):
            yield from [*[("feed",)] * points, *ending, ("crash",), ("again",)]

    def look(self) -> None:
        self.trial.sign(self.view.says("best"))
        found, score = self.view.says(BEST), len(self.body)
        need(found, "I looked for the word Best with a number after it, and saw none.")
        # It may go up with each point, or only when a game is over.
        right = found and int(found[1]) in (self.most, max(self.most, score))
        wrong = 'My best score is {most}, but the window says "{said}".'
        need(right, wrong, most=max(self.most, score), said=self.view.line_with(BEST))

    def give_up(self) -> None:
        """A score that was shown as the best must stay so."""
        if not self.over and (found := self.view.says(BEST)):
            self.most, self.over = int(found[1]), True
            super().again()

    def again(self) -> None:
        self.most = max(self.most, len(self.body) * self.over)
        super().again()


@check("stripes")
class Stripes(Play):
    def look(self) -> None:
        if self.over:
            return
        colors = list(map(self.color, self.body))
        self.trial.sign(len(set(colors)) > 1)
        seen = not any(alike(color, self.field) for color in colors)
        need(seen, "I cannot see each cell of the body.")
        for number, pair in enumerate(pairwise(colors), 1):
            need(
                not alike(*pair),
                "I count from the tail. The cells {one} and {two} have the same color.",
                one=number,
                two=number + 1,
            )


@check("hurry")
class Hurry(Play):
    def enter(self) -> None:
        self.trial.sign(self.trial.edited("tick"))
        self.paces: dict[int, float] = {}

    def plan(self) -> Iterator[Move]:
        for points, ending in (19, "feed"), (2, "crash"), (4, "bitten"), (2, "give_up"):
            yield from [("time", 0), *[("time", 1)] * points, (ending,), ("again",)]
        yield from [("time", 0), ("time", 1)]

    def time(self, bites: int) -> None:
        """Eat, and then time two moves along a free row."""
        if self.over:
            return
        self.plant(head=(-9, 0), aim=(1, 0), body=[(-9, 5)] * len(self.body))
        self.eat(bites)
        self.hide_food()
        score, self.aim = len(self.body), "Right"
        self.tell(
            Many("I timed the snake at {n} point.", "I timed the snake at {n} points."),
            n=score,
        )
        pace = self.pace()
        first = self.paces.setdefault(score, pace)
        need(
            abs(pace - first) < 0.0015, "In a new game, it should be as slow as before."
        )
        faster = pace < self.paces.get(score - 1, 9) - 0.0002
        need(faster, "It was no faster than at {n}.", n=score - 1)


@check("leak")
def leak(trial: Trial) -> None:
    walls(trial)


@check("pause")
class Pause(Play):
    paused = False

    def plan(self) -> Iterator[Move]:
        self.trial.sign(self.trial.has_key("p"))
        for game in range(3):
            yield from [("turn", "Up"), ("feed",)]
            for keys in ["Left", "Down"], ["Right", "Up"]:
                yield from [("p",), *[("knock", key) for key in keys], ("p",)]
            yield from [("p",), ("space",)] if game else [("crash",), ("again",)]
        yield from [("turn", "Up"), ("knock", ""), ("crash",), ("space", True)]

    def p(self) -> None:
        if self.aim and not self.over:
            self.tell("I pressed p.")
            self.hide_food()
            self.paused, ahead = not self.paused, beside(self.head, self.aim)
            self.key("p")
            moved = self.head == ahead or not self.is_stopped()
            need(
                moved != self.paused,
                "The snake went on." if moved else "The snake stayed.",
            )
            need(
                self.paused or self.head == ahead,
                "After the break, it went another way.",
            )
            self.knock("")

    def knock(self, key: str) -> None:
        """During a break, press an arrow. At any other time, see the snake's pace."""
        before = self.head
        if self.paused and key:
            self.tell("I pressed {key} during the break.", key=key)
            self.paper.key(key)
            need(self.head == before, "The snake should stay still, but it moved.")
        elif self.aim and not (self.paused or self.over):
            self.plant(head=(0, 0), body=[])
            need(
                abs(self.pace() - USUAL_PACE) < 0.05, "Now the snake has another speed."
            )

    def space(self, after_p: bool = False) -> None:
        self.tell("I began a new game during a break.")
        self.paper.key(*["p"] * after_p)
        self.new_game()
        self.game, self.aim, self.paused, self.over = self.game + 1, "Up", False, False
        self.hide_food()
        self.paper.key("Up")
        need(not self.is_stopped(), "It did not run.")

    def turn(self, arrow: str, key: str = "") -> None:
        if not self.paused:
            super().turn(arrow, key)

    def feed(self) -> None:
        if not self.paused:
            super().feed()


@check("tunnel")
class Tunnel(Play):
    def plan(self) -> Iterator[Move]:
        for by_key in False, True:
            yield from [("leave", key, by_key) for key in ARROWS]

    def leave(self, key: str, by_key: bool) -> None:
        self.tell(OFF_SIDE[key])
        x, y = self.to_wall(key)
        across = (-x - 1, y) if ARROWS[key][0] else (x, -y - 1)
        self.plant(food=across)
        if by_key:
            self.paper.key(key)
        if self.head == (x, y):
            self.time_a_move()
        need(self.head == across, "It should be in the first cell of the other.")
        self.trial.sign(True)
        need(self.shows(across), "I saw no head on the other side.")
        need(self.body, "It came back on the food, but did not eat it.")
        self.hide_food()
        need(not self.is_stopped(), "It came back, but then it stopped.")
