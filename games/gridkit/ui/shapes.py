"""More turtle shapes. Like turtle's own, they are about 20 pixels wide."""

import math

from gridkit.ui.screen import rounded, turtle


def _arc(start: int, stop: int, step: int, r: float, x: float = 0) -> list[complex]:
    turns = map(math.radians, range(start, stop, step))
    return [complex(x + r * math.cos(turn), r * math.sin(turn)) for turn in turns]


def register() -> None:
    # Each point is written as x + yj, with y going up.
    tile = rounded(-10, -10, 20, 20, 1.6)
    tips, dips = _arc(90, 450, 72, 13), _arc(126, 486, 72, 5)
    square = [9 + 9j, -9 + 9j, -9 - 9j, 9 - 9j, 9 + 9j]
    arm = [3 + 3j, 3 + 11j, -3 + 11j]
    shapes = {
        "tile": list(map(complex, tile[::2], tile[1::2])),
        "dot": _arc(0, 360, 20, 9),
        "peak": [11j, -11 - 9j, 11 - 9j],
        "plus": [point * 1j**quarter for quarter in range(4) for point in arm],
        "star": [point for pair in zip(tips, dips, strict=True) for point in pair],
        "bar": [11 + 3j, -11 + 3j, -11 - 3j, 11 - 3j],
        "frame": square + [point * 0.65 for point in reversed(square)],
        "moon": _arc(60, 301, 30, 11, 2) + _arc(240, 119, -30, 9, 9),
        "bowtie": [-11 + 9j, 11 - 9j, 11 + 9j, -11 - 9j],
    }
    for name, points in shapes.items():
        # A new turtle faces right, so it turns each shape by a quarter.
        turtle.register_shape(name, tuple((-p.imag, p.real) for p in points))
