"""A small class, really checked."""

import re
from pathlib import Path

import pytest

from report.handing import WORK, first, going_on, lay_out, tasks, zipped
from support.answers import sections
from turtleclub import Refusal, cli, course, places, report
from turtleclub.checker.isolate import Checker
from turtleclub.course import edits
from turtleclub.report import marking
from turtleclub.report.results import Mark, label

pytestmark = pytest.mark.slow

ANSWERS = Path(__file__).parents[1] / "lessons" / "answers"
GAME = first("exercise").game
SCRIPT, STEPS = course.script(GAME), course.steps(GAME)
ONE, TWO = tasks("exercise")[:2]
BUG, RULE = first("bug"), first("rule")
NO_COLON = SCRIPT.replace("def draw() -> None:", "def draw() -> None")


def wrong_answer():
    """Return an exercise, a wrong answer that runs, and what the checker says to it."""
    answers = sections(ANSWERS / f"{GAME}.md")
    for task in tasks("exercise"):
        text = answers[f"{task.name}: wrong"]
        words = re.search(r"^Says: (.+)", text, re.MULTILINE)[1]
        if re.search("expected|saw", words):
            return task, edits.apply(SCRIPT, edits.parse(text)), words
    raise LookupError("No wrong answer gets as far as its check.")


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    task, wrong, _ = wrong_answer()
    saves = 'open("saved.txt", "w").close()\n'
    files = {
        "Ada/a.py": course.finished_code(ONE),
        "Ada/b.py.txt": course.finished_code(TWO).replace("\n", "\r\n"),
        f"Ada/bug hunts/{BUG.file_name}": course.finished_code(BUG),
        f"Ada/{RULE.file_name}": course.finished_code(RULE),
        "Ben.zip": zipped({"a.py": course.finished_code(ONE), "random.py": "x = 1"}),
        "Builder/mine.py": course.finished_code(STEPS[2]),
        "Late/steps/a.py": going_on(STEPS[2]),
        "Colon 1/a.py": NO_COLON,
        "Colon 1/b.py": NO_COLON + "# Again.\n",
        "Colon 2/a.py": NO_COLON,
        "Colon 3/a.py": NO_COLON,
        "Hang/a.py": SCRIPT.replace("turtle.done()", "while True:\n    pass"),
        f"Huge/{GAME}.py": SCRIPT + "#" * 300_000,
        "Huge/b.py": course.finished_code(ONE),
        "Open end/a.py": SCRIPT.replace("turtle.done()", saves),
        "Wrong 1/a.py": wrong,
        "Wrong 2/a.py": wrong,
        "Wrong then right/a.py": wrong,
        "Wrong then right/b.py": course.finished_code(task),
    }
    folder = lay_out(tmp_path_factory.mktemp("class"), files)
    before = snapshot(folder)
    made = report.make(folder)
    assert snapshot(folder) == before
    return made


@pytest.fixture
def rows(made):
    return {row.name: row for row in made.rows}


def marked(row, wanted=Mark.DONE):
    return {task for task, mark in row.marks.items() if mark == wanted}


def test_a_pupils_files_are_merged(rows):
    assert marked(rows["Ada"]) == {ONE, TWO, BUG, RULE}
    assert (rows["Ada"].notes, rows["Ada"].slips) == ([], [])


def test_steps_count_unless_they_came_with_the_file(rows):
    assert marked(rows["Builder"]) == set(STEPS[:3])
    assert marked(rows["Late"]) == {STEPS[2]}
    assert marked(rows["Late"], Mark.HANDED_OUT) == set(STEPS[:2])
    assert rows["Builder"].slips == rows["Late"].slips == []


def test_a_bad_file_costs_a_note_and_nothing_else(rows):
    line = SCRIPT[: SCRIPT.index("def draw()")].count("\n") + 1
    assert rows["Colon 2"].notes == [
        f"a.py, line {line}: This line needs a : at its end. "
        "I tried it like this, and it works: def draw() -> None:"
    ]
    assert ONE in marked(rows["Colon 2"], Mark.ERROR)
    for name, words in (
        ("Hang", "loop can end"),
        ("Huge", "too big"),
        ("Ben", "random.py"),
    ):
        (note,) = rows[name].notes
        assert words in note
    assert marked(rows["Huge"]) == marked(rows["Ben"]) == {ONE}


def test_the_most_common_mistakes_come_first(made):
    task, _, words = wrong_answer()
    mistakes = made.mistakes()
    assert [(each.title, each.pupils) for each in mistakes] == [
        ("Error: missing colon", ["Colon 1", "Colon 2", "Colon 3"]),
        (f"Tried, not done: {label(task)}", ["Wrong 1", "Wrong 2"]),
        ("Error: endless loop", ["Hang"]),
        ("Error: file hides a module", ["Ben"]),
        ("Error: file too big", ["Huge"]),
        ("Warning: no done()", ["Open end"]),
    ]
    assert words in mistakes[1].example.message


@pytest.mark.parametrize("game", course.GAMES)
def test_getting_halfway_is_no_failed_attempt_at_the_rest(game, tmp_path):
    own = [task for task in course.exercises(game) if task.kind.shared]
    half = own[: len(own) // 2 + 1]
    code = edits.apply(course.script(game), sum(map(course.solution, half), []))
    picture = (ANSWERS / "mine.png").read_bytes()
    lay_out(tmp_path, {"Ada/a.py": code, "Ada/mine.png": picture})
    (row,) = report.make(tmp_path).rows
    assert row.slips == [] and marked(row) == set(half)


def test_the_same_file_is_checked_once_unless_its_neighbors_differ(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("TURTLECLUB_CACHE", str(tmp_path.parent / "own cache"))
    checked, real = [], Checker.check_file
    monkeypatch.setattr(
        Checker, "check_file", lambda *args: checked.append(1) or real(*args)
    )
    code = WORK.replace("turtle.done()", '1 / int(open("n.txt").read()) + nope')
    files = {f"{name}/a.py": code for name in "ABC"} | {
        "D/a.py": course.script("tiles")
    }
    files |= {"A/n.txt": "1", "B/n.txt": "1", "C/n.txt": "0"}
    made = report.make(lay_out(tmp_path, files))
    assert len(checked) == 2
    assert [(each.title, each.pupils) for each in made.mistakes()] == [
        ("Error: unknown name", ["A", "B"]),
        ("Error: division by zero", ["C"]),
    ]


def test_pictures_are_found_among_loose_files(tmp_path):
    cat = (places.GAMES / "cat.png").read_bytes()
    code = WORK.replace("PICTURE = None", 'PICTURE = "me.png"')
    code = code.replace("turtle.done()", "the_end")
    files = {
        "ada_1_2_tiles.py": code,
        "ada_1_3_me-1.png": cat,
        "tiles - Ben.py": code,
        "me - Ben.png": cat,
        "tiles - Cy.py": code.replace("me.png", "cat.png"),
        "tiles - Di.py": code,
    }
    made = report.make(lay_out(tmp_path, files))
    assert [(each.title, each.pupils) for each in made.mistakes()] == [
        ("Error: unknown name", ["ada", "Ben", "Cy", "Di"]),
        ("Warning: missing picture", ["Di"]),
    ]


def test_the_command(tmp_path, capsys):
    lay_out(tmp_path, {"7b/Ada/a.py": NO_COLON, "7b/Ben/": ""})
    out = tmp_path / "7b.csv"
    assert cli.main(["report", str(tmp_path / "7b"), "--out", str(out)]) == 0
    said = capsys.readouterr()
    assert said.out.startswith("7b: 2 pupils") and "Ben: No game found." in said.out
    assert said.err.splitlines()[-1] == "Checked 2 of 2 pupils."
    assert "needs a : at its end" in out.read_text("utf-8")


@pytest.mark.parametrize(
    ("folder", "out", "words"),
    [
        ("nowhere", None, "cannot find"),
        ("7b/Ada/a.py", None, "turtleclub check"),
        ("bad.zip", None, "damaged"),
        ("empty", None, "no hand-ins"),
        ("7b", "out.pdf", r"\.xlsx or \.csv"),
        ("7b", "nowhere/out.csv", "no folder"),
        ("7b", "marks.csv", "left it alone"),
        ("7b", "folder.html", "left it alone"),
    ],
)
def test_a_bad_request_is_refused_before_any_check(
    folder, out, words, tmp_path, monkeypatch
):
    files = {"7b/Ada/a.py": WORK, "bad.zip": "x", "marks.csv": "Ada,1"}
    lay_out(tmp_path, files | {"empty/marks.xlsx": "", "folder.html/": ""})
    monkeypatch.delattr(marking, "mark")
    before = snapshot(tmp_path)
    with pytest.raises(Refusal, match=words):
        report.run(tmp_path / folder, out and tmp_path / out)
    assert snapshot(tmp_path) == before
