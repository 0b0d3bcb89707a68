"""What a pupil is shown of a run that went wrong: its window, and the last moves."""

from itertools import groupby

from turtleclub.advice.problem import Scene
from turtleclub.checker.sight import View
from turtleclub.messages import Message, say
from turtleclub.paper import Paper
from turtleclub.paper.player import Move
from turtleclub.paper.svg import svg

MOST_MOVES, MOST_ITEMS = 12, 2500
TOLD = "told"  # Such a move has its own sentence, which stands for all until the next.
UNSEEN = "unseen"  # After such a call, the window has nothing to do with the fault.
MOVES = {
    "click": "I clicked at x = {0:.0f}, y = {1:.0f}.",
    "press": "I pressed the button {0}.",
    "key": "I pressed the key {0}.",
    "wait": "I waited {0:g} s.",
    "answer": "I answered {0} to a box that said: {1:.100}",
    "close": "I closed the window.",
    "plant": "I laid out a board of my own.",
    "call": "I called your function {0}.",
    UNSEEN: "I called your function {0}.",
}


def sentence(move: Move, paper: Paper) -> Message:
    kind, *details = move
    if kind == "press":
        details = [paper.seen(details[0])]
    if kind == TOLD:
        return say(details[0])
    return say(MOVES[kind], **{str(n): it for n, it in enumerate(details)})


def _can_show(paper: Paper) -> bool:
    if paper.moves and paper.moves[-1][0] == UNSEEN:
        return False
    return bool(paper.desk.canvas) and len(paper.items()) <= MOST_ITEMS


def of(paper: Paper | None) -> Scene | None:
    if not paper or not _can_show(paper):
        return None
    told = [move for move in paper.moves if move[0] == TOLD]
    moves = []
    for kind, group in groupby(told or paper.moves, key=lambda move: move[0]):
        same = list(group)
        if kind == "wait":
            same = [(kind, round(sum(move[1] for move in same), 1))]
        moves += [sentence(move, paper) for move in same if kind != UNSEEN]
    if len(moves) > MOST_MOVES:
        moves[:-MOST_MOVES] = [say("I played for a while. These were my last moves.")]
    return Scene(svg(paper), tuple(moves))


def unreadable(paper: Paper | None) -> Message:
    """Say why words that are in the picture did not count, if there are any."""
    if not paper or not _can_show(paper) or not (piled := View(paper).piled):
        return Message()
    return say(
        'I cannot read "{one:.40}" and "{other:.40}". They are on top of each other.',
        one=piled[-1][0].text,
        other=piled[-1][1].text,
    )
