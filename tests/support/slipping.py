"""Make seeded typing slips in correct code, and score the advice that they get.

The slips model a keyboard and a beginner's eye, letter by letter. They share no
code or table with the checker.
"""

import ast
import random
import re
from typing import NamedTuple

from turtleclub import Refusal, course
from turtleclub.checker.judge import judge

ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"]
LOOKS_LIKE = {"o": "0", "O": "0", "l": "1", "0": "O", "1": "l", "_": "-"}
SOUNDS_LIKE = {
    "color": "colour",
    "center": "centre",
    "neighbor": "neighbour",
    "elif": "else if",
    "goto": "go_to",
    "penup": "penUp",
    "import": "inport",
    "column": "colum",
    "circle": "circel",
}
WRONG_SIGN = {
    ":": ";.",
    ",": ".;，",
    ".": ",",
    "(": "[{（",
    ")": "]}）",
    "[": "({",
    "]": ")}",
    '"': "'”",
}


class Sample(NamedTuple):
    source: str
    file_name: str
    task: str | None  # The step that this file passes.
    lines: frozenset = frozenset()  # Where slips may fall. Empty means anywhere.


class Slip(NamedTuple):
    sample: Sample
    kind: str
    line: int
    text: str  # The line, as it was mistyped.
    other: "Slip | None" = None  # A second slip in the same file.

    @property
    def source(self):
        source = self.other.source if self.other else self.sample.source
        return with_lines(source, self.line, self.text)


def with_lines(source, line, text):
    lines, new = source.split("\n"), text.split("\n")
    lines[line - 1 : line - 1 + len(new)] = new
    return "\n".join(lines)


def steps():
    return [
        Sample(course.finished_code(step), f"my_{game}.py", step.name)
        for game in course.GAMES
        for step in course.steps(game)
    ]


def scripts():
    return [Sample(course.script(game), f"{game}.py", None) for game in course.GAMES]


def answers():
    """Return the solved exercises. Slips fall only in the lines that solve them."""
    found = []
    for game in course.GAMES:
        given = course.script(game).split("\n")
        for task in course.exercises(game):
            source = course.finished_code(task)
            lines = enumerate(source.split("\n"), 1)
            own = frozenset(number for number, line in lines if line not in given)
            if own and task.kind.tag != "bug" and "mine.png" not in source:
                found.append(Sample(source, task.file_name, None, own))
    return found


def _swap(pattern, change):
    """Make a slip that changes one match of the pattern."""

    def slip(line, chance):
        matches = list(re.finditer(pattern, line))
        if not matches:
            return line
        found = chance.choice(matches)
        return line[: found.start()] + change(found[0], chance) + line[found.end() :]

    return slip


def _at_a_letter(change):
    return _swap(
        r"[A-Za-z_]{2,}",
        lambda word, chance: change(word, chance.randrange(len(word)), chance),
    )


def _next_key(word, at, chance):
    for row in ROWS:
        if (place := row.find(word[at].lower())) >= 0:
            key = chance.choice(
                row[max(place - 1, 0) : place] + row[place + 1 : place + 2]
            )
            return word[:at] + (key.upper() if word.isupper() else key) + word[at + 1 :]
    return word


def _other_case(word, chance):
    return chance.choice([word.capitalize(), word.swapcase(), word.lower()])


def _shifted(*steps):
    def slip(line, chance):
        spaces = len(line) - len(line.lstrip()) + chance.choice(steps)
        return " " * spaces + line.lstrip()

    return slip


def _quoted(text, chance):
    first, last = chance.choice(["“”", "„“", "‘’", "´´", "``"])
    return first + text[1:-1] + last


KINDS = {
    "letter case": _swap(r"[A-Za-z_]+", _other_case),
    "letter left out": _at_a_letter(lambda w, at, _: w[:at] + w[at + 1 :]),
    "letter doubled": _at_a_letter(lambda w, at, _: w[: at + 1] + w[at:]),
    "letters swapped": _at_a_letter(
        lambda w, at, _: w[:at] + w[at : at + 2][::-1] + w[at + 2 :]
    ),
    "next key": _at_a_letter(_next_key),
    "looks alike": _swap("[oOl01_]", lambda sign, _: LOOKS_LIKE[sign]),
    "sounds alike": _swap("|".join(SOUNDS_LIKE), lambda word, _: SOUNDS_LIKE[word]),
    "indent off a little": _shifted(-2, -1, 1, 2),
    "indent off a level": _shifted(-4, 4),
    "tab": _swap("^    ", lambda *_: "\t"),
    "quote left out": _swap('"', lambda *_: ""),
    "quotes left out": _swap(r'(?<![f"])"\w[^"]*"', lambda text, _: text[1:-1]),
    "odd quotes": _swap(r'(?<!")"\w[^"]*"', _quoted),
    "number in quotes": _swap(r"(?<![\w.])\d+(?![\w.])", lambda n, _: f'"{n}"'),
    "bracket left out": _swap(r"[][(){}]", lambda *_: ""),
    "bracket doubled": _swap(r"[][(){}]", lambda sign, _: sign * 2),
    "colon left out": _swap(":", lambda *_: ""),
    "comma or dot left out": _swap("[,.]", lambda *_: ""),
    "wrong sign": _swap(
        r'[][:,.()"]', lambda sign, chance: chance.choice(WRONG_SIGN[sign])
    ),
    "= and ==": _swap(r"(?<= )==?(?= )", lambda sign, _: "=" * (3 - len(sign))),
    "() left out": _swap(r"\(\)", lambda *_: ""),
    "() added": _swap(r"(?<=\()[a-z_]+(?=[,)])", lambda name, _: name + "()"),
    "space": _swap(r"(?<=\w) (?=\w)|->|[=!<>+]=", lambda s, _: " ".join(s).strip()),
}


def _places(sample):
    """Return each line of code, without its comment, and that comment."""
    found = {}
    for number, line in enumerate(sample.source.split("\n"), 1):
        code = re.sub(r"(^|  ) *# .*", "", line)
        if code.strip() and (number in sample.lines or not sample.lines):
            found[number] = code, line[len(code) :]
    return found


def slips(samples, count, seed):
    """Yield `count` slips. The kinds take turns, and so do the samples."""
    chance, kinds = random.Random(seed), list(KINDS)
    samples = chance.sample(samples, len(samples))
    for turn in range(count):
        sample, kind = samples[turn % len(samples)], kinds[turn % len(kinds)]
        places = list(_places(sample).items())
        for number, (code, comment) in chance.sample(places, len(places)):
            if (text := KINDS[kind](code, chance)) != code:
                yield Slip(sample, kind, number, text + comment)
                break


def pairs(samples, count, seed):
    """Yield slips that each have a second one, on another line."""
    for turn, slip in enumerate(slips(samples, count, seed)):
        others = list(slips([slip.sample], len(KINDS), seed + turn))
        other = random.Random(turn).choice([o for o in others if o.line != slip.line])
        yield slip._replace(other=other)


def omissions(samples, count, seed):
    """Yield files that lack a line. Here no small edit is the right advice."""
    chance = random.Random(seed)
    for sample in chance.choices(samples, k=count):
        yield Slip(sample, "line left out", chance.choice(list(_places(sample))), "")


class Score(NamedTuple):
    harmful: bool
    right: bool = False  # The slip's own line, and a mend that works.
    exact: bool = False  # The mend gives the very program that was meant.
    breaks: bool = False  # The mend changes a line that was correct.
    said: str = ""


def fault(source, sample, folder):
    """Return whether this code fails, and the problem that the checker names."""
    try:
        verdict = judge(source, folder / sample.file_name, sample.task)
    except Refusal:  # The slip is in the line that says what the file is for.
        return True, None
    problems = [verdict.problem, *[each.problem for each in verdict.outcomes]]
    problem = next(filter(None, problems), None)
    return bool(problem) or not verdict.passed, problem


def _same_program(first, second):
    try:
        return ast.dump(ast.parse(first)) == ast.dump(ast.parse(second))
    except SyntaxError:
        return False


def score(slip, folder):
    """Check the mistyped file, follow the advice, and check it again."""
    if _same_program(slip.source, slip.sample.source):
        return Score(harmful=False)
    harmful, problem = fault(slip.source, slip.sample, folder)
    if not problem or not problem.mend:
        return Score(harmful, said=str(problem or ""))
    followed = with_lines(slip.source, problem.line, problem.mend)
    lines = zip(slip.source.split("\n"), followed.split("\n"), strict=True)
    changed = {number for number, (old, new) in enumerate(lines, 1) if old != new}
    slipped = {slip.line, (slip.other or slip).line}
    if slip.other and problem.line in slipped:
        # The advice is for one of the two, so the other is put right here.
        (other,) = slipped - {problem.line}
        meant = slip.sample.source.split("\n")[other - 1]
        followed = with_lines(followed, other, meant)
    exact = _same_program(followed, slip.sample.source)
    works = exact or not fault(followed, slip.sample, folder)[0]
    right = works and problem.line in slipped and changed <= slipped
    return Score(True, right, exact, bool(changed - slipped), str(problem))
