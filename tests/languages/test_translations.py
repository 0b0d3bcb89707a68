"""The translations that we ship."""

import re

import pytest

from gridkit.ui import words
from turtleclub import catalogs, language, places
from turtleclub.builders import pages
from turtleclub.builders.pages.markdown import PARSER
from turtleclub.builders.translating import sources

OURS = ["de", "hu", "zh"]
pytestmark = pytest.mark.parametrize("name", OURS)


@pytest.fixture(scope="module")
def texts():
    return sources.everything()


def translated(name):
    paths = [it for it in language.files(name) if it.stem not in language.APART]
    found = [it for path in paths for it in catalogs.read(path)]
    return [it for it in found if it.id and all(catalogs.forms(it.string))]


def test_the_files_are_up_to_date(name, texts):
    """If this fails, type: turtleclub translate"""
    for file in texts.keys() - {language.GAMES, sources.OWN}:
        found = catalogs.read(places.LESSONS / "locale" / name / f"{file}.po")
        assert {it.id for it in found if it.id} == {*texts[file]}, file


def test_each_blank_link_and_piece_of_code_survives(name):
    found = [it for it in translated(name) if not it.fuzzy]
    assert len(found) > 4000
    assert [(it.id, fault) for it in found if (fault := catalogs.fault(it))] == []


def test_bold_stays_bold(name):
    def bold(text):
        return PARSER.renderInline(text).count("<strong>")

    found = [it for it in translated(name) if "**" in it.id and not it.fuzzy]
    assert [it.string for it in found if bold(it.string) < bold(it.id)] == []


def test_a_page_names_a_button_as_the_pupil_sees_it(name):
    glossary = catalogs.read(places.LESSONS / "locale" / name / "glossary.po")
    buttons = {it.id: it.string for it in glossary if it.context == "Buttons"}
    shown = language.catalog(language.MESSAGES, name).gettext
    assert {english: shown(english) for english in buttons} == buttons
    games = words.table(name)
    wrong = []
    for message in translated(name):
        where = message.locations[0][0]
        # A pupil's own game shows what its code says, and an editor has its own menus.
        is_editors = re.search(r"\*\*File|red \*\*Stop", str(message.id))
        if message.fuzzy or is_editors or where.startswith(("project", "toolbox")):
            continue
        for label in re.findall(r"\*\*(.+?)\*\*", str(message.id)):
            seen = {it[label] for it in (buttons, games) if label in it}
            is_verb = message.id.startswith(f"**{label}** the")
            if seen and not is_verb and not any(it in message.string for it in seen):
                wrong.append((label, message.string))
    assert wrong == []


@pytest.fixture(scope="module")
def english():
    return pages.build(answers=True)


@pytest.mark.slow
def test_the_pages_have_the_same_code_links_and_anchors(name, english):
    def frame(html):
        body = html.decode().partition("<main")[2]
        body = (
            re.sub(r"<li>.*", "<li>", body)
            if "page-glossary" in html.decode()
            else body
        )
        body = re.sub('<span class="c1">.*', "", body)  # An example's comments.
        marks = r'(?s)<pre.*?</pre>|(?:href|src|id)="[^"]*"|<(?:li|tr|h\d|details)\b'
        return sorted(re.findall(marks, re.sub("<h1.*|<h2.*(?=\n<div)", "", body)))

    with language.using(name):
        found = pages.build(answers=True)
    assert found.keys() == english.keys()
    for path in [it for it in found if it.endswith(".html")]:
        assert frame(found[path]) == frame(english[path]), path
        assert f'<html lang="{name}">'.encode() in found[path]
    assert re.search(
        "Sprachmodell|nyelvi modell|语言模型", found["index.html"].decode()
    )
    picture = found["tiles/pictures/game.svg"].decode()
    assert words.table(name)["New game"] in picture and "New game" not in picture
