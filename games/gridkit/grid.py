"""Cells, their neighbors, and where they are on the screen.

A cell is a vector(column, row), and vector(0, 0) is at the top left.
Pixels are turtle's: (0, 0) is the center of the window, and y goes up.
"""

from freegames import floor, vector

BOARD = 504  # The longer side of a board, in pixels.
BOARD_X = -150  # The board sits left of center, to leave room for the buttons.


class Grid:
    """A board of square cells, as big as will fit."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.size = BOARD // max(columns, rows)
        self.left = BOARD_X - columns * self.size // 2
        self.top = rows * self.size // 2
        self.cells: list[vector] = []  # In reading order.
        for row in range(rows):
            for column in range(columns):
                self.cells.append(vector(column, row))
        self._neighbors: dict[vector, list[vector]] = {}

    def __contains__(self, cell: "vector | None") -> bool:
        """Is this cell on the board?"""
        if cell is None:
            return False
        return cell.x in range(self.columns) and cell.y in range(self.rows)

    def neighbors(self, cell: vector) -> list[vector]:
        """Return the cells above, left of, right of and below this one."""
        if cell not in self._neighbors:
            steps = [vector(0, -1), vector(-1, 0), vector(1, 0), vector(0, 1)]
            around = [cell + step for step in steps if cell + step in self]
            # Hand out our own cells: a dict finds the very same object fastest.
            spots = [int(x + y * self.columns) for x, y in around]
            self._neighbors[cell] = [self.cells[spot] for spot in spots]
        return self._neighbors[cell].copy()

    def center(self, cell: vector) -> vector:
        """Return the pixel in the center of this cell."""
        x = self.left + (cell.x + 0.5) * self.size
        y = self.top - (cell.y + 0.5) * self.size
        return vector(x, y)

    def cell_at(self, x: float, y: float) -> "vector | None":
        """Return the cell at this pixel, or None outside the board."""
        across = floor(x - self.left, self.size, 0)
        down = floor(self.top - y, self.size, 0)
        cell = vector(int(across / self.size), int(down / self.size))
        return cell if cell in self else None
