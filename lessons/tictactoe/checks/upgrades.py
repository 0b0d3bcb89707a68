"""One check for each step that uses gridkit. Each also passes on every later file."""

from turtleclub.checker.sight import alike, around
from turtleclub.checker.trial import Said, Trial, need, say
from turtleclub.paper.tk_names import hex_color

from . import bot_checks, ink, words
from .play import ARROWS, EASY, FRIEND, NOBODY_WINS, O_WINS, X_WINS, Table

RAN = "I ran your file."
COLORS = {"X_COLOR": "green", "O_COLOR": "purple", "CELL_COLOR": "wheat"}


def start(trial: Trial, size: int = 3, **settings: object) -> Table:
    """Begin a game with a friend, with or without a settings screen."""
    sizes = [size, *sorted({3, 4} - {size})]
    table = Table(trial.start((), 1, SIZE=size, SIZES=sizes, **settings))
    need(table.paper.looping, RAN, "The window does not stay open.")
    table.new_game()
    need(hasattr(table.grid, "cells"), "I expected game.grid to be a Grid.")
    cells = "I expected {wanted} cells, but the board has {cells}."
    count = len(table.squares)
    need(count == size**2, RAN, cells, wanted=size**2, cells=count)
    return table


def need_tiles(table: Table) -> None:
    """Each cell must have a tile of about its own size, in any shape."""
    items = [item for item in table.paper.items() if not ink.is_ring(item)]
    for number, square in enumerate(table.squares):
        sizes = [around(it).size / square.size for it in items if ink.holds(square, it)]
        missing = "I expected a tile that fills column {x}, row {y}, but saw none."
        need(any(0.6 < size < 1.1 for size in sizes), missing, **table.place(number))


def toolbox(trial: Trial) -> None:
    table = start(trial, 4)
    need_tiles(table)
    before = table.view.words()
    table.click(0)
    did = "I made the first move."
    need(table.view.words() != before, did, "I expected to read whose turn it is.")
    table.click(0, 6, 15)
    x, y, size = table.squares[3]
    table.paper.click(x + size * 0.6, y)
    did = "I clicked three cells, a cell that was taken, and beside the board."
    table.need_marks(did, [0, 6, 15])
    table.need_neat(did)
    marks = [table.mark(number) for number in (0, 6, 15)]
    fair = len(table.board) == 3 and marks[0] == marks[2] != marks[1]
    need(fair, did, "I expected just three moves.")
    winner = table.finish("XXX*/OOO./..../....")
    said = table.ending()
    told = said and not words.contradict(said, winner)
    need(told, "I filled the top row. I expected the window to say who has won.")


def winning_line(table: Table, did: Said, first: int, last: int) -> list[str]:
    """A line must show from one cell to another. Return its color at some points."""
    (x0, y0, _), (x1, y1, _) = table.squares[first], table.squares[last]
    steps = table.grid.columns - 1
    found = []
    # Between a mark and the edge of its tile, only the line can be.
    for far in 0.42, 0.58, steps - 0.58, steps - 0.42:
        x, y = x0 + (x1 - x0) * far / steps, y0 + (y1 - y0) * far / steps
        layers = [(it, it.color_at(x, -y)) for it in table.paper.items()]
        layers = [(it, color) for it, color in layers if color]
        size = table.grid.size
        lines = [c for it, c in layers if it.kind == "line" and around(it).size > size]
        lines += [c for it, c in layers[2:] if it.kind == "polygon"]
        need(lines, did, "I expected a line through all the winning marks.")
        tile = [color for it, color in layers[:2] if it.kind == "polygon"][-1:]
        if not any(alike(layers[-1][1], color) for color in tile):
            found.append(layers[-1][1])
    need(found, did, "I cannot see the line: it has the color of the cells.")
    return found


def cross_out(trial: Trial) -> None:
    for sketch, first, last in (O_WINS, 3, 5), ("O..*/O.X./OX../X...", 3, 12):
        table = start(trial, sketch.count("/") + 1)
        winner = table.finish(sketch)
        did = say("I let {mark} fill a line.", mark=winner)
        winning_line(table, did, first, last)
        said = table.ending()
        told = said and not words.contradict(said, winner)
        need(told, did, "I expected the window to say who has won.")
    table.say_yes() if table.asking else table.click(0)
    did = say("I won a game, and began the next.")
    table.need_marks(did, [])
    table.need_neat(did)
    table = start(trial)
    table.finish(NOBODY_WINS)
    said = table.ending()
    told = said and not words.contradict(said, "")
    need(told, "I filled the board, with no line. I expected a draw.")


def play_again(trial: Trial) -> None:
    table = start(trial)
    need_tiles(table)
    for sketch in X_WINS, NOBODY_WINS:
        mark = table.finish(sketch)
        did = "I played a game to its end."
        need(table.asking, did, "I expected a question with buttons, but saw none.")
        table.need_ending(did, mark if sketch == X_WINS else "")
        table.say_yes()
        did = "I played a game to its end, and pressed Yes."
        need(table.playing, did, "I expected a new game.")
        table.need_marks(did, [])
        table.click(5, 5, 6)
        x, y, size = table.squares[5]
        table.paper.click(x + size * 0.6, y)
        did = "I clicked two cells, a cell that was taken, and beside the board."
        table.need_marks(did, [5, 6])
        fair = len(table.board) == 2 and table.mark(5) != table.mark(6)
        need(fair, did, "I expected just two moves.")
    table.finish(O_WINS)
    table.press("No", "bye")
    need(table.paper.closed, "I pressed No. I expected the window to close.")


def _need_color(table: Table, did: Said, mark: str, color: str) -> None:
    number = next(n for n in table.taken() if table.mark(n) == mark)
    seen = hex_color(color) in ink.colors(table.ink()[number])
    need(seen, did, "I expected {mark} to be {color}.", mark=mark, color=color)


def checked_settings(trial: Trial) -> None:
    table = start(trial, 3, **COLORS)
    for name in [*COLORS, "LANGUAGE"]:
        missing = "I expected a setting called {name}, but saw none."
        need(name in table.paper.names, missing, name=name)
    english = table.view.words()
    tiles = {table.paper.color_at(x, y) for x, y, _ in table.squares}
    # A pupil's chessboard may have colors of its own.
    wheat = len(tiles) > 1 or tiles == {hex_color("wheat")}
    need(wheat, "I changed CELL_COLOR, but the cells kept their color.")
    table.click(0, 1)
    for mark in "XO":
        _need_color(table, "I changed the colors.", mark, COLORS[f"{mark}_COLOR"])
    german = Table(trial.start(LANGUAGE="de")).view.words()
    if table.paper.names.get("show_settings"):
        english = Table(trial.start()).view.words()
    need(german != english, 'I set LANGUAGE to "de", but the words stayed the same.')
    for name in COLORS:
        trial.need_refusal(name, "purpel")


def _pick_color(table: Table, mark: str, color: str) -> None:
    rows = [row for row in table.rows() if any(it.stripe for it in row)]
    need(len(rows) >= 2, "I expected a row of colors for X, and one for O.")
    button = next((it for it in rows["XO".index(mark)] if it.stripe == color), None)
    need(button, "I saw no button {label} on the settings screen.", label=color)
    table.press(button)


def _settings_screen(trial: Trial, **settings: object) -> Table:
    usual = {"SIZES": [3, 4], "COLORS": ["red", "blue", "green"], "CELL_COLOR": "white"}
    table = Table(trial.start((), 1, **{**usual, **settings}))
    table.open_settings()
    return table


def settings_screen(trial: Trial) -> None:
    table = _settings_screen(trial, X_COLOR="orange", O_COLOR="purple")
    _pick_color(table, "X", "green")
    _pick_color(table, "O", "red")
    table.pick_size(4)
    if row := table.row(FRIEND, 3):
        table.pick(row, FRIEND, 0)
    table.press_play()
    need(len(table.squares) == 16, "I picked 4x4, but did not get 16 cells.")
    table.click(0, 1)
    did = "I picked green for X, and red for O."
    _need_color(table, did, "X", "green")
    _need_color(table, did, "O", "red")
    table.open_settings()
    table.pick_size(3)
    table.press_play()
    table.need_marks("I went to the settings, and pressed Play.", [])
    table.finish(X_WINS)
    table.press("Settings", "show_settings")
    need(table.in_menu, "After a game I pressed Settings, but saw no settings screen.")
    _pick_color(table, "X", "orange")
    trial.need_refusal("SIZES", [3, 20])
    trial.need_refusal("COLORS", ["red", "purpel"])


def same_color(trial: Trial) -> None:
    table = _settings_screen(trial, X_COLOR="red", O_COLOR="blue", CELL_COLOR="green")
    said = [table.view.words()]
    for mark, color, did in [
        ("O", "red", "I picked red for both marks."),
        ("X", "green", "I picked the color of the cells for X."),
    ]:
        _pick_color(table, mark, color)
        table.press("Play")
        need(table.in_menu, did, "I expected Play to do nothing, but a game began.")
        said.append(table.view.words())
    own = len(set(map(frozenset, said))) == len(said)
    need(own, "I made two different mistakes. I expected the right words for each.")
    _pick_color(table, "X", "blue")
    table.press_play()


def _play_against(table: Table, starts: bool) -> None:
    table.pick(table.row(FRIEND, 3), EASY, 1)
    mark = table.first() if starts else words.OTHER[table.first()]
    table.pick(table.row("X", 4), mark, "XO".index(mark))
    table.press_play()
    if (table.first() == mark) != starts:  # Chance decides who starts.
        table.begin(3, EASY, starts)


def computer(trial: Trial) -> None:
    table = start(trial)
    table.click(4)
    table.paper.wait(3)
    table.need_marks("I made one move against a friend, and waited.", [4])
    friendly = table.view.words()
    table.open_settings()
    off = not any(button.on for button in table.row("X", 4))
    need(off, "I picked Friend. I expected the computer's row to be switched off.")
    _play_against(table, starts=False)
    table.click(4)
    did = "I made a move against the computer."
    if len(table.board) == 1:
        thinking = table.view.words() != friendly
        need(thinking, did, "I expected the window to say that it is thinking.")
        table.click(0)
        need(len(table.board) == 1, did, "While it thought, I could move for it.")
    table.wait_for_marks(2)
    table.paper.wait(3)
    need(len(table.taken()) == 2, did, "I expected it to answer with one mark.")
    table.need_marks(did, table.taken())
    table.click(table.free()[0])
    table.begin().paper.wait(3)
    table.need_marks("While the computer thought, I began a game with a friend.", [])
    table.open_settings()
    _play_against(table, starts=True)
    table.wait_for_marks(1)
    need(len(table.taken()) == 1, "I let the computer start, but it made no move.")
    table.finish("XOX/XO*/OX.")
    table.need_ending("I left the last cell to the computer.", "")


def ring(table: Table) -> list[int]:
    view = table.view
    rings = [it for it in view.items if ink.is_ring(it) and view.shows(it)]
    return [
        number
        for number, square in enumerate(table.squares)
        if any(ink.holds(square, ring) for ring in rings)
    ]


def keys(trial: Trial) -> None:
    table = start(trial, 5)
    need(ring(table) == [12], "I began a 5x5 game. I expected a ring in the middle.")
    paper = table.begin().paper
    table.click(4)
    need(ring(table) == [4], "I clicked a cell. I expected the ring to go there.")
    for key, (across, down) in ARROWS.items():
        number = 4 + across + 3 * down
        paper.key(key)
        did = say("With the ring in the center, I pressed {key}.", key=key)
        wanted = "I expected the ring in column {x}, row {y}."
        need(ring(table) == [number], did, wanted, **table.place(number))
        paper.key(key)
        need(ring(table), did, "I pressed it again, and the ring left the board.")
        table.steer(4)
        back = "I pressed the opposite arrow. I expected the ring back in the center."
        need(ring(table) == [4], did, back)
    for key, number in ("space", 0), ("Return", 8):
        table.steer(number)
        paper.key(key, key)
        did = say("I moved the ring, and pressed {key} twice.", key=key)
        table.need_marks(did, {0, 4, number})
    table.click(2)
    need(ring(table) == [2], "I clicked a cell. I expected the ring to go there.")
    table.press("Help")
    need(table.asking, "I pressed Help. I expected to read the rules.")


CHECKS = [toolbox, cross_out, play_again, checked_settings, settings_screen]
CHECKS += [same_color, computer, bot_checks.clever, keys]
