"""The texts in a page's Markdown, as translate-toolkit cuts them: one a paragraph."""

import io
import re
from collections.abc import Callable
from html import escape
from typing import Any

from turtleclub import language
from turtleclub.course import Page, questions
from turtleclub.messages import in_lesson

FENCE = re.compile(r"(^```.*?^```$)", re.MULTILINE | re.DOTALL)
SUMMARY = re.compile(r"<summary>([^<>]+)(?=</summary>)")  # The toolkit skips HTML.
EXAMPLE = (
    "```python\n"  # Such code is in nobody's file, so its comments are lesson text.
)
COMMENT = re.compile(r"(?<=^# ).+|(?<=  # ).+", re.MULTILINE)
NOT_WORDS = re.compile(r"`[^`]*`|\{\d+\}")
KEY = "key"  # The title of a link to a key. Nobody reads it.
# A code host needs a label above an edit. Here each listing has a caption of its own.
LABEL = re.compile(r"^\*[^*\n]+\*$(?=\s*^```python (?:old|new)\b)", re.MULTILINE)


def translated(markdown: str) -> str:
    """A paragraph that has no translation, as it is worded today, stays English."""
    markdown = LABEL.sub("", markdown)
    if language.current() == language.ENGLISH:
        return markdown
    parts = FENCE.split(markdown)
    parts[::2] = [
        _parsed(SUMMARY.sub(_summary, part), _one).filesrc for part in parts[::2]
    ]
    parts[1::2] = [
        COMMENT.sub(lambda it: _one(it[0]), part) if part.startswith(EXAMPLE) else part
        for part in parts[1::2]
    ]
    return "\n".join(parts).strip()


def texts(markdown: str) -> list[str]:
    found = []
    for at, part in enumerate(FENCE.split(LABEL.sub("", markdown))):
        if at % 2 == 0:
            found += [unit.source for unit in _parsed(part, str).units]
            found += SUMMARY.findall(part)
        elif part.startswith(EXAMPLE):
            found += COMMENT.findall(part)
    return list(filter(_has_words, found))


def texts_on(page: Page) -> list[str]:
    """A question is shown in parts, so it is translated in those."""
    asked = {each.section: each for each in questions.on(page)}
    parts = [page.head]
    for section in page.sections:
        if not (question := asked.get(section)):
            parts.append(section.markdown)
            continue
        parts += (
            f"## {section.heading}",
            question.prompt,
            f"{EXAMPLE}{question.code}```",
        )
        parts += [text for it in question.choices for text in (it.words, it.reason)]
        parts += [why for _, _, why in question.rules]
    return [text for part in parts for text in texts(part)]


def _has_words(text: str) -> bool:
    return text != KEY and bool(re.search(r"[^\W\d_]{2}", NOT_WORDS.sub("", text)))


def _one(text: str) -> str:
    return in_lesson(text) if _has_words(text) else text


def _summary(found: re.Match[str]) -> str:
    """The playground notes an opened hint by its English name."""
    return f'<summary data-english="{escape(found[1])}">{_one(found[1])}'


def _parsed(markdown: str, change: Callable[[str], str]) -> Any:
    from translate.storage.markdown import MarkdownFile  # English pages need none.

    return MarkdownFile(io.BytesIO(markdown.encode()), change)
