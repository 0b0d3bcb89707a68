"""With a made-up language, no English is left. It is added with a folder alone."""

import html
import re
import subprocess
import sys
import zipfile

import pytest

from report.handing import hand_in, lay_out
from support import answers
from support.made_up import CODE, ENGLISH, latin, spoken
from turtleclub import cli, course, language
from turtleclub.checker.judge import judge
from turtleclub.checker.wording import describe

pytestmark = pytest.mark.slow
NOT_WORDS = r"(?s)<(script|style|pre|code)\b.*?</\1>"


def words_on(page):
    page = re.sub(NOT_WORDS, " ", page)
    labels = re.findall(
        r'(?:alt|aria-label|data-(?:done|failed|up|down))="([^"]*)"', page
    )
    return html.unescape(" ".join([re.sub("<[^>]*>", " ", page), *labels]))


@pytest.fixture(scope="module")
def pack(own, tmp_path_factory):
    path = tmp_path_factory.mktemp("pack") / "club.zip"
    flags = "--language", CODE, "--course", str(own), "--answers"
    assert cli.main(["pack", str(path), *flags]) == 0
    with zipfile.ZipFile(path) as archive:
        archive.extractall(path.parent)
    return path.parent / "Turtle Club with answers"


def test_the_pages_and_slides(pack):
    pages = [*pack.rglob("lessons/**/*.html"), pack / "START HERE.html"]
    left = {
        it.relative_to(pack).as_posix(): latin(words_on(it.read_text("utf-8")))
        for it in pages
    }
    assert len(left) > 80
    assert {path: words for path, words in left.items() if words} == {}


def test_the_pictures(pack):
    """Snake and the project show what their code says, as a pupil's do."""
    left = set()
    for game in course.GAMES[1:]:
        for path in pack.glob(f"lessons/{game}/pictures/*.svg"):
            left |= latin(words_on(path.read_text("utf-8")))
    assert left == {"vector", "start", "step", "found", "to", "visit", "Flooded"}


def test_the_packs_dialogs(pack):
    def press_f5(name, typed=""):
        command = [sys.executable, "-E", "-S", "-X", "utf8", name]
        done = subprocess.run(
            command, cwd=pack, input=typed, capture_output=True, encoding="utf-8"
        )
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    said = press_f5("check.py") + press_f5("open_work.py")
    game = pack / "tiles.py"
    game.write_text(course.script("tiles").replace("ROWS = 4", "ROWS = 0"))
    assert spoken("must be a whole number") in press_f5("tiles.py")
    said += press_f5("check.py")
    game.write_text(course.script("tiles").replace("S = 4", "S = 5"))
    said += press_f5("check.py", "2\n99\nshare\n") + press_f5("save_work.py", "Зоя\n")
    said += press_f5("save_work.py", f"Ян\n{spoken('no')}\n") + press_f5(
        "open_work.py", "1\n"
    )
    assert spoken("I saved the work of") in said and spoken("Not yet") in said
    assert ENGLISH.findall(said) == []
    assert latin((pack / "check.py").read_text("utf-8").split('"""')[1]) == set()


@pytest.mark.parametrize("game", course.LESSONS)
def test_the_verdicts(own, game, tmp_path):
    wrong = [
        (task, code)
        for task in course.in_order(game)
        for _, code, _ in [*answers.written(task, "wrong")][:1]
    ]
    answers.with_pictures(tmp_path)
    with course.using(own), language.using(CODE):
        for task, code in wrong[::4]:
            verdict = judge(code, tmp_path / "a.py", task.name, quick=True)
            said = re.sub(r'"[^"\n]*"|#.*', "", describe(verdict, "a.py"))
            assert not ENGLISH.search(said), said


def test_the_report(own, tmp_path, capsys):
    step = course.steps("tiles")[2]
    broken = course.finished_code(step).replace("def slide(", "def slide((")
    noted = {"answer/tiles/starter/1": "A", f"help/{step.key}/Hint 1": "opened"}
    files = {
        "1.zip": hand_in(
            "Зоя", {"my_tiles.py": course.finished_code(step)}, noted=noted
        ),
        "2.zip": hand_in("Ян", {"my_tiles.py": broken}),
        "3.zip": b"no zip",
    }
    folder = lay_out(tmp_path / "7", files)
    for name in "7.html", "7.csv":
        flags = "--language", CODE, "--course", str(own), "--period", "tiles1"
        assert (
            cli.main(["report", str(folder), "--out", str(tmp_path / name), *flags])
            == 0
        )
    printed = capsys.readouterr().out
    assert ENGLISH.findall(printed) == []
    names = {task.name for task in course.exercises("tiles")}
    assert not latin(re.sub(r"\| .*", "", printed)) & names  # Code is behind a bar.
    page = words_on((tmp_path / "7.html").read_text("utf-8"))
    assert spoken("Hint 1") in page and spoken("First answers") in page
    assert latin(page) <= latin(re.search("def slide.*", broken)[0])
    assert latin((tmp_path / "7.csv").read_text("utf-8")) <= latin(broken)
