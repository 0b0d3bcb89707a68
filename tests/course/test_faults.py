"""A copy of the checkout, with a lesson that its author has changed."""

import codecs
import os
import re
import shutil
import subprocess
import sys

import pytest

from turtleclub import course, places

NEW = "\n## {} ★\n\n<!-- exercise: {} -->\n\nDo it.\n"


@pytest.fixture
def lessons(tmp_path):
    litter = shutil.ignore_patterns("__pycache__")
    shutil.copytree(places.GAMES, tmp_path / "games", ignore=litter)
    return shutil.copytree(places.LESSONS, tmp_path / "lessons", ignore=litter)


def python(lessons, *arguments):
    path = os.pathsep.join([str(lessons), str(lessons.with_name("games"))])
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=lessons.parent,
        env=os.environ | {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )
    return done.returncode, done.stdout + done.stderr


def change(path, old, new):
    """Return the number of the line at which the new text starts."""
    before, found, after = path.read_text("utf-8").partition(old)
    assert found
    path.write_text(before + new + after, "utf-8")
    return (before + new[: len(new) - len(new.lstrip())]).count("\n") + 1


END = "\n## Key points"
FAULTS = [
    ("exercises.md", END, NEW.format("15. Mine", "mine") + END, "number 15"),
    ("exercises.md", END, NEW.format("18. Mine", "undo") + END, "name undo"),
    ("exercises.md", END, NEW.format("18. Mine", "mine") + END, "has no check"),
    ("exercises.md", END, NEW.format("Mine", "mine") + END, "a number and stars"),
    ("exercises.md", END, "\n## 18. Mine ★\n" + END, "has no tag"),
    ("exercises.md", "<!-- rule: row", "<!-- rules: row", "no tag called rules"),
    (
        "build.md",
        "## Step 3",
        "## Step 2: Again\n<!-- step: 2 -->\n## Step 3",
        "step 3",
    ),
    ("solutions.md", "## 1. Five", "## 1\n<!-- solution: five -->\n## 1. Five", ""),
    ("checks/exercises.py", "ALL = ", "ALL = = ", "Python says"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("file", "old", "new", "words"), FAULTS)
def test_a_fault_is_one_sentence_with_its_file_and_line(lessons, file, old, new, words):
    line = change(lessons / "tiles" / file, old, new)
    line += 2 if file == "solutions.md" else 0  # The second of the two is named.
    status, said = python(lessons, "-m", "turtleclub", "pack", "club.zip")
    assert status == 1 and said.count("\n") == 1 and words in said
    assert said.startswith(f"The lesson has a fault in tiles/{file}, line {line}: ")


@pytest.mark.slow
def test_a_task_with_no_check_costs_the_pupil_nothing(lessons):
    line = change(lessons / "tiles/exercises.md", *FAULTS[2][1:3])
    code = course.finished_code(course.find("tiles", "five"))
    lessons.with_name("a.py").write_text(code, "utf-8")
    status, said = python(lessons, "-m", "turtleclub", "check", "a.py")
    assert status == 0 and "1 of 18 done (1)." in said and "not check 18. Mine" in said
    assert f"fault in tiles/exercises.md, line {line}: " in said
    assert "could not play" not in said


@pytest.mark.slow
def test_the_words_of_a_heading_mean_nothing(lessons):
    model = """
from turtleclub import course
from turtleclub.builders import pages
for game in course.LESSONS:
    for task in course.in_order(game):
        print(task.key, task.number, task.needs, course.finished_code(task))
for name, page in pages.build(answers=True).items():
    marks = b'class="question"', b'class="note', b'class="hint"', b'class="period"'
    print(name, *map(page.count, marks))
"""
    english = python(lessons, "-c", model)
    for path in lessons.rglob("*.md"):
        words = re.compile(r"(?:^## |^\*\*|(?<=<summary>))[^<\n]*", re.MULTILINE)
        text = words.sub(
            lambda m: codecs.encode(m[0], "rot13"), path.read_text("utf-8")
        )
        path.write_text(text, "utf-8")
    status, said = python(lessons, "-c", model)
    assert (status, said.splitlines()) == (0, english[1].splitlines())


def test_loading_the_checks_needs_no_tkinter():
    code = (
        "import sys\nsys.modules['tkinter'] = None\n"
        "from turtleclub.builders import runtime\nruntime.verify()\n"
    )
    paths = os.pathsep.join(map(str, [places.GAMES, places.LESSONS]))
    ran = subprocess.run(
        [sys.executable, "-c", code], env={**os.environ, "PYTHONPATH": paths}
    )
    assert ran.returncode == 0
