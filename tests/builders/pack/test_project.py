"""The project in the class pack."""

import zipfile

import pytest

from turtleclub import course, report

pytestmark = pytest.mark.slow

LIGHTS = course.find(course.PROJECT, "lights")


def test_milestones_earn_ticks_and_are_handed_in(top, bare):
    for task in course.exercises(course.PROJECT):
        assert (top / task.file_name).read_text("utf-8") == course.start_code(task)
    code = course.finished_code(LIGHTS).replace('buttons.add("New game", new_game)', "")
    (top / LIGHTS.file_name).write_text(code, "utf-8")
    said = bare.run(top / "check.py", typed="8\n").stdout
    assert "3 of 4 done" in said and said.count("stayed in the window") == 2
    assert (
        "Files: 1. Ticks: 3."
        in bare.run(top / "save_work.py", typed="Pupil One\n").stdout
    )
    (handed_in,) = top.glob("*.zip")
    assert list(report.marks(handed_in)["Pupil One"].values()).count("done") == 3


def test_only_the_teacher_gets_solutions_and_the_rubric(zips):
    for answers, path in zips.items():
        with zipfile.ZipFile(path) as archive:
            everything = b"".join(map(archive.read, archive.namelist()))
        for secret in b"has_four", b"turn_back", b"Notes for marking":
            assert (secret in everything) == answers
