"""Read PO files with Babel, and compile those translations that are fit to show."""

import io
import re
from collections import Counter
from collections.abc import Container, Iterable
from contextlib import suppress
from datetime import datetime, timezone
from functools import lru_cache
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from turtleclub import Refusal

CODE = re.compile(r"`[^`]+`")
# What a page is made of, apart from its words.
MARKS = {
    "link": r"\]\{\d+\}",
    "picture": r"!\[",
    "star": "★",
    "line to write on": "_{3,}",
    "line break": r"\n",
    "HTML tag": r"</?[A-Za-z!]",
    "|": r"\|",
}


@lru_cache(maxsize=64)
def _parsed(text: str) -> Catalog:
    return read_po(io.StringIO(text), abort_invalid=True)


def read(path: Path) -> Catalog:
    """The result is shared, so do not change it."""
    try:
        return _parsed(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not saved as UTF-8.") from None
    except PoFileError as error:
        raise Refusal(f"I cannot read line {error.lineno + 1} of {path}.") from None
    except ValueError as error:
        raise Refusal(f"I cannot read {path}: {error}.") from None


def forms(value: object) -> list[str]:
    """Return a text, or each of its plural forms."""
    return list(value) if isinstance(value, list | tuple) else [str(value or "")]


def fault(message: Message) -> str:
    """Say what a translation has lost or gained, that would break a page or a run."""
    english = forms(message.id)[-1]
    for text in forms(message.string):
        if lost := {*CODE.findall(english)} - {*CODE.findall(text)}:
            return f"It has lost {min(lost)}."
        wanted, found = _blanks(english), _blanks(text)
        # One of a kind may be told without its number.
        spare = {"{n}"} if message.pluralizable else set()
        if wrong := (wanted - found - spare) | (found - wanted):
            return f"It differs in the blank {min(wrong)}."
        for name, mark in MARKS.items():
            if _count(mark, english) != _count(mark, text):
                return f"It differs in a {name}."
    return ""


def _blanks(text: str) -> set[str]:
    for each in text, CODE.sub("", text):  # A page's code may hold any braces.
        with suppress(ValueError):
            return {
                _blank(name, how, spec)
                for _, name, spec, how in Formatter().parse(each)
                if name is not None
            }
    return {"{"}


def _blank(name: str, how: str | None, spec: str | None) -> str:
    """Not every language puts commas into a big number."""
    how, spec = how and f"!{how}", spec and f":{spec}".removesuffix(":,")
    return f"{{{name}{how or ''}{spec or ''}}}"


def _count(mark: str, text: str) -> Counter[str]:
    found = re.findall(mark, CODE.sub("", text))
    return Counter(re.sub("_+", "_", each) for each in found)


def is_usable(message: Message) -> bool:
    """A fuzzy one is for English words that have changed since."""
    return all(forms(message.string)) and not message.fuzzy and not fault(message)


def usable(paths: Iterable[Path]) -> list[Message]:
    return [it for path in paths for it in read(path) if it.id and is_usable(it)]


def compiled(paths: list[Path], only: Container[object] | None = None) -> bytes:
    """Return an MO file. Of two translations of a text, the later file's counts."""
    whole = Catalog(fuzzy=False)
    for path in paths[:1]:
        whole.mime_headers = read(path).mime_headers
    whole.charset = "utf-8"
    whole.creation_date = datetime(2020, 1, 1, tzinfo=timezone.utc)  # The same bytes.
    for message in usable(paths):
        if only is None or message.id in only:
            whole.delete(message.id)
            whole.add(message.id, message.string)
    write_mo(data := io.BytesIO(), whole)
    return data.getvalue()
