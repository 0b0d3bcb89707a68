"""Check one setting. A wrong one ends the game with a sentence that says why."""

from typing import Any

from gridkit import Mistake
from gridkit.grid import Grid
from gridkit.ui import files, screen
from gridkit.ui.colors import rgb

__all__ = ["cell", "color", "colors", "number", "numbers", "picture", "seed", "shapes"]
COMMON = "red orange yellow green blue purple pink brown grey black white gold cyan"
NUMBER = "{setting} is {value!r}, but it must be a whole number from {low} to {high}."
QUOTED = (
    "{setting} is {value!r}, but it must be a whole number from {low} to {high}, "
    "without quotes."
)
NUMBER_IN = (
    "A number in {setting} is {value!r}, "
    "but it must be a whole number from {low} to {high}."
)
QUOTED_IN = (
    "A number in {setting} is {value!r}, "
    "but it must be a whole number from {low} to {high}, without quotes."
)
COLOR = (
    "{setting} is {value!r}, "
    "but it must be a color that turtle knows, like {like!r} or '#FF8800'."
)
COLOR_IN = (
    "A color in {setting} is {value!r}, "
    "but it must be a color that turtle knows, like {like!r} or '#FF8800'."
)
TWICE = "{setting} is {value!r}, but it must be a list with no color in it twice."
SHAPE_IN = "A shape in {setting} is {value!r}, but it must be one of {listed}."
CELL = "{setting} is {value!r}, but it must be a cell from {first} to {last}."
SEED = "{setting} is {value!r}, but it must be None or a whole number, such as 7."
LIST = (
    "{setting} is {value!r}, "
    "but it must be a list of {low} to {high} things, inside [ ]."
)


def number(name: str, value: object, low: int, high: int) -> None:
    if not _is_number(value, low, high):
        sentence = QUOTED if isinstance(value, str) else NUMBER
        raise Mistake(sentence, setting=name, value=value, low=low, high=high)


def numbers(name: str, values: object, low: int, high: int) -> None:
    for value in _list(name, values, 1, 7):
        if not _is_number(value, low, high):
            sentence = QUOTED_IN if isinstance(value, str) else NUMBER_IN
            raise Mistake(sentence, setting=name, value=value, low=low, high=high)


def color(name: str, value: object) -> None:
    _color(COLOR, name, value)


def colors(name: str, values: object) -> None:
    found = [_color(COLOR_IN, name, value) for value in _list(name, values, 2, 8)]
    if len(set(found)) < len(found):
        raise Mistake(TWICE, setting=name, value=values)


def shapes(name: str, values: object, at_least: int) -> None:
    """Only an open window knows its shapes."""
    screen.need()
    known = [shape for shape in screen.turtle.getshapes() if shape != "blank"]
    for value in _list(name, values, at_least, 20):
        if value not in known:
            listed = ", ".join(known)
            raise Mistake(SHAPE_IN, known, setting=name, value=value, listed=listed)


def cell(name: str, value: object, grid: Grid) -> None:
    if value not in grid.cells:
        first, last = grid.cells[0], grid.cells[-1]
        raise Mistake(CELL, setting=name, value=value, first=first, last=last)


def seed(name: str, value: object) -> None:
    if not isinstance(value, int | str | None):
        raise Mistake(SEED, setting=name, value=value)


def picture(name: str, value: object) -> None:
    if value is not None:
        files.picture(value, name)


def _is_number(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def _list(name: str, value: object, low: int, high: int) -> list[Any]:
    if not isinstance(value, list | tuple) or not low <= len(value) <= high:
        raise Mistake(LIST, setting=name, value=value, low=low, high=high)
    return list(value)


def _color(sentence: str, name: str, value: object) -> tuple[int, ...]:
    if isinstance(value, str) and rgb(value):
        return rgb(value)
    from difflib import get_close_matches

    like = get_close_matches(str(value).lower(), COMMON.split()) or ["red"]
    raise Mistake(sentence, like, setting=name, value=value, like=like[0])
