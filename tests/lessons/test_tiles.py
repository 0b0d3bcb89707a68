"""What the Tiles lesson says about its game, its big idea and its worksheet."""

import re
import shutil
from itertools import combinations, permutations
from pathlib import Path

import pytest
from freegames import vector

from turtleclub import course, places
from turtleclub.checker.judge import judge
from turtleclub.course import edits
from turtleclub.paper import Paper
from turtleclub.pictures import run

boards = course.module("tiles", "checks.boards")
diagrams = course.module("tiles", "figures.diagrams")
Table = course.module("tiles", "checks.play").Table
BUILT = course.finished_code(course.steps("tiles")[5])  # With no shuffle.


def page(name):
    return (places.LESSONS / "tiles" / name).read_text("utf-8")


def solved_with(*names):
    changes = [course.solution(course.find("tiles", name)) for name in names]
    return edits.apply(course.script("tiles"), sum(changes, []))


def numbers(paper):
    return list(paper.names["game"].board.values())


def distances(rows, columns):
    """Return the fewest moves for each board that can reach the goal."""
    queue = [boards.in_order(rows * columns)]
    found = {tuple(queue[0]): 0}
    for board in queue:
        for tile in boards.beside_gap(board, columns):
            after = boards.moved(board, tile)
            if tuple(after) not in found:
                found[tuple(after)] = found[tuple(board)] + 1
                queue.append(after)
    return found


def near_goal(table, moves):
    """Lay out a board that many slides from the goal. Return the way back."""
    board, way = table.goal, []
    for _ in range(moves):
        near = boards.beside_gap(board, table.columns)
        way.insert(0, next(tile for tile in near if tile not in way[:1]))
        board = boards.moved(board, way[0])
    table.plant(board)
    return way


def wrong_pairs(board):
    return [(a, b) for a, b in combinations(filter(None, board), 2) if a > b]


def test_swapping_14_and_15_as_the_lesson_says_cannot_be_solved():
    swap = re.search(r"```python\n(game.*?)```", page("build.md"), re.DOTALL)[1]
    paper = run("tiles", BUILT.replace("turtle.done()", swap))
    assert wrong_pairs(numbers(paper)) == [(15, 14)]
    assert not boards.can_be_solved(numbers(paper), 4)


def test_a_step_passes_in_other_colors_and_words(tmp_path):
    code = course.starter("tiles", 9).replace("maroon", "navy").replace("Time", "Zeit")
    code = code.replace("Solved!", "Hooray").replace('"tile"', '"circle"')
    for step in course.steps("tiles"):
        assert judge(code, tmp_path / "my_tiles.py", step.name).passed, step.name


@pytest.mark.parametrize(
    ("name", "key"), [("monkey", "m"), ("undo", "u"), ("solvable", "s"), ("bot", "b")]
)
def test_a_key_in_capitals_is_named_as_the_cause(name, key, tmp_path):
    code = solved_with(name).replace(f', "{key}")', f', "{key.upper()}")')
    (outcome,) = judge(code, tmp_path / "tiles.py", name).outcomes
    assert not outcome.done and f'a small "{key}"' in outcome.message.words


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (2, 3), (3, 2)])
def test_the_big_idea_picks_out_the_half_that_slides_can_reach(rows, columns):
    reachable = distances(rows, columns)
    paper = run("tiles", solved_with("solvable"), ROWS=rows, COLUMNS=columns)
    every = list(permutations(range(rows * columns)))
    assert len(reachable) * 2 == len(every)
    for board in every:
        below = rows - 1 - board.index(0) // columns
        even = (len(wrong_pairs(board)) + below * (columns % 2 == 0)) % 2 == 0
        cells = dict(zip(paper.names["grid"].cells, board, strict=True))
        assert even == paper.names["solvable"](cells) == (board in reachable)
        assert even != (tuple(boards.twin(list(board))) in reachable)


def test_the_pictures_show_boards_that_can_come_up():
    assert set(map(tuple, diagrams.ring([1, 2, 3, 0]))) == set(distances(2, 2))
    assert boards.can_be_solved(course.module("tiles", "figures").MID_GAME, 4)


def test_the_bot_check_asks_for_the_true_fewest_moves():
    fewest = distances(2, 3)
    assert f"only {len(fewest)} boards" in page("exercises.md")
    assert course.module("tiles", "checks.exercises").distances() == fewest


def test_the_worksheet_key_is_what_the_code_does():
    paper = run("tiles", BUILT)
    names = paper.names
    home = next(cell for cell, number in names["goal"].items() if number == 13)
    answers = [names["goal"][vector(2, 1)], home]

    clicked = []
    names["play"] = clicked.append
    names["grid"].left, names["grid"].top, names["grid"].size = -200, 200, 100
    paper.click(
        *map(int, re.search(r"x = (\d+), y = (-\d+)", page("worksheet.md")).groups())
    )
    answers += map(int, clicked[0])

    def after(board, *tiles):
        cells = [vector(place % 3, place // 3) for place in range(9)]
        board = names["game"].board = dict(zip(cells, board, strict=True))
        for tile in tiles:
            names["slide"](board, names["find"](board, tile))
        return numbers(paper)

    a, _, c = diagrams.WORKSHEET.values()
    answers.append(", ".join(str(n) for n in range(1, 9) if after(c, n) != c))
    twos = permutations(range(1, 9), 2)
    answers += [f"{x}, {y}" for x, y in twos if after(a, x, y) == boards.in_order(9)]

    lines = "        board[gap] = board[cell]\n", "        board[cell] = GAP\n"
    swapped = edits.apply(BUILT, [edits.Edit("".join(lines), "".join(lines[::-1]))])
    wrong = run("tiles", swapped)
    wrong.key("Right")
    gaps = numbers(wrong).count(0)
    answers.append("vanishes" if gaps == 2 else "slides")

    key = page("worksheet-key.md")
    for board in diagrams.WORKSHEET.values():
        pairs = wrong_pairs(board)
        answers += len(pairs), "yes" if boards.can_be_solved(board, 3) else "no"
        assert f"| {', '.join(f'{x}-{y}' for x, y in pairs)} |" in key
    answers.append(len(distances(2, 2)))
    assert re.findall(r"\*\*(.+?)\*\*", key) == list(map(str, answers))


def test_solve_still_wins_when_a_whole_row_slides():
    table = Table(run("tiles", solved_with("row"), ROWS=2, COLUMNS=3))
    table.paper.press("Solve")
    table.paper.wait(12)
    assert table.asking and table.board == boards.in_order(6)


@pytest.mark.parametrize("size", [3, 4])
def test_solve_finds_a_goal_that_counts_down(size):
    code = solved_with("countdown")
    table = Table(run("tiles", code, ROWS=size, COLUMNS=size, SHUFFLES=12))
    table.paper.press("Solve")
    table.paper.wait(6)
    assert table.board == list(reversed(range(size * size)))


def test_uncounted_shows_the_symptom_and_the_clue_that_its_text_gives():
    table = Table(run("tiles", course.start_code(course.find("tiles", "uncounted"))))
    way, board, marked = near_goal(table, 3), table.board, []
    for tile in way[:2]:
        table.paper.press("Hint")
        marked += [n for n, it in zip(board, table.looks(), strict=True) if it.ringed]
        table.click(tile)
        table.paper.wait(1)
        assert table.board == board and "Moves: 0" in table.paper.texts()
    assert marked == way[:2]


def test_a_broken_win_costs_only_the_exercises_that_need_one(tmp_path):
    code = solved_with("colors", "score", "monkey", "undo", "bot")
    code = code.replace("10 * game.moves", "10 * game.mvoes")
    outcomes = judge(code, tmp_path / "tiles.py").outcomes
    assert [it.name for it in outcomes if it.done] == [
        "colors",
        "monkey",
        "undo",
        "bot",
    ]


def test_a_pupils_extras_cost_no_tick(tmp_path):
    names = ["colors", "home", "score", "monkey", "undo", "solvable", "best", "bot"]
    code = solved_with(*names)
    for old, new in (
        ("write(number,", "write(chr(64 + number),"),
        ("    game.moves += 1", "    time.sleep(0.3)\n    game.moves += 1"),
        ('"New game", new_game, ask="Give up this game?"', '"Neu", again'),
        ("def tick()", "def again():\n    new_game()\ndef tick()"),
        ('"moves", f"Moves: {game.moves}"', '"moves", f"Noch {200 - game.moves}"'),
        ('{"Yes": new_game, "No": turtle.bye}', '{"Aus": turtle.bye, "Ja": new_game}'),
        ("Moves: ", "Züge: "),
        ("Score: ", "Punkte-"),
        ("Best: ", "Rekord: "),
        ("Solvable: no", "Oh! SOLVABLE? NO"),
    ):
        assert old in code
        code = code.replace(old, new)
    verdict = judge(code, tmp_path / "tiles.py")
    assert [it.name for it in verdict.outcomes if it.done] == names
    assert verdict.passed and not verdict.warnings


def test_an_empty_file_from_an_earlier_slip_costs_no_tick(tmp_path):
    (tmp_path / "best_4x4.txt").touch()
    code = solved_with("best").replace(", ValueError)", ",)")
    (outcome,) = judge(code, tmp_path / "tiles.py", "best").outcomes
    assert outcome.done


def test_a_picture_may_have_any_name(tmp_path):
    name = "2026 Sam's dog.png"
    shutil.copy(Path(__file__).with_name("answers") / "mine.png", tmp_path / name)
    code = solved_with("picture").replace("mine.png", name)
    assert judge(code, tmp_path / "tiles.py", "picture").passed


def test_half_of_the_bug_hunts_puzzles_are_hopeless_and_hint_says_which():
    code = course.start_code(course.find("tiles", "unwinnable"))
    table, answers = Table(run("tiles", code, ROWS=2, COLUMNS=3)), set()
    for _ in range(12):
        table.paper.press("Hint")
        said = "nobody can solve this" in table.paper.text
        answers.add((said, boards.can_be_solved(table.board, 3)))
        table.new_game()
    assert answers == {(True, False), (False, True)}
    solvable = 0
    for _ in range(400):
        board = table.paper.names["goal"].copy()
        table.paper.names["shuffle"](board, 432)
        solvable += boards.can_be_solved(list(board.values()), 3)
    assert 160 < solvable < 240


def test_the_best_score_outlives_a_damaged_file_and_a_win_with_help(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    saved = tmp_path / "best_2x3.txt"
    saved.write_text("oops")
    settings = {"ROWS": 2, "COLUMNS": 3, "LANGUAGE": "en", "SEED": 1}
    table = Table(Paper().run(solved_with("best"), "tiles.py", settings))
    for tile in near_goal(table, 4):
        table.click(tile)
    assert saved.read_text() == "4"
    table.new_game()
    table.paper.press("Hint")
    table.win()
    assert table.asking and saved.read_text() == "4"
