"""The things on a canvas. Coordinates are Tk's: (0, 0) in the center, y down."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from turtleclub.paper import fonts
from turtleclub.paper.images import Box
from turtleclub.paper.tk_names import TclError, hex_color

BOXED = ("rectangle", "oval", "arc")  # These are given by two corners.


@dataclass(eq=False, slots=True)
class Item:
    kind: str  # "polygon", "line", "text" or "image".
    coords: list[float]
    options: dict[str, Any]
    line: int = 0  # For text: the line of the script that wrote it.
    shape: str = ""  # Tk's own type. Rectangles, ovals and arcs are kept as polygons.
    corners: tuple[float, ...] = ()  # Of one of those.

    @classmethod
    def new(cls, shape: str, options: dict[str, Any]) -> "Item":
        if shape in BOXED:
            hollow = {"fill": "", "outline": "black"}
            return cls("polygon", [], hollow | options, 0, shape)
        return cls(shape, [], options, 0, shape)

    def place(self, coords: list[float]) -> None:
        boxed = self.shape in BOXED
        if len(coords) % 2 or (boxed and len(coords) != 4):
            wanted = "0 or 4" if boxed else "an even number"
            raise TclError(f"wrong # coordinates: expected {wanted}, got {len(coords)}")
        if boxed:
            (left, right), (top, bottom) = sorted(coords[::2]), sorted(coords[1::2])
            self.corners = left, top, right, bottom
            coords = self._edge(*self.corners)
        self.coords = coords or [0, 0]

    def _edge(
        self, left: float, top: float, right: float, bottom: float
    ) -> list[float]:
        if self.shape == "rectangle":
            return [left, top, right, top, right, bottom, left, bottom]
        x, y, arc = (left + right) / 2, (top + bottom) / 2, self.shape == "arc"
        start = float(self.options.get("start", 0))
        extent = float(self.options.get("extent", 90)) if arc else 360
        angles = [math.radians(start + extent * step / 48) for step in range(49)]
        points = [
            (x + (right - x) * math.cos(angle), y - (bottom - y) * math.sin(angle))
            for angle in angles
        ]
        style = self.options.get("style", "pieslice") if arc else "chord"
        points += {"pieslice": [(x, y)], "arc": points[::-1]}.get(style, [])
        return [number for point in points for number in point]

    @property
    def fill(self) -> str:
        return hex_color(self.options.get("fill", "black"))

    @property
    def outline(self) -> str:
        return hex_color(self.options.get("outline", ""))

    @property
    def width(self) -> float:
        """The width of a line, or of a polygon's outline."""
        return float(self.options.get("width", 1))

    @property
    def text(self) -> str:
        return str(self.options.get("text", ""))

    @property
    def font(self) -> fonts.Font:
        return fonts.parse(self.options.get("font", "Arial 10"))

    @property
    def lines(self) -> tuple[str, ...]:
        return fonts.wrap(self.text, self.font, self.options.get("width", 0))

    @property
    def points(self) -> list[tuple[float, float]]:
        return list(zip(self.coords[::2], self.coords[1::2], strict=True))

    @property
    def visible(self) -> bool:
        if self.options.get("state") == "hidden":
            return False
        if self.kind == "image":
            return bool(getattr(self.options.get("image"), "box", None))
        if self.kind == "text":
            return bool(self.text and self.fill)
        return bool(self.fill or self.outline)

    @property
    def box(self) -> Box:
        """Left, top, right and bottom."""
        xs, ys = self.coords[::2], self.coords[1::2]
        if self.kind == "image":
            width, height = getattr(self.options.get("image"), "size", (0, 0))
        elif self.kind == "text":
            font, lines = self.font, self.lines
            width = max(fonts.width(line, font) for line in lines)
            height = len(lines) * math.ceil(font.pixels * fonts.LINE_HEIGHT)
        else:
            return min(xs), min(ys), max(xs), max(ys)
        anchor = self.options.get("anchor", "center").replace("center", "")
        left = xs[0] - width * (0 if "w" in anchor else 1 if "e" in anchor else 0.5)
        top = ys[0] - height * (0 if "n" in anchor else 1 if "s" in anchor else 0.5)
        return left, top, left + width, top + height

    def overlaps(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Does this item's box meet that one?"""
        x0, y0, x1, y1 = self.box
        return x0 <= right and left <= x1 and y0 <= bottom and top <= y1

    def color_at(self, x: float, y: float) -> str:
        """Return the color that this line or polygon gives a point, if any."""
        reach = self.width / 2
        if self.kind not in ("line", "polygon") or not self._is_near(x, y, reach):
            return ""
        stroke = self.outline if self.kind == "polygon" else self.fill
        if stroke and self._is_on_edge(x, y, reach):
            return stroke
        return self.fill if self._holds(x, y) else ""

    def is_at(self, x: float, y: float) -> bool:
        """Is the mouse on this item? Tk lets it be a pixel off."""
        if self.options.get("state") in ("hidden", "disabled"):
            return False
        if self.kind in ("text", "image"):
            return self.visible and self._is_near(x, y, 1)
        reach = 1 + (self.width / 2 if self.kind == "line" or self.outline else 0)
        solid = self.fill or not self.corners  # A polygon is, even with no fill.
        return self._is_near(x, y, reach) and (
            self._is_on_edge(x, y, reach) or bool(solid and self._holds(x, y))
        )

    def _is_near(self, x: float, y: float, reach: float) -> bool:
        return self.overlaps(x - reach, y - reach, x + reach, y + reach)

    def _edges(self) -> Iterator[tuple[tuple[float, float], tuple[float, float]]]:
        points = self.points
        return pairwise(points + points[:1] if self.kind == "polygon" else points)

    def _is_on_edge(self, x: float, y: float, reach: float) -> bool:
        return any(_distance(complex(x, y), *edge) <= reach for edge in self._edges())

    def _holds(self, x: float, y: float) -> bool:
        crossings = sum(
            (y0 > y) != (y1 > y) and x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
            for (x0, y0), (x1, y1) in self._edges()
        )
        return self.kind == "polygon" and crossings % 2 == 1


def _distance(point: complex, a: tuple[float, float], b: tuple[float, float]) -> float:
    start, way = complex(*a), complex(*b) - complex(*a)
    along = min(1, max(0, ((point - start) / way).real)) if way else 0
    return abs(start + along * way - point)
