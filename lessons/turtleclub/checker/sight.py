"""What a player can see and read in the window, whatever code drew it."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from turtleclub.checker.words import in_english
from turtleclub.paper import Paper
from turtleclub.paper.images import Box
from turtleclub.paper.items import Item
from turtleclub.paper.still import Still, still

ALIKE = 25  # Colors that are nearer than this, out of 441, look the same.
UNREADABLE = 45  # Letters are thin, so they need more.
PILED = 0.4  # Two texts that share this much of the smaller one cannot be read.
MOST_TEXTS = 300  # Of more, only the newest are compared with each other.


class Square(NamedTuple):
    """A part of the window, such as a cell. Its center is in turtle's pixels."""

    x: float
    y: float
    size: float


class Line(NamedTuple):
    text: str
    place: object  # This is equal for two lines that are written at one point.


def apart(one: str, other: str) -> float:
    """Return how far two "#rrggbb" are from each other."""
    return math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))


def alike(one: str, other: str, within: int = ALIKE) -> bool:
    return apart(one, other) < within


def around(item: Item) -> Square:
    left, top, right, bottom = item.box
    # A dot is a thick line with no length.
    size = max(right - left, bottom - top) + (item.width if item.kind == "line" else 0)
    return Square((left + right) / 2, -(top + bottom) / 2, size)


def _samples(item: Item) -> list[tuple[float, float]]:
    """Return some points that may be on an item, with y going down."""
    left, top, right, bottom = item.box
    shares = (0.5, 0.25, 0.75, 0.08, 0.92)
    points = item.points[:: len(item.points) // 8 or 1]
    between = [
        ((x0 + x1) / 2, (y0 + y1) / 2)
        for (x0, y0), (x1, y1) in zip(points, points[1:], strict=False)
    ]
    lattice = [
        (left + (right - left) * across, top + (bottom - top) * down)
        for across in shares
        for down in shares
    ]
    if item.kind == "line":
        rim = item.width * 0.45
        return between + points + [(x + rim, y) for x, y in points[:1]]
    return lattice + between if item.kind == "polygon" else lattice[:1]


def color_at(items: Sequence[Item], x: float, y: float) -> str | None:
    """Return the color that the topmost item gives a point. A picture's is ""."""
    for item in reversed(items):
        if item.kind == "image" and item.overlaps(x, y, x, y):
            return ""
        if color := item.color_at(x, y):
            return color
    return None


@lru_cache(maxsize=4096)
def stands_out(item: Still, near: tuple[Still, ...], background: str) -> bool:
    """Is some of it uncovered, and unlike what lies under it? It is among `near`."""
    at = near.index(item)
    for x, y in _samples(item):
        own = item.fill if item.kind == "text" else item.color_at(x, y)
        if (own or item.kind == "image") and color_at(near[at + 1 :], x, y) is None:
            under = color_at(near[:at], x, y)
            within = UNREADABLE if item.kind == "text" else ALIKE
            if not own or under == "" or not alike(own, under or background, within):
                return item.kind != "text" or item.font.pixels >= 6
    return False


@lru_cache(maxsize=1024)
def piles(texts: tuple[Still, ...]) -> list[tuple[Still, Still]]:
    """Return the texts that lie over each other. A shadow, with its words, is none."""

    def share(one: Box, other: Box, axis: int) -> float:
        (a, b), (c, d) = one[axis::2], other[axis::2]
        return (min(b, d) - max(a, c)) / (min(b - a, d - c) or 1)

    return [
        (one, other)
        for one, other in combinations(texts[-MOST_TEXTS:], 2)
        if share(one.box, other.box, 1) > PILED < share(one.box, other.box, 0)
        and one.text != other.text
    ]


class View:
    """The window at one moment."""

    def __init__(self, paper: Paper) -> None:
        self.size, self.background = paper.size, paper.background
        self.popups = paper.popups()
        # What is drawn again on top of itself counts once.
        self.items = [*dict.fromkeys(map(still, reversed(paper.items())))][::-1]
        self._extents = [(item, *item.extent) for item in self.items]

    def near(self, box: Box) -> tuple[Still, ...]:
        """Return all that is drawn in this box, from the bottom to the top."""
        x0, y0, x1, y1 = box
        return tuple(
            [
                item
                for item, left, top, right, bottom in self._extents
                if left <= x1 and x0 <= right and top <= y1 and y0 <= bottom
            ]
        )

    def shows(self, item: Still) -> bool:
        right, bottom = self.size[0] / 2, self.size[1] / 2
        x, y, _ = around(item)
        box = (x, -y, x, -y) if item.kind == "text" else item.extent
        inside = box[0] < right > -box[2] and box[1] < bottom > -box[3]
        return inside and stands_out(item, self.near(box), self.background)

    @cached_property
    def _written(self) -> tuple[Still, ...]:
        return tuple(it for it in self.items if it.kind == "text" and self.shows(it))

    @property
    def piled(self) -> list[tuple[Still, Still]]:
        return piles(self._written)

    def readable(self) -> list[Still]:
        lost = {item for pair in self.piled for item in pair}
        return [item for item in self._written if item not in lost]

    def texts(self) -> list[str]:
        """Return each text that can be read, from the oldest to the newest."""
        return [item.text for item in self.readable()] + self.popups

    def lines(self, but: Iterable[Still] = ()) -> list[Line]:
        skip = set(but)
        placed = [
            (it.text, tuple(it.coords)) for it in self.readable() if it not in skip
        ]
        return [
            Line(line, (place, row))
            for text, place in placed + [(text, ()) for text in self.popups]
            for row, line in enumerate(text.splitlines())
        ]

    def words(self) -> set[str]:
        """Return those texts without their numbers."""
        return {re.sub(r"\d+", "", text).strip() for text in self.texts()} - {""}

    def says(self, pattern: str) -> re.Match[str] | None:
        """Find the newest words like these, in capitals or not, and in any language."""
        shown = "\n".join(self.texts())
        for text in in_english(shown), shown:
            if found := list(re.finditer(pattern, text, re.IGNORECASE)):
                return found[-1]
        return None

    def line_with(self, pattern: str) -> str:
        """Return the newest line that says so, in its own words."""
        lines = "\n".join(self.texts()).split("\n")
        found = [
            it for it in lines if re.search(pattern, in_english(it), re.IGNORECASE)
        ]
        return found[-1].strip() if found else ""

    def whole(self) -> frozenset[object]:
        """Return something that is equal for two moments that are drawn the same."""
        return frozenset(
            [self.background, *[form(it, colors=True) for it in self.items]]
        )


def form(item: Still, x: float = 0, y: float = 0, colors: bool = False) -> object:
    """Describe an item as seen from a point, whose y goes down."""
    # After a circle, the turtle's points are off by a hair.
    points = tuple((round(a - x + 0.01), round(b - y + 0.01)) for a, b in item.points)
    paint = (item.fill, item.outline) if colors else ()
    font = item.font if item.kind == "text" else None
    return item.kind, points, round(item.width), item.text, font, item.picture, paint
