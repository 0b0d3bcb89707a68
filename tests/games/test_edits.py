"""A pupil's correct edit does what it says."""

import re
from itertools import combinations

import pytest

from support.playing import PUZZLES, board, center, picture, start, state, tap
from turtleclub import course

LOOP = "    for cell in game.board:\n        if game.board[cell] != GAP:\n"
SMALL = {"ROWS": 3, "COLUMNS": 3, "SIZE": 3}


def paints(paper):
    return [paper.color_at(*center(paper, index)) for index in range(9)]


def test_a_color_that_draw_sets_reaches_every_tile():
    by_moves = '    turtle.color(["red", "blue"][game.moves % 2])\n'
    own = ("    turtle.color(paint)\n", ""), ("    turtle.color(ink)\n", "")
    paper = start("tiles", (LOOP, by_moves + LOOP), *own, **SMALL, SHUFFLES=1)
    assert paints(paper).count("#ff0000") == 8
    tap(paper, 4)
    assert paints(paper).count("#0000ff") == 8


def test_tiles_that_are_not_drawn_are_gone():
    paused = LOOP, LOOP.replace("GAP:", "GAP and game.moves == 0:")
    paper = start("tiles", paused, **SMALL, SHUFFLES=1)
    tap(paper, 4)
    assert paints(paper) == ["#808080"] * 9


def test_the_clock_leaves_the_tiles_alone():
    chance = "turtle.color(paint)", "turtle.color(random.random(), 0, 0)"
    paper = start("tiles", chance, **SMALL)
    before = paints(paper)
    paper.wait(3.1)
    assert paints(paper) == before and "Time: 0:03" in paper.texts()


@pytest.mark.parametrize("game", PUZZLES)
def test_the_language_needs_no_check_and_help_no_docstring(game):
    checks = re.findall(r"(?m)^settings\..*\n", course.script(game))
    paragraph = "\n\nTry it:", "\n\nBy Pupil One.\n\nTry it:"
    paper = start(game, paragraph, *[(c, "") for c in checks], **SMALL, LANGUAGE="de")
    paper.press("Hilfe")
    assert "So geht es" in paper.texts() and "Pupil" not in paper.text


@pytest.mark.parametrize("game", PUZZLES)
def test_a_forgotten_window_gets_a_sentence(game):
    start(game, **SMALL)  # An earlier run's window must not count.
    line = re.search(r"(?m)^window\.open.*\n", course.script(game))[0]
    with pytest.raises(SystemExit, match=r"call window\.open"):
        start(game, (line, ""), **SMALL)


def test_a_turtle_that_is_made_before_the_window_keeps_its_look():
    pen = 'GAP = 0\npen = turtle.Turtle()\npen.color("red")\npen.hideturtle()\n'
    pen = start("tiles", ("GAP = 0\n", pen), **SMALL).names["pen"]
    assert (pen.pencolor(), pen.isvisible()) == ("red", False)


def test_a_fourth_opponent_and_a_third_color_get_their_buttons():
    row = '    menu.row("Play against"'
    paper = start(
        "tictactoe",
        ('"Unbeatable"])', '"Unbeatable", "Copycat"])'),
        (row, f'    menu.colors("Color of Z", "z_color", COLORS)\n{row}'),
        ("# --- Rules", 'choices.z_color = "green"\n# --- Rules'),
    )
    paper.press("Copycat")
    paper.press("purple")
    choices = paper.names["choices"]
    assert (choices.opponent, choices.z_color) == ("Copycat", "purple")


def test_the_easy_opponent_can_be_changed():
    paper = start("tictactoe", ("random.choice(free)", "free[-1]"))
    for button in "Easy computer", "Play":
        paper.press(button)
    tap(paper, 0)
    paper.wait(1)
    assert "".join(board(paper)) == "X.......O"


@pytest.mark.parametrize("color", ["white", "snow"])
def test_a_mark_in_the_color_of_the_cells_gets_a_word(color):
    paper = start("tictactoe", X_COLOR=color)
    paper.press("Play")
    assert {"Hard to see!", "Play"} <= set(paper.texts())
    paper = start("tictactoe", X_COLOR=color, CELL_COLOR="black")
    paper.press("Play")
    assert "X's turn" in paper.texts()


@pytest.mark.parametrize("more", [0, 1, 2])
def test_long_color_names_stay_apart_and_can_be_read(more):
    long = [
        "cornflower blue",
        "deep pink",
        "light goldenrod yellow",
        "medium sea green",
    ]
    colors = (["red", "tan", "green", "blue"] + long)[: 6 + more]
    paper = start("tictactoe", COLORS=colors, X_COLOR="dark orange")
    texts = paper.items("text")
    assert {*colors, "dark orange"} <= set(paper.texts())
    assert all(item.font.pixels >= 13 and item.box[3] < 264 for item in texts)
    for a, b in combinations([item.box for item in texts], 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_settings_screen_that_is_too_full_says_so():
    rows = '    for n in range(9):\n        menu.row("More", "size", SIZES)\n'
    with pytest.raises(SystemExit, match="too full"):
        start("tictactoe", ("    menu.sizes(", rows + "    menu.sizes("))


def double_click(paper, text):
    paper.virtual_clock, spot = False, paper.find(text)[0]  # Events now carry a time.
    for _ in range(2):
        paper.wait(0.12)
        paper.click(*spot)


def test_a_double_click_on_start_only_starts():
    paper = start("flood", **SMALL)
    double_click(paper, "Start")
    assert state(paper).started and "Give up this game?" not in paper.texts()


def test_a_double_click_on_solve_does_not_stop_it():
    paper = start("tiles", SHUFFLES=10)
    double_click(paper, "Solve")
    paper.wait(5)
    assert "Solved with help!" in paper.texts()


def test_two_quick_clicks_on_a_button_that_stays_both_count():
    button = (
        "turtle.listen()\n",
        'buttons.add("More", lambda: seen.append(1))\nseen = []\n',
    )
    paper = start("tiles", button, **SMALL)
    double_click(paper, "More")
    assert paper.names["seen"] == [1, 1]


def test_a_key_that_repeats_without_coming_up_is_no_answer():
    paper = start("tiles", SHUFFLES=1)
    paper.send("<KeyPress-Return>")
    tap(paper, 15)
    won = picture(paper)
    for event in "KeyPress", "KeyPress", "KeyRelease":
        paper.send(f"<{event}-Return>")
    assert picture(paper) == won
    paper.key("Return")
    assert "Moves: 0" in paper.texts()


def test_a_label_with_no_words_goes_away():
    line = 'window.label("moves", f"Moves: {game.moves}")'
    once = line, 'window.label("moves", "" if game.moves else "Go!")'
    paper = start("tiles", once, **SMALL, SHUFFLES=1)
    first, boxes = paper.find("Go!")[0][1], len(paper.items("polygon"))
    tap(paper, 4)
    assert paper.find("Time: 0:00")[0][1] == first
    assert len(paper.items("polygon")) == boxes - 1
