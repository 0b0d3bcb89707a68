"""Count the work that a script does, so that no clock has to say what is endless.

A unit of work is one call of any function, or one round of one of the pupil's loops.
The pupil's own code ticks. To count each call inside turtle and the other libraries
too would make a check three times as slow, so a fixed sample of the ticks stands for
the rest. The same code gets the same count on any computer, however busy.
"""

import sys
from collections.abc import Callable
from types import FrameType

from turtleclub.paper.desk import NOTHING

# Of each so many ticks, the last few are the sample. A prime fits no loop's rhythm.
TICKS, SAMPLE = 509, 8
MOST_EVENTS = 100_000  # In one sample, so that one slow call cannot weigh too much.


class Meter:
    def __init__(self, counted: Callable[[], None]) -> None:
        """`counted` is called when `work` has grown. It may stop the script."""
        self.work = 0
        self._counted = counted
        self._left = TICKS - SAMPLE
        self._events: int | None = None  # Calls and returns, during a sample.

    def tick(self) -> None:
        self._left -= 1
        if self._left > 0:
            return
        if self._events is None:
            self._counted()  # If the script swallows its stop, the next tick is here.
            self._left, self._events = SAMPLE, 0
            sys.setprofile(self._event)
        else:
            self.work += max(TICKS, self._events // 2 * TICKS // SAMPLE)
            self.rest()
            self._left = 0
            self._counted()
            self._left = TICKS - SAMPLE

    def rest(self) -> None:
        """End any sample, and start the round of ticks afresh."""
        if self._events is not None:
            sys.setprofile(None)
        self._left, self._events = TICKS - SAMPLE, None

    def _event(self, frame: FrameType, _: str, called: object) -> None:
        # A run must get as far with a recorder as without.
        if called is NOTHING or "UNMETERED" in frame.f_globals:
            return
        self._events = (self._events or 0) + 1
        if self._events >= MOST_EVENTS:
            sys.setprofile(None)
