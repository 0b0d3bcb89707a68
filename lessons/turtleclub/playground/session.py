"""Do what the page asks: run, play, stop, check, replay, share, or take in a file."""

import base64
import gc
import json
import os
import random
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from turtleclub import Refusal, course, language
from turtleclub.advice.explain import explain
from turtleclub.advice.problem import EXIT, MEMORY, TOO_MANY_THINGS, Problem, crashed
from turtleclub.checker.judge import advise, judge, opens
from turtleclub.checker.wording import in_words
from turtleclub.course import functions, purpose
from turtleclub.messages import tr
from turtleclub.paper import Paper, events, player
from turtleclub.paper.tk_names import hex_color
from turtleclub.playground import moving, newer
from turtleclub.playground.home import CAT, MAX_BYTES, MAX_FILES, Home
from turtleclub.playground.live import Host, Interrupt, LivePaper
from turtleclub.playground.recording import RecordedPaper
from turtleclub.replay import checks
from turtleclub.runner import guard, source
from turtleclub.work import sharing, ticks
from turtleclub.work.manifest import Unusable

Message = dict[str, Any]
SHARED = ("random", "time", "math", "freegames", "gridkit")


class Session:
    """All the runs in one worker. Each request is a job, and ends the one before."""

    def __init__(self, host: Host, folder: str) -> None:
        self._host, self._home = host, Home(Path(folder))
        self._paper: RecordedPaper | None = None
        self._ran: tuple[RecordedPaper, Problem | None] | None = None  # The last run.
        self._mover = moving.Mover()
        self._job, self._code, self._wanted = 0, "", ""
        self._path = self._home.path
        self._task: course.Task | None = None
        player.install()
        self._clean = {
            module: dict(vars(module))
            for name, module in sys.modules.items()
            if name.partition(".")[0] in SHARED
        }

    def handle(self, text: str) -> float | None:
        """Handle one message. Return the seconds until a "timer" message is due."""
        message = json.loads(text)
        kind, paper = message["type"], self._paper
        if "language" in message:
            self._speak(message["language"])
        if "job" in message:
            self._job = message["job"]
            self._report("began")
            getattr(self, f"_{kind}")(message)
        elif paper and kind == "timer":
            self._act(paper, paper.run_timers)
        elif paper and (kind == "event" or paper.asking.waiting):
            self._act(paper, lambda: paper.play(message))
        return self._paper.next_timer() if self._paper else None

    def _speak(self, told: Message) -> None:
        """The games may know a language of the browser's that the site does not."""
        self._wanted = ":".join(told["wanted"])
        if "catalog" in told:
            language.install(told["code"], base64.b64decode(told["catalog"]))

    def _report(self, kind: str, **details: object) -> None:
        self._host.post(json.dumps({"type": kind, "job": self._job, **details}))

    def _afresh(self, message: Message) -> Path:
        """Forget the last run, as a new process would. Return the script's path."""
        self._paper, self._ran, self._code = None, None, message["code"]
        self._path = self._home.path / str(message["name"])
        self._task = message["task"] and course.find(message["game"], message["task"])
        self._clean_up()
        os.environ["LANGUAGE"] = self._wanted
        self._home.receive(message["files"])
        return self._path

    def _clean_up(self) -> None:
        # This mends slips like `random.randint = 5`.
        for module, names in self._clean.items():
            vars(module).update(names)
        for name, module in list(sys.modules.items()):
            # Pyodide lists JavaScript objects here too, and they trip up the checker.
            if not hasattr(module, "__dict__"):
                del sys.modules[name]
        random.seed()

    def _run(self, message: Message) -> None:
        path = self._afresh(message)
        paper = RecordedPaper(path.name, self._host, self._report, self._save)
        self._paper, self._ran = paper, (paper, None)
        if message.get("onlyPlays"):
            paper.probe = None
        self._act(paper, lambda: paper.run(_checked(self._code), path))

    def _stop(self, message: Message) -> None:
        """Close the window, so that the lines after done() get their turn."""
        if self._paper and not message.get("quiet"):
            self._act(self._paper, self._paper.close, last=True)
        else:
            self._paper = None
            self._report("ended")

    def _act(
        self, paper: RecordedPaper, action: Callable[[], object], last: bool = False
    ) -> None:
        try:
            with paper.working():
                action()
            is_open = paper.desk.root and not paper.closed
            if (is_open or paper.asking.waiting) and not last:
                return
            problem = None
        except Interrupt:
            problem = None
        except BaseException as error:
            problem = self._explain(paper, error)
        self._paper, self._ran = None, (paper, problem)
        paper.recorder.finish()
        if problem and problem.kind == MEMORY:
            self._ran = None
        # No small edit mends these, and copies of them would fill the memory.
        if problem and problem.kind not in (MEMORY, TOO_MANY_THINGS):
            problem = self._advise(paper, problem)
        self._report("ended", problem=in_words(problem))
        if problem:
            _free_memory()

    def _explain(self, paper: LivePaper, error: BaseException) -> Problem | None:
        if isinstance(error, MemoryError):
            paper.names.clear()  # To have room to explain.
        cause = error.args[0] if isinstance(error, guard.Stop) else error
        cause.__traceback__ = error.__traceback__
        problem = explain(cause, paper.desk.sources or {str(self._path): self._code})
        if isinstance(error, SystemExit) and problem.kind == EXIT:
            if isinstance(error.code, str):
                self._report("print", text=error.code + "\n")
            return None
        return problem

    def _advise(self, paper: RecordedPaper, problem: Problem) -> Problem:
        """Look for a mend, as Check does."""
        self._clean_up()
        try:
            code = _checked(self._code)
            return advise(code, self._path, self._task, problem, paper.recording())
        except Exception:
            return problem  # The pupil must hear of the error, whatever happens here.

    def _save(self) -> None:
        changes, refused = self._home.changes()
        if changes:
            self._report("files", files=changes)
        if refused:
            note = tr(
                "I cannot keep {name}. I keep up to {files} files of {size} MB each.",
                name=refused[0],
                files=MAX_FILES,
                size=MAX_BYTES // 10**6,
            )
            self._report("note", text=note)

    def _check(self, message: Message) -> None:
        path, game = self._afresh(message), message["game"]
        try:
            found = purpose.of(_checked(self._code), self._task).game
            if game and found and found != game:
                title = course.title(found)
                raise Refusal(
                    tr("This code is {title}. Pick {title} at the top.", title=title)
                )
            verdict = judge(self._code, path, _with_brief(self._task), told=self._task)
        except (Refusal, Problem) as refusal:
            self._report("ended", problem={"message": str(refusal)})
        except Exception as error:
            self._report("ended", problem=in_words(crashed(error)))
        else:
            given = ticks.handed_out(self._code, message["handedOut"], self._task)
            earned = ticks.earned(verdict, given)
            self._report("ended", verdict=in_words(verdict), earned=earned)
        _free_memory()

    def _replay(self, message: Message) -> None:
        """Send the page for a check, if its code is given, or else for the last run."""
        self._paper = None
        try:
            if "code" in message:
                path, task = self._afresh(message), message["task"]
                page = checks.of_check(_checked(self._code), path, task, self._task)
            else:
                page = self._ran[0].page(self._ran[1]) if self._ran else ""
        except (Refusal, Problem) as refusal:
            self._report("ended", problem={"message": str(refusal)})
        else:
            self._report("ended", page=page)

    def _share(self, message: Message) -> None:
        """Send the zip to take home, and the names of the files that a link lacks."""
        path, code = self._afresh(message), self._code.encode("utf-8", "replace")
        try:
            opened = opens(_checked(self._code), path)
            files = sharing.needed(path, code, opened)
        except (Refusal, Problem) as refusal:
            self._report("ended", problem={"message": str(refusal)})
        else:
            data = sharing.bundle(path.name, code, sharing.libraries() | files)
            own = [n for n in files if n != CAT.name or files[n] != CAT.read_bytes()]
            self._report("ended", zip=base64.b64encode(data).decode(), files=own)

    def _move(self, message: Message) -> None:
        self._clean_up()
        try:
            self._report("ended", answer=self._mover.answer(message["request"]))
        except Unusable as reason:
            self._report("ended", problem={"message": str(reason)})

    def _read(self, message: Message) -> None:
        self._paper = None
        try:
            text = source.decode(base64.b64decode(message["data"]))
            self._report("ended", text=text, **_place_of(text))
        except Problem as problem:
            # Its line is in that file, and not in the editor.
            self._report("ended", problem={"message": str(problem)})


def _with_brief(task: course.Task | None) -> str | None:
    """Return the names to check. A milestone brings the rest of its project."""
    if not task or task.game != course.PROJECT:
        return task.name if task else None
    own = [it for it in course.exercises(task.game) if it.brief == task.brief]
    return ",".join(dict.fromkeys(it.name for it in [task, *own]))


def _place_of(code: str) -> Message:
    """Return the `game` and `task` of an opened file, and how many steps were `given`.

    No game is a program of the pupil's own, and no task is the whole game.
    """
    found = purpose.of(code)
    task, given = "", len(found.handed_out)
    if found.building and course.has_starter(found.game):
        steps = course.steps(found.game)
        empty = [step for step in steps if functions.EMPTY.format(step.number) in code]
        task, given = [*empty, steps[-1]][0].name, 0  # Its lines say what was given.
    elif found.building:
        reached = max(given, purpose.nearest_step(code, found.game))
        task = course.steps(found.game)[reached - 1].name
    elif found.tasks and not found.tasks[0].kind.shared:
        task = found.tasks[0].name
    return {"game": found.game, "task": task, "given": given}


def _free_memory() -> None:
    """Old runs hold on to themselves, and the browser has little room."""
    Paper()  # This lets go of the newest.
    gc.collect()


def _checked(code: str) -> str:
    """Refuse code that would be refused as a file."""
    source.decode(code.encode("utf-8", "replace"))
    return code


def prepare() -> None:
    """Do the part of a start that the page can keep for the next visit."""
    player.install()
    newer.add_to(sys.modules["turtle"])
    # These two read their tables.
    events.keysym("Up")
    hex_color("white")


def start(
    worker: Any, run_sync: Callable[[object], object] | None
) -> Callable[[str], float | None]:
    """Set this Python up for a pupil, and return what handles the messages.

    `worker.pause` gives a promise, and `run_sync` waits for it, if the browser can.
    """
    gc.set_threshold(50_000)  # A recording is many small things, and none is garbage.

    def wait(seconds: float) -> bool:
        if run_sync:
            run_sync(worker.pause(seconds))
        return run_sync is not None

    host: Any = SimpleNamespace(wait=wait, **worker.to_py())
    folder = "/home/club"
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore", SyntaxWarning)
    return Session(host, folder).handle
