"""What a hand-in says about itself. docs/hand-in.md defines the format."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import PurePosixPath
from typing import Any, TypeVar

from turtleclub import course
from turtleclub.course import Task

NAME, TICKS, FORMAT = "turtleclub.json", "ticks/", 1
MAX_BYTES, MAX_FILE_BYTES, MAX_NAME, MAX_PATH = 1_000_000, 5_000_000, 60, 200
LATEST = 10**13  # A time in the 23rd century. Every system can give it to a file.
FORBIDDEN = r'\x00-\x1f\x7f-\x9f\ud800-\udfff\\/:*?"<>|'
PART = re.compile(rf"[^{FORBIDDEN}]*[^{FORBIDDEN}. ]")

T = TypeVar("T")


class Unusable(Exception):
    """A hand-in cannot be opened or written. The message is a whole sentence."""


@dataclass(frozen=True)
class Entry:
    changed: int  # Milliseconds since 1970.
    handed_out: tuple[str, ...] = ()  # Such as "tiles/step1".
    other: dict[str, Any] = field(default_factory=dict)  # The playground's own keys.


@dataclass(frozen=True)
class Tick:
    script: str = ""  # Empty for a tick from release 1.0, which kept no code.
    files: dict[str, str] = field(default_factory=dict)  # Where each name is stored.


@dataclass
class Manifest:
    name: str = ""
    place: dict[str, str] = field(default_factory=dict)
    files: dict[str, Entry] = field(default_factory=dict)
    ticks: dict[str, Tick] = field(default_factory=dict)

    def paths(self) -> set[str]:
        """Return each path at which something is stored."""
        kept = {path for tick in self.ticks.values() for path in tick.files.values()}
        return kept | set(self.files)

    def verify(self, sizes: Mapping[str, int]) -> None:
        """Refuse a hand-in that, with files of these sizes, is not whole."""
        if not self.name:
            raise Unusable("It is damaged: it has no name in it.")
        for path in sorted(self.paths()):
            if path not in sizes:
                raise Unusable(f"It is damaged: {path} is missing from it.")
            if sizes[path] > MAX_FILE_BYTES:
                raise Unusable(
                    f"It is too big: {path} has more than {MAX_FILE_BYTES // 10**6} MB."
                )

    def lacks(self, key: str, tick: Tick) -> bool:
        """Would this tick be new here, or bring the code that the one here has not?"""
        return key not in self.ticks or bool(tick.script and not self.ticks[key].script)

    def first_step(self, path: str) -> Task | None:
        """Return step 1 of the game whose steps this file has earned or was given."""
        keys = [key for key, tick in self.ticks.items() if tick.script == path]
        keys += self.files[path].handed_out if path in self.files else ()
        for game in course.GAMES if keys else ():
            if any(step.key in keys for step in course.steps(game)):
                return course.steps(game)[0]
        return None

    def to_json(self) -> dict[str, Any]:
        ticks = {
            key: asdict(tick) if tick.script else {"release": "1.0"}
            for key, tick in self.ticks.items()
        }
        files = {
            path: entry.other
            | {"changed": entry.changed, "handed_out": entry.handed_out}
            for path, entry in self.files.items()
        }
        return {"format": FORMAT, **asdict(self), "files": files, "ticks": ticks}


def is_path(path: str) -> bool:
    """Can every system store this path, and only inside the folder?"""
    return len(path) <= MAX_PATH and all(map(PART.fullmatch, path.split("/")))


def is_free(path: str) -> bool:
    """May one of the pupil's files have this path?"""
    return is_path(path) and path.lower().split("/")[0] not in (NAME, TICKS[:-1])


def parse(data: bytes) -> Manifest:
    if len(data) > MAX_BYTES:
        raise Unusable(f"It is too big: {NAME} has more than {MAX_BYTES // 10**6} MB.")
    try:
        return _manifest(json.loads(data))
    except (ValueError, KeyError, RecursionError):
        raise Unusable(f"It is damaged: I cannot make sense of its {NAME}.") from None


def _a(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise ValueError(value)
    return value


def _manifest(data: Any) -> Manifest:
    if _a(int, _a(dict, data)["format"]) > FORMAT:
        raise Unusable("It is from a newer Turtle Club. Open it with a newer one.")
    place = _a(dict, data.get("place") or {})
    manifest = Manifest(
        _a(str, data["name"]).strip(),
        {key: _a(str, place[key]) for key in ("task", "file") if place.get(key)},
        {path: _entry(each) for path, each in _a(dict, data["files"]).items()},
        {key: _tick(each) for key, each in _a(dict, data["ticks"]).items()},
    )
    if data["format"] != FORMAT or len(manifest.name) > MAX_NAME:
        raise ValueError(data)
    taken = {path.lower() for path in manifest.files}
    taken -= {str(folder) for path in taken for folder in PurePosixPath(path).parents}
    if len(taken) < len(manifest.files) or not all(map(is_free, manifest.files)):
        raise Unusable("It is damaged: a file in it has a name that is not allowed.")
    return manifest


def _entry(data: Any) -> Entry:
    if not 0 <= _a(int, _a(dict, data)["changed"]) <= LATEST:
        raise ValueError(data)
    steps = _a(list, data.get("handed_out", []))
    other = {key: data[key] for key in data if key not in ("changed", "handed_out")}
    return Entry(data["changed"], tuple(_a(str, step) for step in steps), other)


def _tick(data: Any) -> Tick:
    if "script" not in _a(dict, data) and data["release"] == "1.0":
        return Tick()
    tick = Tick(_a(str, data["script"]), _a(dict, data["files"]))
    paths = [*tick.files, *[_a(str, path) for path in tick.files.values()]]
    if tick.script not in tick.files or not all(map(is_path, paths)):
        raise ValueError(data)
    return tick
