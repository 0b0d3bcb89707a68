"""Call one of a pupil's functions, and tell of a small case that it gets wrong."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from freegames import vector

from turtleclub.advice.problem import Problem
from turtleclub.checker import boards
from turtleclub.checker.scene import UNSEEN
from turtleclub.checker.trial import NotYet, need, say
from turtleclub.messages import Message, lines
from turtleclub.paper import Paper

Board = Mapping[vector, Any]


def board_of(sketch: str, values: Callable[[str], object] = str) -> dict[vector, Any]:
    """Read "XO./.X." as two rows. A dot is a cell that is not in the board."""
    return {
        vector(x, y): values(sign)
        for y, row in enumerate(sketch.split("/"))
        for x, sign in enumerate(row)
        if sign != "."
    }


def spell(value: object) -> str:
    """Return a value as a pupil would type it. A board becomes a few lines."""
    if isinstance(value, str):
        return f'"{value}"'.replace("\n", "\\n")
    if isinstance(value, set | frozenset) and value:
        return f"{{{', '.join(sorted(map(spell, value)))}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(spell, value))}]"
    return getattr(value, "__name__", None) or repr(value)


def drawn(board: Board, columns: int, rows: int) -> str:
    """Return a board as lines of a message, and then whatever else is in it."""
    cells = {vector(x, y): (x, y) for x in range(columns) for y in range(rows)}
    text = boards.spell({at: board.get(cell, ".") for cell, at in cells.items()})
    others = [
        f"    {spell(k)}: {spell(v)}\n" for k, v in board.items() if k not in cells
    ]
    return text + "".join(others[:3])


class Case:
    """One call. `did` tells what went in, and each message begins with it."""

    def __init__(
        self,
        paper: Paper,
        name: str,
        *given: object,
        before: Message | None = None,
        draws: bool = False,
    ) -> None:
        """`before` says how things stood. Only if it `draws` is the window shown."""
        shown = ["board" if isinstance(it, dict) else spell(it) for it in given]
        called = say("I called {call}.", call=f"{name}({', '.join(shown)})")
        self.did = (before or Message()) + called
        function: Any = paper.names.get(name)
        outside = "I cannot call {name}. Its def must stand at the left edge."
        need(callable(function), outside, name=name)
        try:
            inspect.signature(function).bind(*given)
        except TypeError:
            other = "Its def line does not fit. Keep the parameters that it had."
            raise NotYet(self.did, other) from None
        paper.note("call" if draws else UNSEEN, name)
        try:
            with paper.acting():
                self.answer: Any = function(*given)
        except Problem as problem:
            problem.message = lines([problem.message, self.did])
            raise

    def need(self, true: object, *sentences: str, **blanks: object) -> None:
        need(true, self.did, *sentences, **blanks)

    def gives(self, wanted: object, right: object = None) -> None:
        """The answer must be this. Where others will do, `right` says if it is one."""
        if self.answer == wanted if right is None else right:
            return
        said = say(
            "It gave {answer}. It should give {wanted}.",
            answer=spell(self.answer)[:300],
            wanted=spell(wanted),
        )
        if self.answer is None:
            said += say("A function gives None if it gets to no return.")
        raise NotYet(self.did, said)

    def leaves(self, board: Board, wanted: Board, columns: int, rows: int) -> None:
        """The board must be like this now."""
        self.need(
            board == wanted,
            "The board should be like this:{wanted}",
            "But it is like this:{board}",
            wanted=drawn(wanted, columns, rows),
            board=drawn(board, columns, rows),
        )


def on(board: Board, columns: int, rows: int) -> Message:
    """Say which board a call got."""
    return say("I laid out this board:{board}", board=drawn(board, columns, rows))


def cells_in(answer: object) -> set[vector] | None:
    """Return the cells in a list, set or tuple, or None for anything else."""
    if not isinstance(answer, list | set | tuple):
        return None
    return {*answer} if all(isinstance(it, vector) for it in answer) else None
