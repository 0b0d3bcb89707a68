"""Lights Out: a click switches a light and its neighbors."""

from gridkit import Grid, buttons, window

import random
import turtle
from types import SimpleNamespace

PROJECT = "lights"
grid = Grid(5, 5)
game = SimpleNamespace()


def switch(cell):
    game.lit[cell] = not game.lit[cell]
    for other in grid.neighbors(cell):
        game.lit[other] = not game.lit[other]


def won():
    for cell in grid.cells:
        if game.lit[cell]:
            return False
    return True


def draw():
    turtle.clear()
    for cell in grid.cells:
        turtle.goto(grid.center(cell))
        turtle.shape("tile")
        turtle.shapesize(grid.size / 21)
        turtle.color("gold" if game.lit[cell] else "navy")
        turtle.stamp()
    window.status("All dark. You win!" if won() else "Put all the lights out.")
    turtle.update()


def new_game():
    game.lit = {}
    for cell in grid.cells:
        game.lit[cell] = False
    while won():  # Clicks can undo each other.
        for count in range(10):
            switch(random.choice(grid.cells))
    draw()


def click(x, y):
    cell = grid.cell_at(x, y)
    if cell in grid and not won():
        switch(cell)
        draw()


window.open("Lights Out")
buttons.add("New game", new_game)
turtle.onscreenclick(click)
new_game()
turtle.done()
