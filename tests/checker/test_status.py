"""Not begun, tried and done are told by the check itself, and messages are values."""

import dataclasses
import json

import pytest

from support import answers
from turtleclub import course
from turtleclub.checker.judge import judge
from turtleclub.checker.trial import NotYet, need
from turtleclub.checker.verdict import Status, Verdict
from turtleclub.course import edits
from turtleclub.messages import Sentence, lines, say

SHARED = [t for game in course.GAMES for t in course.exercises(game) if t.kind.shared]


def status(code, task, tmp_path):
    path = answers.with_pictures(tmp_path) / "a.py"
    return [each.status for each in judge(code, path, task.name, quick=True).outcomes]


@pytest.mark.slow
@pytest.mark.parametrize("task", SHARED, ids=lambda task: task.key)
def test_work_on_all_the_others_is_no_try_at_this_one(task, tmp_path):
    code = course.script(task.game)
    # These give a new color to what the first one of each pair is about.
    overlaps = {"gold": "line-color", "colors": "even"}.get(task.name)
    for other in SHARED:
        if other.game == task.game and other.name not in (task.name, overlaps):
            try:
                code = edits.apply(code, course.solution(other))
            except edits.Misfit:
                continue  # It builds on this one.
    assert status(code, task, tmp_path) == [Status.NOT_BEGUN]


@pytest.mark.slow
@pytest.mark.parametrize("task", SHARED, ids=lambda task: task.key)
def test_a_wrong_answer_is_a_try(task, tmp_path):
    found = [
        status(code, task, tmp_path) for _, code, _ in answers.written(task, "wrong")
    ]
    # Those for six do not start. Those for block are written in computer_move(),
    # where they cannot be told from work on the next exercise.
    assert ([Status.TRIED] in found) == (task.name not in ("six", "block"))


@pytest.mark.parametrize("game", course.GAMES)
def test_after_a_flawless_step_the_next_is_not_begun(game, tmp_path):
    for step in course.steps(game)[1:]:
        assert status(course.start_code(step), step, tmp_path) == [Status.NOT_BEGUN]


def test_a_verdict_holds_whole_sentences_with_their_blanks_and_travels_whole(tmp_path):
    code = course.script("tiles").replace("\nROWS = 4", "\nROWS = 5")
    verdict = judge(code, tmp_path / "a.py", "five")
    (outcome,) = verdict.outcomes
    text = "I expected 5 rows and 5 columns, but saw {rows} and {columns}."
    assert outcome.status is Status.TRIED
    assert Sentence(text, {"rows": 5, "columns": 4}) in outcome.message.sentences
    assert Verdict.load(json.loads(json.dumps(dataclasses.asdict(verdict)))) == verdict


def test_a_pupils_text_in_a_blank_stays_text():
    message = lines(
        [say("A {it}.", it="{0}\x1b[2J") + say("B {it!r}.", it="b"), say("C.")]
    )
    assert message.words == "A {0}?[2J. B 'b'.\nC."
    with pytest.raises(NotYet) as reason:
        need(False, "I saw {it}.", it="{2}")
    assert reason.value.message.words == "I saw {2}."
