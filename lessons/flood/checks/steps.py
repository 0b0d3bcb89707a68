"""One check for each function that the pupil writes."""

import sys
from typing import Any

from freegames import vector

from turtleclub.checker.cases import Case, board_of, cells_in, drawn, on, spell
from turtleclub.checker.numbers import numbers_in
from turtleclub.checker.sight import around
from turtleclub.checker.trial import Trial, check, say
from turtleclub.checker.words import in_english
from turtleclub.paper.rewrite import Code

from .play import Table

COLORS = ["red", "blue", "gold", "pink"]
# A board in the first letters of its colors. Its flood is in capitals.
FLOODS = {
    (0, 0): [
        "Rbb/bbb/bbb",
        "RRb/bbb/bbb",
        "RRR/bbb/ggg",
        "Bgb/Bgb/Bgb",
        "RRb/bRg/rbr",
        "GbG/GbG/GGG",
        "RRR/bbR/RRR",
        "BBB/BBB/BBB",
    ],
    (2, 1): ["rBB/BBB/rgr", "ggb/gbG/bGG"],
}


def colored(sketch: str) -> dict[vector, Any]:
    return board_of(sketch.lower(), {color[0]: color for color in COLORS}.get)


def flood_in(sketch: str) -> set[vector]:
    return {cell for cell, sign in board_of(sketch).items() if sign.isupper()}


def begin(trial: Trial, start: tuple[int, int] = (0, 0)) -> Table:
    return Table.begin(
        trial, SIZE=3, STEPS=9, COLORS=COLORS, START=Code(f"vector{start}")
    )


def call(table: Table, name: str, sketch: str, *more: str) -> tuple[Case, Any]:
    """Give a function a board that is not the game's. Return that board too."""
    board, names = colored(sketch), table.paper.names
    before = on(board, 3, 3) + say("START was {start}.", start=names["START"])
    own = names["game"].board.copy()
    case = Case(table.paper, name, board, *more, before=before)
    same = names["game"].board == own
    case.need(same, "It changed game.board. Use the board that it is given.")
    case.need(more or board == colored(sketch), "It must not change the board.")
    return case, board


def lay_out(table: Table, sketch: str, steps: int) -> Any:
    game = table.paper.names["game"]
    game.board, game.steps = colored(sketch), steps
    with table.paper.acting():
        table.paper.names["draw"]()
    told = say("I set game.steps to {steps}, and STEPS to 9.", steps=steps)
    return on(game.board, 3, 3) + told


def shown_numbers(table: Table) -> list[float]:
    return numbers_in(" ".join(it.text for it in table.lines() if "%" not in it.text))


@check("step1")
def random_board(trial: Trial) -> None:
    for size in 3, 4:
        paper, seen = trial.start(SIZE=size, COLORS=COLORS), list[Any]()
        before = say("SIZE was {size}.", size=size)
        for _ in range(12):
            case = Case(paper, "random_board", before=before)
            board = case.answer
            wrong = "It gave {answer}. It should give a dictionary."
            case.need(isinstance(board, dict), wrong, answer=spell(board)[:200])
            whole = {*board} == {*paper.names["grid"].cells}
            known = all(color in COLORS for color in board.values())
            wrong = "Each cell should have one of the COLORS. It gave this:{board}"
            case.need(whole and known, wrong, board=drawn(board, size, size))
            fresh = all(board is not other for other in seen)
            case.need(fresh, "It should make a new dictionary each time.")
            seen.append(board)
        mixed = any(len({*board.values()}) > 2 for board in seen)
        wrong = "Each cell should get a color of its own, by chance. It gave:{board}"
        case.need(mixed and seen[0] != seen[1], wrong, board=drawn(board, size, size))
        for color in COLORS:
            used = any(color in board.values() for board in seen)
            case.need(used, "In many tries, it never picked {color}.", color=color)


@check("step2")
def draw_symbol(trial: Trial) -> None:
    paper, turtle = begin(trial).paper, sys.modules["turtle"]
    for color, shape in zip(COLORS, paper.names["SYMBOLS"], strict=False):
        with paper.acting():
            turtle.clear()
            turtle.goto(-150, 40)
            turtle.shapesize(20)
            turtle.color("black")
        old = paper.items()
        case = Case(paper, "draw_symbol", color, draws=True)
        new = [around(item) for item in paper.items() if item not in old]
        case.need(new, "I expected a stamp, but saw none.")
        wrong = "It stamped {used}. The symbol of {color} is {shape}."
        used = turtle.shape()
        case.need(used == shape, wrong, used=used, color=color, shape=shape)
        hidden = turtle.fillcolor() == color
        case.need(not hidden, "It has the color of its cell, so nobody can see it.")
        cell = paper.names["grid"].size
        there = abs(vector(*new[-1][:2]) - vector(-150, 40)) < cell / 4
        case.need(there, "The turtle should stay where it is.")
        case.need(new[-1].size < cell, "The symbol is bigger than its cell.")
        case.need(new[-1].size > cell / 12, "The symbol is too small to see.")


@check("step3")
def pick(trial: Trial) -> None:
    table = begin(trial)
    game, counts_up = table.paper.names["game"], 0 in shown_numbers(table)
    for sketch, steps, color, after in (
        ("rrb/bgg/bbg", 0, "blue", "bbb/bgg/bbg"),
        ("rrb/bgg/bbg", 4, "gold", "ggb/bgg/bbg"),
        ("rrb/bgg/bbg", 4, "red", ""),
        ("bbr/bgg/bbg", 4, "blue", ""),
        ("rrb/bgg/bbg", 9, "blue", ""),
        ("rrr/rrr/rrr", 4, "blue", ""),
    ):
        case = Case(table.paper, "pick", color, before=lay_out(table, sketch, steps))
        case.leaves(game.board, colored(after or sketch), 3, 3)
        wanted = steps + bool(after)
        wrong = "Now game.steps should be {wanted}, but it is {steps}."
        case.need(game.steps == wanted, wrong, wanted=wanted, steps=game.steps)
        shown = COLORS[int(table.board()[0, 0]) - 1] == game.board[vector(0, 0)]
        counted = wanted in shown_numbers(table) or not counts_up
        case.need(shown and counted, "The window does not show that. Draw last of all.")


@check("step4")
def flooded(trial: Trial) -> None:
    for start, sketches in FLOODS.items():
        table = begin(trial, start)
        for sketch in sketches:
            case, _ = call(table, "flooded", sketch)
            wanted = flood_in(sketch)
            right = cells_in(case.answer) == wanted and len(case.answer) == len(wanted)
            case.gives(wanted, right)


@check("step5")
def paint(trial: Trial) -> None:
    for start, sketches in FLOODS.items():
        table = begin(trial, start)
        for sketch, color in zip(sketches[::-1], ["pink", "gold"] * 4, strict=False):
            case, board = call(table, "paint", sketch, color)
            wanted = colored(sketch) | dict.fromkeys(flood_in(sketch), color)
            case.leaves(board, wanted, 3, 3)


@check("step6")
def won(trial: Trial) -> None:
    table = begin(trial)
    whole = "rrr/rrr/rrr", "ggg/ggg/ggg"
    for sketch in *whole, "rrr/rrr/rrb", "brr/rrr/rrr", "ggg/gbg/ggg":
        case, _ = call(table, "won", sketch)
        case.gives(
            sketch in whole,
            case.answer in ([True] if sketch in whole else [False, None]),
        )


@check("step7")
def ending(trial: Trial) -> None:
    table = begin(trial)
    for sketch, steps, wanted in (
        ("rrr/rrr/rrr", 4, "You win!"),
        ("rrr/rrr/rrb", 9, "You lose."),
        ("rrr/rrr/rrb", 8, ""),
        ("ggg/ggg/ggg", 9, "You win!"),
        ("rbg/rrr/rrb", 0, ""),
    ):
        case = Case(table.paper, "ending", before=lay_out(table, sketch, steps))
        text = case.answer if isinstance(case.answer, str) else ""
        word = wanted[4:-1]
        case.gives(
            table.paper.seen(wanted),
            word in in_english(text).lower() if wanted else not case.answer,
        )
