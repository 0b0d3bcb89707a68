"""The page itself: the keyboard, a tablet, and what fits on the screen."""

import re

import pytest

from gridkit import Grid
from support.browser import axe
from support.playing import edited
from turtleclub import course

TABLET = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2}
OUTSIDE = """(ids) => ids.filter((id) => {
    const box = document.getElementById(id).getBoundingClientRect();
    return box.width < 30 || box.height < 30 || box.left < 0 || box.top < 0
        || box.right > innerWidth || box.bottom > innerHeight;
})"""
BUTTONS = ["run", "stop", "check", "reset", "open", "save", "files", "who"]


def test_all_by_keyboard_and_never_trapped(club):
    club.write(course.script("tiles"))
    club.keys("Control+Enter")
    club.shows("Time: 0:01")
    assert club.focus == "game"
    club.keys("Shift+Tab", "Enter")  # Help is the game's last button.
    club.shows("How to play")
    club.keys("Tab")
    assert club.focus == "game"
    club.keys("Escape", "Tab")  # This Escape closes Help, and no more.
    assert club.focus == "game"
    club.keys("Escape", "Escape", "Shift+Tab")
    assert club.focus == "share"
    club.keys("Shift+Tab", "Shift+Tab")
    assert club.focus == "editor"
    club.keys("Control+Home", "Tab")
    assert club.page.locator(".cm-line").first.text_content().startswith('    """')
    club.keys("Shift+Tab")
    stops = []
    for _ in range(16):
        club.keys("Escape", "Shift+Tab")
        stops.append(club.focus)
    assert set(BUTTONS) | {"games", "tasks"} <= set(stops)
    assert club.code == course.script("tiles")


def test_tab_passes_through_a_program_without_buttons(club):
    club.run("import turtle\nturtle.onkey(print, 'Up')\nturtle.listen()")
    club.keys("Tab")
    assert club.focus != "game"


def test_the_key_that_starts_a_game_does_not_play_it(club):
    club.write(course.script("tictactoe"))
    club.page.focus("#run")
    club.page.keyboard.down("Enter")
    club.state("running")
    club.page.keyboard.down("Enter")  # It repeats.
    club.page.keyboard.up("Enter")
    club.press("Help")
    assert "Color of X" in club.shows("How to play")


@pytest.mark.parametrize("height", [768, 625])  # The second is under a browser's bars.
@pytest.mark.parametrize(
    "task",
    [course.steps("flood")[4], course.exercises("flood")[0]],
    ids=["step", "exercise"],
)
def test_it_all_fits_a_laptop_and_is_accessible(club, task, height):
    club.page.set_viewport_size({"width": 1366, "height": height})
    club.go(f"flood/{task.name}").write(course.start_code(task))
    assert club.run() == "running"
    assert (
        club.page.evaluate(OUTSIDE, [*BUTTONS, "task", "editor", "screen", "output"])
        == []
    )
    if height == 768:
        club.finish("print(1)\nwrong")
        assert axe(club.page) == []


SCREENS = {
    "laptop": {"viewport": {"width": 1366, "height": 657}},
    "upright": {"viewport": {"width": 768, "height": 954}, **TABLET},
    "flat": {"viewport": {"width": 1024, "height": 698}, **TABLET},
}
# Look at each corner: that also finds what a pane has cut off, or a bar has covered.
UNSEEN = """(nodes) => nodes.filter((node) => {
    const {left, top, right, bottom} = node.getBoundingClientRect();
    return [[left + 9, top + 2], [right - 9, bottom - 2]]
        .some(([x, y]) => !node.contains(document.elementFromPoint(x, y)));
}).map((node) => node.id || node.textContent)"""


def unseen(club, selector):
    nodes = club.settle().page.locator(selector)
    assert nodes.count()
    return nodes.evaluate_all(UNSEEN)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_whole_of_an_error_or_a_verdict_is_in_view(visit, screen):
    club = visit("snake/step5", **SCREENS[screen])
    step = course.steps("snake")[4]
    done = course.finished_code(step)
    noisy = (
        "for n in range(99):\n    print(n)\nscore = 0\ndef f():\n    score += 1\nf()"
    )
    for code in done.replace("turtle.done()", noisy), "print(":
        assert club.finish(code)[1]
        assert unseen(club, ".card") == []
    assert club.check(course.start_code(step)).startswith("Not yet")
    assert unseen(club, ".card, #scene-picture") == []
    assert club.check(done).startswith("Done.")
    assert unseen(club, ".card") == []
    club.page.click("#messages a")
    club.see("#task-title", "Step 6")
    assert unseen(club, "#task-title") == []
    assert "0 of" in club.go("tictactoe").check()
    assert unseen(club, ".card") == []


def test_the_game_pane_shows_what_the_checker_saw(club):
    step = course.find("tiles", "undo")
    said = '<img src=x onerror="alert(1)">'
    code = course.start_code(step).replace(
        "turtle.done()", f"turtle.write({said!r})\nturtle.done()"
    )
    assert club.go("tiles/undo").check(code).startswith("Not yet")
    assert unseen(club, "#scene-picture, #scene-story") == []
    assert club.page.evaluate("document.getElementById('scene-picture').naturalWidth")
    assert "I " in club.page.inner_text("#scene-moves")
    assert club.page.locator("img[src=x]").count() == 0
    assert axe(club.page) == []
    club.run()
    assert club.page.is_hidden("#scene") and club.page.is_visible("#screen")
    broken = code.replace("turtle.done()", "turtle.onscreenclick(len)\nturtle.done()")
    assert "goes wrong" in club.check(broken)
    assert "I clicked" in club.page.locator("#scene-moves:visible").inner_text()


@pytest.mark.parametrize("scheme", ["http", "file"])
def test_copy_is_offered_only_where_the_lesson_allows_it(visit, site, server, scheme):
    club = visit(
        root=server[0] if scheme == "http" else site.as_uri() + "/", python=False
    )
    blocks = {
        step.name: re.findall(
            r"^```python new copy\n(.*?)^```$", step.text, re.M | re.S
        )
        for step in course.steps("snake")
    }
    name = max(blocks, key=lambda name: "".join(blocks[name]).count("\n\n"))
    everything = [code for each in blocks.values() for code in each]
    for page, codes in [
        ("snake/build.html", everything),
        (f"playground.html#snake/{name}", blocks[name]),
    ]:
        club.page.goto(club.root + page)
        buttons = club.page.get_by_role("button", name="Copy", exact=True)
        buttons.first.wait_for()
        assert buttons.count() == len(codes)
        longest = max(codes, key=len)
        buttons.nth(codes.index(longest)).click()
        club.go("files/basics.py").write("#")
        club.keys("Control+a", "Control+v")
        assert club.code == longest


def test_a_rung_can_be_copied_from_the_lesson_page(visit):
    club = visit(python=False)
    club.page.goto(f"{club.root}tiles/build.html")
    for rung in 1, 2, 3:
        club.page.locator("summary", has_text=f"Help {rung}").first.click()
    club.page.get_by_role("button", name="Copy", exact=True).last.click()
    club.go("files/basics.py").write("#")
    club.keys("Control+a", "Control+v")
    assert club.code == course.function(course.steps("tiles")[0]).given(1).text


def test_a_board_in_a_message_keeps_its_columns(club):
    club.go("tiles").finish(
        "raise ValueError('Look:\\n    X . .\\n    . O W\\nThere.')"
    )
    board = club.page.locator(".card pre")
    assert board.text_content() == "X . .\n. O W\n"
    assert "mono" in board.evaluate("node => getComputedStyle(node).fontFamily")


def type_step(club, step):
    """Take out each block of old code, and type the new code in its place."""
    code = course.start_code(step)
    club.go(f"{step.game}/step1")
    for edit in course.solution(step):
        at = f"\n{code}".index(f"\n{edit.old}")
        club.write("#" + code[at + len(edit.old) :])
        club.keys("Control+Home", "Delete")
        club.paste(code[:at])
        club.page.keyboard.type(edit.new)
        code = club.code
    return code


def test_a_step_can_be_typed_key_by_key_as_it_is_shown(visit):
    def depths_per_key(step):
        new = "".join(edit.new for edit in course.solution(step))
        return len(set(re.findall(r"\n *", new))) ** 3 / len(new)

    club = visit(python=False)
    step = max(course.steps("snake")[1:], key=depths_per_key)
    assert type_step(club, step) == course.finished_code(step)
    # A new line in the middle of a block, and one that is pushed in.
    club.write("if a:\n    b = [1]\nc")
    club.keys("Control+Home", "ArrowDown", "End")
    club.page.keyboard.type("\nelse:\n    d = (\n        2\n    )")
    club.keys("Control+End", "Tab")
    assert club.code == "if a:\n    b = [1]\nelse:\n    d = (\n        2\n    )\n    c"


def test_still_busy_goes_when_the_program_is_busy_no_more(club):
    club.go("tiles").write(
        "import time, turtle\nend = time.time() + 6.5\nwhile time.time() < end:\n"
        "    pass\nturtle.write('Free')\nturtle.done()"
    )
    club.page.click("#run")
    club.see("#messages", "still busy")
    club.shows("Free")
    club.page.wait_for_selector(".card", state="detached")
    assert club.state("running")


def test_a_tablet_plays_by_touch(visit):
    club = visit("tictactoe", viewport={"width": 820, "height": 1100}, **TABLET)
    club.write(edited("tictactoe"))
    club.page.tap("#run")
    club.state("running")
    assert club.page.evaluate(OUTSIDE, [*BUTTONS, "screen", "keypad"]) == []
    club.page.touchscreen.tap(*club.spot(*club.place("Play")))
    grid = Grid(3, 3)
    for index in 0, 3, 1, 4:
        club.page.touchscreen.tap(*club.spot(*grid.center(grid.cells[index])))
    for key in "Up", "Right", "space":
        club.page.get_by_label(f"Key {key}").tap()
    club.shows("X wins!")
    club.page.set_viewport_size({"width": 1180, "height": 740})
    assert club.settle().page.evaluate(OUTSIDE, [*BUTTONS, "editor", "screen"]) == []


@pytest.mark.parametrize(
    ("system", "run", "enter"),
    [("Win32", "Ctrl+Enter", "Enter"), ("MacIntel", "⌘+Return", "Return")],
)
def test_keys_have_the_names_of_the_pupils_system(visit, system, run, enter):
    script = f"Object.defineProperty(navigator, 'platform', {{value: '{system}'}})"
    club = visit("tictactoe", script=script, **TABLET)
    assert club.page.text_content("#welcome") == f"Press Run, or {run}."
    assert club.page.get_attribute("#run", "title") == run
    club.keys(run.replace("Ctrl", "Control").replace("⌘+Return", "Meta+Enter"))
    club.see("#keypad", enter)
    assert "Space" in club.page.locator("#keypad button").all_text_contents()
