"""The Tk window under turtle. Its canvas has y going down, unlike turtle."""

import math
import sys
from functools import cache
from typing import Any

from gridkit import Mistake
from gridkit.ui import colors
from gridkit.ui.state import state

try:
    import tkinter
    import turtle
except ImportError:
    sys.exit("tkinter is missing: install python3-tk, or get Python from python.org.")

__all__ = ["tkinter", "turtle"]
WIDTH, HEIGHT = 880, 580
LEAST = 534  # The height of the board and the panel, with almost no margin.
BARS = 80  # What a title bar and a taskbar take of a screen's height.
PAPER, INK, ACCENT, ORANGE = "#F5EFE3", "#22303C", "#0B6E75", "#E8590C"
NO_WINDOW = 'There is no window yet: call window.open("My game") first.'
Part = tuple[str, tuple[float, ...], dict[str, Any]]  # Kind, coordinates, options.

_turtles_clear = vars(turtle.RawTurtle)["_clear"]


def _clear(pen: Any) -> None:
    """clear() drops the undo steps last. Do it first, or each stamp searches them."""
    pen.setundobuffer(1)
    _turtles_clear(pen)


def need() -> None:
    if state.canvas is None:
        raise Mistake(NO_WINDOW)


def open() -> None:
    """Open the window, unless it is open."""
    inside: Any = turtle
    if inside.Turtle._screen and inside.getcanvas()._canvas is state.canvas:
        return
    sys.excepthook = lambda *error: _report(*error) or sys.exit(0)
    inside.TurtleScreen._RUNNING = True  # Even if an earlier window was closed.
    # This overrules a turtle.cfg, and stops a window of another size flashing up.
    inside._CFG.update(width=WIDTH, height=HEIGHT, canvwidth=1, canvheight=1)
    inside._CFG.update(leftright=None, topbottom=None)
    try:
        root = inside.Screen().getcanvas().winfo_toplevel()
    except tkinter.TclError as error:
        if "display" not in str(error):
            raise
        sys.exit("There is no display to draw on: run the game on a desktop.")
    if turtle.screensize() != (1, 1):  # The script used turtle before us.
        turtle.setup(WIDTH, HEIGHT)
        turtle.screensize(1, 1)
    root.report_callback_exception = _report
    root.resizable(False, False)
    canvas = state.canvas = inside.getcanvas()._canvas
    frame = inside.getcanvas()
    frame.winfo_rgb = cache(frame.winfo_rgb)  # Turtle looks up each color twice.
    paper = PAPER if canvas.cget("bg") == "white" else None
    canvas.config(bg=paper, borderwidth=0, highlightthickness=0)
    canvas.bind("<Destroy>", "foreach timer [after info] {after cancel $timer}")
    state.shown.clear()
    state.pictures.clear()
    inside.RawTurtle._clear = _clear
    turtle.tracer(0)
    if turtle.mode() != "standard":  # Setting it would reset the pupil's own turtles.
        turtle.mode("standard")
    _fit(root)


def _fit(root: Any) -> None:
    """On a low screen, move up and give up margin, to keep clear of the taskbar."""
    room = root.winfo_screenheight() - BARS
    if (root.winfo_screenheight() + HEIGHT) // 2 > room:  # Turtle centers its window.
        height = max(LEAST, min(HEIGHT, room))
        left, top = (root.winfo_screenwidth() - WIDTH) // 2, (room - height) // 2
        root.geometry(f"{WIDTH}x{height}+{max(0, left)}+{max(0, top)}")


def _report(kind: type[BaseException], error: BaseException, trace: Any) -> bool:
    """Show an error and return True, unless it only says that the window closed."""
    gone = "invalid command name" in str(error) or "been destroyed" in str(error)
    if kind is turtle.Terminator or (kind is tkinter.TclError and gone):
        # Turtle objects only once. At its next call, it would open a new window.
        inside: Any = turtle
        inside.TurtleScreen._RUNNING = False
        return False
    sys.__excepthook__(kind, error, trace)
    return True


def show(name: str, parts: list[Part]) -> bool:
    """Put these parts in place of the last ones of this name, if they differ."""
    need()
    canvas = state.canvas
    old_parts, old_items = state.shown.get(name, ([], []))
    if parts == old_parts:
        return False
    # New before old: Tk has to load a font again once nothing uses it.
    items = [getattr(canvas, "create_" + k)(*xy, **how) for k, xy, how in parts]
    canvas.delete(*old_items)
    state.shown[name] = (parts, items)
    return True


@cache
def rounded(x: float, y: float, w: float, h: float, r: float) -> tuple[float, ...]:
    """Return the outline of a box with round corners."""
    corners = [(w - r, h - r), (r, h - r), (r, r), (w - r, r)]
    points: list[float] = []
    for quarter, (across, down) in enumerate(corners):
        for step in range(5):
            angle = (quarter + step / 4) * math.pi / 2
            points += x + across + r * math.cos(angle), y + down + r * math.sin(angle)
    return tuple(points)


def box(x: float, y: float, w: float, h: float, fill: str, **how: Any) -> Part:
    return "polygon", rounded(x, y, w, h, 9), {"fill": fill, "outline": "", **how}


def text(x: float, y: float, words: str, size: int, bold: bool, **how: Any) -> Part:
    font = ("Arial", -size, "bold" if bold else "normal")  # Minus means pixels.
    return "text", (x, y), {"text": words, "font": font, "fill": INK, **how}


@cache
def measure(words: str, size: int, bold: bool, wrap: int = 0) -> tuple[int, int]:
    """Return the width and height of some text."""
    canvas = state.canvas
    item = canvas.create_text(0, 0, **text(0, 0, words, size, bold, width=wrap)[2])
    left, top, right, bottom = canvas.bbox(item)
    canvas.after_idle(canvas.delete, item)  # Till then, it keeps its font loaded.
    canvas.itemconfigure(item, text="")
    return right - left, bottom - top


def fit(words: str, size: int, width: float) -> int:
    """Return the biggest size, up to this one, at which bold text fits a width."""
    while size > 9 and len(words) * size > width < measure(words, size, True)[0]:
        size -= 1
    return size


def rgb(color: str) -> tuple[int, ...]:
    """Tk knows a few more colors than our table, and explains those it does not."""
    if known := colors.rgb(color):
        return known
    need()
    return tuple(part // 257 for part in state.canvas.winfo_rgb(color))


def faded(color: str) -> str:
    """Return a pale form of this color, for things that are switched off."""
    return "#" + "".join(f"{(part + 2 * 225) // 3:02x}" for part in rgb(color))


def ink(color: str) -> str:
    """Return a color that is easy to see on top of this one."""
    red, green, blue = rgb(color)
    return INK if 3 * red + 6 * green + blue > 1350 else "white"
