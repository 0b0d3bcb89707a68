"""Is a file still a starter, apart from its looks and from code that does nothing?"""

import ast
from collections.abc import Iterator
from functools import cache

from turtleclub import course

MODULES = "print", "window", "turtle", "sound"


def _name(node: ast.AST) -> str:
    """Return "score" for a name, and ".score" for game.score."""
    if isinstance(node, ast.Attribute):
        return f".{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _adds_no_rule(node: ast.AST, read: set[str]) -> bool:
    if isinstance(node, ast.Assign | ast.AugAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return all(_name(it) and _name(it) not in read for it in targets)
    if isinstance(node, ast.FunctionDef):
        return node.name not in read
    if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
        fixed = all(isinstance(it, ast.Constant) for it in call.args)
        return fixed and _name(getattr(call.func, "value", call.func)) in MODULES
    idle = ast.Import | ast.ImportFrom | ast.Pass | ast.arguments | ast.Constant
    return isinstance(
        getattr(node, "value", None) if type(node) is ast.Expr else node, idle
    )


@cache
def _outline(source: str) -> list[type]:
    tree = ast.parse(source)
    read = {
        _name(it) for it in ast.walk(tree) if type(getattr(it, "ctx", 0)) is ast.Load
    }

    def kinds(node: ast.AST) -> Iterator[type]:
        if not _adds_no_rule(node, read):
            yield type(node)
            for child in ast.iter_child_nodes(node):
                yield from kinds(child)

    return [*kinds(tree)]


def is_a_starter(source: str) -> bool:
    starters = {course.start_code(task) for task in course.exercises(course.PROJECT)}
    return _outline(source) in map(_outline, starters)
