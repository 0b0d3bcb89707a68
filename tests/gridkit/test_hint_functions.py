"""Hints are functions of a board and a rule. They need no window."""

import subprocess
import sys

from freegames import vector
from hypothesis import given
from hypothesis import strategies as st

from gridkit import Grid, hints
from turtleclub import places

GRID = Grid(3, 2)


def laid_out(values):
    return dict(zip(GRID.cells, values, strict=True))


def slide(board, cell):
    gap = next(at for at in board if board[at] == 0)
    if abs(cell - gap) == 1:
        board[gap], board[cell] = board[cell], 0


@given(st.permutations(range(6)), st.permutations(range(1, 6)))
def test_slides_reach_any_goal_and_never_come_back(numbers, order):
    board, goal = laid_out(numbers), laid_out([*order, 0])
    seen = [dict(board)]
    while cell := hints.next_slide(board, goal, slide):
        assert board == seen[-1]
        slide(board, cell)
        assert board not in seen
        seen.append(dict(board))
    stuck = "nobody can solve" in hints.why_no_slide(board, goal)
    assert stuck == (board != goal) and not (stuck and seen[1:])


def test_a_plan_does_not_outlive_its_rule_or_its_goal():
    board, goal = laid_out([1, 2, 3, 0, 4, 5]), laid_out([1, 2, 3, 4, 5, 0])
    assert hints.next_slide(board, goal, slide) == vector(1, 1)
    assert hints.next_slide(board, goal, lambda board, cell: None) is None
    assert hints.next_slide(board, goal, slide) == vector(1, 1)
    assert hints.next_slide(board, laid_out([2, 1, 3, 4, 5, 0]), slide) is None


def test_a_goal_with_its_gap_elsewhere_is_not_called_impossible():
    board, goal = laid_out([1, 0, 2, 3, 4, 5]), laid_out(range(6))
    assert "these rules" in hints.why_no_slide(board, goal)


def test_the_best_cell_blocks_and_a_full_board_has_none():
    grid = Grid(3, 3)
    lines = [grid.cells[:3], [vector(2, 0), vector(3, 0)]]
    board = dict(zip(grid.cells, "XX", strict=False)) | {vector(1, 1): "O"}
    assert hints.best_cell(board, grid, "O", lines) == vector(2, 0)
    assert hints.best_cell(dict.fromkeys(grid.cells, "Z"), grid, "O", lines) is None


def test_hints_load_no_turtle_and_no_adapter():
    code = "import sys, gridkit.hints; print({'turtle', 'gridkit.v1'} & {*sys.modules})"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=places.GAMES)
    assert said.strip() == b"set()"
