"""A paper screen that runs by the real clock, and is shown on a web page."""

import base64
import io
import json
import math
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from typing import Any, Protocol

from gridkit.ui.state import state
from turtleclub.advice.problem import TOO_MANY_THINGS, Problem
from turtleclub.messages import say, tr
from turtleclub.paper import Paper
from turtleclub.paper.desk import Desk, Question
from turtleclub.paper.events import keysym
from turtleclub.paper.loops import Loop, Loops
from turtleclub.playground import asking
from turtleclub.playground.frames import Frames
from turtleclub.runner.guard import Stop, differences

BREATH = 0.03  # Seconds of work, after which we look for clicks, keys and Stop.
BURST = 4  # This many frames are sent at once, however quickly they come.
MAX_ITEMS = 30_000  # More would make the page itself slow.
MAX_PRINT = 20_000  # Characters that the page shows. Older ones scroll away.
MAX_DEPTH = 6  # Of handlers that run inside another one's update().
BUSY = 5  # Seconds without a new picture, after which we point at Stop.
clock, date = time.monotonic, time.time


class Host(Protocol):
    """What web/worker.js offers."""

    def post(self, message: str) -> None:
        """Send JSON to the page."""

    def wait(self, seconds: float) -> bool:
        """Let messages in, for at most this long. False if the browser cannot."""

    def take(self) -> str:
        """Return the clicks, keys and answers that have come in, as a JSON list."""

    def interrupted(self) -> bool:
        """Has the page asked for something else: Run, Stop or Check?"""


class Interrupt(BaseException):
    """Ends the program, because the page wants something else."""


class Output(io.TextIOBase):
    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        self.text += text
        if len(self.text) > 2 * MAX_PRINT:
            self.text = self.text[-MAX_PRINT:]
        return len(text)


class LiveDesk(Desk):
    def __init__(self, before_update: Callable[[], object]) -> None:
        super().__init__()
        self._before_update, self._depth = before_update, 0

    @property
    def now(self) -> float:
        return clock()

    @now.setter
    def now(self, value: float) -> None:
        """Nobody can set the real clock."""

    def run_due(self) -> None:
        self._before_update()
        # Python is slower here. A timer that is due again before its own update()
        # would nest without end, though it does not on the desktop.
        if self._depth < MAX_DEPTH:
            self._depth += 1
            try:
                super().run_due()
            finally:
                self._depth -= 1


class LiveLoops(Loops):
    """A loop pauses only to let messages in, where there is no other way."""

    def pauses(self, loop: Loop) -> bool:
        return self._tired()


class LivePaper(Paper):
    """One run of a program. `report` sends a message to the page."""

    def __init__(
        self, host: Host, report: Callable[..., None], save: Callable[[], None]
    ) -> None:
        super().__init__()
        self._host, self._report, self._save = host, report, save
        self.desk = LiveDesk(self._breathe)
        self.desk.on_update, self.desk.sleep = self._updated, self._sleep
        self.desk.ask, self.desk.play = self._ask, self._sound
        self._sounds: dict[bytes, tuple[int, float]] = {}  # Its number, and last time.
        self.virtual_clock, self.tick = False, self._tick
        self.builtins.update(input=self._input, exit=sys.exit, quit=sys.exit)
        self._frames, self._output = Frames(self), Output()
        self._shown = deque([0.0] * BURST, BURST)  # When the last frames were sent.
        self._owed = 0.0  # When update() was last called, if that is not shown yet.
        self._breathed = self._began = self._saved = self._busy_since = clock()
        # A game that starts quickly is shown whole, without a flash of empty window.
        self._hidden_until = clock() + 0.5
        self._answers: list[str | None] = []
        self._can_wait, self._played = host.wait(0), False
        self._told: list[Problem] = []
        self._deaf_until = 0.0  # A date, in the page's milliseconds.
        self.asking = self.builtins[asking.ASKING] = asking.Asking()
        self.rewrite = None if self._can_wait else asking.rewrite

    @contextmanager
    def working(self) -> Iterator[None]:
        """Use this round all that one message from the page sets off."""
        self._breathed = self._began = self._busy_since = clock()
        sleep, vars(time)["sleep"] = time.sleep, self._sleep
        out: Any = self._output
        try:
            with redirect_stdout(out), redirect_stderr(out):
                self._played = False
                yield
                # If each move of the mouse cost a round, the moves would pile up.
                if self.desk.tasks.in_loop and (self.closed or not self._played):
                    with self.acting():
                        self.desk.tasks.resume(next_round=True)
            self._show()
        except BaseException:
            with suppress(Stop):
                self._show()
            raise
        finally:
            vars(time)["sleep"] = sleep
            self._at_ease()
            self._print()
            self._save()

    def play(self, event: dict[str, Any]) -> None:
        """Hand a click, a key or an answer from the page to the program."""
        self._played = True
        if event["type"] == "answer":
            with self.acting():
                self.asking.answer(event["text"])
        elif self.asking.waiting:
            return  # A question holds back the clicks behind it.
        elif event["at"] < self._deaf_until:
            return
        elif "key" not in event:
            self.send(event["name"], event["x"], event["y"], event["state"])
        elif key := keysym(event["key"]):
            self.send(f"<{event['name']}-{key}>", state=event["state"])

    def next_timer(self) -> float | None:
        """Return the seconds until there is something to do: -1 in a game loop."""
        if self.asking.waiting:
            return None
        if self.desk.tasks.in_loop:
            return -1
        if self.desk.waiting:
            return 0
        times = [due for due, _ in self.desk.timers.values()]
        return max(0, min(times) - clock()) if times else None

    def _loops(self) -> Loops:
        return LiveLoops(self.desk, self._tired)

    def _tired(self) -> bool:
        return not self._can_wait and clock() - self._began > BREATH

    def _at_ease(self) -> None:
        if self._busy_since == math.inf:
            self._report("busy", text="")
        self._busy_since = clock()

    def _show(self) -> None:
        self._owed = self._hidden_until = 0
        if self.desk.canvas and len(self.desk.canvas.items) > MAX_ITEMS:
            message = say(
                "This draws more than {most} things, which is too many for the "
                "browser. Call turtle.clear() before you draw again.",
                most=MAX_ITEMS,
            )
            raise Stop(Problem(TOO_MANY_THINGS, message))
        if frame := self._frames.next():
            self._report("frame", **frame)
            self._shown.append(clock())

    def _sound(self, wav: bytes) -> None:
        """Each sound travels once. A loop cannot flood the page with it."""
        number, last = self._sounds.get(wav, (len(self._sounds), 0))
        if clock() - last > BREATH or not last:
            data = None if last else base64.b64encode(wav).decode()
            self._report("sound", number=number, data=data)
            self._sounds[wav] = number, clock()

    def _print(self) -> None:
        if self._output.text:
            self._report("print", text=self._output.text[-MAX_PRINT:])
            self._output.text = ""
        for problem in differences(self.desk):
            if problem not in self._told:
                self._told.append(problem)
                self._report(
                    "note",
                    text=tr(
                        "Line {line}: {message}",
                        line=problem.line,
                        message=problem.message,
                    ),
                )

    def _updated(self) -> None:
        """Show each update() at once, unless they come faster than a screen does."""
        count = len(self.desk.canvas.items) if self.desk.canvas else 0
        self._owed = clock()
        self._at_ease()
        # Tk would hand over the clicks now, and window.busy() would drop them.
        # Without JSPI they come later, so we drop them by their date.
        if not self._can_wait and state.panel and state.panel.deaf:
            self._deaf_until = date() * 1000
        gap = BURST * (0.014 + count / 50_000)
        if self._owed > max(self._shown[0] + gap, self._hidden_until):
            self._show()

    def _tick(self) -> None:
        if clock() - self._breathed > 3 * BREATH:
            self._breathe()
            if clock() - self._busy_since > BUSY:
                self._busy_since = math.inf
                message = tr(
                    "Your program is still busy at line {line}. "
                    "If it is stuck, press Stop.",
                    line=self.desk.line,
                )
                self._report("busy", text=message)

    def _breathe(self) -> None:
        now = clock()
        if now - self._breathed > BREATH:
            if self._owed and now > max(self._owed + 3 * BREATH, self._hidden_until):
                self._show()
            # After a long think, give the clicks made meanwhile time to arrive.
            self._listen(0.02 if now - self._breathed > 0.2 else 0)

    def _listen(self, seconds: float) -> bool:
        self._print()
        if clock() - self._saved > 0.25:
            self._save()
            self._saved = clock()
        waited = self._host.wait(seconds)
        if self._host.interrupted():
            raise Interrupt
        self._breathed = clock()
        for event in json.loads(self._host.take()):
            if event["type"] == "answer":
                self._answers.append(event["text"])
            else:
                self.desk.waiting.append(partial(self.play, event))
        return waited

    def _sleep(self, seconds: float) -> None:
        end, self._hidden_until = clock() + seconds, 0
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if self._owed and seconds > BREATH:
            self._show()
        while self._listen(max(0, end - clock())) and clock() < end:
            pass
        while clock() < end:  # This browser cannot wait in any other way.
            pass
        self._at_ease()

    def _ask(self, question: Question) -> str | None:
        self._show()
        self._answers.clear()
        if self.asking.can_ask:
            return self.asking.ask(partial(self._put, question))
        if not self._listen(0):
            if len(question.choices) == 1:
                self._report("note", text=question.prompt[:1000])
                return question.choices[0]
            message = (
                "In this browser, a function cannot wait for your answer. "
                "Ask outside your functions, or use a key or a button instead."
            )
            raise Stop(Problem("not offered", say(message)))
        self._put(question)
        while not self._answers:
            self._listen(60)
        self.desk.waiting.clear()  # A question holds back the clicks behind it.
        self._at_ease()
        return self._answers.pop()

    def _put(self, question: Question) -> None:
        self._save()
        self._at_ease()
        self._report(
            "ask",
            prompt=question.prompt[:1000],
            initial=question.initial[:1000],
            choices=question.choices,
            cancel=question.cancel,
        )

    def _input(self, prompt: object = "") -> str:
        answer = self._ask(Question(str(prompt), cancel=False)) or ""
        self._output.write(f"{prompt}{answer}\n")
        return answer
