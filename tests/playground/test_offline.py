"""The service worker. A browser treats 127.0.0.1 as it does https."""

import re
import shutil

import pytest

from support.desktop import until
from support.playground import Playground, serve
from turtleclub import course
from turtleclub.builders.site import bundle, folder

COPIES = "caches.keys()"
PICTURES = "[...document.images].every((picture) => picture.naturalWidth)"
SPOIL = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    for (const request of await cache.keys()) {
        if (request.url.includes("/flood/")) await cache.delete(request);
        if (request.url.includes("/main-")) {
            await cache.put(request, new Response("x", await cache.match(request)));
        }
    }
}"""
WHOLE = """async (count) => {
    const keys = await (await caches.open((await caches.keys())[0])).keys();
    const main = await caches.match(keys.find(({url}) => url.includes("/main-")));
    return keys.length === count && (await main.text()).length > 1;
}"""


@pytest.fixture
def context(browser):
    with browser.new_context(locale="en") as made:
        yield made


def load(context, root, page):
    club = Playground(context.new_page(), root)
    club.page.goto(root + page)
    until(lambda: club.page.evaluate("!!navigator.serviceWorker.controller"), 120)
    return club


def test_after_one_lesson_page_the_site_works_with_the_network_gone(context, site):
    with serve(site) as (root, _):
        club = load(context, root, "tiles/build.html")
    context.new_cdp_session(club.page).send("Network.clearBrowserCache")
    club.page.goto(root)
    club.see(".start a", "Start here")
    club.page.goto(f"{root}flood/index.html")
    assert club.page.evaluate(PICTURES) and club.page.locator("main img").count()
    step = course.steps("flood")[0]
    assert club.go("flood/step1").check(course.finished_code(step)).startswith("Done")
    assert club.faults == []


def test_a_damaged_copy_is_mended_and_a_changed_site_drops_it(context, site, tmp_path):
    site = shutil.copytree(site, tmp_path / "club")
    others = "offline.js|(de|hu|zh)/|.*-(de|hu|zh)-"
    names = [name for name in folder.check(site) if not re.match(others, name)]
    files = {name: (site / name).read_bytes() for name in names}
    with serve(site) as (root, _):
        club = load(context, root, "playground.html")
        (before,) = club.page.evaluate(COPIES)
        club.page.evaluate(SPOIL)
        context.new_cdp_session(club.page).send("Network.clearBrowserCache")
        assert club.go("tiles").page.reload() and club.finish("print(1)")[0] == "1\n"
        until(lambda: club.page.evaluate(WHOLE, len(files)))

        files["glossary.html"] = b"<p>New words"
        del files["toolbox.html"]
        folder.fill(site, files | bundle.service_worker(files, {}))
        club.page.goto(f"{root}index.html")
        until(lambda: before not in club.page.evaluate(COPIES), 120)
        assert len(club.page.evaluate(COPIES)) == 1
    context.new_cdp_session(club.page).send("Network.clearBrowserCache")
    club.page.goto(f"{root}glossary.html")
    assert club.page.inner_text("p") == "New words"
    assert not club.page.evaluate("caches.match('toolbox.html').then(Boolean)")
