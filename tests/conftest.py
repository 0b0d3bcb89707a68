import os

import pytest
from hypothesis import settings

from turtleclub.paper import player

player.install()  # Before any test's import can load the real turtle.

os.environ["LANGUAGE"] = "en"  # Whatever the person who runs the tests speaks.
pytest.register_assert_rewrite("support.term")
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """The report remembers nothing in the home of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TURTLECLUB_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that needs another program gets the marker for it."""
    for item in items:
        if "browser" in item.fixturenames or item.path.parent.name == "playground":
            item.add_marker("browser")
        elif "screen" in item.fixturenames:
            item.add_marker("window")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report
