"""What the playground is given: the Python files, and the tasks of the course."""

import base64
import sys
import sysconfig
from pathlib import Path
from typing import Any, NamedTuple

from babel import Locale
from babel.localedata import locale_identifiers

from turtleclub import Refusal, course, language
from turtleclub.builders import pages, runtime
from turtleclub.checker import wording
from turtleclub.course import functions, purpose
from turtleclub.messages import tr
from turtleclub.work import shipped

STDLIB = Path(sysconfig.get_path("stdlib"))
# The class pack has these, and a pupil's files must run when unzipped into it.
TAKEN = "freegames", "gridkit", "turtleclub", *[name[:-3] for name in shipped.BUTTONS]


class Edition(NamedTuple):
    """What the site has for one language."""

    name: str  # In that language.
    folder: str
    pages: runtime.Files
    course: dict[str, Any]
    words: dict[str, Any]  # For web/translate.js. Empty for English.


def edition(answers: bool) -> Edition:
    """Return it for the language that is in use."""
    lessons = runtime.inside(
        pages.folder().rstrip("/"), pages.build(answers, playground=True)
    )
    locale = Locale.negotiate([language.current()], locale_identifiers())
    name = (locale and locale.display_name) or language.current()
    return Edition(
        name[0].upper() + name[1:], pages.folder(), lessons, course_data(), _words()
    )


def _words() -> dict[str, Any]:
    from turtleclub.builders.translating import sources

    if language.current() == language.ENGLISH:
        return {}
    catalog: Any = language.catalog()
    plurals = [catalog.plural(number) for number in range(200)]
    # One number for each form. A form that no small number takes is never asked for.
    samples = [
        plurals.index(it) if it in plurals else 0 for it in range(max(plurals) + 1)
    ]
    texts: dict[str, object] = {}
    for text, _ in sources.in_browser():
        if isinstance(text, str):
            texts[text] = catalog.gettext(text)
        else:
            texts[text[0]] = [catalog.ngettext(*text, number) for number in samples]
    python = language.compiled(language.current(), language.MESSAGES)
    return {
        "texts": texts,
        "plurals": plurals,
        "python": base64.b64encode(python).decode(),
    }


def python_files() -> runtime.Files:
    """Return each file by its place under site-packages."""
    turtle = runtime.take(STDLIB, "turtle.py")  # Pyodide leaves it out.
    if not turtle:
        raise Refusal(
            tr(
                "This Python has no turtle.py, and the site needs a copy of it.\n"
                "Install Python's tkinter package, or get Python from python.org."
            )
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
            "title": course.title(game),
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
