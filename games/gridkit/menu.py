"""The settings screen of tic-tac-toe."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gridkit import panel, screen, window
from gridkit.panel import Button, Layer, state
from gridkit.words import translate

OPPONENTS = ["Friend", "Easy computer", "Unbeatable"]


def show(
    choices: Any, sizes: list[int], colors: list[str], play: Callable[[], object]
) -> None:
    """Let the players change `choices`. The Play button calls play()."""
    colors = list(dict.fromkeys([*colors, *choices.colors.values()]))
    rows: list[tuple[str, dict[str, Any], str, list[Any]]] = [
        ("Board", vars(choices), "size", sizes),
        ("Color of X", choices.colors, "X", colors),
        ("Color of O", choices.colors, "O", colors),
        ("Play against", vars(choices), "opponent", OPPONENTS),
        ("The computer plays", vars(choices), "computer", ["X", "O"]),
    ]

    def same_color() -> bool:
        return screen.rgb(choices.colors["X"]) == screen.rgb(choices.colors["O"])

    def choose(store: dict[str, Any], key: str, value: object) -> None:
        store[key] = value
        for button, (store, key, value) in zip(layer.extra, meanings, strict=True):
            color = str(value) if store is choices.colors else ""
            button.fill = (color or screen.ACCENT) if store[key] == value else "white"
            button.stripe = color
            button.on = key != "computer" or choices.opponent != "Friend"
        warning = "Same color!\nX and O need different colors."
        state.status = warning if same_color() else "Choose, then press Play."
        panel.draw()

    def start() -> None:
        if not same_color():
            state.layers.pop()
            window.status("")
            play()

    layer = Layer([Button("Play", start), *state.help])
    layer.backdrop = [screen.box(-414, -264, 528, 528, "white", outline=panel.EDGE)]
    meanings = []
    for number, (title, store, key, values) in enumerate(rows):
        y = -234 + number * 100
        layer.backdrop += [screen.text(-390, y, translate(title), 17, True, anchor="w")]
        row = []
        for value in values:
            label = f"{value}×{value}" if key == "size" else value
            row.append(Button(label, partial(choose, store, key, value)))
            meanings.append((store, key, value))
        panel.arrange(row, -390, y + 20, 480, 48)
        layer.extra += row
    state.layers.append(layer)
    choose(vars(choices), "size", choices.size)
