"""Run one file: its start, free play, the parts of its game, and each task's check."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from turtleclub import course, places
from turtleclub.advice.problem import Problem
from turtleclub.checker import explore, recipes, scene, trial
from turtleclub.checker.table import PARTS, Table
from turtleclub.checker.trial import NotYet, Trial
from turtleclub.checker.verdict import Outcome, Status
from turtleclub.checker.writing import Lent, Writing
from turtleclub.course import Fault, Task, purpose
from turtleclub.course.purpose import Purpose
from turtleclub.messages import Message, lines, say
from turtleclub.paper import Paper
from turtleclub.paper.tk_names import TclError
from turtleclub.runner.folder import MADE_BY_HAND, Copy
from turtleclub.runner.guard import Equip

WENT_WRONG = say("I played your game, and it went wrong.")
MOST_LIMITS = 2  # After so many runs have hit one, the pupil has waited enough.
# A check raises these if a game no longer has what it looks for.
LOST = (
    LookupError,
    AttributeError,
    TypeError,
    ValueError,
    ArithmeticError,
    StopIteration,
    TclError,
)


@dataclass
class Grader:
    """The runs of one file."""

    source: str
    purpose: Purpose
    tasks: list[Task]  # Those to give outcomes for.
    copy: Copy
    share: float = 1  # Of the usual limit on work.
    explains: bool = False  # Will a pupil read what went wrong?
    equip: Equip | None = None
    # Parts of the game that finish() found broken, with no error.
    warnings: list[Problem] = field(init=False, default_factory=list)
    _postponed: Problem | None = field(init=False, default=None)
    _notes: list[Message] = field(init=False, default_factory=list)  # On the start.
    _lent: frozenset[str] = field(init=False, default=frozenset())  # For this run.
    parts: dict[object, Outcome] = field(init=False, default_factory=dict)
    _done: dict[str, Outcome] = field(init=False, default_factory=dict)
    _limits: int = field(init=False, default=0)  # How many runs have hit one.

    @property
    def game(self) -> str:
        return self.purpose.game

    @property
    def reached(self) -> int:
        """The number of the step that a build from an empty file has come to."""
        return purpose.nearest_step(self.source, self.game)

    @cached_property
    def writing(self) -> Writing | None:
        """What judges the tasks, if the file is a starter. Python must read it."""
        if self.purpose.building and course.has_starter(self.game):
            return Writing(self.source, self.game, self._attempt)
        return None

    @contextmanager
    def lending(self, names: frozenset[str]) -> Iterator[None]:
        """Run with the lesson's functions in place of these."""
        self._lent = names
        try:
            yield
        finally:
            self._lent = frozenset()

    def _trial(self) -> Trial:
        game = self.game if self.purpose.whole else ""
        run = Trial(self.source, game, self.copy, self.share)
        run.lighter = self._table.LIGHTER if self.game in course.GAMES else {}
        run.rewrite = Lent(self.game, self._lent) if self._lent else None
        run.explains = lambda: self.explains and (run.begun or len(self.tasks) == 1)
        run.equip, run.part = self.equip, self._part
        return run

    @property
    def _table(self) -> type[Table]:
        table: type[Table] = trial.checks_module(self.game, "play").Table
        return table

    def start(self) -> Paper:
        """Run the file with the pupil's own settings, or raise a Problem."""
        self.copy.saved = True
        run = self._trial()
        own = run.own_settings
        try:
            if re.search(r"^(LANGUAGE|SEED)\b(?! = None\b)", self.source, re.MULTILINE):
                run.start(keep={*own, "LANGUAGE", "SEED"})
            paper = run.start(keep=own)
        except Problem as problem:
            # A missing picture, or a spoilt file that was saved, must cost no ticks.
            if not self.purpose.whole or problem.hit_a_limit:
                raise
            saved = [n for n in self.copy.used if not n.lower().endswith(MADE_BY_HAND)]
            if not (saved or self._table.FILES):
                raise
            self.copy.saved = False
            run = self._trial()
            try:
                paper = run.start(keep=own - set(self._table.FILES.split()))
            except Problem:
                raise problem from None
            self._postponed = problem
        self._notes = _changes(run)
        for name in self._table.NEEDS.split() if self.purpose.whole else []:
            owner, _, part = name.partition(".")
            if owner not in paper.names or (
                part and not hasattr(paper.names[owner], part)
            ):
                gone = "The name {name} is gone, and I need it to play your game."
                message = say(gone, name=name) + say("Put it back.")
                raise Problem("a needed name is gone", message)
        return paper

    def play(self, paper: Paper) -> None:
        """Click and press keys in a game that has just started, or raise a Problem."""
        if self._postponed:
            raise self._postponed
        # Playing a bug hunt at random could give its secret away.
        if not self.purpose.secret:
            try:
                if self.game:
                    explore.margin(paper)
                explore.everything(paper)
            except Problem as problem:
                problem.scene = scene.of(paper)
                problem.message = lines([problem.message, *self._notes])
                raise

    def finish(self, paper: Paper) -> None:
        """Play each part of a whole game in new runs, or raise a Problem."""
        if self.writing and self.writing.empty:
            return
        for part in PARTS if self.purpose.whole and not self.purpose.secret else []:
            found = self._part(part)
            if found.problem:
                raise found.problem
            # A step that fails says more than this could.
            if found.done or (self.writing and not self.writing.all_done):
                continue
            if not self.warnings:
                self.warnings.append(Problem("game is broken", found.message))

    def picture(self) -> str:
        """Return the window after a move, or as near to that as the game gets."""
        run = self._trial()
        with suppress(NotYet, Problem, *LOST):
            paper = run.start(run.own_settings)
            if self.purpose.whole and not (self.writing and self.writing.empty):
                table = self._table(paper)
                table.new_game()
                table.move(not table.MOUSE)
        seen = scene.of(run.paper)
        return seen.svg if seen else ""

    def _part(self, part: str) -> Outcome:
        """Does this part of the game work, with nothing of the pupil's own pressed?"""

        def play(run: Trial) -> None:
            # The endings take longest, so they get one size.
            for settings in self._table.SMALL[: 1 if part == "endings" else None]:
                table = self._table(run.start((), 1, **settings))
                table.new_game()
                PARTS[part](table)

        if (part, self._lent) not in self.parts:
            self.parts[part, self._lent] = self._run(part, play)
        return self.parts[part, self._lent]

    def outcomes(self, problem: Problem | None) -> list[Outcome]:
        """Check all the tasks. `problem` is what play() or finish() raised."""
        if problem and problem.hit_a_limit:
            self._limits = max(self._limits, 1)
        typed = self.purpose.building and not self.writing
        return [
            self._in_turn(task) if typed and task.kind.step else self.outcome(task)
            for task in self.tasks
        ]

    def _in_turn(self, task: Task) -> Outcome:
        """Return the outcome of a step that builds on all those before it."""
        for step in course.steps(self.game)[: task.number - 1]:
            if not (found := self.outcome(step)).done:
                message = say("Step {number} must work first.", number=step.number)
                status = found.status if self._is_begun(task) else Status.NOT_BEGUN
                message += found.message
                return replace(found, name=task.name, status=status, message=message)
        found = self.outcome(task)
        if found.status is Status.NOT_BEGUN and len(self.tasks) > 1:
            calm = say("If you have not done this step yet, all is well.")
            return replace(found, message=calm + found.message)
        return found

    def outcome(self, task: Task) -> Outcome:
        """Run one task's check."""
        if task.name not in self._done:
            self._done[task.name] = self._outcome(task)
        return self._done[task.name]

    def _outcome(self, task: Task) -> Outcome:
        try:
            recipes.check_for(task)
        except Fault as fault:
            return Outcome(task.name, Status.UNCHECKED, fault.message)
        if elsewhere := self._belongs_elsewhere(task):
            return Outcome(task.name, Status.NOT_BEGUN, elsewhere)
        if self.writing:
            return self.writing.outcome(task)
        return self._attempt(task, frozenset())

    def _attempt(self, task: Task, lent: frozenset[str]) -> Outcome:
        if self._limits >= MOST_LIMITS:
            return Outcome(task.name, Status.UNCHECKED, say("Mend the error first."))
        with self.lending(lent):
            found = self._run(task.name, partial(self._check, task))
        if task.kind.secret:
            found.scene = None
        return found

    def _belongs_elsewhere(self, task: Task) -> Message:
        """Say why a task cannot be done in this file, if it cannot."""
        kind, own = task.kind, task in self.purpose.tasks
        if task.function and not own:
            return say(
                "This file is not for the steps. Do them in the starter, {file}. "
                "It has the line {line}.",
                file=course.build_file(task.game),
                line=course.line_for(task),
            )
        if kind.step and not own:
            return say(
                "This file is not for the build steps. "
                "Do them in a file that has the line {line}.",
                line=course.line_for(task),
            )
        if kind.own_file and not (own or kind.anywhere):
            return say("This has a file of its own: {file}.", file=task.file_name)
        if not (kind.step or self.purpose.whole or self.game == course.PROJECT):
            return say("This file is from the build steps. Finish them first.")
        return Message()

    def _is_begun(self, task: Task) -> bool:
        """Does the file alone show that? If not, the task's check may see a sign."""
        if task.function:  # It is not empty. For a second step, that shows nothing.
            earlier = course.steps(self.game)[: task.number - 1]
            return all(step.function != task.function for step in earlier)
        if task.kind.step:
            return self.reached >= task.number
        first = self.purpose.tasks[0]
        # The first task of a file is begun with any change, and so is an own idea.
        alone = task == first and not task.kind.shared
        own_idea = self.game == course.PROJECT and task.kind.shared
        return (alone or own_idea) and not purpose.is_untouched(self.source)

    def _check(self, task: Task, run: Trial) -> None:
        check = recipes.check_for(task)
        run.sign(self._is_begun(task))
        table = check.play(run)
        run.sign(True)
        if task.kind.step or not self.purpose.whole:
            return
        if isinstance(table, Table):
            try:
                if not table.playing:
                    table.new_game()
                PARTS["moves"](table)
            except (NotYet, Problem):
                # If plain play is broken too, that is not this task's doing.
                if self._part("moves").done:
                    raise
        for part in check.touches.split():
            if not self._part(part).done:
                raise _Broken(self._part(part))

    def _is_case(self, name: str) -> bool:
        """The check of a function says itself what went in."""
        return any(it.name == name and it.function for it in self.purpose.tasks)

    def _run(self, name: str, play: Callable[[Trial], object]) -> Outcome:
        run = self._trial()
        found = self._play(name, play, run)
        found.paper = found.paper or (run.paper if self.equip else None)
        return found

    def _play(self, name: str, play: Callable[[Trial], object], run: Trial) -> Outcome:
        problem, status = None, None
        try:
            play(run)
            shown = self.game == course.PROJECT  # The report shows each pupil's game.
            saw = scene.of(run.paper) if shown else None
            return Outcome(name, Status.DONE, scene=saw)
        except _Broken as broken:
            found: Outcome = broken.args[0]
            message = say("Your change works, but the game must still work too.")
            message += found.message
            return replace(found, name=name, status=Status.TRIED, message=message)
        except NotYet as reason:
            message = reason.message + scene.unreadable(run.paper)
        except Problem as error:
            problem, message = error, lines([WENT_WRONG, error.in_full])
            self._limits += 1 if error.hit_a_limit else 0
        except LOST:
            status = Status.UNCHECKED
            message = say(
                "I could not play your game to the end of this check. "
                "Does it still have its own buttons, names and rules?"
            )
        except (NameError, ImportError, AssertionError) as error:
            fault = trial.fault_in(error, places.LESSONS / self.game / "checks/play.py")
            return Outcome(name, Status.UNCHECKED, fault.message)
        status = status or (Status.TRIED if run.begun else Status.NOT_BEGUN)
        notes = [] if self._is_case(name) else _changes(run)
        saw = None if self.purpose.secret else scene.of(run.paper)
        if problem:
            problem.scene = saw
            problem.message = lines([problem.message, *notes])
        return Outcome(name, status, lines([message, *notes]), problem, saw)


class _Broken(Exception):
    """A task's own check passes, but a part of the game that it touches does not."""


def _changes(run: Trial) -> list[Message]:
    return [_changed(*setting) for setting in run.changed.items()]


def _changed(name: str, value: object) -> Message:
    if len(repr(value)) > 60:
        return say("For this check I used other values in {name}.", name=name)
    return say(
        "For this check I set {name} to {value!r}, in a copy.", name=name, value=value
    )
