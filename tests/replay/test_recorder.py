"""What is recorded, and that recording changes nothing."""

import random

import pytest

from support import playing
from support.replays import LEVEL, MORE, Replay, recorded
from turtleclub import course, places
from turtleclub.messages import say
from turtleclub.paper import Paper
from turtleclub.replay import page, recorder

ODD = '''
from __future__ import annotations
import collections, dataclasses, sys, traceback
log = []

class Nosy(list):
    def __getattribute__(self, name):
        log.append(name)
        return super().__getattribute__(name)
    def __iter__(self):
        log.append("iter")
        return super().__iter__()
    def __eq__(self, other):
        log.append("eq")
        return False
    def __repr__(self):
        log.append("repr")
        return "Nosy"
    def __bool__(self):
        log.append("bool")
        return True

@dataclasses.dataclass
class Thing:
    """Its own words."""
    size: int = 1
    def __post_init__(self):
        self.__hidden = self.size
    @property
    def twice(self):
        log.append("twice")
        return self.__hidden * 2

def counting(n):
    """Count."""
    while n:
        got = yield n
        n -= 1
    return "end"

def outer():
    total = 0
    def inner(step=2, *more, **named):
        nonlocal total
        total += step
        return sorted(locals())
    return inner(), total

nosy, thing, numbers = Nosy([1]), Thing(3), counting(3)
table = collections.defaultdict(list)
table["a"].append(next(numbers))
first, *rest = [thing.twice, *numbers, (last := 7)]
if nosy and nosy != 1:
    log.append(f"{thing.size=} {first:>3}")
for number in range(3):
    if number == 1:
        continue
else:
    del number
match rest:
    case [one, *_] if one > 1:
        log.append(one)
try:
    thing.twice = 1
except AttributeError as error:
    log.append(traceback.extract_tb(error.__traceback__)[-1].lineno)
finally:
    log.append((lambda: sorted(table))())
print(log, rest, last, outer(), Thing.__doc__, counting.__doc__, "number" in dir())
'''


def replay_of(code):
    return Replay(page.write(recorded(code), "mine.py"))


def test_an_odd_program_does_just_the_same(capsys):
    Paper().run(ODD, "mine.py")
    plain = capsys.readouterr().out
    assert len(replay_of(ODD).move["steps"]) > 50
    assert capsys.readouterr().out == plain != ""


@pytest.mark.parametrize("game", course.GAMES)
def test_a_game_plays_just_the_same(game):
    def film(equip):
        random.seed(1)
        paper, chance = Paper(), random.Random(2)
        watcher = equip(paper)
        settings = {"SEED": 1, "LANGUAGE": "en", "SIZE": 6} if game != "snake" else {}
        paper.run(course.script(game), places.GAMES / f"{game}.py", settings)
        for label in {"Start", "Play"} & {*paper.texts()}:
            paper.press(label)
        for _ in range(12):
            if watcher:
                watcher.begin(say("A move."), True)
            paper.click(chance.uniform(-390, 90), chance.uniform(-240, 240))
            paper.key(chance.choice(["Up", "Left", "Down", "1", "2", "3"]))
            paper.wait(0.3)
            yield playing.picture(paper), random.getstate()

    plain = [*film(lambda paper: None)]
    assert [*film(recorder.Recorder)] == plain and plain[0] != plain[-1]


def test_each_line_has_what_it_used_changed_and_returned():
    found = replay_of(
        "def twice(n):\n    return n * 2\n"
        "pile = [1]\nfor n in [3, 4]:\n    pile.append(twice(n))\nprint(pile)"
    )
    steps = found.move["steps"]
    loop = ["for n in [3, 4]:", "pile.append(twice(n))", "def twice(n):"]
    loop += ["return n * 2", "pile.append(twice(n))"]
    assert found.lines() == ["pile = [1]", *loop, *loop, "print(pile)"]
    assert found.used(steps[3]) == {"n": "3"}
    assert found.value(steps[4][MORE]["returned"]) == "6"
    assert found.used(steps[5])["twice(n)"] == "6"
    assert found.changed(steps[5]) == {"pile": (["1"], ["1", "6"])}
    assert found.changed(steps[6]) == {"n": ("3", "4")}
    levels = [step[LEVEL] for step in steps]
    assert levels[0] == levels[1] == levels[-1] < levels[2] < levels[3]


def test_only_the_pupils_own_file_shows():
    found = Replay(page.write(recorded(course.script("tiles"), SHUFFLES=2), "a.py"))
    assert [file["name"] for file in found.data["files"]] == ["a.py"]
    own = {
        line.split()[1].partition("(")[0] for line in found.lines() if "def " in line
    }
    assert {name for name, _ in found.move["calls"]} == own | {""}


def test_a_long_move_is_cut_and_the_program_goes_on(capsys):
    found = replay_of("n = 0\nwhile n < 50000:\n    n += 1\nprint(n)")
    assert found.move["cut"] == len(found.move["steps"]) == recorder.MOST_LINES
    assert capsys.readouterr().out == "50000\n"


def test_big_values_are_cut_too():
    code = "a = list(range(5000))\nb = 'x' * 10**6\nfor n in range(5000):\n    a[0] = n"
    text = page.write(recorded(code), "mine.py")
    assert 0 < Replay(text).move["cut"] < 2000 and len(text) < 3_000_000


def test_old_moves_are_forgotten_and_timers_do_not_push_out_the_players():
    watcher = recorded(course.script("snake"))
    for number in range(2 * recorder.MOST_MOVES):
        watcher.begin(say("Key {n}.", n=number), True)
        watcher.paper.key("Up")
    for _ in range(40):
        watcher.begin(say("Time."), False)
        watcher.paper.wait(0.2)
    found = Replay(page.write(watcher, "snake.py"))
    assert len(found.moves) <= recorder.MOST_MOVES and found.data["forgotten"]
    assert found.move["told"] == f"Key {number}."


def test_it_opens_after_a_breakpoint():
    found = replay_of("a = 1\nbreakpoint()\nb = 2\nc = 3")
    assert found.line(found.opening) == "b = 2"
