"""The look that the lesson pages and the class report share."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from turtleclub import language
from turtleclub.messages import tr

SHARED = Path(__file__).parent


def environment(folder: Path) -> Environment:
    """Return the templates in a folder, together with the shared ones."""
    made = Environment(
        loader=FileSystemLoader([folder, SHARED]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals.update(tr=tr, language=language)
    return made
