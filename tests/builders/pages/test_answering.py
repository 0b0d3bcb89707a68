"""A pupil answers each kind of question by mouse, by touch and by keyboard."""

import pytest

from support.browser import axe, browser  # noqa: F401
from turtleclub import course
from turtleclub.course import questions

# ruff: noqa: F811
ASKED = questions.on(course.page("project", "questions"))
WAYS = {
    "mouse": lambda target: target.click(),
    "touch": lambda target: target.tap(),
    "keyboard": lambda target: target.press("Enter"),
}


@pytest.fixture(params=WAYS)
def sitting(request, top, browser):
    """The page, and the way in which this pupil presses things."""
    phone = {"has_touch": True, "viewport": {"width": 360, "height": 640}}
    with browser.new_context(**phone if request.param == "touch" else {}) as context:
        page = context.new_page()
        page.goto((top / "lessons/project/questions.html").as_uri())
        yield page, WAYS[request.param]


def test_each_choice_gets_its_own_reason(sitting):
    page, press = sitting
    assert {it.kind for it in ASKED if it.choices} == {"picture", "trace", "slip"}
    for question in ASKED:
        box = page.locator(".question", has_text=question.section.heading)
        said = []
        for at, choice in enumerate(question.choices):
            assert box.locator(".choice > p:visible").all_inner_texts() == said
            press(box.locator("summary").nth(at))
            verdict = "Yes!" if choice.right else "Not this one."
            said.append(f"{verdict} {choice.reason.replace('`', '')}")
        assert box.locator(".choice > p:visible").all_inner_texts() == said


def test_lines_are_put_in_order_and_each_wrong_order_is_explained(sitting):
    page, press = sitting
    (question,) = [it for it in ASKED if it.kind == "order"]
    lines, order = question.code.splitlines(), question.mixed
    check, verdict = page.get_by_text("Check the order"), page.get_by_role("status")
    while broken := question.broken(order):
        press(check)
        assert verdict.inner_text() == f"Not yet. {broken[0].replace('`', '')}"
        at = next(at for at in range(len(order)) if order[at] > order[at + 1])
        button = page.get_by_label(f"Move down: {lines[order[at] - 1]}", exact=True)
        press(button)
        order[at], order[at + 1] = order[at + 1], order[at]
        assert button.evaluate("it => it === document.activeElement")
        assert not verdict.inner_text()
    press(page.get_by_label("Move up").first)  # The top line has nowhere to go.
    press(check)
    assert page.locator(".order li code").all_inner_texts() == lines
    assert verdict.inner_text() == "Yes! That order works."
    assert axe(page) == []
