"""Snake: eat the food, and do not crash. Its lesson is in lessons/snake.

Try it: change PAUSE or CELLS, or pick new colors in draw().
"""

from freegames import floor, vector

import random
import turtle
from types import SimpleNamespace

LESSON = "snake"  # Keep this line. It tells the checker what this file is.

# --- Settings ---
SIZE = 20  # The width of a cell, in pixels.
CELLS = 10  # How many cells there are from the center to a wall.
EDGE = CELLS * SIZE
PAUSE = 200  # Milliseconds between two moves.
GOAL = 2 * CELLS  # The score that wins.

# --- State: all that the game remembers ---
game = SimpleNamespace()


# --- Rules ---
def new_game() -> None:
    game.head = vector(0, 0)
    game.aim = vector(0, 0)  # The snake waits for the first key.
    game.body = []  # The tail comes first.
    new_food()
    draw()


def move() -> None:
    """Go one cell on. The snake grows if it finds the food."""
    if ending() != "":
        return
    game.body.append(game.head)
    game.head = game.head + game.aim
    if game.head == game.food:
        new_food()
    else:
        game.body.pop(0)
    draw()


def new_food() -> None:
    """Put the food on any cell that the snake is not on."""
    x = floor(random.randrange(-EDGE, EDGE), SIZE, 0)
    y = floor(random.randrange(-EDGE, EDGE), SIZE, 0)
    game.food = vector(x, y)
    if game.food == game.head or game.food in game.body:
        new_food()  # Try again.


def ending() -> str:
    """Say why the game is over. While it goes on, the answer is empty."""
    if game.head.x < -EDGE or game.head.x >= EDGE:
        return "You hit the wall!"
    if game.head.y < -EDGE or game.head.y >= EDGE:
        return "You hit the wall!"
    if game.head in game.body:
        return "You bit yourself!"
    if len(game.body) >= GOAL:
        return "You win!"
    return ""


# --- Drawing ---
def square(corner: vector, width: int, color: str) -> None:
    """Paint a square, from its bottom left corner."""
    turtle.goto(corner)
    turtle.color(color)
    turtle.begin_fill()
    for side in range(4):
        turtle.forward(width)
        turtle.left(90)
    turtle.end_fill()


def draw() -> None:
    turtle.clear()
    square(vector(-EDGE, -EDGE), 2 * EDGE, "ivory")
    square(game.food, SIZE, "red")
    for cell in game.body:
        square(cell, SIZE, "lime green")
    square(game.head, SIZE, "dark green")
    words = f"Score: {len(game.body)}  {ending()}"
    if ending() != "":
        words = words + " Press Space."
    turtle.goto(-EDGE, EDGE + SIZE)
    turtle.color("black")
    turtle.write(words, font=("Arial", -18, "bold"))  # A minus means pixels.


# --- Input ---
def steer(aim: vector) -> None:
    if aim == -game.aim:  # That would be straight back.
        return
    game.aim = aim
    move()


def go_up() -> None:
    steer(vector(0, SIZE))


def go_down() -> None:
    steer(vector(0, -SIZE))


def go_left() -> None:
    steer(vector(-SIZE, 0))


def go_right() -> None:
    steer(vector(SIZE, 0))


def tick() -> None:
    turtle.ontimer(tick, PAUSE)
    move()


# --- Start ---
turtle.title("Snake: steer with the arrow keys")
turtle.setup(2 * EDGE + 80, 2 * EDGE + 2 * SIZE + 80)
turtle.screensize(1, 1, "tan")  # With no more room than this, there are no scroll bars.
turtle.hideturtle()
turtle.penup()
turtle.tracer(0)
turtle.onkey(go_up, "Up")
turtle.onkey(go_down, "Down")
turtle.onkey(go_left, "Left")
turtle.onkey(go_right, "Right")
turtle.onkey(new_game, "space")
turtle.listen()
new_game()
tick()
turtle.done()
