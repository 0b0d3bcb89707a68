"""The Hint and Solve buttons.

A pupil may have changed the rules. So we try each plan out with the script's
own functions, and only give hints from a plan that really wins.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from freegames import vector

from gridkit import buttons, panel, settings
from gridkit.bots import flood, tiles
from gridkit.bots.pretend import pretending
from gridkit.grid import Grid
from gridkit.screen import turtle

Board = dict[vector, Any]
Move = Callable[[Board, Any], object]
CHANGED = "I cannot help with these rules."


class Helper:
    """Keep a plan for as long as the player follows it."""

    ADVICE = ""

    def __init__(
        self,
        game: Any,
        grid: Grid,
        move: Move,
        won: Callable[[Board], bool],
        play: Callable[[Any], object],
        draw: Callable[[], object],
    ) -> None:
        self._game, self._grid, self._draw = game, grid, draw
        self._move, self._won, self._play = move, won, play
        self._script: dict[str, Any] = getattr(play, "__globals__", {})
        self._plan: list[tuple[Board, Any]] = []  # Each board, and the move from it.
        self._about: Board = {}  # The board that the last answer was about.
        self._hinted: Any = None
        self._message = ""

    def hint(self) -> None:
        """Mark the next move."""
        self._say(self._think())
        if self._plan:
            self._game.helped = True
            self._hinted = self._plan[0][1]
        self._draw()

    def hinted(self) -> Any:
        """Return the move that is marked now, or None."""
        if self._about != self._game.board:
            self._say("")
        return self._hinted

    def message(self) -> str:
        """Return what the helper says about this board, or empty text."""
        self.hinted()
        return self._message

    def _say(self, message: str) -> None:
        self._about, self._hinted = dict(self._game.board), None
        self._message = message

    def _think(self) -> str:
        """Make the plan start at this board, or be empty. Return what to say."""
        # Planning afresh after each move could go round in circles.
        while self._plan and self._plan[0][0] != self._game.board:
            del self._plan[0]
        if not self._plan or not self._fits():
            buttons.ask("Thinking…", {})
            try:
                turtle.update()
                self._plan = []
                excuse = self._search()
                if self._plan and not self._plays_out():
                    self._plan, excuse = [], CHANGED
                turtle.update()  # The card swallows the clicks made meanwhile.
            finally:
                panel.state.layers.pop()
                panel.draw()
            if not self._plan:
                return excuse
        return self.ADVICE

    def _try_out(self, board: Board, moves: list[Any]) -> list[tuple[Board, Any]]:
        """Play these moves on a copy. Return them as a plan, if they win."""
        board, plan = dict(board), []
        with pretending(self._game, self._script):
            self._game.board = board
            for move in moves:
                plan.append((dict(board), move))
                self._move(board, move)
                if self._won(board):
                    return plan
                if board == plan[-1][0]:
                    break
        return []

    def _plays_out(self) -> bool:
        """Does the plan also get past the rules in the script's input function?"""
        with pretending(self._game, self._script), suppress(OSError):
            # Leave out the last move: a win might save a best score.
            for (_, move), (after, _) in pairwise(self._plan):
                self._play(move)
                if self._game.board != after or self._steps_left() < 1:
                    return False
        return True

    def _steps_left(self) -> float:
        return math.inf

    def _fits(self) -> bool:
        return len(self._plan) <= self._steps_left()

    def _search(self) -> str:
        """Look for a plan. Return what to say if there is none."""
        raise NotImplementedError


class Tiles(Helper):
    ADVICE = "Hint: slide the marked tile."

    def solve(self) -> None:
        """Play the plan, until the player clicks or presses a key."""
        self.hint()
        if self._plan:
            # A long plan plays faster.
            self._wait(max(10, min(220, 30000 // len(self._plan))))

    def _wait(self, pause: int) -> None:
        buttons.ask("Solving…\nClick or press a key to stop.", {"Stop": self._draw})
        card = panel.state.layers[-1]
        card.hasty = True
        turtle.ontimer(lambda: self._step(card, pause), pause)

    def _step(self, card: panel.Layer, pause: int) -> None:
        if panel.state.layers[-1] is not card:
            return
        board, cell = self._plan.pop(0)
        # The card stays up while the tile moves, so that Stop works all the time.
        if board == self._game.board:
            self._play(cell)
        if panel.state.layers[-1] is not card:
            return
        if self._plan and self._plan[0][0] == self._game.board:
            turtle.ontimer(lambda: self._step(card, pause), pause)
            return
        panel.state.layers.pop()
        panel.draw()
        self._say("" if self._won(self._game.board) else CHANGED)
        self._draw()

    def _search(self) -> str:
        board = self._game.board
        numbers = [board.get(cell) for cell in self._grid.cells]
        usual_goal = dict(zip(self._grid.cells, range(1, len(numbers)), strict=False))
        try:
            slides = tiles.solve(numbers, self._grid.columns)
        except ValueError:
            if self._won({**usual_goal, self._grid.cells[-1]: 0}):
                return "I cannot help. With the usual moves, nobody can solve this."
            return CHANGED
        where = dict(zip(numbers, self._grid.cells, strict=True))
        cells = []
        for number in slides:
            cells.append(where[number])
            where[0], where[number] = where[number], where[0]
        self._plan = self._try_out(board, cells)
        return CHANGED


class Flood(Helper):
    ADVICE = "Hint: pick the marked color."
    # These three name a SEED's puzzle, so they must never change.
    DEAL_WIDTH, DEALS, HOPELESS_AFTER = 10, 150, 8

    def __init__(
        self,
        game: Any,
        grid: Grid,
        flooded: Callable[[Board], Any],
        paint: Move,
        won: Callable[[Board], bool],
        pick: Callable[[str], object],
        draw: Callable[[], object],
    ) -> None:
        super().__init__(game, grid, paint, won, pick, draw)
        self._flooded = flooded
        settings.cell("START", self._script.get("START", grid.cells[0]), grid)

    def deal(self, random_board: Callable[[], Board]) -> Board:
        """Return a board that can be won in time. If none turns up, say so."""
        self._plan, self._about, steps = [], {}, self._script["STEPS"]
        lengths: list[int] = []
        for _ in range(self.DEALS):
            board = random_board()
            if self._won(board):
                continue
            lengths.append(len(self._picks(board, width=self.DEAL_WIDTH)))
            if lengths[-1] <= steps:
                return board
            mean = sum(lengths) / len(lengths)
            if len(lengths) >= self.HOPELESS_AFTER and mean > steps + 2.5:
                break
        # With rules that we do not know, we cannot tell how many steps it needs.
        if lengths and len(self._solve(board, width=self.DEAL_WIDTH)) > steps:
            self._about, self._hinted = dict(board), None
            self._message = f"This needs more steps. Try STEPS = {max(lengths)}."
        return board

    def _picks(self, board: Board, **effort: Any) -> list[str]:
        """Find out which rules the script has, and ask the bot to play by them."""
        cells = self._grid.cells
        if board.keys() != set(cells):
            return []
        # With no two neighbors alike, the flood is only the cell where it starts.
        names = ["red", "green", "blue", "yellow"]
        apart = {cell: names[cell.x % 2 + cell.y % 2 * 2] for cell in cells}
        # On a checkerboard, it only grows if diagonals count.
        checkers = {cell: names[(cell.x + cell.y) % 2] for cell in cells}
        with pretending(self._game, self._script):
            source, grown = self._flooded(apart), self._flooded(checkers)
        starts = [at for at, cell in enumerate(cells) if cell in source]
        if not starts:
            return []
        effort.update(start=starts[0], diagonals=len(grown) > len(source))
        return flood.solve([board[c] for c in cells], self._grid.columns, **effort)

    def _solve(self, board: Board, **effort: Any) -> list[tuple[Board, Any]]:
        return self._try_out(board, self._picks(board, **effort))

    def _steps_left(self) -> float:
        return float(self._script["STEPS"] - self._game.steps)

    def _search(self) -> str:
        # The narrow search is the one that the deal made its promise with.
        board = self._game.board
        plans = [self._solve(board), self._solve(board, width=self.DEAL_WIDTH)]
        self._plan = min(filter(None, plans), key=len, default=[])
        if not self._plan:
            return CHANGED
        if not self._fits():
            self._plan = []
        return "I see no win in the steps that are left."
