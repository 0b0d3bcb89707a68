"""What a press of F5 does in a pack, where it can give no file name."""

import argparse
import os
import runpy
import sys
import webbrowser
from pathlib import Path

from gridkit.ui import words
from turtleclub import Refusal, console, course, language, places
from turtleclub.checker.verdict import Outcome, Status, Verdict
from turtleclub.checker.wording import describe, progress
from turtleclub.messages import lines, say, tr
from turtleclub.work import (
    checking,
    command,
    contents,
    opening,
    saving,
    sharing,
    shipped,
)
from turtleclub.work.asking import ENTER, ask
from turtleclub.work.folder import Folder

FIRST_GAME = "tiles.py"
PROMPT = say(
    "Type replay to watch it, line by line. Type share to take it home.\n"
    "Type a number or a file name to check it. Or press {key} to stop:",
    key=ENTER,
)
REPLAY = "checker/replay.html"  # There, it is no part of the pupil's work.


def main(top: Path, job: str) -> None:
    """Do a job in the pack in the folder `top`: start, check, save or open."""
    try:
        with language.using(language.best(words.of_the_pack())):
            status: object = console.run(lambda: _run(top, job, sys.argv[1:]))
            game = _first_game(top) if job == "start" and not status else None
    except SystemExit as end:
        status, game = end.code, None
    # An editor's shell would show the exit as if it were an error.
    if status and not {"idlelib.run", "thonny"} & sys.modules.keys():
        sys.exit(status if isinstance(status, int) else 1)
    if game:
        sys.path.insert(0, str(game.parent))
        os.chdir(game.parent)
        runpy.run_path(str(game), run_name="__main__")


def _first_game(top: Path) -> Path:
    if (game := top / FIRST_GAME).is_file():
        print(
            tr(
                "Your games are next to this file. Open {name} to change this one.",
                name=game.name,
            )
        )
    else:
        game = places.GAMES / FIRST_GAME
        print(
            tr(
                "I may not write in this folder. "
                "To change a game, copy the folder first."
            )
        )
    return game


def _run(top: Path, job: str, arguments: list[str]) -> int:
    Folder(top).hand_out()
    if job == "start":
        return 0
    if job == "save":
        return saving.save(top, " ".join(arguments))
    if job == "open" and arguments:
        return opening.open_zip(Path(arguments[0]), top)
    if job == "open":
        return opening.open_new(top)
    if arguments:
        parser = argparse.ArgumentParser("check.py")
        command.add_arguments(parser)
        return command.run(parser.parse_args(arguments))
    dialog = Dialog(top)
    dialog.begin()
    while typed := ask(f"\n{PROMPT} ").strip("\"'"):
        print()
        try:
            dialog.answer(typed)
        except Refusal as refusal:
            print(refusal)
    return 0


class Dialog:
    def __init__(self, top: Path) -> None:
        self.top = top
        self.folder = Folder(top)
        self.path: Path | None = None  # The file that a typed number is about.
        self._last: tuple[Path, str | None] | None = None  # What a replay is about.

    def _check(self, path: Path, name: str | None = None) -> Verdict:
        return checking.check(self.folder, path, name)

    def begin(self) -> None:
        if files := contents.newest_first(self.top):
            print(
                tr(
                    "You saved {file} last. I am playing it now.",
                    file=self._name(files[0]),
                )
                + "\n",
                flush=True,
            )
            self._show(files[0])
        else:
            print(tr("You have not changed a file yet."))
            print(tr("Open a game, such as tiles.py. Change it, and save it."))

    def answer(self, typed: str) -> None:
        """Check a file, an exercise, or one exercise in a file: "tiles.py 4"."""
        self.folder = Folder(self.top)  # Work may have been saved or opened meanwhile.
        first, _, last = typed.rpartition(" ")
        if path := contents.named(self.top, typed):
            self._show(path)
        elif typed.lower() == "replay" and self._last:
            command.replay(*self._last, self.top / REPLAY)
            webbrowser.open((self.top / REPLAY).as_uri())
        elif typed.lower() == "share" and self._last:
            command.share(self._last[0], sharing.libraries())
        elif path := contents.named(self.top, first):
            self.path, self._last = path, (path, last)
            print(describe(self._check(path, last), self._name(path)))
        elif "." in typed.rstrip("."):
            print(
                tr("I cannot find {typed}. Is it saved next to check.py?", typed=typed)
            )
        elif self.path and (found := self.folder.purpose_of(self.path)).game:
            task = course.find(found.game, typed, found.building and not found.whole)
            path = self._file_for(task) or self.top / shipped.home(task)
            self._last = path, task.name
            print(describe(self._check(path, task.name), self._name(path)))
        else:
            print(
                tr("Which game do you mean? Type a file name first, such as tiles.py.")
            )

    def _show(self, path: Path) -> None:
        self.path, found = path, self.folder.purpose_of(path)
        self._last = path, found.only.name if found.only else None
        verdict = self._check(*self._last)
        shown = None
        if not verdict.problem:
            if found.only:
                # The news about this file comes last, where a small shell shows it.
                if found.whole:
                    print(f"{self._list_above(found.game, verdict.outcomes[0])}\n")
            else:
                shown = [self._merged(found.game, each) for each in verdict.outcomes]
        print(describe(verdict, self._name(path), shown))
        if verdict.problem and self.folder.record.ticks:
            count = len(self.folder.record.ticks)
            print(
                "\n"
                + tr(
                    "The ticks that you have earned are safe. You have {count}.",
                    count=count,
                )
            )
        if path.is_relative_to(self.top) and (given := self.folder.handed_out(path)):
            steps = [step for step in found.tasks if step.key in given]
            numbers = ", ".join(str(step.number) for step in steps)
            if numbers:
                print(
                    "\n"
                    + tr(
                        "These steps were given to you, and earn no tick: {numbers}.",
                        numbers=numbers,
                    )
                )
        if not path.name.lower().endswith((".py", ".pyw")):
            better = path.name[:-4] if "." in path.name else f"{path.name}.py"
            print(
                "\n"
                + tr("Its name should end in .py. Save it as {better}.", better=better)
            )

    def _list_above(self, game: str, known: Outcome) -> str:
        """Return the checklist to show with a bug hunt or a rule change."""
        outcomes = [
            Outcome(task.name, Status.NOT_BEGUN) for task in course.exercises(game)
        ]
        shared = next(t for t in course.exercises(game) if t.kind.shared)
        if path := self._file_for(shared):
            if found := self._check(path).outcomes:
                outcomes = found
            else:
                print(
                    tr(
                        "{file} does not run, so I count only its ticks.",
                        file=self._name(path),
                    )
                )
        merged = [
            known
            if outcome.name == known.name and known.done
            else self._merged(game, outcome)
            for outcome in outcomes
        ]
        return progress(game, merged)

    def _merged(self, game: str, outcome: Outcome) -> Outcome:
        """Bring in the ticks, and what was done in a task's own file."""
        task = course.find(game, outcome.name)
        if task.key in self.folder.record.ticks:
            return Outcome(task.name, Status.DONE)
        if not task.kind.own_file or outcome.done:
            return outcome
        path = self._file_for(task)
        if not path:
            message = say("Open {file}.", file=shipped.home(task))
            return Outcome(task.name, Status.NOT_BEGUN, message)
        verdict = self._check(path, task.name)
        if problem := verdict.problem:
            status = Status.UNCHECKED if problem.unchecked else Status.TRIED
            why = problem.in_full
        else:
            status, why = verdict.outcomes[0].status, verdict.outcomes[0].message
        where = say("In {file}:", file=self._name(path))
        return Outcome(task.name, status, lines([where, why]))

    def _file_for(self, task: course.Task) -> Path | None:
        """Return the file in hand if the task is done in it, or else the newest."""
        pupils = [
            path
            for path in contents.newest_first(self.top)
            if path.parent != self.top / "solutions"
        ]
        files = [self.path, *pupils] if self.path else pupils
        return next(
            (path for path in files if task in self.folder.purpose_of(path).tasks), None
        )

    def _name(self, path: Path) -> str:
        inside = path.is_relative_to(self.top)
        return path.relative_to(self.top).as_posix() if inside else path.name
