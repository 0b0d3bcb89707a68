"""The class pack: one zip for computers on which nothing can be installed."""

from pathlib import Path

from turtleclub import Refusal
from turtleclub.work import disk


def write(path: Path, answers: bool) -> None:
    """Write the zip. A different file of the same name is left alone."""
    from turtleclub.builders import runtime
    from turtleclub.builders.pack import contents

    if path.suffix.lower() != ".zip":
        raise Refusal(
            f"The pack's name must end in .zip, as in {path.stem or 'club'}.zip."
        )
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent} to put the pack in.")
    # Two names, so that the answers are never unzipped into the pupils' folder.
    folder = "Turtle Club with answers" if answers else "Turtle Club"
    data = contents.zipped(runtime.inside(folder, contents.files(answers)))
    if disk.create(path, data):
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
