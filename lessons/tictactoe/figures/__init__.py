"""The lesson's pictures. Each screen is drawn by the lesson's own code."""

import re

from turtleclub import course
from turtleclub.course import places as places
from turtleclub.paper import Paper
from turtleclub.paper.svg import svg
from turtleclub.pictures import run

from ..checks.play import (
    EASY,
    FIRST_WINS,
    FRIEND,
    LAST_MOVE_WINS,
    SECOND_WINS,
    UNBEATABLE,
    Table,
)
from . import diagrams

GAME = "tictactoe"
STEP_CLICKS = {5: [0, 4, 5], 6: [4, 0, 8], 7: [2, 0, 4, 1, 6]}
STEP_CLICKS |= {8: [0, 1, 6, 5, 10, 9, 15, 13], 9: [4, 0, 8], 10: [2, 0, 4, 1, 6]}
STEP_CLICKS |= {11: [0, 1, 4, 2, 8], 12: [4, 0, 8], 15: [4], 16: [0, 1], 17: [4, 0]}
WORKSHEET = "XO./.X./O.."


def window(paper: Paper) -> str:
    """Show a white screen with its edge and its title bar."""
    width, height = paper.size
    screen = svg(paper).replace("<svg ", '<svg x="1" y="33" ', 1)
    bar = diagrams.box(1, 1, width, 32, "#e8ecef")
    title = diagrams.text(width / 2, 23, paper.title)
    edge = diagrams.box(1, 33, width, height)
    return diagrams.sheet(width + 2, height + 34, [screen, bar, title, edge])


def _step(task: course.Task) -> str:
    code, moves = course.finished_code(task), STEP_CLICKS.get(task.number, [])
    if task not in course.plain_steps(GAME):
        return _upgrade(task.number, code, moves)
    paper = run(GAME, code)
    size, width = paper.names.get("SIZE", 3), paper.names.get("CELL")
    for number in moves:
        row, column = divmod(number, size)
        paper.click((column - (size - 1) / 2) * width, ((size - 1) / 2 - row) * width)
    return window(paper)


def _upgrade(number: int, code: str, moves: list[int]) -> str:
    settings = {"CELL_COLOR": "wheat", "LANGUAGE": "de"} if number == 12 else {}
    table = Table(run(GAME, code, **settings))
    if number == 14:
        table.press(table.rows()[2][0])
    if number >= 15:
        table.begin(3, {15: EASY, 16: UNBEATABLE}.get(number, FRIEND))
    for move in moves:
        table.click(move)
        table.paper.wait(0 if number == 15 else 1)
    if number == 17:
        table.steer(2)
    return svg(table.paper)


def _table(solved: str = "", size: int = 3) -> Table:
    task = solved and course.find(GAME, solved)
    code = course.finished_code(task) if task else course.script(GAME)
    return Table(run(GAME, code)).begin(size)


def _after(table: Table, moves: list[int]) -> str:
    table.click(*moves)
    return svg(table.paper)


def _board_only(picture: str) -> str:
    """Cut the board out of a picture of the whole window."""
    view = 'width="300" height="300" viewBox="-420 -270 540 540"'
    picture = re.sub(r'width="\d+" height="\d+" viewBox=".*?"', view, picture, count=1)
    return picture.replace('width="100%" height="100%"', 'width="880" height="580"', 1)


def _score() -> str:
    table = _table("score")
    for moves in FIRST_WINS, SECOND_WINS, FIRST_WINS:
        table.click(*moves)
        table.press("Yes")
    return _after(table, [4, 2])


def _worksheet() -> str:
    table = _table()
    table.paper.names["game"].cursor = None
    table.plant(WORKSHEET)
    table.paper.names["draw"]()
    return _board_only(svg(table.paper)).replace('"300"', '"180"', 2)


def figures() -> dict[str, str]:
    bug = course.start_code(course.find(GAME, "stolen-win"))
    return {
        **{task.name: _step(task) for task in course.steps(GAME)},
        "cells": diagrams.cells(),
        "floor": diagrams.pixels_to_cell(),
        "lines": diagrams.lines(),
        "size": diagrams.any_size(),
        "game": _after(_table(), [0, 2, 8, 4, 6]),
        "gold": _board_only(_after(_table("gold"), [3, 0, 4, 8, 5])),
        "marks": _board_only(_after(_table("marks"), [0, 2, 7, 4])),
        "chessboard": _board_only(_after(_table("chessboard", 4), [5, 6, 10])),
        "stolen-win": _after(Table(run(GAME, bug)).begin(), LAST_MOVE_WINS),
        "score": _score(),
        "four": _board_only(_after(_table("four", 5), [5, 12, 11, 6, 17, 8, 23])),
        "trap": _board_only(_after(_table(), [0, 4, 8, 2, 6])),
        "worksheet": _worksheet(),
    }
