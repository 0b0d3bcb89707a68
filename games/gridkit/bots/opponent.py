"""The computer's side of tic-tac-toe."""

import random
from typing import Any

from freegames import vector

from gridkit.bots.tictactoe import best_move


def choose(level: str, game: Any, mark: str, lines: list[list[vector]]) -> vector:
    """Return the cell that the computer plays."""
    cells = game.grid.cells
    free = [cell for cell in cells if cell not in game.board]
    lines = [line for line in lines if all(cell in cells for cell in line)]
    if level == "Easy computer":
        # It finishes a line of its own, but it never looks at yours.
        for line in lines:
            missing = [cell for cell in line if game.board.get(cell) != mark]
            if len(missing) == 1 and missing[0] in free:
                return missing[0]
        return random.choice(free)
    marks = "".join(game.board.get(cell, ".") for cell in cells)
    indexes = [[cells.index(cell) for cell in line] for line in lines]
    try:
        return cells[best_move(marks, mark, lines=indexes)]
    except ValueError:
        # The pupil's rules allow a board that the bot does not know. Play on.
        return random.choice(free)
