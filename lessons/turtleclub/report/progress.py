"""Where each pupil stands, what they should do next, and what to go over."""

import re
from collections import Counter
from typing import NamedTuple

from turtleclub import course
from turtleclub.course import plan, questions
from turtleclub.course.questions import Question
from turtleclub.messages import N_, in_lesson, joined, tr
from turtleclub.report.results import Mark, Mistake, Report, Row, Slip
from turtleclub.report.safe_text import clean

BEHIND, ON_TRACK, AHEAD = N_("behind"), N_("on track"), N_("ahead")
NOTHING = N_("no hand-in")
LETTERS = "ABCDEF"


class Answer(NamedTuple):
    question: Question
    words: str
    is_right: bool
    reason: str


def title(taught: plan.Taught) -> str:
    game, period = taught
    return tr(
        "{game}, period {number}: {title}",
        game=course.title(game),
        number=period.number,
        title=period.title,
    )


def _steps(game: str, period: course.Period) -> list[course.Task]:
    return [step for step in course.steps(game) if step.section in period.sections]


def standing(row: Row, taught: plan.Taught) -> str:
    """Earlier steps may have been given. So may this period's, but not all of them."""
    game, period = taught
    if not row.source:
        return NOTHING
    own, exercises = _steps(game, period), row.done(course.exercises(game))
    due = [it for it in course.steps(game) if own and it.number <= own[-1].number]
    passed = Mark.DONE, Mark.HANDED_OUT
    missing = [it for it in due if course.is_taught(it) and row.mark(it) not in passed]
    if missing or (own and not row.done(own)) or exercises < period.goal:
        return BEHIND
    later = course.schedule()[course.schedule().index(taught) + 1 :]
    has_more = any(row.done(_steps(*each)) for each in later)
    return AHEAD if has_more or exercises > period.goal else ON_TRACK


def standings(report: Report) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {it: [] for it in (BEHIND, ON_TRACK, AHEAD, NOTHING)}
    for row in report.rows if report.period else []:
        assert report.period
        found[standing(row, report.period)].append(row.name)
    return found


def answers(row: Row, taught: plan.Taught | None) -> list[Answer]:
    """Return a pupil's first answers: to one period's questions, or to all."""
    found = []
    for game in [taught[0]] if taught else course.taught():
        for question in questions.on(course.page(game, "questions")):
            given = row.noted.get(f"answer/{question.key}")
            if not given or (
                taught and not question.key.endswith(f"/{taught[1].number}")
            ):
                continue
            if choice := dict(zip(LETTERS, question.choices, strict=False)).get(given):
                words, why = in_lesson(choice.words), in_lesson(choice.reason)
                found.append(Answer(question, words, choice.right, why))
            elif given in ("right", "wrong") and question.rules:
                why = joined(*[in_lesson(why) for _, _, why in question.rules])
                found.append(
                    Answer(
                        question,
                        tr("A right order" if given == "right" else "A wrong order"),
                        given == "right",
                        why,
                    )
                )
    return found


def help_taken(row: Row) -> dict[course.Task, list[str]]:
    found: dict[course.Task, list[str]] = {}
    for task in [task for game in course.LESSONS for task in course.in_order(game)]:
        start = f"help/{task.key}/"
        opened = sorted(it[len(start) :] for it in row.noted if it.startswith(start))
        taken = [
            tr("opened {name}", name=clean(in_lesson(it))[:40]) for it in opened[:6]
        ]
        if row.mark(task) is Mark.HANDED_OUT and course.is_taught(task):
            taken.append(tr("took our code"))
        if taken:
            found[task] = taken
    return found


def next_task(row: Row, taught: plan.Taught | None) -> course.Task | None:
    """Return the first open task of the period's lesson, or of the pupil's last one."""
    games = course.taught()
    begun = (
        taught[0] if taught else [games[0], *filter(row.games.__contains__, games)][-1]
    )
    for game in games[games.index(begun) :]:
        briefs = {task.brief for task in row.marks if task.game == game}
        tasks = [
            task
            for task in filter(course.is_taught, course.in_order(game))
            if row.mark(task) not in (Mark.DONE, Mark.HANDED_OUT)
            and (task.brief in briefs or not briefs)
        ]
        if tasks:
            # A step comes first, and then what has been tried.
            return min(
                tasks, key=lambda it: not it.kind.step and row.mark(it) != Mark.TRIED
            )
    return None


def go_over(report: Report) -> list[Mistake]:
    """Return the three things that most pupils got wrong, with no name in them."""
    assert report.period
    found = report.mistakes(report.period[0])
    wrong = [
        (row.name, it)
        for row in report.rows
        for it in answers(row, report.period)
        if not it.is_right
    ]
    for question in {it.question.key: it.question for _, it in wrong}.values():
        own = [(name, it) for name, it in wrong if it.question.key == question.key]
        times = Counter(it.words for _, it in own)
        usual = max((it for _, it in own), key=lambda it: times[it.words])
        said = [
            in_lesson(" ".join(question.prompt.split())),
            tr("Wrong answer: {words}. {why}", words=usual.words, why=usual.reason),
        ]
        for choice in [it for it in question.choices if it.right]:
            words, why = in_lesson(choice.words), in_lesson(choice.reason)
            said.append(tr("Right answer: {words}. {why}", words=words, why=why))
        heading = in_lesson(question.section.heading)
        slip = Slip(heading, "\n".join(said).replace("`", ""), code=question.code)
        who = [name for name, _ in own]
        found.append(Mistake(slip.title, who, slip, times[usual.words]))
    parts = {
        part for row in report.rows for part in re.findall(r"[^\W\d_]{2,}", row.name)
    }
    names = re.compile(
        rf"(?<![A-Za-z])({'|'.join(sorted(parts, key=len)[::-1]) or '$^'})(?![a-z])"
    )

    def nameless(it: Mistake) -> Mistake:
        message, code = (
            names.sub("...", text) for text in (it.example.message, it.example.code)
        )
        return it._replace(example=Slip(it.title, message, code=code))

    return [nameless(it) for it in sorted(found, key=lambda it: -len(it.pupils))[:3]]
