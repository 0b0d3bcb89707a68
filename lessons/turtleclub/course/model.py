"""What the course is made of, and what each kind of task may do."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from turtleclub import Refusal, places
from turtleclub.messages import N_, looked_up, say

TITLES = {
    "snake": N_("Snake"),
    "tictactoe": N_("Tic-tac-toe"),
    "tiles": N_("Tiles"),
    "flood": N_("Flood"),
}
GAMES = tuple(TITLES)  # In the order of the course.
PROJECT = "project"  # The last lesson. It has no steps, and its script is a starter.
TITLES[PROJECT] = N_("Your own game")
LESSONS = tuple(TITLES)
OWN_IDEA = "own"  # The project that follows no brief.


def title(game: str) -> str:
    return looked_up(TITLES[game])


class Fault(Refusal):
    """Something is wrong with a lesson. It is never a pupil's doing."""

    def __init__(self, path: Path, line: int, sentence: str) -> None:
        is_ours = path.is_relative_to(places.LESSONS)
        name = (path.relative_to(places.LESSONS) if is_ours else path).as_posix()
        fault = "The lesson has a fault in {file}, line {line}: {sentence}"
        self.message = say(fault, file=name, line=line, sentence=sentence)
        super().__init__(self.message.words)


@dataclass(frozen=True)
class Kind:
    tag: str  # As in <!-- rule: center -->.
    line: str  # The name in the line that says what a file is for.
    folder: str = ""  # Where the class pack keeps its file.
    checks: str = "exercises"  # The module in the lesson's checks/.
    step: bool = False  # It is a part of the build. All steps share one file.
    shared: bool = False  # It is done in the finished game, beside others.
    own_file: bool = False  # It has a file that is for this task alone.
    anywhere: bool = False  # It counts in any whole game, whatever that is for.
    in_order: bool = False  # It builds on the task before it.
    new_rules: bool = False  # A file that has done it may fail the other tasks.
    secret: bool = False  # Its file is the game with the solution undone.


# A step adds lines to a file that began empty, or else it fills in one function.
STEP = Kind("step", "BUILDING", "steps", "steps", step=True, in_order=True)
WRITE = replace(STEP, in_order=False)
EXERCISE = Kind("exercise", "LESSON", shared=True, anywhere=True)
RULE = Kind(
    "rule", "RULE_CHANGE", "rule changes", own_file=True, anywhere=True, new_rules=True
)
BUG = Kind("bug", "BUG_HUNT", "bug hunts", own_file=True, secret=True)
MILESTONE = Kind("milestone", "PROJECT", in_order=True)
KINDS = STEP, EXERCISE, RULE, BUG, MILESTONE


@dataclass(frozen=True, eq=False)
class Section:
    """A `## ` heading, and the Markdown under it."""

    path: Path
    line: int
    heading: str
    text: str
    tags: Mapping[str, str]

    @property
    def markdown(self) -> str:
        return f"## {self.heading}\n{self.text}"

    @property
    def title(self) -> str:
        """In the user's language, "Title" for "Step 3: Title"."""
        return re.split("[:：]", looked_up(self.heading), maxsplit=1)[-1].strip()

    def fault(self, sentence: str) -> Fault:
        return Fault(self.path, self.line, sentence)


@dataclass(frozen=True)
class Page:
    head: str = ""  # All that stands above the first section.
    sections: tuple[Section, ...] = ()

    @property
    def title(self) -> str:
        return self.head.partition("\n")[0].removeprefix("# ")

    @property
    def markdown(self) -> str:
        return self.head + "".join(section.markdown for section in self.sections)

    def tagged(self, tag: str) -> list[Section]:
        return [section for section in self.sections if tag in section.tags]


@dataclass(frozen=True)
class Task:
    game: str
    name: str  # "step3", "undo"
    kind: Kind = field(compare=False, repr=False)
    number: int = field(compare=False, repr=False)
    stars: int = field(compare=False, repr=False)
    section: Section = field(compare=False, repr=False)
    stored: str = field(compare=False, repr=False)  # Its name in a tick.

    @property
    def title(self) -> str:
        if self.kind.step:
            return self.section.title
        return re.sub(r"^\d+\. *| *★+ *$", "", looked_up(self.section.heading))

    @property
    def address(self) -> str:
        return f"{self.game}/{self.name}"

    @property
    def key(self) -> str:
        return f"{self.game}/{self.stored}"

    @property
    def function(self) -> str:
        """The function that the pupil writes in this step, if it is such a step."""
        return self.section.tags.get("write", "")

    @property
    def recipe(self) -> str:
        """The lines that check a teacher's own exercise."""
        return self.section.tags.get("recipe", "")

    @property
    def needs(self) -> int:
        """How many steps must be done before this exercise can be."""
        return int(self.section.tags.get("needs", 0))

    @property
    def text(self) -> str:
        return self.section.text

    @property
    def page(self) -> str:
        return self.section.path.stem

    @property
    def brief(self) -> str:
        """In the project, the milestones of each brief share a file."""
        return self.name.partition("-")[0] if self.kind is MILESTONE else OWN_IDEA

    @property
    def file_name(self) -> str:
        """The file that is handed out for it."""
        if self.kind.shared:
            return f"{self.game}.py"
        name = self.brief if self.kind is MILESTONE else self.name
        return f"{self.game}_{name.replace('-', '_')}.py"


@dataclass(frozen=True)
class Period:
    number: int
    sections: list[Section]  # Its own heading, and all up to the next period's.

    @property
    def title(self) -> str:
        return self.sections[0].title

    @property
    def goal(self) -> int:
        """How many exercises or milestones a pupil should have by its end."""
        return int(self.sections[0].tags.get("goal", 0))


@dataclass(frozen=True)
class Lesson:
    steps: list[Task]
    exercises: list[Task]  # All the other tasks.
    periods: list[Period]
