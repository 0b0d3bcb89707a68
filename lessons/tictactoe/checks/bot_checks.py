"""The checks for the bots. Each plants boards and watches the computer answer.

In these sketches the player clicks the *, and each ! is a right answer.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from gridkit.bots import tictactoe
from turtleclub.checker.trial import Trial, need, say

from .play import EASY, UNBEATABLE, Table
from .words import OTHER

WIN, BLOCK = "I expected it to win.", "I expected a block."
TRAP, SAFE = "I expected it to set a trap.", "I expected it to keep out of a trap."
BLOCKS = {
    "O../.../X!*": BLOCK,
    "..X/O.*/..!": BLOCK,
    ".XO/X*./!..": BLOCK,
    "X*./OO!/X..": WIN,
    "OO!/XX./..*": WIN,
    "O*./.../XX!": WIN,
    "XX!/OO./X.*": WIN,
    "OO../..../..../X!X*": BLOCK,
}
PUZZLES = {
    ".../.O./X!*": BLOCK,
    "XO./!X./!.*": TRAP,
    "X!!/OX./..*": TRAP,
    ".O./X!!/*.X": TRAP,
    "*../.!./...": SAFE,
    "!.!/.*./!.!": SAFE,
    "X!./!O!/.!*": SAFE,
    "O.!/.X./!.*": SAFE,
    "..!/.OX/!*!": SAFE,
    "X!!/.O*/.!!": SAFE,
    "OX./X*./..!": BLOCK,
    "X*./OO!/X..": WIN,
}


def computers_mark(sketch: str) -> str:
    """With as many Xs as Os, the player's click is an X."""
    return "O" if sketch.count("X") == sketch.count("O") else "X"


@contextmanager
def _toolbox_bot_off() -> Iterator[None]:
    real = vars(tictactoe)["best_move"]
    vars(tictactoe)["best_move"] = lambda marks, *_, **__: marks.index(".")
    try:
        yield
    finally:
        vars(tictactoe)["best_move"] = real


def _ask(table: Table, level: str, puzzles: dict[str, str]) -> None:
    game = None
    for sketch in sorted(puzzles, key=lambda each: (len(each), computers_mark(each))):
        size, mark = sketch.count("/") + 1, computers_mark(sketch)
        seen = sketch.replace("!", ".").replace("*", OTHER[mark])
        if game != (size, mark) or table.asking:
            game = size, mark
            table.begin(size, level, computer_starts=mark == "X")
        if table.first() == "O":
            mark, seen = OTHER[mark], seen.translate(str.maketrans(OTHER))
        cells = sketch.replace("/", "")
        free = [number for number, was in enumerate(cells) if was in ".!"]
        table.plant(sketch)
        table.click(cells.index("*"))
        table.wait_for_marks(len(cells) - len(free) + 1)
        did = say(
            "{level} was {mark}, and it was its turn on this board:\n{board}\n",
            level=level,
            mark=mark,
            board="\n".join("    " + " ".join(row) for row in seen.split("/")),
        )
        moves = [number for number in free if table.mark(number)]
        one = len(moves) == 1 and table.mark(moves[0]) == mark
        need(one, did, "I expected it to put one mark in an empty cell.")
        kept = [table.mark(n) or "." for n in range(size**2) if n not in moves]
        before = [was for n, was in enumerate(seen.replace("/", "")) if n not in moves]
        need(kept == before, did, "It changed a mark that was there before.")
        played = "It played in column {x}, row {y}."
        right = cells[moves[0]] == "!"
        need(right, did, puzzles[sketch], played, **table.place(moves[0]))
        table.paper.wait(3)  # After a win, the question may take a moment.


def _play_out(table: Table, level: str, starts: bool) -> None:
    """A bot must also move where there is nothing to win or to block."""
    mark = table.begin(3, level, starts).computer
    did = say("I played against {level}, which was {mark}.", level=level, mark=mark)
    for count in range(starts, 10, 2):
        table.wait_for_marks(count)
        if table.asking:
            return
        need(len(table.board) == count, did, "It did not make its move.")
        table.click(*table.free()[:1])


def block(trial: Trial) -> Table:
    trial.sign(trial.edited("easy_cell"))
    with _toolbox_bot_off():
        table = Table(trial.start())
        _ask(table, EASY, BLOCKS)
        _play_out(table, EASY, starts=True)
        return table.begin()


def unbeatable(trial: Trial) -> Table:
    trial.sign(trial.edited("computer_move"))
    with _toolbox_bot_off():
        table = Table(trial.start())
        _ask(table, UNBEATABLE, PUZZLES)
        _play_out(table, UNBEATABLE, starts=True)
    # Bigger boards may keep the toolbox's bot.
    _ask(table, UNBEATABLE, {"OO../..../..../X!X*": BLOCK})
    return table.begin()
