"""Find a number in the window by the way it follows the game, in whatever words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from turtleclub.checker.sight import Line
from turtleclub.checker.trial import Said, need, say

# A dash straight after a word or a number is no minus.
NUMBER = re.compile(r"(?:(?<![A-Za-z0-9])-)?\d+(?:[.,]\d+)?")
WORD = re.compile(r"[^\W\d_]+|[%％]")


class Number(NamedTuple):
    value: float
    line: str
    wording: object  # Its line's words, and its place among them.
    beside: set[str]  # The words just before and after it, in capitals.
    names: set[object]  # The ways to know it again after a move.


def numbers_in(text: str) -> list[float]:
    return [float(number.replace(",", ".")) for number in NUMBER.findall(text)]


def _numbers(line: Line) -> Iterator[Number]:
    parts = NUMBER.split(line.text.upper())
    for at, value in enumerate(numbers_in(line.text)):
        before, after = WORD.findall(parts[at])[-1:], WORD.findall(parts[at + 1])[:1]
        wording = tuple(parts), at
        names: set[object] = {(line.place, at), wording}
        names |= {("after", word) for word in before}
        names |= {("before", word) for word in after}
        yield Number(
            value, line.text, wording, {*WORD.findall(parts[at]), *after}, names
        )


class Follower:
    """Keeps the numbers that have been right at every look. Nothing else counts."""

    def __init__(self) -> None:
        self._left: set[tuple[object, int]] | None = None

    def need(
        self,
        lines: list[Line],
        said: Said,
        *wanted: float,
        beside: str = "",
        within: float = 0,
        may_go: bool = False,
        seen: Callable[[str], str] = str,
    ) -> None:
        """A number must be one of `wanted`, and at each look the one in that place.

        `beside` lists words, of which it must have one next to it. If it
        `may_go`, it counts only while its line still has the same words. `seen` gives
        a line as the pupil sees it.
        """
        found = [each for line in lines for each in _numbers(line)]
        if may_go:
            followed = {name for name, _ in self._left or ()}
            if not any(number.wording in followed for number in found):
                return
        values: dict[object, set[float]] = defaultdict(set)
        for number in found:
            if not beside or number.beside & {*beside.split()}:
                for name in number.names:
                    values[name].add(number.value)
        right = {
            (name, choice)
            for name, shown_as in values.items()
            for choice, value in enumerate(wanted)
            if all(it == value or abs(it - value) < within for it in shown_as)
        }
        left = right if self._left is None else right & self._left
        if not left:
            followed = {name for name, _ in self._left or ()}
            own = [it.line for it in found if it.names & followed]
            shown = [it.text for it in lines if re.search(r"[\d{]", it.text)]
            need(shown, said, "I can read no number in the window.")
            words = " | ".join(dict.fromkeys(map(seen, own or shown)))
            saw = say('The window says "{words:.200}".', words=words)
            need(
                not re.search(r"\{.*\}", words),
                said,
                saw,
                "Put an f before the quotes.",
            )
            moved = "I see that number, but not in the place that followed the game."
            need(own or not right, said, saw, moved)
            need(False, said, saw)
        self._left = left
