"""Mark every pupil's work, several pupils at a time."""

import os
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from turtleclub import course
from turtleclub.checker.verdict import Verdict
from turtleclub.messages import tr
from turtleclub.report import findings, handin, own_lines, stage
from turtleclub.report.checking import Checkers
from turtleclub.report.findings import Finding
from turtleclub.report.handin import HandIn, Place, Script, Version
from turtleclub.report.results import Mark, Program, Row, Slip, label
from turtleclub.report.roster import Pupil
from turtleclub.report.safe_text import clean
from turtleclub.report.tree import Node
from turtleclub.work import ticks

MOST_WORKERS = 8
SCENE_BYTES, SPARE_BYTES = 2_000_000, 500_000  # The spare is for new mistakes.


def workers() -> int:
    """One for each core."""
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MOST_WORKERS)


def mark(pupils: list[Pupil], progress: Callable[[int, int], None]) -> list[Row]:
    """Return a row for each pupil. `progress` is told how many of all are ready."""
    ready: list[Row] = []
    room, seen = SCENE_BYTES, set()
    progress(0, len(pupils))
    with closing(Checkers()) as checkers, ThreadPoolExecutor(workers()) as threads:
        try:
            for row in threads.map(partial(_row, checkers), pupils):
                for number, slip in enumerate(row.slips):
                    size = len(slip.scene.svg) if slip.scene else 0
                    if size > (room if slip.title in seen else room + SPARE_BYTES):
                        row.slips[number] = slip._replace(scene=None)
                    elif size:
                        room -= size
                        seen.add(slip.title)
                ready.append(row)
                progress(len(ready), len(pupils))
        finally:
            checkers.stopped = True
    return ready


def _row(checkers: Checkers, pupil: Pupil) -> Row:
    row = Row(pupil.name, notes=[*dict.fromkeys(pupil.notes)])
    if not pupil.paths:
        row.notes.append(tr("Nothing was handed in under this name."))
        return row
    row.source = clean("; ".join(pupil.paths))
    with ExitStack() as opened:
        found = handin.read(pupil.files, opened)
        ours = handin.PACK, handin.UNTOUCHED
        files = {
            at: it
            for at, it in found.files.items()
            if found.skipped.get(at) not in ours
        }
        newest, old = _newest(found, found.scripts)
        # What one file has done is not checked again, and most is done in the game's.
        for script in sorted(newest, key=lambda it: -len(it.code)):
            _check_script(checkers, row, found, script, files)
        for script in old[::-1]:
            _check_old(checkers, row, found, script, files)
        _check_ticks(checkers, row, found)
    for task in set().union(*found.handed_out.values()):
        row.raise_to(task, Mark.HANDED_OUT)
    # An attempt that failed in one file may have worked in another.
    row.slips = [s for s in row.slips if not s.task or row.mark(s.task) == Mark.TRIED]
    row.programs += [_program(it) for it in _newest(found, found.programs)[0]]
    row.noted = found.noted
    account(row, found)
    return row


def _newest(found: HandIn, scripts: list[Script]) -> tuple[list[Script], list[Script]]:
    """Return the newest work, and the rest. What came twice is there once."""
    once = {it.version: it for it in sorted(scripts, key=lambda it: it.changed)}
    old = {version for version, it in once.items() if found.is_old(it)}
    newest = [it for version, it in once.items() if version not in old]
    return newest, [it for version, it in once.items() if version in old]


def _program(script: Script, svg: str = "") -> Program:
    lines = own_lines.runs(script.code, script.purpose)
    return Program(clean(script.place[-1]), script.purpose.tasks, lines, svg)


def _check(
    checkers: Checkers,
    script: Script,
    files: dict[Place, Node],
    asked: Sequence[course.Task],
    own: Sequence[course.Task],
    quick: bool = False,
    picture: bool = False,
) -> tuple[Finding, str]:
    """Check a script in a copy of its folder. Also return a picture that it lacks."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        stage.copy_beside(script.place, files, Path(name))
        code, lost = stage.without_lost_picture(script.code, Path(name))
        path = stage.write(Path(name), code)
        return findings.read(
            checkers.check(path, asked, own[0], quick, picture), own
        ), lost


def _open_tasks(row: Row, script: Script) -> list[course.Task]:
    game, tasks = script.purpose.game, set(script.purpose.tasks)
    if game != course.PROJECT and script.purpose.tasks[-1].kind.anywhere:
        tasks |= {task for task in course.exercises(game) if task.kind.anywhere}
    return sorted((it for it in tasks if row.mark(it) != Mark.DONE), key=_progress)


def _check_script(
    checkers: Checkers,
    row: Row,
    found: HandIn,
    script: Script,
    files: dict[Place, Node],
) -> None:
    game, own = script.purpose.game, script.purpose.tasks
    given = found.handed_out.get(script.place, set())
    kept = [version for version in found.versions if version.tasks[0] in own]
    is_finished = (
        script.place in found.listed
        and set(own) <= found.ticks | given
        and any(version.code() == script.code for version in kept)
    )
    if script.problem:
        finding = findings.read(Verdict(problem=script.problem), own)
    else:
        # Even with nothing left to earn, the file may have an error.
        asked = _open_tasks(row, script) or own[-1:]
        if is_finished:
            asked = [task for task in asked if task in own] or own[-1:]
        shown = not script.purpose.only
        finding, lost = _check(checkers, script, files, asked, own, is_finished, shown)
        if own_lines.is_our_solution(script.code, script.purpose):
            row.notes.append(
                tr("{file} is just like our solution.", file=found.path(script.place))
            )
        found.lost |= {script.place: lost} if lost else {}
        row.programs.append(_program(script, finding.svg))
    for task, mark in finding.marks.items():
        row.raise_to(task, Mark.HANDED_OUT if task in given else mark)
    row.games |= {game} - {""}
    row.slips += [slip._replace(game=game) for slip in finding.slips]
    if failure := finding.failure:
        path = found.path(script.place)
        where = path
        if failure.file:
            where = tr("{path}, in {file}", path=path, file=failure.file)
        if failure.line:
            where = tr("{file}, line {line}", file=where, line=failure.line)
        row.notes.append(f"{where}: {' '.join(failure.message.split())}")


def _check_old(
    checkers: Checkers,
    row: Row,
    found: HandIn,
    script: Script,
    files: dict[Place, Node],
) -> None:
    """Older work can add to what is done, but has no mistakes."""
    if not script.problem and (asked := _open_tasks(row, script)):
        finding, _ = _check(checkers, script, files, asked, script.purpose.tasks, True)
        for task in finding.marks.keys() - found.handed_out.get(script.place, set()):
            if finding.marks[task] is Mark.DONE:
                row.raise_to(task, Mark.DONE)


def _check_ticks(checkers: Checkers, row: Row, found: HandIn) -> None:
    """Run the kept version of each tick that is not yet proven, the latest first."""

    def unproven(versions: list[Version]) -> list[course.Task]:
        tasks = {t for v in versions for t in v.tasks if row.mark(t) != Mark.DONE}
        return sorted(tasks, key=_progress)

    unchecked: set[course.Task] = set()

    def passed(version: Version, asked: list[course.Task]) -> set[course.Task]:
        script = Script((version.script,), version.code())
        found, _ = _check(checkers, script, version.files, asked, asked, True)
        unchecked.update(
            t for t in version.tasks if found.marks.get(t) is Mark.UNCHECKED
        )
        given = ticks.handed_out(script.code, version.handed_out, asked[0])
        passing = {task for task in asked if found.marks.get(task) is Mark.DONE}
        return {task for task in passing if task.key not in given}

    now = {script.code for script in found.scripts}
    versions = sorted(
        found.versions, key=lambda v: (v.code() in now, max(map(_progress, v.tasks)))
    )
    unrelated = set()  # Scripts whose later versions do not prove the earlier ones.
    for version in reversed(versions):
        if not (own := unproven([version])):
            continue
        file = own[0].game, version.script
        same = [v for v in versions if (v.tasks[0].game, v.script) == file]
        asked = own if file in unrelated else unproven(same)
        done = passed(version, asked)
        if asked != own and not done - set(own):
            unrelated.add(file)
        # The checker gives up on a file after two endless loops in other tasks.
        if asked != own and set(own) - done:
            done |= passed(version, own)
        for task in done:
            row.raise_to(task, Mark.DONE)
    for task in (failed := unproven(versions)):
        if task in unchecked:
            row.raise_to(task, Mark.UNCHECKED)
            row.notes.append(
                tr("{task} is ticked, but I could not check it.", task=label(task))
            )
        else:
            row.raise_to(task, Mark.TRIED)
            row.notes.append(
                tr(
                    "{task} is ticked, but its code does not pass here.",
                    task=label(task),
                )
            )
    for task in found.ticks - set(failed):
        row.raise_to(task, Mark.OLD_TICK)


def _progress(task: course.Task) -> tuple[str, bool, int]:
    return task.game, not task.kind.step, task.number


def account(row: Row, found: HandIn) -> None:
    """Tell in a pupil's row of the files that were not checked."""
    for place, reason in sorted(found.refused.items()):
        row.notes.append(
            tr(
                "{file} was not checked: {reason}.",
                file=found.path(place),
                reason=reason,
            )
        )
    if found.retired:
        names = clean(", ".join(sorted(found.retired)))
        row.notes.append(
            tr(
                "Ticks from an earlier course, which I cannot check: {names}. "
                "For exercises of your own, add --course.",
                names=names,
            )
        )
    for place in found.clashes:
        message = tr(
            "{name} hides a part of Python, so no game beside it runs.", name=place[-1]
        )
        row.notes.append(tr("{message} I checked without it.", message=message))
        row.slips.append(
            Slip(
                tr("Error: file hides a module"),
                tr("{message} Rename it.", message=message),
            )
        )
    for place, picture in found.lost.items():
        message = tr("I cannot use the picture {picture}.", picture=clean(picture))
        row.notes.append(
            tr(
                "{file}: {message} I checked without it.",
                file=found.path(place),
                message=message,
            )
        )
        advice = tr(
            "Hand in a PNG or GIF with the game, under the name that PICTURE has."
        )
        row.slips.append(Slip(tr("Warning: missing picture"), f"{message} {advice}"))
    if not (found.scripts or found.programs or found.refused or row.marks):
        untouched = handin.UNTOUCHED in found.skipped.values()
        row.notes.append(
            tr("No game has been changed.") if untouched else tr("No game found.")
        )
    if unknown := [program.path for program in row.programs if not program.tasks]:
        row.notes.append(
            tr("Shown, but for no lesson: {names}.", names=", ".join(unknown))
        )
