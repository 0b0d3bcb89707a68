"""Which language the tool speaks, and where its translations are.

A language is a folder under locale/. A checkout has PO files there, and a class pack
or the playground has MO files. docs/languages.md says what each file holds.
"""

import gettext
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from gridkit.ui import words
from turtleclub import places

ENGLISH = "en"
VARIABLE = "TURTLECLUB_LANGUAGE"  # The checker's own processes inherit it.
# All else in the folder is for the lessons' pages.
MESSAGES, WORDS, GAMES, GLOSSARY = "messages", "words", "games", "glossary"


def current() -> str:
    return os.environ.get(VARIABLE) or ENGLISH


@contextmanager
def using(language: str) -> Iterator[None]:
    before, os.environ[VARIABLE] = current(), language
    try:
        yield
    finally:
        os.environ[VARIABLE] = before


def _homes() -> tuple[Path, ...]:
    """A teacher's own translations come last, so that they count."""
    return tuple(it / "locale" for it in (places.LESSONS, places.own_course()) if it)


def known(name: str = MESSAGES) -> list[str]:
    """Return English, and each language that has this file."""
    files = [path for home in _homes() for path in home.glob(f"*/{name}.[pm]o")]
    return [ENGLISH, *sorted({path.parent.name for path in files} - {ENGLISH})]


def best(wanted: Iterable[str]) -> str:
    """Choose among our languages, as the games do among theirs."""
    return words.best(wanted, known()) or ENGLISH


def files(language: str, name: str = "*") -> list[Path]:
    return [p for home in _homes() for p in sorted(home.glob(f"{language}/{name}.po"))]


def catalog(name: str = MESSAGES, language: str = "") -> gettext.NullTranslations:
    """Return the translations in one file. "*" stands for all that pages need."""
    return _catalog(language or current(), name, os.environ.get(places.VARIABLE))


@cache
def _catalog(language: str, name: str, _course: object) -> gettext.NullTranslations:
    ready = _homes()[0] / language / f"{name}.mo"
    if ready.is_file():
        return gettext.GNUTranslations(io.BytesIO(ready.read_bytes()))
    if language == ENGLISH or not files(language, name):
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(compiled(language, name)))


def compiled(language: str, name: str) -> bytes:
    from turtleclub import catalogs  # A class pack has no need of it, nor of Babel.

    apart = {WORDS, GAMES, GLOSSARY} - {name}
    return catalogs.compiled(p for p in files(language, name) if p.stem not in apart)


def forget() -> None:
    """Read the files afresh."""
    _catalog.cache_clear()


def tag() -> str:
    """Return the language as HTML names it."""
    return current().replace("_", "-")
