"""Every plan is replayed here, by rules that share no code with the solver."""

import random
import zlib
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridkit.bots.flood import solve


def dealt(size, colors, seed):
    """Only `random()` is promised to repeat in every version of Python."""
    chance = random.Random(seed)
    return [int(chance.random() * colors) for _ in range(size * size)]


def pick(board, columns, color, start=0, diagonals=False):
    """The board after the flood turns this color."""
    old, board, todo = board[start], list(board), [divmod(start, columns)]
    assert color != old
    for y, x in todo:
        inside = 0 <= x < columns and 0 <= y < len(board) // columns
        if inside and board[y * columns + x] == old:
            board[y * columns + x] = color
            todo += [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
            if diagonals:
                todo += product([y - 1, y + 1], [x - 1, x + 1])
    return tuple(board)


def wins(board, columns, plan, **rules):
    """Whether the last pick, and no earlier one, leaves a single color."""
    for color in plan:
        if len(set(board)) == 1:
            return False
        board = pick(board, columns, color, **rules)
    return len(set(board)) == 1


def fewest_picks(board, columns, **rules):
    boards, picks = {tuple(board)}, 0
    while all(len(set(each)) > 1 for each in boards):
        picks += 1
        boards = {
            pick(each, columns, color, **rules)
            for each in boards
            for color in set(each) - {each[rules["start"]]}
        }
    return picks


@given(st.integers(1, 5), st.integers(1, 4), st.booleans(), st.integers(0, 999))
def test_small_boards_are_won_in_fewest_picks(rows, columns, diagonals, seed):
    board = dealt(5, 4, seed)[: rows * columns]
    rules = {"start": seed % len(board), "diagonals": diagonals}
    plan = solve(board, columns, **rules)
    assert wins(board, columns, plan, **rules)
    assert len(plan) == fewest_picks(board, columns, **rules)


@pytest.mark.parametrize("rules", [{}, {"start": 465}, {"diagonals": True}])
@pytest.mark.parametrize("colors, width", [(2, 1), (8, 1), (8, 10)])
def test_the_biggest_board_is_won(colors, width, rules):
    board = dealt(30, colors, 1)
    assert wins(board, 30, solve(board, 30, width=width, **rules), **rules)


def test_the_flood_does_not_leak_round_the_edge():
    rows = "abcd", "dbcd"  # The two d's that meet in the flat list do not touch.
    assert solve("".join(rows), 4, start=3) == ["c", "b", "a", "d"]


def test_the_default_search_plans_well():
    boards = [dealt(14, 6, seed) for seed in range(10)]
    plans = [solve(board, 14) for board in boards]
    assert all(wins(b, 14, plan) for b, plan in zip(boards, plans, strict=True))
    assert sum(map(len, plans)) <= 200


@pytest.mark.parametrize("names", [range(8), "hgfedcba", [None, *zip("abcdefg")]])
@pytest.mark.parametrize(
    "size, colors, seed, plan",
    [
        (6, 3, 0, "12120"),
        (14, 6, 1, "21203532140515045312"),
        (14, 6, 2, "053150401320545132"),
        (20, 8, 3, "503164250674170576253562435714012563"),
    ],
)
def test_answers_at_width_10_never_change(size, colors, seed, plan, names):
    """Dealing relies on them: a change here gives a class's SEED another puzzle."""
    board = [names[n] for n in dealt(size, colors, seed)]
    assert solve(board, size, width=10) == [names[int(n)] for n in plan]


def test_many_more_answers_at_width_10_keep_their_checksum():
    plans = [solve(dealt(14, 6, seed), 14, width=10) for seed in range(150)]
    assert zlib.crc32(repr(plans).encode()) == 2119003789


def test_a_won_board_needs_no_picks():
    assert solve(["red"] * 6, 3) == []


def test_the_board_is_left_alone():
    board = dealt(6, 4, 0)
    solve(board, 6)
    assert board == dealt(6, 4, 0)


@pytest.mark.parametrize(
    "board, columns, extra, reason",
    [
        ([], 2, {}, "0 cells do not make rows of 2"),
        ([0, 1, 2], 2, {}, "3 cells do not make rows of 2"),
        ([0, 1], 0, {}, "rows of 0"),
        ([0, 1], -1, {}, "rows of -1"),
        ([0, 1], 2, {"start": 2}, "start"),
        ([0, 1], 2, {"start": -1}, "start"),
        ([0, 1], 2, {"width": 0}, "width"),
    ],
)
def test_bad_input_is_refused_with_the_reason(board, columns, extra, reason):
    with pytest.raises(ValueError, match=reason):
        solve(board, columns, **extra)
