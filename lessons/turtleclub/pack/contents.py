"""What goes into the class pack."""

import ast
import json
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from turtleclub import Refusal, course, edits, pages, places
from turtleclub.pack import saved

FILES = Path(__file__).parent / "files"
TOOL = Path(__file__).parents[1]
CHECKER = ["*.py", "checker/*.py", "paper/*.py", "paper/*.txt"]
CHECKER += ["pack/__init__.py", "pack/dialog.py", "pack/saved.py"]
Files = dict[str, bytes]


def files(answers: bool) -> Files:
    """Return each file by its path in the pack's folder."""
    found = _inside("lessons", pages.build(answers))
    found["START HERE.html"] = pages.single(
        _read(FILES / "start.md").decode(), "lessons", answers
    )
    found["check.py"] = _read(FILES / "check.py")
    support, scripts = _support(), _scripts(answers)
    for name, code in scripts.items():
        folder = name.rpartition("/")[0]
        found[name] = code.encode()
        found |= _inside(folder, support)
        if "cat.png" in code:
            found |= _inside(folder, _take(places.GAMES, "cat.png"))
    found |= _inside("checker", support)
    found |= _inside("checker/turtleclub", _checker())
    prints = {name: saved.fingerprint(found[name]) for name in scripts}
    found[saved.RECORD] = json.dumps(prints, indent=0, sort_keys=True).encode()
    return found


def _scripts(answers: bool) -> dict[str, str]:
    scripts = {}
    for game in course.GAMES:
        scripts[f"{game}.py"] = scripts[f"originals/{game}.py"] = course.script(game)
        for task in course.steps(game):
            scripts[saved.home(task)] = course.finished_code(task)
        for task in course.exercises(game):
            if task.kind != "exercise":
                scripts[saved.home(task)] = course.start_code(task)
        if answers:
            scripts |= _solutions(game)
    return scripts


def _solutions(game: str) -> dict[str, str]:
    scripts, together = {}, course.script(game)
    for task in course.exercises(game):
        name = f"{game}_{task.number:02}_{task.name.replace('-', '_')}"
        scripts[f"solutions/{name}.py"] = course.finished_code(task)
        if task.kind == "exercise":
            together = edits.apply(together, course.solution(task))
    return {**scripts, f"solutions/{game}_all.py": together}


def _support() -> Files:
    """Return the two packages that a script needs beside it."""
    gridkit = _take(_package("gridkit"), "**/*.py", "languages/*.txt")
    gridkit["LICENSE.txt"] = _license("turtleclub", places.GAMES.parent / "LICENSE")
    freegames = _take(_package("freegames"), "__init__.py", "utils.py")
    freegames["LICENSE.txt"] = _license("freegames")
    return _inside("gridkit", gridkit) | _inside("freegames", freegames)


def _checker() -> Files:
    """Return the checker, laid out as places.py expects an installed one."""
    found = _take(TOOL, *CHECKER) | _inside("games", _take(places.GAMES, "cat.png"))
    for game in course.GAMES:
        folder = places.LESSONS / game
        lesson = _take(folder, "build.md", "exercises.md") | _checks(folder)
        found |= _inside(f"lessons/{game}", lesson)
        found[f"games/{game}.py"] = course.script(game).encode()
    return found


def _checks(folder: Path) -> Files:
    """Return a lesson's checks, and what they import. The rest may hold answers."""
    found: Files = {}
    wanted = ["checks", "step_checks"]
    while wanted:
        for name, code in _take(folder, f"{wanted.pop()}.py").items():
            for node in ast.walk(ast.parse(code)) if name not in found else []:
                if isinstance(node, ast.ImportFrom) and node.level:
                    names = [alias.name for alias in node.names]
                    wanted += [node.module] if node.module else names
            found[name] = code
    return found


def _package(name: str) -> Path:
    spec = find_spec(name)
    if not spec or not spec.origin:
        raise Refusal(f"The pack needs {name}, and it is not installed.")
    return Path(spec.origin).parent


def _license(project: str, in_checkout: Path | None = None) -> bytes:
    if in_checkout and in_checkout.is_file():
        return _read(in_checkout)
    for installed in metadata.distributions(name=project):
        for name in "LICENSE", "licenses/LICENSE":
            if text := installed.read_text(name):
                return text.encode()
    raise Refusal(
        f"I may not pack {project} without its license, and I cannot find that. "
        f"Install {project} again with pip."
    )


def _take(folder: Path, *patterns: str) -> Files:
    return {
        path.relative_to(folder).as_posix(): _read(path)
        for pattern in patterns
        for path in folder.glob(pattern)
    }


def _read(path: Path) -> bytes:
    """Read a file, with the same line ends however it was checked out."""
    data = path.read_bytes()
    return data if path.suffix == ".png" else data.replace(b"\r\n", b"\n")


def _inside(folder: str, found: Files) -> Files:
    return {f"{folder}/{name}".lstrip("/"): data for name, data in found.items()}
