"""What a teacher's own course changes on the front page and the teacher's."""

import re
from itertools import groupby
from urllib.parse import quote

from turtleclub import course, places
from turtleclub.builders.pages.markdown import anchor
from turtleclub.builders.pages.prose import translated
from turtleclub.course import reading
from turtleclub.messages import in_lesson

PLANS = re.compile(r"(?m)^\| \[[^]]+\]\((\w+)/teacher\.md\) \| (.*?) \|(.*)\n")


def names() -> list[str]:
    folder = places.own_course()
    return (
        sorted({path.stem for path in folder.glob("*.md")} - {"README"})
        if folder
        else []
    )


def markdown(name: str) -> str:
    """Return a page, if it is not the one that we wrote."""
    if not (folder := places.own_course()):
        return ""
    if name == "README":
        head = reading.read(folder / "README.md").markdown or "# Turtle Club\n"
        help_ = course.page("", name).sections[-1].markdown
        return f"{head}\n{_links(False)}\n{_periods()}\n{help_}"
    if name == "teacher":
        text = course.page("", name).markdown
        rows = {row[1]: row for row in PLANS.finditer(text)}
        kept = "".join(_plans(rows[game]) for game in course.taught())
        text = text.replace("".join(row[0] for row in rows.values()), kept)
        return f"{text}\n{_links(True)}"
    return ""


def _links(for_teacher: bool) -> str:
    return "".join(
        f"- [{in_lesson(course.page('', name).title) or name}]({quote(name)}.md)\n"
        for name in names()
        if name.startswith("teacher") == for_teacher
    )


def _plans(row: re.Match[str]) -> str:
    numbers = [period.number for period in course.periods(row[1])]
    links = enumerate(translated(row[2]).split(" · "), 1)
    return row[0].replace(row[2], " · ".join(it for at, it in links if at in numbers))


def _periods() -> str:
    text = ""
    for game, group in groupby(course.schedule(), lambda pair: pair[0]):
        text += f"\n## [{course.title(game)}]({game}/README.md)\n\n"
        for _, period in group:
            first = period.sections[0]
            address = f"{game}/{first.path.name}#{anchor(first.heading)}"
            text += f"- [{in_lesson(first.heading)}]({address})\n"
    return text
