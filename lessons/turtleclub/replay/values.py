"""Keep a value as it is now, quickly, and without running any of the pupil's code."""

from collections import deque
from itertools import islice
from operator import attrgetter, is_
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from freegames import vector

from gridkit.grid import Grid
from turtleclub.messages import tr

UNMETERED = True  # See runner/meter.py.
MOST_ITEMS, DEEPEST, LONGEST = 1000, 3, 200
SMALL = frozenset([bool, float, type(None), range])
PLAIN = SMALL | {int, str}
BOXES = list, dict, set, tuple, frozenset, deque
# A vector is kept as a bare tuple. Its slots are much quicker than x and y.
VECTORS, POINT = frozenset([vector, type(Grid(1, 1).cells[0])]), attrgetter("_x", "_y")
NOTHING_TO_SEE = frozenset([FunctionType, ModuleType, Grid])
HIDDEN = object()  # A function, a module, a turtle, a grid: nothing to look at.


class Words(NamedTuple):
    """What stands for a value that is not kept."""

    text: str


class Box:
    """A list, set or tuple. With keys, it is a dictionary or a thing with names."""

    __slots__ = "copy", "is_flat", "items", "keys", "kind", "size"
    keys: list[object] | None
    copy: Any  # The value's type and members, if they alone say that it is the same.

    def __init__(self, kind: str, size: int, items: list[object]) -> None:
        self.kind, self.size, self.items = kind, size, items
        self.keys, self.copy, self.is_flat = None, None, False


def is_same(one: object, other: object) -> bool:
    if one is other:
        return True
    if isinstance(one, Box) and isinstance(other, Box):
        if one.size != other.size:
            return False
        if one.is_flat and other.is_flat:
            return one.items == other.items and one.keys == other.keys
        mine, theirs = ([*(it.keys or []), *it.items] for it in (one, other))
        return all(map(is_same, mine, theirs))
    return type(one) is type(other) and one == other


class Keeper:
    def __init__(self) -> None:
        self.weight = 0  # How many things it has kept.
        self._last: dict[int, Box] = {}  # By the id of the value.

    def forget(self) -> None:
        self.weight = 0
        self._last.clear()

    def keep(self, value: Any, depth: int = 0) -> object:
        kind = type(value)
        if kind in VECTORS:
            return POINT(value)
        if kind is str:
            return value if len(value) <= LONGEST else value[:LONGEST] + "…"
        if kind is int:
            return value if value.bit_length() < 600 else Words(tr("a huge number"))
        if kind in SMALL:
            return value
        if kind in NOTHING_TO_SEE:
            return HIDDEN
        if depth == DEEPEST:
            return Words("…")
        if (last := self._last.get(id(value))) and _still(last, value):
            return last
        for base in BOXES:
            if issubclass(kind, base):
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
        members = [*islice(base.__iter__(value), MOST_ITEMS)]
        items = [*islice(dict.values(value), MOST_ITEMS)] if base is dict else members
        self.weight += len(items)
        kept = self._all(items, depth)
        box = Box(base.__name__, base.__len__(value), kept)
        box.is_flat = Box not in map(type, kept)
        if base is dict:
            last = self._last.get(id(value))
            if last and last.keys and _has_members(last, value):
                box.keys, box.is_flat = last.keys, box.is_flat and last.is_flat
            else:
                box.keys = self._all(members, depth)
                box.is_flat = box.is_flat and Box not in map(type, box.keys)
        # A vector in a set cannot change. One in a list can.
        is_fixed = kept is items or (base is set and box.is_flat)
        if is_fixed and box.size <= MOST_ITEMS and type(value) in (list, dict, set):
            box.copy, self._last[id(value)] = (type(value), members), box
        return box

    def _all(self, items: list[Any], depth: int) -> list[object]:
        kinds = {*map(type, items)}
        if kinds <= PLAIN and _are_short(items, kinds):
            return items
        if kinds <= VECTORS:
            return [*map(POINT, items)]
        return [self.keep(it, depth + 1) for it in items]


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


def _has_members(box: Box, value: Any) -> bool:
    """Go by identity, as == could call the pupil's __eq__."""
    if not box.copy or type(value) is not box.copy[0] or len(value) != box.size:
        return False
    return all(map(is_, value, box.copy[1]))


def _still(box: Box, value: Any) -> bool:
    """Is a value as it was when it was last kept?"""
    return _has_members(box, value) and (
        type(value) is not dict or all(map(is_, value.values(), box.items))
    )
