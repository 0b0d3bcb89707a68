"""Benchmark the class report: python tests/bench/classes.py [PUPILS]

Each pupil hands in the zip of a whole course, and no two files are alike. The peer
is a class that hands in three loose games each. PUPILS is the size of the big class,
whose zips have only the steps of Tiles. It needs Linux or macOS.
"""

import contextlib
import io
import itertools
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "games"), str(ROOT / "lessons"), str(ROOT / "tests")]

# ruff: noqa: E402

from report.handing import hand_in
from support import answers
from support.playing import PUZZLES
from turtleclub import (
    course,
    report,
)
from turtleclub.course import edits
from turtleclub.report import marking
from turtleclub.work import opening, saving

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
    return [edits.parse(text) for _, _, text in answers.written(task, "wrong")]


def work(game: str, number: int) -> str:
    """Some exercises done, and often the next one wrong."""
    chance = random.Random(f"{game} {number}")
    tasks = [task for task in course.exercises(game) if task.kind.tag == "exercise"]
    reached = chance.randint(1, len(tasks))
    done = [task for task in tasks[:reached] if chance.random() < 0.85]
    code = course.script(game)
    for task in done:
        with contextlib.suppress(ValueError):  # It builds on one that was left out.
            code = edits.apply(code, course.solution(task))
    if reached < len(tasks) and chance.random() < 0.5:
        with contextlib.suppress(ValueError):
            code = edits.apply(code, chance.choice(wrong_answers(tasks[reached])))
    if number % CLASS < len(SLIPS) and game == PUZZLES[number % CLASS % 3]:
        old, new = SLIPS[number % CLASS]
        assert old in code
        code = code.replace(old, new)
    return f'{code}AUTHOR = "Pupil {number + 1}"\n'


def write_class(folder: Path, pupils: int) -> None:
    for number in range(pupils):
        home = folder / f"Pupil {number + 1}"
        home.mkdir(parents=True)
        shutil.copy(ANSWERS / "mine.png", home)
        for game in PUZZLES:
            (home / f"{game}.py").write_text(work(game, number), "utf-8")


def whole_course(number: int, tasks: list[course.Task]) -> bytes:
    """Return a zip in which each task has a tick, and a version of its own."""
    author, picture = f'AUTHOR = "Pupil {number + 1}"\n', ANSWERS / "mine.png"
    files, ticks = {picture.name: picture.read_bytes()}, {}
    for game in course.GAMES:
        together = course.script(game)
        for task in [task for task in tasks if task.game == game]:
            name = f"my_{game}.py" if task.kind.tag == "step" else task.file_name
            if task.kind.tag == "exercise":
                code = together = edits.apply(together, course.solution(task))
            else:
                code = course.finished_code(task)
            files[name] = (code + author).encode()
            needed = [name] + [picture.name] * (picture.name in code)
            ticks[task] = {each: files[each] for each in needed}
    if number % CLASS < len(SLIPS):  # These spoil a file after it has earned its ticks.
        name = f"{PUZZLES[number % CLASS % 3]}.py"
        if name in files:
            files[name] = files[name].decode().replace(*SLIPS[number % CLASS]).encode()
    return hand_in(f"Pupil {number + 1}", files, ticks)


def write_zips(folder: Path, pupils: int, tasks: list[course.Task]) -> None:
    folder.mkdir(exist_ok=True)
    for number in range(pupils):
        data = whole_course(number, tasks)
        (folder / f"{number}-{len(tasks)}.zip").write_bytes(data)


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


def moving_times(folder: Path) -> str:
    """Open a whole course's zip into an empty folder, and save it again."""
    (home := folder / "home").mkdir()
    times = [time.perf_counter()]
    with contextlib.redirect_stdout(io.StringIO()):
        opening.open_zip(next(folder.glob("*.zip")), home)
        times.append(time.perf_counter())
        saving.save(home, "One")
        times.append(time.perf_counter())
    opened, saved = (b - a for a, b in itertools.pairwise(times))
    return f"A whole course's zip opens in {opened:.2f} s, and saves in {saved:.2f} s."


def run(data: Path | None, big: int = 10 * CLASS) -> None:
    """Print the table. The classes are made from the lessons, so `data` is unused."""
    print(
        "| Hand-ins | Pupils | Wall time | CPU a pupil | Against the first row "
        "| Peak memory: report | Peak memory: a check | The page |"
    )
    print("|---" + "|---:" * 7 + "|")
    whole = [task for game in PUZZLES for task in course.in_order(game)]
    more = whole + course.steps("snake")[:4]
    few = partial(write_zips, tasks=course.steps("tiles"))
    classes = [
        ("Three games", write_class, CLASS, "games"),
        ("Tiles' steps", few, CLASS, "small"),
        ("Tiles' steps", few, big, "big"),
        ("A whole course's zip", partial(write_zips, tasks=whole), CLASS, "weeks"),
        ("A week later", partial(write_zips, tasks=more), CLASS, "weeks"),
    ]
    first = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        for kind, write, pupils, name in classes:
            write(folder := Path(scratch, name), pupils)
            os.environ["TURTLECLUB_CACHE"] = f"{folder} cache"
            start = time.perf_counter()
            command = [sys.executable, __file__, "--measure", str(folder)]
            done = subprocess.run(command, capture_output=True, check=True)
            wall = time.perf_counter() - start
            used, own, checks = json.loads(done.stdout)
            first = first or used
            assert b"does not pass here" not in done.stderr
            page = folder.with_suffix(".html").stat().st_size / 1e6
            print(
                f"| {kind} | {pupils} | {wall:.1f} s | {used / pupils:.2f} s "
                f"| {used / first:.2f} | {own:.0f} MB | {checks:.0f} MB "
                f"| {page:.1f} MB |",
                flush=True,
            )
        print(f"\n{marking.workers()} cores. {moving_times(folder)}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(Path(sys.argv[2]))
    elif sys.argv[1:]:
        run(None, int(sys.argv[1]))
    else:
        run(None)
