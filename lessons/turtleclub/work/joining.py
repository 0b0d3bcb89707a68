"""Join two copies of a pupil's work. Their histories decide, and never a clock."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Any, Literal

from turtleclub.messages import tr
from turtleclub.work import manifest, ticks
from turtleclub.work.manifest import GONE, Unusable
from turtleclub.work.model import File, Work, new_id

Side = Literal["here", "there"]
Lines = list[tuple[int, str]]  # Each with its number.
MOST_COMPARED = 200_000  # Bytes. The checker reads no longer code.


@dataclass(frozen=True)
class Clash:
    """A file that has changed on both sides. None is a side that deleted it."""

    key: str
    path: str
    here: File | None
    there: File | None

    def differences(self) -> tuple[Lines, Lines] | None:
        """Return the lines that only one side has, or None if this is not text."""
        ours, theirs = _lines(self.here), _lines(self.there)
        if ours is None or theirs is None:
            return None
        found: tuple[Lines, Lines] = [], []
        for tag, a, b, c, d in SequenceMatcher(None, ours, theirs).get_opcodes():
            if tag != "equal":
                found[0].extend(enumerate(ours[a:b], a + 1))
                found[1].extend(enumerate(theirs[c:d], c + 1))
        return found


def _lines(file: File | None) -> list[str] | None:
    data = file.data if file else b""
    if b"\0" in data or len(data) > MOST_COMPARED:
        return None
    return data.decode("utf-8-sig", "replace").splitlines()


@dataclass
class Joined:
    work: Work
    taken: list[str] = field(default_factory=list)  # Paths that came from there.
    deleted: list[str] = field(default_factory=list)  # Paths that had gone there.
    passed_over: list[File] = field(default_factory=list)  # Theirs. Keep them too.
    clashes: list[Clash] = field(default_factory=list)  # Those with no answer yet.


def join(here: Work, there: Work, answers: Mapping[str, Side | None]) -> Joined:
    """Bring another copy into the work here. `answers` are by a clash's key."""
    ids = sorted({*here.ids, *there.ids})
    work = Work(here.name or there.name, ids, here.place, dict(here.files))
    work.ticks = here.ticks | ticks.news(here.ticks, there.ticks)
    work.history, work.noted = dict(here.history), there.noted | here.noted
    joined = Joined(work)
    for name in sorted({*there.files, *there.history}):
        _join_file(joined, name, here, there, answers.get(name))
    for path in manifest.in_the_way([file.path for file in work.files.values()]):
        raise Unusable(
            tr(
                "{path} is a file in one, and a folder in the other. Rename it.",
                path=path,
            )
        )
    if there.place and (joined.taken or not here.own_files):
        work.place = there.place
    return joined


def _join_file(
    joined: Joined, name: str, here: Work, there: Work, answer: Side | None
) -> None:
    ours, theirs, work = here.past(name), there.past(name), joined.work
    old = here.files.get(name) if ours and ours[-1] != GONE else None
    new = there.files.get(name) if theirs[-1:] != [GONE] else None
    if not theirs:
        if new and not ours:
            work.files[name] = new  # Untouched code goes only where no work is.
        return
    side = _newer(ours, theirs) or answer
    if side == "there":
        if new:
            work.files[name] = new
            joined.taken.append(new.path)
        elif old:
            del work.files[name]
            joined.deleted.append(old.path)
    elif new and ours[-1] != new.version:
        joined.passed_over.append(new)
    if side:
        pair = (ours, theirs) if side == "here" else (theirs, ours)
        work.history[name] = _together(*pair)
    else:
        file = old or new
        joined.clashes.append(Clash(name, file.path if file else name, old, new))


def _has_seen(past: list[str], other: list[str]) -> bool:
    """Has one side had the other's version? A file can come back to the same one."""
    return not other or past.count(other[-1]) >= other.count(other[-1])


def _newer(ours: list[str], theirs: list[str]) -> Side | None:
    if ours[-1:] == theirs[-1:]:
        return "here"
    if _has_seen(ours, theirs) == _has_seen(theirs, ours):
        return None
    return "here" if _has_seen(ours, theirs) else "there"


def is_ahead(past: list[str], other: list[str]) -> bool:
    """Has a file with this history gone on from the last version of the other?"""
    return past[-1:] != other[-1:] and _newer(past, other) == "here"


def _together(winner: list[str], loser: list[str]) -> list[str]:
    """Return a history that ends as the winner's does, and is ahead of the loser's."""
    past = [*winner[:-1], *(Counter(loser) - Counter(winner)).elements(), winner[-1]]
    if loser[-1:] != past[-1:] and _has_seen(loser, past):
        past.append(past[-1])
    return past


def brings_news(here: Work, there: Work) -> bool:
    """Does another copy hold anything that the work here has not had?"""
    if not here.is_of(there.ids):
        return True
    try:
        joined = join(here, there, {})
    except Unusable:
        return True
    changes = joined.taken or joined.deleted or joined.clashes
    return bool(changes) or joined.work.ticks != here.ticks


def undo_record(before: Work, after: Work) -> dict[str, Any]:
    """Return, as JSON, what take_back() needs."""
    files = {
        name: _version(after, name)
        for name in {*after.files, *after.history}
        if after.history.get(name) != before.history.get(name)
        or _version(after, name) != _version(before, name)
    }
    tasks = sorted(ticks.news(before.ticks, after.ticks))
    lost = replace(
        before,
        files={name: before.files[name] for name in files if name in before.files},
        ticks={task: before.ticks[task] for task in tasks if task in before.ticks},
    )
    return {"before": lost.to_json(), "files": files, "ticks": tasks}


def _version(work: Work, name: str) -> str:
    return work.files[name].version if name in work.files else GONE


def take_back(now: Work, record: Mapping[str, Any]) -> Work:
    """Undo a join with someone else's work. A file that was edited since stays."""
    before = Work.from_json(record["before"])
    # A zip that was saved in between is mixed, so it must not open without a question.
    work = Work(before.name, [new_id()], before.place, dict(now.files))
    work.history, work.noted = dict(now.history), before.noted
    work.ticks = {t: now.ticks[t] for t in now.ticks if t not in record["ticks"]}
    work.ticks |= before.ticks
    for name, version in record["files"].items():
        work.history.pop(name, None)
        if name in before.history:
            work.history[name] = before.history[name]
        if _version(now, name) == version:
            work.files.pop(name, None)
            if name in before.files:
                work.files[name] = before.files[name]
    work.stamp()
    return work
