from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.playing import board, center, grid, item_count, plant, start, state, tap

NEARLY = [*range(1, 15), 0, 15]
sides = st.integers(2, 12)


def solvable(numbers, columns):
    """Each move swaps two cells, and takes the gap one step nearer or further."""
    order = [number or len(numbers) for number in numbers]
    swaps = sum(a > b for a, b in combinations(order, 2))
    row, column = divmod(numbers.index(0), columns)
    return (swaps + len(numbers) // columns - 1 - row + columns - 1 - column) % 2 == 0


@given(sides, sides, st.integers(1, 300), st.integers(0, 999))
def test_every_deal_is_solvable_and_not_solved(rows, columns, shuffles, seed):
    paper = start("tiles", ROWS=rows, COLUMNS=columns, SHUFFLES=shuffles, SEED=seed)
    numbers = board(paper)
    assert sorted(numbers) == list(range(rows * columns))
    assert solvable(numbers, columns)
    assert numbers != [*range(1, rows * columns), 0]
    assert paper.title == f"Tiles {rows} × {columns}"
    for index, number in enumerate(numbers):
        (x, y), half = center(paper, index), grid(paper).size / 2
        for item in (
            [each for each in paper.items("text") if each.text == str(number)]
            if index < 3
            else []
        ):
            left, top, right, bottom = item.box
            assert x - half < left < right < x + half
            assert -y - half < top < bottom < -y + half


@pytest.mark.parametrize("shuffles", [None, 2, 12, 24])
def test_two_by_two_is_never_dealt_solved(shuffles):
    paper = start("tiles", ROWS=2, COLUMNS=2, SHUFFLES=shuffles)
    for _ in range(100):
        paper.names["new_game"]()
        assert board(paper) != [1, 2, 3, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "columns", "deals"), [(4, 4, 40), (2, 12, 30), (12, 12, 3)]
)
def test_the_default_mixes_as_well_as_chance(rows, columns, deals):
    paper = start("tiles", ROWS=rows, COLUMNS=columns)
    distances = []
    for _ in range(deals):
        paper.names["new_game"]()
        for at, number in enumerate(board(paper)):
            (y, x), (home_y, home_x) = divmod(at, columns), divmod(number - 1, columns)
            distances += [abs(x - home_x) + abs(y - home_y)] * bool(number)
    chance = sum((side**2 - 1) / (3 * side) for side in (rows, columns))
    assert sum(distances) / len(distances) > 0.9 * chance


def test_a_seed_names_its_puzzles_on_every_python():
    paper = start("tiles", SEED=7)
    assert board(paper) == [14, 11, 7, 2, 13, 4, 8, 9, 6, 15, 0, 10, 1, 3, 12, 5]
    paper.press("Hint")
    paper.press("New game")
    paper.press("Yes")
    assert board(paper) == [0, 14, 15, 2, 10, 13, 3, 8, 1, 6, 7, 11, 9, 5, 4, 12]


def test_a_tile_keeps_the_color_of_its_home():
    paper = start("tiles")
    inks = {item.text: item.fill for item in paper.items("text")}
    for index, number in enumerate(board(paper)):
        x, y = center(paper, index)
        white = number in (1, 3, 6, 8, 9, 11, 14)
        seen = paper.color_at(x, y), inks.get(str(number))
        tile = ("#ffffff", "#b8860b") if white else ("#800000", "#daa520")
        assert seen == (tile if number else ("#808080", None))


def test_only_real_moves_count():
    paper = start("tiles")
    plant(paper, NEARLY)
    tap(paper, 0, 9, 12, 14)
    for x, y in (-435, 0), (0, 280), (108, 0), (400, 50), (-150, -260):
        paper.click(x, y)
    paper.key("Up")
    assert board(paper) == NEARLY and "Moves: 0" in paper.texts()
    tap(paper, 10)
    assert board(paper)[14] == 11 and "Moves: 1" in paper.texts()


@pytest.mark.parametrize(
    ("key", "tile"), [("Up", 7), ("Down", 2), ("Left", 5), ("Right", 4)]
)
def test_an_arrow_slides_a_tile_its_way(key, tile):
    paper = start("tiles", ROWS=3, COLUMNS=3)
    plant(paper, [1, 2, 3, 4, 0, 5, 6, 7, 8])
    paper.key(key)
    assert board(paper)[4] == tile


@pytest.mark.parametrize(
    ("rows", "columns"), [(2, 2), (5, 5), (3, 7), (12, 2), (12, 12)]
)
def test_every_size_can_be_won_by_clicking(rows, columns):
    paper, count = (
        start("tiles", ROWS=rows, COLUMNS=columns, SHUFFLES=1),
        rows * columns,
    )
    tap(paper, count - 1)
    assert board(paper) == [*range(1, count), 0] and "Solved!" in paper.texts()


def test_a_win_stops_the_clock_and_yes_starts_from_zero():
    paper = start("tiles")
    plant(paper, NEARLY)
    paper.wait(65.3)
    paper.key("Left")
    paper.wait(10)
    tap(paper, 14)
    paper.key("Right")
    assert {"Solved!", "Moves: 1", "Time: 1 min 5 s", "Time: 1:05"} <= set(
        paper.texts()
    )
    paper.press("Yes")
    assert {"Moves: 0", "Time: 0:00"} <= set(
        paper.texts()
    ) and "Solved" not in paper.text
    paper.wait(2.3)
    assert "Time: 0:02" in paper.texts()


def test_no_closes_the_window_but_escape_does_not():
    paper = start("tiles", SHUFFLES=1)
    tap(paper, 15)
    paper.key("Escape")
    assert not paper.closed
    paper.key("Tab", "Return")
    assert paper.closed


@pytest.mark.slow
def test_the_clock_does_not_drift_when_the_computer_is_slow():
    paper = start(
        "tiles", ("    turtle.clear()\n", "    turtle.clear()\n    time.sleep(0.13)\n")
    )
    paper.wait(300 - paper.desk.now)
    assert state(paper).seconds in (299, 300)


def test_nothing_piles_up():
    paper = start("tiles", ROWS=3, COLUMNS=3)
    paper.key("Up", "Down")
    before = item_count(paper)
    for _ in range(5):
        paper.key(*["Up", "Left", "Down", "Right"] * 3)
        paper.press("New game")
        paper.press("Yes")
    assert item_count(paper) == before and len(paper.desk.timers) == 1
