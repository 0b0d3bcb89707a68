"""Play the game once it uses gridkit. The checks and the pictures share this.

A sketch shows a board row by row, as in "XX*/OO./...". The * is the cell to click.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from freegames import vector

from turtleclub.checker import table
from turtleclub.checker.sight import Square, View
from turtleclub.checker.trial import Said, need, say

from .ink import Cells, marks_in
from .words import OTHER, contradict

FRIEND, EASY, UNBEATABLE = OPPONENTS = "Friend", "Easy computer", "Unbeatable"
# Whole games on 3x3, as the cells to click.
FIRST_WINS = [0, 3, 1, 4, 2]
SECOND_WINS = [0, 3, 1, 4, 8, 5]
LAST_MOVE_WINS = [0, 1, 2, 3, 4, 5, 7, 6, 8]
DRAW = [0, 1, 2, 4, 3, 5, 7, 6, 8]
# The same endings, one click before.
X_WINS, O_WINS, NOBODY_WINS = "XX*/OO./...", "XX./OO*/..X", "XOX/XOO/OX*"
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class Table(table.Table, Cells):
    NEEDS = "game.board choices.size"
    SMALL = [{"SIZES": [3, 4, 5]}, {"SIZES": [4, 3, 5]}]
    _playing: frozenset[str] = frozenset()  # The words before the game's last move.
    _play: Any = None  # The settings screen's Play button.
    _opponents: list[str]

    @property
    def board(self) -> dict[vector, str]:
        board: dict[vector, str] = self.paper.names["game"].board
        return board

    @property
    def grid(self) -> Any:
        return self.paper.names["game"].grid

    @property
    def squares(self) -> list[Square]:
        grid = self.grid
        return [
            Square(grid.left + (x + 0.5) * size, grid.top - (y + 0.5) * size, size)
            for size in [grid.size]
            for y in range(grid.rows)
            for x in range(grid.columns)
        ]

    def mark(self, number: int) -> str:
        return self.board.get(self.grid.cells[number], "")

    def taken(self) -> list[int]:
        return [n for n, cell in enumerate(self.grid.cells) if cell in self.board]

    def free(self) -> list[int]:
        return [n for n, cell in enumerate(self.grid.cells) if cell not in self.board]

    # The settings screen.

    def open_settings(self) -> None:
        if self.asking and not self.button("Settings", "show_settings"):
            self.say_yes()
        if not self.in_menu:
            self.press("Settings", "show_settings")
            self.say_yes()
        need(self.in_menu, "I pressed Settings, but saw no settings screen.")

    def row(self, label: str, usual_place: int) -> list[Any]:
        """Return the row that has this button, or else the one in its usual place."""
        rows = self.rows()
        named = [row for row in rows if label in [button.label for button in row]]
        return next(iter(named + rows[usual_place:]), [])

    def pick(self, row: list[Any], label: str, usual_place: int) -> None:
        found = [it for it in row if it.label == label] + row[usual_place:]
        need(found, "I saw no button {label} on the settings screen.", label=label)
        if found[0].fill == "white":  # It is not picked yet.
            self.press(found[0])

    def pick_size(self, size: int) -> None:
        found = [
            button
            for row in self.rows()
            for button in row
            if re.fullmatch(rf"{size}(\D+{size})?", button.label)
        ]
        self.pick(found, f"{size}x{size}", 0)

    def press_play(self) -> None:
        self.press("Play")
        if self.in_menu:
            said = [text for text in self.view.texts() if text.endswith((".", "!"))]
            refused = 'I pressed Play, but no game began. The window says "{words}"'
            need(False, refused, words=" ".join(said))
        self._began()

    def begin(
        self, size: int = 3, opponent: str = FRIEND, computer_starts: bool = False
    ) -> "Table":
        """Start a game with these choices, wherever we are.

        The settings screen is slow to draw, so this plants what its buttons would set.
        """
        if not self._play:
            self.open_settings()
            self._play = self.button("Play")
            self._opponents = [button.label for button in self.row(FRIEND, 3)]
        choices, first = self.paper.names["choices"], "X"
        choices.size, choices.opponent = size, opponent
        if opponent not in self._opponents:  # They may have names of the pupil's own.
            choices.opponent = [
                *self._opponents[OPPONENTS.index(opponent) :],
                opponent,
            ][0]
        for _ in range(12):  # In a pupil's game, O may start, or chance may decide.
            choices.computer = first if computer_starts else OTHER[first]
            self._start()
            if opponent == FRIEND or first == self.first():
                break
            first = OTHER[first]
        return self

    def _start(self) -> None:
        if self.in_menu:
            self.press_play()
        elif self.asking:
            self.new_game()
        else:
            self.paper.moves.append(("press", "Play"))
            with self.paper.acting():
                self._play.action()
            self._began()

    @property
    def computer(self) -> str:
        """The mark that the computer plays."""
        return str(self.paper.names["choices"].computer)

    def new_game(self) -> None:
        answered = self.asking
        self.say_yes()
        if self.in_menu or (self.board and not answered):
            self.begin(self.paper.names["choices"].size)
        else:
            self._began()

    def _began(self) -> None:
        # A computer that does not stop to think may have moved already.
        self.see_empty(but=[self.squares[number] for number in self.taken()])

    # A game.

    def first(self) -> str:
        """Return the mark that starts. A pupil may have changed that."""
        marks = dict(self.board)
        self.board.clear()
        with self.paper.acting():
            first = self.paper.names.get("turn", str)()
        self.board.update(marks)
        return "O" if first == "O" else "X"

    def plant(self, sketch: str) -> None:
        """Lay out a board. If O starts in this game, the marks change places."""
        if self.first() == "O":
            sketch = sketch.translate(str.maketrans(OTHER))
        self.board.clear()
        self.board.update(marks_in(sketch))
        self.paper.moves.append(("plant",))

    def finish(self, sketch: str) -> str:
        """Plant a board and click its *. Return the mark that was put there."""
        self.plant(sketch)
        return self.play([sketch.replace("/", "").index("*")])

    def play(self, moves: list[int]) -> str:
        """Click these cells. Return the last mark that was put down."""
        self.click(*moves[:-1])
        self._playing = frozenset(self.paper.texts())
        self.click(moves[-1])
        mark = self.mark(moves[-1])
        did = say("I clicked in column {x}, row {y}.", **self.place(moves[-1]))
        need(self.board, did, "The board is empty now. Did new_game() run too early?")
        need(mark, did, "I expected to see a mark there.")
        if not self.asking:
            self.paper.wait(3)  # For a pupil's fireworks, or the computer.
        return mark

    def wait_for_marks(self, count: int) -> None:
        """Give the computer some time to bring the board to so many marks."""
        for seconds in 0.5, 1, 4:
            if len(self.board) < count and not self.asking:
                self.paper.wait(seconds)

    def ending(self) -> str:
        """Return the words that came with the last move, without the buttons."""
        old = self._playing | {button.label for button in self.buttons()}
        return "\n".join(text for text in self.view.texts() if text not in old)

    def need_ending(self, did: Said, winner: str) -> str:
        """The game must be over. With no winner, it is a draw. Return its words."""
        need(self.asking, did, "I expected the game to end, but it went on.")
        words = self.ending()
        wanted = say("I expected a win for {mark}.", mark=winner)
        need(
            not contradict(words, winner),
            did,
            wanted if winner else "I expected a draw.",
            'The window says "{words}"',
            words=words.replace("\n", " "),
        )
        return re.sub(r"\d+", "", words)

    def steer(self, number: int) -> None:
        """Press the arrow keys that lead the cursor to a cell."""
        way = self.grid.cells[number] - self.paper.names["game"].cursor
        for key, (across, down) in ARROWS.items():
            self.paper.key(*[key] * int(way.x * across + way.y * down))

    def move(self, by_key: bool) -> None:
        if not self.playing:
            self.new_game()
        self.paper.wait(3)
        cursor = self.paper.names["game"].cursor
        number = min(self.free(), key=lambda n: abs(self.grid.cells[n] - cursor) or 9)
        if by_key:
            self.steer(number)
            self.paper.key("space")
            did = "I went to column {x}, row {y} with the arrows, and pressed Space."
        else:
            self.click(number)
            did = "I clicked in column {x}, row {y}."
        shows = self.ink()[number]
        need(shows, did, "I expected to see a mark there.", **self.place(number))
        self.paper.wait(3)

    def endings(self) -> list[Callable[[], object]]:
        return [
            partial(self._end, "XOX/XO./O*.", EASY),  # A draw.
            partial(self._end, "X*./OO./X..", UNBEATABLE),  # The computer wins.
            partial(self._end, X_WINS, FRIEND),
        ]

    def _end(self, sketch: str, opponent: str) -> None:
        self.begin(3, opponent).finish(sketch)
        if opponent != FRIEND:
            count = len(marks_in(sketch)) + 2
            self.wait_for_marks(count)
            stuck = "I played against the computer, and it did not move."
            need(len(self.board) == count, stuck)
            while self.free() and not self.asking:
                self.play(self.free()[:1])

    def pieces(self) -> dict[Square, object]:
        """Return the two newest marks."""
        cells, squares = self.grid.cells, self.squares
        newest = [cell for cell in self.board if cell in cells][-2:]
        return {squares[cells.index(cell)]: self.board[cell] for cell in newest}

    def readable(self, view: View, square: Square, piece: object) -> bool:
        return bool(self.ink()[self.squares.index(square)])
