"""One zip carries all of a pupil's work, and opening it costs none."""

import json
from io import BytesIO
from zipfile import ZIP_STORED, ZipFile

import pytest

from report.handing import hand_in, zipped
from support.computer import encode, photo
from turtleclub import course, report
from turtleclub.work import archive

STEPS = course.steps("tiles")
PICTURE = next(
    task
    for task in course.exercises("tiles")
    if "mine.png" in course.finished_code(task)
)
PHOTO = photo()
FILES = {"tiles.py": "theirs = 1\n", "me.png": "picture"}
GOOD = hand_in("Pupil One", FILES, {STEPS[0]: {"my_tiles.py": "kept = 1\n"}})


@pytest.fixture
def here(computers):
    return computers[0].wipe()


@pytest.fixture
def there(computers):
    return computers[1].wipe()


def members(data):
    with ZipFile(BytesIO(data)) as found:
        return {name: found.read(name) for name in found.namelist()}


def test_a_pupil_changes_seats_and_hands_in(visit, tmp_path):
    club = visit(f"tiles/{PICTURE.name}")
    club.open("mine.png", PHOTO, "image/png")
    club.see("#messages", "mine.png")
    assert club.check(course.finished_code(PICTURE)).startswith("Done.")
    built = course.finished_code(STEPS[2])
    assert club.go("tiles/step3").check(built).startswith("Done.")
    assert club.run() == "running"
    with club.page.expect_download() as download:
        club.page.click("#save")
        club.enter("Zoë One")
    assert club.state("running")
    name, data = download.value.suggested_filename, download.value.path().read_bytes()
    assert name == "Turtle Club - Zoë One.zip"
    assert members(data).items() >= {"my_tiles.py": built.encode()}.items()
    assert [n for n, found in members(data).items() if found == PHOTO] == ["mine.png"]

    other = visit("flood", python=False).sit("Pupil Two")
    other.write("two = 2")
    other.open(name, data)
    other.answer("Switch").see("#notice", "I opened the work of Zoë One")
    assert other.page.url.endswith("#tiles/step3")
    assert (other.code, other.marks) == (built, club.marks)
    assert other.download_file("mine.png")[1] == PHOTO
    assert other.sit("Pupil Two").code == "two = 2"
    assert other.go("tiles").marks == {}

    (tmp_path / name).write_bytes(other.sit("Zoë One").download()[1])
    assert report.marks(tmp_path)["Zoë One"].items() >= {
        ("tiles/step2", "handed out"),
        ("tiles/step3", "done"),
        (f"tiles/{PICTURE.name}", "done"),
    }


def test_a_zip_opens_from_the_question_of_who_is_here(visit):
    first = visit(python=False).sit("Pupil Two")
    first.saved()
    club = visit(beside=first)
    for data in GOOD[:-30], GOOD:
        with club.page.expect_file_chooser() as chooser:
            club.page.get_by_role("button", name="Open my zip").click()
        chooser.value.set_files({"name": "a.zip", "mimeType": "", "buffer": data})
        if data != GOOD:
            club.see("#question", "damaged")
            club.answer("OK")
    club.see("#who", "Pupil One")
    assert club.go("tiles").code == FILES["tiles.py"]


def test_the_class_packs_reader_and_writer_lose_nothing_of_it(here, there, tmp_path):
    here.go("tiles/step3")
    here.type("größe = '😀'\n")
    here.beginCheck()
    here.endCheck({"outcomes": [{"name": "step3", "status": "done"}], "used": []})
    here.putFile("scores/bést.txt", encode(b"\xff\0"))
    here.go("files/my%20own.py")
    here.type("own = 1")
    (tmp_path / "a.zip").write_bytes(here.save_zip())
    there.open_zip(archive.pack(archive.read(tmp_path / "a.zip")))
    assert there.place() == here.place()
    assert (sorted(there.files()), there.marks()) == (
        sorted(here.files()),
        here.marks(),
    )
    there.go("tiles/step3")
    assert there.place()["text"] == "größe = '😀'\n"


def test_newer_work_stays_and_the_older_is_kept(here, there):
    def work(computer, text):
        computer.go("tiles")
        computer.type(text)
        computer.putFile("best.txt", encode(text.encode()))

    work(here, "first")
    first = here.save_zip()
    there.open_zip(first)
    work(there, "second")
    there.go("flood")
    both = ["tiles.py", "best.txt"]
    for _ in range(2):
        assert there.open_zip(first) == {"newer": both, "replaced": []}
    assert there.place()["address"] == "flood"
    assert here.open_zip(there.save_zip()) == {"newer": [], "replaced": both}
    assert here.place()["address"] == "flood"
    for computer in here, there:
        computer.go("tiles")
        assert computer.place()["text"] == "second"
        assert computer.earlier() == [["tiles.py", "first"]]
        files = {"best.txt": encode(b"second"), "best_2.txt": encode(b"first")}
        assert dict(computer.files()) == files


def test_a_step_that_was_only_looked_at_gives_way_to_the_zip(here, there):
    here.go("tiles/step1")
    here.type("mine = 1")
    there.go("tiles/step5")
    there.open_zip(here.save_zip())
    assert (there.place(), there.marks()) == (here.place(), {})


def test_a_zip_that_was_unzipped_edited_and_zipped_again_opens(here):
    files = members(GOOD) | {"tiles.py": "é = 1\r\n".encode("utf-8-sig")}
    files["turtleclub.json"] = b"\xef\xbb\xbf" + files["turtleclub.json"]
    inside = {f"Zoë's/{name}": data for name, data in files.items()}
    here.open_zip(zipped(inside | {"__MACOSX/Zoë's/._turtleclub.json": "x"}))
    here.go("tiles")
    assert (here.place()["text"], here.marks()) == ("é = 1\n", {"tiles/step1": "done"})


def changed(**changes):
    manifest = json.loads(members(GOOD)["turtleclub.json"]) | changes
    return zipped(members(GOOD) | {"turtleclub.json": json.dumps(manifest)})


def with_file(path):
    return hand_in("Pupil One", FILES | {path: "x"})


BAD = {
    "cut short": (lambda: GOOD[:-30], "damaged"),
    "empty": (lambda: b"", "damaged"),
    "a byte changed": (
        lambda: zipped(members(GOOD), ZIP_STORED).replace(b"kept = 1", b"kept = 2"),
        "damaged",
    ),
    "no manifest": (lambda: zipped(FILES), "no Turtle Club work"),
    "a class": (
        lambda: zipped({"a/turtleclub.json": "", "b/turtleclub.json": ""}),
        "several pupils",
    ),
    "not JSON": (lambda: zipped({"turtleclub.json": "{"}), "damaged"),
    "newer": (lambda: changed(format=2, files=None), "newer"),
    "no name": (lambda: changed(name=" "), "damaged"),
    "wrong type": (lambda: changed(files={"me.png": {"changed": "9"}}), "damaged"),
    "file missing": (lambda: changed(files={"no.py": {"changed": 1}}), "damaged"),
    "tick with no code": (lambda: changed(ticks={"tiles/step1": {}}), "damaged"),
    "path outside": (lambda: with_file("../x.py"), "damaged"),
    "twins": (lambda: with_file("ME.png"), "damaged"),
    "file as folder": (lambda: with_file("me.png/x"), "damaged"),
    "big file": (lambda: hand_in("One", {"a": bytes(5_000_001)}), "too big"),
    "big unpacked": (
        lambda: zipped(members(GOOD) | {"a": bytes(100_000_000)}),
        "too big",
    ),
    "many files": (lambda: zipped({str(n): "" for n in range(2001)}), "too big"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_zip_gets_a_message_and_changes_nothing(here, fault):
    make, says = BAD[fault]
    here.go("tiles")
    here.type("mine = 1")
    before = here.stored
    with pytest.raises(Exception, match=f"This zip .*{says}"):
        here.open_zip(make())
    after = here.stored
    assert {key for key in before | after if before.get(key) != after.get(key)} <= {
        "work/first/place/tiles"  # Its time.
    }


def test_no_name_of_a_file_makes_a_zip_that_cannot_be_opened(here, tmp_path):
    names = ["a:b?", "ticks/1.py", "turtleclub.json", "Me.txt", "me.txt", "tiles.py"]
    names += ["dot./x ", "long" * 60, "__proto__", "a", "a/b", "c/d", "c"]
    here.go("tiles")
    here.type("mine = 1")
    for name in names:
        here.putFile(name, encode(name.encode()))
    (tmp_path / "a.zip").write_bytes(here.save_zip())
    data = archive.read(tmp_path / "a.zip").data
    assert data.pop("tiles.py") == b"mine = 1"
    assert sorted(data.values()) == sorted(name.encode() for name in names)


def test_earlier_versions_and_ticks_do_not_fill_the_storage(here):
    def reset(text):
        here.type(text)
        here.reset()

    here.go("flood")
    for number in range(25):
        reset(f"x = {number}")
    assert [text for _, text in here.earlier()] == [f"x = {24 - n}" for n in range(20)]
    here.go("tiles")
    for number in range(15):
        reset(f"{number}".ljust(200_000, "#"))
    assert sum(len(text) for _, text in here.earlier()) == 2_000_000

    here.putFile("mine.png", encode(PHOTO))
    passed = [{"name": it.name, "status": "done"} for it in course.exercises("tiles")]
    for number in range(3):
        here.type(f"y = {number}")
        here.beginCheck()
        here.endCheck({"outcomes": passed, "used": ["mine.png"]})
    kept = [value for key, value in here.stored.items() if "/kept/" in key]
    assert sorted(kept) == sorted([encode(PHOTO), encode(b"y = 2")])
