"""The lesson's diagrams, drawn as SVG."""

from collections.abc import Collection, Mapping, Sequence
from string import ascii_uppercase

from turtleclub.messages import Many, tr

from ..checks import boards
from ..checks.boards import Board, Cell

INK, ORANGE = "#22303c", "#c2410c"
PALE = {"1": "#a9d1ff", "2": "#ffe58a", "3": "#f9c6ee", "4": "#bfe8b5"}
PALE |= {"5": "#ffc9a8", "6": "#dcdcdc"}
DEEP = "#0b57c2"


def page(width: int, height: int, parts: Sequence[str]) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" text-anchor="middle"'
            ' font-family="Arial, Helvetica, sans-serif">',
            f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
            *parts,
            "</svg>\n",
        ]
    )


def text(x: float, y: float, words: str, size: int = 17, fill: str = INK) -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{fill}">{words}</text>'


def box(x: float, y: float, size: int, fill: str, edge: str, width: int) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{size}" height="{size}" fill="{fill}"'
        f' stroke="{edge}" stroke-width="{width}"/>'
    )


def letters(board: Board) -> dict[Cell, str]:
    """Name the cells A, B, C and so on, in reading order."""
    return dict(zip(board, ascii_uppercase, strict=False))


def grid(
    left: int,
    top: int,
    board: Board,
    labels: Mapping[Cell, str],
    flood: Collection[Cell] = (),
    size: int = 40,
) -> list[str]:
    """Draw a board whose colors are digits. The flood is dark."""
    parts = []
    for cell, color in board.items():
        x, y, wet = left + cell[0] * size, top + cell[1] * size, cell in flood
        parts.append(box(x, y, size, DEEP if wet else PALE[color], "#ffffff", 2))
        if cell in labels:
            ink = "#ffffff" if wet else INK
            parts.append(text(x + size / 2, y + size / 2 + 6, labels[cell], 18, ink))
    return parts


def fill(board: Board, moments: list[tuple[list[Cell], set[Cell]]]) -> str:
    """Show `to_visit` and `found` at the start, and after each visit."""
    names, parts = letters(board), []
    for number, (to_visit, found) in enumerate(moments):
        left, top = 40 + number % 3 * 240, 40 + number // 3 * 275
        parts += grid(left, top, board, names, found)
        title = tr("Start with {cell}", cell=names[boards.CORNER])
        if number:
            earlier, known = moments[number - 1]
            x, y = earlier[-1]
            new = ", ".join(sorted(names[cell] for cell in found - known))
            visit = "Visit {cell}: find {new}" if new else "Visit {cell}: nothing new"
            title = tr(visit, cell=names[x, y], new=new)
            parts.append(box(left + x * 40, top + y * 40, 40, "none", "#ff8a00", 5))
        waiting = " ".join(names[cell] for cell in to_visit) or tr("empty. Done!")
        inside = " ".join(sorted(names[cell] for cell in found))
        parts.append(text(left + 80, top - 14, f"{number + 1}. {title}", 18))
        parts.append(text(left + 80, top + 186, f"found: {inside}", fill=DEEP))
        parts.append(text(left + 80, top + 210, f"to_visit: {waiting}", fill=ORANGE))
    return page(720, 545, parts)


def floods(panels: Sequence[tuple[str, Board, Collection[Cell]]]) -> str:
    """Show boards side by side, each with the size of its flood."""
    side, parts = boards.width(panels[0][1]) * 32, []
    for number, (title, board, flood) in enumerate(panels):
        left = 25 + number * (side + 40)
        parts += grid(left, 40, board, board, flood, 32)
        parts.append(text(left + side / 2, 27, title, 18))
        parts.append(
            text(
                left + side / 2,
                side + 66,
                tr(Many("{n} cell", "{n} cells"), n=len(flood)),
                fill=DEEP,
            )
        )
    return page(len(panels) * (side + 40) + 10, side + 82, parts)


def puzzle(board: Board) -> str:
    """Draw a board for a pencil: a name and a color number in each cell."""
    parts = []
    for (x, y), name in letters(board).items():
        left, top = 5 + x * 46, 5 + y * 46
        parts.append(box(left, top, 46, PALE[board[x, y]], INK, 1))
        parts.append(text(left + 10, top + 14, name, 13))
        parts.append(text(left + 26, top + 35, board[x, y], 22))
    side = boards.width(board) * 46 + 10
    return page(side, side, parts)
