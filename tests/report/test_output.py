"""The report in a terminal, as CSV and as a page."""

import csv
import io
import locale
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from report.handing import WORK, first, lay_out, zipped
from support.browser import axe, browser, page  # noqa: F401
from turtleclub import Refusal, course, report
from turtleclub.course import places
from turtleclub.report import output, safe_text, sheet, terminal
from turtleclub.report.results import Mark, Report, Row, Skip, Slip, label

TASK = first("exercise")
# Each name, with the columns that it takes in a terminal.
NAMES = {"Ada": 3, "王小明": 6, "Zoë": 3, "q\u0307": 1, "ＡＢ": 4, "=1+1": 4, "<b>": 3}
NAMES |= {'a,"b";c': 7, "ليلى": 4, "$title": 6}
ODD = "<i>x</i>"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script/></svg>'
SCENE = {"svg": SVG, "moves": [ODD, "I pressed u."]}


def example(names=NAMES):
    slips = [Slip(ODD, f"{ODD}\n    X . O\n    . X .", 3, ODD, TASK, SCENE)]
    marks = {TASK: Mark.DONE}
    skipped, games = [Skip(ODD, "why")], {TASK.game}
    rows = [Row(n, marks, slips, [ODD], [ODD], skipped, games, ODD) for n in names]
    return Report(ODD, rows, [Skip("@stray", "why")])


def cells(made, tmp_path, separator=","):
    output.write(made, tmp_path / "out.csv")
    data = (tmp_path / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    file = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.reader(file, delimiter=separator))


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": "."})


def test_the_table_lines_up():
    shown = terminal.render(example())
    assert shown.count("\u200e") == shown.count("ليلى\u200e") == 1
    lines = shown.replace("\u200e", "").split("\n")
    columns = set()
    for name, width in NAMES.items():
        (line,) = [line for line in lines if line.startswith(name + " ")]
        columns.add(line.index("#") - len(name) + width)
    (heading,) = [line for line in lines if line.endswith(" Done")]
    assert columns == {heading.index(f" {TASK.number} ") + 1}


def test_every_table_fits_80_columns_with_long_names_whole():
    name = "Maximiliane von und zu Hohenlohe-Langenburg"
    rows = [Row(n, games=set(course.GAMES)) for n in (name, "Ada")]
    shown = terminal.render(Report("7b", rows, []))
    assert shown.count(name) == len(course.GAMES)
    assert max(map(len, shown.split("\n"))) < 80


def test_names_differ_on_a_console_without_their_letters():
    shown = terminal.render(example(["王", "李"]), "cp437")
    assert "\n\\u738b " in shown and "\n\\u674e " in shown


@given(st.text(st.characters()))
def test_clean_text_has_nothing_that_steers(name):
    cleaned = safe_text.clean(name + "\x1b\x9b\u202e\u2028\udc80")
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, cleaned))
    assert "\u202e" not in cleaned


def test_no_control_character_gets_from_a_file_to_the_terminal(tmp_path, capsys):
    bad = "\x1b[2J\r\x07\u202e"
    code = f"raise Exception({bad!r})  # \x1b[2J\n{WORK}"
    files = {f"A{bad}/a{bad}.py": code, f"B/{bad}.doc": "", f"{bad}.doc": ""}
    report.run(lay_out(tmp_path, {"all.zip": zipped(files)}), None)
    shown = capsys.readouterr().out
    assert shown.count("[2J") >= 7 and shown.replace("\n", "").isprintable()


def test_the_sheet_is_a_rectangle_with_mistakes_first(tmp_path):
    lines = cells(example(), tmp_path)
    assert len(set(map(len, lines))) == 1
    starts = [line[0] for line in lines]
    assert lines[starts.index(ODD)][1] == str(len(NAMES))
    top = starts.index("Pupil")
    assert starts.index(ODD) < top
    assert starts[top + 1 :][: len(NAMES)] == [n.replace("=", "'=") for n in NAMES]
    ada = dict(zip(lines[top], lines[top + 1], strict=True))
    assert ada[label(TASK)] == "done"
    assert ada[f"{course.TITLES[TASK.game]} exercises done"] == "1"
    assert starts[-1] == "'@stray"


@pytest.mark.parametrize("name", ["=A1", "+1", "-x", "@a", " =1", "007", "1-2", "1E5"])
def test_what_excel_would_change_stays_text(name, tmp_path):
    starts = [line[0] for line in cells(example([name, "20417", "7b"]), tmp_path)]
    assert {"'" + name, "20417", "7b"} <= set(starts)


def test_semicolons_where_the_decimal_sign_is_a_comma(tmp_path, monkeypatch):
    usual = cells(example(), tmp_path)
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": ","})
    assert sheet.separator() == ";"
    assert cells(example(), tmp_path, ";")[1:] == usual[1:]


@pytest.mark.parametrize("name", ["out.csv", "OUT.HTML"])
def test_only_an_unchanged_report_is_written_over(name, tmp_path):
    out = tmp_path / name
    output.write(example(["Ada"]), out)
    output.write(example(["Ben"]), out)
    assert b"Ben" in out.read_bytes() and b"Ada" not in out.read_bytes()
    out.write_bytes(edited := out.read_bytes() + b"Ben gets an A.")
    with pytest.raises(Refusal, match="left it alone"):
        output.write(example(), out)
    assert out.read_bytes() == edited and list(tmp_path.iterdir()) == [out]


def test_the_page_in_a_browser(page, tmp_path):  # noqa: F811
    output.write(example(), out := tmp_path / "out.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(out.as_uri())
    assert requests == [out.as_uri()]
    assert page.locator("tbody bdi").all_text_contents() == list(NAMES)
    assert page.locator("i, script, bdi *").count() == 0
    assert page.locator("h2").first.text_content() == "Most common mistakes"
    assert page.locator(".mistakes pre").all_text_contents() == [ODD, "X . O\n. X ."]
    assert page.locator(".mistakes .moves li").all_text_contents() == SCENE["moves"]
    assert page.locator(".mistakes img").evaluate("image => image.naturalWidth") == 9
    assert page.locator("dd img").count() == len(NAMES)
    assert page.locator("main svg").count() == 0
    assert page.locator("tbody [aria-label=done]").count() == len(NAMES)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe(page) == []


def test_it_needs_only_the_base_install():
    code = f"""
import sys
sys.path[:0] = {[str(places.GAMES), str(places.LESSONS)]}
sys.modules.update(markdown_it=None, pygments=None, tkinter=None)
import turtleclub.report
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
