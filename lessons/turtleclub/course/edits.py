"""The edits that a lesson shows as old code and new code."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from turtleclub.messages import tr

BLOCK = re.compile(
    r"^```python (old|new)(?: copy)?\n(.*?)^```$", re.MULTILINE | re.DOTALL
)


class Misfit(ValueError):
    """An edit cannot be made. The message is one sentence."""


class Edit(NamedTuple):
    old: str  # Whole lines. Empty only for the first lines of an empty file.
    new: str


def parse(markdown: str) -> list[Edit]:
    """Return the edits in some Markdown: each a `python old` and a `python new`."""
    edits, old = [], ""
    for role, code in BLOCK.findall(markdown):
        if role == "new":
            edits.append(Edit(old, code))
        elif old:
            raise Misfit(tr("The old code {old} has no new code.", old=_start(old)))
        old = code if role == "old" else ""
    if old:
        raise Misfit(tr("The old code {old} has no new code.", old=_start(old)))
    return edits


def apply(source: str, edits: Iterable[Edit]) -> str:
    """Make the edits. A pupil must find each one's old code in exactly one place."""
    for old, new in edits:
        if not old and source:
            raise Misfit(tr("The new code {new} has no old code.", new=_start(new)))
        times = ("\n" + source).count("\n" + old)
        if times != 1:
            raise Misfit(
                tr(
                    "The old code {old} is there {times} times, not once.",
                    old=_start(old),
                    times=times,
                )
            )
        source = ("\n" + source).replace("\n" + old, "\n" + new)[1:]
    return source


def undo(source: str, edits: Iterable[Edit]) -> str:
    return apply(source, [Edit(new, old) for old, new in reversed(list(edits))])


def _start(code: str) -> str:
    return repr(code.strip().partition("\n")[0])
