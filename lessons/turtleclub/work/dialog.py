"""What a press of F5 does in a pack, where it can give no file name."""

import argparse
import sys
from pathlib import Path

from turtleclub import Refusal, console, course
from turtleclub.checker.verdict import Outcome, Status
from turtleclub.checker.wording import describe, progress
from turtleclub.messages import lines, say
from turtleclub.work import command, moving, saved
from turtleclub.work.folder import Folder

KEY = "Return" if sys.platform == "darwin" else "Enter"
PROMPT = f"\nType a number or a file name to check it. Or press {KEY} to stop: "


def main(top: Path, job: str, name: str = "") -> None:
    """Do a job in the pack in the folder `top`: check, save or open."""
    try:
        status: object = console.run(lambda: _run(top, job, name, sys.argv[1:]))
    except SystemExit as end:
        status = end.code
    # An editor's shell would show the exit as if it were an error.
    if status and not {"idlelib.run", "thonny"} & sys.modules.keys():
        sys.exit(status if isinstance(status, int) else 1)


def _run(top: Path, job: str, name: str, arguments: list[str]) -> int:
    if job == "save":
        return moving.save(top, " ".join(arguments) or name)
    if job == "open" and arguments:
        return moving.open_zip(Path(arguments[0]), top)
    if job == "open":
        return moving.open_new(top)
    if arguments:
        parser = argparse.ArgumentParser("check.py")
        command.add_arguments(parser)
        return command.run(parser.parse_args(arguments))
    dialog = Dialog(top)
    dialog.begin()
    while typed := moving.ask(PROMPT).strip("\"'"):
        print()
        try:
            dialog.answer(typed)
        except Refusal as refusal:
            print(refusal)
    return 0


class Dialog:
    def __init__(self, top: Path) -> None:
        self.top = top
        self.path: Path | None = None  # The file that a typed number is about.

    @property
    def folder(self) -> Folder:
        """Read afresh, for work may be saved or opened while this waits."""
        return Folder(self.top)

    def begin(self) -> None:
        if files := saved.newest_first(self.top):
            print(
                f"You saved {self._name(files[0])} last. I am playing it now.\n",
                flush=True,
            )
            self._show(files[0])
        else:
            print("You have not changed a file yet.")
            print("Open a game, such as tiles.py. Change it, and save it.")

    def answer(self, typed: str) -> None:
        """Check a file, an exercise, or one exercise in a file: "tiles.py 4"."""
        first, _, last = typed.rpartition(" ")
        if path := saved.named(self.top, typed):
            self._show(path)
        elif path := saved.named(self.top, first):
            self.path = path
            print(describe(self.folder.check(path, last), self._name(path)))
        elif "." in typed.rstrip("."):
            print(f"I cannot find {typed}. Is it saved next to check.py?")
        elif self.path and (found := self.folder.purpose_of(self.path)).game:
            task = course.find(found.game, typed, found.building and not found.whole)
            path = self._file_for(task) or self.top / saved.home(task)
            print(describe(self.folder.check(path, task.name), self._name(path)))
        else:
            print("Which game do you mean? Type a file name first, such as tiles.py.")

    def _show(self, path: Path) -> None:
        self.path, found = path, self.folder.purpose_of(path)
        verdict = self.folder.check(path, found.only.name if found.only else None)
        shown = None
        if not verdict.problem and (found.whole or found.game == course.PROJECT):
            if found.only:
                # The news about this file comes last, where a small shell shows it.
                print(f"{self._list_above(found.game, verdict.outcomes[0])}\n")
            else:
                shown = [self._merged(found.game, each) for each in verdict.outcomes]
        print(describe(verdict, self._name(path), shown))
        if verdict.problem and self.folder.record.ticks:
            print("\nThe ticks that you have earned are safe.")
        if path.is_relative_to(self.top) and (given := self.folder.handed_out(path)):
            print(
                f"\nThis file came with step {len(given)} done. Later steps earn ticks."
            )
        if not path.name.lower().endswith((".py", ".pyw")):
            better = path.name[:-4] if "." in path.name else f"{path.name}.py"
            print(f"\nIts name should end in .py. Save it as {better}.")

    def _list_above(self, game: str, known: Outcome) -> str:
        """Return the checklist to show with a bug hunt or a rule change."""
        outcomes = [
            Outcome(task.name, Status.NOT_BEGUN) for task in course.after_build(game)
        ]
        shared = next(t for t in course.exercises(game) if t.kind.shared)
        if path := self._file_for(shared):
            if found := self.folder.check(path).outcomes:
                outcomes = found
            else:
                print(f"{self._name(path)} does not run, so I count only its ticks.")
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
        if self.folder.is_ticked(task):
            return Outcome(task.name, Status.DONE)
        if not task.kind.own_file or outcome.done:
            return outcome
        path = self._file_for(task)
        if not path:
            message = say("Open {file}.", file=saved.home(task))
            return Outcome(task.name, Status.NOT_BEGUN, message)
        verdict = self.folder.check(path, task.name)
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
            for path in saved.newest_first(self.top)
            if path.parent != self.top / "solutions"
        ]
        folder = self.folder
        files = [self.path, *pupils] if self.path else pupils
        return next(
            (path for path in files if task in folder.purpose_of(path).tasks), None
        )

    def _name(self, path: Path) -> str:
        inside = path.is_relative_to(self.top)
        return path.relative_to(self.top).as_posix() if inside else path.name
