"""Write files so that a full disk or a kill costs nothing that was there."""

import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from turtleclub import Refusal
from turtleclub.messages import tr

DRAFT = ".draft"
PAUSES = 0, 0.1, 0.2, 0.4, 0.8  # Seconds. A virus scanner or OneDrive may hold a file.


def replace(path: Path, data: bytes) -> None:
    """Write a file whole, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}{DRAFT}")
    try:
        draft.write_bytes(data)
        _rename(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def _rename(draft: Path, path: Path) -> None:
    for pause in PAUSES:
        time.sleep(pause)
        try:
            draft.replace(path)
            return
        except PermissionError:
            continue
    raise Refusal(
        tr(
            "I could not write {name}. Another program may be using it.\n"
            "Nothing is lost. Wait a moment, and try again.",
            name=path.name,
        )
    )


def create(path: Path, data: bytes) -> bool:
    """Write a file, unless there is one of this name. Return whether it is new."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(data)
    except BaseException:
        path.unlink()  # Half a file would be in the way of the next try.
        raise
    return True


def numbered(path: Path) -> Iterator[Path]:
    """Yield this path, and then the same with (2), (3) and so on."""
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem} ({number})")
