"""Flood: fill the board with one color. Its lesson is in lessons/flood.

Try it: change SIZE and STEPS, put your own colors in COLORS, or move START.
"""

from gridkit import VERSION, Grid, buttons, hints, settings, window
from freegames import floor, vector

import random
import turtle
from functools import partial
from types import SimpleNamespace

LESSON = "flood"  # Keep this line. It tells the checker what this file is.

# --- Settings ---
SIZE = 14
STEPS = 25
COLORS = ["#FFAAFF", "#0055FF", "#F4F400", "#DE0000", "#00D8D8", "#007E00"]
SYMBOLS = ["dot", "peak", "plus", "star", "bar", "frame", "moon", "bowtie"]
START = vector(0, 0)  # A cell is vector(column, row). This one is at the top left.
SEED = None  # Pick a number, and the whole class gets the same puzzles.
LANGUAGE = None  # "en", "de", "hu" or "zh". None asks the computer.
HELP = """Your flood starts at the ring, in the top left corner.
Pick a color. The flood takes it, and joins the cells of that color next to it.
Fill the whole board before your steps run out.
Click a color, or press its number."""
settings.number("SIZE", SIZE, 2, 30)
settings.number("STEPS", STEPS, 1, 999)
settings.colors("COLORS", COLORS)
settings.cell("START", START, Grid(SIZE, SIZE))
settings.seed("SEED", SEED)

# --- State: all that the game remembers ---
grid = Grid(SIZE, SIZE)
game = SimpleNamespace(started=False)
Board = dict[vector, str]  # The color in each cell.


# --- Rules ---
def random_board() -> Board:
    """Give each cell a random color."""
    return {cell: random.choice(COLORS) for cell in grid.cells}


def flooded(board: Board) -> set[vector]:
    """Return the cells that are joined to START by its color."""
    found = {START}
    to_visit = [START]
    while to_visit:
        cell = to_visit.pop()
        for neighbor in grid.neighbors(cell):
            if neighbor not in found and board.get(neighbor) == board[START]:
                found.add(neighbor)
                to_visit.append(neighbor)
    return found


def paint(board: Board, color: str) -> None:
    """Give the flood a new color."""
    for cell in flooded(board):
        board[cell] = color


def won(board: Board) -> bool:
    """Is the whole board one color?"""
    return len(set(board.values())) == 1


def playing() -> bool:
    """May the player pick a color now?"""
    return game.started and game.steps < STEPS and not won(game.board)


# --- Drawing ---
def draw_cell(cell: vector, color: str, in_flood: bool) -> None:
    """Draw one cell. Outside the flood, it also gets a symbol."""
    turtle.goto(grid.center(cell))
    turtle.shape("square")
    turtle.shapesize(grid.size / 20)  # A shape is 20 pixels wide.
    turtle.color(color if game.started else window.faded(color))
    turtle.stamp()
    if cell == START:
        turtle.dot(grid.size * 3 // 4, window.ink(color))
        turtle.dot(grid.size * 2 // 5, color)
    if not in_flood:
        turtle.shape(SYMBOLS[COLORS.index(color)])
        turtle.shapesize(grid.size / 44)
        turtle.color(window.ink(color) if game.started else "white")
        turtle.stamp()


def status() -> str:
    """Say how the game stands, or what to do next."""
    note = "\nYou had some help." if game.helped else ""
    if won(game.board):  # This comes first: a win on the last step is still a win.
        return f"You win!\nSteps used: {game.steps}{note}\nPress New game."
    if game.steps >= STEPS:
        return f"You lose.\nThere are no steps left.{note}\nPress New game."
    if game.warning and game.steps == 0:
        return str(game.warning)
    if game.started:
        return "Pick a color to grow your flood."
    return "Press Start to play."


def draw() -> None:
    """Draw the game as it is now."""
    turtle.clear()
    window.tray(grid, "grey")
    flood = flooded(game.board)
    for cell in game.board:
        draw_cell(cell, game.board[cell], cell in flood)
    window.label("steps", f"Step {game.steps}/{STEPS}")
    window.status(status())
    buttons.palette(COLORS, SYMBOLS, pick, playing())
    buttons.enable("Hint", playing())
    turtle.update()


# --- Input ---
def new_game() -> None:
    """Deal a board that can be won, and start from zero."""
    game.board, game.warning = hints.deal(random_board, flooded, won, STEPS)
    game.steps = 0
    game.helped = False
    draw()


def start() -> None:
    """Start the first game, or a new one."""
    if not game.started:
        game.started = True
        buttons.rename("Start", "New game")
        draw()
    elif playing():
        buttons.ask("Give up this game?", {"Yes": new_game, "No": draw})
    else:
        new_game()


def pick(color: str) -> None:
    """Play one step. The color that the flood has now is not a step."""
    if playing() and color != game.board[START]:
        paint(game.board, color)
        game.steps += 1
        draw()


def click(x: float, y: float) -> None:
    """Pick the color under the mouse. floor() rounds down to the edge of a cell."""
    across = floor(x - grid.left, grid.size, 0)
    down = floor(grid.top - y, grid.size, 0)
    cell = vector(int(across / grid.size), int(down / grid.size))
    if cell in game.board:
        pick(game.board[cell])


def hint() -> None:
    """Mark a good color. The bot tries paint() on a copy of the board."""
    with window.busy("Thinking…"):
        color = hints.next_color(game.board, paint, won, STEPS - game.steps)
    buttons.mark(color)
    if color:
        game.helped = True
        window.status("Hint: pick the marked color.")
    else:
        window.status(hints.why_no_color(game.board, paint, won))


# --- Start ---
window.open("Flood", VERSION, language=LANGUAGE)
settings.shapes("SYMBOLS", SYMBOLS, len(COLORS))
buttons.add("Start", start)
buttons.add("Hint", hint)
buttons.help(HELP)
turtle.onscreenclick(click)
for number, color in enumerate(COLORS, start=1):
    turtle.onkey(partial(pick, color), str(number))  # The key calls pick(color).
turtle.listen()
random.seed(SEED)
new_game()
turtle.done()
