"""The class pack: one zip for computers on which nothing can be installed."""

from pathlib import Path

from turtleclub import Refusal
from turtleclub.builders import pages
from turtleclub.messages import tr
from turtleclub.work import disk


def write(path: Path, answers: bool) -> None:
    """Write the zip. A different file of the same name is left alone."""
    pages.require()
    from turtleclub.builders import runtime
    from turtleclub.builders.pack import contents

    if path.suffix.lower() != ".zip":
        raise Refusal(
            tr(
                "The pack's name must end in .zip, as in {stem}.zip.",
                stem=path.stem or "club",
            )
        )
    if not path.parent.is_dir():
        raise Refusal(
            tr("There is no folder {parent} to put the pack in.", parent=path.parent)
        )
    # Two names, so that the answers are never unzipped into the pupils' folder.
    folder = "Turtle Club with answers" if answers else "Turtle Club"
    data = contents.zipped(runtime.inside(folder, contents.files(answers)))
    if disk.create(path, data):
        print(
            tr("I wrote {path} ({n} MB).", path=path, n=f"{len(data) / 1000000.0:.1f}")
        )
    elif (
        path.is_file()
        and path.stat().st_size == len(data)
        and path.read_bytes() == data
    ):
        print(tr("{path} is here already, and it is up to date.", path=path))
    else:
        raise Refusal(
            tr(
                "{path} is here already, and it is not this pack. I left it alone.\n"
                "Pick another name, or delete it first.",
                path=path,
            )
        )
    print(tr("Unzip it, and open START HERE.html."))
    if answers:
        print(tr("It has all the answers. For the pupils, make one without --answers."))
