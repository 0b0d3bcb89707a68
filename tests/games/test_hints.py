import pytest

from gridkit.bots import flood, tiles
from support.playing import board, grid, plant, start, state, tap

DIAGONALS = (
    "in grid.neighbors(cell):",
    "in [near for near in grid.cells if abs(near - cell) < 1.5]:",
)
CENTER = "START = vector(0, 0)", "START = vector(SIZE // 2, SIZE // 2)"


def follow(paper):
    """Press Hint, and click on what the window marks, until there is no hint."""
    for _ in range(300):
        if not paper.find("Hint"):
            return
        paper.press("Hint")
        rings = [item.box for item in paper.items() if item.outline == "#5fe3e8"]
        marks = [(x - 20, y - 20) for x, y in paper.find("!")]
        marks += [((x0 + x1) / 2, -(y0 + y1) / 2) for x0, y0, x1, y1 in rings]
        if not marks:
            return
        paper.click(*marks[0])


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (3, 3), (2, 5), (4, 4)])
def test_tile_hints_win_from_one_plan(rows, columns, monkeypatch):
    paper, calls, solve = start("tiles", ROWS=rows, COLUMNS=columns), [], tiles.solve
    monkeypatch.setattr(tiles, "solve", lambda *a: calls.append(a) or solve(*a))
    follow(paper)
    assert "Solved with help!" in paper.texts() and len(calls) == 1
    paper.press("Yes")
    assert not state(paper).helped and "Hint:" not in paper.text


def test_hints_go_on_after_the_player_goes_their_own_way():
    paper = start("tiles", ROWS=3, COLUMNS=3)
    paper.press("Hint")
    paper.key("Up", "Left", "Down", "Right", "Down")
    assert "Hint:" not in paper.text
    follow(paper)
    assert "Solved with help!" in paper.texts()


@pytest.mark.parametrize("stop", ["button", "click", "key"])
def test_solve_plays_visibly_and_can_be_stopped(stop):
    paper = start("tiles", ROWS=3, COLUMNS=3)
    paper.press("Solve")
    paper.wait(0.7)
    assert state(paper).moves == 3
    {
        "button": lambda: paper.press("Stop"),
        "click": lambda: tap(paper, 4),
        "key": lambda: paper.key("Left"),
    }[stop]()
    paper.wait(0.1)
    assert state(paper).moves == 3
    paper.press("Solve")
    paper.wait(0.5)
    assert state(paper).moves == 5
    paper.wait(20)
    assert "Solved with help!" in paper.texts() and "Stop" not in paper.texts()


def test_a_think_shows_and_swallows_clicks(monkeypatch):
    paper, solve, seen = start("tiles", ROWS=3, COLUMNS=3), tiles.solve, []
    paper.desk.on_update = lambda: seen.append(paper.text)

    def slow(*arguments):
        assert "Thinking…" in seen[-1]
        paper.desk.waiting += [
            lambda: tap(paper, *range(9)),
            lambda: paper.key("Up", "Down"),
        ]
        return solve(*arguments)

    monkeypatch.setattr(tiles, "solve", slow)
    paper.press("Hint")
    assert state(paper).moves == 0 and not paper.desk.waiting
    assert "Hint: slide" in paper.text and "Thinking" not in paper.text


@pytest.mark.parametrize("button", ["Hint", "Solve"])
@pytest.mark.parametrize(
    ("changes", "numbers", "words"),
    [
        ([], [2, 1, 3, 4, 5, 6, 7, 8, 0], "nobody can solve"),
        ([], [1, 1, 3, 4, 5, 6, 7, 8, 0], "cannot help"),
        ([("return board == goal", "return False")], None, "these rules"),
        (
            [("if cell in grid.neighbors(gap):", "if board[cell] > 8:")],
            None,
            "these rules",
        ),
    ],
)
def test_tiles_says_when_it_cannot_help(button, changes, numbers, words):
    paper = start("tiles", *changes, ROWS=3, COLUMNS=3)
    plant(paper, numbers or board(paper))
    paper.press(button)
    paper.wait(2)
    assert words in paper.text and not state(paper).helped and not state(paper).moves


def test_solve_stops_when_the_game_does_not_play_along():
    paper = start(
        "tiles",
        ("if game.board != before:", "game.board = before\n    if False:"),
        SHUFFLES=9,
    )
    paper.press("Solve")
    paper.wait(2)
    assert "these rules" in paper.text and "Stop" not in paper.texts()


@pytest.mark.parametrize("changes", [[], [CENTER], [DIAGONALS], [CENTER, DIAGONALS]])
@pytest.mark.parametrize("seed", [1, 2])
def test_flood_hints_win_under_changed_rules(changes, seed):
    steps = 9 if DIAGONALS in changes else 12
    paper = start("flood", *changes, SIZE=8, STEPS=steps, SEED=seed)
    paper.press("Start")
    follow(paper)
    assert {"You win!", "You had some help."} <= set(paper.texts())


def test_flood_hints_win_even_if_the_wide_search_does_worse(monkeypatch):
    paper, solve = start("flood", SIZE=8, STEPS=11), flood.solve

    def worse(colors, columns, width=None, **rules):
        return (
            solve(colors, columns, width=width, **rules)
            if width
            else sorted(set(colors)) * 20
        )

    monkeypatch.setattr(flood, "solve", worse)
    paper.press("Start")
    follow(paper)
    assert "You win!" in paper.texts()


def test_flood_says_when_the_steps_are_too_few():
    paper = start(
        "flood", SIZE=2, STEPS=3, COLORS=["red", "green", "blue", "pink", "tan"]
    )
    paper.press("Start")
    plant(paper, ["red", "green", "blue", "pink"])
    paper.press("Hint")
    paper.key("5", "1")  # The board is the same again, but two steps are gone.
    assert not paper.find("!")
    paper.press("Hint")
    assert "no win" in paper.text and not paper.find("!")


def test_flood_says_when_it_does_not_know_the_rules():
    rightwards = "in grid.neighbors(cell):", "in grid.neighbors(cell)[-1:]:"
    paper = start("flood", rightwards, SIZE=6)
    paper.press("Start")
    paper.press("Hint")
    assert "these rules" in paper.text and len(grid(paper).cells) == len(board(paper))
    assert not paper.find("!")


def test_a_hint_leaves_no_trace_of_side_effects_in_the_rules(capsys):
    effects = "game.moves += 1; seen.append(1); print(1); time.sleep(1); draw()"
    paper = start(
        "tiles",
        ("GAP = 0\n", "GAP = 0\nseen = []\n"),
        ("        board[cell] = GAP\n\n", f"        board[cell] = GAP; {effects}\n\n"),
        SHUFFLES=30,
    )
    before = board(paper)
    paper.press("Hint")
    assert "Hint: slide" in paper.text and board(paper) == before
    assert (state(paper).moves, paper.names["seen"], paper.desk.now) == (0, [], 0)
    assert capsys.readouterr().out == ""


def test_a_rule_in_the_input_function_is_noticed():
    locked = "    if game.board[cell] == goal[cell]:\n        return\n    before ="
    paper = start("tiles", ("    before =", locked))
    paper.press("Hint")
    assert "these rules" in paper.text
    paper = start("flood", ("game.steps += 1", "game.steps += 2"), SIZE=8, STEPS=14)
    paper.press("Start")
    paper.press("Hint")
    assert "these rules" in paper.text


def test_flood_follows_a_change_of_steps_or_of_the_goal():
    more = "    game.board = h", "    global STEPS\n    STEPS += 9\n    game.board = h"
    half = "len(set(board.values())) == 1", "len(flooded(board)) > 16"
    for change in more, half:
        paper = start("flood", change, SIZE=8, STEPS=8)
        assert "Try STEPS" not in paper.text
        paper.press("Start")
        follow(paper)
        assert "You win!" in paper.texts()


def test_a_late_click_on_stop_does_not_close_the_game():
    paper = start("tiles", SHUFFLES=1)
    paper.press("Solve")
    paper.wait(0.3)
    paper.press("No")
    assert not paper.closed
    paper.wait(1)
    paper.press("No")
    assert paper.closed
