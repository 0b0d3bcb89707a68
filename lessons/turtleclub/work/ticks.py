"""The rules for ticks, for a folder, the playground and the report."""

from collections.abc import Iterable, Mapping

from turtleclub import course
from turtleclub.checker.verdict import Verdict
from turtleclub.course import purpose
from turtleclub.work.manifest import Tick
from turtleclub.work.model import Proof


def handed_out(
    code: str, recorded: Iterable[str] = (), told: course.Task | None = None
) -> tuple[str, ...]:
    """Return the steps that came with some code. Its own line beats any record."""
    steps = purpose.of(code, told).handed_out
    return tuple(step.key for step in steps) or tuple(recorded)


def earned(verdict: Verdict, given: Iterable[str]) -> list[str]:
    """Return the tasks that a check has ticked: all that pass, but the given ones."""
    done = [course.find(verdict.game, it.name) for it in verdict.outcomes if it.done]
    return sorted({task.key for task in done}.difference(given))


def is_open(ticks: Mapping[str, Tick | Proof], task: str) -> bool:
    """Would this task take a tick? The first code that passes is the one kept."""
    return task not in ticks or not ticks[task].script


def news(ticks: Mapping[str, Proof], others: Mapping[str, Proof]) -> dict[str, Proof]:
    """Return those of the other ticks that add something to these."""
    return {
        task: proof
        for task, proof in others.items()
        if is_open(ticks, task) and proof != ticks.get(task)
    }


def retired(tasks: Iterable[str]) -> list[str]:
    """Return the tasks that are from an earlier course."""
    today = {task.key for game in course.LESSONS for task in course.in_order(game)}
    return sorted(set(tasks) - today)
