"""turtleclub check, and turtleclub share"""

import argparse
import time
from pathlib import Path

from turtleclub import Refusal
from turtleclub.checker.isolate import check_file
from turtleclub.checker.wording import describe
from turtleclub.messages import tr
from turtleclub.work import checking, disk, sharing
from turtleclub.work.folder import TAKE_HOME, Folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("exercise", nargs="?", help=tr("a number or a name, or step3"))
    parser.add_argument("--watch", action="store_true", help=tr("check on each save"))
    parser.add_argument(
        "--replay",
        type=Path,
        metavar="OUT.html",
        help=tr("write a page to step through"),
    )


def run(args: argparse.Namespace) -> int:
    return (watch if args.watch else once)(args.file, args.exercise, args.replay)


def once(path: Path, name: str | None, out: Path | None = None) -> int:
    folder = Folder.around(path)
    verdict = checking.check(folder, path, name) if folder else check_file(path, name)
    print(describe(verdict, path.name), flush=True)
    if out:
        replay(path, name, out)
    return 0 if verdict.passed else 1


def replay(path: Path, name: str | None, out: Path) -> None:
    from turtleclub.replay import checks  # It is slow to import.

    checks.save(path, name, out)
    print(
        "\n" + tr("I wrote the replay. Open it in a browser: {out}", out=out),
        flush=True,
    )


def share(path: Path, libraries: sharing.Files) -> int:
    """Write a zip to take home, beside the script. An earlier one stays."""
    verdict = check_file(path)
    if verdict.problem and not verdict.outcomes:
        print(describe(verdict, path.name))
        raise Refusal("\n" + tr("Mend that first. Then I can write the zip."))
    code = path.read_bytes()
    files = sharing.needed(path, code, verdict.used)
    data = sharing.bundle(path.name, code, libraries | files)
    folder = path.parent / TAKE_HOME
    try:
        folder.mkdir(exist_ok=True)
        out = next(
            each
            for each in disk.numbered(folder / f"{path.name.partition('.')[0]}.zip")
            if disk.create(each, data) or each.read_bytes() == data
        )
    except OSError as error:
        raise Refusal(
            tr("I cannot write in {folder}: {why}.", folder=folder, why=error.strerror)
        ) from None
    print(tr("I wrote {out}. It runs on any computer that has Python.", out=out))
    print(tr("It holds {names} and the toolbox.", names=", ".join([path.name, *files])))
    return 0


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        return path.stat().st_mtime_ns, path.stat().st_size
    except OSError:
        return None  # Some editors take the file away for a moment to save it.


def watch(path: Path, name: str | None, out: Path | None = None) -> int:
    """Check again after each save, until Ctrl+C. Return the last result."""
    status = 1
    try:
        while True:
            checked = _stamp(path)
            try:
                status = once(path, name, out)
            except Refusal as refusal:
                status = 1
                print(refusal)
            print(
                "\n" + tr("I will check again when you save. Ctrl+C stops me."),
                flush=True,
            )
            while _stamp(path) in (checked, None):
                time.sleep(0.2)
            time.sleep(0.1)  # Let the editor finish writing.
            print("\n" + "-" * 60)
    except KeyboardInterrupt:
        return status
