"""Solve a sliding puzzle with a beam search: try every slide, keep the best few.

A cell is an index in reading order. A board is `bytes`, with the tile in each
cell and 0 for the gap. The home of tile 1 is cell 0, and so on. A board's mess
is a guess at the work that is left: it is 0 when the tiles are home.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from operator import itemgetter

Line = tuple[slice, bytes]  # A row or column, and the tiles with no home in it.
CONFLICT = 12  # The mess of two tiles in their home line, but in the wrong order.
PATIENCE = 40  # How many slides a search waits for a better board.
TILE = [bytes([n]) for n in range(256)]
# `board.translate(SLIDE[tile])` swaps that tile and the gap.
SLIDE = [bytes.maketrans(bytes([0, n]), bytes([n, 0])) for n in range(256)]


def solve(numbers: Sequence[int], columns: int, *, width: int = 1600) -> list[int]:
    """The tiles to slide, in order. A wider search is slower and needs fewer.

    `width` is how many boards to keep on 4x4. Bigger puzzles keep fewer.
    """
    check(numbers, columns)
    if width < 1:
        raise ValueError("The width must be 1 or more.")
    board, plan = bytes(numbers), b""
    area = list(range(len(board)))  # The cells whose tiles may still move.
    while True:
        keep = 1 + min(width, max(width * 16**2 // len(area) ** 2, width // 16))
        mess, board, slides = search(board, columns, area, area[:-1], keep, PATIENCE)
        plan += slides
        if not mess:
            return list(plan)
        # Stuck! Finish just the top row or the left column, and leave it alone.
        top = [cell for cell in area if cell // columns == area[0] // columns]
        left = [cell for cell in area if cell % columns == area[0] % columns]
        line = min(top, left, key=len)
        effort = PATIENCE
        while mess:  # This ends: with enough effort, a search tries every board.
            mess, board, slides = search(board, columns, area, line, effort, effort)
            plan += slides
            effort *= 2
        area = [cell for cell in area if cell not in line]


def check(numbers: Sequence[int], columns: int) -> None:
    """Raise ValueError, with the reason, if this board cannot be solved."""
    size = len(numbers)
    if columns not in range(2, 13) or size / columns not in range(2, 13):
        raise ValueError(f"{size} cells in rows of {columns} is not 2x2 to 12x12.")
    if {n for n in numbers if isinstance(n, int)} != set(range(size)):
        raise ValueError(f"The board must have each number from 0 to {size - 1} once.")
    # A slide up or down jumps over `columns - 1` tiles. Other slides jump none.
    jumps = (columns - 1) * ((size - 1 - numbers.index(0)) // columns)
    if (inversions(bytes(n for n in numbers if n)) + jumps) % 2:
        raise ValueError("This board cannot be solved: two tiles must be swapped.")


def search(
    board: bytes, columns: int, area: list[int], homes: list[int], keep: int, wait: int
) -> tuple[int, bytes, bytes]:
    """Slide tiles inside `area` to fill `homes`: the best (mess, board, slides).

    Keep the `keep` best boards after each slide. Stop when the mess is gone, or
    after `wait` slides that bring nothing better.
    """
    cells = range(len(board))
    wanted = {home + 1 for home in homes}
    # `board.translate(blur)` makes all other tiles look alike: any order will do.
    blur = bytes(n if n in wanted or n == 0 else 255 for n in range(256))
    lines = rows_and_columns(cells, columns, homes)
    one_step = distance(0, 1, columns)
    beside = {a: [b for b in area if distance(a, b, columns) == one_step] for a in area}

    @cache
    def effect(tile: int, cell: int, gap: int) -> tuple[int, Line | None]:
        """A slide's change of distance, and the home line it enters or leaves."""
        if tile not in wanted:
            return 0, None
        change = distance(gap, tile - 1, columns) - distance(cell, tile - 1, columns)
        for cut, guests in lines:
            if tile not in guests and (cell in cells[cut]) != (gap in cells[cut]):
                return change, (cut, guests)
        return change, None

    mess = sum(distance(board.index(home + 1), home, columns) for home in homes)
    mess += sum(conflicts(board, line) for line in lines)
    best = (mess, board, b"")
    beam, seen = [best], {board.translate(blur)}
    while beam and best[0] and len(beam[0][2]) < len(best[2]) + wait:
        tries = {}
        for mess, board, slides in beam:
            gap, last = board.index(0), slides[-1:]
            for cell in beside[gap]:
                tile = board[cell]
                if tile in last:
                    continue  # That would only undo the last slide.
                after = board.translate(SLIDE[tile])
                look = after.translate(blur)
                if look not in seen:
                    change, line = effect(tile, cell, gap)
                    if line:
                        change += conflicts(after, line) - conflicts(board, line)
                    tries[look] = (mess + change, after, slides + TILE[tile])
        beam = sorted(tries.values(), key=itemgetter(0))[:keep]
        seen.update(board.translate(blur) for _, board, _ in beam)
        best = min([best, *beam[:1]], key=itemgetter(0))
    return best


def rows_and_columns(cells: range, columns: int, homes: list[int]) -> list[Line]:
    """Every line. Only tiles that belong in one of the `homes` count as at home."""
    cuts = [slice(first, first + columns) for first in cells[::columns]]
    cuts += [slice(first, None, columns) for first in cells[:columns]]
    owners = [{home + 1 for home in homes if home in cells[cut]} for cut in cuts]
    guests = [bytes(n for n in cells if n not in tiles) for tiles in owners]
    return list(zip(cuts, guests, strict=True))


def distance(cell: int, home: int, columns: int) -> int:
    """The mess of one tile. One far tile is worse than two near ones."""
    x = abs(cell % columns - home % columns)
    y = abs(cell // columns - home // columns)
    return x + y + 2 * (x * x + x * y + y * y)


def conflicts(board: bytes, line: Line) -> int:
    """The mess of the tiles that are in their home line but must pass each other."""
    cut, guests = line
    return CONFLICT * inversions(board[cut].translate(None, guests))


@lru_cache(maxsize=10_000)
def inversions(tiles: bytes) -> int:
    """How many pairs of these tiles are in the wrong order."""
    return sum(a > b for a, b in combinations(tiles, 2))
