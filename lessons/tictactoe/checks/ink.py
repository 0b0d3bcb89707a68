"""Look at the marks in the cells. Cells are numbered from 0, in reading order."""

from collections.abc import Iterable
from math import isqrt

from freegames import vector

from turtleclub.checker.sight import Square, View, around
from turtleclub.checker.trial import Said, need
from turtleclub.paper import Paper
from turtleclub.paper.items import Item


def marks_in(sketch: str) -> dict[vector, str]:
    """Read a board that is written row by row: "XX./OO./..."."""
    return {
        vector(x, y): mark
        for y, row in enumerate(sketch.split("/"))
        for x, mark in enumerate(row)
        if mark in "XO"
    }


def _key(item: Item) -> object:
    # After a circle, the turtle's points are off by a hair.
    return item.kind, item.text, tuple(round(value, 1) for value in item.coords)


def holds(square: Square, item: Item) -> bool:
    """Is this item's middle in the square? One that spans cells is in none."""
    x, y, size = around(item)
    near = max(abs(x - square.x), abs(y - square.y)) < square.size / 2
    return near and size < square.size * 1.5


def is_ring(item: Item) -> bool:
    """Is this a part of the cursor? What a turtle fills or stamps is never hollow."""
    return item.kind == "polygon" and not item.fill


def points(items: list[Item], square: Square) -> set[tuple[int, int]]:
    """Return the corners of some items, measured from the center of a square."""
    return {
        (round(x - square.x + 0.01), round(-y - square.y + 0.01))
        for item in items
        for x, y in item.points
    }


def colors(items: list[Item]) -> set[str]:
    return {color for item in items for color in (item.fill, item.outline) if color}


class Cells:
    """A board in a window. Its ink is what shows there now, and did not when empty."""

    paper: Paper
    _empty: frozenset[object] = frozenset()

    @property
    def squares(self) -> list[Square]:
        raise NotImplementedError

    def place(self, number: int) -> dict[str, int]:
        """Return the blanks of "column {x}, row {y}"."""
        y, x = divmod(number, isqrt(len(self.squares)))
        return {"x": x, "y": y}

    def click(self, *numbers: int) -> None:
        for number in numbers:
            self.paper.click(*self.squares[number][:2])

    def see_empty(self, but: Iterable[Square] = ()) -> None:
        """Take the board as it is now to be empty, but for marks in some squares."""
        items = self.paper.items()
        for square in but:
            small = [it for it in items if around(it).size < square.size * 0.9]
            items = [it for it in items if not (it in small and holds(square, it))]
        self._empty = frozenset(map(_key, items))

    def added(self) -> list[Item]:
        view = View(self.paper)
        new = [it for it in view.items if _key(it) not in self._empty]
        return [it for it in new if not is_ring(it) and view.shows(it)]

    def ink(self) -> list[list[Item]]:
        added = self.added()
        return [[it for it in added if holds(square, it)] for square in self.squares]

    def shape(self, number: int) -> object:
        """Return something that is equal for marks that look alike, color aside."""
        items = self.ink()[number]
        kinds = {(item.kind, item.text) for item in items}
        return points(items, self.squares[number]), kinds, len(items)

    def need_marks(self, did: Said, numbers: Iterable[int]) -> None:
        """These cells must show a mark, and no others."""
        wanted, ink = set(numbers), self.ink()
        for number in sorted(wanted):
            missing = "I expected a mark in column {x}, row {y}, but saw none."
            need(ink[number], did, missing, **self.place(number))
        for number in sorted(set(range(len(ink))) - wanted):
            extra = "I expected column {x}, row {y} to be empty, but saw ink there."
            need(not ink[number], did, extra, **self.place(number))

    def need_neat(self, did: Said) -> None:
        """Each mark must stay in its cell, with no line that leads to it."""
        stray = "A line runs out of its cell. Is the mark too big, or is the pen down?"
        big = "A shape is too big for its cell. For a stamp, try turtle.shapesize(2)."
        squares = self.squares
        for item in self.added():
            square = next((each for each in squares if holds(each, item)), None)
            if square and item.kind in ("line", "polygon"):
                reach = max(max(map(abs, at)) for at in points([item], square))
                fault = stray if item.kind == "line" else big
                need(reach <= square.size * 0.52, did, fault)
            elif item.kind == "line":
                need(False, did, stray)
            elif item.kind == "polygon":
                x, y, _ = around(item)
                need((round(x), round(y)) not in _centers(squares), did, big)


def _centers(squares: list[Square]) -> set[tuple[int, int]]:
    return {(round(square.x), round(square.y)) for square in squares}
