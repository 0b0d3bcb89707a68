"""A scratch copy of a pupil's whole folder, in which their program runs.

The folder may be as big as Downloads. So each file is at first only an empty stand-in,
and gets its bytes at the moment when the program opens it. This also
tells which files a program needs. It stops accidents, and is no sandbox.
"""

import gc
import io
import os
import shutil
import sys
import tempfile
import unicodedata
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import gridkit
from turtleclub.advice.problem import Problem
from turtleclub.messages import say
from turtleclub.paper.helpers import OURS
from turtleclub.runner.guard import Stop, close_files

MAX_BYTES = 100_000_000  # Of the files that one program opens.
MAX_LISTED = 1000  # Files past these can be opened, but do not show in a listing.
MAX_STAND_IN = 100_000  # Bytes. Some disks would take time over a bigger empty file.
MADE_BY_HAND = ".py", ".png", ".gif", ".jpg", ".jpeg", ".wav"  # No game saves these.
WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# Each event that may change a file, with how many of its arguments are such files.
CHANGES = {"os.remove": 1, "os.rmdir": 1, "os.mkdir": 1, "os.truncate": 1}
CHANGES |= {"os.rename": 2, "shutil.rmtree": 1, "sqlite3.connect": 1, "open": 1}
OUTSIDE = (
    "This changes a file outside my copy of your game, and I never "
    'change your files. Use a plain name, such as "best.txt".'
)
TOO_BIG = "I cannot open {name}. I check programs whose files have up to {most} MB."
_watched: list["Copy | None"] = [None]  # The last one counts.


def clash(folder: Path) -> Problem | None:
    """Look for a file that Python would load in place of one of its own."""
    if not (name := gridkit.hidden_module(str(folder))):
        return None
    sentence = (
        "There is a file called {name}.py in this folder. Python loads it "
        "in place of the real {name}. Rename it, for example to my_{name}.py."
    )
    return Problem("file hides a module", say(sentence, name=name))


def walk(home: Path) -> Iterator[Path]:
    """Yield the files and folders that are a pupil's, the nearest first."""
    waiting = deque([home])
    while waiting:
        try:
            paths = sorted(waiting.popleft().iterdir(), key=_code_first)
        except OSError:
            continue
        for path in paths:
            if path.name.startswith(".") or path.name in (*OURS, "__pycache__"):
                continue
            if not os.path.isdir(path):
                yield path
            elif not path.is_symlink() and not os.path.exists(path / "pyvenv.cfg"):
                yield path
                waiting.append(path)


def _code_first(path: Path) -> tuple[bool, str]:
    return path.suffix != ".py", path.name


class Copy:
    """`home` is only ever read. With `any_case`, me.png opens Me.PNG too."""

    def __init__(self, home: Path, path: Path, any_case: bool = False) -> None:
        self.path = path
        self.used: set[str] = set()  # The files of `home` that any run has opened.
        self.saved = True  # Does it have the files that a program may have saved?
        self._home, self._any_case = home, any_case
        self._listed = {
            self._key(each.relative_to(home).as_posix()): each
            for each in islice(walk(home), MAX_LISTED)
        }
        self._settled: set[str] = set()  # Those that are fetched, or the program's.
        self._swapped: dict[str, str] = {}
        self._bytes, self._with_saved = 0, True
        self._state: bool | None = None  # What fill() last got. None after a change.

    def _key(self, name: str) -> str:
        name = unicodedata.normalize("NFC", name)  # A Mac may keep accents apart.
        return name.casefold() if self._any_case else name

    def fill(self, saved: bool = True) -> None:
        """Become like the pupil's folder again, with or without what was saved."""
        saved = saved and self.saved
        if self._state is saved:
            return
        with _watching(None):
            self._clear()
            self._settled, self._bytes, self._state = set(), 0, saved
            self._with_saved = saved
            for original in self._listed.values():
                name = original.relative_to(self._home).as_posix()
                with suppress(OSError):
                    self._stand_in(original, unicodedata.normalize("NFC", name))
            for name, text in self._swapped.items():
                (self.path / name).write_text(text, "utf-8")
                self._settled.add(name)

    def _stand_in(self, original: Path, name: str) -> None:
        if original.is_dir():
            (self.path / name).mkdir()
        elif original.is_file() and self._has(name):
            with (self.path / name).open("wb") as file:
                file.truncate(min(original.stat().st_size, MAX_STAND_IN))

    def _has(self, name: str) -> bool:
        return self._with_saved or name.lower().endswith(MADE_BY_HAND)

    def swap(self, name: str, text: str | None) -> None:
        """From the next fill() on, have other text in one file. None ends that."""
        self._swapped = {} if text is None else {name: text}
        self._state = None

    def opening(self, path: str, event: str, changing: bool) -> None:
        """Get ready for the program to use this path."""
        paths = [Path(path)]
        if event in ("os.rename", "shutil.rmtree"):
            paths += Path(path).rglob("*")
        if changing:
            self._state = None
        with _watching(None):
            for each in paths:
                self._fetch(each.relative_to(self.path).as_posix())

    def _fetch(self, name: str) -> None:
        original = self._listed.get(self._key(name), self._home / name)
        if name in self._settled or not (self._has(name) and os.path.isfile(original)):
            return
        size = original.stat().st_size
        if self._bytes + size > MAX_BYTES:
            message = say(TOO_BIG, name=name, most=MAX_BYTES // 10**6)
            raise Stop(Problem("files too big", message))
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, self.path / name)
        self._bytes += size
        self._settled.add(name)
        self.used.add(original.relative_to(self._home).as_posix())

    def _clear(self) -> None:
        """Windows cannot delete a file while it is open."""
        close_files()
        os.chdir(self.path)
        for old in list(self.path.iterdir()):
            try:
                _delete(old)
            except PermissionError:
                _close_all_in(self.path)
                with suppress(PermissionError):
                    _delete(old)


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()


def _close_all_in(folder: Path) -> None:
    """Find files that were opened in other ways, such as by pathlib or sqlite3."""
    for thing in gc.get_objects():
        with suppress(Exception):
            name = getattr(thing, "name", "") if isinstance(thing, io.IOBase) else ""
            there = os.path.isfile(name) if name else False
            inside = there and folder in Path(name).resolve().parents
            if inside or type(thing).__module__ == "sqlite3":
                thing.close()


@contextmanager
def copy_of(home: Path, any_case: bool = False) -> Iterator[Copy]:
    """While this lasts, each change to a file outside the copy is refused."""
    _start_auditing()
    before, usual = os.getcwd(), sys.dont_write_bytecode
    scratch = tempfile.TemporaryDirectory
    with _watching(None), scratch(ignore_cleanup_errors=True) as name:
        copy = Copy(home, Path(os.path.realpath(name)), any_case)
        sys.dont_write_bytecode = True  # An import would write outside the copy.
        try:
            with _watching(copy):
                yield copy
        finally:
            close_files()
            os.chdir(before)
            sys.dont_write_bytecode = usual


@contextmanager
def _watching(copy: Copy | None) -> Iterator[None]:
    _watched.append(copy)
    try:
        yield
    finally:
        _watched.pop()


@cache
def _start_auditing() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event not in CHANGES or not (copy := _watched[-1]):
        return
    changing = event != "open" or bool(args[2] & WRITING)
    for given in args[: CHANGES[event]]:
        if isinstance(given, int) or given in (os.devnull, ":memory:"):
            continue
        find = os.path.realpath if changing else os.path.abspath
        path = find(os.fsdecode(given))
        if (path + os.sep).startswith(f"{copy.path}{os.sep}"):
            copy.opening(path, event, changing)
        elif changing:
            raise Stop(Problem("writes outside its folder", say(OUTSIDE)))
