"""Going through the course: which code a task gets, and what earns a tick."""

from pathlib import Path

from turtleclub import course
from turtleclub.course import purpose

STEPS = course.steps("snake")
EXERCISE = next(
    task for task in course.exercises("snake") if task.kind.tag == "exercise"
)
RELEASED = Path(__file__).parents[1] / "released" / "1.1" / "tiles.py"


def handed_out(count):
    return {step.name: "handed out" for step in STEPS[:count]}


def test_reset_asks_first_and_the_old_code_comes_back_after_a_restart(visit):
    club = visit("snake", python=False)
    club.write("mine = 1")
    club.page.click("#reset")
    club.keys("Enter")  # The safe answer has the focus.
    assert club.settle().code == "mine = 1"
    club.page.click("#reset")
    assert club.answer("Reset").code == course.script("snake")
    club.keys("Control+z")
    assert club.code == "mine = 1"
    club.page.click("#reset")
    club.answer("Reset").write("mine = 2")
    club.saved()
    club.page.click("#lesson")
    assert club.go("snake").bring_back().code == "mine = 1"
    assert club.bring_back().code == "mine = 2"


def test_try_it_opens_the_right_code_for_each_task(visit):
    club = visit(python=False)
    for game in course.GAMES:
        for task in course.steps(game) + course.exercises(game):
            club.go(f"{game}/{task.name}")
            assert task.title in club.page.text_content("#task-title")
            given = task.function and course.starter(game, task.number - 1, given=True)
            assert club.code == (given or course.start_code(task)), task.name
    for address in "snake/nothing", "files/snake.py", "files/%E0":
        assert "do not know that link" in club.go(address).page.inner_text("#messages")


def test_exercises_share_a_file_but_rule_changes_and_bug_hunts_do_not(visit):
    club, before = visit("flood", python=False), "flood.py"
    club.write("mine = 1")
    for task in course.exercises("flood"):
        expected = (
            "mine = 1" if task.kind.tag == "exercise" else course.start_code(task)
        )
        assert club.go(f"flood/{task.name}").code == expected
        assert club.page.text_content("#file-name") == task.file_name
        told = f"now in {task.file_name}" in club.page.text_content("#notice")
        assert told == (task.file_name != before)
        before = task.file_name


def test_steps_keep_the_pupils_code_and_a_jump_asks(visit):
    club = visit("snake/step2", python=False)
    club.write("mine = 1")
    for number in 3, 1, 4:  # On, back to read something, and on again.
        assert club.go(f"snake/step{number}").code == "mine = 1"
        assert club.page.is_hidden("#question")
    club.go("snake/step6").answer("Keep my code").write("mine = 2")
    assert club.marks == handed_out(1)
    assert "from step 4" in club.go("snake/step7").page.inner_text("#question")
    assert club.answer("Replace my code").code == course.start_code(STEPS[6])
    assert club.marks == handed_out(6)
    # Nothing has been typed since, so there is nothing to ask about.
    assert club.go("snake/step3").code == course.start_code(STEPS[2])
    assert club.bring_back().code == "mine = 2"
    assert club.marks == handed_out(1)


def test_a_tick_stays_and_handed_out_code_earns_none(visit):
    club = visit("snake/step4")
    assert club.check(course.finished_code(STEPS[3])).startswith("Done.")
    assert club.check("half = (").startswith("Your code does not run")
    assert club.marks == handed_out(3) | {"step4": "✓"}
    assert club.bring_back("Step 4").code == course.finished_code(STEPS[3])
    assert "handed out" in club.go("snake/step3").check()
    assert club.marks["step3"] == "handed out"
    club.notice("Type it myself").answer("Reset").page.focus(".cm-content")
    club.keys("Control+z")  # This would bring the handed-out step back.
    assert club.check().startswith("Not yet")
    assert club.check(course.finished_code(STEPS[2])).startswith("Done.")
    assert club.marks == handed_out(2) | {"step3": "✓", "step4": "✓"}


def test_the_exercises_go_on_in_the_file_that_the_pupil_built(visit):
    club = visit(f"snake/{STEPS[-1].name}")
    built = course.finished_code(STEPS[-1]) + "# Mine.\n"
    assert club.check(built).startswith("Done.")
    club.page.click("#messages a")
    club.see("#task-title", course.exercises("snake")[0].title)
    club.go(f"snake/{EXERCISE.name}")
    assert (club.page.text_content("#file-name"), club.code) == ("my_snake.py", built)
    assert club.page.is_hidden("#other-file")
    assert club.check(course.finished_code(EXERCISE)).startswith("Done.")
    assert club.go(f"snake/{STEPS[-1].name}").code == course.finished_code(EXERCISE)
    # With the building undone, the exercises get the handed-out game.
    club.go("snake/step2").page.click("#reset")
    assert club.answer("Reset").go("snake").code == course.script("snake")
    assert club.marks[EXERCISE.name] == "✓"


def test_a_pupil_with_work_in_both_files_chooses_and_loses_neither(visit):
    club = visit("snake")
    club.write("whole = 1")
    built = course.finished_code(STEPS[-1])
    assert club.go(f"snake/{STEPS[-1].name}").check(built).startswith("Done.")
    assert club.go(f"snake/{EXERCISE.name}", use="").answer("my_snake.py").code == built
    club.reload()
    assert club.code == built
    club.page.click("#other-file")
    assert club.answer("snake.py").code == "whole = 1"
    assert club.go(f"snake/{STEPS[-1].name}").code == built


def test_an_old_tick_becomes_a_tick_with_its_code(visit):
    text = RELEASED.read_text("utf-8").replace("S = 4", "S = 5")
    old = {"code/tiles.py": {"text": text}, "done/tiles/five": True}
    club = visit().plant(1, old).go("tiles/five")
    assert club.marks == {"five": "old tick"}
    assert club.check().startswith("Done.")
    assert club.marks == {"five": "✓"}


def test_a_catch_up_file_that_is_typed_afresh_earns_its_ticks(visit):
    club = visit("snake/step2")
    club.write(purpose.hand_out(STEPS[1]))
    assert "handed out" in club.check()
    assert club.check(course.finished_code(STEPS[1])).startswith("Done.")
    assert club.marks["step2"] == "✓"
