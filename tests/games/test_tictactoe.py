import random
from collections import Counter

import pytest
from freegames import vector

from support.playing import board, center, grid, item_count, start, state, tap

X_WINS = 0, 3, 1, 4, 2


def started(*buttons):
    paper = start("tictactoe")
    for button in *buttons, "Play":
        paper.press(button)
    return paper


def choose_color(paper, mark, color):
    paper.click(*paper.find(color)[mark == "X"])  # The row of X is the higher one.


def test_the_rules_give_the_known_positions():
    paper = started()
    cells, game = grid(paper).cells, state(paper)
    seen, to_visit, endings = {"." * 9}, ["." * 9], Counter()
    while to_visit:
        marks = to_visit.pop()
        game.board = {
            c: mark for c, mark in zip(cells, marks, strict=True) if mark != "."
        }
        if result := paper.names["result"]():
            endings[result] += 1
            continue
        turn = paper.names["turn"]()
        new = {
            marks[:at] + turn + marks[at + 1 :] for at in range(9) if marks[at] == "."
        }
        to_visit += new - seen
        seen |= new
    assert len(seen) == 5478
    assert endings == {"X wins!": 626, "O wins!": 316, "Draw!": 16}


@pytest.mark.slow
@pytest.mark.parametrize("size", [3, 4, 5])
def test_every_full_line_wins_and_is_struck_through(size):
    paper = started(f"{size}×{size}")
    cells = range(size * size)
    lines = [cells[n * size :][:size] for n in range(size)]
    lines += [cells[n::size] for n in range(size)]
    for line in [*lines, cells[:: size + 1], cells[size - 1 : -1 : size - 1]]:
        others = [cell for cell in cells if cell not in line]
        for own, other in zip(line, others, strict=False):
            assert "wins" not in paper.text
            tap(paper, own, other)
        assert "X wins!" in paper.texts() and len(state(paper).board) == 2 * size - 1
        assert {paper.color_at(*center(paper, cell)) for cell in line} == {"#000000"}
        paper.press("Yes")


@pytest.mark.parametrize(
    ("moves", "words"),
    [("031485", "O wins!"), ("021367458", "X wins!"), ("012435768", "Draw!")],
)
def test_endings(moves, words):
    paper = started()
    tap(paper, *map(int, moves))
    assert words in paper.texts()


def test_a_taken_cell_and_the_margin_do_nothing():
    paper = started()
    tap(paper, 4, 4)
    for x, y in (-403, 0), (103, 0), (-150, 253), (-150, -253), (300, 60):
        paper.click(x, y)
    assert "".join(board(paper)) == "....X...." and "O's turn" in paper.texts()


def test_turns_alternate_in_a_burst_that_arrives_while_drawing():
    paper = started("5×5")
    paper.desk.waiting += [lambda at=at: tap(paper, at) for at in (1, 1, 2, 3, 4)]
    tap(paper, 0)
    paper.desk.run_due()
    assert "".join(board(paper)[:5]) == "XOXOX"


def test_the_cursor_stops_at_the_edges():
    paper = started()
    paper.key(
        *["Up", "Left"] * 3,
        "space",
        *["Down", "Right"] * 5,
        "Return",
        "Left",
        "KP_Enter",
    )
    assert "".join(board(paper)) == "X......XO"
    assert state(paper).cursor == vector(1, 2)


def test_space_goes_back_to_the_board_after_tab():
    paper = started()
    paper.key("Tab", "Up", "space")
    assert board(paper)[1] == "X"


def test_the_same_color_is_refused():
    paper = start("tictactoe")
    choose_color(paper, "O", "red")
    paper.press("Play")
    assert "Same color!" in paper.texts() and "Play" in paper.texts()
    choose_color(paper, "X", "green")
    assert "Same color!" not in paper.texts()
    paper.press("Play")
    tap(paper, 0, 1)
    x, y = center(paper, 1)
    assert paper.color_at(*center(paper, 0)) == "#008000"
    assert (paper.color_at(x, y), paper.color_at(x + 45, y)) == ("#ffffff", "#ff0000")


def test_the_three_answers_after_a_game():
    paper = started("4×4")
    for answer in "Yes", "Settings", "No":
        tap(paper, 0, 4, 1, 5, 2, 6, 3)
        paper.press(answer)
        if answer == "Settings":
            paper.press("Play")
        assert paper.closed if answer == "No" else board(paper) == ["."] * 16


def test_settings_by_keyboard_alone():
    paper = start("tictactoe")
    paper.key("Tab", "Tab", "Right", "Return", "Left", "Down", "space")
    paper.key("Up", "Left", "Left")
    paper.key("Tab", "Tab", shift=True)
    paper.key("Return")
    assert grid(paper).columns == 4 and "X's turn" in paper.texts()


def test_nothing_piles_up():
    paper, counts = started(), set()
    for _ in range(4):
        tap(paper, *X_WINS)
        paper.press("Settings")
        paper.press("Play")
        counts.add(item_count(paper))
    assert len(counts) == 1


def against(level, mark, games):
    """Play at random against the computer. Return the results and first boards."""
    paper = started(level, mark)
    random.seed(3)
    results, openings = Counter(), set()
    for _ in range(games):
        paper.wait(0.5)
        openings.add("".join(board(paper)))
        while "Play again?" not in paper.texts():
            before = len(state(paper).board)
            free = [at for at, each in enumerate(board(paper)) if each == "."]
            tap(paper, *random.sample(free, len(free)))  # All but one are too early.
            assert len(state(paper).board) == before + 1
            assert "thinking" in paper.text or "Play again?" in paper.text
            paper.wait(0.5)
        results[paper.names["result"]()] += 1
        paper.press("Yes")
    return results, openings


@pytest.mark.slow
@pytest.mark.parametrize(("mark", "you"), ["XO", "OX"])
def test_the_computer_can_take_either_mark(mark, you):
    results, openings = against("Unbeatable", mark, 12)
    assert results[f"{you} wins!"] == 0 and results[f"{mark} wins!"] > 0
    assert (len(openings) > 1) == (mark == "X")
    assert against("Easy computer", mark, 20)[0][f"{you} wins!"] > 0


def test_the_computer_waits_while_a_question_is_open():
    paper = started("Unbeatable")
    tap(paper, 0)
    paper.press("Help")
    paper.wait(3)
    assert len(state(paper).board) == 1
    paper.key("Escape")
    paper.wait(0.5)
    assert board(paper)[4] == "O"


def test_the_computer_follows_changed_lines():
    corners = "    found.append([vector(0, 0), vector(4, 4)])\n    return found\n"
    paper = start("tictactoe", ("    return found\n", corners))
    for button in "5×5", "Unbeatable", "Play":
        paper.press(button)
    tap(paper, 0)
    paper.wait(0.5)
    assert board(paper)[24] == "O"


def test_return_still_means_play_after_a_click():
    paper = start("tictactoe")
    paper.press("5×5")
    paper.key("Return")
    assert board(paper) == ["."] * 25


def test_space_goes_back_to_the_board_after_help():
    paper = started()
    paper.key("Tab", "Tab", "Return", "Return", "space")
    assert board(paper)[4] == "X"
