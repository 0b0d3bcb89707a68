"""Turn an error in a pupil's code into a plain sentence with the fix."""

import ast
import builtins
import keyword
import re
import sys
import traceback
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from turtleclub.checker.sentences import RUNTIME, SYNTAX
from turtleclub.checker.verdict import Problem
from turtleclub.paper.names import KEYS, colors

Told = tuple[str, str]  # The kind of mistake, and what to say.
QUOTED_NUMBER = re.compile(r"""["'](-?\d+\.?\d*)["']""")


def explain(error: BaseException, source: str, path: str) -> Problem:
    """Describe an error from the script that was run under the name `path`."""
    lines = source.split("\n")
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame.lineno or 0 for frame in frames if frame.filename == path]
    line = own[-1] if own else 0
    if isinstance(error, SyntaxError) and error.filename == path:
        line = error.lineno or 0
    code = lines[line - 1] if 0 < line <= len(lines) else ""
    if isinstance(error, Problem):
        kind, message = error.kind, error.message
        line = _loop_line(source, own) if kind == "endless loop" else line
    elif isinstance(error, SyntaxError):
        kind, message = _syntax(error, code)
    elif isinstance(error, SystemExit):
        kind, message = _exit(error, code)
        setting = re.search(r"\b[A-Z_]{4,}\b", message)
        if setting and kind == "wrong setting":
            line = _line_of(rf"{setting[0]}\b", lines) or line
    elif not own and (handler := re.match(r"(\w+)\(\) (missing|takes)", str(error))):
        # Turtle itself made this call, so no line of the script is running.
        kind, line = (
            "wrong number of arguments",
            _line_of(rf"def {handler[1]}\b", lines),
        )
        message = (
            f"Turtle cannot call {handler[1]}() like this. A function for a click "
            "takes (x, y). A function for a key, a timer or a button takes ()."
        )
    else:
        kind, message = _runtime(error, code, source)
    code = lines[line - 1] if 0 < line <= len(lines) else ""
    return Problem(kind, message[:500], line, code[:200])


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


def _look_up(table: list[tuple[str, str, str]], text: str) -> Told | None:
    for pattern, kind, message in table:
        if found := re.search(pattern, text):
            return kind, message.format(*filter(None, found.groups()))
    return None


def _guess(word: str, known: Iterable[str], otherwise: str, form: str = "{}") -> str:
    # Of COLORS and colors, offer the one that is written like the word.
    ranked = sorted(known, key=lambda name: (name.isupper() == word.isupper(), name))
    by_lower = {name.lower(): name for name in ranked if name != word}
    close = get_close_matches(word.lower(), by_lower, 3, 0.7)
    # The first letter is the one that people most often get right.
    close.sort(key=lambda name: name[0] != word[:1].lower())
    return f"Did you mean {form.format(by_lower[close[0]])}?" if close else otherwise


def _syntax(error: SyntaxError, code: str) -> Told:
    if code.startswith((">>>", "Python 3.")):
        advice = "Choose File, then New, and put your code in that window."
        return "saved the shell", f"This is text from Python's shell. {advice}"
    odd = re.search(r"invalid (?:non-printable )?character.*U\+(\w+)", error.msg)
    letter = chr(int(odd[1], 16)) if odd else ""
    if "unterminated" in error.msg:
        letter = next((each for each in code if each in "“”„‘’"), "")
    if letter and letter in "“”„‘’‚«»":
        return "curly quotes", f'{letter} is a curly quote. Type a straight one: ".'
    if letter and (not letter.isprintable() or letter.isspace()):
        return "odd character", "This line has an invisible character. Type it again."
    if letter:
        plain = {
            "–": "-",
            "—": "-",
            "−": "-",
            "×": "*",
            "【": "[",
            "】": "]",
            "。": ".",
        }
        fix = plain.get(letter) or unicodedata.normalize("NFKC", letter)
        wide = "full-width " if unicodedata.east_asian_width(letter) in "FW" else ""
        advice = f"Type a plain {fix} instead." if fix != letter else "Delete it."
        return "odd character", f"Python cannot read the {wide}sign {letter}. {advice}"
    if told := _look_up(SYNTAX, error.msg):
        return told
    advice = "Look for a missing bracket, comma or quote, here or just above."
    detail = "" if error.msg == "invalid syntax" else f" It says: {error.msg}."
    return "syntax", f"Python cannot read this line.{detail} {advice}"


def _exit(error: SystemExit, code: str) -> Told:
    if "exit(" not in code and re.search("[A-Z]{4} is .*, but", str(error.code)):
        return "wrong setting", str(error.code)
    return (
        "exit()",
        "Your program stops itself here with exit(), so I cannot play it. "
        "Take that out. To close the window, use turtle.bye().",
    )


def _runtime(error: BaseException, code: str, source: str) -> Told:
    text = f"{type(error).__name__}: {error}"
    if found := re.match(r"NameError: name '(\w+)'", text):
        return "unknown name", _unknown_name(found[1], source)
    if found := re.match(r"UnboundLocalError: .*variable '(\w+)'", text):
        return _no_value_yet(found[1], source)
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        owner = re.search(rf"(\w+)\.{error.name}\b", code)
        advice = "Check the spelling, and give it a value before you use it."
        names = [name for name in dir(error.obj) if not name.startswith("_")]
        start = f"{owner[1] if owner else 'This'} has nothing called {error.name}."
        return "unknown name", f"{start} {_guess(error.name, names, advice)}"
    if found := re.search(r'(?:bad color string: |color name ")([^"]*)', text):
        advice = 'Try a name like "red", or a code like "#FF8800".'
        guess = _guess(found[1], colors(), advice, '"{}"')
        return "misspelt color", f'Turtle has no color "{found[1]}". {guess}'
    if found := re.search(r'bad event type or keysym "(.*)"', text):
        key = {"enter": "return", "esc": "escape", "+": "plus"}.get(found[1].lower())
        advice = 'Try "Up", "space", "Return" or a letter.'
        guess = _guess(key or found[1], KEYS.split(), advice, '"{}"')
        return "misspelt key", f'Turtle has no key "{found[1]}". {guess}'
    if found := re.search(r"no shape named (.*)", text):
        shapes = sys.modules["turtle"].getshapes()
        guess = _guess(found[1], shapes, f"It has {', '.join(shapes)}.", '"{}"')
        return "misspelt shape", f'Turtle has no shape "{found[1]}". {guess}'
    if "ellipsis" in text.lower():
        return (
            "a gap is not filled",
            "The ... is a gap. Put your own code in its place.",
        )
    if isinstance(error, TypeError) and (told := _quoted_number(text, code, source)):
        return told
    return _look_up(RUNTIME, "".join(text.splitlines()[:1])) or (
        type(error).__name__,
        f"Python stopped here. It says: {str(error) or type(error).__name__}",
    )


def _share(name: str, source: str) -> str:
    """Say how functions can share a variable."""
    if re.search(r"^game *=", source, re.MULTILINE):
        return f"Keep it in the game: write game.{name} everywhere."
    return f"Make `global {name}` the first line of each function that changes it."


def _no_value_yet(name: str, source: str) -> Told:
    if re.search(rf"^{name} *[=:]", source, re.MULTILINE):
        return "variable changed inside a function", (
            f"This function changes {name}, so Python thinks it is the function's own, "
            f"with no value yet. {_share(name, source)}"
        )
    return "no value yet", (
        f"{name} has no value yet on this line. Give it one further up, "
        "and check the spaces in front of this line."
    )


def _unknown_name(name: str, source: str) -> str:
    start = f"Python does not know the name {name}."
    if name in sys.stdlib_module_names:
        return f"{start} Add `import {name}` at the top."
    if re.search(rf"^(def {name}\(|{name} *=)", source, re.MULTILINE):
        return f"{start} You make it further down. Move that part up, above this line."
    if re.search(rf"game\.{name}\b", source):
        return f"{start} Did you mean game.{name}?"
    if re.search(rf"^ +{name} *=[^=]", source, re.MULTILINE):
        return (
            f"{start} A name that is made in one function stays in that function. "
            f"{_share(name, source)}"
        )
    if name in sys.modules["turtle"].__all__:
        return f"{start} Did you mean turtle.{name}?"
    if name.lower() in colors():
        return f'{start} A color needs quotes: "{name}".'
    code = re.sub(r'(?s:""".*?""")|"[^"\n]*"|#.*', "", source)
    known = {*re.findall(r"[^\W\d]\w*", code), *dir(builtins), *keyword.kwlist}
    advice = "Give it a value first. If it is text, put it in quotes."
    return f"{start} {_guess(name, known, advice)}"


def _quoted_number(text: str, code: str, source: str) -> Told | None:
    """Look for a number in quotes on this line, or in a name that it uses."""
    if not re.search(r"\bstr\b|sequence|string formatting", text):
        return None
    places = [(code, "")]
    for number, line in enumerate(source.split("\n"), 1):
        for name in re.findall(rf"(\w+) *= *(?={QUOTED_NUMBER.pattern})", line):
            if re.search(rf"\b{name[0]}\b", code):
                places.append((line, f" on line {number}"))
    for line, where in places:
        if found := QUOTED_NUMBER.search(line):
            advice = f"Leave out the quotes: {found[1]}."
            return (
                "number in quotes",
                f"{found[0]}{where} is text, not a number. {advice}",
            )
    return None
