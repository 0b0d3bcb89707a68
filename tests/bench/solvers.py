"""Benchmark the bots: python tests/bench/solvers.py [DATA_FOLDER]

A data file has one board a line, in reading order, then a reference number of
moves. Without a folder, a smaller number of seeded boards is used. Times are
this process's CPU time, so that other work on the machine matters little.
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "games"))

from gridkit.bots import flood, tictactoe, tiles  # noqa: E402

Board = list[int]
Solver = Callable[[Board, int], list[int]]
PEER_STEP = 10  # The peer takes seconds a board, so it gets every tenth one.


class Work(NamedTuple):
    game: str
    size: int
    seeded: int  # How many boards to make when there is no data folder.
    reference: str  # What the last number on a line of the data file is.

    def path(self, data: Path) -> Path:
        return data / f"{self.game}-{self.size}x{self.size}.txt"


WORKS = [
    Work("tiles", 4, 40, "optimum"),
    Work("tiles", 5, 15, "optimum"),
    Work("tiles", 10, 5, "Tatham"),
    Work("flood", 14, 200, "optimum"),
]


def read(work: Work, data: Path) -> tuple[list[Board], int]:
    """The boards in a data file, and the total of their reference numbers."""
    lines = work.path(data).read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines if line.strip()]
    cells = [row[0] if work.game == "flood" else row[:-1] for row in rows]
    return [list(map(int, each)) for each in cells], sum(int(row[-1]) for row in rows)


def deal(work: Work, seed: int) -> Board:
    chance, count = random.Random(seed), work.size**2
    if work.game == "flood":
        return chance.choices(range(6), k=count)
    while True:
        board = chance.sample(range(count), count)
        try:
            tiles.check(board, work.size)
        except ValueError:
            continue
        return board


def slides_win(board: Board, size: int, plan: list[int]) -> bool:
    place = {tile: divmod(cell, size) for cell, tile in enumerate(board)}
    for tile in plan:
        (y, x), (gap_y, gap_x) = place[tile], place[0]
        if abs(y - gap_y) + abs(x - gap_x) != 1:
            return False
        place[tile], place[0] = place[0], place[tile]
    return sorted(place, key=place.__getitem__) == [*range(1, len(board)), 0]


def picks_win(board: Board, size: int, plan: list[int]) -> bool:
    dry = {divmod(cell, size): color for cell, color in enumerate(board)}
    wet = [(0, 0)]
    for color in [dry.pop((0, 0)), *plan]:
        for y, x in wet:
            for cell in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
                if dry.get(cell) == color:
                    del dry[cell]
                    wet.append(cell)
    return not dry


def measure(solve: Solver, work: Work, boards: list[Board]) -> list[tuple[int, float]]:
    """The moves and seconds for each board. Every solution is replayed."""
    wins = picks_win if work.game == "flood" else slides_win
    results = []
    for board in boards:
        start = process_time()
        plan = solve(board, work.size)
        results.append((len(plan), process_time() - start))
        if not wins(board, work.size, plan):
            raise AssertionError(f"{plan} does not solve {board}")
    return results


def totals(results: list[tuple[int, float]]) -> tuple[int, float]:
    return sum(moves for moves, _ in results), sum(time for _, time in results)


def compare(boards: list[Board], ours: list[tuple[int, float]]) -> str:
    """A sentence about slidingpuzzle (A*, weight 2) on a sample of the 4x4 boards."""
    try:
        import slidingpuzzle as peer
    except ImportError:
        return "slidingpuzzle is not installed, so there is no ratio to its time."

    def solve(board: Board, size: int) -> list[int]:
        start = peer.from_iter(size, size, board)
        found = peer.search(start, weight=2).solution
        return [int(tile) for tile in peer.solution_as_tiles(start, found)]

    sample = boards[::PEER_STEP]
    moves, time = totals(measure(solve, WORKS[0], sample))
    our_moves, our_time = totals(ours[::PEER_STEP])
    return (
        f"On {len(sample)} of the 4×4 boards, slidingpuzzle took {moves:,} moves and "
        f"{time / len(sample):.2f} s a board. The bot took {our_moves:,} moves and "
        f"{our_time / time:.2f} of that time."
    )


def slowest_mark(size: int) -> float:
    """The longest think in ten games against itself, starting with an empty cache."""
    tictactoe.minimax.cache_clear()
    lines, slowest = tictactoe.straight_lines(size), 0.0
    for _ in range(10):
        marks = "." * size**2
        for player in ("XO" * size**2)[: size**2]:
            start = process_time()
            move = tictactoe.best_move(marks)
            slowest = max(slowest, process_time() - start)
            marks = marks[:move] + player + marks[move + 1 :]
            if tictactoe.won(marks, player, lines):
                raise AssertionError(f"The bot lost to itself: {marks}")
    return slowest


def run(data: Path | None) -> None:
    """Print the totals and times as Markdown."""
    for work in WORKS:
        if data and not work.path(data).is_file():
            raise SystemExit(f"There is no data file {work.path(data)}.")
    print("| Work | Boards | Moves | Reference | Mean ms | Worst ms | Time / 4×4 |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for work in WORKS:
        boards, reference = [deal(work, seed) for seed in range(work.seeded)], 0
        if data:
            boards, reference = read(work, data)
        solve: Solver = flood.solve if work.game == "flood" else tiles.solve
        results = measure(solve, work, boards)
        moves, time = totals(results)
        mean, worst = time / len(boards), max(time for _, time in results)
        if work is WORKS[0]:
            unit, peer_note = mean, compare(boards, results)
        against = "none"
        if reference:
            against = f"{moves / reference:.1%} of {work.reference} ({reference:,})"
        print(
            f"| {work.game.title()} {work.size}×{work.size} | {len(boards):,} "
            f"| {moves:,} | {against} | {mean * 1000:,.0f} | {worst * 1000:,.0f} "
            f"| {mean / unit:.2f} |",
            flush=True,
        )
    thinks = [f"{slowest_mark(n) * 1000:.1f} ms on {n}×{n}" for n in (3, 4, 5, 9)]
    print(f"\n{peer_note}\n\nThe slowest tic-tac-toe move: {', '.join(thinks)}.")


if __name__ == "__main__":
    run(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
