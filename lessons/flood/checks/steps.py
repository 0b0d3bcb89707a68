"""One check for each step of the small game. upgrades.py has the later steps."""

import sys
from itertools import product

from turtleclub.checker.sight import View, alike, around
from turtleclub.checker.trial import Said, Trial, check, need, say
from turtleclub.paper import Paper
from turtleclub.paper.tk_names import TclError, hex_color

from . import boards, upgrades  # noqa: F401 (importing it registers its checks)
from .boards import CORNER
from .plain import click_margin, pick, seen, squares, stored

UNTITLED = "Python Turtle Graphics"
AT = "I looked at column {x}, row {y}. I count from 0, from the top left."


@check("step1")
def window(trial: Trial) -> None:
    paper = trial.start()
    need(paper.title != UNTITLED, "I expected the window to have a title of its own.")
    view = View(paper)
    stamp = next(filter(view.shows, view.items), None)
    need(stamp, "I expected a stamp, but the window looks empty.")
    hidden = not sys.modules["turtle"].isvisible()
    need(hidden, "I expected the turtle to be hidden, but it is not.")
    if stamp and len(view.items) == 1:  # Later steps draw more.
        left, top, right, bottom = stamp.box
        arrow = len(stamp.points) == 4 and abs((right - left) - (bottom - top)) > 0.5
        need(not arrow, "I expected a square, but saw the turtle's own arrow.")
        need(stamp.fill != "#000000", "I expected a color, but the stamp is black.")


@check("step2")
def data(trial: Trial) -> None:
    paper = trial.start()
    board = stored(paper)
    size = paper.names.get("SIZE", boards.width(board))
    need(
        board.keys() == set(product(range(size), repeat=2)),
        "I expected {size} x {size} cells in your board, but saw {count}.",
        size=size,
        count=len(board),
    )
    start = tuple(paper.names.get("START", CORNER))
    need(start == CORNER, "I expected START to be the top left cell, vector(0, 0).")
    colors = set()
    for color in board.values():
        try:
            colors.add(hex_color(color))
        except TclError:
            need(False, 'Turtle has no color "{color}".', color=color)
    need(len(colors) > 1, "I expected a mix of colors in your board, but saw only one.")
    shown = colors & {item.fill for item in paper.items()}
    need(shown, "I expected a square with a color from your board, but saw none.")


@check("step3")
def drawing(trial: Trial) -> None:
    paper = trial.start()
    board, cells = seen(paper), squares(paper)
    for (x, y), color in stored(paper).items():
        same = board.get((x, y)) == hex_color(color)
        wanted = "I expected {color}, as in your board, but saw another color."
        need(same, AT, wanted, x=x, y=y, color=color)
    first, last = cells[CORNER], cells[max(cells)]
    for width in last.x - first.x, first.y - last.y:
        share = first.size * (boards.width(board) - 1) / width
        need(share < 1.1, "The squares are too big. They lie on top of each other.")
        need(
            share > 0.7, "The squares are too small. There are wide gaps between them."
        )
    off = max(abs(first.x + last.x), abs(first.y + last.y)) / 2
    need(off < first.size * 0.75, "I expected the board in the center of the window.")
    fits = 2 * max(last.x, first.y) < min(paper.size)
    need(fits, "A part of the board is past the edge of the window.")
    trail = any(len(line.points) >= len(board) // 5 for line in paper.items("line"))
    need(not trail, "The turtle draws lines on its way from cell to cell.")
    count = len(paper.items())
    with paper.acting():
        paper.names.get("draw", list)()
    wiped = len(paper.items()) <= count
    need(wiped, "I called draw() again. The old squares stay under the new ones.")


@check("step4")
def symbols(trial: Trial) -> None:
    paper = trial.start(SIZE=6)
    board, cells, view = seen(paper), squares(paper), View(paper)
    # Symbols as big as their cells would pass for the cells.
    colors = {hex_color(color) for color in stored(paper).values()}
    big = "I expected a small symbol, but saw one that is as big as the cell."
    need(len(set(board.values())) == len(colors) and {*board.values()} <= colors, big)
    by_color = {}
    for x, y in sorted(board.keys() - boards.flood(board)):
        square = cells[x, y]
        on_top = [it for it in view.inside(square) if not alike(it.fill, board[x, y])]
        need(on_top, AT, "I expected a symbol on the square, but saw none.", x=x, y=y)
        need(around(on_top[-1]).size < square.size * 0.85, AT, big, x=x, y=y)
        by_color[board[x, y]] = view.look(square, colors=False)
    own = len(set(by_color.values())) == len(by_color)
    need(own, "I expected a symbol for each color, but two colors have the same one.")
    corner = view.look(cells[CORNER], colors=False)
    marked = len(corner) > 1 and corner not in by_color.values()
    need(marked, "I expected a dot in the top left corner, but saw none.")


@check("step5")
def clicks(trial: Trial) -> None:
    paper = trial.start(SIZE=6, STEPS=99)
    cells = squares(paper)
    # Click near the corners of cells, where a wrong sum picks the cell next door.
    for number, (x, y) in enumerate(sorted(cells)[3::4]):
        before, square = seen(paper), cells[x, y]
        off = square.size * 0.45 * (-1) ** number
        paper.click(square.x + off, square.y + off)
        need(
            seen(paper)[CORNER] == before[x, y],
            "I clicked on column {x}, row {y}.",
            "I expected the corner to take that color, but it did not.",
            x=x,
            y=y,
        )
    before = seen(paper)
    click_margin(paper)
    need(seen(paper) == before, "I clicked beside the board, and the board changed.")


@check("step6")
def fill(trial: Trial) -> None:
    paper = trial.start(SIZE=6, STEPS=99)
    board = seen(paper)
    for color in boards.plan(board)[:-1]:
        pick(paper, color)
        now = seen(paper)
        need(
            now == boards.painted(board, color),
            "I clicked a new color. I expected the whole flood to change, and no more.",
            "Cells in the flood: {size}. Cells that changed: {changed}.",
            size=len(boards.flood(board)),
            changed=sum(now[cell] != board[cell] for cell in board),
        )
        board = now
    view, flood = View(paper), boards.flood(board)
    for cell, square in squares(paper).items():
        marked = len(view.inside(square)) > 1
        if cell not in flood:
            need(marked, "I expected a symbol on each cell outside the flood.")
        elif cell != CORNER:
            need(not marked, "I made the flood grow. I expected no symbols on it.")


@check("step7")
def count(trial: Trial) -> None:
    def need_count(did: Said, steps: int) -> None:
        view = View(paper)
        wanted = "I expected to read the step count {steps} in the window."
        need(steps in view.numbers(), did, wanted, steps=steps)
        need(len(view.texts()) <= texts, did, "The old count stays under the new one.")

    paper = trial.start(SIZE=6, STEPS=99)
    texts = len(View(paper).texts())
    need_count(say("I ran your file."), 0)
    cells = squares(paper).values()
    beside = [
        text
        for text in map(around, paper.items("text"))
        if all(
            max(abs(text.x - at.x), abs(text.y - at.y)) > at.size / 2 for at in cells
        )
    ]
    need(beside, "The step count lies on top of the board.")
    for steps, color in enumerate(boards.plan(seen(paper))[:-1][:2], start=1):
        pick(paper, color)
        need_count(say("I picked a new color."), steps)
        pick(paper, color)
        need_count(say("I clicked on the color that the flood has."), steps)
    click_margin(paper)
    need_count(say("I clicked beside the board."), steps)


@check("step8")
def ending(trial: Trial) -> None:
    def play(paper: Paper, colors: list[str]) -> set[str]:
        for color in colors:
            need(View(paper).words() == playing, "The game ends before it is over.")
            pick(paper, color)
        return View(paper).words()

    paper = trial.start(SIZE=4, STEPS=99)
    colors, playing = boards.plan(seen(paper)), View(paper).words()
    need(View(paper).numbers(), "I expected the step count until the game ends.")
    win = play(paper, colors)
    need(win - playing, "I filled the board. I expected the window to say that I won.")
    need(
        play(trial.start(SIZE=4, STEPS=len(colors)), colors) == win,
        "I filled the board with my very last step. I expected that to be a win.",
    )
    paper = trial.start(SIZE=4, STEPS=len(colors) - 1)
    lost = play(paper, colors[:-1]) - win - playing
    need(lost, "I used up my steps. I expected the window to say that I lost.")
    before = seen(paper)
    pick(paper, colors[-1])
    need(seen(paper) == before, "I clicked after my last step, and the game went on.")
