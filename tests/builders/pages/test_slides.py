"""Each period's slides, opened from a folder: on a projector and on paper."""

import re

import pytest

from support.browser import axe, browser, page  # noqa: F401
from support.printing import printed
from turtleclub import course

# ruff: noqa: F811
DECKS = [
    f"{lesson}/slides-{period.number}"
    for lesson in course.LESSONS
    for period in course.lesson(lesson).periods
]
FAULTS = """() => {
    const slides = [...document.querySelectorAll(".slide")];
    slides.forEach(slide => slide.parentElement.classList.add("shown"));
    const size = it => parseFloat(getComputedStyle(it).fontSize);
    return slides.flatMap((slide, at) => {
        const last = slide.lastChild;
        const shown = [...slide.querySelectorAll("*")]
            .filter(it => it.checkVisibility() && it.textContent.trim());
        return Object.entries({
            "too high": slide.scrollHeight > slide.clientHeight,
            "too wide": slide.scrollWidth > slide.clientWidth,
            "small text": shown.some(it => size(it) < 22),
            "wrapped code": shown.some(it => it.matches(".line")
                && it.offsetHeight > 2 * size(it)),
            "stranded": last.matches("h2, h3") || last.matches("p:not(.note)")
                && last.innerText.endsWith(":"),
            "gives away": slide.querySelector(".predict") && slide.querySelector("img"),
            "refers to a page": /this page/i.test(slide.innerText),
            "split question": slide.querySelector(".choices")
                && !slide.querySelector("pre"),
        }).filter(([, found]) => found).map(([fault]) => `${at + 1}: ${fault}`);
    });
}"""
WRITTEN = """html => {
    const words = root => [...root.querySelectorAll(".line, p, li, td")]
        .map(it => it.textContent.trim()).sort();
    const source = new DOMParser().parseFromString(html, "text/html");
    return [words(source), words(document)];
}"""


def show(page, top, deck):
    page.goto((top / f"lessons/{deck}.html").as_uri())
    return page.locator(".slide").count()


@pytest.mark.parametrize("deck", DECKS)
def test_each_slide_can_be_read_from_the_back_and_nothing_is_lost(top, page, deck):
    count = show(page, top, deck)
    headings = page.locator(".slide > h2").all_text_contents()
    assert re.fullmatch(r"Period \d starter", headings[0])
    assert re.fullmatch(r"Period \d exit", headings[-1])
    assert count <= 10
    assert page.evaluate(FAULTS) == []
    html = (top / f"lessons/{deck}.html").read_text("utf-8")
    written, shown = page.evaluate(WRITTEN, html)
    assert shown == written
    assert "Minutes" in page.locator(".notes").first.text_content()


def test_keys_and_buttons_turn_the_slides_and_notes_wait_to_be_asked(top, page):
    count = show(page, top, "project/slides-3")
    counter, notes = page.locator("#count"), page.locator(".notes:visible")
    for key, at in ("End", count), ("PageDown", count), ("Home", 1), ("Space", 2):
        page.keyboard.press(key)
        assert counter.inner_text() == f"{at} / {count}"
    page.reload()
    assert page.locator(".slide:visible h2").inner_text() == "Period 3 starter"
    assert notes.count() == 0
    page.get_by_role("button", name="Notes").click()
    assert "too soon" in notes.inner_text()
    assert notes.bounding_box()["y"] < page.viewport_size["height"] - 150
    for name, at in ("Next", 3), ("Back", 2):
        page.get_by_role("button", name=name).click()
        assert counter.inner_text() == f"{at} / {count}"
        assert notes.count() == 0
    page.locator("section").evaluate_all("all => all.map(s => s.className = 'shown')")
    assert axe(page) == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_slides_print_one_to_a_page_without_their_notes(top, page, paper):
    show(page, top, "flood/slides-1")
    page.get_by_role("button", name="Notes").click()
    headings = page.locator(".slide > h2").all_text_contents()
    sides = printed(page, paper, landscape=True)
    assert [side.strip().partition("\n")[0] for side in sides[1:]] == headings
    assert not re.search("Minutes|Answer|Notes", "".join(sides))
