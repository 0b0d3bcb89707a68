"""Find the texts in Python code. Babel's own reader sees only a call's plain strings.

Here a text may also get to its call by way of a name, or of an `if` and `else`.
"""

import ast
from collections.abc import Iterator

Text = str | tuple[str, str]  # The pair is a singular and its plural.
FIRST, ALL, REST = slice(1), slice(None), slice(1, None)
# Which arguments of a call are for people to read.
CALLS = {
    **dict.fromkeys(
        ["tr", "say", "N_", "tell", "follow", "Mistake", "Problem", "Told"], FIRST
    ),
    **dict.fromkeys(["then", "mistake", "_color"], FIRST),
    "NotYet": ALL,
    "_fault": ALL,
    "need": REST,
    "Rule": REST,
}


def texts(code: str) -> list[Text]:
    module = ast.parse(code)
    found: list[tuple[int, Text]] = []
    for call, scopes in _calls(module, [module]):
        name = getattr(call.func, "attr", getattr(call.func, "id", ""))
        given = [call] if name == "Many" else call.args[CALLS.get(name, slice(0))]
        found += [(call.lineno, it) for each in given for it in _values(each, scopes)]
    return [text for _, text in sorted(found, key=lambda pair: pair[0]) if text]


def _calls(
    node: ast.AST, scopes: list[ast.AST]
) -> Iterator[tuple[ast.Call, list[ast.AST]]]:
    if isinstance(node, ast.Call):
        yield node, scopes
    inner = [node, *scopes] if isinstance(node, ast.FunctionDef) else scopes
    for child in ast.iter_child_nodes(node):
        yield from _calls(child, inner)


def _values(node: ast.expr, scopes: list[ast.AST]) -> Iterator[Text]:
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.Call(ast.Name("Many"), [ast.Constant(str(a)), ast.Constant(str(b))]):
            yield a, b
        case ast.IfExp(_, one, other):
            yield from _values(one, scopes)
            yield from _values(other, scopes)
        case ast.Subscript(value):
            yield from _values(value, scopes)
        case ast.Dict(_, values):
            yield from (text for it in values for text in _values(it, scopes))
        case ast.Name(name):
            given = next(filter(None, (_given(name, it) for it in scopes)), [])
            yield from (text for it in given for text in _values(it, scopes[-1:]))


def _given(name: str, scope: ast.AST) -> list[ast.expr]:
    """Return all that a function, or a module outside its functions, gives a name."""
    nodes = scope.body if isinstance(scope, ast.Module) else ast.walk(scope)
    return [
        node.value
        for node in nodes
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == name
    ]
