"""What a folder remembers: whose it is, its history, and the code of its ticks."""

import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from turtleclub import Refusal
from turtleclub.messages import tr
from turtleclub.work import archive, contents, disk, manifest, ticks
from turtleclub.work.contents import EARLIER
from turtleclub.work.manifest import Entry, Manifest, Tick, Unusable
from turtleclub.work.model import Proof, Work, kept_path, new_id

RECORD = f"{manifest.TICKS}record.json"
UNDO = f"{manifest.TICKS}undo.json"


class Record(Manifest):
    """A manifest in a file of its own, so that unzipping cannot replace it."""

    def __init__(self, top: Path) -> None:
        self.top, path = top, top / RECORD
        data = path.read_bytes() if path.is_file() else b""
        try:
            super().__init__(**vars(manifest.parse(data)) if data else {})
        except Unusable as reason:
            raise Refusal(
                tr(
                    "I cannot read your ticks in {path}. {reason}\n"
                    "To go on without them, rename that file.",
                    path=path,
                    reason=reason,
                )
            ) from None
        more = json.loads(data or b"{}")
        self.ids = self.ids or [new_id()]
        # These are checksums: of scripts that can earn no more as they are,
        self.checked: list[str] = more.get("checked", [])
        # of what we have put into EARLIER,
        self.earlier: list[str] = more.get("earlier", [])
        # and of manifests, or of release 1.1.0's zips, whose work has been here.
        self.zips: list[str] = more.get("zips", [])
        if "earlier" not in more:
            kept = filter(Path.is_file, (top / EARLIER).glob("**/*"))
            self.earlier = [manifest.checksum(each.read_bytes()) for each in kept]
        self._take_unzipped()
        self.ticks = {task: it for task, it in self.ticks.items() if self._has_code(it)}

    def _has_code(self, tick: Tick) -> bool:
        return not tick.script or (self.top / tick.files[tick.script]).is_file()

    def write(self) -> None:
        record = self.to_json()
        del record["top"]
        disk.replace(self.top / RECORD, json.dumps(record, indent=1).encode())

    def _take_unzipped(self) -> None:
        """Take in what a zip says that was unzipped here by hand."""
        with suppress(OSError, Unusable):
            data = (self.top / manifest.NAME).read_bytes()
            found = manifest.parse(data)
            is_ours = not self.name or not set(self.ids).isdisjoint(found.ids)
            if _long_checksum(data) in self.zips or not is_ours:
                return
            self.name = self.name or found.name
            self.ids = sorted({*self.ids, *(found.ids or [manifest.checksum(data)])})
            self.history = found.history | self.history
            self.noted = found.noted | self.noted
            for name, entry in found.files.items():
                past, path = found.history.get(manifest.key(name)), self.top / name
                now = path.is_file() and manifest.version(name, path.read_bytes())
                if past and past[-1] == now:
                    self.history[manifest.key(name)] = past
                self.remember(name, entry)
            for task, tick in found.ticks.items():
                if ticks.is_open(self.ticks, task) and self._has_code(tick):
                    self.add_tick(task, self._proof(tick, {}))
            self.zips.append(_long_checksum(data))

    def take_old_zips(self) -> None:
        """Release 1.1.0 kept no history. The zips that it met here are a start."""
        for path in self.top.glob("*.zip") if self.zips and not self.history else ():
            with suppress(OSError, Unusable):
                old = archive.read(path)
                if _long_checksum(path.read_bytes()) in self.zips:
                    self.ids = sorted({*self.ids, *old.ids})
                    for name, past in old.history.items():
                        known = self.history.get(name, [])
                        self.history[name] = list(dict.fromkeys(known + past))

    def remember(self, name: str, entry: Entry) -> None:
        """Note what a zip says of a file that has come from it."""
        # The file's own line must be the only word on this, or it would outlive it.
        if ticks.handed_out(contents.code(self.top / name)):
            entry = replace(entry, handed_out=())
        self.files[name] = entry

    def add_tick(self, task: str, proof: Proof) -> None:
        stored = {name: kept_path(name, data) for name, data in proof.files.items()}
        for name, path in stored.items():
            if not (self.top / path).is_file():
                disk.replace(self.top / path, proof.files[name])
        self.ticks[task] = Tick(proof.script, stored, proof.handed_out)

    def proofs(self) -> dict[str, Proof]:
        read: dict[str, bytes] = {}  # A photo may belong to many.
        return {task: self._proof(tick, read) for task, tick in self.ticks.items()}

    def _proof(self, tick: Tick, read: dict[str, bytes]) -> Proof:
        for path in set(tick.files.values()) - set(read):
            with suppress(OSError):
                read[path] = (self.top / path).read_bytes()
        files = {name: read[path] for name, path in tick.files.items() if path in read}
        return Proof(tick.script, files, tick.handed_out)

    def become(self, work: Work) -> None:
        """Remember all of some work but its files, and write that down."""
        known = self.proofs()
        self.ticks = {task: it for task, it in self.ticks.items() if task in work.ticks}
        for task, proof in work.ticks.items():
            if proof != known.get(task):
                self.add_tick(task, proof)
        if not known.keys() <= work.ticks.keys():
            self.checked = []
        self.name, self.ids, self.place = work.name, work.ids, work.place
        self.history, self.noted = work.history, work.noted
        self.write()


def _long_checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
