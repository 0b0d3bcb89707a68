"""Write a game into a zip that runs with nothing installed but Python."""

import ast
import io
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from turtleclub import Refusal
from turtleclub.messages import tr

Files = dict[str, bytes]
MOST_BYTES = 20_000_000
READ_ME = """How to play

1. Unzip all of this. On Windows: right-click the zip, and pick Extract All.
2. Open {name} in IDLE or Thonny, and press F5. Or type: python "{name}"

You need Python 3.10 or later, with tkinter. The one from python.org has it.
The game uses the two folders beside it, so keep them together.
"""


def _names_in(code: bytes) -> set[str]:
    """Return each text in some code, and the file of each module that it imports."""
    found = set()
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                found.add(node.value.replace("\\", "/").removeprefix("./"))
            elif isinstance(node, ast.alias | ast.ImportFrom):
                name = node.name if isinstance(node, ast.alias) else node.module
                found.add(f"{name}".replace(".", "/") + ".py")
    return found


def needed(path: Path, code: bytes, opened: Iterable[str]) -> Files:
    """Return the files beside a script that it has opened in play, or that it names.

    Play may not reach a win and its sound. The whole folder would hold other work.
    """
    found: Files = {}
    waiting, top = [*opened, *_names_in(code)], path.parent.resolve()
    for name in waiting:
        with suppress(OSError, ValueError):
            file = (top / name).resolve()
            name = file.relative_to(top).as_posix()
            if name not in found and name != path.name and file.is_file():
                if file.stat().st_size + sum(map(len, found.values())) > MOST_BYTES:
                    raise Refusal(
                        tr(
                            "With {name}, your game is too big to share. "
                            "Its files may have {most} MB in all.",
                            name=name,
                            most=MOST_BYTES // 10**6,
                        )
                    )
                found[name] = file.read_bytes()
                waiting += _names_in(found[name]) if name.endswith(".py") else []
    return dict(sorted(found.items()))


def libraries() -> Files:
    """Return gridkit and freegames, as a class pack or the playground has them."""
    found = {}
    for name in "gridkit", "freegames":
        spec = find_spec(name)
        assert spec and spec.origin
        folder = Path(spec.origin).parent
        for path in [*folder.rglob("*.py"), *folder.rglob("*.txt")]:
            found[path.relative_to(folder.parent).as_posix()] = path.read_bytes()
    return found


def bundle(name: str, code: bytes, files: Files) -> bytes:
    """Return the zip. The same game always gives the same bytes."""
    stem = Path(name).name.partition(".")[0] or "game"
    words = tr(READ_ME, name=f"{stem}.py").replace("\n", "\r\n")
    files = {tr("How to play.txt"): words.encode(), **files, f"{stem}.py": code}
    return zipped({f"{stem}/{path}": data for path, data in files.items()})


def zipped(
    files: Files,
    date: tuple[int, int, int, int, int, int] = (1980, 1, 1, 0, 0, 0),
    level: int | None = None,
) -> bytes:
    """The same files give the same bytes, whenever they are zipped."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name, date)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # Unix, rw.
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED, level)
    return buffer.getvalue()
