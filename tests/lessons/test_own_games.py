"""What the checker finds in a game that it has never seen."""

import pytest

from turtleclub import course
from turtleclub.checker.judge import judge

# The ball falls, and the game is over after a second, unless Space lifts it.
FALLS = """from gridkit import buttons, window
import time, turtle
from types import SimpleNamespace
PROJECT = "own"
game = SimpleNamespace(best=0, over=False, pause=100)
def draw():
    turtle.clear()
    turtle.goto(0, game.y)
    turtle.dot(30)
    window.label("score", f"Lifts: {game.lifts}. Most: {game.best}")
    window.status("Down!" if game.over else "Press Space.")
    turtle.update()
def new_game():
    game.y, game.lifts, game.began = 200, 0, time.time()
    game.over = False
    draw()
def lift():
    if not game.over:
        game.y, game.lifts = game.y + 30, game.lifts + 1
        game.best = max(game.best, game.lifts)
def tick():
    buttons.later(tick, game.pause)
    if not game.over:
        game.y -= 40
        game.over = game.y < -200
        draw()
window.open("Stay up")
buttons.add("Again", new_game)
turtle.onkey(lift, "space")
turtle.listen()
new_game()
tick()
turtle.done()
"""
PLAIN = """import time, turtle
PROJECT = "own"
turtle.title("Plain")
turtle.penup()
"""
LIFTS = 'turtle.onkey(lambda: turtle.sety(turtle.ycor() + 9), "a")\nturtle.listen()\n'
CLOSES = "while True:\n    turtle.sety(turtle.ycor() - 30)\n"
CLOSES += "    if turtle.ycor() < -250:\n        turtle.bye()\n"
HELD = """keys = set()
turtle.onkeypress(lambda: keys.add(1), "a")
turtle.onkeyrelease(keys.clear, "a")
turtle.listen()
def tick():
    turtle.forward(5 * len(keys))
    turtle.ontimer(tick, 50)
tick()
turtle.done()
"""
TIMED = """turtle.onscreenclick(turtle.goto)
left = 20
while left > 0:
    turtle.left(10)
    time.sleep(1)
    left -= 1
turtle.onscreenclick(None)
turtle.done()
"""


@pytest.fixture
def left(tmp_path):
    def find(code, *changes):
        for old, new in changes:
            assert code.count(old) == 1, old
            code = code.replace(old, new)
        outcomes = judge(code, tmp_path / "a.py").outcomes
        assert len(outcomes) == 4
        return {it.name: it.message.words for it in outcomes if not it.done}

    return find


def test_a_game_that_ends_by_itself_earns_all_four(left):
    assert left(FALLS) == {}


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("    game.over = False\n", "", "game.over is True, but in a first game it is"),
        ("game.lifts + 1", "game.lifts + 1; game.pause -= 1", "game.pause is"),
        ("    game.over = False\n", "    game.over = False; tick()\n", "runs faster"),
        ("    buttons.later", "    game.over or buttons.later", "nothing moves"),
        (
            'window.status("Down!" if game.over else "Press Space.")',
            'game.over and window.status("Down!")',
            '"Down!" stayed',
        ),
        ('"Again", new_game', '"Again", draw', "None of them called new_game"),
        (
            '"Again", new_game',
            '"Again", lambda: game.over or new_game()',
            "none of your",
        ),
    ],
)
def test_what_was_not_put_back_is_named(left, old, new, words):
    found = left(FALLS, (old, new))
    assert [*found] == ["again"] and words in found["again"]


def test_starting_again_is_no_move(left):
    assert [*left(FALLS, ("turtle.listen()\n", ""))] == ["answers"]


@pytest.mark.parametrize("rest", [LIFTS + CLOSES, HELD, TIMED], ids=range(3))
def test_a_plain_program_answers_and_its_new_game_is_not_guessed_at(left, rest):
    found = left(PLAIN + rest)
    assert [*found] == ["again"] and "I need a function called new_game" in found[
        "again"
    ]


def test_a_game_loop_that_hears_nothing_does_not_answer(left):
    assert [*left(PLAIN + CLOSES)] == ["answers", "again"]


@pytest.mark.parametrize("name", ["starts", "catch"])
@pytest.mark.parametrize(
    "line", ["game.z = 1", 'window.status("Hi")', "def unused():\n    return 1 + 2"]
)
def test_a_starter_with_a_title_and_an_idle_line_is_still_the_starter(left, name, line):
    code = course.start_code(course.find(course.PROJECT, name))
    code = code.replace('"catch"', '"own"').replace('("My game")', f'("Mine")\n{line}')
    said = "This is still the starter's game. Give it a rule of your own."
    assert [*left(code).values()] == [said] * 4
