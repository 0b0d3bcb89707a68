"""Plan a game of Flood with a beam search: try every color, keep the best few.

A patch is a group of touching cells of one color. A set of patches is one big
number with a bit for each: `a | b` is those in either set, `a & b` those in both.
"""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

Color = TypeVar("Color")


def solve(
    colors: Sequence[Color],
    columns: int,
    *,
    width: int = 400,
    start: int = 0,
    diagonals: bool = False,
) -> list[Color]:
    """The colors to pick, in order. A wider search is slower and plans better."""
    if columns < 1 or not colors or len(colors) % columns:
        raise ValueError(f"{len(colors)} cells do not make rows of {columns}.")
    if start not in range(len(colors)) or width < 1:
        raise ValueError("The start must be on the board, and the width 1 or more.")
    row = columns + 1  # A spare place after each row keeps its two ends apart.
    board = {index + index // columns: color for index, color in enumerate(colors)}
    steps = [1, -1, row, -row]
    if diagonals:
        steps += [row + 1, row - 1, 1 - row, -1 - row]
    patch: dict[int, int] = {}  # The patch that each cell is in.
    touching: dict[int, int] = {}  # For each patch: itself and those beside it.
    painted = dict.fromkeys(colors, 0)  # The patches of each color.
    for first in (cell for cell in board if cell not in patch):
        new, todo = 1 << len(touching), [first]
        touching[new] = new
        painted[board[first]] |= new
        for cell in todo:
            if cell in patch:
                touching[new] |= patch[cell]
                touching[patch[cell]] |= new
            elif cell in board and board[cell] == board[first]:
                patch[cell] = new
                todo += [cell + step for step in steps]

    @cache
    def reach(patches: int) -> int:
        """These patches and all that touch them."""
        near = 0
        while lowest := patches & -patches:
            near, patches = near | touching[lowest], patches - lowest
        return near

    flood = patch[start + start // columns]
    beam: list[tuple[int, int, int, list[Color]]] = [(flood, reach(flood), 0, [])]
    while beam[0][0] != beam[0][1]:  # Until nothing is near but the flood itself.
        tries = {}
        for flood, near, bonus, plan in beam:
            edge, far = near - flood, ~near
            picks = [color for color in painted if painted[color] & edge]
            # It is never a mistake to wipe out a color, so do that first.
            wipes = [color for color in picks if not painted[color] & far]
            bonus += 4 if wipes else 0
            for color in wipes[:1] or picks:
                won = edge & painted[color]
                after = flood | won
                tries[after] = (after, near | reach(won), bonus, [*plan, color])
        # The best floods are near the most patches, and have wiped out most colors.
        beam = sorted(tries.values(), key=lambda t: -t[1].bit_count() - t[2])[:width]
    return beam[0][3]
