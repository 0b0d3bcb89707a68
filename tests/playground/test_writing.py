"""Writing a puzzle's functions in the playground, with help."""

from support import released
from turtleclub import course

STEPS = course.steps("tiles")
SLIDE = course.function(STEPS[2])
MINE = course.starter("tiles", 1).replace("number = 1", "number = 1  # Mine.")


def take(club, rung):
    club.page.click(f"#task-text summary:has-text('Help {rung}')")
    club.page.locator("#task-text button.put").nth(rung - 1).click()
    return club.settle()


def test_a_step_opens_at_its_function_and_typing_replaces_pass(visit):
    club = visit("tiles/step6")
    shown = club.page.inner_text(".cm-content")
    assert "Step 6: your code" in shown and "Step 5" not in shown
    assert club.page.get_by_text("Step 6: your code").is_visible()
    club.page.focus(".cm-content")
    club.page.keyboard.type("game.moves += 1")
    assert "pass" not in club.page.inner_text(".cm-content")
    assert "did not call win()" in club.check()
    club.page.focus(".cm-content")
    club.page.keyboard.type("\n    if game.board == goal:\n        win()")
    assert club.check().startswith("Done.")
    assert club.marks == {f"step{n}": "handed out" for n in range(1, 6)} | {
        "step6": "✓"
    }
    assert any(key.endswith("tick/tiles/write-count_move") for key in club.stored)


def test_each_rung_changes_one_function_and_the_pupils_try_is_kept(visit):
    club = visit("tiles/step3")
    empty = SLIDE.empty(3).text
    club.write(tried := MINE.replace(empty, SLIDE.head + "    mine = 1\n"))
    assert take(club, 1).code == MINE.replace(empty, SLIDE.with_gaps().text)
    assert "Fill in the gap" in club.check()
    assert club.notice("Bring it back").code == tried
    assert take(club, 2).code == MINE.replace(empty, SLIDE.mixed().text)
    assert take(club, 3).code == MINE.replace(empty, SLIDE.given(3).text)
    assert "handed out" in club.check() and club.marks == {"step3": "handed out"}
    club.page.click("#reset")
    assert club.answer("Reset").code == MINE and club.marks == {}


def test_a_jump_offers_just_the_functions_that_are_empty(visit):
    club = visit("tiles/step1", python=False)
    club.write(MINE)
    assert club.go("tiles/step4").code == MINE
    club.see("#notice", "still empty: draw_square, slide.")
    code = club.notice("Give me those").code
    assert "# Mine." in code and code.count("is given") == 2
    assert club.marks == {"step2": "handed out", "step3": "handed out"}


def test_an_exercise_is_done_in_the_unfinished_file(visit):
    club = visit("tiles/step1")
    club.write(MINE)
    assert club.go("tiles/five").code == MINE
    assert club.check(MINE.replace("S = 4", "S = 5")).startswith("Done.")
    assert "Do step 2 first." in club.go("tiles/undo").check()


def test_a_build_from_release_1_1_is_kept_and_its_ticks_are_not_todays(visit):
    old = released.built("tiles", 4)
    work = {
        "pupil/a": {"name": "Pupil One"},
        "work/a/code/my_tiles.py": {"text": old, "step": 4, "given": 2, "changed": 1},
        "work/a/tick/tiles/step3": {"script": "my_tiles.py", "files": [["a", "b"]]},
        "work/a/kept/b": "",
    }
    club = visit(python=False).plant(2, work).go("tiles/step1").sit("Pupil One")
    assert club.go("tiles/step1").code == old and club.marks == {}
    assert club.notice("Get the starter").code == course.starter("tiles")
    assert club.bring_back().code == old
