"""One check for each function that the pupil writes."""

import re
from functools import partial
from typing import Any

from freegames import vector

from turtleclub.checker import boards
from turtleclub.checker.cases import Case, board_of, cells_in, on, spell
from turtleclub.checker.trial import Trial, check, need, say
from turtleclub.paper.tk_names import hex_color

from .play import NOBODY_WINS, O_WINS, X_WINS, Table

ANSWERS = {"Yes": "new_game", "Settings": "show_settings", "No": "bye"}
FULL = "XOX/XOO/OXX"


def all_lines(size: int) -> list[list[vector]]:
    each = range(size)
    found = [[vector(x, y) for x in each] for y in each]
    found += [[vector(x, y) for y in each] for x in each]
    return [*found, *[[vector(abs(n - x), n) for n in each] for x in (0, size - 1)]]


def call(table: Table, sketch: str, name: str, *given: object) -> Case:
    """Lay out a board, and call a function. On 4 x 4, lines() need not work yet."""
    size = sketch.count("/") + 1
    if table.in_menu or table.asking or size != table.grid.columns:
        table.begin(size)
    table.paper.names["lines"] = partial(all_lines, size)
    table.board.clear()
    table.board.update(board_of(sketch))
    with table.paper.acting():
        table.paper.names["draw"]()
    return Case(table.paper, name, *given, before=on(board_of(sketch), size, size))


def ask(table: Table, sketch: str, name: str, *given: object) -> Case:
    """Call a function that must only look."""
    case = call(table, sketch, name, *given)
    case.need(table.board == board_of(sketch), "It must not change the board.")
    return case


@check("step1")
def turn(trial: Trial) -> None:
    table = Table(trial.start())
    for sketch in ".../.../...", "X../.../...", "X../.O./...", "X.X/.O./...":
        for _ in range(2):
            ask(table, sketch, "turn").gives("XO"[len(board_of(sketch)) % 2])
    ask(table, "XOXO/OXOX/XO../....", "turn").gives("X")
    ask(table, "XOXO/OXOX/XOX./....", "turn").gives("O")


@check("step2")
def place(trial: Trial) -> None:
    table = Table(trial.start())
    table.paper.names["turn"] = lambda: "XO"[len(table.board) % 2]
    for before, cell, after in (
        (".../.../...", (2, 0), "..X/.../..."),
        ("..X/.../...", (0, 1), "..X/O../..."),
        ("..X/.../...", (2, 0), "..X/.../..."),
        ("..X/O../...", (0, 1), "..X/O../..."),
        ("..X/O../...", (1, 2), "..X/O../.X."),
    ):
        case = call(table, before, "place", vector(*cell))
        case.leaves(table.board, board_of(after), 3, 3)


@check("step3")
def draw_mark(trial: Trial) -> None:
    colors = {"X": "green", "O": "purple"}
    table = Table(trial.start()).begin()
    names, used = table.paper.names, set[str]()
    names["choices"].x_color, names["choices"].o_color = colors.values()

    def watched(name: str, draw: Any, *given: object, **named: object) -> None:
        used.add(name)
        draw(*given, **named)

    for name in "draw_x", "draw_o":
        names[name] = partial(watched, name, names[name])
    for sketch, cell, mark in (
        (".../.../...", 4, ""),
        ("..X/.../...", 2, "X"),
        (".../.../O..", 6, "O"),
        ("..../.X../..../....", 5, "X"),
    ):
        size = sketch.count("/") + 1
        used.clear()
        table.begin(size)
        did = on(board_of(sketch), size, size) + say("I drew each cell.")
        if not mark:
            need(not used, did, "I expected no marks, but draw_mark drew some.")
            continue
        table.plant(sketch)
        table.paper.note("call", "draw")
        with table.paper.acting():
            names["draw"]()
        others = used - {f"draw_{mark.lower()}"}
        wrong = "For this {mark}, draw_mark called {name}."
        need(not others, did, wrong, mark=mark, name=min(others, default=""))
        table.need_marks(sketch.replace("/", ""))
        table.need_neat()
        wrong = "The {mark} should be {color}. The player has picked that color."
        ink = table.ink(table.looks()[cell])
        right = hex_color(colors[mark]) in boards.colors(ink.values())
        need(right, did, wrong, mark=mark, color=colors[mark])


def need_lines(table: Table, size: int) -> None:
    before = say("The board was {size} x {size}.", size=size)
    case = Case(table.begin(size).paper, "lines", before=before)
    case.need(case.answer is not None, "It gave None. It should return a list.")
    found = list(map(cells_in, case.answer)) if type(case.answer) is list else [None]
    lists = "It gave {answer}. Each thing in that list should be a list of cells."
    case.need(None not in found, lists, answer=spell(case.answer)[:200])
    right = all_lines(size)
    for line in case.answer:
        wrong = "This should not be in its answer: {line}."
        case.need({*line} in map(set, right), wrong, line=spell(line))
    twice = len(found) > len(right)
    case.need(not twice, "It has some lines more than once.")
    for line in right:
        case.need({*line} in found, "This line is missing: {line}.", line=spell(line))


@check("step4")
def lines(trial: Trial) -> None:
    need_lines(Table(trial.start()), 3)


@check("step5")
def winning_line(trial: Trial) -> None:
    table = Table(trial.start())
    for sketch in (
        ".../.../...",
        "XXX/OO./...",
        "XOX/.../...",
        "XX./X.O/O..",
        "XXO/.O./O.X",
        ".XO/X.O/X.O",
        FULL,
        "XXX./OO../O.../....",
        "..X./OOX./..XO/..X.",
        "X.X./OOOO/.X../X...",
    ):
        board, case = board_of(sketch), ask(table, sketch, "winning_line")
        wanted: list[vector] = []
        for line in all_lines(table.grid.columns):
            if {*map(board.get, line)} in ({"X"}, {"O"}):
                wanted = line
        right = type(case.answer) is list and cells_in(case.answer) == {*wanted}
        case.gives(wanted, right if wanted else not case.answer)


def named(words: str) -> set[str]:
    return set(re.findall("(?<![A-Z])[XO](?![A-Z])", words.upper()))


@check("step6")
def result(trial: Trial) -> None:
    table = Table(trial.start())
    for sketch, winner in (
        ("XXX/OO./...", "X"),
        ("XXO/.O./O.X", "O"),
        ("XOX/OXO/OXX", "X"),
        ("X.X./OOOO/.X../X...", "O"),
    ):
        case = ask(table, sketch, "result")
        said = case.answer if isinstance(case.answer, str) else ""
        case.gives(table.paper.seen(f"{winner} wins!"), named(said) == {winner})
    for sketch in "XOXO/XOXO/OXOX/OXOX", FULL:
        case = ask(table, sketch, "result")
        said = case.answer if isinstance(case.answer, str) else ""
        case.gives(table.paper.seen("Draw!"), bool(said) and len(named(said)) != 1)
    for sketch in ".../.../...", "XOX/XOO/OX.", "XOXO/XOXO/O.../....":
        case = ask(table, sketch, "result")
        case.gives("", not case.answer)


@check("step7")
def ask_again(trial: Trial) -> None:
    table = Table(trial.start())
    for sketch, answer in (X_WINS, "Yes"), (O_WINS, "Settings"), (NOBODY_WINS, "No"):
        table.begin().finish(sketch)
        did = say("I played a game to its end.")
        need(table.asking, did, "I expected a question, but saw none.")
        ending = Case(table.paper, "result").answer
        told = str(ending) in str(table.panel.top.text)
        need(told, did, "The question should also say: {ending}", ending=ending)
        table.press(answer, ANSWERS[answer])
        did += say("Then I pressed {label}.", label=table.paper.seen(answer))
        if answer == "No":
            need(table.paper.closed, did, "I expected the window to close.")
        elif answer == "Settings":
            need(table.in_menu, did, "I expected the settings screen.")
        else:
            need(table.playing and not table.board, did, "I expected a new game.")


@check("step8")
def any_size(trial: Trial) -> None:
    trial.sign("choices.size" in trial.code_of("lines"))
    table = Table(trial.start())
    for size in 4, 5, 3:
        need_lines(table, size)


@check("step9")
def check_colors(trial: Trial) -> None:
    for x, o, cells, fair in (
        ("red", "red", "white", False),
        ("green", "blue", "white", True),
        ("gray", "grey", "white", False),
        ("green", "blue", "green", False),
        ("green", "blue", "blue", False),
    ):
        table = Table(trial.start(X_COLOR=x, O_COLOR=o, CELL_COLOR=cells))
        table.press("Play")
        did = say("I made X {x}, O {o} and the cells {cells}.", x=x, o=o, cells=cells)
        did += say("I pressed Play.")
        if fair:
            need(not table.in_menu, did, "These are fine, but no game began.")
        else:
            need(table.in_menu, did, "A game began. It should be refused.")


@check("step10")
def random_cell(trial: Trial) -> None:
    table = Table(trial.start())
    for sketch in "XO./OXX/.XO", "XOX/XOO/OX.", "XOXO/XOXO/OXO./.XO.":
        answers = [ask(table, sketch, "random_cell")]
        free = [cell for cell in table.grid.cells if cell not in table.board]
        size = table.grid.columns
        before = on(board_of(sketch), size, size)
        answers += [Case(table.paper, "random_cell", before=before) for _ in range(40)]
        for case in answers:
            wrong = "It gave {answer}. It should give an empty cell, such as {cell}."
            case.need(
                case.answer in free, wrong, answer=spell(case.answer), cell=free[0]
            )
        for cell in free:
            never = "In many tries, it never gave {cell}."
            answers[0].need(cell in [it.answer for it in answers], never, cell=cell)


@check("step11")
def winning_cell(trial: Trial) -> None:
    table = Table(trial.start())
    for sketch, mark, wanted in (
        ("XX./O../O..", "X", vector(2, 0)),
        ("X../.../...", "X", None),
        ("XXO/.../...", "X", None),
        ("XX./.../...", "O", None),
        ("X.X/O.O/.X.", "O", vector(1, 1)),
        ("XXO/O../..X", "X", vector(1, 1)),
        (".XO/XO./..X", "O", vector(0, 2)),
        ("XX../O.../O.../....", "X", None),
        ("XO../X.O./..../XO..", "X", vector(0, 2)),
    ):
        ask(table, sketch, "winning_cell", mark).gives(wanted)
