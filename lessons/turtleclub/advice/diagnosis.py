"""Say what an edit changes, and which kind of slip it mends."""

import keyword
import re
from dataclasses import replace
from difflib import SequenceMatcher

from turtleclub.advice import problem as kinds
from turtleclub.advice import sentences, spelling
from turtleclub.advice.listing import TOKEN, Edit, Listing, indent
from turtleclub.advice.problem import Problem
from turtleclub.advice.sentences import Told
from turtleclub.messages import Message, lines, say

TEACHING = kinds.WRONG_SETTING, kinds.NOT_A_PENS  # Their sentence stays.


def _change(old: str, new: str) -> tuple[list[str], list[str]]:
    """Return the tokens that are taken out of a line, and those that are put in."""
    before, after = TOKEN.findall(old), TOKEN.findall(new)
    gone, put = [], []
    for tag, a, b, c, d in SequenceMatcher(None, before, after, False).get_opcodes():
        if tag != "equal":
            gone += before[a:b]
            put += after[c:d]
    return gone, put


def slip_in(old: str, new: str) -> Told | None:
    """Name the typing slip that turned `new` into `old`, if it is one."""
    if old.split() == new.split() and old.isascii():
        return _indentation(old, new)
    tokens = _change(old, new)
    gone, put = map("".join, tokens)
    if not gone and not put and indent(old) != indent(new) and old.isprintable():
        return _indentation(old, new)
    if put == ":" and not gone and new.partition("#")[0].rstrip().endswith(":"):
        return sentences.END_COLON
    if gone == put or not gone.isprintable():
        return sentences.SPACE if old.isprintable() else sentences.INVISIBLE
    if told := sentences.look_up(sentences.EDITS, f"{gone} {put}"):
        return told
    for sign in '.,()[]_"':  # It may have kept two words apart.
        if sign in put and put.replace(sign, "") == gone:
            return sentences.look_up(sentences.EDITS, f" {sign}")
    one = len(tokens[1]) == 1 and (len(tokens[0]) == 1 or gone == "elseif")
    if gone.replace("-", "_") == put or (one and _misspelt(gone, put)):
        kind = kinds.KEYWORD if keyword.iskeyword(put) else kinds.UNKNOWN_NAME
        sentence = sentences.CASE if gone.lower() == put.lower() else sentences.SPELLING
        typed = " ".join(tokens[0]) if gone.isalpha() else gone
        return Told(kind, say(sentence, typed=typed, meant=put))
    return None


def _misspelt(gone: str, put: str) -> bool:
    words = re.fullmatch(r"\w+ \w+", f"{gone} {put}")
    return bool(words) and spelling.distance(gone, put) < spelling.FAR


def one_change(old: str, new: str) -> Told | None:
    """Name any change of one word, number or sign."""
    gone, put = _change(old, new)
    is_owner = put[1:] == ["."]  # Such as turtle. in front of a name.
    if len(gone) > 1 or (len(put) > 1 and not is_owner):
        return None
    return sentences.look_up(sentences.CHANGES, f"{''.join(gone)} {''.join(put)}")


def _indentation(old: str, new: str) -> Told:
    if old.lstrip(" ").startswith("\t") and "\t" not in new:
        return sentences.TABS
    count = new.count("\n") + 1
    message = say(sentences.INDENT, has=indent(old), needs=indent(new))
    if count > 1:
        message = say(sentences.INDENT_LINES, n=count) + message
    return Told("indentation", message)


def _tell(problem: Problem, source: str, edit: Edit) -> Told:
    code = Listing(source)
    old = code.replaced_by(edit)
    told = slip_in(old, edit.text) or one_change(old, edit.text) or sentences.RETYPE
    if problem.kind == kinds.NOT_A_FUNCTION and told.kind == kinds.CALLED_AT_ONCE:
        return Told(problem.kind, say(sentences.NO_CALL))
    typed, meant = map("".join, _change(old, edit.text))
    others = [n for n in code.bare if any(m[0] == meant for m in code.names_in(n))]
    made = re.search(
        rf"(def|for|import) {re.escape(meant)}\b|\b{re.escape(meant)} *=", source
    )
    if (
        told.kind == kinds.UNKNOWN_NAME
        and len(others) == 1
        and made
        and others != [edit.line]
    ):
        # With one line on each side, either spelling may be the right one.
        message = say(sentences.TWO_SPELLINGS, typed=typed, meant=meant, line=others[0])
        return Told(told.kind, message)
    return told


def advise(problem: Problem, source: str, edits: list[Edit], tried: str) -> Problem:
    """Tell of the edits that mend one line. `tried` says what came of them."""
    first, last = edits[0], edits[-1]
    code, told = source.split("\n")[first.line - 1], []
    for edit in edits:
        told.append(_tell(problem, source, edit))
        source = edit.apply(source)
    kind = told[0].kind
    if kind == kinds.UNKNOWN_NAME and problem.kind in kinds.MISSPELT:
        kind = problem.kind
    said: list[Message] = []
    if problem.kind in TEACHING:
        kind, said = problem.kind, [problem.message]
    for each in told:
        if each.message not in said:
            said.append(each.message)
    # Where spaces are to be counted, a bar shows the edge.
    edge = "    |" if kind == "indentation" else "    "
    mended = "\n".join(edge + line[:200] for line in last.text.split("\n"))
    message = lines([*said, say(tried, code=mended)])
    return replace(
        problem,
        kind=kind,
        message=message,
        line=first.line,
        code=code[:200],
        mend=last.text,
    )
