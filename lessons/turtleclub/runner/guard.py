"""A paper screen that answers a script's questions, and stops it if it runs away."""

import ast
import io
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import IO, Any
from weakref import WeakSet

from turtleclub.advice.explain import explain
from turtleclub.advice.problem import ENDLESS, EXIT, Problem
from turtleclub.messages import Message, say
from turtleclub.paper import Paper
from turtleclub.paper.desk import Desk, Question
from turtleclub.paper.events import keysym
from turtleclub.paper.pausable import is_long
from turtleclub.paper.rewrite import Rewrite
from turtleclub.paper.widgets import NotOffered
from turtleclub.runner.answers import Answers
from turtleclub.runner.meter import Meter

WORK = 10_000_000  # The meter's units, without an update of the window.
FRAME = 1000  # What one timer or one round of a game loop counts as, at least.
PROGRESS = 100_000  # The watchdogs are told after this much work.
PRINTS = 100_000  # Characters without an update of the window.
QUESTIONS = 200  # For the start, or for one click, key or wait.
STARTS = 8  # Tries at finding answers that the script can use.
FOR_EVER = (
    "This seems to go on for ever. Make sure that each loop can end. "
    "If it is a bot, let it think less."
)
TOO_LONG = say("This draws for a long time, so I did not watch it to its end.")
NOT_WATCHED = "not watched to the end"
Equip = Callable[[Paper], object]  # It is given each paper before the script starts.
watchdogs: list[Callable[[], object]] = []  # Each is told when work goes on.
_opened: WeakSet[IO[Any]] = WeakSet()


class Stop(BaseException):
    """Carries a Problem past any `except Exception` in the script."""


class Enough(BaseException):
    """Ends a run that is alive and well, but too long to watch."""


class Output(io.StringIO):
    """Keeps the first part of what is printed."""

    room = PRINTS

    def write(self, text: str) -> int:
        self.room -= len(text)
        if self.room < 0:
            message = "This prints far too much. Is it in a loop that never ends?"
            raise Stop(Problem("too many prints", say(message)))
        return super().write(text) if self.tell() < PRINTS else len(text)


def _open(*args: Any, **options: Any) -> IO[Any]:
    file: IO[Any] = open(*args, **options)  # noqa: SIM115
    _opened.add(file)
    return file


def close_files() -> None:
    """Close what earlier runs have left open, as the end of a program would."""
    for file in list(_opened):
        with suppress(OSError, ValueError):
            file.close()


def differences(desk: Desk) -> list[Problem]:
    """Say where a script goes beyond what the paper screen, or every Tk, can do."""
    absent = (
        "{name} is not offered here, so I leave it out. The rest of your program runs."
    )
    sign = 'The key name "{key}" does not work on every computer. Write "{to}" instead.'
    return [
        Problem("not offered", say(absent, name=name), line)
        for name, line in desk.not_offered.items()
    ] + [
        Problem("key on some computers", say(sign, key=key, to=keysym(key)), line)
        for key, line in desk.sign_keys.items()
    ]


class GuardedPaper(Paper):
    """Each error in the script comes out as a Problem, in plain words."""

    def __init__(
        self,
        source: str,
        share: float = 1,
        rewrite: Rewrite = None,
        equip: Equip | None = None,
    ) -> None:
        self.source, self._rewrite, self._equip = source, rewrite, equip
        self.most_work = share * WORK
        self._answers = Answers(source)
        self._prepare()

    def _prepare(self) -> None:
        close_files()
        super().__init__()
        self.rewrite = self._rewrite
        self.output = Output()  # What the script has printed.
        self.builtins.update(input=self._input, exit=sys.exit, quit=sys.exit)
        self.builtins.update(open=_open)
        self._meter = Meter(self._counted)
        self.tick, self.desk.ask = self._meter.tick, self._ask
        self.desk.on_update = self._updated
        self._questions = self._asking_line = 0
        # The meter at the start of this act, at the last update, and at the last
        # word to the watchdogs.
        self._began = self._shown = self._told = 0
        self._patience = 1.0  # The share of the limit that one act may fill with play.
        self._left: Problem | None = None  # Set once we have stopped watching.
        self._deaf: Problem | None = None
        self._misanswered = False
        if self._equip:
            self._equip(self)

    @property
    def work(self) -> int:
        return self._meter.work

    @property
    def warnings(self) -> list[Problem]:
        """What the pupil should know about this run. None of it is an error."""
        return [*differences(self.desk), *filter(None, [self._deaf, self._left])]

    @property
    def looping(self) -> bool:
        return super().looping or bool(self._left)

    def run(
        self,
        source: str,
        path: str | Path = "game.py",
        settings: Mapping[str, object] | None = None,
    ) -> Paper:
        for _ in range(STARTS):
            super().run(source, path, settings)
            if not self._misanswered:
                return self
            line = self._asking_line
            self._answers.start_again()
            self._prepare()
        message = "I could not guess what to type here, so I did not play your program."
        self._left = Problem(NOT_WATCHED, say(message), line)
        return self

    def send(self, sequence: str, x: float = 0, y: float = 0, state: int = 0) -> None:
        if "Key" in sequence and self.desk.took_keys and self.desk.canvas:
            # This slip must not cost the ticks of all that is played with keys.
            message = "After this question no key works. Add turtle.listen() below it."
            self._deaf = Problem("no listen()", say(message), self.desk.took_keys)
            self.desk.canvas.focus_force()
        if not self._left:
            super().send(sequence, x, y, state)

    def wait(self, seconds: float) -> None:
        if not self._left:
            super().wait(seconds)

    def _ask(self, question: Question) -> str:
        self._questions += 1
        self._asking_line = self.desk.line
        if self._questions > QUESTIONS:
            self._leave(
                say("This asks again and again, so I did not play it to its end.")
            )
        played = sum(move[0] != "answer" for move in self.moves)
        answer = self._answers.give(question, self.desk.lines(), played)
        self.moves.append(("answer", answer, question.prompt))
        self.output.room = PRINTS
        return answer

    def _input(self, prompt: object = "") -> str:
        answer = self._ask(Question(str(prompt), cancel=False))
        print(prompt, answer, sep="")
        return answer

    def _leave(self, message: Message) -> None:
        problem = Problem(NOT_WATCHED, message, self.desk.line)
        self._left = self._left or problem
        raise Enough

    def _counted(self) -> None:
        work = self._meter.work
        if work > self._told + PROGRESS:
            self._tell_watchdogs()
        if self._left or work > self._shown + self.most_work:
            if self._left or self._is_long_drawing():
                self._leave(TOO_LONG)
            raise Stop(Problem(ENDLESS, say(FOR_EVER)))

    def _tell_watchdogs(self) -> None:
        self._told = self._meter.work
        for watchdog in watchdogs:
            watchdog()

    def _is_long_drawing(self) -> bool:
        """Is the script still starting, and in no loop that could go on for ever?"""
        if self.looping or not self.desk.canvas:
            return False
        running = set(self.desk.running())
        return not any(
            (path, line) in running
            for path in dict(running)
            for node in ast.walk(ast.parse(self.desk.sources[path]))
            if isinstance(node, ast.stmt) and is_long(node)
            for line in range(node.lineno, (node.end_lineno or 0) + 1)
        )

    def _alive(self) -> float:
        """Start the limits afresh. Return this act's work, as a share of the limit."""
        self._shown, self.output.room = self._meter.work, PRINTS
        return (self._meter.work - self._began) / self.most_work

    def _updated(self) -> None:
        if self._alive() > 2:
            self._leave(TOO_LONG)
        self._meter.tick()

    def _tired(self) -> bool:
        """Like a slow computer, drop frames when there are too many."""
        self._meter.work += FRAME
        if self._alive() < self._patience:
            return False
        self._patience = 0.2
        return True

    @contextmanager
    def acting(self) -> Iterator[None]:
        self._began, self._questions = self._meter.work, 0
        self._alive()
        self._tell_watchdogs()
        try:
            out = self.output
            with redirect_stdout(out), redirect_stderr(out), super().acting():
                yield
        except KeyboardInterrupt:
            raise
        except Enough:
            return
        except BaseException as error:
            self._meter.rest()
            if self._excused(error):
                return
            if isinstance(error, MemoryError):
                self._free(error)
            cause = error.args[0] if isinstance(error, Stop) else error
            cause.__traceback__ = error.__traceback__
            raise explain(cause, self.desk.sources) from None
        finally:
            self._meter.rest()

    def _excused(self, error: BaseException) -> bool:
        """Deal with an error that is no fault of the script's, if this is one."""
        desk = self.desk
        if isinstance(error, SystemExit):
            # A button, a key, an answer or a finished drawing may end it this way.
            if error.code or not (desk.root or self.looping or self._asking_line):
                return False
            if not (self.looping or self._asking_line):
                message = "Your program ends itself with exit(), so I cannot play it."
                self._left = Problem(EXIT, say(message))
            desk.tasks.paused.clear()
            if desk.root:
                desk.root.destroy()
        elif isinstance(error, Exception) and self._answers.take_back(error):
            self._misanswered = True
        elif desk.not_offered and (
            isinstance(error, NotOffered)
            or (isinstance(error, Stop) and not desk.canvas)
        ):
            message = "This needs what is not offered here, so I could not play on."
            line = max(desk.not_offered.values())
            self._left = Problem(NOT_WATCHED, say(message), line)
        else:
            return False
        return True

    def _free(self, error: BaseException) -> None:
        """Let go of the script's data, to have room to explain."""
        self.names.clear()
        trace = error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename in self.desk.sources:
                trace.tb_frame.f_globals.clear()
                trace.tb_frame.clear()
            trace = trace.tb_next
