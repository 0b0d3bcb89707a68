"""Ordinary turtle programs are not called broken, and extras cost no ticks."""

import pytest

from support.playing import edited
from support.programs import programs
from turtleclub import course
from turtleclub.advice.problem import Problem
from turtleclub.checker.judge import judge
from turtleclub.runner import guard
from turtleclub.runner.guard import GuardedPaper

DONE = "turtle.done()"
LOOP = "while True:\n    turtle.update()\n    time.sleep(0.02)"
ASK = "from tkinter import messagebox, simpledialog, Tk\nTk().withdraw()\n"


def run(code):
    code = f"import time, turtle\n{code}"
    return GuardedPaper(code).run(code)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "ending"),
    [
        *[(game, f"import time\n{LOOP}") for game in course.GAMES],
        ("tiles", f"name = turtle.textinput('', '?')\nturtle.listen()\n{DONE}"),
        ("flood", f"age = int(input())\n{ASK}messagebox.showinfo('Hi')\n{DONE}"),
        ("tiles", f"import winsound, tkinter\ntkinter.Button().pack()\n{DONE}"),
    ],
)
def test_an_extra_costs_no_tick(game, ending, tmp_path):
    task = [each for each in course.exercises(game) if each.kind.tag == "exercise"][-1]
    code = course.finished_code(task)
    assert code.count(DONE) == 1
    verdict = judge(code.replace(DONE, ending), tmp_path / "a.py", task.name)
    assert verdict.passed, verdict


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("print(turtle.textinput('', 'Wer?'))", "Player"),
        ("print(int(turtle.textinput('', '')) + 1)", "4"),
        ("def ask(): return input()\nsize = ask()\nprint(float(size))", "3.0"),
        ("paint = input()\nturtle.bgcolor(paint)\nprint(paint)", "red"),
        ("a = ''\nwhile a.lower() not in ('ja', 'nein'): a = input()\nprint(a)", "ja"),
        ("guess = 0\nwhile guess != 77: guess = int(input())\nprint('right')", "right"),
        ("speeds = {'slow': 1}\nprint(speeds[input()])", "1"),
        ("for paint in [input()]: turtle.color(paint)\nprint(paint)", "red"),
        ("x, y, z = map(int, input().split())\nprint(x + y + z)", "9"),
        ("at = input()\nx, y = at.split(';')\nprint(int(x) + int(y))", "6"),
        ("print(turtle.numinput('', '', 50, 10, 90))", "50.0"),
        ("print(turtle.numinput('', '', minval=500))", "500.0"),
        (f"{ASK}print(simpledialog.askinteger('', '', maxvalue=2))", "1"),
        (f"{ASK}while messagebox.askyesno('', 'Again?'): print('again')", "again"),
        (f"{ASK}def go(): messagebox.askyesno() and go()\ngo()\nprint('end')", "end"),
        ("print('bye')\ninput()\nexit()", "bye"),
    ],
)
def test_a_made_up_answer_fits_its_use(code, printed):
    paper = run(code)
    assert printed in paper.output.getvalue().split() and not paper.warnings
    assert paper.moves[0][0] == "answer"


def test_an_error_after_an_answer_is_still_an_error():
    with pytest.raises(Problem) as caught:
        run("age = input()\nprint(age + 1)")
    assert caught.value.line == 3


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import winsound\nwinsound.Beep(440, winsound.SND_ASYNC)", "winsound is not"),
        ("from winsound import *\nBeep(440, 80)", "winsound is not"),
        ("import pygame.mixer\npygame.mixer.Sound('a').play()", "pygame is not"),
        ("from tkinter import ttk\nttk.Button().pack()", "tkinter.ttk is not"),
        ("from tkinter import *; Label(text=StringVar()).pack(side=TOP)", ".Label is"),
        ("turtle.getcanvas().postscript(file='a.ps')", "postscript() is not"),
        ("turtle.onkey(print, '+')", 'Write "plus"'),
        ("while True: input()", "asks again and again"),
    ],
)
def test_what_is_left_out_is_named_on_each_run(code, words):
    for _ in range(2):
        (warning,) = run(code).warnings
        assert words in warning.message.words and warning.line == 2


@pytest.mark.parametrize(
    "code",
    [
        "import tkinter; tkinter.Buton()",
        "turtle.getcanvas().itemconfgure(1)",
        "turtle.onkey(print, 'F99')",
        "while True: time.sleep(1)",
        "turtle.tracer(0)\nwhile True: turtle.left(1)",
    ],
)
def test_a_slip_is_not_taken_for_something_left_out(code, monkeypatch):
    monkeypatch.setattr(guard, "WORK", 500_000)
    with pytest.raises(Problem):
        run(code)


def test_slow_drawing_is_not_endless(monkeypatch):
    monkeypatch.setattr(guard, "WORK", 500_000)
    tree = "def tree(n):\n    turtle.left(n)\n    if n: tree(n - 1); tree(n - 1)\n"
    for speed in "", "turtle.tracer(0)":
        (warning,) = run(f"{tree}{speed}\ntree(40)").warnings
        assert "a long time" in warning.message.words
    frames = "def frame():\n    turtle.ontimer(frame, 1); sum(range(10**5))\n"
    paper = run(f"{frames}frame()\n{DONE}")
    paper.wait(1000)
    assert paper.desk.now >= 1000 and not paper.warnings


def test_a_game_loop_may_print_in_each_round():
    paper = run("while True: print('.' * 999); turtle.update()")
    paper.wait(5)
    assert guard.PRINTS <= len(paper.output.getvalue()) <= guard.PRINTS + 1000


@pytest.mark.parametrize(
    "name",
    ["freegames.snake", "freegames.rps", "turtledemo.two_canvases", "turtledemo.nim"],
)
def test_a_sample_of_other_peoples_programs(name, tmp_path):
    pytest.importorskip(name.partition(".")[0])
    assert judge(programs()[name], tmp_path / "a.py").problem is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("tiles", {"SHUFFLES": 1_000_000}),
        ("tiles", {"ROWS": 12, "COLUMNS": 12}),
        ("flood", {"SIZE": 30, "STEPS": 999}),
        ("tictactoe", {"SIZES": [9, 8, 7, 6, 5, 4, 3]}),
    ],
)
def test_no_allowed_setting_trips_a_limit(game, settings, tmp_path):
    name = course.exercises(game)[0].name
    verdict = judge(edited(game, **settings), tmp_path / "a.py", name)
    assert verdict.problem is None and verdict.outcomes[0].problem is None


@pytest.mark.parametrize(("shuffles", "said"), [(1_000_000, True), (5000, False)])
def test_an_error_in_play_says_that_shuffles_was_lowered(shuffles, said, tmp_path):
    fails = DONE, f"turtle.onkey(lambda: int('x'), 'u')\n{DONE}"
    code = edited("tiles", fails, SHUFFLES=shuffles)
    message = judge(code, tmp_path / "a.py", "five").problem.message.words
    assert ("I set SHUFFLES to 5000" in message) == said


def test_a_setting_that_is_not_allowed_is_still_refused(tmp_path):
    verdict = judge(edited("tiles", SHUFFLES=1_000_001), tmp_path / "a.py")
    assert "SHUFFLES is 1000001" in verdict.problem.message.words


def test_a_file_that_is_left_open_is_saved_when_its_run_ends(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = run("file = open('best.txt', 'w')\nfile.write('7')")
    assert run("print(open('best.txt').read())").output.getvalue() == "7\n"
    assert first.names["file"].closed


@pytest.mark.parametrize("slip", ["", "turtle.ontimer(lambda: 1 / 0, 9)"])
def test_the_verdict_says_what_is_not_offered(slip, tmp_path):
    verdict = judge(
        f"import turtle\nimport winsound\n{slip}\n{DONE}", tmp_path / "a.py"
    )
    assert [(each.kind, each.code) for each in verdict.warnings] == [
        ("not offered", "import winsound")
    ]
    assert verdict.passed == (not slip)


@pytest.mark.parametrize(
    "code",
    [
        "import pygame\nwhile True: pygame.display.flip()",
        "import pygame\npygame.mixer.Sound('a').get_length() * 2",
    ],
)
def test_a_program_that_needs_what_is_not_offered_is_not_blamed(code, monkeypatch):
    monkeypatch.setattr(guard, "WORK", 500_000)
    kinds = [each.kind for each in run(code).warnings]
    assert kinds == ["not offered", "not watched to the end"]


@pytest.mark.parametrize(("again", "lines"), [("", [4]), ("turtle.listen()", [])])
def test_keys_that_a_question_took_are_pointed_out_and_still_count(again, lines):
    bind = "turtle.onkey(lambda: print('hit'), 'a')\nturtle.listen()"
    paper = run(f"{bind}\nturtle.textinput('', '')\n{again}\n{DONE}")
    paper.key("a")
    assert paper.output.getvalue() == "hit\n"
    assert [each.line for each in paper.warnings] == lines


def test_another_file_may_ask_too(tmp_path):
    (tmp_path / "asking.py").write_text("name = input()")
    assert judge("import asking", tmp_path / "a.py").passed


def test_a_drawing_may_end_with_exit():
    paper = run("turtle.dot()\nexit()")
    assert paper.closed and [each.kind for each in paper.warnings] == ["exit()"]
