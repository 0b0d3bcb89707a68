"""Compile a script so that it can pause, with other settings or a guard in its loops.

Every line keeps its number.
"""

import ast
from collections.abc import Callable
from functools import lru_cache
from types import CodeType

from turtleclub.paper.pausable import Pausable, code_at

TICK = "__tick__"
SETTING = "__setting__"  # It gives the values, so that one compiling serves for all.
Rewrite = Callable[[ast.Module], None] | None
# A probe sees a file as the pupil wrote it. What it returns has the last word on it.
Probe = Callable[[ast.Module, str], Callable[[list[ast.stmt]], list[ast.stmt]]] | None


class Code(str):
    """A value for a setting, given as Python code: Code("vector(0, 0)")."""

    def __repr__(self) -> str:
        return str(self)


def assigned(statement: ast.stmt) -> set[str]:
    """Return the names that a top-level statement gives a value."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    return {
        node.id
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }


@lru_cache(maxsize=4)
def _parse(
    source: str, path: str, guarded: bool, first: Rewrite, probe: Probe
) -> list[tuple[list[ast.stmt], set[str]]]:
    """Return what each top-level statement has become, and the names that it sets."""
    tree = ast.parse(source, path)
    last = probe(tree, path) if probe else list
    if first:
        first(tree)
    nodes = list(ast.walk(tree))
    pausable = Pausable(tree, nodes)
    if guarded:
        _add_ticks(nodes)
    names = list(map(assigned, tree.body))
    return list(zip(map(last, map(pausable.statement, tree.body)), names, strict=True))


@lru_cache(maxsize=32)
def prepare(
    source: str,
    path: str,
    settings: frozenset[str],
    guarded: bool,
    first: Rewrite,
    probe: Probe,
) -> CodeType:
    """Compile a script. If it may pause, eval() of the code gives a coroutine."""
    body = []
    for statements, names in _parse(source, path, guarded, first, probe):
        body += statements
        for name in sorted(settings & names):
            body.append(code_at(f"{name} = {SETTING}({name!r})", statements[-1]))
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(ast.Module(body, []), path, "exec", flags, True)
    return code


def prepare_helper(source: bytes, path: str, guarded: bool, probe: Probe) -> CodeType:
    """Compile a file that a script imports. It cannot pause."""
    tree = ast.parse(source, path)
    last = probe(tree, path) if probe else list
    if guarded:
        _add_ticks(list(ast.walk(tree)))
    tree.body = last(tree.body)
    return compile(tree, path, "exec", dont_inherit=True)


def _add_ticks(nodes: list[ast.AST]) -> None:
    for node in nodes:
        if isinstance(node, ast.For | ast.While):
            node.body.insert(0, code_at(f"{TICK}()", node))
        elif isinstance(node, ast.FunctionDef):
            after_docstring = ast.get_docstring(node) is not None
            node.body.insert(after_docstring, code_at(f"{TICK}()", node))
