"""The milestones of Lights Out."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from turtleclub.checker.boards import Cell, changed, place
from turtleclub.checker.driver import Move
from turtleclub.checker.trial import check, need
from turtleclub.messages import Many

from .play import Brief

SIZE = 5
CELLS = [(x, y) for y in range(SIZE) for x in range(SIZE)]
MIXED = [CELLS[(n * 7 + 8) % 25] for n in range(25)]  # No puzzle is likely to be this.
Lit = frozenset[Cell]


@cache
def cross(cell: Cell) -> Lit:
    x, y = cell
    return frozenset((a, b) for a, b in CELLS if abs(a - x) + abs(b - y) <= 1)


@cache
def solve(lit: Lit) -> list[Cell] | None:
    """Return the fewest clicks that put these lights out, if any do."""
    found = []
    for top in product([False, True], repeat=SIZE):
        left, clicks = lit, []
        # Below the top row, the light above a cell decides whether to click it.
        for x, y in CELLS:
            if (x, y - 1) in left if y else top[x]:
                left ^= cross((x, y))
                clicks.append((x, y))
        if not left:
            found.append(clicks)
    return min(found, key=len, default=None)


class Lights(Brief):
    COLUMNS = ROWS = SIZE

    def touch(self, cell: Cell) -> set[Cell]:
        """Click a light, and return those that switch."""
        before = self.looks()
        self.tell("I clicked the light in column {x}, row {y}.", **place(cell))
        self.click(cell)
        self.soon(lambda: changed(before, self.looks()) == cross(cell))
        return changed(before, self.looks())

    def switch(self, cell: Cell) -> None:
        switched = self.touch(cell)
        self.trial.sign(type(self) is Cross and len(switched) > 1)
        need(switched, "Nothing changed. Does your game think that it is over?")
        for other in sorted(switched ^ cross(cell)):
            need(
                False,
                "The light in column {x}, row {y} did not switch."
                if other in cross(cell)
                else "The light in column {x}, row {y} switched too.",
                **place(other),
            )

    def kinds(self) -> dict[Cell, object]:
        """Return how each light looks. A shape may sit a little off its center."""
        found = {at: (frozenset(it.spots), it.marks) for at, it in self.looks().items()}
        faces = {at: it.face for at, it in self.looks().items()}
        kinds = min(
            faces, dict[Cell, object](found), key=lambda it: len({*it.values()})
        )
        need(
            len({*kinds.values()}) <= 2,
            "I cannot tell which lights are on. All that are on must look the same.",
            "So must all that are off.",
        )
        return kinds

    def puzzle(self) -> Lit:
        """Return the lights that are on, or else those that are off."""
        kinds = self.kinds()
        half = frozenset(cell for cell in CELLS if kinds[cell] != kinds[0, 0])
        need(half, "At the start, all the lights look the same. Mix them up.")
        need(
            solve(half),
            "I got a puzzle that nobody can solve. I tried every way.",
            "Can clicks make each of your puzzles from a dark board?",
        )
        return half


@check("lights")
class OneLight(Lights):
    def enter(self) -> None:
        super().enter()
        self.touch((4, 4))  # So that no later click puts the last light out.

    def plan(self) -> Iterator[Move]:
        yield ("beside",)
        yield from [("twice", cell) for cell in MIXED if cell != (4, 4)]

    def twice(self, cell: Cell) -> None:
        before = self.looks()
        need(cell in self.touch(cell), "That light did not change.")
        for count in range(2):
            self.touch(cell)
            back = cell not in changed(before, self.looks())
            need(back != count, "I had clicked it before. It did not switch back.")


@check("lights-cross")
class Cross(Lights):
    def plan(self) -> Iterator[Move]:
        yield from [("switch", cell) for cell in MIXED + MIXED[1:9]]
        yield ("beside",)


@check("lights-puzzle")
class Puzzle(Lights):
    def began(self) -> None:
        self.dealt = set[Lit]()

    def plan(self) -> Iterator[Move]:
        puzzles = set[Lit]()
        for seed in range(2, 12):
            mixed = len({*self.kinds().values()}) > 1
            self.trial.sign(mixed)
            # A few clicks can undo each other, and leave a dark board by bad luck.
            if mixed or (seed > 3 and not puzzles):
                puzzles.add(self.puzzle())
            yield "restart", seed
        need(len(puzzles) > 1, "I started 10 times, and always got one puzzle.")
        yield "switch", MIXED[0]
        if button := next((it for it in self.labels() if it == "New game"), None):
            yield from [("deal", button)] * 4
            need(len(self.dealt) > 1, "I got the same puzzle again and again.")

    def restart(self, seed: int) -> None:
        self.paper = self.trial.start(seed=seed)
        self.game += 1
        self.enter()
        self.tell("I ran your game again.")

    def deal(self, button: str) -> None:
        self.tell("I pressed {label}.", label=button)
        self.game += 1
        self.push(button)
        self.wait(4)
        self.dealt.add(self.puzzle())


@check("lights-win")
class Win(Lights):
    # On its way to the dark, each game passes one of these. None may win.
    NEARLY = [cross((4, 4)), cross((0, 0)), {(2, 2)}, {(0, 4), (4, 4)}]

    def began(self) -> None:
        super().began()
        half = self.puzzle()
        light = {
            at: sum(max(bytes.fromhex(c[1:])) for c in it.spots)
            for at, it in self.first.items()
        }
        one, other = light[min(half)], light[0, 0]
        unsure = "I cannot tell which lights are on. Make those that are off darker."
        need(one != other, unsure)
        self.lit = half if one > other else frozenset(CELLS) - half

    def ending(self) -> str:
        return self.view.line_with(r"\byou win\b")

    def plan(self) -> Iterator[Move]:
        for target in self.NEARLY:
            yield from [("toward", frozenset(target))] * 15
            yield from [("toward", frozenset())] * 15
            yield from [("poke",), ("again",)]
            yield from [("toward", frozenset()), ("give_up",)] * (self.game == 2)

    def toward(self, target: Lit) -> None:
        if not self.over and (clicks := solve(self.lit ^ target)):
            self.lit ^= cross(clicks[0])
            if self.lit:
                return self.switch(clicks[0])
            self.touch(clicks[0])
            self.over = True

    def poke(self) -> None:
        """Click after the win. That may start a new puzzle, but not go on with this."""
        if self.over and self.game > 1:
            switched = self.touch((1, 1))
            stays = "The words should stay until a new puzzle starts, but they went."
            need(self.ending() or switched != cross((1, 1)), stays)
            if not self.ending():
                self.began()

    def look(self) -> None:
        self.trial.sign(self.ending())
        if self.over:
            missing = "All the lights are out. I looked for the words: You win!"
            need(self.soon(self.ending), missing)
        else:
            early = Many(
                'The window says "{words}", but {n} light is still on.',
                'The window says "{words}", but {n} lights are still on.',
            )
            need(not self.ending(), early, words=self.ending(), n=len(self.lit))

    def need_fresh(self) -> None:
        self.puzzle()
