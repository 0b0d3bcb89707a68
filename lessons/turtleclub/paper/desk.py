"""All that one run of a script has besides its windows."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from types import FrameType
from typing import TYPE_CHECKING, Any, ClassVar

from turtleclub.paper.tasks import Tasks

if TYPE_CHECKING:
    from turtleclub.paper.canvas import Canvas
    from turtleclub.paper.widgets import Tk

# It takes one or two things, and only returns the second. No function is quicker.
NOTHING: Callable[..., Any] = dict[object, object]().get


@dataclass(frozen=True)
class Question:
    """What input(), a simpledialog or a messagebox asks. The answer is text."""

    prompt: str
    initial: str = ""
    choices: tuple[str, ...] = ()  # The buttons of a messagebox.
    cancel: bool = True  # May the answer be None?
    limits: tuple[float, float] | None = None  # Set if it must be a number.


class Desk:
    """The clock, the timers, and the events and code that wait for their turn."""

    current: ClassVar["Desk"]

    def __init__(self) -> None:
        Desk.current = self
        self.now = 0.0  # Seconds.
        self.held = False  # While this is set, sleeping takes no time.
        self.timers: dict[int, tuple[float, Callable[[], object]]] = {}
        self.waiting: list[Callable[[], object]] = []
        self.tasks = Tasks()
        self.ids = count(1)
        self.updates = 0  # How often update() has been called.
        self.timers_set = 0
        self.script = ""  # The file name of the script that is running.
        self.sources: dict[str, str] = {}  # By path: its text, and its helpers'.
        self.root: Tk | None = None
        self.canvas: Canvas | None = None
        # What the script used, each with its first line: things that do nothing
        # here, and keys bound by their sign, which Linux's Tk refuses.
        self.not_offered: dict[str, int] = {}
        self.sign_keys: dict[str, int] = {}
        self.took_keys = 0  # The line of a question that has undone listen().
        self.on_update: Callable[[], object] = lambda: None
        # The canvas gives this each item that changes, and 0 for a new order.
        self.touch: Callable[[int], object] = NOTHING
        self.play: Callable[[bytes], object] = lambda wav: None  # It is silent.
        self.sleep: Callable[[float], None] = self._skip
        self.ask: Callable[[Question], str | None] = self._refuse

    def _skip(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if not self.held:
            self.now += seconds

    def _refuse(self, question: Question) -> str | None:
        raise EOFError("nobody is here to type an answer")

    def run_due(self) -> None:
        """Handle the waiting events and the timers that are due, as update() does."""
        while self.waiting:
            self.waiting.pop(0)()
        for number, (due, _) in sorted(self.timers.items(), key=lambda t: t[1][0]):
            if due <= self.now and number in self.timers:
                self.timers.pop(number)[1]()

    def running(self) -> Iterator[tuple[str, int]]:
        """Yield the pupil's files and lines that are running, the innermost first."""
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename in self.sources:
                yield frame.f_code.co_filename, frame.f_lineno
            frame = frame.f_back

    def lines(self) -> Iterator[int]:
        """Yield those lines that are in the script itself."""
        return (line for path, line in self.running() if path == self.script)

    @property
    def line(self) -> int:
        return next(self.lines(), 0)

    def lacks(self, name: str) -> None:
        """Note that the script uses something which the paper screen does not offer."""
        self.not_offered.setdefault(name, self.line)
