"""Try moves out with a script's own functions, and leave no trace of it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

SILENCED = ("draw", "turtle", "window", "buttons", "print")


class Nothing:
    """Takes any call, and does nothing."""

    def __getattr__(self, name: str) -> "Nothing":
        return self

    def __call__(self, *args: object, **options: object) -> "Nothing":
        return self


def _no_files(*args: object, **options: object) -> None:
    raise OSError("A pretended move must not touch a file.")


@contextmanager
def pretending(game: Any, script: dict[str, Any]) -> Iterator[None]:
    """Let the script work on copies of its state, with no window and no pauses."""
    spaces = [vars(game), script]
    real = [dict(space) for space in spaces]
    for space in spaces:
        for name, value in list(space.items()):
            if isinstance(value, list | dict | set) and not name.startswith("__"):
                space[name] = value.copy()
    script.update(dict.fromkeys(SILENCED, Nothing()), open=_no_files)
    if script.get("time") is time:
        script["time"] = SimpleNamespace(**{**vars(time), "sleep": Nothing()})
    try:
        yield
    finally:
        for space, before in zip(spaces, real, strict=True):
            for name in space.keys() - before.keys():
                del space[name]
            space.update(before)
