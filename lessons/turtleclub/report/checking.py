"""Run the checker for several threads, and only once for folders that are alike."""

import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from turtleclub import Refusal, course
from turtleclub.checker.isolate import Checker
from turtleclub.checker.verdict import Verdict
from turtleclub.report import findings, stage
from turtleclub.report.findings import Finding

REMEMBERED = 64  # Few, for they hold pictures.


class Checkers:
    def __init__(self) -> None:
        self.stopped = False
        self._by_thread: dict[int, Checker] = {}
        self._lock = threading.Lock()
        self._slot: Callable[[Hashable], tuple[threading.Lock, list[Finding]]]
        self._slot = lru_cache(REMEMBERED)(lambda key: (threading.Lock(), []))

    def close(self) -> None:
        for checker in self._by_thread.values():
            checker.close()

    def check(
        self,
        path: Path,
        asked: Sequence[course.Task],
        own: Sequence[course.Task],
        quick: bool = False,
    ) -> Finding:
        """Check a staged file for the tasks `asked`. Only `own` ones can be tried."""
        key = stage.fingerprint(path), tuple(asked), tuple(own), quick
        with self._lock:
            lock, found = self._slot(key)
        with lock:  # Another thread may be at the same work.
            if not found:
                found.append(findings.read(self._run(path, asked, own[0], quick), own))
        return found[0]

    def _run(
        self, path: Path, asked: Sequence[course.Task], told: course.Task, quick: bool
    ) -> Verdict:
        if self.stopped:
            raise CancelledError
        # On the pupil's computer, "Me.PNG" may well have opened me.png.
        fresh = Checker(any_case=True)
        checker = self._by_thread.setdefault(threading.get_ident(), fresh)
        names = ",".join(task.name for task in asked)
        with suppress(Refusal):  # The code is another game's, which has no such task.
            verdict = checker.check_file(path, names, quick, told)
            if verdict.game == told.game or not verdict.outcomes:
                return verdict
        return Verdict()
