"""Judge a file in which the pupil fills in the script's functions, one at a time.

The lesson can lend its own function in place of any of theirs, in a copy. So one
function can be judged alone, and a fault can be traced to the function that has it.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from turtleclub import course
from turtleclub.advice.problem import Problem
from turtleclub.checker.verdict import Outcome, Status
from turtleclub.course import Task, functions
from turtleclub.messages import N_, Message, lines, say


@dataclass(frozen=True)
class Lent:
    """Puts the lesson's functions into a script. Every other line keeps its number."""

    game: str
    names: frozenset[str]

    def __call__(self, tree: ast.Module) -> None:
        last = {step.function: step for step in course.steps(self.game)}
        for at, own in enumerate(tree.body):
            if isinstance(own, ast.FunctionDef) and own.name in self.names:
                tree.body[at] = ast.parse(course.function(last[own.name]).text).body[0]
                for node in ast.walk(tree.body[at]):
                    ast.copy_location(node, own)


class Writing:
    """`attempt` runs a task's check, with the named functions lent."""

    def __init__(
        self,
        source: str,
        game: str,
        attempt: Callable[[Task, frozenset[str]], Outcome],
    ) -> None:
        self._steps, self._attempt = course.steps(game), attempt
        self._source = source
        self._outcomes: dict[Task, Outcome] = {}
        nodes = ast.walk(ast.parse(source))
        made = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        names = _functions(self._steps)
        self._missing = names - {node.name for node in made}
        written = {node.name for node in made if not functions.is_empty(node)}
        self.empty = names - written - self._missing

    def outcome(self, task: Task) -> Outcome:
        if task not in self._outcomes:
            judge = self._step if task.function else self._exercise
            self._outcomes[task] = judge(task)
        return self._outcomes[task]

    def passes_alone(self, step: Task) -> bool:
        return self._attempt(step, _functions(self._steps) - {step.function}).done

    @property
    def all_done(self) -> bool:
        return all(self.outcome(step).done for step in self._steps)

    def _step(self, step: Task) -> Outcome:
        name = step.function
        if name in self._missing:
            gone = "I cannot find the function {name}. It must keep its name."
            return Outcome(step.name, Status.TRIED, say(gone, name=name))
        if name in self.empty:
            find = "Search for def {name}. Write your code there, in place of pass."
            return Outcome(step.name, Status.NOT_BEGUN, say(find, name=name))
        # It may need what the pupil has added to another function.
        own = self._attempt(step, self.empty)
        others = _functions(self._steps) - {name}
        if own.done or _gave_up(own):
            return own
        found = (
            own if others == self.empty else _fairer(own, self._attempt(step, others))
        )
        if found.problem and functions.around(self._source, found.problem.line) != name:
            # A later function has tripped over its answer. Without those, we see it.
            earlier = _functions(self._steps[: step.number]) - {name}
            bare = self._attempt(step, earlier)
            return found if bare.done or bare.problem else bare
        return found

    def _exercise(self, task: Task) -> Outcome:
        needed = self._steps[: task.needs]
        if waiting := [step for step in needed if step.function in self.empty]:
            first = say("Do step {number} first.", number=waiting[0].number)
            return Outcome(task.name, Status.NOT_BEGUN, first)
        found = self._attempt(task, self.empty)
        if found.done or _gave_up(found):
            return found
        failing = [step for step in self._steps if not self.outcome(step).done]
        if failing and failing[0] in needed:
            first = say("Step {number} must work first.", number=failing[0].number)
            said = first + self.outcome(failing[0]).message
            return Outcome(task.name, Status.NOT_BEGUN, said)
        if _functions(failing) != self.empty:
            return _fairer(found, self._attempt(task, _functions(failing)))
        return found

    def cause(self, cures: Callable[[frozenset[str]], bool]) -> Task | None:
        """Return the step whose function is behind an error.

        `cures` says whether the error goes when the named functions are lent.
        """
        if self.empty and cures(self.empty):
            empty = [step for step in self._steps if step.function in self.empty]
            return next((it for it in empty if cures(_functions([it]))), empty[0])
        for step in self._steps:
            if step.function in self.empty | self._missing:
                continue
            if cures(self.empty | {step.function}) and not self.outcome(step).done:
                return step
        return None

    def blame(self, problem: Problem, step: Task) -> Problem:
        """Add to an error that this step's function is its cause."""
        blanks = {"name": step.function, "number": step.number}
        if step.function in self.empty:
            empty = "This needs {name}, which is still empty. Do step {number} first."
            return replace(
                problem, kind=N_("step skipped"), message=say(empty, **blanks)
            )
        cause = say("The cause is in your {name}, from step {number}.", **blanks)
        found = self.outcome(step)
        case = Message() if found.problem else found.message
        return replace(problem, message=lines([problem.message, cause, case]))


def _functions(steps: Iterable[Task]) -> frozenset[str]:
    return frozenset(step.function for step in steps)


def _fairer(own: Outcome, lent: Outcome) -> Outcome:
    """An error that only comes with the lesson's functions is not the pupil's."""
    return own if lent.problem and not own.problem else lent


def _gave_up(outcome: Outcome) -> bool:
    return bool(outcome.problem and outcome.problem.hit_a_limit)
