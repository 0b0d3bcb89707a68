"""Whose files are whose, however a class arrives. No script is run here."""

import os
import re
import shlex
import unicodedata
import zipfile
from contextlib import ExitStack

import pytest

from report.handing import WORK, hand_in, lay_out, zipped
from turtleclub import cli
from turtleclub.report import Told, handin, roster, tree

ATTEMPT = "attempt_2026-03-02-10-15-00"
PACK = {"gridkit/__init__.py": "", "START HERE.html": ""}
BOTH = {"Ada": ["flood.py", "tiles.py"], "Ben": ["tiles.py"]}


def gathered(path, listed=(), **told):
    """Return each pupil's scripts, their notes, and the doubts."""
    if listed:
        told["class_list"] = path.parent / f"{path.name}.txt"
        told["class_list"].write_text("\n".join(listed), "utf-8")
    with ExitStack() as opened:
        pupils, doubts = roster.read(tree.top(path), opened, Told(**told))
        found = {pupil.name: handin.read(pupil.files, opened) for pupil in pupils}
    assert len(found) == len(pupils)
    scripts = {n: sorted(s.place[-1] for s in f.scripts) for n, f in found.items()}
    return scripts, {it.name: " ".join(it.notes) for it in pupils if it.notes}, doubts


def read(path, listed=(), **told):
    scripts, _, doubts = gathered(path, listed, **told)
    return scripts, [doubt.path for doubt in doubts]


def three(pattern):
    """Ada's two files and Ben's one, named by a pattern."""
    files = [("Ada", 11, "tiles"), ("Ada", 11, "flood"), ("Ben", 12, "tiles")]
    return {pattern.format(name=n, id=i, game=g): WORK for n, i, g in files}


@pytest.mark.parametrize("packing", ["folder", "zip", "zip in a folder"])
@pytest.mark.parametrize(
    "pattern",
    [
        "{name}/{game}.py",
        "{name}/club/club/{game}.py",
        "{name}/turtleclub/{game}.py",
        "{name}/{game}/{game}.py",
        "7b/{name}/{game}.py",
        "school/7b/{name}/{game}.py",
        "{name}_{id}_assignsubmission_file_/{game}.py",
        "{name}_{id}_assignsubmission_file/{game}.py",
        "{name}_{id}_assignsubmission_file_{game}.py",
        "{name}_{id}_9001_{game}.py",
        "{name}_LATE_{id}_9001_{game}.py",
        f"Week_2 games_{{name}}_{ATTEMPT}_{{game}}.py",
        "7b - Student Work/Submitted files/{name}/Games/Version 1/{game}.py",
        "{game}/{name}_{id}_assignsubmission_file/{game}.py",
        "{id}-55555 - {name} - Mar 2, 2026 1015 AM/{game}.py",
        "{game} - {name}.py",
        "{name} - {game}.py",
    ],
)
def test_each_layout_gives_the_same_class(pattern, packing, tmp_path):
    files = three(pattern)
    if packing == "folder":
        lay_out(tmp_path, files)
    else:
        lay_out(tmp_path, {"all.zip": zipped(files)})
    assert read(tmp_path / "all.zip" if packing == "zip" else tmp_path) == (BOTH, [])


@pytest.mark.parametrize(
    "pattern",
    [
        "{game} - {name} {last}.py",
        "{name}_{game}.py",
        "{name}{last}{game}/a_{game}.py",
        "my_{game}_{last}_{name}.PY",
        "{name} {last} {game} final (1).py",
        "Late/Week 2/{last}, {name}/{game}.py",
        "{game}/{name}/{game}.py",
        "{last}{name}_{id}_9001_{game}.py",
        "Übermittelte Dateien/{name} {last}/Spiele/Version 1/{game}.py",
    ],
)
def test_a_listed_name_in_the_path_says_whose_it_is(pattern, tmp_path):
    files = three(pattern.replace("{last}", "Öz").replace("Öz{game}", "ÖzX"))
    scripts, doubts = read(lay_out(tmp_path, files), ["Ben Öz", "Cy Öz", "Ada Öz"])
    assert [*map(len, scripts.values())] == [1, 0, 2] and not doubts


def test_a_folders_name_is_kept_whole(tmp_path):
    lay_out(tmp_path, {"Sam Flood/tiles.py": WORK, "Sam/tiles.py": WORK})
    assert list(read(tmp_path)[0]) == ["Sam", "Sam Flood"]


def test_a_zip_for_each_pupil_even_inside_a_platforms_zip(tmp_path):
    ada = zipped({"club/tiles.py": WORK, "club/flood.py": WORK})
    ben = zipped({"tiles.py": WORK, "__MACOSX/._tiles.py": b"\0\5"})
    lay_out(tmp_path / "plain", {"Ada.zip": ada, "Ben.ZIP": ben})
    inner = {"Ada_1_20_club.zip": ada, "Ben_2_21_work.zip": ben}
    lay_out(tmp_path / "canvas", {"submissions.zip": zipped(inner)})
    assert read(tmp_path / "plain") == read(tmp_path / "canvas") == (BOTH, [])


def test_downloads_of_several_assignments_are_merged(tmp_path):
    first = {
        "Ada_11_assignsubmission_file/tiles.py": WORK,
        "Ben_12_assignsubmission_file/tiles.py": WORK,
    }
    second = {"Ada_57_assignsubmission_file/flood.py": WORK}
    lay_out(tmp_path, {"week 1.zip": zipped(first), "week 2.zip": zipped(second)})
    assert read(tmp_path) == (BOTH, [])


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        (["ada_1_5_tiles.py", "ada_2_6_tiles.py"], ["ada (1)", "ada (2)"]),
        (
            [f"Ada_{n}_assignsubmission_file/tiles.py" for n in (7, 8)],
            ["Ada (7)", "Ada (8)"],
        ),
        (["Ada/tiles.py", "Ada (1)/tiles.py"], ["Ada", "Ada (1)"]),
    ],
)
def test_two_pupils_with_one_name_keep_two_rows(files, rows, tmp_path):
    lay_out(tmp_path, {"all.zip": zipped(dict.fromkeys(files, WORK))})
    assert list(read(tmp_path / "all.zip")[0]) == rows


def test_two_classes_side_by_side(tmp_path):
    files = [
        f"{group}/{name}/a.py" for group in ("7a", "7b") for name in ("Ada", group)
    ]
    lay_out(tmp_path, dict.fromkeys(files, WORK))
    assert read(tmp_path) == ({}, ["7a", "7b"])
    assert [*read(tmp_path, groups=["7*"])[0]] == ["7a", "7b", "Ada (7a)", "Ada (7b)"]


def test_blackboards_receipt_gives_the_full_name(tmp_path):
    files = {
        f"Games_a_li_{ATTEMPT}_tiles.py": WORK,
        f"Games_a_li_{ATTEMPT}.txt": "Name: Ann Li (a_li)\r\nAssignment: Games\r\n",
        f"Games_b_li_{ATTEMPT}_tiles.py": WORK,
    }
    assert list(read(lay_out(tmp_path, files))[0]) == ["Ann Li", "li"]


def test_teams_drafts_are_not_counted(tmp_path):
    files = {
        "Submitted files/Ada/Games/tiles.py": WORK,
        "Working files/Ada/Games/flood.py": WORK,
    }
    assert read(lay_out(tmp_path, files)) == ({"Ada": ["tiles.py"]}, [])


@pytest.mark.parametrize(
    "files",
    [
        ["Ada/tiles.py"],
        ["Ada/club/tiles.py"],
        ["Ada/tiles/tiles.py", "Ada/flood/flood.py"],
        ["Ada/tiles.py", "Ada/helper.py"],
        ["Ada/homework/tiles.py"],
        ["Submitted files/Ada/Week 1/tiles.py", "Submitted files/Ada/Week 2/flood.py"],
    ],
)
def test_a_class_of_one(files, tmp_path):
    assert list(read(lay_out(tmp_path, dict.fromkeys(files, WORK)))[0]) == ["Ada"]


def test_a_single_class_pack_is_one_pupil(tmp_path):
    files = {**PACK, "tiles.py": WORK, "cool.py": WORK, "steps/x.py": WORK}
    lay_out(tmp_path / "Ada", files)
    assert read(tmp_path / "Ada") == ({"Ada": ["cool.py", "tiles.py", "x.py"]}, [])


def test_what_is_no_work_is_left_out(tmp_path):
    files = {"Ada/tiles.py": WORK, "Ben/": "", "marks.xlsx": "x", ".DS_Store": "x"}
    assert read(lay_out(tmp_path, files)) == (
        {"Ada": ["tiles.py"], "Ben": []},
        [],
    )


def test_pupils_are_in_the_order_of_a_register(tmp_path):
    order = ["ada", "Émile", "Eva", "PC 9", "PC 10"]
    assert list(read(lay_out(tmp_path, {f"{n}/": "" for n in order}))[0]) == order


@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "mac"])
def test_names_in_a_zip_that_does_not_say_its_encoding(encoding, tmp_path):
    name = unicodedata.normalize("NFD", "Jürgen") if encoding == "mac" else "Jürgen"
    raw = name.encode("utf-8" if encoding == "mac" else encoding)
    stand_in = "Q" * len(raw)
    data = zipped({f"{stand_in}/tiles.py": WORK, "Ben\\tiles.py": WORK})
    lay_out(tmp_path, {"all.zip": data.replace(stand_in.encode(), raw)})
    assert read(tmp_path)[0] == {"Ben": ["tiles.py"], "Jürgen": ["tiles.py"]}


def test_the_unicode_field_of_a_zip_wins(tmp_path):
    info, name = zipfile.ZipInfo("__/tiles.py"), "王芳/tiles.py".encode()
    field = b"\1" + zipfile.crc32(b"__/tiles.py").to_bytes(4, "little") + name
    info.extra = b"up" + len(field).to_bytes(2, "little") + field
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr(info, WORK)
    assert list(read(tmp_path / "all.zip")[0]) == ["王芳"]


@pytest.mark.skipif(os.name == "nt", reason="Windows' file names are not bytes")
def test_a_name_that_an_old_unzip_left_in_cp437():
    assert tree._disk_name(os.fsdecode(b"J") + "\udc81rgen") == "Jürgen"


def signed(name):
    return hand_in(name, {"tiles.py": WORK})


def laid_out(folder, files):
    """A name with a pupil's name after a | is that pupil's hand-in zip."""
    parts = [name.partition("|") for name in files]
    data = zipped({path: signed(name) if name else WORK for path, _, name in parts})
    return lay_out(folder, {"all.zip": data}) / "all.zip"


MOODLE = "{}_assignsubmission_file/"


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        (["One/tiles.py", "One/tiles (1).py", "Two/a.py"], ["One", "Two"]),
        (["One/tiles_a.py", "One/tiles_b.py", "Two/a.py"], ["One", "Two"]),
        (["One/art/", "One/maze/a.py", "Two/a.py"], ["One", "Two"]),
        (
            ["stilespupil_12_903_tiles.py", "stilespupil_12_904_tiles-1.py"],
            ["stilespupil"],
        ),
        (
            [
                "anon_aB3xZ_901_tiles.py",
                "anon_aB3xZ_902_tiles-1.py",
                "LATE_anon_Qq7Lm_903_tiles.py",
            ],
            ["anon_aB3xZ", "anon_Qq7Lm"],
        ),
        ([MOODLE.format("Default group") + "tiles.py"], ["Default group"]),
        (["tiles - Pupil One.py", "puzzle - Pupil One.py"], ["Pupil One"]),
        (["Pupil One - tiles.py", "Pupil One - puzzle.py"], ["Pupil One"]),
        # A manifest gives the name, wherever its zip lies.
        (["a.zip|One", "PC7/club/b.zip|Two"], ["One", "Two"]),
        (["x_1_2_a.zip|One", "x_1_3_a-1.zip|One", "x_1_4_tiles.py"], ["One"]),
        ([MOODLE.format("One_1") + "a.zip|One"], ["One"]),
        ([f"Games_x_{ATTEMPT}_a.zip|One"], ["One"]),
        (["Submitted files/One/Games/Version 1/a.zip|One"], ["One"]),
        (["Turtle Club - One - One Y.zip|One", "tiles - One Y.py"], ["One Y"]),
        (["Oak/a.zip|One", "Oak/b.zip|Two", "X/c.zip|Three"], ["One", "Three", "Two"]),
        (
            [MOODLE.format("Pair_1") + n for n in ("a.zip|A", "b.zip|B")],
            ["A", "B", "Pair"],
        ),
        (["Turtle Club - Ada.zip|Ada", "Turtle Club - Ada (1).zip|Ada"], ["Ada"]),
        (["Sam Jones/a.zip|Sam", "Sam Patel/a.zip|Sam"], ["Sam Jones", "Sam Patel"]),
        (["a@b.edu_1_tiles.py", "a@b.edu_2_tiles.py"], ["a@b.edu"]),
        ([f"1-5 - One - Mar {n}, 2026 1015 AM/a.py" for n in (2, 3)], ["One"]),
        (["One/a.zip|One", "One/b.zip|One", "Two/a.py"], ["One", "Two"]),
        ([f"Week {n}/Turtle Club - One.zip|One" for n in (1, 2)], ["One"]),
    ],
)
def test_who_is_who(files, rows, tmp_path):
    assert list(read(laid_out(tmp_path, files))[0]) == rows


def test_a_canvas_text_entry_is_a_row_with_no_work(tmp_path):
    files = {"onepupil_11_5_tiles.py": WORK, "twopupil_12_text.html": "<p>Sorry</p>"}
    scripts = {"onepupil": ["tiles.py"], "twopupil": []}
    assert read(lay_out(tmp_path, files)) == (scripts, [])


@pytest.mark.parametrize("listed", [(), ["Ada Öz", "Ben Öz"]])
def test_one_who_sends_anothers_zip_is_noted_on_both_rows(listed, tmp_path):
    files = [MOODLE.format(f"{name} Öz_1") + "a.zip|Ada Öz" for name in ("Ada", "Ben")]
    scripts, notes, doubts = gathered(laid_out(tmp_path, files), listed)
    assert (scripts["Ben Öz"], [*scripts], doubts) == ([], ["Ada Öz", "Ben Öz"], [])
    assert "handed in by Ben Öz" in notes["Ada Öz"] and "Ada Öz" in notes["Ben Öz"]


def test_zips_of_one_name_with_nothing_in_common_are_kept_apart(tmp_path):
    files = {
        f"{n}.zip": hand_in("Sam", {"a.py": WORK}, ids=[n[0]]) for n in ("a", "a2", "b")
    }
    scripts, notes, _ = gathered(lay_out(tmp_path, files))
    assert [*map(len, scripts.values())] == [2, 1] and "--class-list" in notes[
        "Sam (b.zip)"
    ]
    assert read(tmp_path, ["Sam Jones"]) == ({"Sam Jones": ["a.py"] * 3}, [])


def test_names_in_gbk_give_way_to_the_manifest_or_get_a_note(tmp_path):
    data = zipped({"QQQQ/a.zip": signed("王芳"), "ZZZZ/a.py": WORK})
    data = data.replace(b"QQQQ", "王芳".encode("gbk")).replace(
        b"ZZZZ", "学生".encode("gbk")
    )
    scripts, notes, _ = gathered(lay_out(tmp_path, {"all.zip": data}))
    assert (
        len(scripts) == 2 and "王芳" in scripts and "spoilt" in "".join(notes.values())
    )


@pytest.mark.parametrize(
    ("files", "listed", "named"),
    [
        (["Again/Two/a.py", "Again/Three/a.py"], [], "Again"),
        (["It's $5.py"], [], "It's $5.py"),
        (["Sam_tiles.py"], [], "Sam_tiles.py"),
        (["maze - Two.py"], [], "maze - Two.py"),
        (["a.zip|Sam"], ["One", "Sam Jones", "Sam Patel"], "a.zip"),
        (["a.zip|Zed"], ["One"], "a.zip"),
        (["Zed/club/a.py", "Zed/b.py"], ["One"], "Zed"),
        (["Sam Jones/a.py"], ["One", "Sam Jones", "Sam Jones"], "Sam Jones"),
    ],
)
def test_a_doubt_is_listed_apart_and_its_advice_settles_it(
    files, listed, named, tmp_path
):
    path = laid_out(tmp_path, ["One/a.py", *files])
    scripts, _, (doubt,) = gathered(path, listed)
    assert doubt.path == named and [it for it in scripts if scripts[it]] == ["One"]
    flags = shlex.split(re.search("add (--pupil.*)", doubt.way)[1])
    told = cli.parser().parse_args(["report", "x", *flags]).pupil
    scripts, doubts = read(path, listed, pupils=told)
    assert sum(map(len, scripts.values())) == len(files) + 1 and not doubts


def test_a_longer_name_and_a_number_are_not_mixed_up(tmp_path):
    names = ["Anna Berg", "Anna Maria Berg", "Pupil 1", "Pupil 11"]
    path = laid_out(tmp_path, [f"Week 1/{name} (1)/a.py" for name in names])
    assert read(path, names) == (dict.fromkeys(names, ["a.py"]), [])


@pytest.mark.parametrize("unzipped", [False, True])
def test_one_hand_in_zip_is_one_pupil(unzipped, tmp_path):
    data = hand_in("One", {"cool_tiles.py": WORK, "Two/a.py": WORK})
    path = lay_out(tmp_path, {"a.zip": data}) / "a.zip"
    if unzipped:
        zipfile.ZipFile(path).extractall(path := tmp_path / "a")
    assert read(path) == ({"One": ["a.py", "cool_tiles.py"]}, [])
