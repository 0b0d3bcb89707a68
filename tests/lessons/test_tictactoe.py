"""What only the tic-tac-toe lesson promises."""

import re

import pytest
from freegames import vector

from gridkit.bots.tictactoe import cells, minimax, straight_lines
from support import answers, released
from support.playing import start
from turtleclub import course, places
from turtleclub.checker.judge import judge
from turtleclub.course import edits
from turtleclub.pictures import run

GAME = "tictactoe"
play, bots, figures = (
    course.module(GAME, n) for n in ("checks.play", "checks.exercises", "figures")
)
OTHER = {"X": "O", "O": "X"}


def solved(*names):
    changes = [e for name in names for e in course.solution(course.find(GAME, name))]
    return edits.apply(course.script(GAME), changes)


def page(name):
    return (places.LESSONS / GAME / name).read_text("utf-8")


def test_the_worksheet_key_is_what_the_code_gives():
    table = play.Table(run(GAME, course.script(GAME))).begin()
    names = table.paper.names
    table.plant(figures.WORKSHEET)
    key = {1: [cell for cell in table.board if table.board[cell] == "O"]}
    key[2], key[3] = [len(table.board), names["turn"]()], []
    for cell in [cell for cell in table.grid.cells if cell not in table.board]:
        table.board[cell] = names["turn"]()
        key[3] += [cell] if names["result"]() else []
        del table.board[cell]
    key[4] = ['"X"', table.board.get(vector(2, 1))]
    assert table.board.get(vector(1, 1)) == "X"
    key[5] = list(map(names["winning_cell"], "XO"))
    names["choices"].size = 4
    key[6] = names["line_from"](vector(3, 0), vector(-1, 1))[-1:]
    counts = {}
    for size in range(3, 10):
        names["choices"].size = size
        counts[size] = len(names["lines"]())
    assert counts == {size: 2 * size + 2 for size in counts}
    key[7] = [counts[3], counts[5], "2 * size + 2"]
    rows = re.findall(r"^\| ([1-7]) \| (.*?) \|", page("worksheet-key.md"), re.M)
    printed = {int(number): re.findall("`(.*?)`", text) for number, text in rows}
    assert printed == {n: list(map(str, answers)) for n, answers in key.items()}


@pytest.mark.parametrize("me", "XO")
def test_the_solution_bot_loses_no_game(me):
    names = play.Table(run(GAME, solved("unbeatable"))).begin().paper.names
    game, lines = names["game"], names["lines"]()
    names["lines"] = lambda: lines
    boards, seen, endings = [{}], set(), set()
    while boards:
        board = game.board = boards.pop()
        if frozenset(board.items()) in seen:
            continue
        seen.add(frozenset(board.items()))
        if names["result"]():
            endings.add(names["result"]())
            continue
        mark = names["turn"]()
        free = [cell for cell in game.grid.cells if cell not in board]
        moves = [names["clever_cell"]()] if mark == me else free
        assert set(moves) <= set(free)
        boards += [{**board, cell: mark} for cell in moves]
    assert endings == {f"{me} wins!", "Draw!"}


def play_the_computer(table):
    """Take the first free cell each time, and return how the game ends."""
    for _ in table.grid.cells:
        table.paper.wait(1)
        if table.asking:
            return table.paper.names["result"]()
        table.click(table.free()[0])
    raise AssertionError("The game did not end.")


@pytest.mark.parametrize(
    "rule, size, ending", [("loses", 3, "X wins!"), ("four", 5, "O wins!")]
)
def test_the_computer_plays_on_under_a_new_rule(rule, size, ending):
    table = play.Table(run(GAME, solved(rule))).begin(size, "Unbeatable")
    assert play_the_computer(table) == ending


def test_the_computer_starts_when_it_has_lost():
    table = play.Table(run(GAME, solved("loser-starts"))).begin(3, "Unbeatable")
    table.finish(play.X_WINS)
    table.press("Yes")
    table.paper.wait(1)
    assert list(table.board.values()) == ["O"]
    assert play_the_computer(table) in ("O wins!", "Draw!")


def test_four_in_a_row_has_as_many_lines_as_the_solution_says():
    table = play.Table(run(GAME, solved("four"))).begin(5)
    assert f"has {len(table.paper.names['lines']())} lines" in page("solutions.md")


def test_undo_wakes_a_computer_that_starts():
    table = play.Table(run(GAME, solved("undo"))).begin(3, "Easy computer", "X")
    table.paper.wait(1)
    table.paper.key("u")
    assert table.board == {}
    table.paper.wait(1)
    assert list(table.board.values()) == ["X"]


def test_the_score_counts_when_the_loser_starts_too(tmp_path):
    verdict = judge(solved("score", "loser-starts"), tmp_path / "mine.py", "score")
    assert verdict.passed, verdict


def test_the_second_solutions_pass_together_too(tmp_path):
    others = {}
    for heading, section in answers.sections(answers.FOLDER / f"{GAME}.md").items():
        name, _, kind = heading.partition(": ")
        task = course.find(GAME, name)
        if kind.startswith("other") and task.kind.shared and task.key == task.address:
            others.setdefault(name, edits.parse(section))
    changes = [edit for answer in others.values() for edit in answer]
    verdict = judge(edits.apply(released.script(GAME), changes), tmp_path / "mine.py")
    assert {each.name for each in verdict.outcomes if each.done} == set(others)


def test_any_cell_that_the_hints_allow_passes_the_bot_check():
    table = play.Table(run(GAME, solved("unbeatable"))).begin()
    names = table.paper.names
    for sketch in bots.PUZZLES.split():
        me = "O" if sketch.count("X") == sketch.count("O") else "X"
        table.plant(sketch.replace("*", OTHER[me]))
        marks = table.marks
        urgent = [names["gaps"](table.board, mark) for mark in "XO"]
        # After one mark, the hints say which cell to take.
        if len(table.board) > 1 and not any(urgent):
            free = {n: table.grid.cells[n] for n in cells(marks, ".")}
            worth = {n: minimax(marks, n, me, straight_lines(3)) for n in free}
            best = min(1, max(worth.values()))
            traps = [n for n in free if names["is_trap"](table.board, free[n], me)]
            safe = [n for n in free if names["is_safe"](free[n], me, OTHER[me])]
            assert min(worth[n] for n in traps or safe) >= best >= 0, sketch


def test_the_maps_fourth_opponent_plays():
    (lazy,) = re.findall(r"(?s)```python\n(.*?)```", page("tour.md"))
    row = ('"Unbeatable"])', '"Unbeatable", "Lazy"])')
    easy = "        else:\n            cell = easy"
    table = play.Table(start(GAME, row, (easy, lazy + easy)))
    table.paper.press("Lazy")
    table.press_play()
    table.click(0)
    table.paper.wait(1)
    assert len(table.board) == 2


def test_the_maps_third_player_plays():
    state, row, turn, wins, dot = re.findall(
        r"\| `(.*[(=].*)` \|$", page("tour.md"), re.M
    )
    ring = "        draw_o(x, y, radius)\n"
    paper = start(
        GAME,
        ("# --- Rules", f"{state}\n# --- Rules"),
        ('    menu.row("Play', f'    {row}\n    menu.row("Play'),
        ('if len(game.board) % 2 == 0:\n        return "X"\n    return "O"', turn),
        ('count("O") == len(cells):', f'count("O") == len(cells) {wins}:'),
        (ring, f'{ring}    if mark == "Z":\n        {dot}\n'),
    )
    paper.press("purple")  # The lowest one is in the new row.
    table = play.Table(paper).begin()
    table.click(0, 1, 6, 4, 3, 7, 2, 5, 8)
    assert "Z wins!" in paper.texts()
    x, y, _ = table.squares[6]
    assert paper.color_at(x, y - 20) == "#800080"


EXTRAS = {
    "own words": {
        '"Friend"': '"Freund"',
        '"Easy computer"': '"Leicht"',
        '"Unbeatable"': '"Schwer"',
        '"Yes"': '"Ano"',
        '"Settings"': '"Volby"',
        " wins!": " WINS, hurra!",
        "Draw!": "Oh, a draw.",
    },
    "round tiles, and chance starts": {
        'shape("tile")': 'shape("circle")',
        "game.board = {}": 'game.board, game.order = {}, random.sample("XO", 2)',
        'return "X"\n    return "O"': "return game.order[0]\n    return game.order[1]",
    },
    "a hasty computer, and a late question": {
        "buttons.later(computer_move, 400)": "computer_move()",
        "buttons.ask(result()": "turtle.ontimer(lambda: buttons.ask(result()",
        ", answers)": ", answers), 1000)",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("extra", EXTRAS)
def test_a_pupils_extras_cost_no_ticks(extra, tmp_path):
    shared = [
        task.name for task in course.exercises(GAME) if task.kind.tag == "exercise"
    ]
    code = solved(*shared).replace("LESSON =", "BUILDING =")
    for old, new in EXTRAS[extra].items():
        assert old in code
        code = code.replace(old, new)
    verdict = judge(code, tmp_path / "my_tictactoe.py")
    done = [outcome.name for outcome in verdict.outcomes if outcome.done]
    steps = course.steps(GAME)["chance" in extra :]  # Step 1 says that X starts.
    assert done == [step.name for step in steps] + shared
    assert (verdict.problem, verdict.warnings) == (None, [])
