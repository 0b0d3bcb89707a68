"""Make text from pupils' files safe to show, and measure it."""

import unicodedata

JOINERS = "\u200c\u200d"  # Invisible, but part of how some names are spelled.


def clean(text: str) -> str:
    """Return one line, in which nothing can steer a terminal or turn text round."""
    return "".join(map(_shown, unicodedata.normalize("NFC", text)))


def clean_lines(text: str) -> str:
    """Clean a message, but keep its lines: it may hold a picture of a board."""
    return "\n".join(map(clean, text.split("\n")))


def _shown(letter: str) -> str:
    kind = unicodedata.category(letter)
    if letter.isspace():
        return letter if kind == "Zs" else " "
    if kind == "Cf":
        return letter if letter in JOINERS else ""
    return "\ufffd" if kind in ("Cc", "Cs") else letter


def fold(text: str) -> str:
    """Return a form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFC", text).casefold()


def width(text: str) -> int:
    """Return how many columns of a terminal this takes."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )
