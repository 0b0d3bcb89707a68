"""What the playground is given: the Python files, and the tasks of the course."""

import sys
import sysconfig
from pathlib import Path
from typing import Any

from turtleclub import Refusal, course
from turtleclub.builders import pages, runtime
from turtleclub.checker import wording
from turtleclub.course import functions, purpose
from turtleclub.work import shipped

STDLIB = Path(sysconfig.get_path("stdlib"))
# The class pack has these, and a pupil's files must run when unzipped into it.
TAKEN = "freegames", "gridkit", "turtleclub", *[name[:-3] for name in shipped.BUTTONS]


def python_files() -> runtime.Files:
    """Return each file by its place under site-packages."""
    turtle = runtime.take(STDLIB, "turtle.py")  # Pyodide leaves it out.
    if not turtle:
        raise Refusal(
            "This Python has no turtle.py, and the site needs a copy of it.\n"
            "Install Python's tkinter package, or get Python from python.org."
        )
    # One of freegames' own programs shows this.
    car = runtime.inside(
        "freegames", runtime.take(runtime.package("freegames"), "*.gif")
    )
    return turtle | car | runtime.libraries() | runtime.tool("playground")


def course_data() -> dict[str, Any]:
    """Return the games, and the names that no file may have, for web/places.js."""
    modules = {name for name in sys.stdlib_module_names if not name.startswith("_")}
    return {
        "games": _games(),
        "reserved": sorted({*modules, *TAKEN}),
        "cameWith": purpose.CAME_WITH.pattern,
        "givenLine": functions.GIVEN_LINE.pattern,
    }


def _games() -> dict[str, Any]:
    return {
        game: {
            "title": course.TITLES[game],
            "script": course.script(game),
            "hasStarter": course.has_starter(game),
            "tasks": [_task(t) for t in course.in_order(game)],
        }
        for game in course.taught()
    }


def _task(task: course.Task) -> dict[str, Any]:
    start = course.start_code(task)
    if task.function:
        start = course.starter(task.game, task.number - 1, given=True)
    return {
        "name": task.name,
        "key": task.key,
        "isStep": task.kind.step,
        "function": task.function,
        "shared": task.kind.shared,
        "dropped": not course.is_taught(task),
        "brief": task.brief if task.game == course.PROJECT else None,
        "page": task.page,
        "number": task.number,
        "title": task.title,
        "anchor": pages.anchor(task),
        "heading": wording.heading(task).replace("*", "★"),
        # All the steps of a game grow one file.
        "file": course.build_file(task.game) if task.kind.step else task.file_name,
        "start": None if start == course.script(task.game) else start,
        "given": task.function and course.function(task).given(task.number).text,
        "html": pages.task_html(task),
    }
