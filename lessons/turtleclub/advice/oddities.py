"""Find what looks odd in code, without running it.

No oddity is ever shown to a pupil. Oddities say where to look for a slip, and which
of two mends is the better one.
"""

import ast
import builtins
import sys
from collections.abc import Iterator
from typing import NamedTuple

GIVEN = {*dir(builtins), "__file__", "exit", "quit"}
SCOPES = ast.FunctionDef, ast.Lambda
ENDS = ast.Return, ast.Break, ast.Continue
NO_EFFECT = ast.Name, ast.Attribute, ast.Compare, ast.Tuple, ast.BinOp, ast.Subscript


class Oddity(NamedTuple):
    line: int
    name: str = ""


class Scope:
    """The names of the file, or of one function, each with the lines it is on."""

    def __init__(self, node: ast.AST) -> None:
        self.read: dict[str, list[int]] = {}
        self.made: dict[str, list[int]] = {}
        self.shared: set[str] = set()
        self.inner: list[Scope] = []
        self.nodes: list[ast.AST] = [node]
        waiting = list(ast.iter_child_nodes(node))
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.Name):
                names = self.read if isinstance(node.ctx, ast.Load) else self.made
                names.setdefault(node.id, []).append(node.lineno)
                continue
            if name := _made_by(node):
                self.made.setdefault(name, []).append(getattr(node, "lineno", 0))
            if isinstance(node, SCOPES):
                self.inner.append(Scope(node))
            elif not isinstance(node, ast.Constant):
                self.nodes.append(node)
                waiting += ast.iter_child_nodes(node)
            if isinstance(node, ast.Global | ast.Nonlocal):
                self.shared.update(node.names)

    def all(self) -> list["Scope"]:
        return [self, *[scope for inner in self.inner for scope in inner.all()]]


def _made_by(node: ast.AST) -> str | None:
    if isinstance(node, ast.alias):
        return (node.asname or node.name).partition(".")[0]
    if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler):
        return node.name
    return node.arg if isinstance(node, ast.arg) else None


def oddities(tree: ast.Module) -> list[Oddity]:
    top = Scope(tree)
    given = GIVEN.union(*[scope.shared for scope in top.all()])
    if "*" in top.made:
        given.update(sys.modules["turtle"].__all__)
    nodes = [node for scope in top.all() for node in scope.nodes]
    return [*_names(top, given), *_statements(nodes), *_attributes(nodes)]


def _names(scope: Scope, outer: set[str]) -> Iterator[Oddity]:
    """Yield names that nothing makes, that nothing reads, or that are read early."""
    known, family = outer | scope.made.keys(), scope.all()
    for name, lines in scope.read.items():
        if name not in known:
            yield from (Oddity(line, name) for line in lines)
    # A loop's counter often goes unread, and so does an import.
    counters = [node.target for node in scope.nodes if isinstance(node, ast.For)]
    spare = {"*", *scope.shared, *[getattr(each, "id", "") for each in counters]}
    spare |= {node.name for node in scope.nodes if isinstance(node, ast.alias)}
    for name, lines in scope.made.items():
        if name in spare:
            continue
        first = min(lines)
        early = min(scope.read.get(name, lines)) < first
        if early or not any(name in each.read for each in family):
            yield Oddity(first, name)
    for inner in scope.inner:
        yield from _names(inner, known)


def _pointless(node: ast.AST) -> bool:
    if isinstance(node, ast.Expr):
        return isinstance(node.value, NO_EFFECT)
    if isinstance(node, ast.Subscript):
        return isinstance(node.slice, ast.Compare)
    return isinstance(node, ast.AnnAssign) and not node.value


def _statements(nodes: list[ast.AST]) -> Iterator[Oddity]:
    """Yield lines that do nothing, are never reached, or end a loop at once."""
    for node in nodes:
        if _pointless(node):
            yield Oddity(getattr(node, "lineno", 0))
        elif isinstance(body := getattr(node, "body", None), list):
            for before, after in zip(body, body[1:], strict=False):
                if isinstance(before, ENDS):
                    yield Oddity(after.lineno)
            if isinstance(node, ast.For | ast.While) and node.orelse:
                yield Oddity(node.orelse[0].lineno - 1)
            if isinstance(node, ast.For) and isinstance(body[-1], ast.Return):
                yield Oddity(body[-1].lineno)


def _attributes(nodes: list[ast.AST]) -> Iterator[Oddity]:
    """Yield what turtle has not got, and what is stored but never read."""
    dotted = [node for node in nodes if isinstance(node, ast.Attribute)]
    read = {node.attr for node in dotted if isinstance(node.ctx, ast.Load)}
    for node in dotted:
        of_turtle = getattr(node.value, "id", "") == "turtle"
        missing = of_turtle and not hasattr(sys.modules["turtle"], node.attr)
        if missing or node.attr not in read:
            yield Oddity(node.lineno, node.attr)
