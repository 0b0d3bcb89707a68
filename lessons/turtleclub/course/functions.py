"""Make from the script the functions that a pupil writes: empty, helped or given."""

import ast
import random
import re
from typing import NamedTuple

EMPTY = "    pass  # Step {}: your code goes here."
GIVEN = "    # Step {} is given. For its tick, write it yourself, without this line."
GIVEN_LINE = re.compile(r"^[ \t]*# Step (\d{1,3}) is given\.", re.MULTILINE)
GAP = "____"


class Function(NamedTuple):
    head: str  # Its def line and its docstring.
    body: str  # With no line break at its end.

    @property
    def text(self) -> str:
        return f"{self.head}{self.body}\n"

    def empty(self, step: int) -> "Function":
        return self._replace(body=EMPTY.format(step))

    def given(self, step: int) -> "Function":
        return self._replace(body=f"{GIVEN.format(step)}\n{self.body}")

    def with_gaps(self) -> "Function":
        """Leave out one thing in each statement."""
        lines = [line.encode() for line in self._bare().text.split("\n")]
        function = ast.parse(b"\n".join(lines)).body[0]
        assert isinstance(function, ast.FunctionDef)
        for statement in function.body[1:]:
            for gap in filter(None, map(_gap_in, ast.walk(statement))):
                line = lines[gap.lineno - 1]
                before, after = line[: gap.col_offset], line[gap.end_col_offset :]
                lines[gap.lineno - 1] = before + GAP.encode() + after
        text = b"\n".join(lines).decode()
        return self._replace(body=text.removeprefix(self.head).rstrip())

    def mixed(self) -> "Function":
        """Each line keeps its indent."""
        lines = self._bare().body.split("\n")
        order, chance = lines.copy(), random.Random(self.body)
        # Two lines that can change places would leave the function working.
        while len({*lines}) > 1 and (order[0] == lines[0] or order[-1] == lines[-1]):
            chance.shuffle(order)
        return self._replace(body="\n".join(order))

    def _bare(self) -> "Function":
        return self._replace(body=re.sub(r"  # .*", "", self.body))


def _gap_in(node: ast.AST) -> ast.expr | None:
    """Return what a statement ends with: a value, a last argument or a name to call."""
    if not isinstance(node, ast.stmt):
        return None
    parts = [getattr(node, name, None) for name in ("test", "iter", "value")]
    part: ast.expr | None = next(filter(None, parts), None)
    if isinstance(part, ast.BoolOp):
        part = part.values[-1]
    if isinstance(part, ast.Compare):
        return part.comparators[-1]
    if isinstance(part, ast.BinOp):
        return part.right
    if isinstance(part, ast.Call):
        return part.args[-1] if part.args else part.func
    if isinstance(part, ast.Dict):
        return part.values[0] if part.values else part
    return part


def find(script: str, name: str) -> Function | None:
    """Return one of a lesson's functions. Its def and docstring are one line each."""
    found = re.search(rf'^(def {name}\(.*\n    """.*\n)((?:    .*\n)+)', script, re.M)
    return Function(found[1], found[2].rstrip()) if found else None


def around(source: str, line: int) -> str:
    """Return the name of the last function that begins above a line of any code."""
    above = "\n".join(source.split("\n")[:line])
    names: list[str] = re.findall(r"^def +(\w+)", above, re.MULTILINE)
    return names[-1] if names else ""


def is_empty(function: ast.FunctionDef) -> bool:
    """Has it nothing but `pass`, `...` and texts?"""
    return all(
        isinstance(it, ast.Pass)
        or (isinstance(it, ast.Expr) and isinstance(it.value, ast.Constant))
        for it in function.body
    )
