"""What pupils' programs do: errors, loops, printing, asking, animation and hints."""

import re
from pathlib import Path

import pytest

from gridkit import Grid
from support.playground import NO_WAITING
from support.playing import edited
from turtleclub import course, places
from turtleclub.course import edits

MINE = Path(__file__).parents[1] / "lessons" / "answers" / "mine.png"
WATCH = """() => {
    window.frames_seen = new Set();
    const svg = document.getElementById("screen");
    const look = () => frames_seen.add(svg.innerHTML);
    new MutationObserver(look).observe(svg, {childList: true});
}"""
# The search takes a while, however quick this computer is.
SLOW_HINT = edited(
    "tiles",
    (
        "cell = hints.next_slide(",
        "end = time.time() + 3\n"
        "        any(iter(lambda: time.time() > end, True))\n"
        "        cell = hints.next_slide(",
    ),
    ROWS=2,
    COLUMNS=2,
    SEED=1,
)


@pytest.fixture(scope="module")
def older(stay):
    return stay("tiles", script=NO_WAITING).ready()


@pytest.fixture(params=["club", "older"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("code", "line", "says"),
    [
        ("x = 1\nif x\n    pass", 2, "needs a : at its end"),
        ("import turtle\n\nturtle.color('bleu')", 3, "Write blue here"),
        ("def f():\n    f()\nf()", 1, "calls itself again and again"),
        ("pile = []\nwhile True: pile.append(bytes(10**7))", 2, "too much memory"),
        ("import turtle\nturtle.ontimer(lambda: 1 / 0, 9)\nturtle.done()", 2, "by 0"),
        (edited("tiles", ROWS=1), None, "ROWS is 1, but it must be"),
    ],
    ids=["syntax", "color", "recursion", "memory", "timer", "setting"],
)
def test_an_error_is_a_sentence_and_its_line_is_marked(club, code, line, says):
    lines = code.split("\n")
    line = line or lines.index("ROWS = 1") + 1
    _, said = club.finish(code)
    assert says in said and f"Line {line}" in said and "Traceback" not in said
    assert club.page.text_content(".wrong-line") == lines[line - 1]
    assert club.finish("print('well')") == ("well\n", "")
    assert club.page.locator(".wrong-line").count() == 0


def test_a_run_leaves_nothing_for_the_next(club):
    club.run(
        "import random, turtle\nrandom.seed(1)\nprint(random.random())\n"
        "random.randint = turtle.forward = 5\n"
        "def again():\n    print('old')\n    turtle.ontimer(again, 10)\nagain()"
    )
    seeded = club.see("#printed", "old").split()[0]
    second = "import random, time, turtle\ntime.sleep(0.1)\nprint(random.random())\n"
    printed, said = club.finish(second + "print(random.randint(7, 7), turtle.forward)")
    assert re.fullmatch(r"[\d.e-]+\n7 <function.*\n", printed) and said == ""
    assert printed != club.finish(f"import random; random.seed(1)\n{second}")[0]
    assert printed.split()[0] not in (seeded, "0.8474337369372327")


@pytest.mark.parametrize(
    "loop",
    [
        "while True:\n    print('and again')",
        "while True:\n    try:\n        while True: pass\n    except:\n        pass",
    ],
    ids=["printing", "swallowing Stop"],
)
def test_an_endless_loop_can_be_stopped(club, loop):
    club.run(f"print('and again')\n{loop}")
    assert len(club.see("#printed", "and again")) <= 20_000
    club.write("print('alive')")  # The page still answers.
    club.page.click("#stop")
    club.state("stopped")
    assert club.finish() == ("alive\n", "")


def test_a_silent_loop_is_pointed_out(club):
    club.write("x = 0\nwhile x < 1:\n    y = 1")
    club.page.click("#run")
    club.see("#output", "still busy at line 2")


def test_endless_drawing_is_stopped(club):
    code = "import turtle\ncanvas = turtle.getcanvas()\nwhile True:\n"
    code += "    for _ in range(9000): canvas.create_line(0, 0, 1, 1, fill='')\n"
    assert "more than 30000 things" in club.finish(code + "    turtle.update()")[1]


def test_what_a_program_prints_or_draws_stays_text(club):
    text = "<img src=x onerror=alert(1)></text><b>&amp;"
    club.run(
        f"import turtle\nT = {text!r}\nprint(T)\nturtle.title(T)\n"
        "turtle.write(T, font=(T, 9))\nturtle.update()\nraise ValueError(T)"
    )
    club.state("stopped")
    for part in "#printed", "#title", "#screen", "#messages":
        assert text in club.page.text_content(part), club.page.text_content("#messages")
    assert club.page.locator("#play :is(img[src=x], b:text('&'))").count() == 0


def test_tk_colors_and_stacking(club):
    club.finish(
        "import turtle\nturtle.tracer(0)\nturtle.hideturtle()\n"
        "for color in 'gray50', 'sky blue', 'gold':\n    turtle.dot(30, color)\n"
        "turtle.update()\ncanvas = turtle.getcanvas()\n"
        "for item in canvas.find_all():\n    canvas.tag_lower(item)\nexit()"
    )
    strokes = club.page.eval_on_selector_all(
        "#screen path", "all => all.map((path) => path.getAttribute('stroke'))"
    )
    dots = [stroke for stroke in strokes if stroke != "#000000"]
    assert dots == ["#ffd700", "#87ceeb", "#7f7f7f"]


def test_a_plain_turtle_is_animated(either):
    either.page.evaluate(WATCH)
    either.run("import turtle\nturtle.speed(1)\nturtle.forward(200)\nprint('there')")
    either.see("#printed", "there")
    assert either.page.evaluate("frames_seen.size") > 10


def test_the_lines_after_done_wait_for_the_window_to_close(either):
    either.run(
        "import turtle\nturtle.write('hello')\n"
        "def main():\n    try: turtle.done()\n    finally: print('after')\nmain()"
    )
    either.shows("hello")
    assert either.settle().page.text_content("#printed") == ""
    either.page.click("#stop")
    either.see("#printed", "after")


def test_a_game_loop_of_its_own_hears_keys(either):
    either.run(
        "import turtle\nkeys = []\nturtle.tracer(0)\n"
        "turtle.onkeypress(lambda: keys.append('+'), 'plus')\n"
        "turtle.onkey(lambda: keys.append('A'), 'A')\nturtle.listen()\n"
        "while len(keys) < 2:\n    turtle.update()\nprint(*keys)"
    )
    either.keys("+", "Shift+A")
    either.see("#printed", "+ A")


def test_a_slow_game_loop_hears_a_click_made_while_it_sleeps(either):
    either.run(
        "import time, turtle\nturtle.onscreenclick(lambda x, y: print('hit'))\n"
        "while True:\n    turtle.update()\n    print('.')\n    time.sleep(0.6)"
    )
    either.see("#printed", ". . .")
    either.click(0, 0)
    either.see("#printed", "hit")


def test_every_kind_of_key_arrives(club):
    club.run(
        "import turtle\ncanvas = turtle.getcanvas()\n"
        "for key in 'F2', 'Shift_R', 'eacute', 'Cyrillic_zhe', 'KP_5':\n"
        "    turtle.onkeypress(lambda key=key: print(key), key)\n"
        "canvas.bind('<Control-z>', lambda event: print('undo'))\n"
        "canvas.winfo_toplevel().bind('<Up>', lambda event: print(event.keysym))\n"
        "turtle.listen()\nturtle.write('ready')\nturtle.done()"
    )
    club.shows("ready")
    club.keys("F2", "ShiftRight", "z", "Control+z", "Numpad5")
    for key in "éж":
        club.page.dispatch_event("#game", "keydown", {"key": key, "code": key})
    club.page.get_by_label("Key Control-z").dispatch_event("click")  # As on a tablet.
    club.keys("ArrowUp")
    wanted = "F2 Shift_R undo KP_5 eacute Cyrillic_zhe undo Up"
    assert club.see("#printed", "Up").split() == wanted.split()


def test_a_quick_drag_keeps_its_turtle(either):
    either.run(
        "import turtle\npen = turtle.Turtle('circle')\npen.shapesize(4)\n"
        "pen.speed(0)\npen.onclick(lambda x, y: print('down'))\npen.ondrag(pen.goto)\n"
        "pen.onrelease(lambda x, y: print('up', round(x, -2)))\n"
        "turtle.ontimer(lambda: print('ready'), 1)\nturtle.done()"
    )
    either.see("#printed", "ready")
    either.click(37, 37)  # Inside its box, but beside the circle.
    mouse = either.page.mouse
    mouse.move(*either.spot(0, 0))
    mouse.down()
    mouse.move(*either.spot(200, 100), steps=2)
    mouse.up()
    assert either.see("#printed", "up") == "ready\ndown\nup 200.0\n"


def test_a_messagebox_has_buttons_and_a_number_its_default(either):
    either.run(
        "import turtle\nfrom tkinter import messagebox\n"
        "print(messagebox.askyesno('End', 'Again?'), turtle.numinput('', 'Size?', 50))"
    )
    either.see("#prompt", "Again?")
    either.page.locator("#choices").get_by_text("No").click()
    either.see("#prompt", "Size?")
    either.keys("Enter")
    assert either.see("#printed", "False") == "False 50.0\n"


def test_what_is_not_offered_is_named_and_the_rest_runs(club):
    printed, said = club.finish("import winsound\nwinsound.Beep(440, 9)\nprint('on')")
    assert printed == "on\n" and "Line 1: winsound is not offered" in said


def test_a_game_loop_earns_its_ticks(either):
    task = course.exercises("tiles")[0]
    loop = "while True:\n    turtle.update()\n    time.sleep(0.02)"
    code = course.finished_code(task).replace("turtle.done()", loop)
    assert either.go(f"tiles/{task.name}").check(code).startswith("Done.")
    either.go("tiles")


def test_questions_get_answers(either):
    either.run(
        "import turtle\nprint(input('Name? ') * 2)\n"
        "print(turtle.numinput('', 'Age?', maxval=99), turtle.textinput('', 'Pet?'))"
    )
    for prompt, text in [
        ("Name?", "Zoë"),
        ("Age?", "ten"),
        ("not a number", "100"),
        ("at most 99", "12"),
    ]:
        either.see("#prompt", prompt)
        either.page.keyboard.insert_text(text)
        either.keys("Enter")
    either.see("#prompt", "Pet?")
    either.page.click("#cancel")
    assert either.see("#printed", "None") == "Name? Zoë\nZoëZoë\n12.0 None\n"
    either.run("input()")
    either.page.click("#stop")
    either.state("stopped")
    assert either.page.is_hidden("#ask")


def test_thinking_is_shown_and_clicks_meanwhile_do_no_harm(either):
    either.run(SLOW_HINT)
    either.press("Hint")
    assert "Hint: slide" not in either.shows("Thinking…")
    grid = Grid(2, 2)
    for cell in grid.cells:
        either.click(*grid.center(cell))
    either.shows("Hint: slide the marked tile.")
    either.press("Help")  # This comes after the four clicks.
    assert "Moves: 0" in either.shows("How to play")


def test_a_click_made_during_other_slow_work_counts(either):
    either.run(
        "import time, turtle\n"
        "def slow(x, y):\n    time.sleep(0.5)\n    print(x > 0)\n"
        "turtle.onscreenclick(slow)\nturtle.write('Go')\nturtle.done()"
    )
    either.shows("Go")
    either.click(-50, 0)
    either.click(50, 0)
    assert either.see("#printed", "True") == "False\nTrue\n"


def test_solve_plays_to_the_end(club):
    club.run(edited("tiles", SHUFFLES=6, SEED=1))
    club.press("Solve")
    club.shows("Solved with help!")


def test_the_toolbox_asks_for_a_name_in_an_older_browser_too(older):
    toolbox = (places.LESSONS / "toolbox.md").read_text("utf-8")
    wish = re.search(r"game\.name = .*?(?=```)", toolbox, re.DOTALL)[0]
    older.run(course.script("flood").replace("turtle.done()", wish + "turtle.done()"))
    older.see("#prompt", "What is your name?")
    older.press("Start")  # The question holds this back.
    older.page.fill("#answer", "Zoë")
    older.page.click("#ok")
    assert "Press Start" in older.shows("Good luck, Zoë!")
    older.press("Start")
    older.shows("Pick a color")


def test_an_older_browser_refuses_to_ask_in_a_function_and_survives_a_loop(older):
    said = older.finish("def ask():\n    input()\nask()")[1]
    assert "cannot wait for your answer" in said and "Line 2" in said
    older.run("print('round')\nwhile True: pass")
    older.see("#printed", "round")
    assert older.finish("print('alive')") == ("alive\n", "")


@pytest.mark.parametrize(
    ("languages", "word"),
    [
        (["de-AT"], "Neues Spiel"),
        (["fr", "hu"], "Új játék"),
        (["zh-CN"], "新游戏"),
        (["en", "de"], "New game"),
    ],
)
def test_the_browser_picks_the_language(visit, languages, word):
    script = f"Object.defineProperty(navigator, 'languages', {{value: {languages}}})"
    pupil = visit("tiles", script=script).ready()
    pupil.run()
    pupil.shows(word)


@pytest.mark.parametrize("game", course.GAMES)
def test_the_checker_passes_every_solution(club, game):
    tasks = [task for task in course.exercises(game) if task.kind.tag == "exercise"]
    solutions = [edit for task in tasks for edit in course.solution(task)]
    club.go(game).open("mine.png", MINE.read_bytes(), "image/png")
    club.see("#messages", "mine.png")
    said = club.check(edits.apply(course.script(game), solutions))
    assert f"{len(tasks)} of {len(tasks)} done" in said
    for task in course.steps(game)[-1], course.exercises(game)[-1]:
        club.go(f"{game}/{task.name}")
        assert club.check(course.finished_code(task)).startswith("Done."), task.name


def test_a_bug_hunt_is_checked_without_its_solution(club):
    task = next(task for task in course.exercises("tiles") if task.kind.tag == "bug")
    assert club.go(f"tiles/{task.name}").code == course.start_code(task)
    assert club.check().startswith("Not yet")
    assert club.check(course.finished_code(task)).startswith("Done.")


def test_check_explains_what_it_cannot_check(club):
    club.go("tiles")
    assert "This code is Flood" in club.check(course.script("flood"))
    assert "does not run yet" in club.check(course.script("tiles") + "print(")
    assert "too big" in club.check("#" * 79 + "\n#" * 100_000)
