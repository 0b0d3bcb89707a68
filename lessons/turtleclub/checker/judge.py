"""Check one file in this process. The browser and the child process both use it."""

import ast
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from turtleclub import Refusal, course
from turtleclub.advice import sentences, slips
from turtleclub.advice.explain import explain
from turtleclub.advice.listing import syntax_error
from turtleclub.advice.mending import Result, Search, Stage
from turtleclub.advice.problem import Problem
from turtleclub.checker import trial
from turtleclub.checker.grading import WENT_WRONG, Grader
from turtleclub.checker.verdict import Outcome, Status, Verdict
from turtleclub.course import Fault, Task, purpose
from turtleclub.course.purpose import Purpose
from turtleclub.messages import Message, lines
from turtleclub.paper import Paper, player
from turtleclub.runner import folder
from turtleclub.runner.guard import GuardedPaper

NO_PROBLEM = Problem("", Message())
TRY_SHARE = 0.12  # Of the limit on work. A wrong mend may well loop for ever.


def judge(
    source: str,
    path: Path,
    name: str | None = None,
    quick: bool = False,
    told: Task | None = None,
    any_case: bool = False,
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
    with _copy_of(path, any_case) as copy:
        grader = Grader(source, found, tasks, copy)
        failure = _run(grader, None if quick else verdict.warnings, play=not quick)
        if failure.stage >= Stage.PLAY:
            # One broken key must not hide the exercises that are done.
            broken = failure.problem if failure.stage == Stage.PLAY else None
            verdict.outcomes = grader.outcomes(broken)
        if failure.stage < Stage.CHECK:
            verdict.problem = failure.problem
        verdict.used = sorted(copy.used - {path.name})
        if not quick:
            mender = Mender(grader, told, _task(grader, bool(name)))
            if verdict.problem:
                verdict.problem = mender.advice(failure) or failure.problem
            elif not _advise_on_tasks(mender, verdict.outcomes):
                _advise_on_game(mender, failure, verdict.warnings)
    code = source.split("\n")
    for warning in verdict.warnings:
        warning.code = code[warning.line - 1][:200] if warning.line else ""
    return verdict


def tasks_for(found: Purpose, name: str | None) -> list[Task]:
    """Return the named tasks, or else those on a file's checklist."""
    if name and not found.game:
        raise Refusal(
            f"I cannot check {name}. No line in this file says which lesson it is for."
        )
    if name:
        names = name.split(",")
        by_step = found.building and not found.whole
        return [course.find(found.game, each, by_step) for each in names]
    if found.whole and not found.only:
        # The list also shows the tasks that have a file of their own.
        steps = [task for task in found.tasks if task.kind.given]
        return steps + course.after_build(found.game)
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
    with _copy_of(path) as copy:
        grader = Grader(source, found, asked or tasks_for(found, None), copy)
        mender = Mender(grader, told, _task(grader, bool(asked)))
        for each in mender, replace(mender, replay=replay):
            failure = each.attempt(source, share=1)
            again = failure.problem
            if _place(again) == _place(problem):
                return each.advice(failure) or problem
    return problem


def _place(problem: Problem) -> tuple[str, str, int]:
    return problem.kind, problem.file, problem.line


def warm_up() -> None:
    """Load all that is the same for every file."""
    player.install()
    for game in course.LESSONS:
        with suppress(Fault):  # It is told when it matters.
            trial.defaults(game)
            if course.steps(game):
                purpose.nearest_step("", game)
            for task in course.in_order(game):
                trial.check_for(task)


@dataclass(frozen=True)
class Mender:
    """A file that fails, and what a mended copy has to get through."""

    grader: Grader
    told: Task | None
    task: Task | None
    replay: Callable[[Paper], None] | None = None

    def attempt(self, source: str, share: float = TRY_SHARE) -> Result:
        found = purpose.of(source, self.told)  # A slip may have hidden its line.
        grader = Grader(source, found, [], self.grader.copy, share)
        if self.replay and not found.secret:
            try:
                self.replay(grader.start())
            except Problem as problem:
                return Result(Stage.START, problem)
        result = _run(grader, None)
        if result.stage < Stage.NOWHERE or not self.task:
            return result
        if found.game != self.task.game:
            return Result(Stage.TASK, NO_PROBLEM)
        return _result(grader.outcome(self.task))

    def advice(self, failure: Result) -> Problem | None:
        kind, source = self.task.kind if self.task else None, self.grader.source
        if name := failure.problem.file:
            return self._advice_on_helper(name, failure, kind)
        # The shipped script holds the cure of a bug hunt.
        hunt = course.BUG.line in source.upper()
        clue = self.grader.game if not hunt else ""
        search = Search(lambda code: _in_file("", self.attempt(code)), clue, kind)
        return search.advice(source, failure)

    def _advice_on_helper(
        self, name: str, failure: Result, kind: course.Kind | None
    ) -> Problem | None:
        copy = self.grader.copy

        def attempt(code: str) -> Result:
            if error := syntax_error(code):
                return Result(Stage.READING, explain(error, {"file": code}))
            copy.swap(name, code)
            return _in_file(name, self.attempt(self.grader.source))

        copy.fill()
        try:
            code = (copy.path / name).read_text("utf-8-sig")
        except (OSError, ValueError):
            return None  # The program wrote it, or it is not saved as UTF-8.
        if syntax_error(code):
            failure = Result(Stage.READING, failure.problem)
        try:
            return Search(attempt, "", kind).advice(code, failure)
        finally:
            copy.swap(name, None)


def _in_file(name: str, result: Result) -> Result:
    """To the search in one file, the lines of another mean nothing."""
    if result.problem.file == name:
        return result
    return Result(result.stage, replace(result.problem, line=0, code=""))


def _task(grader: Grader, named: bool) -> Task | None:
    """Return the task that the pupil is at. A bug hunt must never steer a mend."""
    asked = grader.tasks[0] if named and len(grader.tasks) == 1 else None
    if asked and not asked.kind.given:
        return None if asked.kind.secret else asked
    if not (grader.purpose.building and any(t.kind.given for t in grader.tasks)):
        return None
    steps, plain = course.steps(grader.game), len(course.plain_steps(grader.game))
    number = asked.number if asked else grader.reached
    # The checks of the plain steps cannot play a game that has the toolbox.
    return steps[max(number - 1, plain if grader.reached > plain else 0)]


def _first_to_fail(grader: Grader, step: Task) -> Task | None:
    """Return the step whose own check keeps this one from being done."""
    plain = len(course.plain_steps(grader.game))
    needed = course.steps(grader.game)[plain : step.number] or [step]
    return next((each for each in needed if not grader.outcome(each).done), None)


def _run(grader: Grader, found: list[Problem] | None, play: bool = True) -> Result:
    """Start a file and play it. Add to `found` the slips that make no error."""
    if not grader.source.strip():
        return Result(Stage.READING, Problem(*sentences.EMPTY))
    if error := syntax_error(grader.source):
        return Result(Stage.READING, explain(error, {"file": grader.source}))
    stage, tree, paper = Stage.START, ast.parse(grader.source), None
    try:
        if found is not None:
            found += slips.in_code(tree)
        paper = grader.start()
        if not play:
            return Result(Stage.NOWHERE, NO_PROBLEM)
        stage, marks = Stage.PLAY, slips.watch_marks(paper)
        grader.play(paper)
        if found is not None:
            found += slips.in_play(tree, paper, marks)
        grader.finish(paper)
    except Problem as problem:
        return Result(stage, problem)
    finally:
        if found is not None and isinstance(paper, GuardedPaper):
            found += paper.warnings
    if found is not None:
        found += grader.warnings
    return Result(Stage.TASK if grader.warnings else Stage.NOWHERE, NO_PROBLEM)


def _result(outcome: Outcome) -> Result:
    if outcome.problem:
        return Result(Stage.CHECK, outcome.problem)
    return Result(Stage.NOWHERE if outcome.done else Stage.TASK, NO_PROBLEM)


def _advise_on_tasks(mender: Mender, outcomes: list[Outcome]) -> bool:
    """Look for a slip behind a step that does not pass, or an error in a check.

    Return whether there was one to look for.
    """
    grader, aim = mender.grader, mender.task
    tasks = {task.name: task for task in grader.tasks}
    left = [(tasks[each.name], each) for each in outcomes if not each.done]
    if aim and aim.kind.given and left and left[0][0].kind.given:
        # A file in the pupil's own style may be further on than it looks.
        aim = max(aim, left[0][0], key=lambda step: step.number)
        task = _first_to_fail(grader, aim)
    else:
        task = next((task for task, each in left if each.problem), None)
    if not task or grader.purpose.secret or grader.outcome(task).done:
        return False
    failure = _result(grader.outcome(task))
    if advice := replace(mender, task=task).advice(failure):
        for other, outcome in left:
            problem = outcome.problem
            same = problem and _place(problem)[1:] == _place(failure.problem)[1:]
            if same or (task.kind.given and _up_to(other, aim or task)):
                seen = WENT_WRONG if problem else outcome.message
                outcome.problem, outcome.message = advice, lines([seen, advice.in_full])
                if other == task:
                    outcome.status = Status.TRIED
    return True


def _up_to(task: Task, step: Task) -> bool:
    return task.kind.given and task.number <= step.number


def _advise_on_game(mender: Mender, failure: Result, found: list[Problem]) -> None:
    """Look for a slip behind a game that is broken with no error."""
    if failure.stage == Stage.TASK and (
        advice := replace(mender, task=None).advice(failure)
    ):
        found.append(advice)


@contextmanager
def _copy_of(path: Path, any_case: bool = False) -> Iterator[folder.Copy]:
    player.install()
    home = path.absolute().parent
    with folder.copy_of(home, any_case) as copy, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield copy
