"""Choose the edits that are worth a try, and put the likeliest first."""

import ast
import keyword
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple, TypeVar

from gridkit.ui import colors
from turtleclub.advice import clues, diagnosis, spelling, structure, typos
from turtleclub.advice.listing import Edit, Listing, syntax_error
from turtleclub.advice.oddities import GIVEN, Oddity, Scope, oddities
from turtleclub.advice.problem import ENDLESS, MISSPELT, Problem
from turtleclub.advice.ranking import Ranking, untidy
from turtleclub.advice.typos import Costed
from turtleclub.paper.tk_names import KEYS

T = TypeVar("T")
SHAPES = "arrow blank circle classic square triangle turtle tile"
STYLES = "left center right normal bold italic underline fastest fast slow slowest"
TAKES_TEXT = r"\b(title|textinput|label|add)\( *$|\b(onkey\w*|open)\(.*, *$"
MAKING, RANKING = 0.02, 0.012  # The work for one edit: to make it, and for each line.


class Aim(NamedTuple):
    """What a mend is for."""

    clue: str = ""  # The lesson's code that the file came from.
    step: bool = False
    function: str = ""  # The one that the step is about, if it is about one.
    exercise: bool = False


class Proof(IntEnum):
    """What an edit must achieve to be offered. A wilder one must achieve more."""

    FURTHER = 1  # Python gets past the error.
    RUNS = 2  # No error is left.
    PASSES = 3  # The task passes too.


ROUND = {Proof.FURTHER: 30, Proof.RUNS: 5, Proof.PASSES: 12}  # Edits sorted at once.


@cache
def _turtles_texts() -> set[str]:
    return {*colors.names(), *KEYS.split(), *SHAPES.split(), *STYLES.split()}


class Candidates:
    """The edits for one problem, in rounds. Each round is less sure than the last."""

    def __init__(
        self, source: str, problem: Problem, aim: Aim, afford: Callable[[float], bool]
    ) -> None:
        """`afford` is told of each piece of work, and says whether it may be done."""
        self.code, self.problem, self._afford = Listing(source), problem, afford
        self._aim, self.lesson = aim, Listing(aim.clue)
        self.told: dict[Edit, Problem] = {}  # The edits that have words of their own.
        self._settled = clues.settled(self.code, self.lesson)
        self.error = syntax_error(source)
        self.oddities: list[Oddity] = [] if self.error else oddities(ast.parse(source))
        self._seen: set[Edit] = set()
        self._ranking = Ranking(self.code, problem.line, not self.error)

    def rounds(self) -> Iterator[tuple[Proof, list[Edit]]]:
        in_step, code = self._aim.step, self.code
        if self.error:
            at = self.problem.line
            yield self._whole(Proof.FURTHER, structure.unreadable(code, at))
            yield self._whole(Proof.PASSES, structure.left_over(code, at))
        else:
            yield self._whole(Proof.RUNS, structure.faults(code.source))
        given = {self.lesson.code(number).strip() for number in self.lesson.bare}
        slips, others = [], []
        for edit in self._affordable(clues.edits(self.code, self.lesson)):
            old, line = self.code.replaced_by(edit), Listing(edit.text)
            if diagnosis.slip_in(old, edit.text):
                slips.append((0, edit))
            elif line.code(1).strip() in given and diagnosis.one_change(old, edit.text):
                # Outside a step, the pupil may mean any such change.
                missed = line.names.keys() - Listing(old).names.keys()
                if in_step or self.problem.evidence.word in missed:
                    others.append((0, edit))
        yield from self._ranked(Proof.FURTHER, slips, slack=9)
        yield from self._ranked(Proof.PASSES, others, slack=9)
        found = self._unreadable() if self.error else self._named()
        yield from self._ranked(Proof.FURTHER, found, slack=1)
        if in_step and not self.error:
            tried = structure.rearranged(code, self._own, self.problem.line)
            yield self._whole(Proof.PASSES, tried)
        if not self.error:
            yield from self._ranked(Proof.RUNS, self._misread(self._suspects()))
        if in_step and not self.error:
            yield from self._ranked(Proof.PASSES, self._anywhere())

    # Which edits there are.

    def _unreadable(self) -> Iterator[Costed]:
        code, line = self.code, self.problem.line
        before = [number for number in code.bare if number < line]
        lines = [line] if line in code.lines else []
        lines += map(int, re.findall(r"on line (\d+)", str(self.error)))
        lines += before[-1:]
        # A statement may go on over several lines, and so may a text.
        around = [n for n in code.bare if abs(n - line) < 9]
        for above, number in zip(around, around[1:], strict=False):
            if code.bare[above][-1] in ",([{":
                lines += above, number
        if code.source.count('"""') % 2:
            lines += [
                n
                for n, text in code.lines.items()
                if '""' in text and text.count('"""') < 2
            ]
        for number in dict.fromkeys(lines):
            for cost, edit in self._retyped(number):
                yield cost if number == line else cost + 0.1, edit
        # An indent that is wrong may show only some lines further down.
        moved = isinstance(self.error, IndentationError) or re.match(
            r"\s*(else|elif|except|finally|return|break|continue)\b", self.problem.code
        )
        for number in [line, *before[: -25 if moved else -2 : -1]]:
            for cost, edit in typos.indents(code, number):
                if number > line - 3 or len(edit.lines) == 1:
                    yield cost if moved else cost + 0.5, edit

    def _retyped(self, number: int) -> Iterator[Costed]:
        code = self.code
        yield from typos.odd_signs(code, number)
        yield from typos.quotes(code, number)
        yield from typos.digits(code, number)
        yield from typos.brackets(code, number)
        yield from typos.by_rules(code, number, typos.UNREADABLE)
        yield from typos.split_words(code, number, " ")
        yield from typos.quoted(code, number, _turtles_texts() | code.texts.keys())
        for name in code.names_in(number):
            known = [*code.names, *GIVEN] if name[0][0].isdigit() else keyword.kwlist
            yield from typos.respelt(code, number, name, known)

    def _named(self) -> Iterator[Costed]:
        """Yield the edits of the words that the error names, or that are in oddity."""
        code, evidence = self.code, self.problem.evidence
        for number in code.bare:
            cost = 0 if number == self.problem.line else 0.1
            for name in code.names_in(number):
                for more, edit in self._renamed(number, name):
                    yield cost + more, edit
            doubted = any(oddity.line == number for oddity in self.oddities)
            if Oddity(number) in self.oddities or (doubted and not cost):
                yield from typos.by_rules(code, number, typos.MISREAD)
            for text in code.texts_in(number):
                if text[0] == evidence.word:
                    known = {*evidence.known, *_turtles_texts(), *code.texts}
                    yield from typos.respelt(code, number, text, known)
                elif code.texts[text[0]] == 1 and evidence.word:
                    yield from typos.respelt(code, number, text, [evidence.word])

    def _renamed(self, number: int, name: re.Match[str]) -> Iterator[Costed]:
        code, evidence, word = self.code, self.problem.evidence, name[0]
        blamed = word == evidence.word and number == self.problem.line
        if blamed or Oddity(number, word) in self.oddities:
            dotted = code.bare[number][: name.start()].endswith(".")
            known = set(evidence.known) if blamed else set()
            if not known:
                known = {*code.names, *([] if dotted else GIVEN), *keyword.kwlist}
                if dotted or "*" in self._made:
                    known.update(sys.modules["turtle"].__all__)
            unread = not blamed and number in self._made.get(word, [])
            if unread or self._is_right(word, number):
                twins = {each for each in known if each.lower() == word.lower()}
                known = twins if unread or word not in self._made else set()
                known |= {each for each in code.names if self._is_renamed(each)}
                known |= {
                    evidence.word,
                    *[each.name for each in self.oddities if unread],
                }
            yield from typos.respelt(code, number, name, known)
            if unread and evidence.word and word.endswith(evidence.word):
                yield from typos.split_words(code, number, ".")
        elif code.names[word] <= 2 and evidence.word and word not in GIVEN:
            yield from typos.respelt(code, number, name, [evidence.word])
        if blamed:
            yield from typos.owners(code, number, name)
            yield from typos.split_words(code, number, ". ")
            if word not in self._made:
                yield from typos.digits(code, number)
                known = _turtles_texts() | code.texts.keys()
                if re.search(TAKES_TEXT, code.bare[number][: name.start()]):
                    known.add(word)
                yield from typos.quoted(code, number, known)

    def _is_right(self, word: str, number: int) -> bool:
        """Is this a true name, which only lacks its value here?"""
        made = self._made.get(word, [number]) != [number]
        real = word in sys.stdlib_module_names or word in sys.modules["turtle"].__all__
        return made or real or word in self.lesson.names

    def _is_renamed(self, word: str) -> bool:
        return bool(self.lesson.names) and word not in self.lesson.names

    @cached_property
    def _made(self) -> dict[str, list[int]]:
        made: dict[str, list[int]] = {}
        for scope in Scope(ast.parse(self.code.source)).all():
            for name, lines in scope.made.items():
                made.setdefault(name, []).extend(lines)
        return made

    def _suspects(self) -> dict[int, float]:
        """Return the lines that may have led to the error, each with its cost."""
        code, running = self.code, self.problem.evidence.lines
        suspects = {oddity.line: 0.3 for oddity in self.oddities}
        suspects |= dict.fromkeys(running, 0.3) | {self.problem.line: 0}
        for _ in range(2):  # Follow each value back to where it was made.
            for number, cost in list(suspects.items()):
                for name in code.names_in(number):
                    for line in self._made.get(name[0], []):
                        suspects.setdefault(line, cost + 0.5)
        for number in code.bare:
            if any(typos.uncalled(code, number, ())):
                suspects.setdefault(number, 0.2)
            if any(typos.unquoted(code, number)) or any(typos.called(code, number)):
                suspects[number] = min(suspects.get(number, 0.4), 0.4)
        return {line: cost for line, cost in suspects.items() if line in code.bare}

    def _misread(self, suspects: dict[int, float]) -> Iterator[Costed]:
        code = self.code
        values = self._made.keys() - code.functions.keys()
        if self.problem.evidence.in_library:
            values |= code.functions.keys()
        for number, cost in suspects.items():
            found = [*typos.unquoted(code, number), *typos.called(code, number)]
            found += typos.uncalled(code, number, values)
            found += typos.by_rules(code, number, typos.MISREAD)
            for name in code.names_in(number):
                twins = self._twins(name[0]) if name[0] in self._made else []
                for more, edit in typos.respelt(code, number, name, twins):
                    found.append((more + 2 * cost, edit))
            if number == self.problem.line or self.problem.kind in MISSPELT:
                found += typos.quoted(code, number, _turtles_texts())
            if self._may_move(number):
                found += typos.indents(code, number)
            yield from ((cost + more, edit) for more, edit in found)

    def _twins(self, word: str) -> list[str]:
        """Return the file's names that are easily taken for this one."""
        unread = any(oddity.name == word for oddity in self.oddities)
        return [
            twin
            for cost, twin in spelling.near(word, self._made)
            if cost < 1 or unread or min(len(word), len(twin)) > 3
        ]

    def _may_move(self, number: int) -> bool:
        """Moving a line can hide any error, so its place must look wrong too."""
        if self.problem.kind == ENDLESS:
            return number > self.problem.line
        astray = self.problem.evidence.word in self._made
        odd = astray and untidy(self.code, number) > 0
        return odd or Oddity(number) in self.oddities

    @cached_property
    def _own(self) -> list[int]:
        """The lines in which a step's slip may be."""
        code = self.code
        if not self._aim.function:
            return [number for number in code.bare if number not in self._settled]
        top = ast.parse(code.source).body
        found = [it for it in top if getattr(it, "name", "") == self._aim.function]
        return [n for it in found for n in structure.span(it)[1:] if n in code.bare]

    def _anywhere(self) -> Iterator[Costed]:
        code = self.code
        given = {self.lesson.code(number) for number in self.lesson.bare}
        own = [n for n in self._own if self._aim.function or code.code(n) not in given]
        for number in own:
            for cost, edit in typos.indents(code, number):
                if len(edit.lines) == 1:
                    yield cost, edit
            for text in code.texts_in(number):
                yield from typos.respelt(code, number, text, code.texts)
        yield from self._misread(dict.fromkeys(own, 0))

    # Which of them come first.

    def _whole(
        self, proof: Proof, found: Iterable[structure.Fault]
    ) -> tuple[Proof, list[Edit]]:
        """Keep the edits of whole lines that Python can read, in their order."""
        edits = []
        for problem, edit in found:
            if not self._afford(RANKING * len(self.code.lines)):
                break
            count = self._ranking.oddities_after(edit)
            if count is not None and (self.error or count <= len(self.oddities)):
                self.told.setdefault(edit, problem)
                edits.append(edit)
        return proof, edits

    def _affordable(self, found: Iterable[T]) -> list[T]:
        return list(takewhile(lambda _: self._afford(MAKING), found))

    def _ranked(
        self, proof: Proof, found: Iterable[Costed], slack: int = 0
    ) -> Iterator[tuple[Proof, list[Edit]]]:
        """Drop edits that Python cannot read, or that add over `slack` oddities."""
        kept: list[tuple[float, Edit]] = []
        for cost, edit in sorted(self._affordable(found)):
            if edit in self._seen or edit.text == self.code.replaced_by(edit):
                continue
            if proof != Proof.PASSES:  # A later round may ask less of it.
                self._seen.add(edit)
            moved = edit.text.split() == self.code.replaced_by(edit).split()
            if edit.line in self._settled and (moved or proof != Proof.FURTHER):
                continue  # This line is right, so another one must be missing.
            if not self._afford(RANKING * len(self.code.lines)):
                break
            count = self._ranking.oddities_after(edit)
            if count is not None and (
                self.error or count <= len(self.oddities) + slack
            ):
                kept.append((count + cost + self._ranking.strangeness(edit), edit))
            if len(kept) == ROUND[proof]:
                yield proof, [edit for _, edit in sorted(kept)]
                kept = []
        yield proof, [edit for _, edit in sorted(kept)]
