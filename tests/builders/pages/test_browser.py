"""The pack's pages in Chromium, opened from a folder: on screen and on paper."""

import re
import shutil

import pytest

from support.browser import axe, browser, page  # noqa: F401
from support.printing import printed
from turtleclub import course

# ruff: noqa: F811
PHONE, PROJECTOR = {"width": 360, "height": 640}, {"width": 1920, "height": 1080}


def test_each_page_loads_from_the_folder_alone_and_fits_a_phone(top, page):
    asked, faults = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("requestfailed", lambda request: faults.append(request.failure))
    page.on("pageerror", lambda error: faults.append(error))
    page.set_viewport_size(PHONE)
    paths = sorted({*top.rglob("*.html")} - {*top.glob("checker/**/*.html")})
    for path in paths:
        page.goto(path.as_uri())
        assert page.evaluate("[...document.images].every(each => each.naturalWidth)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
    assert len(asked) > len(paths) > 25
    assert set(faults) <= {"net::ERR_ABORTED"}  # The tab's icon, if we move on fast.
    assert all(url.startswith(top.as_uri() + "/") for url in asked)


@pytest.mark.parametrize("folder", ["..", ".", *course.LESSONS])
def test_axe_finds_no_serious_fault(top, page, folder):
    paths = sorted((top / "lessons" / folder).resolve().glob("*.html"))
    assert paths
    for path in paths:
        page.set_viewport_size(PHONE if folder == "tiles" else PROJECTOR)
        page.goto(path.as_uri())
        page.evaluate(
            "document.querySelectorAll('details').forEach(d => d.open = true)"
        )
        # Contrast is slow to measure, and the lessons all have the same colors.
        contrast = folder not in course.GAMES[:2]
        assert axe(page, contrast=contrast) == [], path.name


def test_axe_would_find_one(page):
    page.set_content("<img src='data:,'>")
    assert any("image-alt" in fault for fault in axe(page))


def test_letters_grow_on_a_projector_and_code_fits(top, page):
    page.set_viewport_size(PROJECTOR)
    for game in course.GAMES:
        page.goto((top / f"lessons/{game}/build.html").as_uri())
        size = "code => parseFloat(getComputedStyle(code).fontSize)"
        assert page.locator("pre").first.evaluate(size) >= 22
        cut = "all => all.filter(pre => pre.scrollWidth > pre.clientWidth).length"
        assert page.locator("pre").evaluate_all(cut) == 0


def test_hints_open_one_at_a_time_even_without_javascript(top, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((top / "lessons/tiles/exercises.html").as_uri())
        hints, total = page.locator(".hint"), len(course.exercises("tiles"))
        for opened in range(3):
            assert page.locator(".hint:visible").count() == total + opened
            assert page.locator(".hint > :not(summary)").first.is_visible() == bool(
                opened
            )
            hints.nth(opened).locator("summary").press("Enter")
        assert page.locator(".hint[open]").count() == 3
        hints.first.locator("summary").click()
        assert page.locator(".hint:visible").count() == total


def test_copied_code_has_no_signs_and_keeps_its_blank_lines(top, page):
    page.goto((top / "lessons/snake/build.html").as_uri())
    page.locator("details").evaluate_all("all => all.map(it => it.open = true)")
    copy = """all => all.map(pre => {
        getSelection().selectAllChildren(pre);
        return getSelection().toString();
    })"""
    copied = page.locator("pre.new").evaluate_all(copy)
    made = [e.new for step in course.steps("snake") for e in course.solution(step)]
    assert [c.rstrip("\n") for c in copied] == [c.rstrip("\n") for c in made if c]


def test_start_here_warns_only_inside_the_zip(top, page, tmp_path):
    page.goto((top / "START HERE.html").as_uri())
    warning = page.get_by_text("This page is still inside the zip")
    assert warning.is_hidden()
    for link in page.locator("a").evaluate_all("all => all.map(a => a.href)"):
        page.goto(link)
        assert page.locator("h1").count() == 1
    shutil.copy(top / "START HERE.html", tmp_path)
    page.goto((tmp_path / "START HERE.html").as_uri())
    assert warning.is_visible()


def test_hints_are_printed_only_if_opened_or_asked_for(top, page):
    page.goto((top / "lessons/tiles/exercises.html").as_uri())
    page.locator(".hint summary").first.click()
    text = "".join(printed(page))
    assert re.findall(r"Hint \d", text) == ["Hint 1"]
    assert not re.search("On this page|Previous|Print with", text)
    page.evaluate("print = () => {}; 0")  # There is no dialog without a screen.
    page.get_by_role("button", name="Print with the hints").click()
    assert "".join(printed(page)).count("Hint 3") == len(course.exercises("tiles"))
    assert page.locator(".hint[open]").count() == 1


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_printed_lesson_loses_no_code(top, page, paper):
    page.goto((top / "lessons/tictactoe/script.html").as_uri())
    text = re.sub(r"[\s\d]", "", "".join(printed(page, paper)))
    assert re.sub(r"[\s\d]", "", course.script("tictactoe")) in text


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", ["worksheet", "rubric"])
def test_a_sheet_of_the_project_fits_on_one_side(top, page, name, paper):
    page.goto((top / f"lessons/project/{name}.html").as_uri())
    sides = printed(page, paper)
    assert len(sides) == 1 and "Name" in sides[0]
