"""The window, its labels, and the things that lie under and over the board."""

from freegames import vector

from gridkit import gate, panel, screen, shapes
from gridkit.cells import draw_cells
from gridkit.grid import Grid
from gridkit.screen import faded, ink, turtle
from gridkit.words import translate

__all__ = ["draw_cells", "faded", "font", "ink", "label", "open", "ring", "status"]
__all__ += ["tray"]


def open(name: str, detail: str = "") -> None:
    """Open the window. The turtle is hidden, with its pen up."""
    screen.open()
    turtle.title(f"{translate(name)} {detail}".strip())
    turtle.hideturtle()
    turtle.penup()
    shapes.register()
    panel.reset(name)
    gate.install()


def label(name: str, text: object) -> None:
    """Show a line beside the board. It replaces the last line with this name."""
    if panel.state.labels.get(name) != str(text):
        panel.state.labels[name] = str(text)
        panel.draw()


def status(text: object) -> None:
    """Tell the player what to do next. The first of several lines is bigger."""
    if panel.state.status != str(text):
        panel.state.status = str(text)
        panel.draw()


def font(pixels: float) -> tuple[str, int, str]:
    """Return a font for turtle.write() that keeps its size on every screen."""
    return "Arial", -round(pixels), "bold"


def tray(grid: Grid, color: str) -> None:
    """Put a tray under the board."""
    width, height = grid.columns * grid.size + 24, grid.rows * grid.size + 24
    part = screen.box(grid.left - 12, -grid.top - 12, width, height, color)
    if screen.show("tray", [part]):
        screen.canvas.tag_lower(screen.shown["tray"][1][0])


def ring(grid: Grid, cell: "vector | None") -> None:
    """Put a ring around one cell, or around none."""
    screen.show("ring", [])
    if cell is not None:
        (x, y), size = grid.center(cell), grid.size * 0.92
        place = (x - size / 2, -y - size / 2, size, size)
        edge = screen.box(*place, "", outline=screen.ACCENT, width=4 + size / 30)
        core = screen.box(*place, "", outline="#5FE3E8", width=1 + size / 50)
        screen.show("ring", [edge, core])
