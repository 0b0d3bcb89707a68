"""In each language, the words fit their slides, sheets and pictures."""

from support.browser import browser, page  # noqa: F401
from support.printing import printed
from turtleclub import course
from turtleclub.builders.pages import outline

from .test_slides import DECKS, FAULTS, show

# ruff: noqa: F811
ONE_SIDE = "worksheet", "ready", "end-test", "glossary", "rubric", "routes"
SPILT = """() => {
    const whole = document.documentElement.getBoundingClientRect();
    const texts = [...document.querySelectorAll("text")]
        .filter((it) => it.textContent.length > 3)
        .map((it) => [it.textContent, it.getBoundingClientRect()]);
    const meet = (a, b) => a !== b && a.left < b.right - 2 && b.left < a.right - 2
        && Math.abs(a.top - b.top) < a.height / 2;
    const isOut = (it) => it.left < whole.left - 1 || it.right > whole.right + 1;
    return texts
        .filter(([, it]) => isOut(it) || texts.some(([, other]) => meet(it, other)))
        .map(([text]) => text);
}"""


def test_slides(translated, page):
    faults = {}
    for deck in DECKS:
        show(page, translated, deck)
        faults[deck] = page.evaluate(FAULTS)
    assert {deck: found for deck, found in faults.items() if found} == {}


def test_sheets_and_plans(translated, page):
    long = {}
    for each in outline.pages(answers=True):
        periods = len(course.lesson(each.game).periods) if each.game else 0
        if each.name == "teacher":
            most = 1 + periods + bool(periods and each.game != course.PROJECT)
        elif each.name == "questions":
            most = periods
        elif each.name in ONE_SIDE or each.name.endswith("-key"):
            most = 1
        else:
            continue
        page.goto((translated / "lessons" / each.path).as_uri())
        if (sides := len(printed(page, "A4"))) > most:
            long[each.path] = sides
    assert long == {}


def test_pictures(top, translated, page):
    def spilt(pack, path):
        page.goto((pack / path).as_uri())
        return page.evaluate(SPILT)

    paths = [it.relative_to(top) for it in top.glob("lessons/*/pictures/*.svg")]
    changed = [
        it for it in paths if (top / it).read_bytes() != (translated / it).read_bytes()
    ]
    assert len(changed) > 40
    # Some show only a part of the window, in English too.
    found = {it: spilt(translated, it) for it in changed if not spilt(top, it)}
    assert {path: texts for path, texts in found.items() if texts} == {}
