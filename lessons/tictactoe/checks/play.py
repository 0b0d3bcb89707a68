"""Play tic-tac-toe. The checks and the pictures share this.

Cells are numbered from 0, in reading order. A sketch shows a board row by row, as in
"XX*/OO./...". The * is the cell to click.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from freegames import vector

from turtleclub.checker import boards, table
from turtleclub.checker.boards import Look
from turtleclub.checker.cases import board_of
from turtleclub.checker.sight import Square, around
from turtleclub.checker.trial import need
from turtleclub.paper.still import Still

FRIEND, EASY, UNBEATABLE = OPPONENTS = "Friend", "Easy computer", "Unbeatable"
OTHER = {"X": "O", "O": "X"}
# Endings on 3x3, one click before.
X_WINS, O_WINS, NOBODY_WINS = "XX*/OO./...", "XX./OO*/..X", "XOX/XOO/OX*"
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class Table(table.Table):
    NEEDS = "game.board choices.size"
    SMALL = [{"SIZES": [3, 4, 5]}, {"SIZES": [4, 3, 5]}]
    _play: Any = None  # The settings screen's Play button.
    _opponents: list[str]
    _blank: set[object]  # All that is drawn while the board is empty,
    _empty: set[object]  # and the forms of that in a cell.

    @property
    def board(self) -> dict[vector, str]:
        board: dict[vector, str] = self.paper.names["game"].board
        return board

    @property
    def grid(self) -> Any:
        return self.paper.names["game"].grid

    @property
    def squares(self) -> list[Square]:
        return list(boards.of_grid(self.grid).values())

    @property
    def marks(self) -> str:
        """The board as one sign for each cell. A dot is an empty one."""
        return "".join(str(self.board.get(it) or ".")[0] for it in self.grid.cells)

    def free(self) -> list[int]:
        return [number for number, mark in enumerate(self.marks) if mark == "."]

    def place(self, number: int) -> dict[str, int]:
        y, x = divmod(number, self.grid.columns)
        return {"x": x, "y": y}

    # What the window shows.

    def looks(self) -> list[Look]:
        return list(boards.read(self.view, boards.of_grid(self.grid)).values())

    def ink(self, look: Look) -> dict[object, Still]:
        """Return what a cell shows, and no empty one did."""
        return {form: it for form, it in look.forms.items() if form not in self._empty}

    def need_marks(self, marks: str) -> None:
        """The cells with a mark must show one, and no others."""
        for number, look in enumerate(self.looks()):
            missing = "I expected a mark in column {x}, row {y}, but saw none."
            extra = "I expected column {x}, row {y} to be empty, but saw ink there."
            wanted = marks[number] != "."
            need(
                bool(self.ink(look)) == wanted,
                missing if wanted else extra,
                **self.place(number),
            )

    def need_neat(self) -> None:
        """Each mark must stay in its cell, with no line that leads to it."""
        stray = "A line runs out of its cell. Is the mark too big, or is the pen down?"
        big = "A shape is too big for its cell. For a stamp, try turtle.shapesize(2)."
        view, squares = self.view, self.squares
        for item in view.items:
            x, y, _ = around(item)
            at = min(squares, key=lambda it: abs(it.x - x) + abs(it.y - y))
            inside = max(abs(at.x - x), abs(at.y - y)) < at.size / 2
            if item.kind == "line" or (item.kind == "polygon" and inside and item.fill):
                reach = max(max(abs(a - at.x), abs(b + at.y)) for a, b in item.points)
                neat = reach <= at.size * 0.52 or item.key in self._blank
                neat = neat or not view.shows(item)
                need(neat, stray if item.kind == "line" else big)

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
        none = "I saw no button {label} on the settings screen."
        need(found, none, label=self.paper.seen(label))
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
            need(False, refused, words=" ".join(map(self.paper.seen, said)))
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
            self.paper.note("press", "Play")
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
        looks, free = self.looks(), self.free()
        self._empty = {form for number in free for form in looks[number].forms}
        self._blank = {item.key for item in self.view.items}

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
        self.board.update(board_of(re.sub("[^XO/]", ".", sketch)))
        self.paper.note("plant")

    def click(self, *numbers: int) -> None:
        for number in numbers:
            self.paper.click(*self.squares[number][:2])

    def finish(self, sketch: str) -> None:
        """Plant a board and click its *."""
        self.plant(sketch)
        self.click(sketch.replace("/", "").index("*"))
        need(self.board, "The board is empty now. Did new_game() run too early?")
        self.soon(lambda: self.asking, 5)  # For a pupil's fireworks, or the computer.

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
        shows = self.ink(self.looks()[number])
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
            stuck = "I played against the computer, and it did not move."
            need(len(self.board) == len(re.findall("[XO]", sketch)) + 2, stuck)
            for number in self.free():
                self.click(number)
                self.soon(lambda: self.asking)

    def pieces(self) -> dict[Square, object]:
        """Return the two newest marks."""
        cells, squares = self.grid.cells, self.squares
        newest = [cell for cell in self.board if cell in cells][-2:]
        return {squares[cells.index(cell)]: self.board[cell] for cell in newest}

    def readable(self, look: Look, piece: object) -> bool:
        return bool(self.ink(look))
