"""What the browser stores opens whole, and the page says when it cannot store."""

import os
import signal
from io import BytesIO
from zipfile import ZipFile

import pytest

from support.browser import QUIET, axe
from support.playground import Playground
from turtleclub import course
from turtleclub.work import archive

# The formats as pupils' browsers hold them. Never change one: add the next.
FORMAT_1 = {
    "code/tiles.py": {"text": "print(open('scores/best.txt').read())  # Zoë\n"},
    "code/my_flood.py": {"text": "SIZE = 5\n", "step": 3},
    "done/flood/step2": True,
    "file/scores/best.txt": "NDI=",
}
FORMAT_2 = {
    "pupil/k3": {"name": "Pupil One"},
    "work/k3/code/my_flood.py": {"text": "a = 3", "changed": 9, "step": 3, "given": 1},
    "work/k3/code/basics.py": {"text": "b = 1", "changed": 8},
    "work/k3/earlier/e1": {
        "file": "my_flood.py",
        "code": {"text": "a = 1", "changed": 5, "step": 2, "given": 0},
        "kept": 6,
    },
    "work/k3/file/best.txt": {"data": "NDI=", "changed": 7},
    "work/k3/kept/c1": "YSA9IDI=",
    "work/k3/tick/flood/step2": {
        "script": "my_flood.py",
        "files": [["my_flood.py", "c1"]],
        "given": 1,
    },
    "work/k3/tick/flood/step4": {"release": "1.0"},
    "work/k3/place/flood": {"address": "flood/step3", "time": 9},
    "work/k3/uses/tiles": "tiles.py",
    "work/k3/unsaved": 9,
}
FORMAT_3 = FORMAT_2 | {
    "seat": {"id": "k3", "turn": "t1"},
    "pupil/k3": {"name": "Pupil One", "ids": ["i1"]},
    "work/k3/history": [["gone.py", ["0123456789abcdef"]]],
    "work/k3/earlier/e2": {
        "file": "me.png",
        "blob": {"data": "NDI=", "changed": 4},
        "why": "zip",
        "kept": 7,
    },
}
# The upgrade gets as far as its third record, and stays there.
HALF_WAY = """{
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
        if (!key.includes("/tick/")) return put.call(this, value, key);
        const spin = () => (this.get(key).onsuccess = spin);
        IDBCursor.prototype.continue = spin;
        document.title = "half-way";
    };
}"""


def is_format_1_whole(club):
    assert club.go("flood/step3").code == "SIZE = 5\n"
    assert club.marks == {} and "work/first/tick/flood/step2" in club.stored
    assert club.go("tiles").code == FORMAT_1["code/tiles.py"]["text"]
    assert club.download_file("scores/best.txt")[1] == b"42"


def test_format_1_opens_whole_and_asks_nothing(visit):
    club = visit().plant(1, FORMAT_1)
    is_format_1_whole(club)
    assert club.finish() == ("42\n", "")
    assert club.page.is_visible("#reminder")  # It has never been in a zip.


def test_format_1_survives_a_tab_that_closes_during_the_upgrade(visit):
    club = visit(python=False).plant(1, FORMAT_1)
    doomed = club.page.context.new_page()
    doomed.add_init_script(HALF_WAY)
    doomed.goto(f"{club.root}playground.html")
    doomed.wait_for_function("document.title == 'half-way'")
    doomed.close()
    assert club.stored == FORMAT_1
    is_format_1_whole(club)


def test_an_upgrade_that_does_not_fit_leaves_format_1_alone(visit):
    full = (
        "IDBCursor.prototype.continue = function () { this.source.transaction.abort() }"
    )
    club = visit(python=False, script=full).plant(1, FORMAT_1).go("tiles")
    club.see("#trouble", "left it alone")
    club.write("x = 1")
    assert club.stored == FORMAT_1


def test_format_2_opens_whole(visit):
    club = visit().plant(2, FORMAT_2).go().sit("Pupil One")
    assert club.page.url.endswith("#flood/step3")
    assert club.code == "a = 3"
    assert club.marks == {}  # Those steps are from an earlier course.
    assert set(archive.unpack(club.download()[1]).ticks) == {
        "flood/step2",
        "flood/step4",
    }
    assert club.bring_back("flood/step2").code == "a = 2"
    assert club.bring_back("1970").code == "a = 1"
    assert club.go("files/basics.py").code == "b = 1"
    assert club.download_file("best.txt")[1] == b"42"


def test_format_3_opens_whole(visit):
    club = visit(python=False).plant(3, FORMAT_3).go().sit("Pupil One")
    saved = archive.unpack(club.download()[1])
    assert (saved.ids, saved.history["gone.py"]) == (["i1"], ["0123456789abcdef", ""])
    assert club.bring_back("me.png: From a zip").download_file("me.png")[1] == b"42"


def test_code_that_is_typed_over_is_under_earlier_with_what_sets_it_apart(visit):
    club = visit("tiles", python=False)
    club.write(mine := course.script("tiles").replace("ROWS = 4", "ROWS = 7"))
    club.write(course.script("tiles")[:200])
    club.write(course.script("tiles"))
    club.page.click("#earlier")
    assert club.page.inner_text(".excerpt >> nth=-1").split()[1:] == ["ROWS", "=", "7"]
    assert axe(club.page) == []
    club.keys("Escape")
    assert club.bring_back("Before you typed over it").code == mine


def test_a_connection_that_is_cut_is_opened_again(visit):
    spy = """{
        const real = IDBDatabase.prototype.transaction;
        IDBDatabase.prototype.transaction = function (...given) {
            if (this.name === "turtleclub") window.database = this;
            return real.apply(this, given);
        };
    }"""
    club = visit("tiles", python=False, script=spy)
    for text in "one = 1", "two = 2":
        club.page.evaluate("database.close()")
        club.write(text)
        club.saved()
    club.reload()
    assert club.code == "two = 2"


def test_a_newer_format_is_left_alone(visit):
    club = visit(python=False).plant(4, FORMAT_2).go("tiles")
    club.see("#trouble", "newer playground")
    club.write("x = 1")
    assert club.stored == FORMAT_2


def test_the_browser_is_asked_to_keep_work_once_there_is_some(visit):
    count = "asked = 0; StorageManager.prototype.persist = async () => ++asked"
    club = visit("tiles/step3", python=False, script=count)
    assert club.page.evaluate("asked") == 0
    club.write("x = 1")
    club.write("x = 2")
    assert club.page.evaluate("asked") == 1


def test_work_that_has_been_in_no_zip_for_half_an_hour_is_pointed_out(visit):
    club = visit(python=False)
    club.page.clock.install()
    club.reload()

    def is_shown_after(minutes):
        for _ in range(minutes // 8):
            club.page.clock.fast_forward("08:00")
            club.keys("Shift")
        return club.page.is_visible("#reminder")

    assert not is_shown_after(32)  # There is no work yet.
    club.sit("Pupil One").write("x = 1")
    assert [is_shown_after(24), is_shown_after(8)] == [False, True]
    club.page.click("#later")
    assert [is_shown_after(24), is_shown_after(8)] == [False, True]
    club.download("#save-now")
    assert not is_shown_after(32)


def test_typing_survives_a_crash_of_the_whole_browser(browser, site, tmp_path):
    def start():
        session = browser.new_browser_cdp_session()
        program = os.readlink(f"/proc/{process_id(session)}/exe")
        context = browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=program, args=QUIET
        )
        return Playground(context.new_page(), site.as_uri() + "/").go("flood")

    def process_id(session):
        found = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return next(each["id"] for each in found if each["type"] == "browser")

    club = start()
    club.write("kept = ")
    club.page.keyboard.type("123")
    club.saved()
    own = club.page.context.browser
    os.kill(process_id(own.new_browser_cdp_session()), signal.SIGKILL)
    club.page.context.close()
    club = start()
    assert club.code == "kept = 123"
    club.page.context.close()


@pytest.mark.parametrize("scheme", ["http", "file"])
def test_a_second_tab_follows_the_first(visit, site, server, scheme):
    root = server[0] if scheme == "http" else site.as_uri() + "/"
    first = visit("tiles", root, python=False)
    second = visit("tiles", root, beside=first)
    first.write("one = 1\n")
    second.see(".cm-content", "one = 1")
    second.write("two = 2\n")
    first.see(".cm-content", "two = 2")
    assert [key for key in first.stored if "/earlier/" in key] == []


def test_when_two_tabs_write_at_once_both_texts_are_kept(visit):
    deaf = "BroadcastChannel.prototype.postMessage = () => {}"
    first = visit("tiles", python=False, script=deaf)
    second = visit("tiles", beside=first)
    first.write("one = 1")
    first.saved()
    second.write("two = 2")
    second.see("#notice", "under Earlier")
    second.saved()
    first.reload()
    assert first.code == "two = 2"
    assert first.bring_back().code == "one = 1"


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("IDBFactory.prototype.open = () => { throw new DOMException() }", "will not"),
        (
            "IDBObjectStore.prototype.put = function () { this.transaction.abort() }",
            "full",
        ),
    ],
    ids=["refused", "full"],
)
def test_the_page_says_when_it_cannot_save(visit, script, says):
    club = visit("tiles", python=False, script=script)
    club.write("mine = 1")
    assert "Save my work" in club.see("#trouble", says)
    assert club.page.text_content("#saved") == "Not saved"
    club.page.click("#who")
    club.enter("Pupil One").answer("Yes, it is mine").sit("Pupil Two").sit("Pupil One")
    assert ZipFile(BytesIO(club.download()[1])).read("tiles.py") == b"mine = 1"
    with club.page.expect_event("dialog") as leaving:
        club.page.close(run_before_unload=True)
    assert leaving.value.type == "beforeunload"
    leaving.value.accept()
