import subprocess
import sys

import pytest
from freegames import vector
from hypothesis import given
from hypothesis import strategies as st

from gridkit.grid import BOARD, Grid
from turtleclub import places

grids = st.builds(Grid, st.integers(2, 30), st.integers(2, 30))


def test_it_needs_no_tkinter():
    code = (
        "import sys; sys.modules['tkinter'] = sys.modules['turtle'] = None\n"
        "from gridkit.grid import Grid; print(Grid(2, 2).cell_at(-151, -1))"
    )
    out = subprocess.check_output([sys.executable, "-c", code], cwd=places.GAMES)
    assert out.strip() == b"vector(0, 1)"


@pytest.mark.parametrize("side", range(2, 31))
def test_every_pixel_across_and_down_maps_to_its_cell_or_to_none(side):
    grid = Grid(side, side)
    assert BOARD - side < side * grid.size <= BOARD
    expected = (
        [None] * 9 + [n for n in range(side) for _ in range(grid.size)] + [None] * 9
    )
    for at, number in enumerate(expected, start=-9):
        across = grid.cell_at(grid.left + at, grid.top)
        down = grid.cell_at(grid.left, grid.top - at)
        if number is None:
            assert across is None and down is None
        else:
            assert (across, down) == (vector(number, 0), vector(0, number))


@given(grids, st.integers(-450, 450), st.integers(-300, 300))
def test_a_pixel_maps_to_the_one_cell_that_covers_it(grid, x, y):
    half = grid.size / 2
    covering = [
        cell
        for cell in grid.cells
        if -half <= x - grid.center(cell).x < half
        and -half <= grid.center(cell).y - y < half
    ]
    assert [grid.cell_at(x, y)] == (covering or [None])


@given(grids, st.data())
def test_neighbors_are_the_cells_one_step_away(grid, data):
    cell = data.draw(st.sampled_from(grid.cells))
    assert grid.cell_at(*grid.center(cell)) == cell
    expected = [other for other in grid.cells if abs(other - cell) == 1]
    grid.neighbors(cell).clear()  # A pupil may change the list.
    assert grid.neighbors(cell) == expected


def test_cells_are_in_reading_order():
    assert [tuple(cell) for cell in Grid(3, 2).cells] == [
        (x, y) for y in (0, 1) for x in (0, 1, 2)
    ]


def test_no_cell_is_not_on_the_board():
    grid = Grid(3, 2)
    assert grid.cell_at(999, 0) not in grid
    assert vector(2, 1) in grid and vector(1, 2) not in grid


def test_all_that_a_grid_gives_is_the_pupils_to_change():
    grid, whole = Grid(3, 2), list(map(tuple, Grid(3, 2).cells))
    assert {*grid.cells} == {vector(*cell) for cell in whole}
    given = [grid.cells[0], *grid.neighbors(grid.cells[1]), grid.cell_at(-150, 10)]
    for cell in given:
        before = cell.copy()
        cell.x += 1
        cell += vector(0, 1)
        assert cell == before + vector(1, 1) and repr(cell).startswith("vector(")
    grid.cells.pop()
    assert list(map(tuple, grid.cells)) == whole
    assert list(map(tuple, grid.neighbors(vector(0, 0)))) == [(1, 0), (0, 1)]
