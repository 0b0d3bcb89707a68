"""Check the build steps.

Each check also passes on the later steps, so a slip is blamed on its own step.
"""

import shutil
import sys

from gridkit.bots import tiles
from turtleclub.checker.sight import numbers_in
from turtleclub.checker.table import PARTS
from turtleclub.checker.trial import Trial, check, need, say, settings_in
from turtleclub.course import places

from .boards import beside_gap, in_order, moved, need_puzzle, out_of_place, twin
from .play import ARROWS, Table, start
from .small import RAN, Screen, laid_out

NEW_GAME = "I started a new game."


@check("step1")
def window(trial: Trial) -> None:
    paper = trial.start()
    need(paper.title, RAN, "I expected a window, but saw none.")
    named = paper.title != "Python Turtle Graphics"
    need(named, RAN, "I expected turtle.title() to give the window a name.")
    need(paper.looping, RAN, "I expected turtle.done() to keep the window open.")
    need(min(paper.size) >= 400, RAN, "The window is too small for the board.")
    if pen := sys.modules["turtle"].Turtle._pen:
        need(not pen.isvisible(), RAN, "I expected hideturtle() to hide the turtle.")
        need(not pen.isdown(), RAN, "I expected turtle.penup() to lift the pen.")


@check("step2")
def numbers(trial: Trial) -> None:
    laid_out(trial)


@check("step3")
def squares(trial: Trial) -> None:
    laid_out(trial).need_tiles()


@check("step4")
def clicks(trial: Trial) -> None:
    laid_out(trial).need_clicks()


@check("step5")
def rule(trial: Trial) -> None:
    screen = laid_out(trial)
    screen.need_clicks()
    screen.need_rule()


@check("step6")
def shuffled(trial: Trial) -> None:
    for seed in 1, 2, 3:
        need_puzzle(RAN, Screen(trial, seed, SHUFFLES=200).board(), 4)
    need_puzzle(RAN, Screen(trial, SHUFFLES=1).board(), 4)
    mixed = Screen(trial, SHUFFLES=1000).board()
    need(out_of_place(mixed) > 5, RAN, "Most of the tiles were still at home.")
    rule(trial)


@check("step7")
def winning(trial: Trial) -> None:
    screen = Screen(trial, SHUFFLES=30)
    need_puzzle(RAN, screen.board(), 4)
    *slides, last = tiles.solve(screen.board(), 4, width=50)
    for number in slides:
        screen.slide(number)
    words = screen.words()
    screen.slide(last)
    message = screen.words() - words
    need(message, "I solved the puzzle.", "I expected new words in the window.")
    screen.need_numbers()
    screen.paper.click(*screen.place(1))
    did = say("I won, and clicked once more.")
    need_puzzle(did, screen.board(), 4)
    need(not message & screen.words(), did, "I expected the message to go away.")
    rule(trial)


def small(trial: Trial, rows: int = 2, columns: int = 3) -> Table:
    """Start a game that is quick to play. Before step 13 it stays at 4 x 4."""
    return start(trial, rows, columns, SHUFFLES=200, PICTURE=None)


def need_settings(trial: Trial, *names: str) -> None:
    for name in names:
        missing = "I expected a setting {name}, near the top of your file."
        need(name in settings_in(trial.source), missing, name=name)


@check("step8")
def toolbox(trial: Trial) -> None:
    """This also stands for the steps before it, whose window is gone."""
    table = small(trial)
    need(table.playing and table.paper.looping, RAN, "I expected a game to begin.")
    need_puzzle(RAN, table.board, table.columns)
    PARTS["drawing"](table)
    empty = table.paper.color_at(*table.square(0)[:2])
    if not trial.game:  # In a finished game, these two are the pupil's to leave out.
        tray = empty != table.paper.background
        need(tray, RAN, "I expected a tray under the tiles.")
        need(len(table.words()) > 1, RAN, "I expected a message beside the board.")
    for square, number in table.pieces().items():
        x, y, size = square
        filled = table.paper.color_at(x + size / 4, y + size / 4)
        astray = "I expected tile {number} in the center of its cell."
        need(not number or filled != empty, RAN, astray, number=number)
    board = table.board
    near = beside_gap(board, table.columns)
    gap = table.square(0)
    for square, far in zip(table.squares, board, strict=True):
        if square.x != gap.x and square.y != gap.y and far not in near:
            table.click(far)
            did = "I clicked tile {number}, which is no neighbor of the gap."
            table.need_board(say(did, number=far), board)
            break
    table.win_in(2)


@check("step9")
def keys(trial: Trial) -> None:
    table = small(trial)
    table.plant(twin(table.goal))  # So that no slide can win.
    for key in "Up", "Left", "Down", "Right", "Up", "Left":
        board, (across, down) = table.board, ARROWS[key]
        place = board.index(0) - across - down * table.columns
        tiles = [
            n for n in board[place : place + 1] if n in beside_gap(board, table.columns)
        ]
        table.paper.key(key)
        did = say("I pressed the key {key}.", key=key)
        dead = "Nothing moved. Look at its turtle.onkey, and at turtle.listen()."
        need(not tiles or table.changes(board), did, dead)
        table.need_board(did, moved(board, *tiles))


@check("step10")
def again(trial: Trial) -> None:
    table = small(trial)
    table.move(by_key=False)
    board = table.board
    table.press(table.new_game_button() or "New game")
    table.say_yes()
    need(table.changes(board), NEW_GAME, "I expected a new puzzle.")
    table.win_in(1)
    did = say("I solved the puzzle.")
    need(table.asking, did, "I expected a question, with a button for a new game.")
    table.need_board(did, table.goal)
    table.say_yes()
    need(table.playing, NEW_GAME, "A question stays open, so I cannot play.")
    need_puzzle(say("I won, and said yes to a new game."), table.board, table.columns)
    table.move(by_key=False)
    need(table.playing, "I made one move, and the game ended too early.")


@check("step11")
def moves(trial: Trial) -> None:
    table = small(trial)
    table.need_moves(RAN, 0)
    first, second, *rest = table.near_goal(4)
    table.slide(first)
    table.need_moves(say("I slid one tile."), 1)
    table.click(0)
    table.slide(second)
    table.need_moves(say("I slid a tile, clicked the gap, and slid another tile."), 2)
    table.slide(*rest)
    did = say("I won in 4 moves.")
    table.need_win(did)
    table.need_moves(did, 4)
    need(4 in numbers_in(table.question), did, "I expected the question to say so.")
    table.new_game()
    table.need_moves(NEW_GAME, 0)


def reads(lines: list[str], minutes: int, seconds: int) -> bool:
    """Does a line show this time, as minutes and seconds or as seconds alone?"""
    return any(
        found[at : at + 2] == [minutes, seconds] or found[at] == minutes * 60 + seconds
        for found in map(numbers_in, lines)
        for at in range(len(found))
    )


@check("step12")
def clock(trial: Trial) -> None:
    table = small(trial)
    wrong = "I expected the clock to show {minutes}:{seconds:02}."
    for wait, minutes, seconds in (125.3, 2, 5), (53, 2, 58):
        table.idle(wait)
        shows = table.soon(lambda: reads(table.lines(), minutes, seconds))  # noqa: B023
        need(shows, "I waited.", wrong, minutes=minutes, seconds=seconds)
    table.win_in(1)
    won = table.question.splitlines()
    told = any(reads(won, 2, seconds) for seconds in (58, 59))
    need(told, "I won after 2 min 58 s.", "I expected the question to say so.")
    table.paper.wait(0.25)
    lines = table.lines()
    table.idle(5)
    need(table.lines() == lines, "I won, and waited.", "I expected the clock to stop.")
    table.new_game()
    old = any(reads(table.lines(), 2, seconds) for seconds in (58, 59))
    need(not old, NEW_GAME, "The clock still showed the old time.")
    table.idle(7.3)
    did = say("I started a new game, and waited.")
    shows = table.soon(lambda: reads(table.lines(), 0, 7))
    need(shows, did, wrong, minutes=0, seconds=7)


@check("step13")
def size(trial: Trial) -> None:
    need_settings(trial, "ROWS", "COLUMNS")
    table = small(trial, 3, 2)
    need(
        (table.grid.rows, table.columns) == (3, 2),
        RAN,
        "I expected 3 rows and 2 columns, but saw {rows} and {columns}.",
        rows=table.grid.rows,
        columns=table.columns,
    )
    need_puzzle(RAN, table.board, 2)
    table.win_in(2)
    table.need_board(say("I solved the puzzle."), in_order(6))
    start(trial, 2, 2, SHUFFLES=1, PICTURE=None)
    for name in "ROWS", "COLUMNS":
        trial.need_refusal(name, 1, PICTURE=None)


@check("step14")
def seeded(trial: Trial) -> None:
    need_settings(trial, "SHUFFLES", "SEED")

    def deal(chance: int, **settings: object) -> list[int]:
        paper = trial.start((), chance, ROWS=3, COLUMNS=3, PICTURE=None, **settings)
        board = Table(paper).board
        need_puzzle(RAN, board, 3)
        return board

    board = deal(1, SEED=7, SHUFFLES=None)
    did = say("I ran your file twice, with the same SEED.")
    need(deal(2, SEED=7, SHUFFLES=None) == board, did, "I got two different puzzles.")
    other = deal(1, SEED=8, SHUFFLES=None)
    need(other != board, "I ran your file with another SEED, but got the same puzzle.")
    mixed = out_of_place(board) + out_of_place(other) > 8
    need(mixed, RAN, "Most of the tiles were still at home.")
    easy = out_of_place(deal(1, SHUFFLES=2)) <= 3
    need(easy, RAN, "I expected an easy puzzle, but many tiles had moved.")
    trial.need_refusal("SHUFFLES", -1, PICTURE=None)


@check("step15")
def helpful(trial: Trial) -> None:
    need_settings(trial, "LANGUAGE", "HELP")
    table = start(trial, 2, 3, PICTURE=None, HELP="1 + 2 = 3")
    english = table.words()
    helps = [button for button in table.buttons() if button.in_menu]
    table.press(helps[0] if helps else "Help")
    shown = "1 + 2 = 3" in table.question
    need(shown, "I pressed Help.", "I expected the text of your setting HELP.")
    german = start(trial, 2, 3, PICTURE=None, LANGUAGE="de").words()
    need(german != english, 'I set LANGUAGE to "de", but the words stayed the same.')


@check("step16")
def hinted(trial: Trial) -> None:
    table, did = small(trial), say("I pressed Hint.")
    way = table.near_goal(2)
    for number in way:
        board, before, words = table.board, table.outlines(), table.words()
        table.press("Hint", "hint")
        table.need_board(did, board)
        marked = [n for n in board if table.outlines()[n] != before[n]]
        unmarked = "I expected a ring around tile {number}, and no other."
        need(marked == [number], did, unmarked, number=number)
        told = trial.game or table.words() != words
        need(told, did, "I expected a message about the marked tile.")
        table.slide(number)
        stays = table.outlines()[0] != before[0]
        need(not stays, "I slid the marked tile.", "I expected the ring to go away.")
    table.need_moves(say("I followed two hints."), 2)
    helped = table.question.splitlines()[:1]
    table.new_game()
    table.plant(twin(table.goal), to_win=True)
    table.press("Hint", "hint")
    did = say("I pressed Hint on a board that cannot be solved.")
    need(table.won, did, "I expected the bot to say why it cannot help.")
    table.win_in(1)
    need(
        table.question.splitlines()[:1] != helped,
        "I won one game with a hint, and the next one without.",
        "I expected two different messages.",
    )


@check("step17")
def solving(trial: Trial) -> None:
    table, did = small(trial), say("I pressed Solve.")
    table.near_goal(4)
    board = table.board
    table.press("Solve", "solve")
    need(table.changes(board), did, "I expected a tile to slide, but nothing moved.")
    table.paper.key("Escape")
    board = table.board
    stopped = board != table.goal and not table.changes(board)
    need(stopped, "I pressed Solve, and then a key.", "I expected the bot to stop.")
    table.press("Solve", "solve")
    for _ in range(3):
        table.soon(lambda: table.board == table.goal)
    table.need_board(say("I pressed Solve, and waited."), table.goal)
    table.need_win(did)
    table.new_game()
    table.plant(twin(table.goal))
    table.press("Solve", "solve")
    did = say("I pressed Solve on a board that cannot be solved.")
    need(table.soon(lambda: table.playing), did, "I expected the bot to give up.")


@check("step18")
def pictured(trial: Trial) -> None:
    """The tiles' colors are a matter of taste: exercise 3 changes them."""
    need_settings(trial, "PICTURE")
    trial.need_refusal("PICTURE", "no such file.png")
    shutil.copyfile(places.GAMES / "cat.png", trial.folder / "cat.png")
    table = start(trial, 2, 2, SHUFFLES=1, PICTURE="cat.png")
    table.need_picture()
    PARTS["drawing"](table)
