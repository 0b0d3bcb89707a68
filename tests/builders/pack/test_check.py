"""check.py in an unzipped pack, on a Python with nothing installed."""

import os
import re
import shutil
import time
import zipfile
from itertools import count

import pytest

import gridkit
from support.replays import Replay
from turtleclub import cli, course
from turtleclub.work import contents, shipped

pytestmark = pytest.mark.slow

CLOCK = count(int(time.time()) - 1000)
NOTHING = "You have not changed a file yet."


def first(kind, game="tiles"):
    return next(task for task in course.exercises(game) if task.kind.tag == kind)


def save(path, code):
    """Write a file, a second later than the one before."""
    path.write_text(code, "utf-8")
    os.utime(path, (moment := next(CLOCK), moment))


def solve(top, task):
    save(top / shipped.home(task), course.finished_code(task))


def done(said):
    lists = re.findall(r"(?m)^\w+: \d+ of \d+ done \((.*)\)", said)
    return {int(number) for number in re.findall(r"\d+", " ".join(lists))}


@pytest.fixture
def f5(top, bare):
    """Run check.py, type some lines, and return what it said to each."""

    def run(*lines, **how):
        ran = bare.run(top / "check.py", typed="\n".join(lines), **how)
        assert (ran.returncode, ran.stderr) == (0, "")
        return re.split(r"Type a number.*: ", ran.stdout)

    return run


def test_a_fresh_pack_asks_for_a_file(f5):
    start, number, game, _ = f5("3", "flood")
    assert NOTHING in start
    assert "Which game do you mean?" in number
    assert "flood.py runs. It is Flood." in game and not done(game)


def test_typing_replay_writes_the_page_of_the_last_check(top, f5, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    hunt = first("bug")
    *_, said, _ = f5("tiles", str(hunt.number), "replay")
    assert "I wrote the replay." in said
    found = Replay((top / "checker" / "replay.html").read_text("utf-8"))
    assert found.data["files"][0]["name"] == hunt.file_name and found.data["said"]


def test_typing_share_writes_the_same_zip_as_the_command(top, f5):
    assert "It holds flood.py" in f5("flood", "share")[2]
    assert cli.main(["share", str(top / "flood.py")]) == 0
    assert [path.name for path in (top / "to take home").iterdir()] == ["flood.zip"]


def test_it_checks_the_file_saved_last(top, f5):
    tiles, flood = first("exercise"), first("exercise", "flood")
    for task in tiles, flood, tiles:
        solve(top, task)
        said = f5()[0]
        assert f"You saved {task.game}.py last." in said
        assert done(said) == {task.number}


def test_nine_ticks_outlast_a_slip_that_gets_its_mend(top, f5):
    code = course.starter("tictactoe", 9)
    save(top / "mine.py", code)
    ticks = done(f5()[0])
    save(top / "mine.py", code.replace('"Yes": new_game', '"Yes": new_game()'))
    said = f5()[0]
    assert len(ticks) >= 9 and done(said) == ticks
    assert '"Yes": new_game,' in said and "Try next" not in said


def test_other_files_are_not_taken_for_code(top):
    for name in "._tiles.py", "best.txt", "me.png", ".DS_Store", "tiles.py~":
        save(top / name, "5")
    save(top / "check.py", "# Saved by mistake.\n")
    (top / "folder.py").mkdir()
    shutil.rmtree(top / "steps")
    assert contents.newest_first(top) == []


@pytest.mark.parametrize("name", ["tiles.py.txt", "mine", "Zoës Spiel.PY"])
def test_a_file_as_notepad_saves_it(top, f5, name):
    task = first("exercise")
    (top / name).write_text(course.finished_code(task), "utf-8-sig", newline="\r\n")
    said = f5()[0]
    assert f"You saved {name} last." in said and done(said) == {task.number}
    better = {"tiles.py.txt": ["tiles.py"], "mine": ["mine.py"]}.get(name, [])
    assert re.findall(r"Save it as (.*)\.", said) == better


def test_the_checklist_counts_the_files_of_their_own(top, f5):
    exercise, rule, bug = first("exercise"), first("rule"), first("bug")
    for task in rule, bug, exercise:
        solve(top, task)
    said = f5()[0]
    assert done(said) == {rule.number, bug.number, exercise.number}
    total = len(course.exercises("tiles"))
    assert f"Exercises: 3 of {total} done (1, 5, 6).\nTry next: 2. " in said

    save(top / shipped.home(rule), course.script("tiles") + "oops(\n")
    assert "does not run yet" in f5()[0]
    save(top / "my hunt.py", course.start_code(bug))
    said = f5()[0]
    assert done(said) == {rule.number, bug.number, exercise.number}
    assert re.search(rf"my hunt.py runs.*\n\n{bug.number}\. .*\nNot yet", said)

    save(top / "tiles.py", "oops(\n" + course.script("tiles"))
    solve(top, bug)
    said = f5()[0]
    assert "tiles.py does not run, so" in said and len(done(said)) == 3


def test_a_typed_number_is_checked_in_the_file_where_it_is_done(top, f5):
    exercise, rule, bug = first("exercise"), first("rule"), first("bug")
    solve(top, exercise)
    solve(top, rule)
    numbers = [f" {task.number} " for task in (exercise, rule, bug)]
    _, one, two, three, last = f5(*numbers, "", "never read")
    assert one.startswith("\ntiles.py runs") and "Well done" in one
    assert f"rule changes/{rule.file_name} runs" in two and "Well done" in two
    assert f"bug hunts/{bug.file_name} runs" in three and "Not yet" in three
    assert not last


def test_while_building_snake_a_number_is_a_step(top, f5):
    save(top / "my_snake.py", course.finished_code(course.steps("snake")[2]))
    start, three, four, other, _ = f5("3", "step 4", "steps\\tiles_step2.py")
    assert done(start) == {1, 2, 3}
    assert "Step 3" in three and "Well done" in three
    assert "Step 4" in four and "Not yet" in four
    assert "It is Tiles" in other and done(other) == {1, 2}


def test_whatever_is_typed_gets_an_answer(top, f5):
    solve(top, first("exercise"))
    typed = ["99", "nope.py", "x" * 5000, "a\0b", "*", "flood.py 99", '"Tiles.py"']
    said = f5(*typed)[1:]
    assert "Tiles has nothing called '99'" in said[0]
    assert "I cannot find nope.py" in said[1]
    assert all("has nothing called" in each for each in said[2:5])
    assert "Flood has nothing called '99'" in said[5]
    assert "tiles.py runs" in said[6]


def test_a_console_without_the_letters_or_without_a_keyboard(top, bare, f5):
    save(top / "海龟.py", "print(1)\n")
    assert "??.py runs" in f5(PYTHONIOENCODING="ascii")[0]
    code = "import runpy, sys; sys.stdin = None; runpy.run_path('check.py')"
    ran = bare.run("-c", code, cwd=top)
    assert (ran.returncode, ran.stderr) == (0, "") and "海龟.py runs" in ran.stdout


@pytest.mark.parametrize("name", ["random", "turtle", "copy", "freegames", "all"])
def test_it_starts_beside_a_file_that_hides_a_module(top, f5, name):
    many = [*gridkit.NEEDED.split(), "json", "pathlib", "gridkit", "turtleclub"]
    for each in many if name == "all" else [name]:
        save(top / f"{each}.py", "raise SystemExit('The wrong file was loaded')\n")
    solve(top, first("exercise"))
    said = f5(cwd=top)[0]
    assert f"There is a file called {many[0] if name == 'all' else name}.py" in said


def test_with_arguments_it_is_turtleclub_check(top, bare, capsys, monkeypatch):
    task = first("exercise")
    solve(top, task)
    monkeypatch.chdir(top)
    statuses = []
    for words in ["tiles.py"], ["tiles.py", task.name], ["flood.py", "1"], ["no.py"]:
        ran = bare.run("check.py", *words, cwd=top)
        statuses.append(cli.main(["check", *words]))
        assert (ran.stdout, ran.stderr) == capsys.readouterr()
        assert ran.returncode == statuses[-1]
    assert statuses == [0, 0, 1, 1]


@pytest.mark.parametrize("editor", ["idlelib.run", "thonny"])
def test_it_never_exits_an_editors_shell(top, bare, editor):
    code = (
        f"import runpy, sys; sys.modules[{editor!r}] = sys; "
        "runpy.run_path('check.py'); print('Still here')"
    )
    for arguments in ["no.py"], ["a", "b", "c"]:
        assert bare.run("-c", code, *arguments, cwd=top).stdout.endswith("Still here\n")


def test_in_a_read_only_folder(top, f5, lock):
    solve(top, task := first("exercise"))
    assert done(f5(before=lock(), cwd=top)[0]) == {task.number}


def test_checking_changes_none_of_the_pupils_files(top, f5):
    save(top / "best.txt", "7")
    save(top / "tiles.py", "open('best.txt', 'w').close()\n" + course.script("tiles"))

    def state():
        return {p: (p.read_bytes(), p.stat().st_mtime) for p in top.glob("*.*")}

    before = state()
    assert "tiles.py runs" in f5()[0]
    assert state() == before


@pytest.mark.parametrize("name", ["check.py", "tiles.py"])
def test_start_here_knows_the_error_from_inside_the_zip(top, bare, tmp_path, name):
    # Windows takes just the one file out of a zip to open it.
    ran = bare.run(shutil.copy(top / name, tmp_path))
    start = (top / "START HERE.html").read_text("utf-8")
    errors = re.findall(r"<tr>\n<td><code>(.*?)</code>.*\n.*Unzip first", start)
    assert any(error in ran.stdout + ran.stderr for error in errors)


@pytest.mark.parametrize("game", course.GAMES)
def test_the_pupils_checker_passes_the_teachers_solutions(top, zips, f5, game):
    with zipfile.ZipFile(zips[True]) as archive:
        solutions = zipfile.Path(archive, "Turtle Club with answers/solutions/")
        (top / "mine.png").write_bytes((solutions / "mine.png").read_bytes())
        for task in course.exercises(game):
            name = f"{task.number:02}_{task.name.replace('-', '_')}"
            name = "all" if task.kind.tag == "exercise" else name
            code = (solutions / f"{game}_{name}.py").read_bytes()
            (top / shipped.home(task)).write_bytes(code)
    os.utime(top / f"{game}.py", (later := time.time() + 60, later))
    total = len(course.exercises(game))
    assert re.search(rf"{total} of {total} done .*\nWell done!", f5()[0])
