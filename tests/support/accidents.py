"""Make seeded accidents with whole lines in a pupil's build, and score the advice."""

import ast
import random
import re
from typing import NamedTuple

from support.slipping import with_lines
from turtleclub import course
from turtleclub.checker.judge import judge
from turtleclub.course import functions

STEPS = [step for game in course.GAMES for step in course.steps(game)]


class Accident(NamedTuple):
    step: course.Task
    kind: str
    source: str
    lines: range  # Where it is.
    causes: set  # The kinds of problem that tell its true cause.


class File:
    """A file just after a step, and the lines that the step wrote in a function."""

    def __init__(self, step, chance):
        self.step, self.chance = step, chance
        self.source = course.finished_code(step)
        self.lines = ["", *self.source.split("\n")]
        old = set(course.start_code(step).split("\n"))
        made = [
            n for n in ast.parse(self.source).body if isinstance(n, ast.FunctionDef)
        ]
        written = [it for it in made if {*map(self.text, span(it))} - old]
        named = [it for it in made if it.name == step.function]
        self.function = chance.choice(named or written or [None])
        self.others = [it for it in made if it is not self.function]
        self.body, self.statements = [], []
        if self.function:
            self.body = self.function.body[bool(step.function) :]
            inside = [node for it in self.body for node in ast.walk(it)]
            self.statements = [it for it in inside if isinstance(it, ast.stmt)]

    def text(self, number):
        return self.lines[number]

    def pick(self, kind, true=lambda _: True):
        found = [it for it in self.statements if isinstance(it, kind) and true(it)]
        return self.chance.choice(found)

    def put(self, first, stop, new):
        """Replace some lines. Return the code, and where the new lines are."""
        lines = [*self.lines[1:first], *new, *self.lines[stop:]]
        return "\n".join(lines), range(first, first + len(new))


def span(node):
    return range(node.lineno, node.end_lineno + 1)


def old_test_left(file):
    node = file.pick(ast.If, lambda it: file.text(it.lineno).strip().startswith("if"))
    old = " " * node.col_offset + "if len(COLORS) == 9:"
    code, _ = file.put(node.lineno, node.lineno, [old])
    return code, range(node.lineno, node.lineno + 1), {"line left over"}


def old_value_left(file):
    node = file.pick(ast.Assign, lambda it: ast.unparse(it.value) != "[]")
    old = f"{' ' * node.col_offset}{ast.unparse(node.targets[0])} = 0"
    return *file.put(node.lineno + 1, node.lineno + 1, [old]), {"line left over"}


def def_inside_another(file):
    above = [it for it in file.others if it.lineno < file.function.lineno][-1]
    lines = span(file.function)
    moved = [f"    {file.text(number)}" for number in lines]
    return *file.put(above.end_lineno + 1, lines.stop, moved), {"def inside a def"}


def def_typed_again(file):
    lines = range(file.body[0].lineno, file.function.end_lineno + 1)
    new = [f"    {file.text(number)}" for number in [file.function.lineno, *lines]]
    return *file.put(lines[0], lines.stop, new), {"def inside a def"}


def defined_twice(file):
    end = file.function.end_lineno + 1
    new = ["", "", file.text(file.function.lineno), functions.EMPTY.format(1)]
    return *file.put(end, end, new), {"function defined twice"}


def under_return(file):
    *_, before, last = [None, *file.body]
    if not (before and isinstance(last, ast.Return)):
        raise IndexError
    new = list(map(file.text, [*span(last), *span(before)]))
    return *file.put(before.lineno, span(last).stop, new), {"code under return"}


def pasted_twice(file):
    lines = span(file.chance.choice(file.body))
    if file.chance.random() < 0.5:
        lines = range(file.body[0].lineno, file.function.end_lineno + 1)
    code, new = file.put(lines.stop, lines.stop, list(map(file.text, lines)))
    causes = {"line left over", "code under return"}
    return code, range(lines[0], new.stop), causes


def step_skipped(file):
    steps = course.steps(file.step.game)[: file.step.number - 1]
    step = file.chance.choice([it for it in steps if it.function != file.step.function])
    last = [it for it in steps if it.function == step.function][-1]
    function = course.function(last)
    code = file.source.replace(function.text, function.empty(step.number).text)
    return code, range(999), {"step skipped", f"def {step.function}."}


def under_done(file):
    keys = [n for n, it in enumerate(file.lines) if re.match(r"turtle\.(on|lis)", it)]
    number, done = file.chance.choice(keys), file.lines.index("turtle.done()")
    new = [*file.lines[number + 1 : done + 1], file.text(number)]
    code, _ = file.put(number, done + 1, new)
    return code, range(done, done + 1), {"code under done()"}


def spaces_typed_too(file):
    lines, new = range(file.body[0].lineno, file.function.end_lineno + 1), []
    above = file.text(lines[0] - 1)
    for line in map(file.text, lines):
        spaces = len(above) - len(above.lstrip())
        spaces += 4 * above.partition("  #")[0].endswith(":")
        spaces -= 4 * above.strip().startswith("return")
        new.append(above := " " * spaces + line)
    return *file.put(lines[0], lines.stop, new), {"indentation"}


def wrap_typed(file):
    node = file.pick(ast.stmt, lambda it: len(file.text(it.lineno)) > 36)
    line = file.text(node.lineno).partition("  #")[0]
    at = file.chance.choice(
        [m.start() for m in re.finditer(" ", line) if m.start() > 20]
    )
    new = [line[:at], " " * (node.col_offset + 12) + line[at + 1 :]]
    return *file.put(node.lineno, node.lineno + 1, new), {"line broken in two"}


def signs_typed(file):
    lines = span(file.chance.choice(file.body))
    new = [f"+ {file.text(number)}" for number in lines]
    return *file.put(lines[0], lines.stop, new), {"+ typed"}


def lines_swapped(file):
    at = file.chance.choice(range(len(file.body) - 1))
    upper, lower = span(file.body[at]), span(file.body[at + 1])
    new = list(map(file.text, [*lower, *upper]))
    causes = {"line in the wrong place", "code under return"}
    return *file.put(upper[0], lower.stop, new), causes


KINDS = [old_test_left, old_value_left, def_inside_another, def_typed_again]
KINDS += [defined_twice, under_return, pasted_twice, step_skipped, under_done]
KINDS += [spaces_typed_too, wrap_typed, signs_typed, lines_swapped]


def accidents(seed, steps=STEPS):
    """Yield one accident of each kind that a step's code allows."""
    chance = random.Random(seed)
    for step in steps:
        for make in KINDS:
            file = File(step, chance)
            if file.function and (step.function or make is not step_skipped):
                try:
                    yield Accident(step, make.__name__, *make(file))
                except IndexError:
                    continue  # The function has no such line.


class Score(NamedTuple):
    harmful: bool  # Does the checker find anything wrong?
    right: bool  # Is the true cause told, at its place?
    harms: bool  # Is a mend offered for a line that was correct?
    said: str


def score(accident, folder):
    step = accident.step
    verdict = judge(accident.source, folder / "a.py")
    left = [it for it in verdict.outcomes[: step.number] if not it.done]
    first = verdict.problem or (left[0].problem if left else None)
    found = [it for it in [first, *verdict.warnings] if it]
    said = "\n".join([*map(str, found), *[it.message.words for it in left[:1]]])
    right = any(
        it.kind in accident.causes and it.line in accident.lines for it in found
    )
    right = right or any(it in said for it in accident.causes if it.endswith("."))
    harms = False
    if first and "I tried" in first.message.words:
        harms = first.line not in accident.lines
        if first.kind == "line left over" and first.kind not in accident.causes:
            harms = True
        elif first.mend and harms:
            followed = with_lines(accident.source, first.line, first.mend)
            harms = followed.split() != course.finished_code(step).split()
    return Score(bool(found or left), right, harms, said)
