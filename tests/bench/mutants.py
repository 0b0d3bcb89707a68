"""How many wrong answers does the checker refuse?

Usage: mutants.py GAME [TASK ...]

Each line that a step or a solution writes is dropped, shifted, flipped or given
another number. Mutants that Python cannot read are not counted. One that is accepted
is then played beside the right answer, with the same seeded clicks and keys. If the
window ever differs, it survives, unless mutants/GAME.txt has a line
`ITS NAME AS PRINTED => right: why` that calls it another right answer.
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path += [str(Path(__file__).parents[2] / n) for n in ("games", "lessons", "tests")]

# ruff: noqa: E402

from support import answers
from support.mutation import mutants
from turtleclub import course
from turtleclub.advice.problem import Problem
from turtleclub.checker import grading
from turtleclub.checker.judge import judge
from turtleclub.checker.sight import View
from turtleclub.checker.table import Player
from turtleclub.checker.trial import (
    NotYet,
    Trial,
)
from turtleclub.course import purpose
from turtleclub.runner.folder import copy_of

HERE = Path(__file__).parent
ACTIONS = 80


def accepted(code, task, path, copy):
    # The task's own check is quick, and spares most mutants the search for a mend.
    found = purpose.of(code)
    if found.game != task.game:
        return False
    if not grading.Grader(code, found, [task], copy).outcome(task).done:
        return False
    verdict = judge(code, path, task.name)
    return verdict.passed and not verdict.warnings


def monkey(paper, keys, chance):
    """Do one thing that a player might."""
    roll, player = chance.random(), Player(paper)
    toolbox = "gridkit" in paper.source
    if roll < 0.1:
        paper.wait(1.3)
    elif roll < 0.35 and keys:
        paper.key(chance.choice(keys))
    elif toolbox and (roll < 0.45 or player.asking or player.in_menu):
        rows = [it for row in player.rows() for it in row]
        offered = [
            it for it in player.buttons() * 3 + rows if it.on and it.label != "No"
        ]
        if offered:
            player.press(chance.choice(offered))
    else:
        reach = 260 if toolbox else min(paper.size) / 2
        x, y = (chance.uniform(-reach, reach) for _ in "xy")
        paper.click(x - 150 * toolbox, y)


def film(code, task, copy, keys):
    """Yield the window after each action, on the file's own size and on small ones."""
    table = course.module(task.game, "checks.play").Table
    whole = purpose.of(course.finished_code(task)).whole
    for seed, settings in enumerate([{}, *table.SMALL], 1):
        chance = random.Random(seed)
        try:
            trial = Trial(code, "", copy)
            paper = trial.start((), seed, **settings)
            for _ in range(ACTIONS if settings else ACTIONS // 5):
                yield paper.title, paper.size, paper.looping, View(paper).whole()
                monkey(paper, keys, chance)
            for end in table(paper).endings() if whole and settings else []:
                table(paper).new_game()
                end()
                yield View(paper).whole()
        except (Problem, NotYet, *grading.LOST) as error:
            yield type(error)


def measure(task, folder, copy, labels):
    path = folder / f"{task.game}.py"
    right = course.finished_code(task)
    assert accepted(right, task, path, copy), f"the solution of {task.name} fails"
    names = [
        "Up",
        "Down",
        "Left",
        "Right",
        "space",
        "1",
        "2",
        "3",
        "4",
        "5",
        "6",
        "u",
        "r",
        "m",
        "s",
        "b",
        "g",
    ]
    keys = [
        k for k in names if f'"{k}")' in right or (k.isdigit() and "add_key(" in right)
    ]
    reference, counts = None, Counter()
    for name, code in mutants(task):
        if not accepted(code, task, path, copy):
            counts["refused"] += 1
            continue
        reference = reference or list(film(right, task, copy, keys))
        frames = zip(reference, film(code, task, copy, keys), strict=False)
        if all(one == other for one, other in frames):
            counts["look the same"] += 1
        elif labels.get(name, "").startswith("right"):
            counts["labelled right"] += 1
        else:
            counts["survive"] += 1
            print(name, flush=True)
    return counts


def run(data=None, games=course.GAMES, names=()):
    for game in games:
        listed = HERE / "mutants" / f"{game}.txt"
        lines = listed.read_text("utf-8").splitlines() if listed.exists() else []
        labels = dict(line.rsplit(" => ", 1) for line in lines if " => " in line)
        counts = Counter()
        with tempfile.TemporaryDirectory() as name:
            folder = answers.with_pictures(Path(name))
            with copy_of(folder) as copy:
                for task in course.steps(game) + course.exercises(game):
                    if task.name in names or not names:
                        counts += measure(task, folder, copy, labels)
        wrong = counts["refused"] + counts["survive"]
        share = counts["refused"] / (wrong or 1)
        raw = counts["refused"] / ((wrong + counts["labelled right"]) or 1)
        print(f"{game}: {dict(counts)}; {share:.1%} refused, {raw:.1%} without labels")


if __name__ == "__main__":
    run(games=sys.argv[1:2] or course.GAMES, names=sys.argv[2:])
