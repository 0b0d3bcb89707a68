"""Find a board in the window: things that stand in even columns and rows."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile

from turtleclub.checker.boards import Board
from turtleclub.checker.sight import Square, View, around

Point = tuple[float, float]  # With y going down.
SMALLEST = 24  # Of a cell, in pixels.
OFF_LINE = 12  # The center of a star or a triangle is not quite that of its cell.
MOST_POINTS = 400


def boards(view: View) -> Iterator[Board]:
    """Yield what may be a board, the likeliest first."""
    by_size: dict[int, list[Point]] = defaultdict(list)
    texts: list[Point] = []
    for item in view.items:
        x, y, size = around(item)
        (texts if item.kind == "text" else by_size[round(size / 4)]).append((x, -y))
    groups = [by_size[size] for size in sorted(by_size, reverse=True)]
    mixed = [point for group in groups for point in group]
    for points in [*groups, _between_lines(view), mixed, texts]:
        if board := _biggest(points):
            yield board


def shape(board: Board) -> tuple[int, int]:
    """Return the number of columns and of rows."""
    column, row = max(board)
    return column + 1, row + 1


def _between_lines(view: View) -> list[Point]:
    """Return the centers of the cells that straight lines mark out."""
    xs, ys = set(), set()
    for item in view.items:
        for (x0, y0), (x1, y1) in pairwise(item.points if item.kind == "line" else []):
            short, long = sorted([abs(x1 - x0), abs(y1 - y0)])
            if short < 1 and long > SMALLEST:
                xs |= {round(x0), round(x1)}
                ys |= {round(y0), round(y1)}
    across, down = (
        [(a + b) / 2 for a, b in pairwise(sorted(edges)) if b - a > SMALLEST]
        for edges in (xs, ys)
    )
    return [(x, y) for x in across for y in down]


def _biggest(points: list[Point]) -> Board:
    points = list(dict.fromkeys((round(x, 1), round(y, 1)) for x, y in points))
    points = points[:MOST_POINTS]
    down = {point: _walk(points, point, 1) for point in points}
    best: list[list[Point]] = []
    for corner in points:
        columns = [down[point] for point in _walk(points, corner, 0)]
        rows = min(map(len, columns[:2]))
        full = takewhile(bool, [len(column) >= rows for column in columns])
        found = [column[:rows] for column, _ in zip(columns, full, strict=False)]
        if min(len(found), rows) > 1 and sum(map(len, found)) > sum(map(len, best)):
            best = found
    if not best:
        return {}
    (left, top), (right, bottom) = best[0][0], best[-1][-1]
    wide, high = (right - left) / (len(best) - 1), (bottom - top) / (len(best[0]) - 1)
    return {
        (column, row): Square(left + column * wide, -top - row * high, min(wide, high))
        for row in range(len(best[0]))
        for column in range(len(best))
    }


def _walk(points: list[Point], start: Point, axis: int) -> list[Point]:
    """Go right (0) or down (1) from a point, for as long as the steps are even."""
    line = [p for p in points if abs(p[1 - axis] - start[1 - axis]) <= OFF_LINE]
    found = [start]
    for point in sorted(line, key=lambda point: point[axis]):
        step = point[axis] - found[-1][axis]
        if step >= SMALLEST:
            first = found[1][axis] - start[axis] if found[1:] else step
            if abs(step - first) > first / 4:
                break
            found.append(point)
    return found
