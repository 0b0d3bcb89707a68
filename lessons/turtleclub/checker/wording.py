"""Put a verdict into words. In English they are plain ASCII, for every shell."""

from dataclasses import fields, is_dataclass
from typing import Any

from turtleclub import course
from turtleclub.checker.verdict import Outcome, Status, Verdict
from turtleclub.course import Task
from turtleclub.messages import Message, joined, looked_up, say, tr

HAND_IN = say("To hand it in, press F5 on save_work.py. Or type: turtleclub save")


def in_words(value: object) -> Any:
    """Return a verdict, or a part of one, as plain data for the playground to show."""
    if isinstance(value, Message):
        return value.words
    if isinstance(value, list | tuple):
        return list(map(in_words, value))
    if is_dataclass(value):
        return {it.name: in_words(getattr(value, it.name)) for it in fields(value)}
    return value


def heading(task: Task) -> str:
    if task.kind.step:
        return looked_up(task.section.heading)
    return f"{task.number}. {task.title} {'*' * task.stars}"


def describe(
    verdict: Verdict, file_name: str, shown: list[Outcome] | None = None
) -> str:
    """`shown` is the checklist, if more is known than this verdict says."""
    warnings = [f"{tr('Watch out!')}\n{warning}" for warning in verdict.warnings]
    if verdict.problem:
        return "\n\n".join(_failure(verdict, file_name, warnings))
    runs = tr("{file} runs.", file=file_name)
    if verdict.game in course.GAMES:
        runs = joined(runs, tr("It is {game}.", game=course.title(verdict.game)))
    if not verdict.game:
        result = _own_program()
    elif len(verdict.outcomes) == 1:
        result = _one(verdict.game, verdict.outcomes[0])
    else:
        result = _checklist(verdict.game, verdict.outcomes, shown or verdict.outcomes)
    return "\n\n".join([runs, *warnings, result])


def _failure(verdict: Verdict, file_name: str, warnings: list[str]) -> list[str]:
    if verdict.problem and verdict.problem.unchecked:
        first = tr("I could not check {file}.", file=file_name)
    elif verdict.outcomes:
        first = tr("{file} starts, but goes wrong.", file=file_name)
    else:
        first = tr("{file} does not run yet.", file=file_name)
    parts = [first, str(verdict.problem), *warnings]
    done = [course.find(verdict.game, it.name) for it in verdict.outcomes if it.done]
    # Steps and exercises have the same numbers, so only one sort is named.
    if named := [task for task in done if not task.kind.step] or done:
        parts.append(
            tr("Mend that first. These are still done: {named}.", named=_numbers(named))
        )
    return parts


def _own_program() -> str:
    game = course.GAMES[0]
    step = course.steps(game)[0]
    exercise = next(task for task in course.exercises(game) if task.kind.shared)
    project = course.exercises(course.PROJECT)[0]
    return tr(
        "It is a program of your own, so I have no tasks to check.\n"
        "Is it for a lesson? Then add one line that says so, such as:\n"
        "    {step:24} for the build steps\n"
        "    {exercise:24} for the exercises\n"
        "    {project:24} for your own game",
        step=course.line_for(step),
        exercise=course.line_for(exercise),
        project=course.line_for(project),
    )


def _ends_a_project(game: str, name: str) -> bool:
    last = {task.brief: task.name for task in course.exercises(game)}
    return game == course.PROJECT and name in last.values()


def _one(game: str, outcome: Outcome) -> str:
    title = heading(course.find(game, outcome.name))
    if outcome.done:
        said = f"{title}\n{tr('Done. Well done!')}"
        rest = tr("When all four milestones are done, your project is finished.")
        return said + f"\n{rest}\n{HAND_IN}" * _ends_a_project(game, outcome.name)
    if outcome.status is Status.UNCHECKED:
        return f"{title}\n{joined(tr('I could not check this.'), outcome.message)}"
    said = f"{title}\n{joined(tr('Not yet.'), outcome.message)}"
    if not (outcome.scene and outcome.scene.moves[1:]):
        return said
    moves = [f"  {it.words}".replace("\n", "\n  ") for it in outcome.scene.moves]
    return "\n".join([said, "", tr("What I did:"), *moves])


def _checklist(game: str, own: list[Outcome], shown: list[Outcome]) -> str:
    """Say where the pupil is, and which task to try next."""
    # The advice is about this file, which a rule changed elsewhere leaves as it is.
    pairs = zip(shown, own, strict=True)
    advised = [each for each, here in pairs if here.done or not each.done]
    # A step keeps its tick, but if it has broken since, no later one can work.
    for each, here in zip(shown, own, strict=True):
        task = course.find(game, here.name)
        builds = task.kind.in_order or task.kind.step
        why = here.problem or (
            task.function and here.status is Status.TRIED and here.message
        )
        if each.done and not here.done and builds and why:
            broken = tr(
                "Your ticks are safe. But something has broken, so mend it first."
            )
            return f"{progress(game, shown)}\n{broken}\n{why}"
    return f"{progress(game, shown)}\n{_what_next(game, advised)}"


def progress(game: str, outcomes: list[Outcome]) -> str:
    """Sum up what is done, in a line for the steps and one for the other tasks."""
    pairs = [(course.find(game, outcome.name), outcome) for outcome in outcomes]
    others = tr("Milestones" if game == course.PROJECT else "Exercises")
    lines = []
    for title, step in (tr("Steps"), True), (others, False):
        if group := [pair for pair in pairs if pair[0].kind.step == step]:
            done = [task for task, outcome in group if outcome.done]
            some = "{kind}: {n} of {all} done ({numbers})."
            blanks = {"kind": title, "all": len(group), "numbers": _numbers(done)}
            lines.append(
                tr(some if done else "{kind}: 0 of {all} done.", n=len(done), **blanks)
            )
    unchecked = [pair for pair in pairs if pair[1].status is Status.UNCHECKED]
    for task, outcome in unchecked[:1]:
        one = "I could not check {task}."
        more = "I could not check {task}, or {n} more."
        said = tr(
            more if unchecked[1:] else one, task=heading(task), n=len(unchecked) - 1
        )
        lines.append(joined(said, outcome.message))
    return "\n".join(lines)


def _numbers(tasks: list[Task]) -> str:
    return ", ".join(str(task.number) for task in tasks)


def _what_next(game: str, outcomes: list[Outcome]) -> str:
    pairs = [(course.find(game, outcome.name), outcome) for outcome in outcomes]
    left = [pair for pair in pairs if not pair[1].done]
    if not left:
        finished = f"{tr('Your project is finished.')}\n{HAND_IN}"
        return joined(tr("Well done!"), finished * (game == course.PROJECT))
    if any(task.kind.new_rules and outcome.done for task, outcome in pairs):
        return tr("This file has its own rules. Do the rest in {game}.py.", game=game)
    # An error comes first. Then comes what can be done in this very file.
    task, outcome = min(
        left,
        key=lambda pair: (
            not pair[1].message,
            pair[1].status is Status.UNCHECKED,
            not (pair[0].kind.step or pair[1].problem),
            pair[0].kind.own_file,
        ),
    )
    text = tr("Try next: {task}", task=heading(task)) + f"\n{outcome.message}"
    if task.kind.new_rules:
        rule = "This changes a rule, so do it in its own file: {file}."
        text += "\n" + tr(rule, file=task.file_name)
    return text
