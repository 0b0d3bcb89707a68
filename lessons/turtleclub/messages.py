"""What the checker says, as values. They are put into words only to be shown."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any

LONGEST_BLANK = 1000
# A pupil's text must not steer a terminal.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
Blank = int | float | str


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
    blanks: Mapping[str, Blank]

    @property
    def words(self) -> str:
        return CONTROLS.sub("?", _Filler().vformat(self.text, (), self.blanks))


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
            elif not words or words.endswith("\n"):
                words += sentence.words
            else:
                words += " " + sentence.words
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
    for name, quoted in _blanks_in(sentence):
        value = repr(blanks[name]) if quoted else blanks[name]
        if not isinstance(value, int | float):
            value = str(value)[:LONGEST_BLANK]
        used[name] = value
    return Message((Sentence(sentence, used),))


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
