"""A period's slides, as one run of the lesson's own text. slides.js cuts it up."""

import re

from turtleclub import course
from turtleclub.builders.pages import questions
from turtleclub.course import Period, Section
from turtleclub.course.questions import on as questions_on

PICTURE = re.compile(r"^!\[.*\)$", re.MULTILINE)
ONWARD = re.compile(r"^<!-- note: onward -->\n.*", re.MULTILINE)
ANSWER = "Right answer: {}\n\nWhat goes wrong: {}"


def markdown(game: str, period: Period) -> str:
    """Join a period's parts: the pupils' pages, its questions and its plan."""
    first, *rest = period.sections
    exercises = [t for t in course.exercises(game) if t.section in rest]
    body = f"## {period.title}\n{_linked(first.text, first)}"
    for section in rest:
        # Keep the first exercise, to do together. Pupils choose the rest from a list.
        if section not in [task.section for task in exercises[1:]]:
            body += _linked(section.markdown, section)
        if exercises and section is exercises[0].section:
            titles = "".join(f"{task.section.heading}\n" for task in exercises)
            body += f'## The exercises\n\n<div class="menu">\n\n{titles}\n</div>\n\n'
    # The class sees these pages together, before it starts to work.
    if period.number == 1:
        body = _lowered(game, "README") + body
    if exercises:
        body = _lowered(game, "tour") + body
    plans = course.page(game, "teacher").tagged("period")
    plan = [it for it in plans if it.tags["period"] == str(period.number)]
    return "\n\n".join(
        [
            f"# {first.heading}",
            *PICTURE.findall(course.page(game, "README").markdown)[:1],
            _note("".join(_linked(section.text, section) for section in plan)),
            _question(game, "starter", period),
            ONWARD.sub("", body),
            _question(game, "exit", period),
        ]
    )


def _linked(text: str, section: Section) -> str:
    """A link to a heading leads back to the page that the text came from."""
    return text.replace("](#", f"]({section.path.name}#")


def _lowered(game: str, name: str) -> str:
    text = course.page(game, name).markdown.replace("](#", f"]({name}.md#")
    return f"#{text}\n" if text else ""


def _question(game: str, tag: str, period: Period) -> str:
    return "".join(
        questions.section(each, feedback=False)
        + _note(ANSWER.format(*questions.answer(each)))
        for each in questions_on(course.page(game, "questions"))
        if each.section.tags.get(tag) == str(period.number)
    )


def _note(text: str) -> str:
    return f"<details><summary>Notes</summary>\n\n{text}\n\n</details>\n\n"
