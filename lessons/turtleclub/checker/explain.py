"""Say in a plain sentence what went wrong in a pupil's code. Guess nothing."""

import ast
import re
import sys
import traceback

import gridkit
from turtleclub.checker import sentences
from turtleclub.checker.sentences import Told, look_up
from turtleclub.checker.verdict import Evidence, Problem

# Where Python, turtle or Tk names the word that it could not use.
BLAMED = re.compile(
    r"""(?:name|variable|named|attribute|argument|keysym|string:|^KeyError:|style)"""
    r""" ["']?([\w #+-]+)"""
)
REPR = re.compile(r"<(?:function|module|class|bound method) '?(?:\w+\.)*(\w+).*?>+")


def explain(error: BaseException, source: str, path: str) -> Problem:
    """Describe an error from the script that was run under the name `path`."""
    lines = source.split("\n")
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame.lineno or 0 for frame in frames if frame.filename == path]
    line = own[-1] if own else 0
    inside = bool(frames) and frames[-1].filename != path
    handler = re.match(r"(\w+)\(\) (missing|takes)", str(error))
    if isinstance(error, SyntaxError) and error.filename == path:
        line = error.lineno or 0
    code = lines[line - 1] if 0 < line <= len(lines) else ""
    if isinstance(error, Problem):
        kind, message = error.kind, error.message
        line = _loop_line(source, own) if kind == "endless loop" else line
    elif isinstance(error, SyntaxError):
        kind, message = _syntax(error, code)
    elif isinstance(error, gridkit.Mistake):
        setting = str(error.blanks.get("setting", ""))
        kind = "wrong setting" if setting else "toolbox cannot go on"
        message = str(error.code)
        if setting:
            line = _line_of(rf"{re.escape(setting)} *[=:]", lines) or line
    elif isinstance(error, SystemExit):
        kind, message = sentences.EXIT
    elif inside and "gridkit" in frames[-1].filename and str(error).endswith("."):
        # The toolbox ends its own sentences with a full stop. Python does not.
        kind, message = "wrong value in brackets", str(error)
    elif inside and handler and (made := _line_of(rf" *def {handler[1]}\b", lines)):
        line, kind = made, "wrong number of arguments"
        message = sentences.HANDLER.format(name=handler[1])
    else:
        kind, message = _runtime(error, code, source, inside)
    code = lines[line - 1] if 0 < line <= len(lines) else ""
    problem = Problem(kind, message[:500], line, code[:200])
    if isinstance(error, Exception) and not isinstance(error, Problem | SyntaxError):
        problem.evidence = Evidence(tuple(own), _blamed(error), _known(error))
    elif kind == "wrong setting":
        # The sentence quotes the value, and may list the right ones.
        value = re.findall(r"'([^']*)'", message) or [""]
        known = tuple(re.findall(r"\w+", message))
        problem.evidence = Evidence(tuple(own), value[0], known)
    else:
        problem.evidence = Evidence(tuple(own))
    return problem


def _blamed(error: Exception) -> str:
    found = BLAMED.search(f"{type(error).__name__}: {error}")
    return found[1] if found else ""


def _known(error: Exception) -> tuple[str, ...]:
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


def _line_of(pattern: str, lines: list[str]) -> int:
    found = [n for n, line in enumerate(lines, 1) if re.match(pattern, line)]
    return found[-1] if found else 0


def _loop_line(source: str, running: list[int]) -> int:
    """Blame the outermost `while` that was running, or else the newest line."""
    loops = [
        node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.While)
    ]
    for line in running:
        for loop in loops:
            if loop.lineno <= line <= (loop.end_lineno or 0):
                return loop.lineno
    return running[-1] if running else 0


def _syntax(error: SyntaxError, code: str) -> Told:
    if code.startswith((">>>", "Python 3.")):
        return sentences.SHELL
    return look_up(sentences.SYNTAX, error.msg) or sentences.UNREADABLE


def _runtime(error: BaseException, code: str, source: str, inside: bool) -> Told:
    """`inside` means that turtle or another library raised it, for a line's call."""
    text = f"{type(error).__name__}: {error}".partition("\n")[0]
    text = REPR.sub(r"\1", text)
    if told := look_up(sentences.ANYWHERE, text):
        return told
    if inside:
        # A library's own words are about its own variables.
        return "wrong value in brackets", sentences.CANNOT_USE
    if found := re.match(r"(NameError: name|UnboundLocalError: .*) '(\w+)'", text):
        return _no_value(found[2], code, source, isinstance(error, UnboundLocalError))
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        turtle = sys.modules["turtle"]
        if isinstance(error.obj, turtle.RawTurtle) and error.name in turtle.__all__:
            return "screen's function on a pen", sentences.NOT_A_PENS.format(
                name=error.name
            )
        owner = re.search(rf"(\w+)\.{error.name}\b", code)
        say = sentences.NO_ATTRIBUTE if owner else sentences.NO_ATTRIBUTE_HERE
        return "unknown name", say.format(owner=owner and owner[1], name=error.name)
    said = REPR.sub(r"\1", str(error)) or type(error).__name__
    return look_up(sentences.RUNTIME, text) or (
        type(error).__name__,
        sentences.STOPPED.format(said=said),
    )


def _no_value(name: str, code: str, source: str, local: bool) -> Told:
    """Teach where a name has its value, and where it has none."""

    def has(pattern: str) -> bool:
        return bool(re.search(pattern, source, re.MULTILINE))

    share = sentences.SHARE_IN_GAME if has(r"^game *=") else sentences.SHARE_GLOBAL
    kind, say = "unknown name", [sentences.UNKNOWN]
    if local and has(rf"^{name} *[=:]"):
        kind, say = "variable changed inside a function", [sentences.CHANGED, share]
    elif local or re.match(rf"{name} *=", code):
        kind, say = "no value yet", [sentences.NO_VALUE_YET]
    elif name in sys.stdlib_module_names and has(rf"\b{name}\."):
        say.append(sentences.IMPORT)
    elif has(rf"^(def {name}\(|{name} *=)"):
        say.append(sentences.FURTHER_DOWN)
    elif has(rf"^ +{name} *=[^=]"):
        say += sentences.STAYS_INSIDE, share
    else:
        say.append(sentences.NEVER_MADE)
    return kind, " ".join(say).format(name=name)
