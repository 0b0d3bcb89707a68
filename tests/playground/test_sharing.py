"""The Share button, and the page that a link opens."""

import base64
import io
import json
import zipfile
import zlib
from pathlib import Path

import pytest

from support.browser import axe
from support.desktop import screen  # noqa: F401
from support.engines import ENGINES, sitting
from support.playground import Playground, serve
from turtleclub import course

VERSION_1 = "1.eJwrKMrMK9Ew1AQADhUCsA.z"  # print(1). It must always open.
CATCH = course.finished_code(course.find("project", "catch"))
PHONE = {
    "viewport": {"width": 390, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}
# It tries each way out that a worker has, and prints what storage it could open.
NOSY = """import js, os, json
def tries(code):
    try:
        return js.eval(code)
    except Exception:
        return "refused"
for address in ADDRESSES:
    for way in [
        "{const x = new XMLHttpRequest(); x.open('GET', %s, false); x.send()}",
        "WorkerGlobalScope.prototype.fetch.call(self, %s).catch(() => {})",
        "import(%s).catch(() => {})",
        "importScripts(%s)",
        "new EventSource(%s)",
        "new WebSocket(%s.replace('http', 'ws'))",
        "new FontFace('a', `url(${%s})`).load().catch(() => {})",
        "new Worker('data:text/javascript,import(' + JSON.stringify(%s) + ')')",
    ]:
        tries(way % json.dumps(address))
    window = {"size": [9, 9], "title": "", "background": f"url({address})"}
    js.postMessage(json.dumps({"type": "frame", "job": 1, "window": window}))
open("mine.py", "w").write("spoilt")
print(tries("indexedDB.open('turtleclub')"), tries("origin"), sorted(os.listdir()))
"""


def fragment(code):
    packed = zlib.compress(code if isinstance(code, bytes) else code.encode())
    return f"1.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}.z"


def follow(pupil, fragment):
    """Open a link in another tab of this browser."""
    other = Playground(pupil.page.context.new_page(), pupil.root)
    other.page.goto(f"{pupil.root}play.html#{fragment}")
    return other


def share(pupil):
    pupil.page.click("#share")
    pupil.page.wait_for_selector("#take-home:enabled")
    return pupil.page.input_value("#link"), pupil.page.inner_text("#sharing")


def test_one_press_makes_a_link_and_a_zip(visit):
    pupil = visit("project/catch").ready().sit("Pupil One")
    pupil.write(CATCH + "# äöü 贪吃蛇")
    link, said = share(pupil)
    version, packed, end = link.removeprefix(f"{pupil.root}play.html#").split(".")
    assert zlib.decompress(base64.urlsafe_b64decode(packed + "==")).decode() == (
        CATCH + "# äöü 贪吃蛇"
    )
    assert (version, end) == ("1", "z") and "only on this computer" in said
    assert not any(words in said for words in ("Classroom", "needs", "Your name"))
    assert axe(pupil.page) == []
    name, data = pupil.download("#take-home")
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert name == "project_catch.zip" and len(data) < 100_000
    for file in "project_catch.py", "gridkit/sound.py", "freegames/LICENSE.txt":
        assert f"project_catch/{file}" in names


def test_it_says_what_is_wrong_with_a_link(visit):
    pupil = visit("tiles").ready().sit("Pupil One")
    mine = Path(__file__).parents[1] / "lessons" / "answers" / "mine.png"
    pupil.open("dog.png", mine.read_bytes(), "image/png")
    pupil.see("#messages", "dog.png")
    code = course.script("tiles").replace("PICTURE = None", 'PICTURE = "dog.png"')
    pupil.write("# By Pupil One\n" + code)
    _, said = share(pupil)
    for words in "takes only 2024", "needs dog.png", "Your name is in line 1":
        assert words in said
    data = pupil.download("#take-home")[1]
    assert zipfile.ZipFile(io.BytesIO(data)).read("tiles/dog.png") == mine.read_bytes()


def test_a_link_plays_by_touch_once_play_is_pressed(visit):
    code = CATCH.replace("def steer(way):\n", "def steer(way):\n    print(way)\n")
    player = follow(visit(**PHONE), fragment(f"print('Began')\n{code}"))
    player.page.wait_for_selector("#start")
    player.page.wait_for_timeout(4000)
    assert player.page.text_content("#printed") == "" and axe(player.page) == []
    player.page.tap("#start")
    player.shows("Score: 0")
    player.page.tap("[aria-label='Key Left']")
    assert player.see("#printed", "-1") == "Began\n-1\n"
    assert player.page.locator("#screen").bounding_box()["width"] == 390
    assert player.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert player.faults == []


def test_making_it_ones_own_asks_and_overwrites_nothing(visit):
    pupil = visit("files/shared_game.py").ready()
    pupil.write("mine = 1")
    pupil.saved()
    player = follow(pupil, VERSION_1)
    player.page.click("#look")
    assert player.page.text_content("#source-code") == "print(1)"
    player.page.click("#adopt")
    player.see("#question", "Add this game")
    assert "print(1)" not in json.dumps(pupil.stored)
    player.answer("Add it").see("#file-name", "shared_game_2.py")
    assert (player.code, pupil.code) == ("print(1)", "mine = 1")
    assert player.page.text_content("#printed") == ""


@pytest.mark.parametrize(
    "text, words",
    [
        ("", "no game in this link"),
        (fragment(CATCH)[:-40], "damaged"),
        (fragment(CATCH)[:99] + "AAAA" + fragment(CATCH)[103:], "damaged"),
        (fragment(b"\xff\xfe"), "damaged"),
        ("2.abc.z", "newer Turtle Club"),
        ("1." + "A" * 100_000 + ".z", "too big"),
        (fragment(bytes(60_000_000)), "too big"),
    ],
    ids=range(7),
)
def test_a_bad_link_is_refused_with_no_python(visit, text, words):
    player = follow(visit(python=False), text)
    assert player.see("#news", words) and player.page.is_hidden("#start")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_link_reaches_no_work_and_no_server(engine, site, screen, tmp_path):  # noqa: F811
    with (
        serve(site) as (root, asked),
        serve(site) as (other, asked_there),
        sitting(engine, tmp_path, screen, root) as pupil,
    ):
        pupil.go("files/mine.py")
        pupil.write("secret = 1")
        pupil.see("#saved", "Saved in")
        code = NOSY.replace("ADDRESSES", repr([f"{root}leak", f"{other}leak"]))
        pupil.driver.get(f"{root}play.html#{fragment(code)}")
        pupil.see("#welcome:not([hidden])")
        pupil.find("#start").click()
        assert pupil.see("#printed", "[") == "refused null ['cat.png', 'mine.py']\n"
        pupil.see("#news", "ended")
        pupil.go("files/mine.py")
        pupil.see(".cm-content", "secret = 1")
    assert asked_there == [] and not [path for path, _ in asked if "leak" in path]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_link_plays_from_a_folder_too(engine, site, screen, tmp_path):  # noqa: F811
    with sitting(engine, tmp_path, screen, "") as pupil:
        pupil.driver.get(f"{site.as_uri()}/play.html#{fragment(CATCH)}")
        pupil.see("#welcome:not([hidden])")
        pupil.find("#start").click()
        assert pupil.see("#screen", "Score: 0")


def test_a_briefs_milestones_are_checked_together_and_it_ends(visit):
    pupil = visit("project/catch-end").ready()
    said = pupil.check(CATCH.replace("Game over", "Oh"))
    assert "Not yet" in said and "finished" not in said and len(pupil.marks) == 3
    said = pupil.check(CATCH)
    assert "Your project is finished!" in said and "Save my work" in said
    pupil.go("project/lights-win")
    assert "Next:" not in pupil.page.inner_text("#task-text")
