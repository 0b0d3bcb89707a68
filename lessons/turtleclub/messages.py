"""All that the tool says. tr() puts a sentence into the user's language at once.

say() keeps it as a value, which is put into words only to be shown.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from string import Formatter
from typing import Any

from turtleclub import language

LONGEST_BLANK = 1000
# A pupil's text must not steer a terminal.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
Blank = int | float | str
NO_SPACE_AFTER = tuple("。！？：；）\n")  # These signs have their own.


class Many(str):
    """A sentence about {n} things: Many("I made {n} move.", "I made {n} moves.")."""

    plural: str

    def __new__(cls, one: str, several: str) -> "Many":
        made = super().__new__(cls, one)
        made.plural = several
        return made


def N_(text: str) -> str:
    """Mark a text for the translators, where it is not given to tr() or say()."""
    return text


def looked_up(text: str) -> str:
    """Translate a text that has no blanks, and may be anybody's."""
    return text and language.catalog().gettext(text)


def in_lesson(text: str) -> str:
    """Translate a paragraph of a lesson. A class pack's checker has none of those."""
    return text and language.catalog("*").gettext(text)


def _in_language(text: str, plural: str, blanks: Mapping[str, Any]) -> str:
    if plural:
        return language.catalog().ngettext(text, plural, round(blanks["n"]))
    return looked_up(text)


def tr(sentence: str, /, **blanks: object) -> str:
    """Return a whole sentence in the user's language: tr("I wrote {path}.", path=p)."""
    plural = getattr(sentence, "plural", "")
    return _in_language(str(sentence), plural, blanks).format_map(blanks)


def joined(*sentences: object) -> str:
    """Put sentences that are in words one after the other."""
    words = ""
    for each in filter(None, map(str, sentences)):
        words += each if not words or words.endswith(NO_SPACE_AFTER) else f" {each}"
    return words


class _Filler(Formatter):
    def get_value(
        self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Any:
        return kwargs[str(key)]

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return value  # say() has done that.


@dataclass(frozen=True)
class Sentence:
    text: str  # Whole, with its blanks in braces: "I pressed {key}."
    blanks: Mapping[str, Blank] = field(hash=False)
    plural: str = ""

    @property
    def words(self) -> str:
        text = _in_language(self.text, self.plural, self.blanks)
        return CONTROLS.sub("?", _Filler().vformat(text, (), self.blanks))


NEW_LINE = Sentence("\n", {})


@dataclass(frozen=True)
class Message:
    """Some sentences. `one + other` says them one after the other."""

    sentences: tuple[Sentence, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.sentences)

    def __add__(self, other: "Message") -> "Message":
        return Message(self.sentences + other.sentences)

    @property
    def words(self) -> str:
        words = ""
        for sentence in self.sentences:
            if sentence == NEW_LINE:
                words = words.rstrip() + "\n"
            else:
                words = joined(words, sentence.words)
        return words.rstrip()

    def __str__(self) -> str:
        return self.words

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> "Message":
        """Undo dataclasses.asdict()."""
        return cls(tuple(Sentence(**each) for each in data["sentences"]))


def say(sentence: str | Message, /, **blanks: object) -> Message:
    """Give a whole sentence its blanks: say("I pressed {key}.", key="u")."""
    if isinstance(sentence, Message):
        return sentence
    used: dict[str, Blank] = {}
    plural = getattr(sentence, "plural", "")
    for name, quoted in _blanks_in(plural or sentence):
        value = repr(blanks[name]) if quoted else blanks[name]
        if not isinstance(value, int | float):
            value = str(value)[:LONGEST_BLANK]
        used[name] = value
    return Message((Sentence(str(sentence), used, plural),))


def lines(messages: Iterable[Message]) -> Message:
    """Start each of these messages on a line of its own."""
    sentences: list[Sentence] = []
    for message in filter(None, messages):
        sentences += [NEW_LINE, *message.sentences]
    return Message(tuple(sentences[1:]))


@cache
def _blanks_in(sentence: str) -> list[tuple[str, bool]]:
    """Return the name of each blank, and whether it is written {name!r}."""
    fields = Formatter().parse(sentence)
    return [(name, conversion == "r") for _, name, _, conversion in fields if name]
