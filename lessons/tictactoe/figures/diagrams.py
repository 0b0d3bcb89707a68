"""The diagrams that explain an idea. Here y goes down, as it does in SVG."""

import math
from html import escape

from freegames import vector

from turtleclub.messages import tr

INK, PALE, TEAL, ORANGE, GLOW = "#22303c", "#aab3ba", "#0b6e75", "#c2410c", "#fff1c2"


def sheet(width: float, height: float, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}"'
        f' viewBox="0 0 {width:g} {height:g}" stroke-linecap="round"'
        ' font-family="Arial, Helvetica, sans-serif">\n'
        '<rect width="100%" height="100%" fill="#ffffff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def text(
    x: float, y: float, words: str, color: str = INK, size: int = 17, at: str = "middle"
) -> str:
    style = f'fill="{color}" font-size="{size}" text-anchor="{at}"'
    if color != INK:
        style += ' font-weight="bold"'
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, fill: str = "none") -> str:
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<rect {place} fill="{fill}" stroke="{PALE}" stroke-width="2"/>'


def dot(x: float, y: float, color: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="7" fill="{color}"/>'


def arrow(x0: float, y0: float, x1: float, y1: float, color: str) -> str:
    length = math.hypot(x1 - x0, y1 - y0)
    dx, dy = (x1 - x0) / length * 5, (y1 - y0) / length * 5
    x, y = x1 - 2 * dx, y1 - 2 * dy
    path = f"M{x0:.1f} {y0:.1f}L{x1:.1f} {y1:.1f}"
    path += f"M{x - dy:.1f} {y + dx:.1f}L{x1:.1f} {y1:.1f}L{x + dy:.1f} {y - dx:.1f}"
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="3"/>'


def board(x: float, y: float, size: int, width: float, lit: list[vector]) -> list[str]:
    cells = [vector(column, row) for row in range(size) for column in range(size)]
    fills = [GLOW if cell in lit else "none" for cell in cells]
    return [
        box(x + cell.x * width, y + cell.y * width, width, width, fill)
        for cell, fill in zip(cells, fills, strict=True)
    ]


def name(cell: vector) -> str:
    return f"vector({cell.x}, {cell.y})"


def cells() -> str:
    parts = board(70, 36, 3, 110, [vector(2, 1)])
    for a in range(3):
        parts.append(text(125 + a * 110, 24, tr("column {n}", n=a), TEAL))
        parts.append(text(36, 97 + a * 110, tr("row {n}", n=a), ORANGE))
        for b in range(3):
            parts.append(text(125 + a * 110, 97 + b * 110, name(vector(a, b)), INK, 14))
    return sheet(410, 376, parts)


def lines() -> str:
    starts = [vector(0, 1), vector(2, 0), vector(0, 0), vector(2, 0)]
    steps = [vector(1, 0), vector(0, 1), vector(1, 1), vector(-1, 1)]
    parts = []
    for number, (start, step) in enumerate(zip(starts, steps, strict=True)):
        corner = vector(16 + number * 166, 10)
        line = [start + step * count for count in range(3)]
        parts += board(corner.x, corner.y, 3, 46, line)
        centers = [corner + (cell + 0.5) * 46 for cell in line]
        for here in centers[:2]:
            tail, tip = here + step * 10, here + step * 44
            parts.append(arrow(tail.x, tail.y, tip.x, tip.y, ORANGE))
        parts.append(dot(centers[0].x, centers[0].y, TEAL))
        parts.append(text(corner.x + 69, 174, f"start {name(start)}", TEAL, 16))
        parts.append(text(corner.x + 69, 198, f"step {name(step)}", ORANGE, 16))
    return sheet(668, 212, parts)
