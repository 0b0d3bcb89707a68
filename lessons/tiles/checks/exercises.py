"""Check the exercises. Boards are small, to keep the checker quick."""

import math
import re
from collections.abc import Callable

from turtleclub.advice.problem import Problem
from turtleclub.checker.sight import alike, numbers_in
from turtleclub.checker.trial import NotYet, Said, Trial, check, need, say
from turtleclub.course import places
from turtleclub.paper.tk_names import hex_color

from .boards import (
    Numbers,
    beside_gap,
    can_be_solved,
    in_order,
    moved,
    need_puzzle,
    out_of_place,
    spell,
    twin,
)
from .play import Table, start

ALL = "moves drawing endings"  # A file with one task in it must work all through.
STARTED = "I started your game."
SHIPPED_COLORS = "white", "dark goldenrod", "maroon", "goldenrod"
# By the fewest moves they take. A bot that looks one move ahead goes astray on both.
BOT_BOARDS = {7: [4, 2, 0, 5, 1, 3], 9: [4, 3, 1, 5, 0, 2]}
# Any two words will do for yes and no. These only show up the two the wrong way round.
YES = {"yes", "true", "ja", "igen", "oui", "sí", "si", "sim", "是"}
NO = {"no", "not", "false", "nein", "nicht", "nem", "non", "não", "否"}


def if_wins_work(trial: Trial, play: Callable[[], Table]) -> Table | None:
    """Play on to a win. If a plain win fails too, another exercise is at fault."""
    try:
        return play()
    except (NotYet, Problem):
        run = trial.paper, trial.changed
        try:
            table = start(trial, 2, 3)
            table.win_in(1)
            table.new_game()
        except (NotYet, Problem):
            return None
        trial.paper, trial.changed = run
        raise


@check("five")
def five(trial: Trial) -> None:
    trial.sign(trial.edited("ROWS", "COLUMNS"))
    table = Table(trial.start(keep=["ROWS", "COLUMNS"], SHUFFLES=1))
    need(
        table.grid.rows == table.columns == 5,
        STARTED,
        "I expected 5 rows and 5 columns, but saw {rows} and {columns}.",
        rows=table.grid.rows,
        columns=table.columns,
    )


@check("picture")
def picture(trial: Trial) -> None:
    trial.sign(trial.edited("PICTURE"))
    table = Table(trial.start(keep=["PICTURE"], ROWS=2, COLUMNS=2))
    table.need_picture()
    files = {item.options["image"].data for item in table.picture().values()}
    cat = (places.GAMES / "cat.png").read_bytes()
    need(files - {cat}, STARTED, "I expected a picture of your own, but saw the cat.")


@check("colors")
def colors(trial: Trial) -> Table:
    table = start(trial, 2, 3)
    table.plant([0, 1, 2, 3, 4, 5])  # No tile is at home.
    view, seen = table.view, set()
    old = {hex_color(name) for name in SHIPPED_COLORS}
    for number, square in enumerate(table.squares[1:], 1):
        for item in view.inside(square):
            seen |= {item.fill, item.outline} - {""}
        trial.sign(seen - old)
        hidden = "I cannot read the number on tile {number}."
        same = "Its paint and its ink look the same."
        need(table.readable(view, square, number), hidden, same, number=number)
    new = seen - old
    need(
        new, "I looked at your tiles, and saw only the colors that the game came with."
    )
    return table


def is_green(color: str) -> bool:
    red, green, blue = bytes.fromhex(color[1:])
    return green > max(red, blue)


@check("home")
def home(trial: Trial) -> Table:
    table = start(trial, 2, 3)

    def lay_out(board: Numbers) -> dict[int, tuple[object, str, bool]]:
        """Return each tile's look, its paint, and whether it can be read."""
        table.plant(board)
        view = table.view
        return {
            number: (
                view.look(square),
                table.paper.color_at(square.x, square.y),
                table.readable(view, square, number),
            )
            for square, number in zip(table.squares, board, strict=True)
            if number
        }

    at_home = lay_out([1, 2, 0, 4, 5, 3])
    del at_home[3]
    for did, board in (
        ("I put tile {number} at home, and then far away.", [5, 0, 4, 3, 1, 2]),
        ("I put tile {number} at home, and then in the wrong row.", [4, 5, 0, 1, 2, 3]),
        (
            "I put tile {number} at home, and then in the wrong column.",
            [2, 3, 1, 5, 0, 4],
        ),
    ):
        away = lay_out(board)
        trial.sign(any(away[number][0] != at_home[number][0] for number in at_home))
        for number, (look, _, readable) in at_home.items():
            same = "I expected it to look different, but saw no change."
            need(away[number][0] != look, did, same, number=number)
            hidden = "At home, I cannot read the number on tile {number}."
            need(readable or not away[number][2], hidden, number=number)
    # Any color will do, but not a checkerboard at home and one green everywhere else.
    paints = {away[number][1] for number in (1, 2)}
    home_paints = {at_home[number][1] for number in (1, 2)}
    green = len(paints) == 1 and is_green(min(paints))
    backward = green and sum(not alike(it, min(paints)) for it in home_paints) == 2
    need(not backward, "I expected green at home, but saw it only away from home.")
    return table


@check("countdown", touches=ALL)
def countdown(trial: Trial) -> Table:
    table, goal = start(trial, 4, 4), [*range(15, 0, -1), 0]
    others = "I expected the tiles 1 to 15 and a gap, but saw this:{board}"
    need(sorted(table.board) == sorted(goal), others, board=spell(table.board, 4))
    table.plant(moved(goal, 1), to_win=True)
    table.slide(1)
    table.need_win(say("I put the tiles in order from 15 to 1."))
    for _ in range(3):
        table.new_game()
        need(
            can_be_solved(table.board, 4) == can_be_solved(goal, 4),
            "I started a new game. Its puzzle can never reach the order 15 to 1.",
            "The shuffle must start from the new goal.",
        )
    table = start(trial, 2, 3)
    others = "On 2 x 3, I expected the tiles 1 to 5 and a gap, but saw this:{board}"
    held = sorted(table.paper.names["game"].board.values())
    need(held == [*range(6)], others, board=spell(table.board, 3))
    return table


@check("uncounted", touches=ALL)
def uncounted(trial: Trial) -> Table:
    table = start(trial, 3, 3)
    table.plant(moved(in_order(9), 8, 5, 2), to_win=True)
    table.slide(2, 5)
    table.need_moves(say("I slid two tiles."), 2)
    table.click(1)
    table.need_moves(say("After two moves, I clicked a tile that cannot slide."), 2)
    table.slide(8)
    table.need_win(say("I solved the puzzle."))
    return table


@check("score")
def score(trial: Trial) -> Table:
    table, stood = start(trial, 2, 3), set[tuple[str, int]]()
    for moves, seconds in (3, 67), (2, 2000), (4, 953):
        began = table.paper.desk.now
        table.idle(seconds)
        table.win_in(moves)
        # An animation takes time too.
        most = max(0, 1000 - 10 * moves - seconds)
        least = max(
            0, 1000 - 10 * moves - math.ceil(table.paper.desk.now - began - 0.5)
        )
        did = say("I won in {moves} moves and {s} seconds.", moves=moves, s=seconds)

        def shown() -> dict[tuple[str, int], float]:
            """Return each number, by its line's words and its place in that line."""
            return {
                (re.sub(r"[-\d.,]", "", line), at): number
                for line in table.lines()
                for at, number in enumerate(numbers_in(line))
            }

        # Other numbers may be 0 too, so look where the first score stood.
        for _ in range(2):
            numbers = shown()
            known = stood & numbers.keys() if not most else ()
            right = {at for at in known or numbers if least - 1 < numbers[at] <= most}
            if right:
                break
            table.paper.wait(1)
        braces = right or not re.search(r"\{.*\}", table.paper.text)
        trial.sign(not braces or any(abs(number) > 99 for number in numbers.values()))
        need(braces, did, "I saw {{ and }} in the window. Put an f before the quotes.")
        below = right or min(numbers.values(), default=0) >= 0
        need(below, did, "I expected a score of {score}, but saw a minus.", score=most)
        missing = "I expected a score of {score} in the window, but did not see it."
        need(right, did, missing, score=most)
        stood = stood or right
        table.new_game()
    return table


@check("unwinnable", touches=ALL)
def unwinnable(trial: Trial) -> None:
    for size, games in (4, 5), (3, 12):
        table, boards = start(trial, size, size), []
        did = say("I started new games on {size} x {size}.", size=size)
        for _ in range(games):
            need_puzzle(did, table.board, size)
            boards.append(table.board)
            table.new_game()
        mixed = sum(map(out_of_place, boards)) / games > size * size / 2
        need(mixed, did, "I expected well mixed puzzles, but most tiles were at home.")
        differ = len({*map(tuple, boards)}) > games / 2
        need(differ, did, "I got the same puzzle again and again.")


def one_slide(table: Table, letter: str) -> int:
    """Press a key that must slide one tile, and return that tile."""
    before = table.board
    table.key(letter)
    shown = spell(before, table.columns)
    did = say("I pressed {letter} on this board:{board}", letter=letter, board=shown)
    need(table.changes(before), did, "I expected a tile to slide, but nothing moved.")
    tile = table.board[before.index(0)]
    need(
        tile in beside_gap(before, table.columns)
        and table.board == moved(before, tile),
        did,
        "I expected one neighbor of the gap to slide, but saw this:{board}",
        board=spell(table.board, table.columns),
    )
    return tile


@check("monkey")
def monkey(trial: Trial) -> Table | None:
    trial.sign(trial.has_key("m"))
    table, presses = start(trial, 2, 3), 0
    # With 1 and 2 swapped, the monkey cannot win by chance.
    for board in [2, 0, 3, 4, 1, 5], [2, 1, 3, 4, 0, 5]:
        waiting = set(beside_gap(board, 3))
        for _ in range(40):
            if table.board != board:
                table.plant(board)
            waiting.discard(one_slide(table, "m"))
            presses += 1
            table.need_moves(say("I pressed m, again and again."), presses)
            if not waiting:
                break
        need(
            not waiting,
            "I pressed m 40 times, each time on this board:{board}",
            "I expected a random choice, but tile {number} never slid.",
            board=spell(board, 3),
            number=min(waiting, default=0),
        )
    table.plant([0, 2, 3, 4, 1, 5])  # A corner has fewer neighbors.
    one_slide(table, "m")

    def win() -> Table:
        for _ in range(40):
            table.near_goal(1)
            one_slide(table, "m")
            if table.board == table.goal:
                table.need_win(say("I pressed m, and that solved the puzzle."))
                break
        return table

    return if_wins_work(trial, win)


@check("undo")
def undo(trial: Trial) -> Table:
    trial.sign(trial.has_key("u"))
    # Nothing is planted: a history may well begin with the board that was dealt.
    table = start(trial, 2, 3)

    def take_back(did: Said, board: Numbers, moves: int) -> None:
        before = table.board
        table.key("u")
        if before == board:
            table.paper.wait(0.25)  # A wrong board may come with the next tick.
        table.need_board(did, board)
        table.need_moves(did, moves)

    first = table.board
    table.move(by_key=False)
    second = table.board
    table.move(by_key=False)
    take_back("I pressed u after two moves.", second, 1)
    table.move(by_key=True)
    take_back("I moved with an arrow key, and pressed u.", second, 1)
    table.click(next(n for n in second if n and n not in beside_gap(second, 3)))
    if table.board != second:  # The pupil's rules let that tile move.
        take_back("I pressed u after a move.", second, 1)
    did = "I made a move, clicked a tile that cannot slide, and pressed u."
    take_back(did, first, 0)
    take_back("I pressed u with no move left to take back.", first, 0)
    table.move(by_key=False)
    if hint := table.button("Hint", "hint"):
        table.press(hint)
    take_back("I made a move, pressed Hint, and pressed u.", first, 0)
    table.move(by_key=False)
    table.new_game()
    did, dealt = "I made a move, started a new game, and pressed u.", table.board
    table.key("u")
    need(table.board == dealt, did, "The board changed. Empty your list in new_game.")
    take_back(did, dealt, 0)
    table.move(by_key=False)
    take_back("I made a move in a new game, and pressed u.", dealt, 0)
    return table


@check("row", touches=ALL)
def row(trial: Trial) -> Table:
    table = start(trial, 4, 4)
    board = twin(in_order(16))  # So that no push can win by chance.
    table.plant(board)
    for click, pushed in (
        ("I clicked tile {number}, far to the left of the gap.", (15, 14, 13)),
        ("I clicked tile {number}, far above the gap.", (9, 5, 2)),
        ("I clicked tile {number}, far to the right of the gap.", (1, 3)),
        ("I clicked tile {number}, far below the gap.", (7, 11)),
    ):
        did = say(click, number=pushed[-1])
        table.click(pushed[-1])
        need(table.changes(board), did, "I expected tiles to slide, but nothing moved.")
        board = moved(board, *pushed)
        table.need_board(did, board)
    counted = [moves for moves in (4, 10) if table.counts(moves)]
    need(counted, "I pushed 10 tiles with 4 clicks.", "I expected 4 or 10 moves.")
    gap = table.square(0)
    for did, (x, y, _) in (
        (say("I clicked a tile in another row and column."), table.square(1)),
        (say("I clicked a tile in another row and column."), table.square(6)),
        (say("I clicked the gap."), gap),
        (say("I clicked in the margin."), gap._replace(y=table.grid.top + 9)),
    ):
        table.paper.click(x, y)
        table.need_board(did, board)
        table.need_moves(did, counted[0])
    table.plant(moved(table.goal, 15, 14), to_win=True)
    table.click(15)
    table.need_win(say("I solved the puzzle with one push."))
    return table


@check("solvable")
def solvable(trial: Trial) -> Table:
    trial.sign(trial.has_key("s"))
    # For each answer: the words that were always there with it, and never without.
    always: dict[bool, set[str]] = {}
    ever: dict[bool, set[str]] = {True: set(), False: set()}

    def signs(answer: bool) -> set[str]:
        return always[answer] - ever[not answer]

    def tokens(table: Table) -> set[str]:
        return set(re.findall(r"[^\s\d:=.,!?()]+", "\n".join(table.lines()).lower()))

    for size, slides in (3, (6, 5, 2, 1)), (4, (12, 11, 7, 6)):
        table, goal = start(trial, size, size), in_order(size * size)
        one, two, three, four = (moved(goal, *slides[:n]) for n in (1, 2, 3, 4))
        for board in twin(one), one, two, twin(three), four:
            table.lay_out(twin(board))
            table.key("s")
            shown = spell(twin(board), size)
            did = say("I pressed s on this board:{board}", board=shown)
            stuck = "Nothing changed. Find both tiles before you change either one."
            need(table.board != twin(board), did, stuck)
            table.need_board(did, board)
            answer, words = can_be_solved(board, size), tokens(table)
            always[answer] = always.get(answer, words) & words
            ever[answer] |= words
            if len(always) < 2:
                continue
            yes, no = signs(True), signs(False)
            # A "no" in a longer answer proves nothing: "No problem!"
            backward = (
                (yes & NO and no & YES) or (yes and yes <= NO) or (no and no <= YES)
            )
            need(
                yes or no or (size, board) != (3, one),
                "I pressed s on a board that can be solved, and on one that cannot.",
                "I expected two different answers in the window, such as yes and no.",
            )
            need(
                (yes or no) and not backward,
                "On {size} x {size}, I pressed s and got this board:{board}",
                say("It can be solved, but your game gives the other answer.")
                if answer
                else say("It cannot be solved, but your game gives the other answer."),
                size=size,
                board=spell(board, size),
            )
    table.key("s")  # Now it cannot be solved.
    table.new_game()
    stale = signs(False) & tokens(table)
    did = say("I pressed s, and then started a new game.")
    need(not stale, did, "The window still says that it cannot be solved.")
    return table


@check("best")
def best(trial: Trial) -> Table:
    trial.sign(re.search(r"(?<!window\.)open\(|write_text\(", trial.source))
    trial.empty_folder()
    table = start(trial, 2, 3)
    at_start = set(table.numbers())
    records: dict[int, set[float]] = {}

    def win(moves: int) -> None:
        """A record is kept as its moves, or as the score that the win showed."""
        earlier = {*at_start, *table.numbers()}
        table.win_in(moves)
        records[moves] = {moves} | {n for n in table.numbers() if n > 20} - earlier
        table.new_game()

    def need_best(did: Said, moves: int) -> None:
        shows = table.soon(lambda: records[moves] & {*table.numbers()})
        missing = "I expected the window to show {moves} as my best."
        need(shows, did, missing, moves=moves)

    win(5)
    need_best("I won in 5 moves, and started a new game.", 5)
    table.paper.close()
    table = start(trial, 2, 3)
    need_best("I won in 5 moves, closed your game, and ran it again.", 5)
    win(11)
    need_best("I won in 5 moves, ran your game again, and won in 11.", 5)
    win(1)
    need_best("I beat my best with 1 move, and started a new game.", 1)
    win(4)
    table.paper.close()
    table = start(trial, 2, 3)
    need_best("I won in 1 move and then in 4, and ran your game again.", 1)
    return table


@check("bot")
def bot(trial: Trial) -> Table | None:
    trial.sign(trial.has_key("b"))
    table = start(trial, 2, 4)
    table.near_goal(2)
    board = table.board
    table.key("b")
    table.need_board(say("I pressed b on a board with more than 6 cells."), board)
    table, goal = start(trial, 2, 3), in_order(6)
    table.plant(twin(goal))
    table.key("b")
    table.need_board(say("I pressed b on a board that cannot be solved."), twin(goal))

    for fewest, board in BOT_BOARDS.items():
        table.plant(board, to_win=True)
        for _ in range(fewest - 1):
            one_slide(table, "b")
        need(
            table.board in (moved(goal, 3), moved(goal, 5)),
            "I pressed b, again and again, from this board:{board}",
            "It can be solved in {fewest} moves, but your bot needs more.",
            fewest=fewest,
            board=spell(board, 3),
        )

    def win() -> Table:
        one_slide(table, "b")
        did = say("I pressed b, one move from the goal.")
        table.need_board(did, goal)
        table.need_win(did)
        return table

    return if_wins_work(trial, win)


@check("even")
def even(trial: Trial) -> Table:
    table = start(trial, 2, 4)
    for board in [0, 1, 2, 3, 4, 5, 6, 7], [3, 0, 1, 5, 2, 4, 6, 7]:
        table.plant(board)  # No tile is at home.
        paints = [table.paper.color_at(*table.square(n)[:2]) for n in range(1, 8)]
        need(len({*paints[1::2]}) == 1, "I expected all even tiles to have one color.")
        trial.sign(True)
        same = any(alike(paint, paints[1]) for paint in paints[::2])
        need(not same, "An odd tile has the color of the even ones.")
    return table


@check("at-home")
def at_home(trial: Trial) -> Table:
    table, goal = start(trial, 4, 4, SHUFFLES=1), in_order(16)
    for slides, wanted in ((15, 14, 10, 6), 11), ((15, 11, 12, 15), 12), ((15, 14), 13):
        table.plant(moved(goal, *slides))
        did = say("I laid out a board with {wanted} tiles at home.", wanted=wanted)
        if table.board[-1] == 0:
            did = say("I put {wanted} tiles and the gap at home.", wanted=wanted)
        shown = wanted in table.numbers()
        need(shown, did, "I expected to see {wanted} beside the board.", wanted=wanted)
        trial.sign(True)
    table.slide(14)
    need(14 in table.numbers(), "I slid one more tile home, and expected to see 14.")
    return table


@check("hint-count", touches="moves")
def hint_count(trial: Trial) -> Table:
    table = start(trial, 2, 3)
    trial.sign(trial.edited("hint"))
    for _ in range(2):
        before = table.numbers()
        for count in 1, 2, 3:
            table.press("Hint", "hint")
            grew = table.numbers().count(count) > before.count(count)
            need(grew, "After hint number {n}, I expected to see {n}.", n=count)
        shown = table.numbers()
        table.new_game()
        fresh = table.numbers().count(0) > shown.count(0)
        need(fresh, "I started a new game, and the count did not go back to 0.")
    return table
