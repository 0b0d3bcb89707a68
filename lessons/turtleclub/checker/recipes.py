"""Check an exercise by a few plain lines. docs/own-course.md lists their words."""

import ast
import re
from collections.abc import Callable
from functools import partial

from turtleclub import course
from turtleclub.checker import boards, trial
from turtleclub.checker.sight import alike
from turtleclub.checker.table import Table
from turtleclub.checker.trial import Check, Trial, need
from turtleclub.checker.words import spellings
from turtleclub.course import Task
from turtleclub.messages import tr
from turtleclub.paper import events
from turtleclub.paper.tk_names import TclError, hex_color

Line = Callable[[Table, Trial], object]
WORDS = "set, press, click, move, end, new game, wait or expect"


def check_for(task: Task) -> Check:
    """Return any task's check, or raise a Fault."""
    if not task.recipe:
        return trial.check_for(task)
    settings: dict[str, object] = {}
    lines: list[Line] = []
    texts = [it.strip() for it in re.split(r"\n|,? and (?=expect )", task.recipe)]
    for text in filter(None, texts):
        try:
            if found := re.fullmatch(r"set (\w+) *= *(.+)", text):
                if found[1] not in trial.defaults(task.game):
                    raise ValueError(
                        tr("This game has no setting {name}", name=found[1])
                    )
                settings[found[1]] = ast.literal_eval(found[2])
            else:
                lines.append(_line(text))
        except (ValueError, SyntaxError, TclError) as error:
            raise task.section.fault(
                tr("I cannot read {text!r}: {error}.", text=text, error=error)
            ) from None
    if not any(text.lower().startswith("expect ") for text in texts):
        raise task.section.fault(tr("This exercise's check has no line with expect."))
    return Check(partial(_play, task.game, settings, lines), "")


def _play(
    game: str, settings: dict[str, object], lines: list[Line], run: Trial
) -> Table:
    kind: type[Table] = trial.checks_module(game, "play").Table
    table = kind(run.start(run.own_settings, 1, **settings))
    table.new_game()
    for line in lines:
        line(table, run)
    return table


def _line(text: str) -> Line:
    word, _, rest = text.partition(" ")
    word, rest = word.lower(), rest.strip()
    if word == "press" and rest:
        return partial(_press, rest)
    if word == "click":
        column, row = map(int, rest.replace(",", " ").split())
        return partial(_click, (column, row))
    if word == "wait":
        seconds = min(float(rest), 600)
        return lambda table, _: table.paper.wait(seconds)
    if word == "expect" and rest:
        wanted = not rest.startswith("no ")
        rest = rest.removeprefix("no ")
        if rest.startswith("color "):
            name = rest.removeprefix("color ")
            return partial(_expect_color, name, hex_color(name), wanted)
        return partial(_expect, rest.strip('"'), wanted)
    plain: dict[str, Line] = {
        "move": lambda table, _: table.move(not table.MOUSE),
        "end": lambda table, _: table.endings()[-1](),
        "new game": lambda table, _: table.new_game(),
    }
    if text.lower() not in plain:
        raise ValueError(tr("a line starts with {words}", words=WORDS))
    return plain[text.lower()]


def _press(name: str, table: Table, run: Trial) -> None:
    """A button comes before a key of the same name."""
    has_buttons = "gridkit" in run.source
    is_bound = name in {*table.paper.keys()}
    is_button = has_buttons and table.button(name)
    run.sign((is_button or is_bound) and f'"{name}"' not in course.script(run.game))
    if is_button or (has_buttons and not (is_bound or events.keysym(name))):
        table.press(name)
    elif len(name) == 1:
        table.key(name)
    else:
        table.paper.key(name)


def _click(cell: boards.Cell, table: Table, run: Trial) -> None:
    grid = getattr(table, "grid", None)
    square = boards.of_grid(grid).get(cell) if grid else None
    need(square, "I found no column {x}, row {y} to click.", **boards.place(cell))
    assert square
    table.paper.click(square.x, square.y)


def _expect(words: str, wanted: bool, table: Table, run: Trial) -> None:
    """ "Moves: 1" is not in "Moves: 10"."""
    pattern = r"\s*".join(map(re.escape, words.split()))
    pattern = rf"(?<![A-Za-z0-9]){pattern}(?![A-Za-z0-9])"

    def is_shown() -> bool:
        texts = spellings("\n".join(table.view.texts()))
        return any(re.search(pattern, text, re.IGNORECASE) for text in texts)

    is_so = table.soon(lambda: is_shown() == wanted, 1)
    shown = [
        table.paper.seen(line.text) for line in table.lines() if len(line.text) > 2
    ]
    need(
        is_so,
        'I expected to read "{words}".' if wanted else 'I can still read "{words}".',
        'The window says "{shown:.200}".',
        words=table.paper.seen(words),
        shown=" | ".join(shown),
    )


def _expect_color(
    name: str, color: str, wanted: bool, table: Table, run: Trial
) -> None:
    view = table.view
    near = [
        it for it in view.items if any(alike(color, c) for c in boards.colors([it]))
    ]
    need(
        (alike(color, view.background) or any(map(view.shows, near))) == wanted,
        "I expected to see {color}." if wanted else "I can still see {color}.",
        color=name,
    )
