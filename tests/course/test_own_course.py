"""A teacher's own course, from its folder to the report."""

import re
import subprocess
import sys
import zipfile

import pytest

from turtleclub import cli, course
from turtleclub.course import edits

EXERCISE = "tiles/exercises.md"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(*words):
        status = cli.main([*words])
        return status, "".join(capsys.readouterr())

    assert "tiles/zero: the starting file fails" in command("course", "mine")[1]
    return command


def change(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")


@pytest.mark.parametrize(
    "file, old, new, words",
    [
        (EXERCISE, "moves = 0", "moves = 7", 'not pass. I expected to read "Moves: 0"'),
        (
            EXERCISE,
            "press z, and expect Moves: 0\nmove\n",
            "",
            "passes this check as it is",
        ),
        (EXERCISE, "press z", "push z", "I cannot read 'push z': a line starts with"),
        (EXERCISE, "move\n", "set ROW = 2\n", "no setting ROW"),
        (EXERCISE, "## 30", "## 3", "The number 3 is used"),
        (EXERCISE, "exercise: zero", "exercise: undo", "The name undo is used"),
        (EXERCISE, "```check", "```", "no ```check block"),
        (EXERCISE, "old\nturtle.listen", "old\nturtle.lisen", "is there 0 times"),
        ("course.txt", "tiles 1", "tile 1", "line 6: 'tile' is not one of"),
        ("course.txt", "tiles 1", "tiles 9", "has the periods 1 to 5"),
        ("course.txt", "tiles 1 2", "tiles 2 1", "once, and in order"),
        ("course.txt", "tiles 1 2 3 4 5", "", "for a game in course.txt"),
    ],
)
def test_a_fault_is_one_line_with_its_place(run, tmp_path, file, old, new, words):
    change(tmp_path / "mine" / file, old, new)
    status, said = run("list", "--course", "mine")
    assert status == 1 and words in said and said.count("\n") == 1
    assert re.search(r"mine/\S+, line \d+", said)


def test_the_example_is_never_written_over_a_course(run, tmp_path):
    (tmp_path / "mine" / "course.txt").write_text("flood 1\ntiles 2 5\nflood 3")
    assert "has 4 periods" in run("course", "mine")[1]
    assert [
        it.split()[0] for it in run("list", "--course", "mine")[1].splitlines()
    ] == [
        "flood",
        "tiles",
    ]
    assert "zero" in run("list", "tiles", "--course", "mine")[1]
    assert "zero" not in run("list", "tiles")[1] and len(course.schedule()) == 22


@pytest.mark.parametrize(
    "game, lines, old, new",
    [
        ("snake", "expect color purple\nexpect no color red", '"red")', '"purple")'),
        ("tictactoe", "click 1, 1\nexpect no Pick a cell", "Pick a cell", "Go"),
        (
            "tiles",
            "set ROWS = 2\nend\nexpect Yay\nnew game\nexpect no Yay",
            "Solved!",
            "Yay",
        ),
        ("flood", "move\npress Clue\nwait 1", '"Hint", hint', '"Clue", hint'),
    ],
)
def test_each_word_of_a_check(run, tmp_path, game, lines, old, new):
    line = next(it for it in course.script(game).splitlines() if old in it)
    solution = (
        f"```python old\n{line}\n```\n```python new\n{line.replace(old, new)}\n```"
    )
    path = tmp_path / "mine" / game / "exercises.md"
    path.parent.mkdir(exist_ok=True)
    check = f"```check\n{lines}\nexpect no Oops\n```"
    path.write_text(f"## 40. A ★\n<!-- exercise: a -->\n{check}\n{solution}\n", "utf-8")
    assert f"{game}/a: the starting file fails" in run("course", "mine")[1]


@pytest.mark.slow
def test_a_dropped_period_and_a_homework_from_the_pack_to_the_report(run, tmp_path):
    (tmp_path / "mine" / "course.txt").write_text("tiles 1 2 4 5\nproject")
    assert run("pack", "club.zip", "--course", "mine")[0] == 0
    with zipfile.ZipFile("club.zip") as pack:
        assert not any(b"def zero" in pack.read(name) for name in pack.namelist())
        pack.extractall()
    top = tmp_path / "Turtle Club"
    front, build, exercises = (
        (top / "lessons" / f"{name}.html").read_text("utf-8")
        for name in ("index", "tiles/build", "tiles/exercises")
    )
    assert "homework.html" in front and "Flood" not in front
    assert "Period 3" not in build and "Period 4" in build
    assert "Back to zero" in exercises and "press z" not in exercises

    def f5(*words):
        command = [sys.executable, "-ES", *words]
        return subprocess.run(command, cwd=top, capture_output=True, text=True).stdout

    assert "Not yet" in f5("check.py", "tiles.py", "30")
    assert "# Step 7 is given." in (top / "my_tiles.py").read_text("utf-8")
    solution = edits.parse((tmp_path / "mine" / EXERCISE).read_text("utf-8"))
    (top / "tiles.py").write_text(
        edits.apply(course.script("tiles"), solution), "utf-8"
    )
    assert "Done." in f5("check.py", "tiles.py", "zero")
    f5("save_work.py", "Pupil One")
    handed_in = str(top / "Turtle Club - Pupil One.zip")
    assert run("report", handed_in, "--course", "mine", "--out", "a.csv")[0] == 0
    head, row = (tmp_path / "a.csv").read_text("utf-8").splitlines()
    assert "30: Back to zero" in head and "step 7" not in head
    assert row.startswith("Pupil One,1,") and row.endswith("done,")
    assert "add --course" in " ".join(run("report", handed_in)[1].split())
