"""The one list of what runs on a pupil's machine, for the pack and the site.

Only what is named here goes in, so no answer and no builder can slip in with it.
"""

from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from turtleclub import Refusal, course, language, places
from turtleclub.builders import own_course
from turtleclub.checker import recipes
from turtleclub.messages import tr

Files = dict[str, bytes]
LIBRARIES = {"freegames": "__init__.py utils.py", "gridkit": "**/*.py **/*.txt"}
TOOL = """
__init__.py console.py language.py messages.py places.py course/*.py paper/*.py
paper/*.txt advice/*.py runner/*.py checker/*.py replay/*.py replay/*.html
"""
# The rules of a pupil's work, which the browser needs too.
WORK = "__init__ archive joining manifest model sharing ticks"
APACHE = Path(__file__).parent / "site" / "files" / "Apache-2.0.txt"
LESSON = "build.md exercises.md starter*.py checks/*.py"


def libraries() -> Files:
    """Return the two packages that a script needs beside it, with their licenses."""
    found: Files = {}
    for name, patterns in LIBRARIES.items():
        found |= inside(name, take(package(name), patterns))
    for name in language.known(language.GAMES)[1:]:
        lines = [f"{a} -> {b}\n" for a, b in language.of_the_games(name).items()]
        found[f"gridkit/languages/{name}.txt"] = "".join(lines).encode()
    return found | {
        "gridkit/LICENSE.txt": license_of(
            "turtleclub", places.GAMES.parent / "LICENSE"
        ),
        "freegames/LICENSE.txt": license_of("freegames"),
        "freegames/Apache-2.0.txt": read(APACHE),
    }


def license_of(project: str, in_checkout: Path | None = None) -> bytes:
    if in_checkout and in_checkout.is_file():
        return read(in_checkout)
    for installed in metadata.distributions(name=project):
        for name in "LICENSE", "licenses/LICENSE":
            if text := installed.read_text(name):
                return text.encode()
    raise Refusal(
        tr(
            "I may not pack {project} without its license, and I cannot find that. "
            "Install {project} again with pip.",
            project=project,
        )
    )


def verify() -> None:
    """Raise a Fault now, for any that a pupil would meet later."""
    own_files: dict[str, course.Task] = {}
    for game in course.LESSONS:
        for task in course.in_order(game):
            recipes.check_for(task)
            course.finished_code(task)
            line = course.line_for(task)
            if task.kind.own_file and own_files.setdefault(line, task) != task:
                raise task.section.fault(
                    tr("{key} has this name too.", key=own_files[line].key)
                )


def tool(front_end: str) -> Files:
    """Return the checker, with `work` or `playground`, laid out as if installed."""
    verify()
    rules = " ".join(f"work/{name}.py" for name in WORK.split())
    found = take(package("turtleclub"), f"{TOOL} {rules} {front_end}/*.py")
    found |= inside("games", take(places.GAMES, "*.py *.png"))
    for game in course.LESSONS:
        found |= inside(f"lessons/{game}", take(places.LESSONS / game, LESSON))
    for name in language.known(language.WORDS)[1:]:
        found[f"lessons/locale/{name}/words.mo"] = language.compiled(
            name, language.WORDS
        )
    own = f"lessons/{places.SHIPPED_COURSE.name}"
    return inside("turtleclub", found | inside(own, own_course.for_the_checker()))


def package(name: str) -> Path:
    spec = find_spec(name)
    if not spec or not spec.origin:
        raise Refusal(
            tr("{name} is missing. Type: python -m pip install {name}", name=name)
        )
    return Path(spec.origin).parent


def take(folder: Path, patterns: str) -> Files:
    return {
        path.relative_to(folder).as_posix(): read(path)
        for pattern in patterns.split()
        for path in sorted(folder.glob(pattern))
    }


def read(path: Path) -> bytes:
    """Read a file, with the same line ends however it was checked out."""
    data = path.read_bytes()
    return data if path.suffix in (".png", ".gif") else data.replace(b"\r\n", b"\n")


def inside(folder: str, found: Files) -> Files:
    return {f"{folder}/{name}".lstrip("/"): data for name, data in found.items()}
