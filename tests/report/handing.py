"""Make what a class hands in."""

import io
import zipfile

from turtleclub import course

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


def tasks(kind):
    every = [t for g in course.GAMES for t in course.steps(g) + course.exercises(g)]
    return [task for task in every if task.kind == kind]


def first(kind):
    return tasks(kind)[0]
