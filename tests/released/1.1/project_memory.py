"""Memory: turn two cards at a time, and find the pairs."""

from gridkit import Grid, buttons, window

import random
import turtle
from types import SimpleNamespace

PROJECT = "memory"
FACES = ["dot", "peak", "plus", "star", "bar", "frame", "moon", "bowtie"]
grid = Grid(4, 4)
game = SimpleNamespace()


def stamp(shape, color, pixels):
    turtle.shape(shape)
    turtle.color(color)
    turtle.shapesize(pixels / 21)
    turtle.stamp()


def draw():
    turtle.clear()
    for cell in grid.cells:
        turtle.goto(grid.center(cell))
        if cell in game.turned or cell in game.found:
            stamp("tile", "white", grid.size)
            stamp(game.faces[cell], "orangered", grid.size / 2)
        else:
            stamp("tile", "teal", grid.size)
    won = len(game.found) == len(grid.cells)
    window.status("You found them all!" if won else "Find the pairs.")
    turtle.update()


def new_game():
    cards = FACES * 2
    random.shuffle(cards)
    game.faces = {}
    for cell in grid.cells:
        game.faces[cell] = cards.pop()
    game.turned = []
    game.found = []
    draw()


def turn_back():
    if len(game.turned) == 2:  # A new game may have begun meanwhile.
        game.turned = []
        draw()


def click(x, y):
    cell = grid.cell_at(x, y)
    if cell not in grid or cell in game.turned + game.found or len(game.turned) == 2:
        return
    game.turned.append(cell)
    if len(game.turned) == 2:
        if game.faces[game.turned[0]] == game.faces[cell]:
            game.found += game.turned
            game.turned = []
        else:
            buttons.later(turn_back, 1000)
    draw()


window.open("Memory")
buttons.add("New game", new_game)
turtle.onscreenclick(click)
new_game()
turtle.done()
