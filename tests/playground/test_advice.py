"""Run offers a mend too, even for an error that only the pupil's own play meets."""

CORNER = """import turtle
turtle.setup(400, 400)
def tap(x, y):
    if -130 < x < -70 and -130 < y < -70:
        turtle.fowrard(9)
turtle.onscreenclick(tap)
turtle.done()
"""


def test_run_and_check_give_the_same_advice(club):
    code = "import turtle\nSIZE = 9\nfor n in range(3)\n    turtle.dot(SIZE)\n"
    _, said = club.finish(code)
    assert "for n in range(3):" in said and "I tried it" in said
    assert "for n in range(3):" in club.check(code)


def test_a_mend_is_tried_with_the_pupils_own_clicks(club):
    club.run(CORNER)
    club.state("running")
    club.click(-100, -100)
    assert "turtle.forward(9)" in club.see("#messages", "I tried it")
