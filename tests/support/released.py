"""The scripts, steps and solutions of release 1.1.0."""

from pathlib import Path

from turtleclub import course
from turtleclub.course import edits

FOLDER = Path(__file__).parents[1] / "released" / "1.1"
GAMES = "tictactoe", "tiles", "flood"
# A heading is a task's number, kind and name. A turn's ends with its step.
TASKS = {
    (game, *section.heading.split()): edits.parse(section.text)
    for game in GAMES
    for section in course.parse((FOLDER / f"{game}.md").read_text("utf-8")).sections
}


def script(game):
    return (FOLDER / f"{game}.py").read_text("utf-8")


def solutions(game, *kinds):
    own = [task for task in TASKS if task[0] == game and task[2] in kinds]
    return {task[3]: TASKS[task] for task in own}


def built(game, steps):
    return edits.apply("", sum(list(solutions(game, "step").values())[:steps], []))


def start_code(task):
    if not task.kind.secret:
        return script(task.game)
    mended = f'BUG_HUNT = "{task.name}"\n{script(task.game)}'
    return edits.undo(mended, solutions(task.game, "bug")[task.name])


def finished_code(task):
    found = solutions(task.game, "exercise", "rule", "bug")
    return edits.apply(start_code(task), found[task.name])
