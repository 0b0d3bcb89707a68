"""Pupils who share a browser each have their own work."""

import pytest

from support.browser import axe
from support.desktop import until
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
    club.notice("Add your name").enter("Pupil Two").answer("No, it is not mine")
    assert club.code == course.script("tiles")
    club.page.click("#who")
    club.page.get_by_role("button", name="Work with no name").click()
    club.see(".cm-content", "first = 1")
    club.page.click("#who")
    assert "first = 1" in club.enter("Pupil Two").see("#question", "work yours?")
    club.answer("Yes, it is mine").see("#who", "Pupil Two")  # That name had no work.
    assert club.code == "first = 1"
    first.see("#who", "Pupil Two")
    club.page.click("#who")
    club.page.get_by_role("button", name="Some work is not mine").click()
    club.answer("Undo").see("#who", "Add your name")
    assert club.code == "first = 1"


def test_work_under_two_names_is_joined_and_parted_again(visit):
    club = visit("tiles").sit("Ada")
    club.write("short = 1")
    club.sit("Ada Lovelace").go("flood").write("long = 1")
    club.sit("Ada").page.click("#who")
    club.page.get_by_role("button", name="Change my name").click()
    asked = club.enter("ada  lovelace").see("#question", "work yours?")
    assert "short = 1" in asked and "long = 1" in asked and axe(club.page) == []
    club.answer("Yes, it is mine").see("#notice", "I joined")
    assert club.page.text_content("#who") == "Ada Lovelace"
    assert (club.go("tiles").code, club.go("flood").code) == ("short = 1", "long = 1")
    club.page.click("#who")
    assert club.page.locator(".names button").count() == 1
    club.page.get_by_role("button", name="Some work is not mine").click()
    club.answer("Undo").see("#notice", "undone")
    assert club.go("tiles").code == course.script("tiles")
    assert club.sit("Ada").go("tiles").code == "short = 1"


@pytest.mark.parametrize("frozen", [False, True])
def test_all_tabs_follow_a_change_of_pupil_and_one_press_ends_a_sitting(visit, frozen):
    deaf = "BroadcastChannel.prototype.postMessage = () => {}" * frozen
    first = visit("tiles", python=False, script=deaf).sit("Pupil One")
    first.write("one = 1")
    first.saved()

    def come_to(tab):
        if frozen:
            tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    second = visit("tiles", beside=first).sit("Pupil Two")
    second.saved()
    come_to(first)
    first.see("#who", "Pupil Two")
    first.write("two = 2")
    first.page.click("#leave")
    until(lambda: first.stored["seat"]["id"] is None)
    come_to(second)
    assert shows_no_work(first) and shows_no_work(second)
    assert second.sit("Pupil One").code == "one = 1"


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
