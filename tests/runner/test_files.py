"""The check command, on files as pupils save them and on programs that run away."""

import os
import signal
import subprocess
import sys

import pytest

from support.desktop import running
from support.playing import edited
from turtleclub import cli, course, places
from turtleclub.advice.problem import Problem
from turtleclub.checker.isolate import check_file
from turtleclub.runner import source

CODE = course.script("tiles")
ENVIRONMENT = {
    **os.environ,
    "PYTHONPATH": f"{places.GAMES}{os.pathsep}{places.LESSONS}",
}


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_marks_and_line_ends_make_no_difference(start, ending):
    assert source.decode((start + CODE.replace("\n", ending)).encode()) == CODE


def test_a_declared_encoding_is_followed():
    assert source.decode(b"# coding: cp1252\n'\xe4'").endswith("'ä'")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (CODE.encode("cp1252"), "not saved as UTF-8, so"),
        (CODE.encode("utf-16"), "UTF-16"),
        (CODE.encode("utf-16-be"), "not saved as UTF-8, so"),
        (b"{\\rtf1 import turtle}", "not plain text"),
        (b"x = 1\n\0\ny = 2", "zero byte"),
        (b"#" * 200_001, "200 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_python_would_refuse_is_named(data, words):
    with pytest.raises(Problem, match=words):
        source.decode(data)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Tiles (1).py", "tiles.py.txt"])
def test_exit_status_and_checklist(name, tmp_path, capsys):
    path = tmp_path / "Zoë's Spiele" / name
    path.parent.mkdir()
    first, second = course.exercises("tiles")[:2]
    path.write_text(course.finished_code(first), "utf-8-sig", newline="\r\n")
    assert cli.main(["check", str(path)]) == 0
    text = capsys.readouterr().out
    assert "done (1)." in text and f"Try next: 2. {second.title}" in text
    assert cli.main(["check", str(path), first.name]) == 0
    assert cli.main(["check", str(path), "2"]) == 1
    assert "I expected" in capsys.readouterr().out
    assert cli.main(["check", str(path), "99"]) == 1
    assert first.name in capsys.readouterr().err


def test_a_missing_file(tmp_path):
    (tmp_path / "a.py.txt").touch()
    assert (
        "Did you mean a.py.txt?" in check_file(tmp_path / "a.py").problem.message.words
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("def f():\n    pass\nwhile True: #!\n    f()", "endless loop"),
        (
            "while True: #!\n    try:\n        len([])\n    except:\n        pass",
            "endless loop",
        ),
        ("import os\nos._exit(3) #!", "exit()"),
        ("import os\nos.abort()", "checker crashed"),
        ("from turtleclub.advice import slips\nslips.in_play = 0", "checker crashed"),
        ('s = "x"\nwhile True:\n    s += s #!', "too much memory"),
    ],
)
def test_a_program_that_runs_away_is_stopped(code, kind, tmp_path):
    (tmp_path / "a.py").write_text(code)
    problem = check_file(tmp_path / "a.py").problem
    assert problem.kind == kind
    assert problem.code.endswith("#!") == ("#!" in code)


if sys.platform != "win32":

    def test_memory_is_watched_where_the_system_refuses_a_limit(tmp_path):
        (tmp_path / "a.py").write_text(
            "import resource\nfrom turtleclub.runner import memory\n"
            "resource.setrlimit = lambda *_: int('refused')\n"
            "memory.MEMORY //= 8\nmemory.limit()\n"
            "kept = ['x' * (100_000 + n) for n in range(2000)]\n"
            "while True: pass\n"
        )
        assert check_file(tmp_path / "a.py").problem.kind == "too much memory"


@pytest.mark.parametrize(
    ("code", "runs"),
    [
        (
            'assert open("best.txt").read() == "12"\nopen("best.txt", "w").write("0")',
            True,
        ),
        ('open(__file__ + ".log", "w")\nimport os\nos.remove("best.txt")', True),
        ("import helper\nassert helper.N == 5", True),
        ('open(BEST, "w")', False),
        ("import os\nos.remove(BEST)", False),
        ('import os\nopen("a", "w").close()\nos.replace("a", BEST)', False),
    ],
)
def test_the_pupils_files_never_change(code, runs, tmp_path):
    (tmp_path / "best.txt").write_text("12")
    (tmp_path / "helper.py").write_text("N = 5")
    (tmp_path / "a.py").write_text(
        code.replace("BEST", repr(str(tmp_path / "best.txt")))
    )
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    verdict = check_file(tmp_path / "a.py")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert (
        verdict.passed if runs else verdict.problem.kind == "writes outside its folder"
    )


def test_settings_that_a_check_does_not_test_are_reset(tmp_path):
    undo = course.find("tiles", "undo")
    changes = [(edit.old, edit.new) for edit in course.solution(undo)]
    code = edited("tiles", *changes, LANGUAGE="zh", ROWS=2, COLUMNS=9, SHUFFLES=1)
    (tmp_path / "a.py").write_text(code, "utf-8")
    assert check_file(tmp_path / "a.py", "undo").passed


def test_the_command_starts_beside_a_pupils_random_py(tmp_path):
    (tmp_path / "random.py").write_text("1 / 0")
    command = [sys.executable, "-m", "turtleclub", "check", "random.py"]
    done = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"") and b"my_random.py" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl+C as a signal")
def test_watch_checks_again_on_each_save(tmp_path):
    path = tmp_path / "a.py"
    path.write_text("1 / 0")
    # A shell starts a background job deaf to Ctrl+C, so set that right first.
    code = (
        "import runpy, signal\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "runpy.run_module('turtleclub')"
    )
    command = [sys.executable, "-c", code, "check", path, "--watch"]
    with running(command, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as watch:

        def report():
            lines = []
            while "Ctrl+C" not in (line := watch.stdout.readline() or "Ctrl+C"):
                lines.append(line)
            return "".join(lines)

        assert "divides by 0" in report()
        path.write_text("1 / 10")
        assert "a.py runs" in report()
        watch.send_signal(signal.SIGINT)
        assert watch.wait(30) == 0
