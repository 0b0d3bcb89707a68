"""Choose a move in tic-tac-toe. `marks` is a string of X, O and dots (free cells)."""

import random
from collections.abc import Iterable, Sequence
from functools import cache
from math import isqrt

Lines = tuple[tuple[int, ...], ...]  # A line is the indexes of cells that win.
OTHER = {"X": "O", "O": "X"}


def best_move(
    marks: str,
    player: str | None = None,
    *,
    lines: Iterable[Sequence[int]] | None = None,
) -> int:
    """The index to play. Without `player`, X is taken to have started."""
    size = isqrt(len(marks))
    if size not in range(3, 10) or size**2 != len(marks) or set(marks) - set("XO."):
        raise ValueError("A board is a square of X, O and dots, from 3x3 to 9x9.")
    if player is None:
        player = "X" if marks.count("X") == marks.count("O") else "O"
    if player not in OTHER:
        raise ValueError(f"The player must be X or O, not {player!r}.")
    if marks.count(OTHER[player]) - marks.count(player) not in (0, 1):
        raise ValueError(f"It cannot be {player}'s turn: count the marks.")
    rules = straight_lines(size) if lines is None else tuple(map(tuple, lines))
    if not all(line and set(line) <= set(range(size**2)) for line in rules):
        raise ValueError("Each line must be a list of indexes on the board.")
    if won(marks, "X", rules) or won(marks, "O", rules) or "." not in marks:
        raise ValueError("The game is over: the board is won or full.")
    judge = minimax if size == 3 else urgency
    scores = {i: judge(marks, i, player, rules) for i in cells(marks, ".")}
    return random.choice([i for i in scores if scores[i] == max(scores.values())])


def straight_lines(size: int) -> Lines:
    """The rows, the columns and the two diagonals."""
    rows = [tuple(range(top, top + size)) for top in range(0, size**2, size)]
    falling = tuple(row[i] for i, row in enumerate(rows))
    rising = tuple(row[-1 - i] for i, row in enumerate(rows))
    return (*rows, *zip(*rows, strict=True), falling, rising)


def cells(marks: str, mark: str) -> list[int]:
    return [i for i, each in enumerate(marks) if each == mark]


def won(marks: str, player: str, lines: Lines) -> bool:
    return any(map(set(cells(marks, player)).issuperset, lines))


@cache
def minimax(marks: str, move: int, player: str, lines: Lines) -> int:
    """How this move ends if both play their best. A quicker win scores more."""
    marks = marks[:move] + player + marks[move + 1 :]
    if won(marks, player, lines):
        return 1 + marks.count(".")
    replies = [minimax(marks, i, OTHER[player], lines) for i in cells(marks, ".")]
    return -max(replies, default=0)


def urgency(marks: str, move: int, player: str, lines: Lines) -> tuple[float, ...]:
    """Win, or block, or spoil the most lines (Erdos and Selfridge), or attack."""
    through = [[marks[i] for i in line] for line in lines if move in line]
    # A line's chance of being filled doubles with each mark in it.
    mine = [0.5 ** line.count(".") for line in through if OTHER[player] not in line]
    theirs = [0.5 ** line.count(".") for line in through if player not in line]
    return 0.5 in mine, 0.5 in theirs, sum(theirs), sum(mine)
