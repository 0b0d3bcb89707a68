"""Look up a lesson's tasks, and make the code that goes with each."""

import importlib
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import takewhile
from pathlib import Path
from types import ModuleType

from turtleclub import Refusal
from turtleclub.course import edits, places
from turtleclub.course.model import KINDS, MILESTONE, PROJECT, TITLES, Section, Task
from turtleclub.course.reading import lesson, page

# The line that says what a file is for. A slip in its quotes does not hide it.
LINE = re.compile(
    rf"^[ \t]*({'|'.join(kind.line for kind in KINDS)}) *=([^#\n]*?)(?= *(?:#|$))",
    re.MULTILINE,
)


def script_path(game: str) -> Path:
    starter = places.LESSONS / PROJECT / "starter.py"
    return starter if game == PROJECT else places.GAMES / f"{game}.py"


@cache
def script(game: str) -> str:
    return script_path(game).read_text("utf-8")


def steps(game: str) -> list[Task]:
    return lesson(game).steps


def exercises(game: str) -> list[Task]:
    return lesson(game).exercises


@cache
def plain_steps(game: str) -> list[Task]:
    """Return the first steps, if they make a small game that gridkit later replaces."""
    if "gridkit" not in script(game):
        return []
    return list(
        takewhile(lambda step: "gridkit" not in finished_code(step), steps(game))
    )


def after_build(game: str) -> list[Task]:
    """Return the exercises on the finished game."""
    return [task for task in exercises(game) if not task.kind.in_build]


def in_order(game: str) -> list[Task]:
    """Return all the tasks, in the order in which a pupil meets them."""
    built = [task for task in steps(game) + exercises(game) if task.kind.in_build]
    return sorted(built, key=lambda task: task.section.line) + after_build(game)


def find(game: str, name: str, building: bool = False) -> Task:
    """Find a task by name or number. While `building`, a number means a step."""
    wanted = re.sub(r"[\s_-]|\.$", "", name.lower())
    for task in steps(game) + exercises(game):
        by_number = wanted == str(task.number) and task.kind.given == building
        if by_number or wanted == task.name.replace("-", ""):
            return task
    names = ", ".join(f"{task.number} {task.name}" for task in exercises(game))
    built = f"Its steps are step1 to step{len(steps(game))}. " if steps(game) else ""
    raise Refusal(
        f"{TITLES[game]} has nothing called {name!r}.\n"
        f"{built}Its exercises are: {names}."
    )


def line_for(task: Task) -> str:
    """Return the line that says that a file is for this task."""
    if task.game == PROJECT:
        return f'{MILESTONE.line} = "{task.brief}"'
    return f'{task.kind.line} = "{task.name if task.kind.own_file else task.game}"'


def _solved_in(task: Task) -> Section:
    if task.kind.given:
        return task.section
    name = task.brief if task.game == PROJECT else task.name
    solutions = page(task.game, "solutions")
    if not solutions.sections:
        raise Refusal(f"The solution to exercise {task.number} is not in this copy.")
    found = [each for each in solutions.sections if each.tags.get("solution") == name]
    if not found:
        raise task.section.fault(f"solutions.md has no <!-- solution: {name} -->.")
    if len(found) > 1:
        raise found[1].fault(f"This is a second solution to {name}.")
    return found[0]


@contextmanager
def _edits_of(task: Task) -> Iterator[None]:
    try:
        yield
    except edits.Misfit as misfit:
        raise _solved_in(task).fault(str(misfit)) from None


def solution(task: Task) -> list[edits.Edit]:
    """Return the edits that do a task. A project's solution is a whole file."""
    with _edits_of(task):
        found = edits.parse(_solved_in(task).text)
    if task.game == PROJECT:
        return [edits.Edit(start_code(task), found[0].new)]
    return found


def start_code(task: Task) -> str:
    """Return the file that a pupil has before a task."""
    if task.kind.given and not task.after:
        return ""
    if task.kind.in_build:
        code = finished_code(steps(task.game)[task.after - 1])
    else:
        code = script(task.game)
    if task.kind.secret:
        with _edits_of(task):
            code = edits.undo(code, solution(task))
    return LINE.sub(line_for(task), code, count=1)


@cache
def finished_code(task: Task) -> str:
    start = start_code(task)
    with _edits_of(task):
        return edits.apply(start, solution(task))


def module(game: str, name: str) -> ModuleType:
    """Import a Python file from a lesson's folder."""
    package = f"_lesson_{game}"
    if package not in sys.modules:
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(places.LESSONS / game)]
    return importlib.import_module(f"{package}.{name}")
