"""Give each click and key to the panel first, and only then to the script."""

from typing import Any

from gridkit.ui.panel import Layer, Panel
from gridkit.ui.state import state

ARROWS = {"Left": -1, "Right": 1, "Up": -1j, "Down": 1j}
# The number pad, with Num Lock on or off, counts as the number keys.
PAD = ["End", "Down", "Next", "Left", "Begin", "Right", "Home", "Up"]
DIGITS = {f"KP_{key}": n % 8 + 1 for n, key in enumerate([*"12345678", *PAD])}


def _bound(key: str) -> bool:
    return bool(state.canvas.bind(f"<KeyRelease-{key}>"))


class Gate:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._clicked: tuple[object, complex, int] = (None, 0j, 0)  # What, where, when.
        self._down: dict[str, Layer] = {}  # For each key: what it went down on.
        self._up: tuple[str, int, Layer | None] = ("", 0, None)  # The last to come up.
        # A tag ahead of the canvas can hold an event back. A binding on it cannot.
        canvas = state.canvas
        canvas.bindtags(tuple(dict.fromkeys(["gridkit", *canvas.bindtags()])))
        canvas.bind_class("gridkit", "<Button>", self._click)
        canvas.bind_class("gridkit", "<Motion>", self._hover)
        canvas.bind_class("gridkit", "<KeyPress>", self._press)
        canvas.bind_class("gridkit", "<KeyRelease>", self._release)

    def _hold(self) -> str | None:
        return "break" if self._panel.holds_input else None

    def _under(self, event: Any) -> int | None:
        x, y = state.canvas.canvasx(event.x), state.canvas.canvasy(event.y)
        for spot, (left, top, width, height) in self._panel.live().items():
            if left <= x <= left + width and top <= y <= top + height:
                return spot
        return None

    def _hover(self, event: Any) -> str | None:
        self._panel.hover(self._under(event))
        return self._hold()

    def _click(self, event: Any) -> str | None:
        layer, spot = self._panel.top, self._under(event)
        button = None if spot is None else layer.spots()[spot]
        what, where = (layer, button and button.label), complex(event.x, event.y)
        old_what, old_where, then = self._clicked
        double = abs(where - old_where) < 5 and 0 < event.time - then < 500
        # The second half of a double click must not press what the first half made.
        if self._panel.deaf or (
            double and what != old_what and (button or layer.hasty)
        ):
            return "break"
        self._clicked = what, where, event.time
        action = layer.escape if layer.hasty else button and button.action
        if action and event.num == 1:
            if not self._hold():
                self._panel.focus(None)  # Space and Return are the game's again.
            action()
            return "break"
        return self._hold()

    def _press(self, event: Any) -> str | None:
        # A held key repeats: on Windows without coming up, on Linux in one instant.
        key, when, layer = self._up
        again = event.time and (key, when) == (event.keysym, event.time)
        self._down.setdefault(
            event.keysym, layer if again and layer else self._panel.top
        )
        if event.keysym not in ("Tab", "ISO_Left_Tab"):
            return self._hold()
        live, focus = self._panel.live(), self._panel.top.focus
        stops: list[int | None] = [*live] if self._hold() and live else [*live, None]
        step = -1 if event.state & 1 or event.keysym != "Tab" else 1
        at = stops.index(focus) if focus in stops else min(0, -step)
        self._panel.focus(stops[(at + step) % len(stops)])
        return "break"

    def _release(self, event: Any) -> str | None:
        """Act on release, as turtle.onkey() does, so that no key counts twice."""
        panel, layer, key, held = (
            self._panel,
            self._panel.top,
            event.keysym,
            self._hold(),
        )
        self._up = key, event.time, self._down.pop(key, None)
        if held and (self._up[2] is not layer or panel.deaf):
            return held  # A key that was down before a question is no answer to it.
        # A script that uses Space gets it back when the player is on the board.
        shares = not held and _bound("space")
        if held and layer.escape and (key == "Escape" or layer.hasty):
            layer.escape()
            return "break"
        spot = layer.focus if key in ("Return", "KP_Enter", "space") else None
        if spot is not None and spot in panel.live():
            panel.focus(None if shares else spot)
            layer.spots()[spot].action()
            return "break"
        if key in ARROWS and (held or not _bound(key)):
            panel.focus(self._nearest(layer.focus, ARROWS[key]))
        elif not held and (key == "Escape" or (shares and key in ARROWS)):
            panel.focus(None)
        elif key == "Return" and not _bound(key):
            panel.focus(self._nearest(None, 1))
        elif not held and (key in DIGITS or key == "KP_Enter"):
            state.canvas.event_generate(f"<KeyRelease-{DIGITS.get(key, 'Return')}>")
        return held

    def _nearest(self, start: int | None, way: complex) -> int | None:
        """Return the next button in a direction. Points are written as x + yj."""
        live = self._panel.live()
        if start is None or start not in live:
            return next(iter(live), None)
        best, shortest, (x0, y0, w0, h0) = start, 1e9, live[start]
        for spot, (x, y, w, h) in live.items():
            step = complex(x + w / 2 - x0 - w0 / 2, y + h / 2 - y0 - h0 / 2) / way
            distance = step.real + abs(step.imag) / 5
            in_reach = way not in (1, -1) or y == y0
            if step.real > 5 and in_reach and distance < shortest:
                best, shortest = spot, distance
        return best
