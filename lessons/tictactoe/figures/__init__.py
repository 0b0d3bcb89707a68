"""The lesson's pictures. Each screen is drawn by the lesson's own code."""

import re

from turtleclub import course
from turtleclub.paper import Paper as Paper
from turtleclub.paper.svg import svg
from turtleclub.pictures import run

from ..checks.play import EASY, FRIEND, UNBEATABLE, Table
from . import diagrams

GAME = "tictactoe"
FIRST_WINS, SECOND_WINS = [0, 3, 1, 4, 2], [0, 3, 1, 4, 8, 5]
LAST_MOVE_WINS = [0, 1, 2, 3, 4, 5, 7, 6, 8]
WORKSHEET = "XO./.X./O.."
CLICKS = {2: [4], 3: [4, 0, 8], 5: [2, 0, 4, 1, 6], 10: [4], 4: [1], 11: [1]}
CLICKS |= {6: CLICKS[5], 7: CLICKS[5], 8: [3, 0, 7, 5, 11, 9, 15]}
PLANTED = {4: "X../.O./...", 11: "X../OO./..X"}  # Before the clicks.


def _step(task: course.Task) -> str:
    number = task.number
    settings = {"O_COLOR": "red"} if number == 9 else {}
    table = Table(run(GAME, course.finished_code(task), **settings))
    if number != 9:
        opponent = {4: UNBEATABLE, 10: EASY, 11: EASY}.get(number, FRIEND)
        table.begin(4 if number == 8 else 3, opponent)
    if number in PLANTED:
        table.plant(PLANTED[number])
    table.click(*CLICKS.get(number, []))
    table.paper.wait(1)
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
        "lines": diagrams.lines(),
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
