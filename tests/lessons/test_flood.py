"""What is special to the Flood lesson: its game, its key and its claims."""

import itertools
import re
import tracemalloc

import pytest

from turtleclub import course, pictures
from turtleclub.advice.problem import Problem
from turtleclub.checker.judge import judge
from turtleclub.course import edits, places
from turtleclub.messages import say
from turtleclub.runner import guard

boards, checks, diagrams, figures, play, plain = (
    course.module("flood", name)
    for name in (
        "checks.boards",
        "checks.exercises",
        "figures.diagrams",
        "figures",
        "checks.play",
        "checks.plain",
    )
)
code = figures.code


def page(name):
    return (places.LESSONS / "flood" / name).read_text("utf-8")


def built(**settings):
    return pictures.run("flood", code("step8"), **{"SIZE": 7, **settings})


def greedy_lengths(board):
    """How many steps a greedy player can need, with each way to break ties."""
    if len(set(board.values())) == 1:
        return {0}
    tries = [boards.painted(board, color) for color in set(board.values())]
    most = max(len(boards.flood(each)) for each in tries)
    best = [each for each in tries if len(boards.flood(each)) == most]
    return {1 + length for each in best for length in greedy_lengths(each)}


@pytest.mark.parametrize(
    ("spare", "end"), [(5, "You win!"), (0, "You win!"), (-1, "You lose.")]
)
def test_the_built_game_plays_to_its_end(spare, end):
    colors = boards.plan(plain.seen(built()))
    steps = len(colors) + spare
    paper = built(STEPS=steps)
    items = len(paper.desk.canvas.items)
    for number, color in enumerate(colors[:steps]):
        assert paper.text == f"Step {number}/{steps}"
        plain.pick(paper, color)
    assert paper.text == end
    last = plain.seen(paper)
    plain.pick(paper, colors[-1])
    assert (paper.text, plain.seen(paper)) == (end, last)
    assert len(paper.desk.canvas.items) < items


def test_the_built_game_ignores_the_margin_and_its_own_color():
    paper = built()
    before = plain.seen(paper)
    for x, y in (-195, 195), (-211, 0), (211, 0), (0, 211), (0, -211), (239, 269):
        paper.click(x, y)
    assert (paper.text, plain.seen(paper)) == ("Step 0/25", before)


def test_the_built_game_fills_a_big_board():
    names = built(SIZE=40, COLORS=["gold"]).names
    assert len(names["flooded"](names["game"].board)) == 1600


def test_the_built_game_is_as_long_as_the_lesson_says():
    lines = len([line for line in code("step8").splitlines() if line])
    assert f"in {lines} lines" in page("build.md")
    assert f"of {lines} lines" in page("teacher.md")


@pytest.mark.parametrize("step", course.plain_steps("flood"), ids=lambda it: it.name)
def test_each_steps_check_passes_a_finished_game_in_another_style(step, tmp_path):
    source = code("step8")
    for old, new in [
        ("SIZE = 14", "SIZE = 6"),
        ('"tomato"', '"#123456"'),
        ("You win!", "Hooray"),
        ("You lose.", "Oh no"),
        ("Step {", "Moves: {"),
        ("game.steps", "game.moves"),
        ("steps=0", "moves=0"),
        ("board", "cells"),
    ]:
        assert old in source
        source = source.replace(old, new)
    verdict = judge(source, tmp_path / "my_flood.py", step.name)
    assert verdict.passed, verdict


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
    source = code("step18")
    assert old in source
    verdict = judge(source.replace(old, new), tmp_path / "my_flood.py", "step18")
    assert verdict.outcomes[0].done, verdict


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


@pytest.mark.parametrize(
    ("x", "y", "name", "words"),
    [
        (-110, 140, "worksheet-key.md", "**7.** `vector({}, {})`"),
        (-135, 165, "build.md", "gives column {}, row {}."),
    ],
)
def test_the_clicks_in_the_text_hit_the_cell_that_it_names(x, y, name, words):
    paper = built(SIZE=14)
    board = paper.names["game"].board
    board.update({cell: words.format(*cell) for cell in board})
    picks = []
    paper.names["pick"] = picks.append
    paper.click(x, y)
    assert picks[0] in page(name)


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
    assert told[0] == "I picked colors with the mouse and the keys, and the game froze."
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


def test_a_color_that_is_not_drawn_yet_is_still_named(tmp_path):
    code = course.finished_code(course.steps("flood")[1])
    code = code.replace('"tomato", "limegreen"', '"tomato" "limegreen"')
    verdict = judge(code, tmp_path / "my_flood.py", "step2")
    assert (
        not verdict.passed
        and '"tomato", "limegreen"' in verdict.outcomes[0].message.words
    )
