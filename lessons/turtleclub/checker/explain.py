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

from turtleclub.checker.verdict import Problem
from turtleclub.paper.names import KEYS, colors

Told = tuple[str, str]  # The kind of mistake, and what to say.
QUOTED_NUMBER = re.compile(r"""["'](-?\d+\.?\d*)["']""")
# A pattern in Python's message, the kind, and what to say. {0} is the first group.
SYNTAX = [
    (
        "inconsistent use of tabs",
        "tabs mixed with spaces",
        "This block mixes tabs and spaces. Indent each line with 4 spaces a level.",
    ),
    (
        "expected an indented block",
        "indentation",
        "After a line that ends with :, the next line needs 4 more spaces.",
    ),
    (
        "unexpected indent",
        "indentation",
        "This line has too many spaces in front. Line it up with the one above.",
    ),
    (
        "unindent does not match",
        "indentation",
        "This line does not line up with any line above. Use 4 spaces a level.",
    ),
    ("expected ':'", "missing colon", "This line needs a : at its end."),
    (
        "'(.)' was never closed",
        "brackets",
        "This line opens a {0} that is never closed. Add the closing bracket.",
    ),
    (
        "(?:unmatched|closing parenthesis) '(.)'",
        "brackets",
        "This {0} has no partner. Count your brackets.",
    ),
    (
        "unterminated .*string",
        "missing quote",
        "Some text starts here and never ends. Add the closing quote.",
    ),
    (
        "Maybe you meant '=='",
        "= instead of ==",
        "One = stores a value. To compare two things, write ==.",
    ),
    ("forgot a comma", "missing comma", "Something is missing here. Is it a comma?"),
    (
        "'(return|break|continue)' (?:outside|not properly)",
        "indentation",
        "This {0} is outside its function or loop. Give it more spaces in front.",
    ),
]
RUNTIME = [
    (
        r"UnboundLocalError: .*variable '(\w+)'",
        "variable changed inside a function",
        "This function changes {0}, so Python thinks {0} is the function's own. "
        "It has no value yet. Keep it in the game instead: write game.{0} "
        "everywhere. Or make `global {0}` the first line of the function.",
    ),
    (
        r"TypeError: (?:\S*\.)?(\S+)\(\) missing \d+ required",
        "wrong number of arguments",
        "{0}() needs more in its brackets. Compare it with its def line.",
    ),
    (
        r"TypeError: (?:\S*\.)?(\S+)\(\) takes",
        "wrong number of arguments",
        "{0}() got too many things in its brackets. Compare it with its def line.",
    ),
    (
        r"TypeError: (?:can only concatenate str|unsupp.* \+=?: '\w+' and 'str')",
        "text plus a number",
        'Python cannot add text and a number. Write it like this: f"Score: {{score}}".',
    ),
    (
        r"TypeError: .*'(?:function|method)'",
        "missing ()",
        "A function is used here without (). Add () to call it.",
    ),
    (
        r"(?:Type|Attribute)Error: .*NoneType",
        "a value is None",
        "Something here is None: it has no value. Did a function forget to return?",
    ),
    (
        r"TypeError: '(\w+)' object is not callable",
        "not a function",
        "The thing before the ( is a {0}, not a function. "
        "Does a variable have the same name as a function?",
    ),
    (
        r"TypeError: 'float' object cannot|.*indices must be integers.*float"
        r'|TclError: (?:expected integer but got|bad argument) "-?\d+\.\d',
        "not a whole number",
        "This needs a whole number. Divide with // instead of /, or use round().",
    ),
    (
        r"TypeError: .* instances of '(?:str' and '(?:int|float)|\w+' and 'str)'",
        "text compared with a number",
        "This compares text with a number. Turn the text into a number with int().",
    ),
    (
        r"ValueError: (?:too many|not enough) values|TypeError: cannot unpack",
        "names and values do not match",
        "Each name on the left needs one value on the right. Count both sides.",
    ),
    (
        r"TypeError: write\(\) argument must be str",
        "not text",
        "A file takes only text. Turn the value into text with str().",
    ),
    (
        r"TypeError: unsupported operand .* for (\S+): .*'vector'",
        "sum with a vector",
        "{0} does not work on a whole vector here. Use its .x and its .y.",
    ),
    (
        r"KeyError: (.*)",
        "missing key",
        "{0} is not in this dictionary. Test for it first, with `in`.",
    ),
    (
        r"IndexError: (?:pop from|Cannot choose from an) empty",
        "empty list",
        "This list is empty, so there is nothing to take. Test it first, with `if`.",
    ),
    (
        r"IndexError",
        "index too big",
        "The list has no item with that number. Remember: the first item is number 0.",
    ),
    (r"ZeroDivisionError", "division by zero", "This divides by 0. Test for 0 first."),
    (
        r"RecursionError",
        "endless recursion",
        "A function calls itself again and again. Give it a way to stop.",
    ),
    (
        r"MemoryError",
        "too much memory",
        "Your program used too much memory. Does a list or a text grow for ever?",
    ),
    (
        r"ValueError: cannot .* after hashing",
        "changed a vector in place",
        "A vector on the board cannot be changed. Make a new one: cell = cell + step.",
    ),
    (
        r"ValueError: invalid literal for int\(\).*: (.*)",
        "not a number",
        "int() cannot turn {0} into a whole number. Look at what it was given.",
    ),
    (
        r"FileNotFoundError: .*: (.*)|TclError: couldn't open (\S+):",
        "missing file",
        "There is no file {0}. Check its name, or test that it exists first.",
    ),
    (
        r"ModuleNotFoundError: No module named (.*)",
        "missing module",
        "Python has no module {0}. Check the spelling.",
    ),
    (
        r"RuntimeError: (\w+) changed size",
        "changed while looping",
        "This loop changes the thing that it goes through. Loop over a copy of it.",
    ),
    (
        r"EOFError",
        "waits for typing",
        "This waits for someone to type, and I cannot type. "
        "Use a setting, a key or a button instead.",
    ),
]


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
    by_lower = {name.lower(): name for name in sorted(known) if name != word}
    close = get_close_matches(word.lower(), by_lower, 3, 0.7)
    # The first letter is the one that people most often get right.
    close.sort(key=lambda name: name[0] != word[:1].lower())
    return f"Did you mean {form.format(by_lower[close[0]])}?" if close else otherwise


def _syntax(error: SyntaxError, code: str) -> Told:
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
    if "settings.check" in code and isinstance(error.code, str):
        return "wrong setting", error.code
    return (
        "exit()",
        "Your program stops itself here with exit(), so I cannot play it. "
        "Take that out. To close the window, use turtle.bye().",
    )


def _runtime(error: BaseException, code: str, source: str) -> Told:
    text = f"{type(error).__name__}: {error}"
    if found := re.match(r"NameError: name '(\w+)'", text):
        return "unknown name", _unknown_name(found[1], source)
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
            f"To share it, write game.{name} everywhere."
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
