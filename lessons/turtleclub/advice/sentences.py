"""What the checker says about a mistake. Each sentence is whole, with blanks."""

import re
from typing import NamedTuple

from turtleclub.advice import problem
from turtleclub.messages import Message, say

Table = list[tuple[str, str, str]]  # A pattern, the kind, and what to say.


class Told(NamedTuple):
    kind: str
    message: Message


def look_up(table: Table, text: str) -> Told | None:
    """Use the first row that matches. In its sentence, {0} is the first group."""
    for pattern, kind, sentence in table:
        if found := re.search(pattern, text):
            groups = [group for group in found.groups() if group is not None]
            blanks = {str(number): group for number, group in enumerate(groups)}
            return Told(kind, say(sentence, **blanks))
    return None


# --- With a mend that has been tried ---
WORKS = "I tried it like this, and it works:\n{code}"
ERROR_GONE = "I tried it like this, and the error is gone:\n{code}"
GETS_FURTHER = "I tried it like this. It helps, and then there is more to do:\n{code}"
THAT_WORKS = "I tried that, and it works."
THAT_HELPS = "I tried that. It helps, and then there is more to do."
CASE = "Write {meant} here, not {typed}. Capital and small letters are different."
SPELLING = "Write {meant} here, not {typed}."
TWO_SPELLINGS = (
    "This line says {typed}, and line {line} says {meant}. Make them the same."
)
INDENT = "The number of spaces in front of this line is {has}. Make it {needs}."
INDENT_LINES = (
    "Move {count} lines together, from this one on. "
    "The number of spaces in front of this one is {has}. Make it {needs}."
)
NOT_A_SET = "Only a set has add. An empty {{}} is a dictionary: write set() for a set."
NO_CALL = "This name holds a value, not a function. Leave out the () after it."
END_COLON = Told("missing colon", say("This line needs a : at its end."))
TABS = Told(
    "tabs mixed with spaces", say("This line starts with a tab. Use spaces instead.")
)
SPACE = Told(
    "misplaced space", say("A space is missing here, or is in the wrong place.")
)
INVISIBLE = Told(
    "odd character", say("This line has an invisible character. Type it again.")
)
RETYPE = Told("syntax", say("There is a slip in this line."))
# Each pattern is for what the mend takes out, a space, and what it puts in.
EDITS = [
    (
        r"^([“”„‘’‚«»´`″′])\W? \W+$",
        "curly quotes",
        'Python does not take {0} as a quote. Type a straight one: ".',
    ),
    (
        r"^([^\w -~])\W* (\S)",
        "odd character",
        "Python cannot read {0}. Type a plain {1}.",
    ),
    (r"^ :$", "missing colon", "This line needs a : in it."),
    (r"^([;.,]) :$", "missing colon", "Write a colon here, not {0}"),
    (r"^= ==$", "= instead of ==", "One = stores a value. To compare, write ==."),
    (r"^== =$", "== instead of =", "Two == compare. To store a value, write one =."),
    (r"^ \(\)$", "missing ()", "A function needs () after its name."),
    (
        r"^\(\) $",
        problem.CALLED_AT_ONCE,
        "With (), the function runs at once. Leave out the (), and it is called later.",
    ),
    (
        r"^ lambda:$",
        problem.CALLED_AT_ONCE,
        "This call runs at once. Put lambda: in front, and it is made later.",
    ),
    (r"^ ([][(){}])\1*$", "brackets", "This line needs another {0}"),
    (r"^([][(){}]) $", "brackets", "This line has one {0} too many."),
    (
        r"^([][(){}]+) ([][(){}]+)$",
        "brackets",
        "The brackets are wrong: use {1}, not {0}",
    ),
    (r'^ ""$', "missing quote", "Text needs quotes round it."),
    (r"""^ ["']$""", "missing quote", "A quote is missing here."),
    (r"""^["'] ["']?$""", "missing quote", "The quotes in this line do not match."),
    (
        r"""^(?:""|'') $""",
        "number in quotes",
        "A number in quotes is text. Leave out the quotes.",
    ),
    (r"^[.;]? ,$", "missing comma", "This line needs a comma."),
    (r"^,? \.$", "missing dot", "This line needs a dot."),
    (r"^ (_|=|def)$", "syntax", "This line needs {0} in it."),
    (r"^([,.:;]) $", "syntax", "This line has one {0} too many."),
]
CHANGES = [
    (
        r"^ (\w+\.)$",
        problem.UNKNOWN_NAME,
        "A name in this line needs {0} in front of it.",
    ),
    (r"^(\S+) (\S+)$", "wrong word or number", "Write {1} here, not {0}."),
    (r"^ (\S+)$", "wrong word or number", "This line needs {0} in it."),
    (r"^(\S+) $", "wrong word or number", "Take {0} out of this line."),
]

# --- With no mend: what happened ---
UNREADABLE = Told("syntax", say("Python cannot read this line."))
EMPTY = Told("empty file", say("This file is empty. Did you save your work?"))
SHELL = Told(
    "saved the shell",
    say(
        "This is text from Python's shell. "
        "Choose File, then New, and put your code in that window."
    ),
)
EXIT = Told(
    problem.EXIT,
    say(
        "Your program stops itself here with exit(), so I cannot play it. "
        "Take that out. To close the window, use turtle.bye()."
    ),
)
HANDLER = (
    "Turtle cannot call {name}() like this. A function for a click takes (x, y). "
    "A function for a key, a timer or a button takes ()."
)
STOPPED = "Python stopped here. It says: {said}"
NO_ATTRIBUTE = "{owner} has nothing called {name}."
NO_ATTRIBUTE_HERE = "The thing before the dot has nothing called {name}."
NOT_A_PENS = "{name}() belongs to the whole window, not to one turtle."
UNKNOWN = "Python does not know the name {name}."
NEVER_MADE = "No line has given it a value."
IMPORT = "Add `import {name}` at the top."
FURTHER_DOWN = "You make it further down. Move that part up, above this line."
STAYS_INSIDE = "A name that is made in one function stays in that function."
NO_VALUE_YET = "{name} has no value yet on this line. Give it one further up."
CHANGED = (
    "This function changes {name}, so Python thinks it is the function's own, "
    "with no value yet."
)
SHARE_IN_GAME = "Keep it in the game: write game.{name} everywhere."
SHARE_GLOBAL = "Make `global {name}` the first line of each function that changes it."
# From here on, each pattern is for Python's own message.
SYNTAX = [
    (
        "inconsistent use of tabs",
        "tabs mixed with spaces",
        "This block mixes tabs and spaces.",
    ),
    (
        "expected an indented block",
        "indentation",
        "After a line that ends with a colon, Python needs a line that is moved in.",
    ),
    (
        "codec can't decode|Non-UTF-8|null bytes|invalid or missing encoding",
        "not saved as UTF-8",
        "This file is not saved as UTF-8, so Python cannot read it.",
    ),
    ("indent", "indentation", "This line does not line up with the lines above."),
    (
        "'(.)' was never closed",
        "brackets",
        "This line opens a {0} that is never closed.",
    ),
    ("(?:unmatched|closing parenthesis) '(.)'", "brackets", "This {0} has no partner."),
    ("unterminated .*string", "missing quote", "Some text starts here and never ends."),
    ("invalid character '(.)'", "odd character", "Python cannot read the sign {0}"),
    (
        "'(return|break|continue)' (?:outside|not properly)",
        "indentation",
        "This {0} is outside its function or loop.",
    ),
]
# These hold wherever the error was raised, even deep inside turtle.
ANYWHERE = [
    (
        r'(?:bad color string: |color name ")([^"]*)',
        problem.COLOR,
        'Turtle has no color "{0}". Use a name like "red" or a code like "#FF8800".',
    ),
    (
        r'bad event type or keysym "(.*)"',
        problem.KEY,
        'Turtle has no key "{0}". Keys have names like "Up", "space", "Return" or "a".',
    ),
    (
        r"no shape named (.*)",
        problem.SHAPE,
        'Turtle has no shape "{0}". Shapes have names like "square" or "circle".',
    ),
    (
        r"Bad arguments for register_shape",
        "not a GIF file",
        "Turtle can make a shape only from a GIF file. Save your picture as .gif.",
    ),
    (
        "(?i)ellipsis",
        "a gap is not filled",
        "The ... is a gap. Put your own code in its place.",
    ),
    (
        r"TypeError: 'float' object cannot|.*indices must be integers.*float"
        r'|TclError: (?:expected integer but got|bad argument) "-?\d+\.\d',
        "not a whole number",
        "This needs a whole number. Divide with // instead of /, or use round().",
    ),
    (
        r"IndexError: (?:pop from|Cannot choose from an) empty",
        "empty list",
        "This list is empty, so there is nothing to take. Test it first, with `if`.",
    ),
    (
        r"RecursionError",
        "endless recursion",
        "A function calls itself again and again. Give it a way to stop.",
    ),
    (
        r"MemoryError",
        problem.MEMORY,
        "Your program used too much memory. "
        "Make sure that no list or text grows for ever.",
    ),
    (
        r"ValueError: cannot .* after hashing",
        "changed a vector in place",
        "A vector on the board cannot be changed. Make a new one: cell = cell + step.",
    ),
    (
        r"FileNotFoundError: .*: (.*)|TclError: couldn't open (.*): no such",
        "missing file",
        "There is no file {0}. Check its name, or test that it exists first.",
    ),
    (
        r"ImportError: cannot import name (\S+) from (\S+)",
        problem.UNKNOWN_NAME,
        "There is no {0} in {1}.",
    ),
    (
        r"TurtleGraphicsError: bad color (?:sequence|arguments)",
        problem.COLOR,
        'Turtle cannot use this color. Write a name or a code, like "#FF0000". '
        "For three numbers up to 255, call turtle.colormode(255) first.",
    ),
    (
        r"ModuleNotFoundError: No module named (.*)",
        "missing module",
        "Python has no module {0}.",
    ),
]
# These hold only for an error that the pupil's own line raised.
RUNTIME = [
    (
        r"TypeError: .*'(?:function|method)'",
        "missing ()",
        "A function is used here like a value, without its ().",
    ),
    (
        r"TypeError: (?:\S*\.)?(\S+)\(\) missing \d+ required",
        "wrong number of arguments",
        "{0}() needs more in its brackets. "
        "Compare it with its def line, or with the toolbox page.",
    ),
    (
        r"TypeError: (?:\S*\.)?(\S+)\(\) takes",
        "wrong number of arguments",
        "{0}() got too many things in its brackets. "
        "Compare it with its def line, or with the toolbox page.",
    ),
    (
        r"TypeError: (?:can only concatenate str|unsupp.* \+=?: '\w+' and 'str')",
        "text plus a number",
        'Python cannot add text and a number. Write it like this: f"Score: {{score}}".',
    ),
    (
        r"(?:Type|Attribute)Error: .*NoneType",
        "a value is None",
        "Something here is None. A function with no return gives None.",
    ),
    (
        r"TypeError: '(\w+)' object is not callable",
        problem.NOT_A_FUNCTION,
        "The thing before the ( is not a function. Its type is {0}.",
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
        r"KeyError: 'pop.*empty",
        "nothing to take",
        "This is empty, so there is nothing to take. Test it first, with `if`.",
    ),
    (
        r"KeyError: (.*)",
        "missing key",
        "{0} is not in this dictionary. Test for it first, with `in`.",
    ),
    (
        r"IndexError",
        "index too big",
        "The list has no item with that number. Remember: the first item is number 0.",
    ),
    (r"ZeroDivisionError", "division by zero", "This divides by 0. Test for 0 first."),
    (
        r"ValueError: invalid literal for int\(\).*: (.*)",
        "not a number",
        "int() cannot turn {0} into a whole number. Look at what it was given.",
    ),
    (
        r"RuntimeError: (\w+) changed size",
        "changed while looping",
        "This loop changes the thing that it goes through. Loop over a copy of it.",
    ),
]
