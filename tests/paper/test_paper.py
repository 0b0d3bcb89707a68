import time
from xml.etree import ElementTree

import pytest

from support.playing import start
from turtleclub.paper import Paper
from turtleclub.paper.svg import svg
from turtleclub.paper.tk_names import TclError, hex_color


def run(code, **settings):
    return Paper().run(
        f"import time, turtle\nlog = []\n{code}\nturtle.done()", settings=settings
    )


@pytest.mark.parametrize(
    ("name", "color"),
    [
        ("gray50", "#7f7f7f"),
        ("Sky Blue", "#87ceeb"),
        ("green", "#008000"),
        ("#abc", "#aabbcc"),
    ],
)
def test_colors_are_tks(name, color):
    assert hex_color(name) == color


@pytest.mark.parametrize(
    "code",
    [
        'turtle.onkey(print, "up")',
        'turtle.onkey(print, "Control-z")',
        'turtle.write(1, font=("Arial", 9.5))',
        'turtle.write(1, font=("Arial", 9, "fat"))',
        "turtle.ontimer(print, 0.5)",
        'turtle.bgpic("none.gif")',
    ],
)
def test_it_refuses_what_tk_refuses(code):
    with pytest.raises(TclError):
        run(code)


def test_keys_fire_on_release_and_only_after_listen():
    paper = run('turtle.onkey(lambda: log.append(1), "a")')
    paper.key("a")
    paper.names["turtle"].listen()
    paper.send("<KeyPress-a>")
    assert paper.names["log"] == []
    paper.send("<KeyRelease-a>")
    assert paper.names["log"] == [1]


def test_clicks_reach_the_turtle_and_then_the_screen():
    paper = run(
        'turtle.shape("square"); turtle.onclick(lambda x, y: log.append("turtle"))\n'
        "turtle.onscreenclick(lambda x, y: log.append((x, y)))"
    )
    paper.click(3, 4)
    paper.click(-30, 40)
    assert paper.names["log"] == ["turtle", (3, 4), (-30, 40)]


def test_the_clock_is_virtual_inside_the_script_only():
    real = time.sleep
    paper = run(
        "began = time.time(); time.sleep(3600)\n"
        "turtle.ontimer(lambda: log.append(round(time.time() - began)), 5000)"
    )
    paper.wait(4.9)
    assert paper.names["log"] == []
    paper.wait(0.2)
    assert paper.names["log"] == [3605] and time.sleep is real


def test_a_timer_without_a_pause_lets_time_pass():
    paper = run("def go():\n    log.append(1)\n    turtle.ontimer(go)\ngo()")
    paper.wait(0.1)
    assert 50 < len(paper.names["log"]) < 110


def test_code_after_done_runs_when_the_window_closes():
    paper = Paper().run("import turtle\nturtle.dot()\nturtle.done()\nended = True")
    assert "ended" not in paper.names
    paper.close()
    assert paper.names["ended"]


def test_a_run_does_not_spoil_the_next():
    run('turtle.color = "red"; turtle.bgcolor("black"); turtle.dot(50)')
    paper = run('turtle.color("blue"); turtle.hideturtle(); turtle.dot(20)')
    assert (paper.color_at(0, 0), paper.color_at(20, 0)) == ("#0000ff", "#ffffff")


def test_settings_replace_values_however_they_are_written():
    paper = run("A = B = 1\nC, D = 2, 3\nlog = [A, B, C, D]", A=7, D="x", E=9)
    assert paper.names["log"] == [7, 1, 2, "x"] and "E" not in paper.names


def test_svg_keeps_text_as_text_and_each_picture_once():
    root = ElementTree.fromstring(svg(run('turtle.write("<b>&")')))
    assert [each.text for each in root.iterfind("{*}text")] == ["<b>&"]
    root = ElementTree.fromstring(svg(start("tiles", PICTURE="cat.png", SHUFFLES=1)))
    assert len(root.findall(".//{*}image")) == 1
    boxes = [each.get("viewBox") for each in root.iterfind("{*}svg")]
    assert boxes[:2] == ["1 1 124 124", "127 1 124 124"]


def test_a_slip_in_the_toolbox_does_not_spoil_the_next_run():
    run("from gridkit import buttons\nbuttons.add = None")
    assert callable(run("from gridkit import buttons").names["buttons"].add)


def test_the_moves_are_logged_even_if_the_last_one_fails():
    paper = run('turtle.write("Go"); turtle.ontimer(lambda: 1 / 0, 500)')
    paper.click(1, 2)
    paper.press("Go")
    paper.key("a", "Up")
    with pytest.raises(ZeroDivisionError):
        paper.wait(1)
    assert paper.moves == [
        ("click", 1, 2, 1),
        ("press", "Go"),
        ("key", "a"),
        ("key", "Up"),
        ("wait", 1),
    ]
