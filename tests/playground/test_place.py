"""The lesson pages know where a pupil is, and their links keep the place."""

import re

import pytest

from report.handing import going_on
from support.browser import axe
from turtleclub import course


def front(club):
    club.page.goto(f"{club.root}index.html")
    club.page.wait_for_selector("#who:not([hidden])")
    return club.page.locator(".start a")


@pytest.mark.parametrize("scheme", ["http", "file"])
def test_the_front_page_says_where_to_go_on(visit, site, server, scheme):
    club = visit(root=server[0] if scheme == "http" else site.as_uri() + "/")
    assert front(club).text_content() == "Start here"
    club.page.click(".start a")
    club.page.wait_for_url(f"**/{course.GAMES[0]}/index.html")
    step = course.steps("tiles")[2]
    assert club.go("tiles/step3").check(going_on(step)).startswith("Done")
    club.go("flood/step5").saved()  # A look is no work.
    front(club)
    club.see(".start a", "Continue at step 4")
    club.page.click(".start a")
    club.see("#task-title", "Step 4")
    club.saved()
    club.page.goto(f"{club.root}tiles/build.html")
    club.see("h2:has-text('Step 3:')", "✓ Done")
    club.see("h2:has-text('Step 2:')", "Handed out")
    assert club.page.locator(".contents .badge").count() == 1
    assert axe(club.page) == []
    for page in "tiles/exercises.html", "how-to.html":
        club.page.goto(club.root + page)
        club.see("#who", "Add your name")
        club.page.get_by_role("link", name="Playground", exact=True).click()
        club.see("#task-title", "Step 4")


def test_a_new_sitting_shows_no_ticks_until_it_knows_who_is_there(visit):
    work = {
        "pupil/a": {"name": "Pupil One"},
        "work/a/tick/flood/size": {"release": "1.0"},
        "work/a/place/flood": {"address": "flood/step4", "time": 1},
    }
    club = visit(python=False).plant(2, work)
    club.page.goto(f"{club.root}flood/build.html")
    club.see("#who:not([hidden])", "Who is here?")
    assert club.page.locator(".badge").count() == 0
    front(club).click()
    club.sit("Pupil One").see(".start a", "Continue at step 4")
    club.page.goto(f"{club.root}flood/exercises.html")
    club.see("h2:has-text('A quicker game')", "Old tick")


def test_the_lesson_link_leads_to_the_open_task(visit, site):
    club = visit(python=False)
    for game in course.GAMES:
        for task in course.steps(game) + course.exercises(game):
            link = club.go(f"{game}/{task.name}").page.get_attribute("#lesson", "href")
            path, anchor = link.split("#")
            page = (site / path).read_text("utf-8")
            after = page.partition(f'<h2 id="{anchor}">')[2]
            assert after.split("playground.html#")[1].startswith(f'{game}/{task.name}"')
    club.go("flood/step7").page.click("#lesson")
    heading = club.page.locator("h2", has_text="Step 7:")
    club.page.wait_for_load_state()
    assert 0 <= heading.bounding_box()["y"] < 100


def test_an_exercise_from_failing_to_passing(visit):
    club = visit()
    task = course.exercises("tiles")[0]
    club.page.goto(f"{club.root}tiles/exercises.html")
    club.page.get_by_role("link", name="Try it").first.click()
    club.see("#task-title", task.title)
    assert "Hint 1" in club.page.inner_text("#task-text")
    assert re.match(r"Not yet\s+.*expected", club.check(course.start_code(task)))
    assert club.page.is_hidden("#task-done")
    assert club.check(course.finished_code(task)).startswith("Done.")
    club.reload()
    assert club.page.is_visible("#task-done")
    assert club.page.text_content("#tasks option:checked").startswith("✓")
    assert club.code == course.finished_code(task)


def test_back_from_the_lesson_all_is_as_it_was(visit):
    club = visit("snake/step9")
    code = club.code + "\noops"
    club.keys("Control+End", "Enter", *"oops")
    said = club.check()
    club.page.click("#fold")
    club.page.evaluate("document.querySelector('.cm-scroller').scrollTop = 400")
    top = "document.querySelector('.cm-scroller').scrollTop"

    def there_and_back():
        club.settle().saved()
        club.page.click("#lesson")
        club.page.click("a[href$='#snake/step9']")
        club.page.wait_for_selector("body:not([inert]) #editor")
        return club.settle().settle()

    assert there_and_back().page.inner_text("#messages") == said
    assert club.page.is_hidden("#task-text")
    assert "no name" not in club.page.text_content("#notice")
    assert 360 < club.page.evaluate(top) < 440
    club.page.focus(".cm-content")
    club.keys("!")
    assert club.code == code + "!"
    club.keys(*["Control+z"] * 6)
    assert "oops" not in club.code

    # The next pupil gets none of it, even with the same code.
    assert club.sit("Pupil One").code == course.start_code(course.steps("snake")[8])
    club.saved()
    club.page.click("#lesson")
    club.sit("Pupil Two").page.click("a[href$='#snake/step9']")
    club.see("#file-name", "my_snake.py")
    club.page.focus(".cm-content")
    club.keys("Control+y")
    assert "oops" not in club.code and club.page.is_visible("#task-text")


def test_on_a_laptop_the_masthead_is_one_row_in_a_wide_font(visit):
    club = visit(python=False, viewport={"width": 1366, "height": 657})
    club.sit("Pupil One").page.goto(f"{club.root}tiles/build.html")
    club.page.add_style_tag(content="body { font-family: 'DejaVu Sans' }")
    club.see("#who", "Pupil One")
    assert club.page.locator(".masthead nav").bounding_box()["height"] < 60
