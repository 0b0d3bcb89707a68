"""Keep a value as it is now, quickly, and without running any of the pupil's code."""

from collections import deque
from itertools import islice
from operator import is_
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from freegames import vector

UNMETERED = True  # See runner/meter.py.
MOST_ITEMS, DEEPEST, LONGEST = 1000, 3, 200
SMALL = frozenset([bool, float, type(None), range])
PLAIN = SMALL | {int, str}
BOXES = list, dict, set, tuple, frozenset, deque
HIDDEN = object()  # A function, a module, a turtle, a grid: nothing to look at.


class Point(NamedTuple):
    x: float
    y: float


class Words(NamedTuple):
    """What stands for a value that is not kept."""

    text: str


class Box:
    """A list, set or tuple. With keys, it is a dictionary or a thing with names."""

    __slots__ = "copy", "items", "keys", "kind", "size"
    keys: list[object] | None
    copy: Any  # The value's type and members, if they alone say that it is the same.

    def __init__(self, kind: str, size: int, items: list[object]) -> None:
        self.kind, self.size, self.items = kind, size, items
        self.keys = self.copy = None


def is_same(one: object, other: object) -> bool:
    if one is other:
        return True
    if isinstance(one, Box) and isinstance(other, Box):
        mine, theirs = ([*(it.keys or []), *it.items] for it in (one, other))
        return one.size == other.size and all(map(is_same, mine, theirs))
    return type(one) is type(other) and one == other


class Keeper:
    def __init__(self) -> None:
        self.weight = 0  # How many things it has kept.
        self._last: dict[int, Box] = {}  # By the id of the value.
        self._points: dict[int, tuple[Point, object]] = {}  # Of cells that are keys.

    def forget(self) -> None:
        self.weight = 0
        self._last.clear()
        self._points.clear()

    def keep(self, value: Any, depth: int = 0) -> object:
        kind = type(value)
        if kind is str:
            return value if len(value) <= LONGEST else value[:LONGEST] + "…"
        if kind is int:
            return value if value.bit_length() < 600 else Words("a huge number")
        if kind in SMALL:
            return value
        if kind is FunctionType or kind is ModuleType:
            return HIDDEN
        if issubclass(kind, vector):
            point = Point(vector.x.fget(value), vector.y.fget(value))
            return point if {*map(type, point)} <= PLAIN else Words("a vector")
        if depth == DEEPEST:
            return Words("…")
        if (last := self._last.get(id(value))) and _still(last, value):
            return last
        if base := next((it for it in BOXES if issubclass(kind, it)), None):
            return self._box(value, base, depth)
        if kind is SimpleNamespace or kind.__module__ == "__main__":
            return self._thing(value, depth)
        return HIDDEN

    def _thing(self, value: object, depth: int) -> object:
        if any(it.__module__ == "turtle" for it in type(value).__mro__):
            return HIDDEN
        names = fields(value)
        box = self._box(names, dict, depth)
        box.kind, box.copy = "thing", None
        return box

    def _box(self, value: Any, base: Any, depth: int) -> Box:
        size, is_set = base.__len__(value), base in (set, frozenset)
        items = [
            *islice(
                base.values(value) if base is dict else base.__iter__(value), MOST_ITEMS
            )
        ]
        self.weight += len(items)
        kinds = {*map(type, items)}
        flat = kinds <= PLAIN and _are_short(items, kinds)
        if is_set and not flat:
            kept = self._fixed(items, depth)
        else:
            kept = items if flat else [self.keep(it, depth + 1) for it in items]
        box = Box(base.__name__, size, kept)
        if base is dict:
            box.keys = self._fixed([*islice(dict.keys(value), MOST_ITEMS)], depth)
        if (flat or is_set) and size <= MOST_ITEMS and type(value) in (list, dict, set):
            box.copy = type(value), [*value]
            self._last[id(value)] = box
        return box

    def _fixed(self, keys: list[object], depth: int) -> list[object]:
        """A vector that has been a key cannot change, so it is looked at only once."""
        known = [*map(self._points.get, map(id, keys))]
        kept: list[object] = []
        if None not in known:
            return [it[0] for it in known if it]
        for key, old in zip(keys, known, strict=True):
            kept.append(old[0] if old else self.keep(key, depth + 1))
            if type(kept[-1]) is Point:
                self._points[id(key)] = kept[-1], key
        return kept


def fields(value: object) -> dict[str, object]:
    """Return a thing's own names, past any __getattribute__ or property."""
    try:
        names: dict[str, object] = object.__getattribute__(value, "__dict__")
    except AttributeError:
        return {}
    return names if type(names) is dict else {}


def _are_short(items: list[Any], kinds: set[type]) -> bool:
    if kinds == {str}:
        return max(map(len, items)) <= LONGEST
    if kinds == {int}:
        return bool(min(items) > -(10**180) and max(items) < 10**180)
    return not kinds & {str, int}


def _still(box: Box, value: Any) -> bool:
    """Is a value as it was when it was last kept?"""
    if not box.copy or type(value) is not box.copy[0] or len(value) != box.size:
        return False
    # By identity, as == could call the pupil's __eq__.
    if type(value) is dict and not all(map(is_, value.values(), box.items)):
        return False
    return all(map(is_, value, box.copy[1]))
