"""Check a file in a pupil's folder, and keep the code that earns a tick."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from turtleclub.checker.isolate import check_file
from turtleclub.checker.verdict import Status, Verdict
from turtleclub.messages import joined, tr
from turtleclub.runner.folder import MAX_LISTED, walk
from turtleclub.work import contents, manifest, ticks
from turtleclub.work.folder import BAD_NAME, NO_ROOM, ROOM, Folder
from turtleclub.work.model import Proof
from turtleclub.work.shipped import NO_CREDIT

Stamps = dict[Path, tuple[int, int]]


def check(folder: Folder, path: Path, name: str | None = None) -> Verdict:
    given, path, record = path, path.absolute(), folder.record
    if not _may_earn(folder, path):
        return check_file(given, name)
    before = {it: _stamp(it) for it in [path, *islice(walk(path.parent), MAX_LISTED)]}
    verdict = check_file(given, name)
    files = _as_checked(folder, path, verdict.used, before)
    earned = ticks.earned(verdict, folder.handed_out(path))
    new = [task for task in earned if ticks.is_open(record.ticks, task)]
    if not files:
        return verdict
    if new and (reason := _cannot_keep(folder, files)):
        print(tr("I cannot keep this tick. {reason}", reason=reason))
        return verdict
    unsure = any(each.status is Status.UNCHECKED for each in verdict.outcomes)
    if len(files) == 1 and not (name or verdict.problem or unsure):
        record.checked = [*record.checked[-499:], _sign(folder, path)]
    try:
        for task in new:
            record.add_tick(task, Proof(path.name, files, folder.handed_out(path)))
        if new:
            record.write()
    except OSError as error:
        print(tr("I cannot keep your ticks in this folder: {why}.", why=error.strerror))
    return verdict


def could_earn(folder: Folder, path: Path) -> bool:
    """Might a check of this file give a new tick?"""
    if not _may_earn(folder, path) or _sign(folder, path) in folder.record.checked:
        return False
    tasks = {task.key for task in folder.purpose_of(path).tasks}
    tasks.difference_update(folder.handed_out(path))
    return any(ticks.is_open(folder.record.ticks, task) for task in tasks)


def _sign(folder: Folder, path: Path) -> str:
    return manifest.checksum(f"{folder.handed_out(path)}{contents.code(path)}".encode())


def _may_earn(folder: Folder, path: Path) -> bool:
    name = folder.name(path)
    return (
        path.is_file()
        and contents.is_script(folder.shipped, name)
        and name.partition("/")[0] not in NO_CREDIT
        and not folder.shipped.is_unchanged(name)
    )


def _as_checked(
    folder: Folder, path: Path, used: list[str], before: Stamps
) -> dict[str, bytes]:
    """Return a script and the files that it opened, if they are what was checked."""
    paths = {name: path.parent / name for name in [path.name, *used]}
    if any(before.get(it, _stamp(it)) != _stamp(it) for it in paths.values()):
        return {}  # It was saved during the check.
    return {
        manifest.composed(name): each.read_bytes()
        for name, each in paths.items()
        if each.name != "cat.png" or not folder.is_ours(each)
    }


def _cannot_keep(folder: Folder, files: dict[str, bytes]) -> str:
    """A tick is given only if every later zip can prove it."""
    for name in files:
        if not manifest.is_path(name):
            return joined(tr("It needs {name}.", name=name), BAD_NAME)
    kept = {
        d for proof in folder.record.proofs().values() for d in proof.files.values()
    }
    if sum(map(len, kept.union(files.values()))) > ROOM * 0.9:  # Code needs room too.
        biggest = max(files, key=lambda name: len(files[name]))
        return joined(tr("{name} is too big.", name=biggest), NO_ROOM)
    return ""


def _stamp(path: Path) -> tuple[int, int]:
    with suppress(OSError):
        facts = path.stat()
        return facts.st_mtime_ns, facts.st_size
    return 0, 0
