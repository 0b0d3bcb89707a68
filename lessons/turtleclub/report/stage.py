"""Copy a script into a scratch folder, with all that lay beside it."""

import re
import shutil
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from turtleclub import places
from turtleclub.report import file_names
from turtleclub.report.handin import Place
from turtleclub.report.safe_text import fold
from turtleclub.report.tree import Node, Unreadable
from turtleclub.runner.folder import MAX_BYTES

PICTURE = re.compile(
    r"""^PICTURE *= *[rR]?(["'])([^"'\n]+)\1(?= *(#|$))""", re.MULTILINE
)


def without_lost_picture(code: str, folder: Path) -> tuple[str, str]:
    """Switch off a picture that Tk cannot open. Return the code, and that name.

    Or else a picture that was left at home would cost every other exercise.
    """
    found = PICTURE.search(code)
    if not found or found[2] == "cat.png":
        return code, ""
    for path in filter(Path.is_file, folder.rglob("*")):
        if fold(path.relative_to(folder).as_posix()) == fold(found[2]):
            with path.open("rb") as file:
                if file.read(4) in (b"\x89PNG", b"GIF8"):
                    return code, ""
    return code.replace(found[0], "PICTURE = None"), found[2]


def write(folder: Path, code: str) -> Path:
    """Save code under a name that nothing imports."""
    path = folder / "handed-in script.py"
    # A coding line has been obeyed already, and must now tell the truth.
    coding = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")
    path.write_bytes(coding.sub(r"\1utf-8", code).encode())
    if not (folder / "cat.png").exists():
        shutil.copy(places.GAMES / "cat.png", folder)  # Few will hand the cat in.
    return path


def copy_beside(
    script: Place, files: dict[Place, Node], folder: Path
) -> dict[str, Place]:
    """Copy a script's folder, small files first. Return the place of each copy."""
    home, room = script[:-1], MAX_BYTES
    beside = {
        "/".join(place[len(home) :]): place
        for place in sorted(files, key=lambda place: files[place].size)
        if place[: len(home)] == home and place != script
    }
    # A platform may have renamed me.png to me-1.png.
    renamed = {file_names.original(name): place for name, place in beside.items()}
    copied = {}
    for name, place in (beside | renamed | beside).items():
        node = files[place]
        if node.size <= room and _stays_inside(name) and _copy(node, folder / name):
            copied[name] = place
            room -= node.size
    return copied


def _stays_inside(name: str) -> bool:
    path = PureWindowsPath(name)  # The stricter kind: it knows both slashes.
    return not (path.anchor or ".." in path.parts or ":" in name)


def _copy(node: Node, target: Path) -> bool:
    with suppress(OSError, ValueError, Unreadable):
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as file:
            node.copy(file)
        return True
    return False
