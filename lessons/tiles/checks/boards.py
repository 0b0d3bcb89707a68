"""Boards as the checks and pictures see them: numbers in reading order, 0 the gap."""

from collections.abc import Sequence

from gridkit.bots import tiles
from turtleclub.checker.trial import Said, need, say

Numbers = list[int]


def in_order(cells: int) -> Numbers:
    return [*range(1, cells), 0]


def moved(board: Numbers, *numbers: int) -> Numbers:
    """Return the board after each of these tiles has changed places with the gap."""
    for tile in numbers:
        board = [{tile: 0, 0: tile}.get(number, number) for number in board]
    return board


def twin(board: Numbers) -> Numbers:
    """Return the board with tiles 1 and 2 swapped."""
    return moved(board, 1, 2, 1)


def beside_gap(board: Numbers, columns: int) -> Numbers:
    """Return the tiles that can slide."""
    row, column = divmod(board.index(0), columns)
    return [
        number
        for place, number in enumerate(board)
        if abs(place // columns - row) + abs(place % columns - column) == 1
    ]


def can_be_solved(board: Numbers, columns: int) -> bool:
    try:
        tiles.check(board, columns)
    except ValueError:
        return False
    return True


def spell(board: Sequence[int], columns: int) -> str:
    """Return a board as lines of a message, for a fixed font. _ is the gap."""
    words = [f"{number or '_':>2}" for number in board]
    rows = [words[first : first + columns] for first in range(0, len(words), columns)]
    return "".join(f"\n    {' '.join(row)}" for row in rows) + "\n"


def need_board(did: Said, board: Numbers, wanted: Numbers, columns: int) -> None:
    need(
        board == wanted,
        did,
        "I expected this board:{wanted}",
        "But I saw this one:{board}",
        wanted=spell(wanted, columns),
        board=spell(board, columns),
    )


def need_puzzle(did: Said, board: Numbers, columns: int) -> None:
    """Each tile must be there once, mixed, with a way back."""
    goal, saw = in_order(len(board)), spell(board, columns)
    whole = sorted(board) == sorted(goal)
    need(whole, did, "I expected each tile once, but saw this:{board}", board=saw)
    need(board != goal, did, "I expected mixed tiles, but they were all in order.")
    hopeless = "Nobody can solve this puzzle:{board}"
    need(can_be_solved(board, columns), did, hopeless, board=saw)


def need_slide(before: Numbers, number: int, after: Numbers, columns: int) -> None:
    did = say("I clicked tile {number}, next to the gap.", number=number)
    need(after != before, did, "I expected it to slide, but nothing moved.")
    need_board(did, after, moved(before, number), columns)


def out_of_place(board: Numbers) -> int:
    """Return how many tiles are away from home."""
    return sum(number not in (0, home) for home, number in enumerate(board, 1))
