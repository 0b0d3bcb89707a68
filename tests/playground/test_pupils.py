"""Pupils who share a browser each have their own work."""

import pytest

from support.browser import axe
from turtleclub import course


@pytest.fixture
def club(visit):
    club = visit("tiles", python=False).sit("Pupil One")
    club.write("one = 1")
    club.saved()
    return club


def shows_no_work(club):
    club.see("#pupils", "Who is here?")
    return club.page.is_hidden("#editor") and club.page.is_hidden("#tasks")


def test_work_with_no_name_opens_at_once_and_can_be_claimed_or_left(visit):
    first = visit("tiles", python=False)
    first.write("first = 1")
    first.saved()
    club = visit("tiles", beside=first)
    assert club.code == "first = 1"
    club.notice("Add your name").enter("Pupil Two").answer("No")
    assert club.code == course.script("tiles")
    club.page.click("#who")
    club.page.get_by_role("button", name="Work with no name").click()
    club.see(".cm-content", "first = 1")
    club.page.click("#who")
    assert club.enter("Pupil One").answer("Yes").code == "first = 1"
    first.see("#who", "Pupil One")


def test_a_new_sitting_asks_who_is_there_and_a_reload_does_not(club, visit):
    club.reload()
    assert club.code == "one = 1"
    second = visit("tiles", beside=club)
    for _ in range(3):
        assert shows_no_work(second)
        second.keys("Enter", "Escape")
        second.settle()
    assert "one = 1" not in second.page.content()
    assert "not a lock" in second.page.inner_text("#pupils")
    assert axe(second.page) == []
    assert second.sit("Pupil Two").code == course.script("tiles")
    second.write("two = 2")
    second.page.click("#reset")
    assert second.answer("Reset").sit("Pupil One").code == "one = 1"
    second.page.click("#earlier")
    assert "two = 2" not in second.page.content()


def test_a_tab_that_was_left_open_asks_too(club):
    club.page.clock.install()
    club.reload()
    club.page.clock.fast_forward("19:00")
    assert club.code == "one = 1"
    club.page.clock.fast_forward("21:00")
    assert shows_no_work(club)
    assert club.sit("Pupil One").code == "one = 1"


def test_a_program_and_its_files_stay_with_their_pupil(visit):
    club = visit("tiles").sit("Pupil One")
    club.run(
        "import turtle\ndef save():\n    turtle.ontimer(save, 1)\n"
        "    open('mine.txt', 'a').write('x')\nsave()\nturtle.done()"
    )
    club.page.wait_for_function("document.body.dataset.state == 'running'")
    club.sit("Pupil Two")
    assert club.finish("import os\nprint(os.listdir())")[0] == "['cat.png']\n"
    assert club.sit("Pupil One").download_file("mine.txt")[1].startswith(b"x")


def test_a_name_is_text_and_belongs_to_one_pupil(club):
    club.page.click("#who")
    for name, says in [
        (" ", "Type your"),
        ("x" * 61, "too long"),
        ("pupil  ONE", "al"),
    ]:
        club.enter(name).see(".refused", says)
    name = '<b>Zoë</b> "=1+1" ../\\'
    assert club.sit(name).download()[0] == "Turtle Club - _b_Zoë__b_ _=1+1_ ..__.zip"
    club.page.click("#who")
    assert club.page.locator(".names button").count() == 2
    club.page.get_by_role("button", name="Change my name").click()
    club.enter("Pupil Two").see("#who", "Pupil Two")


def test_a_pupil_removes_their_own_work_and_no_other(club, visit):
    club.sit("Pupil Two").write("two = 2")
    club.saved()
    other_tab = visit("tiles", beside=club).sit("Pupil Two")
    for name in "Pupil Two", "Pupil One":
        club.sit(name).page.click("#who")
        club.page.get_by_role("button", name="Remove my work").click()
        assert "in no zip" in club.page.inner_text("#question")
        club.answer("Remove it")
        if name == "Pupil Two":
            assert shows_no_work(club) and shows_no_work(other_tab)
            assert "two = 2" not in str(club.stored) and "one = 1" in str(club.stored)
    club.see("#who", "Add your name")
    assert club.code == course.script("tiles")
    club.saved()
    assert "Pupil" not in str(club.stored) and "one = 1" not in str(club.stored)
