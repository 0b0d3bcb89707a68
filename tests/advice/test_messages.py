"""A mistake that no small edit mends gets its line, and a sentence with no guess."""

import re

import pytest

from support.playing import edited
from turtleclub import course
from turtleclub.checker.judge import judge
from turtleclub.checker.wording import describe
from turtleclub.course import edits

KEY = '\nturtle.onkey(go, "Up")\nturtle.listen()'
CLICK = "\nturtle.onscreenclick(go)"
# In each program, the line to blame ends with "#!".
ERRORS = [
    ("score = 0\ndef go():\n    score += 1 #!" + KEY, "`global score`"),
    ("game = n = 0\nscore = 0\ndef go():\n    score += 1 #!" + KEY, "game.score"),
    (
        "def go():\n    for x in []:\n        pass\n    print(x) #!" + KEY,
        "no value yet",
    ),
    ("turtle.color((255, 0, 0)) #!", "colormode(255)"),
    (">>> x = 1 #!", "Python's shell"),
    ("from random import nothing #!", "no 'nothing' in 'random'"),
    ("import nowhere #!", "no module 'nowhere'"),
    ("print(score) #!", "No line has given it a value"),
    ("def draw_x():\n    pass\ndraw_x()\ndraw_o() #!", "not know the name draw_o"),
    ("pen1 = 1\nprint(pen1, pen2) #!", "not know the name pen2"),
    ("turtle.fly(9) #!", "turtle has nothing called fly"),
    ('turtle.onkey(print, "Jump") #!', 'no key "Jump"'),
    ('turtle.shape("") #!', 'no shape ""'),
    ('turtle.shape("dragon") #!', 'no shape "dragon"'),
    (
        "turtle.colormode(255)\nturtle.color(200, 0, 0, 0.5) #!",
        "Python stopped here. It says: ",
    ),
    ('turtle.write(1, align="middle") #!', "It says: 'middle'"),
    ("x = 1 + * / 2 #!", "cannot read this line"),
    ("def go():\n    1 / 0 #!\nprint(go())", "divides by 0"),
    ("{}.popitem() #!", "nothing to take"),
    ("return 1 #!", "outside its function"),
    ("random.choice([1]) #!", "import random"),
    ("go() #!\ndef go():\n    pass", "further down"),
    ('n = 1\nprint("Score: " + n) #!', 'f"Score: {score}"'),
    ("[].pop() #!", "empty"),
    ("[1][1] #!", "first item is number 0"),
    ('{}["a"] #!', "'a' is not in this dictionary"),
    ("1 / 0 #!", "divides by 0"),
    ("range(5 / 2) #!", "whole number"),
    ('turtle.write(1, font=("Arial", 5 / 2)) #!', "whole number"),
    ("def go():\n    pass\ngo() + 1 #!", "no return gives None"),
    ("def go(): go() #!\ngo()", "calls itself"),
    ("def go(a):\n    pass\ngo() #!", "needs more in its brackets"),
    ("x = 2 * ... #!", "is a gap"),
    ("from freegames import vector\nvector(1, 2) % 3 #!", ".x and its .y"),
    ("def go():\n    best = 1\ngo()\nprint(best) #!", "stays in that function"),
    ('a, b = "navy" #!', "Count both sides"),
    ('open("a", "w").write(7) #!', "str()"),
    ('turtle.color("lite blue") #!', 'no color "lite blue"'),
    ("def go():\n    1 / 0 #!" + KEY, "when I pressed the key Up."),
    ("def go(): #!\n    pass" + CLICK, "takes (x, y)"),
    ("def go(x, y): #!\n    pass" + KEY, "takes ()"),
    ('open("best.txt") #!', "no file 'best.txt'"),
    ('raise ValueError("mine") #!', "It says: mine"),
    ("def at():\n    return None\nturtle.goto(at()) #!", "NoneType"),
    ('turtle.addshape("My Art/owl.gif") #!', 'no file "My Art/owl.gif"'),
    ("exit() #!", "exit()"),
    ('while True:\n    print("hello") #!', "prints far too much"),
]
SLIPS = [
    (
        'def go():\n    pass\nturtle.onkey(go(), "Up") #!\nturtle.listen()',
        "Write go instead",
    ),
    ("def go(n):\n    pass\nturtle.ontimer(go(1), 9) #!", "lambda: go(1)"),
    (
        'def go():\n    pass\nturtle.onkeypress(key="a", fun=go()) #!'
        + "\nturtle.listen()",
        "Write go ",
    ),
    ("pen = turtle.Turtle()\nturtle.ontimer(pen.left(3), 9) #!", "lambda: pen.left(3)"),
    ("turtle.penup #!", "write turtle.penup()"),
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
    assert not verdict.problem.mend
    assert not re.search(r"\b_\w|Raw|TNavigator| at 0x", text)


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
    assert "turtle.done()" in verdict.warnings[0].message.words


@pytest.mark.parametrize(
    ("name", "value"), [("ROWS", "4"), ("LANGUAGE", "xx"), ("SEED", [])]
)
def test_a_wrong_setting_points_to_its_line(name, value, tmp_path):
    problem = judge(edited("tiles", **{name: value}), tmp_path / "a.py").problem
    assert problem.code == f"{name} = {value!r}" and problem.message.words.startswith(
        name
    )


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("draw(", "paint_all(", "draw"),
        ("board", "tiles", "game.board"),
    ],
)
def test_a_name_that_is_gone(old, new, name, tmp_path):
    source = course.script("tiles").replace(old, new)
    assert (
        f"The name {name} is gone"
        in judge(source, tmp_path / "a.py").problem.message.words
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
    assert f"called {name}.py" in judge("", tmp_path / "a.py").problem.message.words


def test_one_broken_key_does_not_hide_what_is_done(tmp_path):
    broken = 'turtle.onkey(lambda: 1 / 0, "q")\nturtle.done()'
    code = course.finished_code(course.exercises("tiles")[0])
    verdict = judge(code.replace("turtle.done()", broken), tmp_path / "a.py")
    assert not verdict.passed and "still done: 1." in describe(verdict, "a.py")


def test_a_file_with_its_own_rules_is_not_sent_on_to_other_exercises(tmp_path):
    rule = next(task for task in course.exercises("tiles") if task.kind.tag == "rule")
    text = describe(
        judge(
            edits.apply(course.script("tiles"), course.solution(rule)),
            tmp_path / "a.py",
        ),
        "a.py",
    )
    assert "Do the rest in tiles.py" in text and "Try next" not in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("flood", "used: {game.steps}", "used: {oops}"),
        ("flood", "no steps left.", "{oops}"),
        ("tiles", '"Solved!"', "oops"),
        ("tictactoe", '"Draw!"', "oops"),
        ("tictactoe", "random.choice(", "oops("),
    ],
)
def test_an_error_at_the_end_of_a_game_is_found(game, old, new, tmp_path):
    assert "oops" in judge(edited(game, (old, new)), tmp_path / "a.py").problem.code


def test_an_empty_file(tmp_path):
    assert judge("\n", tmp_path / "a.py").problem.kind == "empty file"
