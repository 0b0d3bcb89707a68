"""What a pupil's file is for. A line in it says so; its name never counts."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

from turtleclub import Refusal, course
from turtleclub.course import Task, functions

CATCH_UP = "# This catch-up file came with step {} done. The next steps are yours.\n"
CAME_WITH = re.compile(CATCH_UP.partition("{}")[0] + r"(\d{1,3})")
# The line in the games that pupils have stored with release 1.1.0. Its build steps
# wrote the same line, so it tells only the game.
STORED_LINE = re.compile(r"Its lesson is in lessons/(\w+)")


@dataclass(frozen=True)
class Purpose:
    game: str = ""  # Empty for a program of the pupil's own.
    tasks: tuple[Task, ...] = ()  # Those that are done in this file.
    whole: bool = False  # Has it all the parts of a game of ours? A starter has.
    handed_out: tuple[Task, ...] = ()  # The steps that came with it.

    @property
    def building(self) -> bool:
        """Is this the file in which the pupil does the steps?"""
        return any(task.kind.step for task in self.tasks)

    @property
    def only(self) -> Task | None:
        """The task whose own file this is."""
        return next((task for task in self.tasks if task.kind.own_file), None)

    @property
    def secret(self) -> bool:
        return any(task.kind.secret for task in self.tasks)


def of(code: str, told: Task | None = None) -> Purpose:
    """Read what some code is for. It need not run.

    `told` is a task that the code is known to be for, as by a tick or a place in the
    playground. It counts only where the code itself does not say.
    """
    said = {name: _words(value) for name, value in course.LINE.findall(code)}
    if course.MILESTONE.line in said:
        return _project(re.split("[- ]", said[course.MILESTONE.line]))
    for kind in course.KINDS:
        if kind.own_file and kind.line in said:
            for task in _own_files():
                if (task.kind, task.name) == (kind, said[kind.line]):
                    return _own_file(task)
    if (game := said.get(course.EXERCISE.line, "")) in course.GAMES:
        return _finished(game)
    if (game := said.get(course.STEP.line, "")) in course.GAMES:
        return _building(game, code)
    stored = STORED_LINE.search(code)
    game = stored[1] if stored and stored[1] in course.GAMES else ""
    # A build of release 1.1.0 has no line, and today's steps do not fit it.
    if told and game in ("", told.game) and not told.function:
        return _told(told, code)
    return _finished(game) if game else Purpose()


def _words(value: str) -> str:
    return " ".join(re.findall(r"[\w-]+", value.lower()))


def _told(task: Task, code: str) -> Purpose:
    if task.game == course.PROJECT:
        return _project([task.brief])
    if task.kind.step:
        return _building(task.game, code)
    # The shipped game would pass a bug hunt, so that needs its line.
    if task.kind.own_file and not task.kind.secret:
        return _own_file(task)
    return _finished(task.game)


def _project(words: list[str]) -> Purpose:
    tasks = course.exercises(course.PROJECT)
    brief = next((t.brief for t in tasks[::-1] if t.brief in words), course.OWN_IDEA)
    return Purpose(course.PROJECT, tuple(t for t in tasks if t.brief == brief))


def _own_file(task: Task) -> Purpose:
    return Purpose(task.game, (task,), whole=True)


def _finished(game: str) -> Purpose:
    shared = [task for task in course.exercises(game) if task.kind.shared]
    return Purpose(game, tuple(shared), whole=True)


def _building(game: str, code: str) -> Purpose:
    steps = tuple(course.steps(game))
    if course.has_starter(game):
        marked = set(map(int, functions.GIVEN_LINE.findall(code)))
        last = {step.function: step.number for step in steps if step.number in marked}
        given = [step for step in steps if step.number <= last.get(step.function, 0)]
        return Purpose(game, steps + _finished(game).tasks, True, tuple(given))
    whole = nearest_step(code, game) == len(steps)
    tasks = steps + _finished(game).tasks if whole else steps
    came_with = max(map(int, CAME_WITH.findall(code)), default=0)
    return Purpose(game, tasks, whole, steps[:came_with])


def _own_files() -> list[Task]:
    tasks = [task for game in course.GAMES for task in course.exercises(game)]
    return [task for task in tasks if task.kind.own_file]


@lru_cache(maxsize=8)
def nearest_step(code: str, game: str) -> int:
    """In a build from an empty file, return the step that this one is most like."""
    lines = _lines(code)
    distances = [len(lines ^ step) for step in _step_lines(game)]
    return len(distances) - distances[::-1].index(min(distances))


def _lines(code: str) -> set[str]:
    """Leave out what pupils often skip: comments, short docstrings and spaces."""
    # Line by line, so that one lost quote cannot hide the rest of the file.
    code = re.sub(r'^[ \t]*""".*|(?:^|[ \t])#.*', "", code, flags=re.MULTILINE)
    return set(re.sub(r"[ \t]", "", code).replace("'", '"').split())


@cache
def _step_lines(game: str) -> list[set[str]]:
    return [_lines(course.finished_code(step)) for step in course.steps(game)]


def hand_out(task: Task) -> str:
    """Return a task's file. A step's is the file after it, marked as given."""
    if task.function:
        return course.starter(task.game, task.number, given=True)
    if task.kind.step:
        return f"{course.finished_code(task)}\n{CATCH_UP.format(task.number)}"
    return course.start_code(task)


def is_untouched(code: str) -> bool:
    """Is this a file just as it is handed out?"""
    found = of(code)
    if found.building and course.has_starter(found.game):
        if _bare(code) == _bare(course.starter(found.game)):
            return True
        if not found.handed_out:
            return False
    tasks = found.handed_out[-1:] if found.building else found.tasks[:1]
    with suppress(Refusal):  # A pupil's copy has no cure to make a bug hunt from.
        return any(_bare(code) == _bare(hand_out(task)) for task in tasks)
    return False


def _bare(code: str) -> list[str]:
    """Leave out what an editor may change by itself."""
    return [line.rstrip() for line in code.split("\n") if line.strip()]
