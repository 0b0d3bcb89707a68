"""Save a folder's work to a hand-in zip."""

import time
from dataclasses import replace
from pathlib import Path

from turtleclub import Refusal
from turtleclub.messages import tr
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
        raise Refusal(
            tr("You have not changed a file yet, so there is nothing to save.")
        )
    _sign(folder, work, name)
    for path in list(folder.paths.values()):
        if checking.could_earn(folder, path):
            _check(folder, path)
    work = folder.work()
    work.place = _place(folder, work)
    target = write(folder, work)
    print(
        tr(
            "I saved the work of {name}. {totals}",
            name=shown(work.name),
            totals=totals(work),
        )
    )
    names = sorted(file.path for file in work.files.values())
    print(tr("The files are: {names}", names=shown(", ".join(names)) or "none"))
    _name_left_out(folder)
    print(tr("Hand in this file, or take it with you:\n{target}", target=target))
    return int(bool({BAD_NAME, NO_ROOM, LOCKED} & set(folder.left_out.values())))


def _ask_name(known: str) -> str:
    if known:
        print(tr("The name on this work is {known}.", known=shown(known)))
        typed = ask(
            tr("Press {key} to keep it, or type another name:", key=ENTER) + " "
        )
        if not asking.means(typed, asking.NO):
            return known if not typed or asking.means(typed, asking.YES) else typed
    return ask(tr("What is your name?") + " ")


def _sign(folder: Folder, work: Work, told: str) -> None:
    name, record = manifest.tidy(told or _ask_name(work.name)), folder.record
    if not 0 < len(name) <= manifest.MAX_NAME:
        raise Refusal(
            tr("I need your name, in up to {most} letters.", most=manifest.MAX_NAME)
        )
    if work.name.casefold() != name.casefold():
        if work.name and not told and asking.is_all_yours(work, name) == "no":
            _take_over(folder, work)
        record.ids = [new_id()]  # This may be another pupil, or a copied folder.
    record.name = name


def _take_over(folder: Folder, work: Work) -> None:
    """Leave to a second pupil only the files that have changed since the last zip."""
    entry = Entry(time.time_ns() // 10**6)
    whole = File(archive.file_name(work.name), archive.pack(work), entry)
    print(
        tr(
            "All that was here is in {whole}.",
            whole=shown(folder.keep(whole, tr("shared"))),
        )
    )
    own = {manifest.key(file.path): file for file in _changed(folder, work)}
    folder.become(work, Work(ids=[new_id()], files=own))


def _changed(folder: Folder, work: Work) -> list[File]:
    """Return the files that have changed since the last save or open."""
    known = folder.record.history
    return [it for n, it in work.files.items() if work.history.get(n) != known.get(n)]


def put_away(folder: Folder, path: Path) -> str:
    """Keep a copy of a zip among the earlier versions. Return its name there."""
    entry = Entry(path.stat().st_mtime_ns // 10**6)
    return folder.keep(File(path.name, path.read_bytes(), entry), tr("saved"))


def _check(folder: Folder, path: Path) -> None:
    print(tr("I am checking {file}.", file=shown(folder.name(path))), flush=True)
    problem = checking.check(folder, path).problem
    if problem and problem.unchecked:
        print(tr("I could not check it. I save it as it is."))
    elif problem:
        print(tr("It has an error, which a check will explain. I save it as it is."))


def _place(folder: Folder, work: Work) -> dict[str, str]:
    """Return the file that was changed last, if any has been since the last zip."""
    changed = [it for it in _changed(folder, work) if SCRIPT.fullmatch(it.path)]
    last = max(changed, key=lambda file: file.entry.changed, default=None)
    return {"file": last.path} if last else work.place


def _name_left_out(folder: Folder) -> None:
    for reason in dict.fromkeys(folder.left_out.values()):
        names = [name for name, why in folder.left_out.items() if why == reason]
        for name in names[:MOST_NAMED]:
            print(tr("I left out {name}. {reason}", name=shown(name), reason=reason))
        if len(names) > MOST_NAMED:
            print(
                tr(
                    "I left out {n:,} more for that reason.",
                    n=len(names) - MOST_NAMED,
                )
            )


def write(folder: Folder, work: Work) -> Path:
    """Write the zip into the folder. All that an earlier one holds stays in reach."""
    named = replace(work, name=work.name or tr("a pupil with no name"))
    try:
        data = archive.pack(named)
    except Unusable as reason:
        raise Refusal(tr("I cannot write your zip. {reason}", reason=reason)) from None
    paths = disk.numbered(folder.top / archive.file_name(named.name))
    try:
        folder.record.become(work)
    except OSError as error:
        print(tr("I cannot keep your ticks in this folder: {why}.", why=error.strerror))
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
        print(
            tr(
                "{name} has work that is not in this folder, so I left it alone.",
                name=path.name,
            )
        )
        print(tr("If it is yours, open it, and then save again."))
        return False
    versions = {file.version for file in work.files.values()}
    lacking = [file for file in old.own_files if file.version not in versions]
    if gone := [it.path for it in lacking if manifest.key(it.path) not in work.files]:
        print(shown(tr("These are not here any more: {names}", names=", ".join(gone))))
        print(shown(tr("They are still in {folder}.", folder=put_away(folder, path))))
        return True
    for file in lacking:
        folder.keep(file, tr("saved"))
    return True
