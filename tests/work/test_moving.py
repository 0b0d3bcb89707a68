"""turtleclub save and turtleclub open."""

import json
import os
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from report.handing import first, hand_in, key, lay_out, tasks, zipped
from turtleclub import cli, course, report
from turtleclub.course import places, purpose
from turtleclub.work import archive, manifest

ONE, TWO = tasks("exercise")[:2]
STEPS, MINE = course.steps(ONE.game), f"my_{ONE.game}.py"
ZIP, CAT = "Turtle Club - Pupil One.zip", (places.GAMES / "cat.png").read_bytes()


def write(folder, files, second=1_700_000_000):
    for name in files:
        os.utime(lay_out(folder, {name: files[name]}) / name, (second, second))
    return folder


def save(folder, name="Pupil One"):
    assert cli.main(["save", str(folder), "--name", name]) == 0
    return folder / archive.file_name(name)


def open_in(folder, path):
    folder.mkdir(exist_ok=True)
    return cli.main(["open", str(path), str(folder)])


def state(folder):
    return {p: (p.read_bytes(), p.stat().st_mtime) for p in folder.rglob("*.*")}


@pytest.mark.slow
def test_ticks_outlive_edits_and_a_move_and_reach_the_report(tmp_path):
    files = {MINE: course.finished_code(STEPS[1]), "a.py": course.finished_code(ONE)}
    save(home := write(tmp_path / "home", files))
    write(home, {"a.py": course.finished_code(TWO)})
    assert cli.main(["check", str(home / "a.py")]) == 0
    write(home, {MINE: "import turtle(", "a.py": ""})
    assert open_in(school := tmp_path / "school", save(home)) == 0
    assert (school / MINE).read_text() == "import turtle("
    assert (school / MINE).stat().st_mtime == 1_700_000_000
    ticks = set(map(key, [*STEPS[:2], ONE, TWO]))
    assert set(archive.read(save(school)).manifest.ticks) == ticks
    for handed_in in school / ZIP, school, home:
        marks = report.marks(handed_in)["Pupil One"]
        assert {name for name in marks if marks[name] == "done"} == ticks


def test_the_zip_holds_the_pupils_files_and_each_version_once(tmp_path):
    code = "import helper\nopen('art/me.png')\n" + course.finished_code(STEPS[2])
    files = {MINE: code, "helper.py": "", "art/me.png": "me", "you.gif": "you"}
    others = {
        "cat.png": CAT,
        ".DS_Store": "",
        "__pycache__/a.pyc": "",
        "b.py": course.script(ONE.game),
    }
    path = save(write(tmp_path, files | others))
    work = archive.read(path)
    assert set(work.manifest.files) == set(files) and len(work.manifest.ticks) == 3
    assert len(zipfile.ZipFile(path).namelist()) == 1 + len(files) + 2
    tick = work.manifest.ticks[key(STEPS[0])]
    assert tick.files["art/me.png"] == "art/me.png"
    assert tick.files[MINE].startswith("ticks/")


@pytest.mark.parametrize("name", [MINE, STEPS[1].file_name])
def test_a_catch_up_file_earns_only_the_later_steps(name, tmp_path):
    code = course.finished_code(STEPS[2])
    code += purpose.CATCH_UP.format(2)
    listed = archive.read(save(write(tmp_path, {name: code}))).manifest
    assert list(listed.ticks) == [key(STEPS[2])]
    assert listed.files[name].handed_out == tuple(map(key, STEPS[:2]))


@pytest.mark.parametrize("by_hand", [False, True])
def test_what_the_playground_wrote_is_passed_on(by_hand, tmp_path):
    entry = {"changed": 1772446500000, "handed_out": [key(STEPS[0])], "step": 2}
    files, ticks = {MINE: course.finished_code(STEPS[1])}, {first("bug"): {}}
    data = hand_in("Pupil One", files, ticks, files={MINE: entry})
    path = lay_out(tmp_path, {"a.zip": data}) / "a.zip"
    if by_hand:
        zipfile.ZipFile(path).extractall(tmp_path / "b")
    else:
        open_in(tmp_path / "b", path)
    written = json.loads(zipfile.ZipFile(save(tmp_path / "b")).read(manifest.NAME))
    assert written["files"][MINE] | {"changed": entry["changed"]} == entry
    assert written["ticks"].pop(key(first("bug"))) == {"release": "1.0"}
    assert list(written["ticks"]) == [key(STEPS[1])]


NAMES = st.sampled_from(["a.py", "Zoë.py", "me.png"])
SITTINGS = st.lists(st.tuples(st.booleans(), NAMES | st.none()), max_size=12)


@pytest.mark.slow
@given(SITTINGS)
def test_opening_never_overwrites_newer_work_or_loses_older_work(sittings):
    with tempfile.TemporaryDirectory() as top:
        folders = [write(Path(top, name), {"b.py": ""}) for name in "xy"]
        for moment, (at, name) in enumerate(sittings):
            here, there = folders[at], folders[not at]
            if name:
                write(here, {name: f"# {moment:02}"}, 1_700_000_000 + moment)
                continue
            before = [{p.name: p.read_text() for p in f.glob("*.p*")} for f in folders]
            save(here)
            latest = max(here.glob("*.zip"), key=lambda p: p.stat().st_mtime_ns)
            assert open_in(there, latest) == 0
            for each in {*before[0], *before[1]}:
                assert (there / each).read_text() == max(
                    b.get(each, "") for b in before
                )
            kept = {path.read_text() for path in there.rglob("*.p*")}
            assert {*before[0].values(), *before[1].values()} <= kept


def good(**changes):
    return hand_in("Pupil One", {"a.py": "# New" * 99}, **changes)


def with_file(path):
    return hand_in("Pupil One", {"a.py": "# New", path: "x"})


BAD = {
    "cut short": (good()[:-30], "damaged"),
    "empty": (b"", "damaged"),
    "checksum": (good()[:60] + b"?" + good()[61:], "damaged"),
    "other zip": (zipped({"a.py": ""}), "not one pupil's work"),
    "no JSON": (zipped({manifest.NAME: "{"}), "damaged"),
    "newer": (good(format=2, files=None), "newer Turtle Club"),
    "no name": (good(name=" "), "damaged"),
    "type": (good(files={"a.py": {"changed": "1"}}), "damaged"),
    "missing": (good(files={"b.py": {"changed": 1}}), "b.py is missing"),
    "big file": (hand_in("Pupil One", {"a.png": bytes(5_000_001)}), "5 MB"),
    "many": (zipped({str(n): "" for n in range(2001)}), "2,000 files"),
    "another's": (good(name="Pupil Two"), "work of Pupil Two"),
    "outside": (with_file("../b.py"), "not allowed"),
    "drive": (with_file("C:b.py"), "not allowed"),
    "record": (with_file("Ticks/record.json"), "not allowed"),
    "twice": (with_file("A.py"), "not allowed"),
    "in the way": (hand_in("Pupil One", {"c.py": "", "a.py/b": ""}), "in the way"),
    "file and folder": (with_file("a.py/b"), "not allowed"),
    "method": (zipped({manifest.NAME: "{}"}, zipfile.ZIP_BZIP2), "cannot open"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_zip_gets_a_message_and_changes_nothing(case, tmp_path, capsys):
    save(home := write(tmp_path / "home", {"a.py": "# Old"}))
    path = lay_out(tmp_path, {"bad.zip": BAD[case][0]}) / "bad.zip"
    before = state(tmp_path)
    assert open_in(home, path) == 1
    assert BAD[case][1] in capsys.readouterr().err and state(tmp_path) == before


def test_any_spoiled_byte_is_harmless_or_refused(tmp_path):
    data, path = good(), tmp_path / "a.zip"
    path.write_bytes(data)
    whole, refused = archive.read(path), 0
    for at in range(len(data)):
        for flip in 0x01, 0x04, 0x80:
            path.write_bytes(data[:at] + bytes([data[at] ^ flip]) + data[at + 1 :])
            try:
                assert archive.read(path) == whole
            except manifest.Unusable:
                refused += 1
    assert refused > len(data)


def test_a_zip_that_was_unzipped_and_zipped_again(tmp_path):
    inner = zipfile.ZipFile(save(write(tmp_path / "a", {"Zoë.py": "# Mine"})))
    files = {
        f"work/{n}".replace("ë", "e\u0308"): inner.read(n) for n in inner.namelist()
    }
    lay_out(tmp_path, {"again.zip": zipped(files | {"__MACOSX/work/._a": ""})})
    assert open_in(tmp_path / "b", tmp_path / "again.zip") == 0
    assert (tmp_path / "b/Zoë.py").read_text() == "# Mine"


def test_a_zip_from_elsewhere_is_not_written_over(tmp_path):
    write(tmp_path, {"a.py": "# Here", ZIP: (theirs := good())})
    assert save(tmp_path) == save(tmp_path) and (tmp_path / ZIP).read_bytes() == theirs
    assert len(list(tmp_path.glob("*.zip"))) == 2


def test_a_file_that_is_too_big_is_named_and_the_rest_is_saved(tmp_path, capsys):
    write(tmp_path, {"a.py": "# Mine", "big.png": bytes(5_000_001)})
    assert cli.main(["save", str(tmp_path), "--name", "Pupil One"]) == 1
    assert "I left out big.png" in capsys.readouterr().out
    assert list(archive.read(tmp_path / ZIP).manifest.files) == ["a.py"]


@pytest.mark.parametrize("name", ["../<b>", "=1+1", "王 Zoë", 'C:\\"x"', "a\x1b[2J"])
def test_a_name_is_only_text(name, tmp_path):
    path = save(write(tmp_path, {"a.py": "# Mine"}), name)
    assert path.parent == tmp_path and manifest.is_path(path.name)
    assert archive.read(path).manifest.name == name


def test_checking_leaves_no_trace_in_a_folder_that_was_never_saved(tmp_path):
    before = state(write(tmp_path, {"a.py": course.finished_code(ONE)}))
    assert cli.main(["check", str(tmp_path / "a.py")]) == 0
    assert state(tmp_path) == before


@pytest.mark.slow
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_catch_up_file_that_is_typed_afresh_earns_the_same_anywhere(
    by_hand, tmp_path
):
    here, there = tmp_path / "here", tmp_path / "there"
    path = save(write(here, {MINE: purpose.hand_out(STEPS[1]) + "# Mine\n"}))
    if by_hand:
        zipfile.ZipFile(path).extractall(there)
        save(there)
    else:
        open_in(there, path)
    for folder in here, there:
        listed = archive.read(
            save(write(folder, {MINE: course.finished_code(STEPS[1])}))
        )
        assert list(listed.manifest.ticks) == [step.key for step in STEPS[:2]]


@pytest.mark.slow
def test_a_tick_keeps_what_its_program_opened_and_is_proved_with_it(tmp_path):
    needed = {
        "hero.py": "from parts.sizes import UNIT",
        "parts/sizes.py": "UNIT = int(open('data/' + 'unit.txt').read())",
        "data/unit.txt": "7",
    }
    code = f"import hero\nassert hero.UNIT == 7\n{course.finished_code(ONE)}"
    save(write(tmp_path, {"a.py": code, "notes.txt": "", **needed}))
    path = save(write(tmp_path, {"data/unit.txt": "spoilt"}))
    assert set(archive.read(path).manifest.ticks[ONE.key].files) == {"a.py", *needed}
    assert report.marks(path)["Pupil One"][ONE.key] == "done"
