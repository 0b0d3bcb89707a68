"""Read a pupil's file as Python would."""

import codecs
import io
import tokenize
from pathlib import Path

from turtleclub.advice.problem import Problem
from turtleclub.messages import say

MAX_BYTES = 200_000
SAVE_AS = say('Choose "Save as" in your editor, and pick the encoding UTF-8.')
NOT_UTF8 = say("This file is not saved as UTF-8, so Python cannot read it.") + SAVE_AS


def read(path: Path) -> str:
    """Return the text of a file, or raise a Problem."""
    if path.is_dir():
        message = say("{name} is a folder. Name a file in it.", name=path.name)
        raise Problem("not a file", message)
    if not path.is_file():
        found = path.with_name(path.name + ".txt")
        tip = "Did you mean {name}?" if found.is_file() else "Check its name."
        message = say("I cannot find {path}.", path=path) + say(tip, name=found.name)
        raise Problem("no such file", message)
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    except OSError as error:
        message = say(
            "I cannot open {name}: {why}.", name=path.name, why=error.strerror
        )
        raise Problem("unreadable file", message) from None


def decode(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\x89PNG", b"\xff\xd8")):
        sentence = "This is not plain text. Save your code from IDLE or Thonny, as .py."
        raise Problem("not plain text", say(sentence))
    if len(data) > MAX_BYTES:
        sentence = "This file is too big. I check up to {most} kB of code."
        raise Problem("file too big", say(sentence, most=MAX_BYTES // 1000))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        message = say("This file is saved as UTF-16, which Python cannot read.")
        raise Problem("not saved as UTF-8", message + SAVE_AS)
    if data.count(0) > len(data) / 3:
        raise Problem("not saved as UTF-8", NOT_UTF8)
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if 0 in data:
        message = say("There is an invisible zero byte here. Retype the line.")
        line = data.count(b"\n", 0, data.index(0)) + 1
        raise Problem("not plain text", message + SAVE_AS, line)
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
    except SyntaxError:
        encoding = "utf-8-sig"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start)
        code = error.object.split(b"\n")[line].decode("utf-8", "replace")[:200]
        raise Problem("not saved as UTF-8", NOT_UTF8, line + 1, code) from None
