"""The Replay button."""

import pytest
from selenium.webdriver import Keys

from support.browser import axe
from support.desktop import screen  # noqa: F401
from support.engines import ENGINES, sitting
from support.playground import NO_WAITING, serve
from turtleclub import course

CLICKER = """import turtle
def click(x, y):
    pile.append(len(pile))
    turtle.clear()
    turtle.write(f"{len(pile)} clicks")
pile = []
turtle.onscreenclick(click)
turtle.write("Ready")
turtle.done()
"""


def replay(pupil):
    pupil.page.click("#replay")
    frame = pupil.page.frame_locator("#replaying iframe")
    frame.locator("#next:focus").wait_for()
    return frame


def close(pupil):
    pupil.keys("Escape")
    pupil.page.wait_for_selector("#replaying", state="detached")


def test_after_an_error_it_shows_the_line_and_its_values(visit):
    pupil = visit("tiles", script=NO_WAITING).ready()
    assert pupil.page.get_attribute("#replay", "aria-disabled") == "true"
    pupil.finish("pile = [5]\nn = 3\nprint(pile[n])")
    frame = replay(pupil)
    assert frame.locator(".now").text_content() == "print(pile[n])"
    assert "pile[5]n3" in frame.locator("#facts").text_content()
    assert axe(pupil.page) == []
    close(pupil)
    assert "Line 3" in pupil.page.text_content("#messages")


def test_after_not_yet_it_opens_at_the_move_that_went_wrong(visit):
    pupil = visit("tiles/undo").ready()
    code = course.finished_code(course.find("tiles", "undo"))
    said = pupil.check(code.replace("game.moves -= 1", "game.moves -= 2"))
    frame = replay(pupil)
    assert "I pressed u." in frame.locator("option:checked").text_content()
    close(pupil)
    assert pupil.page.inner_text("#messages") == said


@pytest.mark.parametrize("body", ["n += 1", "n = sum(range(10**6))"])
def test_a_frozen_loop_can_be_replayed(club, body):
    club.run(f"print('go')\nn = 0\nwhile n >= 0:\n    {body}")
    club.see("#printed", "go")
    club.page.wait_for_timeout(2000)
    assert body in replay(club).locator("#code").text_content()
    close(club)


def test_a_breakpoint_says_what_to_press_and_the_replay_opens_there(club):
    printed, said = club.finish("a = 1\nbreakpoint()\nb = 2\nprint(a + b)")
    assert printed == "3\n" and "Press Replay" in said
    assert replay(club).locator(".now").text_content() == "b = 2"
    close(club)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_last_click_in_each_engine(engine, site, screen, tmp_path):  # noqa: F811
    with serve(site) as (root, _), sitting(engine, tmp_path, screen, root) as pupil:
        pupil.go("tiles")
        pupil.run(CLICKER)
        for words in "Ready", "1 clicks":
            pupil.press(words)
        pupil.see("#screen", "2 clicks")
        pupil.find("#replay").click()
        pupil.driver.switch_to.frame(pupil.find("#replaying iframe"))
        pupil.see(".now", "def click(x, y):")
        pupil.find("#next").click()
        pupil.see("#facts", "pile[0]→[0, 1]")
        pupil.keys(Keys.RIGHT)
        pupil.see(".now", "turtle.clear()")
        pupil.find("#moves option:nth-child(2)").click()
        pupil.find("#next").click()
        pupil.see("#facts", "pile[]→[0]")
