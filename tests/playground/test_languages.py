"""The site in other languages: which one comes first, the switch, and each screen."""

import pytest

from support import made_up
from support.browser import axe
from support.playground import Playground, serve
from turtleclub import course, language
from turtleclub.cli import main
from turtleclub.messages import tr

STEP = course.steps("tiles")[0]
WORDS = """() => {
    const page = document.body.cloneNode(true);
    const others = "script, style, noscript, pre, code, svg, #editor, #language";
    page.querySelectorAll(`${others}, #title`).forEach((it) => it.remove());
    const labels = [...page.querySelectorAll("*")].flatMap((it) => [
        ...["title", "aria-label", "alt"].map((name) => it.getAttribute(name)),
        ...[...it.childNodes].map((node) => (node instanceof Text ? node.data : "")),
    ]);
    return [document.title, ...labels].join(" ");
}"""
CUT_OFF = """() => [...document.querySelectorAll("button, a.button, .bar > *")]
    .filter((it) => it.checkVisibility() && !it.matches("#who, h2, .keys"))
    .filter((it) => it.scrollWidth > it.clientWidth + 1
        || it.getBoundingClientRect().right > (it.closest(".pane") ?? document.body)
            .getBoundingClientRect().right + 1)
    .map((it) => it.textContent)"""


def test_it_starts_in_the_browsers_language_and_loads_no_other(browser, site):
    with serve(site) as (root, asked), browser.new_context(locale="de-AT") as context:
        page = context.new_page()
        page.goto(f"{root}tiles/build.html#step-3-slide-a-tile", wait_until="commit")
        page.wait_for_url(f"{root}de/tiles/build.html#step-3-slide-a-tile")
        page.wait_for_function("navigator.serviceWorker.controller", timeout=120_000)
        paths = " ".join(path for path, _ in asked)
    assert "/de/flood/build.html" in paths and "words-de" in paths
    for other in "/hu/", "/zh/", "-hu-", "-zh-", "course-en", "club/flood/":
        assert other not in paths


def test_the_switch_keeps_the_place_in_a_lesson_and_is_remembered(visit):
    pupil = visit(python=False)
    page, root = pupil.page, pupil.root
    page.goto(f"{root}tiles/build.html")
    anchor = page.locator("main h2").nth(4)
    anchor.evaluate("it => it.scrollIntoView()")
    place = anchor.get_attribute("id")
    page.evaluate("Object.assign(language, {value: 'zh'}).onchange()")
    page.wait_for_url(f"{root}zh/tiles/build.html#{place}")
    assert axe(page) == []
    page.goto(f"{root}index.html", wait_until="commit")
    page.wait_for_url(f"{root}zh/index.html")
    page.select_option("#language", "en")
    page.wait_for_url(f"{root}index.html")
    pupil.see(".start a", "Start here")


def test_a_pupil_switches_in_mid_lesson_and_keeps_their_file_and_ticks(visit):
    pupil = visit("tiles/step1", locale="de").ready()
    code = course.finished_code(STEP) + "# mine\n"
    assert pupil.check(code).startswith("Geschafft")
    pupil.run()
    pupil.shows("Neues Spiel")
    pupil.see("#saved", "Browser")
    pupil.page.select_option("#language", "hu")
    pupil.see("#run", "Futtatás")
    pupil.page.wait_for_selector("body:not([inert])")
    assert pupil.page.url.endswith("#tiles/step1")
    assert (pupil.code, pupil.marks) == (code, {"step1": "✓"})
    assert "/hu/tiles/build.html#step-1" in pupil.page.evaluate("lesson.href")
    pupil.page.wait_for_function(
        "document.querySelector('#task-text img').naturalWidth"
    )
    pupil.run()
    pupil.shows("Új játék")
    with language.using("hu"):
        assert tr("This line needs a : at its end.") in pupil.finish("if 1\n  pass")[1]


@pytest.mark.parametrize("name", ["de", "hu", "zh"])
def test_the_words_fit_their_buttons(visit, name):
    pupil = visit("tiles/step1", python=False, locale=name)
    for width, height in (1366, 768), (1024, 768), (390, 800):
        pupil.page.set_viewport_size({"width": width, "height": height})
        assert pupil.settle().page.evaluate(CUT_OFF) == [], width
        assert pupil.page.evaluate("document.documentElement.scrollWidth") == width


def test_no_english_is_left_in_a_made_up_language(browser, tmp_path, monkeypatch):
    own = made_up.course_with_it(tmp_path / "course")
    known = language.known
    # The other languages would only make the build longer.
    monkeypatch.setattr(
        language, "known", lambda *it: [n for n in known(*it) if n in ("en", "qq")]
    )
    assert main(["site", str(tmp_path / "club"), "--course", str(own)]) == 0
    left = set()

    def look(frame=None):
        left.update(made_up.latin((frame or pupil.settle().page).evaluate(WORDS)))

    def visit(button):
        pupil.page.click(button)
        look()
        pupil.keys("Escape")

    how = {"locale": "qq", "service_workers": "block"}
    with serve(tmp_path / "club") as (root, _), browser.new_context(**how) as context:
        pupil = Playground(context.new_page(), root).go("tiles/step1").ready()
        pupil.sit("Зоя")
        pupil.check()
        look()
        pupil.check(course.finished_code(STEP))
        look()
        for button in "#earlier", "#files", "#reset", "#who", "#share":
            visit(button)
        pupil.download()
        look()
        pupil.finish("ж = [1]\nж[1]")
        look()
        pupil.page.click("#replay")
        pupil.page.frame_locator("iframe").locator("#next:focus").wait_for()
        look(pupil.page.frames[1])
        pupil.keys("Escape")
        pupil.go("flood").run()
        pupil.shows(made_up.spoken("Help"))
        pupil.page.click("#lesson")
        pupil.see("#who", "Зоя")
        look()
        pupil.page.goto(f"{root}play.html#broken")
        pupil.see("#news", made_up.spoken("damaged"))
        look()
        assert pupil.faults == []
    assert left == {"Enter", "lay", "out"}  # A key, and the function lay_out.
