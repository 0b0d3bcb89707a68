"""What to say about Python's errors, where its message is all that we need."""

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
        r"(?:Import|ModuleNotFound)Error: .*(?:tkinter|paper\.tk)",
        "uses tkinter",
        "I can play turtle's window, but not tkinter's. "
        "For a question or a message, use buttons.ask() from the toolbox.",
    ),
    (
        r"ImportError: cannot import name (\S+) from (\S+)",
        "unknown name",
        "There is no {0} in {1}. Check the spelling.",
    ),
    (
        r"TurtleGraphicsError: bad color (?:sequence|arguments)",
        "misspelt color",
        'Turtle cannot use this color. Write a name or a code, like "#FF0000". '
        "For three numbers up to 255, call turtle.colormode(255) first.",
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
