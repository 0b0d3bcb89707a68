import zipfile

import pytest

from turtleclub import language
from turtleclub.builders import pack


def unzipped(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("pages") / "für Zoë"
    folder.mkdir()
    with language.using(name):
        pack.write(folder / "club.zip", answers=True)
    with zipfile.ZipFile(folder / "club.zip") as archive:
        archive.extractall(folder)
    assert (folder / "club.zip").stat().st_size < 2_000_000
    return folder / "Turtle Club with answers"


@pytest.fixture(scope="session")
def top(tmp_path_factory):
    """The teacher's pack, unzipped."""
    return unzipped(tmp_path_factory, "en")


@pytest.fixture(scope="session", params=["de", "hu", "zh"])
def translated(tmp_path_factory, request):
    return unzipped(tmp_path_factory, request.param)
