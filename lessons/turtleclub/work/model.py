"""A pupil's work, the same whether it is from a zip, a folder or a browser."""

import base64
import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from turtleclub.work import manifest
from turtleclub.work.manifest import GONE, Entry, History, Manifest, Tick, key


@dataclass(frozen=True)
class File:
    path: str
    data: bytes
    entry: Entry = field(default_factory=Entry)

    @cached_property
    def version(self) -> str:
        return manifest.version(self.path, self.data)

    @property
    def is_untouched(self) -> bool:
        """Code as we handed it out is no version of the pupil's."""
        return self.version == self.entry.untouched


@dataclass(frozen=True)
class Proof:
    """What earned a tick: the script and all that it opened, as they were then."""

    script: str = ""  # Empty for a tick from release 1.0, which kept no code.
    files: dict[str, bytes] = field(default_factory=dict)
    handed_out: tuple[str, ...] = ()


@dataclass
class Work:
    name: str = ""
    ids: list[str] = field(default_factory=list)  # Works that share one are one's.
    place: dict[str, str] = field(default_factory=dict)
    files: dict[str, File] = field(default_factory=dict)  # By key(), as is the history.
    ticks: dict[str, Proof] = field(default_factory=dict)
    history: History = field(default_factory=dict)
    noted: dict[str, str] = field(default_factory=dict)  # See Manifest.

    @property
    def own_files(self) -> list[File]:
        return [file for file in self.files.values() if not file.is_untouched]

    @property
    def is_empty(self) -> bool:
        return not (self.own_files or self.ticks)

    def is_of(self, ids: Iterable[str]) -> bool:
        return not set(self.ids).isdisjoint(ids)

    def stamp(self, gone: Iterable[str] = ()) -> None:
        """Bring the history up to date. `gone` are the keys of deleted files."""
        now = {key(file.path): file.version for file in self.own_files}
        for name, version in (dict.fromkeys(gone, GONE) | now).items():
            if self.history.get(name, [])[-1:] != [version]:
                self.history[name] = [*self.history.get(name, []), version]

    def past(self, name: str) -> list[str]:
        """Return a file's versions, or none if this work has no word on it.

        A file may be missing, or as it was handed out, though nobody deleted it.
        """
        versions, file = self.history.get(name, []), self.files.get(name)
        known = versions[-1:] == [GONE] or (file and not file.is_untouched)
        return versions if known else []

    @classmethod
    def of(cls, listed: Manifest, stored: Mapping[str, bytes]) -> "Work":
        work = cls(listed.name, listed.ids, listed.place, history=dict(listed.history))
        work.noted = listed.noted
        for path, entry in listed.files.items():
            work.files[key(path)] = File(path, stored[path], entry)
        for task, tick in listed.ticks.items():
            files = {name: stored[path] for name, path in tick.files.items()}
            work.ticks[task] = Proof(tick.script, files, tick.handed_out)
        work.stamp()  # It may have been edited by hand, or have no history.
        return work

    def laid_out(self) -> tuple[Manifest, dict[str, bytes]]:
        """Return a manifest, and what lies at its paths. Nothing is stored twice."""
        listed = Manifest(self.name, self.ids, self.place, history=self.history)
        listed.noted = self.noted
        listed.files = {file.path: file.entry for file in self.files.values()}
        stored = {file.path: file.data for file in self.files.values()}
        # An edit of an unzipped file must not change the code of a tick.
        paths = {data: p for p, data in stored.items() if not SCRIPT.fullmatch(p)}
        for task, proof in sorted(self.ticks.items()):
            listed.ticks[task] = Tick(proof.script, {}, proof.handed_out)
            for name, data in proof.files.items():
                if data not in paths:
                    paths[data] = kept_path(name, data)
                listed.ticks[task].files[name], stored[paths[data]] = paths[data], data
        return listed, stored

    def to_json(self) -> dict[str, Any]:
        listed, stored = self.laid_out()
        data = {path: base64.b64encode(each).decode() for path, each in stored.items()}
        return {"manifest": listed.to_json(), "stored": data}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Work":
        stored = {path: base64.b64decode(it) for path, it in data["stored"].items()}
        return cls.of(manifest.parse(json.dumps(data["manifest"]).encode()), stored)


# Editors also leave game.py.txt, or no ending at all.
SCRIPT = re.compile(r"(.*/)?([^./]+|[^./][^/]*\.pyw?(\.txt)?)", re.IGNORECASE)


def kept_path(name: str, data: bytes) -> str:
    ending = re.search(r"\.[a-zA-Z0-9]{1,7}$", name)
    return f"{manifest.TICKS}{manifest.checksum(data)}{ending[0] if ending else ''}"


def new_id() -> str:
    return os.urandom(8).hex()
