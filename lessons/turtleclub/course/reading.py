"""Read the lessons' Markdown into the model. Only tags and numbers count, no words.

docs/writing-lessons.md describes the format.
"""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from turtleclub import places
from turtleclub.course import edits
from turtleclub.course.model import (
    EXERCISE,
    GAMES,
    KINDS,
    WRITE,
    Fault,
    Lesson,
    Page,
    Period,
    Section,
    Task,
)
from turtleclub.messages import tr

TAG = re.compile(r"<!-- *([a-z]+): *(\S+) *--> *")
OTHER_TAGS = "period goal write needs tick file solution question starter exit key"
MARKS = "note", "slide"  # These may stand under a heading many times.
TAGS = {*OTHER_TAGS.split(), *MARKS, *[kind.tag for kind in KINDS]}
RECIPE = re.compile(r"^```check\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NUMBERED = re.compile(r"(\d+)\. *(.+?) *(★+) *")


def page(game: str, name: str) -> Page:
    """Return a page of a lesson. One that this copy has not got is empty."""
    if own := places.own_course():
        return _with_own(game, name, own)
    return _ours(places.LESSONS / game / f"{name}.md")


@cache
def _with_own(game: str, name: str, own: Path) -> Page:
    ours = _ours(places.LESSONS / game / f"{name}.md")
    if not game:
        return read(own / f"{name}.md") if ours == Page() else ours
    if name not in ("exercises", "solutions"):
        return ours
    added = [_own(game, it) for it in read(own / game / "exercises.md").sections]
    if name == "solutions":
        solved = [solution for _, solution in added if solution.text]
        return replace(ours, sections=(*ours.sections, *solved))
    tasks = [
        at for at, it in enumerate(ours.sections) if NUMBERED.fullmatch(it.heading)
    ]
    before, after = ours.sections[: tasks[-1] + 1], ours.sections[tasks[-1] + 1 :]
    return replace(ours, sections=(*before, *[task for task, _ in added], *after))


def _own(game: str, section: Section) -> tuple[Section, Section]:
    """Part a teacher's exercise into what a pupil reads, and its solution."""
    if game not in GAMES:
        raise section.fault(tr("Only the four games can have exercises of your own."))
    if EXERCISE.tag not in section.tags:
        raise section.fault(tr("Put a tag such as <!-- exercise: zero --> under this."))
    if not (recipe := RECIPE.search(section.text)):
        raise section.fault(tr("This exercise has no ```check block."))
    text = edits.BLOCK.sub("", RECIPE.sub("", section.text))
    blocks = "".join(f"\n{it[0]}\n" for it in edits.BLOCK.finditer(section.text))
    return (
        replace(section, text=text, tags={**section.tags, "recipe": recipe[1] or " "}),
        replace(section, text=blocks, tags={"solution": section.tags[EXERCISE.tag]}),
    )


def forget() -> None:
    """Read a teacher's own pages afresh."""
    for cached in _with_own, lesson:
        cached.cache_clear()


@cache
def _ours(path: Path) -> Page:
    return read(path)


def read(path: Path) -> Page:
    if not path.exists():
        return Page()
    try:
        return parse(path.read_text("utf-8-sig"), path)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Fault(path, line, tr("This page is not saved as UTF-8.")) from None


def parse(markdown: str, path: Path = Path("page.md")) -> Page:
    lines, fenced = markdown.splitlines(True), False
    starts: list[int] = []
    tags: list[dict[str, str]] = [{}]
    for index, line in enumerate(lines):
        if line.startswith("```"):
            fenced = not fenced
        elif fenced:
            continue
        elif line.startswith("## "):
            starts.append(index)
            tags.append({})
        elif tag := TAG.fullmatch(line.rstrip("\n")):
            if tag[1] not in TAGS:
                raise Fault(
                    path, index + 1, tr("There is no tag called {name}.", name=tag[1])
                )
            if tag[1] in tags[-1] and tag[1] not in MARKS:
                twice = tr(
                    "This is a second {name} tag under one ## heading.", name=tag[1]
                )
                raise Fault(path, index + 1, twice)
            tags[-1][tag[1]] = tag[2]
    head, *ends = [*starts, len(lines)]
    sections = [
        Section(path, at + 1, lines[at][3:].strip(), "".join(lines[at + 1 : end]), own)
        for at, end, own in zip(starts, ends, tags[1:], strict=True)
    ]
    return Page("".join(lines[:head]), tuple(sections))


@cache
def lesson(game: str) -> Lesson:
    found = Lesson([], [], [])
    for name in "build", "exercises":
        period = Period(0, [])
        for section in page(game, name).sections:
            if "period" in section.tags:
                number = _next(section, "period", len(found.periods))
                period = Period(number, [])
                found.periods.append(period)
            period.sections.append(section)
            if task := _task(game, section, found):
                (found.steps if task.kind.step else found.exercises).append(task)
    found.exercises.sort(key=lambda task: task.number)
    return found


def _task(game: str, section: Section, found: Lesson) -> Task | None:
    kinds = [kind for kind in KINDS if kind.tag in section.tags]
    numbered = NUMBERED.fullmatch(section.heading)
    if len(kinds) > 1:
        raise section.fault(tr("This heading has the tags of two tasks under it."))
    if not kinds:
        if numbered:
            raise section.fault(
                tr("This task has no tag, such as <!-- exercise: undo -->.")
            )
        return None
    kind, name = kinds[0], section.tags[kinds[0].tag]
    if kind.step:
        number = _next(section, kind.tag, len(found.steps))
        name = stored = f"{kind.tag}{number}"
        if function := section.tags.get("write"):
            kind, stored = WRITE, section.tags.get("tick", f"write-{function}")
        if stored in [step.stored for step in found.steps]:
            raise section.fault(tr("A second step for a function needs a tick tag."))
        return Task(game, name, kind, number, 0, section, stored)
    if not numbered:
        raise section.fault(
            tr("Head this task with a number and stars: ## 7. Title ★★.")
        )
    if not re.fullmatch("[a-z][a-z0-9-]*", name):
        raise section.fault(
            tr("The name {name} may have only a to z, digits and -.", name=name)
        )
    if section.tags.get("needs", "0") not in map(str, range(len(found.steps) + 1)):
        raise section.fault(tr("A needs tag must have the number of a step."))
    number, stars = int(numbered[1]), len(numbered[3])
    for other in found.exercises:
        if other.number == number:
            raise section.fault(
                tr(
                    "The number {number} is used for {name} too.",
                    number=number,
                    name=other.name,
                )
            )
        if other.name == name:
            raise section.fault(
                tr(
                    "The name {name} is used for {number} too.",
                    name=name,
                    number=other.number,
                )
            )
    stored = section.tags.get("tick", name)
    return Task(game, name, kind, number, stars, section, stored)


def _next(section: Section, tag: str, count: int) -> int:
    """Return the number in a tag. Steps and periods count up from 1."""
    if section.tags[tag] != str(count + 1):
        raise section.fault(
            tr(
                "This must be {tag} {count}, not {name}.",
                tag=tag,
                count=count + 1,
                name=section.tags[tag],
            )
        )
    return count + 1
