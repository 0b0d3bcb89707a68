"""The class pack: one zip for computers on which nothing can be installed."""

import io
import zipfile
from pathlib import Path

from turtleclub import Refusal
from turtleclub.work import handout

DATE = (2020, 1, 1, 12, 0, 0)  # Any fixed date: the zip must be the same each time.


def write(path: Path, answers: bool) -> None:
    """Write the zip. A different file of the same name is left alone."""
    from turtleclub.builders.pack import contents

    if path.suffix.lower() != ".zip":
        raise Refusal(
            f"The pack's name must end in .zip, as in {path.stem or 'club'}.zip."
        )
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent} to put the pack in.")
    # Two names, so that the answers are never unzipped into the pupils' folder.
    folder = "Turtle Club with answers" if answers else "Turtle Club"
    data = _zip(folder, contents.files(answers))
    if handout.create(path, data):
        print(f"I wrote {path} ({len(data) / 1e6:.1f} MB).")
    elif (
        path.is_file()
        and path.stat().st_size == len(data)
        and path.read_bytes() == data
    ):
        print(f"{path} is here already, and it is up to date.")
    else:
        raise Refusal(
            f"{path} is here already, and it is not this pack. I left it alone.\n"
            "Pick another name, or delete it first."
        )
    print("Unzip it, and open START HERE.html.")
    if answers:
        print("It has all the answers. For the pupils, make one without --answers.")


def _zip(folder: str, files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(f"{folder}/{name}", DATE)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # Unix, rw.
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()
