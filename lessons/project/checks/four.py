"""The milestones of Connect Four. A game is written as its columns, move by move."""

from turtleclub.checker.trial import NotYet, Said, Trial, check, need, say

from .lattice import Cell
from .looks import changed
from .play import MOMENT, BoardPlayer, place

COLUMNS, ROWS = 7, 6
CLICKED = "I clicked in column {x}."
# In each of these games, the last move and no other makes a line of four.
ACROSS = ["0011223", "06655443", "3623231616661461533541443445555", "363564514"]
UPRIGHT = ["6565656", "0100303060"]
SLANTED = [
    "11624230033223",
    "3623231616661461533544",
    "326222246555266631340564504",
    "460265125234114035562430131501300",
]
# Each of these would hold a line of four if the board went on round its edges.
NO_WIN = ["001155663", "0100100603"]
DRAW = "462100042506100512232154253645134461663335"


class Four(BoardPlayer):
    COLUMNS, ROWS = COLUMNS, ROWS

    def start(self, seed: int = 1) -> None:
        super().start(seed)
        self.discs: list[Cell] = []

    def _free(self, column: int) -> Cell:
        return column, ROWS - 1 - sum(x == column for x, _ in self.discs)

    def _aim(self, column: int) -> None:
        self.click((column, (len(self.discs) * 5 + 1) % ROWS))  # Any row must do.

    def filled(self) -> set[Cell]:
        return changed(self.first, self.looks())

    def story(self) -> Said:
        """Tell the moves so far, so that the pupil can play them too."""
        columns = ", ".join(str(x) for x, _ in self.discs)
        return say("I clicked in these columns: {columns}.", columns=columns)

    def drop(self, columns: str) -> None:
        for column in map(int, columns):
            self._drop(column)

    def _drop(self, column: int) -> None:
        cell, did = self._free(column), say(CLICKED, x=column)
        wanted = {*self.discs, cell}
        self._aim(column)
        self.discs.append(cell)
        now = self.until(lambda now: changed(self.first, now) == wanted)
        filled = changed(self.first, now)
        stopped = "No disc came. Does your game think that someone has won?"
        need(len(wanted) < 5 or filled != wanted - {cell}, self.story(), stopped)
        lands = "I expected a disc in row {y}, the lowest free one, but saw none there."
        need(cell in filled, did, lands, **place(cell))
        for other in sorted(filled ^ wanted):
            need(False, did, "Column {x}, row {y} changed too.", **place(other))
        self.wait(MOMENT * 2)

    def end(self, columns: str, did: Said) -> set[str]:
        self.drop(columns[:-1])
        last = int(columns[-1])
        self._aim(last)
        self.discs.append(self._free(last))
        try:
            return self.ending(did)
        except NotYet as reason:
            too_soon = "Play that yourself. Does your game end too soon, or not at all?"
            need(False, reason.message, self.story(), too_soon)
            raise

    def win(self, columns: str, did: Said) -> None:
        self.start()
        self.end(columns, did)
        self.trial.sign(True)
        self.wait(2)
        before = self.filled()
        self._aim(2)
        self.wait(2)
        need(self.filled() <= before, did, "After that, I could still drop a disc.")

    def check_colors(self, did: Said) -> None:
        """The newest disc is left out, since a game may point at it."""
        looks = self.looks()
        discs = [looks[cell].added_to(self.first[cell]) for cell in self.discs[:-1]]
        same = "The discs of the two players look the same."
        need(discs[0] != discs[1], did, same)
        self.trial.sign(True)
        for number, cell in enumerate(self.discs[:-1]):
            wrong = "The disc in column {x}, row {y} has the wrong color."
            need(discs[number] == discs[number % 2], did, wrong, **place(cell))


@check("four")
def drop(trial: Trial) -> None:
    game = Four(trial)
    game.click_beside()
    game.drop("363")
    game.start()
    game.drop("000000")
    game.click((0, 2))
    game.wait(2)
    full = "I clicked in a full column, and the board changed."
    need(game.filled() == {*game.discs}, full)
    game.drop("62415")


@check("four-turns")
def turns(trial: Trial) -> None:
    game = Four(trial)
    game.drop("33424")
    game.check_colors(say("I dropped five discs."))
    game.start()
    game.drop("111111")
    game.click((1, 3))
    game.wait(2)
    game.drop("46")
    game.check_colors(say("I clicked in a full column, and then played on."))
    game.paper.click(*game.margin(game.board)[0])
    game.drop("04")
    game.check_colors(say("I clicked beside the board, and then played on."))


@check("four-lines")
def lines(trial: Trial) -> None:
    game = Four(trial)
    for columns in ACROSS:
        game.win(columns, say("I got four discs side by side."))
    for columns in UPRIGHT:
        game.win(columns, say("I got four discs on top of each other."))
    for columns in NO_WIN:
        game.start()
        game.drop(columns)


@check("four-end")
def end(trial: Trial) -> None:
    game = Four(trial)
    for columns in SLANTED:
        game.win(columns, say("I got four discs on a diagonal."))
    game.start()
    game.end(DRAW, say("I filled the board, and nobody won."))

    def fresh() -> None:
        need(not game.filled(), "The board did not become empty.")
        game.discs = []
        game.drop("303")

    won = say("I got four discs side by side.")
    game.start_again(lambda: game.end(ACROSS[0], won), fresh)
