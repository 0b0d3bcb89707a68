import ast
import re
from itertools import combinations

import pytest

from gridkit.ui import words
from gridkit.ui.screen import LEAST
from gridkit.ui.state import state as toolbox
from support.playing import PUZZLES, board, picture, start, state, tap
from turtleclub import course

each_game = pytest.mark.parametrize("game", PUZZLES)
EIGHT = ["red", "green", "blue", "yellow", "cyan", "pink", "black", "white"]


def tour(language):
    """Yield the paper at each kind of screen that the games have."""

    def press(*texts):
        for text in texts:
            paper.press(words.translate(text))

    paper = start("tiles", LANGUAGE=language, ROWS=3, COLUMNS=3)
    for step in "Help", "OK", "New game", "No", "Hint", "Solve":
        yield paper
        press(step)
    yield paper
    paper.wait(30)
    yield paper
    paper = start("tiles", LANGUAGE=language, SHUFFLES=1)
    tap(paper, 15)
    yield paper
    yield start("flood", LANGUAGE=language, SIZE=6, STEPS=2)
    for steps in 1, 25:
        paper = start("flood", LANGUAGE=language, SIZE=3, STEPS=steps, COLORS=EIGHT)
        for step in "Help", "OK", "Start", "Hint":
            yield paper
            press(step)
        yield paper
        paper.key(*"12345678" * 3)
        yield paper
    paper = start("tictactoe", LANGUAGE=language)
    for step in "Help", "OK", "red", "blue", "Unbeatable", "Play":
        press(step)
        yield paper
    tap(paper, 0)
    yield paper
    for moves in "012435768", "03142":
        paper = start("tictactoe", LANGUAGE=language)
        press("Play")
        tap(paper, *map(int, moves))
        yield paper


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de", "hu", "zh"])
def test_no_text_is_clipped_or_overlaps_or_hides_the_board(language):
    for paper in tour(language):
        texts = [item for item in paper.items("text") if item.text != "!"]
        for item in texts:
            left, top, right, bottom = item.box
            assert -420 <= left < right <= 420, item.text
            assert -LEAST / 2 < top < bottom < LEAST / 2, item.text
            assert right < 114 or left > 130, item.text
            assert item.font.pixels >= 12, item.text
        for one, other in combinations(texts, 2):
            a, b = one.box, other.box
            apart = a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
            assert apart, (one.text, other.text)


@pytest.mark.parametrize("language", ["de", "hu", "zh"])
def test_all_that_is_shown_is_translated(language):
    english = {text for paper in tour("en") for text in paper.texts()}
    words.use(language)
    wordy = {
        words.BLANK.sub("{}", text) for text in english if re.search("[a-z]{2}", text)
    }
    assert len(wordy) > 50 and wordy <= toolbox.words.keys()


@each_game
def test_help_shows_the_rules_and_holds_back_all_else(game):
    spy = (
        "turtle.listen()\n",
        'turtle.listen()\nturtle.onkeypress(lambda: 1 / 0, "u")\n',
    )
    paper = start(game, spy, SIZE=5)
    for button in {"flood": ["Start"], "tictactoe": ["Play"]}.get(game, []):
        paper.press(button)
    before, place = picture(paper), paper.find("Help")[0]
    paper.press("Help")
    assert paper.names["HELP"] in paper.text
    tap(paper, *range(len(board(paper))))
    paper.key("u", "1", "2", "Up", "Left", "Down")
    paper.click(place[0], 250)
    paper.key("Return")
    assert picture(paper) == before


def test_a_key_that_was_down_before_a_question_does_not_answer_it():
    paper = start("tiles", SHUFFLES=1)
    paper.send("<KeyPress-space>")
    tap(paper, 15)
    paper.send("<KeyRelease-space>")
    assert "Solved!" in paper.texts()


def test_tab_visits_each_button_both_ways():
    paper = start("tiles")
    paper.key(*["Tab"] * 3, "Return")
    assert "Give up this game?" in paper.texts()
    paper.key("Escape", "Escape")
    paper.key("Tab", shift=True)
    paper.key("space")
    assert "How to play" in paper.texts() and state(paper).moves == 0


@each_game
def test_the_script_keeps_to_the_house_style(game):
    source = course.script(game)
    assert "floor(" in source and "globals()" not in source and "__doc__" not in source
    parts = re.findall(r"^# --- (\w+)", source, re.MULTILINE)
    assert parts == ["Settings", "State", "Rules", "Drawing", "Input", "Start"]
    for node in ast.walk(ast.parse(source)):
        assert not isinstance(node, ast.Global | ast.NamedExpr | ast.ClassDef)
        if isinstance(node, ast.FunctionDef):
            assert node.end_lineno - node.lineno < 25
        if isinstance(node, ast.Call) and "." in ast.unparse(node.func):
            assert len(node.args + node.keywords) <= 4


@each_game
@pytest.mark.parametrize("part", ["Settings", "State", "Start"])
def test_a_pupils_background_shows_wherever_it_is_set(game, part):
    heading = f"# --- {part}"
    paper = start(game, (heading, f'turtle.bgcolor("navy")\n{heading}'), SIZE=3)
    name = next(item for item in paper.items("text") if item.font.pixels == 32)
    assert (paper.size, paper.background) == ((880, 580), "#000080")
    assert name.fill == "#ffffff"


def test_a_double_click_does_not_answer_the_question_that_it_opened():
    paper = start("tiles")
    before, spot = board(paper), paper.find("New game")[0]
    paper.virtual_clock = False  # Now each event carries the paper's time.
    for pause in 0.2, 1:
        paper.click(*spot)
        assert "Give up this game?" in paper.texts() and board(paper) == before
        paper.wait(pause)
    paper.click(*spot)
    assert board(paper) != before


def test_return_finds_floods_start_button():
    paper = start("flood", SIZE=3)
    paper.key("Return", "Return")
    assert state(paper).started


def test_the_status_gives_way_to_a_pupils_labels():
    labels = "turtle.listen()\nfor n in 1, 2:\n    window.label(n, n * 111)\n"
    paper = start("flood", ("turtle.listen()\n", labels), SIZE=4, STEPS=1, COLORS=EIGHT)
    paper.press("Start")
    paper.key("1", "2")
    lines = [item for item in paper.items("text") if item.options.get("anchor") == "nw"]
    assert lines[0].text == "You lose."
    assert lines[-1].box[3] < -paper.find("1")[0][1] - 22
