"""Boil a verdict down to marks and mistakes."""

from collections.abc import Callable
from typing import NamedTuple

from turtleclub import course
from turtleclub.checker.verdict import Problem, Verdict
from turtleclub.report.results import Mark, Slip, label
from turtleclub.report.text import clean, clean_lines

# What the checker says about a task that is not begun, when these others are done.
Untried = Callable[[course.Task, tuple[course.Task, ...]], str]


class Finding(NamedTuple):
    marks: dict[str, Mark]
    slips: list[Slip]
    failure: Slip | None = None  # The error that the pupil's note tells of.


def slip(problem: Problem, sort: str = "Error") -> Slip:
    code = clean(problem.code).strip()[:200]
    return Slip(
        f"{sort}: {clean(problem.kind)}", clean(problem.message), problem.line, code
    )


def broken(problem: Problem, tasks: list[course.Task]) -> Finding:
    """Return the finding for a file that is meant for these tasks, and cannot run."""
    marks = {task.name: Mark.BROKEN for task in tasks}
    return Finding(marks, [slip(problem)], slip(problem))


def meant_for(
    game: str, building: bool, named: course.Task | None
) -> list[course.Task]:
    """Return the tasks that a pupil does in a file. `named` is the one in its name."""
    if building:
        return course.steps(game)
    if named and named.kind != "step":
        return [named]
    return [task for task in course.exercises(game) if task.kind == "exercise"]


def _done(task: course.Task, given: int) -> Mark:
    return Mark.GIVEN if task.kind == "step" and task.number <= given else Mark.DONE


def read(
    verdict: Verdict, own: list[course.Task], given: int, untried: Untried
) -> Finding:
    """Read the verdict on a file that is for `own`, and came with `given` steps."""
    warnings = [slip(warning, "Warning") for warning in verdict.warnings]
    if verdict.problem:
        finding = broken(verdict.problem, own)
        for outcome in [each for each in verdict.outcomes if each.done]:
            task = course.find(verdict.game, outcome.name)
            finding.marks[task.name] = _done(task, given)
        return finding._replace(slips=finding.slips + warnings)
    tasks = [course.find(verdict.game, each.name) for each in verdict.outcomes]
    pairs = list(zip(tasks, verdict.outcomes, strict=True))
    done = tuple(task for task, each in pairs if each.done and task.kind == "exercise")
    marks, attempts, errors = {}, [], []
    loops = 0
    for task, outcome in pairs:
        if outcome.done:
            marks[task.name] = _done(task, given)
            continue
        is_own = task in own or len(tasks) == 1
        if outcome.problem:
            loops += outcome.problem.kind == "endless loop"
            # A game with changed rules may well fail in a check for the usual ones.
            errors += [slip(outcome.problem)] if is_own else []
        elif is_own and loops < 2:  # After two, the checker gives up on the file.
            # Doing one exercise may change what the checker says about the next.
            usual = (untried(task, others) for others in [(), done])
            if outcome.message not in usual:
                marks[task.name] = Mark.TRIED
                message, key = clean_lines(outcome.message), (task.game, task.name)
                attempts.append(
                    Slip(f"Tried, not done: {label(task)}", message, task=key)
                )
        if task.kind == "step":
            break  # The later steps fail for want of this one.
    slips = [*dict.fromkeys(errors), *warnings, *attempts]
    return Finding(marks, slips, errors[0] if errors else None)
