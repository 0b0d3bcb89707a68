"""What goes into the class pack."""

import json
import re
from pathlib import Path

from turtleclub import course, language, places
from turtleclub.builders import pages, runtime
from turtleclub.builders.runtime import Files, inside, read
from turtleclub.builders.translating import sources
from turtleclub.course import edits, purpose
from turtleclub.messages import looked_up
from turtleclub.work import manifest, sharing, shipped

FILES = Path(__file__).parent / "files"
DATE = (2020, 1, 1, 12, 0, 0)  # Any fixed date: a zip must be the same each time.


def files(answers: bool) -> Files:
    """Return each file by its path in the pack's folder."""
    found = inside("lessons", pages.build(answers))
    found["START HERE.html"] = pages.single(
        read(FILES / "start.md").decode(), "lessons", answers
    )
    launcher = read(FILES / "launcher.py").partition(b"\n\n")[2]
    for name in shipped.BUTTONS:
        text = read(FILES / name.replace(".py", ".txt"))
        found[name] = _translated(
            text.replace(b"{launcher}", launcher).decode()
        ).encode()
    speaks = language.current()
    # An English pack has these too, so that it can take the place of another.
    support = runtime.libraries() | {
        "gridkit/languages/default": b""
        if speaks == language.ENGLISH
        else speaks.encode(),
        "gridkit/languages/mistakes.mo": language.compiled(
            speaks, language.MESSAGES, dict(sources.in_toolbox())
        ),
    }
    handouts: Files = {}
    for name, code in _scripts(answers).items():
        folder = name.rpartition("/")[0]
        # Nobody works in a solution, so it need not wait for the first F5.
        into = found if folder == "solutions" else handouts
        into[name] = code.encode()
        found |= inside(folder, support)
        # The second stands in for the pupil's own picture, in the solutions.
        for picture in places.GAMES / "cat.png", FILES / "mine.png":
            if f'"{picture.name}"' in code:
                into |= inside(folder, {picture.name: read(picture)})
    found |= inside("checker", support)
    found |= inside("checker", runtime.tool("work"))
    if speaks != language.ENGLISH:
        messages = f"checker/turtleclub/lessons/locale/{speaks}/messages.mo"
        found[messages] = language.compiled(speaks, language.MESSAGES)
    found[shipped.HANDOUTS] = zipped(handouts)
    versions = {n: manifest.version(n, it) for n, it in (found | handouts).items()}
    listing = json.dumps(versions, indent=0, sort_keys=True).encode()
    found[shipped.LISTS.replace("*", f"-{manifest.checksum(listing)}")] = listing
    return found


def _translated(launcher: str) -> str:
    """What it prints stays in English too, since START HERE.html quotes that."""

    def each(found: re.Match[str]) -> str:
        words = looked_up(found[0]).replace("\\", "/").replace('"', "'")
        if words == found[0].replace('"', "'"):
            return found[0]
        return words if found.start() == len('"""') else f"{words}\\n{found[0]}"

    return sources.LAUNCHER.sub(each, launcher)


def zipped(files: Files) -> bytes:
    return sharing.zipped(files, DATE, level=9)


def _scripts(answers: bool) -> dict[str, str]:
    scripts = {}
    for game in course.GAMES:
        scripts[f"{game}.py"] = course.script(game)  # Each can still be played.
        if game not in course.taught():
            continue
        if course.has_starter(game):
            scripts[course.build_file(game)] = course.starter(game)
        for task in course.in_order(game):
            scripts[shipped.home(task)] = purpose.hand_out(task)
        if answers:
            scripts |= _solutions(game)
    for task in filter(course.is_taught, course.exercises(course.PROJECT)):
        name = task.file_name
        scripts[name] = course.start_code(task)
        if answers:
            scripts[f"solutions/{name}"] = course.finished_code(task)
    return scripts


def _solutions(game: str) -> dict[str, str]:
    scripts, together = {}, course.script(game)
    for task in course.exercises(game):
        name = f"{game}_{task.number:02}_{task.name.replace('-', '_')}"
        scripts[f"solutions/{name}.py"] = course.finished_code(task)
        if task.kind.shared and not task.recipe:
            together = edits.apply(together, course.solution(task))
    return {**scripts, f"solutions/{game}_all.py": together}
