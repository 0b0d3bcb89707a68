"""The milestones of Memory."""

from collections import defaultdict

from turtleclub.checker.trial import NotYet, Said, Trial, check, need, say

from .lattice import Cell
from .looks import Look, Looks, changed
from .play import MOMENT, PATIENCE, BoardPlayer, place

CLICKED = "I clicked the card in column {x}, row {y}."
Pair = tuple[Cell, Cell]


class Memory(BoardPlayer):
    COLUMNS = ROWS = 4

    def start(self, seed: int = 1) -> None:
        super().start(seed)
        self.found: set[Cell] = set()

    def up(self) -> set[Cell]:
        """Return the cards that do not show their backs."""
        return changed(self.first, self.looks())

    def turn(self, cell: Cell) -> Looks:
        """Click a card, and return the board at a moment when its face shows."""
        desk, glimpses = self.paper.desk, []
        sleep = desk.sleep

        def look_first(seconds: float) -> None:
            glimpses.append((seconds, self.looks()))
            sleep(seconds)

        # The card may show only while the game sleeps, and be back when it wakes.
        desk.sleep = look_first
        try:
            # A first click may do no more than turn the last two cards back.
            for _ in range(2 if len(self.up() - self.found) > 1 else 1):
                self.click(cell)
                self.until(lambda now: glimpses or now[cell] != self.first[cell])
                self.wait(0.15)
                glimpses.append((0.15, self.looks()))
                if seen := [it for it in glimpses if it[1][cell] != self.first[cell]]:
                    return max(reversed(seen), key=lambda it: it[0])[1]
                glimpses.clear()
        finally:
            desk.sleep = sleep
        raise NotYet(CLICKED, "I never saw its face.", **place(cell))

    def turn_two(self, one: Cell, other: Cell) -> tuple[Look, Look]:
        face = self.turn(one)[one]
        both = self.turn(other)
        self.wait(PATIENCE)
        # A pair may get a new look at once, such as a green one.
        return face, face if both[one] == both[other] else both[other]

    def pairs(self, sign: bool = False) -> list[Pair]:
        """Look at every card. Return the pairs, and note those that turned up."""
        cells, faces = list(self.board), defaultdict(list)
        for one, other in zip(cells[::2], cells[1::2], strict=True):
            face, second = self.turn_two(one, other)
            faces[face].append(one)
            faces[second].append(other)
            self.found |= {one, other} if face == second else set()
        self.trial.sign(sign and len(faces) > 1)
        for cards in faces.values():
            need(
                len(cards) == 2,
                "I looked at every card. Each face must be there exactly twice.",
                "The face in column {x}, row {y} is on {count} of the cards.",
                count=len(cards),
                **place(cards[0]),
            )
        return [(one, other) for one, other in faces.values()]

    def hidden_pairs(self) -> list[Pair]:
        pairs = [pair for pair in self.pairs() if pair[0] not in self.found]
        need(len(pairs) > 3, "The pairs lie side by side. Shuffle the cards.")
        return pairs

    def expect_up(self, did: Said, *turned: Cell) -> None:
        up, wanted = self.up(), self.found | {*turned}
        for cell in sorted(up ^ wanted):
            stays = "The card in column {x}, row {y} should be face down, but is not."
            need(cell in wanted, did, stays, **place(cell))
            hides = "The card in column {x}, row {y} is face down, but should not be."
            need(False, did, hides, **place(cell))

    def match(self, pair: Pair, did: Said) -> None:
        try:
            self.turn_two(*pair)
        except NotYet as reason:
            raise NotYet(did, reason.message) from None
        self.found |= {*pair}
        self.expect_up(did)

    def win(self) -> set[str]:
        *pairs, (one, other) = self.hidden_pairs()
        for pair in pairs:
            self.turn_two(*pair)
        self.turn(one)
        self.click(other)
        return self.ending(say("I found all the pairs."))


@check("memory")
def card(trial: Trial) -> None:
    game = Memory(trial)
    game.click_beside()
    for cell in (3, 0), (0, 3), (2, 1):
        game.start()
        game.turn(cell)
        game.expect_up(say(CLICKED, **place(cell)), cell)


@check("memory-pairs")
def pairs(trial: Trial) -> None:
    deals = [Memory(trial, seed).pairs(sign=True) for seed in (1, 2)]
    same = "I started your game twice. The pairs lay in the same places both times."
    need(deals[0] != deals[1], same)


@check("memory-turns")
def turns(trial: Trial) -> None:
    game = Memory(trial)
    a, b, c, d = game.hidden_pairs()[:4]
    trial.sign(len(game.up()) < len(game.board))
    game.turn_two(b[0], c[0])
    did = say("I turned two cards that differ, and waited. Then I turned a third.")
    game.turn(a[0])
    game.expect_up(did, a[0])
    game.turn(a[1])
    game.wait(PATIENCE)
    game.found |= {*a}
    game.expect_up(say("I turned the two cards of a pair, and waited."))

    game.click(a[0])
    game.wait(PATIENCE)
    game.match(b, say("I clicked a card that was found. Then I turned another pair."))

    game.turn(c[0])
    game.click(c[0])
    game.wait(PATIENCE)
    if c[0] not in game.up():  # A second click may take the card back.
        game.turn(c[0])
    game.turn(d[0])
    game.wait(PATIENCE)
    game.turn(d[1])
    game.expect_up(say("I clicked one card twice. Then I played on."), d[1])

    game.turn(c[0])
    game.click(d[0])
    game.wait(PATIENCE + MOMENT)
    if d[0] not in game.up():  # The game may ignore a click that comes too soon.
        game.turn(d[0])
    did = say("I turned two cards that differ, and clicked a third one at once.")
    game.expect_up(did, d[0])


@check("memory-win")
def win(trial: Trial) -> None:
    game = Memory(trial)

    def fresh() -> None:
        trial.sign(True)  # The game has an ending.
        game.found = set()
        game.expect_up(say("I looked at the cards."))
        pair = game.hidden_pairs()[0]
        game.match(pair, say("I turned the two cards of a pair, and waited."))

    game.start_again(game.win, fresh)
    # A timer that was to turn two cards back outlives its game. It must not go wrong.
    for label in game.labels():
        game = Memory(trial)
        one, other = game.hidden_pairs()[:2]
        game.turn(one[0])
        game.click(other[0])
        if label in game.labels():
            game.push(label)
            game.wait(PATIENCE)
