"""Code as HTML: in color, with the lines that an edit changes marked."""

from collections.abc import Collection
from difflib import SequenceMatcher
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from turtleclub.messages import tr

COPY = (
    '<button class="copy" type="button" data-done="{}" data-failed="{}" '
    "hidden>{}</button>"
)


def plain(text: str) -> str:
    return f'<pre tabindex="0"><code>{escape(text)}</code></pre>\n'


def python(code: str, kind: str = "", marked: Collection[int] = ()) -> str:
    """Return a listing. Marked lines count as taken out if its kind is "old"."""
    colored = highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    lines = []
    for number, line in enumerate(colored.split("\n")[: code.count("\n")]):
        tag = "span" if number not in marked else "del" if kind == "old" else "ins"
        lines.append(f'<{tag} class="line">{line}\n</{tag}>')
    body = "".join(lines)
    return f'<pre class="python {kind}" tabindex="0"><code>{body}</code></pre>\n'


def old(code: str, replacement: str) -> str:
    marked = _changed(code, replacement)[0]
    return _labelled(
        "old", tr("Old code"), tr("Find this"), python(code, "old", marked)
    )


def new(code: str, replaced: str, may_copy: bool) -> str:
    marked = _changed(replaced, code)[1]
    what = tr("Make it look like this") if replaced else tr("Type this")
    if not code:
        return _labelled("new", tr("New code"), tr("None. Delete the old code"), "")
    kind = "new copy" if may_copy else "new"
    if may_copy:
        what = tr("Read it, then copy it")
    return _labelled(kind, tr("New code"), what, python(code, "new", marked))


def rung(code: str) -> str:
    """Return a whole function, to go in place of the pupil's."""
    return _labelled(
        "rung", tr("Help"), tr("It takes the place of yours"), python(code)
    )


def _labelled(kind: str, label: str, what: str, listing: str) -> str:
    words = map(escape, [tr("Copied"), tr("Select it yourself"), tr("Copy")])
    button = f" {COPY.format(*words)}" if kind in ("new copy", "rung") else ""
    caption = f"<figcaption><b>{escape(label)}</b> {escape(what)}{button}</figcaption>"
    return f'<figure class="edit {kind}">{caption}{listing}</figure>\n'


def _changed(before: str, after: str) -> tuple[set[int], set[int]]:
    """Return the numbers of the lines that go, and of those that come."""
    first, second = before.split("\n")[:-1], after.split("\n")[:-1]
    gone, come = set(range(len(first))), set(range(len(second)))
    for i, j, size in SequenceMatcher(None, first, second, False).get_matching_blocks():
        gone -= set(range(i, i + size))
        come -= set(range(j, j + size))
    return gone, come
