"""Which periods are taught, and in which order. A teacher's course.txt can say."""

import re
from dataclasses import replace
from functools import cache

from turtleclub import Refusal, places
from turtleclub.course.model import LESSONS, Fault, Page, Period, Section, Task
from turtleclub.course.reading import lesson
from turtleclub.messages import tr

FILE = "course.txt"
Taught = tuple[str, Period]


@cache
def schedule() -> list[Taught]:
    own = places.own_course()
    if not own or not (path := own / FILE).exists():
        return [(game, period) for game in LESSONS for period in lesson(game).periods]
    found: list[Taught] = []
    for at, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        if not (words := line.partition("#")[0].lower().replace(",", " ").split()):
            continue
        game, *numbers = words
        if game not in LESSONS:
            raise Fault(
                path,
                at,
                tr(
                    "{game!r} is not one of {names}.",
                    game=game,
                    names=", ".join(LESSONS),
                ),
            )
        periods = {str(period.number): period for period in lesson(game).periods}
        for number in numbers or periods:
            if number not in periods:
                has = tr(
                    "{game} has the periods 1 to {n}, but no {number!r}.",
                    game=game,
                    n=len(periods),
                    number=number,
                )
                raise Fault(path, at, has)
            if any(it.number >= int(number) for each, it in found if each == game):
                raise Fault(
                    path,
                    at,
                    tr("Name the periods of {game} once, and in order.", game=game),
                )
            found.append((game, periods[number]))
    if not found:
        raise Fault(path, 1, tr("This names no lesson."))
    return found


def taught() -> list[str]:
    if not places.own_course():
        return list(LESSONS)
    return list(dict.fromkeys(game for game, _ in schedule()))


def periods(game: str) -> list[Period]:
    return [period for each, period in schedule() if each == game]


def find_period(words: str) -> Taught:
    """Find a period by its place in the course or in a lesson: "11", or "tiles2"."""
    wanted = re.sub(r"[\W_]", "", words.lower())
    for place, (game, period) in enumerate(schedule(), 1):
        if wanted in (str(place), f"{game}{period.number}"):
            return game, period
    last = f"{schedule()[-1][0]}{schedule()[-1][1].number}"
    raise Refusal(
        tr(
            "This course has no period {words!r}. "
            "Give a number from 1 to {n}, or a name such as {last}.",
            words=words,
            n=len(schedule()),
            last=last,
        )
    )


def is_dropped(game: str, section: Section) -> bool:
    if not places.own_course():
        return False
    kept = [str(period.number) for period in periods(game)]
    for period in lesson(game).periods:
        if section in period.sections and "recipe" not in section.tags:
            return str(period.number) not in kept
    numbers = [section.tags.get(tag) for tag in ("period", "starter", "exit")]
    return any(number and number not in kept for number in numbers)


def is_taught(task: Task) -> bool:
    return task.game in taught() and not is_dropped(task.game, task.section)


def as_taught(game: str, page: Page) -> Page:
    """Return a page without what belongs to the periods that are dropped."""
    kept = [it for it in page.sections if not (game and is_dropped(game, it))]
    return replace(page, sections=tuple(kept))
