"""The small edits that undo a typing slip. The likelier one has the lower cost."""

import keyword
import random
import re
import sys
import time
import unicodedata
from collections.abc import Container, Iterable, Iterator

from turtleclub.advice import spelling
from turtleclub.advice.listing import Edit, Listing, indent

Costed = tuple[float, Edit]
Rule = tuple[float, str, str]  # A cost, a pattern in the code, and its replacement.
PAIRS = "()", "[]", "{}"
CURLY = "“”„‘’‚«»´`″′"
PLAIN = dict(zip("–—−×÷【】。、", "---*/[].,", strict=True)) | dict.fromkeys(CURLY, '"')
VALUE_END, VALUE_START = r"(?<=[\w)\]}$])", r"(?=[\w(\[{$-])"
TAKES_A_FUNCTION = r"\b(on\w+|buttons\.\w+|menu\.\w+)\((.*[,=:])?"
# For a line that Python cannot read.
UNREADABLE: list[Rule] = [
    (0.5, r"[;.,]?$", ":"),
    (0.5, r"\belse +if\b", "elif"),
    (0.5, r"(?<=return)(?=\$)", " "),
    (0.5, r"(?<=[-+*/=!<>]) +(?=[=>])", ""),
    (0.6, r"([][(){},.:])\1", r"\1"),
    (0.8, r"(?<![=!<>])=(?!=)", "=="),
    (0.8, r"=([<>!])", r"\1="),
    (1.0, r"==", "="),
    (1.0, r"[;.]", ","),
    (1.1, r"[;.]", ":"),
    (1.0, r",", "."),
    (1.0, VALUE_END + r"(?= +[\w(\[{$-]|$)", ","),
    (1.2, VALUE_END + r"(?= +[\w(\[{$-])", ":"),
    (1.2, r"(?<=[)\]$])(?=\w)", "."),
    (1.2, r"(?<=\w)-(?=\w)", "_"),
    (1.3, r"(?<=\w) (?=\w)", "_"),
    (1.3, r"(?<=\w) (?=\w)", "."),
    (1.3, r"(?<=\w) (?=\w)", ""),
    (1.4, r"(?<=\w)(?=:$| ->)", "()"),
    (1.4, r"(?<![^ ])(?=\w+\(.*:$)", "def "),
    (1.4, r"\belse(?= \w)", "elif"),
    (1.5, r"(?<=[\w\]]) " + VALUE_START, " = "),
    (1.6, r"[][(){},.:;]", ""),
]
# For a line that Python reads, but not as it was meant.
MISREAD: list[Rule] = [
    (0.8, r"(?<=\w)-(?=\w)", "_"),
    (1.0, r"(?<=\w),(?=[^\W\d])|(?<=[)\]$]),(?=\w)", "."),
    (1.0, r"(?<=[\w)\]$])\.(?= )", ","),
    (1.0, r"(?<=\$)(?= +\$)|(?<=[\w)\]])(?= +[-(\[][^ >=])", ","),
    (1.0, r"^(?! *(?:if|elif|while|return)\b)([^=]+)==", r"\1="),
    (1.1, r"(?<=[\w)\]]);(?= )", ","),
    (1.2, r"(?<=\w)\(([^(),]+)\)", r"[\1]"),
    (1.2, r"(?<=\w)\[([^][]+)\]", r"(\1)"),
]


def by_rules(code: Listing, number: int, rules: list[Rule]) -> Iterator[Costed]:
    """Apply each rule at each place where it fits, one place at a time."""
    line = code.lines[number]
    for cost, pattern, new in rules:
        for found in re.finditer(pattern, code.bare.get(number, "")):
            kept = line[slice(*found.span(1))] if found.groups() else ""
            yield cost, code.replaced(number, *found.span(), new.replace(r"\1", kept))


def odd_signs(code: Listing, number: int) -> Iterator[Costed]:
    """Swap curly quotes, wide brackets and invisible signs for plain ones."""
    line = code.lines[number]
    plain = {
        at: PLAIN.get(sign) or unicodedata.normalize("NFKC", sign) * sign.isprintable()
        for at, sign in enumerate(line)
        if not sign.isalnum() and (not sign.isascii() or sign in PLAIN)
    }
    plain |= {at: " " for at in plain if line[at].isspace()}
    bare = code.bare.get(number, "").ljust(len(line), "$")
    outside = {at: plain[at] for at in plain if bare[at] != "$"}
    quotes = {at: '"' for at in plain if line[at] in CURLY}
    for swaps in outside, quotes, *[{at: plain[at]} for at in plain]:
        text = "".join(swaps.get(at, sign) for at, sign in enumerate(line))
        yield 0.2, Edit(number, text)


def brackets(code: Listing, number: int) -> Iterator[Costed]:
    """Add the partner of a bracket, or turn a bracket into the right one."""
    bare = code.bare.get(number, "")
    # In an f-string, the missing brace belongs among the text.
    line = code.code(number) if 'f"' in code.code(number) else bare
    for pair in PAIRS:
        extra = line.count(pair[0]) - line.count(pair[1])
        if not extra and bare.strip() and bare.strip()[-1] not in ",([{":
            signs = pair[1]  # It may close a bracket of an earlier line.
            places = [len(bare.rstrip(":"))]
        elif extra:
            signs = pair[extra > 0] * abs(extra)
            edges = r"(?<=\S)(?:\b|(?=\W|$))" if extra > 0 else r"(?=\S)(?:\b|(?<=\W))"
            places = [edge.start() for edge in re.finditer(edges, line)]
        else:
            continue
        for at in places:
            usual = line[at:] in ("", ":") if extra >= 0 else line[at - 1] != " "
            yield 1.1 - 0.2 * usual, code.replaced(number, at, at, signs)
        wrong = r"[])}0]" if extra > 0 else r"[\[({9]"
        for found in re.finditer(wrong if extra else "(?!)", line):
            cost = 0.8 + found[0].isdigit()
            yield cost, code.replaced(number, *found.span(), signs[0])
        if extra:  # Two names may have run together where the bracket was.
            for at in _joints(code, number):
                yield 0.9, code.replaced(number, at, at, signs)
    for found in re.finditer(r"[][(){}]", line):
        doubled = line[found.end() :].startswith(found[0])
        yield 0.7 if doubled else 1.5, code.replaced(number, *found.span(), "")


def _joints(code: Listing, number: int) -> Iterator[int]:
    """Yield the places where a word that is used once splits into two."""
    known = {*code.names, *keyword.kwlist, *sys.modules["turtle"].__all__}
    for name in code.names_in(number):
        word = name[0]
        if code.names[word] <= 1 and not keyword.iskeyword(word):
            for at in range(1, len(word)):
                if word[:at] in known or word[at:] in known or word[at].isdigit():
                    yield name.start() + at


def split_words(code: Listing, number: int, signs: str) -> Iterator[Costed]:
    for at in _joints(code, number):
        for sign in signs:
            yield 1.0, code.replaced(number, at, at, sign)


def quotes(code: Listing, number: int) -> Iterator[Costed]:
    """Add the partner of a quote, or turn a quote into the right one."""
    line = code.lines[number]
    for found in re.finditer('(?<!")""(?!")', line):
        yield 0.6, code.replaced(number, *found.span(), '"""')
    for quote, other in "\"'", "'\"":
        if line.count(quote) % 2:
            for found in re.finditer(other, line):
                yield 0.5, code.replaced(number, *found.span(), quote)
            marks = [found.start() for found in re.finditer(quote, line)]
            for edge in re.finditer(r"\b|(?<=\W)(?=\W|$)|^|(?<=\bf)", line):
                at = edge.start()
                # Text ends before a comma or a bracket, and is likelier short.
                ends = re.match(r"[,:)\]}]|$| (\+|if|else|in|or|and) ", line[at:])
                starts = re.search(
                    r"([(\[{=]|[,=:+] |\b(f|(in|or|else|return) )|^ *)$", line[:at]
                )
                far = min(abs(at - mark) for mark in marks)
                cost = (0.8 if ends or starts else 1.2) + far / 200
                yield cost, code.replaced(number, at, at, quote)
            for at in marks:
                yield 1.5, code.replaced(number, at, at + 1, "")


def quoted(code: Listing, number: int, known: Iterable[str]) -> Iterator[Costed]:
    """Put quotes round all of a value that reads like text."""
    line, texts = code.lines[number], set(known)
    for begin in re.finditer(r"(?:[(\[{=,:+]|\b(?:return|else|or)) *(?=[\w#])", line):
        start = begin.end()
        if code.bare.get(number, "")[start:][:1] == "$":
            continue
        for stop in re.finditer(
            r"[,:)\]}]|$| (?=(\+|if|else|and|or|#) )", line[start:]
        ):
            text = line[start : start + stop.start()]
            words = re.fullmatch(
                r"[^\W\d_]+([,:]? \w+|['-]\w+)+[!?.:… ]*|\w+[!?…]", text
            )
            if words or text in texts or re.fullmatch("[A-Z][a-z]+|[A-Z]|#\\w+", text):
                cost = 0.3 if text in texts else 0.9
                cost += bool(spelling.near(text, ["True", "False", "None"]))
                yield cost, code.replaced(number, start, start + len(text), f'"{text}"')


def unquoted(code: Listing, number: int) -> Iterator[Costed]:
    for text in code.texts_in(number):
        if re.fullmatch(r"-?\d+\.?\d*", text[0]):
            yield 0.5, code.replaced(number, text.start() - 1, text.end() + 1, text[0])


def respelt(
    code: Listing, number: int, word: re.Match[str], known: Iterable[str]
) -> Iterator[Costed]:
    for cost, other in spelling.near(word[0], known):
        yield cost, code.replaced(number, *word.span(), other)


def called(code: Listing, number: int) -> Iterator[Costed]:
    """Add the () of a call."""
    bare = code.bare.get(number, "")
    holders = sys.modules["turtle"], dict, list, str, set, random, time
    for name in code.names_in(number):
        start, end = name.span()
        if re.match(r" *(\(|=[^=])", bare[end:]):
            continue
        if bare[start - 1 : start] == ".":
            alone = re.fullmatch(r"[\w. ]+|.* = [\w.]+", bare) and end == len(bare)
            function = alone or any(hasattr(each, name[0]) for each in holders)
        else:
            function = name[0] in (*code.functions, bare.strip(), "input", "globals")
        if function and not re.search(TAKES_A_FUNCTION + r" *$", bare[:start]):
            handed = re.search("[(,:] *$", bare[:start]) and bare[end:][:1] in ",)}"
            yield 1.7 if handed else 0.7, code.replaced(number, end, end, "()")


def uncalled(code: Listing, number: int, values: Container[str]) -> Iterator[Costed]:
    """Take the () off one of these values, or off a function that is handed on."""
    bare = code.bare.get(number, "")
    for found in re.finditer(
        r"(?<![\w.])(?=([\w.]+)(\((?:[^()]|\([^()]*\))*\)))", bare
    ):
        name, before = found[1], bare[: found.start()]
        gives = re.search(r"return \S", code.functions.get(name, ""))
        takes = re.search(TAKES_A_FUNCTION, before) or re.search(r"\$: *$", before)
        handed = takes and not gives
        if found[2] == "()" and (handed or name in values):
            yield 0.7, code.replaced(number, *found.span(2), "")
        elif handed and "lambda" not in before:
            yield 0.9, code.replaced(number, found.start(), found.start(), "lambda: ")


def digits(code: Listing, number: int) -> Iterator[Costed]:
    """Turn the letters in a number into the digits that they look like."""
    for found in re.finditer(r"\b[\dOolI]+\b", code.bare.get(number, "")):
        meant = found[0].translate(str.maketrans("OolI", "0011"))
        yield 0.6, code.replaced(number, *found.span(), meant)


def owners(code: Listing, number: int, word: re.Match[str]) -> Iterator[Costed]:
    """Put the right thing before the dot: forward(9), moves, pen.onkey(...)."""
    before = re.search(r"(\w+\.)?$", code.bare[number][: word.start()])
    assert before
    found = re.findall(rf"(\w+\.){re.escape(word[0])}\b", "\n".join(code.bare.values()))
    call = code.bare[number][word.end() :].startswith("(")
    if call and word[0] in sys.modules["turtle"].__all__:
        found += ["turtle.", ""]
        found += [f"{name}." for name in re.findall(r"(\w+) *=.*Screen\(", code.source)]
    for owner in dict.fromkeys(found):
        yield 0.7, code.replaced(number, *before.span(), owner)


def indents(code: Listing, number: int) -> Iterator[Costed]:
    """Move a line in or out, alone or with the lines that go with it."""
    if number not in code.bare:
        return
    depth, unit = indent(code.bare[number]), code.unit
    above = [indent(line) for n, line in code.bare.items() if n < number][-1:]
    below = [(n, indent(line)) for n, line in code.bare.items() if n > number]
    depths = {*range(0, depth + 2 * unit + 1, unit), *above}
    depths.update(deep for _, deep in below[:1])
    ends = {number}
    for last, deep in below:
        if deep < depth or last > max(ends) + 1:
            break
        ends.add(last)
    for target in sorted(each for each in depths if abs(each - depth) <= 2 * unit):
        for last in sorted(ends)[:12]:
            cost = 0.5 + abs(target - depth) / 20 + (0.3 if last > number else 0)
            yield (
                cost + (last - number) / 50,
                code.shifted(number, last, target - depth),
            )
