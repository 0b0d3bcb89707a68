"""The lesson's pictures. Each flood in them is found by the lesson's own code."""

import sys
from types import FrameType

from freegames import vector

from turtleclub import course, pictures
from turtleclub.messages import tr
from turtleclub.paper import Paper
from turtleclub.paper.svg import svg

from ..checks import boards
from ..checks.boards import Board, Cell
from ..checks.exercises import GREEDY_BOARD
from ..checks.play import Table
from . import diagrams

SEED = 4
FILL_BOARD = "1121 1132 2123 3211"
WRAP_BOARD = "11321 12331 32123 23232 11323"
WORKSHEET_BOARD = "1112 2122 1132 3321"


def code(name: str) -> str:
    return course.finished_code(course.find("flood", name))


def with_vectors(board: Board) -> dict[vector, str]:
    return {vector(*cell): color for cell, color in board.items()}


def trace(board: Board) -> list[tuple[list[Cell], set[Cell]]]:
    """Watch the script's flooded(): note its lists before each pop, and at the end."""
    names = pictures.run("flood", course.script("flood")).names
    moments = []

    def watch(frame: FrameType, event: str, called: object) -> None:
        popping = event == "c_call" and getattr(called, "__name__", "") == "pop"
        if frame.f_code.co_name == "flooded" and (popping or event == "return"):
            to_visit = [(at.x, at.y) for at in frame.f_locals["to_visit"]]
            moments.append((to_visit, {(at.x, at.y) for at in frame.f_locals["found"]}))

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        names["flooded"](with_vectors(board))
    finally:
        sys.setprofile(before)
    return moments


def flood_with(rule: str, board: Board) -> set[Cell]:
    """Return the flood under the rule that an exercise makes."""
    paper = pictures.run("flood", code(rule), SIZE=boards.width(board))
    return {(at.x, at.y) for at in paper.names["flooded"](with_vectors(board))}


def rule_change(rule: str, title: str, rows: str) -> str:
    board = boards.parse(rows)
    usual = tr("The usual rule"), board, boards.flood(board)
    return diagrams.floods([usual, (title, board, flood_with(rule, board))])


def greedy() -> str:
    board = boards.parse(GREEDY_BOARD)
    panels = [(tr("Now"), board, boards.flood(board))]
    for color in "235":
        after = boards.painted(board, color)
        panels.append((tr("Pick {color}", color=color), after, boards.flood(after)))
    return diagrams.floods(panels)


def step(number: int) -> Paper:
    source = code(f"step{number}")
    # This SEED deals a board on which the flood begins with several cells.
    paper = mid_game(source, {5: 6, 6: 6}.get(number, 0), SEED=SEED)
    table = Table(paper)
    if number == 3:
        table.move(by_key=True)
    if number == 6:
        paper.press("Hint")
    for color in boards.plan(table.board(), 30) if number == 7 else []:
        table.pick(color, "key")
    return paper


def mid_game(source: str, steps: int, **settings: object) -> Paper:
    """Play some steps, each with the color that adds most."""
    paper = pictures.run("flood", source, **settings)
    table, names = Table(paper), paper.names
    if paper.find("Start"):
        paper.press("Start")

    def size_after(number: str) -> int:
        board = dict(names["game"].board)
        names["paint"](board, names["COLORS"][int(number) - 1])
        return len(names["flooded"](board))

    for _ in range(steps):
        table.pick(max(table.colors, key=size_after))
    return paper


def figures() -> dict[str, str]:
    drawn = {f"step{n}": svg(step(n)) for n in range(1, len(course.steps("flood")) + 1)}
    drawn["game"] = svg(mid_game(course.script("flood"), 11))
    for name in "palette", "center", "marks", "share":
        drawn[name] = svg(mid_game(code(name), 5 if name == "center" else 8, SIZE=9))
    board = boards.parse(FILL_BOARD)
    return drawn | {
        "fill": diagrams.fill(board, trace(board)),
        "diagonals": rule_change("diagonals", tr("With diagonals"), FILL_BOARD),
        "wrap": rule_change("wrap", tr("With no edges"), WRAP_BOARD),
        "greedy": greedy(),
        "worksheet": diagrams.puzzle(boards.parse(WORKSHEET_BOARD)),
    }
