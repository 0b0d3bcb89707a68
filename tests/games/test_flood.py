import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridkit import VERSION
from gridkit.bots.flood import solve
from support.playing import board, center, item_count, picture, plant, start, state, tap

RGB = ["red", "green", "blue"]
EIGHT = [*RGB, "yellow", "cyan", "pink", "black", "white"]


def started(**settings):
    paper = start("flood", **settings)
    paper.press("Start")
    return paper


def filled(colors, size, color):
    """Grow the flood by sweeping the whole board until nothing changes."""
    wet = {(0, 0)}
    for _ in colors:
        for at, each in enumerate(colors):
            y, x = divmod(at, size)
            if each == colors[0] and wet & {
                (x - 1, y),
                (x + 1, y),
                (x, y - 1),
                (x, y + 1),
            }:
                wet.add((x, y))
    return [
        color if (at % size, at // size) in wet else c for at, c in enumerate(colors)
    ]


@pytest.mark.slow
@given(st.integers(2, 7), st.integers(0, 999), st.lists(st.integers(0, 2), max_size=8))
def test_it_agrees_with_another_fill(size, seed, picks):
    paper = started(SIZE=size, COLORS=RGB, SEED=seed)
    expected, steps = board(paper), 0
    assert len(set(expected)) > 1
    for pick in picks:
        if len(set(expected)) > 1 and RGB[pick] != expected[0]:
            expected, steps = filled(expected, size, RGB[pick]), steps + 1
        paper.key(str(pick + 1))
    assert board(paper) == expected and f"Step {steps}/25" in paper.texts()
    for index, color in enumerate(expected):
        (x, y), near_edge = center(paper, index), 0.45 * 504 / size
        shown = paper.color_at(x + near_edge, y + near_edge)
        assert shown == {"red": "#ff0000", "green": "#008000", "blue": "#0000ff"}[color]


def test_a_seed_names_its_puzzles_on_every_python():
    paper = started(SEED=7)
    colors = paper.names["COLORS"]
    assert (
        "".join(str(colors.index(each)) for each in board(paper)[:40])
        == "2135004024041003301043040155404430104123"
    )
    paper.press("New game")
    paper.press("Yes")
    assert (
        "".join(str(colors.index(each)) for each in board(paper)[:40])
        == "0353010131024000414024001431522423003333"
    )


def test_all_is_off_and_looks_it_until_start():
    paper = start("flood", SIZE=4, COLORS=RGB)
    dealt, (x, y) = board(paper), paper.find("1")[0]
    assert paper.title == f"Flood {VERSION}"
    assert not {"#ff0000", "#008000", "#0000ff"} & {
        i.fill for i in paper.items("polygon")
    }
    paper.key("1", "2")
    paper.press("3")
    paper.press("Hint")
    tap(paper, *range(16))
    assert state(paper).steps == 0 and not state(paper).helped
    paper.press("Start")
    assert board(paper) == dealt and paper.color_at(x, y) == "#ff0000"
    assert "New game" in paper.texts() and "Start" not in paper.texts()


@pytest.mark.parametrize("way", ["button", "cell", "digit", "pad", "pad off", "arrows"])
def test_each_way_to_pick_a_color(way):
    paper = started(SIZE=2, COLORS=RGB)
    plant(paper, ["red", "green", "blue", "blue"])
    keys = {"digit": ["2"], "pad": ["KP_2"], "pad off": ["KP_Down"]}
    keys["arrows"] = ["Right", "Right", "space"]
    paper.key(*keys.get(way, []))
    if way == "button":
        paper.press("2")
    if way == "cell":
        tap(paper, 1)
    assert board(paper) == ["green", "green", "blue", "blue"]


@pytest.mark.parametrize(("last", "words"), [("3", "You win!"), ("1", "You lose.")])
def test_the_last_step_decides(last, words):
    paper = started(SIZE=2, COLORS=RGB, STEPS=2)
    plant(paper, ["red", "green", "blue", "blue"])
    paper.key("1", "2", "2")  # The flood's own color is no step.
    assert "Step 1/2" in paper.texts() and "You" not in paper.text
    paper.key(last, "2", "3")
    assert {words, "Step 2/2"} <= set(paper.texts())
    assert ("Steps used: 2" in paper.texts()) == (last == "3")
    paper.press("New game")
    assert "Step 0/2" in paper.texts() and "You" not in paper.text


def test_new_game_asks_first_during_a_game():
    paper = started(SIZE=6)
    paper.key("1", "2")
    before = picture(paper)
    paper.press("New game")
    paper.key("3", "4")
    tap(paper, *range(12))
    paper.press("No")
    assert picture(paper) == before


def test_the_biggest_board_does_not_overflow_the_stack():
    paper = started(SIZE=30, COLORS=RGB, STEPS=99)
    plant(paper, ["red"] * 899 + ["blue"])
    paper.key("3")
    assert "You win!" in paper.texts()


def test_the_corner_is_marked():
    paper = started(SIZE=3, COLORS=RGB)
    plant(paper, ["blue"] * 8 + ["red"])
    (x, y), (other_x, _) = center(paper, 0), center(paper, 1)
    assert (paper.color_at(x + 48, y), paper.color_at(other_x + 48, y)) == (
        "#ffffff",
        "#0000ff",
    )


def test_each_color_has_a_clearly_different_symbol_on_cell_and_button():
    paper = started(SIZE=3, COLORS=EIGHT)
    plant(paper, ["white", *EIGHT])
    spots = [(x + 0.6, y + 0.6) for x in range(-11, 12, 2) for y in range(-11, 12, 2)]

    def mask(x, y, scale):
        ground = paper.color_at(x + 14 * scale, y + 14 * scale)
        return {
            s
            for s in spots
            if paper.color_at(x + s[0] * scale, y + s[1] * scale) != ground
        }

    cells = [mask(*center(paper, index), 168 / 44) for index in range(1, 9)]
    for number, cell in enumerate(cells):
        x, y = paper.find(str(number + 1))[0]
        assert len(cell ^ mask(x + 86 * 0.37, y, 1)) <= 0.25 * len(cell)
        for other in cells[:number]:
            assert len(cell ^ other) >= 0.3 * len(cell | other)


def test_buttons_come_in_rows_of_three():
    paper = started(SIZE=3, COLORS=EIGHT)
    heights = [paper.find(str(number))[0][1] for number in range(1, 9)]
    assert [heights.count(y) for y in sorted(set(heights), reverse=True)] == [3, 3, 2]


def test_each_deal_can_be_won_in_time():
    paper = started(SIZE=8, STEPS=11)  # Most random boards need more.
    for _ in range(15):
        paper.names["new_game"]()
        assert len(solve(board(paper), 8, width=10)) <= 11


def test_hopeless_settings_deal_anyway_and_suggest_steps_that_work():
    paper = start("flood", SIZE=21)
    steps = int(paper.text.partition("Try STEPS = ")[2][:2])
    assert 26 <= steps <= 35 and len(board(paper)) == 441
    assert "STEPS" not in start("flood", SIZE=21, STEPS=steps).text


def test_nothing_piles_up():
    paper = started(SIZE=4, COLORS=RGB)
    first = board(paper)
    before = item_count(paper)
    for _ in range(5):
        paper.key("1", "2")
        paper.press("New game")
        paper.key("Return")
    plant(paper, first)
    assert item_count(paper) == before
