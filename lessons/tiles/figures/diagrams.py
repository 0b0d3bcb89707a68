"""The diagrams: small boards, lines and words on a white sheet."""

import math
from itertools import combinations

from turtleclub.messages import Many, tr

from ..checks.boards import Numbers, beside_gap, in_order, moved, twin

INK, TEAL, ORANGE, MAROON, GRAY = "#22303C", "#0B6E75", "#C2410C", "#800000", "#D9D9D9"
WORKSHEET = {
    "A": [1, 2, 3, 4, 0, 6, 7, 5, 8],
    "B": [2, 1, 3, 4, 5, 6, 0, 7, 8],
    "C": [4, 1, 3, 0, 2, 5, 7, 8, 6],
}


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" text-anchor="middle"'
            ' font-family="Arial, Helvetica, sans-serif" font-weight="bold">',
            '<rect width="100%" height="100%" fill="white"/>',
        ]

    def text(
        self, x: float, y: float, words: object, size: int = 17, color: str = INK
    ) -> None:
        self.parts.append(
            f'<text x="{x:.0f}" y="{y + size * 0.35:.0f}" font-size="{size}"'
            f' fill="{color}">{words}</text>'
        )

    def square(self, x: float, y: float, side: float, color: str) -> None:
        self.box(x, y, side, side, color)

    def box(self, x: float, y: float, width: float, height: float, color: str) -> None:
        self.parts.append(
            f'<rect x="{x - width / 2:.0f}" y="{y - height / 2:.0f}" rx="3"'
            f' width="{width:.0f}" height="{height:.0f}" fill="{color}"/>'
        )

    def line(self, color: str, width: int, *points: float) -> None:
        """Draw a line through two points, or a bow with a third between them."""
        x, y, *rest = (f"{value:.0f}" for value in points)
        way = f"M{x} {y}{'L' if len(rest) == 2 else 'Q'}{' '.join(rest)}"
        style = f'fill="none" stroke="{color}" stroke-width="{width}"'
        self.parts.append(f'<path d="{way}" {style}/>')

    def board(
        self,
        x: float,
        y: float,
        board: Numbers,
        columns: int,
        side: int,
        color: str = MAROON,
        marked: tuple[int, ...] = (),
    ) -> None:
        rows = len(board) // columns
        self.box(x, y, columns * side + 6, rows * side + 6, GRAY)
        for place, number in enumerate(board):
            across = x + (place % columns - (columns - 1) / 2) * side
            down = y + (place // columns - (rows - 1) / 2) * side
            if number:
                self.square(across, down, side - 2, TEAL if number in marked else color)
                self.text(across, down, number, round(side * 0.6), "white")

    def svg(self) -> str:
        return "\n".join([*self.parts, "</svg>\n"])


def cells() -> str:
    sheet = Sheet(480, 420)
    for at in range(4):
        sheet.text(130 + at * 92, 24, tr("column {n}", n=at), 15)
        sheet.text(42, 90 + at * 92, tr("row {n}", n=at))
    for place in range(16):
        row, column = divmod(place, 4)
        x, y, marked = 130 + column * 92, 90 + row * 92, (column, row) == (2, 1)
        sheet.square(x, y, 88, TEAL if marked else GRAY)
        sheet.text(x, y, f"vector({column}, {row})", 12, "white" if marked else INK)
    return sheet.svg()


def ring(board: Numbers) -> list[Numbers]:
    """Return the 2 x 2 boards that slides lead to, in the order they come."""
    boards = [board]
    while True:
        near = [moved(boards[-1], tile) for tile in beside_gap(boards[-1], 2)]
        new = [each for each in near if each not in boards]
        if not new:
            return boards
        boards.append(new[0])


def rings() -> str:
    sheet = Sheet(780, 410)
    for x, first, color, top, words in (
        (195, in_order(4), TEAL, tr("The goal"), tr("can be solved")),
        (585, twin(in_order(4)), MAROON, tr("1 and 2 swapped"), tr("cannot be solved")),
    ):
        boards = ring(first)
        turns = [at * math.tau / len(boards) for at in range(len(boards))]
        spots = [(x + 148 * math.sin(t), 220 - 148 * math.cos(t)) for t in turns]
        for at, spot in enumerate(spots):
            sheet.line(INK, 3, *spots[at - 1], *spot)
        for spot, board in zip(spots, boards, strict=True):
            sheet.board(*spot, board, 2, 21, color)
        sheet.text(x, 26, top, 17, color)
        sheet.text(
            x, 206, tr(Many("{n} board", "{n} boards"), n=len(boards)), 24, color
        )
        sheet.text(x, 236, words, 19, color)
    return sheet.svg()


def pairs() -> str:
    sheet, goal = Sheet(720, 500), in_order(9)
    for row, (title, board, marked) in enumerate(
        [
            (tr("The goal"), goal, ()),
            (tr("Slide 8 sideways"), moved(goal, 8), (8,)),
            (tr("Then slide 5 down"), moved(goal, 8, 5), (5,)),
            (tr("Or lift out 7 and 8, and swap them"), moved(goal, 7, 8, 7), (7, 8)),
        ]
    ):
        y, line = 64 + row * 124, [number for number in board if number]
        sheet.board(70, y, board, 3, 32, marked=marked)
        sheet.text(340, y - 40, title)
        sheet.board(340, y, line, 8, 40, marked=marked)
        wrong = [(a, b) for a, b in combinations(range(8), 2) if line[a] > line[b]]
        for a, b in wrong:
            bow = 200 + (a + b) * 20, y + 30 + (b - a) * 20
            sheet.line(ORANGE, 3, 200 + a * 40, y + 23, *bow, 200 + b * 40, y + 23)
        odd = len(wrong) % 2
        color = ORANGE if odd else TEAL
        sheet.text(615, y - 12, tr("Wrong pairs: {n}", n=len(wrong)), 19, color)
        sheet.text(
            615, y + 14, tr("odd: no way home") if odd else tr("even"), 17, color
        )
    sheet.line(GRAY, 2, 10, 374, 710, 374)
    return sheet.svg()


def whole_row() -> str:
    sheet, goal, pushed = Sheet(520, 250), in_order(16), (15, 14, 13)
    for x, title, board in (130, tr("Click 13"), goal), (390, "", moved(goal, *pushed)):
        sheet.text(x, 22, title or tr("Three tiles slide"))
        sheet.board(x, 142, board, 4, 46, marked=pushed)
    sheet.text(260, 142, "→", 36)
    return sheet.svg()


def search() -> str:
    sheet, goal = Sheet(720, 400), in_order(6)
    way = [moved(goal, *[5, 2, 1][:count]) for count in (3, 2, 1, 0)]
    levels = [[(way[0], way[0])]]  # Each board, with the board that it came from.
    for _ in way[1:]:
        levels.append(
            [
                (moved(board, tile), board)
                for board, parent in levels[-1]
                for tile in beside_gap(board, 3)
                if moved(board, tile) != parent
            ]
        )
    spots = {}
    for depth, level in enumerate(levels):
        y = 45 + depth * 100
        sheet.text(
            60, y, tr(Many("{n} move", "{n} moves"), n=depth) if depth else tr("Now")
        )
        for at, (board, parent) in enumerate(level):
            spots[str(board)] = 120 + 590 * (at + 0.5) / len(level), y
            style = (TEAL, 6) if board in way else (INK, 2)
            sheet.line(*style, *spots[str(parent)], *spots[str(board)])
    for level in levels:
        for board, _ in level:
            color = TEAL if board in way else MAROON
            sheet.board(*spots[str(board)], board, 3, 26, color)
    sheet.text(spots[str(goal)][0], 388, tr("The goal"), 16, TEAL)
    return sheet.svg()


def worksheet() -> str:
    sheet = Sheet(480, 120)
    for at, (name, board) in enumerate(WORKSHEET.items()):
        sheet.text(20 + at * 160, 60, name, 22)
        sheet.board(92 + at * 160, 60, board, 3, 34, INK)
    return sheet.svg()
