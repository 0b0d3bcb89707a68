"""Measure and wrap text as Tk would with Arial, without a font file."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from turtleclub.paper.tk_names import TclError

LINE_HEIGHT = 1.15
ASCENT = 0.91
STYLES = ("normal", "bold", "roman", "italic", "underline", "overstrike")
DECORATIONS = {"underline": "underline", "overstrike": "line-through"}
# The widths of the characters from space to ~, in hundredths of the font size.
_PLAIN = """
    28 28 36 56 56 89 67 19 33 33 39 58 28 33 28 28 56 56 56 56 56 56 56 56 56 56 28
    28 58 58 58 56 102 67 67 72 72 67 61 78 72 28 50 67 56 83 72 78 67 78 72 67 61
    72 67 94 67 67 61 28 28 28 47 56 33 56 56 50 56 56 28 56 56 22 22 50 22 83 56 56
    56 56 33 50 28 56 50 72 50 50 50 33 26 33 58
"""
_BOLD = """
    28 33 47 56 56 89 72 24 33 33 39 58 28 33 28 28 56 56 56 56 56 56 56 56 56 56 33
    33 58 58 58 61 98 72 72 72 72 67 61 78 72 28 56 72 61 83 72 78 67 78 72 67 61 72
    67 94 67 67 61 33 28 33 58 56 33 56 61 56 61 56 33 61 61 28 28 56 28 89 61 61 61
    61 39 56 33 61 56 78 56 56 50 39 28 39 58
"""
_WIDTHS = [[int(width) for width in table.split()] for table in (_PLAIN, _BOLD)]


class Font(NamedTuple):
    family: str
    pixels: float
    bold: bool
    italic: bool
    decoration: str  # As in CSS: "underline", "line-through", both or neither.


_parsed: dict[str, Font] = {}


def parse(font: object) -> Font:
    """Read a font the way Tk does: ("Arial", 12, "bold") or "Arial 12 bold"."""
    # As text, a list can be looked up, and 12.0 is not 12.
    if (text := repr(font)) not in _parsed:
        _parsed[text] = _parse(font)
    return _parsed[text]


def _parse(font: object) -> Font:
    parts = list(font) if isinstance(font, tuple | list) else _words(font)
    size = str(parts[1]) if len(parts) > 1 else "10"
    if not re.fullmatch(r"-?\d+", size):
        raise TclError(f'expected integer but got "{size}"')
    styles = [word for part in parts[2:] for word in " ".join(_words(part)).split()]
    for style in styles:
        if style not in STYLES:
            raise TclError(f'unknown font style "{style}"')
    # A size below zero is in pixels, and one above is in points.
    pixels = -int(size) if int(size) < 0 else (int(size) or 10) * 4 / 3
    family = str(parts[0]) if parts else "Arial"
    lines = " ".join(css for style, css in DECORATIONS.items() if style in styles)
    return Font(family, pixels, "bold" in styles, "italic" in styles, lines)


def _words(value: object) -> list[str]:
    """Split a Tcl list, where {} or quotes hold several words together."""
    if isinstance(value, tuple | list):
        return list(map(str, value))
    found = re.findall(r'{(.*?)}|"(.*?)"|(\S+)', str(value))
    return ["".join(groups) for groups in found]


@lru_cache(maxsize=2000)
def width(text: str, font: Font) -> float:
    table = _WIDTHS[font.bold]
    total = 0
    for letter in unicodedata.normalize("NFD", text):
        if " " <= letter <= "~":
            total += table[ord(letter) - 32]
        elif not unicodedata.combining(letter):
            total += 100 if ord(letter) > 0x2020 else 60
    return total * font.pixels / 100


@lru_cache(maxsize=2000)
def wrap(text: str, font: Font, limit: float) -> tuple[str, ...]:
    """Break text into lines: at spaces if possible, else between letters."""
    lines = []
    for rest in text.split("\n"):
        while limit and len(rest) > 1 and width(rest, font) > limit:
            end = 1
            while width(rest[: end + 1], font) <= limit:
                end += 1
            space = rest.rfind(" ", 0, end + 1)
            end = space if space > 0 else end
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)
