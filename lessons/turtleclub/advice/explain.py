"""Say in a plain sentence what went wrong in a pupil's code. Guess nothing."""

import ast
import os
import re
import sys
import traceback
from collections.abc import Mapping

import gridkit
from turtleclub.advice import problem, sentences
from turtleclub.advice.problem import Evidence, Problem
from turtleclub.advice.sentences import Told, look_up
from turtleclub.messages import N_, say

# Where Python, turtle or Tk names the word that it could not use.
BLAMED = re.compile(
    r"""(?:name|variable|named|attribute|argument|keysym|string:|^KeyError:|style)"""
    r""" ["']?([\w #+-]+)"""
)
REPR = re.compile(r"<(?:function|module|class|bound method) '?(?:\w+\.)*(\w+).*?>+")


def explain(error: BaseException, sources: Mapping[str, str]) -> Problem:
    """Describe an error. `sources` has the pupil's files by path, the script first."""
    script = next(iter(sources))
    frames = traceback.extract_tb(error.__traceback__)
    running = [(f.filename, f.lineno or 0) for f in frames if f.filename in sources]
    inside = bool(frames) and frames[-1].filename not in sources
    path, line = running[-1] if running else (script, 0)
    handler = re.match(r"(\w+)\(\) (missing|takes)", str(error)) if inside else None
    made = _find(rf" *def {handler[1]}\b", sources) if handler else None
    evidence = Evidence()
    if isinstance(error, Problem):
        told = Told(error.kind, error.message)
        if error.kind == problem.ENDLESS:
            path, line = _outermost_while(running, sources) or (path, line)
    elif isinstance(error, SyntaxError):
        if error.filename and error.filename in sources:
            path, line = error.filename, error.lineno or 0
        told = _syntax(error, _line(sources[path], line))
    elif isinstance(error, gridkit.Mistake):
        told, evidence = _refused(error)
        if evidence.setting:
            setting = rf"{re.escape(evidence.setting)} *[=:]"
            path, line = _find(setting, sources) or (path, line)
    elif isinstance(error, SystemExit):
        told = sentences.EXIT
    else:
        evidence = Evidence((), _blamed(error), _known(error), inside)
        told = _runtime(error, _line(sources[path], line), sources[path], inside)
        if handler and made:
            path, line = made
            message = say(sentences.HANDLER, name=handler[1])
            told = Told("wrong number of arguments", message)
    found = Problem(told.kind, told.message, line, _line(sources[path], line)[:200])
    if path != script:
        name = os.path.relpath(path, os.path.dirname(os.path.abspath(script)))
        found.file = name.replace(os.sep, "/")
    found.evidence = evidence._replace(lines=tuple(n for p, n in running if p == path))
    return found


def _line(source: str, number: int) -> str:
    lines = source.split("\n")
    return lines[number - 1] if 0 < number <= len(lines) else ""


def _refused(mistake: gridkit.Mistake) -> tuple[Told, Evidence]:
    setting, value = mistake.blanks.get("setting", ""), mistake.blanks.get("value")
    kind = problem.WRONG_SETTING if setting else "toolbox cannot go on"
    word = value if isinstance(value, str) else ""
    evidence = Evidence(word=word, known=tuple(mistake.known), setting=str(setting))
    return Told(kind, say(mistake.sentence, **mistake.blanks)), evidence


def _blamed(error: BaseException) -> str:
    found = BLAMED.search(f"{type(error).__name__}: {error}")
    return found[1] if found else ""


def _known(error: BaseException) -> tuple[str, ...]:
    """Return the names that would have been right in the blamed word's place."""
    if isinstance(error, ModuleNotFoundError):
        names = [*sys.stdlib_module_names, "freegames", "gridkit"]
        names += [name.rpartition(".")[2] for name in sys.modules if "gridkit." in name]
    elif isinstance(error, ImportError):
        names = dir(sys.modules.get(error.name or ""))
    elif isinstance(error, AttributeError):
        names = dir(error.obj)
    else:
        names = []
    return tuple(name for name in names if not name.startswith("_"))


def _find(pattern: str, sources: Mapping[str, str]) -> tuple[str, int] | None:
    """Return the last line that starts like this, in the first file that has one."""
    for path, source in sources.items():
        lines = enumerate(source.split("\n"), 1)
        if found := [number for number, line in lines if re.match(pattern, line)]:
            return path, found[-1]
    return None


def _outermost_while(
    running: list[tuple[str, int]], sources: Mapping[str, str]
) -> tuple[str, int] | None:
    trees = {path: ast.parse(sources[path]) for path in dict(running)}
    for path, line in running:
        for loop in ast.walk(trees[path]):
            if isinstance(loop, ast.While) and (
                loop.lineno <= line <= (loop.end_lineno or 0)
            ):
                return path, loop.lineno
    return None


def _syntax(error: SyntaxError, code: str) -> Told:
    if code.startswith((">>>", "Python 3.")):
        return sentences.SHELL
    return look_up(sentences.SYNTAX, error.msg) or sentences.UNREADABLE


def _runtime(error: BaseException, code: str, source: str, inside: bool) -> Told:
    """`inside` means that turtle or another library raised it, for a line's call."""
    name, said = type(error).__name__, REPR.sub(r"\1", str(error))[:400]
    text = f"{name}: {said}".partition("\n")[0]
    unknown = Told(name, say(sentences.STOPPED, said=said or name))
    if told := look_up(sentences.ANYWHERE, text):
        return told
    if inside:
        return unknown  # The sentences below are about the pupil's own line.
    if found := re.match(r"(NameError: name|UnboundLocalError: .*) '(\w+)'", text):
        return _no_value(found[2], code, source, isinstance(error, UnboundLocalError))
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        turtle = sys.modules["turtle"]
        if isinstance(error.obj, turtle.RawTurtle) and error.name in turtle.__all__:
            return Told(problem.NOT_A_PENS, say(sentences.NOT_A_PENS, name=error.name))
        if type(error.obj) is dict and error.name == "add":
            return Told("dictionary for a set", say(sentences.NOT_A_SET))
        owner = re.search(rf"(\w+)\.{re.escape(error.name)}\b", code)
        sentence = sentences.NO_ATTRIBUTE if owner else sentences.NO_ATTRIBUTE_HERE
        message = say(sentence, owner=owner and owner[1], name=error.name)
        return Told(problem.UNKNOWN_NAME, message)
    return look_up(sentences.RUNTIME, text) or unknown


def _no_value(name: str, code: str, source: str, local: bool) -> Told:
    """Teach where a name has its value, and where it has none."""

    def has(pattern: str) -> bool:
        return bool(re.search(pattern, source, re.MULTILINE))

    share = sentences.SHARE_IN_GAME if has(r"^game *=") else sentences.SHARE_GLOBAL
    if not name.strip("_"):
        return Told(
            "gap not filled", say("Fill in the gap: put your code for the ____.")
        )
    kind, first, more = problem.UNKNOWN_NAME, sentences.UNKNOWN, []
    if local and has(rf"^{name} *[=:]"):
        kind = "variable changed inside a function"
        first, more = sentences.CHANGED, [share]
    elif local or re.match(rf"{name} *=", code):
        kind, first = N_("no value yet"), sentences.NO_VALUE_YET
    elif name in sys.stdlib_module_names and has(rf"\b{name}\."):
        more = [sentences.IMPORT]
    elif has(rf"^(def {name}\(|{name} *=)"):
        more = [sentences.FURTHER_DOWN]
    elif has(rf"^ +{name} *=[^=]"):
        more = [sentences.STAYS_INSIDE, share]
    else:
        more = [sentences.NEVER_MADE]
    return Told(kind, sum((say(s, name=name) for s in more), say(first, name=name)))
