"""How fast the games start and react, in a real Tk window, beside freegames."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from desktop_times import environment, measure

from support.desktop import display
from support.playing import PUZZLES
from turtleclub import course, places
from turtleclub.course import edits

ROUNDS = 5


def run(data):
    with display() as screen, tempfile.TemporaryDirectory() as folder:
        env = environment(screen)
        env["PYTHONPATH"] = f"{places.GAMES}{os.pathsep}{places.LESSONS}"

        probe = partial(measure, env)

        def check(game):
            shared = [t for t in course.exercises(game) if t.kind.tag == "exercise"]
            solutions = [edit for task in shared for edit in course.solution(task)]
            path = Path(folder, "game.py")
            path.write_text(edits.apply(course.script(game), solutions), "utf-8")
            path.with_name("mine.png").write_bytes(
                (places.GAMES / "cat.png").read_bytes() + b"\0"
            )
            began = time.time()
            command = [sys.executable, "-m", "turtleclub", "check", path]
            subprocess.run(command, env=env, check=True, capture_output=True)
            return (time.time() - began) * 1000

        def row(title, ours, peer):
            pairs = [(ours(), peer()) for _ in range(ROUNDS)]
            a, b = map(statistics.median, zip(*pairs, strict=True))
            print(f"| {title} | {a:.1f} | {b:.1f} | {a / b:.2f} |", flush=True)

        print("| Work | Ours, ms | Peer, ms | Ratio |\n|---|---|---|---|")
        for game in "tiles", "flood":
            row(
                f"{game}, click to paint",
                lambda game=game: probe("clicks", game),
                lambda game=game: probe("clicks", f"peer_{game}"),
            )
        for game in PUZZLES:
            row(
                f"{game}, start to first picture",
                lambda game=game: probe("start", game),
                lambda: probe("start", "peer_tiles"),
            )
        for game in PUZZLES:
            row(
                f"{game}, check all exercises (peer: its own start)",
                lambda game=game: check(game),
                lambda game=game: probe("start", game),
            )
        print("\n| First game → worn | Click, ms | Items | Memory blocks |")
        print("|---|---|---|---|")
        for game in PUZZLES:
            pairs = zip(*probe("wear", game), strict=True)
            cells = [
                f"{round(first, 1):,} → {round(last, 1):,}" for first, last in pairs
            ]
            print(f"| {game} | {' | '.join(cells)} |", flush=True)
