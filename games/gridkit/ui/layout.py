"""Work out where things go, and how they look. Nothing here remembers anything."""

from collections.abc import Callable
from typing import NamedTuple

from gridkit import Mistake
from gridkit.ui import screen
from gridkit.ui.screen import ACCENT, INK, ORANGE, Part, box, text, turtle
from gridkit.ui.words import translate

LEFT, WIDTH, TOP, BOTTOM, SPACE = 140, 276, -264, 264, 10
EDGE = "#DDD4C2"
Action = Callable[[], object]
Place = tuple[float, float, float, float]  # Left, top, width and height.


class Button(NamedTuple):
    label: str
    action: Action
    fill: str = ACCENT
    shape: str = ""
    stripe: str = ""
    on: bool = True
    marked: bool = False
    in_menu: bool = False  # Does it show on the settings screen too?


def row(
    widths: list[float], x: float, y: float, width: float, high: float
) -> list[Place]:
    """Share a width evenly, or else so that each button gets the width it needs."""
    spare = (width + SPACE - sum(widths)) / len(widths) - SPACE
    if max(widths) <= sum(widths) / len(widths) + spare:
        widths = [sum(widths) / len(widths)] * len(widths)
    places = []
    for each in widths:
        places.append((round(x), y, round(each + spare), high))
        x += each + spare + SPACE
    return list(places)


def pairs(count: int, x: float, bottom: float, width: float) -> list[Place]:
    """Place buttons two in a row, up from a bottom edge."""
    top = bottom - (count + 1) // 2 * 52 + SPACE
    rows = [(first, [0.0] * min(2, count - first)) for first in range(0, count, 2)]
    return [p for first, r in rows for p in row(r, x, top + first * 26, width, 42)]


def palette(count: int, bottom: float) -> list[Place]:
    top = bottom - (count + 2) // 3 * 54
    return [(LEFT + n % 3 * 95, top + n // 3 * 54, 86, 44) for n in range(count)]


def menu(rows: list[tuple[str, list[Button]]]) -> tuple[list[Part], list[Place]]:
    """Lay out the settings screen. A row with long labels takes several lines."""
    broken: list[list[list[float]]] = []
    for _, buttons in rows:
        broken.append([])
        for each in buttons:
            need = min(480, screen.measure(translate(each.label), 13, True)[0] + 12)
            if not broken[-1] or sum(w + SPACE for w in broken[-1][-1]) + need > 480:
                broken[-1].append([])
            broken[-1][-1].append(need)
    lines = sum(map(len, broken)) or 1
    head = 44 if len(rows) * 44 + lines * 56 <= 510 else 28
    step = min(56, (510 - head * len(rows)) // lines)
    if step < 30:
        raise Mistake("The settings screen is too full: take out some choices.")
    parts = [box(-414, TOP, 528, 528, "white", outline=EDGE)]
    places, y = [], TOP + 6
    for (title, _), widths in zip(rows, broken, strict=True):
        parts.append(
            text(-390, y + head * 0.55, translate(title), 17, True, anchor="w")
        )
        y += head
        for line in widths:
            places += row(line, -390, y, 480, step - step // 7)
            y += step
    return parts, places


def button(it: Button, place: Place, focus: bool, hover: bool) -> list[Part]:
    x, y, w, h = place
    fill = it.fill if it.on else screen.faded(it.fill)
    ink = screen.ink(fill) if it.on else "#858B90"
    edge = INK if hover or fill == it.stripe else EDGE if fill == "white" else fill
    parts = [box(x, y, w, h, fill, outline=edge, width=2)]
    if focus or it.marked:
        ring = INK if focus else ORANGE
        parts.append(box(x - 4, y - 4, w + 8, h + 8, "", outline=ring, width=4))
    if it.marked:
        parts.append(box(x + w - 16, y - 9, 22, 22, ORANGE, outline="white", width=2))
        parts.append(text(x + w - 5, y + 2, "!", 17, True, fill="white"))
    if it.stripe:
        line = x + 10, y + h * 5 / 6, x + w - 10, y + h * 5 / 6
        parts.append(("line", line, {"fill": it.stripe, "width": h // 9}))
    if it.shape:
        points: list[float] = []
        for down, across in vars(turtle.Screen())["_shapes"][it.shape]._data:
            points += x + w * 0.62 + across, y + h / 2 + down
        parts.append(("polygon", tuple(points), {"fill": ink, "outline": ""}))
        w *= 0.5
    words = translate(it.label)
    size = screen.fit(words, 16, w - 12)
    return [*parts, text(x + w / 2, y + h / 2, words, size, True, fill=ink)]


def label(words: str, y: float) -> list[Part]:
    size = screen.fit(translate(words), 20, WIDTH - 28)
    back = box(LEFT, y, WIDTH, 38, "white", outline=EDGE, width=1)
    return [back, text(LEFT + 14, y + 19, translate(words), size, True, anchor="w")]


def paragraphs(words: str, x: float, y: float, ink: str) -> tuple[list[Part], float]:
    """Lay out lines of text, and return their bottom. The first of several is big."""
    lines, wrap = translate(words).splitlines(), round(WIDTH - 2 * (x - LEFT))
    parts: list[Part] = []
    for line in lines:
        big = not parts and len(lines) > 1
        size = 24 if big else 17 if len(words) < 200 else 15
        parts.append(text(x, y, line, size, big, anchor="nw", width=wrap, fill=ink))
        y += screen.measure(line, size, big, wrap)[1] + 6
    return parts, y


def status(words: str, top: float, bottom: float, ink: str) -> list[Part]:
    """Leave out the last lines if a pupil's labels and buttons have taken the room."""
    while "\n" in words and paragraphs(words, LEFT, top, ink)[1] > bottom:
        words = words.rpartition("\n")[0]
    return paragraphs(words, LEFT, top + SPACE, ink)[0]


def card(words: str, answers: int) -> tuple[list[Part], list[Place], float]:
    """Lay out a question from the bottom up, and return its top too."""
    places = pairs(answers, LEFT + 16, BOTTOM - 16, WIDTH - 32)
    top = places[0][1] - SPACE if places else BOTTOM - 16
    top -= paragraphs(words, LEFT + 16, 0, INK)[1] + 16
    back = box(LEFT, top, WIDTH, BOTTOM - top, "white", outline=ACCENT, width=3)
    return [back, *paragraphs(words, LEFT + 16, top + 16, INK)[0]], places, top
