"""The files that lie beside a pupil's script, and their copies in a run's folder."""

import gc
import io
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any
from weakref import WeakSet

from turtleclub.checker.verdict import Problem

MAX_FILES, MAX_BYTES = 50, 100_000_000
PICTURES = (".png", ".gif", ".jpg", ".jpeg")
_opened: WeakSet[IO[Any]] = WeakSet()


def clash(folder: Path) -> Problem | None:
    """Look for a file that Python would load in place of one of its own."""
    from gridkit import hidden_module

    if not (name := hidden_module(str(folder))):
        return None
    message = (
        f"There is a file called {name}.py in this folder. Python loads it "
        f"in place of the real {name}. Rename it, for example to my_{name}.py."
    )
    return Problem("file hides a module", message)


def named(source: str) -> set[str]:
    """Return all in a script that may be the whole name of a file."""
    # From every quote, since an apostrophe in a comment opens nothing.
    quoted = re.findall(r"""(?=(["'])((?:\\.|[^\\\n]){1,200}?)\1)""", source)
    modules = {f"{word}.py" for word in re.findall(r"(?:import|from) (\w+)", source)}
    return {re.sub(r"""\\(["'\\])""", r"\1", text) for _, text in quoted} | modules


def put_together(source: str, names: Iterable[str]) -> set[str]:
    """Return the names that start with a word of a script, as f"best{N}.txt" does."""
    words = set(re.findall(r"\w+", source))
    return {name for name in names if re.split(r"[\W\d_]", name)[0] in words}


def wanted(source: str, folder: Path) -> dict[str, Path]:
    """Return the files that a script names, by their names in its folder."""
    try:
        # A Mac may store an accent apart from its letter.
        there = {unicodedata.normalize("NFC", p.name): p for p in folder.iterdir()}
    except OSError:
        there = {}
    built = put_together(source, (name for name in there if not name.endswith(".py")))
    files: dict[str, Path] = {}
    room = MAX_BYTES
    for name in sorted(named(source)) + sorted(built):
        path = there.get(name, folder / name)
        try:
            inside = not Path(name).anchor and ".." not in Path(name).parts
            new = inside and name not in files
            if new and path.is_file() and path.stat().st_size <= room:
                files[name] = path
                room -= path.stat().st_size
        except (OSError, ValueError):
            continue  # Most text in quotes is no file name at all.
    return dict(list(files.items())[:MAX_FILES])


def open_file(*args: Any, **options: Any) -> IO[Any]:
    """A script's open()."""
    file: IO[Any] = open(*args, **options)  # noqa: SIM115
    _opened.add(file)
    return file


def close_files() -> None:
    """Close what earlier runs have left open, as the end of a program would."""
    for file in list(_opened):
        with suppress(OSError, ValueError):
            file.close()


def clear(folder: Path) -> None:
    """Empty a run's folder. Windows cannot delete a file while it is open."""
    close_files()
    for old in list(folder.iterdir()):
        try:
            _delete(old)
        except PermissionError:
            _close_all_in(folder)
            with suppress(PermissionError):
                _delete(old)


def _delete(path: Path) -> None:
    shutil.rmtree(path) if path.is_dir() else path.unlink()


def _close_all_in(folder: Path) -> None:
    """Find files that were opened in other ways, such as by pathlib or sqlite3."""
    for thing in gc.get_objects():
        with suppress(Exception):
            name = getattr(thing, "name", "") if isinstance(thing, io.IOBase) else ""
            there = os.path.isfile(name) if name else False
            inside = there and folder.resolve() in Path(name).resolve().parents
            if inside or type(thing).__module__ == "sqlite3":
                thing.close()
