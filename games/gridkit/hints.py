"""Hints: a board and the script's rule go in, and a move or None comes out.

A pupil may have changed the rules. So each plan is tried with the script's rule,
on a copy of the board, and hints only come from a plan that really wins.
A rule that the pupil has not written yet gives None, which is no error here.
"""

import random
from collections.abc import Callable, Iterable
from typing import Any

from freegames import vector

from gridkit.bots import flood, tictactoe, tiles
from gridkit.grid import Grid
from gridkit.ui.state import state

__all__ = ["best_cell", "deal", "next_color", "next_slide", "why_no_color"]
__all__ += ["why_no_slide"]
Board = dict[vector, Any]
Rule = Callable[[Board, Any], object]
Won = Callable[[Board], object]
Plan = list[tuple[Board, Any]]  # Each move, with the board that it leads to.
CHANGED = "I cannot help with these rules."
# These three name a SEED's puzzle, so they must never change.
DEAL_WIDTH, DEALS, HOPELESS_AFTER = 10, 150, 8


def next_slide(board: Board, goal: Board, slide: Rule) -> "vector | None":
    """Return the cell to slide next."""
    cell = _next(board, slide, goal.__eq__, lambda: [_slides(board, goal)])
    return cell and cell.copy()


def why_no_slide(board: Board, goal: Board) -> str:
    if board == goal:
        return "The tiles are in order."
    try:
        tiles.check(*_numbered(board, goal))
    except ValueError:
        if goal[_cells(goal)[-1]] == 0:
            return "I cannot help. With the usual moves, nobody can solve this."
    return CHANGED


def next_color(board: Board, paint: Rule, won: Won, steps: int) -> str | None:
    """Return the color to pick next, to win within this many steps."""

    def search() -> list[list[str]]:
        # The narrow search is the one that the deal made its promise with.
        how = _flood_rules(board, paint)
        return [_picks(board, **how), _picks(board, **how, width=DEAL_WIDTH)]

    color: str | None = _next(board, paint, won, search, steps) if board else None
    return color


def why_no_color(board: Board, paint: Rule, won: Won) -> str:
    if not board:
        return CHANGED
    picks = _picks(board, **_flood_rules(board, paint), width=DEAL_WIDTH)
    known = _try(board, paint, won, picks)
    return "I see no win in the steps that are left." if known else CHANGED


def deal(
    make: Callable[[], Board], flooded: Callable[[Board], Any], won: Won, steps: int
) -> tuple[Board, str]:
    """Return a board from make() that can be won in time, or any with a warning."""

    def paint(board: Board, color: str) -> None:
        board.update(dict.fromkeys(flooded(board) or (), color))

    lengths: list[int] = []
    for _ in range(DEALS):
        if not (board := make()):
            return {}, ""
        if not won(board):
            picks = _picks(board, **_flood_rules(board, paint), width=DEAL_WIDTH)
            lengths.append(len(picks))
            if len(picks) <= steps:
                return board, ""
            if (
                len(lengths) >= HOPELESS_AFTER
                and sum(lengths) / len(lengths) > steps + 2.5
            ):
                break
    # With rules that we do not know, we cannot tell how many steps it needs.
    if lengths and len(_try(board, paint, won, picks)) > steps:
        return board, f"This needs more steps. Try STEPS = {max(lengths)}."
    return board, ""


def best_cell(board: Board, grid: Grid, mark: str, lines: Iterable[Any]) -> vector:
    """Return the best empty cell for this mark, where filling a line wins."""
    cells = grid.cells
    inside = [line for line in lines or () if all(cell in grid for cell in line)]
    marks = "".join(board.get(cell, ".") for cell in cells)
    indexes = [[cells.index(cell) for cell in line] for line in inside]
    try:
        return cells[tictactoe.best_move(marks, mark, lines=indexes)]
    except ValueError:  # The pupil's rules allow a board that the bot does not know.
        return random.choice([cell for cell in cells if cell not in board] or [None])


def _next(
    board: Board, rule: Rule, won: Won, search: Callable[[], Any], most: float = 1e9
) -> Any:
    """Go on with the last plan while it holds. Or else take the best of search().

    Planning afresh after each move could go round in circles.
    """
    if won(dict(board)):
        return None
    been = [at for at, (each, _) in enumerate(state.plan) if each == board]
    rest = state.plan[been[-1] + 1 :] if been else []
    holds = 0 < len(rest) <= most and won(dict(rest[-1][0]))
    if not (holds and _try(board, rule, rest[0][0].__eq__, [rest[0][1]])):
        plans = [_try(board, rule, won, moves) for moves in search()]
        rest = min((p for p in plans if 0 < len(p) <= most), key=len, default=[])
    state.plan = [(dict(board), None), *rest]
    return rest[0][1] if rest else None


def _try(board: Board, rule: Rule, won: Won, moves: list[Any]) -> Plan:
    """Play these moves on a copy. Return them as a plan, if they win."""
    plan: Plan = []
    for move in moves:
        before, board = board, dict(board)
        rule(board, move)
        plan.append((board, move))
        if won(board):
            return plan
        if board == before:
            break
    return []


def _cells(board: Board) -> list[vector]:
    return sorted(board, key=lambda cell: (cell.y, cell.x))


def _numbered(board: Board, goal: Board) -> tuple[list[int], int]:
    """Number the tiles by their homes, as the bot wants. The gap's home is last."""
    cells = _cells(goal)
    numbers = {goal[cell]: (n + 1) % len(cells) for n, cell in enumerate(cells)}
    return [numbers.get(board.get(cell), -1) for cell in cells], int(cells[-1].x) + 1


def _slides(board: Board, goal: Board) -> list[vector]:
    numbers, columns = _numbered(board, goal)
    where, cells = dict(zip(numbers, _cells(goal), strict=True)), []
    try:
        for number in tiles.solve(numbers, columns):
            cells.append(where[number])
            where[0], where[number] = where[number], where[0]
    except ValueError:
        return []
    return cells


def _flood_rules(board: Board, paint: Rule) -> dict[str, Any]:
    """Paint patterns, to find out where the flood starts and if diagonals count."""
    cells, colors = _cells(board), list(dict.fromkeys(board.values()))[:2]

    def flood_on(across: int, down: int) -> set[int]:
        pattern = {
            c: colors[int(c.x * across + c.y * down) % len(colors)] for c in cells
        }
        tries = [dict(pattern) for _ in colors]
        for each, color in zip(tries, colors, strict=True):
            paint(each, color)
        return {n for t in tries for n, c in enumerate(cells) if t[c] != pattern[c]}

    starts = flood_on(1, 0) & flood_on(0, 1)  # Its column, and its row.
    return {
        "start": min(starts, default=-1),
        "diagonals": len(flood_on(1, 1)) > len(starts),
    }


def _picks(board: Board, **how: Any) -> list[str]:
    cells = _cells(board)
    try:
        return flood.solve([board[cell] for cell in cells], int(cells[-1].x) + 1, **how)
    except ValueError:
        return []
