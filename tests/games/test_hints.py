import pytest

from gridkit.bots import flood, tiles
from support.playing import board, grid, plant, start, state, tap

DIAGONALS = (
    "in grid.neighbors(cell):",
    "in [near for near in grid.cells if abs(near - cell) < 1.5]:",
)
LOCKED = (
    "    gap = find(board, GAP)\n    if ",
    "    gap = find(board, GAP)\n    if 0 and ",
)
DEAL = 'and start from zero."""\n'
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


@pytest.mark.slow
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
    moves = state(paper).moves
    assert 3 <= moves <= 4
    {
        "button": lambda: paper.press("Stop"),
        "click": lambda: tap(paper, 4),
        "key": lambda: paper.key("Left"),
    }[stop]()
    paper.wait(1)
    assert state(paper).moves == moves
    paper.press("Solve")
    paper.wait(0.5)
    assert state(paper).moves == moves + 2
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
        ([LOCKED], None, "these rules"),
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
    assert "Stop" not in paper.texts() and len(paper.desk.timers) == 1  # The clock.


@pytest.mark.slow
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


def test_flood_follows_a_change_of_steps_or_of_the_goal():
    more = DEAL, f"{DEAL}    global STEPS\n    STEPS += 9\n"
    half = 'one color?"""', 'one color?"""\n    return len(flooded(board)) > 16'
    for change in more, half:
        paper = start("flood", change, SIZE=8, STEPS=8)
        assert "Try STEPS" not in paper.text
        paper.press("Start")
        follow(paper)
        assert "You win!" in paper.texts()


def test_a_late_click_on_stop_does_not_close_the_game():
    paper = start("tiles", ROWS=2, COLUMNS=3)
    plant(paper, [1, 2, 3, 0, 4, 5])
    paper.press("Solve")
    paper.wait(0.6)
    paper.press("No")
    assert not paper.closed
    paper.wait(1)
    paper.press("No")
    assert paper.closed


def test_a_stop_that_arrives_while_a_tile_is_drawn_counts():
    paper = start("tiles", ROWS=3, COLUMNS=3)
    paper.press("Solve")
    moves, update = state(paper).moves, paper.desk.run_due

    def stop_in_the_move():
        if state(paper).moves > moves and paper.find("Stop"):
            paper.press("Stop")
        update()

    paper.desk.run_due = stop_in_the_move
    paper.wait(5)
    assert state(paper).moves == moves + 1 and "Stop" not in paper.texts()


def test_solve_and_the_winning_key_in_one_instant_give_the_card():
    paper = start("tiles", ROWS=3, COLUMNS=3, SHUFFLES=1)
    paper.press("Hint")
    paper.desk.waiting.append(lambda: paper.key("Up", "Left"))
    paper.press("Solve")
    paper.wait(1)
    assert "Solved with help!" in paper.texts() and state(paper).moves == 1


def test_a_hint_never_plays_a_move_in_secret():
    counted = (
        "game.moves += 1\n",
        """game.moves += 1
    stats.total += 1
    pen.stamp()
    turtle.goto(turtle.xcor() + 1, 0)
""",
    )
    own = (
        "GAP = 0\n",
        "GAP = 0\nstats = SimpleNamespace(total=0)\npen = turtle.Turtle()\n",
    )
    paper = start("tiles", counted, own, ROWS=3, COLUMNS=3)
    paper.press("Hint")
    assert "Hint: slide" in paper.text
    assert (paper.names["stats"].total, paper.names["pen"].stampItems) == (0, [])


def test_a_hint_goes_when_the_pupils_own_code_changes_the_board():
    paper = start("tiles", ROWS=3, COLUMNS=3)
    paper.press("Hint")
    plant(paper, [1, 2, 3, 4, 5, 6, 0, 7, 8])
    assert "Hint:" not in paper.text
    assert not [item for item in paper.items() if item.outline == "#5fe3e8"]
