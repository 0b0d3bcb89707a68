"""Does new_game() put everything back? The starter's names say where to look."""

import random
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

from freegames import vector

from turtleclub.checker.numbers import NUMBER, numbers_in
from turtleclub.checker.trial import Trial, check, need, say
from turtleclub.messages import N_, Message

from .stranger import Picture, Stranger

STAYS = re.compile("best|total", re.IGNORECASE)  # The task names these two words.
CLOCKS, WATCHED = 1000, 2.5  # The least that a clock reads. Seconds to count for.
OFF = "The button {label} is still switched off."
State = dict[str, object]


class Clock(NamedTuple):
    """A number that may be a time. It is as before, if it is just as far from now."""

    value: float
    now: float

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Clock) and (
            self.value == other.value
            or abs(self.value - self.now - other.value + other.now) < 0.5
        )

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return repr(self.value)


def _is_turtle(value: object) -> bool:
    return hasattr(type(value), "isvisible")


def _copy(value: Any, now: float, depth: int = 5) -> object:
    """Return what a value holds now. Of a turtle, that is where and how it stands."""
    inner = partial(_copy, now=now, depth=depth - 1)
    if isinstance(value, float) and value >= CLOCKS:
        return Clock(value, now)
    if isinstance(value, Real | str | None):
        return value
    if isinstance(value, vector):
        return vector(value.x, value.y)
    if not depth or callable(value) or isinstance(value, random.Random):
        return None
    if isinstance(value, Mapping):
        return {repr(inner(key)): inner(it) for key, it in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(repr(inner(it)) for it in value)
    if isinstance(value, list | tuple):
        return [*map(inner, value)]
    if _is_turtle(value):
        return value.isvisible() and [round(it) for it in value.position()]
    return inner(vars(value)) if hasattr(value, "__dict__") else None


class Start(NamedTuple):
    states: list[State]  # At the end of new_game(), and of what called it.
    frames: list[Picture]
    updates: int  # These two are counted while it is left alone.
    timers: int
    buttons: list[str]  # Those that are switched on.


class Again(Stranger):
    left_by_new_game: State = {}

    def begins(self) -> None:
        super().begins()
        random.seed(1)  # So each new game should be just like the first.

    def has_begun(self) -> None:
        self.left_by_new_game = self.state(self.trial.paper)

    def state(self, paper: Any) -> State:
        """Return all that is in `game`, and the turtles that have a name."""
        game = paper.names.get("game")
        names = game if isinstance(game, dict) else getattr(game, "__dict__", {})
        found = {f"game.{name}": it for name, it in names.items()}
        found |= {n: it for n, it in paper.names.items() if _is_turtle(it)}
        return {name: _copy(it, paper.desk.now) for name, it in found.items()}

    def begun(self) -> Start:
        """Watch a game that has just begun."""
        desk, frames = self.paper.desk, [self.picture()]
        states = [self.left_by_new_game, self.state(self.paper)]
        updates, timers, end = desk.updates, desk.timers_set, desk.now + WATCHED
        buttons = self.labels()
        for _ in range(5):
            due = min((due for due, _ in desk.timers.values()), default=0)
            self.wait(min(max(due - desk.now, 0.02), WATCHED / 5))
            frames.append(self.picture())
        self.wait(max(end - desk.now, 0))
        counts = desk.updates - updates, desk.timers_set - timers
        return Start(states, frames, *counts, buttons)

    def restart(self) -> tuple[Message, Picture] | None:
        """Try all inputs until one calls new_game(). Return it, and what was there."""
        ways = [*self.presses(holds=False).items()]
        ways += [("", partial(self.click, *it)) for it in self.points()[:24]]
        for name, way in ways:
            before = self.picture()
            if self.starts_again(way):
                told = "Then I pressed {name}." if name else "Then I clicked."
                return say(told, name=name), before
        return None


def _left_over(first: Start, now: Start) -> Iterator[str]:
    for name in first.states[0]:
        wanted, seen = ([it.get(name) for it in at.states] for at in (first, now))
        if not (STAYS.search(name) or any(it in wanted for it in seen)):
            yield name


def _need_state(did: Message, first: Start, now: Start) -> None:
    for name in [it for it in _left_over(first, now) if it.startswith("game.")]:
        value, seen = first.states[0][name], now.states[0].get(name)
        is_short = len(f"{value!r}{seen!r}") < 60
        need(
            False,
            did,
            "Now {name} is {now!r}, but in a first game it is {first!r}."
            if is_short
            else "Now {name} is not as in a first game.",
            "Set it in new_game. If it should stay, put best or total in its name.",
            name=name,
            now=seen,
            first=value,
        )


def _need_picture(did: Message, first: Start, played: Picture, now: Start) -> None:
    """What play has drawn must go, and what it has taken away must come back."""
    kept = [it for name, it in now.states[1].items() if STAYS.search(name)]

    old = set().union(*[frame.texts for frame in first.frames])

    def may_stay(text: str) -> bool:
        numbers = numbers_in(text)
        rest = re.sub(rf"(?i)({STAYS.pattern})\D*({NUMBER.pattern})?", "", text)
        for each in old if re.search(r"\d", rest) else []:
            if NUMBER.sub("", each) == NUMBER.sub("", text):
                pairs = zip(numbers_in(each), numbers, strict=True)
                return all(one == other or other in kept for one, other in pairs)
        return rest != text or bool(numbers and all(it in kept for it in numbers))

    advice = "Does new_game set all of the state, and then call draw()?"
    for text in sorted(
        played.texts.intersection(*[it.texts for it in now.frames]) - old
    ):
        stayed = 'The words "{words:.80}" stayed in the window.'
        need(may_stay(text), did, stayed, advice, words=text)
    # What moves is left out, as two games' timers are not in step.
    before, after = ([it.shapes for it in start.frames] for start in (first, now))
    drawn = played.shapes.intersection(*after).difference(*before)
    lost = frozenset.intersection(*before).difference(played.shapes, *after)
    need(not (drawn or lost), did, "The picture is not as in a first game.", advice)
    for name in _left_over(first, now):
        need(False, did, "The turtle {name} is not back at its start.", name=name)


def _need_life(did: Message, first: Start, now: Start) -> None:
    still = "Now nothing moves. When a game is over, its timer must still go on."
    need(now.updates > 1 or first.updates < 3, did, still)
    need(
        now.timers <= 1.2 * first.timers + 2 or first.timers < 2,
        did,
        "Now it runs faster than at first.",
        "Does new_game put the speed back? It must not start a second timer.",
    )
    for label in [it for it in first.buttons if it not in now.buttons]:
        need(len(now.buttons) >= len(first.buttons), did, OFF, label=label)


def _again(game: Again) -> None:
    names = game.paper.names
    need(
        callable(names.get("new_game")),
        "I cannot try this, so I cannot tell what is put back after a game.",
        "I need a function called new_game, as in the starter.",
    )
    need(
        "game" in names,
        "I cannot try this, so I cannot tell what is put back after a game.",
        "I need the state in a box called game, as in the starter.",
    )
    moves = game.moves()
    game.start()
    if not game.games:  # It may begin with a title screen.
        need(game.restart(), "None of your buttons and keys calls new_game.")
    first, works = game.begun(), game.restarts_at_once
    plays: dict[str, Callable[[], object]] = {
        N_("I made some moves."): partial(game.play_on, moves, 6),
        N_("I let your game run by itself."): game.leave_alone,
        N_("I played for a long time."): partial(game.play_on, moves),
    }
    for told, play in plays.items():
        game.start()
        if not game.games:
            game.restart()
        play()
        if game.paper.closed:
            continue
        if not (found := game.restart()):
            need(
                not works, told, "Then none of your buttons and keys began a new game."
            )
            continue
        did, now, works = say(told) + found[0], game.begun(), True
        _need_state(did, first, now)
        _need_picture(did, first, found[1], now)
        _need_life(did, first, now)
    need(
        works,
        "I played, and tried each button and key. None of them called new_game.",
        "If yours works only after a win, I could not try it. Let it work at any time.",
    )


@check("again")
def again(trial: Trial) -> None:
    shuffle = random.shuffle

    def sort_and_shuffle(things: list[object]) -> None:
        """Give the same order, whichever order the last game has left."""
        things.sort(key=repr)
        shuffle(things)

    vars(random)["shuffle"] = sort_and_shuffle
    try:
        _again(Again(trial))
    finally:
        random.shuffle = shuffle
