"""Telling a pupil's work from the rest. No script is run here."""

import io
import json
import os
import stat
import zipfile
from contextlib import ExitStack

import pytest

from report.handing import WORK, first, lay_out, zipped
from turtleclub import course
from turtleclub.builders.pack import contents
from turtleclub.course import purpose
from turtleclub.report import handin, marking, stage, tree
from turtleclub.report.results import Row
from turtleclub.work import manifest, shipped


def read(folder):
    with ExitStack() as opened:
        return handin.read(tree.top(folder).children(opened), opened)


def scripts(found):
    return ["/".join(script.place) for script in found.scripts]


def account(found):
    marking.account(row := Row("Ada"), found)
    return row


def notes(folder):
    return account(read(folder)).notes


@pytest.mark.slow
@pytest.mark.parametrize("answers", [False, True])
def test_nothing_in_a_real_class_pack_is_work(answers, tmp_path):
    files = contents.files(answers)
    with zipfile.ZipFile(io.BytesIO(files[shipped.HANDOUTS])) as handouts:
        files |= {name: handouts.read(name) for name in handouts.namelist()}
    found = read(lay_out(tmp_path, {"club.zip": zipped(files)}))
    assert (found.scripts, found.refused) == ([], {})
    assert set(found.skipped.values()) == {handin.PACK, handin.UNTOUCHED}
    listed = {"/".join(place[1:]) for place in found.skipped}
    for name in files:
        parts = name.split("/")
        assert any("/".join(parts[: n + 1]) in listed for n in range(len(parts)))
    assert account(found).notes == ["No game has been changed."]


@pytest.mark.parametrize(
    "save",
    [
        lambda code: code.replace("\n", "\r\n").encode(),
        lambda code: code.encode("utf-8-sig"),
        lambda code: code.replace("\n", "  \n").encode() + b"\n\n",
        lambda code: code.rstrip().encode(),
    ],
)
def test_saving_a_file_is_not_changing_it(save, tmp_path):
    step, bug = first("step"), first("bug")
    files = {
        "my game.py": save(course.script("flood")),
        "late.py": save(purpose.hand_out(step)),
        bug.file_name: save(course.start_code(bug)),
    }
    assert (
        list(read(lay_out(tmp_path, files)).skipped.values()) == [handin.UNTOUCHED] * 3
    )


def test_a_pack_of_another_release_knows_its_untouched_scripts(tmp_path):
    record = json.dumps({"steps/a.py": manifest.checksum(WORK.encode())})
    lay_out(tmp_path, {shipped.FIRST_LIST: record, "steps/a.py": WORK, "b.py": WORK})
    assert scripts(read(tmp_path)) == ["b.py"]


def test_a_step_typed_without_a_slip_is_work(tmp_path):
    lay_out(tmp_path, {"mine.py": course.finished_code(first("step"))})
    assert scripts(read(tmp_path)) == ["mine.py"]


@pytest.mark.parametrize(
    "name",
    ["Tiles (1).py", "tiles.py.txt", "TILES.PY", "a.pyw", "a.txt", "a", "check.py"],
)
def test_a_script_under_any_name(name, tmp_path):
    found = read(lay_out(tmp_path, {name: WORK}))
    assert [(script.purpose.game, script.code) for script in found.scripts] == [
        ("tiles", WORK)
    ]


def test_only_what_may_be_work_gets_a_note(tmp_path):
    files = {"tiles.py": WORK, "essay.docx": "x", "sums.py": "print(1 + 1)"}
    files |= {"__MACOSX/._tiles.py": "x", "originals/tiles.py": WORK, "all.rar": "x"}
    found = read(lay_out(tmp_path, files))
    assert [program.place for program in found.programs] == [("sums.py",)]
    assert account(found).notes == [
        "all.rar was not checked: I can only open zips.",
        "originals/tiles.py was not checked: "
        "it has been changed, but originals earn no credit.",
    ]


def test_paths_are_shown_without_the_folders_round_them_all(tmp_path):
    data = zipped({"club/art/a.rar": "", "club/b.doc": "", "__MACOSX/club/._b": ""})
    assert notes(lay_out(tmp_path, {"a.zip": data}))[0].startswith("art/a.rar was")


def test_only_a_file_beside_a_game_can_hide_a_module(tmp_path):
    files = {"turtle.py": WORK, "other/copy.py": "", "venv/lib/tiles.py": WORK}
    found = read(lay_out(tmp_path, files))
    assert found.clashes == [("turtle.py",)] and scripts(found) == ["turtle.py"]


def test_links_and_pipes_are_listed_and_not_opened(tmp_path):
    lay_out(tmp_path, {"Ben/tiles.py": WORK, "Ada/": ""})
    (tmp_path / "Ada/tiles.py").symlink_to(tmp_path / "Ben/tiles.py")
    (tmp_path / "Ada/round").symlink_to(tmp_path)
    info = zipfile.ZipInfo("flood.py")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(tmp_path / "Ada/a.zip", "w") as archive:
        archive.writestr(info, "../Ben/tiles.py")
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "Ada/pipe.py")
    found = read(tmp_path / "Ada")
    assert not found.scripts
    assert found.refused.pop(("pipe.py",), "plain file").endswith("plain file")
    links = [("a.zip", "flood.py"), ("round",), ("tiles.py",)]
    assert found.refused == dict.fromkeys(links, tree.LINK)


def with_byte(data, offset, value):
    """Change a byte of the first entry in a zip's index."""
    at = data.index(b"PK\1\2") + offset
    return data[:at] + bytes([value]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[:-30], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: data[:200] + b"\xff" * 50 + data[250:], "damaged"),
        (lambda data: with_byte(data, 8, 1), "password"),
        (lambda data: with_byte(data, 10, 9), "cannot unpack"),
        (lambda data: with_byte(data, 27, 0x7F), "more than 200 MB"),
    ],
)
def test_a_bad_zip_gets_a_note(spoil, words, tmp_path):
    files = {"a.zip": spoil(zipped({"tiles.py": WORK})), "tiles.py": WORK}
    (note,) = notes(lay_out(tmp_path, files))
    assert note.startswith("a.zip") and words in note
    assert scripts(read(tmp_path)) == ["tiles.py"]


def test_too_many_files_scripts_and_zips_in_zips(tmp_path):
    data = zipped({"tiles.py": WORK})
    for _ in range(20):
        data = zipped({"a.zip": data})
    many = zipped({f"{n}": "" for n in range(10_001)}, zipfile.ZIP_STORED)
    files = {f"{n}.py": f"{WORK}#{n}" for n in range(100, 251)}
    files |= {"a.zip": data, "b.zip": many}
    last, deep, crowded = notes(lay_out(tmp_path, files))
    assert "16 folders deep" in deep and "10,000 files" in crowded
    assert last == "250.py was not checked: I check up to 150 scripts for each pupil."


def test_a_zip_writes_nothing_outside_the_scratch_folder(tmp_path):
    outside = (tmp_path / "out.txt").as_posix()
    names = ["../out.txt", "..\\up.txt", "a/../../out.txt", outside]
    code = WORK + "".join(f"# '{name}'\n" for name in names)
    data = zipped({"tiles.py": code, **dict.fromkeys(names, "x")})
    lay_out(tmp_path, {"Ada/a.zip": data, "scratch/": ""})
    with ExitStack() as opened:
        found = handin.read(tree.top(tmp_path / "Ada").children(opened), opened)
        # Even a file that had such a name would not be copied there.
        node = found.files["a.zip", "tiles.py"]
        files = {("a.zip", name): node for name in names}
        assert not stage.copy_beside(
            found.scripts[0].place, files, tmp_path / "scratch"
        )
    assert list(found.refused.values()) == ["its path leads out of the zip"] * 3
    assert [path.name for path in tmp_path.rglob("*.*")] == ["a.zip"]


def test_a_script_gets_its_whole_folder_and_the_names_before_a_download(tmp_path):
    names = ["art/me.png", "you-1.gif", "best3.txt", "helper.py"]
    files = {f"game/{name}": "" for name in names} | {"game/a.py": WORK, "b.txt": ""}
    found = read(lay_out(tmp_path / "Ada", files))
    stage.copy_beside(("game", "a.py"), found.files, scratch := tmp_path / "scratch")
    copied = {path.relative_to(scratch).as_posix() for path in scratch.rglob("*.*")}
    assert copied == {*names, "you.gif"}


def test_a_coding_line_is_obeyed_once(tmp_path):
    lay_out(tmp_path, {"a.py": f"# coding: cp1252\n{WORK}# é\n".encode("cp1252")})
    (script,) = read(tmp_path).scripts
    staged = stage.write(tmp_path, script.code)
    assert handin.source.read(staged) == f"# coding: utf-8\n{WORK}# é\n"
