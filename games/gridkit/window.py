"""The window, its labels, and the things that lie under and over the board."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import combinations

from freegames import vector

from gridkit.grid import Grid
from gridkit.ui import gate, panel, screen, shapes, words
from gridkit.ui.screen import faded, ink, turtle
from gridkit.ui.state import state

__all__ = ["alike", "busy", "faded", "font", "ink", "label", "open", "ring", "status"]
__all__ += ["tray"]


def open(name: str, detail: str = "", language: str | None = "") -> None:
    """Open the window. The turtle is hidden, with its pen up."""
    if language != "":
        words.use(language)
    screen.open()
    turtle.title(f"{words.translate(name)} {detail}".strip())
    turtle.hideturtle()
    turtle.penup()
    shapes.register()
    state.panel = panel.Panel(name)
    gate.Gate(state.panel)


def label(name: str, text: object) -> None:
    """Show a line beside the board. It replaces the last line with this name."""
    panel.current().set_label(name, str(text))


def status(text: object) -> None:
    """Tell the player what to do next. The first of several lines is bigger."""
    panel.current().set_status(str(text))


@contextmanager
def busy(text: str) -> Iterator[None]:
    """Show this status while the block runs, and drop the clicks made meanwhile."""
    if panel.current().holds_input:
        yield
        return
    with panel.current().working(text):
        turtle.update()
        yield
        turtle.update()


def font(pixels: float) -> tuple[str, int, str]:
    """Return a font for turtle.write() that keeps its size on every screen."""
    if state.canvas:  # Tk loads a font again after each clear(), unless it is in use.
        screen.show("font", [screen.text(0, 0, "", round(pixels), True)])
    return "Arial", -round(pixels), "bold"


def alike(colors: Iterable[str]) -> bool:
    """Do any two of these colors look the same?"""
    pairs = combinations(map(screen.rgb, colors), 2)
    return any(math.dist(*pair) < 25 for pair in pairs)


def tray(grid: Grid, color: str) -> None:
    """Put a tray under the board. It stays there."""
    width, height = grid.columns * grid.size + 24, grid.rows * grid.size + 24
    part = screen.box(grid.left - 12, -grid.top - 12, width, height, color)
    if screen.show("tray", [part]):
        state.canvas.tag_lower(state.shown["tray"][1][0])


def ring(grid: Grid, cell: "vector | None") -> None:
    """Move the ring to this cell. None takes it away."""
    screen.show("ring", [])
    if cell is not None:
        (x, y), size = grid.center(cell), grid.size * 0.92
        place = (x - size / 2, -y - size / 2, size, size)
        edge = screen.box(*place, "", outline=screen.ACCENT, width=4 + size / 30)
        core = screen.box(*place, "", outline="#5FE3E8", width=1 + size / 50)
        screen.show("ring", [edge, core])
