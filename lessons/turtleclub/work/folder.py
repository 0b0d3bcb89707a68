"""A pupil's folder: which files are their work, and the ticks that it has earned."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from turtleclub import Refusal, course
from turtleclub.checker.isolate import check_file
from turtleclub.checker.verdict import Verdict
from turtleclub.course import places, purpose
from turtleclub.runner.folder import MAX_LISTED, walk
from turtleclub.work import archive, manifest, saved
from turtleclub.work.manifest import Entry, Manifest, Tick, Unusable

RECORD = f"{manifest.TICKS}record.json"
EARLIER = "earlier versions"
LITTER = "thumbs.db", "desktop.ini"
MOST_LOOKED_AT = 20_000  # Far more than a zip can take, which then says so.


class Folder:
    """The record is a manifest of its own, so that unzipping cannot replace it."""

    def __init__(self, top: Path) -> None:
        self.top = top.absolute()
        self.record = Manifest()
        self.zips: list[str] = []  # Fingerprints of those whose work is all here.
        if (top / RECORD).is_file():
            data = (top / RECORD).read_bytes()
            try:
                self.record = manifest.parse(data)
            except Unusable as reason:
                raise Refusal(
                    f"I cannot read your ticks in {top / RECORD}. {reason}\n"
                    "To go on without them, rename that file."
                ) from None
            self.zips = list(json.loads(data).get("zips", []))
        self._take_unzipped()
        ticks = self.record.ticks.items()
        self.record.ticks = {key: tick for key, tick in ticks if self._has_code(tick)}

    @classmethod
    def around(cls, path: Path) -> "Folder | None":
        """Return the folder that keeps this file's ticks, if there is one."""
        for top in path.absolute().parents[:2]:
            marks = saved.RECORD, RECORD, manifest.NAME
            if any((top / mark).is_file() for mark in marks):
                return cls(top) if path.absolute() in saved.scripts(top) else None
        return None

    def _has_code(self, tick: Tick) -> bool:
        return not tick.script or (self.top / tick.files[tick.script]).is_file()

    def _take_unzipped(self) -> None:
        """Take in the name and the ticks of a zip that was unzipped here by hand."""
        with suppress(OSError, Unusable):
            data = (self.top / manifest.NAME).read_bytes()
            found = manifest.parse(data)
            if saved.fingerprint(data) not in self.zips and self.is_for(found.name):
                self.record.name = self.record.name or found.name
                for name, entry in found.files.items():
                    self.remember(name, entry)
                for key, tick in found.ticks.items():
                    if self.record.lacks(key, tick):
                        self.add_tick(key, tick.script, self.kept(tick))
                self.zips.append(saved.fingerprint(data))

    def is_for(self, name: str) -> bool:
        own = archive.composed(self.record.name).casefold()
        return own in ("", archive.composed(name).casefold())

    def write_record(self) -> None:
        record = self.record.to_json() | {"zips": self.zips}
        archive.replace(self.top / RECORD, json.dumps(record, indent=1).encode())

    def files(self) -> dict[str, Path]:
        """Return the pupil's files, by the paths that they have in a zip."""
        there = islice(walk(self.top), MOST_LOOKED_AT)
        listed = [self.top / name for name in self.record.files]
        found: dict[str, Path] = {}
        paths = set(filter(self._is_work, {*there, *listed}))
        for path in sorted(paths, key=lambda path: (len(path.parts), path)):
            whole = archive.composed(self.name(path))
            home, _, rest = whole.partition("/")
            # The playground has no folders for steps, bug hunts and rule changes.
            taken = rest.lower() in map(str.lower, found)
            found[rest if home in saved.HOMES and not taken else whole] = path
        return found

    def _is_work(self, path: Path) -> bool:
        """Is this a file of the pupil's, and not one of ours or of the computer's?"""
        name = self.name(path)
        if not path.is_file() or saved.is_tool(self.top, path):
            return False
        ours = name.split("/")[0] in (manifest.NAME, manifest.TICKS[:-1], EARLIER)
        litter = path.suffix.lower() == ".zip" or path.name.lower() in LITTER
        if (ours or litter) and name not in self.record.files:
            return False
        if path.name == "cat.png":
            return path.read_bytes() != (places.GAMES / path.name).read_bytes()
        if saved.is_as_packed(self.top, path):
            return False
        if saved.SCRIPT.fullmatch(path.name) and purpose.is_untouched(saved.code(path)):
            return bool(self.handed_out(path))
        return True

    def name(self, path: Path) -> str:
        return path.absolute().relative_to(self.top).as_posix()

    def entry(self, path: Path) -> Entry:
        known = self.record.files.get(self.name(path), Entry(0))
        changed = min(max(path.stat().st_mtime_ns // 10**6, 0), manifest.LATEST)
        return replace(known, changed=changed, handed_out=self.handed_out(path))

    def _told(self, path: Path) -> course.Task | None:
        """The record speaks for a build file that has no line, as 1.1.0's had not."""
        inside = path.absolute().is_relative_to(self.top)
        return self.record.first_step(self.name(path)) if inside else None

    def purpose_of(self, path: Path) -> purpose.Purpose:
        return purpose.of(saved.code(path), self._told(path))

    def handed_out(self, path: Path) -> tuple[str, ...]:
        known = self.record.files.get(self.name(path), Entry(0)).handed_out
        script = saved.SCRIPT.fullmatch(path.name)
        steps = self.purpose_of(path).handed_out if script else ()
        return tuple(dict.fromkeys([*known, *[step.key for step in steps]]))

    def remember(self, name: str, entry: Entry) -> None:
        """Note what a zip says of a file that has come from it."""
        # The file's own line must be the only word on this, or it would outlive it.
        if purpose.of(saved.code(self.top / name)).handed_out:
            entry = replace(entry, handed_out=())
        self.record.files[name] = entry

    def is_ticked(self, task: course.Task) -> bool:
        return task.key in self.record.ticks

    def can_earn(self, path: Path, key: str) -> bool:
        """Would a task that passes in this file get a new tick?"""
        is_new = self.record.lacks(key, Tick(path.name))
        return is_new and key not in self.handed_out(path)

    def check(self, path: Path, name: str | None = None) -> Verdict:
        """Check a file, and keep the version that earns a new tick."""
        given, path = path, path.absolute()
        before = self._stamps(path) if self._may_earn(path) else {}
        verdict = check_file(given, name, self._told(path))
        done = [f"{verdict.game}/{each.name}" for each in verdict.outcomes if each.done]
        new = [key for key in done if before and self.can_earn(path, key)]
        files = self._version(path, verdict.used, before) if new else {}
        if files:
            try:
                for key in sorted(new):
                    self.add_tick(key, path.name, files)
                self.write_record()
            except OSError as error:
                print(f"I cannot keep your ticks in this folder: {error.strerror}.")
        return verdict

    def _may_earn(self, path: Path) -> bool:
        return (
            path in saved.scripts(self.top)
            and self.name(path).rpartition("/")[0] in saved.HOMES
            and manifest.is_path(path.name)
            and not saved.is_as_packed(self.top, path)
        )

    def _stamps(self, path: Path) -> dict[Path, tuple[int, int]]:
        beside = islice(walk(path.parent), MAX_LISTED)
        return {each: _stamp(each) for each in [path, *beside]}

    def _version(
        self, path: Path, used: list[str], before: dict[Path, tuple[int, int]]
    ) -> dict[str, bytes]:
        """Return a script and the files that it opened, if they are what passed."""
        paths = {name: path.parent / name for name in [path.name, *used]}
        now = {each: _stamp(each) for each in paths.values()}
        if any(before.get(each, stamp) != stamp for each, stamp in now.items()):
            return {}  # It was saved during the check.
        return {
            archive.composed(name): each.read_bytes()
            for name, each in paths.items()
            if each == path or self._can_keep(name, each)
        }

    def _can_keep(self, name: str, path: Path) -> bool:
        fits = _stamp(path)[1] <= manifest.MAX_FILE_BYTES
        return fits and manifest.is_path(name) and self._is_work(path)

    def add_tick(self, key: str, script: str, files: dict[str, bytes]) -> None:
        stored = {name: kept_path(name, data) for name, data in files.items()}
        for name, path in stored.items():
            if not (self.top / path).is_file():
                archive.replace(self.top / path, files[name])
        self.record.ticks[key] = Tick(script, stored)

    def kept(self, tick: Tick) -> dict[str, bytes]:
        """Return the files of a tick, by the names that they had."""
        paths = {name: self.top / path for name, path in tick.files.items()}
        return {name: p.read_bytes() for name, p in paths.items() if p.is_file()}


def _stamp(path: Path) -> tuple[int, int]:
    with suppress(OSError):
        facts = path.stat()
        return facts.st_mtime_ns, facts.st_size
    return 0, 0


def kept_path(name: str, data: bytes) -> str:
    return f"{manifest.TICKS}{saved.fingerprint(data)[:16]}{Path(name).suffix[:8]}"
