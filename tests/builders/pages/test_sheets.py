"""What a teacher prints takes one side, on A4 and on Letter."""

import re

import pytest

from support.browser import browser, page  # noqa: F401
from support.printing import printed
from turtleclub import course
from turtleclub.builders.pages import outline

# ruff: noqa: F811
pytestmark = pytest.mark.parametrize("paper", ["A4", "Letter"])
FOR_PUPILS = "worksheet", "ready", "end-test"


def test_each_sheet_and_key_takes_one_side(top, page, paper):
    sides = {}
    for each in outline.pages(answers=True):
        single = each.name in (*FOR_PUPILS, "glossary", "rubric", "routes")
        if single or each.name.endswith("-key") or each.path == "teacher.html":
            page.goto((top / "lessons" / each.path).as_uri())
            text = printed(page, paper)
            sides[each.path] = len(text)
            assert each.name not in FOR_PUPILS or "Name" in text[0]
    assert len(sides) >= 19
    assert {path: count for path, count in sides.items() if count != 1} == {}


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_each_period_has_one_side_of_plan_and_one_of_questions(
    top, page, lesson, paper
):
    periods = course.page(lesson, "teacher").tagged("period")
    page.goto((top / f"lessons/{lesson}/teacher.html").as_uri())
    tops = [side.strip().partition("\n")[0] for side in printed(page, paper)]
    plans = [period.heading for period in periods]
    assert tops[1:] in (plans, [*plans, "Without computers"])

    page.goto((top / f"lessons/{lesson}/questions.html").as_uri())
    page.locator(".choice.right summary").first.click()
    sides = printed(page, paper)
    assert [re.findall(r"Period (\d) (?:starter|exit)", side) for side in sides] == [
        [period.tags["period"]] * 2 for period in periods
    ]
    assert all("Name" in side and "Yes!" not in side for side in sides)
