"""Record the run in which a check went wrong. The last function runs in a child."""

from pathlib import Path
from typing import Any

from turtleclub import Refusal
from turtleclub.advice.mending import Stage
from turtleclub.advice.problem import Problem
from turtleclub.checker import advising, judge, scene
from turtleclub.checker.grading import Grader
from turtleclub.checker.verdict import Status
from turtleclub.course import Task, purpose
from turtleclub.messages import say, tr
from turtleclub.paper import Paper
from turtleclub.paper.player import Move
from turtleclub.replay import page
from turtleclub.replay.recorder import Recorder
from turtleclub.runner import source
from turtleclub.runner.process import Crashed, Process, Stalled

WHOLE = scene.TOLD, scene.UNSEEN, "call"  # What follows these is a part of them.
UNREAD = "Python cannot read this file, so there is nothing to replay."


class _Follower(Recorder):
    """Begins a move with each of the checker's."""

    def __init__(self, paper: Paper) -> None:
        super().__init__(paper)
        paper.on_move, self._kind = self, ""

    def __call__(self, move: Move) -> None:
        kind = move[0]
        if kind == "answer" or (self._kind == scene.TOLD != kind):
            return
        if kind != "wait":
            self._kind = kind
            self.begin(scene.sentence(move, self.paper), True, at_once=kind != "plant")
            if kind == scene.UNSEEN:
                self.moves[-1].is_unseen = True
        elif self._kind not in WHOLE:
            self.begin(say("Some time went by."), False)


def of_check(code: str, path: Path, name: str | None, told: Task | None = None) -> str:
    """Check again, and return the page for the first thing that goes wrong."""
    found, newest = purpose.of(code, told), list[Recorder]()

    def equip(paper: Paper) -> None:
        newest[:] = [_Follower(paper)]

    with judge.copy_of(path) as copy:
        tasks = judge.tasks_for(found, name if found.game else None)
        grader = Grader(code, found, tasks, copy, explains=True, equip=equip)
        failure = advising.run(grader, None, finish=False)
        if failure.stage == Stage.READING:
            raise Refusal(tr(UNREAD))
        recorder = newest[0]
        if failure.stage < Stage.CHECK:
            return page.write(recorder, path.name, problem=failure.problem)
        outcomes = [it for it in grader.outcomes(None) if it.paper]
        failed = [it for it in outcomes if it.status is Status.TRIED or it.problem]
        if not failed and not name:
            try:
                grader.finish(recorder.paper)
            except Problem as problem:
                failed = [it for it in grader.parts.values() if it.problem is problem]
        for outcome in (failed or (outcomes if name or found.only else []))[:1]:
            assert outcome.paper and isinstance(outcome.paper.on_move, Recorder)
            recorder = outcome.paper.on_move
            return page.write(recorder, path.name, outcome.message, outcome.problem)
        return page.write(recorder, path.name)


def save(path: Path, name: str | None, out: Path) -> None:
    """Write the replay of a check, which runs in a process of its own."""
    if out.suffix.lower() != ".html":
        raise Refusal(
            tr(
                "A replay is a web page. Its name must end in .html: {name}",
                name=out.name,
            )
        )
    if out.exists() and not (out.is_file() and page.SIGN.encode() in out.read_bytes()):
        raise Refusal(
            tr(
                "{name} is there already, and is no replay. Pick a new name.",
                name=out.name,
            )
        )
    try:
        request = {
            "code": source.read(path),
            "path": str(path.absolute()),
            "name": name,
        }
        found = Process(__name__, reuse=False).ask(request)
    except Problem:
        raise Refusal(tr(UNREAD)) from None
    except (Crashed, Stalled):
        raise Refusal(tr("I could not record this. Try again.")) from None
    if "refusal" in found:
        raise Refusal(found["refusal"])
    try:
        out.write_text(found["page"], "utf-8")
    except OSError as error:
        raise Refusal(
            tr("I cannot write {out}: {why}.", out=out, why=error.strerror)
        ) from None


def answer(request: dict[str, Any]) -> dict[str, Any]:
    try:
        return {
            "page": of_check(request["code"], Path(request["path"]), request["name"])
        }
    except Refusal as refusal:
        return {"refusal": str(refusal)}
