"""One check for each exercise. Those for the bots are in bot_checks.py."""

import math
import re
from collections import Counter

from turtleclub.checker.sight import alike, around
from turtleclub.checker.trial import NotYet, Said, Trial, check, need, say
from turtleclub.paper.items import Item
from turtleclub.paper.tk_names import hex_color

from . import bot_checks, ink, words
from .play import (
    DRAW,
    EASY,
    FIRST_WINS,
    LAST_MOVE_WINS,
    NOBODY_WINS,
    O_WINS,
    SECOND_WINS,
    X_WINS,
    Table,
)
from .words import OTHER

check("block")(bot_checks.block)
check("unbeatable")(bot_checks.unbeatable)
OWN_COLORS = ["COLORS", "X_COLOR", "O_COLOR", "CELL_COLOR"]


def _two_marks(table: Table, *numbers: int) -> dict[str, int]:
    """Make two moves, and return where the X is and where the O is."""
    table.click(*numbers)
    found = {table.mark(number): number for number in numbers}
    need(found.keys() == {"X", "O"}, "I made two moves. I expected an X and an O.")
    return found


@check("colors")
def colors(trial: Trial) -> Table:
    trial.sign(trial.edited("X_COLOR", "O_COLOR"))
    table = Table(trial.start(keep=OWN_COLORS)).begin()
    places, seen = _two_marks(table, 0, 4), {}
    did = "I put an X and an O on the board."
    for mark, old in ("X", "red"), ("O", "blue"):
        seen[mark] = ink.colors(table.ink()[places[mark]])
        hidden = "I cannot see {mark}. Does it have the same color as the cells?"
        need(seen[mark], did, hidden, mark=mark)
        new = not all(alike(color, hex_color(old)) for color in seen[mark])
        need(new, did, "{mark} is still {color}.", mark=mark, color=old)
    same = all(alike(one, other) for one in seen["X"] for other in seen["O"])
    need(not same, did, "They have the same color.")
    return table


@check("six")
def six(trial: Trial) -> Table:
    trial.sign(trial.edited("SIZES"))
    table = Table(trial.start(keep=["SIZES"]))
    table.open_settings()
    table.pick_size(6)
    table.press_play()
    count = len(table.squares)
    need(count == 36, "I picked 6x6, but the board has {count} cells.", count=count)
    return table


def winning_line(table: Table, did: Said, first: int, last: int) -> list[str]:
    """A line must show from one cell to another. Return its color at some points."""
    (x0, y0, _), (x1, y1, _) = table.squares[first], table.squares[last]
    steps = table.grid.columns - 1
    found = []
    # Between a mark and the edge of its tile, only the line can be.
    for far in 0.42, 0.58, steps - 0.58, steps - 0.42:
        x, y = x0 + (x1 - x0) * far / steps, y0 + (y1 - y0) * far / steps
        layers = [(it, it.color_at(x, -y)) for it in table.paper.items()]
        layers = [(it, color) for it, color in layers if color]
        size = table.grid.size
        lines = [c for it, c in layers if it.kind == "line" and around(it).size > size]
        lines += [c for it, c in layers[2:] if it.kind == "polygon"]
        need(lines, did, "I expected a line through all the winning marks.")
        tile = [color for it, color in layers[:2] if it.kind == "polygon"][-1:]
        if not any(alike(layers[-1][1], color) for color in tile):
            found.append(layers[-1][1])
    need(found, did, "I cannot see the line: it has the color of the cells.")
    return found


@check("gold", touches="endings")
def gold(trial: Trial) -> Table:
    table = Table(trial.start())
    for sketch, first, last in (X_WINS, 0, 2), ("O.XX/.OX./..O./.X.*", 0, 15):
        table.begin(sketch.count("/") + 1)
        did = say("I let {mark} win.", mark=table.finish(sketch))
        seen = winning_line(table, did, first, last)
        black = all(alike(color, "#000000") for color in seen)
        # Look just beside where the old line ended.
        (x, y, size), (x1, y1, _) = table.squares[first], table.squares[last]
        way = complex(x1 - x, y1 - y) / (table.grid.columns - 1)
        side = way / abs(way) * 1j * (size / 44 + 0.1)
        spots = [complex(x, y) + way * 0.42 + side * sign for sign in (1, -1)]
        thick = all(table.paper.color_at(at.real, at.imag) in seen for at in spots)
        trial.sign(thick or not black)
        need(not black, did, "The line is still black.")
        need(thick, did, "The line is not thicker than before.")
    table.begin()
    return table


def _wordings(table: Table) -> Counter[str]:
    """Count the texts that hold words and a number, by their words."""
    texts = [text for text in table.view.texts() if re.search(r"\d", text)]
    return Counter(filter(None, (re.sub(r"[-\d]+", "", text) for text in texts)))


def _need_numbers(
    table: Table, wanted: list[int], old: Counter[str], *did: Said
) -> None:
    """The window must show these numbers, in place of the ones it showed before."""
    texts = [text for text in table.view.texts() if re.search(r"[\d{]", text)]
    # In "2-1" and "X-2" the dash is no minus.
    numbers = Counter(map(int, re.findall(r"(?:(?<!\w)-)?\d+", "\n".join(texts))))
    saw = say('The window says "{said}".', said=" | ".join(texts))
    need(texts, *did, "I see no number in the window.")
    need(not Counter(wanted) - numbers, *did, saw)
    piled = any(count > old[text] > 0 for text, count in _wordings(table).items())
    need(not piled, *did, "The old number is still there too.", saw)


def _need_free(table: Table, did: Said, count: int, old: Counter[str]) -> None:
    _need_numbers(table, [count], old, did, say("I expected Free: {n}.", n=count))


@check("free")
def free(trial: Trial) -> Table:
    table = Table(trial.start()).begin()
    old, before = _wordings(table), table.view.words()
    trial.sign(any(table.view.numbers()))  # A score would start at 0.
    _need_free(table, "I started a 3x3 game.", 9, old)
    table.click(0)
    need(
        table.view.words() != before,
        "I can no longer read whose turn it is. Give your label a name of its own.",
    )
    table.click(0, 4)
    _need_free(table, "I made two moves, and clicked a taken cell.", 7, old)
    table.finish(X_WINS)
    table.new_game()
    _need_free(table, "I finished a game, and began the next.", 9, old)
    table.begin(4, EASY)
    _need_free(table, "I started a 4x4 game.", 16, old)
    table.click(0)
    table.wait_for_marks(2)
    _need_free(table, "On 4x4, I moved and the computer answered.", 14, old)
    return table


@check("marks")
def marks(trial: Trial) -> Table:
    trial.sign(trial.edited("draw_x", "draw_o"))
    table = Table(trial.start())
    for size in 3, 4:
        places = _two_marks(table.begin(size), 0, 7)
        did = say("On {size}x{size}, I put down an X and an O.", size=size)
        table.need_neat(did)
        for mark, number in places.items():
            items = table.ink()[number]
            none = "I see no {mark} in its cell. Start from x and y, with the pen down."
            need(items, did, none, mark=mark)
            usual = _is_usual(mark, items, ink.points(items, table.squares[number]))
            need(not usual, did, "The {mark} still has its usual shape.", mark=mark)
        table.need_marks(did, [0, 7])
        need(table.shape(0) != table.shape(7), did, "They have the same shape.")
    return table


def _is_usual(mark: str, items: list[Item], points: set[tuple[int, int]]) -> bool:
    """Is this a plain cross or ring, of any size?"""
    if any(item.kind != "line" for item in items):
        return False
    if mark == "X":
        slanted = all(abs(abs(x) - abs(y)) <= 1 and x for x, y in points)
        strokes = len(items) == 2 and all(len(set(it.points)) == 2 for it in items)
        return len(points) == 4 and slanted and strokes
    distances = [math.hypot(*point) for point in points]
    return len(points) > 15 and max(distances) - min(distances) < 3


@check("chessboard")
def chessboard(trial: Trial) -> Table:
    table = Table(trial.start(keep=OWN_COLORS))
    try:
        table.begin(4)
    except NotYet:  # The marks' colors are refused, but that is exercise 1.
        table = Table(trial.start()).begin(4)
    for size in 4, 3:
        if size == 3:
            table.begin()
        did = say("I looked at a {size}x{size} board.", size=size)
        seen = _tiles(table)
        trial.sign(len(set(seen)) > 1)
        need(len(set(seen)) > 1, did, "All its cells have one color.")
        pairs = [(a, a + 1) for a in range(size**2) if (a + 1) % size]
        for a, b in pairs + [(a, a + size) for a in range(size**2 - size)]:
            same = "Column {x}, row {y} has the same color as a neighbor."
            need(not alike(seen[a], seen[b]), did, same, **table.place(b))
    table.click(0, 1, 5, 4)
    did = say("I made four moves, on cells of both colors.")
    table.need_marks(did, [0, 1, 5, 4])
    now = _tiles(table)
    kept = all(now[number] == seen[number] for number in table.free())
    need(kept, did, "The empty cells changed their colors.")
    return table.begin()


def _tiles(table: Table) -> list[str]:
    return [table.paper.color_at(x + w / 3, y + w / 3) for x, y, w in table.squares]


@check("stolen-win")
def stolen_win(trial: Trial) -> Table:
    table, said = Table(trial.start()).begin(), []
    for moves in LAST_MOVE_WINS, FIRST_WINS, SECOND_WINS:
        winner = table.play(moves)
        did = say("I played a game that {mark} won.", mark=winner)
        said.append(table.need_ending(did, winner))
        table.new_game()
    table.play(DRAW)
    did = say("I played a game with no line.")
    need(table.need_ending(did, "") not in said, did, "It ended just like a win.")
    winner = table.begin(4).finish("XOXO/XXOX/OXXX/OOO*")
    table.need_ending(say("On 4x4, I let {mark} win.", mark=winner), winner)
    return table


BIG_LINES = [
    "O..*/O.X./OX../X...",
    "O...*/O..X./O.X../OX.../X....",
    "O.*/OX./X..",
    "X..O/.X.O/..XO/...*",
    "X...O/.X..O/..X.O/...XO/....*",
    "X.O/.XO/..*",
    "O.../O.../O.../XXX*",
    "OOOX/...X/...X/...*",
]


@check("big-board")
def big_board(trial: Trial) -> Table:
    table = Table(trial.start())
    for sketch in sorted(BIG_LINES, key=len):
        size = sketch.count("/") + 1
        if table.in_menu or len(table.squares) != size**2:
            table.begin(size)
        else:
            table.new_game()
        winner = table.finish(sketch)
        did = say("On {size}x{size}, I let {mark} fill a line.", size=size, mark=winner)
        table.need_ending(did, winner)
    table.begin(4).finish("O.*./OX../X.../....")
    need(not table.asking, "On 4x4, the game ended with only three in a row.")
    return table.begin()


@check("loses")
def loses(trial: Trial) -> Table:
    table, said = Table(trial.start()).begin(), []
    for sketch in X_WINS, O_WINS, "XOX/OXO/OX*":
        loser = table.finish(sketch)
        did = say("I let {mark} fill a line.", mark=loser)
        said.append(table.need_ending(did, OTHER[loser]))
        unclear = 'I cannot tell who has won. Name the winner, as in "{mark} wins!"'
        clear = words.name_winner(table.ending(), OTHER[loser])
        need(clear, did, unclear, mark=OTHER[loser])
        table.new_game()
    table.finish(NOBODY_WINS)
    did = say("I filled the board, with no line.")
    need(table.need_ending(did, "") not in said, did, "I expected a draw.")
    loser = table.begin(4).finish("XX../OOO*/X.../X...")
    did = say("On 4x4, I let {mark} fill a line.", mark=loser)
    table.need_ending(did, OTHER[loser])
    return table


def _need_score(
    table: Table, did: Said, points: Counter[str], old: Counter[str]
) -> None:
    wanted = say("I expected X: {x} and O: {o}.", x=points["X"], o=points["O"])
    _need_numbers(table, [points["X"], points["O"]], old, did, wanted)
    beside = {mark: words.beside(table.view.texts(), mark) for mark in "XO"}
    right = all(points[mark] in beside[mark] for mark in "XO")
    swapped = "The window gives the points to the wrong player."
    need(right or not all(beside.values()), did, wanted, swapped)


@check("score", touches="endings")
def score(trial: Trial) -> Table:
    table, points = Table(trial.start()).begin(), Counter[str]()
    old = _wordings(table)
    trial.sign(0 in table.view.numbers())
    _need_score(table, "I started a game.", points, old)
    for sketch in X_WINS, O_WINS, NOBODY_WINS, "XOX/OXO/OX*", X_WINS:
        mark = table.finish(sketch)
        did = say("I played a draw, and pressed Yes.")
        if sketch != NOBODY_WINS:
            points[mark] += 1
            did = say("I let {mark} win, and pressed Yes.", mark=mark)
        table.new_game()
        _need_score(table, did, points, old)
    table.click(4)
    _need_score(table, "I made a move in the next game.", points, old)
    # Going to the settings may set the score back, so each side gets a new run.
    for sketch in "X*./OO./X..", "O*./.../XX.":
        starts = bot_checks.computers_mark(sketch) == "X"
        table = Table(trial.start()).begin(3, EASY, starts)
        mark = table.computer
        table.finish(sketch)
        table.wait_for_marks(9)
        did = say("I let the computer win as {mark}, and pressed Yes.", mark=mark)
        need(table.asking, "I let the computer win, but the game went on.")
        table.new_game()
        _need_score(table, did, Counter(mark), old)
    return table


@check("undo")
def undo(trial: Trial) -> Table:
    trial.sign(trial.has_key("u"))
    table = Table(trial.start()).begin()
    paper = table.paper
    table.click(8, 0)
    second, said = table.mark(0), table.view.words()
    table.click(2)
    paper.key("u")
    did = "I made three moves, and pressed u."
    key = 'All three marks stay. You need turtle.onkey(undo, "u") above turtle.done().'
    need(len(table.board) != 3, did, key)
    stale = "The old picture stays. Draw the board again."
    need(table.mark(2) or not table.ink()[2], did, stale)
    table.need_marks(did, [8, 0])
    turn = words.names(" ".join(said)) == words.names(" ".join(table.view.words()))
    need(turn, did, "The window names the wrong player's turn.")
    paper.key("u")
    table.need_marks("I made three moves, and pressed u twice.", [8])
    table.click(6)
    need(table.mark(6) == second, "After an undo, the wrong player was next.")
    for _ in range(3):
        paper.key("u")
        table.say_yes()
    table.need_marks("I pressed u more often than there were marks.", [])
    table.click(2, 6)
    table.begin(3, EASY)
    paper.key("u")
    table.say_yes()
    table.need_marks("I pressed u in a new game.", [])
    _undo_against_the_computer(table)
    table.begin(3, EASY, computer_starts=True).wait_for_marks(1)
    paper.key("u")
    table.say_yes()  # A pupil's game may say that the board is empty.
    table.wait_for_marks(1)
    did = "The computer started, and I pressed u."
    need(len(table.board) == 1, did, "Now it thinks for ever.")
    _undo_against_the_computer(table)
    return table


def _undo_against_the_computer(table: Table) -> None:
    """Make two moves, each with its answer, and take them back."""
    boards = [table.taken()]
    for _ in range(2 if not boards[0] else 1):
        table.click(table.free()[0])
        table.wait_for_marks(len(boards[-1]) + 2)
        boards.append(table.taken())
    for before in reversed(boards[:-1]):
        table.paper.key("u")
        table.say_yes()
        table.paper.wait(3)
        table.need_marks("I moved, the computer answered, and I pressed u.", before)


@check("loser-starts")
def loser_starts(trial: Trial) -> Table:
    table = Table(trial.start()).begin()
    first, did = "X", say("I started the very first game.")
    for moves in FIRST_WINS, FIRST_WINS, SECOND_WINS, FIRST_WINS, SECOND_WINS:
        _need_start(table, did, first)
        winner = table.play(moves[2:])
        did = say("{first} started and {mark} won.", first=first, mark=winner)
        table.need_ending(did, winner)
        table.new_game()
        first = OTHER[winner]
    _need_start(table, did, first)
    table.finish(NOBODY_WINS)
    table.new_game()
    _need_start(table, "I played a draw.", table.first())
    table = Table(trial.start()).begin(3, EASY)
    loser = OTHER[table.finish(X_WINS)]
    table.new_game()
    table.wait_for_marks(1)
    started = list(table.board.values()) == [loser]
    need(started, "I beat the computer, and pressed Yes. I expected it to start.")
    return table


def _need_start(table: Table, did: Said, first: str) -> None:
    table.click(0, 3)
    need(
        (table.mark(0), table.mark(3)) == (first, OTHER[first]),
        did,
        "I expected {first} to start now, and {second} to go next.",
        first=first,
        second=OTHER[first],
    )


FOURS = [
    "XXX*./...../OO.../O..../.....",
    "OO.../O..../...../...../.*XXX",
    "X..OO/X...O/X..../*..../.....",
    "OO.../O...X/....X/....*/....X",
    "...OO/X...O/.X.../..X../...*.",
    "...OO/.X..O/..X../...X./....*",
    "OO.../O...X/...X./..X../.*...",
    "...X./..X../.X.../*...O/...OO",
    "XO.../X.O../X..O./....*/.X...",
    "X.X../...../.OO*O/...../X.X..",
]
NOT_FOURS = [
    "...../...../..XX*/O..../O....",
    "..X../.X.../*..../....O/....O",
    "XX.X*/...../OO.../O..../.....",
    "...XX/X*.../...../OO.../O....",
    "XXO*X/...../...../O..../O....",
]


@check("four")
def four(trial: Trial) -> Table:
    table = Table(trial.start()).begin(5)
    did = "On 5x5, I clicked the * on this board:\n{board}\n"
    for sketch in FOURS + NOT_FOURS:
        winner = table.finish(sketch)
        board = "\n".join("    " + " ".join(row) for row in sketch.split("/"))
        if sketch in FOURS:
            table.need_ending(say(did, board=board), winner)
            table.new_game()
        else:
            ended = "Nobody has four in a row, but the game ended."
            need(not table.asking, did, ended, board=board)
    for sketch in X_WINS, "O.*/OX./X..":
        winner = table.begin().finish(sketch)
        table.need_ending("On 3x3, I put three in a row.", winner)
    return table.begin(5, EASY)


@check("frame")
def frame(trial: Trial) -> Table:
    table = Table(trial.start())
    for size in 3, 5:
        paper, grid = table.begin(size).paper, table.grid
        half, center = size * grid.size / 2, grid.left + size * grid.size / 2
        lines = [item for item in paper.items("line") if table.view.shows(item)]
        sides = sum(
            all(
                any(
                    item.color_at(center + x * far + y * along, y * far + x * along)
                    for far in range(round(half) - 15, round(half) + 35)
                    for item in lines
                )
                for along in (-0.7 * half, 0, 0.7 * half)
            )
            for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))
        )
        trial.sign(sides)
        need(sides == 4, "I expected a frame with 4 sides, but saw {n}.", n=sides)
    return table


@check("no-center", touches="endings")
def no_center(trial: Trial) -> None:
    table = Table(trial.start()).begin()
    table.click(4)
    table.need_marks("I clicked the center first.", [])
    table.click(0, 4)
    table.need_marks("I clicked a corner, and then the center.", [0, 4])
    for number in 1, 3, 8:
        table.begin().click(number, 2, 6, 4)
        table.need_marks("I played the center as the fourth move.", [number, 2, 6, 4])


@check("corners", touches="endings")
def corners(trial: Trial) -> None:
    table = Table(trial.start())
    for size, moves in (3, [0, 1, 2, 3, 6, 7, 8]), (4, [15, 1, 3, 2, 12, 4, 0]):
        did = say("On {size} x {size}, I let X fill the corners.", size=size)
        table.begin(size).click(*moves[:-1])
        need(not table.asking, did, "The game ended before the fourth corner.")
        table.need_ending(did, table.play(moves[-1:]))
    table.begin().click(0, 2, 6, 8)
    mixed = "I put Xs and Os in the corners. I expected the game to go on."
    need(not table.asking, mixed)


@check("line-color", touches="endings")
def line_color(trial: Trial) -> None:
    rows = len(Table(trial.start()).rows())
    need(rows > 5, "I expected a new row on the settings screen, but saw none.")
    trial.sign(True)
    for row in reversed(range(rows)):
        seen = set()
        for place in 0, -1:
            table = Table(trial.start())
            if table.rows()[row][place].on:
                table.press(table.rows()[row][place])
            table.press("Play")
            if table.in_menu or len(table.squares) != 9:
                break
            table.finish(X_WINS)
            if table.asking:
                seen.add(winning_line(table, "I let X win.", 0, 2)[0])
        if len(seen) == 2:
            return
    need(False, "I tried each row, but the winning line always had the same color.")


@check("jump", touches="moves")
def jump(trial: Trial) -> Table:
    table = Table(trial.start())
    trial.sign(trial.has_key("c"))
    keys = table.paper.keys()
    need("c" in keys, "I found no onkey for a small c.")
    for size in 3, 5:
        table.begin(size).paper.key("Up", "Up", "Left", "Left", "c")
        did = say("On {size} x {size}, I went to a corner and pressed c.", size=size)
        rings = [item for item in table.paper.items() if ink.is_ring(item)]
        there = any(ink.holds(table.squares[size * size // 2], it) for it in rings)
        need(there, did, "I expected the ring in the center.")
        table.paper.key("space")
        table.need_marks("I pressed c, and then Space.", [size * size // 2])
    return table
