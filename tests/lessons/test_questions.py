"""Each question's code is run, to prove its answer."""

import re
from itertools import permutations

import pytest

from turtleclub import course, places
from turtleclub.builders.pages import questions
from turtleclub.checker.sight import View
from turtleclub.course.questions import on as questions_on

PAGES = {
    path.relative_to(places.LESSONS).as_posix(): course.parse(
        path.read_text("utf-8"), path
    )
    for path in sorted([*places.LESSONS.glob("*.md"), *places.LESSONS.glob("*/*.md")])
}
ASKED = {
    f"{name}: {question.section.heading}": question
    for name, page in PAGES.items()
    for question in questions_on(page)
}


def each(*kinds):
    found = {name: it for name, it in ASKED.items() if it.kind in kinds}
    return pytest.mark.parametrize("question", found.values(), ids=found)


def result(code):
    printed, paper = questions.run(code)
    return printed, View(paper).whole()


def split(question):
    (right,) = [choice for choice in question.choices if choice.right]
    return right, [choice for choice in question.choices if not choice.right]


def test_no_question_is_lost_to_a_slip_in_its_markdown():
    text = "".join(page.markdown for page in PAGES.values())
    assert len(ASKED) == text.count("<!-- question:")
    written = len(re.findall(r"^- \[[ x]\] .*\n  \S|^- \d before", text, re.MULTILINE))
    assert sum(len(it.choices + it.rules) for it in ASKED.values()) == written


def test_each_period_has_a_starter_and_an_exit_question():
    for game in course.LESSONS:
        asked = questions_on(course.page(game, "questions"))
        assert [it.section.tags.keys() - {"question"} for it in asked] == [
            {"starter"},
            {"exit"},
        ] * len(course.lesson(game).periods)
        for at, it in enumerate(asked):
            assert it.section.tags["exit" if at % 2 else "starter"] == str(at // 2 + 1)


@each("picture", "trace", "slip")
def test_each_choice_has_a_reason_of_its_own(question):
    assert 3 <= len(question.choices) <= 4 and split(question)
    assert len({choice.reason for choice in question.choices}) == len(question.choices)


@each("trace")
def test_the_code_prints_the_right_choice_and_no_other(question):
    right, wrong = split(question)
    printed = result(question.code)[0]
    assert right.words == f"`{printed}`"
    assert right.words not in [choice.words for choice in wrong]


@each("picture")
def test_the_code_draws_the_right_picture_and_no_other(question):
    assert split(question)[0].code == question.code
    results = [result(choice.code) for choice in question.choices]
    assert len(set(results)) == len(results)
    for choice in question.choices:
        printed, paper = questions.run(choice.code)
        assert not printed
        assert all(abs(edge) <= 120 for item in paper.items() for edge in item.box)


@each("slip")
def test_the_right_line_holds_the_slip(question):
    right = split(question)[0]
    pairs = zip(question.code.split("\n"), right.code.split("\n"), strict=True)
    changed = [f"Line {n}" for n, (old, new) in enumerate(pairs, 1) if old != new]
    assert changed == [right.words]
    printed, drawing = result(right.code)
    assert (printed, drawing) != result(question.code) and "Error" not in printed
    if "print(" in question.code:
        assert f"`{printed}`" in question.prompt


@each("order")
def test_just_the_orders_that_keep_the_rules_work(question):
    lines, wanted = question.code.splitlines(True), result(question.code)
    assert 3 <= len(lines) <= 5 and "Error" not in wanted[0]
    assert question.broken(question.mixed)
    assert not wanted[0] or f"`{wanted[0]}`" in question.prompt
    for order in permutations(range(1, len(lines) + 1)):
        works = result("".join(lines[number - 1] for number in order)) == wanted
        assert works == (not question.broken(list(order))), order


@pytest.mark.parametrize("name", {name.partition(": ")[0]: 0 for name in ASKED})
def test_a_page_has_all_kinds_and_no_letter_is_a_good_guess(name):
    asked = questions_on(PAGES[name])
    assert len({it.kind for it in asked}) == (3 if name == "ready.md" else 4)
    letters = [it.choices.index(split(it)[0]) for it in asked if it.choices]
    assert max(map(letters.count, letters)) <= (len(letters) + 1) // 2
