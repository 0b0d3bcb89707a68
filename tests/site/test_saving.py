"""A pupil's work is never lost, and never replaced without a question."""

import os
import signal

import pytest

from support.browser import QUIET
from support.playground import Playground
from turtleclub import course

# Format 1, as pupils' browsers hold it. Never change this: add the next format.
FORMAT_1 = {
    "code/tiles.py": {"text": "print(open('scores/best.txt').read())  # Zoë\n"},
    "code/my_flood.py": {"text": "SIZE = 5\n", "step": 3},
    "done/flood/step2": True,
    "file/scores/best.txt": "NDI=",
}
PLANT = """([version, values]) => new Promise((resolve) => {
    const request = indexedDB.open("turtleclub", version);
    request.onupgradeneeded = () => {
        const table = request.result.createObjectStore("work");
        for (const key in values) table.put(values[key], key);
    };
    request.onsuccess = () => resolve(request.result.close());
})"""
READ = """() => new Promise((resolve) => {
    indexedDB.open("turtleclub").onsuccess = ({target}) => {
        const table = target.result.transaction("work").objectStore("work");
        const keys = table.getAllKeys();
        table.getAll().onsuccess = ({target}) => resolve(
            Object.fromEntries(keys.result.map((key, at) => [key, target.result[at]])));
    };
})"""


def planted(visit, version, **how):
    club = visit(**how)
    club.page.goto(f"{club.root}licenses.txt")
    club.page.evaluate("void indexedDB.deleteDatabase('turtleclub')")
    club.page.evaluate(PLANT, [version, FORMAT_1])
    return club


def test_format_1_opens_whole(visit):
    club = planted(visit, 1)
    assert club.go("flood/step3").code == "SIZE = 5\n"
    assert club.page.text_content("#tasks [value=step2]").startswith("✓")
    assert club.go("tiles").code == FORMAT_1["code/tiles.py"]["text"]
    assert club.finish() == ("42\n", "")
    assert club.page.evaluate(READ) == FORMAT_1


def test_a_newer_format_is_left_alone(visit):
    club = planted(visit, 2, python=False).go("tiles")
    club.see("#trouble", "newer playground")
    club.write("x = 1")
    assert club.page.evaluate(READ) == FORMAT_1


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
    assert first.page.is_hidden("#files")


def test_when_two_tabs_write_at_once_both_texts_are_kept(visit):
    deaf = "BroadcastChannel.prototype.postMessage = () => {}"
    first = visit("tiles", python=False, script=deaf)
    second = visit("tiles", beside=first)
    first.write("one = 1")
    first.saved()
    second.write("two = 2")
    second.see("#messages", "tiles_2.py")
    first.reload()
    first.page.click("#files")
    assert first.download("[aria-label='Download tiles_2.py']")[1] == b"one = 1"
    first.keys("Escape")
    assert first.code == "two = 2"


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
    assert "Download" in club.see("#trouble", says)
    assert club.page.text_content("#saved") == "Not saved"
    assert club.go("flood").go("tiles").download()[1] == b"mine = 1"
    with club.page.expect_event("dialog") as leaving:
        club.page.close(run_before_unload=True)
    assert leaving.value.type == "beforeunload"
    leaving.value.accept()


def test_reset_asks_first_and_can_be_undone(visit):
    club = visit("tiles", python=False)
    club.write("mine = 1")
    club.page.click("#reset")
    club.keys("Enter")  # The safe answer has the focus.
    assert club.settle().code == "mine = 1"
    club.page.click("#reset")
    club.answer("Reset")
    assert club.code == course.script("tiles")
    club.keys("Control+z")
    club.reload()
    assert club.code == "mine = 1"


def test_try_it_opens_the_right_code_for_each_task(visit):
    club = visit(python=False)
    for game in course.GAMES:
        for task in course.steps(game) + course.exercises(game):
            club.go(f"{game}/{task.name}")
            assert task.title in club.page.text_content("#task-title")
            assert club.code == course.start_code(task), task.name
    assert "do not know that link" in club.go("tiles/nothing").page.inner_text(
        "#messages"
    )


def test_exercises_share_a_file_but_rule_changes_and_bug_hunts_do_not(visit):
    club = visit("flood", python=False)
    club.write("mine = 1")
    for task in course.exercises("flood"):
        expected = "mine = 1" if task.kind == "exercise" else course.start_code(task)
        assert club.go(f"flood/{task.name}").code == expected
        assert club.page.text_content("#file-name") == task.file_name


def test_steps_keep_the_pupils_code_and_a_jump_asks(visit):
    steps = course.steps("tiles")
    club = visit("tiles/step2", python=False)
    club.write("mine = 1")
    for number in 3, 1, 4:  # On, back to read something, and on again.
        assert club.go(f"tiles/step{number}").code == "mine = 1"
        assert club.page.is_hidden("#question")
    club.go("tiles/step6").answer("Keep my code")
    assert club.code == "mine = 1"
    club.go("tiles/step1").page.click("#reset")
    club.answer("Reset")
    club.write("mine = 2")
    club.go("tiles/step3").answer("Replace my code")
    assert club.code == course.start_code(steps[2])
    # Nothing has been typed since, so there is nothing to ask about.
    assert club.go("tiles/step6").code == course.start_code(steps[5])
