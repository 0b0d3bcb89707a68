"""Let a script wait for an answer in a browser that cannot pause Python (no JSPI).

A question outside any function is broken off, and the script pauses as it does in
done(). When the answer is here, the same call is made again, and gets it.
"""

import ast
from collections.abc import Callable

from turtleclub.paper import dialogs
from turtleclub.paper.pausable import COMPREHENSIONS, SCOPES, code_at, name_of
from turtleclub.paper.tasks import pause

ASKING = "__asking__"
QUESTIONS = {"input", "textinput", "numinput", *dialogs.SIMPLEDIALOG}
QUESTIONS |= set(dialogs.MESSAGEBOX)


class Unanswered(BaseException):
    """Breaks a question off."""


class Asking:
    def __init__(self) -> None:
        self.waiting = False
        self._answers: list[str | None] = []  # A wrong number is asked for again.
        self._unused: list[str | None] | None = None  # Only during a call.

    async def __call__(
        self, question: Callable[..., object], /, *args: object, **options: object
    ) -> object:
        self._answers = []
        while True:
            self._unused = self._answers[::-1]
            try:
                return question(*args, **options)
            except Unanswered:
                self.waiting = True
            finally:
                self._unused = None
            await pause(lambda: not self.waiting)

    @property
    def can_ask(self) -> bool:
        return self._unused is not None

    def ask(self, show: Callable[[], None]) -> str | None:
        """Return the answer if it is here. If not, show the question."""
        if self._unused:
            return self._unused.pop()
        show()
        raise Unanswered

    def answer(self, text: str | None) -> None:
        self._answers.append(text)
        self.waiting = False


class _Rewriter(ast.NodeTransformer):
    def __init__(self, names: set[str]) -> None:
        self._names = names

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, SCOPES + COMPREHENSIONS):
            return node
        self.generic_visit(node)
        if isinstance(node, ast.Call) and name_of(node.func) in self._names:
            node.args.insert(0, node.func)
            node.func = code_at(ASKING, node).value
            return ast.copy_location(ast.Await(node), node)
        return node


def rewrite(tree: ast.Module) -> None:
    """Turn input("Name?") into await __asking__(input, "Name?")."""
    # A function of the pupil's own must not run twice, whatever its name.
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    _Rewriter(QUESTIONS - own).visit(tree)
