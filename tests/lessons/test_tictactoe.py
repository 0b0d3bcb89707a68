"""What only the tic-tac-toe lesson promises."""

import re

import pytest
from freegames import floor, vector

from gridkit.bots.tictactoe import cells, minimax, straight_lines, won
from support import answers
from support.playing import start
from turtleclub import course
from turtleclub.checker.judge import judge
from turtleclub.course import edits, places
from turtleclub.pictures import run

GAME = "tictactoe"
play, bots, figures = (
    course.module(GAME, n) for n in ("checks.play", "checks.bot_checks", "figures")
)
BUILT = course.finished_code(course.plain_steps(GAME)[-1])
OTHER = {"X": "O", "O": "X"}


def solved(*names):
    changes = [e for name in names for e in course.solution(course.find(GAME, name))]
    return edits.apply(course.script(GAME), changes)


def page(name):
    return (places.LESSONS / GAME / name).read_text("utf-8")


def click_built(paper, numbers):
    size = paper.names["SIZE"]
    for number in numbers:
        row, column = divmod(number, size)
        paper.click((column - (size - 1) / 2) * 100, ((size - 1) / 2 - row) * 100)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_every_line_wins_the_built_game(size):
    paper = run(GAME, BUILT, SIZE=size)
    for line in straight_lines(size):
        spare = [n for n in range(size**2) if n not in line]
        moves = [n for pair in zip(line, spare, strict=False) for n in pair][:-1]
        click_built(paper, moves[:-1])
        assert paper.texts() == ["X's turn"]
        click_built(paper, moves[-1:])
        assert paper.texts() == ["X wins!"]
        click_built(paper, [0])
        assert paper.names["game"].board == {}


def test_the_built_game_ends_rightly_and_nothing_piles_up():
    paper = run(GAME, BUILT, SIZE=3)
    items = len(paper.desk.canvas.items)
    for moves, words in [
        (play.DRAW, "Draw!"),
        (play.LAST_MOVE_WINS, "X wins!"),
        (play.SECOND_WINS, "O wins!"),
    ]:
        for x, y in (150, 0), (-151, 0), (0, 151), (0, -150):
            paper.click(x, y)
        click_built(paper, [moves[0], *moves])
        assert (paper.texts(), len(paper.names["game"].board)) == ([words], len(moves))
        click_built(paper, [0])
    assert len(paper.desk.canvas.items) == items


def test_step_checks_allow_other_colors_words_and_sizes(tmp_path):
    code = BUILT
    for old, new in {
        '"red"': '"orange"',
        "'s turn": " to play",
        "{marks[0]} wins!": "Well done, {marks[0]}",
        "Draw!": "Nobody won",
        "CELL = 100": "CELL = 80",
        "steps=40": "steps=5",
        "turtle.tracer(0)": 'turtle.tracer(0)\nturtle.bgcolor("linen")',
    }.items():
        assert old in code
        code = code.replace(old, new)
    for step in course.plain_steps(GAME):
        verdict = judge(code, tmp_path / "mine.py", step.name)
        assert verdict.passed, verdict


def test_the_floor_diagram_and_the_teachers_click_match_the_code():
    paper = run(GAME, BUILT, SIZE=3)
    paper.click(*course.module(GAME, "figures.diagrams").CLICK)
    paper.click(-20, 120)
    diagram, teacher = paper.names["game"].board
    assert f">{diagram}<" in page("pictures/floor.svg")
    assert f"x = −20, y = 120 gives `{teacher}`" in page("teacher.md")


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
    sheet = page("worksheet.md")
    key[4] = [int(floor(int(n), 100, 0)) for n in re.findall(r"floor\((\d+)", sheet)]
    names["choices"].size = 4
    key[6] = names["line_from"](vector(3, 0), vector(-1, 1))[-1:]
    counts = {}
    for size in range(3, 10):
        names["choices"].size = size
        counts[size] = len(names["lines"]())
    assert counts == {size: 2 * size + 2 for size in counts}
    key[7] = [counts[3], counts[5], "2 * SIZE + 2"]
    paper = run(GAME, BUILT, SIZE=3)
    paper.click(*map(int, re.search(r"x = (-\d+), y = (-\d+)", sheet).groups()))
    (cell,) = paper.names["game"].board
    key[5] = [cell.x * 100, cell.y * 100, cell]
    rows = re.findall(r"^\| ([1-7]) \| (.*?) \|", page("worksheet-key.md"), re.M)
    printed = {int(number): re.findall("`(.*?)`", text) for number, text in rows}
    assert printed == {n: list(map(str, answers)) for n, answers in key.items()}


@pytest.mark.parametrize(
    "sketch, wanted", (bots.WINS | bots.BLOCKS | bots.PUZZLES).items()
)
def test_a_puzzle_accepts_just_the_right_answers(sketch, wanted):
    me, flat = bots.computers_mark(sketch), sketch.replace("/", "")
    marks = flat.replace("!", ".").replace("*", OTHER[me])
    lines, free = straight_lines(sketch.count("/") + 1), cells(marks, ".")
    wins, blocks = (
        [n for n in free if won(marks[:n] + mark + marks[n + 1 :], mark, lines)]
        for mark in (me, OTHER[me])
    )
    right = wins or blocks
    kind = bots.WIN if wins else bots.BLOCK
    if sketch in bots.PUZZLES:
        worth = {n: max(-1, min(1, minimax(marks, n, me, lines))) for n in free}
        best = max(worth.values())
        assert best >= 0  # On a lost board, a perfect bot may do anything.
        if not right:
            right = [n for n in free if worth[n] == best]
            kind = bots.TRAP if best else bots.SAFE
    assert (cells(flat, "!"), wanted) == (right, kind)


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
        table.click(next(n for n in range(len(table.grid.cells)) if not table.mark(n)))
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
        if kind.startswith("other") and course.find(GAME, name).kind.tag == "exercise":
            others.setdefault(name, edits.parse(section))
    changes = [edit for answer in others.values() for edit in answer]
    verdict = judge(edits.apply(course.script(GAME), changes), tmp_path / "mine.py")
    assert {each.name for each in verdict.outcomes if each.done} == set(others)


def test_any_cell_that_the_hints_allow_passes_the_bot_check():
    table = play.Table(run(GAME, solved("unbeatable"))).begin()
    names = table.paper.names
    for sketch, wanted in bots.PUZZLES.items():
        me, flat = bots.computers_mark(sketch), sketch.replace("/", "")
        table.plant(sketch.replace("!", ".").replace("*", OTHER[me]))
        # After one mark, the hints say which cell to take.
        if wanted in (bots.TRAP, bots.SAFE) and len(table.board) > 1:
            free = {
                n: c for n, c in enumerate(table.grid.cells) if c not in table.board
            }
            traps = [n for n in free if names["is_trap"](table.board, free[n], me)]
            safe = [n for n in free if names["is_safe"](free[n], me, OTHER[me])]
            assert {flat[n] for n in traps or safe} == {"!"}, sketch


def test_the_map_names_every_function_in_its_part():
    rows = re.findall(r"^\| (\w*) ?\|.*?\| (`.*?) \|", page("tour.md"), re.M)
    listed = [name for _, names in rows for name in re.findall(r"`(\w+)`", names)]
    functions = re.findall(r"^def (\w+)", course.script(GAME), re.M)
    assert [name for name in listed if name in functions] == functions


def test_the_maps_fourth_opponent_plays():
    (lazy,) = re.findall(r"(?s)```python\n(.*?)```", page("tour.md"))
    row = ('"Unbeatable"])', '"Unbeatable", "Lazy"])')
    table = play.Table(start(GAME, row, ("        else:\n", lazy + "        else:\n")))
    table.paper.press("Lazy")
    table.press_play()
    table.click(0)
    table.wait_for_marks(2)
    assert table.taken() == [0, 1]


def test_the_maps_third_player_plays():
    state, row, turn, dot = re.findall(r"\| `([^`]*)` \|$", page("tour.md"), re.M)
    ring = "        draw_o(x, y, game.grid.size * 0.27)\n"
    paper = start(
        GAME,
        ("# --- Rules", f"{state}\n# --- Rules"),
        ('    menu.row("Play', f'    {row}\n    menu.row("Play'),
        ('return "X" if len(game.board) % 2 == 0 else "O"', turn),
        (ring, f'{ring}    if game.board.get(cell) == "Z":\n        {dot}\n'),
    )
    paper.press("purple")  # The lowest one is in the new row.
    table = play.Table(paper).begin()
    table.click(0, 1, 6, 4, 3, 7, 2, 5, 8)
    assert "Z wins!" in paper.texts()
    x, y, _ = table.squares[6]
    assert paper.color_at(x, y - 20) == "#800080"


def test_the_file_runs_wherever_a_step_says_to_run_it(capsys):
    printed = {}
    for step in course.steps(GAME):
        for stop in re.finditer(r"\*\*Run it", step.text):
            changes = edits.parse(step.text[: stop.start()])
            paper = run(GAME, edits.apply(course.start_code(step), changes))
            if paper.find("Play"):
                paper.press("Play")
            paper.click(-100, 0)
            assert paper.looping and paper.items()
            printed |= dict.fromkeys(capsys.readouterr().out.splitlines())
    assert [*printed] == ["-150", "[vector(2, 0), vector(1, 1), vector(0, 2)]", "8"]


EXTRAS = {
    "own words": {
        '"Friend"': '"Freund"',
        '"Easy computer"': '"Leicht"',
        '"Unbeatable"': '"Schwer"',
        '"Yes"': '"Ano"',
        '"Settings"': '"Volby"',
        " wins!": " voittaa!",
        "Draw!": "Remíza",
    },
    "round tiles, and chance starts": {
        'shape("tile")': 'shape("circle")',
        "game.board = {}": 'game.board, game.order = {}, random.sample("XO", 2)',
        '"X" if len(game.board) % 2 == 0 else "O"': "game.order[len(game.board) % 2]",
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
    assert done == [step.name for step in course.steps(GAME)] + shared
    assert (verdict.problem, verdict.warnings) == (None, [])
