"""Compare a pupil's lines with the code that they were handed, or told to type."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from turtleclub.advice.listing import TOKEN, Edit, Listing, indent


def _aligned(
    code: Listing, lesson: Listing
) -> Iterator[tuple[str, list[int], list[int]]]:
    """Yield difflib's tag for each run of lines, with their numbers in both files."""
    mine, theirs = list(code.bare), list(lesson.bare)
    texts = [[each.code(n).strip() for n in each.bare] for each in (code, lesson)]
    for tag, a, b, c, d in SequenceMatcher(
        None, texts[0], texts[1], False
    ).get_opcodes():
        yield tag, mine[a:b], theirs[c:d]


def settled(code: Listing, lesson: Listing) -> set[int]:
    """Return the lines that stand just as in the lesson, as does the line above."""
    same = {
        number
        for tag, numbers, others in _aligned(code, lesson)
        for number, other in zip(numbers, others, strict=False)
        if tag == "equal" and code.code(number) == lesson.code(other)
    }
    order = list(code.bare)
    return {n for above, n in zip(order, order[1:], strict=False) if {above, n} <= same}


def edits(code: Listing, lesson: Listing) -> Iterator[Edit]:
    """Yield the edits that make a line, or the indent of some, the lesson's."""
    for tag, numbers, others in _aligned(code, lesson):
        if tag == "equal":
            yield from _indents(code, lesson, dict(zip(numbers, others, strict=True)))
        elif tag == "replace":
            for number in numbers:
                yield from _retyped(code, number, [lesson.code(n) for n in others])


def _indents(code: Listing, lesson: Listing, pairs: dict[int, int]) -> Iterator[Edit]:
    first, last, shift = 0, 0, None
    for number, other in [*pairs.items(), (0, 0)]:
        line, meant = code.lines.get(number, ""), lesson.lines.get(other, "")
        needs = indent(meant) - indent(line)
        same = not needs and not line.lstrip(" ").startswith("\t")
        if shift is not None and (same or needs != shift):
            yield code.shifted(first, last, shift)
            shift = None
        if not same and shift is None:
            first, shift = number, needs
        last = number


def _retyped(code: Listing, number: int, meant: list[str]) -> Iterator[Edit]:
    """Yield the lesson's whole line, and each difference alone."""
    line = code.code(number)
    mine = list(TOKEN.finditer(line))
    for other in meant:
        texts = line.strip().lower(), other.strip().lower()
        if SequenceMatcher(None, *texts).quick_ratio() < 0.6:
            continue
        theirs = list(TOKEN.finditer(other))
        words = [[token[0] for token in tokens] for tokens in (mine, theirs)]
        changes = SequenceMatcher(None, words[0], words[1], False).get_opcodes()
        if words[0] != words[1]:
            yield code.replaced(number, mine[0].start(), len(line), other.strip())
        for tag, a, b, c, d in changes:
            if tag == "replace":
                text = other[theirs[c].start() : theirs[d - 1].end()]
                yield code.replaced(number, mine[a].start(), mine[b - 1].end(), text)
