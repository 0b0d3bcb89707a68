"""Start the games on the paper screen."""

import re

from turtleclub import course, places
from turtleclub.paper import Paper

PUZZLES = course.GAMES[1:]  # All but Snake. These use gridkit.


def edited(game, *changes, **settings):
    """Return a game's code, with (old, new) changes and other settings."""
    source = course.script(game)
    for old, new in changes:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    for name, value in settings.items():
        line = f"{name} = {value!r}".replace("\\", "\\\\")
        source = re.sub(rf"^{name} = .*", line, source, flags=re.MULTILINE)
    return source


def start(game, *changes, **settings):
    source = edited(game, *changes, **{"LANGUAGE": "en", "SEED": 1, **settings})
    return Paper().run(source, places.GAMES / f"{game}.py")


def state(paper):
    return paper.names["game"]


def grid(paper):
    return paper.names.get("grid") or state(paper).grid


def board(paper):
    """Return the board as a flat list."""
    return [state(paper).board.get(cell, ".") for cell in grid(paper).cells]


def plant(paper, values):
    state(paper).board = dict(zip(grid(paper).cells, values, strict=True))
    with paper.acting():
        paper.names["draw"]()


def center(paper, index):
    return tuple(grid(paper).center(grid(paper).cells[index]))


def tap(paper, *indexes):
    for index in indexes:
        paper.click(*center(paper, index))


def item_count(paper):
    paper.wait(0.01)
    return len(paper.desk.canvas.items)


def picture(paper):
    """Return all that is visible, in a form that can be compared."""
    return sorted(
        (item.kind, [round(at, 4) for at in item.coords], item.fill, item.text)
        for item in paper.items()
    )
