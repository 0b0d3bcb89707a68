"""Benchmark the class report: python tests/bench/classes.py [PUPILS ...]

Each pupil hands in all three games, and no two files are alike. The peer is the
plain way: `check_file` on one file after another. It needs Linux or macOS.
"""

import contextlib
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "games"), str(ROOT / "lessons")]

from turtleclub import course, edits, report  # noqa: E402
from turtleclub.checker.isolate import check_file  # noqa: E402
from turtleclub.report import marking  # noqa: E402

ANSWERS = ROOT / "tests" / "lessons" / "answers"
CLASS = 30
# What goes wrong for the first pupils of every 30, each in one game.
SLIPS = [
    ("def draw() -> None:", "def draw() -> None"),
    ("turtle.update()", "turtle.updat()"),
    ("turtle.done()", "while True:\n    pass"),
    ("turtle.done()", ""),
    ("def draw() -> None:\n", "total = 0\n\n\ndef draw() -> None:\n    total += 1\n"),
]


def wrong_answers(task: course.Task) -> list[list[edits.Edit]]:
    page = ANSWERS / f"{task.game}.md"
    return [
        edits.parse(text)
        for heading, text in course.sections(page.read_text("utf-8"))
        if heading.startswith(f"{task.name}: wrong")
    ]


def work(game: str, number: int) -> str:
    """Some exercises done, and often the next one wrong."""
    chance = random.Random(f"{game} {number}")
    tasks = [task for task in course.exercises(game) if task.kind == "exercise"]
    reached = chance.randint(1, len(tasks))
    done = [task for task in tasks[:reached] if chance.random() < 0.85]
    code = course.script(game)
    for task in done:
        with contextlib.suppress(ValueError):  # It builds on one that was left out.
            code = edits.apply(code, course.solution(task))
    if reached < len(tasks) and chance.random() < 0.5:
        with contextlib.suppress(ValueError):
            code = edits.apply(code, chance.choice(wrong_answers(tasks[reached])))
    if number % CLASS < len(SLIPS) and game == course.GAMES[number % CLASS % 3]:
        old, new = SLIPS[number % CLASS]
        assert old in code
        code = code.replace(old, new)
    return f'{code}AUTHOR = "Pupil {number + 1}"\n'


def write_class(folder: Path, pupils: int) -> None:
    for number in range(pupils):
        home = folder / f"Pupil {number + 1}"
        home.mkdir(parents=True)
        shutil.copy(ANSWERS / "mine.png", home)
        for game in course.GAMES:
            (home / f"{game}.py").write_text(work(game, number), "utf-8")


def cpu() -> float:
    return sum(os.times()[:4])


def megabytes(who: int) -> float:
    peak = resource.getrusage(who).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def measure(folder: Path) -> None:
    """Write one report, in a process of its own so that its peaks are its own."""
    with contextlib.redirect_stdout(sys.stderr):
        report.run(folder, folder.with_suffix(".html"))
    peaks = map(megabytes, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(json.dumps([cpu(), *peaks]))


def peer(folder: Path) -> float:
    """Return the CPU seconds for each file, on the same class of 30."""
    files = list(folder.glob("*/*.py"))
    start = cpu()
    for file in files:
        check_file(file)
    return (cpu() - start) / len(files)


def run(data: Path | None, sizes: tuple[int, ...] = (CLASS, 10 * CLASS)) -> None:
    """Print the table. The classes are made from the lessons, so `data` is unused."""
    with tempfile.TemporaryDirectory() as scratch:
        write_class(Path(scratch, "peer"), CLASS)
        plain = peer(Path(scratch, "peer"))
        print(
            "| Pupils | Files | Wall time | Times the first row | CPU a file "
            "| Against check_file | Peak memory: report | Peak memory: a check |"
        )
        print("|---:" * 8 + "|")
        first = 0.0
        for pupils in sizes:
            folder, files = Path(scratch, f"{pupils}"), pupils * len(course.GAMES)
            write_class(folder, pupils)
            start = time.perf_counter()
            command = [sys.executable, __file__, "--measure", str(folder)]
            done = subprocess.run(command, capture_output=True, check=True)
            wall = time.perf_counter() - start
            first = first or wall
            used, own, checks = json.loads(done.stdout)
            print(
                f"| {pupils} | {files} | {wall:.1f} s | {wall / first:.1f} "
                f"| {used / files:.2f} s | {used / files / plain:.2f} "
                f"| {own:.0f} MB | {checks:.0f} MB |",
                flush=True,
            )
    print(f"\n{marking.workers()} cores. check_file takes {plain:.2f} s of CPU a file.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(Path(sys.argv[2]))
    elif sys.argv[1:]:
        run(None, tuple(map(int, sys.argv[1:])))
    else:
        run(None)
