"""A Checker must give what check_file gives."""

import os
import subprocess
from contextlib import closing

import pytest

from report.handing import WORK, first
from turtleclub import Refusal, course
from turtleclub.checker import isolate

pytestmark = pytest.mark.slow

FILES = {
    "solved": course.finished_code(first("exercise")),
    "step": course.finished_code(first("step")),
    "memory": "data = bytearray(3 << 30)\nraise ValueError\n",
    "sudden end": "import os\nos.abort()\n",
    "writes outside": "open('../../outside.txt', 'w')\n",
    "home": "import os\nassert os.path.isfile(os.path.expanduser('~/request.json'))\n",
    "streams": "import os\nos.write(1, b'late\\n')\nassert not os.read(0, 1)\n",
    "spoils Python": "import random\nrandom.choice = random.seed = None\n",
    "after it": WORK,
}


@pytest.fixture(scope="module")
def checker():
    with closing(isolate.Checker()) as checker:
        yield checker


def saved(folder, code):
    (folder / "a.py").write_text(code, "utf-8")
    return folder / "a.py"


@pytest.mark.parametrize("name", FILES)
def test_the_same_verdict(name, checker, tmp_path, monkeypatch):
    path = saved(tmp_path, FILES[name])
    expected = isolate.check_file(path)
    assert expected.passed == (name not in ("memory", "sudden end", "writes outside"))
    if hasattr(os, "fork"):
        monkeypatch.delattr(subprocess, "run")
    assert checker.check_file(path) == expected


def test_a_refusal_comes_through(checker, tmp_path):
    with pytest.raises(Refusal, match="nothing called"):
        checker.check_file(saved(tmp_path, WORK), "no such task")


def test_without_fork(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)
    with closing(isolate.Checker()) as checker:
        verdict = checker.check_file(saved(tmp_path, "1 / 0"))
        assert verdict.problem.kind == "division by zero"
