"""What a report holds, whichever way it is shown."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from turtleclub import course
from turtleclub.advice.problem import Scene
from turtleclub.report.safe_text import clean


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
    Mark.DONE: "done",
    Mark.TRIED: "tried",
    Mark.HANDED_OUT: "handed out",
    Mark.ERROR: "file does not run",
    Mark.NOT_YET: "not yet",
    Mark.OLD_TICK: "ticked in release 1.0, with no code",
    Mark.UNCHECKED: "could not be checked",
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


class Project(NamedTuple):
    """A game that the pupil has made."""

    path: str
    tasks: list[course.Task]
    svg: str  # Empty if it does not start, or draws too much.


class Skip(NamedTuple):
    what: str
    why: str
    routine: int = 0  # How many, if they are of a kind that is in most hand-ins.

    @classmethod
    def of(cls, name: str, why: str) -> "Skip":
        return cls(clean(name), why)

    def __str__(self) -> str:
        return f"{self.what} ({self.why})"


@dataclass
class Row:
    name: str
    marks: dict[course.Task, Mark] = field(default_factory=dict)
    slips: list[Slip] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    games: set[str] = field(default_factory=set)  # Those with any work.
    source: str = ""  # Where the hand-in lies.
    projects: list[Project] = field(default_factory=list)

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


@dataclass
class Report:
    title: str
    rows: list[Row]
    skipped: list[Skip]  # What belongs to no pupil.

    @property
    def games(self) -> list[str]:
        """The games that anyone has worked on."""
        return [g for g in course.LESSONS if any(g in row.games for row in self.rows)]

    @property
    def key(self) -> list[Mark]:
        """The marks to explain. The rare ones are left out unless someone has them."""
        rare = {Mark.OLD_TICK, Mark.UNCHECKED}
        rare -= {mark for row in self.rows for mark in row.marks.values()}
        return [mark for mark in MEANINGS if mark not in rare]

    def done(self, task: course.Task) -> int:
        return sum(row.mark(task) == Mark.DONE for row in self.rows)

    def mistakes(self) -> list[Mistake]:
        """Return the mistakes, first those that most pupils make."""
        made: dict[str, dict[str, Slip]] = defaultdict(dict)
        for row in self.rows:
            for slip in row.slips:
                made[slip.title].setdefault(row.name, slip)
        found = []
        for title, slips in made.items():
            times = Counter(slip.message for slip in slips.values())
            usual = max(slips.values(), key=lambda s: (times[s.message], bool(s.scene)))
            found.append(Mistake(title, list(slips), usual))
        return sorted(
            found, key=lambda m: (-len(m.pupils), bool(m.example.task), m.title)
        )


def label(task: course.Task) -> str:
    kind = "step" if task.kind.step else "exercise"
    return f"{course.TITLES[task.game]} {kind} {task.number}: {task.title}"
