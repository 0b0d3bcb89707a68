"""Does Snake keep its pace in the playground, on a processor four times as slow?

Chromium's own throttle leaves workers alone, and Python runs in one. So all of this
Chromium's processes are stopped for 3 ms out of every 4.
"""

import io
import os
import random
import shutil
import signal
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager, redirect_stdout, suppress
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from support.browser import NAMES, QUIET
from support.playground import Playground, serve
from support.playing import edited
from turtleclub.builders import site

# It has 15 cells, never ends, and shows its count of moves and its aim.
SNAKE = edited(
    "snake",
    ("game.body = []", "game.body = [vector(-EDGE, 0)] * 15"),
    (
        'why the game is over. While it goes on, the answer is empty."""',
        '."""\n    return ""',
    ),
    ("Score: {len(game.body)}", "{game.aim} {len(moves)}"),
    ("    game.body.append(", "    moves.append(1)\n    game.body.append("),
    ("game = SimpleNamespace()", "game, moves = SimpleNamespace(), []"),
)
WATCH = """() => {
    window.seen = [];
    const note = (what) => seen.push([performance.now(), what]);
    const screen = document.getElementById("screen");
    const drawn = () => note(screen.textContent);
    new MutationObserver(drawn).observe(screen, {childList: true});
    addEventListener("keyup", () => note("key"), true);
}"""


@contextmanager
def slowed(chromium, times):
    found = chromium.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    done = threading.Event()

    def pulse():
        while times > 1 and not done.is_set():
            for sent, pause in (signal.SIGSTOP, times - 1), (signal.SIGCONT, 1):
                for process in found["processInfo"]:
                    with suppress(ProcessLookupError):
                        os.kill(process["id"], sent)
                time.sleep(pause / 1000)

    (thread := threading.Thread(target=pulse)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def measure(club):
    spin = "() => { const t = performance.now(); for (let n = 0; n < 3e8; n++); return performance.now() - t }"  # noqa: E501
    club.page.evaluate("seen.length = 0")
    time.sleep(10)
    pace = statistics.mean(b[0] - a[0] for a, b in pairwise(club.page.evaluate("seen")))
    club.page.evaluate("seen.length = 0")
    for key in ["Up", "Right", "Down", "Left"] * 10:
        club.keys(f"Arrow{key}")
        time.sleep(random.uniform(0.25, 0.45))
    seen, waits, frames = club.page.evaluate("seen"), [], []
    for at, (began, what) in enumerate(seen):
        if what == "key" and at:
            aim = seen[at - 1][1].partition(")")[0]
            count = next(n for n in range(1, 9) if aim not in seen[at + n][1])
            waits.append(seen[at + count][0] - began)
            frames.append(count)
    return club.page.evaluate(spin), pace, waits, frames


def run(data: Path | None) -> None:
    program = next(filter(None, map(shutil.which, NAMES)))
    with tempfile.TemporaryDirectory() as name, sync_playwright() as api:
        with redirect_stdout(io.StringIO()):
            site.write(Path(name, "site"), answers=False)
        with serve(Path(name, "site")) as (root, _):
            chromium = api.chromium.launch(executable_path=program, args=QUIET)
            page = chromium.new_context(service_workers="block").new_page()
            club = Playground(page, root).go("snake").ready()
            club.run(SNAKE)
            club.page.evaluate(WATCH)
            time.sleep(4)
            print(
                "| A plain loop | A move | Key to picture | Longest | In the next one |"
            )
            for times in 1, 4:
                with slowed(chromium, times):
                    spin, pace, waits, frames = measure(club)
                wait = statistics.median(waits)
                print(
                    f"| {spin:.0f} ms | {pace:.0f} ms | {wait:.0f} ms "
                    f"| {max(waits):.0f} ms | {frames.count(1)} of {len(frames)} |"
                )
