"""The panel: labels, status, buttons, the settings screen and questions."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from gridkit import Mistake
from gridkit.ui import layout, screen
from gridkit.ui.layout import BOTTOM, LEFT, SPACE, TOP, WIDTH, Action, Button, Place
from gridkit.ui.screen import Part, turtle
from gridkit.ui.state import state
from gridkit.ui.words import translate


class Layer:
    """Buttons that react together. Each is known by a number, its spot."""

    def __init__(self, buttons: list[Button], text: str = "") -> None:
        self.buttons, self.text = buttons, text
        self.rows: list[tuple[str, list[Button]]] = []  # Of the menu or the palette.
        self.focus: int | None = 0 if buttons else None
        self.escape: Action | None = None
        self.hasty = False  # Does every key and click count as Escape?

    def spots(self) -> dict[int, Button]:
        """Those in rows count up to -1, and the others from 0."""
        extra = [button for _, row in self.rows for button in row]
        return dict(enumerate(extra + self.buttons, -len(extra)))


class Panel:
    """Only its own methods change it, and each of them draws the change."""

    def __init__(self, name: str) -> None:
        self._name, self._busy, self._refused = name, "", False
        self.labels: dict[str, str] = {}
        self._game = Layer([])
        self._menu: Layer | None = None
        self._card: Layer | None = None
        self._stoppable: Layer | None = None  # The card whose action is running.
        self._places: dict[int, Place] = {}
        self._hover: int | None = None
        self._deaf_until = 0.0
        self._limit: float = BOTTOM  # The labels end above this.

    @property
    def top(self) -> Layer:
        return self._card or self._menu or self._game

    @property
    def menu(self) -> bool:
        return bool(self._menu)

    @property
    def asking(self) -> bool:
        return bool(self._card)

    @property
    def holds_input(self) -> bool:
        return bool(self._busy) or self.top is not self._game

    @property
    def deaf(self) -> bool:
        return bool(self._busy) or time.monotonic() < self._deaf_until

    def live(self) -> dict[int, Place]:
        """Return the place of each button that can be pressed."""
        return {at: self._places[at] for at, it in self.top.spots().items() if it.on}

    def set_label(self, name: str, text: str) -> None:
        known = self.labels.get(name) and text
        self.labels[name] = text
        if known:
            self._draw_labels()
        else:
            self.draw()

    def set_status(self, text: str) -> None:
        if self._game.text != text:
            self._game.text = text
            self.draw()

    def add(self, button: Button) -> None:
        self._game.buttons.append(button)
        self.draw()

    def change(self, called: str, **changes: Any) -> None:
        old = self._game.buttons
        self._game.buttons = [
            b._replace(**changes) if b.label == called else b for b in old
        ]
        self.draw()

    def set_palette(self, row: list[Button]) -> None:
        self._game.rows = [("", row)]
        self.draw()

    def mark(self, color: str | None) -> None:
        for _, row in self._game.rows:
            self.set_palette([it._replace(marked=it.fill == color) for it in row])

    def focus(self, spot: int | None) -> None:
        self.top.focus = spot
        self.draw()

    def hover(self, spot: int | None) -> None:
        if spot != self._hover:
            self._hover = spot
            self.draw()

    @contextmanager
    def working(self, text: str) -> Iterator[None]:
        self._busy = text
        try:
            self.draw()
            yield
        finally:
            self._busy = ""
            self.draw()

    def open_menu(self, play: Action) -> None:
        def start() -> None:
            if not self._refused:
                self._menu = None
                self.draw()
                play()

        buttons = [Button("Play", start), *[b for b in self._game.buttons if b.in_menu]]
        menu = self._menu = self._menu or Layer(buttons)
        menu.buttons, menu.rows = buttons, []
        self.warn("Choose, then press Play.", refuse=False)

    def add_row(self, title: str, buttons: list[Button]) -> None:
        if self._menu:
            self._menu.rows.append((title, buttons))
            self.draw()

    def warn(self, text: str, refuse: bool) -> None:
        if self._menu:
            self._menu.text, self._refused = text, refuse
            self.draw()

    def ask(self, text: str, answers: Mapping[str, Action]) -> None:
        def answer(action: Action) -> None:
            self._card = None
            self.draw()
            action()

        if self._card and self._card.hasty:
            self._deaf_until = time.monotonic() + 0.7  # A late "Stop" is no answer.
        buttons = [Button(label, partial(answer, it)) for label, it in answers.items()]
        self._card = Layer(buttons, text)
        for button, action in zip(buttons, answers.values(), strict=True):
            # Escape takes the safe way out, so it never closes the window.
            if button.label in ("No", "OK", "Stop") and action is not turtle.bye:
                self._card.escape = button.action
        self.draw()

    def unless_stopped(self, text: str, action: Action, milliseconds: int) -> None:
        """The card stays up during the action, so that Stop works all the time."""

        def run() -> None:
            if self._card is card:
                self._stoppable = card
                try:
                    action()
                finally:
                    if self._stoppable is card and self._card is card:
                        self._card = None
                        self.draw()
                    self._stoppable = None

        card, self._stoppable = self._stoppable, None
        if not card and not self._card:
            self.ask(text, {"Stop": lambda: None})
            card = self.top
            card.hasty = True
        if card is self._card:
            turtle.ontimer(run, milliseconds)

    def _draw_labels(self) -> float:
        """Return where they end."""
        y = TOP + 50
        for number, text in enumerate(self.labels.values()):
            shown = text and not self._menu
            fits = shown and y + 44 < self._limit
            screen.show(f"label{number}", layout.label(text, y) if fits else [])
            y += 44 if shown else 0
        return y

    def draw(self) -> None:
        groups: dict[str, list[Part]] = {n: [] for n in state.shown if "/" in n}
        top, below, limit = self.top, self._menu or self._game, float(BOTTOM)
        groups["/menu"], rows = layout.menu(below.rows) if self._menu else ([], [])
        if self._card:
            groups["/card"], places, limit = layout.card(top.text, len(top.buttons))
        ink, self._limit = screen.ink(state.canvas.cget("bg")), limit
        y = self._draw_labels()
        if limit > TOP + 44:
            name = translate(self._name)
            size = screen.fit(name, 32, WIDTH)
            title = screen.text(LEFT, TOP + 18, name, size, True, anchor="w", fill=ink)
            groups["/name"] = [title]
        if not self._card:
            places = layout.pairs(len(top.buttons), LEFT, BOTTOM, WIDTH)
            limit = places[0][1] - SPACE if places else BOTTOM
            if top.rows and not self._menu:
                rows = layout.palette(len(top.rows[0][1]), limit)
                limit = rows[0][1] if rows else limit
            groups["/status"] = layout.status(self._busy or top.text, y, limit, ink)
        covered = False  # A new card or menu would cover the buttons on it.
        for name, parts in groups.items():
            if not name.startswith("/button"):
                covered |= screen.show(name, parts) and name in ("/card", "/menu")
        self._places = dict(enumerate(rows + places, -len(rows)))
        buttons = below.spots() | top.spots()
        for at, place in self._places.items():
            lit = [
                at == spot and at in top.spots() for spot in (top.focus, self._hover)
            ]
            groups[f"/button{at}"] = layout.button(buttons[at], place, *lit)
        for name in [name for name in groups if name.startswith("/button")]:
            if covered:
                screen.show(name, [])
            screen.show(name, groups[name])


def current() -> Panel:
    if not state.panel:
        raise Mistake(screen.NO_WINDOW)
    return state.panel
