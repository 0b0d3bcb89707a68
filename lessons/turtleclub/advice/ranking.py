"""Judge edits without running them. The better edit has the lower score."""

import ast
import re
from collections import Counter
from functools import cached_property

from turtleclub.advice import spelling
from turtleclub.advice.listing import TOKEN, Edit, Listing, indent, syntax_error
from turtleclub.advice.oddities import oddities

STILL_UNREADABLE = 100  # More oddities than any code that Python can read.


class Ranking:
    def __init__(self, code: Listing, line: int, readable: bool) -> None:
        """`line` is where the code fails."""
        self._code, self._line, self._readable = code, line, readable
        self._heads: dict[int, int] = {}

    def oddities_after(self, edit: Edit) -> int | None:
        """Count the oddities in the edited code. None rules the edit out."""
        source = edit.apply(self._code.source)
        # Most edits fail at once, so the lines above them are left out at first.
        head = self._head(min(edit.line, self._line or edit.line))
        error = syntax_error("\n" * (head - 1) + source.split("\n", head - 1)[-1])
        if not error and not self._readable:
            error = syntax_error(source)
        if not error:
            return len(oddities(ast.parse(source)))
        # The edit may still be right, if the next error is a slip of its own.
        line = getattr(error, "lineno", 0) or 0
        if self._readable or line in (*edit.lines, self._line):
            return None
        return STILL_UNREADABLE + 1 if line < edit.line else STILL_UNREADABLE

    def _head(self, number: int) -> int:
        """Return a line above this one from which Python can start to read."""
        if number not in self._heads:
            lines, starts = self._code.lines, r"(?!(else|elif|except|finally)\b)\w"
            above = [n for n in self._code.bare if n < number]
            top = max((n for n in above if re.match(starts, lines[n])), default=1)
            before = "\n".join(lines[n] for n in range(1, top))
            self._heads[number] = 1 if syntax_error(before) else top
        return self._heads[number]

    def strangeness(self, edit: Edit) -> float:
        """Tell how much less the edited code looks like the rest of the file."""
        old = self._code.replaced_by(edit)
        if old.split() != edit.text.split():
            return self._unusual(edit.text, old) - self._unusual(old, old)
        lines = range(edit.line, edit.lines[-1] + 4)
        after = Listing(edit.apply(self._code.source))
        return sum(untidy(after, n) - untidy(self._code, n) for n in lines)

    @cached_property
    def _habits(self) -> Counter[tuple[str, str]]:
        return Counter(_pairs(self._code.source))

    def _unusual(self, line: str, old: str) -> float:
        """Weigh a line's odd words, and its pairs of tokens that no other line has."""
        own = Counter(_pairs(old))
        new = [each for each in _pairs(line) if self._habits[each] <= own[each]]
        names = Listing(line).names.elements()
        shouted = len(re.findall(r"\b[A-Z_]{2,}\(", line))  # Capitals are for values.
        return 0.02 * len(new) + 0.4 * shouted + sum(map(spelling.oddness, names))


def _pairs(line: str) -> list[tuple[str, str]]:
    tokens = TOKEN.findall(line)
    return list(zip(tokens, tokens[1:], strict=False))


def untidy(code: Listing, number: int) -> float:
    """Tell how oddly a line is indented, given the lines above it."""
    above = [n for n in code.bare if n < number]
    if number not in code.bare or not above or code.bare[above[-1]][-1] in ",([{":
        return 0
    depth, gap = indent(code.lines[number]), number - above[-1] - 1
    top = next((n for n in above[::-1] if not indent(code.bare[n])), above[0])
    in_function = code.bare[top].startswith("def ")
    step = depth - indent(code.lines[above[-1]])
    odd = depth % code.unit or step > code.unit
    # Empty lines show where a function was meant to end.
    misplaced = in_function and (gap > 1 if depth else not gap)
    return (1 if odd else 0) + (0.5 if misplaced else 0)
