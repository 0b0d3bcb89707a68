"""What check.py does in a pack, where F5 gives it no file name."""

import io
import sys
from pathlib import Path

from turtleclub import Refusal, cli, course
from turtleclub.checker.isolate import check_file
from turtleclub.checker.verdict import Outcome, Verdict
from turtleclub.checker.wording import checklist, describe
from turtleclub.pack import saved
from turtleclub.pack.saved import Work

PROMPT = "\nType a number or a file name to check it. Or press Return to stop: "


def main(top: Path, arguments: list[str]) -> None:
    """Check the pack in the folder `top`."""
    if arguments:
        try:
            status: object = cli.main(["check", *arguments])
        except SystemExit as end:
            status = end.code
        # An editor's shell would show the exit as if it were an error.
        if not {"idlelib.run", "thonny"} & sys.modules.keys():
            sys.exit(status if isinstance(status, int) else 1)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console has every letter.
    dialog = Dialog(top)
    try:
        dialog.begin()
        while sys.stdin and (typed := input(PROMPT).strip().strip("\"'")):
            print()
            try:
                dialog.answer(typed)
            except Refusal as refusal:
                print(refusal)
    except (EOFError, KeyboardInterrupt):
        print()
    except (Refusal, OSError) as error:
        print(f"I cannot check your work: {error}")


class Dialog:
    def __init__(self, top: Path) -> None:
        self.top = top
        self.path: Path | None = None  # The file that a typed number is about.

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
            print(describe(check_file(path, last), self._name(path)))
        elif "." in typed.rstrip("."):
            print(f"I cannot find {typed}. Is it saved next to check.py?")
        elif self.path and (work := saved.work(self.path)).game:
            task = course.find(work.game, typed, work.building)
            kind = Work(work.game, task.kind == "step")
            if task.kind in ("bug", "rule"):
                kind = Work(work.game, task=task)
            path = self._file_for(kind) or self.top / saved.home(task)
            print(describe(check_file(path, task.name), self._name(path)))
        else:
            print("Which game do you mean? Type a file name first, such as tiles.py.")

    def _show(self, path: Path) -> None:
        self.path, work = path, saved.work(path)
        verdict = check_file(path, work.task.name if work.task else None)
        if work.game and not work.building and not verdict.problem:
            if work.task:
                self._show_list(work.game, verdict)
            else:
                self._merge(work.game, verdict.outcomes)
        print(describe(verdict, self._name(path)))
        if not path.name.lower().endswith((".py", ".pyw")):
            better = path.name[:-4] if "." in path.name else f"{path.name}.py"
            print(f"\nIts name should end in .py. Save it as {better}.")

    def _show_list(self, game: str, own: Verdict) -> None:
        """Show the whole game's checklist, above the news about a file of its own."""
        outcomes = [Outcome(task.name, False) for task in course.exercises(game)]
        if path := self._file_for(Work(game)):
            verdict = check_file(path)
            outcomes = verdict.outcomes or outcomes
            if verdict.problem:
                print(
                    f"{self._name(path)} does not run, so I cannot count what is in it."
                )
        self._merge(game, outcomes, own.outcomes[0])
        print(checklist(game, outcomes).partition("\nTry next:")[0], end="\n\n")

    def _merge(
        self, game: str, outcomes: list[Outcome], known: Outcome | None = None
    ) -> None:
        """Bring in what was done in the game's bug hunts and rule changes."""
        for index, outcome in enumerate(outcomes):
            task = course.find(game, outcome.name)
            if known and known.name == task.name:
                outcomes[index] = known
            elif task.kind == "exercise" or outcome.done:
                continue
            elif path := self._file_for(Work(game, task=task)):
                verdict = check_file(path, task.name)
                done, name = verdict.passed, self._name(path)
                why = verdict.problem or verdict.outcomes[0].message
                outcomes[index] = Outcome(task.name, done, f"In {name}:\n{why}")
            else:
                outcome.message = f"It has a file of its own. Open {saved.home(task)}."

    def _file_for(self, work: Work) -> Path | None:
        """Return the file in hand if it is of this kind, or else the newest that is."""
        pupils = [
            path
            for path in saved.newest_first(self.top)
            if path.parent != self.top / "solutions"
        ]
        files = [self.path, *pupils] if self.path else pupils
        return next((path for path in files if saved.work(path) == work), None)

    def _name(self, path: Path) -> str:
        inside = path.is_relative_to(self.top)
        return path.relative_to(self.top).as_posix() if inside else path.name
