"""A settings screen, with the rows that the script gives it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from gridkit import Mistake
from gridkit.ui import panel
from gridkit.ui.layout import Action, Button
from gridkit.ui.screen import ACCENT
from gridkit.ui.state import state

__all__ = ["colors", "open", "refuse", "row", "sizes"]


def open(choices: object, again: Action, play: Action) -> None:
    """Show it with no rows yet. Each choice goes into `choices`, and calls again()."""
    state.menu = choices, again
    panel.current().open_menu(play)


def row(title: str, name: str, values: Iterable[object], on: bool = True) -> None:
    """Add a row of buttons for the choice of this name."""
    _row(title, name, {str(value): value for value in values}, on=on)


def sizes(title: str, name: str, values: Iterable[int]) -> None:
    """Add a row in which 3 reads 3×3."""
    _row(title, name, {f"{value}×{value}": value for value in values})


def colors(title: str, name: str, values: Iterable[str]) -> None:
    """Add a row in which each button shows its color."""
    _row(title, name, {value: value for value in values}, colored=True)


def refuse(reason: str) -> None:
    """Say what is wrong. Play does nothing until the next choice."""
    panel.current().warn(reason, refuse=True)


def _row(
    title: str,
    name: str,
    values: dict[str, Any],
    on: bool = True,
    colored: bool = False,
) -> None:
    if not state.menu or not panel.current().menu:
        raise Mistake("There is no settings screen yet: call menu.open() first.")
    choices, again = state.menu

    def choose(value: object) -> None:
        setattr(choices, name, value)
        again()

    buttons = []
    for label, value in values.items():
        color = value if colored else ""
        fill = (color or ACCENT) if getattr(choices, name) == value else "white"
        buttons.append(Button(label, partial(choose, value), fill, stripe=color, on=on))
    panel.current().add_row(title, buttons)
