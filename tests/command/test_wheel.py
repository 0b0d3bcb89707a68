"""The project as it is installed, away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import freegames
import pytest

from support.desktop import ROOT, close, running, screen  # noqa: F401
from turtleclub import course

pytestmark = pytest.mark.slow

CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
JUNK = shutil.ignore_patterns("__pycache__", "node_modules", "*.egg-info")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in "games", "lessons":
        shutil.copytree(ROOT / name, folder / name, ignore=JUNK)
    for name in "setup.cfg", "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, folder)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", folder]
    subprocess.run(build, check=True, capture_output=True)
    return next(folder.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def programs(wheel, tmp_path_factory):
    """Install the wheel beside freegames alone. Return the folder of its commands."""
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder, with_pip=True)
    plain = "nt" if os.name == "nt" else "posix_prefix"
    paths = sysconfig.get_paths(plain, {"base": folder})
    shutil.copytree(
        Path(freegames.__file__).parent, Path(paths["purelib"], "freegames")
    )
    install = ["-m", "pip", "install", "--no-deps", "--no-index", wheel]
    subprocess.run([Path(paths["scripts"], "python"), *install], check=True, env=CLEAN)
    return Path(paths["scripts"])


def test_the_wheel_holds_each_file_and_no_other(wheel):
    places = {"games/gridkit/": "gridkit/", "games/": "turtleclub/games/"}
    places |= {"lessons/turtleclub/": "turtleclub/", "lessons/": "turtleclub/lessons/"}
    expected = set()
    for path in wheel.parents[1].glob("[gl]*/**/*.*"):
        name = path.relative_to(wheel.parents[1]).as_posix()
        start = next(start for start in places if name.startswith(start))
        if path.is_file() and "egg-info" not in name and "__pycache__" not in name:
            expected.add(places[start] + name.removeprefix(start))
    names = zipfile.ZipFile(wheel).namelist()
    assert {name for name in names if "dist-info" not in name} == expected


def test_list_copy_and_check(programs, tmp_path):
    def run(program, *words):
        return subprocess.check_output(
            [programs / program, *words], cwd=tmp_path, env=CLEAN, text=True
        )

    assert run("turtleclub", "list") == run("python", "-m", "turtleclub", "list")
    assert "tiles.py, cat.png" in run("turtleclub", "copy", "tiles")
    assert f"0 of {len(course.exercises('tiles'))} done" in run(
        "turtleclub", "check", "tiles.py"
    )


@pytest.mark.parametrize(
    "words", [["turtleclub", "play", "tiles"], ["python", "tiles.py"]]
)
def test_a_game_opens(programs, screen, words, tmp_path):  # noqa: F811
    subprocess.run([programs / "turtleclub", "copy", "tiles"], cwd=tmp_path, env=CLEAN)
    script = tmp_path / "tiles.py"
    script.write_bytes(
        script.read_bytes().replace(b"PICTURE = None", b'PICTURE = "cat.png"')
    )
    options = {"cwd": tmp_path, "env": {**CLEAN, "DISPLAY": screen, "LANGUAGE": "en"}}
    with running(
        [programs / words[0], *words[1:]], stderr=subprocess.PIPE, **options
    ) as game:
        close(screen, "^Tiles 4")
        assert (game.wait(40), game.stderr.read()) == (0, b"")
