"""Site ticks, ticks after a move and the report's marks are the same set."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import example, given, settings
from hypothesis import strategies as st

from support.computer import encode, photo
from turtleclub import course, report

STEPS, EXERCISES = course.steps("tiles"), course.exercises("tiles")
PICTURE = next(task for task in EXERCISES if "mine.png" in course.finished_code(task))
KINDS = [
    next(t for t in EXERCISES if t.kind.tag == k) for k in ("exercise", "rule", "bug")
]
TASKS = [*STEPS[:3], STEPS[-1], PICTURE, *KINDS, *course.steps("snake")[1:3]]
PHOTO = encode(photo())
RELEASE_1 = {
    "code/my_tiles.py": {"text": "import turtle\n", "step": 2},
    "done/tiles/five": True,
    "done/flood/step4": True,
}
TICKS = "done", "old tick"

AT_A_TASK = ["earn", "earn", "earn", "type", "look", "check"]
ANYWHERE = [
    "spoil",
    "reset",
    "bring back",
    "check all",
    "lose photo",
    "restart",
    "move",
]
ACTS = st.tuples(st.sampled_from(AT_A_TASK + ANYWHERE), st.sampled_from(TASKS))


def act(here, there, what, task):
    """Do one thing, and return the computer that the pupil is at, and the other."""
    if what in AT_A_TASK:
        here.go(f"{task.game}/{task.name}")
    if what in ("earn", "type"):
        here.type(course.finished_code(task))
        if task == PICTURE:
            here.putFile("mine.png", PHOTO)
    if what == "check all":
        here.go("tiles")
    if what in ("earn", "check", "check all"):
        here.check()
    if what == "spoil":
        here.type(here.place()["text"] + "half = (\n")
    if what == "lose photo":
        here.putFile("mine.png", None)
    if name := {"reset": "reset", "bring back": "bringBack", "restart": "start"}.get(
        what
    ):
        getattr(here, name)()
    if what == "move":
        there.open_zip(here.save_zip())
        return there, here
    return here, there


def only(marks, *kinds):
    return {task for task, mark in marks.items() if mark in kinds}


@settings(max_examples=12)
@given(st.lists(ACTS, min_size=5, max_size=14), st.booleans())
@example([("earn", PICTURE), ("lose photo", None), ("spoil", None)], False)
@example([("look", STEPS[-1]), ("check", STEPS[-2]), ("type", STEPS[-1])], False)
@example([("earn", STEPS[-1]), ("earn", KINDS[0]), ("reset", None)], True)
@example([("earn", STEPS[2]), ("move", None), ("check", STEPS[0])], False)
def test_ticks_are_the_same_everywhere(computers, acts, from_release_1):
    here, there = computers[0].wipe(from_release_1 and RELEASE_1), computers[1].wipe()
    ticks = only(here.marks(), *TICKS)
    for what, task in acts:
        before = ticks
        here, there = act(here, there, what, task)
        marks = here.marks()
        ticks = only(marks, *TICKS)
        if what == "earn":
            key = f"{task.game}/{task.name}"
            assert marks[key] in ("done", "handed out", "old tick")
            assert ticks - {key} == before - {key}
        assert ticks >= before if "check" in what or what == "earn" else ticks == before

    data = here.save_zip()
    there.wipe().open_zip(data)
    there.start()
    assert there.marks() == marks
    with TemporaryDirectory() as folder:
        Path(folder, "work.zip").write_bytes(data)
        reported = report.marks(Path(folder))["Pupil One"]
    # Code that passes is done, though it was never checked.
    typed = {task.address for what, task in acts if what in ("earn", "type")}
    extra = only(reported, *TICKS) - ticks
    assert only(reported, *TICKS) >= ticks and (typed or not extra)
    assert only(reported, "done") >= only(marks, "done")
    assert only(reported, "handed out") == only(marks, "handed out")
