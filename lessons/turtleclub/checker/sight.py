"""What a player sees in the window, whatever code drew it."""

import math
import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from turtleclub.advice.problem import Scene
from turtleclub.messages import say
from turtleclub.paper import Paper
from turtleclub.paper.items import Item
from turtleclub.paper.svg import svg

ALIKE = 25  # Colors that are nearer than this, out of 441, look the same.
UNREADABLE = 45  # Letters are thin, so they need more.
MOST_MOVES, MOST_ITEMS = 12, 2500  # In a scene.
UNSEEN = "unseen"  # After such a move, the window has nothing to do with the fault.
MOVES = {
    "click": "I clicked at x = {0:.0f}, y = {1:.0f}.",
    "press": "I pressed the button {0}.",
    "key": "I pressed the key {0}.",
    "wait": "I waited {0:g} s.",
    "answer": "I answered {0} to a box that said: {1:.100}",
    "close": "I closed the window.",
    "plant": "I laid out a board of my own.",
    "call": "I called your function {0}.",
}


class Square(NamedTuple):
    """A part of the window, such as a cell. Its center is in turtle's pixels."""

    x: float
    y: float
    size: float


def alike(one: str, other: str, within: int = ALIKE) -> bool:
    """Do these two "#rrggbb" look the same?"""
    return math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:])) < within


def numbers_in(text: str) -> list[float]:
    """Return the numbers in some text. A dash straight after a word is no minus."""
    found = re.findall(r"(?:(?<![A-Za-z0-9])-)?\d+(?:[.,]\d+)?", text)
    return [float(number.replace(",", ".")) for number in found]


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


class View:
    """The window at one moment."""

    def __init__(self, paper: Paper) -> None:
        self.size, self.background = paper.size, paper.background
        self.items, self._popups = paper.items(), paper.popups()
        self._boxes = [item.box for item in self.items]

    def _color(self, x: float, y: float, indexes: Iterable[int]) -> str | None:
        """Return the first color that these items give a point. A picture's is ""."""
        for index in indexes:
            (left, top, right, bottom), item = self._boxes[index], self.items[index]
            reach = item.width / 2 if item.kind == "line" else 4
            if (
                left - reach <= x <= right + reach
                and top - reach <= y <= bottom + reach
            ):
                if item.kind == "image":
                    return ""
                if color := item.color_at(x, y):
                    return color
        return None

    def shows(self, item: Item) -> bool:
        """Is some of it in the window, uncovered, and unlike what lies under it?"""
        index = self.items.index(item)
        for x, y in _samples(item):
            own = item.fill if item.kind == "text" else item.color_at(x, y)
            if abs(x) > self.size[0] / 2 or abs(y) > self.size[1] / 2:
                continue
            if not (own or item.kind == "image"):
                continue
            if self._color(x, y, range(index + 1, len(self.items))) is not None:
                continue
            under = self._color(x, y, reversed(range(index)))
            within = UNREADABLE if item.kind == "text" else ALIKE
            if (
                not own
                or under == ""
                or not alike(own, under or self.background, within)
            ):
                return item.kind != "text" or item.font.pixels >= 6
        return False

    def texts(self) -> list[str]:
        """Return each text that can be read, from the oldest to the newest."""
        drawn = [it.text for it in self.items if it.kind == "text" and self.shows(it)]
        return drawn + self._popups

    def numbers(self) -> list[float]:
        """Return the numbers in those texts, whatever words stand round them."""
        return numbers_in("\n".join(self.texts()))

    def words(self) -> set[str]:
        """Return those texts without their numbers."""
        return {re.sub(r"\d+", "", text).strip() for text in self.texts()} - {""}

    def inside(self, square: Square) -> list[Item]:
        """Return what shows in a square and is not much bigger, bottom first."""
        return [item for item in self._drawn_in(square) if self.shows(item)]

    def _drawn_in(self, square: Square) -> list[Item]:
        found = []
        for item, (left, top, right, bottom) in zip(
            self.items, self._boxes, strict=True
        ):
            off = abs((left + right) / 2 - square.x), abs((top + bottom) / 2 + square.y)
            small = max(right - left, bottom - top) < square.size * 1.5
            if max(off) < square.size / 2 and small:
                found.append(item)
        return found

    def look(self, square: Square, colors: bool = True) -> frozenset[object]:
        """Return something that is equal for two squares that look the same."""
        return frozenset(_key(item, square, colors) for item in self.inside(square))

    def whole(self, squares: Iterable[Square] = ()) -> frozenset[object]:
        """Return something that is equal for two moments that are drawn the same.

        With `squares`, only what is drawn in them counts.
        """
        within = [item for square in squares for item in self._drawn_in(square)]
        everything = [_key(it, Square(0, 0, 0), True) for it in within or self.items]
        return frozenset([self.background, *everything])


def _key(item: Item, origin: Square, colors: bool) -> object:
    # After a circle, the turtle's points are off by a hair.
    points = [
        (round(x - origin.x + 0.01), round(y + origin.y + 0.01)) for x, y in item.points
    ]
    paint = (item.fill, item.outline) if colors else ()
    picture = getattr(item.options.get("image"), "box", None)
    font = item.font if item.kind == "text" else None
    return item.kind, tuple(points), round(item.width), item.text, font, picture, paint


def scene(paper: Paper | None) -> Scene | None:
    """Return the window and the last moves, if there is a window to show."""
    if not paper or not paper.desk.canvas or len(paper.items()) > MOST_ITEMS:
        return None
    if paper.moves and paper.moves[-1][0] == UNSEEN:
        return None
    moves = []
    for kind, same in groupby(paper.moves, key=lambda move: move[0]):
        details = [move[1:] for move in same]
        if kind == "wait":
            details = [(round(sum(seconds for seconds, *_ in details), 1),)]
        for each in details if kind in MOVES else []:
            moves.append(say(MOVES[kind], **{str(n): it for n, it in enumerate(each)}))
    if len(moves) > MOST_MOVES:
        moves[:-MOST_MOVES] = [say("I played for a while. These were my last moves.")]
    return Scene(svg(paper), tuple(moves))
