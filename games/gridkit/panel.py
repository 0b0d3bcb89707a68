"""Lay out and draw the panel beside the board: labels, status, buttons, cards."""

from collections.abc import Callable
from types import SimpleNamespace

from gridkit import screen
from gridkit.screen import ACCENT, INK, ORANGE, Part, box, text, turtle
from gridkit.words import translate

LEFT, WIDTH, TOP, BOTTOM, SPACE = 140, 276, -264, 264, 10
EDGE = "#DDD4C2"


class Button:
    def __init__(self, label: str, action: Callable[[], object], fill: str = ACCENT):
        self.label, self.action, self.fill = label, action, fill
        self.symbol = self.stripe = ""
        self.on, self.marked = True, False
        self.place: tuple[float, float, float, float] = (0, 0, 0, 0)


class Layer:
    """Buttons that react together. Only the top layer shows its buttons."""

    def __init__(self, buttons: list[Button], card: str = "") -> None:
        self.buttons, self.card = buttons, card
        self.focus = buttons[0] if buttons else None
        self.extra: list[Button] = []  # These come with a place of their own.
        self.backdrop: list[Part] = []
        self.escape: Button | None = None
        self.hasty = False  # Does every key and click count as Escape?


state = SimpleNamespace()


def reset(name: str) -> None:
    vars(state).update(name=name, labels={}, status="", layers=[Layer([])], hover=None)
    vars(state).update(cells={}, help=[], pressed=True, released=None)
    vars(state).update(deaf_until=0.0, last_click=(None, 0j, 0))
    state.shapes = vars(turtle.Screen())["_shapes"]


def arrange(row: list[Button], x: float, y: float, width: float, height: int) -> None:
    """Share a width evenly among a row of buttons."""
    step = (width + SPACE) / len(row)
    for number, button in enumerate(row):
        button.place = (round(x + number * step), y, round(step - SPACE), height)


def _pairs(buttons: list[Button], x: float, bottom: float, width: float) -> float:
    """Place buttons two in a row, and return the top of the first row."""
    top = bottom - (len(buttons) + 1) // 2 * (42 + SPACE) + SPACE
    for first in range(0, len(buttons), 2):
        arrange(buttons[first : first + 2], x, top + first / 2 * 52, width, 42)
    return top


def _button(button: Button, focus: bool) -> list[Part]:
    x, y, w, h = button.place
    fill = button.fill if button.on else screen.faded(button.fill)
    ink = screen.ink(fill) if button.on else "#858B90"
    edge = INK if button is state.hover else EDGE if fill == "white" else fill
    parts = [box(x, y, w, h, fill, outline=edge, width=2)]
    if focus or button.marked:
        ring = INK if focus else ORANGE
        parts.append(box(x - 4, y - 4, w + 8, h + 8, "", outline=ring, width=4))
    if button.marked:
        parts.append(box(x + w - 16, y - 9, 22, 22, ORANGE, outline="white", width=2))
        parts.append(text(x + w - 5, y + 2, "!", 17, True, fill="white"))
    if button.stripe:
        line = x + 10, y + h - 8, x + w - 10, y + h - 8
        parts.append(("line", line, {"fill": button.stripe, "width": 5}))
    if button.symbol:
        points: list[float] = []
        for down, across in state.shapes[button.symbol]._data:
            points += x + w * 0.62 + across, y + h / 2 + down
        parts.append(("polygon", tuple(points), {"fill": ink, "outline": ""}))
        w *= 0.5
    label = translate(button.label)
    size = screen.fit(label, 16, w - 12)
    return [*parts, text(x + w / 2, y + h / 2, label, size, True, fill=ink)]


def _paragraphs(words: str, x: float, y: float, wrap: int) -> tuple[list[Part], float]:
    """Lay out lines of text. The first of several is a headline."""
    lines = translate(words).splitlines()
    parts: list[Part] = []
    for line in lines:
        headline = not parts and len(lines) > 1
        size = 24 if headline else 17 if len(words) < 200 else 15
        parts.append(text(x, y, line, size, headline, anchor="nw", width=wrap))
        y += screen.measure(line, size, headline, wrap)[1] + 6
    return parts, y


def _card(layer: Layer) -> tuple[list[Part], float]:
    """Lay out a question from the bottom up, and return its top too."""
    x, width = LEFT + 16, WIDTH - 32
    top = _pairs(layer.buttons, x, BOTTOM - 16, width) - SPACE
    top -= _paragraphs(layer.card, x, 0, width)[1] + 16
    back = box(LEFT, top, WIDTH, BOTTOM - top, "white", outline=ACCENT, width=3)
    return [back, *_paragraphs(layer.card, x, top + 16, width)[0]], top


def draw() -> None:
    layer = state.layers[-1]
    groups: dict[str, list[Part]] = {name: [] for name in screen.shown if "/" in name}
    groups["/card"], limit = _card(layer) if layer.card else ([], BOTTOM)
    name, ink = translate(state.name), screen.ink(screen.canvas.cget("bg"))
    if limit > TOP + 44:
        size = screen.fit(name, 32, WIDTH)
        groups["/name"] = [text(LEFT, TOP + 18, name, size, True, anchor="w", fill=ink)]
    y = TOP + 50
    in_menu = any(each.backdrop for each in state.layers)
    for number, label in enumerate([] if in_menu else state.labels.values()):
        label = translate(label)
        parts = [box(LEFT, y, WIDTH, 38, "white", outline=EDGE, width=1)]
        size = screen.fit(label, 20, WIDTH - 28)
        parts.append(text(LEFT + 14, y + 19, label, size, True, anchor="w"))
        y += 44
        groups[f"/label{number}"] = parts if y < limit else []
    if not layer.card:
        top = _pairs(layer.buttons, LEFT, BOTTOM, WIDTH) - SPACE
        colors = [button for button in layer.extra if button.symbol]
        top -= (len(colors) + 2) // 3 * 54
        for number, button in enumerate(colors):
            button.place = (LEFT + number % 3 * 95, top + number // 3 * 54, 86, 44)
        lines = state.status.splitlines()
        while lines[1:] and _paragraphs("\n".join(lines), LEFT, y, WIDTH)[1] > top:
            lines.pop()  # A pupil's own labels and buttons have taken the room.
        groups["/status"] = _paragraphs("\n".join(lines), LEFT, y + SPACE, WIDTH)[0]
        for _, _, options in groups["/status"]:
            options["fill"] = ink
    below = state.layers[-2] if layer.card else layer
    groups["/backdrop"] = below.backdrop
    kept = below.extra if below.backdrop else layer.extra
    covered = False  # A new card or backdrop would cover the buttons on it.
    for name, parts in groups.items():
        if not name.startswith("/button"):
            covered |= screen.show(name, parts) and name in ("/card", "/backdrop")
    for number, button in enumerate(kept + layer.buttons):
        groups[f"/button{number}"] = _button(button, button is layer.focus)
    for name in [name for name in groups if name.startswith("/button")]:
        if covered:
            screen.show(name, [])
        screen.show(name, groups[name])
