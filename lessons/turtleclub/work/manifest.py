"""What a hand-in says about itself. docs/hand-in.md defines the format."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import PurePosixPath
from typing import Any, TypeVar

from turtleclub.messages import say, tr

NAME, TICKS, FORMAT = "turtleclub.json", "ticks/", 1
MAX_BYTES, MAX_NAME, MAX_PATH = 1_000_000, 60, 200
LATEST = 10**13  # A time in the 23rd century. Every system can give it to a file.
FORBIDDEN = r'\x00-\x1f\x7f-\x9f\ud800-\udfff\\/:*?"<>|'
PART = re.compile(rf"[^{FORBIDDEN}]*[^{FORBIDDEN}. ]")
GONE = ""  # In a history, the version of a file that has been deleted.
SAVE_AGAIN = say("Save your work again where you made it.")

T = TypeVar("T")
History = dict[str, list[str]]  # By key(): a file's versions. Today's is the last.


class Unusable(Exception):
    """A hand-in cannot be opened or written. The message is a whole sentence."""


@dataclass(frozen=True)
class Entry:
    changed: int = 0  # Milliseconds since 1970. It is shown, and decides nothing.
    handed_out: tuple[str, ...] = ()  # Such as "tiles/step1".
    untouched: str = ""  # The version that this file had when it was handed out.
    other: dict[str, Any] = field(default_factory=dict)  # The playground's own keys.

    def to_json(self) -> dict[str, Any]:
        facts = {"handed_out": self.handed_out, "untouched": self.untouched}
        return self.other | {"changed": self.changed} | _given(facts)


@dataclass(frozen=True)
class Tick:
    script: str = ""  # Empty for a tick from release 1.0, which kept no code.
    files: dict[str, str] = field(default_factory=dict)  # Where each name is stored.
    handed_out: tuple[str, ...] = ()


@dataclass
class Manifest:
    name: str = ""
    ids: list[str] = field(default_factory=list)
    place: dict[str, str] = field(default_factory=dict)
    files: dict[str, Entry] = field(default_factory=dict)
    ticks: dict[str, Tick] = field(default_factory=dict)
    history: History = field(default_factory=dict)
    noted: dict[str, str] = field(default_factory=dict)  # Answers, and help opened.

    def paths(self) -> set[str]:
        """Return each path at which something is stored."""
        kept = {path for tick in self.ticks.values() for path in tick.files.values()}
        return kept | set(self.files)

    def locate(
        self, names: Mapping[str, T], read: Callable[[T], bytes]
    ) -> dict[str, T]:
        """Return what lies at each path, if anything does.

        Zipping again can spoil a name, so a file is also known by its checksum.
        """
        found = {p: names[composed(p)] for p in self.paths() if composed(p) in names}
        lost = [
            path
            for path in self.files
            if path not in found and key(path) in self.history
        ]
        claimed = set(map(composed, found))
        spare = [name for name in names if lost and name not in claimed]
        sums = {version(name, read(names[name])): names[name] for name in spare}
        for path in lost:
            if (wanted := self.history[key(path)][-1]) in sums:
                found[path] = sums[wanted]
        return found

    def verify(self, found: Collection[str]) -> None:
        """Refuse a hand-in that, with files at these paths, is not whole."""
        if not self.name:
            raise Unusable(
                tr(
                    "It is damaged: it has no name in it. {save_again}",
                    save_again=SAVE_AGAIN,
                )
            )
        for path in sorted(self.paths().difference(found)):
            raise Unusable(
                tr(
                    "It is damaged: {path} is missing from it. {save_again}",
                    path=path,
                    save_again=SAVE_AGAIN,
                )
            )

    def to_json(self) -> dict[str, Any]:
        ticks = {
            task: _given(asdict(tick)) if tick.script else {"release": "1.0"}
            for task, tick in self.ticks.items()
        }
        files = {path: entry.to_json() for path, entry in self.files.items()}
        return {"format": FORMAT, **vars(self), "files": files, "ticks": ticks}


def _given(facts: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in facts.items() if value}


def composed(text: str) -> str:
    """A Mac may spell é as an e and an accent."""
    return unicodedata.normalize("NFC", text)


def key(path: str) -> str:
    """Most computers take paths with the same key for the same file."""
    return composed(path).lower()


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def version(path: str, data: bytes) -> str:
    """Name a file's contents. Code is the same with any editor's line ends."""
    if path.lower().endswith(".py"):
        data = re.sub(rb"\r\n?", b"\n", data.removeprefix(b"\xef\xbb\xbf"))
    return checksum(data)


def tidy(name: str) -> str:
    """Return a pupil's name with single spaces."""
    return " ".join(composed(name).split())


def is_path(path: str) -> bool:
    """Can every system store this path, and only inside the folder?"""
    return len(path) <= MAX_PATH and all(map(PART.fullmatch, path.split("/")))


def is_free(path: str) -> bool:
    """May one of the pupil's files have this path?"""
    return is_path(path) and path.lower().split("/")[0] not in (NAME, TICKS[:-1])


def in_the_way(paths: Collection[str]) -> list[str]:
    """Return those of these paths that are also the folder of another."""
    folders = {str(it) for path in paths for it in PurePosixPath(key(path)).parents}
    return [path for path in paths if key(path) in folders]


def parse(data: bytes) -> Manifest:
    if len(data) > MAX_BYTES:
        raise Unusable(
            tr(
                "It is too big: {file} has more than {most} MB.",
                file=NAME,
                most=MAX_BYTES // 10**6,
            )
        )
    try:
        return _manifest(json.loads(data))
    except (ValueError, KeyError, RecursionError):
        raise Unusable(
            tr("It is damaged: I cannot make sense of its {file}.", file=NAME)
        ) from None


def _a(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise ValueError(value)
    return value


def _texts(value: object) -> list[str]:
    return [_a(str, each) for each in _a(list, [] if value is None else value)]


def _manifest(data: Any) -> Manifest:
    if _a(int, _a(dict, data)["format"]) > FORMAT:
        raise Unusable(tr("It is from a newer Turtle Club. Open it with a newer one."))
    optional = "place", "history", "noted"
    place, history, noted = (_a(dict, data.get(it) or {}) for it in optional)
    manifest = Manifest(
        tidy(_a(str, data["name"])),
        _texts(data.get("ids")),
        {part: _a(str, place[part]) for part in ("task", "file") if place.get(part)},
        {path: _entry(each) for path, each in _a(dict, data["files"]).items()},
        {task: _tick(each) for task, each in _a(dict, data["ticks"]).items()},
        {key(path): _texts(each) for path, each in history.items() if each},
        {name: _a(str, each) for name, each in noted.items()},
    )
    if data["format"] != FORMAT or len(manifest.name) > MAX_NAME:
        raise ValueError(data)
    paths = manifest.files
    twins = len(set(map(key, paths))) < len(paths)
    if twins or in_the_way(paths) or not all(map(is_free, paths)):
        raise Unusable(
            tr("It is damaged: a file in it has a name that is not allowed.")
        )
    return manifest


def _entry(data: Any) -> Entry:
    other = dict(_a(dict, data))
    if not 0 <= _a(int, data["changed"]) <= LATEST:
        raise ValueError(data)
    _a(int, other.get("step") or 0)
    steps = tuple(_texts(other.pop("handed_out", None)))
    return Entry(
        other.pop("changed"), steps, _a(str, other.pop("untouched", "")), other
    )


def _tick(data: Any) -> Tick:
    if "script" not in _a(dict, data) and data["release"] == "1.0":
        return Tick()
    steps = tuple(_texts(data.get("handed_out")))
    tick = Tick(_a(str, data["script"]), _a(dict, data["files"]), steps)
    paths = [*tick.files, *[_a(str, path) for path in tick.files.values()]]
    if tick.script not in tick.files or not all(map(is_path, paths)):
        raise ValueError(data)
    return tick
