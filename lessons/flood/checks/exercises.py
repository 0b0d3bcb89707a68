"""One check for each exercise. They play on small boards, to be quick."""

import math
import re
from contextlib import suppress
from itertools import combinations, cycle

from gridkit import hints
from gridkit.ui.state import state
from turtleclub.advice.problem import ENDLESS, Problem
from turtleclub.checker.sight import alike, around
from turtleclub.checker.trial import (
    Said,
    Trial,
    check,
    defaults,
    need,
    say,
    settings_in,
)
from turtleclub.paper.tk_names import hex_color

from . import boards
from .boards import CORNER, Board, Cell
from .play import PERCENT, WAYS, Table, picked

Case = tuple[str, Cell, Cell]  # A board, a cell in the flood, and one that must join.

# On this board, the color that touches most is not the one that adds most.
GREEDY_BOARD = "13444 15446 13466 22544 22641"
# However it breaks ties, a greedy bot needs GREEDY_STEPS for these together.
RACE_BOARDS = ["22322 44223 31113 42343 23342", "11212 22333 34121 14212 34332"]
GREEDY_STEPS = 14
# Luck can win the race. Here any first color but 3 wastes a step.
EASY_BOARD = "11233 34333 33333 33332 33433"
FROZEN_AFTER = 500_000  # Units of work. One step on 4 x 4 takes a few thousand.
# A 3 stands for a cell of the flood's color that must stay out.
DIAGONALS = [
    ("12223 21222 22222 22232 32222", (0, 0), (1, 1)),
    ("11122 22122 22122 21222 22222", (2, 2), (1, 3)),
    ("12222 12222 12212 12122 11122", (2, 3), (3, 2)),
    ("12222 12222 12122 12212 11112", (3, 3), (2, 2)),
    ("11111 22221 23321 22221 11111", (1, 4), (0, 4)),
]
EDGES = [
    ("12221 23222 22322 22222 22222", (0, 0), (4, 0)),
    ("12222 22222 22222 22222 12222", (0, 0), (0, 4)),
    ("11111 22221 12221 22222 22222", (4, 2), (0, 2)),
    ("12122 12222 12222 12222 11122", (2, 4), (2, 0)),
]


@check("size")
def size(trial: Trial) -> None:
    trial.sign(trial.edited("SIZE", "STEPS"))
    table = Table(trial.start(keep=["SIZE", "STEPS", "COLORS", "SYMBOLS"]))
    board, steps = table.board(), table.paper.names["STEPS"]
    across = boards.width(board)
    same = "I expected a board of a new size, but it is still {size} cells wide."
    need(str(across) != defaults("flood")["SIZE"], same, size=across)
    wanted = len(boards.plan(board, hints.DEAL_WIDTH))
    few = "You allow {steps} steps, but the bot needs {wanted} to win this board."
    need(wanted <= steps, few, steps=steps, wanted=wanted)


@check("seed")
def seed(trial: Trial) -> None:
    trial.sign(trial.edited("SEED"))
    first, second = (
        Table(trial.start(keep=["SEED"], seed=number, SIZE=3)).board()
        for number in (1, 2)
    )
    said = [say("I started your game twice, and got two different boards.")]
    if re.search(r"^(seed|Seed) *=", trial.source, re.MULTILINE):
        trial.sign(True)
        said.append(say("SEED must be in capitals."))
    need(first == second, *said)


@check("palette")
def palette(trial: Trial) -> None:
    trial.sign(trial.edited("COLORS"))
    colors = trial.start(keep=["COLORS", "SYMBOLS"], SIZE=2).names["COLORS"]
    shipped = defaults("flood")["COLORS"].lower()
    own = [color for color in colors if hex_color(color) not in shipped]
    few = "I expected 3 or more colors of your own in COLORS, but saw {count}."
    need(len(own) >= 3, few, count=len(own))
    for one, other in combinations(colors, 2):
        close = "The colors {one} and {other} look almost the same."
        need(not alike(hex_color(one), hex_color(other)), close, one=one, other=other)


@check("tray")
def tray(trial: Trial) -> Table:
    table = Table.begin(trial, SIZE=3)
    paper, grid = table.paper, table.paper.names["grid"]
    did = say("I looked at the rim round the board.")
    color = paper.color_at(grid.left - 6, 0)
    trial.sign(color != hex_color("gray"))
    need(not alike(color, hex_color("gray")), did, "The tray is still gray.")
    need(not alike(color, paper.background), did, "It looks just like the background.")
    need(table.view.inside(table.square((2, 2))), "The tray hides the board.")
    return table


@check("center", touches="endings")
def center(trial: Trial) -> Table:
    for across in 5, 8:
        try:
            table = Table.begin(trial, keep=["START"], SIZE=across)
        except Problem:
            advice = "Work START out from SIZE, with //."
            need(False, "Your game does not start on a board of another size.", advice)
        rows = ["12121212"[:across], "34343434"[:across]] * 4  # No neighbors are alike.
        before = table.plant(" ".join(rows[:across]))
        table.pick("5", "key")
        changed = [at for at, color in table.board().items() if color != before[at]]
        need(len(changed) == 1, "I picked a color. I expected one cell to change.")
        ((x, y),) = changed
        need(
            {x, y} <= {across // 2, (across - 1) // 2},
            "I expected the flood to start in the center.",
            "It starts at column {x}, row {y}.",
            x=x,
            y=y,
        )
        ring = len(table.view.inside(table.square((x, y)))) > 1
        need(ring, "The flood starts in the center, but its ring is not there.")
    return table


@check("marks", touches="drawing")
def marks(trial: Trial) -> Table:
    table = Table.begin(trial)
    table.plant("1123 3233 3333 3622")
    table.pick("2")
    view, did = table.view, say("I made the flood grow.")
    # The first has the flood's color, and the second has a hole in its symbol.
    same, framed = (view.look(table.square(cell)) for cell in [(3, 3), (1, 3)])
    for cell in (1, 0), (2, 0), (1, 1):
        square = table.square(cell)
        look = view.look(square)
        plain = len(look) < 2 and look <= same
        here = [it for it in view.items if math.dist(around(it)[:2], square[:2]) < 1]
        hidden = plain and len(here) > 1
        trial.sign(hidden or not plain)
        need(not hidden, did, "Your mark does not show up on the flood's color.")
        need(not plain, did, "I expected a mark on each of its cells, but saw none.")
        mark = look - same
        own = mark and not (len(framed) > 2 and mark <= framed)
        need(own, did, "Cells outside the flood have the same mark.")
        need(
            len(look) > 1, did, "I expected to see both the mark and the cell's color."
        )
    need(len(same) > 1, "The cells outside the flood have lost their symbols.")
    for color in "13456":
        table.plant("1123 3233 3333 3622".replace("1", color))
        shows = len(table.view.look(table.square((1, 0)))) > 1
        need(shows, "Your mark does not show up on color number {n}.", n=color)
    return table


@check("share")
def share(trial: Trial) -> Table:
    def shares() -> list[float]:
        texts = [table.paper.title, *table.view.texts()]
        found = ["".join(each) for text in texts for each in PERCENT.findall(text)]
        return [float(number.replace(",", ".")) for number in found]

    def need_share(did: Said) -> None:
        inside, found = len(boards.flood(table.board())), shares()
        trial.sign(found or "%" in table.paper.text)
        if inside == 16 and not found:
            return  # The ending may take its place.
        need(found, did, "I expected a number with a % sign, but saw none.")
        need(
            any(abs(number - 100 * inside / 16) < 1 for number in found),
            did,
            "The flood had {inside} of the 16 cells.",
            "I expected {wanted}%, but saw {saw:g}%.",
            inside=inside,
            wanted=100 * inside // 16,
            saw=found[-1],
        )
        piled = len(found) > most and len(set(found)) > 1
        need(not piled, did, "The old number stays under the new one.")

    table = Table.begin(trial)
    most = len(shares()) + 1  # An ending may say it once more.
    need_share(say("I pressed Start."))
    need(
        {0, 99} & {*table.numbers()},
        "I see the share, but the step count is gone.",
        "Give your label its own name.",
    )
    for color, way in zip(boards.plan(table.board()), cycle(WAYS)):
        table.pick(color, way)
        need_share(picked(color, way))
    table.new_game()
    need_share(say("I began a new game."))
    return table


@check("freeze", touches="endings")
def freeze(trial: Trial) -> Table:
    """The pupil is to find the click and the line, so no message names either."""
    table = Table.begin(trial)
    board = table.plant("1123 1233 4455 6612")
    assert trial.paper
    paper, usual = trial.paper, trial.paper.most_work
    paper.most_work = FROZEN_AFTER
    for steps, (color, way) in enumerate(zip("234", WAYS, strict=True), start=1):
        board = boards.painted(board, color)
        for repeat in False, True:
            try:
                table.pick(color, way)
            except Problem as problem:
                frozen = (
                    "I picked colors with the mouse and the keys, and the game froze."
                )
                need(problem.kind != ENDLESS, frozen)
                raise
            works = table.board() == board and (repeat or table.steps == steps)
            need(
                works, "The game does not freeze, but picking a color no longer works."
            )
            free = table.steps == steps
            need(free, "The game does not freeze, but that click still costs a step.")
    paper.most_work = usual
    return table


def need_key(table: Table, key: str, did: Said, wanted: Board, steps: int) -> None:
    """Press a key, and expect this board and this step count."""
    before, counted = table.board(), table.steps
    table.use_key(key)
    if table.board() == before != wanted:
        need(table.steps != counted, did, "Nothing happened.")
        need(
            False,
            did,
            "The board in the window did not change.",
            "Do you make a copy with dict(), both to save it and to put it back?",
            "Do you call draw()?",
        )
    table.need_board(did, wanted)
    table.need_steps(did, steps)


@check("retry")
def retry(trial: Trial) -> Table:
    trial.sign(trial.has_key("r"))
    table = Table.begin(trial, SIZE=3, STEPS=6)
    first = table.board()
    for did in (
        say("I played two steps and pressed r."),
        say("I played two more steps and pressed r a second time."),
    ):
        table.move(by_key=False)
        table.move(by_key=True)
        need_key(table, "r", did, first, 0)
    for color in boards.plan(first, hints.DEAL_WIDTH):
        table.pick(color)
    if not table.asking:  # A pupil's own question holds back the key.
        need_key(table, "r", say("I won the game and pressed r."), first, 0)
    table.new_game()
    second = table.board()
    need(second != first, "I began a new game, and got the same board again.")
    table.move(by_key=False)
    need_key(table, "r", say("I played in a new game and pressed r."), second, 0)
    for _ in range(6):
        table.move(by_key=True)
    if not table.asking:
        need_key(table, "r", say("I lost the game and pressed r."), second, 0)
    return table


def need_joins(trial: Trial, cases: list[Case]) -> Table:
    table = Table.begin(trial, SIZE=len(cases[0][0].split()))
    for rows, source, target in cases:
        before = table.plant(rows.replace("3", "1"))
        table.pick("4", "key")
        after = table.board()
        need(
            after[target] != before[target] or after[source] == before[source],
            say("The flood was at column {x}, row {y}.", x=source[0], y=source[1]),
            "Column {x}, row {y} had its color, but did not join.",
            x=target[0],
            y=target[1],
        )
        wanted = boards.parse(rows.replace("1", "4").replace("3", "1"))
        did = say("I picked 4 on this board:\n{board}", board=boards.drawn(before))
        table.need_board(did, wanted)
    return table


def stretched(case: Case, across: int) -> Case:
    """Make a 5 x 5 case wider, by repeating its center row and column."""
    rows, *cells = case
    picks = [0, 1, *[2] * (across - 4), 3, 4]
    wide = ["".join(rows.split()[y][x] for x in picks) for y in picks]
    source, target = [(picks.index(x), picks.index(y)) for x, y in cells]
    return " ".join(wide), source, target


@check("diagonals", touches="endings")
def diagonals(trial: Trial) -> Table:
    return need_joins(trial, DIAGONALS)


@check("undo")
def undo(trial: Trial) -> Table:
    trial.sign(trial.has_key("u"))

    def play(way: str) -> None:
        history.append(table.board())
        table.pick(boards.plan(history[-1])[0], way)

    def need_undo(did: Said) -> None:
        wanted = history.pop() if history else table.board()
        need_key(table, "u", did, wanted, len(history))

    table = Table.begin(trial)
    history: list[Board] = []
    for way in WAYS:
        play(way)
    need_undo(say("I played three steps and pressed u."))
    need_undo(say("I played three steps and pressed u twice."))
    play("cell")
    table.pick(table.board()[CORNER])
    need_undo(say("I picked the same color twice, and pressed u."))
    if table.button("Hint", "hint"):
        table.press("Hint", "hint")
    need_undo(say("I pressed Hint and then u."))
    need_undo(say("I pressed u with no step to take back."))
    play("key")
    need_undo(say("I took back all my steps, played another one, and pressed u."))
    play("key")
    table.new_game()
    history.clear()
    need_undo(say("I began a new game and pressed u."))
    play("key")
    with suppress(Problem):  # An error in r belongs to exercise 9.
        table.use_key("r")
    if table.steps == 0 and table.board() == history.pop():
        need_undo(say("I played one step, pressed r to try again and then u."))
    return table


@check("wrap", touches="endings")
def wrap(trial: Trial) -> Table:
    # An answer with the width written out as a number needs the pupil's own board.
    own = settings_in(trial.source).get("SIZE", "")
    code = re.sub(r"(?m)^SIZE *=.*|#.*|settings\..*", "", trial.source)
    if (
        own.isdigit()
        and int(own) > 5
        and re.search(rf"\b({own}|{int(own) - 1})\b", code)
    ):
        return need_joins(trial, [stretched(case, int(own)) for case in EDGES])
    need_joins(trial, EDGES)
    return need_joins(trial, [stretched(case, 6) for case in EDGES[:2]])


def bot_step(table: Table, key: str) -> str:
    """Let a bot play one fair step, and return the color that it picked."""
    before, steps, plan = table.board(), table.steps, state.plan
    table.use_key(key)
    after, did = table.board(), say("I pressed {key}.", key=key)
    need(
        after != before, did, "I expected your bot to pick a color, but saw no change."
    )
    need(
        after == boards.painted(before, after[CORNER]),
        did,
        "More cells changed than one step can change.",
        "Try colors out on a copy of the board.",
    )
    table.need_steps(did, steps + 1)
    alone = state.plan is plan
    need(alone, did, "Your bot asked for a hint. It must think for itself.")
    return after[CORNER]


def need_rest(table: Table, key: str, did: Said) -> None:
    """A bot must not play when a player may not."""
    before = table.board(), table.steps
    table.use_key(key)
    need((table.board(), table.steps) == before, did, "I expected no step.")


def won(table: Table) -> bool:
    return len(set(table.board().values())) == 1


def greedy_step(table: Table) -> None:
    before = table.board()
    color = bot_step(table, "g")
    sizes = {it: len(boards.flood(boards.painted(before, it))) for it in table.colors}
    best = max(sizes, key=sizes.__getitem__)
    need(
        sizes[color] == sizes[best],
        "I pressed g on this board, where each number is a color:\n{board}",
        "Your bot picked {color}, for a flood of {size}.",
        "Color {best} makes a flood of {most}.",
        board=boards.drawn(before),
        color=color,
        size=sizes[color],
        best=best,
        most=sizes[best],
    )


@check("greedy")
def greedy(trial: Trial) -> Table:
    trial.sign(trial.has_key("g"))
    table = Table.begin(trial, SIZE=5)
    table.plant(GREEDY_BOARD)
    while not won(table):
        greedy_step(table)
    need_rest(table, "g", say("I pressed g after the win."))
    table = Table.begin(trial, SIZE=4, STEPS=3)
    table.plant("2133 6445 6555 3344")
    for _ in range(3):
        greedy_step(table)
    need_rest(table, "g", say("I pressed g after my last step."))
    return table


@check("smart")
def smart(trial: Trial) -> Table:
    trial.sign(trial.has_key("b"))
    table = Table.begin(trial, SIZE=5)
    total, idle = 0, 0
    for rows in RACE_BOARDS:
        if total:
            table.new_game()
        table.plant(rows)
        while not won(table) and total < 2 * GREEDY_STEPS:
            before = len(boards.flood(table.board()))
            bot_step(table, "b")
            total += 1
            if len(boards.flood(table.board())) == before:
                idle += 1
    said = [
        say("I let your bot play two boards."),
        say("The greedy bot needs {steps} steps for them.", steps=GREEDY_STEPS),
        say("Yours needs {steps}.", steps=total)
        if won(table)
        else say("Yours had not finished after {steps}.", steps=total),
    ]
    if idle:
        said.append(say("In {idle} of its steps, the flood did not grow.", idle=idle))
    need(total < GREEDY_STEPS, *said)
    need_rest(table, "b", say("I pressed b after the win."))
    table.new_game()
    easy = boards.drawn(table.plant(EASY_BOARD))
    need(
        bot_step(table, "b") == "3",
        "I pressed b on this board, where each number is a color:\n{board}",
        "Your bot did not pick 3. That wastes a step.",
        board=easy,
    )
    return table


@check("top-row", touches="moves")
def top_row(trial: Trial) -> None:
    board = Table.begin(trial, SIZE=7).board()
    rows = [{board[x, y] for x in range(7)} for y in range(7)]
    column = {board[0, y] for y in range(7)}
    turned = "I saw one color in the left column, not in the top row."
    need(len(column) > 1 or len(rows[0]) == 1, turned)
    colors = "I expected one color in the top row, but saw {count}."
    need(len(rows[0]) == 1, colors, count=len(rows[0]))
    need(min(map(len, rows[1:])) > 1, "I expected the other rows to stay mixed.")


@check("downhill", touches="moves")
def downhill(trial: Trial) -> None:
    table = Table.begin(trial, SIZE=5)
    table.plant("12212 12212 11112 22112 21122")
    table.pick("3")
    did = "I laid out a path that goes down, sideways and up, and picked color 3."
    table.need_board(did, boards.parse("32212 32212 33332 22332 23322"))


@check("lucky")
def lucky(trial: Trial) -> Table:
    table, picked = Table.begin(trial), set[str]()
    usual = table.starter, table.button("Hint", "hint"), table.button("Help")
    own = [it.label for it in table.buttons() if it not in usual]
    need(own, "I looked for a new button, and saw none.")
    for label in own:  # Another exercise may have a button too.
        for _ in range(20):
            before = table.plant("1234 2345 3456 4561", steps=0)
            table.press(label)
            color = table.board()[CORNER]
            if table.asking or table.board() != boards.painted(before, color):
                table.new_game()
                break
            trial.sign(color != before[CORNER])
            table.need_steps("I pressed your button.", int(color != before[CORNER]))
            picked |= {color} - {before[CORNER]}
            if len(picked) > 1:
                return table
    need(False, "I pressed your button 20 times, and expected different colors.")
    return table


@check("hint-cost", touches="moves")
def hint_cost(trial: Trial) -> Table:
    table = Table.begin(trial)
    for steps in 1, 2:
        table.press("Hint", "hint")
        table.need_steps("I pressed Hint.", steps)
        marked = any(button.marked for button in table.palette)
        need(marked, "I pressed Hint, and no color is marked.")
    return table
