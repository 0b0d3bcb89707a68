"""The milestones of Catch. The brief names grid, game.fruit and game.basket."""

from collections.abc import Iterator
from typing import Any

from turtleclub.checker import boards
from turtleclub.checker.boards import Cell, place
from turtleclub.checker.driver import Model, Move
from turtleclub.checker.trial import NotYet, check, need
from turtleclub.paper import Paper

from .play import WindowPlayer

STEP, SLOWEST = 0.02, 3  # Seconds: between two looks, and for one move of the fruit.


class Catch(Model, WindowPlayer):
    ENDS, PATIENCE = True, 0
    caught = missed = 0

    def run(self) -> Paper:
        return self.trial.start(seed=self.round.get("seed", 1))

    def enter(self) -> None:
        WindowPlayer.enter(self)
        self.grid: Any = self.paper.names.get("grid", "")
        need(hasattr(self.grid, "cells"), "I need the starter's grid. Put it back.")
        self.board = boards.of_grid(self.grid)
        self.bottom = self.grid.rows - 1
        self.pauses: list[float] = []  # Between the fruit's moves, in this game.

    def cell(self, name: str) -> Cell:
        found: Any = getattr(self.paper.names.get("game"), name, None)
        there = hasattr(found, "x") and hasattr(found, "y")
        need(there, "I need a cell called game.{name}. Set it in new_game.", name=name)
        return found.x, found.y

    def need_shown(self, name: str) -> None:
        """Its cell must not look like the empty ones."""
        if (cell := self.cell(name)) in self.board:
            looks = [it.key for it in boards.read(self.view, self.board).values()]
            own = boards.look(self.view, self.board[cell]).key
            hidden = "game.{name} is in column {x}, row {y}, but I cannot see it there."
            need(looks.count(own) < 6, hidden, name=name, **place(cell))

    def ending(self) -> bool:
        return bool(self.view.says(r"game\s*over"))

    def step(self) -> bool:
        """Wait for the fruit's next move. Return whether it is still the same fruit."""
        (x, y), desk = self.cell("fruit"), self.paper.desk
        began = desk.now
        while self.cell("fruit") == (x, y):
            if desk.now - began > SLOWEST or not self.is_alive:
                need(self.missed >= 3 or self.ending(), "The fruit stands still.")
                return False
            due = min((due for due, _ in desk.timers.values()), default=0)
            self.wait(max(due - desk.now, STEP))
        self.pauses.append(desk.now - began)
        now = self.cell("fruit")
        is_new = now[1] <= 0 and y >= self.bottom - 1
        need(
            is_new or now == (x, y + 1) and y <= self.bottom,
            "The fruit went from column {x}, row {y} to column {a}, row {b}.",
            "It should go down one row at a time, and then start at the top.",
            x=x,
            y=y,
            a=now[0],
            b=now[1],
        )
        need(now[0] in range(self.grid.columns), "The new fruit is beside the board.")
        return not is_new

    def arrow(self, key: str) -> None:
        x, y = self.cell("basket")
        self.tell("I pressed {key}.", key=key)
        self.paper.key(key)
        x = min(max(x + {"Left": -1, "Right": 1}[key], 0), self.grid.columns - 1)
        wrong = "I expected the basket in column {x}, row {y}, but it is at {a}, {b}."
        a, b = self.cell("basket")
        need((a, b) == (x, self.bottom), wrong, x=x, y=self.bottom, a=a, b=b)

    def drop(self, catch: bool) -> None:
        """Put the basket under the fruit or beside it, and let that fruit fall."""
        x = self.cell("fruit")[0]
        goal = x if catch else x + 1 if x < self.grid.columns - 1 else x - 1
        while (at := self.cell("basket")[0]) != goal:
            self.arrow("Left" if at > goal else "Right")
        self.tell("I caught a fruit." if catch else "I let a fruit fall past me.")
        self.caught, self.missed = self.caught + catch, self.missed + (not catch)
        while self.step():
            pass


@check("catch")
class Falls(Catch):
    ROUNDS = [{"seed": seed} for seed in range(1, 5)]
    columns: set[int]  # These two are of all the rounds.
    changes: bool

    def plan(self) -> Iterator[Move]:
        if self.round is self.ROUNDS[0]:
            Falls.columns, Falls.changes = set(), False
        yield from [("fall",)] * 2
        if self.round is self.ROUNDS[-1]:
            chance = len(self.columns) > 2 and self.changes
            need(chance, "Let chance pick the column of each new fruit.")

    def fall(self) -> None:
        self.tell("I watched the fruit.")
        before = self.cell("fruit")[0]
        while self.step():
            self.need_shown("fruit")
        self.columns.add(self.cell("fruit")[0])
        Falls.changes |= self.cell("fruit")[0] != before


@check("catch-basket")
class Basket(Catch):
    def plan(self) -> Iterator[Move]:
        for key in "Left", "Right", "Left":
            yield from [("arrow", key)] * (self.grid.columns + 1)

    def look(self) -> None:
        self.trial.sign(self.cell("basket"))
        try:
            self.need_shown("basket")
        except NotYet:  # The next tick may draw it.
            self.step()
            self.need_shown("basket")


@check("catch-score")
class Score(Catch):
    def plan(self) -> Iterator[Move]:
        for number in range(13):
            yield "drop", number not in (2, 7)

    def look(self) -> None:
        self.trial.sign(self.view.says(r"score\W*\d"))
        self.follow("I expected Score: {n}.", self.caught)


@check("catch-end")
class End(Score):
    first = 0.0  # Seconds for one move, in the first game.

    def plan(self) -> Iterator[Move]:
        for catches in "-+-++-", "---", "+-", "+--+-":
            yield from [("drop", sign == "+") for sign in catches]
            yield ("again",)

    def drop(self, catch: bool) -> None:
        if self.over:
            return
        super().drop(catch)
        self.over = self.missed == 3
        if self.caught + self.missed == 1:
            pause = min(self.pauses[1:4])
            self.first = pause if self.game == 1 else self.first
            need(pause > 0.93 * self.first, "It falls faster than in the first game.")

    def again(self) -> None:
        if self.over:
            self.tell("I waited after the end.")
            fruit = self.cell("fruit")
            self.wait(1.3)
            need(self.cell("fruit") == fruit, "The game is over, but the fruit moves.")
        self.tell("I pressed New game.")
        if self.asking:
            self.say_yes()
        else:
            self.press("New game", "new_game")
            self.say_yes()
        self.game, self.over, self.pauses = self.game + 1, False, []
        self.caught = self.missed = 0

    def look(self) -> None:
        self.trial.sign(self.ending())
        if self.over:
            need(
                self.ending(), "I missed 3 fruits, and looked for the words: Game over"
            )
        else:
            early = 'The window says "Game over", but my misses are only {n}.'
            need(not self.ending(), early, n=self.missed)
            self.follow("I expected Score: {n}.", self.caught)
