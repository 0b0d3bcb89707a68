"""Long play against a model: what it finds, and how it tells of that."""

import pytest

from support.playing import edited
from turtleclub import course
from turtleclub.checker.judge import judge
from turtleclub.checker.numbers import Follower
from turtleclub.checker.sight import Line
from turtleclub.checker.trial import NotYet


@pytest.fixture
def outcome(tmp_path):
    def check(game, name, *changes):
        """Judge a task's solution, with a slip put in."""
        code = course.finished_code(course.find(game, name))
        for old, new in changes:
            assert old in code
            code = code.replace(old, new)
        (found,) = judge(code, tmp_path / "mine.py", name).outcomes
        return found

    return check


def test_a_fault_of_game_two_is_said_to_be_that(outcome):
    kept = 'game.history = getattr(game, "history", [])'
    found = outcome("tiles", "undo", ("game.history = []", kept))
    assert found.message.words.startswith("This was game 2, on 2 x 3. I pressed u.")
    assert [*map(str, found.scene.moves)][1:] == ["I began a new game.", "I pressed u."]


def test_a_fault_of_one_size_names_that_size(outcome):
    found = outcome("tictactoe", "free", ("len(game.grid.cells) -", "9 -"))
    assert "on 5 x 5" in found.message.words and "Free: 25" in found.message.words


def test_a_player_wins_twice(outcome):
    found = outcome("tictactoe", "score", ("o_score += 1", "o_score =+ 1"))
    assert "I expected O: 2." in found.message.words


def test_one_lucky_deal_is_not_enough(tmp_path):
    code = edited("flood", SIZE=20, STEPS=25)
    assert not judge(code, tmp_path / "mine.py", "size").passed


def test_numbered_cells_are_no_count_of_the_free_ones(tmp_path):
    numbers = """
    for number, cell in enumerate(game.grid.cells):
        turtle.goto(game.grid.center(cell))
        turtle.color("black")
        turtle.write(number + 1)
    turtle.update()"""
    code = edited("tictactoe", ("\n    turtle.update()", numbers))
    (found,) = judge(code, tmp_path / "mine.py", "free").outcomes
    assert not found.done and "I expected Free: 8." in found.message.words


def follows(wanted, *windows, **how):
    follower = Follower()
    for number, window in zip(wanted, windows, strict=True):
        lines = [Line(text, place) for place, text in enumerate(window.split("|"))]
        try:
            follower.need(lines, "No.", number, **how)
        except NotYet as reason:
            return reason.message.words
    return "yes"


@pytest.mark.parametrize(
    "windows, words",
    [
        (["Free: 9", "Free: 10", "Free: 1"], "yes"),
        (["Noch 9 frei", "Noch 10 frei", "Nur eins: 1"], "yes"),
        (["Free: 9", "Hi|Free: 10", "Free: 1|Hi"], "yes"),
        (["Free: 9", "Free: 9", "Free: 9"], 'The window says "Free: 9".'),
        (["A 9|B 10|C 1"] * 3, 'The window says "A 9".'),
        (["Free: {n}"] * 3, "Put an f before the quotes."),
        (["Free"] * 3, "I can read no number"),
    ],
)
def test_a_number_counts_only_if_it_follows_the_game(windows, words):
    assert words in follows([9, 10, 1], *windows)


def test_a_number_of_the_other_player_does_not_count():
    assert follows([0, 1], "X: 0 O: 0", "X: 1 O: 0", beside="X") == "yes"
    assert follows([0, 1], "X: 0|O: 0", "X: 0|O: 1", beside="X") != "yes"


def test_text_over_text_is_not_read_and_the_message_says_so(tmp_path):
    pen = """
    pen.write(f"Free: {len(game.grid.cells) - len(game.board)}", font=window.font(20))
    turtle.update()"""
    made = "pen = turtle.Turtle()\npen.penup()\npen.goto(200, -200)\nturtle.listen()"
    code = edited(
        "tictactoe", ("\n    turtle.update()", pen), ("turtle.listen()", made)
    )
    (found,) = judge(code, tmp_path / "mine.py", "free").outcomes
    assert not found.done and "They are on top of each other." in found.message.words
    wiped = code.replace("    pen.write", "    pen.clear()\n    pen.write")
    assert judge(wiped, tmp_path / "mine.py", "free").passed


def test_words_that_come_too_early_are_quoted(outcome):
    found = outcome(
        "project", "lights-win", ('"Put all the lights out."', '"You win!"')
    )
    assert not found.done and "You win" in found.message.words
    assert "lights are still on" in found.message.words
