"""Plan a game of Flood with a beam search: try every color, keep the best few.

A set of cells is one big number, with one bit for each cell, so `a | b` is the
cells in either set, `a & b` the cells in both, and `a & ~b` is a without b.
A patch is a set of touching cells of one color.
"""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import TypeVar

Color = TypeVar("Color", bound=Hashable)


def solve(
    colors: Sequence[Color],
    columns: int,
    *,
    width: int = 300,
    start: int = 0,
    diagonals: bool = False,
) -> list[Color]:
    """The colors to pick, in order. A wider search is slower and plans better."""
    if columns < 1 or not colors or len(colors) % columns:
        raise ValueError(f"{len(colors)} cells do not make rows of {columns}.")
    if start not in range(len(colors)) or width < 1:
        raise ValueError("The start must be on the board, and the width 1 or more.")
    # A spare bit after each row keeps the flood from leaking round the edge.
    bits = [1 << (index + index // columns) for index in range(len(colors))]
    board, row = sum(bits), columns + 1
    painted = dict.fromkeys(colors, 0)
    for color, bit in zip(colors, bits, strict=True):
        painted[color] |= bit

    def spread(cells: int) -> int:
        """These cells and their neighbors."""
        wide = cells | cells << 1 | cells >> 1
        tall = wide if diagonals else cells
        return (wide | tall << row | tall >> row) & board

    def patches(cells: int) -> int:
        """The whole of every patch that these cells are in."""
        for same in painted.values():
            while more := spread(cells & same) & same & ~cells:
                cells |= more
        return cells

    @cache
    def reach(cells: int) -> int:
        """These cells and the patches that touch them."""
        return patches(spread(cells))

    first = patches(bits[start])
    beam: list[tuple[int, int, list[Color]]] = [(first, reach(first), [])]
    while beam[0][0] != board:
        tries = {}
        for flood, near, plan in beam:
            edge = near & ~flood
            picks = [color for color, cells in painted.items() if cells & edge]
            # It is never a mistake to wipe out a color.
            wipes = [color for color in picks if not painted[color] & ~near]
            for color in wipes[:1] or picks:
                won = edge & painted[color]
                tries[flood | won] = (flood | won, near | reach(won), [*plan, color])
        beam = sorted(tries.values(), key=lambda t: -t[1].bit_count())[:width]
    return beam[0][2]
