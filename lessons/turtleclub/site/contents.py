"""What the playground is given: the Python files, and the tasks of the course."""

import sysconfig
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from turtleclub import Refusal, course, pages, places
from turtleclub.checker import wording

STDLIB = Path(sysconfig.get_path("stdlib"))
# Only what is named here goes in, so no answer can slip in with it.
PACKAGES = {
    "freegames": "__init__.py utils.py",
    "gridkit": "*.py bots/*.py languages/*.txt",
    "turtleclub": """
        __init__.py course.py edits.py places.py checker/*.py paper/*.py paper/*.txt
        site/frames.py site/home.py site/live.py site/session.py
    """,
}


def python_files() -> dict[str, bytes]:
    """Return each file by its place under site-packages."""
    paths = {"turtle.py": STDLIB / "turtle.py"}  # Pyodide leaves it out.
    if not paths["turtle.py"].is_file():
        raise Refusal(
            "This Python has no turtle.py, and the site needs a copy of it.\n"
            "Install Python's tkinter package, or get Python from python.org."
        )
    for package, patterns in PACKAGES.items():
        spec = find_spec(package)
        if not spec or not spec.origin:
            raise Refusal(
                f"{package} is missing. Type: python -m pip install {package}"
            )
        paths |= _find(Path(spec.origin).parent, patterns, package)
    paths |= _find(places.GAMES, "*.py *.png", "turtleclub/games")
    for game in course.GAMES:
        under = f"turtleclub/lessons/{game}"
        paths |= _find(places.LESSONS / game, "*.py build.md exercises.md", under)
        paths.pop(f"{under}/figures.py", None)
    return {name: path.read_bytes() for name, path in sorted(paths.items())}


def _find(folder: Path, patterns: str, under: str) -> dict[str, Path]:
    return {
        f"{under}/{path.relative_to(folder).as_posix()}": path
        for pattern in patterns.split()
        for path in folder.glob(pattern)
    }


def tasks() -> dict[str, Any]:
    """Return each game with its script and its tasks, for web/tasks.js."""
    return {
        game: {
            "title": title,
            "script": course.script(game),
            "tasks": [_task(t) for t in course.steps(game) + course.exercises(game)],
        }
        for game, title in course.TITLES.items()
    }


def _task(task: course.Task) -> dict[str, Any]:
    start = course.start_code(task)
    return {
        "name": task.name,
        "kind": task.kind,
        "number": task.number,
        "heading": wording.heading(task).replace("*", "★"),
        # All the steps of a game grow one file.
        "file": f"my_{task.game}.py" if task.kind == "step" else task.file_name,
        "start": None if start == course.script(task.game) else start,
        "html": pages.task_html(task),
    }
