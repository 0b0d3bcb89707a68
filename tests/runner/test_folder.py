"""A program runs with its whole folder, and cannot change it."""

import os
import unicodedata
from pathlib import Path

import pytest

from report.handing import lay_out
from turtleclub import places
from turtleclub.checker.judge import judge
from turtleclub.checker.wording import describe
from turtleclub.runner import folder, guard

CAT = (places.GAMES / "cat.png").read_bytes()
GIF = b"GIF89a\x01\0\x01\0" + bytes(30)
RUNS = {
    "a helper imports a helper": (
        "import hero\nassert hero.SIZE == 40",
        {"hero.py": "from unit import UNIT\nSIZE = 2 * UNIT", "unit.py": "UNIT = 20"},
    ),
    "a helper reads a file": (
        "import record\nassert record.BEST == '7'",
        {"record.py": "BEST = open('top.txt').read()", "top.txt": "7"},
    ),
    "a picture in a folder": (
        "import turtle\nfor n in ['owl']: turtle.addshape(f'My Art/{n}.gif')",
        {"My Art/owl.gif": GIF},
    ),
    "a package": (
        "from parts.big import SIZE\nimport loose.one\nassert SIZE == loose.one.N == 1",
        {
            "parts/__init__.py": "",
            "parts/big.py": "from .small import SIZE",
            "parts/small.py": "SIZE = 1",
            "loose/one.py": "N = 1",
        },
    ),
    "a listing": (
        "from pathlib import Path\nassert Path('maps/b.txt').exists()\n"
        "assert sorted(p.read_text() for p in Path('maps').iterdir()) == ['1', '2']",
        {"maps/a.txt": "1", "maps/b.txt": "2"},
    ),
    "beside __file__": (
        "import os\nassert open(os.path.dirname(__file__) + '/n').read() == '1'",
        {"n": "1"},
    ),
    "a folder that is moved": (
        "import os\nos.rename('old', 'new')\nassert open('new/n').read() == '1'",
        {"old/n": "1"},
    ),
    "a helper with the name of a module of Python's": (
        "import mailbox\nassert mailbox.MINE",
        {"mailbox.py": "MINE = True"},
    ),
    "a helper as Notepad saves it": (
        "import hero\nassert hero.NAME == 'Zoë'",
        {"hero.py": "\ufeffif 1:\r\n    NAME = 'Zoë'\r\n"},
    ),
    "an accent as a Mac stores it": (
        "assert open('Zoë.txt').read() == '1'",
        {unicodedata.normalize("NFD", "Zoë.txt"): "1"},
    ),
}


def check(tmp_path, code, files, **how):
    lay_out(tmp_path, files)
    before = {
        path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")
    }
    verdict = judge(code, tmp_path / "main.py", **how)
    assert before == {p: p.is_file() and p.read_bytes() for p in tmp_path.rglob("*")}
    return verdict


@pytest.mark.parametrize("case", RUNS)
def test_it_runs_and_tells_which_files_it_needed(case, tmp_path):
    code, files = RUNS[case]
    verdict = check(tmp_path, code, files | {"diary.txt": ""})
    assert verdict.problem is None and verdict.used == sorted(files)


def test_the_next_check_gets_its_own_helper(tmp_path):
    for number in "12":
        files = {"hero.py": f"N = {number}"}
        assert check(
            tmp_path / number, f"import hero; 1 / (hero.N == {number})", files
        ).passed


@pytest.mark.parametrize(
    ("helper", "line", "words", "mend"),
    [
        (
            "import turtle\ndef walk():\n    turtle.forwad(5)",
            3,
            "forward",
            "forward(5)",
        ),
        ("def walk()\n    pass", 1, "needs a :", "def walk():"),
        ("def walk():\n    1 / 0", 2, "divides by 0", ""),
        ("def walk():\n    while 1:\n        pass", 2, "for ever", ""),
        ("def walk():\n    open('nope.txt')", 2, "no file 'nope.txt'", ""),
        (b"def walk():\n    return '\xe4'", 2, "not saved as UTF-8", ""),
    ],
)
@pytest.mark.parametrize("name", ["hero", "parts/hero"])
def test_an_error_in_a_helper(name, helper, line, words, mend, tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "WORK", 100_000)
    code = f"from {name.replace('/', '.')} import walk\nwalk()"
    verdict = check(tmp_path, code, {f"{name}.py": helper})
    said = describe(verdict, "main.py")
    assert f"In {name}.py, line {line}: " in said and words in said
    assert verdict.problem.mend.endswith(mend) and bool(verdict.problem.mend) == bool(
        mend
    )


def test_a_helper_cannot_change_the_pupils_files_either(tmp_path):
    files = {"hero.py": f"open({str(tmp_path / 'best.txt')!r}, 'w')", "best.txt": "7"}
    problem = check(tmp_path, "import hero", files).problem
    assert (problem.kind, problem.file) == ("writes outside its folder", "hero.py")


def test_only_the_files_that_are_opened_count_for_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "MAX_BYTES", 1_000_000)
    monkeypatch.setattr(folder, "MAX_LISTED", 5)
    files = {f"{n}.txt": "" for n in range(9)} | {"film.mp4": bytes(1_000_001)}
    files |= {"z/deep.txt": "1", "zz.py": ""}
    assert check(
        tmp_path, "import zz\n1 / int(open('z/deep.txt').read())", files
    ).passed
    problem = check(tmp_path, "open('film.mp4')", files).problem
    assert "film.mp4" in problem.message.words and "1 MB" in problem.message.words


@pytest.mark.parametrize("any_case", [False, True])
def test_a_name_in_other_capitals(any_case, tmp_path):
    verdict = check(tmp_path, "open('Me.PNG')", {"me.png": CAT}, any_case=any_case)
    assert verdict.passed == (any_case or (tmp_path / "ME.PNG").exists())


def test_each_fill_undoes_what_the_last_run_changed(tmp_path, monkeypatch):
    real = Path.unlink

    def like_windows(path):
        if not file.closed:
            raise PermissionError("it is being used by another process")
        real(path)

    with folder.copy_of(lay_out(tmp_path, {"best.txt": "7", "a.png": ""})) as copy:
        copy.fill()
        os.remove("best.txt")
        with pytest.raises(FileNotFoundError):
            Path("best.txt").read_text()
        file = Path("new.txt").open("w")  # noqa: SIM115
        with monkeypatch.context() as patch:
            patch.setattr(Path, "unlink", like_windows)
            copy.fill()
        assert Path("best.txt").read_text() == "7" and not Path("new.txt").exists()
        copy.fill(saved=False)
        assert os.listdir() == ["a.png"]


def test_an_error_comes_before_the_lack_of_a_line(tmp_path):
    verdict = judge("BUILDING 'tiles'\n", tmp_path / "a.py", "step1")
    assert (verdict.problem.line, verdict.passed) == (1, False)
