"""How a translation is found, kept up to date, and refused."""

import re

import pytest
from babel.messages import Message

from turtleclub import catalogs, cli, course, language
from turtleclub.builders.pages import markdown
from turtleclub.builders.translating import python_texts
from turtleclub.messages import Many, say, tr

HEAD = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n{}"\n\n'
POLISH = "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\\n"  # noqa: E501
PUPILS = Many("{n} pupil", "{n} pupils")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "course.txt").write_text("tiles\n")
    yield tmp_path
    language.forget()


def write(folder, name, text, head=""):
    path = folder / "locale" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(HEAD.format(head) + text, "utf-8")
    return path


def test_plurals_follow_the_languages_own_rule(folder):
    forms = "".join(
        f'msgstr[{at}] "{{n}} {word}"\n'
        for at, word in enumerate(["uczeń", "uczniowie", "uczniów"])
    )
    entry = f'msgid "{{n}} pupil"\nmsgid_plural "{{n}} pupils"\n{forms}'
    write(folder, "pl/messages.po", entry, POLISH)
    assert [tr(PUPILS, n=n) for n in (1, 2)] == ["1 pupil", "2 pupils"]
    later = say(PUPILS, n=22)
    with course.using(folder), language.using("pl"):
        assert [tr(PUPILS, n=n) for n in (1, 12)] == ["1 uczeń", "12 uczniów"]
        assert later.words == "22 uczniowie"


@pytest.mark.parametrize(
    ("english", "yours", "fault"),
    [
        ("I wrote {path}.", "Fertig: {path}", ""),
        ("It has {n:,} bytes.", "{n} Bytes", ""),
        ("Write `{ }`.", "Schreibe `{ }`.", ""),
        ("I wrote {path}.", "Fertig.", "{path}"),
        ("I wrote {path}.", "Fertig: {pfad}", "{path}"),
        ("I wrote {path}.", "{path.__class__} {path}", "__class__"),
        ("I wrote {path}.", "Fertig: {path} {", "blank"),
        ("Call `draw()`.", "Rufe `zeichne()` auf.", "`draw()`"),
        ("[Save]{1} it.", "[Sichere] {1} es.", "link"),
        ("Save it.", "<script>x</script>", "HTML"),
        ("1. Undo ★★", "1. Zurück ★", "star"),
    ],
)
def test_a_translation_that_would_break_something_is_not_used(english, yours, fault):
    found = catalogs.fault(Message(english, yours))
    assert fault in found and bool(found) == bool(fault)
    assert catalogs.is_usable(Message(english, yours)) == (not fault)


@pytest.mark.slow
def test_a_changed_paragraph_shows_in_english_until_it_is_translated(folder, capsys):
    def shown():
        with course.using(folder), language.using("de"):
            return markdown.render(page.read_text()).html

    def update():
        assert cli.main(["translate", "de", "--course", str(folder)]) == 0
        done, every = re.search(r"de: (\S+) of (\S+)", capsys.readouterr().out).groups()
        return int(every.replace(",", "")) - int(done.replace(",", ""))

    lacking = update()
    page, path = folder / "homework.md", folder / "locale/de/own.po"
    page.write_text("Bring your zip on Monday.\n\nAnd a pencil.\n")
    assert update() == lacking + 2
    assert [it.name for it in path.parent.iterdir()] == ["own.po"]
    text = path.read_text().replace(
        'Monday."\nmsgstr "', 'Monday."\nmsgstr "Am Montag.'
    )
    path.write_text(text.replace('pencil."\nmsgstr "', 'pencil."\nmsgstr "Ein Stift.'))
    assert update() == lacking
    assert shown() == "<p>Am Montag.</p>\n<p>Ein Stift.</p>\n"

    page.write_text("Bring your zip on Friday.\n\nAnd a pencil.\n")
    english = "<p>Bring your zip on Friday.</p>\n<p>Ein Stift.</p>\n"
    assert shown() == english
    assert update() == lacking + 1
    assert shown() == english
    assert "fuzzy" in path.read_text() and "Am Montag." in path.read_text()
    assert "on Monday" in path.read_text()

    text = path.read_text().replace("#, fuzzy\n", "")
    path.write_text(text.replace("Montag", "Freitag"))
    assert update() == lacking
    assert "Am Freitag." in shown() and "on Monday" not in path.read_text()


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ('msgid "Größe"\nmsgstr ""\n'.encode("cp1252"), "not saved as UTF-8"),
        (b'msgid "a"\nmsgstr "b"\nnonsense\n', "line 3 of"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(folder, capsys, data, says):
    path = write(folder, "fr/messages.po", "")
    path.write_bytes(data)
    assert cli.main(["translate", "fr", "--course", str(folder)]) == 1
    said = capsys.readouterr().err
    assert says in said and str(path) in said
    assert path.read_bytes() == data


@pytest.mark.parametrize("name", ["en", "French", "../fr", ""])
def test_only_a_languages_code_makes_a_folder(folder, name, capsys):
    assert cli.main(["translate", name, "--course", str(folder)]) == 1
    assert "such as fr" in capsys.readouterr().err
    assert not (folder / "locale").exists()


@pytest.mark.parametrize(
    ("wanted", "says"),
    [("de_AT:en", "Schritt|Stein"), ("fr:zh-CN", "方块"), ("fr", "Lay out")],
)
def test_the_command_speaks_the_users_language(monkeypatch, capsys, wanted, says):
    monkeypatch.setenv("LANGUAGE", wanted)
    monkeypatch.setenv("LC_ALL", "C")
    assert cli.main(["list", "tiles"]) == 0
    assert re.search(says, capsys.readouterr().out.splitlines()[0])
    assert language.current() == "en"


def test_a_language_that_we_lack_is_refused(tmp_path, capsys):
    assert cli.main(["pack", str(tmp_path / "a.zip"), "--language", "fr"]) == 1
    assert "I have: en, de, hu, zh." in capsys.readouterr().err
    assert not [*tmp_path.iterdir()]


def test_a_text_is_found_on_each_way_to_its_call():
    code = """
TOP = "At the top."
def check(ok):
    near = "Near."
    need(ok == "no text", near if ok else TOP, Many("{n} a", "{n} b"), n="no text")
    print("no text")
"""
    assert {*python_texts.texts(code)} == {"Near.", "At the top.", ("{n} a", "{n} b")}


@pytest.mark.slow
def test_a_teacher_can_reword_one_of_our_texts(folder):
    write(folder, "de/messages.po", 'msgid "Run"\nmsgstr "Los"\n')
    assert cli.main(["translate", "de", "--course", str(folder)]) == 0
    with course.using(folder), language.using("de"):
        assert (tr("Run"), tr("Check")) == ("Los", "Prüfen")


def test_what_is_compiled_does_not_hold_the_time(folder):
    for paths in [], [write(folder, "fr/messages.po", "")]:
        assert b"POT-Creation-Date: 2020-01-01 00:00+0000" in catalogs.compiled(paths)
