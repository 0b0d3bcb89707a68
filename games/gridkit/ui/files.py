"""Find a picture beside the script, and make sure that Tk can show it."""

import os
import struct
import sys

from gridkit import Mistake

LIMIT = 5000  # Pixels each way.
NO_NAME = (
    "{what} is {value!r}, but it must be None or a file name in quotes, "
    'such as "cat.png".'
)
MISSING = (
    "{what} is {value!r}, but I cannot find that file: "
    "put it next to the game and check its name."
)
JPEG = (
    "{what} is {value!r}, but that is a JPEG: "
    "open it in Paint or Preview and save it as a PNG."
)
OTHER = (
    "{what} is {value!r}, but that is not a PNG or GIF: "
    "open it in Paint or Preview and save it as a PNG."
)
TOO_BIG = (
    "{what} is {value!r}, but it is too big: "
    "shrink it to at most {limit} pixels each way."
)


def picture(name: object, setting: str = "") -> str:
    """Return its path. `setting` is the one that holds the name, if any does."""

    def mistake(sentence: str) -> Mistake:
        what = setting or "picture"
        return Mistake(sentence, setting=setting, what=what, value=name, limit=LIMIT)

    if not isinstance(name, str):
        raise mistake(NO_NAME)
    path = os.path.join(os.path.dirname(sys.argv[0]), name)
    try:
        with open(path, "rb") as file:
            head = file.read(24).ljust(24)
    except (OSError, ValueError):
        raise mistake(MISSING) from None
    if not head.startswith((b"\x89PNG", b"GIF8")):
        raise mistake(JPEG if head.startswith(b"\xff\xd8") else OTHER)
    size = struct.unpack("<6x2H14x" if head.startswith(b"GIF8") else ">16x2I", head)
    if max(size) > LIMIT:
        raise mistake(TOO_BIG)
    return path
