"""Tell which words are a slip of the fingers apart."""

import builtins
import re
import sys
from collections.abc import Iterable
from functools import cache, lru_cache

import gridkit.grid

LOOK_ALIKE = str.maketrans("01", "ol")
MEANS = {"elseif": "elif", "elsif": "elif", "enter": "return", "esc": "escape"}
FAR = 9.0


@lru_cache(maxsize=50_000)
def distance(typed: str, meant: str) -> float:
    """Count the slips that turn one word into the other, or return FAR."""
    first, second = typed.lower(), meant.lower()
    if first == second:
        return 0.55 if typed.isupper() else 0.4  # Shift is more often missed than hit.
    if len(set(first) ^ set(second)) > 4 and first not in MEANS:
        return FAR  # Most words are ruled out here, quickly.
    if MEANS.get(first) == second or _plain(first) == _plain(second):
        return 0.6
    if abs(len(first) - len(second)) > 2 or _siblings(first, second):
        return FAR
    # Two slips are too many for a short word, even inside a long name.
    differing = set(re.split("[ _]", first)) ^ set(re.split("[ _]", second))
    most = 2 if min(map(len, differing), default=0) > 5 else 1
    for slips in range(1, most + 1):
        if _within(first, second, slips):
            # A letter is more often left out or doubled than added from nowhere.
            added = len(first) > len(second) and set(first) != set(second)
            other_case = typed.isupper() != meant.isupper()
            return slips + (0.3 if other_case else 0) + (0.2 if added else 0)
    return FAR


def near(word: str, known: Iterable[str], most: int = 4) -> list[tuple[float, str]]:
    """Return the known words that are most like this one, with their distances."""
    pairs = [(distance(word, other), other) for other in {*known} - {word, ""}]
    return sorted(pair for pair in pairs if pair[0] < FAR)[:most]


def oddness(name: str) -> float:
    """Tell how unlike English a name is. Of two spellings, the odder is the slip."""
    words = re.findall(r"[^\W_]+", name.lower()) if name.isidentifier() else []
    odd = sum(part not in _english() for word in words for part in _parts(word))
    mixed_case = name not in (name.lower(), name.upper())
    return 0.08 * min(odd, 5) + (0.15 if mixed_case else 0)


def _parts(word: str) -> list[str]:
    return [word, *[f" {word} "[at : at + 3] for at in range(len(word))]]


@cache
def _english() -> set[str]:
    """Return the words in the help of Python and the toolbox, and their parts."""
    modules = sys.modules["turtle"], builtins, gridkit.grid
    things = [thing for module in modules for thing in vars(module).values()]
    manual = " ".join(str(thing.__doc__) for thing in things).lower()
    return {part for word in set(re.findall("[a-z]+", manual)) for part in _parts(word)}


def _plain(word: str) -> str:
    return re.sub("[ _]", "", word).translate(LOOK_ALIKE)


def _siblings(first: str, second: str) -> bool:
    """Names like x and y, x_score and o_score, or pen1 and pen2 differ on purpose."""
    label = r"(?<![^_])[a-z](?![^_])|\d+$"
    same = re.sub(label, "#", first) == re.sub(label, "#", second)
    return same or first.isdigit() or second.isdigit()


def _within(first: str, second: str, slips: int) -> bool:
    """A slip adds, drops or changes one letter, or swaps two."""
    while first and second and first[0] == second[0]:
        first, second = first[1:], second[1:]
    if not slips or first == second:
        return first == second
    rests = [(first[1:], second), (first, second[1:]), (first[1:], second[1:])]
    if first[:2] == second[:2][::-1]:
        rests.append((first[2:], second[2:]))
    return any(_within(*rest, slips - 1) for rest in rests)
