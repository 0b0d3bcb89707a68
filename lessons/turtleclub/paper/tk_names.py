"""The names that Tk knows for colors and keys."""

from functools import cache

from gridkit.ui.colors import rgb

# The keys that a slip may have meant. keys.txt has them all.
KEYS = """
    Up Down Left Right Return space Escape Tab ISO_Left_Tab BackSpace Delete Insert
    Home End Prior Next Page_Up Page_Down Pause Print Menu Caps_Lock Num_Lock
    Shift_L Shift_R Control_L Control_R Alt_L Alt_R Meta_L Meta_R Super_L Super_R
    plus minus equal comma period slash backslash asterisk question exclam colon
    semicolon less greater underscore numbersign dollar percent ampersand at bar
    parenleft parenright bracketleft bracketright braceleft braceright apostrophe
    quotedbl grave asciitilde asciicircum adiaeresis odiaeresis udiaeresis ssharp
"""


class TclError(Exception):
    """What Tk raises for a request that it cannot follow."""


@cache
def hex_color(color: str) -> str:
    """Return "#rrggbb" for a Tk color. Empty text means no color, and stays so."""
    if not color:
        return ""
    if parts := rgb(color):
        return "#" + bytes(parts).hex()
    kind = "invalid" if color.startswith("#") else "unknown"
    raise TclError(f'{kind} color name "{color}"')
