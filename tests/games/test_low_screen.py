"""A laptop at 125% has 614 pixels of height, and its bars take 80 of them."""

import pytest

from support import desktop
from support.playing import PUZZLES, edited
from turtleclub import course
from turtleclub.paper import Paper

TITLE_BAR, TASKBAR = 32, 48
each_game = pytest.mark.parametrize("game", PUZZLES)


@pytest.fixture(scope="module", params=[(1093, 614), (1280, 720)], ids=str)
def low(request):
    """A real screen, and its height."""
    if lacks := desktop.missing():
        pytest.skip(f"a real window needs {lacks}")
    with desktop.display(size="{}x{}".format(*request.param)) as name:
        yield name, request.param[1]


def assert_fits(opened, screen_height):
    seen = opened.look()
    height, middle = seen["size"][1], seen["origin"][1]
    assert TITLE_BAR + height + TASKBAR <= screen_height
    assert height / 2 <= middle <= screen_height - TASKBAR - height / 2
    drawn = [box for _, box in seen["texts"]] + [xy for _, xy in seen["shapes"]]
    assert max(abs(y) for xy in drawn for y in xy[1::2]) < height / 2


@pytest.mark.window
@each_game
def test_a_game_and_its_help_fit_in_german(low, game, tmp_path):
    script = tmp_path / "game.py"
    script.write_text(edited(game, LANGUAGE="de"), "utf-8")
    with desktop.window(low[0], script) as opened:

        def shows_help():
            # A click may be lost, so it is made again.
            for button in "Start", "Hilfe":
                assert_fits(opened, low[1])
                if box := dict(opened.look()["texts"]).get(button):
                    opened.click(box[0], -box[1])
            return "OK" in opened.texts()

        desktop.until(shows_help)
        assert_fits(opened, low[1])


@pytest.mark.window
def test_other_scripts_fit_too(low, tmp_path):
    code = course.script(course.PROJECT)
    (tmp_path / "game.py").write_text(code, "utf-8")
    with desktop.window(low[0], tmp_path / "game.py") as opened:
        assert_fits(opened, low[1])


def test_snake_draws_nothing_behind_the_taskbar():
    """Turtle centers such a window, and the title bar pushes it down."""
    for step in course.steps("snake"):
        paper = Paper().run(course.finished_code(step))
        lowest = max((item.box[3] for item in paper.items()), default=0)
        assert paper.size[1] <= 614, step.name
        assert 614 / 2 + TITLE_BAR + lowest <= 614 - TASKBAR, step.name
