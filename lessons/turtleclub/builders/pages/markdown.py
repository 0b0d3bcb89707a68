"""A lesson's Markdown as HTML. Its links still point where the Markdown's do."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from turtleclub import language, templates
from turtleclub.builders.pages import code_blocks, prose

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
FILES = Path(__file__).parent / "files"
TEMPLATES = templates.environment(FILES)
NOTE = re.compile(r"<!-- (?:note|slide): (\w+) -->\s*")
BOXED = "goal", "predict", "slip", "check"


@dataclass
class Text:
    html: str = ""
    title: str = ""
    contents: dict[str, str] = field(default_factory=dict)  # Headings by anchor.


def render(markdown: str, under: Mapping[str, str] | None = None) -> Text:
    """Render an English page in the user's language. The anchors stay English.

    `under` holds HTML to put below a heading, by its English words.
    """
    text, tokens, used = (
        Text(),
        PARSER.parse(prose.translated(markdown)),
        Counter[str](),
    )
    english = (
        tokens if language.current() == language.ENGLISH else PARSER.parse(markdown)
    )
    headings = (b for a, b in pairwise([*english]) if a.type == "heading_open")
    _listings(tokens)
    for index, token in enumerate(tokens):
        if token.type == "html_block" and (note := NOTE.fullmatch(token.content)):
            if note[1] in BOXED:
                for paragraph in tokens[index + 1 : index + 2]:
                    paragraph.attrSet("class", f"note {note[1]}")
            token.content = ""
        elif token.type == "heading_open":
            inline = next(headings, tokens[index + 1])
            words = _words(tokens[index + 1])
            # The same anchors as on GitHub, so that one link serves both.
            name = re.sub(r"[^\w -]", "", _words(inline).lower()).replace(" ", "-")
            anchor = f"{name}-{used[name]}" if used[name] else name
            used[name] += 1
            token.attrSet("id", anchor)
            if token.tag == "h1":
                text.title = text.title or words
            elif token.tag == "h2":
                text.contents[anchor] = words
            if extra := (under or {}).get(inline.content):
                tokens[index + 2] = _html(f"</{token.tag}>\n{extra}\n")
    text.html = _finish(PARSER.renderer.render(tokens, PARSER.options, {}))
    return text


def anchor(heading: str) -> str:
    """Return the id that a heading gets, if it is the first of its name."""
    return next(iter(render(f"## {heading}").contents))


def _words(inline: Token) -> str:
    return "".join(part.content for part in inline.children or [])


def _html(content: str) -> Token:
    return Token("html_block", "", 0, content=content)


def _role(block: Token) -> str:
    return block.info.removesuffix(" copy")


def _listings(tokens: list[Token]) -> None:
    """Put a finished listing in the place of each code block."""
    blocks = [(i, t) for i, t in enumerate(tokens) if t.type in ("fence", "code_block")]
    for at, (index, block) in enumerate(blocks):
        language, _, kind = _role(block).partition(" ")
        if language != "python":
            html = code_blocks.plain(block.content)
        elif kind == "old":
            partner = next(t for _, t in blocks[at:] if _role(t) == "python new")
            html = code_blocks.old(block.content, partner.content)
        elif kind == "help":
            html = code_blocks.rung(block.content)
        elif kind == "new":
            edits = [t for _, t in blocks[:at] if _role(t).endswith((" old", " new"))]
            paired = edits and edits[-1].info == "python old"
            old = edits[-1].content if paired else ""
            html = code_blocks.new(block.content, old, block.info.endswith(" copy"))
        else:
            html = code_blocks.python(block.content, escape(kind))
        tokens[index] = _html(html)


def _finish(html: str) -> str:
    html = re.sub(r"(★+)</h2>", r'<span class="stars">\1</span></h2>', html)
    # A wide table scrolls by itself, and the keyboard can reach it to do so.
    html = html.replace("<table>", '<div class="table" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>")
    return re.sub(r"<th( [^>]*)?></th>", "<td></td>", html)
