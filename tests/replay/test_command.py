"""turtleclub check FILE TASK --replay OUT.html"""

import re

import pytest

from support.replays import Replay
from turtleclub import cli, course
from turtleclub.replay import checks

HUNTS = [t for g in course.GAMES for t in course.exercises(g) if t.kind.tag == "bug"]


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(code, *task, out="out.html"):
        (tmp_path / "mine.py").write_text(code, "utf-8")
        status = cli.main(["check", "mine.py", *task, "--replay", out])
        return status, "".join(capsys.readouterr())

    return run


def test_after_not_yet_it_opens_at_the_move_that_went_wrong(replay, tmp_path):
    code = course.finished_code(course.find("tiles", "undo"))
    status, said = replay(code.replace("game.moves -= 1", "game.moves -= 2"), "undo")
    found = Replay((tmp_path / "out.html").read_text("utf-8"))
    assert status == 1 and "out.html" in said
    assert found.move["told"] == "I pressed u." and found.data["at"][1] == 0
    assert found.moves[-2]["told"].startswith("I clicked tile")
    assert "game.moves -= 2" in found.lines()
    assert found.data["said"].splitlines()[0] in said


def test_after_an_error_it_opens_at_its_line(replay, tmp_path):
    replay("pile = [1]\nn = 3\nprint(pile[n])\nprint('never')")
    found = Replay((tmp_path / "out.html").read_text("utf-8"))
    assert found.line(found.opening) == "print(pile[n])" and found.data["failed"]
    assert found.used(found.opening) == {"pile": ["1"], "n": "3"}


@pytest.mark.parametrize("hunt", HUNTS, ids=lambda task: task.name)
def test_a_bug_hunt_can_be_replayed_and_its_first_hint_says_so(hunt, tmp_path):
    assert "replay" in re.search(r"(?s)Hint 1(.*?)</details>", hunt.text)[1]
    text = checks.of_check(course.start_code(hunt), tmp_path / "a.py", hunt.name)
    found = Replay(text)
    assert found.data["said"] and found.move["steps"] and found.move["drawn"]


def test_it_writes_over_a_replay_and_nothing_else(replay, tmp_path):
    (tmp_path / "page.html").write_text("mine")
    assert "is no replay" in replay("a = 1", out="page.html")[1]
    assert "must end in .html" in replay("a = 1", out="mine.py")[1]
    assert (tmp_path / "page.html").read_text() == "mine"
    assert (tmp_path / "mine.py").read_text() == "a = 1"
    assert replay("a = 1")[0] == replay("b = 2")[0] == 0
    assert Replay((tmp_path / "out.html").read_text("utf-8")).lines() == ["b = 2"]


@pytest.mark.parametrize(
    "code, out, words",
    [
        ("a = (", "out.html", "nothing to replay"),
        ("# Nothing yet.", "out.html", "nothing to replay"),
        ("a = 1", "no/out.html", "I cannot write"),
    ],
)
def test_when_there_can_be_no_replay_it_says_why(replay, tmp_path, code, out, words):
    status, said = replay(code, out=out)
    assert status == 1 and words in said and not (tmp_path / out).exists()
