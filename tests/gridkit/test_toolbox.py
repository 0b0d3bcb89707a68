"""The toolbox page lists all that is public, and gridkit keeps out of scripts."""

import importlib
import re

from gridkit.ui.state import State, state
from support.playing import start
from turtleclub import course, places
from turtleclub.paper import Paper

GRIDKIT = places.GAMES / "gridkit"
PUBLIC = ["buttons", "hints", "menu", "picture", "settings", "sound", "window"]


def test_the_page_lists_every_public_call_and_no_other():
    Paper()
    modules = {path.stem for path in GRIDKIT.glob("[!_]*.py")}
    assert modules == {*PUBLIC, "grid"}
    calls = {
        f"{module}.{name}"
        for module in PUBLIC
        for name in importlib.import_module(f"gridkit.{module}").__all__
    }
    pattern = rf"\b(?:{'|'.join(PUBLIC)})\.\w+(?=\()"
    page = (places.LESSONS / "toolbox.md").read_text("utf-8")
    assert set(re.findall(pattern, page)) == calls
    for game in course.GAMES:
        assert set(re.findall(pattern, course.script(game))) <= calls


def test_it_never_looks_into_a_script():
    for path in GRIDKIT.rglob("*.py"):
        prying = "__globals__|__code__|_getframe|__main__|import inspect"
        names = "|".join(f'"{game}"' for game in course.GAMES)
        found = re.findall(f"{prying}|{names}", path.read_text("utf-8"))
        assert not found, path


def test_all_that_it_remembers_is_in_one_object_that_each_run_makes_afresh():
    paper = start("tiles", LANGUAGE="de", PICTURE="cat.png", SHUFFLES=5)
    paper.press("Tipp")
    assert state.panel and state.words and state.pictures and state.plan
    Paper()
    assert vars(state) == vars(State())
    for path in GRIDKIT.rglob("*.py"):
        assert not re.search(r"(?m)^ +global ", path.read_text("utf-8")), path
