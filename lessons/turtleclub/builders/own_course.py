"""A teacher's own course: write an example, and prove its exercises."""

import tempfile
from contextlib import closing
from pathlib import Path

from turtleclub import Refusal, course, places
from turtleclub.checker import recipes
from turtleclub.checker.isolate import Checker
from turtleclub.course import edits, plan
from turtleclub.messages import Many, tr

EXAMPLE = Path(__file__).with_name("example")


def start(folder: Path) -> None:
    """Write the example into a new or empty folder. Prove the course that is there."""
    if folder.is_file():
        raise Refusal(tr("{folder} is a file. Name a new folder.", folder=folder))
    if not any(folder.glob("[!.]*")):
        for path in EXAMPLE.rglob("*.*"):
            target = folder / path.relative_to(EXAMPLE)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(path.read_bytes())
        print(
            tr(
                "I wrote an example into {folder}. Change it, and type this again.",
                folder=folder,
            )
        )
    with course.using(folder):
        for task in prove():
            print(
                tr(
                    "{address}: the starting file fails, and the solution passes.",
                    address=task.address,
                )
            )
        print(
            tr(
                Many("The course has {n} period.", "The course has {n} periods."),
                n=len(course.schedule()),
            )
        )
    print(
        tr(
            "To use it, add this to pack, site, report and the rest: --course {folder}",
            folder=folder,
        )
    )


def prove() -> list[course.Task]:
    """Return the course's own exercises, or raise a Fault for the first thing wrong."""
    folder = places.own_course()
    assert folder
    for path in [*folder.glob("*.md"), *folder.glob("*/*.md")]:
        if path.parent == folder:
            if (places.LESSONS / path.name).exists() and path.name != "README.md":
                raise course.Fault(
                    path, 1, tr("We have a page of this name. Rename yours.")
                )
        elif path.name != "exercises.md" or path.parent.name not in course.taught():
            where = tr("Exercises go in GAME/exercises.md, for a game in course.txt.")
            raise course.Fault(
                path, 1, tr("{where} Pages go beside that file.", where=where)
            )
    own = [it for game in course.taught() for it in course.exercises(game) if it.recipe]
    with closing(Checker()) as checker, tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "game.py")
        for task in own:
            recipes.check_for(task)
            path.write_text(course.finished_code(task), "utf-8")
            verdict = checker.check_file(path, task.name)
            if not verdict.passed:
                why = verdict.problem or verdict.outcomes[0].message
                said = " ".join(str(why).split())
                raise task.section.fault(
                    tr("Its solution does not pass. {said}", said=said)
                )
            path.write_text(course.start_code(task), "utf-8")
            if checker.check_file(path, task.name, quick=True).passed:
                raise task.section.fault(tr("The game passes this check as it is."))
    return own


def for_the_checker() -> dict[str, bytes]:
    """Return what a pupil's checker needs of the course. That has no solutions."""
    if not (folder := places.own_course()):
        return {}
    found = {plan.FILE: (folder / plan.FILE).read_bytes()}
    for path in sorted(folder.glob("*/exercises.md")):
        text = edits.BLOCK.sub("", path.read_text("utf-8-sig"))
        found[path.relative_to(folder).as_posix()] = text.encode()
    return found
