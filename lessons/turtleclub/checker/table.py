"""A player at a game, and the rounds that any whole game must pass.

Each lesson's checks/play.py has a `Table` that says how to play its own game.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, ClassVar

from gridkit.ui.state import state
from turtleclub.checker import boards
from turtleclub.checker.boards import Look
from turtleclub.checker.sight import Line, Square, View
from turtleclub.checker.trial import Lighter, need, say
from turtleclub.checker.words import is_label
from turtleclub.paper import Paper
from turtleclub.paper.still import Still, still


class Player:
    """Presses gridkit's buttons, in whatever words or language they are."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper

    @property
    def view(self) -> View:
        return View(self.paper)

    def lines(self, but: Iterable[Still] = ()) -> list[Line]:
        """Return each line that can be read, without those on the toolbox's buttons."""
        view, shown = self.view, state.shown.items()
        canvas = self.paper.desk.canvas
        numbers = [n for name, (_, ids) in shown if "/button" in name for n in ids]
        items = [canvas.items[n] for n in numbers if canvas and n in canvas.items]
        return view.lines([*but, *[still(it) for it in items if it.kind == "text"]])

    @property
    def is_alive(self) -> bool:
        """Could anything happen if we only waited?"""
        return bool(self.paper.desk.timers or self.paper.desk.tasks.in_loop)

    def soon(self, true: Callable[[], object], seconds: float = 3) -> bool:
        """Is it true, now or after an animation or a think?"""
        for _ in range(round(seconds * 4)):
            if true():
                return True
            if not self.is_alive:
                return False
            self.paper.wait(0.25)
        return bool(true())

    def key(self, letter: str) -> None:
        """Press a key that the pupil was asked to add."""
        canvas = self.paper.desk.canvas
        every = any(
            tag != "gridkit" and re.fullmatch(r"Key\w*-?", event)
            for tag, event in (canvas.bindings if canvas else {})
        )
        need(
            every or letter in {*self.paper.keys()},
            'I expected turtle.onkey for a small "{letter}", above turtle.listen().',
            letter=letter,
        )
        self.paper.key(letter)

    @property
    def panel(self) -> Any:
        need(state.panel, "I expected window.open() to open the window.")
        need(not self.paper.closed, "The window closed while I was playing.")
        return state.panel

    @property
    def asking(self) -> bool:
        """Is a question open?"""
        return bool(self.panel.asking)

    @property
    def in_menu(self) -> bool:
        return bool(self.panel.menu)

    def buttons(self) -> list[Any]:
        """Return the buttons that react now, without those of a row."""
        return list(self.panel.top.buttons)

    def rows(self) -> list[list[Any]]:
        """Return the buttons of the settings screen or of the palette, row by row."""
        return [row for _, row in self.panel.top.rows]

    def button(self, label: str, *functions: str) -> Any:
        """Return the button with this label, or one that calls such a function."""
        named = [it for it in self.buttons() if is_label(it.label, label)]
        calling = [it for it in self.buttons() if calls(it.action) & {*functions}]
        return next(iter(named + calling), None)

    def press(self, button: Any, *functions: str) -> None:
        """Click a button. Give it, or its label and functions as for button()."""
        if isinstance(button, str):
            label, button = button, self.button(button, *functions)
            none = "I looked for the button {label}, and saw none."
            need(button, none, label=self.paper.seen(label))
        spots, live = self.panel.top.spots(), self.panel.live()
        spot = next(at for at in spots if spots[at] is button)
        need(
            spot in live,
            "The button {label} is switched off.",
            label=self.paper.seen(button.label),
        )
        left, top, width, height = live[spot]
        self.paper.press(button.label, (left + width / 2, -top - height / 2))

    def say_yes(self) -> None:
        """If a question is open, give the answer that goes on: as a rule, the first."""
        if self.asking and self.buttons():
            self.press(self.button("Yes", "new_game") or self.buttons()[0])


def calls(action: Any) -> set[str]:
    """Return the names of the functions that a button's action leads to."""
    if isinstance(action, partial):
        return set().union(*map(calls, [action.func, *action.args]))
    if isinstance(action, Mapping):
        return set().union(*map(calls, action.values()))
    name = getattr(action, "__name__", "")
    return set(action.__code__.co_names) if name == "<lambda>" else {name} - {""}


class Table(Player):
    """One run of a whole game."""

    NEEDS: ClassVar[str]  # The names that the checks rely on, such as "game.board".
    SMALL: ClassVar[list[dict[str, object]]]  # Settings: an odd size, and an even one.
    FILES: ClassVar[str] = ""  # The settings that name a file.
    MOUSE: ClassVar[bool] = True  # Can a move be made with a click?
    LIGHTER: ClassVar[Lighter] = {}

    @property
    def playing(self) -> bool:
        """Is a game under way, so that move() can be made?"""
        return not (self.asking or self.in_menu)

    def new_game(self) -> None:
        """Get from any screen into a game that has just begun."""
        raise NotImplementedError

    def move(self, by_key: bool) -> None:
        """Make a legal move that does not end the game, and let the computer answer."""
        raise NotImplementedError

    def endings(self) -> list[Callable[[], object]]:
        """Return a function for each way to end a game that has just begun."""
        raise NotImplementedError

    def pieces(self) -> Mapping[Square, object]:
        """Return some cells, each with what it holds. None is an empty cell."""
        raise NotImplementedError

    def readable(self, look: Look, piece: object) -> bool:
        """Can a player see this piece?"""
        return bool(look.things)


def _moves(table: Table) -> None:
    ways = {
        False: say("I played with the mouse."),
        True: say("I played with the keys."),
    }
    if not table.MOUSE:
        del ways[False]

    def looks() -> list[object]:
        view = table.view
        cells = [boards.look(view, square) for square in table.pieces()]
        return [[item.key for item in cell.drawn] for cell in cells] or [view.whole()]

    board = looks()
    for by_key, did in ways.items():
        table.move(by_key)
        before, board = board, looks()
        need(board != before, did, "I expected the board to change, but it did not.")


def _drawing(table: Table) -> None:
    view, seen = table.view, dict[object, object]()
    for square, piece in table.pieces().items():
        look = boards.look(view, square)
        if piece is not None:
            shows = table.readable(look, piece)
            need(shows, "I cannot see {piece} on the board.", piece=piece)
        other = seen.setdefault(look.key, piece)
        need(other == piece, "Two cells hold different things, but they look the same.")


def _endings(table: Table) -> None:
    for end in table.endings():
        table.new_game()
        playing = table.view.words()
        end()
        ended = table.view.words() - playing
        did = say("I played a game to its end.")
        need(ended, did, "I expected the window to say so, but saw no new words.")
        table.new_game()
        did = say("I played a game to its end, and began a new one.")
        need(ended - table.view.words(), did, "The window still shows the old ending.")
        need(not table.asking, did, "A question stays open, so I cannot play.")
    _moves(table)


PARTS = {"moves": _moves, "drawing": _drawing, "endings": _endings}
