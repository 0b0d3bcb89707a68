"""Boil a verdict down to marks and mistakes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from turtleclub import course
from turtleclub.advice.problem import Problem, Scene
from turtleclub.checker.verdict import Status, Verdict
from turtleclub.messages import looked_up, tr
from turtleclub.report.results import Mark, Slip, label
from turtleclub.report.safe_text import clean, clean_lines

BIGGEST_PICTURE = 200_000


class Finding(NamedTuple):
    marks: dict[course.Task, Mark]
    slips: list[Slip]
    failure: Slip | None = None  # What the pupil's note tells of.
    svg: str = ""  # The game. A project's is from the moment when it showed the most.


def _small(scene: Scene | None) -> Scene | None:
    if scene and len(scene.svg) > BIGGEST_PICTURE:
        return replace(scene, svg="")
    return scene


def _slip(problem: Problem, warns: bool = False, scene: Scene | None = None) -> Slip:
    return Slip(
        tr(
            "Warning: {kind}" if warns else "Error: {kind}",
            kind=clean(looked_up(problem.kind)),
        ),
        clean_lines(problem.message.words),
        problem.line,
        clean(problem.code).strip()[:200],
        scene=_small(scene or problem.scene),
        file=clean(problem.file),
    )


def read(verdict: Verdict, own: Sequence[course.Task]) -> Finding:
    """Read the verdict on a file in which the pupil does the tasks `own`."""
    warnings = [_slip(warning, warns=True) for warning in verdict.warnings]
    pairs = [(course.find(verdict.game, each.name), each) for each in verdict.outcomes]
    marks = {task: Mark.DONE for task, outcome in pairs if outcome.done}
    scenes = [_small(each.scene) for task, each in pairs if task.game == course.PROJECT]
    svg = max((scene.svg for scene in scenes if scene), key=len, default="")
    svg = svg or verdict.picture * (len(verdict.picture) <= BIGGEST_PICTURE)
    if verdict.problem:
        error = _slip(verdict.problem)
        if verdict.problem.unchecked:  # It is no mistake of the pupil's.
            note = error._replace(
                message=tr("I could not check it. {message}", message=error.message)
            )
            return Finding(dict.fromkeys(own, Mark.UNCHECKED), [], note)
        marks = dict.fromkeys(own, Mark.ERROR) | marks
        return Finding(marks, [error, *warnings], error, svg)
    left = [(task, each) for task, each in pairs if not each.done and task in own]
    if left and left[0][0].kind.in_order:
        left = left[:1]  # The rest fail for want of this one.
    errors: dict[tuple[str, str, int], Slip] = {}
    attempts, notes = list[Slip](), []
    for task, outcome in left:
        said = clean_lines(outcome.message.words)
        if outcome.status is Status.UNCHECKED:
            marks[task] = Mark.UNCHECKED
            notes.append(
                Slip(
                    "",
                    tr("I could not check {task}. {said}", task=label(task), said=said),
                )
            )
        elif outcome.status is Status.TRIED:
            marks[task] = Mark.TRIED
        if outcome.status is Status.NOT_BEGUN:
            continue
        if outcome.problem:
            error = _slip(outcome.problem, scene=outcome.scene)
            errors.setdefault((error.title, error.file, error.line), error)
        elif outcome.status is Status.TRIED and said not in [
            it.message for it in attempts
        ]:
            title = tr("Tried, not done: {task}", task=label(task))
            attempts.append(Slip(title, said, task=task, scene=_small(outcome.scene)))
    failure = next(iter([*errors.values(), *notes]), None)
    slips = [*errors.values(), *warnings, *attempts]
    return Finding(marks, slips, failure, svg)
