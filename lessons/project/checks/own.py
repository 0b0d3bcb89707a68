"""Does a game that the checker has never seen start, answer and survive?"""

from collections.abc import Iterator
from functools import partial

from turtleclub.checker.trial import Trial, check, need
from turtleclub.paper.still import still

from .play import MOMENT, Way
from .stranger import Picture, Stranger

DELAYS = 0, 1.1, 3, 6  # Seconds. Some games show something before they listen.
AT_ONCE = 12  # Clicks. Some games take two for a move.


@check("starts")
def starts(trial: Trial) -> None:
    game = Stranger(trial)

    def shows() -> bool:
        view = game.view
        return any(view.shows(still(it)) for it in game.drawn(without="/"))

    need(game.soon(shows), "The window opened, but I saw nothing drawn in it.")
    need(game.paper.looping, "The window closes at once. End with turtle.done().")
    named = game.paper.title not in ("My game", "Python Turtle Graphics")
    need(named, "Your game starts. Now give its window a title of your own.")


def _film(
    game: Stranger, delay: float, ways: list[Way], deaf: bool
) -> Iterator[Picture]:
    """Start afresh, and yield the picture after each input, and for a while then."""
    game.start(deaf)
    game.wait(delay)
    games = game.games
    waits: list[Way] = [partial(game.wait, MOMENT * n) for n in (1, 1, 3)]
    for way in ways + waits:
        way()
        if game.paper.closed or game.games > games > 0:  # Neither is a move.
            return
        yield game.picture()


@check("answers")
def answers(trial: Trial) -> None:
    game = Stranger(trial)
    for delay in DELAYS if game.is_alive else [0]:
        game.start()
        game.wait(delay)
        if game.paper.closed:
            break
        presses = [*game.presses(holds=False).values(), *game.presses().values()]
        clicks: list[Way] = [partial(game.click, *point) for point in game.points()]
        tries = [[way] for way in presses] + [
            clicks[at : at + AT_ONCE] for at in range(0, len(clicks), AT_ONCE)
        ]
        for ways in tries:
            unheard = list(_film(game, delay, ways, deaf=True))
            heard = _film(game, delay, ways, deaf=False)
            if any(one != other for one, other in zip(heard, unheard, strict=False)):
                return
    need(
        False,
        "I tried each key and each button, and clicked all over the window.",
        "Your game did just the same as when I did nothing.",
    )


@check("margin")
def margin(trial: Trial) -> None:
    game = Stranger(trial)
    points, firsts = game.margin(game.board()), game.points()[:3]

    def closes(first: tuple[float, float] | None, deaf: bool) -> bool:
        game.start(deaf)
        for point in points:
            # Some games look at a click only once another one has picked a piece.
            if first:
                game.click(*first)
            game.paper.click(*point)
        game.wait(MOMENT)
        return game.paper.closed

    for first in None, *firsts:
        if closes(first, deaf=False) and not closes(first, deaf=True):
            closes(first, deaf=False)  # The pupil is shown the newest run.
            need(False, "I clicked in the margin, and the window closed.")
    for play in game.leave_alone, partial(game.play_on, game.moves(), 80):
        game.start()
        play()
        for point in points:
            game.paper.click(*point)
