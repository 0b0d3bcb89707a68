"""Look up a lesson's tasks, and make the code that goes with each."""

import importlib
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from unicodedata import normalize

from turtleclub import Refusal, places
from turtleclub.course import edits, functions, plan, reading
from turtleclub.course.functions import Function
from turtleclub.course.model import KINDS, MILESTONE, PROJECT, Section, Task, title
from turtleclub.course.reading import lesson, page
from turtleclub.messages import looked_up, tr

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


def about(game: str) -> str:
    """Return one line about a lesson, in English."""
    if game == PROJECT:
        return "Two starters and four briefs, for a game of your own."
    return script(game).splitlines()[0].strip('"')


def steps(game: str) -> list[Task]:
    return lesson(game).steps


def exercises(game: str) -> list[Task]:
    return lesson(game).exercises


def has_starter(game: str) -> bool:
    """Do the steps fill in the script's functions, and not begin with an empty file?"""
    return any(step.function for step in steps(game))


def build_file(game: str) -> str:
    """Return the usual name of the file in which a pupil does the steps."""
    return f"my_{game}.py"


def in_order(game: str) -> list[Task]:
    """Return all the tasks, in the order in which a pupil meets them."""
    return steps(game) + exercises(game)


def _plain(name: str) -> str:
    return re.sub(r"[\s_.-]", "", normalize("NFKC", name).lower())


def find(game: str, name: str, building: bool = False) -> Task:
    """Find a task by name or number. While `building`, a number means a step."""
    wanted = _plain(name)
    for task in steps(game) + exercises(game):
        by_number = wanted == str(task.number) and task.kind.step == building
        # A step may also be named as its heading shows it, such as "Schritt 3".
        shown = re.split("[:：]", looked_up(task.section.heading))[0]
        if by_number or wanted in map(_plain, [task.name, *[shown] * task.kind.step]):
            return task
    names = ", ".join(f"{task.number} {task.name}" for task in exercises(game))
    built = (
        tr("Its steps are step1 to step{n}.", n=len(steps(game))) + " "
        if steps(game)
        else ""
    )
    raise Refusal(
        tr(
            "{title} has nothing called {name!r}.\n{built}Its exercises are: {names}.",
            title=title(game),
            name=name,
            built=built,
            names=names,
        )
    )


def line_for(task: Task) -> str:
    """Return the line that says that a file is for this task."""
    if task.game == PROJECT:
        return f'{MILESTONE.line} = "{task.brief}"'
    return f'{task.kind.line} = "{task.name if task.kind.own_file else task.game}"'


def _solved_in(task: Task) -> Section:
    if task.kind.step:
        return task.section
    name = task.brief if task.game == PROJECT else task.name
    solutions = page(task.game, "solutions")
    if task.recipe and not any(
        it.tags == {"solution": name} for it in solutions.sections
    ):
        raise task.section.fault(
            tr("This exercise has no solution, in old and new code.")
        )
    if not solutions.sections:
        raise Refusal(
            tr(
                "The solution to exercise {number} is not in this copy.",
                number=task.number,
            )
        )
    found = [each for each in solutions.sections if each.tags.get("solution") == name]
    if not found:
        raise task.section.fault(
            tr("solutions.md has no <!-- solution: {name} -->.", name=name)
        )
    if len(found) > 1:
        raise found[1].fault(tr("This is a second solution to {name}.", name=name))
    return found[0]


@contextmanager
def _edits_of(task: Task) -> Iterator[None]:
    try:
        yield
    except edits.Misfit as misfit:
        raise _solved_in(task).fault(str(misfit)) from None


def solution(task: Task) -> list[edits.Edit]:
    """Return the edits that do a task. A project's solution is a whole file."""
    if task.function:
        return [edits.Edit(start_code(task), finished_code(task))]
    with _edits_of(task):
        found = edits.parse(_solved_in(task).text)
    if task.game == PROJECT:
        return [edits.Edit(start_code(task), found[0].new)]
    return found


@cache
def function(step: Task) -> Function:
    """Return the lesson's function, as it is after this step.

    If a later step changes it, that step's page has the edits.
    """
    code = script(step.game)
    for later in reversed(steps(step.game)[step.number :]):
        if later.function == step.function:
            with _edits_of(later):
                code = edits.undo(code, edits.parse(later.text))
    if not (found := functions.find(code, step.function)):
        lacks = tr(
            "The script has no function {function} with a docstring.",
            function=step.function,
        )
        raise step.section.fault(lacks)
    return found


@cache
def starter(game: str, done: int = 0, given: bool = False) -> str:
    """Return the script with only its first steps done, and maybe marked as given.

    The steps of a period that is dropped are given too.
    """
    code, every = script(game), steps(game)

    def is_dropped(step: Task) -> bool:
        return game in plan.taught() and not plan.is_taught(step)

    for name, last in {step.function: step for step in every}.items():
        own = [step for step in every if step.function == name]
        if past := [*takewhile(lambda it: it.number <= done or is_dropped(it), own)]:
            new = function(past[-1])
            new = new.given(past[-1].number) if given or is_dropped(past[-1]) else new
        else:
            new = function(last).empty(own[0].number)
        code = code.replace(function(last).text, new.text)
    return LINE.sub(line_for(every[0]), code, count=1)


def project_starter(task: Task) -> str:
    """A brief's first milestone may name a starter of its own."""
    first = next(each for each in exercises(PROJECT) if each.brief == task.brief)
    name = first.section.tags.get("file", script_path(PROJECT).name)
    return script_path(PROJECT).with_name(name).read_text("utf-8")


def start_code(task: Task) -> str:
    """Return the file that a pupil has before a task."""
    if task.function:
        return starter(task.game, task.number - 1)
    if task.kind.step:
        before = steps(task.game)[: task.number - 1]
        return finished_code(before[-1]) if before else ""
    code = project_starter(task) if task.game == PROJECT else script(task.game)
    if task.kind.secret:
        with _edits_of(task):
            code = edits.undo(code, solution(task))
    return LINE.sub(line_for(task), code, count=1)


@cache
def finished_code(task: Task) -> str:
    if task.function:
        return starter(task.game, task.number)
    start = start_code(task)
    with _edits_of(task):
        return edits.apply(start, solution(task))


@contextmanager
def using(folder: Path | None) -> Iterator[None]:
    """Use a teacher's own course for a while."""

    def forget() -> None:
        reading.forget()
        for cached in plan.schedule, starter, finished_code, function:
            cached.cache_clear()

    if not folder:
        yield
        return
    if not ((folder / plan.FILE).is_file()):
        raise Refusal(
            tr(
                "There is no {file} in {folder}. "
                "To start a course, type: turtleclub course NEW-FOLDER",
                file=plan.FILE,
                folder=folder,
            )
        )
    os.environ[places.VARIABLE] = str(folder.absolute())
    forget()
    try:
        yield
    finally:
        del os.environ[places.VARIABLE]
        forget()


def module(game: str, name: str) -> ModuleType:
    """Import a Python file from a lesson's folder."""
    package = f"_lesson_{game}"
    if package not in sys.modules:
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(places.LESSONS / game)]
    return importlib.import_module(f"{package}.{name}")
