"""Flood: fill the board with one color. Its lesson is in lessons/flood.

Try it: change SIZE and STEPS, put your own colors in COLORS, or move START.
"""

from gridkit import VERSION, Grid, buttons, hints, settings, window
from freegames import floor, vector

import random
import turtle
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
    """Return a new board, with a random color in each cell."""
    board = {}
    for cell in grid.cells:
        board[cell] = random.choice(COLORS)
    return board


def flooded(board: Board) -> set[vector]:
    """Return the cells that are joined to START by its color."""
    found = {START}
    to_visit = [START]
    while len(to_visit) > 0:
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
    for cell in board:
        if board[cell] != board[START]:
            return False
    return True


def ending() -> str:
    """Say how the game ended. While it goes on, return empty text."""
    if won(game.board):  # This comes first: a win on the last step is still a win.
        return "You win!"
    if game.steps >= STEPS:
        return "You lose."
    return ""


def playing() -> bool:
    """May the player pick a color now?"""
    return game.started and not ending()


# --- Drawing ---
def draw_symbol(color: str) -> None:
    """Stamp this color's symbol, where the turtle is."""
    place = COLORS.index(color)
    turtle.shape(SYMBOLS[place])
    turtle.shapesize(grid.size / 44)
    turtle.stamp()


def draw_cell(cell: vector, color: str, in_flood: bool) -> None:
    """Draw one cell. Outside the flood, it also gets a symbol."""
    turtle.goto(grid.center(cell))
    turtle.shape("square")
    turtle.shapesize(grid.size / 20)  # A shape is 20 pixels wide.
    if game.started:
        turtle.color(color)
    else:
        turtle.color(window.faded(color))
    turtle.stamp()
    if cell == START:
        turtle.dot(grid.size * 3 // 4, window.ink(color))
        turtle.dot(grid.size * 2 // 5, color)
    if not in_flood:
        if game.started:
            turtle.color(window.ink(color))
        else:
            turtle.color("white")
        draw_symbol(color)


def status() -> str:
    """Say how the game stands, or what to do next."""
    words = "Pick a color to grow your flood."
    if ending():
        if won(game.board):
            words = f"{ending()}\nSteps used: {game.steps}"
        else:
            words = f"{ending()}\nThere are no steps left."
        if game.helped:
            words += "\nYou had some help."
        words += "\nPress New game."
    elif game.warning and game.steps == 0:
        words = game.warning
    elif not game.started:
        words = "Press Start to play."
    return words


def draw() -> None:
    """Draw the game as it is now."""
    turtle.clear()
    window.tray(grid, "grey")
    flood = flooded(game.board) or set()  # An empty function gives None.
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


def add_key(key: str, color: str) -> None:
    """Let this key pick this color. "lambda:" makes a tiny function, to call later."""
    turtle.onkey(lambda: pick(color), key)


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
for place in range(len(COLORS)):
    add_key(f"{place + 1}", COLORS[place])
turtle.listen()
random.seed(SEED)
new_game()
turtle.done()
