"""Boards as the checks and pictures see them: numbers in reading order, 0 the gap."""

from collections.abc import Sequence

from gridkit.bots import tiles
from turtleclub.checker import boards
from turtleclub.checker.trial import Said, need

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
    """Return a board as lines of a message. _ is the gap."""
    cells = {(at % columns, at // columns): it or "_" for at, it in enumerate(board)}
    return boards.spell(cells)


def need_puzzle(did: Said, board: Numbers, columns: int) -> None:
    """Each tile must be there once, mixed, with a way back."""
    goal, saw = in_order(len(board)), spell(board, columns)
    whole = sorted(board) == sorted(goal)
    need(whole, did, "I expected each tile once, but saw this:{board}", board=saw)
    need(board != goal, did, "I expected mixed tiles, but they were all in order.")
    hopeless = "Nobody can solve this puzzle:{board}"
    need(can_be_solved(board, columns), did, hopeless, board=saw)


def out_of_place(board: Numbers) -> int:
    """Return how many tiles are away from home."""
    return sum(number not in (0, home) for home, number in enumerate(board, 1))
