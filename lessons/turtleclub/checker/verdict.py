"""What the checker found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any

from turtleclub.advice.problem import Problem, Scene
from turtleclub.messages import Message

if TYPE_CHECKING:
    from turtleclub.paper import Paper


class Status(str, Enum):
    DONE = "done"
    TRIED = "tried"  # The check saw a sign of work on this task.
    NOT_BEGUN = "not begun"
    UNCHECKED = "unchecked"  # It could not be checked, so nothing is known.


@dataclass
class Outcome:
    name: str  # Of a task in the course.
    status: Status
    message: Message = Message()  # If not done: what the checker did, expected and saw.
    problem: Problem | None = None  # Set if the pupil's code failed in this check.
    scene: Scene | None = None  # Set if not done, except in a bug hunt.
    paper: "Paper | None" = None  # The run that decided it, if that was recorded.

    @property
    def done(self) -> bool:
        return self.status is Status.DONE

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> "Outcome":
        return cls(
            data["name"],
            Status(data["status"]),
            Message.load(data["message"]),
            data["problem"] and Problem.load(data["problem"]),
            data["scene"] and Scene.load(data["scene"]),
        )


@dataclass
class Verdict:
    game: str = ""  # Empty for a program of the pupil's own.
    problem: Problem | None = None  # Why it does not start, or what broke in play.
    warnings: list[Problem] = field(default_factory=list)  # Slips that make no error.
    outcomes: list[Outcome] = field(default_factory=list)
    asked: bool = False  # Was a task named?
    used: list[str] = field(default_factory=list)  # The other files that it opened.
    picture: str = ""  # Its window in play, as SVG, if that was asked for.

    @property
    def passed(self) -> bool:
        done = self.outcomes and all(outcome.done for outcome in self.outcomes)
        if self.asked and not done:
            return False
        return self.problem is None

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> "Verdict":
        """Undo dataclasses.asdict()."""
        verdict = cls(**data)
        verdict.problem = data["problem"] and Problem.load(data["problem"])
        verdict.warnings = list(map(Problem.load, data["warnings"]))
        verdict.outcomes = list(map(Outcome.load, data["outcomes"]))
        return verdict
