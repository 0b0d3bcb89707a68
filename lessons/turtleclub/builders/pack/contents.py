"""What goes into the class pack."""

import json
from importlib import metadata
from pathlib import Path

from turtleclub import Refusal, course
from turtleclub.builders import pages, runtime
from turtleclub.builders.runtime import Files, inside, read
from turtleclub.course import edits, places, purpose
from turtleclub.work import saved

FILES = Path(__file__).parent / "files"
APACHE = Path(__file__).parents[1] / "site" / "files" / "Apache-2.0.txt"


def files(answers: bool) -> Files:
    """Return each file by its path in the pack's folder."""
    found = inside("lessons", pages.build(answers))
    found["START HERE.html"] = pages.single(
        read(FILES / "start.md").decode(), "lessons", answers
    )
    launcher = read(FILES / "launcher.py").partition(b"\n\n")[2]
    for name in saved.BUTTONS:
        text = read(FILES / name.replace(".py", ".txt"))
        found[name] = text.replace(b"{launcher}", launcher)
    support, scripts = _support(), _scripts(answers)
    for name, code in scripts.items():
        folder = name.rpartition("/")[0]
        found[name] = code.encode()
        found |= inside(folder, support)
        # The second stands in for the pupil's own picture, in the solutions.
        for picture in places.GAMES / "cat.png", FILES / "mine.png":
            if f'"{picture.name}"' in code:
                found |= inside(folder, {picture.name: read(picture)})
    found |= inside("checker", support)
    found |= inside("checker", runtime.tool("work"))
    prints = {name: saved.fingerprint(found[name]) for name in scripts}
    found[saved.RECORD] = json.dumps(prints, indent=0, sort_keys=True).encode()
    return found


def _scripts(answers: bool) -> dict[str, str]:
    scripts = {}
    for game in course.GAMES:
        scripts[f"{game}.py"] = scripts[f"originals/{game}.py"] = course.script(game)
        for task in course.in_order(game):
            scripts[saved.home(task)] = purpose.hand_out(task)
        if answers:
            scripts |= _solutions(game)
    for task in course.exercises(course.PROJECT):
        name = task.file_name
        scripts[name] = scripts[f"originals/{name}"] = course.start_code(task)
        if answers:
            scripts[f"solutions/{name}"] = course.finished_code(task)
    return scripts


def _solutions(game: str) -> dict[str, str]:
    scripts, together = {}, course.script(game)
    for task in course.exercises(game):
        name = f"{game}_{task.number:02}_{task.name.replace('-', '_')}"
        scripts[f"solutions/{name}.py"] = course.finished_code(task)
        if task.kind.shared:
            together = edits.apply(together, course.solution(task))
    return {**scripts, f"solutions/{game}_all.py": together}


def _support() -> Files:
    """Return the two packages that a script needs beside it, with their licenses."""
    # freegames' own picture would be in each copy, and no game here uses it.
    code = {
        n: data for n, data in runtime.libraries().items() if not n.endswith(".gif")
    }
    return code | {
        "gridkit/LICENSE.txt": _license("turtleclub", places.GAMES.parent / "LICENSE"),
        "freegames/LICENSE.txt": _license("freegames"),
        "freegames/Apache-2.0.txt": read(APACHE),
    }


def _license(project: str, in_checkout: Path | None = None) -> bytes:
    if in_checkout and in_checkout.is_file():
        return read(in_checkout)
    for installed in metadata.distributions(name=project):
        for name in "LICENSE", "licenses/LICENSE":
            if text := installed.read_text(name):
                return text.encode()
    raise Refusal(
        f"I may not pack {project} without its license, and I cannot find that. "
        f"Install {project} again with pip."
    )
