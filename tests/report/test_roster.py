"""Whose files are whose, however a class arrives. No script is run here."""

import os
import re
import shlex
import unicodedata
import zipfile
from contextlib import ExitStack

import pytest

from report.handing import WORK, hand_in, lay_out, zipped
from turtleclub import Refusal, cli
from turtleclub.report import file_names, handin, roster, tree
from turtleclub.report.ambiguities import Ambiguities

ATTEMPT = "attempt_2026-03-02-10-15-00"
PACK = {"gridkit/__init__.py": "", "START HERE.html": ""}
BOTH = {"Ada": ["flood.py", "tiles.py"], "Ben": ["tiles.py"]}


def read(path, **told):
    """Return the names of each pupil's scripts, and the skipped things."""
    with ExitStack() as opened:
        pupils, skipped = roster.read(tree.top(path), opened, Ambiguities(**told))
        found = {pupil.name: handin.read(pupil.files, opened) for pupil in pupils}
    assert len(found) == len(pupils)
    scripts = {n: sorted(s.place[-1] for s in f.scripts) for n, f in found.items()}
    return scripts, [skip.what for skip in skipped]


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
        "{game}/{name}/{game}.py",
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
        "{game} - {name}.py",
        "{name} - {game}.py",
        "{game} (1) - {name}.py.txt",
        "{game} - {name}(1).py",
        "{name}_{game}.py",
        "my_{game}_{name}.PY",
        "{name} {game} final.py",
        "{name} - {game}/main.py",
    ],
)
def test_loose_files_are_gathered_by_the_name_in_them(pattern, tmp_path):
    scripts, skipped = read(lay_out(tmp_path, three(pattern)))
    assert {name: len(files) for name, files in scripts.items()} == {"Ada": 2, "Ben": 1}
    assert not skipped


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("AdaTiles", "Ada"),
        ("tic-tac-toe - My Tran", "My Tran"),
        ("Anne-Marie_flood", "Anne-Marie"),
        ("tiles_step3_王芳", "王芳"),
        ("Tiles (1)", ""),
        ("tiles - Copy", ""),
        ("my_tiles2", ""),
        ("Ada New", "Ada New"),
        ("tiles - Sam Flood", "Sam Flood"),
        ("Sam Flood - tiles", "Sam Flood"),
        ("Stiles", "Stiles"),
        ("tiles_20417", "20417"),
    ],
)
def test_the_name_in_a_title(title, name):
    assert file_names.person(title) == name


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
        (["tiles.py", "tiles(1).py"], ["tiles(1).py", "tiles.py"]),
    ],
)
def test_two_pupils_with_one_name_keep_two_rows(files, rows, tmp_path):
    lay_out(tmp_path, {"all.zip": zipped(dict.fromkeys(files, WORK))})
    assert list(read(tmp_path / "all.zip")[0]) == rows


def test_two_classes_side_by_side(tmp_path):
    first = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo"]
    second = ["Ada", "Gil", "Hal", "Ida", "Jo", "Kim"]
    files = [f"7a/{n}/tiles.py" for n in first] + [f"7b/{n}/tiles.py" for n in second]
    files += [f"Lu/Week {n}/tiles.py" for n in range(9)]
    rows = list(read(lay_out(tmp_path, dict.fromkeys(files, WORK)))[0])
    assert rows == ["Ada (7a)", "Ada (7b)", *first[1:], *second[1:], "Lu"]


def test_blackboards_receipt_gives_the_full_name(tmp_path):
    files = {
        f"Games_a_li_{ATTEMPT}_tiles.py": WORK,
        f"Games_a_li_{ATTEMPT}.txt": "Name: Ann Li (a_li)\r\nAssignment: Games\r\n",
        f"Games_b_li_{ATTEMPT}_tiles.py": WORK,
    }
    assert list(read(lay_out(tmp_path, files))[0]) == ["Ann Li", "li"]


def test_teams_drafts_are_listed_and_not_counted(tmp_path):
    files = {
        "Submitted files/Ada/Games/tiles.py": WORK,
        "Working files/Ada/Games/flood.py": WORK,
    }
    assert read(lay_out(tmp_path, files)) == ({"Ada": ["tiles.py"]}, ["Working files"])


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


def test_what_is_no_ones_is_listed(tmp_path):
    files = {"Ada/tiles.py": WORK, "Ben/": "", "marks.xlsx": "x", ".DS_Store": "x"}
    assert read(lay_out(tmp_path, files)) == (
        {"Ada": ["tiles.py"], "Ben": []},
        [".DS_Store", "marks.xlsx"],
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


PCS = [f"{group}/PC{n}/tiles.py" for group in ("7a", "7b") for n in range(1, 13)]
MOODLE = "{}_assignsubmission_file/"


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        (
            ["One/a.py", "Two/a.py", "Late/Three/a.py", "Late/Four/a.py"],
            ["Four", "One", "Three", "Two"],
        ),
        (["One/a.py", "late/Two.py", "late/Three.py"], ["One", "Three", "Two"]),
        (["One/a.py", "Late/tiles - Two.py"], ["One", "Two"]),
        (PCS, [f"PC{n} ({group})" for n in range(1, 13) for group in ("7a", "7b")]),
        (["7a/Week 1/One/a.py", "7b/Week 1/One/a.py"], ["One (7a)", "One (7b)"]),
        (
            ["Homework/tiles.py", "Homework/tiles(1).py", "Homework/tiles(2).py"],
            ["tiles(1).py", "tiles(2).py", "tiles.py"],
        ),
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
        (["One_tiles.py", "One_tiles - Kopie.py", "One_tiles - 副本 (2).py"], ["One"]),
        (["One Tiles.py", "One Flood.py"], ["One"]),
        # A manifest gives the name, wherever its zip lies.
        (["a.zip|One", "PC7/club/b.zip|Two"], ["One", "Two"]),
        (["x_1_2_a.zip|One", "x_1_3_a-1.zip|One", "x_1_4_tiles.py"], ["One"]),
        ([MOODLE.format("X_1") + "a.zip|One"], ["One"]),
        ([f"Games_x_{ATTEMPT}_a.zip|One"], ["One"]),
        (["Submitted files/X/Games/Version 1/a.zip|One"], ["One"]),
        (["Turtle Club - One - X Y.zip|One", "tiles - X Y.py"], ["One"]),
        (["Oak/a.zip|One", "Oak/b.zip|Two", "X/c.zip|Three"], ["One", "Three", "Two"]),
        ([MOODLE.format("Pair_1") + n for n in ("a.zip|A", "b.zip|B")], ["A", "B"]),
        (["x_1_2_a.zip|One", "y_3_4_a.zip|One"], ["One (1)", "One (3)"]),
        (["7a/a.zip|One", "7b/a.zip|One"], ["One (7a)", "One (7b)"]),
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


def teams(*pupils):
    folders = "Übermittelte Dateien/{}/Spiele/Version 1/", "Arbeitsdateien/{}/Spiele/"
    return [folder.format(name) + "tiles.py" for folder in folders for name in pupils]


@pytest.mark.parametrize(
    ("files", "named"),
    [
        (["One/a.py", "Again/Two/a.py", "Again/Three/a.py"], "Again"),
        (["One/a.py", "Again/Two_tiles.py", "Again/tiles - Three.py"], "Again"),
        (["One/a.py", "Again/Two.py", "Again/Three.py"], "Again"),
        (["One/a.py", "club/tiles.py", "club/maze/a.py"], "club"),
        (["It's $5/tiles.py", "It's $5/tiles(1).py"], "It's $5"),
        (["One/a.py", "Homework/tiles.py", "Homework/tiles (1).py"], "Homework"),
        (["Sam.py", "Sam Flood.py"], "Sam Flood.py"),
        (["Sam_tiles.py", "Sam New_tiles.py"], "Sam New_tiles.py"),
        (["maze - One.py", "quiz - One.py"], "quiz - One.py"),
        (["One_tiles.py", "One_tiles - Kopija.py"], "One_tiles - Kopija.py"),
        (teams("One", "Two"), "Übermittelte Dateien"),
        (teams("One"), "Übermittelte Dateien"),
        (["One/a.py", "one/a.py"], "one"),
        (["One/a.py", "Late/One/a.py"], "Late/One"),
        (["One/a.py", "one_1_2_tiles.py"], "one_1_2_tiles.py"),
        (["Turtle Club - Sam.zip|Sam", "Turtle Club - Sam (1).zip|Sam"], "Sam (1).zip"),
        (["PC1/a.zip|Sam", "PC2/a.zip|sam"], "PC2"),
        (["X/a.zip|One", "X/b.zip|Two", "X/tiles.py", "Y/a.py"], "X"),
        (["x_1_2_a.zip|One", "x_1_3_b.zip|Two", "x_1_4_tiles.py"], "x_1_4_tiles.py"),
        (
            [f"Week {n // 2}/" + MOODLE.format(f"Sam_{n}") + "a.py" for n in range(4)],
            "Sam_3",
        ),
    ],
)
def test_a_doubt_stops_the_report_and_its_advice_settles_it(
    files, named, tmp_path, capsys
):
    path = laid_out(tmp_path, files)
    assert cli.main(["report", str(path)]) == 1
    said = capsys.readouterr()
    assert named in said.err and not said.out
    flags = shlex.split(" ".join(re.findall("add (--pupil.*)", said.err)))
    told = cli.parser().parse_args(["report", "x", *flags]).pupil
    scripts = read(path, pupils=told)[0]
    assert len(scripts) >= len(told) and sum(map(len, scripts.values())) == len(files)


def test_a_folder_can_be_called_a_group(tmp_path):
    path = laid_out(tmp_path, ["One/a.py", "Again/Two/a.py", "Again/Three/a.py"])
    assert list(read(path, groups=["Again/"])[0]) == ["One", "Three", "Two"]
    assert list(read(path, pupils=["*"])[0]) == ["Again", "One"]
    with pytest.raises(Refusal, match="--group=Again"):
        read(path, groups=["Other"])


@pytest.mark.parametrize("unzipped", [False, True])
def test_one_hand_in_zip_is_one_pupil(unzipped, tmp_path):
    data = hand_in("One", {"cool_tiles.py": WORK, "Two/a.py": WORK})
    path = lay_out(tmp_path, {"a.zip": data}) / "a.zip"
    if unzipped:
        zipfile.ZipFile(path).extractall(path := tmp_path / "a")
    assert read(path) == ({"One": ["a.py", "cool_tiles.py"]}, [])
