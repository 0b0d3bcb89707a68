"""Write a recording as one web page that loads nothing."""

import json
import os
import re
from collections.abc import Callable
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any

from gridkit.ui import colors
from turtleclub import Refusal, language
from turtleclub.advice.problem import Problem
from turtleclub.messages import CONTROLS, Message, looked_up, tr
from turtleclub.paper import svg
from turtleclub.paper.items import Item
from turtleclub.paper.still import still
from turtleclub.replay.recorder import UNKNOWN, Call, Drawn, Move, Recorder
from turtleclub.replay.values import HIDDEN, PLAIN, Box, Words

VIEWER = Path(__file__).with_name("viewer.html")
SIGN = '<meta name="generator" content="Turtle Club replay">'


class _Tables:
    """Each value and each shape goes into the page once."""

    def __init__(self, seen: Callable[[str], str]) -> None:
        self._seen = seen
        self.values: list[object] = []
        self.shapes: list[str] = []
        self.files: dict[bytes, str] = {}
        self._ids: dict[int, int] = {}  # The recording keeps each value alive.
        self._lists: dict[int, list[Any]] = {}
        self._atoms: dict[object, int] = {}
        self._shapes: dict[object, int] = {}

    def value(self, kept: object) -> int:
        if (known := self._ids.get(id(kept))) is None:
            key = id(kept) if isinstance(kept, Box) else (type(kept), kept)
            if (known := self._atoms.get(key)) is None:
                self.values.append(self._describe(kept))
                known = self._atoms[key] = len(self.values) - 1
            self._ids[id(kept)] = known
        return known

    def _all(self, kept: list[object]) -> list[Any]:
        if id(kept) not in self._lists:  # A board's keys are one list, in each copy.
            known = [*map(self._ids.get, map(id, kept))]
            if None in known and {*map(type, kept)} == {tuple}:
                known = [*map(self._atoms.get, zip(repeat(tuple), kept))]
            self._lists[id(kept)] = [*map(self.value, kept)] if None in known else known
        return self._lists[id(kept)]

    def _describe(self, kept: object) -> object:
        if isinstance(kept, Box):
            box = {"kind": kept.kind, "size": kept.size, "items": self._all(kept.items)}
            return box if kept.keys is None else box | {"keys": self._all(kept.keys)}
        if type(kept) is tuple:
            if not {*map(type, kept)} <= PLAIN:
                return {"text": tr("a vector")}
            cell = [it if it in range(100) else None for it in kept]
            return {"text": f"vector{kept!r}", "cell": cell}
        if isinstance(kept, str):
            text = json.dumps(kept, ensure_ascii=False)
            paint = "#" + bytes(colors.rgb(kept)).hex() if colors.rgb(kept) else None
            return {"text": CONTROLS.sub("?", text), "bare": kept, "color": paint}
        if isinstance(kept, Words):
            return {"text": kept.text}
        return {"text": "…" if kept is HIDDEN else repr(kept)}

    def drawn(self, items: Drawn) -> list[int]:
        """Return each number, and then its shape: -1 for none, and -2 if it is gone."""
        found: list[int] = []
        for number, item in items.items():
            shape = -1 if item else -2
            if item and item.visible:
                seen = still(item)
                if (shape := self._shapes.get(seen.key, -1)) < 0:
                    shape = self._shapes[seen.key] = len(self.shapes)
                    self.shapes.append(svg.element(self._as_seen(seen), self.files))
            found += number, shape
        return found

    def _as_seen(self, item: Item) -> Item:
        """Translate the toolbox's texts. Turtle's are those that stand on a point."""
        if item.kind != "text" or item.options.get("anchor") in ("s", "sw", "se"):
            return item
        return Item("text", item.coords, item.options | {"text": self._seen(item.text)})


def _move(move: Move, tables: _Tables, files: list[str]) -> dict[str, Any]:
    calls: dict[Call | None, int] = {None: -1}
    names: list[tuple[str, int]] = []

    def number(call: Call | None) -> int:
        chain = []
        while call and call not in calls:
            chain.append(call)
            call = call.parent
        for each in reversed(chain):
            names.append((each.name, calls[each.parent]))
            calls[each] = len(names) - 1
        return calls[chain[0] if chain else call]

    steps, value = [], tables.value
    for step in move.steps:
        more: dict[str, object] = {}
        if step.told:
            more[step.told[0]] = value(step.told[1]) if step.told[1:] else 1
        if step.changed:
            more["changed"] = [
                (value(text), -1 if old is UNKNOWN else value(old), value(new))
                for text, (old, new) in step.changed.items()
            ]
        if step.drawn:
            more["drawn"] = tables.drawn(step.drawn)
        if step.order:
            more["order"] = step.order
        path, first, last, _ = step.spot
        used = [value(it) for pair in step.used.items() for it in pair]
        place = files.index(path), first, last, step.level, number(step.call)
        steps.append([*place, used, more])
    return {
        "told": move.told.words,
        "steps": steps,
        "calls": names,
        "drawn": None if move.drawn is None else tables.drawn(move.drawn),
        "cut": move.is_cut and len(move.steps),
        "stop": move.stop,
        "unseen": move.is_unseen,
        "grid": move.grid,
    }


def _opening(moves: list[Move], problem: Problem | None, last: bool) -> tuple[int, int]:
    """Return the move and the step to begin with."""
    numbered = [*enumerate(moves)][::-1]
    if problem and not problem.hit_a_limit:
        return len(moves) - 1, len(moves[-1].steps) - 1
    stops = [(at, it.stop) for at, it in numbered if it.stop is not None]
    own = [(at, 0) for at, it in numbered if last or (it.by_player and it.steps)]
    return [*stops, *own, (0, 0)][0]


@cache
def _texts() -> set[str]:
    """Return all in quotes or between tags. The catalog knows which are words."""
    return {*re.findall(r'(?<=[">])[^"<>\n]+(?=["<])', VIEWER.read_text("utf-8"))}


def write(
    recorder: Recorder,
    name: str,
    said: Message = Message(),  # noqa: B008
    problem: Problem | None = None,
) -> str:
    """`said` is a verdict on the last move. `problem` is an error that ended it."""
    moves, sources = recorder.finish(), recorder.paper.desk.sources
    if not any(move.steps for move in moves):
        raise Refusal(tr("None of your lines has run, so there is nothing to replay."))
    tables, files = _Tables(recorder.paper.seen), [*sources]
    described = [_move(move, tables, files) for move in moves]
    windows = [svg.head(*move.window, {}) for move in moves]
    data = {
        "files": [
            {"name": os.path.basename(path) if at else name, "code": sources[path]}
            for at, path in enumerate(files)
        ],
        "moves": [
            each | {"window": it if move.window[0][0] else None}
            for each, it, move in zip(described, windows, moves, strict=True)
        ],
        "values": tables.values,
        "shapes": tables.shapes,
        "pictures": "".join(tables.files.values()),
        "said": (problem.in_full if problem else said).words,
        "failed": bool(problem and not problem.hit_a_limit),
        "forgotten": recorder.has_forgotten,
        "language": language.tag(),
        "texts": {it: words for it in _texts() if (words := looked_up(it)) != it},
        "at": _opening(moves, problem, bool(said or problem)),
    }
    # With no "<", nothing in a pupil's text can end the element that holds it.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return VIEWER.read_text("utf-8").replace('"the recording"', text)
