"""Tiles: the sliding puzzle. Its lesson is in lessons/tiles.

Try it: change ROWS, set PICTURE = "cat.png", or pick new colors in draw_tile().
"""

from gridkit import Grid, buttons, hints, picture, settings, window
from freegames import floor, vector

import random
import time
import turtle
from types import SimpleNamespace

LESSON = "tiles"  # Keep this line. It tells the checker what this file is.

# --- Settings ---
ROWS = 4
COLUMNS = 4
SHUFFLES = None  # None mixes the tiles well. Try 10 for an easy puzzle.
PICTURE = None  # A PNG or GIF file next to this one, such as "cat.png".
SEED = None  # Pick a number, and the whole class gets the same puzzles.
LANGUAGE = None  # "en", "de", "hu" or "zh". None asks the computer.
HELP = """Put the tiles in order, from left to right and top to bottom.
The gap ends up at the bottom right.
Click a tile next to the gap, or press an arrow key, to slide it."""
settings.number("ROWS", ROWS, 2, 12)
settings.number("COLUMNS", COLUMNS, 2, 12)
if SHUFFLES is not None:
    settings.number("SHUFFLES", SHUFFLES, 1, 1000000)
settings.picture("PICTURE", PICTURE)
settings.seed("SEED", SEED)

# --- State: all that the game remembers ---
GAP = 0
grid = Grid(COLUMNS, ROWS)
game = SimpleNamespace()
Board = dict[vector, int]  # The number in each cell. A cell is vector(column, row).
goal: Board = {}  # The solved board.


# --- Rules ---
def lay_out(board: Board) -> None:
    """Put the tiles on this empty board in order, with the gap last."""
    number = 1
    for cell in grid.cells:
        board[cell] = number
        number += 1
    board[vector(COLUMNS - 1, ROWS - 1)] = GAP


def find(board: Board, number: int) -> vector:
    """Return the cell that holds this number."""
    for cell in board:
        if board[cell] == number:
            return cell


def slide(board: Board, cell: vector) -> None:
    """Slide this tile into the gap, if they are neighbors."""
    gap = find(board, GAP)
    if abs(cell - gap) == 1:
        board[gap] = board[cell]
        board[cell] = GAP


def shuffle(board: Board, moves: int) -> None:
    """Mix the tiles with real moves, so that there is always a way back."""
    gap = find(board, GAP)
    for move in range(moves):
        cell = random.choice(grid.neighbors(gap))
        board[gap] = board[cell]
        board[cell] = GAP
        gap = cell


def enough_moves() -> int:
    """Return how many moves a shuffle should make."""
    if SHUFFLES:
        return SHUFFLES
    side = max(ROWS, COLUMNS)
    crossing = side * side  # A tile that strays takes this long to cross the board.
    return ROWS * COLUMNS * crossing * 8  # Let each tile cross it 8 times.


# --- Drawing ---
def draw_square(x: float, y: float, size: int, paint: str) -> None:
    """Stamp a square with its center at this point."""
    turtle.goto(x, y)
    turtle.shape("tile")
    turtle.shapesize(size / 21)  # A shape is 20 pixels wide. 21 leaves some space.
    turtle.color(paint)
    turtle.stamp()


def draw_piece(name: str, cell: vector, home: vector) -> None:
    """In this cell, stamp the piece of the picture that belongs at home."""
    turtle.goto(grid.center(cell))
    turtle.shape(picture.piece(name, grid, home))
    turtle.stamp()


def draw_tile(cell: vector, number: int) -> None:
    """Draw one tile in this cell."""
    paint, ink = "maroon", "goldenrod"
    home = find(goal, number)  # A tile keeps the color of its home cell.
    if (home.x + home.y) % 2 == 0:
        paint, ink = "white", "dark goldenrod"
    x, y = grid.center(cell)
    size = grid.size
    if PICTURE:
        draw_piece(PICTURE, cell, home)
        x, y, size = picture.corner(grid, cell)  # The number gets a tiny tile.
    draw_square(x, y, size, paint)
    turtle.goto(x, y - size * 0.28)
    turtle.color(ink)
    turtle.write(number, align="center", font=window.font(size / 2))


def show_time() -> None:
    """Show game.seconds as minutes and seconds, such as 1:05."""
    minutes = game.seconds // 60
    seconds = game.seconds % 60
    if seconds < 10:
        window.label("time", f"Time: {minutes}:0{seconds}")
    else:
        window.label("time", f"Time: {minutes}:{seconds}")


def draw() -> None:
    """Draw the game as it is now."""
    turtle.clear()
    window.tray(grid, "grey")
    for cell in game.board:
        if game.board[cell] != GAP:
            draw_tile(cell, game.board[cell])
    window.ring(grid, None)  # An old hint goes away.
    window.label("moves", f"Moves: {game.moves}")
    window.status("Slide the tiles into order.")
    turtle.update()


# --- Input ---
def new_game() -> None:
    """Deal a new puzzle, and start from zero."""
    game.board = goal.copy()
    shuffle(game.board, enough_moves())
    if game.board == goal:  # By chance, the tiles came back into order.
        shuffle(game.board, 1)
    game.moves = 0
    game.seconds = 0
    game.started = time.monotonic()
    game.helped = False
    draw()
    show_time()


def count_move() -> None:
    """Count one move. If it has solved the puzzle, the player wins."""
    game.moves += 1
    if game.board == goal:
        win()


def play(cell: vector) -> None:
    """Try to slide this tile. Only a real move counts."""
    before = game.board.copy()
    if cell in game.board:
        slide(game.board, cell)
    if game.board != before:
        count_move()
        draw()


def win() -> None:
    """Show the result, and offer a new game."""
    text = "Solved!"
    if game.helped:
        text = "Solved with help!"
    text += f"\nMoves: {game.moves}"
    text += f"\nTime: {game.seconds // 60} min {game.seconds % 60} s"
    buttons.ask(text + "\nNew game?", {"Yes": new_game, "No": turtle.bye})


def click(x: float, y: float) -> None:
    """Play the cell under the mouse."""
    across = floor(x - grid.left, grid.size, 0)
    down = floor(grid.top - y, grid.size, 0)
    column = int(across / grid.size)
    row = int(down / grid.size)
    play(vector(column, row))


def push(across: int, down: int) -> None:
    """Play the tile that would slide this way into the gap."""
    gap = find(game.board, GAP)
    play(gap - vector(across, down))


def tick() -> None:
    """Read the clock five times a second. This leaves the tiles alone."""
    turtle.ontimer(tick, 200)
    if game.board != goal:
        game.seconds = int(time.monotonic() - game.started)
    show_time()


def hint() -> vector:
    """Mark a good move, and return it. The bot tries slide() on a copy."""
    with window.busy("Thinking…"):
        cell = hints.next_slide(game.board, goal, slide)
    if cell:
        game.helped = True
        window.ring(grid, cell)
        window.status("Hint: slide the marked tile.")
    else:
        window.status(hints.why_no_slide(game.board, goal))
    return cell


def play_hint() -> bool:
    """Play one hint. Is there more to do?"""
    before = game.board.copy()
    play(hint())
    if game.board == before or game.board == goal:
        return False
    return True


def solve() -> None:
    """Play one hint after another."""
    pause = 3000 // (ROWS * COLUMNS)  # A big board plays faster.
    buttons.repeat("Solving…\nClick or press a key to stop.", play_hint, pause)


# --- Start ---
window.open("Tiles", f"{ROWS} × {COLUMNS}", language=LANGUAGE)
buttons.add("Hint", hint)
buttons.add("Solve", solve)
buttons.add("New game", new_game, ask="Give up this game?")
buttons.help(HELP)
turtle.onscreenclick(click)
# "lambda:" makes a tiny function, for onkey() to call later.
turtle.onkey(lambda: push(0, -1), "Up")
turtle.onkey(lambda: push(0, 1), "Down")
turtle.onkey(lambda: push(-1, 0), "Left")
turtle.onkey(lambda: push(1, 0), "Right")
turtle.listen()
random.seed(SEED)
lay_out(goal)
new_game()
tick()
turtle.done()
