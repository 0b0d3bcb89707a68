"""Cells, their neighbors, and where they are on the screen.

A cell is a vector(column, row), and vector(0, 0) is at the top left.
Pixels are turtle's: (0, 0) is the center of the window, and y goes up.
"""

from freegames import floor, vector

BOARD = 504  # The longer side of a board, in pixels.
BOARD_X = -150  # The board sits left of center, to leave room for the buttons.


class _Cell(vector):  # type: ignore[misc]
    """A vector that is quick to make and to look up. A bot uses millions of them."""

    def __init__(self, x: float, y: float) -> None:
        self._x, self._y = x, y
        self._hash: int | None = None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, vector):
            return bool(self._x == other._x and self._y == other._y)  # noqa: SLF001
        return NotImplemented

    def __hash__(self) -> int:
        self._hash = hashed = hash((self._x, self._y))
        return hashed

    def __repr__(self) -> str:
        return f"vector({self._x!r}, {self._y!r})"


class Grid:
    """A board of square cells, as big as will fit."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.size = BOARD // max(columns, rows)
        self.left = BOARD_X - columns * self.size // 2
        self.top = rows * self.size // 2

    @property
    def cells(self) -> list[vector]:
        """All the cells, in reading order. The list and its cells are new each time."""
        rows, columns = range(self.rows), range(self.columns)
        return [_Cell(column, row) for row in rows for column in columns]

    def __contains__(self, cell: "vector | None") -> bool:
        """Is this cell on the board?"""
        if cell is None:
            return False
        return cell.x in range(self.columns) and cell.y in range(self.rows)

    def neighbors(self, cell: vector) -> list[vector]:
        """Return the cells above, left of, right of and below this one."""
        x, y = cell.x, cell.y
        around = (x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)
        rows, columns = range(self.rows), range(self.columns)
        return [_Cell(int(a), int(b)) for a, b in around if a in columns and b in rows]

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
