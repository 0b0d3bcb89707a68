"""The lesson's pictures, by name."""

from turtleclub import course
from turtleclub.paper.svg import svg
from turtleclub.pictures import run

from ..checks.play import Table, beside

KEYS = {"u": "Up", "l": "Left", "d": "Down", "r": "Right"}
# The keys that are pressed for each step's picture. At a capital, the snake eats.
PLAYS = {
    4: "uul",
    5: "r" * 7,
    6: "uuullldddddr",
    7: "uulll",
    8: "UULl",
    9: "RRR" + "r" * 7,
}
PLAYS |= {10: "UULl", 11: "UUULLLDDd", 12: PLAYS[9]}


def played(code: str, letters: str) -> str:
    table = Table(run("snake", code))
    for letter in letters:
        key = KEYS[letter.lower()]
        if letter.isupper():
            table.plant(food=beside(table.head, key))
        table.go(key)
    return svg(table.paper)


def figures() -> dict[str, str]:
    drawn = {
        step.name: played(course.finished_code(step), PLAYS.get(step.number, ""))
        for step in course.steps("snake")
    }
    return drawn | {"game": played(course.script("snake"), "DDLLLUUUUURRRr")}
