"""Hand out a game, a starter, a step or a bug hunt as a file to edit."""

from pathlib import Path

from turtleclub import Refusal, course, places
from turtleclub.course import purpose
from turtleclub.messages import tr
from turtleclub.work.disk import create

START = "start"


def _starter(game: str) -> str:
    if not course.has_starter(game):
        raise Refusal(
            tr("{title} has no starter for its steps.", title=course.title(game))
        )
    return course.starter(game)


def copy(game: str, name: str | None, folder: Path) -> list[Path]:
    """Write the files, and return those that are new. Nothing is overwritten."""
    path, code = folder / f"{game}.py", course.script(game)
    if name == START:
        path, code = folder / course.build_file(game), _starter(game)
    elif name:
        task = course.find(game, name)
        path = folder / task.file_name
        code = purpose.hand_out(task)
    if not create(path, code.encode()):
        raise Refusal(
            tr(
                "{name} is here already, so I left it alone.\n"
                "For a fresh copy, rename your file first.",
                name=path.name,
            )
        )
    picture = folder / "cat.png"
    if picture.name in code and create(
        picture, (places.GAMES / "cat.png").read_bytes()
    ):
        return [path, picture]
    return [path]
