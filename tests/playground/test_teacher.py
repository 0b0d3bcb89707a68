"""What the site does for a teacher: first answers, and a course of their own."""

import io
import json
import zipfile

from support.playground import serve
from turtleclub import cli, course
from turtleclub.course import edits


def noted(pupil):
    data = pupil.download()[1]
    return data, json.loads(zipfile.ZipFile(io.BytesIO(data)).read("turtleclub.json"))[
        "noted"
    ]


def test_first_answers_and_opened_help_travel_in_the_zip(visit):
    pupil = visit("tiles/undo").sit("Pupil One")
    pupil.page.click("#task-text summary >> text=Hint 1")
    pupil.saved()
    for page, clicks in {
        "project/questions": [
            "[data-question='project/exit/2'] summary >> nth=1",
            "[data-question='project/exit/2'] summary >> nth=0",
            "text=Check the order",
        ],
        "tiles/build": ["summary:has-text('Help 1') >> nth=0"],
    }.items():
        pupil.page.goto(f"{pupil.root}{page}.html")
        pupil.see("#who", "Pupil One")
        for selector in clicks:
            pupil.page.click(selector)
        pupil.page.wait_for_timeout(500)
    data, found = noted(pupil.go("tiles"))
    assert found == {
        "help/tiles/undo/Hint 1": "opened",
        f"help/{course.steps('tiles')[0].key}/Help 1: The lines, with gaps": "opened",
        "answer/project/exit/2": "B",
        "answer/project/starter/1": "wrong",
    }
    other = visit().ready()
    other.open("a.zip", data)
    other.see("#notice", "I opened")
    assert noted(other)[1] == found


def test_a_site_with_a_course_of_ones_own(visit, tmp_path):
    mine, site = tmp_path / "mine", tmp_path / "site"
    assert cli.main(["course", str(mine)]) == 0
    (mine / "course.txt").write_text("tiles 1 2 4 5\nsnake")
    assert cli.main(["site", str(site), "--course", str(mine)]) == 0
    solution = edits.parse((mine / "tiles" / "exercises.md").read_text("utf-8"))
    with serve(site) as (root, _):
        pupil = visit("tiles/zero", root=root).ready()
        games = pupil.page.locator("#games option").all_text_contents()
        assert games == ["Tiles", "Snake", "My own files"]
        assert "Step 7" not in pupil.page.text_content("#tasks")
        assert pupil.check().startswith("Not yet")
        assert pupil.check(edits.apply(course.script("tiles"), solution)).startswith(
            "Done."
        )
        assert pupil.marks == {"zero": "✓"}
        assert "Next: Step 8" in pupil.go("tiles/step6").page.text_content("#task-text")
        pupil.page.goto(f"{root}index.html")
        pupil.see(".start", "Continue")
