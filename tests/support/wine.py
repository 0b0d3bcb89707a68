"""Windows Python under Wine, from the folder that .ci/wine has filled."""

import importlib.util
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from support import desktop

NEEDED = "babel", "freegames", "jinja2", "markupsafe", "platformdirs"
QUIET = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Python:
    """A Python that has the checkout's code, or with `bare` has nothing installed."""

    def __init__(self, command, env, spell=str):
        self._command, self.env, self._spell = command, env, spell

    def command(self, *arguments):
        spelled = [self._spell(a) if isinstance(a, Path) else a for a in arguments]
        return [*self._command, *spelled]

    def run(self, *arguments, cwd, typed="", bare=False, **env):
        """Return the exit status, and all that was printed."""
        done = subprocess.run(
            self.command(*["-S"] * bare, *arguments),
            input=typed,
            cwd=cwd,
            env=self.env | ({"PYTHONPATH": ""} if bare else {}) | env,
            stdout=subprocess.PIPE,  # Under Wine, Python cannot start with a file.
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=200,
        )
        return done.returncode, done.stdout


def environment(paths, separator):
    kept = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
    return kept | {
        "PYTHONPATH": separator.join(map(str, paths)),
        "PYTHONIOENCODING": "utf-8",
        "LANGUAGE": "en",
        "LC_ALL": "C.UTF-8",  # Wine reads file names by it.
    }


@contextmanager
def started(scratch, screen=""):
    """Start Wine, and yield its Python. Its windows open on this X display."""
    import fcntl  # Windows itself has none, and collects this file too.

    folder = Path(os.environ.get("TURTLECLUB_WINE") or scratch).absolute()
    home = folder / "python"
    if not (home / "python.exe").exists():
        pytest.skip("run .ci/wine FOLDER, and set TURTLECLUB_WINE=FOLDER")
    for name in NEEDED:
        package = Path(importlib.util.find_spec(name).origin).parent
        shutil.copytree(package, scratch / name)
    paths = desktop.ROOT / "games", desktop.ROOT / "lessons", scratch
    env = environment(map(windows_path, paths), ";") | {
        "DISPLAY": screen,
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d",
        "WINEPATH": windows_path(home / "Library/bin"),
        "TCL_LIBRARY": windows_path(home / "Library/lib/tcl8.6"),
        "TK_LIBRARY": windows_path(home / "Library/lib/tk8.6"),
    }

    def call(*command):
        subprocess.run(command, env=env, timeout=200, **QUIET)

    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # One prefix has one server and one display.
        try:
            # Started by a test's own command, these would hold on to its pipes.
            call("wineserver", "--persistent")
            call("wine", "wineboot")
            yield Python(["wine", str(home / "python.exe")], env, windows_path)
        finally:
            call("wineserver", "--kill")
            call("wineserver", "--wait")
