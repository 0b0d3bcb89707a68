"""One zip carries all of a pupil's work, and opening it costs none."""

from collections import namedtuple
from io import BytesIO
from zipfile import ZipFile

import pytest

from report.handing import going_on, hand_in, zipped
from support.browser import axe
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


def tick(computer, tasks, used):
    computer.beginCheck()
    computer.endCheck({"verdict": {"outcomes": [], "used": used}, "earned": tasks})


def members(data):
    with ZipFile(BytesIO(data)) as found:
        return {name: found.read(name) for name in found.namelist()}


def test_a_pupil_changes_seats_and_hands_in(visit, tmp_path):
    club = visit(f"tiles/{PICTURE.name}")
    club.open("mine.png", PHOTO, "image/png")
    club.see("#messages", "mine.png")
    assert club.check(course.finished_code(PICTURE)).startswith("Done.")
    built = going_on(STEPS[2])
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

    other = visit("flood").sit("Pupil Two")
    other.write("two = 2")
    other.open(name, data)
    other.answer("No, it is not mine").see("#notice", "I opened the work of Zoë One")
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
    first = visit().sit("Pupil Two")
    first.saved()
    club = visit(beside=first)
    for data in GOOD[:-30], GOOD:
        with club.page.expect_file_chooser() as chooser:
            club.page.get_by_role("button", name="Open my zip").click()
        chooser.value.set_files({"name": "a.zip", "mimeType": "", "buffer": data})
        if data != GOOD:
            club.see("#question", "damaged")
            club.answer("OK")
    club.see("#notice", "I opened the work of Pupil One")
    assert club.go("tiles").code == FILES["tiles.py"]


def test_the_class_packs_reader_and_writer_lose_nothing_of_it(here, there, tmp_path):
    here.go("tiles/step3")
    here.type("größe = '😀'\n")
    tick(here, [STEPS[2].key], [])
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


def test_a_bad_zip_gets_pythons_message_and_changes_nothing(visit):
    club = visit("tiles")
    club.write("mine = 1")
    club.saved()
    before = club.stored
    for data, says in (GOOD[:-30], "damaged"), (zipped(FILES), "no Turtle Club work"):
        club.open("a.zip", data)
        club.see("#messages", says)
    assert club.stored == before


def test_without_python_a_zip_is_written_but_not_opened(visit):
    club = visit("tiles", python=False).sit("Pupil One")
    club.write("mine = 1")
    name, data = club.download()
    assert archive.unpack(data).files["tiles.py"].data == b"mine = 1"
    club.open(name, data)
    club.see("#messages", "Python did not start")


def test_a_folder_that_safari_has_unpacked_opens(visit, tmp_path):
    ZipFile(BytesIO(GOOD)).extractall(folder := tmp_path / "Turtle Club - Pupil One")
    club = visit("tiles")
    club.open("turtleclub.json", (folder / "turtleclub.json").read_bytes())
    with club.page.expect_file_chooser() as chooser:
        club.answer("Pick the folder")
    chooser.value.set_files(folder)
    club.see("#notice", "I opened the work of Pupil One")
    assert (club.code, club.marks) == (FILES["tiles.py"], {"step1": "✓"})


def test_opening_a_zip_closes_a_question_about_the_old_code(visit):
    club = visit("snake/step2").sit("Pupil One")
    club.write("mine = 1")
    name, data = club.download()
    club.go("snake/step7").see("#question", "Jump to step 7?")
    files = {"name": name, "mimeType": "", "buffer": data}
    club.page.set_input_files("#chooser", files)
    club.see("#notice", "I opened the work")
    assert club.page.locator("dialog").count() == 0


def test_where_both_have_changed_the_pupil_sees_how_and_picks(visit):
    school, home = visit("tiles").sit("Pupil One"), visit("tiles")
    school.write("same = 1\nlast = 1\n")
    home.open(*school.download())
    home.see("#notice", "I opened")
    home.write("same = 1\nlast = '<b>3'\n")
    school.write("same = 1\nlast = 2\n")
    school.open(*home.download())
    asked = school.see("#question", "Which tiles.py")
    assert "last = 2" in asked and "last = '<b>3'" in asked and "same = 1" not in asked
    assert axe(school.page) == []
    school.page.click("#question button:text('In the zip')")
    school.see("#notice", "under Earlier")
    assert school.code == home.code
    assert "last = 2" in school.bring_back("Before you opened a zip").code


def test_a_namesakes_zip_takes_one_question_and_can_be_undone(visit):
    club = visit("flood").sit("pupil one")
    club.write("my_flood = 1")
    club.open("a.zip", GOOD)
    assert "my_flood = 1" in club.see("#question", "Is this work yours?")
    club.answer("Yes, it is mine").see("#notice", "I opened")
    assert club.go("tiles").marks == {"step1": "✓"}
    club.reload()
    club.page.click("#who")
    club.page.get_by_role("button", name="Some work is not mine").click()
    club.answer("Undo").see("#notice", "That is undone")
    assert (club.code, club.marks) == (course.script("tiles"), {})
    assert club.go("flood").code == "my_flood = 1"
    club.open("a.zip", GOOD)
    club.answer("No, it is not mine").see("#who", "Pupil One (2)")
    club.see("#notice", "I opened")
    assert club.go("flood").code == course.script("flood")
    club.open("a.zip", GOOD)
    club.see("#notice", "I opened")  # It is known now.


def test_a_strangers_work_with_no_name_is_shown_and_left_alone(visit):
    club = visit("tiles")
    club.write("stranger = 1")
    club.open("a.zip", GOOD)
    assert "stranger = 1" in club.see("#question", "Work with no name")
    club.answer("No, it is not mine").see("#notice", "I opened")
    assert club.code == FILES["tiles.py"]
    club.page.click("#who")
    club.page.get_by_role("button", name="Work with no name").click()
    club.see(".cm-content", "stranger = 1")


def test_ticks_from_an_earlier_course_are_kept_and_shown(visit):
    gone = namedtuple("Task", "key")("tiles/gone")
    club = visit("tiles")
    club.open("a.zip", hand_in("One", {}, {gone: {"old.py": "old = 1"}}))
    club.see("#notice", "I opened")
    assert list(archive.unpack(club.download()[1]).ticks) == ["tiles/gone"]
    assert club.bring_back("tiles/gone").code == "old = 1"


def test_a_deleted_picture_follows_and_can_be_brought_back(here, there):
    here.putFile("me.png", encode(b"me"))
    there.open_zip(here.save_zip())
    here.remove("me.png")
    assert there.open_zip(here.save_zip())["deleted"] == ["me.png"]
    assert (there.files(), there.earlier()) == ([], [["me.png", "me"]])


def test_no_name_of_a_file_makes_a_zip_that_cannot_be_opened(here, tmp_path):
    names = ["a:b?", "ticks/1.py", "turtleclub.json", "Me.txt", "me.txt", "tiles.py"]
    names += ["dot./x ", "long" * 60, "__proto__", "a", "a/b", "c/d", "c"]
    here.go("tiles")
    here.type("mine = 1")
    for name in names:
        here.putFile(name, encode(name.encode()))
    (tmp_path / "a.zip").write_bytes(here.save_zip())
    data = archive.read(tmp_path / "a.zip").laid_out()[1]
    assert data.pop("tiles.py") == b"mine = 1"
    assert sorted(data.values()) == sorted(name.encode() for name in names)


def test_earlier_versions_and_ticks_do_not_fill_the_storage(here):
    here.go("tiles")
    for number in range(15):
        here.type(f"{number}".ljust(200_000, "#"))
        here.reset()
    for number in range(30):  # Typing over code pushes out none of those.
        here.type(f"x = {number}\n" * 1500)
    assert 2_100_000 < sum(len(text) for _, text in here.earlier()) <= 2_200_000

    here.putFile("mine.png", encode(PHOTO))
    for number in range(3):
        here.type(f"y = {number}")
        tick(here, [task.key for task in course.exercises("tiles")], ["mine.png"])
    kept = [value for key, value in here.stored.items() if "/kept/" in key]
    assert sorted(kept) == sorted([encode(PHOTO), encode(b"y = 0")])
