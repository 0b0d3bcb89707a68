"""Play each game to its end, and do an exercise, over http and from file://."""

import re

import pytest

from gridkit import Grid
from gridkit.bots import flood, tiles
from support import playing
from support.playing import edited
from turtleclub import course


@pytest.fixture(scope="module", params=["http", "file"])
def club(request, stay, site):
    if request.param == "http":
        return stay().ready()
    return stay(root=site.as_uri() + "/", offline=True).ready()


def center(size, index):
    grid = Grid(size, size)
    return grid.center(grid.cells[index])


def test_tiles(club):
    club.go("tiles").run(edited("tiles", ROWS=3, COLUMNS=3, SEED=4))
    club.shows("Time: 0:01")
    grid = Grid(3, 3)
    cells = {grid.cell_at(x, y): int(n) for n, x, y in club.texts() if n.isdigit()}
    board = [cells.get(cell, 0) for cell in grid.cells]
    # A seed names the same puzzle here as on the desktop.
    assert board == playing.board(playing.start("tiles", ROWS=3, COLUMNS=3, SEED=4))
    moves = tiles.solve(board, 3)
    arrows = {1: "ArrowLeft", -1: "ArrowRight", 3: "ArrowUp", -3: "ArrowDown"}
    for count, number in enumerate(moves):
        tile, gap = board.index(number), board.index(0)
        if count % 2:
            club.keys(arrows[tile - gap])
        else:
            club.click(*center(3, tile))
        board[tile], board[gap] = 0, number
    assert f"Solved!Moves: {len(moves)}Time" in club.shows("Solved!")
    club.press("No")
    club.state("stopped")
    assert club.page.text_content("#messages") == ""


def test_flood(club):
    club.go("flood").run(edited("flood", SEED=2))
    desktop = playing.start("flood", SEED=2)
    colors = flood.solve(playing.board(desktop), 14, width=10)
    club.press("Start")
    club.keys(*[str(desktop.names["COLORS"].index(color) + 1) for color in colors])
    assert f"Steps used: {len(colors)}" in club.shows("You win!")


def test_tictactoe_against_the_computer(club):
    club.go("tictactoe").run(course.script("tictactoe"))
    club.press("Unbeatable")
    club.press("Play")
    club.shows("Pick a cell.")
    for index in 0, 1, 3:
        before = club.page.locator("#screen [stroke='#0000ff']").count()
        club.click(*center(3, index))
        club.page.locator("#screen [stroke='#0000ff']").nth(before).wait_for()
    club.shows("O wins!")


def test_an_exercise_from_failing_to_passing(club):
    task = course.exercises("tiles")[0]
    club.page.goto(f"{club.root}tiles/exercises.html")
    club.page.get_by_role("link", name="Try it").first.click()
    club.see("#task-title", task.title)
    assert "Hint 1" in club.page.inner_text("#task-text")
    assert re.match(r"Not yet\s+.*expected", club.check(course.start_code(task)))
    assert club.page.is_hidden("#task-done")
    assert club.check(course.finished_code(task)).startswith("Done.")
    club.reload()
    assert club.page.is_visible("#task-done")
    assert club.page.text_content("#tasks option:checked").startswith("✓")
    assert club.code == course.finished_code(task)
