"""Snake, and what only its lesson promises."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import periods
from support.playing import start, state
from turtleclub import course

STEPS = course.steps("snake")
ARROWS = ["Up", "Left", "Down", "Right"]
ACTS = st.lists(st.sampled_from([*ARROWS, *ARROWS, "wait", "space"]), max_size=60)


def plain(code):
    """Return a program without its notes on types and its docstrings."""
    tree = ast.parse(course.LINE.sub("", code))
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
        for note in "annotation", "returns":
            if hasattr(node, note):
                setattr(node, note, None)
    return ast.unparse(tree)


def test_the_steps_build_the_shipped_script_and_ask_for_no_types():
    built = course.finished_code(STEPS[-1])
    assert plain(built) == plain(course.script("snake"))
    assert "->" not in built and "gridkit" not in built


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_the_file_only_grows(step):
    assert periods.changes(course.start_code(step), course.finished_code(step))[0] == []


@given(ACTS, st.integers(1, 3))
def test_any_play_keeps_the_rules(acts, cells):
    paper = start("snake", CELLS=cells)
    game, edge = state(paper), cells * 20
    for act in acts:
        was_over, head, neck = "Space" in paper.text, game.head, game.body[-1:]
        paper.wait(0.2) if act == "wait" else paper.key(act)
        assert f"Score: {len(game.body)} " in paper.text
        assert game.food not in [game.head, *game.body]
        assert all(-edge <= part < edge for part in game.food)
        if act == "space":
            assert (tuple(game.head), game.body) == ((0, 0), [])
        elif was_over:
            assert game.head == head
        else:
            assert game.head not in neck and abs(game.head - head) in (0, 20)
        inside = all(-edge <= part < edge for part in game.head)
        goes_on = inside and game.head not in game.body and len(game.body) < 2 * cells
        assert ("Space" not in paper.text) == goes_on
