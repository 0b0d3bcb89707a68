"""What holds for every lesson. answers/GAME.md has the other answers to try."""

import ast
import re

import pytest

from support import periods
from support.answers import with_pictures, written
from support.playing import PUZZLES
from turtleclub import course, pictures, places
from turtleclub.checker.judge import judge
from turtleclub.checker.verdict import Status
from turtleclub.course import edits

STEPS = [task for game in course.GAMES for task in course.steps(game)]
EXERCISES = [task for game in course.GAMES for task in course.exercises(game)]
each_game = pytest.mark.parametrize("game", course.GAMES)
each_puzzle = pytest.mark.parametrize("game", PUZZLES)


def each(tasks):
    ids = [f"{task.game}-{task.name}" for task in tasks]
    return pytest.mark.parametrize("task", tasks, ids=ids)


def answers(task, kind):
    return [(code, text) for _, code, text in written(task, kind)]


@pytest.fixture
def check(tmp_path):
    with_pictures(tmp_path)
    return lambda code, name=None, file="renamed.py": judge(code, tmp_path / file, name)


def said(verdict):
    parts = [verdict.problem or "", *verdict.warnings]
    return "\n".join(
        [*map(str, parts), *[each.message.words for each in verdict.outcomes]]
    )


@each_puzzle
def test_the_lesson_is_whole(game):
    steps, exercises = course.steps(game), course.exercises(game)
    assert len(exercises) >= 12
    for tasks in steps, exercises:
        assert [task.number for task in tasks] == list(range(1, len(tasks) + 1))
    assert {task.stars for task in exercises} == {1, 2, 3}
    assert {task.kind.tag for task in exercises} == {"exercise", "rule", "bug"}
    assert f"lessons/{game}" in ast.get_docstring(ast.parse(course.script(game)))


@each_puzzle
def test_the_steps_build_the_shipped_script(game):
    built = course.finished_code(course.steps(game)[-1])
    script = (places.GAMES / f"{game}.py").read_bytes()
    assert built.encode() == script.replace(b"\nLESSON = ", b"\nBUILDING = ")


@each(STEPS)
def test_a_step_is_small(task):
    gone, come = periods.changes(course.start_code(task), course.finished_code(task))
    assert max(len(gone), len(come)) <= 32


@each_game
def test_each_period_of_the_build_fits(game):
    for period in periods.periods(game):
        assert period.words <= 700
        assert (
            periods.LOG_IN + period.reading + period.writing <= 45 - periods.QUESTIONS
        )
        assert period.writing >= period.reading


@each_game
def test_a_checks_messages_are_whole_sentences(game):
    """Each can then be translated: none is put together from pieces."""
    sentences = []
    for path in (places.LESSONS / game / "checks").glob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(call, ast.Call) and ast.unparse(call.func)
            assert name != "NotYet", path
            if name in ("need", "say"):
                sentences += call.args[name == "need" :]
                for blank in call.keywords:
                    assert not isinstance(blank.value, ast.JoinedStr), path
    assert sentences
    for node in sentences:
        assert not isinstance(node, ast.JoinedStr | ast.BinOp), ast.unparse(node)
        if isinstance(node, ast.Constant):
            assert re.fullmatch(r'(?s)[^a-z].*[.?!:}]["\n]*', node.value), node.value


@pytest.mark.slow
@each(STEPS)
def test_a_step_runs_and_adds_what_its_check_looks_for(task, check):
    verdict = check(course.finished_code(task), file=f"my_{task.game}.py")
    assert (verdict.game, verdict.problem, verdict.warnings) == (task.game, None, [])
    done = [outcome.name for outcome in verdict.outcomes if outcome.done]
    assert done == [step.name for step in course.steps(task.game)[: task.number]]
    for part in "**Predict:**", f"(pictures/{task.name}.svg)", "**The usual slip:**":
        assert part in task.text


@pytest.mark.slow
@each(course.steps("snake"))
def test_a_steps_usual_slip_is_caught(task, check):
    slips = list(answers(task, "wrong"))
    assert slips
    for code, text in slips:
        verdict = check(code, task.name)
        assert not verdict.passed or verdict.warnings
        assert re.search(r"^Says: (.+)", text, re.MULTILINE)[1] in said(verdict)


@each(EXERCISES)
def test_an_exercise_has_three_hints_and_says_what_is_checked(task):
    hints = re.findall(r"<summary>(.*?)</summary>", task.text)
    assert hints == ["Hint 1", "Hint 2", "Hint 3"]
    assert "**The check**" in task.text


@pytest.mark.slow
@each(EXERCISES)
def test_both_solutions_pass(task, check):
    others = [code for code, _ in answers(task, "other")]
    assert others and course.finished_code(task) not in others
    for code in course.finished_code(task), *others:
        verdict = check(code, task.name)
        assert verdict.passed and not verdict.warnings, said(verdict)


@pytest.mark.slow
@each(EXERCISES)
def test_no_answer_and_wrong_answers_fail_each_in_its_own_way(task, check):
    untouched = check(course.start_code(task), task.name)
    assert not untouched.problem and untouched.outcomes[0].status is Status.NOT_BEGUN
    assert "I could not play" not in said(untouched)
    wrongs = list(answers(task, "wrong"))
    assert wrongs
    for code, text in wrongs:
        verdict = check(code, task.name)
        words = re.search(r"^Says: (.+)", text, re.MULTILINE)[1]
        assert not verdict.passed
        assert words in said(verdict)
        assert (words in said(untouched)) == ("The start is told that too." in text)


@pytest.mark.slow
@each_game
def test_the_shipped_game_has_nothing_done(game, check):
    verdict = check(course.script(game))
    assert verdict.passed and not verdict.warnings
    assert [outcome for outcome in verdict.outcomes if outcome.done] == []


@each_game
@pytest.mark.slow
def test_solutions_pass_together_in_one_file(game, check):
    shared = [task for task in course.exercises(game) if task.kind.tag == "exercise"]
    all_edits = [edit for task in shared for edit in course.solution(task)]
    built = course.finished_code(course.steps(game)[-1])
    for base, steps in (course.script(game), []), (built, course.steps(game)):
        verdict = check(edits.apply(base, all_edits))
        done = [outcome.name for outcome in verdict.outcomes if outcome.done]
        assert done == [task.name for task in steps + shared], said(verdict)
        assert not verdict.warnings


@pytest.mark.slow
@each_game
def test_the_pictures_show_what_the_code_draws(game):
    folder = places.LESSONS / game / "pictures"
    saved = {path.name: path.read_text("utf-8") for path in folder.iterdir()}
    drawn = pictures.draw(game)
    assert [
        name for name in {*saved, *drawn} if saved.get(name) != drawn.get(name)
    ] == []


@each_puzzle
def test_quoted_code_is_in_the_game_or_a_step(game):
    """A `python quote` block shows real code, so it must never go stale."""
    sources = [course.script(game), *map(course.finished_code, course.steps(game))]
    quotes = []
    for page in (places.LESSONS / game).glob("*.md"):
        quotes += re.findall(
            r"^```python quote\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
        )
    assert quotes
    assert [quote for quote in quotes if not any(quote in s for s in sources)] == []


@each_game
@pytest.mark.parametrize("name", ["build.md", "solutions.md"])
def test_a_code_host_shows_which_code_is_old_and_which_is_new(game, name):
    page = (places.LESSONS / game / name).read_text("utf-8")
    labels = re.findall(r"(.*)\n+```python (old|new)(?: copy)?\n", page)
    assert set(labels) <= {("*Old code:*", "old"), ("*New code:*", "new")}


@each_game
def test_each_plan_takes_45_minutes(game):
    plans = [each.text for each in course.page(game, "teacher").tagged("period")]
    assert len(plans) == len(periods.periods(game)) + 1
    for plan in plans:
        assert sum(map(int, re.findall(r"(?m)^\| (\d+) \|", plan))) == 45


@each_puzzle
def test_the_map_says_who_wrote_each_function(game):
    rows = re.findall(r"(?m)^\|.*\|(.*)\|(.*)\|$", course.page(game, "tour").head)
    wrote, ready = (
        {*re.findall(r"`(\w+)`", "".join(c))} for c in zip(*rows, strict=True)
    )
    functions = {*re.findall(r"(?m)^def (\w+)", course.script(game))}
    assert wrote == {step.function for step in course.steps(game)}
    assert ready & functions == functions - wrote
