"""The diagrams that explain an idea. Here y goes down, as it does in SVG."""

import math
from html import escape

from freegames import floor, vector

INK, PALE, TEAL, ORANGE, GLOW = "#22303c", "#aab3ba", "#0b6e75", "#c2410c", "#fff1c2"
CELL, HALF = 100, 150  # As in the build steps.
CLICK = vector(80, 20)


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
        parts.append(text(125 + a * 110, 24, f"column {a}", TEAL))
        parts.append(text(36, 97 + a * 110, f"row {a}", ORANGE))
        for b in range(3):
            parts.append(text(125 + a * 110, 97 + b * 110, name(vector(a, b))))
    return sheet(410, 376, parts)


def pixels_to_cell() -> str:
    across, down = CLICK.x + HALF, HALF - CLICK.y
    left, top = int(floor(across, CELL, 0)), int(floor(down, CELL, 0))
    cell = vector(left // CELL, top // CELL)
    parts = board(50, 40, 3, CELL, [cell])
    for edge in range(0, 301, CELL):
        parts.append(text(50 + edge, 28, str(edge), TEAL))
        parts.append(text(40, 46 + edge, str(edge), ORANGE, at="end"))
    x, y = 50 + across, 40 + down
    parts += [
        arrow(50, y, x - 10, y, TEAL),
        text(100, y + 22, f"{across} across", TEAL),
    ]
    parts += [
        arrow(x, 40, x, y - 10, ORANGE),
        text(x + 6, 86, str(down), ORANGE, at="start"),
    ]
    parts += [text(x + 6, 106, "down", ORANGE, at="start")]
    parts += [dot(x, y, INK), text(x + 14, y + 6, "click", at="start")]
    parts += [text(300, 224, name(cell))]
    moves = {
        "1. Count from the top left corner": (
            f"across: {CLICK.x} + {HALF} = {across}",
            f"down: {HALF} − {CLICK.y} = {down}",
        ),
        "2. Round down to an edge": (
            f"floor({across}, {CELL}, 0) is {left}",
            f"floor({down}, {CELL}, 0) is {top}",
        ),
        "3. Divide by the width of a cell": (
            f"{left} / {CELL} is column {cell.x}",
            f"{top} / {CELL} is row {cell.y}",
        ),
    }
    parts.append(
        text(380, 46, f"A click at x = {CLICK.x}, y = {CLICK.y}", INK, 20, "start")
    )
    for number, (title, (first, second)) in enumerate(moves.items()):
        y = 92 + number * 94
        parts.append(text(380, y, title, at="start"))
        parts.append(text(400, y + 26, first, TEAL, at="start"))
        parts.append(text(400, y + 50, second, ORANGE, at="start"))
    return sheet(660, 356, parts)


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


def any_size() -> str:
    parts = board(226, 44, 3, 30, [vector(2, 0)]) + board(
        350, 14, 4, 30, [vector(3, 0)]
    )
    parts += [box(490, 14, 250, 288, GLOW), text(615, 84, "Any size", TEAL, 20)]
    rules = {
        "Marks in a line": "choices.size",
        "The last column": "choices.size - 1",
        "Cells on the board": "choices.size * choices.size",
        "Half the width, in pixels": "SIZE * CELL // 2",
    }
    for row, (meaning, rule) in enumerate(rules.items()):
        y = 172 + row * 37
        parts += [text(12, y, meaning, at="start"), text(615, y, rule, TEAL)]
        for x, size in (271, 3), (410, 4):
            value = [size, size - 1, size * size, size * CELL // 2][row]
            parts.append(text(x, y, str(value), ORANGE, 20))
    return sheet(752, 314, parts)
