"""Colors as numbers. The table of Tk's names lets us do without a window."""

import os
import re
from functools import cache


@cache
def names() -> dict[str, str]:
    """Return Tk's color names, in lower case, each with its "#rrggbb"."""
    with open(os.path.join(os.path.dirname(__file__), "colors.txt")) as file:
        return {line[8:].strip(): line[:7] for line in file}


@cache
def rgb(color: str) -> tuple[int, ...]:
    """Return red, green and blue up to 255, or nothing if this is no color."""
    code = names().get(color.lower(), color)
    if not re.fullmatch("#([0-9a-fA-F]{3}){1,4}", code):
        return ()
    step = len(code) // 3
    return tuple(
        int((code[at : at + step] * 2)[:2], 16) for at in range(1, len(code), step)
    )
