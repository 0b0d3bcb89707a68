"""Draw a board quickly, by leaving alone the cells that would not change."""

from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

from freegames import vector

from gridkit.grid import Grid
from gridkit.panel import state
from gridkit.screen import turtle

TOOLS = ("turtle", "math", "gridkit.window", "gridkit.picture")


def draw_cells(draw: Callable[..., object], board: dict[Any, Any], *more: Any) -> None:
    """Call draw(cell, board[cell], *more) for each cell that may look different.

    A set in `more` is passed on as True or False: is the cell in it?
    """
    pen: Any = turtle.getturtle()
    pen.penup()
    lines, stamps = set(pen.items) - {pen.currentLineItem}, pen.stampItems
    kept = state.cells.setdefault(getattr(draw, "__code__", None), {})
    # What the script drew before this call must stay under the cells.
    reads = object() if lines or stamps or len(state.cells) > 1 else _reads(draw, [])
    heading = pen.heading()
    reads = reads, heading, pen.tiltangle(), pen.pensize(), pen.shapesize()[2]
    old: list[int] = []
    try:
        for cell in [*board, *kept.keys() - board.keys()]:
            extras = [cell in each if isinstance(each, set) else each for each in more]
            look = (reads, repr([board[cell], extras]) if cell in board else None)
            old_look, old_items = kept.get(cell, (None, []))
            if look != old_look:
                old += old_items
                # Take what it draws away from the turtle, or clear() would wipe it.
                pen.items, pen.stampItems = [pen.currentLineItem], []
                if cell in board:
                    draw(cell, board[cell], *extras)
                pen.penup()
                if pen.heading() != heading:
                    pen.setheading(heading)
                for stamp in pen.stampItems:
                    pen.items += stamp if isinstance(stamp, tuple) else [stamp]
                kept[cell] = look, set(pen.items) - {pen.currentLineItem}
    finally:
        pen.items, pen.stampItems = [*lines, pen.currentLineItem], stamps
        turtle.getcanvas().delete(*old)


def _reads(function: Any, seen: list[Any]) -> object:
    """Sum up all else that a function looks at, so that we notice a change in it.

    If that may include chance or time, return something that equals nothing.
    """
    code = getattr(function, "__code__", None)
    if not code or function.__closure__ or CodeType in map(type, code.co_consts):
        return object()
    found: list[object] = []
    for name in code.co_names:
        value = function.__globals__.get(name)
        if isinstance(value, ModuleType):
            found.append(value.__name__ in TOOLS or object())
        elif isinstance(value, str | int | float | list | tuple | dict | set | None):
            found.append(repr(value))
        elif value not in (vector, *seen) and not isinstance(value, Grid):
            found.append(_reads(value, [function, *seen]))
    return found
