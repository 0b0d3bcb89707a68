"""Have a request answered in a process of its own.

The wall clock is only a last guard here. A process that it ends may have been paused
or starved, so it gets one more try, and then nothing is known.
"""

import importlib.util
import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from turtleclub import Refusal
from turtleclub.messages import tr

STALL = 10  # Seconds in which no work is counted.
SECONDS = 120  # For the whole request.
TRIES = 2
START = """
import sys
sys.path += sys.argv[1:]
from turtleclub.runner import child
import {module} as job
"""


class Stalled(Exception):
    """Each try was ended by the clock. The argument is the last one's traceback."""


class Crashed(Exception):
    """The process ended with no answer."""


class Process:
    """`module` has answer(request), and warm_up(). Close this when you are done.

    With `reuse`, where Python can fork, warm_up() runs once in a process that runs no
    pupil's code. Each request gets a fresh copy of that process.
    """

    def __init__(self, module: str, reuse: bool) -> None:
        self._module, self._forks = module, reuse and hasattr(os, "fork")
        self._server: subprocess.Popen[bytes] | None = None

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        for _ in range(TRIES):
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                scratch = Path(folder)
                (scratch / "request.json").write_text(json.dumps(request), "utf-8")
                in_time = self._run(scratch)
                with suppress(OSError, ValueError):
                    return dict(json.loads((scratch / "answer.json").read_bytes()))
                log = scratch / "stall.txt"
                stall = log.read_text("utf-8", "replace") if log.exists() else ""
            if in_time and not stall:
                raise Crashed
        raise Stalled(stall)

    def close(self) -> None:
        server, self._server = self._server, None
        if server:
            server.communicate()  # It ends when its input does.

    def _run(self, scratch: Path) -> bool:
        """Return whether the child ended in time."""
        if self._forks and not self._server:
            serve = f"child.serve(job.answer, {STALL}, {SECONDS})"
            self._server = subprocess.Popen(
                self._command(f"job.warm_up(); {serve}"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                bufsize=0,
            )
            self._forks = self._tell(b"") == b"ready"
        if self._forks:
            return self._tell(json.dumps(str(scratch)).encode() + b"\n") != b"late"
        try:
            subprocess.run(
                self._command(f"child.main(job.answer, {STALL})"),
                cwd=scratch,
                env={**os.environ, "HOME": str(scratch), "USERPROFILE": str(scratch)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=SECONDS,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except subprocess.TimeoutExpired:
            return False
        return True

    def _tell(self, line: bytes) -> bytes:
        assert self._server and self._server.stdin and self._server.stdout
        with suppress(BrokenPipeError):
            self._server.stdin.write(line)
        answer = self._server.stdout.readline().strip()
        if not answer:
            self.close()
        return answer

    def _command(self, call: str) -> list[str]:
        # -I keeps the pupil's own random.py out. The packages come after Python's own.
        folders = []
        for package in "turtleclub", "gridkit", "freegames":
            spec = importlib.util.find_spec(package)
            if not spec or not spec.origin:
                raise Refusal(
                    tr(
                        "{package} is missing, so I cannot check anything.",
                        package=package,
                    )
                )
            folders.append(str(Path(spec.origin).absolute().parents[1]))
        if babel := importlib.util.find_spec("babel"):  # A class pack needs none.
            folders.append(str(Path(str(babel.origin)).parents[1]))
        code = START.format(module=self._module) + call
        return [sys.executable, "-I", "-S", "-c", code, *folders]
