"""Make what a class hands in."""

import io
import json
import zipfile

from support.playing import PUZZLES
from turtleclub import course
from turtleclub.course import edits, purpose

WORK = course.script("tiles") + "# Changed.\n"


def lay_out(folder, files):
    """Write text or bytes by path. A path that ends in / is an empty folder."""
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir()
        else:
            path.write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def hand_in(name, files, /, ticks=(), handed_out=(), **changes):
    """Return a hand-in zip. A tick is a task, and its files with the script first."""
    entry = {"changed": 1772446500000, "handed_out": list(map(key, handed_out))}
    manifest = {"format": 1, "name": name, "files": dict.fromkeys(files, entry)}
    manifest["ticks"], stored = {}, {}
    for task, kept in dict(ticks).items():
        paths = {n: stored.setdefault(kept[n], f"ticks/{len(stored)}") for n in kept}
        tick = {"script": next(iter(kept)), "files": paths} if kept else None
        manifest["ticks"][key(task)] = tick or {"release": "1.0"}
    files = files | {path: data for data, path in stored.items()}
    return zipped({"turtleclub.json": json.dumps(manifest | changes), **files})


def key(task):
    return task.key


def going_on(step):
    """Return a catch-up file for the step before, in which this step is done too."""
    before = purpose.hand_out(course.steps(step.game)[step.number - 2])
    if not step.function:
        return edits.apply(before, course.solution(step))
    function = course.function(step)
    return before.replace(function.empty(step.number).text, function.text)


def tasks(kind):
    every = [t for g in PUZZLES for t in course.steps(g) + course.exercises(g)]
    return [task for task in every if task.kind.tag == kind]


def first(kind):
    return tasks(kind)[0]
