"""All that the toolbox remembers while a script runs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gridkit.ui.panel import Panel
    from gridkit.ui.screen import Part


class State:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Become as before a script's first line."""
        self.canvas: Any = None
        self.panel: Panel | None = None
        # By name: the parts that the toolbox has drawn, and their canvas items.
        self.shown: dict[str, tuple[list[Part], list[int]]] = {}
        self.pictures: dict[str, Any] = {}  # They belong to one window.
        self.words: dict[str, str] = {}  # The translation of each English line.
        # The settings screen's choices, and what it calls after each.
        self.menu: tuple[object, Callable[[], object]] | None = None
        # The last hint's plan: each board, with the move that led to it.
        self.plan: list[tuple[dict[Any, Any], Any]] = []


state = State()
