"""Buttons and questions. While a question is open, nothing else reacts."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from gridkit import panel
from gridkit.panel import Button, Layer, state
from gridkit.screen import turtle

Action = Callable[[], object]


def add(text: str, action: Action, ask: str = "") -> None:
    """Add a button. With `ask`, it first asks that question: Yes or No?"""
    if not callable(action):
        raise TypeError(f'The button "{text}" needs a function: leave out the ().')
    if ask:
        action = partial(_ask, ask, {"Yes": action, "No": panel.draw})
    state.layers[0].buttons.append(Button(text, action))
    panel.draw()


def add_help(docstring: str | None) -> None:
    """Add a Help button, which shows the second paragraph of a docstring."""
    rules = "".join((docstring or "").strip().split("\n\n")[1:2])
    text = f"How to play\n{rules}\nTab moves between buttons. Return presses one."
    add("Help", partial(ask, text, {"OK": panel.draw}))
    state.help = state.layers[0].buttons[-1:]


def rename(old: str, new: str) -> None:
    for button in state.layers[0].buttons:
        button.label = new if button.label == old else button.label
    panel.draw()


def enable(text: str, on: bool) -> None:
    for button in state.layers[0].buttons:
        button.on = on if button.label == text else button.on
    panel.draw()


def colors(
    fills: list[str],
    symbols: list[str],
    pick: Callable[[str], object],
    on: bool,
    marked: str | None = None,
) -> None:
    """Show a button for each color, which calls pick(color)."""
    row = state.layers[0].extra
    if [button.fill for button in row] != list(fills):
        row[:] = [Button("", partial(pick, fill), fill) for fill in fills]
    for number, button in enumerate(row):
        button.label, button.symbol = str(number + 1), symbols[number]
        button.on, button.marked = on, button.fill == marked
    panel.draw()


def ask(text: str, answers: Mapping[str, Action]) -> None:
    """Ask a question beside the board. Each answer has a function to call."""
    if state.layers[-1].card and state.layers.pop().hasty:
        state.deaf_until = time.monotonic() + 0.7  # A late "Stop" is no answer.
    layer = Layer([], text)
    for answer, action in answers.items():
        layer.buttons.append(Button(answer, partial(_answer, action)))
        # Escape takes the safe way out, so it never closes the window.
        if answer in ("No", "OK", "Stop") and action is not turtle.bye:
            layer.escape = layer.buttons[-1]
    layer.focus = layer.buttons[0] if answers else None
    state.layers.append(layer)
    state.pressed = False  # A key that is down already is no answer.
    panel.draw()


_ask = ask


def _answer(action: Action) -> None:
    state.layers.pop()
    panel.draw()
    action()


def later(action: Action, milliseconds: int) -> None:
    """Like turtle.ontimer(), but wait until no question is open."""

    def attempt() -> None:
        if len(state.layers) > 1:
            turtle.ontimer(attempt, 100)
        else:
            action()

    turtle.ontimer(attempt, milliseconds)
