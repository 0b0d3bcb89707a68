"""Play any turtle program a little, to bring out its errors."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gridkit.grid import BOARD_X
from gridkit.ui.state import state
from turtleclub.advice.problem import Problem
from turtleclub.checker.table import Player, calls
from turtleclub.checker.trial import NotYet, say
from turtleclub.messages import Message, lines
from turtleclub.paper import Paper

SLOW = {"hint", "solve"}  # The bots think for too long on a board of full size.


@contextmanager
def _while(did: Message) -> Iterator[None]:
    """Add to a problem what set it off."""
    try:
        yield
    except Problem as problem:
        problem.message = lines([problem.message, did])
        raise


def everything(paper: Paper) -> None:
    """Click about, press each key and each button, and let some time pass."""
    player, toolbox = Player(paper), state.panel is not None
    with suppress(NotYet):  # There is no panel, or no such button.
        if toolbox:
            player.press("Play" if player.in_menu else "Start", "start")
    middle = BOARD_X if toolbox else 0
    for x, y in (-150, 150), (10, 10), (150, -150), (10, 150), (-150, 10), (-45, -45):
        paper.click(middle + x, y)
    for key in paper.keys() * 2:
        with _while(say("It happened when I pressed the key {key}.", key=key)):
            paper.key(key)
    paper.wait(1.1)
    with suppress(NotYet):
        if toolbox:
            _press_all(player)


def margin(paper: Paper) -> None:
    with _while(say("It happened when I clicked in a corner of the window.")):
        paper.click(paper.size[0] / 2 - 2, paper.size[1] / 2 - 2)


def _press_all(player: Player) -> None:
    player.say_yes()
    for label in [it.label for it in player.buttons() if not calls(it.action) & SLOW]:
        button = player.button(label)
        if button and button.on and "bye" not in calls(button.action):
            with _while(
                say(
                    "It happened when I pressed {label}.",
                    label=player.paper.seen(label),
                )
            ):
                player.press(button)
                if player.asking:
                    player.paper.key("Escape")
