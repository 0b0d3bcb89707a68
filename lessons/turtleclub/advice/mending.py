"""Look for the smallest edit that makes a file work, and try it before offering it."""

import ast
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from turtleclub.advice import sentences
from turtleclub.advice.candidates import Aim, Candidates, Proof
from turtleclub.advice.diagnosis import advise
from turtleclub.advice.listing import Edit
from turtleclub.advice.problem import Problem
from turtleclub.messages import lines, say

# The search is bounded by its work and not by a clock, so that a busy computer gives
# the same advice. A unit is about a millisecond on a laptop.
BUDGET = 1500
MAX_FILE, MAX_LINE = 40_000, 500  # Characters. More would outlast the search.
SLIPS = 3  # A file may need this many mends in a row.
LEADS = 2  # Edits of one round after which the next slip is looked for.


class Stage(IntEnum):
    """Where a file fails."""

    READING = 0
    START = 1
    PLAY = 2
    CHECK = 3  # An error while a task is checked.
    TASK = 4  # No error, but the task is not done or the game is broken.
    NOWHERE = 5


# The work of a try, by how far it gets.
COSTS = {Stage.READING: 3, Stage.START: 15, Stage.PLAY: 30}
COST_OF_A_WHOLE_RUN, COST_OF_A_LIMIT = 60, 300


class Result(NamedTuple):
    stage: Stage
    problem: Problem


class Mend(NamedTuple):
    edits: list[Edit]  # The first one is offered. The others show that it leads on.
    stage: Stage  # Where the file fails after all of them.


class Search:
    """`attempt` runs some code on a scratch copy, and says how far it got."""

    def __init__(self, attempt: Callable[[str], Result], aim: Aim) -> None:
        self._attempt, self._aim = attempt, aim
        self._told: dict[Edit, Problem] = {}
        self._results: dict[str, Result] = {}
        self._searched: set[str] = set()
        self._budget: float = BUDGET

    def advice(self, source: str, failure: Result) -> Problem | None:
        """Return the problem to show in place of this failure, if a mend is found."""
        if len(source) > MAX_FILE or max(map(len, source.split("\n"))) > MAX_LINE:
            return None
        mend = self._search(source, failure, SLIPS)
        if not mend or not self._may_offer(source, failure, mend):
            return None
        if told := self._told.get(mend.edits[0]):
            return _whole_lines(source, failure, told, mend)
        # Two slips in one line are mended together.
        edits = list(takewhile(lambda e: e.lines == mend.edits[0].lines, mend.edits))
        stage = mend.stage if edits == mend.edits else failure.stage
        tried = sentences.GETS_FURTHER
        if stage == Stage.NOWHERE:
            tried = sentences.WORKS
        elif failure.stage < stage == Stage.TASK:
            tried = sentences.ERROR_GONE
        return advise(failure.problem, source, edits, tried)

    def _may_offer(self, source: str, failure: Result, mend: Mend) -> bool:
        """A step must pass after a mend, unless that only mends a mistyped sign."""
        if mend.stage == Stage.NOWHERE or not self._aim.step:
            return True
        edit = mend.edits[0]
        moved = edit.apply(source).split() == source.split()
        return failure.stage == Stage.READING and (edit in self._told or not moved)

    def _afford(self, work: float = 0) -> bool:
        self._budget -= work
        return self._budget > 0

    def _try(self, source: str) -> Result:
        if source not in self._results:
            result = self._results[source] = self._attempt(source)
            usual = COSTS.get(result.stage, COST_OF_A_WHOLE_RUN)
            self._afford(COST_OF_A_LIMIT if result.problem.hit_a_limit else usual)
        return self._results[source]

    def _search(self, source: str, failure: Result, slips: int) -> Mend | None:
        if failure.stage == Stage.TASK and self._aim.exercise:
            return None  # To go on would be to do the pupil's exercise.
        if failure.stage == Stage.TASK and self._aim.function:
            slips = 1  # It is more often a wrong idea than two slips.
        self._searched.add(source)
        candidates = Candidates(source, failure.problem, self._aim, self._afford)
        for proof, edits in candidates.rounds():
            self._told |= candidates.told
            leads = []
            for edit in edits:
                if not self._afford():
                    break
                if edit.apply(source) in self._searched:
                    continue  # It only takes back an earlier edit.
                result = self._try(edit.apply(source))
                if self._hides(source, failure, edit, result):
                    continue
                if result.stage == Stage.NOWHERE:
                    return Mend([edit], result.stage)
                caused = _brings_in(source, edit, result.problem)
                if _leads_on(proof, failure, result) and not caused:
                    leads.append((edit, result))
                    if len(leads) > LEADS + 1:
                        break
            leads.sort(key=lambda lead: -lead[1].stage)
            if mend := self._follow(source, failure, leads, slips):
                return mend
            if not self._afford():
                break
        return None

    def _hides(self, source: str, before: Result, edit: Edit, after: Result) -> bool:
        """Is the error gone only because its line does not run any more?"""
        line = before.problem.line
        if not line or not Stage.READING < before.stage < Stage.TASK <= after.stage:
            return False
        if edit in self._told and (line in edit.lines or edit.text.strip()):
            return False  # It moves lines, or takes out the twin of a line.
        trap = _trapped(edit.apply(source), line)
        return self._try(trap).stage >= Stage.TASK

    def _follow(
        self, source: str, failure: Result, leads: list[tuple[Edit, Result]], slips: int
    ) -> Mend | None:
        """Of the edits that mend only a part, return the one that leads furthest."""
        mends = []
        for count, (edit, result) in enumerate(leads):
            enough = failure.stage < result.stage == Stage.TASK
            if count < LEADS and slips > 1 and not enough and self._afford():
                rest = self._search(edit.apply(source), result, slips - 1)
                chain = rest and Mend([edit, *rest.edits], rest.stage)
                if chain and self._starts_well(source, failure, chain):
                    if chain.stage == Stage.NOWHERE:
                        return chain
                    if chain.stage == Stage.TASK:
                        mends.append(chain)
            if _gets_past(failure, edit, result):
                mends.append(Mend([edit], result.stage))
        return max(mends, key=lambda mend: mend.stage, default=None)

    def _starts_well(self, source: str, failure: Result, mend: Mend) -> bool:
        """Is the first edit needed, or do the later ones do all the work?"""
        first, *later = mend.edits
        if not later or any(edit.line in first.lines for edit in later):
            return True
        for edit in later:
            source = edit.apply(source)
        return mend.stage > failure.stage and self._try(source).stage < mend.stage


def _whole_lines(source: str, failure: Result, told: Problem, mend: Mend) -> Problem:
    edit, *later = mend.edits
    works = mend.stage == Stage.NOWHERE and not later
    tried = say(sentences.THAT_WORKS if works else sentences.THAT_HELPS)
    return replace(
        told,
        message=lines([told.message, tried]),
        code=source.split("\n")[told.line - 1][:200],
        scene=failure.problem.scene,
        mend=edit.text if edit.line == told.line else "",
    )


def _trapped(source: str, line: int) -> str:
    """Return code that fails if it gets to this line."""
    starts = [
        (node.lineno, node.col_offset)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.stmt) and node.lineno <= line
    ]
    number, column = max(starts, default=(1, 0))
    code = source.split("\n")
    # Before an elif this is a syntax error, which lets the edit through.
    code.insert(number - 1, code[number - 1][:column] + "raise SystemExit(1)")
    return "\n".join(code)


def _brings_in(source: str, edit: Edit, problem: Problem) -> bool:
    """Did this edit itself write the word that Python now stops at?"""
    word = problem.evidence.word
    more = edit.apply(source).count(word) > source.count(word)
    return bool(word) and more and problem.line in edit.lines


def _leads_on(proof: Proof, before: Result, after: Result) -> bool:
    if proof == Proof.PASSES or after.stage < before.stage:
        return False
    if proof == Proof.RUNS:
        return before.stage < after.stage == Stage.TASK
    # A step with two slips may fail in just the same way with one of them.
    return _place(after) != _place(before) or after.stage == Stage.TASK


def _place(result: Result) -> object:
    return (
        result.stage,
        result.problem.kind,
        result.problem.line,
        result.problem.evidence,
    )


def _gets_past(before: Result, edit: Edit, after: Result) -> bool:
    """Is the error gone, with no new one that this edit may have caused?"""
    if before.stage == Stage.TASK or after.stage == Stage.TASK:
        return before.stage < after.stage
    line = after.problem.line
    if line in edit.lines or line == before.problem.line:
        return False
    if after.stage == Stage.READING:
        return abs(before.problem.line - edit.line) <= 2 < line - edit.lines[-1]
    word = before.problem.evidence.word
    return not word or after.problem.evidence.word != word
