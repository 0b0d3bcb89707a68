"""Tell a game loop, which must pause for the player, from an animation that ends."""

from collections.abc import Callable
from dataclasses import dataclass

from turtleclub.paper.desk import Desk
from turtleclub.paper.pausable import BREAKS, COUNTS, ENDLESS
from turtleclub.paper.tasks import ROUND, pause

FRAME = 1 / 50  # The least time that a round of a game loop takes, in seconds.
MOST_ROUNDS, LONGEST = 2000, 1  # Of an animation. Seconds, if the script listens.
# A loop waits for the player once this many rounds have left the picture as it was.
IDLE_ROUNDS = {BREAKS: 3, COUNTS: 30}


@dataclass
class Loop:
    kind: str
    updates: int  # These two are the desk's, from the start of this round.
    began: float
    entered: float
    rounds: int = 0
    idle: int = 0
    picture: object = None


class Loops:
    """The rewritten script calls enter() and round(), with the line of a loop."""

    def __init__(self, desk: Desk, tired: Callable[[], bool]) -> None:
        self._desk, self._tired = desk, tired
        self._loops: dict[int, Loop] = {}

    def enter(self, line: int, kind: str) -> None:
        self._loops[line] = Loop(
            kind, self._desk.updates, self._desk.now, self._desk.now
        )

    async def round(self, line: int) -> None:
        desk, loop = self._desk, self._loops[line]
        # As in Tk, a loop that never updates the window hears nothing.
        if loop.updates != desk.updates:
            if self.pauses(loop):
                await pause(ROUND)
            loop.updates, loop.began = desk.updates, desk.now

    def pauses(self, loop: Loop) -> bool:
        desk = self._desk
        if loop.kind != ENDLESS and self._has_no_end(loop):
            loop.kind = ENDLESS
        least = FRAME if loop.kind == ENDLESS or loop.idle else 0.001
        desk.sleep(max(0, loop.began + least - desk.now))
        return loop.kind == ENDLESS

    def _has_no_end(self, loop: Loop) -> bool:
        desk = self._desk
        # After the start, a loop that counts is taken for the effect of a move.
        if desk.canvas and (loop.kind == BREAKS or not desk.tasks.ever_paused):
            items = desk.canvas.items.values()
            picture = [(item.coords, item.options.copy()) for item in items]
            if picture == loop.picture:
                loop.idle += 1
            loop.picture = picture
        loop.rounds += 1
        idle = loop.idle >= IDLE_ROUNDS[loop.kind]
        return (
            idle or loop.rounds > MOST_ROUNDS or self._is_timed(loop) or self._tired()
        )

    def _is_timed(self, loop: Loop) -> bool:
        """A long loop at the start is the game itself, if it can be played by then."""
        desk = self._desk
        if (
            desk.tasks.ever_paused
            or not desk.canvas
            or desk.now < loop.entered + LONGEST
        ):
            return False
        own = [name for tag, name in desk.canvas.bindings if tag != "gridkit"]
        return any("Button" in name or "Key" in name for name in own)
