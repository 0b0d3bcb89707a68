"""Save a folder's work to a hand-in zip, and open such a zip into a folder."""

import os
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from turtleclub import Refusal
from turtleclub.course import places, purpose
from turtleclub.work import archive, manifest, saved
from turtleclub.work.archive import Work
from turtleclub.work.folder import EARLIER, Folder, kept_path
from turtleclub.work.manifest import Entry, Manifest, Tick, Unusable


def save(top: Path, name: str = "") -> int:
    """Tick what works, and write the zip. Return 1 if a file had to be left out."""
    folder = _folder(top)
    name = name.strip() or folder.record.name or ask("What is your name? ")
    if not 0 < len(name) <= manifest.MAX_NAME:
        raise Refusal(f"I need your name, in up to {manifest.MAX_NAME} letters.")
    folder.record.name = name
    files = folder.files()
    if not files and not folder.record.ticks:
        raise Refusal("You have not changed a file yet, so there is nothing to save.")
    left_out, scripts = _leave_out(files), saved.scripts(folder.top)
    for path in files.values():
        tasks = folder.purpose_of(path).tasks if path in scripts else ()
        if any(folder.can_earn(path, task.key) for task in tasks):
            print(f"I am checking {folder.name(path)}.", flush=True)
            problem = folder.check(path).problem
            if problem and problem.unchecked:
                print("I could not check it. I save it as it is.")
            elif problem:
                print(
                    "It has an error, which a check will explain. I save it as it is."
                )
    work = _gather(folder, files)
    try:
        data = archive.pack(work)
    except Unusable as reason:
        raise Refusal(f"I cannot write your zip. {reason}") from None
    # An earlier zip is replaced only if all that it holds has been here.
    target = _free(
        folder.top / archive.file_name(name),
        lambda old: saved.fingerprint(old) in folder.zips,
    )
    archive.replace(target, data)
    folder.zips = [*folder.zips[-99:], saved.fingerprint(data)]
    folder.write_record()
    print(f"I saved the work of {_shown(name)}. {_totals(work.manifest)}")
    print(f"The files are: {', '.join(files) or 'none'}")
    print(f"Hand in this file, or take it with you:\n{target}")
    return int(left_out)


def ask(question: str) -> str:
    try:
        return input(question).strip()
    except (EOFError, RuntimeError):  # There is no keyboard.
        return ""


def _folder(top: Path) -> Folder:
    if not top.is_dir():
        raise Refusal(f"There is no folder {top}.")
    return Folder(top)


def _totals(listed: Manifest) -> str:
    return f"Files: {len(listed.files)}. Ticks: {len(listed.ticks)}."


def _leave_out(files: dict[str, Path]) -> bool:
    """Drop and name the files that no zip can take. Return whether there were any."""
    before, taken = len(files), set()
    for name, path in list(files.items()):
        if path.stat().st_size > manifest.MAX_FILE_BYTES:
            most = manifest.MAX_FILE_BYTES // 10**6
            print(f"I left out {name}. A file may have up to {most} MB.")
            del files[name]
        elif not manifest.is_free(name) or name.lower() in taken:
            print(f"I left out {name}. Not every computer allows its name. Rename it.")
            del files[name]
        taken.add(name.lower())
    return len(files) < before


def _gather(folder: Folder, files: dict[str, Path]) -> Work:
    listed = Manifest(folder.record.name, folder.record.place)
    listed.files = {name: folder.entry(path) for name, path in files.items()}
    data = {name: path.read_bytes() for name, path in files.items()}
    stored = {data[name]: name for name in data if not saved.SCRIPT.fullmatch(name)}
    for key, tick in sorted(folder.record.ticks.items()):
        listed.ticks[key] = Tick(tick.script)
        for name, content in folder.kept(tick).items():
            path = stored.setdefault(content, kept_path(name, content))
            listed.ticks[key].files[name], data[path] = path, content
    scripts = [name for name in files if saved.SCRIPT.fullmatch(name)]
    last = max(scripts, key=lambda name: listed.files[name].changed, default="")
    known = folder.record.files.get(folder.name(files[last])) if last else None
    if last and not (listed.place and known == listed.files[last]):
        listed.place = {"file": last}
    return Work(listed, data)


def _free(wanted: Path, replaceable: Callable[[bytes], bool]) -> Path:
    """Return this path, or the first with a number in it that may be written to."""
    path, numbers = wanted, count(2)
    while path.exists() and not (path.is_file() and replaceable(path.read_bytes())):
        path = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
    return path


def open_zip(path: Path, top: Path) -> int:
    """Bring a zip's work into a folder. Of two versions, the older one is kept too."""
    folder = _folder(top)
    try:
        listed, data = archive.read(path)
        if not folder.is_for(listed.name):
            raise Unusable(
                f"It is the work of {_shown(listed.name)}, and this folder has the "
                f"work of {_shown(folder.record.name)}. Use a folder of your own."
            )
        targets = dict(_targets(folder, Work(listed, data)))
    except Unusable as reason:
        raise Refusal(f"I did not open {path.name}. {reason}") from None
    here = [folder.entry(each).changed for each in folder.files().values()]
    there = [entry.changed for entry in listed.files.values()]
    if max(here, default=0) <= max(there, default=0):
        folder.record.place = listed.place
    folder.record.name = folder.record.name or listed.name
    for key, tick in listed.ticks.items():
        if folder.record.lacks(key, tick):
            folder.add_tick(
                key, tick.script, {n: data[p] for n, p in tick.files.items()}
            )
    try:
        for name, target in targets.items():
            _merge(folder, target, listed.files[name], data[name])
        folder.zips.append(saved.fingerprint(path.read_bytes()))
    finally:
        folder.write_record()
    print(f"I opened the work of {_shown(listed.name)}. {_totals(listed)}")
    if last := targets.get(folder.record.place.get("file", "")):
        print(f"You were working in {folder.name(last)}.")
    return 0


def _shown(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name)


def _targets(folder: Folder, work: Work) -> Iterator[tuple[str, Path]]:
    """Yield each file of a zip with the place that it gets in the folder."""
    own = {name.lower(): path for name, path in folder.files().items()}
    for name in work.manifest.files:
        target = own.get(name.lower(), folder.top / name)
        # It goes where the pack has a file of its name, unless it needs files up here.
        alone = not any(
            tick.script == name and len(tick.files) > 1
            for tick in work.manifest.ticks.values()
        )
        homes = [folder.top / home / name for home in saved.HOMES]
        if alone and not target.exists() and name.endswith(".py"):
            target = next(filter(Path.is_file, homes), target)
        parents = [folder.top / parent for parent in Path(name).parents]
        if target.is_dir() or any(parent.is_file() for parent in parents):
            raise Unusable(f"Something here is in the way of {name}. Rename that.")
        if saved.is_tool(folder.top, target):
            target = folder.top / EARLIER / name
        yield name, target


def _merge(folder: Folder, target: Path, entry: Entry, data: bytes) -> None:
    name = folder.name(target)
    if target.exists() and (old := target.read_bytes()) != data:
        changed = folder.entry(target).changed
        if not (saved.is_as_packed(folder.top, target) or _is_shipped(target, old)):
            if changed >= entry.changed:
                kept = _keep(folder, target, entry.changed, data)
                print(f"Your {name} here is newer. The one from the zip is {kept}.")
                return
            kept = _keep(folder, target, changed, old)
            print(f"The zip has a newer {name}. The one from here is now {kept}.")
    elif target.exists() and name in folder.record.files:
        return
    _put(target, entry.changed, data)
    if not name.startswith(EARLIER):
        folder.remember(name, entry)
    cat = target.with_name("cat.png")
    if cat.name.encode() in data and not cat.exists():
        archive.replace(cat, (places.GAMES / cat.name).read_bytes())


def _is_shipped(path: Path, data: bytes) -> bool:
    if path.name == "cat.png":
        return data == (places.GAMES / path.name).read_bytes()
    return purpose.is_untouched(saved.code(path))


def _keep(folder: Folder, path: Path, changed: int, data: bytes) -> str:
    when = time.strftime("%Y-%m-%d %H.%M", time.localtime(changed / 1000))
    wanted = folder.top / EARLIER / f"{path.stem[:150]} {when}{path.suffix}"
    _put(kept := _free(wanted, data.__eq__), changed, data)
    return folder.name(kept)


def _put(path: Path, changed: int, data: bytes) -> None:
    archive.replace(path, data)
    os.utime(path, ns=(changed * 10**6, changed * 10**6))


def open_new(top: Path) -> int:
    """Open the zip in a folder that was not written or opened there, or ask."""
    folder = _folder(top)
    zips = [
        path
        for path in sorted(top.glob("*.[zZ][iI][pP]"))
        if path.is_file() and not path.name.startswith(".")
        if path.stat().st_size > archive.MAX_BYTES
        or saved.fingerprint(path.read_bytes()) not in folder.zips
    ]
    if len(zips) == 1:
        return open_zip(zips[0], top)
    for number, path in enumerate(zips, 1):
        print(f"{number}. {path.name}")
    if zips:
        typed = ask("Which zip is yours? Type its number: ")
    else:
        print(
            "I see no new zip next to this file. Copy yours here, and press F5 again."
        )
        typed = ask("Or type where your zip is: ").strip("\"'")
    numbered = {str(number): path for number, path in enumerate(zips, 1)}
    return open_zip(numbered.get(typed, top / typed), top) if typed else 1
