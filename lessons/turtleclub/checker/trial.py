"""What a lesson's checks work with.

A check is marked with @check(NAME). It is a model for driver.py to play or, for what
play would not reach, a function. Both call need() with whole sentences.
"""

import ast
import inspect
import os
import random
import re
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from turtleclub import course, language, places
from turtleclub.checker.verdict import Outcome
from turtleclub.course import Fault, Task
from turtleclub.messages import Message, say, tr
from turtleclub.paper.rewrite import Code, Rewrite, assigned
from turtleclub.runner.folder import Copy
from turtleclub.runner.guard import Equip, GuardedPaper

__all__ = ["NotYet", "Said", "Trial", "check", "need", "say"]
# For a setting that can make a game slow: its quicker value, from the script's names.
Lighter = Mapping[str, Callable[[dict[str, Any]], object]]
Play = Callable[["Trial"], object]
Said = str | Message  # A whole sentence, before or after say() has filled its blanks.
Checked = TypeVar("Checked", bound=Callable[..., object])
QUIET = ("LANGUAGE", "SEED", "HELP")  # A change to these needs no word.


class NotYet(Exception):
    """A task is not done. The message says what was done, expected and seen."""

    def __init__(self, *sentences: Said, **blanks: object) -> None:
        self.message = sum((say(each, **blanks) for each in sentences), Message())
        super().__init__(self.message)


class Check(NamedTuple):
    play: Play  # It may return its Table. The game must then be able to go on.
    touches: str  # The parts of the game (table.PARTS) that the task may break.


_checks: dict[tuple[str, str], Check] = {}


def check(name: str, touches: str = "") -> Callable[[Checked], Checked]:
    def register(play: Checked) -> Checked:
        game = Path(inspect.getfile(play)).parents[1].name
        _checks[game, name] = Check(getattr(play, "check", play), touches)
        return play

    return register


def checks_module(game: str, name: str) -> ModuleType:
    """Import a file from a lesson's checks/, or raise a Fault."""
    try:
        return course.module(game, f"checks.{name}")
    except Exception as error:
        raise fault_in(error, places.LESSONS / game / "checks" / f"{name}.py") from None


def fault_in(error: Exception, path: Path) -> Fault:
    """Blame an error on the last line of a lesson's checks that led to it."""
    line = 1
    frames = traceback.extract_tb(error.__traceback__)
    spots = [(frame.filename, frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError):
        spots.append((error.filename or "", error.lineno))
    for name, number in spots:
        if Path(name).parent == path.parent:
            path, line = Path(name), number or 1
    return Fault(path, line, tr("Python says: {error}.", error=error))


def check_for(task: Task) -> Check:
    checks_module(task.game, task.kind.checks)
    if (task.game, task.name) not in _checks:
        file = f"checks/{task.kind.checks}.py"
        raise task.section.fault(
            tr("The task {name} has no check in {file}.", name=task.name, file=file)
        )
    return _checks[task.game, task.name]


def need(true: object, *sentences: Said, **blanks: object) -> None:
    """End the check with these sentences, unless something is true."""
    if not true:
        raise NotYet(*sentences, **blanks)


@lru_cache(maxsize=8)
def settings_in(source: str) -> dict[str, Code]:
    """Return the code that gives each name in capitals its value."""
    lines = [kind.line for kind in course.KINDS]
    return {
        name: Code(ast.unparse(statement.value))
        for statement in ast.parse(source).body
        if isinstance(statement, ast.Assign)
        and isinstance(statement.targets[0], ast.Name)
        for name in assigned(statement)
        if name.isupper() and name not in lines
    }


def defaults(game: str) -> dict[str, Code]:
    """Return the settings that a game ships with."""
    return settings_in(course.script(game))


@lru_cache(maxsize=8)
def _definitions(source: str) -> dict[str, str]:
    """Return the code of each setting and function, without comments and layout."""
    body = ast.parse(source).body
    functions = {f.name: ast.unparse(f) for f in body if isinstance(f, ast.FunctionDef)}
    return {**settings_in(source), **functions}


def _speaks(setting: Code | None) -> dict[str, str]:
    """Return the words in which the pupil sees a game that has this LANGUAGE."""
    if not setting:
        return {}
    name = language.current() if setting == "None" else setting.strip("'")
    return language.of_the_games(name)


class Trial:
    """One check of one file, in a copy of its folder."""

    def __init__(self, source: str, game: str, copy: Copy, share: float = 1) -> None:
        """`share` is how much of the usual limit on work a run gets."""
        self.source = source
        self.game = game  # Empty for a file whose settings are not to be reset.
        self.folder = copy.path
        self._copy, self._share, self._ready = copy, share, False
        self.lighter: Lighter = {}
        self.rewrite: Rewrite = None  # It changes the script for each run.
        self.paper: GuardedPaper | None = None  # The newest run.
        self.changed: dict[str, object] = {}  # Its settings that are not the pupil's.
        self.begun = False
        self.explains: Callable[[], bool] = bool  # Will a pupil read of a failure?
        self.part: Callable[[str], Outcome] | None = None  # Tries a part of the game.
        self.equip: Equip | None = None
        self.builtins: dict[str, object] = {"__lighten__": self._lighten}

    @property
    def work(self) -> int:
        return self.paper.work if self.paper else 0

    def sign(self, true: object) -> None:
        """Note a sign that the pupil has begun this task. It never earns a tick."""
        self.begun = self.begun or bool(true)

    def edited(self, *names: str) -> bool:
        """Is one of these settings or functions not as in the shipped game?"""
        if not self.game:
            return False
        own, shipped = _definitions(self.source), _definitions(course.script(self.game))
        changed = {name for name in names if own.get(name) != shipped.get(name)}
        if not course.LINE.search(self.source):  # It has release 1.1.0's functions.
            return any(map(str.isupper, changed))
        if course.line_for(course.steps(self.game)[0]) in self.source:
            changed -= {step.function for step in course.steps(self.game)}
        return bool(changed)

    def code_of(self, name: str) -> str:
        """Return the code of a setting or a function, without comments and layout."""
        return _definitions(self.source).get(name, "")

    def has_key(self, letter: str) -> bool:
        """Does the file name this key, as a small letter or a capital?"""
        return bool(re.search(rf"(?i)\bonkey.*[\"']{letter}[\"']", self.source))

    @property
    def own_settings(self) -> set[str]:
        """The settings to keep, to play the pupil's game in English and repeatably."""
        return set(defaults(self.game) if self.game else ()) - {"LANGUAGE", "SEED"}

    def empty_folder(self) -> None:
        """Leave code and pictures, as before a first run, but nothing saved."""
        self._copy.fill(saved=False)
        self._ready = True

    def start(
        self, keep: Iterable[str] = (), seed: int = 1, **settings: object
    ) -> GuardedPaper:
        """Start the pupil's game afresh. Files that it saved in this check stay.

        Settings named in `keep` are the pupil's. Those given here are as given.
        The rest are as shipped, in English.
        """
        if not self._ready:
            self._copy.fill()
            self._ready = True
        os.chdir(self.folder)
        usual: dict[str, object] = {**(defaults(self.game) if self.game else {})}
        usual |= {"LANGUAGE": "en", "SEED": seed}
        used = {name: usual[name] for name in usual.keys() - set(keep)} | settings
        own = settings_in(self.source)
        self.changed = {
            name: used[name]
            for name in own
            if name in used and repr(used[name]) != own[name] and name not in QUIET
        }
        random.seed(seed)
        paper = GuardedPaper(self.source, self._share, self.rewrite, self.equip)
        self.paper = paper
        paper.builtins.update(self.builtins)
        light = {n: Code(f"__lighten__({n!r}, globals())") for n in self.lighter}
        used = dict(sorted((light | used).items()))
        try:
            paper.run(self.source, self.folder / "your game.py", used)
        finally:  # After a refused answer, a paper begins afresh.
            paper.speaks = _speaks(own.get("LANGUAGE")) if "LANGUAGE" in used else {}
        return paper

    def _lighten(self, name: str, names: dict[str, Any]) -> object:
        value = self.lighter[name](names)
        if value is not names.get(name):
            self.changed[name] = value
        return value
