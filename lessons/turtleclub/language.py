"""Which language the tool speaks, and where its translations are.

A language is a folder under locale/. A checkout has PO files there, and a class pack
or the playground has MO files. docs/languages.md says what each file holds.
"""

import gettext
import io
import os
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from gridkit.ui import words
from turtleclub import places

ENGLISH = "en"
VARIABLE = "TURTLECLUB_LANGUAGE"  # The checker's own processes inherit it.
MESSAGES, WORDS, GAMES = "messages", "words", "games"
APART = {WORDS, GAMES, "glossary"}  # All other files of a language make one catalog.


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
    return _known(name, os.environ.get(places.VARIABLE))


@cache
def _known(name: str, _course: object) -> list[str]:
    found = [path for home in _homes() for path in home.glob(f"*/{name}.[pm]o")]
    return [ENGLISH, *sorted({path.parent.name for path in found} - {ENGLISH})]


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


def compiled(language: str, name: str, only: Container[object] | None = None) -> bytes:
    from turtleclub import catalogs  # A class pack has no need of it, nor of Babel.

    apart = APART - {name}
    return catalogs.compiled(
        [it for it in files(language, name) if it.stem not in apart], only
    )


def of_the_games(language: str) -> dict[str, str]:
    """Return the lines that the games show. A language may bring its own."""
    return _of_the_games(language, os.environ.get(places.VARIABLE))


@cache
def _of_the_games(language: str, _course: object) -> dict[str, str]:
    found = words.table(language) if words.best([language], words.known()) else {}
    if paths := files(language, GAMES):
        from turtleclub import catalogs

        found |= {str(it.id): str(it.string) for it in catalogs.usable(paths)}
    return found


def install(language: str, messages: bytes) -> None:
    """Speak the language of this MO file from now on."""
    path = _homes()[0] / language / f"{MESSAGES}.mo"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(messages)
    os.environ[VARIABLE] = language


def forget() -> None:
    """Read the files afresh."""
    for cached in _known, _catalog, _of_the_games:
        cached.cache_clear()


def tag() -> str:
    """Return the language as HTML names it."""
    return current().replace("_", "-")
