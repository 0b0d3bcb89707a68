"""Run the checker for several threads, and never twice for the same work."""

import dataclasses
import threading
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Any

from turtleclub import Refusal, course
from turtleclub.checker.isolate import Checker
from turtleclub.checker.verdict import Status, Verdict
from turtleclub.report import memory
from turtleclub.work.manifest import checksum

REMEMBERED = 8  # Runs of one script.


def _sums(folder: Path, names: list[str]) -> list[str]:
    """The checker opens a file under its name in any letter case."""
    wanted = set(map(str.lower, names))
    files = filter(Path.is_file, sorted(folder.rglob("*"))) if wanted else []
    used = [it for it in files if it.relative_to(folder).as_posix().lower() in wanted]
    return [checksum(it.read_bytes()) for it in used]


class Checkers:
    def __init__(self) -> None:
        self.stopped = False
        self._by_thread: dict[int, Checker] = {}
        self._locks: dict[object, threading.Lock] = defaultdict(threading.Lock)
        self._version = memory.checker_version()

    def close(self) -> None:
        for checker in self._by_thread.values():
            checker.close()
        memory.forget_the_old()

    def check(
        self,
        path: Path,
        asked: Sequence[course.Task],
        told: course.Task,
        quick: bool,
        picture: bool,
    ) -> Verdict:
        """Check a staged file. judge() explains the last three."""
        code = path.read_bytes()
        has_line = course.LINE.search(code.decode())
        key = self._version, checksum(code), told.game if has_line else told.address
        names = [task.name for task in asked]
        beside = sorted(
            it.relative_to(path.parent).as_posix() for it in path.parent.rglob("*")
        )
        with self._locks[hash(key) % 1024]:  # Another thread may be at the same work.
            runs: list[dict[str, Any]] = memory.recall(key) or []
            for run in runs:
                fits = {*names} <= {*run["asked"]} and run["quick"] <= quick
                if fits and run["picture"] >= picture:
                    verdict = Verdict.load(run["verdict"])
                    verdict.outcomes = [
                        it for it in verdict.outcomes if it.name in names
                    ]
                    # An error may be for want of a file that has come since.
                    failed = verdict.problem or any(
                        it.problem for it in verdict.outcomes
                    )
                    same = run["sums"] == _sums(path.parent, verdict.used)
                    if same and (run["beside"] == beside or not failed):
                        return verdict
            verdict = self._run(path, ",".join(names), quick, told, picture)
            unchecked = [it for it in verdict.outcomes if it.status is Status.UNCHECKED]
            if not (verdict.problem.unchecked if verdict.problem else unchecked):
                run = {
                    "asked": names,
                    "quick": quick,
                    "picture": picture,
                    "beside": beside,
                }
                run["sums"] = _sums(path.parent, verdict.used)
                run["verdict"] = dataclasses.asdict(verdict)
                memory.remember(key, [run, *runs][:REMEMBERED])
            return verdict

    def _run(
        self, path: Path, names: str, quick: bool, told: course.Task, picture: bool
    ) -> Verdict:
        if self.stopped:
            raise CancelledError
        # On the pupil's computer, "Me.PNG" may well have opened me.png.
        fresh = Checker(any_case=True)
        checker = self._by_thread.setdefault(threading.get_ident(), fresh)
        with suppress(Refusal):  # The code is another game's, which has no such task.
            verdict = checker.check_file(path, names, quick, told, picture)
            if verdict.game == told.game or not verdict.outcomes:
                return verdict
        return Verdict()
