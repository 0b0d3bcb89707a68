"""The lesson's pictures, by name."""

from freegames import vector

from turtleclub import course
from turtleclub.paper.svg import svg
from turtleclub.pictures import run

from ..checks.play import Table
from . import diagrams

MID_GAME = [1, 2, 3, 4, 5, 6, 11, 7, 13, 10, 0, 8, 14, 9, 15, 12]


def step(task: course.Task) -> str:
    number = task.number
    settings = {"PICTURE": "cat.png"} if number == 9 else {}
    table = Table(run("tiles", course.finished_code(task), **settings))
    if number == 3:
        table.paper.names["play"](vector(2, 3))
    if number == 4:
        table.paper.key("Right", "Down", "Right", "Down")
    for tile in {5: [12], 6: [15, 15]}.get(number, []):
        table.click(tile)
    if number == 8:
        table.idle(74)
    return svg(table.paper)


def mid_game(source: str, **settings: object) -> str:
    table = Table(run("tiles", source, **settings))
    table.paper.names["game"].moves = 38
    table.idle(74)
    table.plant(MID_GAME)
    return svg(table.paper)


def figures() -> dict[str, str]:
    script = course.script("tiles")
    return {
        **{task.name: step(task) for task in course.steps("tiles")},
        "game": mid_game(script),
        "picture": mid_game(script, PICTURE="cat.png"),
        "home": mid_game(course.finished_code(course.find("tiles", "home"))),
        "cells": diagrams.cells(),
        "rings": diagrams.rings(),
        "pairs": diagrams.pairs(),
        "row": diagrams.whole_row(),
        "search": diagrams.search(),
        "worksheet": diagrams.worksheet(),
    }
