"""Read a board off the window: what each of its cells shows, however it was drawn."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, TypeVar

from turtleclub.checker import sight
from turtleclub.checker.sight import Square, View, around, color_at, form
from turtleclub.paper.still import Still

Cell = tuple[int, int]  # Column and row, from the top left.
Board = dict[Cell, Square]
Key = TypeVar("Key")
# Where a cell's face is looked at. This leaves out its rim, where a frame may be.
SPOTS = list(product([n * 0.0937 + 0.003 for n in range(-3, 4)], repeat=2))
PICTURE = "#010203"  # Any color will do for a picture, which is among the marks.


def of_grid(grid: Any) -> Board:
    size = grid.size
    return {
        (x, y): Square(grid.left + (x + 0.5) * size, grid.top - (y + 0.5) * size, size)
        for y in range(grid.rows)
        for x in range(grid.columns)
    }


def place(cell: Cell) -> dict[str, int]:
    """Return the blanks of "column {x}, row {y}"."""
    return {"x": cell[0], "y": cell[1]}


def spell(board: Mapping[Cell, object]) -> str:
    """Return a board as lines of a message, for a fixed font."""
    words = {cell: str(board[cell])[:12] for cell in board}
    wide = max(map(len, words.values()))
    columns, rows = (range(max(part) + 1) for part in zip(*board, strict=True))
    lines = [" ".join(words[x, y].rjust(wide) for x in columns) for y in rows]
    return "".join(f"\n    {line}" for line in lines) + "\n"


class Look:
    """What one cell shows. Most cells are as a moment ago, and keep their Look."""

    def __init__(
        self, square: Square, near: tuple[Still, ...], background: str
    ) -> None:
        self.square, self._near, self._background = square, near, background

    @cached_property
    def drawn(self) -> list[Still]:
        """All that has its middle in the cell and is not much bigger, seen or not."""
        x, y, size = self.square
        places = zip(self._near, map(around, self._near), strict=True)
        return [
            item
            for item, at in places
            if max(abs(at.x - x), abs(at.y - y)) < size / 2 and at.size < size * 1.5
        ]

    @cached_property
    def things(self) -> list[Still]:
        """What shows of that, bottom first. The toolbox's ring is left out."""
        near, background = self._near, self._background
        seen = [it for it in self.drawn if sight.stands_out(it, near, background)]
        pairs = sight.piles(tuple(it for it in seen if it.kind == "text"))
        lost = {item for pair in pairs for item in pair}
        return [it for it in seen if not (it in lost or is_ring(it))]

    @property
    def ringed(self) -> bool:
        return any(map(is_ring, self.drawn))

    @cached_property
    def forms(self) -> dict[object, Still]:
        """Those things by their forms, which are the same in any cell and color."""
        return {form(it, self.square.x, -self.square.y): it for it in self.things}

    @cached_property
    def key(self) -> frozenset[object]:
        """This is equal for two cells that look the same."""
        return frozenset((at, it.fill, it.outline) for at, it in self.forms.items())

    def color(self, across: float = 0, down: float = 0) -> str:
        """Return the color at a point, which is given in cells from the center."""
        x, y, size = self.square
        found = color_at(self._near, x + across * size, down * size - y)
        return self._background if found is None else found or PICTURE

    @cached_property
    def paint(self) -> str:
        """The color of the cell itself: of the biggest thing in it."""
        big = [it for it in self.drawn if around(it).size > 0.6 * self.square.size]
        tiles = [it for it in reversed(big) if it.fill and it.kind != "text"]
        tile = max(tiles, key=lambda it: round(around(it).size), default=None)
        return tile.fill if tile else self.color()

    @cached_property
    def spots(self) -> tuple[str, ...]:
        """The colors of the cell's middle, without what is small or thin."""
        broad = tuple(it for it in self._near if not self._is_fine(it))
        plain = Look(self.square, broad, self._background)
        return tuple(plain.color(*spot) for spot in SPOTS)

    @cached_property
    def marks(self) -> frozenset[object]:
        """What is small or thin in the middle, wherever it lies there."""
        x, y, size = self.square

        def is_inner(item: Still) -> bool:
            points = [*item.points[::4], (around(item).x, -around(item).y)]
            reach = size * (0.5 if item.kind in ("text", "image") else 0.38)
            return any(max(abs(a - x), abs(b + y)) < reach for a, b in points)

        def is_frame(item: Still) -> bool:
            return (
                item.kind == "line"
                and all(
                    max(abs(a - x), abs(b + y)) > size * 0.38
                    for a, b in item.points[:5]
                )
                and len(item.points) in (4, 5, 6)
            )

        return frozenset(
            form(it, *it.points[0], colors=True)
            for it in self.things
            if (it.kind == "image" or self._is_fine(it))
            and is_inner(it)
            and not is_frame(it)
        )

    @property
    def face(self) -> object:
        """Like `key`, but blind to the rim, and to how the cell was drawn."""
        return self.spots, self.marks

    def _is_fine(self, item: Still) -> bool:
        """Could this slip through between the spots?"""
        if item.kind == "image":
            return False
        if item.kind == "text" or around(item).size < self.square.size * 0.4:
            return True
        hollow = item.kind == "line" or not item.fill
        return hollow and item.width < self.square.size / 10


def is_ring(item: Still) -> bool:
    """What a turtle fills or stamps is never hollow."""
    return item.kind == "polygon" and not item.fill


_look = lru_cache(maxsize=4096)(Look)


def look(view: View, square: Square) -> Look:
    x, y, reach = square.x, -square.y, square.size * 0.45
    near = view.near((x - reach, y - reach, x + reach, y + reach))
    return _look(square, near, view.background)


def read(view: View, board: Mapping[Key, Square]) -> dict[Key, Look]:
    return {cell: look(view, square) for cell, square in board.items()}


def changed(before: Mapping[Cell, Look], after: Mapping[Cell, Look]) -> set[Cell]:
    return {cell for cell in before if before[cell].face != after[cell].face}


def colors(items: Iterable[Still]) -> set[str]:
    return {color for item in items for color in (item.fill, item.outline) if color}
