"""Check the settings of a game. A wrong one ends it with one plain sentence."""

import os
import sys
from typing import Any, NoReturn

from gridkit import picture, screen, shapes, words
from gridkit.grid import Grid
from gridkit.screen import tkinter, turtle

COMMON = "red orange yellow green blue purple pink brown grey black white gold cyan"


def check(game: str, names: dict[str, Any]) -> None:
    """Check the settings that this game came with, and leave other names alone."""
    language, known = names.get("LANGUAGE"), words.languages()
    if language is not None and words.code(str(language)) not in known:
        _stop("LANGUAGE", language, f"None or one of {', '.join(map(repr, known))}")
    words.use(language)
    picture.folder = os.path.dirname(os.path.abspath(names.get("__file__", "")))
    limits = {"tiles": {"ROWS": (2, 12), "COLUMNS": (2, 12), "SHUFFLES": (1, 10**6)}}
    limits["flood"] = {"SIZE": (2, 30), "STEPS": (1, 999)}
    for name, (low, high) in limits.get(game, {}).items():
        if name != "SHUFFLES" or names.get(name) is not None:
            _number(name, names.get(name), low, high)
    if game != "tictactoe" and not isinstance(names.get("SEED"), int | str | None):
        _stop("SEED", names["SEED"], "None or a whole number, such as 7")
    if game == "tiles" and names.get("PICTURE") is not None:
        problem = picture.problem(names["PICTURE"])
        if problem:
            _quit(f"PICTURE is {names['PICTURE']!r}, but {problem}.")
    if game == "tictactoe":
        for size in _list("SIZES", names.get("SIZES"), 1, 7, "[3, 4, 5]"):
            _number("A size in SIZES", size, 3, 9)
        _color("X_COLOR", names.get("X_COLOR"))
        _color("O_COLOR", names.get("O_COLOR"))
    screen.open()  # Now, before a pupil's own turtle can open a plain window.
    if game != "tiles":
        colors = _list("COLORS", names.get("COLORS"), 2, 8, '["red", "blue"]')
        if len({_color("A color in COLORS", color) for color in colors}) < len(colors):
            _stop("COLORS", colors, "a list with no color in it twice")
    if game == "flood":
        shapes.register()
        known = [name for name in turtle.getshapes() if name != "blank"]
        for symbol in _list("SYMBOLS", names.get("SYMBOLS"), len(colors), 20, ""):
            if symbol not in known:
                _stop("A symbol in SYMBOLS", symbol, f"one of {', '.join(known)}")


def cell(name: str, value: object, grid: Grid) -> None:
    if value not in grid.cells:
        _stop(name, value, f"a cell from {grid.cells[0]} to {grid.cells[-1]}")


def _number(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        quotes = ", without quotes" if isinstance(value, str) else ""
        _stop(name, value, f"a whole number from {low} to {high}{quotes}")


def _list(name: str, value: object, low: int, high: int, example: str) -> list[Any]:
    if not isinstance(value, list | tuple) or not low <= len(value) <= high:
        like = example and f", such as {example}"
        _stop(name, value, f"a list of {low} to {high} things{like}")
    return list(value)


def _color(name: str, value: object) -> tuple[int, ...]:
    screen.open()  # Only Tk knows all its colors.
    try:
        return screen.rgb(value if isinstance(value, str) else "")
    except tkinter.TclError:
        from difflib import get_close_matches

        like = get_close_matches(str(value).lower(), COMMON.split()) or ["red"]
        _stop(name, value, f"a color that turtle knows, like {like[0]!r} or '#FF8800'")


def _stop(name: str, value: object, wanted: str) -> NoReturn:
    _quit(f"{name} is {value!r}, but it must be {wanted}.")


def _quit(message: str) -> NoReturn:
    if getattr(turtle.Turtle, "_screen", None):
        turtle.bye()
    sys.exit(message)
