"""What is special to the Flood lesson: its game, its key and its claims."""

import itertools
import re
import tracemalloc

import pytest

from turtleclub import course, pictures, places
from turtleclub.advice.problem import Problem
from turtleclub.checker.judge import judge
from turtleclub.course import edits
from turtleclub.messages import say
from turtleclub.runner import guard

boards, checks, diagrams, figures, play = (
    course.module("flood", name)
    for name in (
        "checks.boards",
        "checks.exercises",
        "figures.diagrams",
        "figures",
        "checks.play",
    )
)
code = figures.code


def page(name):
    return (places.LESSONS / "flood" / name).read_text("utf-8")


def greedy_lengths(board):
    """How many steps a greedy player can need, with each way to break ties."""
    if len(set(board.values())) == 1:
        return {0}
    tries = [boards.painted(board, color) for color in set(board.values())]
    most = max(len(boards.flood(each)) for each in tries)
    best = [each for each in tries if len(boards.flood(each)) == most]
    return {1 + length for each in best for length in greedy_lengths(each)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('window.tray(grid, "grey")', 'turtle.bgcolor("navy")'),
        ('f"Step {game.steps}/{STEPS}"', '"Flooded: 5%"'),
        ("if not in_flood:", "if in_flood:"),
        ("grid.size / 20", "grid.size / 28"),
        (
            "game.steps += 1",
            "game.steps += 1\n        if not playing():"
            ' buttons.ask("Again?", {"Yes": new_game})',
        ),
    ],
)
def test_a_slip_or_an_extra_costs_no_step_its_tick(old, new, tmp_path):
    source = code("step7")
    assert old in source
    verdict = judge(source.replace(old, new), tmp_path / "my_flood.py")
    assert all(each.done for each in verdict.outcomes[:7]), verdict


def test_the_worksheet_key_is_what_the_code_gives():
    key = page("worksheet-key.md")
    board = boards.parse(figures.WORKSHEET_BOARD)
    names, moments = diagrams.letters(board), figures.trace(board)
    assert f"**1.** {names[2, 1]}." in key
    assert f"**2.** {' '.join(sorted(map(names.get, moments[-1][1])))}." in key
    rows = [
        f"| {names[before[-1]]} | {' '.join(map(names.get, after)) or 'empty'} |\n"
        for (before, _), (after, _) in itertools.pairwise(moments)
    ]
    assert "|---|---|\n" + "".join(rows) + "\n" in key
    assert page("worksheet.md").count("| ________ |\n") == len(rows) - 1
    two, three = (len(figures.trace(boards.painted(board, c))[-1][1]) for c in "23")
    assert f"**4.** {two} cells with color 2, and {three} cells with color 3." in key
    (greedy,) = greedy_lengths(board)
    assert f"**5.** {greedy} steps." in key
    wins = []
    for colors in itertools.product("123", repeat=greedy - 1):
        after = board
        for color in colors:
            after = boards.painted(after, color)
        if len(set(after.values())) == 1:
            wins.append(", ".join(colors))
    assert wins == re.findall(r"\*\*6\.\*\* ([\d, ]+)\.", key)


def test_the_greedy_bot_needs_the_steps_that_the_race_says():
    lengths = [greedy_lengths(boards.parse(rows)) for rows in checks.RACE_BOARDS]
    assert set(map(sum, itertools.product(*lengths))) == {checks.GREEDY_STEPS}
    assert f"needs {checks.GREEDY_STEPS} steps" in page("exercises.md")


def test_the_planted_bug_freezes_without_eating_memory():
    source = course.start_code(course.find("flood", "freeze"))
    paper = guard.GuardedPaper(source).run(
        source, "x.py", {"SIZE": 4, "LANGUAGE": "en"}
    )
    paper.press("Start")
    play.Table(paper).plant("1111 1111 1111 1112")
    used, ticks = [], itertools.count()

    def tick():
        if next(ticks) % 5000 == 0:
            used.append(tracemalloc.get_traced_memory()[0])
        if len(used) == 4:
            raise guard.Stop(Problem("endless loop", say("Frozen.")))

    paper.builtins["__tick__"] = tick
    tracemalloc.start()
    try:
        with pytest.raises(Problem, match="Frozen"):
            paper.key("1")
    finally:
        tracemalloc.stop()
    assert used[3] - used[1] < 2000


def test_the_freeze_check_tells_the_symptom_and_not_the_click(tmp_path):
    source = course.start_code(course.find("flood", "freeze"))
    verdict = judge(source, tmp_path / "flood_freeze.py")
    (outcome,) = verdict.outcomes
    told = outcome.message.words.splitlines()
    assert told[0] == "This was game 1, on 4 x 4. I picked a color. The game froze."
    assert all(line.startswith("For this check I set") for line in told[1:])
    assert not (verdict.problem or outcome.problem or outcome.scene)


def test_the_planted_bug_leaves_hint_alone():
    source = course.start_code(course.find("flood", "freeze"))
    paper = guard.GuardedPaper(source)
    paper.run(source, "x.py", {"SIZE": 4, "LANGUAGE": "en"})
    paper.press("Start")
    paper.press("Hint")
    assert "Hint: pick the marked color." in paper.texts()


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("rule", ["center", "diagonals", "wrap"])
def test_with_a_changed_rule_hints_win_or_are_not_given(rule, seed):
    paper = pictures.run("flood", code(rule), SIZE=5, STEPS=9, SEED=seed)
    table = play.Table(paper)
    paper.press("Start")
    while "You " not in paper.text:
        paper.press("Hint")
        marked = [button.label for button in table.palette if button.marked]
        if not marked:
            assert rule == "wrap" and table.steps == 0
            assert "I cannot help with these rules." in paper.text
            return
        paper.key(*marked)
    assert "You win!" in paper.text


def test_undo_after_trying_again_does_nothing():
    both = [course.solution(course.find("flood", name)) for name in ("retry", "undo")]
    source = edits.apply(course.script("flood"), sum(both, []))
    paper = pictures.run("flood", source, SIZE=4)
    paper.press("Start")
    table = play.Table(paper)
    first = table.board()
    paper.key("1", "2", "3", "r", "u")
    assert (table.board(), table.steps) == (first, 0)
