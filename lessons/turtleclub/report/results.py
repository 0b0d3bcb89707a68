"""What a report holds, whichever way it is shown."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from turtleclub import course
from turtleclub.report.text import clean

Key = tuple[str, str]  # A game, and the name of one of its tasks.


class Mark(IntEnum):
    """Of a pupil's several files, the one with the highest mark counts."""

    NOT_YET = 0
    BROKEN = 1
    TRIED = 2
    GIVEN = 3
    DONE = 4


MEANINGS = {
    Mark.DONE: "done",
    Mark.TRIED: "tried",
    Mark.GIVEN: "came with a catch-up file",
    Mark.BROKEN: "file does not run",
    Mark.NOT_YET: "not yet",
}


class Slip(NamedTuple):
    """One mistake in one file."""

    title: str  # The same for all who make it.
    message: str
    line: int = 0
    code: str = ""
    task: Key | None = None  # Set for a failed attempt at this task.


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
    marks: dict[str, dict[str, Mark]] = field(default_factory=dict)  # By game, task.
    slips: list[Slip] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)

    def mark(self, task: course.Task) -> Mark:
        return self.marks.get(task.game, {}).get(task.name, Mark.NOT_YET)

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
        return [g for g in course.GAMES if any(g in row.marks for row in self.rows)]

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
            usual = max(slips.values(), key=lambda slip: times[slip.message])
            found.append(Mistake(title, list(slips), usual))
        return sorted(
            found, key=lambda m: (-len(m.pupils), bool(m.example.task), m.title)
        )


def label(task: course.Task) -> str:
    kind = "step" if task.kind == "step" else "exercise"
    return f"{course.TITLES[task.game]} {kind} {task.number}: {task.title}"
