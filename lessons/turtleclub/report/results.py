"""What a report holds, whichever way it is shown."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from turtleclub import course
from turtleclub.advice.problem import Scene
from turtleclub.course import plan
from turtleclub.messages import N_, Many, tr


class Mark(IntEnum):
    """Of a pupil's several files, the one with the highest mark counts."""

    NOT_YET = 0
    ERROR = 1
    TRIED = 2
    UNCHECKED = 3
    HANDED_OUT = 4
    OLD_TICK = 5
    DONE = 6


MEANINGS = {
    Mark.DONE: N_("done"),
    Mark.TRIED: N_("tried"),
    Mark.HANDED_OUT: N_("handed out"),
    Mark.ERROR: N_("file does not run"),
    Mark.NOT_YET: N_("not yet"),
    Mark.OLD_TICK: N_("ticked in release 1.0, with no code"),
    Mark.UNCHECKED: N_("could not be checked"),
}


class Slip(NamedTuple):
    """One mistake in one file."""

    title: str  # The same for all who make it.
    message: str
    line: int = 0
    code: str = ""
    task: course.Task | None = None  # Set for a failed attempt at this task.
    scene: Scene | None = None
    file: str = ""  # The helper that the line is in, if it is in one.
    game: str = ""


class Program(NamedTuple):
    """One file of a pupil's newest work."""

    path: str
    tasks: tuple[course.Task, ...]  # Those that are done in it.
    lines: list[tuple[bool, int, str]]  # Runs: the pupil's own or not, from which line.
    svg: str  # Empty if it does not start, or draws too much.

    @property
    def is_project(self) -> bool:
        return any(task.game == course.PROJECT for task in self.tasks)


class Doubt(NamedTuple):
    path: str
    why: str
    way: str  # To settle it.


@dataclass
class Row:
    name: str
    marks: dict[course.Task, Mark] = field(default_factory=dict)
    slips: list[Slip] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    games: set[str] = field(default_factory=set)  # Those with any work.
    source: str = ""  # Where the hand-in lies. Empty if there is none.
    programs: list[Program] = field(default_factory=list)
    noted: dict[str, str] = field(default_factory=dict)  # As in a manifest.

    def mark(self, task: course.Task) -> Mark:
        return self.marks.get(task, Mark.NOT_YET)

    def raise_to(self, task: course.Task, mark: Mark) -> None:
        self.marks[task] = max(mark, self.mark(task))
        self.games.add(task.game)

    def done(self, tasks: list[course.Task]) -> int:
        return sum(self.mark(task) == Mark.DONE for task in tasks)


class Mistake(NamedTuple):
    title: str
    pupils: list[str]
    example: Slip  # One with the message that most of them got.
    alike: int  # How many did.

    @property
    def caveat(self) -> str:
        count = tr(
            Many(
                "{n} of them had this. The others differ.",
                "{n} of them had this. The others differ.",
            ),
            n=self.alike,
        )
        return count if self.alike < len(self.pupils) else ""


@dataclass
class Report:
    title: str
    rows: list[Row]
    doubts: list[Doubt] = field(default_factory=list)
    period: plan.Taught | None = None

    @property
    def games(self) -> list[str]:
        """The games that anyone has worked on."""
        every = dict.fromkeys([*course.taught(), *course.LESSONS])
        return [game for game in every if any(game in row.games for row in self.rows)]

    def tasks(self, game: str, steps: bool) -> list[course.Task]:
        """Of the tasks that are not taught, only those that someone has done."""
        every = course.steps(game) if steps else course.exercises(game)
        return [task for task in every if course.is_taught(task) or self.done(task)]

    @property
    def key(self) -> list[Mark]:
        """The marks to explain. The rare ones are left out unless someone has them."""
        rare = {Mark.OLD_TICK, Mark.UNCHECKED}
        rare -= {mark for row in self.rows for mark in row.marks.values()}
        return [mark for mark in MEANINGS if mark not in rare]

    def done(self, task: course.Task) -> int:
        return sum(row.mark(task) == Mark.DONE for row in self.rows)

    def mistakes(self, game: str = "") -> list[Mistake]:
        """Return the mistakes, first those that most pupils make."""
        made: dict[str, dict[str, Slip]] = defaultdict(dict)
        for row in self.rows:
            for slip in row.slips:
                if game in ("", slip.game):
                    made[slip.title].setdefault(row.name, slip)
        found = []
        for title, slips in made.items():
            times = Counter(slip.message for slip in slips.values())
            usual = max(slips.values(), key=lambda s: (times[s.message], bool(s.scene)))
            found.append(Mistake(title, list(slips), usual, times[usual.message]))
        return sorted(
            found, key=lambda m: (-len(m.pupils), bool(m.example.task), m.title)
        )


def label(task: course.Task) -> str:
    if task.kind.step:
        words = "{game} step {number}: {title}"
    elif task.game == course.PROJECT:
        words = "{game} milestone {number}: {title}"
    else:
        words = "{game} exercise {number}: {title}"
    return tr(words, game=course.title(task.game), number=task.number, title=task.title)


def pupils(number: int) -> str:
    return tr(Many("{n} pupil", "{n} pupils"), n=number)
