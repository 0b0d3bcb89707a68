"""A pupil's code as lines of text. It need not be valid Python."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

NAME = re.compile(r"(?<!\w)(?!\d+\b)\w+")
TEXT = re.compile(r"""(?<=(["']))[\w #.+-]+(?=\1)""")
TOKEN = re.compile(r"\w+|->|[-+*/=!<>]=|//|\*\*|\S")
NOT_CODE = re.compile(
    r'''((?:(?<!\w)|(?<=return))f|)("""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\''''
    r"""|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*')|#.*"""
)


class Edit(NamedTuple):
    line: int
    text: str  # It replaces as many lines as it has.

    @property
    def lines(self) -> range:
        return range(self.line, self.line + self.text.count("\n") + 1)

    def apply(self, source: str) -> str:
        lines = source.split("\n")
        lines[self.line - 1 : self.lines[-1]] = [self.text]
        return "\n".join(lines)


def syntax_error(source: str) -> BaseException | None:
    try:
        compile(source, "file", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        return error
    return None


def indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _blank(found: re.Match[str]) -> str:
    """Fill a string with $, but for its {fields}, and a comment with spaces."""
    if not found[2]:
        return " " * len(found[0])
    fields = r"(\{[^{}\n]*\})" if found[1] else "(?!)"
    parts = re.split(fields, found[0])
    parts[::2] = [re.sub(".", "$", part) for part in parts[::2]]
    return "".join(parts)


class Listing:
    """Lines are numbered from 1."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.lines = dict(enumerate(source.split("\n"), 1))
        bare = enumerate(NOT_CODE.sub(_blank, source).split("\n"), 1)
        # The lines that hold code, with their strings and comments blanked.
        self.bare = {number: line.rstrip() for number, line in bare if line.strip()}

    def code(self, number: int) -> str:
        """Return a line without its comment."""
        return self.lines[number][: len(self.bare.get(number, ""))]

    def names_in(self, number: int) -> list[re.Match[str]]:
        return list(NAME.finditer(self.bare.get(number, "")))

    def texts_in(self, number: int) -> list[re.Match[str]]:
        """Return the short texts in quotes, such as colors and keys."""
        found = TEXT.finditer(self.code(number))
        return [text for text in found if self.bare[number][text.start()] == "$"]

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(name[0] for n in self.bare for name in self.names_in(n))

    @cached_property
    def texts(self) -> Counter[str]:
        return Counter(text[0] for n in self.bare for text in self.texts_in(n))

    @cached_property
    def functions(self) -> dict[str, str]:
        """The body of each function."""
        return dict(
            re.findall(r"^def (\w+).*\n((?:(?:[ \t#].*)?\n)*)", self.source, re.M)
        )

    @cached_property
    def unit(self) -> int:
        """The spaces that this file uses for one level."""
        depths = [indent(line) for line in self.bare.values()]
        steps = Counter(b - a for a, b in zip(depths, depths[1:], strict=False))
        return max(
            4, 2, 3, 1, 8, key=lambda step: steps[step] + (1 if step == 4 else 0)
        )

    def replaced_by(self, edit: Edit) -> str:
        """Return the text that an edit takes the place of."""
        return "\n".join(self.lines[number] for number in edit.lines)

    def replaced(self, number: int, start: int, end: int, text: str) -> Edit:
        line = self.lines[number]
        return Edit(number, line[:start] + text + line[end:])

    def shifted(self, first: int, last: int, spaces: int) -> Edit:
        """Give these lines more spaces in front, or fewer."""
        lines = [self.lines[number] for number in range(first, last + 1)]
        moved = [
            " " * (indent(line) + spaces) + line.lstrip() if line.strip() else line
            for line in lines
        ]
        return Edit(first, "\n".join(moved))
