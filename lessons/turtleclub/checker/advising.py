"""Find the cause behind a verdict: the function at fault, and a mend that works."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace

from turtleclub import course
from turtleclub.advice import sentences, slips, structure
from turtleclub.advice.candidates import Aim
from turtleclub.advice.explain import explain
from turtleclub.advice.listing import syntax_error
from turtleclub.advice.mending import Result, Search, Stage
from turtleclub.advice.problem import MEMORY, Problem
from turtleclub.checker.grading import WENT_WRONG, Grader
from turtleclub.checker.verdict import Outcome, Status, Verdict
from turtleclub.course import Task, functions, purpose
from turtleclub.messages import Message, lines
from turtleclub.paper import Paper
from turtleclub.runner.guard import GuardedPaper

NO_PROBLEM = Problem("", Message())
TRY_SHARE = 0.12  # Of the limit on work. A wrong mend may well loop for ever.


def run(
    grader: Grader, found: list[Problem] | None, play: bool = True, finish: bool = True
) -> Result:
    """Start a file and play it. Add to `found` the slips that make no error."""
    if not grader.source.strip():
        return Result(Stage.READING, Problem(*sentences.EMPTY))
    if error := syntax_error(grader.source):
        return Result(Stage.READING, explain(error, {"file": grader.source}))
    stage, tree, paper = Stage.START, ast.parse(grader.source), None
    try:
        if found is not None:
            found += slips.in_code(tree)
            found += [it.problem for it in structure.faults(grader.source)]
        paper = grader.start()
        if not play:
            return Result(Stage.NOWHERE, NO_PROBLEM)
        stage, marks = Stage.PLAY, slips.watch_marks(paper)
        grader.play(paper)
        if found is not None:
            found += slips.in_play(tree, paper, marks)
        if finish:
            grader.finish(paper)
    except Problem as problem:
        return Result(stage, problem)
    finally:
        if found is not None and isinstance(paper, GuardedPaper):
            found += paper.warnings
    if found is not None:
        found += grader.warnings
    return Result(Stage.TASK if grader.warnings else Stage.NOWHERE, NO_PROBLEM)


def improve(
    verdict: Verdict, grader: Grader, told: Task | None, failure: Result
) -> None:
    """Put advice into a verdict, in place of the first thing that went wrong."""
    mender = Mender(grader, told, task_of(grader, verdict.asked))
    if verdict.problem:
        verdict.problem = mender.on_error(failure) or failure.problem
    elif task := _first_to_fail(mender, verdict.outcomes):
        _advise_on_task(mender, task, verdict.outcomes)
    elif failure.stage == Stage.TASK:  # The game is broken, with no error.
        verdict.warnings += filter(None, [replace(mender, task=None).advice(failure)])
    said = [verdict.problem, *[each.problem for each in verdict.outcomes]]
    places = {problem.place for problem in said if problem}
    once = {warning.place: warning for warning in verdict.warnings}
    verdict.warnings = [once[place] for place in once if place not in places]


@dataclass(frozen=True)
class Mender:
    """A file that fails, and what a mended copy has to get through."""

    grader: Grader
    told: Task | None
    task: Task | None
    replay: Callable[[Paper], None] | None = None
    quick: bool = False  # Most tries at a function that is just wrong can end early.

    def attempt(
        self, source: str, share: float = TRY_SHARE, lent: frozenset[str] = frozenset()
    ) -> Result:
        found = purpose.of(source, self.told)  # A slip may have hidden its line.
        grader = Grader(source, found, [], self.grader.copy, share)
        writing = self.quick and not syntax_error(source) and grader.writing
        if writing and self.task and not writing.passes_alone(self.task):
            return Result(Stage.TASK, NO_PROBLEM)
        with grader.lending(lent):
            if self.replay and not found.secret:
                try:
                    self.replay(grader.start())
                except Problem as problem:
                    return Result(Stage.START, problem)
            result = run(grader, None, finish=not (lent or self._function))
        if result.stage < Stage.NOWHERE or not self.task:
            return result
        if found.game != self.task.game:
            return Result(Stage.TASK, NO_PROBLEM)
        return _result(grader.outcome(self.task))

    @property
    def _function(self) -> str:
        return self.task.function if self.task else ""

    def on_error(self, failure: Result) -> Problem | None:
        """Advise on an error. In a starter, first find the function at fault."""
        grader, problem = self.grader, failure.problem
        if not (grader.purpose.building and course.has_starter(grader.game)):
            return self.advice(failure)
        name = "" if problem.file else functions.around(grader.source, problem.line)
        step = next((s for s in course.steps(grader.game) if s.function == name), None)
        writing = grader.writing if failure.stage > Stage.READING else None
        cause = None
        if writing and not problem.hit_a_limit and not structure.faults(grader.source):
            plain = replace(self, task=None)

            def cures(lent: frozenset[str]) -> bool:
                return plain.attempt(grader.source, 1, lent).stage >= Stage.TASK

            cause = writing.cause(cures)
            if cause and cause.function in writing.empty:
                return writing.blame(problem, cause)
        exercise = self.task if self.task and not self.task.kind.step else None
        if step and problem.code.strip() == functions.EMPTY.format(step.number).strip():
            step = None  # No mend of its `pass` can make the step work.
        advice = replace(self, task=exercise or cause or step).advice(failure)
        if writing and cause and cause.function != name and not advice:
            return writing.blame(problem, cause)
        return advice

    def advice(self, failure: Result) -> Problem | None:
        if failure.problem.kind == MEMORY:
            return None  # Where memory is only watched, each later try would fail too.
        kind = self.task.kind if self.task else None
        aim = Aim(self._clue(), bool(kind and kind.step), self._function)
        aim = aim._replace(exercise=bool(kind and not kind.step))
        if name := failure.problem.file:
            return self._advice_on_helper(name, failure, aim._replace(clue=""))
        search = Search(lambda code: _in_file("", self.attempt(code)), aim)
        return search.advice(self.grader.source, failure)

    def _clue(self) -> str:
        """Return the lesson's code that the pupil was handed, or told to type."""
        grader = self.grader
        # The shipped script holds the cure of a bug hunt.
        if not grader.game or course.BUG.line in grader.source.upper():
            return ""
        if not grader.purpose.building:
            return course.script(grader.game)
        if course.has_starter(grader.game):
            return course.starter(grader.game)
        return course.finished_code(course.steps(grader.game)[grader.reached - 1])

    def _advice_on_helper(self, name: str, failure: Result, aim: Aim) -> Problem | None:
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
            return Search(attempt, aim._replace(function="")).advice(code, failure)
        finally:
            copy.swap(name, None)


def _in_file(name: str, result: Result) -> Result:
    """To the search in one file, the lines of another mean nothing."""
    if result.problem.file == name:
        return result
    return Result(result.stage, replace(result.problem, line=0, code=""))


def task_of(grader: Grader, named: bool) -> Task | None:
    """Return the task that the pupil is at. A bug hunt must never steer a mend."""
    asked = grader.tasks[0] if named and len(grader.tasks) == 1 else None
    if asked and not asked.kind.step:
        return None if asked.kind.secret else asked
    if not (grader.purpose.building and any(t.kind.step for t in grader.tasks)):
        return None
    if asked or course.has_starter(grader.game):
        return asked
    return course.steps(grader.game)[grader.reached - 1]


def _result(outcome: Outcome) -> Result:
    if outcome.problem:
        return Result(Stage.CHECK, outcome.problem)
    return Result(Stage.NOWHERE if outcome.done else Stage.TASK, NO_PROBLEM)


def _first_to_fail(mender: Mender, outcomes: list[Outcome]) -> Task | None:
    """Return a step that does not pass, or a task whose check met an error."""
    grader, aim = mender.grader, mender.task
    pairs = zip(grader.tasks, outcomes, strict=True)
    left = [(task, each) for task, each in pairs if not each.done]
    if not left or grader.purpose.secret:
        return None
    if aim and aim.kind.step and aim.kind.in_order and left[0][0].kind.step:
        # A file in the pupil's own style may be further on than it looks.
        steps = course.steps(grader.game)[: max(aim.number, left[0][0].number)]
        return next((step for step in steps if not grader.outcome(step).done), None)
    for task, each in left:
        if each.problem or (task.function and each.status is Status.TRIED):
            return task
    return None


def _advise_on_task(mender: Mender, task: Task, outcomes: list[Outcome]) -> None:
    failure = _result(mender.grader.outcome(task))
    quick = bool(task.function) and failure.stage == Stage.TASK
    if not (advice := replace(mender, task=task, quick=quick).advice(failure)):
        return
    reach = max(task.number, mender.task.number if mender.task else 0)
    for other, outcome in zip(mender.grader.tasks, outcomes, strict=True):
        problem = outcome.problem
        same = problem and problem.place[1:] == failure.problem.place[1:]
        waits = other.kind is task.kind is course.STEP and other.number <= reach
        if not outcome.done and (same or waits or other == task):
            seen = WENT_WRONG if problem else outcome.message
            # Where the checker shows just the problem, the case must be in it.
            shown = lines([advice.message, Message() if problem else seen])
            outcome.problem = (
                replace(advice, message=shown) if task.function else advice
            )
            outcome.message = lines([seen, advice.in_full])
            if other == task:
                outcome.status = Status.TRIED
