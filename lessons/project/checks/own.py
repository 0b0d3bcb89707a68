"""What the checker can find out about a game that it has never seen."""

import ast
import random
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

from gridkit.ui.state import state
from turtleclub import course
from turtleclub.checker import lattice
from turtleclub.checker.boards import Board
from turtleclub.checker.sight import around
from turtleclub.checker.trial import NotYet, Trial, check, need, say
from turtleclub.paper.items import Item
from turtleclub.paper.still import still

from .play import MOMENT, Way, WindowPlayer

MOST_CLICKS = 64
NO_ANSWER = "I clicked all over the window and pressed your keys, but nothing changed."


class Picture(NamedTuple):
    shapes: frozenset[object]
    texts: frozenset[object]


class Own(WindowPlayer):
    def __init__(self, trial: Trial) -> None:
        own = _outline(trial.source) != _outline(course.script(course.PROJECT))
        need(own, "This is still the starter's game. Give it a rule of your own.")
        self.trial = trial
        self.start()

    def start(self) -> None:
        self.paper = self.trial.start()
        self.enter()

    def drawn(self, without: str) -> list[Item]:
        """Return what is drawn, except for gridkit's parts whose names start so."""
        canvas, parts = self.paper.desk.canvas, state.shown.items()
        skip = {n for name, (_, ids) in parts if name.startswith(without) for n in ids}
        items = canvas.items.items() if canvas else []
        return [item for number, item in items if item.visible and number not in skip]

    def picture(self) -> Picture:
        shapes, texts = set[object]([self.paper.background]), set()
        for item in self.drawn(without="/button"):  # These light up by themselves.
            if item.kind == "text":
                texts.add((item.text, item.fill, *map(round, item.coords)))
            else:
                image = getattr(item.options.get("image"), "box", None)
                shapes.add((*map(round, item.coords), item.fill, image))
        return Picture(frozenset(shapes), frozenset(texts))

    def frames(self) -> list[Picture]:
        """Return the picture now, and after each of the next few timers."""
        found, desk = [self.picture()], self.paper.desk
        for _ in range(3):
            due = min((due for due, _ in desk.timers.values()), default=0)
            self.wait(min(max(due - desk.now, 0.02), 1))
            found.append(self.picture())
        return found

    def board(self) -> Board:
        return max(lattice.boards(self.view), key=len, default={})

    def moves(self) -> list[Way]:
        """Return clicks on each cell and all over the window, and each key."""
        width, height = self.paper.size
        cells = [square[:2] for square in self.board().values()]
        spread = [
            (x * width / 12, y * height / 8) for x in range(-5, 6) for y in range(-3, 4)
        ]
        things = [around(item)[:2] for item in self.paper.items()[:20]]
        points = [*cells[:: len(cells) // MOST_CLICKS + 1], *things, *spread]
        clicks = [partial(self._click_past_buttons, *point) for point in points]
        return [*clicks[:9], *map(self._key_press, self.keys()), *clicks[9:]]

    def _key_press(self, key: str) -> Way:
        return lambda: self.paper.key(key)

    def _click_past_buttons(self, x: float, y: float) -> None:
        with suppress(NotYet):
            for left, top, width, height in self.panel.live().values():
                if left <= x <= left + width and top <= -y <= top + height:
                    return
        self.paper.click(x, y)

    def film(self, moves: list[Way | None]) -> Iterator[Picture]:
        """Start afresh, and yield the picture at once and soon after each move."""
        self.start()
        for move in moves:
            if move:
                move()
            yield self.picture()
            self.wait(MOMENT)
            if self.paper.closed:
                return
            yield self.picture()

    def working_moves(self) -> list[Way]:
        """Return moves that lead to a picture which waiting alone does not."""
        moves = self.moves()
        pushes: list[Way] = [partial(self.push, label) for label in self.labels()]
        if found := self._until_changed(moves):
            return found
        # A game may be played with buttons alone. Just one may only start it again.
        works = [push for push in pushes if self._until_changed([push])]
        need(len(works) > 1, NO_ANSWER)
        return works[-1:] if len(works) < 3 else works[1:2]

    def _until_changed(self, moves: list[Way]) -> list[Way]:
        for some in moves[:20], moves:  # Most games answer early, and films are slow.
            idle = list(self.film([None] * len(some)))
            played = zip(self.film([*some]), idle, strict=False)
            for frame, (picture, untouched) in enumerate(played):
                if picture != untouched and not self.paper.closed:
                    return some[: frame // 2 + 1]
        return []


def _outline(source: str) -> list[type]:
    """Return the build of some code, without its words, numbers and colors."""
    return [type(node) for node in ast.walk(ast.parse(source))]


@check("starts")
def starts(trial: Trial) -> None:
    game = Own(trial)
    game.wait(1)
    shows = any(game.view.shows(still(it)) for it in game.drawn(without="/"))
    need(shows, "The window opened, but I saw nothing drawn in it.")
    need(game.paper.looping, "The window closes at once. End with turtle.done().")
    named = game.paper.title not in ("My game", "Python Turtle Graphics")
    need(named, "Your game starts. Now give its window a title of your own.")


@check("answers")
def answers(trial: Trial) -> None:
    Own(trial).working_moves()


@check("margin")
def margin(trial: Trial) -> None:
    game = Own(trial)
    points = game.margin(game.board())
    # Some games look at a click only once another one has picked a piece.
    for move in [None, *game.moves()[:3]]:
        game.start()
        for x, y in points:
            if move:
                move()
            if not game.paper.closed:
                game.paper.click(x, y)
                closed = "I clicked in the margin, and the window closed."
                need(not game.paper.closed, closed)
                game.wait(MOMENT)


def _is_back(now: Picture, played: Picture, start: Picture) -> bool:
    """Some words may stay, such as a best score, but not all that play has changed."""
    lost = start.texts - played.texts
    gained = played.texts - start.texts
    words = lost & now.texts if lost else not gained or gained - now.texts
    return now != played and now.shapes == start.shapes and bool(words)


@check("again")
def again(trial: Trial) -> None:
    shuffle = random.shuffle

    def sort_and_shuffle(things: list[object]) -> None:
        """Give the same order, whichever order the last game has left."""
        things.sort(key=repr)
        shuffle(things)

    vars(random)["shuffle"] = sort_and_shuffle
    try:
        _again(Own(trial))
    finally:
        random.shuffle = shuffle


def _again(game: Own) -> None:
    moves = game.working_moves()

    def after(number: int, moves: list[Way]) -> tuple[Picture, list[Picture]] | None:
        """Make the moves, and try one way to start again. Chance repeats itself."""
        game.start()
        for move in moves:
            move()
            game.wait(MOMENT)
        played, ways = game.picture(), game.ways()
        if number >= len(ways):
            return None
        random.seed(1)
        ways[number]()
        return played, [] if game.paper.closed else game.frames()

    game.start()
    first = game.frames()
    for number in count():
        if not (tried := after(number, moves)):
            break
        played, frames = tried
        # A new game need not be the first one, as long as the moves leave no trace.
        is_button = number < len(game.labels())
        unplayed = after(number, []) if is_button and frames else None
        starts = first + (unplayed[1] if unplayed else [])
        if any(_is_back(now, played, start) for now in frames for start in starts):
            return
    did = say("I made a move. Then I tried each of your buttons and keys.")
    back = "None of them put everything back as it is in a new game."
    need(False, did, back, "Does your new game set the score, and all else, again?")
