"""The report in a terminal, as CSV and as a page."""

import csv
import io
import subprocess
import sys
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from report.handing import WORK, first, lay_out, zipped
from support.browser import axe, browser, page  # noqa: F401
from turtleclub import Refusal, course, places, report
from turtleclub.course import plan
from turtleclub.report import output, safe_text, terminal
from turtleclub.report.results import Doubt, Mark, Program, Report, Row, Slip, label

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
    programs = [Program(ODD, (TASK,), [(True, 1, ODD), (False, 2, "given")], SVG)]
    rows = [Row(n, marks, slips, [ODD], {TASK.game}, ODD, programs) for n in names]
    return Report(ODD, rows, [Doubt(ODD, ODD, ODD)], plan.find_period("tictactoe1"))


def cells(made, tmp_path):
    output.write(made, tmp_path / "out.csv")
    data = (tmp_path / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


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
    files = {f"A{bad}/a{bad}.py": code, f"B/{bad}.py": "", f"{bad}.py": ""}
    report.run(lay_out(tmp_path, {"all.zip": zipped(files)}), None)
    shown = capsys.readouterr().out
    assert shown.count("[2J") >= 6 and shown.replace("\n", "").isprintable()


def test_both_sheets_are_one_table_with_numbers_for_totals(tmp_path):
    head, *lines = cells(example(), tmp_path)
    assert [line[0] for line in lines] == [n.replace("=", "'=") for n in NAMES]
    ada = dict(zip(head, lines[0], strict=True))
    assert (ada[label(TASK)], ada["Total done"], ada["Notes"]) == ("done", "1", ODD)
    output.write(example(), tmp_path / "marks.xlsx")
    (sheet,) = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    assert [[str("" if it is None else it) for it in row] for row in sheet.values] == [
        [it.removeprefix("'") for it in line] for line in (head, *lines)
    ]
    assert {it.data_type for it in sheet["A"]} == {"s"} and sheet["B2"].value == 1


@pytest.mark.parametrize("name", ["=A1", "+1", "-x", "@a", " =1", "007", "1-2", "1E5"])
def test_what_excel_would_change_stays_text(name, tmp_path):
    starts = [line[0] for line in cells(example([name, "20417", "7b"]), tmp_path)]
    assert {"'" + name, "20417", "7b"} <= set(starts)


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
    assert page.locator("#class .mistakes pre").all_text_contents() == [
        ODD,
        "X . O\n. X .",
    ]
    assert page.locator(".mistakes .moves li").all_text_contents() == SCENE["moves"]
    assert page.locator(".mistakes img").evaluate("image => image.naturalWidth") == 9
    assert page.locator("main svg").count() == 0
    assert page.locator("tbody [aria-label=done]").count() == len(NAMES)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe(page) == [] and page.is_hidden("#pupil1")
    page.click("tbody a")
    assert page.is_hidden("#class") and page.is_hidden("#pupil2")
    assert page.locator("#pupil1 .code ins").all_inner_texts() == [ODD]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe(page) == []
    page.click("#pupil1 >> text=The class")
    page.click("text=All slips")
    assert page.locator(".paper:visible").count() == len(NAMES)


def test_it_needs_only_the_base_install():
    code = f"""
import sys
sys.path[:0] = {[str(places.GAMES), str(places.LESSONS)]}
sys.modules.update(markdown_it=None, pygments=None, tkinter=None)
import turtleclub.report
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
