"""Play Snake with its keys, at any step of the build."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from freegames import vector

from turtleclub.checker import boards, table
from turtleclub.checker.sight import Square, alike
from turtleclub.checker.trial import need
from turtleclub.messages import say, tr

Cell = tuple[int, int]  # Counted from the center. y grows upward.
ARROWS = {"Up": (0, 1), "Left": (-1, 0), "Down": (0, -1), "Right": (1, 0)}
SHOULD_GO = {
    "Up": say("The head should go one cell toward the top."),
    "Left": say("The head should go one cell toward the left."),
    "Down": say("The head should go one cell toward the bottom."),
    "Right": say("The head should go one cell toward the right."),
}
PATIENCE = 2  # Seconds.


def beside(cell: Cell, key: str) -> Cell:
    return cell[0] + ARROWS[key][0], cell[1] + ARROWS[key][1]


class Table(table.Table):
    NEEDS = "SIZE EDGE game.head game.aim game.body game.food"
    SMALL = [{}]
    MOUSE = False
    asking = in_menu = False

    def name(self, name: str) -> Any:
        """Return a variable that the lesson has named."""
        owner, _, part = name.partition(".")
        found = self.paper.names.get(owner)
        found = getattr(found, part, None) if part else found
        need(found is not None, "I looked for {name}, and did not find it.", name=name)
        return found

    @property
    def reach(self) -> int:
        """How many cells there are from the center to a wall."""
        return int(self.name("EDGE") // self.name("SIZE"))

    def _cell(self, point: Any) -> Cell:
        need(isinstance(point, vector), "I expected a vector: {seen}.", seen=point)
        x, y = point / self.name("SIZE")
        between = x != round(x) or y != round(y)
        need(not between, "This point is between two cells: {seen}.", seen=point)
        return round(x), round(y)

    @property
    def head(self) -> Cell:
        return self._cell(self.name("game.head"))

    @property
    def body(self) -> list[Cell]:
        return list(map(self._cell, self.name("game.body")))

    @property
    def food(self) -> Cell:
        return self._cell(self.name("game.food"))

    def is_inside(self, cell: Cell) -> bool:
        return all(-self.reach <= part < self.reach for part in cell)

    def square(self, cell: Cell) -> Square:
        size = self.name("SIZE")
        return Square((cell[0] + 0.5) * size, (cell[1] + 0.5) * size, size)

    def color(self, cell: Cell) -> str:
        return boards.look(self.view, self.square(cell)).color()

    @property
    def field(self) -> str:
        """The color that most corners of the field have."""
        ends = -self.reach, self.reach - 1
        colors = [self.color((x, y)) for x in ends for y in ends]
        return max(colors, key=colors.count)

    def shows(self, cell: Cell) -> bool:
        return not alike(self.color(cell), self.field)

    def plant(self, **cells: Cell | list[Cell]) -> None:
        """Set parts of the state, in cells, if the game has them yet."""
        game, size = self.name("game"), self.name("SIZE")
        for name, at in cells.items():
            if hasattr(game, name) and isinstance(at, list):
                setattr(game, name, [vector(*each) * size for each in at])
            elif hasattr(game, name):
                setattr(game, name, vector(*at) * size)
        self.paper.note("plant")

    def hide_food(self) -> None:
        self.plant(food=(-self.reach, -self.reach))

    def time_a_move(self) -> float | None:
        """Wait for the head to move, and return the seconds that it took."""
        before, desk = self.head, self.paper.desk
        began = desk.now
        while desk.now < began + PATIENCE and self.is_alive:
            due = min((due for due, _ in desk.timers.values()), default=desk.now + 0.01)
            self.paper.wait(min(max(due - desk.now, 0.001) + 1e-9, PATIENCE))
            if self.head != before:
                return desk.now - began
        return None

    def pace(self) -> float:
        """Return the seconds between two moves."""
        self.time_a_move()
        start, seconds = self.head, [self.time_a_move() for _ in range(2)]
        need(
            all(seconds),
            "I waited, but the snake did not move on by itself. "
            "Is tick() called, above turtle.done()?",
        )
        return sum(filter(None, seconds)) / math.dist(start, self.head)

    def go(self, key: str, arrow: str = "") -> None:
        """Press a key, and see the head go one cell that way, at once or soon."""
        before = self.head
        self.paper.key(key)
        if self.head == before:
            self.time_a_move()
        arrow, did = arrow or key, say("I pressed {key}.", key=key)
        need(self.head == beside(before, arrow), did, SHOULD_GO[arrow])

    def eat(self, times: int) -> None:
        """Eat along the rows, with the food put in front of the head each time."""
        for _ in range(times):
            x, y = self.head
            key = "Left" if y % 2 else "Right"
            key = key if self.is_inside(beside((x, y), key)) else "Up"
            self.plant(food=beside((x, y), key))
            self.go(key)

    def to_wall(self, key: str) -> Cell:
        """Drive to the last cell before a wall, and return that."""
        x, y = (self.reach - 2 if d > 0 else d * (self.reach - 1) for d in ARROWS[key])
        self.plant(head=(x, y), aim=(0, 0), body=[])
        self.hide_food()
        self.go(key)
        return self.head

    def is_stopped(self) -> bool:
        return self.time_a_move() is None

    # What every whole game must be able to do.

    @property
    def playing(self) -> bool:
        return False  # A new game is always the safest start.

    def new_game(self) -> None:
        self.paper.key("space")

    def move(self, by_key: bool) -> None:
        self.hide_food()
        self.go("Up")

    def endings(self) -> list[Callable[[], object]]:
        return [self.bite]

    def bite(self) -> None:
        self.plant(head=(0, 0), aim=(1, 0))
        self.plant(body=[(2, 1), (1, 1), (0, 1), (-1, 1), (-1, 0)])
        self.hide_food()
        self.go("Up")

    def pieces(self) -> Mapping[Square, object]:
        return {self.square(self.head): tr("the head")}
