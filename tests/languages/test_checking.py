"""A verdict in another language: the same ticks, and the pupil's own buttons."""

import json
import re

import pytest

from turtleclub import course, language
from turtleclub.checker import words
from turtleclub.checker.judge import judge
from turtleclub.checker.wording import describe
from turtleclub.replay import checks

SLOW = pytest.mark.slow


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Rot hat gewonnen!", "red wins"),
        ("Spieler 2 gewinnt", "Spieler 2 wins"),
        ("Az 1. játékos nyert!", "Az 1 wins"),
        ("红方赢了！", "red wins"),
        ("玩家1赢了", "玩家 1 wins"),
        ("X输了", "X loses"),
        ("你赢了！", "You win"),
        ("有解：否", "Solvable no"),
        ("LÖSBAR - ja", "Solvable yes"),
        ("Brot, Rekorde, rotate", "Brot Rekorde rotate"),
    ],
)
def test_the_words_that_a_task_asks_for_are_known_in_each_language(text, english):
    assert re.findall(r"\w+", words.in_english(text)) == english.split()


@pytest.mark.parametrize(
    ("address", "changes"),
    [
        ("snake/best", {"Best": "最高分"}),
        ("snake/step12", {"Press Space.": "Drücke die Leertaste."}),
        ("flood/step7", {"You win!": "Nyertél!", "You lose.": "Vesztettél."}),
        ("tictactoe/step7", {'"Yes"': '"Ja"', '"No"': '"Nein"'}),
        pytest.param(
            "tictactoe/loses", {" wins!": " gewinnt!", "Draw!": "平局！"}, marks=SLOW
        ),
        pytest.param("project/lights-win", {"You win!": "你赢了！"}, marks=SLOW),
        pytest.param("project/catch-end", {"Game over": "Spiel vorbei"}, marks=SLOW),
    ],
)
def test_they_earn_the_tick_whatever_language_checks_them(address, changes, tmp_path):
    task = course.find(*address.split("/"))
    code = course.finished_code(task)
    for old, new in changes.items():
        assert old in code
        code = code.replace(old, new)
    assert judge(code, tmp_path / "a.py", task.name).passed


@pytest.mark.parametrize(
    ("name", "typed"), [("de", "Schritt 3"), ("hu", "3. lépés"), ("zh", "步骤３")]
)
def test_a_step_can_be_named_as_its_heading_shows_it(name, typed):
    with language.using(name):
        assert course.find("tiles", typed) == course.find("tiles", "step3")


def test_the_wrong_words_in_another_language_earn_none(tmp_path):
    code = course.finished_code(course.find("flood", "step7"))
    code = code.replace("You win!", "Verloren.").replace("You lose.", "Gewonnen!")
    assert not judge(code, tmp_path / "a.py", "step7").passed


@SLOW
@pytest.mark.parametrize(
    ("setting", "moves"), [("None", "Züge"), ('"hu"', "Lépések"), ('"en"', "Moves")]
)
def test_a_verdict_shows_and_quotes_the_window_that_the_pupil_sees(
    setting, moves, tmp_path
):
    code = course.finished_code(course.find("tiles", "undo"))
    code = code.replace("game.moves -= 1", "pass")
    code = code.replace("LANGUAGE = None", f"LANGUAGE = {setting}")
    with language.using("de"):
        verdict = judge(code, tmp_path / "a.py", "undo")
        said = describe(verdict, "a.py")
        replay = checks.of_check(code, tmp_path / "a.py", "undo")
    assert "Noch nicht." in said and f"{moves}: 1" in said
    assert f">{moves}: 1<" in verdict.outcomes[0].scene.svg
    assert json.dumps(f"{moves}: 1")[1:-1] in replay and '"Back":"Zur' in replay


@SLOW
def test_a_run_that_hit_a_limit_is_told_too(tmp_path):
    code = course.script("tiles").replace("game.moves += 1", "while True: pass")
    with language.using("zh"):
        verdict = judge(code, tmp_path / "a.py", quick=False)
    assert verdict.problem.kind == "endless loop"
    assert "新游戏" in verdict.problem.scene.svg
