"""How soon the playground shows a game, beside a bare loadPyodide()."""

import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

if __name__ == "__main__":
    ROOT = Path(__file__).parents[2]
    sys.path += [str(ROOT / folder) for folder in ("games", "lessons", "tests")]

from playwright.sync_api import sync_playwright

from support.browser import NAMES, QUIET
from support.playground import serve
from turtleclub.builders import site

ROUNDS = 3
VISITS = "First visit", "Back from the lesson", "After a restart"
BARE = """<!doctype html><script type="module">
import {loadPyodide} from "./node_modules/pyodide/pyodide.mjs";
await loadPyodide();
window.took = performance.now();
</script>"""
# Press Run as soon as the page allows it. The clock starts with the navigation.
PUPIL = """new MutationObserver(() => {
    if (!window.pressed && document.querySelector("body:not([inert]) #run")) {
        window.pressed = true;
        document.getElementById("run").click();
    }
    if (!window.drawn && document.querySelector("#screen text")) {
        window.drawn = true;
        const painted = () => (window.took = performance.now());
        requestAnimationFrame(() => setTimeout(painted));
    }
}).observe(document, {subtree: true, childList: true, attributes: true})"""


def bare_pyodide(folder):
    """Install the Pyodide that the site has, beside a page that only loads it."""
    folder.mkdir()
    for name in "package.json", "package-lock.json":
        shutil.copy(site.bundle.WEB / name, folder)
    command = [shutil.which("npm"), "ci", "--ignore-scripts", "--prefer-offline"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    (folder / "index.html").write_text(BARE)


def visits(api, address, lesson):
    """Return the seconds of each of VISITS."""
    program = next(filter(None, map(shutil.which, NAMES)))
    seconds = []
    with tempfile.TemporaryDirectory() as profile:
        for detours in [None, lesson], [None]:
            with api.chromium.launch_persistent_context(
                profile, executable_path=program, args=QUIET
            ) as context:
                context.add_init_script(PUPIL)
                page = context.pages[0]
                for detour in detours:
                    if detour:
                        page.goto(detour)
                    page.wait_for_timeout(3000)  # The browser's own work is not ours.
                    page.goto(address)
                    took = page.wait_for_function("window.took", polling=250)
                    seconds.append(took.json_value() / 1000)
                    page.wait_for_timeout(3000)  # The pupil plays a little.
    return seconds


def compare(folder, sites):
    """Print a row for each site in this folder, over http and from file://."""
    bare_pyodide(folder / "bare")
    with serve(folder) as (root, _), sync_playwright() as api:
        places = {"Bare `loadPyodide()`": (f"{root}bare/index.html", root)}
        for name in sites:
            for how, top in ("http", root), ("`file://`", f"{folder.as_uri()}/"):
                pages = "playground.html#tiles", "tiles/build.html"
                places[f"{name}, {how}"] = [f"{top}{name}/{page}" for page in pages]
        rounds = [
            [visits(api, *place) for place in places.values()] for _ in range(ROUNDS)
        ]
    print("| Start |", " | Ratio | ".join(VISITS), "| Ratio |")
    print("|---" + "|--:|--:" * len(VISITS) + "|")
    for row, title in enumerate(places):
        cells = [title]
        for visit in range(len(VISITS)):
            ours = [each[row][visit] for each in rounds]
            ratios = [each[row][visit] / each[0][visit] for each in rounds]
            cells.append(f"{statistics.median(ours):.2f} s")
            cells.append(f"{statistics.median(ratios):.2f}")
        print("|", " | ".join(cells), "|")


def run(data: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        site.write(Path(name, "Playground"), answers=False)
        compare(Path(name), ["Playground"])


if __name__ == "__main__":
    run(None)
