"""The replay's page, opened as a file."""

import pytest

from support.browser import axe, browser  # noqa: F401
from support.replays import recorded
from turtleclub.replay import page as replay_page

CODE = """import turtle
from freegames import vector

def dots(count):
    for n in range(count):
        turtle.dot(20 + n, "red")
    return count

turtle.hideturtle()
made = dots(3)
board = {vector(0, 0): "X", vector(1, 1): "O"}
taken = {vector(2, 0)}
rows = [[1, 2], [3, 4]]
rows[1][0] = 9
"""


@pytest.fixture
def opened(browser, tmp_path):  # noqa: F811
    faults, contexts = [], []

    def visit(code=CODE, **how):
        path = tmp_path / "out.html"
        path.write_text(replay_page.write(recorded(code), "mine.py"), "utf-8")
        contexts.append(browser.new_context(**how))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.goto(path.as_uri())
        page.on("request", lambda it: it.url.startswith("data:") or faults.append(it))
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def line(page):
    return page.text_content("#code .now").strip()


@pytest.mark.parametrize("way", ["mouse", "touch", "keys"])
def test_it_steps_in_over_out_and_back(opened, way):
    size = {"width": 390, "height": 740}
    page = opened(has_touch=True, viewport=size) if way == "touch" else opened()
    keys = {"next": "Right", "back": "Left", "skip": "Down", "out": "Up"}

    def go(*buttons):
        for button in buttons:
            if way == "keys":
                page.keyboard.press(f"Arrow{keys[button]}")
            else:
                (page.tap if way == "touch" else page.click)(f"#{button}")
        return line(page)

    def dots():
        return page.get_attribute("#picture", "src").count("%23ff0000")

    assert go("next") == "made = dots(3)"
    assert go("next", "next") == "for n in range(count):" and dots() == 0
    assert go("skip") == "return count" and dots() >= 3
    assert "Returneddots()3" in page.text_content("#facts")
    assert go("back", "back") == "for n in range(count):" and 0 < dots() < 3
    assert go("out", "out") == "made = dots(3)"
    assert "Changedmade3" in page.text_content("#facts")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe(page) == []


def test_three_kinds_of_board_are_small_boards(opened):
    page = opened()

    def cells(start, selector="td"):
        page.click(f"#code div:has-text('{start}')")
        return page.locator(f"#facts {selector}").all_text_contents()

    assert cells("board =") == ["X", "", "", "O"]
    assert len(cells("taken =")) == 3 and len(cells("taken =", "[style*=back]")) == 1
    assert cells("rows[1][0]") == [*"1234", *"1294"]
    assert cells("rows[1][0]", "td.new") == ["9"]


def test_whatever_a_value_holds_is_text(opened):
    evil = "</script><img src=x onerror=document.title=1><!-- \u2028 & $& \\1"
    page = opened(
        f"import turtle\nword = {evil!r}\nturtle.write(word)\nrows = [[word]]\n"
        f"names = {{word: word}}  # {evil[:9]}"
    )
    assert evil[:45] in page.text_content("#facts")
    for _ in range(3):
        page.click("#next")
        assert page.locator("img").count() == 1 and page.title() != "1"
    assert page.evaluate("picture.decode().then(() => picture.naturalWidth)") > 0


def test_it_says_where_the_recording_stopped(opened):
    page = opened("for n in range(30000):\n    a = n")
    page.keyboard.press("End")
    assert "The recording stops here" in page.text_content("#facts")
