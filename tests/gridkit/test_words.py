import ctypes
import io
import os
import re
import shutil
from types import SimpleNamespace

import pytest

from gridkit.ui import words
from gridkit.ui.state import state
from support.playing import start
from turtleclub import places


@pytest.fixture(autouse=True)
def no_language(monkeypatch):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(words, "sys", SimpleNamespace(platform="linux"))


@pytest.mark.parametrize(
    ("environment", "yes"),
    [
        ({}, "Yes"),
        ({"LANG": "de_AT.UTF-8"}, "Ja"),
        ({"LANG": "fr_FR.UTF-8"}, "Yes"),
        ({"LANG": "de_DE", "LC_ALL": "C"}, "Yes"),
        ({"LANG": "de_DE", "LC_ALL": "hu_HU"}, "Igen"),
        ({"LC_ALL": "hu_HU", "LANGUAGE": "fr:zh_CN:de"}, "是"),
        ({"LANGUAGE": "en_GB:de"}, "Yes"),
    ],
)
def test_the_language_comes_from_the_environment(environment, yes, monkeypatch):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    words.use(None)
    assert words.translate("Yes") == yes


def test_the_display_language_of_windows(monkeypatch):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x040E)
    monkeypatch.setattr(
        ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False
    )
    words.sys.platform = "win32"
    words.use(None)
    assert words.translate("Yes") == "Igen"


def test_the_display_language_of_macos(monkeypatch):
    answer = '(\n    "zh-Hans-DE",\n    "de-DE"\n)\n'
    monkeypatch.setattr(os, "popen", lambda command: io.StringIO(answer))
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    words.sys.platform = "darwin"
    words.use(None)
    assert words.translate("Yes") == "是"


def test_the_setting_wins_and_changed_text_shows_as_typed(monkeypatch):
    monkeypatch.setenv("LANG", "hu_HU")
    paper = start(
        "tiles", ("Slide the tiles into order.", "Moves: 3 {} so far"), LANGUAGE="de"
    )
    assert {"Züge: 0", "Moves: 3 {} so far"} <= set(paper.texts())
    assert paper.title == "Schiebepuzzle 4 × 4"


def test_one_file_adds_a_language(tmp_path, monkeypatch):
    folder = shutil.copytree(words.FOLDER, tmp_path / "languages")
    (folder / "fr.txt").write_bytes(
        "Step {}/{} -> Étape {} sur {}\r\n".encode("utf-8-sig")
    )
    monkeypatch.setattr(words, "FOLDER", str(folder))
    assert {"Étape 0 sur 25", "Start"} <= set(
        start("flood", LANGUAGE="fr", SIZE=3).texts()
    )


def test_each_language_has_the_same_lines_and_none_is_stale():
    code = "".join(path.read_text("utf-8") for path in places.GAMES.rglob("*.py"))
    tables = []
    for language in "de", "hu", "zh":
        words.use(language)
        tables.append(dict(state.words))
    for english in tables[0] | tables[1] | tables[2]:
        assert re.search(".+".join(map(re.escape, english.split("{}"))), code), english
        assert {table[english].count("{}") for table in tables} == {english.count("{}")}


@pytest.fixture
def languages(tmp_path, monkeypatch):
    monkeypatch.setattr(words, "FOLDER", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("wanted", "file"),
    [
        ("pt_BR", "pt_BR"),
        ("pt", "pt_BR"),
        ("zh_TW.UTF-8", "zh-TW"),
        ("zh-Hant-TW", "zh-TW"),
        ("zh_CN", "zh"),
        ("zh", "zh"),
        ("fr", "FR"),
    ],
)
def test_the_nearest_file_is_used(wanted, file, languages, monkeypatch):
    for name in "pt_BR", "zh", "zh-TW", "FR":
        (languages / f"{name}.txt").write_text(f"Yes -> {name}")
    words.use(wanted)
    assert words.translate("Yes") == file
    monkeypatch.setenv("LANG", wanted)
    words.use(None)
    assert words.translate("Yes") == file


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ("Yes -> Sí", "cp1252", "not UTF-8"),
        ("Yes -> Sí", "utf-16", "not UTF-8"),
        ("Yes -> Si", "utf-16-le", "not UTF-8"),
        ("# Spanish\nNo -> No\nYes → Sí", "utf-8", "Line 3 of es.txt needs the arrow"),
        ("Yes = Sí", "utf-8", "Line 1 of es.txt needs the arrow"),
    ],
)
def test_a_file_that_cannot_be_read_gets_a_sentence(text, encoding, cause, languages):
    (languages / "es.txt").write_bytes(text.encode(encoding))
    with pytest.raises(SystemExit, match=cause):
        start("flood", LANGUAGE="es", SIZE=3)
