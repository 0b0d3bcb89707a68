"""Open a hand-in zip into a folder, and undo that."""

import json
from contextlib import suppress
from pathlib import Path

from turtleclub import Refusal
from turtleclub.messages import joined, tr
from turtleclub.work import archive, asking, disk, joining, manifest, saving
from turtleclub.work.asking import shown
from turtleclub.work.contents import EARLIER
from turtleclub.work.folder import Folder
from turtleclub.work.joining import Joined, Side
from turtleclub.work.manifest import Unusable, key
from turtleclub.work.model import File, Work, new_id
from turtleclub.work.record import UNDO


def open_zip(path: Path, top: Path) -> int:
    folder = Folder(top)
    try:
        there, tools = folder.without_tools(archive.read(path))
        was_asked = _make_room(folder, there)
        here, joined = _join(folder, there)
        kept = folder.become(here, joined.work)
    except Unusable as reason:
        raise Refusal(
            tr("I did not open {name}. {reason}", name=path.name, reason=reason)
        ) from None
    if was_asked:
        record = joining.undo_record(here, joined.work)
        disk.replace(folder.top / UNDO, json.dumps(record).encode())
    print(
        tr(
            "I opened the work of {name}. {totals}",
            name=shown(there.name),
            totals=asking.totals(there),
        )
    )
    _tell(folder, joined, kept, tools)
    if was_asked:
        in_pack = "Was some of this not yours? Then press F5 here again, and type undo"
        typed = "Was some of this not yours? Then use: turtleclub undo"
        print(tr(in_pack if folder.shipped.has("open_work.py") else typed))
    return 0


def _make_room(folder: Folder, there: Work) -> bool:
    """Find out whose work is here. Return whether we go by the pupil's word."""
    here = folder.work()
    if here.is_of(there.ids):
        return False
    answer = "no" if here.is_empty else asking.is_yours(here, there)
    if not answer:
        raise Unusable(
            tr("I need to know whose work is in this folder. Type yes or no.")
        )
    if answer == "yes":
        return True
    if not here.is_empty:
        name = saving.write(folder, here).name
        print(
            tr(
                "I put the work from this folder into {name}. "
                "Open that to get it back.",
                name=name,
            )
        )
    # After a kill here, what is left has no name, so the question is asked again.
    folder.record.become(Work(ids=[new_id()]))
    (folder.top / UNDO).unlink(missing_ok=True)
    folder.become(here, Work(ids=folder.record.ids))
    return False


def _join(folder: Folder, there: Work) -> tuple[Work, Joined]:
    asked: dict[str, Side | None] = {}
    while True:
        here = folder.work()  # A file may be saved while a question waits.
        joined = joining.join(here, there, asked)
        clashes = [clash for clash in joined.clashes if clash.key not in asked]
        if not clashes:
            return here, joined
        asked |= {clash.key: asking.which(clash) for clash in clashes}


def _tell(
    folder: Folder, joined: Joined, kept: dict[str, str], tools: list[File]
) -> None:
    for name, where in kept.items():
        if (folder.top / name).exists() and not folder.is_ours(folder.top / name):
            print(
                shown(
                    tr(
                        "You have the zip's {name} now. The old one is {where}.",
                        name=name,
                        where=where,
                    )
                )
            )
        else:
            print(
                shown(
                    tr(
                        "You had deleted or renamed {name}. It is now {where}.",
                        name=name,
                        where=where,
                    )
                )
            )
    for file in joined.passed_over:
        where = folder.keep(file, tr("from a zip"))
        if key(file.path) in joined.work.files:
            print(
                shown(
                    tr(
                        "Here, {path} stays as it is. The zip's is {where}.",
                        path=file.path,
                        where=where,
                    )
                )
            )
        else:
            print(
                shown(
                    tr(
                        "You had deleted {path} here. The zip's is {where}.",
                        path=file.path,
                        where=where,
                    )
                )
            )
            print(
                shown(
                    tr(
                        "To get it back, open that, and use Save As: {path}",
                        path=file.path,
                    )
                )
            )
    for file in tools:
        path = folder.top / file.path
        if not (path.is_file() and path.read_bytes() == file.data):
            where = folder.keep(file, tr("from a zip"))
            print(
                shown(
                    tr(
                        "{path} is a part of Turtle Club. The zip's is {where}.",
                        path=file.path,
                        where=where,
                    )
                )
            )
    folder.work()
    if last := folder.paths.get(key(joined.work.place.get("file", ""))):
        print(tr("You were working in {file}.", file=shown(folder.name(last))))


def undo(top: Path) -> int:
    """Take back the zip that was last joined on the pupil's word."""
    folder = Folder(top)
    if not (folder.top / UNDO).is_file():
        raise Refusal(
            tr(
                "I have joined no other work to yours, so there is nothing to undo.\n"
                'Are you missing a file? Look in "{folder}", or open your zip.',
                folder=EARLIER,
            )
        )
    now = folder.work()
    record = json.loads((folder.top / UNDO).read_bytes())
    work = joining.take_back(now, record)
    folder.become(now, work)
    # The last zip may be mixed, and must not be handed in by mistake.
    last, own = folder.top / archive.file_name(now.name), record["before"]["manifest"]
    with suppress(Unusable, OSError):
        if archive.read(last).is_of(own["ids"]):
            saving.put_away(folder, last)
            last.unlink()
    (folder.top / UNDO).unlink()
    print(tr("I took that zip's work out again. {totals}", totals=asking.totals(work)))
    print(
        tr(
            'A file that you have changed since stays. All others are in "{folder}".',
            folder=EARLIER,
        )
    )
    print(tr("Now save your work again."))
    return 0


def open_new(top: Path) -> int:
    """Open the one zip in a folder that has something new, or else ask."""
    folder = Folder(top)
    here = folder.work()
    zips = list(filter(_may_be_work, sorted(top.iterdir())))
    new = [path for path in zips if _is_new(folder, here, path)]
    if len(new) == 1:
        return open_zip(new[0], top)
    if not new:
        print(tr("I see no new zip here. Copy yours here, and press F5 again."))
    for number, path in enumerate(zips, 1):
        age = "" if path in new else tr("(not new)")
        print(joined(f"{number}. {shown(path.name)}", age))
    if (top / UNDO).is_file():
        print(tr("Did you mix your work with someone else's? Then type undo."))
    question = (
        tr("Type the number of your zip:") + " "
        if zips
        else tr("Or type where it is:") + " "
    )
    typed = asking.ask(question).strip("\"'")
    if typed.lower() == "undo":
        return undo(top)
    numbered = {str(number): path for number, path in enumerate(zips, 1)}
    return open_zip(numbered.get(typed, top / typed), top) if typed else 1


def _may_be_work(path: Path) -> bool:
    is_zip = path.suffix.lower() == ".zip" and not path.name.startswith(".")
    return is_zip or (path / manifest.NAME).is_file()


def _is_new(folder: Folder, here: Work, path: Path) -> bool:
    try:
        return joining.brings_news(here, folder.without_tools(archive.read(path))[0])
    except (Unusable, OSError):
        return True  # Opening it will say what is wrong.
