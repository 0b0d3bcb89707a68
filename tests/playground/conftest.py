import shutil
from contextlib import ExitStack

import pytest

from support.browser import browser  # noqa: F401
from support.computer import Computer
from support.playground import Playground, serve
from turtleclub.cli import main

LAPTOP = {"viewport": {"width": 1366, "height": 768}, "locale": "en-GB"}
LAPTOP["service_workers"] = "block"  # Or each test would copy the whole site.


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("npm is not on the PATH")
    folder = tmp_path_factory.mktemp("served") / "club"
    assert main(["site", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def server(browser, site):  # noqa: F811
    with serve(site) as found:
        yield found


def visits(chromium, address):
    """Yield a function that opens the playground in a browser with no past."""
    opened = []
    with ExitStack() as contexts:

        def visit(place="", root=address, python=True, script="", beside=None, **how):
            """Without `python`, its files never arrive, which makes a test quick."""
            if beside:
                context = beside.page.context
            else:
                context = contexts.enter_context(chromium.new_context(**LAPTOP | how))
                context.add_init_script(script or ";")
                if not python:
                    context.route(
                        "**/playground/{py,club,worker}*", lambda r: r.abort()
                    )
            opened.append(Playground(context.new_page(), root))
            return opened[-1].go(place)

        yield visit
    assert [fault for each in opened for fault in each.faults] == []


@pytest.fixture
def visit(browser, server):  # noqa: F811
    yield from visits(browser, server[0])


@pytest.fixture(scope="module")
def stay(browser, server):  # noqa: F811
    """Like visit, for a page that the tests of a module share."""
    yield from visits(browser, server[0])


@pytest.fixture(scope="module")
def club(stay):
    return stay("tiles").ready()


@pytest.fixture(scope="module")
def computers(browser):  # noqa: F811
    if not shutil.which("npm"):
        pytest.skip("npm is not on the PATH")
    with browser.new_context() as first, browser.new_context() as second:
        yield Computer(first), Computer(second)
