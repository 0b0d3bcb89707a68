"""The peer for Flood: each click redraws a 14×14 board with freegames.square."""

import random
import turtle

from freegames import square

COLORS = ["#FFAAFF", "#0055FF", "#F4F400", "#DE0000", "#00D8D8", "#007E00"]


def draw(*click):
    turtle.clear()
    for x in range(-252, 252, 36):
        for y in range(-252, 252, 36):
            square(x, y, 36, random.choice(COLORS))
    turtle.update()


turtle.setup(540, 540)
turtle.hideturtle()
turtle.tracer(0)
turtle.onscreenclick(draw)
draw()
turtle.done()
