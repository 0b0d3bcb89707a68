"""Cut a picture into tiles."""

from typing import Any

from freegames import vector

from gridkit import Mistake
from gridkit.grid import Grid
from gridkit.ui import files, screen
from gridkit.ui.screen import tkinter, turtle
from gridkit.ui.state import state

__all__ = ["corner", "mark", "piece"]


def _load(name: str) -> Any:
    if name not in state.pictures:
        try:
            state.pictures[name] = tkinter.PhotoImage(
                file=files.picture(name), master=state.canvas
            )
        except tkinter.TclError:
            raise Mistake(
                "The picture {name!r} is damaged: "
                "open it in Paint or Preview and save it again.",
                name=name,
            ) from None
    return state.pictures[name]


def piece(name: str, grid: Grid, home: vector) -> str:
    """Return the name of a turtle shape that shows this tile's part of a picture."""
    return _cut(name, grid, home, "white")


def mark(name: str, pixels: float) -> str:
    """Return the name of a turtle shape that shows a picture, cut to a square."""
    frame = Grid(1, 1)
    frame.size = max(round(pixels), 1) + 2
    return _cut(name, frame, frame.cells[0], "")


def _cut(name: str, grid: Grid, home: vector, backing: str) -> str:
    shape = f"{name} {grid.size} {home} {backing}"
    screen.need()
    if shape not in state.pictures:
        source, side = _load(name), grid.size - 2
        # The picture covers the board. What sticks out is cut off evenly.
        cell = min(source.width() / grid.columns, source.height() / grid.rows)
        left = source.width() / 2 + (home.x - grid.columns / 2) * cell
        top = source.height() / 2 + (home.y - grid.rows / 2) * cell
        # Tk scales only by whole numbers, so pick columns, and then rows.
        strip = tkinter.PhotoImage(master=state.canvas)
        tile = tkinter.PhotoImage(master=state.canvas, width=side, height=side)
        if backing:
            tile.put(backing, to=(0, 0, side, side))
        picks = [(at + 1.5) * cell / grid.size for at in range(side)]
        y0, y1 = int(top + picks[0]), int(top + picks[-1]) + 1
        for at, x in enumerate(int(left + pick) for pick in picks):
            tile.tk.call(strip, "copy", source, "-from", x, y0, x + 1, y1, "-to", at, 0)
        for at, y in enumerate(int(top + pick) - y0 for pick in picks):
            tile.tk.call(tile, "copy", strip, "-from", 0, y, side, y + 1, "-to", 0, at)
        state.pictures[shape] = tile
        turtle.register_shape(shape, turtle.Shape("image", tile))
    return shape


def corner(grid: Grid, cell: vector) -> tuple[float, float, int]:
    """Return the center and size of a small square in a corner of this cell."""
    (x, y), size = grid.center(cell), grid.size // 8 + 14
    return x - (grid.size - size) / 2 + 2, y + (grid.size - size) / 2 - 2, size
