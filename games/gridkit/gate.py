"""Give each click and key to the buttons first, and only then to the script."""

import time
from typing import Any

from gridkit import panel, screen
from gridkit.panel import Button, state

ARROWS = {"Left": -1, "Right": 1, "Up": -1j, "Down": 1j}
# The number pad, with Num Lock on or off, counts as the number keys.
PAD = ["End", "Down", "Next", "Left", "Begin", "Right", "Home", "Up"]
DIGITS = {f"KP_{key}": n % 8 + 1 for n, key in enumerate([*"12345678", *PAD])}


def install() -> None:
    # A tag ahead of the canvas can hold an event back. A binding on it cannot.
    canvas = screen.canvas
    canvas.bindtags(("gridkit", *canvas.bindtags()))
    canvas.bind_class("gridkit", "<Button>", _click)
    canvas.bind_class("gridkit", "<Motion>", _hover)
    canvas.bind_class("gridkit", "<KeyPress>", _press)
    canvas.bind_class("gridkit", "<KeyRelease>", _release)


def _live() -> list[Button]:
    layer = state.layers[-1]
    return [button for button in layer.extra + layer.buttons if button.on]


def _hold() -> str | None:
    return "break" if len(state.layers) > 1 else None


def _under(event: Any) -> Button | None:
    x, y = screen.canvas.canvasx(event.x), screen.canvas.canvasy(event.y)
    for button in _live():
        left, top, width, height = button.place
        if left <= x <= left + width and top <= y <= top + height:
            return button
    return None


def _hover(event: Any) -> str | None:
    if _under(event) is not state.hover:
        state.hover = _under(event)
        panel.draw()
    return _hold()


def _click(event: Any) -> str | None:
    layer, spot, now = state.layers[-1], complex(event.x, event.y), event.time
    (old_layer, old_spot, then), state.last_click = state.last_click, (layer, spot, now)
    # The second half of a double click must not press what the first half opened.
    double = (
        layer is not old_layer and abs(spot - old_spot) < 5 and 0 < now - then < 500
    )
    if (double and _under(event)) or time.monotonic() < state.deaf_until:
        return "break"
    button = layer.escape if layer.hasty else _under(event)
    if button and event.num == 1:
        state.layers[0].focus = None  # Space and Return are the game's again.
        button.action()
        return "break"
    return _hold()


def _press(event: Any) -> str | None:
    # A key that is held down comes up and goes down again in the same instant.
    state.pressed |= not event.time or (event.keysym, event.time) != state.released
    layer, live = state.layers[-1], _live()
    if event.keysym not in ("Tab", "ISO_Left_Tab"):
        return _hold()
    stops: list[Button | None] = [*live] if _hold() and live else [*live, None]
    step = -1 if event.state & 1 or event.keysym != "Tab" else 1
    at = stops.index(layer.focus) if layer.focus in stops else min(0, -step)
    layer.focus = stops[(at + step) % len(stops)]
    panel.draw()
    return "break"


def _release(event: Any) -> str | None:
    """Act on release, as turtle.onkey() does, so that no key counts twice."""
    layer, key, held = state.layers[-1], event.keysym, _hold()
    state.released = key, event.time
    if held and (not state.pressed or time.monotonic() < state.deaf_until):
        return held
    # A script that uses Space gets it back when the player is on the board.
    shares = not held and screen.canvas.bind("<KeyRelease-space>")
    button = layer.focus if key in ("Return", "KP_Enter", "space") else None
    if held and (key == "Escape" or layer.hasty):
        button = layer.escape
    if button in _live():
        layer.focus = None if shares else layer.focus
        button.action()
        return "break"
    if key in ARROWS and (held or not screen.canvas.bind(f"<KeyRelease-{key}>")):
        layer.focus = _nearest(layer.focus, ARROWS[key])
    elif not held and (key == "Escape" or (shares and key in ARROWS)):
        layer.focus = None
    elif key == "Return" and not screen.canvas.bind("<KeyRelease-Return>"):
        layer.focus = _nearest(None, 1)
    elif not held and (key in DIGITS or key == "KP_Enter"):
        screen.canvas.event_generate(f"<KeyRelease-{DIGITS.get(key, 'Return')}>")
    panel.draw()
    return held


def _nearest(start: Button | None, way: complex) -> Button | None:
    """Return the next button in a direction. Points are written as x + yj."""
    if start is None:
        return next(iter(_live()), None)
    best, shortest = start, 1e9
    for button in _live():
        (x, y, w, h), (x0, y0, w0, h0) = button.place, start.place
        step = complex(x + w / 2 - x0 - w0 / 2, y + h / 2 - y0 - h0 / 2) / way
        distance = step.real + abs(step.imag) / 5
        in_reach = way not in (1, -1) or y == y0
        if step.real > 5 and in_reach and distance < shortest:
            best, shortest = button, distance
    return best
