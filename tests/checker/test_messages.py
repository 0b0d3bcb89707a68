"""Each slip gets the pupil's own line, and a sentence with the fix."""

import pytest

from support.playing import edited
from turtleclub import course
from turtleclub.checker.judge import judge
from turtleclub.checker.wording import describe

KEY = '\nturtle.onkey(go, "Up")\nturtle.listen()'
CLICK = "\nturtle.onscreenclick(go)"
# In each program, the line to blame ends with "#!".
ERRORS = [
    ("score = 0\ndef go():\n    score += 1 #!" + KEY, "`global score`"),
    ("game = n = 0\nscore = 0\ndef go():\n    score += 1 #!" + KEY, "game.score"),
    (
        "def go():\n    for x in []:\n        pass\n    print(x) #!" + KEY,
        "spaces in front",
    ),
    ("from tkinter import messagebox #!", "buttons.ask()"),
    ("from random import choise #!", "no 'choise' in 'random'"),
    ("turtle.color((255, 0, 0)) #!", "colormode(255)"),
    (">>> x = 1 #!", "Python's shell"),
    ("COLORS = colors = 1\nprint(COLOURS) #!", "Did you mean COLORS?"),
    ("{}.popitem() #!", "nothing to take"),
    ('turtle.onkey(print, "up") #!', 'Did you mean "Up"?'),
    ('turtle.onkey(print, "Enter") #!', 'Did you mean "Return"?'),
    ('turtle.color("purpel") #!', 'Did you mean "purple"?'),
    ('turtle.bgcolor("bleu") #!', 'Did you mean "blue"?'),
    ("turtle.color(red) #!", 'needs quotes: "red"'),
    ('turtle.shape("sqare") #!', '"square"'),
    ('turtle.forward("100") #!', "Leave out the quotes: 100"),
    ('SIZE = "3"\nfor n in range(SIZE): #!\n    pass', '"3" on line 2 is text'),
    ("if True:\n    x = 1\n\ty = 2 #!", "tabs and spaces"),
    ("turtle.color(“red”) #!", "curly quote"),
    ('turtle.color("red”) #!', "curly quote"),
    ("turtle.forward（9） #!", "Type a plain ( instead"),
    ("x =\u00a01 #!", "invisible"),
    ("if True #!\n    pass", "needs a :"),
    ("if True:\nx = 1 #!", "4 more spaces"),
    ("x = 1\n  y = 2 #!", "too many spaces"),
    ("x = 1\nif x = 1: #!\n    pass", "write =="),
    ("print((1) #!", "never closed"),
    ('print("a) #!', "closing quote"),
    ("return 1 #!", "outside its function"),
    ("score = 1\nprint(scroe) #!", "Did you mean score?"),
    ("forward(9) #!", "turtle.forward"),
    ("x = true #!", "Did you mean True?"),
    ("random.choice([1]) #!", "import random"),
    ("go() #!\ndef go():\n    pass", "further down"),
    ("turtle.foward(9) #!", "Did you mean forward?"),
    ('n = 1\nprint("Score: " + n) #!', 'f"Score: {score}"'),
    ("[].pop() #!", "empty"),
    ("[1][1] #!", "first item is number 0"),
    ('{}["a"] #!', "'a' is not in this dictionary"),
    ("1 / 0 #!", "divides by 0"),
    ("range(5 / 2) #!", "whole number"),
    ('turtle.write(1, font=("Arial", 5 / 2)) #!', "whole number"),
    ("def go():\n    pass\ngo() + 1 #!", "forget to return"),
    ("def go(): go() #!\ngo()", "calls itself"),
    ("def go(a):\n    pass\ngo() #!", "needs more in its brackets"),
    ("x = 2 * ... #!", "is a gap"),
    ("from freegames import vector\nvector(1, 2) % 3 #!", ".x and its .y"),
    ("def go():\n    best = 1\ngo()\nprint(best) #!", "stays in that function"),
    ('a, b = "navy" #!', "Count both sides"),
    ('open("a", "w").write(7) #!', "str()"),
    ('turtle.color("lite blue") #!', '"light blue"'),
    ("def go():\n    1 / 0 #!" + KEY, "when I pressed the key Up."),
    ("def go(): #!\n    pass" + CLICK, "takes (x, y)"),
    ("def go(x, y): #!\n    pass" + KEY, "takes ()"),
    ("import turtel #!", "no module 'turtel'"),
    ('open("best.txt") #!', "no file 'best.txt'"),
    ('raise ValueError("mine") #!', "It says: mine"),
    ('name = input("Who?") #!', "cannot type"),
    ('turtle.textinput("a", "b") #!', "cannot type"),
    ("exit() #!", "exit()"),
    ('while True:\n    print("hello") #!', "prints far too much"),
]
SLIPS = [
    (
        'def go():\n    pass\nturtle.onkey(go(), "Up") #!\nturtle.listen()',
        "Write go instead",
    ),
    ("def go(n):\n    pass\nturtle.ontimer(go(1), 9) #!", "lambda: go(1)"),
    ('def go():\n    pass\nturtle.onkey(go, "Up") #!', "turtle.listen()"),
    ("from turtle import *\ndef left(): #!\n    forward(1)", "go_left"),
    ("def go(x, y):\n    turtle.write(x) #!" + CLICK, "turtle.clear()"),
    (
        'def draw_x():\n    turtle.color("red") #!\n'
        "def draw_o():\n    turtle.circle(9)\n"
        "def go(x, y):\n    draw_x() if x < 0 else draw_o()" + CLICK,
        "Set a color in draw_o()",
    ),
]
FINE = [
    'def make():\n    return print\nturtle.onkey(make(), "Up")\nturtle.listen()',
    "def left():\n    turtle.left(9)",
    "def go(x, y):\n    turtle.clear()\n    turtle.write(x)" + CLICK,
    'def go(x, y):\n    turtle.shape("square"); turtle.stamp(); turtle.write(x)'
    + CLICK,
    'def go(x, y):\n    turtle.dot(99, "white")\n    turtle.write(x)' + CLICK,
    "def go():\n    exit()" + KEY,
]


def check(code, folder):
    source = f"import turtle\n{code}\nturtle.done()\n"
    blamed = source.partition("#!")[0].count("\n") + 1
    return judge(source, folder / "mine.py"), blamed


@pytest.mark.parametrize(("code", "words"), ERRORS)
def test_an_error(code, words, tmp_path):
    verdict, line = check(code, tmp_path)
    text = describe(verdict, "mine.py")
    assert not verdict.passed and words in text and f"Line {line}: " in text
    assert "Traceback" not in text and 'File "' not in text


@pytest.mark.parametrize(("code", "words"), SLIPS)
def test_a_slip_that_makes_no_error(code, words, tmp_path):
    verdict, line = check(code, tmp_path)
    assert verdict.passed and [slip.line for slip in verdict.warnings] == [line]
    assert words in describe(verdict, "mine.py")


@pytest.mark.parametrize("code", FINE)
def test_code_that_only_looks_like_a_slip(code, tmp_path):
    verdict, _ = check(code, tmp_path)
    assert verdict.passed and not verdict.warnings


def test_a_missing_done(tmp_path):
    verdict = judge("import turtle\nturtle.dot()\n", tmp_path / "mine.py")
    assert "turtle.done()" in verdict.warnings[0].message


@pytest.mark.parametrize(
    ("name", "value"), [("ROWS", "4"), ("LANGUAGE", "xx"), ("SEED", [])]
)
def test_a_wrong_setting_points_to_its_line(name, value, tmp_path):
    problem = judge(edited("tiles", **{name: value}), tmp_path / "a.py").problem
    assert problem.code == f"{name} = {value!r}" and problem.message.startswith(name)


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("draw(", "paint_all(", "draw"),
        ("SHUFFLES", "MIX", "SHUFFLES"),
        ("moves", "turns", "game.moves"),
    ],
)
def test_a_name_that_is_gone(old, new, name, tmp_path):
    source = course.script("tiles").replace(old, new)
    assert (
        f"The name {name} is gone" in judge(source, tmp_path / "a.py").problem.message
    )


def test_an_error_behind_a_new_button_is_found(tmp_path):
    change = (
        "turtle.listen()\n",
        'turtle.listen()\nbuttons.add("Mine", lambda: 1 / 0)\n',
    )
    assert (
        judge(edited("flood", change), tmp_path / "a.py").problem.kind
        == "division by zero"
    )


@pytest.mark.parametrize("name", ["turtle", "random", "copy", "freegames"])
def test_a_file_that_hides_a_module(name, tmp_path):
    (tmp_path / f"{name}.py").touch()
    assert f"called {name}.py" in judge("", tmp_path / "a.py").problem.message


def test_one_broken_key_does_not_hide_what_is_done(tmp_path):
    broken = 'turtle.onkey(lambda: 1 / 0, "q")\nturtle.done()'
    code = course.finished_code(course.exercises("tiles")[0])
    verdict = judge(code.replace("turtle.done()", broken), tmp_path / "a.py")
    assert not verdict.passed and "still done: 1." in describe(verdict, "a.py")


def test_a_file_with_its_own_rules_is_not_sent_on_to_other_exercises(tmp_path):
    rule = next(task for task in course.exercises("tiles") if task.kind == "rule")
    text = describe(judge(course.finished_code(rule), tmp_path / "a.py"), "a.py")
    assert "Do the rest in tiles.py" in text and "Try next" not in text


@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("flood", "used: {game.steps}", "used: {oops}"),
        ("flood", "no steps left.", "{oops}"),
        ("tiles", '"Solved!"', "oops"),
        ("tictactoe", '"Draw!"', "oops"),
        ("tictactoe", "opponent.choose(", "oops("),
    ],
)
def test_an_error_at_the_end_of_a_game_is_found(game, old, new, tmp_path):
    assert "oops" in judge(edited(game, (old, new)), tmp_path / "a.py").problem.code


def test_an_empty_file(tmp_path):
    assert judge("\n", tmp_path / "a.py").problem.kind == "empty file"
