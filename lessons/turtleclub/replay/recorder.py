"""Record the last moves of a run: each line, its values, and what it drew."""

import sys
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from gridkit.grid import Grid
from turtleclub.messages import Message, say
from turtleclub.paper import Paper
from turtleclub.paper.desk import NOTHING
from turtleclub.paper.items import Item
from turtleclub.replay import probes, values
from turtleclub.replay.probes import Spot
from turtleclub.replay.values import HIDDEN, NOTHING_TO_SEE, Box

UNMETERED = True  # See runner/meter.py.
MOST_LINES, MOST_THINGS = 10_000, 300_000  # In one move. Things are in lists and so on.
MOST_MOVES, MOST_TICKS, MOST_ITEMS = 30, 6, 5000
UNKNOWN = object()  # What a name held before, if we have not seen it.
Drawn = dict[int, Item | None]  # By number. None is gone.


class Step:
    """One line as it ran, or the rest of it after a call."""

    __slots__ = "call", "changed", "drawn", "level", "order", "spot", "told", "used"

    def __init__(self, call: "Call", spot: Spot) -> None:
        self.call, self.spot, self.level = call, spot, call.level + spot[3]
        self.used: dict[str, object] = {}
        self.changed: dict[str, tuple[object, object]] | None = None
        self.told: tuple[Any, ...] = ()  # ("returned", value) or the like.
        self.drawn: Drawn | None = None
        self.order: list[int] | None = None


class Call:
    """A function of the pupil's that is running, or the file itself."""

    __slots__ = "code", "known", "level", "name", "parent", "step", "watched"
    step: Step

    def __init__(self, frame: FrameType, name: str, parent: "Call | None") -> None:
        self.code, self.name, self.parent = frame.f_code, name, parent
        self.level: int = parent.step.level + 1 if parent else 0
        self.known: dict[str, object] = {}  # Its names, as last seen.
        self.watched: dict[str, tuple[object, Box]] = {}  # What its line might change.


@dataclass
class Move:
    told: Message
    by_player: bool
    window: tuple[tuple[int, int], str]  # Its size and its background.
    drawn: Drawn | None  # As the move began. None if that is too much.
    steps: list[Step] = field(default_factory=list)
    things: int = 0
    has_drawn: bool = False
    is_unseen: bool = False  # Has it nothing to do with the window?
    is_cut: bool = False
    stop: int | None = None  # The step of a breakpoint().
    grid: tuple[int, int] | None = None

    @property
    def share(self) -> float:
        return max(len(self.steps) / MOST_LINES, self.things / MOST_THINGS)


class Recorder:
    """Give it a paper before the script starts."""

    def __init__(self, paper: Paper) -> None:
        self.paper, self.moves = paper, list[Move]()
        self.has_forgotten = False
        self._next: tuple[Message, bool] | None = say("The program started."), True
        self._calls: dict[int, Call] = {}  # By the id of a frame.
        self._known: dict[str, object] = {}  # Names such as game.moves, as last seen.
        self._keeper, self._touched = values.Keeper(), list[int]()
        self._steps: list[Step] = []
        self._newest: Step | None = None  # In this move.
        self._keep, self._is_on = self._keeper.keep, False
        paper.probe, paper.builtins["breakpoint"] = probes.probe, self._breakpoint
        self._switch(True)

    def _switch(self, on: bool) -> None:
        if on != self._is_on:
            self._is_on, self.paper.desk.touch = on, NOTHING
            for hook in probes.HOOKS:
                own = getattr(self, f"_{hook.strip('_')}")
                self.paper.builtins[hook] = own if on else NOTHING
            self._calls.clear()

    # Moves.

    def begin(self, told: Message, by_player: bool, at_once: bool = False) -> None:
        """Start a move: at once, or when the next line runs."""
        self._settle()
        self._next, self._newest = (told, by_player), None
        self._switch(True)
        if at_once:
            self._open()

    @property
    def is_cut(self) -> bool:
        """Has the newest move run more lines than are kept?"""
        return not self._is_on

    @property
    def is_waiting(self) -> bool:
        """Has no line run since begin()?"""
        return bool(self._next)

    def finish(self) -> list[Move]:
        self._settle()
        return self.moves

    def _settle(self) -> None:
        if self.moves and not self._next:
            self._take_drawing()
            move, names = self.moves[-1], self.paper.names
            move.things, move.window = move.things + self._keeper.weight, self._window()
            self._keeper.weight = 0
            game = values.fields(names.get("game"))
            for grid in names.get("grid"), game.get("grid"):
                move.grid = (
                    (grid.columns, grid.rows) if type(grid) is Grid else move.grid
                )
        self.paper.desk.touch = NOTHING

    def _window(self) -> tuple[tuple[int, int], str]:
        return self.paper.size, self.paper.background

    def _open(self) -> None:
        assert self._next
        self._make_room()
        canvas = self.paper.desk.canvas
        numbers = [*canvas.items] if canvas else []
        drawn = self._copies(numbers) if len(numbers) <= MOST_ITEMS else None
        self.moves.append(Move(*self._next, self._window(), drawn, things=len(numbers)))
        self._next, self._steps = None, self.moves[-1].steps
        self._keeper.forget()
        self._touched.clear()
        self.paper.desk.touch = NOTHING if drawn is None else self._touched.append

    def _make_room(self) -> None:
        """Of the timers after a move, keep the first and the last few that drew."""
        moves = self.moves
        if moves and not (moves[-1].by_player or moves[-1].has_drawn or moves[-1].stop):
            moves.pop()
        if moves[MOST_TICKS:] and not any(it.by_player for it in moves[-MOST_TICKS:]):
            ticks = range(1 - MOST_TICKS, -1)
            moves.pop(next((at for at in ticks if not moves[at].stop), -2))
        # Besides the last move and the next, there is room for one full one.
        while len(moves) >= MOST_MOVES or sum(it.share for it in moves[:-1]) > 1.1:
            # The player's own last move outlasts the timers after it.
            moves.pop(0 if any(it.by_player for it in moves[1:]) else 1)
            self.has_forgotten = True

    def _copies(self, numbers: list[int]) -> Drawn:
        canvas = self.paper.desk.canvas
        items = map(canvas.items.get, numbers) if canvas else []
        return {
            number: item and Item(item.kind, item.coords, item.options.copy())
            for number, item in zip(numbers, items, strict=False)
        }

    def _take_drawing(self) -> None:
        """What has been drawn since the last look belongs to the last step."""
        canvas, touched = self.paper.desk.canvas, self._touched
        if touched and canvas and self._steps:
            step, drawn = self._steps[-1], self._copies([*dict.fromkeys(touched)])
            step.drawn = (step.drawn or {}) | drawn
            self._keeper.weight += 20 * len(drawn)
            self.moves[-1].has_drawn = True
            if 0 in drawn or step.order:
                step.order = [*canvas.items]
                self._keeper.weight += len(canvas.items)
            touched.clear()

    # Steps.

    def _add(self, call: Call, spot: Spot) -> Step:
        if self._next:
            self._open()
        if self._touched:
            self._take_drawing()
        step = call.step = self._newest = Step(call, spot)
        if len(self._steps) < MOST_LINES and self._keeper.weight < MOST_THINGS:
            self._steps.append(step)
        else:
            self.moves[-1].is_cut = True
            self._switch(False)
        return step

    def _call(self, frame: FrameType, name: str = "") -> Call:
        outer, parent = frame.f_back, None
        while outer and not parent:
            parent = self._calls.get(id(outer))
            if parent and parent.code is not outer.f_code:  # An error has ended it.
                parent = None
            outer = outer.f_back
        name = name or frame.f_code.co_name.replace("<module>", "")
        call = self._calls[id(frame)] = Call(frame, name, parent)
        return call

    def _resume(self, call: Call) -> Step:
        """Return the step that takes what this call's line does now."""
        step = call.step
        if step is not self._newest:
            step, used = self._add(call, step.spot), step.used
            step.used = used.copy()
        return step

    # The probes call these.

    def _entered(self, place: tuple[Spot, str]) -> None:
        spot, name = place
        self._add(self._call(sys._getframe(1), name), spot).told = ("entered",)

    def _line(self, spot: Spot) -> None:
        frame = sys._getframe(1)
        call = self._calls.get(id(frame))
        if not call or call.code is not frame.f_code:
            call = self._call(frame)
        call.watched.clear()
        self._add(call, spot)

    def _round(self, spot: Spot) -> None:
        """A loop's first round belongs to the step that began the loop."""
        frame = sys._getframe(1)
        call = self._calls.get(id(frame))
        if not call or call.code is not frame.f_code:
            self._add(self._call(frame), spot)
        elif call.step.spot[:3] != spot[:3] or call.step.told:
            self._add(call, spot)
        else:
            self._resume(call).told = ("loop",)

    def _called(self, text: str, value: object) -> object:
        """Most calls that are a whole line give None, which says nothing."""
        return value if value is None else self._used(text, value, 2)

    def _used(self, text: str, value: object, depth: int = 1) -> object:
        # This runs more often than all the rest, so it calls as little as it can.
        kind = type(value)
        if kind in NOTHING_TO_SEE:
            return value
        kept = value if kind is bool else self._keep(value)
        if kept is not HIDDEN and (call := self._calls.get(id(sys._getframe(depth)))):
            step = call.step
            if step is not self._newest:
                step = self._resume(call)
            step.used[text] = (self._known if "." in text else call.known)[text] = kept
            if type(kept) is Box:
                call.watched[text] = value, kept
        return value

    def _wrote(self, text: str, value: object) -> None:
        for name in text.split(".")[1:]:
            value = values.fields(value).get(name, HIDDEN)
        kept = self._keep(value)
        if kept is not HIDDEN and (call := self._calls.get(id(sys._getframe(1)))):
            known = self._known if "." in text else call.known
            self._change(call, text, known.get(text, UNKNOWN), kept)
            call.watched.pop(text, None)

    def _change(self, call: Call, text: str, old: object, new: object) -> None:
        step = self._resume(call)
        step.changed = (step.changed or {}) | {text: (old, new)}
        (self._known if "." in text else call.known)[text] = new

    def _ran(self, _: None) -> None:
        call = self._calls.get(id(sys._getframe(1)))
        if call and call.watched:
            for text, (value, old) in call.watched.items():
                if not values.is_same(old, new := self._keep(value)):
                    self._change(call, text, old, new)
            call.watched.clear()

    def _returned(self, at_its_end: str | None, value: object) -> object:
        call = self._calls.pop(id(sys._getframe(1)), None)
        if call and not at_its_end:
            self._resume(call).told = "returned", self._keep(value)
        elif call and self._steps and self._steps[-1].call is call:
            self._steps[-1].told = ("ended",)
        return value

    def _breakpoint(self) -> None:
        if self.is_cut:
            self.begin(say("It went on."), False)
            self._open()
        elif self.moves and self.moves[-1].stop is None:
            self.moves[-1].stop = len(self._steps)
