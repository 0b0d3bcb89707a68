"""Whole lines in the wrong place: left over, there twice, or never reached."""

import ast
import re
from collections.abc import Collection, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from turtleclub.advice.listing import Edit, Listing, indent
from turtleclub.advice.problem import Problem
from turtleclub.course import functions
from turtleclub.messages import Many, Message, say

ENDS = ast.Return, ast.Break, ast.Continue
LEFT_OVER = "line left over"
MISPLACED = "line in the wrong place"
LONGEST = 12  # Lines, of a block that is there twice.


class Fault(NamedTuple):
    problem: Problem
    cure: Edit


def _fault(kind: str, at: int, cure: Edit, *texts: str, **blanks: object) -> Fault:
    message = sum((say(text, **blanks) for text in texts), Message())
    return Fault(Problem(kind, message, at), cure)


def span(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _without(lines: range) -> Edit:
    return Edit(lines[0], "\n" * (len(lines) - 1))


def _moved(code: Listing, lines: range, above: int, shift: int = 0) -> Edit:
    """Put some lines above another one, with `shift` more spaces in front."""
    block = code.shifted(lines[0], lines[-1], shift).text
    if above <= lines[0]:
        rest = [code.lines[number] for number in range(above, lines[0])]
        return Edit(above, "\n".join([block, *rest]))
    rest = [code.lines[number] for number in range(lines[-1] + 1, above)]
    return Edit(lines[0], "\n".join([*rest, block]))


def _blocks(tree: ast.Module) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(tree):
        for name in "body", "orelse":
            if isinstance(block := getattr(node, name, None), list) and block:
                yield block


# --- What is wrong for certain ---


def faults(source: str) -> list[Fault]:
    code, tree = Listing(source), ast.parse(source)
    found = _twice, _inside, _unreached, _under_done
    signs = [it for it in ast.walk(tree) if isinstance(it, ast.Expr)]
    typed = any(code.lines[it.lineno].startswith("+") for it in signs)
    first = list(_signs(code))[:1] if typed else []
    return first + [fault for find in found for fault in find(code, tree)]


def _twice(code: Listing, tree: ast.Module) -> Iterator[Fault]:
    made = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    for name in dict.fromkeys(node.name for node in made):
        for first, last in pairwise(node for node in made if node.name == name):
            cure = _without(span(last))
            text = (
                "There is a {name} in line {first} too. Python uses only the last one."
            )
            if functions.is_empty(last):
                then = "This one is empty, so take it out."
            else:
                then = "Keep the one that you want, and take the other out."
            kind = "function defined twice"
            yield _fault(
                kind, last.lineno, cure, text, then, name=name, first=first.lineno
            )


def _inside(code: Listing, tree: ast.Module) -> Iterator[Fault]:
    """A function that the one around it uses may be meant to be there."""
    outers = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    for outer in outers:
        names = [node for node in ast.walk(outer) if isinstance(node, ast.Name)]
        for inner in ast.walk(outer):
            if inner is outer or not isinstance(inner, ast.FunctionDef):
                continue
            used = {it.id for it in names if it.lineno not in span(inner)}
            if inner.name in used or inner.decorator_list:
                continue
            text = "This def is inside {outer}, so nothing else can call {name}."
            if inner.name == outer.name:
                text = "This def is inside {outer}, which has its def line already."
                then = "Take this line out, and move the lines under it to the left."
                first = inner.body[0]
                shift = inner.col_offset - first.col_offset
                body = code.shifted(inner.lineno + 1, span(inner)[-1], shift).text
                cure = Edit(inner.lineno, f"\n{body}")
            else:
                then = "Move it under the end of {outer}, and to the left edge."
                end = span(outer)[-1] + 1
                cure = _moved(code, span(inner), end, -inner.col_offset)
            kind = "def inside a def"
            blanks = {"outer": outer.name, "name": inner.name}
            if inner.body[0].lineno > inner.lineno:
                yield _fault(kind, inner.lineno, cure, text, then, **blanks)


def _unreached(code: Listing, tree: ast.Module) -> Iterator[Fault]:
    for block in _blocks(tree):
        for end, first in pairwise(block):
            if isinstance(end, ENDS) and not isinstance(first, ast.Pass):
                rest = range(first.lineno, span(block[-1]).stop)
                word = type(end).__name__.lower()
                cure = _moved(code, rest, end.lineno)
                text = "Python never gets here, because of the {word} in line {line}."
                if isinstance(block[-1], ENDS):
                    cure = _without(span(end))
                    then = "If you do not need that line, take it out."
                else:
                    then = "Move this above that line, or take it out."
                kind = "code under return"
                yield _fault(
                    kind, first.lineno, cure, text, then, word=word, line=end.lineno
                )
                break


def _done(tree: ast.Module) -> int:
    """Return the place of the call of done() among a file's statements, or -1."""
    calls = [ast.unparse(it) if isinstance(it, ast.Expr) else "" for it in tree.body]
    done = re.compile(r"(\w+\.)?(done|mainloop)\(\)")
    return next((at for at, call in enumerate(calls) if done.fullmatch(call)), -1)


def _above_done(code: Listing, done: ast.stmt, late: ast.stmt, last: ast.stmt) -> Fault:
    cure = _moved(code, range(span(done).stop, span(last).stop), done.lineno)
    text = (
        "This is under done(), in line {line}. Python gets here only when the window "
        "has closed. Move it above that line."
    )
    return _fault("code under done()", late.lineno, cure, text, line=done.lineno)


def _under_done(code: Listing, tree: ast.Module) -> Iterator[Fault]:
    """A program may well print or save something after its window has closed."""
    at = _done(tree)
    needs_window = r"def |(turtle|window|buttons)\.(?!done|bye)|(on[a-z]+|listen)\("
    for node in tree.body[at + 1 :] if at >= 0 else []:
        if re.match(needs_window, code.lines[node.lineno]):
            yield _above_done(code, tree.body[at], node, tree.body[-1])
            return


# --- What is worth a try ---


def _take_out(lines: range) -> Fault:
    text = "Take this line out."
    if len(lines) > 1:
        text = Many(
            "Take out {n} line, from this one on.",
            "Take out {n} lines, from this one on.",
        )
    return _fault(LEFT_OVER, lines[0], _without(lines), text, n=len(lines))


def _twins(code: Listing, numbers: Collection[int]) -> Iterator[Fault]:
    """Yield lines that repeat those above, or test or set what a neighbor does."""
    order = list(code.bare)
    texts = [code.code(number).strip() for number in order]
    places = [at for at, number in enumerate(order) if number in numbers]
    for size in range(LONGEST, 0, -1):
        for at in places:
            if at >= size and texts[at - size : at] == texts[at : at + size]:
                yield _take_out(range(order[at], order[at + size - 1] + 1))
    heads = [re.match(r"(?:if|elif|for|while) |[\w.\[\]]+ [-+]?= ", it) for it in texts]
    starts = [head and head[0] for head in heads]
    for at in places:
        if (
            starts[at]
            and starts[at] in starts[max(at - 1, 0) : at] + starts[at + 1 : at + 2]
        ):
            yield _take_out(range(order[at], order[at] + 1))


def left_over(code: Listing, line: int) -> Iterator[Fault]:
    """Yield what may be an old line beside its new one, where Python cannot read on."""
    above = [number for number in code.bare if number < line][-1:]
    if above and code.bare[above[0]].endswith(":"):
        yield from _twins(code, [*above, line])


def rearranged(code: Listing, own: Collection[int], error: int) -> Iterator[Fault]:
    """Yield ways to take out or move the statements that begin in these lines.

    To take out the line of an `error` would only hide it, unless it has a twin.
    """
    yield from _twins(code, own)
    tree = ast.parse(code.source)
    if 0 <= (at := _done(tree)) < len(tree.body) - 1:
        yield _above_done(code, tree.body[at], tree.body[at + 1], tree.body[-1])
    blocks = [[it for it in block if it.lineno in code.bare] for block in _blocks(tree)]
    ends = [it.end_lineno for it in tree.body if isinstance(it, ast.FunctionDef)]
    for far in 1, 2, 3:
        for block in blocks:
            for upper, lower in zip(block, block[far:], strict=False):
                # To make a value that nothing uses is just to take its line out.
                made = re.match(r" +(\w+) = ", code.lines[upper.lineno])
                idle = made and lower is block[-1] and far > 1
                defs = ast.FunctionDef in (type(upper), type(lower))
                if {upper.lineno, lower.lineno} & {*own} and not (idle or defs):
                    yield from _swaps(code, span(upper), span(lower), far > 1)
        for node in [it for block in blocks for it in block] if far == 1 else []:
            # With its last return taken out, a function would give None.
            is_last = isinstance(node, ast.Return) and node.lineno in ends
            is_line = node.lineno in own and len(span(node)) == 1
            if is_line and node.lineno != error and not is_last:
                yield _take_out(span(node))


def _swaps(code: Listing, upper: range, lower: range, both: bool) -> Iterator[Fault]:
    up = "Move this line up, above line {line}."
    down = "Move this line down, under line {line}."
    if len(lower) > 1:
        up = Many(
            "Move {n} line up, from this one on. It goes above line {line}.",
            "Move {n} lines up, from this one on. They go above line {line}.",
        )
    if len(upper) > 1:
        down = Many(
            "Move {n} line down, from this one on. It goes under line {line}.",
            "Move {n} lines down, from this one on. They go under line {line}.",
        )
    if both or len(lower) < len(upper):
        cure = _moved(code, lower, upper[0])
        yield _fault(MISPLACED, lower[0], cure, up, line=upper[0], n=len(lower))
    if both or len(lower) >= len(upper):
        cure = _moved(code, upper, lower.stop)
        yield _fault(MISPLACED, upper[0], cure, down, line=lower[-1], n=len(upper))


def _signs(code: Listing) -> Iterator[Fault]:
    if marked := [n for n, text in code.lines.items() if text.startswith("+")]:
        for sign in r"\+ ", r"\+":
            lines = [code.lines[n] for n in range(marked[0], marked[-1] + 1)]
            cure = Edit(marked[0], re.sub(f"(?m)^{sign}", "", "\n".join(lines)))
            text = "The + on the page only marks a new line. Take each one out."
            yield _fault("+ typed", marked[0], cure, text)


def unreadable(code: Listing, line: int) -> Iterator[Fault]:
    """Yield the cures for typing just what a page shows."""
    yield from _signs(code)
    for first in line - 1, line:
        if first in code.bare and first + 1 in code.bare:
            upper, lower = code.lines[first], code.lines[first + 1]
            # An indent after a colon is as it should be.
            opens = code.bare[first].endswith(":") and '"' not in code.bare[first]
            if indent(lower) > indent(upper) and not opens:
                cure = Edit(first, f"{upper.rstrip()} {lower.strip()}\n")
                text = "This line and the next are one long line. Join them."
                yield _fault("line broken in two", first, cure, text)
    above = [number for number in code.bare if number <= line]
    for first in above[:-LONGEST:-1]:
        if cure_ := _indented_twice(code, first):
            text = (
                "Your editor puts in spaces, and you have typed them too. "
                "So each line starts further right. They should be like this:\n{code}"
            )
            shown = "\n".join(f"    {each}" for each in cure_.text.split("\n"))
            yield _fault("indentation", first, cure_, text, code=shown)


def _indented_twice(code: Listing, first: int) -> Edit | None:
    """Take from each line the spaces that IDLE or Thonny would have put in front."""
    numbers = range(first, len(code.lines) + 1)
    typed = list(takewhile(lambda n: indent(code.bare.get(n, "")), numbers))
    lines = []
    for number in typed if first > 1 else []:
        above = code.lines[number - 1]
        given = indent(above) + 4 * code.bare.get(number - 1, "").endswith(":")
        given -= 4 * bool(re.match(r" *(return|pass|break|continue)\b", above))
        spaces = indent(code.lines[number]) - given
        if spaces < 4:
            break
        lines.append(" " * spaces + code.lines[number].lstrip())
    return Edit(first, "\n".join(lines)) if len(lines) > 1 else None
