"""One check for each step. Each must also pass on all the later files."""

import sys

from turtleclub.checker.numbers import numbers_in
from turtleclub.checker.trial import Trial, check, need, say

from .play import ARROWS, Table, beside

ROUND = ["Up", "Up", "Left", "Down", "Right", "Right"]
INTO_WALL = {
    "Up": say("I drove the snake into the top wall."),
    "Left": say("I drove the snake into the left wall."),
    "Down": say("I drove the snake into the bottom wall."),
    "Right": say("I drove the snake into the right wall."),
}


@check("step1")
def window(trial: Trial) -> None:
    table = Table(trial.start())
    need(table.paper.looping, "I expected turtle.done() to keep the window open.")
    wide = min(table.paper.size) >= 2 * table.name("EDGE")
    need(wide, "I expected a window that is big enough for the walls.")
    hidden = not sys.modules["turtle"].isvisible()
    need(hidden, "I expected the turtle to be hidden, but it is not.")
    table.name("game")


@check("step2")
def field(trial: Trial) -> None:
    table = Table(trial.start())
    ends = -table.reach, table.reach - 1
    corners = [table.color((x, y)) for x in ends for y in ends]
    painted = table.paper.background not in corners
    need(
        painted, "I expected a big square, from -EDGE to EDGE. I did not see all of it."
    )
    beyond = {table.color((table.reach, 0)), table.color((0, table.reach))}
    need(table.field not in beyond, "The big square should end at EDGE. It is too big.")


@check("step3")
def head(trial: Trial) -> None:
    table = Table(trial.start())
    need(table.shows(table.head), "I looked for the head at game.head, and saw none.")
    x, y = table.head
    # The food may be beside it.
    wide = table.shows((x + 1, y)) and table.shows((x, y + 1))
    need(not wide, "The head should be SIZE pixels wide, but it is bigger.")


def steer(table: Table, keys: list[str], arrows: list[str]) -> None:
    table.hide_food()
    for key, arrow in zip(keys, arrows, strict=True):
        table.plant(body=[])
        table.go(key, arrow)
        did = say("I pressed {key}.", key=key)
        need(table.shows(table.head), did, "I saw no head in its new place.")


@check("step4")
def keys(trial: Trial) -> None:
    table = Table(trial.start())
    start = table.head
    steer(table, ROUND, ROUND)
    need(
        not table.shows(start), "The head has moved, but its old square is still there."
    )


@check("step5")
def timer(trial: Trial) -> None:
    table = Table(trial.start())
    table.hide_food()
    table.go("Up")
    x, y = table.head
    table.pace()
    need(
        table.head == (x, y + 3), "The snake should go straight on, one cell at a time."
    )


def follow(table: Table, trail: list[tuple[int, int]]) -> None:
    """See that the body is the end of this trail, and that all of it is drawn."""
    body = table.body
    behind = body and body == trail[-len(body) :]
    need(
        behind,
        "The body should be in the cells right behind the head.",
        "It should grow only with food.",
    )
    left = [cell for cell in trail if cell not in [*body, table.head]]
    stale = any(table.shows(cell) and cell != table.food for cell in left)
    need(not stale, "The tail has left a cell, but is still drawn there. Draw last.")
    need(all(map(table.shows, body)), "I cannot see each cell of the body.")


@check("step6")
def body(trial: Trial) -> None:
    table, trail = Table(trial.start()), [(0, -1)]
    is_list = isinstance(table.name("game.body"), list)
    need(is_list, "I expected game.body to be a list.")
    table.plant(head=(0, 0), body=trail)
    for key in "Up", "Up", "Left":
        trail.append(table.head)
        table.plant(food=beside(table.head, key))
        table.go(key)
    follow(table, trail)


@check("step7")
def food(trial: Trial) -> None:
    places = set()
    for seed in range(1, 5):
        table = Table(trial.start(seed=seed))
        places.add(food := table.food)
        need(table.is_inside(food), "The food is outside the walls.")
        need(table.shows(food), "I saw no food at game.food. Is it painted over?")
        table.go("Down" if food == (0, 1) else "Up")
        need(table.food == food, "The food jumped, though the snake did not eat it.")
    need(len(places) > 1, "I started four times. The food was always in one place.")


@check("step8")
def eating(trial: Trial) -> None:
    table, trail, length = Table(trial.start()), [], 0
    for key, eats in ("Up", 1), ("Up", 0), ("Left", 1), ("Left", 1), ("Down", 0):
        trail.append(table.head)
        table.hide_food()
        if eats:
            table.plant(food=beside(table.head, key))
        table.go(key)
        length += eats
        need(
            len(table.body) == length,
            "I fed the snake. Bites so far: {length}. "
            "So the body should be {length} long, but it is {seen} long.",
            length=length,
            seen=len(table.body),
        )
        follow(table, trail)
        need(table.food != table.head, "The snake ate the food, but no new food came.")


def walls(trial: Trial) -> None:
    for key in ARROWS:
        table = Table(trial.start())
        last = table.to_wall(key)
        table.time_a_move()
        did = INTO_WALL[key]
        need(table.head != last, did, "It stopped too early, inside the field.")
        need(table.is_stopped(), did, "It went on too far.")


@check("step9")
def crash(trial: Trial) -> None:
    walls(trial)
    table = Table(trial.start())
    table.bite()
    need(table.is_stopped(), "I drove the snake into its own body, and it went on.")


@check("step10")
def score(trial: Trial) -> None:
    table = Table(trial.start(GOAL=4))
    for points in 1, 2, 3:
        table.eat(1)
        shown = points in numbers_in(" ".join(table.view.texts()))
        need(shown, "The score is {points}, but I did not see that.", points=points)
    before = table.view.words()
    table.eat(1)
    table.hide_food()
    did = say("The score has reached GOAL.")
    need(table.view.words() - before, did, "I saw no words that say so.")
    need(table.is_stopped(), did, "The snake should stop, but it went on.")


@check("step11")
def fair(trial: Trial) -> None:
    table = Table(trial.start())
    table.hide_food()
    for key, back in ("Up", "Down"), ("Left", "Right"), ("Down", "Up"):
        table.go(key)
        before = table.head
        table.paper.key(back)
        if table.head == before:
            table.time_a_move()
        need(
            table.head == beside(before, key),
            "I pressed {key}, and then {back}. That is straight back. "
            "The snake should just go on.",
            key=key,
            back=back,
        )
    # In so small a field, new food would often land on the snake.
    for seed in range(1, 13):
        table = Table(trial.start(seed=seed, EDGE=table.name("SIZE"), GOAL=9))
        for key in "Left", "Down":
            table.plant(food=beside(table.head, key))
            table.go(key)
            free = table.food not in [table.head, *table.body]
            need(free, "The snake ate, and the new food landed under the snake.")


@check("step12")
def again(trial: Trial) -> None:
    table = Table(trial.start())
    start, paces = table.head, []
    for _ in range(3):
        table.hide_food()
        table.go("Down")
        paces.append(table.pace())
        need(paces[-1] > paces[0] * 0.8, "Each new game is faster than the one before.")
        table.bite()
        told = table.view.says("space")
        need(told, "I crashed. I expected the window to tell me to press Space.")
        table.new_game()
        fresh = (table.head, table.body) == (start, []) and table.shows(start)
        need(fresh, "I crashed, and pressed Space. No new game began.")
