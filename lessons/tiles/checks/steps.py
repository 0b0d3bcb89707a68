"""One check for each function that the pupil writes."""

import re
import shutil
from typing import Any

from freegames import vector

from gridkit.ui.state import state
from turtleclub import places
from turtleclub.checker.cases import Case, board_of, drawn, on
from turtleclub.checker.sight import alike, around
from turtleclub.checker.trial import Trial, check, say
from turtleclub.paper.tk_names import hex_color

from .boards import beside_gap, in_order, moved, need_puzzle, out_of_place
from .play import ARROWS, Table, start

MIDDLE = "123/4_5/678"


def tiles(sketch: str) -> dict[vector, Any]:
    return board_of(sketch.replace("_", "0"), int)


def listed(table: Table, board: dict[vector, int]) -> list[int]:
    return [board.get(cell, -1) for cell in table.grid.cells]


def wiped(trial: Trial) -> Table:
    table = start(trial, 2, 3, SHUFFLES=1)
    with table.paper.acting():
        table.paper.names["turtle"].clear()
    return table


@check("step1")
def lay_out(trial: Trial) -> None:
    for rows, columns in (2, 3), (3, 2), (4, 4):
        paper = trial.start(ROWS=rows, COLUMNS=columns, SHUFFLES=1)
        board: dict[vector, int] = {}
        before = say("ROWS was {rows}, and COLUMNS was {n}.", rows=rows, n=columns)
        case = Case(paper, "lay_out", board, before=before)
        cells = [vector(x, y) for y in range(rows) for x in range(columns)]
        wanted = dict(zip(cells, in_order(len(cells)), strict=True))
        case.leaves(board, wanted, columns, rows)


@check("step2")
def draw_square(trial: Trial) -> None:
    for x, y, size, paint in (-250, 60, 120, "navy"), (-100, -90, 50, "orange"):
        paper = wiped(trial).paper
        case = Case(paper, "draw_square", x, y, size, paint, draws=True)
        with paper.acting():
            paper.names["turtle"].update()
        for far in 0, 0.36, 0.6:
            for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
                at = {"x": round(x + dx * far * size), "y": round(y + dy * far * size)}
                painted = alike(paper.color_at(at["x"], at["y"]), hex_color(paint))
                if far == 0:
                    missing = "I expected {paint} at x = {x}, y = {y}, but saw none."
                    case.need(painted, missing, paint=paint, **at)
                elif far < 0.5:
                    small = "It should be about {size} pixels wide, but is smaller."
                    case.need(painted, small, size=size)
                else:
                    big = "It should be about {size} pixels wide, but is bigger."
                    case.need(not painted, big, size=size)


@check("step3")
def slide(trial: Trial) -> None:
    paper = start(trial, 3, 3, SHUFFLES=1).paper
    for before, cell, after in (
        (MIDDLE, (0, 1), "123/_45/678"),
        (MIDDLE, (2, 1), "123/45_/678"),
        (MIDDLE, (1, 0), "1_3/425/678"),
        (MIDDLE, (1, 2), "123/475/6_8"),
        (MIDDLE, (0, 0), MIDDLE),
        (MIDDLE, (1, 1), MIDDLE),
        ("12_/345/678", (0, 0), "12_/345/678"),
        ("12_/345/678", (0, 1), "12_/345/678"),
        ("12_/345/678", (2, 1), "125/34_/678"),
    ):
        board, game = tiles(before), paper.names["game"].board.copy()
        case = Case(paper, "slide", board, vector(*cell), before=on(board, 3, 3))
        same = paper.names["game"].board == game
        case.need(same, "It changed game.board. Use the board that it is given.")
        case.leaves(board, tiles(after), 3, 3)


@check("step4")
def push(trial: Trial) -> None:
    table = start(trial, 3, 3, SHUFFLES=1)
    for before, key, after in (
        (MIDDLE, "Right", "123/_45/678"),
        (MIDDLE, "Left", "123/45_/678"),
        (MIDDLE, "Down", "1_3/425/678"),
        (MIDDLE, "Up", "123/475/6_8"),
        ("12_/345/678", "Left", "12_/345/678"),
        ("12_/345/678", "Up", "125/34_/678"),
    ):
        table.plant(listed(table, tiles(before)))
        case = Case(table.paper, "push", *ARROWS[key], before=on(tiles(before), 3, 3))
        case.leaves(table.paper.names["game"].board, tiles(after), 3, 3)
        table.paper.wait(1)  # For a pupil's own animation.
        shown = table.board == listed(table, tiles(after))
        case.need(shown, "The window still shows the old board. play() would draw it.")


@check("step5")
def click(trial: Trial) -> None:
    for rows, columns in (4, 4), (2, 3):
        table, played = start(trial, rows, columns, SHUFFLES=1), list[Any]()
        grid, table.paper.names["play"] = table.grid, played.append
        told = "Here grid.left is {left}, grid.top is {top} and grid.size is {size}."
        before = say(told, left=grid.left, top=grid.top, size=grid.size)
        inside = (2.5, 1.5), (0.1, 0.1), (1.9, 0.9), (0.5, 1.9)
        for across, down in *inside, (-0.1, 0.5), (0.5, -0.1):
            x, y = grid.left + across * grid.size, grid.top - down * grid.size
            played.clear()
            case = Case(table.paper, "click", round(x), round(y), before=before)
            if (across, down) not in inside:
                hit = [it for it in played if it in grid.cells]
                wrong = "That is beside the board, but it played {cell}."
                case.need(not hit, wrong, cell=hit and hit[0])
                continue
            cell = vector(int(across), int(down))
            case.need(played, "It should call play({cell}), but did not.", cell=cell)
            wrong = "It played {played}. It should play {cell}."
            said = ", ".join(map(repr, played))
            case.need(played == [cell], wrong, played=said, cell=cell)


@check("step6")
def count_move(trial: Trial) -> None:
    table = start(trial, 2, 3, SHUFFLES=1)
    game, wins = table.paper.names["game"], list[int]()
    table.paper.names["win"] = lambda: wins.append(game.moves)
    for sketch, moves in ("123/4_5", 0), ("213/45_", 7), ("123/45_", 11):
        table.plant(listed(table, tiles(sketch)))
        game.moves = moves
        before = on(tiles(sketch), 3, 2) + say(
            "I set game.moves to {moves}.", moves=moves
        )
        case = Case(table.paper, "count_move", before=before)
        wrong = "Now game.moves should be {wanted}, but it is {moves}."
        case.need(game.moves == moves + 1, wrong, wanted=moves + 1, moves=game.moves)
        if sketch != "123/45_":
            case.need(not wins, "It called win(), but the puzzle is not solved.")
    case.need(wins, "The puzzle is solved, but it did not call win().")
    case.need(wins == [12], "It should count the move, and then call win() once.")


@check("step7")
def shuffle(trial: Trial) -> None:
    table = start(trial, 3, 3, SHUFFLES=1)
    first, seen = listed(table, tiles(MIDDLE)), []
    for _ in range(30):
        board = tiles(MIDDLE)
        case = Case(table.paper, "shuffle", board, 1, before=on(board, 3, 3))
        seen.append(listed(table, board))
        if seen[-1] not in [moved(first, tile) for tile in beside_gap(first, 3)]:
            wrong = "One neighbor of the gap should slide. But now it is:{board}"
            case.need(False, wrong, board=drawn(board, 3, 3))
    mixed = len(set(map(tuple, seen))) == 4
    case.need(mixed, "Each neighbor of the gap should have a chance. Some never slid.")
    away = 0
    for _ in range(10):
        board = tiles("123/456/78_")
        case = Case(table.paper, "shuffle", board, 101, before=on(board, 3, 3))
        away += out_of_place(listed(table, board))
        if listed(table, board) != in_order(9):
            need_puzzle(case.did, listed(table, board), 3)
    hardly = "The tiles are hardly mixed:{board}"
    case.need(away > 45, hardly, "Does it follow the gap?", board=drawn(board, 3, 3))


@check("step8")
def show_time(trial: Trial) -> None:
    table = start(trial, 2, 3, SHUFFLES=1)
    for seconds in 75, 0, 59, 65, 70, 600:
        table.paper.names["game"].seconds = seconds
        before = say("I set game.seconds to {seconds}.", seconds=seconds)
        case = Case(table.paper, "show_time", before=before, draws=True)
        wanted = f"{seconds // 60}:{seconds % 60:02}"
        times = re.findall(r"[\d.]+ *: *[\d.]+", "\n".join(table.view.texts()))
        case.need(times, "I expected to read {wanted}, but saw no time.", wanted=wanted)
        wrong = "It shows {shown}. It should show {wanted}."
        right = times in ([wanted], [wanted.zfill(5)])
        case.need(right, wrong, shown=", ".join(times), wanted=wanted)
        same = table.paper.names["game"].seconds == seconds
        case.need(same, "It must not change game.seconds.")


@check("step9")
def draw_piece(trial: Trial) -> None:
    for cell, home in (vector(0, 1), vector(2, 0)), (vector(1, 0), vector(0, 1)):
        table = wiped(trial)
        shutil.copy(places.GAMES / "cat.png", trial.folder / "pet.png")
        case = Case(table.paper, "draw_piece", "pet.png", cell, home, draws=True)
        stamped = [it for it in table.paper.items("image") if around(it).size > 20]
        case.need(stamped, "I expected a piece of the picture, but saw none.")
        there = abs(vector(*around(stamped[-1])[:2]) - table.grid.center(cell)) < 5
        case.need(there, "The piece should be in the center of {cell}.", cell=cell)
        with table.paper.acting():
            shape = table.paper.names["picture"].piece("pet.png", table.grid, home)
        right = stamped[-1].options["image"] is state.pictures[shape]
        case.need(right, "That is not the piece of pet.png for {home}.", home=home)
