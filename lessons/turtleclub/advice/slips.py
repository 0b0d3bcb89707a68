"""Find the slips that make no error, and just leave a game that does not work."""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import combinations
from typing import Any

from turtleclub.advice.problem import CALLED_AT_ONCE, Problem
from turtleclub.messages import say
from turtleclub.paper import Paper

TAKES_A_FUNCTION = "onkey(press|release)?|on(screen)?click|ontimer|later"
MARK = re.compile(r"draw_?[xo]|[xo]", re.IGNORECASE)


def _calls(tree: ast.AST, pattern: str) -> list[tuple[str, ast.Call]]:
    """Return the calls of functions whose name matches, with or without a dot."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    named = [(getattr(c.func, "attr", getattr(c.func, "id", "")), c) for c in calls]
    return [(name, call) for name, call in named if re.fullmatch(pattern, name)]


def _functions(tree: ast.Module) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def _is_function(node: ast.expr, functions: dict[str, ast.FunctionDef]) -> bool:
    """Is this the name of one of the pupil's functions, or of one of turtle's?"""
    if isinstance(node, ast.Attribute):
        return node.attr in sys.modules["turtle"].__all__
    return isinstance(node, ast.Name) and node.id in functions


def _gives_none(call: ast.Call, functions: dict[str, ast.FunctionDef]) -> bool:
    own = functions.get(ast.unparse(call.func))
    inside = ast.walk(own) if own else []
    gives = any(isinstance(node, ast.Return) and node.value for node in inside)
    return _is_function(call.func, functions) and not gives


def in_code(tree: ast.Module) -> Iterator[Problem]:
    functions = _functions(tree)
    for taker, call in _calls(tree, TAKES_A_FUNCTION):
        given = [each.value for each in call.keywords if each.arg == "fun"] or call.args
        if (
            given
            and isinstance(given[0], ast.Call)
            and _gives_none(given[0], functions)
        ):
            now, name = ast.unparse(given[0]), ast.unparse(given[0].func)
            fix = name if now == f"{name}()" else f"lambda: {now}"
            message = say(
                "{now} runs at once, so {taker}() has nothing to call later. "
                "Write {fix} instead.",
                now=now,
                taker=taker,
                fix=fix,
            )
            yield Problem(CALLED_AT_ONCE, message, call.lineno)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and _is_function(node.value, functions):
            name = ast.unparse(node.value)
            message = say(
                "This line does nothing. To call {name}, write {name}().", name=name
            )
            yield Problem("missing ()", message, node.lineno)
    imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
    if "from turtle import *" in map(ast.unparse, imports):
        for name in functions.keys() & sys.modules["turtle"].__all__:
            message = say(
                "Turtle has a function called {name} too, and yours hides it. "
                "Give yours a new name, such as go_{name}.",
                name=name,
            )
            yield Problem("name hides turtle's", message, functions[name].lineno)


def watch_marks(paper: Paper) -> dict[str, set[object]]:
    """From now on, note the pen's color each time an X or an O has been drawn."""
    seen: dict[str, set[object]] = {}

    def watched(name: str, draw: Callable[..., object]) -> Callable[..., object]:
        @wraps(draw)
        def wrapper(*args: Any, **options: Any) -> object:
            result = draw(*args, **options)
            seen.setdefault(name, set()).add(sys.modules["turtle"].pencolor())
            return result

        return wrapper

    for name, value in list(paper.names.items()):
        if MARK.fullmatch(name) and callable(value):
            paper.names[name] = watched(name, value)
    return seen


def in_play(
    tree: ast.Module, paper: Paper, marks: dict[str, set[object]]
) -> Iterator[Problem]:
    canvas = paper.desk.canvas
    if not canvas or paper.closed:
        return
    keys = _calls(tree, "onkey(press|release)?")
    if keys and not canvas.focused and not _calls(tree, "listen"):
        message = say(
            "No key will work until you call turtle.listen(). Add it below this."
        )
        yield Problem("no listen()", message, max(call.lineno for _, call in keys))
    if not paper.looping:
        message = say(
            "The window will close at once. Add turtle.done() as the last line."
        )
        yield Problem("no done()", message, tree.body[-1].end_lineno or 0)
    writes = {call.lineno for _, call in _calls(tree, "write")}
    texts: dict[tuple[int, float, float], str] = {}
    for item in paper.items():
        if item.kind == "text" and item.line in writes:
            place = item.line, item.coords[0], item.coords[1]
            if texts.setdefault(place, item.text) != item.text:
                message = say(
                    "This writes on top of what it wrote before. "
                    "Call turtle.clear() first, then draw everything again."
                )
                yield Problem("write() without clear()", message, item.line)
                break
        else:
            # Painting over old text hides it just as well.
            for place in [p for p in texts if item.color_at(p[1], p[2] - 3)]:
                del texts[place]
    functions = _functions(tree)
    for pair in combinations(marks.keys() & functions.keys(), 2):
        sets = {name: _calls(functions[name], "(pen)?color") for name in pair}
        first, other = sorted(pair, key=lambda name: not sets[name])
        if sets[first] and not sets[other] and marks[first] & marks[other]:
            message = say(
                "The pen keeps this color, so {other}() draws in it too. "
                "Set a color in {other}() as well.",
                other=other,
            )
            yield Problem("pen keeps its color", message, sets[first][0][1].lineno)
