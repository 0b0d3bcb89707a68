"""How fast the playground is in Chromium, beside a real Tk window."""

import gzip
import io
import random
import re
import shutil
import statistics
import sys
import tempfile
import time
import timeit
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

if __name__ == "__main__":
    ROOT = Path(__file__).parents[2]
    sys.path += [str(ROOT / folder) for folder in ("games", "lessons", "tests")]

from desktop_times import environment, measure
from playwright.sync_api import sync_playwright

from gridkit import Grid
from gridkit.bots.flood import solve
from support import playing
from support.browser import NAMES, QUIET
from support.computer import Computer, encode
from support.desktop import display
from support.playground import Playground, serve
from turtleclub import course, language
from turtleclub.builders import site
from turtleclub.work import archive

ROUNDS = 3
# Tk under Xvfb does not wait for a monitor either.
UNSYNCED = ["--disable-frame-rate-limit", "--disable-gpu-vsync"]
# Time from an event until the page has the new picture, and until it has painted it.
TIMER = """([event, pattern]) => {
    const screen = document.getElementById("screen");
    const look = () => screen.textContent.match(pattern)?.[0];
    const before = look();
    let began;
    const begin = ({timeStamp}) => (began = timeStamp);
    addEventListener(event, begin, {once: true, capture: true});
    window.timed = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(screen.textContent)), 30000);
        new MutationObserver((changes, observer) => {
            if (!began || !look() || look() === before) return;
            observer.disconnect();
            const drawn = performance.now() - began;
            requestAnimationFrame(() => {
                const {port1, port2} = new MessageChannel();
                port1.onmessage = () => resolve([drawn, performance.now() - began]);
                port2.postMessage(0);
            });
        }).observe(screen, {childList: true});
    });
}"""

# Time a call until all that it changed has been stored.
# From the last click or chosen file to the note which says that it is done.
STOPWATCH = """() => {
    let began;
    for (const name of ["click", "change"]) {
        addEventListener(name, () => (began = performance.now()), true);
    }
    const stop = () => (window.elapsed = performance.now() - began);
    new MutationObserver(stop).observe(notice, {childList: true});
}"""


def click(club, point):
    club.page.mouse.move(*club.spot(*point))
    club.page.evaluate(
        TIMER, ["pointerdown", r"Moves: \d+|Step \d+|.'s turn|Game over"]
    )
    club.page.mouse.down()
    times = club.page.evaluate("timed")
    club.page.mouse.up()
    return times


# These three play as window_probe.py does.


def tiles(club):
    club.run(course.script("tiles"))
    club.shows("Moves: 0")
    grid = Grid(4, 4)
    full = {grid.cell_at(x, y) for text, x, y in club.texts() if text.isdigit()}
    (gap,) = set(grid.cells) - full
    for _ in range(100):
        gap = random.choice(grid.neighbors(gap))
        yield click(club, grid.center(gap))


def flood(club):
    for seed in range(4):
        club.run(playing.edited("flood", SEED=seed))
        club.press("Start")
        club.shows("Pick a color")
        twin = playing.start("flood", SEED=seed)
        twin.press("Start")
        for color in solve(playing.board(twin), 14, width=10):
            point = playing.center(twin, playing.board(twin).index(color))
            twin.click(*point)
            yield click(club, point)


def tictactoe(club):
    club.run(course.script("tictactoe"))
    club.shows("Play")
    grid = Grid(3, 3)
    for _ in range(14):
        club.keys("Enter")  # Play, or Yes.
        club.shows("X's turn")
        for cell in grid.cells[:7]:
            yield click(club, grid.center(cell))


def replay(club):
    """From the press on Replay, after a Flood click, until the first line shows."""
    for seed in range(ROUNDS):
        club.run(playing.edited("flood", SEED=seed))
        club.press("Start")
        club.shows("Pick a color")
        club.keys(*"123456123456")
        club.shows("Step 1")
        time.sleep(2)
        began = time.perf_counter()
        club.page.click("#replay")
        club.page.frame_locator("iframe").locator(".now").wait_for()
        yield 1000 * (time.perf_counter() - began)
        club.page.click("#replaying button")


def rerun(club, game):
    """Change the code, press Ctrl+Enter, and wait for the whole game."""
    for number in range(7):
        last = f'turtle.write("Edit {number}")\nturtle.done()'
        club.write(course.script(game).replace("turtle.done()", last))
        club.page.evaluate(TIMER, ["keydown", r"Edit \d"])
        club.keys("Control+Enter")
        yield club.page.evaluate("timed")[1]


def run(data: Path | None) -> None:
    program = next(filter(None, map(shutil.which, NAMES)))
    with tempfile.TemporaryDirectory() as name, redirect_stdout(io.StringIO()):
        folder = Path(name, "site")
        site.write(folder, answers=False)
        with display() as screen, serve(folder) as (root, _), sync_playwright() as api:
            chromium = api.chromium.launch(
                executable_path=program, args=QUIET + UNSYNCED
            )
            rows = [*_sizes(folder), *_zips(chromium, root, 0)]
            rows += _zips(chromium, root, 2)
            rows += _times(chromium, root, screen)
    print("| Work | Browser | Desktop | Ratio |\n|---|---|---|---|")
    for row in rows:
        print("|", " | ".join(row), "|")


def _sizes(folder):
    """What a pupil downloads, who reads English."""
    others = set(language.known()[1:])
    for title, pattern in ("Playground", "playground/*"), ("Whole site", "**/*.*"):
        files = [
            path.read_bytes()
            for path in folder.glob(pattern)
            if not others & {*re.split("[/-]", path.relative_to(folder).as_posix())}
        ]
        packed = sum(len(gzip.compress(data, 6)) for data in files)
        yield f"{title}, gzipped", f"{packed / 1e6:.2f} MB", "", ""
        yield f"{title}, as it is", f"{sum(map(len, files)) / 1e6:.1f} MB", "", ""


def _zips(chromium, root, photo):
    """A tick for every task of the course, and a photo of so many MB."""
    computer = Computer(chromium.new_context()).wipe()
    computer.putFile("mine.png", encode(random.randbytes(photo * 10**6 + 1)))
    for game in course.GAMES:
        for task in course.steps(game) + course.exercises(game):
            computer.go(f"{game}/{task.name}")
            computer.type(course.finished_code(task))
            computer.beginCheck()
            verdict = {"outcomes": [], "used": ["mine.png"]}
            computer.endCheck({"verdict": verdict, "earned": [task.key]})
    data, ticks = computer.save_zip(), len(computer.marks())
    computer.page.context.close()
    times = {"Open": [], "Write": []}
    for _ in range(ROUNDS):
        with chromium.new_context(service_workers="block") as context:
            club = Playground(context.new_page(), root).go().ready()
            time.sleep(3)  # The first visit stores its snapshot.
            club.page.evaluate(STOPWATCH)
            club.open("a.zip", data)
            club.see("#notice", "I opened")
            times["Open"].append(club.page.evaluate("elapsed"))
            club.download()
            club.see("#notice", "I saved")
            times["Write"].append(club.page.evaluate("elapsed"))
    peers = {
        "Open": partial(archive.unpack, data),
        "Write": partial(archive.pack, archive.unpack(data)),
    }
    for title, peer in peers.items():
        desktop = [1000 * s for s in timeit.repeat(peer, number=1, repeat=ROUNDS)]
        title, ours = f"{title} a zip with {ticks} ticks and {photo} MB", times[title]
        yield _row(title, ours, desktop)


def _row(title, ours, desktop):
    a, b = statistics.median(ours), statistics.median(desktop)
    return title, f"{a:.1f} ms", f"{b:.1f} ms", f"{a / b:.2f}"


def _times(chromium, root, screen):
    env = environment(screen)

    probe = partial(measure, env)

    context = chromium.new_context(
        viewport={"width": 1366, "height": 768}, locale="en", service_workers="block"
    )
    club = Playground(context.new_page(), root).go().ready()
    for play in tiles, flood, tictactoe:
        game, drawn, painted, desktop = play.__name__, [], [], []
        club.go(game)
        for _ in range(ROUNDS):
            times = list(play(club))
            drawn.append(statistics.mean(first for first, _ in times))
            painted.append(statistics.mean(second for _, second in times))
            club.page.click("#stop")
            desktop.append(probe("clicks", game))
        yield _row(f"{game}, click to paint", painted, desktop)
        yield _row(f"{game}, the same without Chromium's painting", drawn, desktop)
        edits = list(rerun(club, game))
        club.page.click("#stop")
        starts = [probe("start", game) for _ in range(ROUNDS)]
        yield _row(f"{game}, edit to running again", edits, starts)
        if play is flood:
            yield _row("flood, a replay ready", [*replay(club)], desktop)


if __name__ == "__main__":
    run(None)
