import pytest

from turtleclub import cli, course
from turtleclub.course import edits


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_copy_never_overwrites(tmp_path, capsys):
    (tmp_path / "cat.png").write_text("my cat")
    assert cli.main(["copy", "tiles"]) == 0
    assert (tmp_path / "tiles.py").read_text("utf-8") == course.script("tiles")
    (tmp_path / "tiles.py").write_text("my work")
    assert cli.main(["copy", "tiles"]) == 1
    assert "tiles.py is here already" in capsys.readouterr().err
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == [
        "my cat",
        "my work",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("game", course.GAMES)
def test_copy_hands_out_steps_and_bug_hunts(game, tmp_path):
    bug = next(task for task in course.exercises(game) if task.kind.tag == "bug")
    assert (
        cli.main(["copy", game, "step3"])
        == cli.main(["copy", game, str(bug.number)])
        == 0
    )
    assert cli.main(["check", f"{game}_step3.py", "step3"]) == 0
    assert cli.main(["check", f"{game}_step3.py", "step4"]) == 1
    assert cli.main(["check", bug.file_name, bug.name]) == 1
    assert (tmp_path / bug.file_name).read_text("utf-8") == course.start_code(bug)


def test_copy_hands_out_a_starter(tmp_path, capsys):
    assert cli.main(["copy", "flood", "start"]) == 0
    assert (tmp_path / "my_flood.py").read_text("utf-8") == course.starter("flood")
    assert cli.main(["copy", "snake", "start"]) == 1
    assert "Snake has no starter" in capsys.readouterr().err


def test_list(capsys):
    cli.main(["list"])
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == [
        *course.LESSONS
    ]
    cli.main(["list", "tiles"])
    assert " undo " in capsys.readouterr().out


@pytest.mark.parametrize(("old", "times"), [("a\n", 2), ("c\n", 0), ("b\n", 0)])
def test_an_edit_must_fit_in_just_one_place(old, times):
    with pytest.raises(ValueError, match=f"{times} times"):
        edits.apply("a\n  b\na\n", [edits.Edit(old, "x\n")])


def test_copy_hands_out_the_starter_for_each_project(tmp_path, capsys):
    assert cli.main(["copy", "project"]) == cli.main(["copy", "project", "four"]) == 0
    assert (tmp_path / "project.py").read_text("utf-8") == course.script("project")
    assert 'PROJECT = "four"' in (tmp_path / "project_four.py").read_text("utf-8")
    assert cli.main(["copy", "project", "14"]) == 1  # The same file, so it is kept.
    assert cli.main(["check", "project_four.py"]) == 0
    assert "Try next: 13. Drop a disc" in capsys.readouterr().out
