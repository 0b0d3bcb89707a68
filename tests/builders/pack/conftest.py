"""An unzipped pack, and a Python on which nothing is installed."""

import os
import subprocess
import sys
import venv
import zipfile

import pytest

from turtleclub.builders import pack
from turtleclub.work.folder import Folder


@pytest.fixture(scope="session")
def zips(tmp_path_factory):
    """The pupils' zip and the teacher's, by the value of --answers."""
    folder = tmp_path_factory.mktemp("zips")
    made = {False: folder / "club.zip", True: folder / "answers.zip"}
    for answers, path in made.items():
        pack.write(path, answers)
    return made


@pytest.fixture
def unzipped(zips, tmp_path):
    """The pupils' pack, in a place with spaces and accents."""
    place = tmp_path / "Zoë's Mappe für 海龟 [7b]"
    with zipfile.ZipFile(zips[False]) as archive:
        archive.extractall(place)
    return place / "Turtle Club"


@pytest.fixture
def top(unzipped):
    """The same, after its first F5."""
    Folder(unzipped).hand_out()
    return unzipped


class Bare:
    def __init__(self, folder):
        venv.create(folder, symlinks=os.name != "nt")
        scripts = "Scripts" if sys.platform == "win32" else "bin"
        self.program = str(folder / scripts / "python")
        self.folder = folder
        kept = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        self.env = {**kept, "HOME": str(folder), "LANGUAGE": "en"}
        self.env["PYTHONIOENCODING"] = "utf-8"

    def run(self, *arguments, typed="", cwd=None, before=(), **env):
        return subprocess.run(
            [*before, self.program, "-S", *arguments],
            input=typed,
            cwd=cwd or self.folder,
            env=self.env | env,
            capture_output=True,
            encoding="utf-8",
            timeout=200,
        )


@pytest.fixture(scope="session")
def bare(tmp_path_factory):
    python = Bare(tmp_path_factory.mktemp("bare"))
    for package in "freegames", "gridkit", "turtleclub":
        command = [python.program, "-c", f"import {package}"]
        tried = subprocess.run(command, env=python.env, capture_output=True)
        assert b"No module named" in tried.stderr
    return python


@pytest.fixture
def lock(unzipped, bare):
    """A function that makes the pack read-only, and says how to start a program."""
    if os.name == "nt":
        pytest.skip("chmod cannot lock a folder on Windows")

    def locked():
        for path in [unzipped, *unzipped.rglob("*")]:
            path.chmod(0o555 if path.is_dir() else 0o444)
        # Root may write anywhere, unless it gives that right up.
        drop = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        before = drop if os.geteuid() == 0 else []
        tried = bare.run("-c", "open('new', 'w')", cwd=unzipped, before=before)
        assert "PermissionError" in tried.stderr
        return before

    yield locked
    for path in [unzipped, *unzipped.rglob("*")]:
        path.chmod(0o755)
