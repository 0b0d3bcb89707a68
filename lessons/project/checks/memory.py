"""The milestones of Memory."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from turtleclub.checker.boards import Cell, changed, place
from turtleclub.checker.driver import Move
from turtleclub.checker.trial import NotYet, check, need

from .play import PATIENCE, Brief, Looks

Pair = tuple[Cell, Cell]


class Memory(Brief):
    COLUMNS = ROWS = 4
    PATIENCE = 0

    def began(self) -> None:
        super().began()
        self.found: set[Cell] = set()
        self.pairs: list[Pair] = []  # Those that are known, but not found yet.

    def up(self) -> set[Cell]:
        """Return the cards that do not show their backs."""
        return changed(self.first, self.looks())

    def need_up(self, *turned: Cell) -> None:
        up, wanted = self.up(), self.found | {*turned}
        for cell in sorted(up ^ wanted):
            need(
                False,
                "The card in column {x}, row {y} is face down, but should not be."
                if cell in wanted
                else "The card in column {x}, row {y} should be face down, but is not.",
                **place(cell),
            )

    def touch(self, cell: Cell) -> None:
        self.tell("I clicked the card in column {x}, row {y}.", **place(cell))
        self.click(cell)

    def turn(self, cell: Cell) -> Looks:
        """Click a card, and return the board at a moment when its face shows."""
        desk, glimpses = self.paper.desk, []
        sleep, back = desk.sleep, self.first[cell].face

        def look_first(seconds: float) -> None:
            glimpses.append((seconds, self.looks()))
            sleep(seconds)

        # The card may show only while the game sleeps, and be back when it wakes.
        desk.sleep = look_first
        try:
            # A first click may do no more than turn the last two cards back.
            for _ in range(2 if len(self.up() - self.found) > 1 else 1):
                self.touch(cell)
                self.soon(lambda: glimpses or self.looks()[cell].face != back)
                self.wait(0.15)
                glimpses.append((0.15, self.looks()))
                if seen := [it for it in glimpses if it[1][cell].face != back]:
                    return max(reversed(seen), key=lambda it: it[0])[1]
                glimpses.clear()
        finally:
            desk.sleep = sleep
        need(False, "I never saw its face.")
        return {}

    def learn(self) -> None:
        """Look at every card. Note the pairs, and those that have turned up."""
        if self.found or self.pairs:
            return
        cells, faces = list(self.board), defaultdict(list)
        for one, other in zip(cells[::2], cells[1::2], strict=True):
            face, both = self.turn(one)[one].face, self.turn(other)
            self.wait(PATIENCE)
            # A pair may get a new look at once, such as a green one.
            second = face if both[one].face == both[other].face else both[other].face
            faces[face].append(one)
            faces[second].append(other)
            self.found |= {one, other} if face == second else set()
        self.trial.sign(type(self) is Pairs and len(faces) > 1)
        for cards in faces.values():
            need(
                len(cards) == 2,
                "I have looked at every card. Each face must be there exactly twice.",
                "The face in column {x}, row {y} is on {count} of the cards.",
                count=len(cards),
                **place(cards[0]),
            )
        self.pairs = [(a, b) for a, b in faces.values() if a not in self.found]
        need(len(self.pairs) > 3, "The pairs lie side by side. Shuffle the cards.")

    def hidden(self, pair: Pair) -> Pair:
        """Put a hidden card first. One that waits to turn back may ignore a click."""
        return (pair[1], pair[0]) if pair[0] in self.up() else pair

    def first_card(self, cell: Cell) -> None:
        self.turn(cell)
        self.need_up(cell)

    def match(self) -> None:
        if self.pairs:
            one, other = self.hidden(self.pairs.pop())
            self.first_card(one)
            self.touch(other)
            self.wait(PATIENCE)
            self.found |= {one, other}
            self.over = not self.pairs
            if not self.over:
                self.need_up()

    def miss(self, hasty: bool = False) -> None:
        """Turn two cards that differ. A hasty player clicks a third one at once."""
        if len(self.pairs) < 3:
            return
        one = self.hidden(self.pairs[0])[0]
        (other, _), (third, fourth) = self.pairs[-2:]
        self.first_card(one)
        self.turn(other)
        if hasty:
            self.tell(
                "I turned two cards that differ, and clicked a third one at once."
            )
            self.click(third)
        self.wait(3.3)
        if hasty and third in self.up():  # The game may ignore so early a click.
            self.need_up(third)
            self.touch(fourth)
            self.wait(PATIENCE)
            self.found |= {*self.pairs.pop()}


@check("memory")
class Card(Memory):
    ROUNDS = [{"cell": cell} for cell in [(3, 0), (0, 3), (2, 1), (0, 0), (3, 3)]]

    def plan(self) -> Iterator[Move]:
        yield from [("beside",), ("first_card", self.round["cell"])]


@check("memory-pairs")
class Pairs(Memory):
    def plan(self) -> Iterator[Move]:
        yield ("learn",)
        deals = [self.pairs]
        for button in None, *{"New game"} & {*self.labels()}:
            yield from [("deal", button), ("learn",)]
            need(self.pairs not in deals, "The pairs lay in the same places as before.")
            deals.append(self.pairs)

    def deal(self, button: str | None) -> None:
        self.game += 1
        if button:
            self.tell("I pressed {label}.", label=button)
            self.push(button)
            self.wait(PATIENCE)
            self.need_fresh()
            self.began()
        else:
            self.paper = self.trial.start(seed=self.game)
            self.enter()
            self.tell("I ran your game again.")


@check("memory-turns")
class Turns(Memory):
    def plan(self) -> Iterator[Move]:
        yield ("learn",)
        self.trial.sign(len(self.up()) < len(self.board))
        yield from [("miss",), ("match",), ("old",), ("miss",), ("twice",)]
        yield from [("miss", True), ("old",), ("match",), ("miss",), ("match",)]

    def old(self) -> None:
        if self.found and self.pairs:
            self.tell("I clicked a card that was found.")
            self.click(min(self.found))
            self.wait(PATIENCE)
            self.then("I had clicked a card that was found.", self.match)

    def twice(self) -> None:
        if len(self.pairs) > 2:
            one, other = self.hidden(self.pairs[0])[0], self.pairs[1][0]
            self.first_card(one)
            self.touch(one)
            self.wait(PATIENCE)
            if one not in self.up():  # A second click may take the card back.
                self.turn(one)
            self.turn(other)
            self.wait(PATIENCE)
            self.then("I had clicked one card twice.", self.match)

    def then(self, sentence: str, move: Callable[[], None]) -> None:
        try:
            move()
        except NotYet as reason:
            need(False, reason.message, sentence)


@check("memory-win")
class Win(Memory):
    def ending(self) -> str:
        return self.view.line_with(r"\byou (win|found them all)\b")

    def plan(self) -> Iterator[Move]:
        for _ in range(2):
            yield from [("learn",), *[("match",)] * 8, ("again",)]
        yield from [("learn",), ("match",), ("leave",), ("learn",)]
        yield from [("match",)] * 8

    def leave(self) -> None:
        """A timer that was to turn two cards back outlives its game."""
        if len(self.pairs) > 1:
            self.turn(self.pairs[0][0])
            self.touch(self.pairs[1][0])
            self.give_up()
            self.wait(PATIENCE)

    def gave_up(self) -> None:
        if len(self.up()) < len(self.board):  # A game may first show all its cards.
            self.need_fresh()

    def look(self) -> None:
        self.trial.sign(self.ending())
        if self.over:
            need(
                self.ending(),
                "I found all the pairs, and looked for the words: You win!",
            )
        else:
            early = 'The window says "{words}", but some pairs are still hidden.'
            need(not self.ending(), early, words=self.ending())

    def need_fresh(self) -> None:
        self.found = set()
        self.need_up()
