"""What each cell of a board looks like, however it was drawn."""

from itertools import product
from typing import NamedTuple

from turtleclub.checker.sight import Square, View, alike, around
from turtleclub.paper.items import Item

from .lattice import Board, Cell

# Where a cell is looked at. This leaves out its rim, where a ring or a frame may be.
SPOTS = list(product([n * 0.0937 + 0.003 for n in range(-3, 4)], repeat=2))
REACH = 0.3


class Look(NamedTuple):
    colors: tuple[str, ...]  # One for each of SPOTS.
    marks: frozenset[tuple[object, ...]]  # Text, pictures, and what is small or thin.

    def added_to(self, empty: "Look") -> frozenset[object]:
        """Return the colors and marks that an empty cell does not have."""
        pairs = zip(self.colors, empty.colors, strict=True)
        return frozenset({new for new, old in pairs if new != old}) | (
            self.marks - empty.marks
        )


Looks = dict[Cell, Look]


def changed(before: Looks, after: Looks) -> set[Cell]:
    return {cell for cell in before if before[cell] != after[cell]}


class CellReader:
    """Looks at cells, and remembers: most of them are the same as a moment ago."""

    def __init__(self) -> None:
        self._known: dict[object, Look] = {}

    def read(self, view: View, board: Board) -> Looks:
        # What is drawn again on top of itself counts once.
        newest = {_signature(item): item for item in reversed(view.items)}
        drawn = [(key, it, _extent(it)) for key, it in reversed(newest.items())]
        looks = {}
        for cell, square in board.items():
            x, y, reach = square.x, -square.y, square.size * REACH
            near = {
                key: item
                for key, item, (left, top, right, bottom) in drawn
                if left - reach < x < right + reach and top - reach < y < bottom + reach
            }
            same = square, view.background, tuple(near)
            if same not in self._known:
                self._known[same] = _look([*near.values()], square, view.background)
            looks[cell] = self._known[same]
        return looks


def _picture(item: Item) -> object:
    image = item.options.get("image")
    return image and (hash(image.data), image.box)


def _signature(item: Item) -> object:
    paint = [item.options.get(name) for name in ("fill", "outline", "width", "text")]
    return item.kind, tuple(item.coords), tuple(paint), _picture(item)


def _extent(item: Item) -> tuple[float, float, float, float]:
    (left, top, right, bottom), rim = item.box, item.width / 2
    return left - rim, top - rim, right + rim, bottom + rim


def _paint(items: list[Item], x: float, y: float) -> str:
    """Return the color that the topmost of these items gives a point, if any."""
    for item in reversed(items):
        if item.kind == "image":
            left, top, right, bottom = item.box
            if left <= x <= right and top <= y <= bottom:
                return "#010203"  # Any color will do. The picture is among the marks.
        elif color := item.color_at(x, y):
            return color
    return ""


def _is_fine(item: Item, square: Square) -> bool:
    """Could this slip through between the spots?"""
    if item.kind in ("text", "image") or around(item).size < square.size * 0.4:
        return True
    hollow = item.kind == "line" or not item.fill
    return hollow and item.width < square.size / 10


def _look(items: list[Item], square: Square, background: str) -> Look:
    fine = [item for item in items if _is_fine(item, square)]
    broad = [item for item in items if item not in fine]
    colors = [
        _paint(broad, square.x + across * square.size, down * square.size - square.y)
        for across, down in SPOTS
    ]
    marks = set()
    for item in fine:
        at = items.index(item)
        under = [each for each in items[:at] if each in broad]
        own = item.fill or item.outline
        for x, y in _spots_on(item, square):
            lost = alike(own, _paint(under, x, y) or background)
            if (item.kind == "image" or not lost) and not _paint(items[at + 1 :], x, y):
                marks.add(_mark(item))
                break
    return Look(tuple(color or background for color in colors), frozenset(marks))


def _spots_on(item: Item, square: Square) -> list[tuple[float, float]]:
    """Return some points of an item that lie well inside a cell."""
    x, y, _ = around(item)
    if item.kind in ("text", "image"):
        points, reach = [(x, -y)], 0.5
    else:
        (x0, y0), (x1, y1) = item.points[0], item.points[min(1, len(item.points) - 1)]
        points, reach = [((x0 + x1) / 2, (y0 + y1) / 2), *item.points[::4]], 0.38
    return [
        (x, y)
        for x, y in points
        if max(abs(x - square.x), abs(y + square.y)) < square.size * reach
    ]


def _mark(item: Item) -> tuple[object, ...]:
    """Describe an item, leaving out where it is."""
    x0, y0 = item.points[0]
    # After a circle, the turtle's points are off by a hair.
    form = {(round(x - x0 + 0.01), round(y - y0 + 0.01)) for x, y in item.points}
    paint = item.fill, item.outline, round(item.width)
    return frozenset(form), paint, item.text, _picture(item)
