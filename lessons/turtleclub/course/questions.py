"""The questions on a page, as docs/writing-lessons.md describes them."""

import random
import re
from typing import NamedTuple

from turtleclub.course.model import Page, Section
from turtleclub.messages import tr

KINDS = "picture", "trace", "order", "slip"
CODE = re.compile(r"^```python\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
CHOICE = re.compile(r"^- \[([ x])\] (.+?)(?: <!-- (.+) => (.*?) ?-->)?\n  (.+)", re.M)
RULE = re.compile(r"^- (\d) \w+ (\d): (.+)", re.MULTILINE)


class Choice(NamedTuple):
    right: bool
    words: str
    code: str  # The question's code, with this choice's edit if it has one.
    reason: str


class Question(NamedTuple):
    section: Section
    kind: str
    prompt: str
    code: str
    choices: list[Choice]
    rules: list[tuple[int, int, str]]  # This line comes before that one, and why.

    @property
    def key(self) -> str:
        """Such as "tiles/exit/2". It is empty unless a period has this question."""
        tags, game = self.section.tags, self.section.path.parent.name
        return next(
            (f"{game}/{it}/{tags[it]}" for it in ("starter", "exit") if it in tags), ""
        )

    @property
    def mixed(self) -> list[int]:
        """Return the lines' numbers, from 1, in an order that breaks two rules."""
        numbers = list(range(1, self.code.count("\n") + 1))
        chance = random.Random(self.code)
        while len(self.broken(numbers)) < min(2, len(self.rules)):
            chance.shuffle(numbers)
        return numbers

    def broken(self, order: list[int]) -> list[str]:
        return [why for a, b, why in self.rules if order.index(a) > order.index(b)]


def on(page: Page) -> list[Question]:
    return list(map(_question, page.tagged("question")))


def _question(section: Section) -> Question:
    kind, fence = section.tags["question"], CODE.search(section.text)
    if kind not in KINDS:
        raise section.fault(
            tr("A question's kind is one of {names}.", names=", ".join(KINDS))
        )
    if not fence:
        raise section.fault(tr("This question has no python block."))
    code, rest = fence[1], section.text[fence.end() :]
    choices = []
    for mark, words, *edit, reason in CHOICE.findall(rest):
        old, new = (part.replace("\\n", "\n") for part in edit)
        if old and code.count(old) != 1:
            raise section.fault(
                tr("{old!r} is not in this code exactly once.", old=old)
            )
        edited = code.replace(old, new) if old else code
        choices.append(Choice(mark == "x", words, edited, reason))
    rules = [(int(a), int(b), why) for a, b, why in RULE.findall(rest)]
    prompt = re.sub(r"(?m)^<!--.*\n", "", section.text[: fence.start()]).strip()
    return Question(section, kind, prompt, code, choices, rules)
