"""turtleclub save and turtleclub open."""

import io
import itertools
import json
import os
import random
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from report.handing import first, going_on, hand_in, key, lay_out, tasks, zipped
from turtleclub import cli, course, places, report
from turtleclub.course import purpose
from turtleclub.work import archive, disk, manifest, opening
from turtleclub.work import folder as folders

ONE, TWO = tasks("exercise")[:2]
STEPS, MINE = course.steps(ONE.game), f"my_{ONE.game}.py"
ZIP, CAT = "Turtle Club - Pupil One.zip", (places.GAMES / "cat.png").read_bytes()


@pytest.fixture
def typing(monkeypatch):
    """A function that takes the lines which the pupil will type."""

    def lines(*typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))

    lines()
    return lines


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
    assert set(archive.read(save(school)).ticks) == ticks
    for handed_in in school / ZIP, school, home:
        marks = report.marks(handed_in)["Pupil One"]
        done = {name for name in marks if marks[name] == "done"}
        assert done == {task.address for task in [*STEPS[:2], ONE, TWO]}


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
    assert set(work.files) == set(files) and len(work.ticks) == 3
    assert len(zipfile.ZipFile(path).namelist()) == 1 + len(files) + 2
    tick = work.laid_out()[0].ticks[key(STEPS[0])]
    assert tick.files["art/me.png"] == "art/me.png"
    assert tick.files[MINE].startswith("ticks/")


@pytest.mark.parametrize("name", [MINE, STEPS[1].file_name])
def test_a_catch_up_file_earns_only_the_later_steps(name, tmp_path):
    listed = archive.read(save(write(tmp_path, {name: going_on(STEPS[2])})))
    assert list(listed.ticks) == [key(STEPS[2])]
    assert listed.files[name].entry.handed_out == tuple(map(key, STEPS[:2]))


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


def good(**changes):
    return hand_in("Pupil One", {"a.py": "# New" * 99}, **changes)


def with_file(path):
    return hand_in("Pupil One", {"a.py": "# New", path: "x"})


BAD = {
    "cut short": (good()[:-30], "damaged"),
    "empty": (b"", "damaged"),
    "checksum": (good()[:60] + b"?" + good()[61:], "damaged"),
    "other zip": (zipped({"a.py": ""}), "no Turtle Club work"),
    "a class": (zipped({f"{n}/{manifest.NAME}": "" for n in "ab"}), "several pupils"),
    "no JSON": (zipped({manifest.NAME: "{"}), "damaged"),
    "newer": (good(format=2, files=None), "newer Turtle Club"),
    "no name": (good(name=" "), "damaged"),
    "type": (good(files={"a.py": {"changed": "1"}}), "damaged"),
    "missing": (good(files={"b.py": {"changed": 1}}), "b.py is missing"),
    "history": (good(history={"a.py": [1]}), "damaged"),
    "many": (zipped({str(n): "" for n in range(2001)}), "2,000 files"),
    "outside": (with_file("../b.py"), "not allowed"),
    "drive": (with_file("C:b.py"), "not allowed"),
    "record": (with_file("Ticks/record.json"), "not allowed"),
    "twice": (with_file("A.py"), "not allowed"),
    "in the way": (hand_in("Pupil One", {"c.py": "", "a.py/b": ""}), "Rename"),
    "file and folder": (with_file("a.py/b"), "not allowed"),
    "method": (zipped({manifest.NAME: "{}"}, zipfile.ZIP_BZIP2), "cannot open"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_zip_gets_a_message_and_changes_nothing(case, tmp_path, capsys, typing):
    typing("yes")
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


@pytest.mark.parametrize("name", ["../<b>", "=1+1", "王 Zoë", 'C:\\"x"', "a\x1b[2J"])
def test_a_name_is_only_text(name, tmp_path):
    path = save(write(tmp_path, {"a.py": "# Mine"}), name)
    assert path.parent == tmp_path and manifest.is_path(path.name)
    assert archive.read(path).name == name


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
        assert set(listed.ticks) == {step.key for step in STEPS[:2]}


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
    assert set(archive.read(path).ticks[ONE.key].files) == {"a.py", *needed}
    assert report.marks(path)["Pupil One"][ONE.key] == "done"


# Which version goes on.


@pytest.fixture
def twins(tmp_path, typing):
    """Two folders that have had the same a.py."""
    school = write(tmp_path / "school", {"a.py": "same = 1\nlast = 1\n"})
    open_in(tmp_path / "home", save(school))
    return school, tmp_path / "home"


def earlier(folder):
    return {path.read_text() for path in folder.glob("earlier versions/*.py")}


def test_homework_wins_whatever_the_clocks_say(twins):
    school, home = twins
    write(home, {"a.py": "homework = 1"}, second=1_000_000_000)
    os.utime(school / "a.py")
    assert open_in(school, save(home)) == 0
    assert (school / "a.py").read_text() == "homework = 1"
    assert earlier(school) == {"same = 1\nlast = 1\n"}


def test_going_back_to_an_old_text_is_a_change_too(twins):
    school, home = twins
    open_in(school, save(write(home, {"a.py": "other = 1"})))
    open_in(home, save(write(school, {"a.py": "same = 1\nlast = 1\n"})))
    assert (home / "a.py").read_text() == "same = 1\nlast = 1\n"


@pytest.mark.parametrize("typed", ["1", "what\n2", ""])
def test_where_both_have_changed_the_pupil_sees_how_and_picks(
    typed, twins, typing, capsys
):
    texts = [f"same = 1\nlast = {number}\n" for number in (2, 3)]
    school, home = (write(it, {"a.py": texts[twins.index(it)]}) for it in twins)
    typing(typed)
    open_in(school, path := save(home))
    said = capsys.readouterr().out
    assert "2  last = 2" in said and "2  last = 3" in said and "same = 1" not in said
    assert (school / "a.py").read_text() == texts["2" in typed]
    assert earlier(school) == {texts["2" not in typed]}
    open_in(school, path)
    assert ("Which one" in capsys.readouterr().out) == (not typed)


def test_a_save_keeps_all_that_the_last_zip_had(twins):
    school = twins[0]
    save(write(school, {"a.py": "second = 1"}))
    assert earlier(school) == {"same = 1\nlast = 1\n"}
    before = (school / ZIP).read_bytes()
    (school / "a.py").unlink()
    assert list(archive.read(save(write(school, {"b.py": "b"}))).files) == ["b.py"]
    assert [p.read_bytes() for p in school.glob("earlier versions/*.zip")] == [before]


def test_an_earlier_version_that_is_worked_in_goes_into_the_zip(twins):
    save(school := write(twins[0], {"a.py": "second = 1"}))
    assert list(archive.read(save(school)).files) == ["a.py"]
    next(school.glob("earlier versions/*")).write_text("third = 1")
    assert len(archive.read(save(school)).files) == 2


# Whose work it is.


@pytest.mark.parametrize("name", ["pupil  one", "Pupil One Jones"])
def test_other_work_takes_one_question_and_a_wrong_yes_is_undone(
    name, tmp_path, typing, capsys
):
    here = write(tmp_path / "here", {"a.py": "mine = 1", "b.py": "b = 1"})
    before = archive.read(save(here))
    files = {"a.py": "theirs = 1", "c.py": "c = 1"}
    lay_out(tmp_path, {"z.zip": hand_in(name, files, {ONE: {"a.py": "x"}})})
    assert open_in(here, tmp_path / "z.zip") == 1
    assert "mine = 1" in capsys.readouterr().out and not (here / "c.py").exists()
    typing("y", "2")
    assert open_in(here, tmp_path / "z.zip") == open_in(here, tmp_path / "z.zip") == 0
    assert capsys.readouterr().out.count("yours too?") == 1
    assert list(archive.read(save(here)).ticks) == [ONE.key]
    write(here, {"b.py": "b = 2"})
    assert cli.main(["undo", str(here)]) == 0
    after = folders.Folder(here).work()
    assert (after.name, after.ticks) == (before.name, {})
    assert {n: it.data for n, it in after.files.items()} == {
        "a.py": b"mine = 1",
        "b.py": b"b = 2",
    }
    assert earlier(here) >= set(files.values())
    assert cli.main(["undo", str(here)]) == 1
    assert not archive.read(save(here)).ticks


def test_two_pupils_take_turns_in_one_folder(tmp_path, typing):
    save(here := write(tmp_path / "here", {"a.py": "one = 1"}))
    write(here, {"b.py": "unsaved = 1"})
    second = save(write(tmp_path / "other", {"a.py": "two = 2"}), "Pupil Two")
    typing("no", "no")
    open_in(here, second)
    assert {p.name: p.read_text() for p in here.glob("*.py")} == {"a.py": "two = 2"}
    open_in(here, here / ZIP)
    assert [p.read_text() for p in sorted(here.glob("*.py"))] == [
        "one = 1",
        "unsaved = 1",
    ]
    assert archive.read(here / second.name).files["a.py"].data == b"two = 2"


def test_the_name_is_shown_and_can_be_changed(twins, typing, capsys):
    school, home = twins
    typing("Pupil  Two")
    assert cli.main(["save", str(school)]) == 0
    assert "The name on this work is Pupil One." in capsys.readouterr().out
    assert open_in(home, school / "Turtle Club - Pupil Two.zip") == 1  # It asks.


def test_a_second_pupil_saves_only_what_they_have_changed(tmp_path, typing):
    lay_out(tmp_path, {"z.zip": hand_in("Pupil One", {"a.py": "a"}, {ONE: {}})})
    open_in(here := tmp_path / "here", tmp_path / "z.zip")
    typing("yes", "no", "Pupil Two", "no")
    assert cli.main(["save", str(here)]) == 0
    assert cli.main(["save", str(write(here, {"b.py": "b"}))]) == 0
    one, two = map(archive.read, sorted(here.glob("*.zip")))
    assert (one.name, list(one.files), len(one.ticks)) == ("Pupil One", ["a.py"], 1)
    assert (two.name, list(two.files), two.ticks) == ("Pupil Two", ["b.py"], {})


def test_copies_of_a_teachers_folder_are_not_one_pupils(tmp_path, typing):
    folders.Folder(one := write(tmp_path / "one", {"a.py": "a"})).record.write()
    two = shutil.copytree(one, tmp_path / "two")
    save(one)
    assert open_in(one, save(two, "Pupil Two")) == 1  # It asks.


def test_ticks_from_an_earlier_course_are_kept_and_shown(tmp_path, capsys):
    old = {"tiles/gone": {"script": "a.py", "files": {"a.py": "a.py"}}}
    data = json.loads(zipfile.ZipFile(io.BytesIO(good())).read(manifest.NAME))
    files = {manifest.NAME: json.dumps(data | {"ticks": old}), "a.py": "# Old"}
    open_in(tmp_path / "b", lay_out(tmp_path, {"a.zip": zipped(files)}) / "a.zip")
    assert "from an earlier course: tiles/gone" in capsys.readouterr().out
    assert archive.read(path := save(tmp_path / "b")).ticks["tiles/gone"].files
    assert "earlier course" in " ".join(report.make(path).rows[0].notes)


# What goes in.


def test_whatever_is_left_out_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(folders, "ROOM", 1000)
    left = {"big.png": bytes(999), ".secret": "", "art.zip": "", "ticks/a.py.bak": ""}
    write(tmp_path, left | {"my games/a.py": "# Mine", "env/pyvenv.cfg": ""})
    assert cli.main(["save", str(tmp_path), "--name", "Pupil One"]) == 1
    said = capsys.readouterr().out
    assert all(f"I left out {name}. " in said for name in [*left, "env"])
    assert list(archive.read(tmp_path / ZIP).files) == ["my games/a.py"]


def test_a_file_that_is_left_out_is_not_taken_for_deleted(twins, monkeypatch):
    school, home = twins
    monkeypatch.setattr(folders, "ROOM", 1000)
    write(school, {"a.py": "#" * 1001, "b.py": "b"})
    cli.main(["save", str(school), "--name", "Pupil One"])
    open_in(home, school / ZIP.replace(".zip", " (2).zip"))
    assert (home / "a.py").exists() and (home / "b.py").exists()


@pytest.mark.slow
def test_a_tick_with_a_big_photo_is_proved_from_the_zip(tmp_path):
    task = next(t for t in tasks("exercise") if "mine.png" in course.finished_code(t))
    noise = random.Random(1).randbytes(1400 * 1400 * 3)
    Image.frombytes("RGB", (1400, 1400), noise).save(tmp_path / "mine.png")
    assert (tmp_path / "mine.png").stat().st_size > 5_800_000
    save(write(tmp_path, {"a.py": course.finished_code(task)}))
    (tmp_path / "mine.png").unlink()
    assert report.marks(save(tmp_path))["Pupil One"][task.key] == "done"


@pytest.mark.slow
@pytest.mark.parametrize("code_page", ["cp850", "cp852", "gbk"])
def test_a_zip_that_explorer_has_packed_again(code_page, tmp_path):
    name = {"cp850": "bär-ø.txt", "cp852": "erdő.txt", "gbk": "海龟.txt"}[code_page]
    code = f"open({name!r})\n{course.finished_code(ONE)}"
    inner = zipfile.ZipFile(save(write(tmp_path / "a", {"a.py": code, name: "7"})))
    raw = name.encode(code_page)
    blank = "~" * len(raw)
    files = {f"w/{n.replace(name, blank)}": inner.read(n) for n in inner.namelist()}
    path = tmp_path / "again.zip"
    path.write_bytes(zipped(files).replace(blank.encode(), raw))
    assert open_in(tmp_path / "b", path) == 0
    assert (tmp_path / "b" / name).read_text() == "7"
    assert report.marks(path)["Pupil One"][ONE.key] == "done"


def test_a_zip_that_safari_has_unpacked(twins, typing, capsys):
    school, home = twins
    shutil.unpack_archive(save(write(home, {"a.py": "new = 1"})), school / "Download")
    assert opening.open_new(school) == 0
    assert (school / "a.py").read_text() == "new = 1"
    assert list(archive.read(save(school)).files) == ["a.py"]


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_rename_that_fails_for_a_moment(refusals, twins, monkeypatch, capsys):
    real, tries = Path.replace, itertools.count()

    def held(draft, path):
        if path.suffix == ".zip" and next(tries) < refusals:
            raise PermissionError(13, "Access is denied")
        return real(draft, path)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(disk, "PAUSES", [0] * 3)
    school, is_late = write(twins[0], {"b.py": "b"}), refusals > 2
    assert cli.main(["save", str(school)]) == is_late
    assert ("try again" in capsys.readouterr().err) == is_late
    assert len(archive.read(school / ZIP).files) == 2 - is_late
