"""Buttons and questions. While a question is open, nothing else reacts."""

from collections.abc import Callable, Mapping
from functools import partial

from gridkit.ui import panel
from gridkit.ui.layout import Action, Button
from gridkit.ui.screen import turtle

__all__ = ["add", "ask", "enable", "help", "later", "mark", "palette", "rename"]
__all__ += ["repeat", "unless_stopped"]


def add(text: str, action: Action, ask: str = "") -> None:
    """Add a button. With `ask`, it first asks that question: Yes or No?"""
    if not callable(action):
        raise TypeError(f'The button "{text}" needs a function: leave out the ().')
    if ask:
        action = partial(panel.current().ask, ask, {"Yes": action, "No": lambda: None})
    panel.current().add(Button(text, action))


def help(rules: str) -> None:
    """Add a Help button, which shows these rules."""
    keys = "Tab moves between buttons. Return presses one."
    show = partial(ask, f"How to play\n{rules.strip()}\n{keys}", {"OK": lambda: None})
    panel.current().add(Button("Help", show, in_menu=True))


def rename(old: str, new: str) -> None:
    panel.current().change(old, label=new)


def enable(text: str, on: bool) -> None:
    panel.current().change(text, on=on)


def palette(
    colors: list[str], shapes: list[str], pick: Callable[[str], object], on: bool = True
) -> None:
    """Show a button for each color, with no mark on any. Each calls pick(color)."""
    row = [
        Button(str(n + 1), partial(pick, color), color, shapes[n], on=on)
        for n, color in enumerate(colors)
    ]
    panel.current().set_palette(row)


def mark(color: str | None) -> None:
    """Mark one color of the palette, or none."""
    panel.current().mark(color)


def ask(text: str, answers: Mapping[str, Action]) -> None:
    """Ask a question beside the board. Each answer has a function to call."""
    panel.current().ask(text, answers)


def later(action: Action, milliseconds: int) -> None:
    """Like turtle.ontimer(), but wait until no question is open."""

    def attempt() -> None:
        if panel.current().holds_input:
            turtle.ontimer(attempt, 100)
        else:
            action()

    turtle.ontimer(attempt, milliseconds)


def unless_stopped(text: str, action: Action, milliseconds: int) -> None:
    """Show a Stop button. Call action() in a moment, unless a click or key stops it."""
    panel.current().unless_stopped(text, action, milliseconds)


def repeat(text: str, action: Action, milliseconds: int) -> None:
    """Call action() for as long as it returns True, unless a click or key stops it."""
    if action():
        unless_stopped(text, partial(repeat, text, action, milliseconds), milliseconds)
