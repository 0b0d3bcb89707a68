"""The look that the lesson pages and the class report share. It needs only Jinja."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

SHARED = Path(__file__).parent


def environment(folder: Path) -> Environment:
    """Return the templates in a folder, together with the shared ones."""
    return Environment(
        loader=FileSystemLoader([folder, SHARED]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
