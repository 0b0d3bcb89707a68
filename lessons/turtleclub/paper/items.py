"""The things on a canvas. Coordinates are Tk's: (0, 0) in the center, y down."""

import math
from dataclasses import dataclass
from typing import Any

from turtleclub.paper import fonts
from turtleclub.paper.images import Box
from turtleclub.paper.names import hex_color


@dataclass(eq=False)
class Item:
    kind: str  # "polygon", "line", "text" or "image".
    coords: list[float]
    options: dict[str, Any]
    line: int = 0  # For text: the line of the script that wrote it.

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

    def color_at(self, x: float, y: float) -> str:
        """Return the color that this line or polygon gives a point, if any."""
        if self.kind not in ("line", "polygon"):
            return ""
        left, top, right, bottom = self.box
        reach = self.width / 2
        if not (left - reach <= x <= right + reach):
            return ""
        if not (top - reach <= y <= bottom + reach):
            return ""
        points = self.points
        closed = points + points[:1] if self.kind == "polygon" else points
        edges = list(zip(closed, closed[1:], strict=False))
        stroke = self.outline if self.kind == "polygon" else self.fill
        if stroke and any(_distance(complex(x, y), *edge) <= reach for edge in edges):
            return stroke
        crossings = sum(
            (y0 > y) != (y1 > y) and x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
            for (x0, y0), (x1, y1) in edges
        )
        return self.fill if self.kind == "polygon" and crossings % 2 else ""


def _distance(point: complex, a: tuple[float, float], b: tuple[float, float]) -> float:
    start, way = complex(*a), complex(*b) - complex(*a)
    along = min(1, max(0, ((point - start) / way).real)) if way else 0
    return abs(start + along * way - point)
