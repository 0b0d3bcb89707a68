"""Cells are only drawn again when needed, but a pupil's edit must always show."""

import pytest

from support.playing import center, item_count, picture, start

TOP = "    if number == GAP:\n        return\n"
END = "font=window.font(size / 2))\n"
CALL = "    window.draw_cells(draw_tile, game.board)\n"
PLAIN = CALL, "    for cell in game.board:\n        draw_tile(cell, game.board[cell])\n"
STATE = "GAP = 0\n", "GAP = 0\nseen = []\ndef count():\n    return game.moves\n"
MOVE = "        game.moves += 1\n", "        game.moves += 1\n        seen.append(1)\n"
EDITS = [
    "turtle.write(game.moves)",
    "turtle.write(len(seen))",
    "turtle.write(count())",
    "turtle.write(sum(game.moves for _ in range(2)))",
    "turtle.write(time.monotonic())",
    "turtle.write(random.random())",
    "turtle.dot(9); turtle.pendown(); turtle.circle(9); turtle.penup()",
    "turtle.begin_fill(); turtle.circle(9); turtle.end_fill()",
]


def after_some_moves(*changes):
    paper = start("tiles", STATE, MOVE, *changes, ROWS=3, COLUMNS=3)
    for key in "Up", "Left", "Down", "Right", "Down":
        paper.wait(0.3)
        paper.key(key)
    return paper


@pytest.mark.parametrize("line", EDITS)
def test_it_shows_the_same_as_drawing_everything(line):
    edit = END, f"{END}    {line}\n"
    assert picture(after_some_moves(edit)) == picture(after_some_moves(edit, PLAIN))


@pytest.mark.parametrize("line", EDITS)
def test_nothing_piles_up(line):
    paper = after_some_moves((END, f"{END}    {line}\n"))
    before = item_count(paper)
    paper.key(*["Up", "Down"] * 4)
    assert item_count(paper) == before


def test_only_changed_cells_are_drawn(capsys):
    paper = start("tiles", (TOP, "    print(number)\n" + TOP), SHUFFLES=3)
    capsys.readouterr()
    paper.wait(1)
    paper.key("Down")
    assert len(capsys.readouterr().out.split()) == 2


def test_what_is_drawn_before_the_cells_stays_under_them():
    paper = after_some_moves(
        (CALL, '    turtle.home()\n    turtle.dot(999, "red")\n' + CALL)
    )
    colors = [paper.color_at(*center(paper, index)) for index in range(9)]
    assert colors.count("#ff0000") == 1  # In the gap.


def test_a_cell_that_is_left_out_is_wiped():
    some = "dict(list(game.board.items())[: 9 - game.moves])"
    paper = after_some_moves((CALL, CALL.replace("game.board", some)))
    assert paper.color_at(*center(paper, 8)) == "#808080"


@pytest.mark.parametrize("call", ["tiltangle", "setheading"])
def test_a_change_to_the_turtle_before_the_cells_shows(call):
    edit = (
        "    turtle.clear()\n",
        f"    turtle.clear()\n    turtle.{call}(game.moves)\n",
    )
    assert picture(after_some_moves(edit)) == picture(after_some_moves(edit, PLAIN))
