"""Python's start: the first one, from the cache, and when it goes wrong."""

import re

import pytest

from support.desktop import until
from support.playground import CACHED

RANDOM = "import random\nprint(random.random())"
# `change` gets what the cache holds.
SPOIL = """async () => {
    const {target: {result: database}} = await new Promise(
        (resolve) => (indexedDB.open("turtleclub-cache").onsuccess = resolve));
    const table = () => database.transaction("start", "readwrite").objectStore("start");
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    const kept = (await done(table().get("python"))).target.result;
    CHANGE;
    await done(table().put(kept, "python"));
    database.close();
}"""
FLIP = """const bytes = new Uint8Array(await kept.files.pages.arrayBuffer());
bytes[bytes.length >> 1] ^= 128;
kept.files.pages = new Blob([bytes])"""
# The disk is full for as long as the cache is on it.
CROWDED = """{
    const {put} = IDBObjectStore.prototype, {deleteDatabase} = IDBFactory.prototype;
    IDBObjectStore.prototype.put = function (...values) {
        return window.full ? this.transaction.abort() : put.apply(this, values);
    };
    IDBFactory.prototype.deleteDatabase = function (name) {
        window.full = false;
        return deleteDatabase.call(this, name);
    };
}"""
NO_MEMORY = """{
    const fault = `{
        const real = WebAssembly.instantiate;
        WebAssembly.instantiate = (module, imports) =>
            imports?.env ? Promise.reject(new RangeError()) : real(module, imports);
    };`;
    window.Worker = class extends Worker {
        constructor(address, how) {
            super(address.replace(",", "," + encodeURIComponent(fault)), how);
        }
    };
}"""


def cached(club):
    return until(lambda: club.page.evaluate(CACHED))


def downloads(club):
    """Start again. Return whether Python's files were loaded for it."""
    club.reload()
    club.ready()
    names = "performance.getEntriesByType('resource').map(({name}) => name)"
    return any("/pyodide" in name for name in club.page.evaluate(names))


@pytest.fixture
def known(club):
    cached(club)
    return club


def test_a_return_visit_loads_nothing_and_has_its_own_random_numbers(known):
    numbers = set()
    for _ in range(2):
        assert not downloads(known)
        assert known.page.locator("#loading.slow").count() == 0
        numbers.add(float(known.finish(RANDOM)[0]))
    assert len(numbers) == 2
    late = "import fractions\nprint(fractions.Fraction(2, 4))"
    assert known.finish(late) == ("1/2\n", "")


@pytest.mark.parametrize(
    "change",
    [FLIP, "delete kept.files.layout", "kept.stamp = kept.stamp.replace('-', '-0')"],
    ids=["one bit", "a file gone", "another site's"],
)
def test_a_cache_that_is_damaged_or_old_costs_only_time(known, change):
    known.write("print('mine')")
    known.page.evaluate(SPOIL.replace("CHANGE", change))
    assert downloads(known)
    assert known.finish() == ("mine\n", "")
    cached(known)
    assert not downloads(known)


def test_the_cache_makes_way_for_work(known):
    known.page.evaluate(CROWDED + ";window.full = true")
    known.write("mine = 1")
    known.saved()
    assert known.page.evaluate(CACHED) is None
    assert downloads(known) and known.code == "mine = 1"


@pytest.mark.parametrize(
    "how",
    [
        {"python": False},
        {"script": "delete window.WebAssembly"},
        {"script": "delete window.DecompressionStream"},
        {"script": "window.Worker = function () { throw new Error('blocked') }"},
        {"script": NO_MEMORY},
    ],
    ids=["no download", "no WebAssembly", "old browser", "no worker", "no memory"],
)
def test_without_python_run_check_and_open_say_so(visit, how):
    club = visit("tiles", **how)
    assert "Python did not start" in club.check()
    assert "Python did not start" in club.finish()[1]
    assert "Reload the page" in club.page.inner_text("#loading")
    club.open("a.py", b"a = 1")
    assert "Python did not start" in club.see("#messages", "I cannot open a.py")


def test_a_page_whose_own_script_fails_says_so(visit):
    club = visit(python=False)
    club.page.route("**/main*.js", lambda route: route.fulfill(body=""))
    club.page.reload()
    assert "try a newer browser" in club.page.inner_text("#trouble")


def test_loading_shows_progress_and_a_failure_says_what_to_do(visit):
    club, held = visit(python=False), []
    club.see("#loading", "Reload the page")
    club.page.context.unroute_all()
    club.page.route("**/playground/club*", lambda route: held.append(route))
    club.reload()
    club.page.wait_for_function("document.getElementById('progress').value > 0.5")
    assert "%" in club.page.inner_text("#loading")
    club.write("print('early')")
    club.page.click("#run")  # It runs as soon as Python is there.
    for route in held:
        route.continue_()
    club.see("#printed", "early")


def test_a_lesson_loads_python_while_the_pupil_reads(browser, site, server):
    root, asked = server
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        asked.clear()
        page.goto(f"{root}tiles/build.html")
        names = [path.name for path in site.glob("playground/*")]
        wanted = sum(not re.search("-(de|hu|zh)-", name) for name in names)
        page.wait_for_function(
            "(count) => performance.getEntriesByType('resource')"
            ".filter((each) => each.name.includes('/playground/')).length == count",
            arg=wanted,
            timeout=120_000,
        )
        page.get_by_role("link", name="Try it").first.click()
        page.wait_for_selector("#loading:has-text('Starting')", timeout=120_000)
    assert len([path for path, _ in asked if "/playground/" in path]) == wanted
    assert [path for path, status in asked if status >= 400] == []
