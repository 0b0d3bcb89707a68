"""Tic-tac-toe: three, four or five in a row. Its lesson is in lessons/tictactoe.

Try it: change X_COLOR, add a 6 to SIZES, or draw your own marks in draw_x().
"""

from gridkit import Grid, buttons, hints, menu, settings, window
from freegames import floor, line, vector

import random
import turtle
from types import SimpleNamespace

LESSON = "tictactoe"  # Keep this line. It tells the checker what this file is.

# --- Settings ---
SIZES = [3, 4, 5]
COLORS = ["red", "orange", "green", "blue", "purple", "grey"]
X_COLOR = "red"
O_COLOR = "blue"
CELL_COLOR = "white"
LANGUAGE = None  # "en", "de", "hu" or "zh". None asks the computer.
HELP = """Take turns to put your mark in an empty cell. X starts.
Fill a whole row, column or diagonal to win.
Click a cell, or move with the arrow keys and press Space or Return."""
settings.numbers("SIZES", SIZES, 3, 9)
settings.colors("COLORS", COLORS)
settings.color("X_COLOR", X_COLOR)
settings.color("O_COLOR", O_COLOR)
settings.color("CELL_COLOR", CELL_COLOR)

# --- State: all that the game remembers ---
game = SimpleNamespace(board={})  # The mark in each cell. Empty cells are not in it.
choices = SimpleNamespace(size=SIZES[0], x_color=X_COLOR, o_color=O_COLOR)
choices.opponent = "Friend"
choices.computer = "O"


# --- Rules ---
def turn() -> str:
    """Return the mark that plays next."""
    if len(game.board) % 2 == 0:
        return "X"
    return "O"


def place(cell: vector) -> None:
    """Put the next mark in this cell, if it is empty."""
    if cell not in game.board:
        game.board[cell] = turn()


def line_from(start: vector, step: vector) -> list[vector]:
    """Return the cells of one line. A cell is vector(column, row)."""
    cells = []
    for count in range(choices.size):
        cells.append(start + step * count)
    return cells


def lines() -> list[list[vector]]:
    """Return both diagonals, every row and every column."""
    found = []
    found.append(line_from(vector(0, 0), vector(1, 1)))
    found.append(line_from(vector(choices.size - 1, 0), vector(-1, 1)))
    for number in range(choices.size):
        found.append(line_from(vector(0, number), vector(1, 0)))
        found.append(line_from(vector(number, 0), vector(0, 1)))
    return found


def winning_line() -> list[vector]:
    """Return a line that one mark fills, or an empty list."""
    for cells in lines():
        marks = []
        for cell in cells:
            marks.append(game.board.get(cell))
        if marks.count("X") == len(cells) or marks.count("O") == len(cells):
            return cells
    return []


def result() -> str:
    """Say how the game ended. While it goes on, return empty text."""
    cells = winning_line()
    if cells:  # This comes first: the last free cell can still win.
        winner = game.board[cells[0]]
        return f"{winner} wins!"
    if len(game.board) == len(game.grid.cells):
        return "Draw!"
    return ""


def computers_turn() -> bool:
    """Is it the computer that plays next?"""
    if choices.opponent != "Friend" and turn() == choices.computer:
        return True
    return False


def random_cell() -> vector:
    """Return any empty cell, picked by chance."""
    free = []
    for cell in game.grid.cells:
        if cell not in game.board:
            free.append(cell)
    return random.choice(free)


def winning_cell(mark: str) -> vector:
    """Return an empty cell where this mark would fill a line, or None."""
    for cells in lines():
        missing = []
        for cell in cells:
            if game.board.get(cell) != mark:
                missing.append(cell)
        if len(missing) == 1 and missing[0] not in game.board:
            return missing[0]
    return None


def easy_cell() -> vector:
    """Finish a line of the computer's own if it can. Or else play anywhere."""
    cell = winning_cell(turn())
    if cell is None:
        cell = random_cell()
    return cell


# --- Drawing ---
def draw_x(x: float, y: float, radius: float) -> None:
    """Draw an X around this point."""
    line(x - radius, y + radius, x + radius, y - radius)
    line(x + radius, y + radius, x - radius, y - radius)


def draw_o(x: float, y: float, radius: float) -> None:
    """Draw an O around this point."""
    turtle.goto(x, y - radius)
    turtle.pendown()
    turtle.circle(radius, steps=40)


def draw_mark(cell: vector, x: float, y: float, radius: float) -> None:
    """Draw this cell's mark, if it has one, in its player's color."""
    mark = game.board.get(cell)
    if mark == "X":
        turtle.color(choices.x_color)
        draw_x(x, y, radius)
    if mark == "O":
        turtle.color(choices.o_color)
        draw_o(x, y, radius)


def draw_cell(cell: vector) -> None:
    """Draw one cell, with its mark if it has one."""
    x, y = game.grid.center(cell)
    turtle.goto(x, y)
    turtle.setheading(0)
    turtle.shape("tile")
    turtle.shapesize(game.grid.size / 21)  # A shape is 20 pixels. 21 leaves some space.
    turtle.color(CELL_COLOR)
    turtle.stamp()
    turtle.pensize(game.grid.size / 10)
    draw_mark(cell, x, y, game.grid.size / 4)
    turtle.penup()


def draw() -> None:
    """Draw the game as it is now."""
    turtle.clear()
    window.tray(game.grid, "grey")
    for cell in game.grid.cells:
        draw_cell(cell)
    cells = winning_line()
    if cells:
        turtle.color("black")
        turtle.pensize(game.grid.size / 22)
        start, end = game.grid.center(cells[0]), game.grid.center(cells[-1])
        line(start.x, start.y, end.x, end.y)
        turtle.penup()
    if result():
        window.ring(game.grid, None)
        window.label("turn", "Game over")
    else:
        window.ring(game.grid, game.cursor)
        window.label("turn", f"{turn()}'s turn")
    if computers_turn():
        window.status("The computer is thinking…")
    else:
        window.status("Pick a cell.")
    turtle.update()


# --- Input ---
def new_game() -> None:
    """Start again with an empty board."""
    game.board = {}
    game.grid = Grid(choices.size, choices.size)
    game.cursor = vector(choices.size // 2, choices.size // 2)
    next_turn()


def ask_again() -> None:
    """Say how the game ended, and offer a new one."""
    answers = {"Yes": new_game, "No": turtle.bye, "Settings": show_settings}
    buttons.ask(result() + "\nPlay again?", answers)


def next_turn() -> None:
    """End the game if it is over, or wake the computer if it is next."""
    if result():
        ask_again()
    elif computers_turn():
        buttons.later(computer_move, 400)
    draw()


def computer_move() -> None:
    """Put down the computer's mark."""
    if computers_turn() and not result():
        if choices.opponent == "Unbeatable":
            cell = hints.best_cell(game.board, game.grid, turn(), lines())
        else:
            cell = easy_cell()
        if cell in game.grid:
            place(cell)
            next_turn()


def play(cell: vector) -> None:
    """Put down the player's mark, if the player may move."""
    if cell in game.grid and not computers_turn() and not result():
        place(cell)
        game.cursor = cell
        next_turn()


def click(x: float, y: float) -> None:
    """Play the cell under the mouse. floor() rounds down to the edge of a cell."""
    across = floor(x - game.grid.left, game.grid.size, 0)
    down = floor(game.grid.top - y, game.grid.size, 0)
    play(vector(int(across / game.grid.size), int(down / game.grid.size)))


def move_cursor(across: int, down: int) -> None:
    """Move the cursor one cell. It stops at the edge."""
    if game.cursor + vector(across, down) in game.grid:
        game.cursor = game.cursor + vector(across, down)
        draw()


def check_colors() -> None:
    """Refuse to play with colors that cannot be told apart."""
    if window.alike([choices.x_color, choices.o_color]):
        menu.refuse("Same color!\nX and O need different colors.")
    elif window.alike([choices.x_color, choices.o_color, CELL_COLOR]):
        menu.refuse("Hard to see!\nA mark must not have the color of the cells.")


def show_settings() -> None:
    """Show the settings screen, again after each choice. Play calls new_game()."""
    menu.open(choices, show_settings, new_game)
    menu.sizes("Board", "size", SIZES)
    menu.colors("Color of X", "x_color", COLORS + [X_COLOR, O_COLOR])
    menu.colors("Color of O", "o_color", COLORS + [X_COLOR, O_COLOR])
    menu.row("Play against", "opponent", ["Friend", "Easy computer", "Unbeatable"])
    menu.row("The computer plays", "computer", ["X", "O"], choices.opponent != "Friend")
    check_colors()


# --- Start ---
window.open("Tic-tac-toe", language=LANGUAGE)
buttons.add("Settings", show_settings, ask="Give up this game?")
buttons.help(HELP)
turtle.onscreenclick(click)
# "lambda:" makes a tiny function, for onkey() to call later.
turtle.onkey(lambda: move_cursor(0, -1), "Up")
turtle.onkey(lambda: move_cursor(0, 1), "Down")
turtle.onkey(lambda: move_cursor(-1, 0), "Left")
turtle.onkey(lambda: move_cursor(1, 0), "Right")
turtle.onkey(lambda: play(game.cursor), "space")
turtle.onkey(lambda: play(game.cursor), "Return")
turtle.listen()
show_settings()
turtle.done()
