"""Treasure hunt: each hole tells you how far away the gold is."""

from gridkit import Grid, buttons, window

import random
import turtle
from types import SimpleNamespace

PROJECT = "own"
grid = Grid(6, 6)
game = SimpleNamespace()


def draw():
    turtle.clear()
    for cell in grid.cells:
        turtle.goto(grid.center(cell))
        turtle.shape("tile")
        turtle.shapesize(grid.size / 21)
        turtle.color("tan" if cell in game.holes else "seagreen")
        turtle.stamp()
        if cell in game.holes:
            steps = abs(cell.x - game.gold.x) + abs(cell.y - game.gold.y)
            turtle.color("black")
            turtle.sety(turtle.ycor() - 20)
            turtle.write(steps, align="center", font=window.font(36))
    window.label("holes", f"Holes: {len(game.holes)}")
    window.status("You found it!" if game.gold in game.holes else "Dig for gold.")
    turtle.update()


def new_game():
    game.gold = random.choice(grid.cells)
    game.holes = []
    draw()


def click(x, y):
    cell = grid.cell_at(x, y)
    if cell in grid and cell not in game.holes and game.gold not in game.holes:
        game.holes.append(cell)
        draw()


window.open("Treasure hunt")
buttons.add("New game", new_game)
turtle.onscreenclick(click)
new_game()
turtle.done()
