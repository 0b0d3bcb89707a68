"""No verdict depends on a clock."""

import os
import signal
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress

import pytest

from turtleclub import course
from turtleclub.advice.problem import ENDLESS, STALLED, Problem
from turtleclub.checker.isolate import Checker
from turtleclub.checker.wording import describe
from turtleclub.runner import guard, process
from turtleclub.runner.guard import GuardedPaper

signals = pytest.mark.skipif(sys.platform == "win32", reason="pauses with a signal")
FIVE = course.finished_code(course.find("tiles", "five"))
THINKS = FIVE.replace(
    "turtle.listen()", "for _ in range(1_000_000): pass\nturtle.listen()"
)
FILES = {
    "thinks": THINKS,
    "endless": FIVE.replace("turtle.listen()", "while True: grid.neighbors(cell)"),
    "slip": FIVE.replace("def find(", "def Find("),
}


def check(code, tmp_path, reuse=False):
    """The checked code notes the id of its process, in a way that is not refused."""
    note = f"import os; os.mkfifo({str(tmp_path)!r} + f'/{{os.getpid()}}.pid')"
    once = f"try: {note}\nexcept OSError: pass\n"
    (tmp_path / "work").mkdir(exist_ok=True)
    (tmp_path / "work/a.py").write_text(once + code, "utf-8")
    with closing(Checker(reuse)) as checker:
        return checker.check_file(tmp_path / "work/a.py", "five")


@contextmanager
def meddling(tmp_path, meddle):
    """Call meddle(pid, number) again and again, for each process that checks."""
    over, seen = threading.Event(), []
    for old in tmp_path.glob("*.pid"):
        old.unlink()

    def watch():
        while not over.wait(0.005):
            seen.extend({int(p.stem) for p in tmp_path.glob("*.pid")} - set(seen))
            with suppress(ProcessLookupError):
                if seen:
                    meddle(seen[-1], len(seen))

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield seen
    finally:
        over.set()
        thread.join()


def pause(pid, seconds):
    os.kill(pid, signal.SIGSTOP)
    time.sleep(seconds)
    os.kill(pid, signal.SIGCONT)


@signals
@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_a_process_that_is_five_times_slower_gets_the_same_verdict(name, tmp_path):
    usual = check(FILES[name], tmp_path)
    assert usual.passed == (name == "thinks")
    assert not (usual.problem and usual.problem.unchecked)
    with meddling(tmp_path, lambda pid, _: pause(pid, 0.02)):
        assert check(FILES[name], tmp_path) == usual


@signals
@pytest.mark.slow
@pytest.mark.parametrize("reuse", [False, True])
@pytest.mark.parametrize("pauses", [1, 2])
def test_a_paused_process_gets_one_more_try(pauses, reuse, tmp_path, monkeypatch):
    monkeypatch.setattr(process, "STALL", 3)
    paused = set()

    def meddle(pid, number):
        if number <= pauses and pid not in paused:
            paused.add(pid)
            pause(pid, 3.5)

    with meddling(tmp_path, meddle) as seen:
        verdict = check(THINKS, tmp_path, reuse)
    assert len(seen) == 2
    if pauses == 1:
        assert verdict.passed
    else:
        assert describe(verdict, "a.py").startswith("I could not check a.py.")


@signals
@pytest.mark.slow
@pytest.mark.parametrize("reuse", [False, True])
@pytest.mark.parametrize("limit", ["STALL", "SECONDS"])
def test_what_the_meter_cannot_see_ends_as_not_checked(
    limit, reuse, tmp_path, monkeypatch
):
    monkeypatch.setattr(process, limit, 3)
    code = FIVE.replace("turtle.listen()", "all(iter(lambda: 1, 0))")
    verdict = check(code, tmp_path, reuse)
    assert verdict.problem.kind == STALLED and len(list(tmp_path.glob("*.pid"))) == 2
    assert describe(verdict, "a.py").startswith("I could not check a.py.")
    assert verdict.problem.code.startswith("all(") == (limit == "STALL")


@pytest.mark.parametrize(
    "body", ["pass", "turtle.left(1)", "sorted(map(str, range(9)))"]
)
def test_an_endless_loop_is_stopped_after_the_same_rounds_each_time(body, monkeypatch):
    monkeypatch.setattr(guard, "WORK", 200_000)
    code = (
        f"import turtle\nturtle.tracer(0)\nn = 0\nwhile True:\n    n += 1\n    {body}"
    )
    rounds = set()
    for _ in range(2):
        paper = GuardedPaper(code)
        with pytest.raises(Problem) as stopped:
            paper.run(code)
        assert stopped.value.kind == ENDLESS and sys.getprofile() is None
        rounds.add(paper.names["n"])
    (count,) = rounds
    # The calls inside turtle count too.
    assert (count < 20_000) == ("turtle" in body)
