"""Hold a game against a model of its task, over long play.

A lesson's model knows the game's moves, and plans seeded games. A task adds look(),
which says what a player must see after any move. The driver plays, and shortens a
play that goes wrong.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any, ClassVar, NoReturn

from turtleclub import course
from turtleclub.advice.problem import Problem
from turtleclub.checker.numbers import Follower
from turtleclub.checker.scene import TOLD
from turtleclub.checker.table import Player
from turtleclub.checker.trial import NotYet, Trial, say
from turtleclub.messages import Message, lines
from turtleclub.paper import Paper

Move = tuple[Any, ...]  # The name of a model's method, and what to give it.
Round = dict[str, Any]  # For one run. The names in capitals are settings.
Made = list[tuple[int, Move]]  # Each move, after the number of its game.
# What shortening may cost, in moves. A start and so much work count as some too.
EFFORT, START, WORK = 200, 3, 20_000


class Model(Player):
    """One run of a game, with what should be true of it.

    A move is a method that calls tell() and then acts. One that cannot be made just
    now returns before that, so any part of a play can be left out.

    A plan leaves a game in each way there is, and then plays on. Between its moves it
    does what should do nothing, and does that twice.
    """

    ROUNDS: ClassVar[Sequence[Round]] = [{}]
    KEEP: ClassVar[str] = ""  # The settings that stay the pupil's.
    ENDS: ClassVar[bool] = False  # Is the task about how a game ends?
    # A slow function that only draws what the task never looks at. After the first
    # game it is left out. If the play then fails, it is played again in full.
    SKIPS: ClassVar[str] = ""
    PATIENCE: ClassVar[float] = 1  # Seconds for the window to catch up with a move.

    def __init__(self, trial: Trial, round: Round) -> None:
        self.trial, self.round, self.chance = trial, round, random.Random(1)
        self.game, self.over, self.did = 1, False, Message()
        self.followers: dict[str, Follower] = defaultdict(Follower)
        super().__init__(self.run())

    @classmethod
    def check(cls, trial: Trial) -> None:
        runs = [drive(cls, trial, each) for each in cls.ROUNDS]
        # Play that a broken ending has cut short may not have come to the task at all.
        cut = next((run for run in runs if run.failure), None)
        if cut and not any(_beats_the_start(run) for run in runs):
            _fail(_Run(cls, trial, cut.model.round))

    def run(self) -> Paper:
        settings = {name: it for name, it in self.round.items() if name.isupper()}
        return self.trial.start(self.KEEP.split(), **settings)

    def enter(self) -> None:
        """Get into the first game."""

    def plan(self) -> Iterator[Move]:
        """Yield the moves. Each has been made when the next is asked for."""
        raise NotImplementedError

    def look(self) -> None:
        """Raise NotYet, unless the window shows what the task promises."""

    def where(self) -> Message:
        """Say which game this is, and on which size."""
        return say("This was game {n}.", n=self.game) if self.game > 1 else Message()

    def tell(self, sentence: str, **blanks: object) -> None:
        self.did = say(sentence, **blanks)
        self.paper.note(TOLD, self.did)

    def follow(self, sentence: str, *wanted: float, **how: Any) -> None:
        """The window must show a number that follows the game. It is {n} now.

        Unless the task is about the end, an ending may take its place.
        """
        how.setdefault("may_go", self.over and not self.ENDS)
        said = say(sentence, n=round(wanted[0]))
        how["seen"] = self.paper.seen
        self.followers[sentence].need(self.lines(), said, *wanted, **how)


class _Run:
    """One play, up to its first failure."""

    def __init__(
        self,
        kind: type[Model],
        trial: Trial,
        round: Round,
        moves: Made | None = None,
        skips: str = "",
    ) -> None:
        self._skips = skips
        self.made: Made = []
        self.is_move = False  # Did a move go wrong? The plan may judge a whole play.
        self.failure: NotYet | Problem | None = None
        self.model = model = kind(trial, round)
        try:
            model.enter()
            self._play(model.plan() if moves is None else (it for _, it in moves))
        except (NotYet, Problem) as failure:
            self.failure = failure

    def _play(self, moves: Iterable[Move]) -> None:
        model = self.model
        self._look()
        for move in moves:
            if self._skips and model.game > 1:
                model.paper.names[self._skips] = lambda *given: None
            before = model.did
            self.made.append((model.game, move))
            self.is_move = True
            getattr(model, move[0])(*move[1:])
            if model.did is before:
                self.made.pop()
            else:
                self._look()
            self.is_move = False

    def _look(self) -> None:
        try:
            self.model.look()
        except NotYet:
            if not (self.model.PATIENCE and self.model.is_alive):
                raise
            self.model.paper.wait(self.model.PATIENCE)
            self.model.look()

    @property
    def fault(self) -> object:
        """This is equal for two plays that go wrong in the same way."""
        if isinstance(self.failure, NotYet):
            return self.failure.message.sentences[0].text
        return self.failure and self.failure.place


def drive(kind: type[Model], trial: Trial, round: Round) -> _Run:
    """Return the play, if it went well for as far as a game could go."""
    run = _Run(kind, trial, round, skips=kind.SKIPS)
    if run.failure and kind.SKIPS and run.model.game > 1:
        run = _Run(kind, trial, round)
    if not run.failure or (not kind.ENDS and _no_game_can_end(run)):
        return run
    endless = isinstance(run.failure, Problem) and run.failure.hit_a_limit
    if trial.explains() and run.is_move and run.made[1:] and not endless:
        # Only the newest run can be looked at, so the shortest is played once more.
        again = _Run(kind, trial, round, _shortest(run).made)
        run = again if again.failure else _Run(kind, trial, round)
    _fail(run)


def _fail(run: _Run) -> NoReturn:
    if not run.failure:
        raise NotYet(
            "Your game went wrong once, but not when I played the same moves again."
        )
    story = run.model.where() + run.model.did
    if isinstance(run.failure, NotYet):
        raise NotYet(story, run.failure.message)
    run.failure.message = lines([run.failure.message, story])
    raise run.failure


def _no_game_can_end(run: _Run) -> bool:
    """If the play got as far as that, another task is to blame."""
    part, over = run.model.trial.part, run.model.over
    if not part or not (over or isinstance(run.failure, Problem)):
        return False
    ending = part("endings")
    same = ending.problem and ending.problem.place == run.fault
    return not ending.done and bool(over or same)


def _beats_the_start(run: _Run) -> bool:
    """Did this play get past the move at which the shipped game fails the task?"""
    trial = copy(run.model.trial)
    trial.source, trial.rewrite, trial.equip = course.script(trial.game), None, None
    try:
        start = _Run(type(run.model), trial, run.model.round)
    except NotYet:
        return True
    return bool(start.failure) and (not run.failure or len(start.made) < len(run.made))


def _shortest(best: _Run) -> _Run:
    """Leave out whole games, and then ever fewer moves, while the fault stays."""
    kind, trial, round = type(best.model), best.model.trial, best.model.round
    effort = EFFORT

    def fails(moves: Made) -> bool:
        nonlocal best, effort
        if effort < len(moves) or len(moves) == len(best.made):
            return False
        run = _Run(kind, trial, round, moves)
        effort -= START + len(run.made) + trial.work // WORK
        best = run if run.fault == best.fault else best
        return best is run

    last = best.made[-1][0]
    if not fails([it for it in best.made if it[0] == last]):
        for game in range(last - 1, 0, -1):
            fails([it for it in best.made if it[0] != game])
    size = len(best.made) - 1
    while size:
        at = 0
        while at + size < len(best.made):
            if not fails(best.made[:at] + best.made[at + size :]):
                at += size if size > 2 else 1
        size = max(size // 2, min(size - 1, 2))
    return best
