"""Turtle's newer commands, for a site that an older Python has built.

Pyodide has no turtle.py, so the site carries the builder's.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def teleport(
    pen: Any, x: float | None = None, y: float | None = None, *, fill_gap: bool = False
) -> None:
    was, breaks_fill = pen.pen(), pen.filling() and not fill_gap
    if breaks_fill:
        pen.end_fill()
    pen.pen(pendown=False, speed=0)
    pen.goto(pen.xcor() if x is None else x, pen.ycor() if y is None else y)
    pen.pen(pendown=was["pendown"], speed=was["speed"])
    if breaks_fill:
        pen.begin_fill()


@contextmanager
def fill(pen: Any) -> Iterator[None]:
    pen.begin_fill()
    try:
        yield
    finally:
        pen.end_fill()


@contextmanager
def poly(pen: Any) -> Iterator[None]:
    pen.begin_poly()
    try:
        yield
    finally:
        pen.end_poly()


@contextmanager
def no_animation(screen: Any) -> Iterator[None]:
    was = screen.tracer()
    screen.tracer(0)
    try:
        yield
    finally:
        screen.tracer(was)


def add_to(turtle: Any) -> None:
    for command in teleport, fill, poly:
        _add(turtle, command, turtle.RawTurtle, turtle.getturtle)
    _add(turtle, no_animation, turtle.TurtleScreen, turtle.Screen)


def _add(turtle: Any, command: Any, owner: type, usual: Any) -> None:
    name = command.__name__
    if name not in turtle.__all__:
        setattr(owner, name, command)
        setattr(turtle, name, lambda *given, **named: command(usual(), *given, **named))
        turtle.__all__.append(name)
