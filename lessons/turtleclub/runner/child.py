"""The process in which a pupil's code runs. process.py starts it."""

import faulthandler
import gc
import json
import math
import os
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic  # The real one: a script gets the paper's.
from typing import Any

from turtleclub.runner import guard, memory

Work = Callable[[dict[str, Any]], dict[str, Any]]


def main(work: Work, stall: float) -> None:
    """Answer the request in the current folder, which is a scratch folder.

    After `stall` seconds in which no work is counted, the process notes where it is
    and ends.
    """
    scratch = Path.cwd().resolve()
    request = json.loads((scratch / "request.json").read_text("utf-8"))
    tempfile.tempdir = str(scratch)
    sys.dont_write_bytecode = True
    with (scratch / "stall.txt").open("w") as log:
        wound = -math.inf

        def wind() -> None:
            nonlocal wound
            if monotonic() > wound + 0.2:  # Each winding starts a thread.
                wound = monotonic()
                faulthandler.dump_traceback_later(stall, file=log, exit=True)

        guard.watchdogs.append(wind)
        wind()
        memory.limit()
        leave, vars(os)["_exit"] = os._exit, sys.exit  # The script's is an exit().
        answer = work(request)
        (scratch / "answer.json").write_text(json.dumps(answer), "utf-8")
        leave(0)  # Do not wait for threads that the script started.


if sys.platform != "win32":

    def serve(work: Work, stall: float, seconds: int) -> None:
        """Run main() in a fork for each scratch folder that is named on stdin."""
        gc.freeze()  # Or else the collector makes each fork copy all this memory.
        os.write(1, b"ready\n")
        with open(os.dup(0), "rb") as requests:
            for line in requests:
                child = os.fork()
                if not child:
                    try:
                        requests.close()
                        _move_in(json.loads(line))
                        main(work, stall)
                    finally:
                        os._exit(1)
                os.write(1, b"ended\n" if _wait(child, seconds) else b"late\n")

    def _move_in(scratch: str) -> None:
        """Become like a child that was started in this folder."""
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        os.chdir(scratch)
        os.environ.update(HOME=scratch, USERPROFILE=scratch)

    def _wait(child: int, seconds: int) -> bool:
        """Return whether the child ends in time. It does not outlive this call."""
        usual = signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.alarm(seconds)
        try:
            os.waitpid(child, 0)
        except KeyboardInterrupt:
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
            if signal.alarm(0):
                raise  # There was time left, so this is a real Ctrl+C.
            return False
        finally:
            signal.alarm(0)
            signal.signal(signal.SIGALRM, usual)
        return True
