"""Save a folder's work to a hand-in zip."""

import time
from dataclasses import replace
from pathlib import Path

from turtleclub import Refusal
from turtleclub.work import archive, asking, checking, disk, joining, manifest
from turtleclub.work.asking import ENTER, ask, shown, totals
from turtleclub.work.contents import LOCKED
from turtleclub.work.folder import BAD_NAME, NO_ROOM, Folder
from turtleclub.work.manifest import Entry, Unusable
from turtleclub.work.model import SCRIPT, File, Work, new_id

MOST_NAMED = 30


def save(top: Path, name: str = "") -> int:
    """Tick what works, and write the zip. Return 1 if a file could not go in."""
    folder = Folder(top)
    work = folder.work()
    if not work.files and not work.ticks:
        _name_left_out(folder)
        raise Refusal("You have not changed a file yet, so there is nothing to save.")
    _sign(folder, work, name)
    for path in list(folder.paths.values()):
        if checking.could_earn(folder, path):
            _check(folder, path)
    work = folder.work()
    work.place = _place(folder, work)
    target = write(folder, work)
    print(f"I saved the work of {shown(work.name)}. {totals(work)}")
    names = sorted(file.path for file in work.files.values())
    print(f"The files are: {shown(', '.join(names)) or 'none'}")
    _name_left_out(folder)
    print(f"Hand in this file, or take it with you:\n{target}")
    return int(bool({BAD_NAME, NO_ROOM, LOCKED} & set(folder.left_out.values())))


def _ask_name(known: str) -> str:
    if known:
        print(f"The name on this work is {shown(known)}.")
        typed = ask(f"Press {ENTER} to keep it, or type another name: ")
        if typed.lower() not in ("no", "n"):
            return known if typed.lower() in ("", "yes", "y") else typed
    return ask("What is your name? ")


def _sign(folder: Folder, work: Work, told: str) -> None:
    name, record = manifest.tidy(told or _ask_name(work.name)), folder.record
    if not 0 < len(name) <= manifest.MAX_NAME:
        raise Refusal(f"I need your name, in up to {manifest.MAX_NAME} letters.")
    if work.name.casefold() != name.casefold():
        if work.name and not told and asking.is_all_yours(work, name) == "no":
            _take_over(folder, work)
        record.ids = [new_id()]  # This may be another pupil, or a copied folder.
    record.name = name


def _take_over(folder: Folder, work: Work) -> None:
    """Leave to a second pupil only the files that have changed since the last zip."""
    entry = Entry(time.time_ns() // 10**6)
    whole = File(archive.file_name(work.name), archive.pack(work), entry)
    print(f"All that was here is in {shown(folder.keep(whole, 'shared'))}.")
    own = {manifest.key(file.path): file for file in _changed(folder, work)}
    folder.become(work, Work(ids=[new_id()], files=own))


def _changed(folder: Folder, work: Work) -> list[File]:
    """Return the files that have changed since the last save or open."""
    known = folder.record.history
    return [it for n, it in work.files.items() if work.history.get(n) != known.get(n)]


def put_away(folder: Folder, path: Path) -> str:
    """Keep a copy of a zip among the earlier versions. Return its name there."""
    entry = Entry(path.stat().st_mtime_ns // 10**6)
    return folder.keep(File(path.name, path.read_bytes(), entry), "saved")


def _check(folder: Folder, path: Path) -> None:
    print(f"I am checking {shown(folder.name(path))}.", flush=True)
    problem = checking.check(folder, path).problem
    if problem and problem.unchecked:
        print("I could not check it. I save it as it is.")
    elif problem:
        print("It has an error, which a check will explain. I save it as it is.")


def _place(folder: Folder, work: Work) -> dict[str, str]:
    """Return the file that was changed last, if any has been since the last zip."""
    changed = [it for it in _changed(folder, work) if SCRIPT.fullmatch(it.path)]
    last = max(changed, key=lambda file: file.entry.changed, default=None)
    return {"file": last.path} if last else work.place


def _name_left_out(folder: Folder) -> None:
    for reason in dict.fromkeys(folder.left_out.values()):
        names = [name for name, why in folder.left_out.items() if why == reason]
        for name in names[:MOST_NAMED]:
            print(f"I left out {shown(name)}. {reason}")
        if len(names) > MOST_NAMED:
            print(f"I left out {len(names) - MOST_NAMED:,} more for that reason.")


def write(folder: Folder, work: Work) -> Path:
    """Write the zip into the folder. All that an earlier one holds stays in reach."""
    named = replace(work, name=work.name or "a pupil with no name")
    try:
        data = archive.pack(named)
    except Unusable as reason:
        raise Refusal(f"I cannot write your zip. {reason}") from None
    paths = disk.numbered(folder.top / archive.file_name(named.name))
    try:
        folder.record.become(work)
    except OSError as error:
        print(f"I cannot keep your ticks in this folder: {error.strerror}.")
    target = next(path for path in paths if _make_way(folder, path, work))
    disk.replace(target, data)
    return target


def _make_way(folder: Folder, path: Path, work: Work) -> bool:
    """Keep what the zip at this path has and the work lacks. Return if it may go."""
    if not path.exists():
        return True
    try:
        old = archive.read(path)
    except (Unusable, OSError):
        return False
    if joining.brings_news(work, folder.without_tools(old)[0]):
        print(f"{path.name} has work that is not in this folder, so I left it alone.")
        print("If it is yours, open it, and then save again.")
        return False
    versions = {file.version for file in work.files.values()}
    lacking = [file for file in old.own_files if file.version not in versions]
    if gone := [it.path for it in lacking if manifest.key(it.path) not in work.files]:
        print(shown(f"These are not here any more: {', '.join(gone)}"))
        print(shown(f"They are still in {put_away(folder, path)}."))
        return True
    for file in lacking:
        folder.keep(file, "saved")
    return True
