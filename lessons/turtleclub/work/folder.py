"""A pupil's folder: read it as their work, and make it hold other work."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from turtleclub import Refusal, places
from turtleclub.course import purpose
from turtleclub.messages import Message, say, tr
from turtleclub.work import archive, contents, disk, manifest, ticks
from turtleclub.work.contents import EARLIER, MOST_LOOKED_AT
from turtleclub.work.manifest import Entry, Unusable, composed, key
from turtleclub.work.model import SCRIPT, File, Work
from turtleclub.work.record import RECORD, Record
from turtleclub.work.shipped import HOMES, LISTS, Shipped

# Of a zip's limits, this is left for the files. The rest is for names and the manifest.
ROOM, ENTRIES = archive.MAX_BYTES - 3_000_000, archive.MAX_ENTRIES - 1
TAKE_HOME = "to take home"  # A folder of zips that can be made again.
A_ZIP = say("It is a zip. Unzip it, if you want its files saved.")
BAD_NAME = say("Not every computer allows its name. Rename it.")
NO_ROOM = say(
    "A zip may have up to {size} MB and {files:,} files.",
    size=archive.MAX_BYTES // 10**6,
    files=archive.MAX_ENTRIES,
)
CAT = "cat.png"


class Folder:
    def __init__(self, top: Path) -> None:
        if not top.is_dir():
            raise Refusal(tr("There is no folder {top}.", top=top))
        self.top = top.absolute()
        self.record, self.shipped = Record(self.top), Shipped(self.top)
        self.left_out: dict[str, Message] = {}  # With why. work() sets these two.
        self.paths: dict[str, Path] = {}  # Where each of the work's files lies.

    @classmethod
    def around(cls, path: Path) -> "Folder | None":
        """Return the folder that keeps this file's ticks, if there is one."""
        for top in path.absolute().parents:
            if any(any(top.glob(mark)) for mark in (LISTS, RECORD, manifest.NAME)):
                return cls(top)
        return None

    def name(self, path: Path) -> str:
        """Return a path inside the folder, or else nothing."""
        inside = path.absolute().is_relative_to(self.top)
        return path.absolute().relative_to(self.top).as_posix() if inside else ""

    def purpose_of(self, path: Path) -> purpose.Purpose:
        return purpose.of(contents.code(path))

    def handed_out(self, path: Path) -> tuple[str, ...]:
        known = self.record.files.get(self.name(path), Entry()).handed_out
        return ticks.handed_out(contents.code(path), known)

    def is_ours(self, path: Path) -> bool:
        """Is this file just as we gave it, and of no use to another computer?"""
        name = self.name(path)
        if path.name == CAT and path.read_bytes() == (places.GAMES / CAT).read_bytes():
            return True
        if name.startswith(f"{EARLIER}/"):
            return manifest.checksum(path.read_bytes()) in self.record.earlier
        if self.shipped.is_unchanged(name):
            return True
        return self._is_untouched(path) and not self.handed_out(path)

    def _is_untouched(self, path: Path) -> bool:
        is_script = bool(SCRIPT.fullmatch(path.name))
        return is_script and purpose.is_untouched(contents.code(path))

    # Reading.

    def work(self) -> Work:
        """Return all that is here now. The record does not change."""
        record = self.record
        record.take_old_zips()
        work = Work(record.name, record.ids, record.place, {}, record.proofs())
        work.noted = record.noted
        work.history = dict(record.history)
        self.left_out, self.paths, seen = {}, {}, set()
        found = list(islice(contents.walk(self.top, record.files), MOST_LOOKED_AT + 1))
        if len(found) > MOST_LOOKED_AT:
            raise Refusal(
                tr(
                    "This folder has more than {most:,} files. "
                    "Put your work in a folder of its own.",
                    most=MOST_LOOKED_AT,
                )
            )
        wanted: dict[str, tuple[str, Path]] = {}
        for name, reason in found:
            seen |= {key(name), key(_without_home(name))}
            if reason:
                self.left_out[name] = reason
            elif not self.is_ours(self.top / name):
                self._want(name, wanted)
        for name, path in self._that_fit(list(wanted.values()), work):
            work.files[key(name)], self.paths[key(name)] = self._file(name, path), path
        folders = tuple(f"{key(name)}/" for name in self.left_out)
        work.stamp(n for n in work.history if not (n in seen or n.startswith(folders)))
        return work

    def _want(self, name: str, wanted: dict[str, tuple[str, Path]]) -> None:
        short = composed(_without_home(name))
        path = composed(name) if key(short) in wanted else short
        if name.lower().endswith(".zip") and name not in self.record.files:
            is_ours = name.startswith(archive.file_name("").removesuffix(".zip"))
            if not (is_ours or Path(name).parent.name == TAKE_HOME):
                self.left_out[name] = A_ZIP
        elif key(path) in wanted or not manifest.is_free(path):
            self.left_out[name] = BAD_NAME
        else:
            wanted[key(path)] = path, self.top / name

    def _that_fit(
        self, wanted: list[tuple[str, Path]], work: Work
    ) -> Iterator[tuple[str, Path]]:
        """The ticks come first, then code, and then the other files by size."""
        kept = {data for proof in work.ticks.values() for data in proof.files.values()}
        room, entries = ROOM - sum(map(len, kept)), ENTRIES - len(kept)
        sizes, blocked = set(map(len, kept)), manifest.in_the_way(dict(wanted))
        wanted.sort(key=lambda it: (not it[0].endswith(".py"), it[1].stat().st_size))
        for name, path in wanted:
            size = path.stat().st_size
            if (
                not SCRIPT.fullmatch(name)
                and size in sizes
                and path.read_bytes() in kept
            ):
                size = 0  # It is stored once.
            if name in blocked or size > room or entries < 1:
                self.left_out[self.name(path)] = (
                    BAD_NAME if name in blocked else NO_ROOM
                )
            else:
                room, entries = room - size, entries - 1
                yield name, path

    def _file(self, name: str, path: Path) -> File:
        data, entry = path.read_bytes(), self.record.files.get(self.name(path), Entry())
        changed = min(max(path.stat().st_mtime_ns // 10**6, 0), manifest.LATEST)
        entry = replace(entry, changed=changed)
        if self.shipped.is_pack:
            home = composed(self.name(path)).removesuffix(name).rstrip("/")
            entry = replace(entry, other=entry.other | {"home": home})
        if SCRIPT.fullmatch(name):
            entry = replace(entry, handed_out=self.handed_out(path))
        if self._is_untouched(path):
            entry = replace(entry, untouched=manifest.version(name, data))
        return File(name, data, entry)

    def without_tools(self, work: Work) -> tuple[Work, list[File]]:
        """Take out of a zip's work what would replace the pack's own code."""
        tools = {n for n in {*work.files, *work.history} if self.shipped.is_tool(n)}
        files = {n: file for n, file in work.files.items() if n not in tools}
        history = {n: past for n, past in work.history.items() if n not in tools}
        rest = replace(work, files=files, history=history)
        return rest, [file for name, file in work.files.items() if name in tools]

    # Writing.

    def hand_out(self) -> None:
        """Write the pack's files that are missing, if this folder may be changed."""
        with suppress(OSError):
            if files := self.shipped.due():
                if self.record.history:
                    self.record.become(self.work())  # It must see what was deleted.
                self.shipped.hand_out(files)

    def become(self, now: Work, work: Work) -> dict[str, str]:
        """Put other work in place of `now`. Return where each old file is kept.

        Nothing goes before it is kept, and the record comes last. So after a kill,
        each file is old or new, and opening the zip again does the rest.
        """
        where = self._places(now, work)
        targets = {
            where[name]: file
            for name, file in work.files.items()
            if file is not now.files.get(name) or where[name] != self.paths[name]
        }
        gone = [path for path in self.paths.values() if path not in where.values()]
        kept = {}
        for path in [*gone, *filter(Path.is_file, targets)]:
            old = self._file(self.name(path), path)
            same = path in targets and old.version == targets[path].version
            if not (same or old.is_untouched or self.is_ours(path)):
                kept[old.path] = self.keep(old, tr("before opening"))
        for path in gone:
            path.unlink()
            self.record.files.pop(self.name(path), None)
        for path, file in targets.items():
            _put(path, file)
            self.record.remember(self.name(path), file.entry)
            if CAT.encode() in file.data:
                disk.create(path.with_name(CAT), (places.GAMES / CAT).read_bytes())
        self.record.become(work)
        self.hand_out()
        return kept

    def _places(self, now: Work, work: Work) -> dict[str, Path]:
        """Return where each file is to lie. One that names its folder picks first."""
        found: dict[str, Path] = {}
        for name in sorted(work.files, key=lambda name: "/" not in name):
            file = work.files[name]
            stays = file is now.files.get(name)
            path = self.paths[name] if stays else self._place(file, work)
            found[name] = self.top / file.path if path in found.values() else path
            parents = filter(Path.is_file, found[name].parents)
            if found[name].is_dir() or any(parents):
                raise Unusable(
                    tr(
                        "Something here is in the way of {path}. Rename that.",
                        path=file.path,
                    )
                )
        return found

    def _place(self, file: File, work: Work) -> Path:
        """A file goes where it was in its last pack, or else where the pack has it."""
        if self.shipped.is_pack and file.entry.other.get("home") in HOMES:
            return self.top / str(file.entry.other["home"]) / file.path
        proofs = [proof for proof in work.ticks.values() if proof.script == file.path]
        homes = HOMES if all(len(proof.files) == 1 for proof in proofs) else []
        names = filter(self.shipped.has, [f"{h}/{file.path}" for h in homes])
        return self.paths.get(key(file.path)) or self.top / next(names, file.path)

    def keep(self, file: File, why: str) -> str:
        """Put a file into EARLIER, under a name that tells a child which it is."""
        folder, path = self.top / EARLIER, Path(file.path)
        start = f"{path.stem[:100]} ("
        for old in folder.iterdir() if folder.is_dir() else ():
            is_like = old.name.startswith(start) and old.is_file()
            if is_like and old.read_bytes() == file.data:
                return self.name(old)
        when = time.strftime(
            "%Y-%m-%d %H.%M", time.localtime(file.entry.changed / 1000)
        )
        wanted = folder / f"{start}{why}, {when}){path.suffix}"
        target = next(it for it in disk.numbered(wanted) if not it.exists())
        self.record.earlier.append(manifest.checksum(file.data))
        self.record.write()
        _put(target, file)
        return self.name(target)


def _without_home(name: str) -> str:
    """The playground has no folders for steps, bug hunts and rule changes."""
    home, _, rest = name.partition("/")
    return rest if home in HOMES and rest else name


def _put(path: Path, file: File) -> None:
    disk.replace(path, file.data)
    # A time from a clock that is ahead would make this the file saved last, for good.
    moment = min(file.entry.changed * 10**6, time.time_ns())
    os.utime(path, ns=(moment, moment))
