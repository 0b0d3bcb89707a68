"""The report on games that pupils have made themselves."""

import base64
import re

import pytest

from report.handing import hand_in, lay_out
from turtleclub import cli, course, report

pytestmark = pytest.mark.slow

OWN, LIGHTS = (course.find(course.PROJECT, name) for name in ("starts", "lights"))
MILESTONES = [
    task for task in course.exercises(course.PROJECT) if task.brief == "lights"
]


def test_each_pupils_game_is_shown_with_its_picture(tmp_path):
    lights = {LIGHTS.file_name: course.finished_code(LIGHTS)}
    own = course.finished_code(OWN).replace('buttons.add("New game", new_game)', "")
    files = {
        "a.zip": hand_in("Pupil One", lights, dict.fromkeys(MILESTONES, lights)),
        "project - Pupil Two.py": own.replace("Treasure hunt", "<b>Tiles</b>"),
        "Pupil Three/project.py": own + "(",
        "Pupil Three/project_lights.py": course.start_code(LIGHTS),
    }
    folder, out = lay_out(tmp_path / "class", files), tmp_path / "report.html"
    marks = report.marks(folder)
    assert marks["Pupil One"] == {f"project/{t.name}": "done" for t in MILESTONES}
    assert list(marks["Pupil Two"].values()) == ["done", "done", "done", "tried"]
    assert list(marks["Pupil Three"].values()) == ["error"] * 4

    assert cli.main(["report", str(folder), "--out", str(out)]) == 0
    page = out.read_text("utf-8")
    one, three, two = re.findall(r"(?s)<article.*?</article>", page)
    for figure, title in (one, "Lights Out"), (two, "&lt;b&gt;Tiles"):
        assert title in base64.b64decode(re.search('base64,(.*?)"', figure)[1]).decode()
    assert "just like our solution" in one and "our solution" not in two
    assert "Pupil Three" in three and "<img" not in three
    assert 'span="0"' not in page and "<b>Tiles" not in page
