"""Boards as the checks and the pictures see them: a color for each (column, row)."""

from collections.abc import Callable

from gridkit.bots import flood as planner

Cell = tuple[int, int]
Board = dict[Cell, str]
Near = Callable[[Cell], list[Cell]]
CORNER = (0, 0)


def parse(rows: str) -> Board:
    """Read "12 21" as two rows, with a letter or digit for each color."""
    return {
        (x, y): color
        for y, row in enumerate(rows.split())
        for x, color in enumerate(row)
    }


def width(board: Board) -> int:
    return max(board)[0] + 1


def beside(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]


def flood(board: Board, start: Cell = CORNER, near: Near = beside) -> set[Cell]:
    inside, edge = set(), {start}
    while edge:
        inside |= edge
        edge = {
            it for cell in edge for it in near(cell) if board.get(it) == board[start]
        }
        edge -= inside
    return inside


def painted(board: Board, color: str) -> Board:
    return board | dict.fromkeys(flood(board), color)


def plan(board: Board, search: int = 3) -> list[str]:
    """Return colors that win. A wider search finds a shorter plan."""
    in_order = sorted(board, key=lambda cell: cell[::-1])
    return planner.solve([board[cell] for cell in in_order], width(board), width=search)
