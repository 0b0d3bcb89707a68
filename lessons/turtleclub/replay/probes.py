"""Put calls into a pupil's code that tell the recorder what it does.

Each expression still runs once, in its own frame and on its own line. A call gets a
constant: a Spot for a line, or the text of an expression.
"""

import ast
from collections.abc import Callable
from typing import Any

from turtleclub.paper.pausable import COMPREHENSIONS

Spot = tuple[str, int, int, int]  # A file, a first and last line, and the loops round.
LINE, ROUND, USED, WROTE = "__line__", "__round__", "__used__", "__wrote__"
CALLED, RAN, ENTERED, RETURNED = "__called__", "__ran__", "__entered__", "__returned__"
HOOKS = LINE, ROUND, USED, WROTE, CALLED, RAN, ENTERED, RETURNED
LONGEST = 60  # Of an expression's text.
SILENT = ast.Import | ast.ImportFrom | ast.Global | ast.Nonlocal | ast.Try
WRITES = ast.Assign, ast.AugAssign, ast.AnnAssign
WORTH_SEEING = ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Compare


def probe(tree: ast.Module, path: str) -> Callable[[list[ast.stmt]], list[ast.stmt]]:
    """Only what is in the tree now gets calls. Code that is lent later stays unseen."""
    probes = _Probes(path)
    probes.find(tree, 0)
    return probes.block


def _text(node: ast.AST) -> str:
    text = ast.unparse(node).replace("'", '"')
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def _is_name(node: ast.AST) -> bool:
    """Is this like `cell` or `game.board`?"""
    return isinstance(node, ast.Name) or (
        isinstance(node, ast.Attribute) and _is_name(node.value)
    )


def _call(hook: str, place: ast.AST, *given: Any) -> ast.Call:
    parts = [it if isinstance(it, ast.expr) else ast.Constant(it) for it in given]
    call = ast.Call(ast.Name(hook, ast.Load()), parts, [])
    for node in call, call.func, *[it for it in parts if not hasattr(it, "lineno")]:
        ast.copy_location(node, place)
    return call


def _statement(hook: str, place: ast.AST, *given: Any) -> ast.stmt:
    return ast.copy_location(ast.Expr(_call(hook, place, *given)), place)


def _writes(targets: list[ast.expr], place: ast.AST) -> list[ast.stmt]:
    """The recorder gets `game`, and finds `game.moves` without running any code."""
    found: list[ast.stmt] = []
    for target in targets:
        if isinstance(target, ast.Tuple | ast.List):
            found += _writes(target.elts, place)
        elif _is_name(target):
            text = ast.unparse(target)
            root = ast.Name(text.partition(".")[0], ast.Load())
            found.append(_statement(WROTE, place, text, root))
    return found


class _Probes(ast.NodeTransformer):
    def __init__(self, path: str) -> None:
        self._path = path
        self._spots: dict[ast.AST, Spot] = {}
        self._texts: dict[ast.AST, str] = {}
        self._alone: set[str] = set()  # The texts of calls that are a whole line.

    # First, in the pupil's own tree: find the lines and the values.

    def find(self, node: Any, loops: int) -> None:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            loops = 0
            if isinstance(node, ast.FunctionDef):
                self._spots[node.args] = self._path, node.lineno, node.lineno, 0
        elif isinstance(node, ast.stmt) and not isinstance(node, SILENT):
            is_text = isinstance(node, ast.Expr) and isinstance(
                node.value, ast.Constant
            )
            heads = [
                it for it in ast.iter_child_nodes(node) if isinstance(it, ast.expr)
            ]
            heads += [it.context_expr for it in getattr(node, "items", [])]
            ends = heads if hasattr(node, "body") or hasattr(node, "cases") else [node]
            if not is_text:
                last = max([node.lineno, *[it.end_lineno or 0 for it in ends]])
                self._spots[node] = self._path, node.lineno, last, loops
            for head in heads:
                if head is not getattr(node, "annotation", None):
                    self._values(head)
            if isinstance(node, ast.Expr):
                self._alone.add(_text(node.value))
            test = node.test if isinstance(node, ast.If | ast.While) else None
            if test and not isinstance(test, ast.Constant):
                self._texts[test] = _text(test)
        loops += isinstance(node, ast.For | ast.While)
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                self.find(child, loops)

    def _values(self, node: ast.AST) -> None:
        if isinstance(node, (ast.Lambda, ast.GeneratorExp)):
            return
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if is_read and isinstance(node, WORTH_SEEING + COMPREHENSIONS):
            self._texts[node] = _text(node)
        if _is_name(node) or isinstance(node, COMPREHENSIONS):
            return
        for child in ast.iter_child_nodes(node):
            if isinstance(node, ast.Call) and child is node.func:
                if isinstance(child, ast.Attribute):  # In board.get(cell), the board.
                    self._values(child.value)
            else:
                self._values(child)

    # Last, when the tree has been made to pause: put in the calls.

    def block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        return [new for old in body for new in self._statements(old)]

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.Await):  # Its value is only known after the wait.
            inner = [node.value, *getattr(node.value, "args", [])[-1:]]
            for call in [it for it in inner if isinstance(it, ast.Call)]:
                if call in self._texts:
                    self._texts[node] = self._texts.pop(call)
                    break
        for name, value in ast.iter_fields(node):
            if isinstance(value, ast.AST):
                setattr(node, name, self.visit(value))
            elif isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                setattr(node, name, self.block(value))
            elif isinstance(value, list):
                value[:] = [
                    self.visit(it) if isinstance(it, ast.AST) else it for it in value
                ]
        text = self._texts.get(node)
        hook = CALLED if text in self._alone else USED
        return _call(hook, node, text, node) if text else node

    def _statements(self, node: Any) -> list[ast.stmt]:
        targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
        writes = _writes(targets, node)
        self.visit(node)
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        if not (spot := self._spots.get(node.args if is_function else node)):
            return [node]
        if is_function:
            self._function(node, spot)
            return [node]
        line, inner = _statement(LINE, node, spot), (*spot[:3], spot[3] + 1)
        if isinstance(node, ast.For):
            node.body[:0] = [_statement(ROUND, node, inner), *writes]
        elif isinstance(node, ast.While):
            either = ast.BoolOp(ast.Or(), [_call(ROUND, node, inner), node.test])
            node.test = ast.copy_location(either, node.test)
        elif isinstance(node, ast.Return) and not node.value:
            return [line, _statement(RETURNED, node, None, None), node]
        elif isinstance(node, ast.Return):
            node.value = _call(RETURNED, node, None, node.value)
        elif isinstance(node, (*WRITES, ast.Expr, ast.Delete)):
            is_set = isinstance(node, WRITES) and node.value
            return [
                line,
                node,
                *(writes if is_set else []),
                _statement(RAN, node, None),
            ]
        return [line, node]

    def _function(self, node: ast.FunctionDef, spot: Spot) -> None:
        given = node.args.posonlyargs + node.args.args + node.args.kwonlyargs
        first = [_statement(ENTERED, node, (spot, node.name))]
        for each in given:
            first.append(
                _statement(USED, node, each.arg, ast.Name(each.arg, ast.Load()))
            )
        at = ast.get_docstring(node) is not None
        node.body[at:at] = first
        node.body.append(_statement(RETURNED, node.body[-1], "at its end", None))
