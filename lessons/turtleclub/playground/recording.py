"""Remember what a pupil did in a run, so that a mend can be tried the same way."""

from collections.abc import Callable
from typing import Any

from turtleclub.paper import Paper
from turtleclub.playground.live import LivePaper

MAX_EVENTS = 200  # A longer game would take too long to play again.
MAX_PAUSE = 1.0  # Seconds between two events.
LAST_PAUSE = 10.0  # Seconds after the last one, for an error in a timer.


class RecordedPaper(LivePaper):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._last = self.desk.now
        self._events: list[tuple[float, tuple[Any, ...], dict[str, Any]]] = []

    def send(self, *args: Any, **options: Any) -> None:
        now = self.desk.now
        if len(self._events) < MAX_EVENTS:
            self._events.append((min(now - self._last, MAX_PAUSE), args, options))
        self._last = now
        super().send(*args, **options)

    def recording(self) -> Callable[[Paper], None]:
        """Return a function that does to another run what was done to this one."""
        last_pause = min(self.desk.now - self._last + MAX_PAUSE, LAST_PAUSE)

        def replay(paper: Paper) -> None:
            for pause, args, options in self._events:
                paper.wait(pause)
                paper.send(*args, **options)
            paper.wait(last_pause)

        return replay
