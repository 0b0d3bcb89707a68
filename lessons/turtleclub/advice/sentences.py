"""What the checker says about a mistake. Each sentence is whole, with blanks."""

import re
from typing import NamedTuple

from turtleclub.advice import problem
from turtleclub.messages import N_, Many, Message, say


class Rule(NamedTuple):
    pattern: str
    kind: str
    sentence: str


class Told(NamedTuple):
    kind: str
    message: Message


def look_up(table: list[Rule], text: str) -> Told | None:
    """Use the first row that matches. In its sentence, {0} is the first group."""
    for pattern, kind, sentence in table:
        if found := re.search(pattern, text):
            groups = [group for group in found.groups() if group is not None]
            blanks = {str(number): group for number, group in enumerate(groups)}
            return Told(kind, say(sentence, **blanks))
    return None


# --- With a mend that has been tried ---
WORKS = N_("I tried it like this, and it works:\n{code}")
ERROR_GONE = N_("I tried it like this, and the error is gone:\n{code}")
GETS_FURTHER = N_(
    "I tried it like this. It helps, and then there is more to do:\n{code}"
)
THAT_WORKS = N_("I tried that, and it works.")
THAT_HELPS = N_("I tried that. It helps, and then there is more to do.")
CASE = N_("Write {meant} here, not {typed}. Capital and small letters are different.")
SPELLING = N_("Write {meant} here, not {typed}.")
TWO_SPELLINGS = N_(
    "This line says {typed}, and line {line} says {meant}. Make them the same."
)
INDENT = N_("The number of spaces in front of this line is {has}. Make it {needs}.")
INDENT_LINES = Many(
    "Move {n} line, from this one on.", "Move {n} lines together, from this one on."
)
NOT_A_SET = N_(
    "Only a set has add. An empty {{}} is a dictionary: write set() for a set."
)
NO_CALL = N_("This name holds a value, not a function. Leave out the () after it.")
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
    Rule(
        r"^([“”„‘’‚«»´`″′])\W? \W+$",
        "curly quotes",
        'Python does not take {0} as a quote. Type a straight one: ".',
    ),
    Rule(
        r"^([^\w -~])\W* (\S)",
        "odd character",
        "Python cannot read {0}. Type a plain {1}.",
    ),
    Rule(r"^ :$", "missing colon", "This line needs a : in it."),
    Rule(r"^([;.,]) :$", "missing colon", "Write a colon here, not {0}"),
    Rule(r"^= ==$", "= instead of ==", "One = stores a value. To compare, write ==."),
    Rule(
        r"^== =$", "== instead of =", "Two == compare. To store a value, write one =."
    ),
    Rule(r"^ \(\)$", "missing ()", "A function needs () after its name."),
    Rule(
        r"^\(\) $",
        problem.CALLED_AT_ONCE,
        "With (), the function runs at once. Leave out the (), and it is called later.",
    ),
    Rule(
        r"^ lambda:$",
        problem.CALLED_AT_ONCE,
        "This call runs at once. Put lambda: in front, and it is made later.",
    ),
    Rule(r"^ ([][(){}])\1*$", "brackets", "This line needs another {0}"),
    Rule(r"^([][(){}]) $", "brackets", "This line has one {0} too many."),
    Rule(
        r"^([][(){}]+) ([][(){}]+)$",
        "brackets",
        "The brackets are wrong: use {1}, not {0}",
    ),
    Rule(r'^ ""$', "missing quote", "Text needs quotes round it."),
    Rule(r"""^ ["']$""", "missing quote", "A quote is missing here."),
    Rule(r"""^["'] ["']?$""", "missing quote", "The quotes in this line do not match."),
    Rule(
        r"""^(?:""|'') $""",
        "number in quotes",
        "A number in quotes is text. Leave out the quotes.",
    ),
    Rule(r"^[.;]? ,$", "missing comma", "This line needs a comma."),
    Rule(r"^,? \.$", "missing dot", "This line needs a dot."),
    Rule(r"^ (_|=|def)$", "syntax", "This line needs {0} in it."),
    Rule(r"^([,.:;]) $", "syntax", "This line has one {0} too many."),
]
CHANGES = [
    Rule(
        r"^ (\w+\.)$",
        problem.UNKNOWN_NAME,
        "A name in this line needs {0} in front of it.",
    ),
    Rule(r"^(\S+) (\S+)$", "wrong word or number", "Write {1} here, not {0}."),
    Rule(r"^ (\S+)$", "wrong word or number", "This line needs {0} in it."),
    Rule(r"^(\S+) $", "wrong word or number", "Take {0} out of this line."),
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
HANDLER = N_(
    "Turtle cannot call {name}() like this. A function for a click takes (x, y). "
    "A function for a key, a timer or a button takes ()."
)
STOPPED = N_("Python stopped here. It says: {said}")
NO_ATTRIBUTE = N_("{owner} has nothing called {name}.")
NO_ATTRIBUTE_HERE = N_("The thing before the dot has nothing called {name}.")
NOT_A_PENS = N_("{name}() belongs to the whole window, not to one turtle.")
UNKNOWN = N_("Python does not know the name {name}.")
NEVER_MADE = N_("No line has given it a value.")
IMPORT = N_("Add `import {name}` at the top.")
FURTHER_DOWN = N_("You make it further down. Move that part up, above this line.")
STAYS_INSIDE = N_("A name that is made in one function stays in that function.")
NO_VALUE_YET = N_("{name} has no value yet on this line. Give it one further up.")
CHANGED = N_(
    "This function changes {name}, so Python thinks it is the function's own, "
    "with no value yet."
)
SHARE_IN_GAME = N_("Keep it in the game: write game.{name} everywhere.")
SHARE_GLOBAL = N_(
    "Make `global {name}` the first line of each function that changes it."
)
# From here on, each pattern is for Python's own message.
SYNTAX = [
    Rule(
        "inconsistent use of tabs",
        "tabs mixed with spaces",
        "This block mixes tabs and spaces.",
    ),
    Rule(
        "expected an indented block",
        "indentation",
        "After a line that ends with a colon, Python needs a line that is moved in.",
    ),
    Rule(
        "codec can't decode|Non-UTF-8|null bytes|invalid or missing encoding",
        "not saved as UTF-8",
        "This file is not saved as UTF-8, so Python cannot read it.",
    ),
    Rule("indent", "indentation", "This line does not line up with the lines above."),
    Rule(
        "'(.)' was never closed",
        "brackets",
        "This line opens a {0} that is never closed.",
    ),
    Rule(
        "(?:unmatched|closing parenthesis) '(.)'",
        "brackets",
        "This {0} has no partner.",
    ),
    Rule(
        "unterminated .*string",
        "missing quote",
        "Some text starts here and never ends.",
    ),
    Rule("invalid character '(.)'", "odd character", "Python cannot read the sign {0}"),
    Rule(
        "'(return|break|continue)' (?:outside|not properly)",
        "indentation",
        "This {0} is outside its function or loop.",
    ),
]
# These hold wherever the error was raised, even deep inside turtle.
ANYWHERE = [
    Rule(
        r'(?:bad color string: |color name ")([^"]*)',
        problem.COLOR,
        'Turtle has no color "{0}". Use a name like "red" or a code like "#FF8800".',
    ),
    Rule(
        r'bad event type or keysym "(.*)"',
        problem.KEY,
        'Turtle has no key "{0}". Keys have names like "Up", "space", "Return" or "a".',
    ),
    Rule(
        r"no shape named (.*)",
        problem.SHAPE,
        'Turtle has no shape "{0}". Shapes have names like "square" or "circle".',
    ),
    Rule(
        r"Bad arguments for register_shape",
        "not a GIF file",
        "Turtle can make a shape only from a GIF file. Save your picture as .gif.",
    ),
    Rule(
        "(?i)ellipsis",
        "a gap is not filled",
        "The ... is a gap. Put your own code in its place.",
    ),
    Rule(
        r"TypeError: 'float' object cannot|.*indices must be integers.*float"
        r'|TclError: (?:expected integer but got|bad argument) "-?\d+\.\d',
        "not a whole number",
        "This needs a whole number. Divide with // instead of /, or use round().",
    ),
    Rule(
        r"IndexError: (?:pop from|Cannot choose from an) empty",
        "empty list",
        "This list is empty, so there is nothing to take. Test it first, with `if`.",
    ),
    Rule(
        r"RecursionError",
        "endless recursion",
        "A function calls itself again and again. Give it a way to stop.",
    ),
    Rule(
        r"MemoryError",
        problem.MEMORY,
        "Your program used too much memory. "
        "Make sure that no list or text grows for ever.",
    ),
    Rule(
        r"ValueError: cannot .* after hashing",
        "changed a vector in place",
        "A vector on the board cannot be changed. Make a new one: cell = cell + step.",
    ),
    Rule(
        r"FileNotFoundError: .*: (.*)|TclError: couldn't open (.*): no such",
        "missing file",
        "There is no file {0}. Check its name, or test that it exists first.",
    ),
    Rule(
        r"ImportError: cannot import name (\S+) from (\S+)",
        problem.UNKNOWN_NAME,
        "There is no {0} in {1}.",
    ),
    Rule(
        r"TurtleGraphicsError: bad color (?:sequence|arguments)",
        problem.COLOR,
        'Turtle cannot use this color. Write a name or a code, like "#FF0000". '
        "For three numbers up to 255, call turtle.colormode(255) first.",
    ),
    Rule(
        r"ModuleNotFoundError: No module named (.*)",
        "missing module",
        "Python has no module {0}.",
    ),
]
# These hold only for an error that the pupil's own line raised.
RUNTIME = [
    Rule(
        r"TypeError: .*'(?:function|method)'",
        "missing ()",
        "A function is used here like a value, without its ().",
    ),
    Rule(
        r"TypeError: (?:\S*\.)?(\S+)\(\) missing \d+ required",
        "wrong number of arguments",
        "{0}() needs more in its brackets. "
        "Compare it with its def line, or with the toolbox page.",
    ),
    Rule(
        r"TypeError: (?:\S*\.)?(\S+)\(\) takes",
        "wrong number of arguments",
        "{0}() got too many things in its brackets. "
        "Compare it with its def line, or with the toolbox page.",
    ),
    Rule(
        r"TypeError: (?:can only concatenate str|unsupp.* \+=?: '\w+' and 'str')",
        "text plus a number",
        'Python cannot add text and a number. Write it like this: f"Score: {{score}}".',
    ),
    Rule(
        r"(?:Type|Attribute)Error: .*NoneType",
        "a value is None",
        "Something here is None. A function with no return gives None.",
    ),
    Rule(
        r"TypeError: '(\w+)' object is not callable",
        problem.NOT_A_FUNCTION,
        "The thing before the ( is not a function. Its type is {0}.",
    ),
    Rule(
        r"TypeError: .* instances of '(?:str' and '(?:int|float)|\w+' and 'str)'",
        "text compared with a number",
        "This compares text with a number. Turn the text into a number with int().",
    ),
    Rule(
        r"ValueError: (?:too many|not enough) values|TypeError: cannot unpack",
        "names and values do not match",
        "Each name on the left needs one value on the right. Count both sides.",
    ),
    Rule(
        r"TypeError: write\(\) argument must be str",
        "not text",
        "A file takes only text. Turn the value into text with str().",
    ),
    Rule(
        r"TypeError: unsupported operand .* for (\S+): .*'vector'",
        "sum with a vector",
        "{0} does not work on a whole vector here. Use its .x and its .y.",
    ),
    Rule(
        r"KeyError: 'pop.*empty",
        "nothing to take",
        "This is empty, so there is nothing to take. Test it first, with `if`.",
    ),
    Rule(
        r"KeyError: (.*)",
        "missing key",
        "{0} is not in this dictionary. Test for it first, with `in`.",
    ),
    Rule(
        r"IndexError",
        "index too big",
        "The list has no item with that number. Remember: the first item is number 0.",
    ),
    Rule(
        r"ZeroDivisionError", "division by zero", "This divides by 0. Test for 0 first."
    ),
    Rule(
        r"ValueError: invalid literal for int\(\).*: (.*)",
        "not a number",
        "int() cannot turn {0} into a whole number. Look at what it was given.",
    ),
    Rule(
        r"RuntimeError: (\w+) changed size",
        "changed while looping",
        "This loop changes the thing that it goes through. Loop over a copy of it.",
    ),
]
