"""A period's slides: its questions, and the parts of its pages that are marked."""

import re

from turtleclub import course
from turtleclub.builders.pages import questions
from turtleclub.course import Period, Section
from turtleclub.course.questions import on as questions_on
from turtleclub.messages import looked_up, tr

PICTURE = re.compile(r"^!\[.*\)$", re.MULTILINE)
MARK = re.compile(r"^<!-- slide: (new|more|end) -->\n", re.MULTILINE)
BELOW = re.compile(r"\n+# --- .* ---(?=\n```)")  # It only shows where new code goes.


def markdown(game: str, period: Period) -> str:
    """Each heading begins a slide. What is folded goes into its notes."""
    body = "".join(map(_marked, period.sections))
    exercises = [t for t in course.exercises(game) if t.section in period.sections]
    if exercises:
        titles = "".join(f"{looked_up(task.section.heading)}\n" for task in exercises)
        menu = f'## {tr("The exercises")}\n\n<div class="menu">\n\n{titles}\n</div>\n\n'
        body = "".join(map(_marked, course.page(game, "tour").sections)) + menu + body
    plans = course.page(game, "teacher").tagged("period")
    plan = [it for it in plans if it.tags["period"] == str(period.number)]
    return "\n\n".join(
        [
            f"# {period.sections[0].heading}",
            *PICTURE.findall(course.page(game, "README").markdown)[:1],
            _note("".join(_linked(section.text, section) for section in plan)),
            _question(game, "starter", period),
            body,
            _question(game, "exit", period),
        ]
    )


def _marked(section: Section) -> str:
    _, *parts = MARK.split(_linked(section.text, section))
    found = ""
    for mark, text in zip(parts[::2], parts[1::2], strict=True):
        if mark == "new" and text.lstrip().startswith("### "):
            found += text.replace("### ", "## ", 1)
        elif mark == "new":
            found += f"## {section.heading}\n{text}"
        elif mark == "more":
            found += text
    return BELOW.sub("", found) + "\n"


def _linked(text: str, section: Section) -> str:
    """A link to a heading leads back to the page that the text came from."""
    return text.replace("](#", f"]({section.path.name}#")


def _question(game: str, tag: str, period: Period) -> str:
    return "".join(
        questions.section(each, feedback=False)
        + _note(_answer(*questions.answer(each)))
        for each in questions_on(course.page(game, "questions"))
        if each.section.tags.get(tag) == str(period.number)
    )


def _answer(right: str, wrong: str) -> str:
    return f"{tr('Right answer')}: {right}\n\n{tr('What goes wrong')}: {wrong}"


def _note(text: str) -> str:
    return f"<details><summary>Notes</summary>\n\n{text}\n\n</details>\n\n"
