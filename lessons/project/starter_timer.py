"""My game: a dot that moves by itself. Change it until it is yours."""

import random
import turtle
from types import SimpleNamespace

from freegames import vector

from gridkit import Grid, buttons, window

PROJECT = "catch"  # Keep this line. It tells the checker what you are making.
PAUSE = 200  # Milliseconds between two moves.
grid = Grid(9, 9)  # Columns, then rows.
game = SimpleNamespace()  # The state: all that the game remembers.


def draw() -> None:
    turtle.clear()
    turtle.goto(grid.center(game.fruit))
    turtle.dot(grid.size * 3 // 4, "red")
    turtle.update()


def new_game() -> None:
    game.fruit = vector(0, 0)
    draw()


def move() -> None:
    game.fruit = game.fruit + vector(1, 0)
    if game.fruit not in grid:
        game.fruit = vector(0, random.randrange(grid.rows))
    draw()


def tick() -> None:
    buttons.later(tick, PAUSE)  # Ask for the next tick. This keeps the timer going.
    move()


window.open("My game")
window.tray(grid, "light blue")
buttons.add("New game", new_game)
new_game()
buttons.later(tick, PAUSE)
turtle.done()
