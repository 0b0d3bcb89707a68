"""Tk's event patterns, such as "<Control-z>", and the names of its keys."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from turtleclub.paper.tk_names import TclError

KINDS = """
    KeyPress KeyRelease Button ButtonRelease Motion MouseWheel Enter Leave FocusIn
    FocusOut Configure Destroy Expose Map Unmap Visibility Activate Deactivate
"""
ALIASES = {"Key": "KeyPress", "ButtonPress": "Button"}
# The bits of an event's state. The first name for a bit is the one that is shown.
MODIFIERS = {"Shift": 1, "Lock": 2, "Control": 4, "Alt": 8, "Command": 64}
MODIFIERS |= {f"{b}{n}": 128 << n for b in ("B", "Button") for n in range(1, 6)}
MODIFIERS |= {f"{m}{n}": 4 << n for m in ("M", "Mod") for n in range(1, 6)}
MODIFIERS |= {"Option": 8, "Meta": 64, "M": 64, "Extended": 0, "Any": 0}
REPEATS = {"Double": 2, "Triple": 3, "Quadruple": 4}
SAME_KEYS = {"Page_Up": "Prior", "Page_Down": "Next", "quoteright": "apostrophe"}
SAME_KEYS |= {"quoteleft": "grave"}
CONTROL_CHARACTERS = {"Return": "\r", "Tab": "\t", "Escape": "\x1b", "BackSpace": "\b"}


class Pattern(NamedTuple):
    kind: str
    detail: str  # A key or a button. Empty for any.
    state: int = 0
    repeats: int = 1

    @property
    def prefix(self) -> str:
        """The modifiers, as in "Control-Shift-"."""
        names = {bit: name for name, bit in reversed(MODIFIERS.items())}
        words = [names[bit] for bit in sorted(names) if self.state & bit]
        words += [name for name, times in REPEATS.items() if times == self.repeats]
        return "".join(f"{word}-" for word in words)

    def fits(self, event: "Pattern") -> bool:
        return (
            self.kind == event.kind
            and self.detail in ("", event.detail)
            and self.state & event.state == self.state
            and self.repeats <= event.repeats
        )

    @property
    def rank(self) -> tuple[bool, int, int]:
        """Of the patterns that fit an event, Tk follows the most particular one."""
        return bool(self.detail), self.repeats, self.state.bit_count()


@cache
def _keysyms() -> dict[str, str]:
    """Return each name of a key, with the character that it types, if any."""
    lines = Path(__file__).with_name("keys.txt").read_text("ascii").splitlines()[1:]
    pairs = (line.partition(" ") for line in lines)
    return {name: code and chr(int(code, 16)) for name, _, code in pairs}


@cache
def keysym(key: str) -> str:
    """Return Tk's name for a key or a character, or empty text if it has none."""
    if re.fullmatch(r"[a-zA-Z0-9]|XF86\w+", key):
        return key
    if re.fullmatch(r"U[0-9A-Fa-f]{4}", key):
        key = chr(int(key[1:], 16))
    if len(key) == 1 and key.isprintable():
        names = (name for name, typed in _keysyms().items() if typed == key)
        return next(names, f"U{ord(key):04X}")
    return SAME_KEYS.get(key, key) if key in _keysyms() else ""


def character(name: str) -> str:
    """Return what the key with this name types."""
    if re.fullmatch(r"U[0-9A-F]{4,}", name):
        return chr(int(name[1:], 16))
    if len(name) == 1:
        return name
    return CONTROL_CHARACTERS.get(name) or _keysyms().get(name, "")


@cache
def parse(sequence: str) -> Pattern:
    """Read one event, and refuse what Tk would refuse."""
    if len(sequence) == 1:
        return Pattern("KeyPress", keysym(sequence))
    if not re.fullmatch(r"<[^>]*>", sequence) or sequence.startswith("<<"):
        return Pattern("Other", sequence)  # A virtual event, or several in a row.
    words = re.findall(r"[^-\s]+", sequence[1:-1])
    state, repeats = 0, 1
    while len(words) > 1 and (words[0] in MODIFIERS or words[0] in REPEATS):
        state |= MODIFIERS.get(words[0], 0)
        repeats = REPEATS.get(words.pop(0), repeats)
    kind = ALIASES.get(words[0], words[0]) if words else ""
    if kind in KINDS.split():
        del words[0]
    else:
        kind = "Button" if re.fullmatch("[1-5]", kind) else "KeyPress"
    detail = words[0] if words else ""
    if kind.startswith("Key") and detail:
        if not keysym(detail):
            raise TclError(f'bad event type or keysym "{detail}"')
        detail = keysym(detail)
    elif not re.fullmatch("[1-5]?", detail):
        raise TclError(f'bad button number "{detail}"')
    if len(words) > 1:
        raise TclError("extra characters after detail in binding")
    return Pattern(kind, detail, state, repeats)


@cache
def name(sequence: str) -> str:
    """Return "KeyPress-u" for "<Key-u>": one name for all its spellings."""
    pattern = parse(sequence)
    if pattern.kind == "Other":
        return sequence
    return f"{pattern.prefix}{pattern.kind}-{pattern.detail}".rstrip("-")


@cache
def named(text: str) -> Pattern:
    """Undo name()."""
    return parse(text if "<" in text or not text[0].isupper() else f"<{text}>")
