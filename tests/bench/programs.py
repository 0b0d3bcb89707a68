"""Count the programs of freegames and turtledemo that run: in Tk, Check and Run."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from support.desktop import display
from support.programs import programs
from turtleclub.checker.isolate import check_file

SECONDS = 3  # For which each program runs, in Tk and in the playground.


def in_tk(path: Path, screen: str) -> str:
    """Return the program's error. One that asks for typing is left waiting."""
    with subprocess.Popen(
        [sys.executable, path],
        env={**os.environ, "DISPLAY": screen},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            process.wait(SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
        return "".join(process.stderr.read().splitlines()[-1:])


def in_checker(path: Path) -> str:
    verdict = check_file(path)
    for warning in verdict.warnings:
        print(f"    {path.parent.name}, {warning.kind}: {warning.message.words}")
    return str(verdict.problem or "")


def in_playground(folder: Path) -> dict[str, str]:
    from playwright.sync_api import sync_playwright

    from support.browser import NAMES, QUIET
    from support.playground import Playground, serve
    from turtleclub.cli import main

    main(["site", str(folder)])
    errors = {}
    with serve(folder) as (address, _), sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, NAMES)))
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET)
        club = Playground(chromium.new_page(), address).go("tiles").ready()
        for name, code in programs().items():
            club.run(code)
            club.page.wait_for_timeout(SECONDS * 1000)
            errors[name] = " ".join(club.page.locator(".card.error").all_inner_texts())
    return errors


def run(data: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch, display() as screen:
        paths = {name: Path(scratch, name, "program.py") for name in programs()}
        for name, code in programs().items():
            paths[name].parent.mkdir()
            paths[name].write_text(code, "utf-8")
        results = {
            "Tk": {name: in_tk(path, screen) for name, path in paths.items()},
            "Checker": {name: in_checker(path) for name, path in paths.items()},
            "Playground": in_playground(Path(scratch, "site")),
        }
    print(f"\n| Where | Of {len(paths)} programs, run | Fail |\n|---|--:|---|")
    for place, errors in results.items():
        failed = [f"{name}: {error!r}" for name, error in errors.items() if error]
        print(f"| {place} | {len(errors) - len(failed)} | {'; '.join(failed)} |")
