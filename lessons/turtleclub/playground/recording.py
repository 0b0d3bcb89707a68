"""Remember what a pupil did in a run: for the replay, and to try a mend that way."""

from collections.abc import Callable
from typing import Any

from turtleclub.advice.problem import Problem
from turtleclub.messages import Message, say, tr
from turtleclub.paper import Paper, events
from turtleclub.playground.live import LivePaper, clock
from turtleclub.replay import page
from turtleclub.replay.recorder import Recorder

MAX_EVENTS = 200  # A longer game would take too long to play again.
MAX_PAUSE = 1.0  # Seconds between two events.
LAST_PAUSE = 10.0  # Seconds after the last one, for an error in a timer.
FROZEN = 0.7  # Seconds. A move that takes longer may never let Python answer again.
TIME = say("Some time went by.")


class RecordedPaper(LivePaper):
    def __init__(self, name: str, *args: Any) -> None:
        super().__init__(*args)
        self._name, self._last = name, self.desk.now
        self._events: list[tuple[float, tuple[Any, ...], dict[str, Any]]] = []
        self.recorder, self._sent = Recorder(self), False
        self._stops: set[int] = set()
        self._mark = self.builtins["breakpoint"]
        self.builtins["breakpoint"] = self._breakpoint

    def send(self, sequence: str, *args: Any, **options: Any) -> None:
        now = self.desk.now
        if len(self._events) < MAX_EVENTS:
            pause = min(now - self._last, MAX_PAUSE)
            self._events.append((pause, (sequence, *args), options))
        self._last = now
        self.recorder.begin(*_told(events.parse(sequence), *args[:2]))
        super().send(sequence, *args, **options)
        if self.recorder.is_waiting:  # The next line to run is not this event's doing.
            self.recorder.begin(TIME, False)

    def run_timers(self) -> None:
        self.recorder.begin(TIME, False)
        with self.acting():
            self.desk.run_due()

    def recording(self) -> Callable[[Paper], None]:
        """Return a function that does to another run what was done to this one."""
        last_pause = min(self.desk.now - self._last + MAX_PAUSE, LAST_PAUSE)

        def replay(paper: Paper) -> None:
            for pause, args, options in self._events:
                paper.wait(pause)
                paper.send(*args, **options)
            paper.wait(last_pause)

        return replay

    def page(self, problem: Problem | None = None) -> str:
        return page.write(self.recorder, self._name, problem=problem)

    def _breakpoint(self) -> None:
        self._mark()
        if (line := self.desk.line) not in self._stops:
            self._stops.add(line)
            told = tr(
                "I passed the breakpoint() in line {line}. Press Replay to go there.",
                line=line,
            )
            self._report("note", text=told)

    def _updated(self) -> None:
        super()._updated()
        if self.recorder.is_cut:  # A long think is over, or a game loop goes round.
            self.recorder.begin(say("It went on."), False)

    def _tick(self) -> None:
        if (
            self.recorder.is_cut
            and not self._sent
            and clock() - self._busy_since > FROZEN
        ):
            self._sent = True  # Stop may have to end this Python, with its recording.
            self._report("replay", page=self.page())
        super()._tick()


def _told(event: events.Pattern, x: float = 0, y: float = 0) -> tuple[Message, bool]:
    """Return an event's sentence, and whether it is a move of its own."""
    if event.kind == "Button":
        return say("You clicked at x = {x:.0f}, y = {y:.0f}.", x=x, y=y), True
    if event.kind == "KeyPress":
        return say("You pressed the key {key}.", key=event.detail), True
    if event.kind == "KeyRelease":
        return say("You let go of the key {key}.", key=event.detail), True
    return say("You moved the mouse, or let go of its button."), False
