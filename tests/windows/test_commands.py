"""Windows Python under Wine must say what this machine's Python says."""

import csv
import os
import shutil
import subprocess
import sys

import pytest

from report.handing import first, hand_in, lay_out, zipped
from support import desktop, wine
from turtleclub import course, language, report
from turtleclub.builders import pack
from turtleclub.work import archive

pytestmark = pytest.mark.wine

FOLDER, NAME = "Zoë's Mappe für 7b", "Pupil Öne"
ZIP = f"Turtle Club - {NAME}.zip"
UNDO = course.find("tiles", "undo")
RIGHT = course.finished_code(UNDO)
WRONG = RIGHT.replace('"u")', '"F7")')
SMALL = 'import turtle\nBUILDING = "flood"\n'
BROKEN = SMALL + "if True\n    turtle.done()\n"
ENDLESS = SMALL + "while True:\n    pass\n"
LEFT_OPEN = RIGHT.replace(
    "GAP = 0",
    'GAP = 0\nimport pathlib\nlog = open("log.txt", "w")\n'
    'best = pathlib.Path("best.txt").open("w")',
)


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    with wine.started(tmp_path_factory.mktemp("packages")) as python:
        yield python


@pytest.fixture(scope="module")
def linux():
    paths = desktop.ROOT / "games", desktop.ROOT / "lessons"
    return wine.Python([sys.executable], wine.environment(paths, ":"))


@pytest.fixture
def folders(tmp_path, windows, linux):
    """A folder for each Python."""
    return {windows: tmp_path / "w" / FOLDER, linux: tmp_path / "l" / FOLDER}


@pytest.fixture
def both(folders):
    """Run a command with each Python, and return the one answer that they give."""

    def run(files, *arguments, **how):
        on_windows, on_linux = (
            python.run(*arguments, cwd=lay_out(folder, files), **how)
            for python, folder in folders.items()
        )
        assert on_windows == on_linux
        return on_windows

    return run


@pytest.fixture
def packs(folders, tmp_path):
    pack.write(tmp_path / "club.zip", answers=False)
    for folder in folders.values():
        shutil.unpack_archive(tmp_path / "club.zip", folder.parent)
        (folder.parent / "Turtle Club").rename(folder)
    return folders


@pytest.mark.parametrize(
    ("code", "task", "status", "words"),
    [
        pytest.param(RIGHT, "undo", 0, "Well done", id="right"),
        pytest.param(WRONG, "undo", 1, "Not yet", id="wrong"),
        pytest.param(LEFT_OPEN, "undo", 0, "Well done", id="left open"),
        pytest.param(ENDLESS, "", 1, "go on for ever", id="endless"),
        pytest.param('print("é"\n', "", 1, 'print("é")', id="broken"),
        pytest.param(course.script("flood"), "", 0, "It is Flood", id="flood"),
        pytest.param(course.script("tictactoe"), "", 0, "It is Tic", id="tictactoe"),
    ],
)
def test_check(both, code, task, status, words):
    files = {"mein Spiel é.py": code.replace("\n", "\r\n")}
    found, said = both(files, "-m", "turtleclub", "check", *files, *task.split())
    assert found == status and words in said, said


@pytest.mark.parametrize(
    "line",
    [
        'while True: kept.append("x" * 10_000_000)',
        'kept = ["x" * (10_000_000 + n) for n in range(90)]',
    ],
)
def test_memory_is_bounded(both, line):
    # With less of it, even a slow machine meets this limit before the one on time.
    less = "from turtleclub.runner import memory\nmemory.MEMORY //= 4\nmemory.limit()"
    files = {"a.py": f"{less}\nkept = []\n{line}\n"}
    status, said = both(files, "-m", "turtleclub", "check", "a.py")
    assert status == 1 and "Line 5" in said and "too much memory" in said, said


def test_the_job_object_takes_the_memory_limit(windows, tmp_path):
    code = "from turtleclub.runner import memory; print(memory._join_job())"
    assert windows.run("-c", code, cwd=tmp_path) == (0, "True\n")


def test_only_a_file_that_python_would_load_hides_a_module(both):
    files = {"Turtle.py": "1 / 0", "Random.py": "1 / 0", "a.py": "import gridkit\n"}
    assert both(files, "a.py") == (0, "")
    assert both({}, "-m", "turtleclub", "check", "a.py")[0] == 0
    status, said = both({"copy.py": "1 / 0"}, "a.py")
    assert status == 1 and said.startswith("Rename your file copy.py")


def test_the_packs_check_needs_nothing_installed(both, packs):
    assert both({}, "-c", "import turtleclub", bare=True)[0] == 1
    status, said = both({"tiles.py": RIGHT}, "check.py", typed="undo\n", bare=True)
    assert status == 0 and "You saved tiles.py last" in said and "Well done" in said


def test_a_zip_from_one_system_opens_on_the_other(packs, windows, linux, tmp_path):
    step = course.steps("flood")[0]
    work = {"my_flood.py": course.finished_code(step), "übung 1.py": "print('海龟')\n"}
    for python, folder in packs.items():
        status, said = python.run(
            "save_work.py", cwd=lay_out(folder, work), typed=f"{NAME}\n", bare=True
        )
        assert status == 0 and "Files: 2. Ticks: 1." in said, said
    ours, theirs = (archive.read(folder / ZIP) for folder in packs.values())
    assert (ours.history, ours.ticks) == (theirs.history, theirs.ticks)
    assert report.marks(packs[windows] / ZIP)[NAME][step.address] == "done"

    for python, writer in (windows, linux), (linux, windows):
        home = packs[python].with_name("Zu Hause é")
        home.mkdir()
        command = "-m", "turtleclub", "open", packs[writer] / ZIP, home
        status, said = python.run(*command, cwd=tmp_path)
        assert status == 0 and f"the work of {NAME}. Files: 2. Ticks: 1." in said, said
        assert {name: (home / name).read_text("utf-8") for name in work} == work


def test_report(both, folders):
    bug = first("bug")
    cured = {bug.file_name: course.finished_code(bug)}
    files = {
        "7b/Left Open/tiles.py": LEFT_OPEN,
        "7b/Broken.zip": zipped({"my_flood.py": BROKEN}),
        "7b/Endless/my_flood.py": ENDLESS,
        f"7b/{ZIP}": hand_in(NAME, cured, ticks={bug: cured}),
    }
    status, said = both(files, "-m", "turtleclub", "report", "7b", "--out", "é 1.csv")
    on_windows, on_linux = (folder / "é 1.csv" for folder in folders.values())
    assert status == 0 and on_windows.read_bytes() == on_linux.read_bytes()
    lines = list(csv.reader(on_windows.read_text("utf-8-sig").splitlines()))
    done = {line[0]: line.count("done") for line in lines if "done" in line}
    assert done == {"Left Open": 1, NAME: 1}, said
    assert "missing colon" in said.lower() and "endless loop" in said.lower()


def test_a_sound_never_stops_a_game(windows, tmp_path):
    code = (
        "from gridkit import sound; sound.play('coin'); sound.play('C4'); print('on')"
    )
    status, said = windows.run("-c", code, cwd=tmp_path)
    assert status == 0 and "on" in said.splitlines()  # Wine may miss its sound card.


def test_chinese_shows_in_a_console(windows, tmp_path):
    import pty  # Windows itself has none, and collects this file too.

    with language.using("zh"):
        pack.write(tmp_path / "club.zip", answers=False)
    shutil.unpack_archive(tmp_path / "club.zip", tmp_path)
    env = windows.env | {"PYTHONPATH": "", "PYTHONIOENCODING": ""}
    screen, console = pty.openpty()
    command = windows.command("-S", tmp_path / "Turtle Club" / "save_work.py")
    ends = dict.fromkeys(["stdin", "stdout", "stderr"], console)
    subprocess.run(command, env=env, timeout=200, **ends)
    os.set_blocking(screen, False)
    assert "文件" in os.read(screen, 10_000).decode()
