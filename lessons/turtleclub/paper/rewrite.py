"""Compile a script with other settings, or with a guard in its loops.

Every line keeps its number.
"""

import ast
from functools import lru_cache
from types import CodeType

TICK = "__tick__"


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


def _statement(code: str, beside: ast.AST) -> ast.stmt:
    statement = ast.parse(code).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, beside)
    return statement


@lru_cache(maxsize=4)
def _parse(source: str, path: str, guarded: bool) -> list[tuple[ast.stmt, set[str]]]:
    tree = ast.parse(source, path)
    for node in list(ast.walk(tree)) if guarded else []:
        if isinstance(node, ast.For | ast.While):
            node.body.insert(0, _statement(f"{TICK}()", node))
        elif isinstance(node, ast.FunctionDef):
            after_docstring = ast.get_docstring(node) is not None
            node.body.insert(after_docstring, _statement(f"{TICK}()", node))
    return [(statement, assigned(statement)) for statement in tree.body]


@lru_cache(maxsize=32)
def prepare(
    source: str,
    path: str,
    settings: tuple[tuple[str, str], ...],
    guarded: bool,
    after: int = 0,
) -> CodeType:
    """Compile the statements that start after line `after`."""
    body = []
    for statement, names in _parse(source, path, guarded):
        if statement.lineno > after:
            body.append(statement)
            for name, value in settings:
                if name in names:
                    body.append(_statement(f"{name} = {value}", statement))
    return compile(ast.Module(body, []), path, "exec", dont_inherit=True)
