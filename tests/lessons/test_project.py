"""The project: its starter, its milestones, its periods and the toolbox's wishes."""

import re

import pytest

from support import answers, periods
from support.answers import RED_AND_GOLD
from turtleclub import course, places
from turtleclub.checker.judge import judge
from turtleclub.checker.wording import describe
from turtleclub.course import edits
from turtleclub.paper import Paper

PROJECT, FOLDER = course.PROJECT, places.LESSONS / course.PROJECT
FIRST = ["starts", "lights", "memory", "four", "catch"]
OTHERS = {
    heading: code
    for task in course.exercises(PROJECT)
    for heading, code, _ in answers.written(task)
}


def solution(name):
    return course.finished_code(course.find(PROJECT, name))


def verdict(code, tmp_path, name=None, file="game.py"):
    return judge(code, tmp_path / file, name, quick=bool(name))


def left(found):
    assert (found.game, found.problem, len(found.outcomes)) == (PROJECT, None, 4)
    return {each.name: each.message.words for each in found.outcomes if not each.done}


def test_the_starter_plays():
    code = course.script(PROJECT)
    assert len([line for line in code.splitlines() if line]) <= 35
    paper = Paper().run(code)
    for score in range(3):
        assert f"Score: {score}" in paper.texts()
        paper.click(430, 280)
        paper.click(*paper.names["grid"].center(paper.names["game"].gold))
    paper.press("New game")
    assert "Score: 0" in paper.texts()


@pytest.mark.slow
@pytest.mark.parametrize("name", FIRST)
def test_the_starter_earns_nothing_and_the_solution_everything(name, tmp_path):
    start = course.start_code(course.find(PROJECT, name))
    assert len(left(verdict(start.replace("My game", "Mine"), tmp_path))) == 4
    found = verdict(solution(name), tmp_path)
    assert (found.outcomes[0].name, left(found), found.warnings) == (name, {}, [])
    assert len(solution(name).splitlines()) <= 80


@pytest.mark.slow
@pytest.mark.parametrize("heading", OTHERS)
def test_another_right_answer_passes(heading, tmp_path):
    found = verdict(OTHERS[heading], tmp_path)
    assert found.outcomes[0].name == heading.partition(":")[0]
    is_told = found.outcomes[0].name != "starts" or "def new_game" in OTHERS[heading]
    assert [*left(found)] == ([] if is_told else ["again"])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "old", "new", "says"), answers.WRONG_PROJECTS)
def test_a_wrong_answer_is_told_why(name, old, new, says, tmp_path):
    assert solution(name).count(old) == 1
    (outcome,) = verdict(solution(name).replace(old, new), tmp_path, name).outcomes
    assert not outcome.done
    assert re.search(says, outcome.message.words), outcome.message.words


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "cuts"),
    [
        (
            "lights",
            {
                "grid.neighbors(cell)": "[]",
                "while won()": "if False",
                " and not won()": "",
            },
        ),
        ("lights,lights-cross", {"while won()": "if False", " and not won()": ""}),
        ("catch", {"turtle.listen()": "", "game.misses += 1": "pass"}),
        ("catch,catch-basket,catch-score", {"game.misses += 1": "pass"}),
        ("memory", {"cards.pop()": '"dot"'}),
        ("memory,memory-pairs", {"len(game.turned) == 2": "False"}),
        ("four", {RED_AND_GOLD: "pass", "has_four(game.turn)": "False"}),
        ("four,four-turns,four-lines", {", (1, 1), (1, -1)": "", '"Draw!"': '""'}),
    ],
)
def test_a_milestone_does_not_need_the_later_ones(names, cuts, tmp_path):
    code = solution(names.split(",")[0])
    for old, new in cuts.items():
        assert old in code
        code = code.replace(old, new)
    done = [each.name for each in verdict(code, tmp_path).outcomes if each.done]
    assert done[: names.count(",") + 1] == names.split(",")
    assert len(done) < 4


def test_a_score_that_is_left_over_is_no_new_game(tmp_path):
    code = course.script(PROJECT).replace("+= 1", "+= game.score + 1")
    assert verdict(code, tmp_path, "again").passed
    code = code.replace("game.score = 0", 'game.score = getattr(game, "score", 0)')
    assert not verdict(code, tmp_path, "again").passed


def test_a_game_that_only_moves_by_itself_does_not_answer(tmp_path):
    code = OTHERS["starts: keys and a timer, with a best score"]
    code = code.replace("turtle.listen();", "")
    assert not verdict(code, tmp_path, "answers").passed


def test_each_milestone_has_its_check_and_hints_but_no_code():
    tasks = course.exercises(PROJECT)
    assert [task.number for task in tasks] == list(range(1, 21))
    for task in tasks:
        assert "**The check**" in task.text
        assert re.findall(r"<summary>Hint (\d)", task.text) == ["1", "2", "3"]
        assert "```" not in task.text


@pytest.mark.parametrize("name", FIRST)
def test_each_period_fits(name):
    """The brief is read, with its hints, and all that the solution adds is typed."""
    task = course.find(PROJECT, name)
    page = course.page(PROJECT, "exercises").sections
    at = page.index(task.section)
    brief, *milestones = [periods.minutes(each.text) for each in page[at - 1 : at + 4]]
    new = periods.changes(course.start_code(task), solution(name))[1]
    typing = sum(len(line.partition("  #")[0].strip()) + 1 for line in new[1:])
    half = typing / periods.CHARACTERS / 2
    first, second, third, _ = (
        periods.LOG_IN + periods.minutes(each.sections[0].text)
        for each in course.lesson(PROJECT).periods
    )
    sheet = periods.minutes((FOLDER / "worksheet.md").read_text("utf-8"))
    assert first + sheet + brief + milestones[0] + half / 2 <= 30
    assert max(second, third) + sum(milestones[2:]) + half <= 30


def test_the_last_milestone_says_how_to_hand_in(tmp_path):
    code = solution("catch")
    assert "Your project is finished." in describe(verdict(code, tmp_path), "a.py")
    for name, is_last in ("catch-score", False), ("catch-end", True):
        said = describe(verdict(code, tmp_path, name), "a.py")
        assert ("save_work.py" in said) == is_last
    unfinished = verdict(code.replace("Game over", "Oh"), tmp_path)
    assert "finished" not in describe(unfinished, "a.py")


def wish(title):
    """Put a wish into the starter, where the toolbox page says that it goes."""
    page = (places.LESSONS / "toolbox.md").read_text("utf-8")
    text = page.partition(f"### {title}\n")[2].partition("\n##")[0]
    code, new = course.script(PROJECT), edits.parse(text)[0].new
    if "Add `picture`" in text:
        code = code.replace("import Grid,", "import Grid, picture,")
    if above := re.search(r"above `(.*?)`", text):
        code = re.sub(rf"(?m)^(?= *{re.escape(above[1])})", lambda _: new, code)
    else:
        code = code.replace('window.open("My game")\n', new)
    paper = Paper()
    paper.desk.ask = lambda question: "Pupil One"
    return paper.run(code, places.GAMES / "project.py")


def gold(paper):
    return tuple(paper.names["grid"].center(paper.names["game"].gold))


def test_wish_for_a_title():
    assert wish("A title of your own").title == "Gold rush by me"


def test_wish_for_a_picture():
    paper = wish("A PNG as a mark")
    paper.click(*gold(paper))
    (image,) = paper.items("image")
    left, top, right, bottom = image.box
    assert ((left + right) / 2, -(top + bottom) / 2) == gold(paper)
    assert right - left == bottom - top == 134
    shown = image.options["image"]
    assert shown.box[2] - shown.box[0] > 0.95 * min(shown.file_size)


def test_wish_for_a_filled_shape():
    paper = wish("A filled shape")
    x, y = gold(paper)
    assert (paper.color_at(x, y), paper.color_at(x + 35, y + 35)) == (
        "#ff0000",
        "#ffd700",
    )


def test_wish_for_a_drawing_on_a_win():
    paper = wish("Something drawn on a win")
    for _ in range(5):
        assert paper.color_at(-150, 0) != "#ffa500"
        paper.click(*gold(paper))
    assert paper.color_at(-150, 0) == "#ffa500"


def test_wish_for_a_pause():
    paper = wish("A pause between frames")
    for _ in range(3):
        before = gold(paper)
        paper.wait(0.9)
        assert paper.color_at(*before) == "#ffd700"
        paper.wait(0.11)
        assert paper.color_at(*before) != "#ffd700"


def test_wish_for_a_name():
    assert "Good luck, Pupil One!" in wish("The player's name").texts()
