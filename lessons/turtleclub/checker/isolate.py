"""Check a file in a process of its own. The last two functions run in that process."""

import dataclasses
import re
from pathlib import Path
from typing import Any

from turtleclub import Refusal, course
from turtleclub.advice.problem import STALLED, Problem, crashed
from turtleclub.checker.verdict import Verdict
from turtleclub.course import Task, purpose
from turtleclub.messages import say
from turtleclub.runner import source
from turtleclub.runner.process import Crashed, Process, Stalled


class Checker:
    """Checks one file after another. Close it when you are done."""

    def __init__(self, reuse: bool = True, any_case: bool = False) -> None:
        self._process, self._any_case = Process(__name__, reuse), any_case

    def close(self) -> None:
        self._process.close()

    def check_file(
        self,
        path: Path,
        name: str | None = None,
        quick: bool = False,
        told: Task | None = None,
        picture: bool = False,
    ) -> Verdict:
        """Check all of a file's tasks, or the named ones. judge() explains the rest."""
        try:
            code = source.read(path)
        except Problem as unreadable:
            return Verdict(problem=unreadable, asked=bool(name))
        request = {
            "source": code,
            "path": str(path.absolute()),
            "name": name,
            "quick": quick,
            "told": told and [told.game, told.name],
            "any_case": self._any_case,
            "picture": picture,
        }
        try:
            found = self._process.ask(request)
        except Crashed:
            problem = crashed()
        except Stalled as stalled:
            problem = _stalled(code, str(stalled))
        else:
            if "refusal" in found:
                raise Refusal(found["refusal"])
            return Verdict.load(found)
        return Verdict(purpose.of(code, told).game, problem, asked=bool(name))


def check_file(path: Path, name: str | None = None) -> Verdict:
    return Checker(reuse=False).check_file(path, name)


def _stalled(code: str, traceback: str) -> Problem:
    message = say("It took too long, twice. The computer may be busy, so try again.")
    found = re.search(r'your game\.py", line (\d+)', traceback)
    if not found:
        return Problem(STALLED, message)
    message += say("If I stop at this line again, it may have too much to do.")
    line = int(found[1])
    return Problem(STALLED, message, line, code.split("\n")[line - 1][:200])


def answer(request: dict[str, Any]) -> dict[str, Any]:
    from turtleclub.checker.judge import judge  # It is slow to import.

    try:
        request["path"] = Path(request["path"])
        request["told"] = request["told"] and course.find(*request["told"])
        verdict = judge(**request)
    except Refusal as refusal:
        return {"refusal": str(refusal)}
    except Exception as error:
        verdict = Verdict(problem=crashed(error), asked=bool(request["name"]))
    return dataclasses.asdict(verdict)


def warm_up() -> None:
    """Do now what is the same for every file."""
    from turtleclub.checker import judge

    judge.warm_up()
