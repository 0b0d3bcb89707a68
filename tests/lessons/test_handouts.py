"""The pages that go with the whole course agree with the lessons."""

import re

from turtleclub import course, places
from turtleclub.builders.pages import outline

# Bold for stress. A button's name has a capital letter, and a key's is one letter.
STRESSED = {"all", "below", "down", "last", "sideways", "up or down"}
PERIODS = {
    lesson: [period.number for period in course.lesson(lesson).periods]
    for lesson in course.LESSONS
}


def page(name):
    return (places.LESSONS / f"{name}.md").read_text("utf-8")


def singular(word):
    return re.sub("ies$", "y", word).removesuffix("s")


def test_the_glossary_has_just_the_words_that_the_lessons_put_in_bold():
    words = re.findall(r"^- \*\*(.+?)\*\*: \S", page("glossary"), re.MULTILINE)
    assert words == sorted(set(words))
    bold = {
        singular(word)
        for each in outline.pages(answers=False)
        for word in re.findall(r"\*\*(.+?)\*\*", each.written.markdown)
        if each.name != "glossary" and re.fullmatch("[a-z -]{2,}|x|y", word)
        if word not in STRESSED
    }
    assert bold == set(map(singular, words))


def test_the_teachers_first_page_leads_to_each_plan():
    assert f"takes {sum(map(len, PERIODS.values()))} periods" in page("routes")
    linked = re.findall(r"\((\w+)/teacher\.md#period-(\d+)", page("teacher"))
    assert linked == [(name, str(n)) for name in PERIODS for n in PERIODS[name]]


def test_the_standards_have_each_period_and_explain_each_that_they_claim():
    text = page("standards")
    rows = re.findall(r"^\| \S+ (\d) \|.*\| (.+) \| (.+) \|$", text, re.MULTILINE)
    assert [int(row[0]) for row in rows] == [n for it in PERIODS.values() for n in it]
    for column, explained in (1, r"^\| (\d) \|"), (2, r"^\| 2-AP-(\d+) \|"):
        claimed = {code for row in rows for code in row[column].split(", ")}
        assert claimed == set(re.findall(explained, text, re.MULTILINE))
