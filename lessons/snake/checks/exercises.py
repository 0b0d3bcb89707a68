"""One check for each exercise."""

from itertools import combinations, pairwise

from turtleclub.checker.sight import alike
from turtleclub.checker.trial import Trial, check, need, say, shown
from turtleclub.paper.tk_names import hex_color

from .play import ARROWS, SIDES, Table
from .steps import ROUND, steer, walls

LETTERS = dict(zip(ARROWS, "wasd", strict=True))
USUAL_PACE = 0.2  # Seconds.


@check("speed")
def speed(trial: Trial) -> Table:
    table = Table(trial.start(keep=["PAUSE"]))
    trial.sign(trial.edited("PAUSE"))
    table.move(by_key=True)
    pace = table.pace()
    need(
        pace < USUAL_PACE - 0.005,
        "I counted {count:g} moves in a second. I expected more than 5.",
        count=round(1 / pace, 1),
    )
    return table


@check("colors", touches="drawing")
def colors(trial: Trial) -> Table:
    table = Table(trial.start())
    table.eat(2)
    head, food = table.color(table.head), table.color(table.food)
    new = not alike(head, hex_color("dark green")), not alike(food, hex_color("red"))
    trial.sign(any(new))
    need(new[0], "The head is still dark green.")
    need(new[1], "The food is still red.")
    others = table.color(table.body[0]), table.field
    same = any(alike(*pair) for pair in combinations([head, food, *others], 2))
    need(not same, "Two of the head, the body, the food and the field look the same.")
    return table


@check("wasd")
def letters(trial: Trial) -> Table:
    table = Table(trial.start())
    trial.sign(set("wasd") & set(table.paper.keys()))
    steer(table, [LETTERS[arrow] for arrow in ROUND] + ROUND, ROUND * 2)
    return table


@check("best")
def best(trial: Trial) -> Table:
    table, most = Table(trial.start()), 0
    trial.sign(shown(table.paper, "best"))
    for points in 0, 3, 1, 11:
        table.eat(points)
        table.hide_food()
        table.paper.wait(5)  # By now it has hit a wall.
        table.new_game()
        most, found = max(most, points), shown(table.paper, r"best[^\d\n]{0,10}(\d+)")
        need(found, "I looked for the word Best with a number after it, and saw none.")
        need(
            found and int(found[1]) == most,
            "I scored {points}, and began a new game. Best should be {most} now.",
            points=points,
            most=most,
        )
    return table


@check("stripes")
def stripes(trial: Trial) -> Table:
    table = Table(trial.start())
    for more in 4, 3:
        table.eat(more)
        colors = list(map(table.color, table.body))
        trial.sign(len(set(colors)) > 1)
        need(all(map(table.shows, table.body)), "I cannot see each cell of the body.")
        for number, pair in enumerate(pairwise(colors), 1):
            need(
                not alike(*pair),
                "I count from the tail. The cells {one} and {two} have the same color.",
                one=number,
                two=number + 1,
            )
    return table


@check("hurry")
def hurry(trial: Trial) -> Table:
    table, paces = Table(trial.start()), []
    trial.sign(trial.edited("tick"))
    for points in 0, 8, 0:
        table.new_game()
        table.eat(points)
        table.move(by_key=True)
        paces.append(table.pace())
    first, fed, again = paces
    need(fed < first - 0.003, "At 8 points, the snake was no faster than at 0.")
    need(again > first - 0.015, "In a new game, the snake should be slow again.")
    return table


@check("leak")
def leak(trial: Trial) -> None:
    walls(trial)


@check("pause")
def pause(trial: Trial) -> Table:
    table = Table(trial.start())
    trial.sign(trial.has_key("p"))
    table.move(by_key=True)
    for _ in range(2):
        table.paper.key("p")
        x, y = table.head
        need(table.is_stopped(), 'I pressed "p", the small letter. The snake went on.')
        table.paper.key("Left")
        did = say("I pressed an arrow during the break.")
        need(table.head == (x, y), did, "The snake should stay still, but it moved.")
        table.paper.key("Down", "p")
        if table.head == (x, y):
            need(not table.is_stopped(), 'I pressed "p" again. The snake stayed.')
        need(table.head == (x, y + 1), did, "After the break, it went another way.")
    table.paper.key("p", "space", "Up")
    need(not table.is_stopped(), "I began a new game during a break. It did not run.")
    return table


@check("tunnel")
def tunnel(trial: Trial) -> Table:
    for key in ARROWS:
        table = Table(trial.start())
        x, y = table.to_wall(key)
        across = (-x - 1, y) if ARROWS[key][0] else (x, -y - 1)
        table.plant(food=across)
        table.time_a_move()
        did = say("I drove the snake off the {side} side.", side=SIDES[key])
        need(table.head == across, did, "It should be in the first cell of the other.")
        trial.sign(True)
        need(table.shows(across), did, "I saw no head on the other side.")
        need(table.body, did, "It came back on the food, but did not eat it.")
        need(not table.is_stopped(), did, "It came back, but then it stopped.")
    return table
