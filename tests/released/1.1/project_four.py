"""Connect Four: drop discs, and get four in a line."""

from gridkit import Grid, buttons, window

import turtle
from types import SimpleNamespace

PROJECT = "four"
STEPS = [(1, 0), (0, 1), (1, 1), (1, -1)]  # Across, down, and both diagonals.
grid = Grid(7, 6)
game = SimpleNamespace()


def disc(column, row):
    if 0 <= column < grid.columns and 0 <= row < grid.rows:
        return game.board[row][column]
    return ""


def has_four(color):
    for cell in grid.cells:
        for across, down in STEPS:
            line = [disc(cell.x + across * n, cell.y + down * n) for n in range(4)]
            if line.count(color) == 4:
                return True
    return False


def drop(column):
    for row in [5, 4, 3, 2, 1, 0]:
        if game.board[row][column] == "":
            game.board[row][column] = game.turn
            if has_four(game.turn):
                game.ending = f"{game.turn} wins!"
            elif "" not in game.board[0]:
                game.ending = "Draw!"
            game.turn = "Gold" if game.turn == "Red" else "Red"
            return


def draw():
    turtle.clear()
    window.tray(grid, "royalblue")
    for cell in grid.cells:
        turtle.goto(grid.center(cell))
        turtle.dot(grid.size * 0.8, game.board[cell.y][cell.x] or "white")
    window.status(game.ending or f"{game.turn}'s turn")
    turtle.update()


def new_game():
    game.board = []
    for row in range(grid.rows):
        game.board.append([""] * grid.columns)
    game.turn = "Red"
    game.ending = ""
    draw()


def click(x, y):
    cell = grid.cell_at(x, y)
    if cell in grid and not game.ending:
        drop(cell.x)
        draw()


window.open("Connect Four")
buttons.add("New game", new_game)
turtle.onscreenclick(click)
new_game()
turtle.done()
