"""Describe what has changed on the paper screen, for web/screen.js to draw."""

import base64
import math
from typing import Any

from turtleclub.paper import Paper, events, fonts
from turtleclub.paper.items import Item


class Frames:
    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self._sent: dict[int, tuple[list[float], dict[str, Any]]] = {}
        self._order: list[int] = []
        self._window: dict[str, Any] = {}
        self._pictures: dict[bytes, int] = {}  # Each picture file is sent once.

    def next(self) -> dict[str, Any]:
        """Return all that differs from the last frame. That can be nothing."""
        canvas, sent = self._paper.desk.canvas, self._sent
        frame: dict[str, Any] = {}
        if not canvas:
            return frame
        for number, item in canvas.items.items():
            if sent.get(number) != (item.coords, item.options):
                sent[number] = item.coords, item.options.copy()
                shape = self._describe(item, frame) if item.visible else None
                frame.setdefault("items", {})[number] = shape
        order = list(canvas.items)
        if order != self._order:
            for number in sent.keys() - canvas.items.keys():
                del sent[number]
            frame["order"] = self._order = order
        # Until listen(), only the window's own bindings hear the keys.
        heard = [
            (tag, events.named(name))
            for tag, name in canvas.bindings
            if "Key" in name and (canvas.focused or tag in (".", "all"))
        ]
        keys = [key.prefix + key.detail for _, key in heard if key.detail]
        window = {
            "title": self._paper.title[:200],
            "size": self._paper.size,
            "background": self._paper.background,
            "keys": list(dict.fromkeys(keys)),
            # Only gridkit's buttons, or a binding of its own, may keep Tab.
            "tab": "Tab" in keys or any(tag == "gridkit" for tag, _ in heard),
        }
        if window != self._window:
            frame["window"] = self._window = window
        return frame

    def _describe(self, item: Item, frame: dict[str, Any]) -> list[Any] | None:
        if not math.isfinite(sum(item.coords) + item.width):
            return None  # JSON has no way to write these.
        if item.kind == "text":
            return _text(item)
        if item.kind == "image":
            image = item.options["image"]
            if image.data not in self._pictures:
                number = self._pictures[image.data] = len(self._pictures)
                data = base64.b64encode(image.data).decode()
                frame.setdefault("pictures", {})[number] = data
            number = self._pictures[image.data]
            return ["image", item.box, number, image.file_size, image.box]
        # Whole tenths of a pixel are much quicker to write than floats.
        tenths = [round(value * 10) for value in item.coords]
        return [item.kind, tenths, item.fill, item.outline, item.width]


def _text(item: Item) -> list[Any]:
    (left, top, right, _), font, lines = item.box, item.font, item.lines
    # The browser's font may be wider or narrower, so hold one line by its anchor.
    side = item.options.get("anchor", "center").replace("center", "")
    if len(lines) > 1 or "w" in side:
        x, anchor = left, "start"
    elif "e" in side:
        x, anchor = right, "end"
    else:
        x, anchor = (left + right) / 2, "middle"
    y = top + font.pixels * fonts.ASCENT
    step = math.ceil(font.pixels * fonts.LINE_HEIGHT)
    shown = [line[:1000] for line in lines[:200]]
    return ["text", x, y, anchor, step, shown, item.fill, font]
