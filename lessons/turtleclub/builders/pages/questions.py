"""Questions as a pupil sees them, and their key."""

import io
from contextlib import redirect_stdout
from html import escape
from string import ascii_uppercase as LETTERS

from turtleclub.builders.pages.markdown import PARSER, TEMPLATES
from turtleclub.builders.pages.prose import translated
from turtleclub.course import Page, questions
from turtleclub.course.questions import Question
from turtleclub.messages import in_lesson, joined, tr
from turtleclub.paper import Paper
from turtleclub.paper.svg import svg

# A thick pen shows from the back of a room.
SMALL_WINDOW = (
    "import turtle; turtle.setup(240, 240); turtle.speed(0)\n"
    "turtle.hideturtle(); turtle.pensize(6)\n"
)


def run(code: str) -> tuple[str, Paper]:
    """Return what some code prints, with the name of its error, and what it draws."""
    paper, printed = Paper(), io.StringIO()
    with redirect_stdout(printed):
        try:
            paper.run(SMALL_WINDOW + code)
        except Exception as error:
            print(type(error).__name__)
    return " ".join(printed.getvalue().split()), paper


def _picture(code: str, words: str) -> str:
    label = f'<svg role="img" aria-label="{escape(words)}" '
    return svg(run(code)[1]).replace("<svg ", label, 1).replace("\n", "")


def _wanted(question: Question) -> str:
    """Return the code whose drawing a pupil should aim at, if there is one."""
    if question.kind not in ("slip", "order") or "print(" in question.code:
        return ""
    return next((it.code for it in question.choices if it.right), question.code)


def section(question: Question, feedback: bool) -> str:
    """Return a question as Markdown for a pupil. On paper it shows no answer."""
    html = TEMPLATES.get_template("question.html").render(
        question=question,
        feedback=feedback,
        letters=LETTERS,
        lines=question.code.splitlines(),
        inline=lambda text: PARSER.renderInline(translated(text)),
        translated=translated,
        picture=_picture,
        wanted=_wanted(question),
    )
    fence = "python file" if question.kind == "slip" else "python"
    code = "" if question.kind == "order" else f"```{fence}\n{question.code}```\n\n"
    parts = f"## {question.section.heading}", question.prompt, f"{code}{html}"
    key = f' data-question="{question.key}"' * bool(feedback and question.key)
    return "\n\n".join([f'<section class="question"{key}>', *parts, "</section>", ""])


def answer(question: Question) -> tuple[str, str]:
    """Return the right answer with its reason, and what is wrong with the others."""
    if question.kind == "order":
        mixed = question.mixed
        order = ", ".join(LETTERS[mixed.index(number)] for number in sorted(mixed))
        free = len(question.rules) < len(mixed) - 1
        also = tr("Any order that does the same is right too.") if free else ""
        why = joined(*[translated(why) for _, _, why in question.rules])
        return joined(f"**{order}.**", also), why
    reasons: dict[bool, list[str]] = {True: [], False: []}
    for letter, choice in zip(LETTERS, question.choices, strict=False):
        reasons[choice.right].append(f"**{letter}.** {translated(choice.reason)}")
    return " ".join(reasons[True]), " ".join(reasons[False])


def sheet(page: Page, feedback: bool) -> str:
    """Return a page with each of its questions as a pupil sees it."""
    asked = {each.section: section(each, feedback) for each in questions.on(page)}
    shown = [each for each in page.sections if "key" not in each.tags]
    return page.head + "".join(asked.get(each, each.markdown) for each in shown)


def key(page: Page) -> str:
    advice = "".join(each.text for each in page.tagged("key"))
    heads = " | ".join([tr("Question"), tr("Right answer"), tr("What goes wrong")])
    title = tr("Key: {title}", title=in_lesson(page.title))
    rows = [
        f"| {in_lesson(each.section.heading)} | {' | '.join(answer(each))} |\n"
        for each in questions.on(page)
    ]
    return f"# {title}\n\n| {heads} |\n|---|---|---|\n{''.join(rows)}\n{advice}"
