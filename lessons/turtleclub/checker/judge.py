"""Check one file in this process. The browser and the child process both use it."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from turtleclub import Refusal, course, language
from turtleclub.advice.mending import Stage
from turtleclub.advice.problem import Problem
from turtleclub.checker import advising, trial, words
from turtleclub.checker.advising import Mender
from turtleclub.checker.grading import Grader
from turtleclub.checker.verdict import Verdict
from turtleclub.course import Fault, Task, purpose
from turtleclub.course.purpose import Purpose
from turtleclub.messages import tr
from turtleclub.paper import Paper, player
from turtleclub.runner import folder


def judge(
    source: str,
    path: Path,
    name: str | None = None,
    quick: bool = False,
    told: Task | None = None,
    any_case: bool = False,
    picture: bool = False,
) -> Verdict:
    """Check code that was read from `path`: all its tasks, or the named ones.

    A `quick` check only starts the file and judges the tasks. It gives no advice.
    purpose.of() explains `told`, and folder.Copy `any_case`.
    """
    found = purpose.of(source, told)
    if name and not found.game:  # An error comes first, as it may hide the file's line.
        own = judge(source, path, None, quick, told, any_case)
        if own.problem:
            return replace(own, asked=True)
    tasks = tasks_for(found, name)
    verdict = Verdict(found.game, folder.clash(path.parent), asked=bool(name))
    if verdict.problem:
        return verdict
    with copy_of(path, any_case) as copy:
        grader = Grader(source, found, tasks, copy, explains=not quick)
        failure = advising.run(grader, None if quick else verdict.warnings, not quick)
        if failure.stage >= Stage.PLAY:
            # One broken key must not hide the exercises that are done.
            broken = failure.problem if failure.stage == Stage.PLAY else None
            verdict.outcomes = grader.outcomes(broken)
        if failure.stage < Stage.CHECK:
            verdict.problem = failure.problem
        if picture and failure.stage >= Stage.PLAY:
            verdict.picture = grader.picture()
        verdict.used = sorted(copy.used - {path.name})
        if not quick:
            advising.improve(verdict, grader, told, failure)
    code = source.split("\n")
    for warning in verdict.warnings:
        warning.code = code[warning.line - 1][:200] if warning.line else ""
    return verdict


def opens(source: str, path: Path) -> list[str]:
    """Play a file a little, and return the names of the files that it has opened."""
    with copy_of(path) as copy:
        advising.run(Grader(source, purpose.of(source), [], copy), None, finish=False)
        return sorted(copy.used)


def tasks_for(found: Purpose, name: str | None) -> list[Task]:
    """Return the named tasks, or else those on a file's checklist."""
    if name and not found.game:
        raise Refusal(
            tr(
                "I cannot check {name}. "
                "No line in this file says which lesson it is for.",
                name=name,
            )
        )
    if name:
        names = name.split(",")
        by_step = found.building and not found.whole
        return [course.find(found.game, each, by_step) for each in names]
    if found.whole and not found.only:
        # The list also shows the tasks that have a file of their own.
        steps = [task for task in found.tasks if task.kind.step]
        every = course.exercises(found.game)
        return steps + ([*filter(course.is_taught, every)] or every)
    return list(found.tasks)


def advise(
    source: str,
    path: Path,
    told: Task | None,
    problem: Problem,
    replay: Callable[[Paper], None],
) -> Problem:
    """Add a mend to a problem that a pupil met in play, which `replay` repeats."""
    found = purpose.of(source, told)
    asked = [told] if told and told.game == found.game else []
    with copy_of(path) as copy:
        grader = Grader(source, found, asked or tasks_for(found, None), copy)
        mender = Mender(grader, told, advising.task_of(grader, bool(asked)))
        for each in mender, replace(mender, replay=replay):
            failure = each.attempt(source, share=1)
            again = failure.problem
            if again.place == problem.place:
                return each.on_error(failure) or problem
    return problem


def warm_up() -> None:
    """Load all that is the same for every file."""
    player.install()
    language.catalog()
    words.in_english("")
    for game in course.LESSONS:
        with suppress(Fault):  # It is told when it matters.
            trial.defaults(game)
            if course.steps(game) and not course.has_starter(game):
                purpose.nearest_step("", game)
            for task in course.in_order(game):
                trial.check_for(task)


@contextmanager
def copy_of(path: Path, any_case: bool = False) -> Iterator[folder.Copy]:
    player.install()
    home = path.absolute().parent
    with folder.copy_of(home, any_case) as copy, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield copy
