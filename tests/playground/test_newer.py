"""The site has turtle's newer commands, whichever Python has built it."""

PROGRAM = """
from turtle import *
with no_animation(), fill(), poly():
    forward(10)
    left(90)
    forward(10)
teleport(y=40)
pen = Turtle()
pen.teleport(3, 4)
print(round(xcor()), ycor(), isdown(), filling(), len(get_poly()), pen.distance(0, 0))
bye()
"""


def test_teleport_fill_poly_and_no_animation(club):
    assert club.finish(PROGRAM) == ("10 40 True False 3 5.0\n", "")
