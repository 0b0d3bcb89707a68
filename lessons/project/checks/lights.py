"""The milestones of Lights Out."""

from itertools import product

from turtleclub.checker.trial import Trial, check, need, say

from .lattice import Cell
from .looks import changed
from .play import MOMENT, BoardPlayer, place

SIZE = 5
CELLS = [(x, y) for y in range(SIZE) for x in range(SIZE)]
MIXED = [CELLS[(n * 7 + 8) % 25] for n in range(25)]  # No puzzle is likely to be this.
CLICKED = "I clicked the light in column {x}, row {y}."


def cross(cell: Cell) -> set[Cell]:
    x, y = cell
    return {(a, b) for a, b in CELLS if abs(a - x) + abs(b - y) <= 1}


def solve(lit: set[Cell]) -> list[Cell] | None:
    """Return the fewest clicks that put these lights out, if any do."""
    found = []
    for top in product([False, True], repeat=SIZE):
        left, clicks = set(lit), []
        # Below the top row, the light above a cell decides whether to click it.
        for x, y in CELLS:
            if (x, y - 1) in left if y else top[x]:
                left ^= cross((x, y))
                clicks.append((x, y))
        if not left:
            found.append(clicks)
    return min(found, key=len, default=None)


class Lights(BoardPlayer):
    COLUMNS = ROWS = SIZE

    def switch(self, cell: Cell, sign: bool = False) -> None:
        before, did = self.looks(), say(CLICKED, **place(cell))
        self.click(cell)
        switched = changed(
            before, self.until(lambda now: changed(before, now) == cross(cell))
        )
        self.trial.sign(sign and len(switched) > 1)
        need(switched, did, "Nothing changed. Does your game think that it is over?")
        for other in sorted(switched ^ cross(cell)):
            wrong = "The light in column {x}, row {y} switched too, but it should stay."
            need(other in cross(cell), did, wrong, **place(other))
            need(
                False,
                did,
                "The light in column {x}, row {y} did not switch.",
                **place(other),
            )
        self.wait(MOMENT)

    def halves(self) -> list[set[Cell]]:
        """Return the lights that are on and those that are off, in either order."""
        looks = self.looks()
        kinds: dict[Cell, object] = dict(looks)
        if len(set(kinds.values())) > 2:  # A shape may sit a little off its center.
            kinds = {c: (frozenset(it.colors), it.marks) for c, it in looks.items()}
        need(
            len(set(kinds.values())) <= 2,
            "I cannot tell which lights are on. All that are on must look the same.",
            "So must all that are off.",
        )
        alike = {cell for cell in CELLS if kinds[cell] == kinds[0, 0]}
        return sorted([alike, set(CELLS) - alike], key=len)

    def puzzle(self) -> list[set[Cell]]:
        halves = self.halves()
        need(halves[0], "At the start, all the lights look the same. Mix them up.")
        need(
            solve(halves[0]),
            "I got a puzzle that nobody can solve. I tried every way.",
            "Can clicks make each of your puzzles from a dark board?",
        )
        return halves

    def win(self) -> set[str]:
        """Make all the lights the same. Only the game knows which look is off."""
        lit = self.puzzle()[0]
        for clicks in solve(lit) or [], solve(set(CELLS)) or []:
            for cell in clicks[:-1]:
                self.switch(cell)
            self.click(clicks[-1])
            for _ in range(8):
                if new := self.view.words() - self.words:
                    return new
                self.wait(MOMENT)
        return self.ending(say("I put all the lights out."))


@check("lights")
def one_light(trial: Trial) -> None:
    game = Lights(trial)
    game.click_beside()
    game.click((4, 4))  # So that no click below puts the last light out.
    for cell in (1, 2), (3, 0), (0, 4):
        game.wait(1)
        before, did = game.looks(), say(CLICKED, **place(cell))
        game.click(cell)
        game.wait(1)
        need(game.looks()[cell] != before[cell], did, "That light did not change.")
        game.click(cell)
        game.wait(1)
        back = game.looks()[cell] == before[cell]
        need(back, did, "Then I clicked it again. It did not switch back.")
        game.click(cell)


@check("lights-cross")
def neighbors(trial: Trial) -> None:
    game = Lights(trial)
    for cell in MIXED:
        game.switch(cell, sign=True)


@check("lights-puzzle")
def puzzle(trial: Trial) -> None:
    game, puzzles = Lights(trial), set[frozenset[Cell]]()
    for seed in range(1, 9):
        game.start(seed)
        trial.sign(game.halves()[0])
        # A few clicks can undo each other, and leave a dark board by bad luck.
        if game.halves()[0] or (seed > 2 and not puzzles):
            puzzles.add(frozenset(game.puzzle()[0]))
    need(len(puzzles) > 1, "I started your game 8 times, and always got one puzzle.")
    game.switch(MIXED[0])


@check("lights-win")
def win(trial: Trial) -> None:
    game = Lights(trial, 2)
    game.win()
    trial.sign(True)

    def fresh() -> None:
        game.puzzle()
        game.switch(MIXED[0])

    game.start_again(game.win, fresh)
