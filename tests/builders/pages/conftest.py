import zipfile

import pytest

from turtleclub.builders import pack


@pytest.fixture(scope="session")
def top(tmp_path_factory):
    """The teacher's pack, unzipped."""
    folder = tmp_path_factory.mktemp("pages") / "für Zoë"
    folder.mkdir()
    pack.write(folder / "club.zip", answers=True)
    with zipfile.ZipFile(folder / "club.zip") as archive:
        archive.extractall(folder)
    return folder / "Turtle Club with answers"
