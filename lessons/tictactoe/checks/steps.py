"""One check for each step of the small game. The later steps are in upgrades.py."""

from freegames import vector

from turtleclub.checker.sight import Square, View, alike
from turtleclub.checker.trial import Said, Trial, check, need, say

from . import ink, upgrades, words
from .play import DRAW, FIRST_WINS, LAST_MOVE_WINS, SECOND_WINS

for number, upgrade in enumerate(upgrades.CHECKS, 9):
    check(f"step{number}")(upgrade)
RAN = "I ran your file."


class Build(ink.Cells):
    """A run of the small game, on a board in the center of the window."""

    def __init__(self, trial: Trial, size: int = 3) -> None:
        self.paper, self.size = trial.start(SIZE=size), size
        self.cell = self.paper.names.get("CELL", 100)
        self.half = size * self.cell / 2
        self._window = self.paper.size
        self.see_empty()

    @property
    def squares(self) -> list[Square]:
        steps = [(n + 0.5) * self.cell - self.half for n in range(self.size)]
        return [Square(x, -y, self.cell) for y in steps for x in steps]

    @property
    def board(self) -> dict[vector, str]:
        board = getattr(self.paper.names.get("game"), "board", None)
        wanted = "I looked for a dictionary called game.board, and found none."
        need(isinstance(board, dict), wanted)
        assert isinstance(board, dict)
        return board

    def click(self, *numbers: int) -> None:
        super().click(*numbers)
        zero = 'I made a move for O, and saw a zero. Change "0" into the letter "O".'
        need("0" not in self.board.values(), zero)

    def show(self, sketch: str) -> None:
        """Put these marks in the pupil's dictionary, and draw it."""
        self.board.clear()
        self.board.update(ink.marks_in(sketch))
        self.paper.moves.append(("plant",))
        draw = self.paper.names.get("draw")
        need(callable(draw), "I looked for a function called draw, and found none.")
        with self.paper.acting():
            self.paper.names["draw"]()
        if not sketch:
            self.see_empty()

    def need_grid(self, did: Said) -> None:
        paper = self.paper
        none = "I saw no lines. Does your file call draw()? Do that above done()."
        need(paper.items("line"), did, none)
        edges = [n * self.cell - self.half for n in range(1, self.size)]
        ends = [self.cell / 4 - self.half, self.half - self.cell / 4]
        spots = [[(edge, end) for end in ends] for edge in edges]
        spots += [[(end, edge) for end in ends] for edge in edges]
        drawn = sum(
            not any(alike(paper.color_at(*spot), paper.background) for spot in line)
            for line in spots
        )
        counted = "I expected {wanted} grid lines, but saw {drawn} in the right place."
        update = "End draw() with turtle.update(), outside every loop."
        more = [update] if drawn == len(spots) - 1 else []
        need(drawn == len(spots), did, counted, *more, wanted=len(spots), drawn=drawn)
        fits = min(paper.size) >= 2 * self.half
        need(fits, did, "The window is too small for the board.")
        same = paper.size == self._window
        need(same, did, "The window changed its size. Call turtle.setup() only once.")

    def need_board(self, did: Said, numbers: list[int]) -> None:
        self.need_marks(did, numbers)
        self.need_neat(did)
        self.need_grid(did)

    @property
    def words(self) -> str:
        """The text that can be read, and is not on the board."""
        view, board = View(self.paper), Square(0, 0, 2 * self.half)
        texts = [it for it in view.items if it.kind == "text" and view.shows(it)]
        return " ".join(it.text for it in texts if not ink.holds(board, it))

    def play(self, moves: list[int], did: Said, winner: str) -> str:
        """Play a game to its end, clear it with a click, and return its last words."""
        turns = []
        for count, move in enumerate(moves):
            turns.append(self.words)
            ended = words.winners(turns[-1]) or words.is_draw(turns[-1])
            early = 'The window says "{said}" after only {count} moves.'
            need(not ended, did, early, said=turns[-1], count=count)
            self.click(move)
            need(len(self.board) > count, did, early, said=turns[-1], count=count)
        said = self.words
        need(said, did, "I see no words. Is the window too small for them?")
        right = not words.contradict(said, winner) and said not in turns
        wanted = say("I expected a win for {mark}.", mark=winner)
        told = 'The window says "{said}"'
        need(right, did, wanted if winner else "I expected a draw.", told, said=said)
        self.click(0)
        self.need_marks("I clicked after the game was over.", [])
        return said


@check("step1")
def window(trial: Trial) -> None:
    paper = trial.start()
    need(paper.looping, RAN, "The window does not stay open. End with turtle.done().")
    named = paper.title not in ("", "Python Turtle Graphics")
    need(named, RAN, "I expected a title of your own, such as Tic-tac-toe.")
    need(min(paper.size) >= 300, RAN, "The window is too small for the board.")


@check("step2")
def grid(trial: Trial) -> None:
    game = Build(trial)
    game.need_grid(RAN)
    need(game.paper.looping, RAN, "The window does not stay open.")


def _empty(trial: Trial, mark: str) -> Build:
    """Start the game. Its own marks must show, and go with an empty dictionary."""
    game = Build(trial)
    own, first = dict(game.board), View(game.paper).whole()
    placed = mark in own.values() or "click" in game.paper.names
    need(placed, RAN, "I expected an {mark} in your dictionary.", mark=mark)
    for cell in own:
        outside = "{cell} is not on the board. Columns and rows are 0, 1 or 2."
        need(cell in ink.marks_in("XXX/XXX/XXX"), outside, cell=cell)
    game.show("")
    did = "I emptied your dictionary, and called draw()."
    wiped = not own or View(game.paper).whole() != first
    need(wiped, did, "The window did not change. Does draw() draw each of its marks?")
    game.need_grid(did)
    return game


def _need_whole(game: Build, did: Said, number: int) -> None:
    """A mark may have any shape. But one of two strokes must not be a broken X."""
    items, square = game.ink()[number], game.squares[number]
    points = ink.points(items, square)
    if all(item.kind == "line" for item in items) and len(points) <= 4:
        mirrored = {(-x, y) for x, y in points}
        whole = len(points) > 2 and all(
            any(abs(x - a) + abs(y - b) <= 2 for a, b in mirrored) for x, y in points
        )
        need(whole, did, "The X looks broken. Check each + and - in draw_x().")


@check("step3")
def crosses(trial: Trial) -> None:
    game = _empty(trial, "X")
    game.show(".X./..X/X..")
    did = "I put Xs at vector(1, 0), vector(2, 1) and vector(0, 2)."
    game.need_board(did, [1, 5, 6])
    _need_whole(game, did, 1)


@check("step4")
def rings(trial: Trial) -> None:
    game = _empty(trial, "O")
    game.show("X../O.X/.O.")
    did = "I put two Xs and two Os on the board."
    game.need_board(did, [0, 3, 5, 7])
    _need_whole(game, did, 0)
    need(game.shape(0) != game.shape(7), did, "X and O have the same shape.")
    marks = game.ink()
    cross, ring = (ink.points(marks[n], game.squares[n]) for n in (0, 7))
    need(not (cross < ring or ring < cross), did, "One cell shows both marks.")
    need(
        ink.colors(marks[3]) not in (ink.colors(marks[0]), ink.colors(marks[5])),
        did,
        "X and O have one color. The pen keeps its color, so set one for each mark.",
    )


@check("step5")
def clicks(trial: Trial) -> None:
    game = Build(trial)
    planted = bool(game.board)
    game.need_grid(RAN)
    game.show("")
    clicked = []
    # Clicks near the corners of a cell show up a wrong sum.
    for number, lean in (5, 0), (0, 0.48), (7, -0.48), (2, -0.48), (6, 0.48):
        x, y, size = game.squares[number]
        game.paper.click(x + lean * size, y + lean * size)
        clicked.append(number)
        did = say("I clicked in column {x}, row {y}.", **game.place(number))
        unseen = "The mark is only in the dictionary. End click() with draw()."
        right = vector(number % 3, number // 3) in game.board
        need(not right or game.added(), did, unseen)
        game.need_board(did, clicked)
    need(not planted, RAN, "I saw marks before my first click. Take them out.")


@check("step6")
def turns(trial: Trial) -> None:
    game = Build(trial)
    game.need_grid(RAN)
    said = [game.words]
    for number in 0, 4, 8:
        game.click(number)
        said.append(game.words)
    did = "I clicked three empty cells."
    game.need_board(did, [0, 4, 8])
    swapped = game.shape(0) == game.shape(8) != game.shape(4)
    need(swapped, did, "I expected X, O, X, but saw the same mark twice in a row.")
    for before, after, number in zip(said, said[1:], [0, 4, 8], strict=False):
        need(before != after, did, "I expected the words to say whose turn it is.")
        mark = game.board[vector(number % 3, number // 3)]
        wrong = 'The window said "{said}", but the next mark was {mark}.'
        named = words.names(before)
        need(mark in named or not named, did, wrong, said=before, mark=mark)
    board, far = dict(game.board), game.half + 20
    for x, y in (far, 0), (-far, 0), (0, far), (0, -far):
        game.paper.click(x, y)
        need(game.board == board, "I clicked outside the grid, and it was a move.")
    game.click(0)
    need(game.board == board, "I clicked a cell that was taken, and its mark changed.")


@check("step7")
def winner(trial: Trial) -> None:
    game = Build(trial)
    game.click(0)
    one = game.board.get(vector(0, 0), "X")  # A pupil may let O start.
    two = words.OTHER.get(one, "O")
    game = Build(trial)
    row = "I filled row {number} with {mark}."
    column = "I filled column {number} with {mark}."
    won = game.play(FIRST_WINS, say(row, number=0, mark=one), one)
    lost = game.play(SECOND_WINS, say(row, number=1, mark=two), two)
    same = 'I let each player win once. Both times the window says "{said}"'
    need(won != lost, same, said=won)
    game.play([6, 0, 7, 1, 8], say(row, number=2, mark=one), one)
    for n, other in enumerate([1, 2, 0]):
        moves = [n, other, n + 3, other + 3, n + 6]
        game.play(moves, say(column, number=n, mark=one), one)
    game.play([2, 0, 4, 1, 6], "I filled the diagonal from the top right.", one)
    game.play(LAST_MOVE_WINS, "I filled a diagonal with the very last move.", one)
    did = "I filled the board, with no line."
    need(game.play(DRAW, did, "") not in (won, lost), did, "I expected a draw.")
    game.click(0, 0)
    game.paper.click(game.half + 20, 0)
    did = "I clicked one cell twice, and then outside the grid."
    need(list(game.board.values()) == [one], did, "I expected just one move.")
    game.need_board(did, [0])


@check("step8")
def any_size(trial: Trial) -> None:
    game = Build(trial, 4)
    need("SIZE" in game.paper.names, "I expected a setting called SIZE, but saw none.")
    game.need_grid("I played on 4x4.")
    game.click(15)
    game.need_board("On 4x4, I clicked the bottom right cell.", [15])
    one = game.board[vector(3, 3)]
    game = Build(trial, 4)
    game.play([12, 0, 13, 1, 14, 2, 15], "On 4x4, I filled the bottom row.", one)
    did = "On 4x4, I filled the diagonal from the top right."
    game.play([3, 0, 6, 1, 9, 2, 12], did, one)
    full = [0, 2, 1, 3, 6, 4, 7, 5, 8, 10, 9, 11, 14, 12, 15, 13]
    game.play(full, "On 4x4, I played for a draw.", "")
    game = Build(trial, 5)
    game.need_grid("I played on 5x5.")
    did = "On 5x5, I filled the diagonal from the top right."
    game.play([4, 0, 8, 1, 12, 2, 16, 3, 20], did, one)
    Build(trial).play(DRAW, "On 3x3, I played for a draw.", "")
