"""A pupil's term on several computers, held against a plain model of it."""

import base64
import io
import itertools
import os
import shutil
import zipfile
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unittest import mock

from hypothesis import strategies as st

from turtleclub import course
from turtleclub.builders.pack import contents
from turtleclub.checker.isolate import check_file
from turtleclub.course import edits
from turtleclub.work import archive, checking, opening, saving
from turtleclub.work.folder import Folder

GAME, NAME = "tiles.py", "Pupil One"
OWN = ["a.py", "Zoë.py", "notes/best.txt"]
TASKS = [course.find("tiles", "1"), course.find("tiles", "undo")]
SOLVED = [edits.apply(course.script("tiles"), course.solution(task)) for task in TASKS]
DAY = 24 * 3600
KINDS = """
    edit edit edit move move move save open open check stray rename delete clock copy
    unzip kill
"""
NUMBER = st.integers(0, 11)
ACTS = st.lists(
    st.tuples(st.sampled_from(KINDS.split()), NUMBER, NUMBER, st.booleans()),
    min_size=20,
    max_size=40,
)


@cache
def pack():
    """The class pack, without the hundreds of files that play no part here."""
    files = contents.files(answers=False).items()
    return {n: data for n, data in files if n.count("/") == n.startswith("checker/")}


class Killed(BaseException):
    pass


def killing(after):
    """Stop at a write, with nothing tidied up."""
    left = itertools.count(after, -1)

    def guard(real):
        def call(path, *rest, **named):
            if next(left) <= 0:
                if real is REAL[0]:
                    real(path, rest[0][: len(rest[0]) // 2])
                raise Killed
            return real(path, *rest, **named)

        return call

    return mock.patch.multiple(Path, **{real.__name__: guard(real) for real in REAL})


REAL = Path.write_bytes, Path.replace, Path.unlink
_verdicts = {}


def _check(path, name):
    """The last line only tells the versions apart."""
    code = path.read_text("utf-8").rpartition("#")[0]
    if code not in _verdicts:
        _verdicts[code] = check_file(path, name)
    return _verdicts[code]


class Laptop:
    def __init__(self, top):
        self.top, self.ahead = top, 0
        self.unzip()

    def unzip(self):
        for name, data in pack().items():
            (self.top / name).parent.mkdir(parents=True, exist_ok=True)
            (self.top / name).write_bytes(data)
        Folder(self.top).hand_out()

    def texts(self):
        paths = {name: self.top / name for name in [GAME, *OWN]}
        found = {n: it.read_text("utf-8") for n, it in paths.items() if it.exists()}
        return {n: text for n, text in found.items() if text != course.script("tiles")}

    def write(self, name, text):
        (path := self.top / name).parent.mkdir(exist_ok=True)
        # This is IDLE on Windows.
        path.write_text(text, "utf-8", newline="\r\n" if name.endswith(".py") else "\n")
        os.utime(path, (path.stat().st_mtime + self.ahead,) * 2)

    def rename(self, name, other):
        (self.top / name).rename(self.top / other)

    def delete(self, name):
        (self.top / name).unlink()

    def set_clock(self, ahead):
        self.ahead = ahead

    def check(self):
        with mock.patch.object(checking, "check_file", _check):
            checking.check(Folder(self.top), self.top / GAME)

    def ticks(self):
        return set(Folder(self.top).record.ticks)

    def save(self):
        said = io.StringIO()
        with redirect_stdout(said), mock.patch.object(checking, "check_file", _check):
            assert saving.save(self.top, NAME) == 0
        return Path(said.getvalue().splitlines()[-1]).read_bytes()

    def open(self, data, keep_here):
        (path := self.top.with_name("stick.zip")).write_bytes(data)
        asked = []

        def which(clash):
            asked.append(clash.path)
            return "here" if keep_here else "there"

        answers = {"which": which, "is_yours": lambda *_: "yes"}
        with mock.patch.multiple(opening.asking, **answers), redirect_stdout(None):
            opening.open_zip(path, self.top)
        return asked

    def in_reach(self):
        found = []
        for path in self.top.rglob("[!.]*.*"):
            if path.parent.name in ("checker", "ticks"):
                continue
            if path.suffix == ".zip":
                found += map(zipfile.ZipFile(path).read, archive_names(path))
            else:
                found.append(path.read_bytes())
        return {data.decode(errors="replace").replace("\r\n", "\n") for data in found}


def archive_names(path):
    return [file.path for file in archive.read(path).files.values()]


class Browser:
    def __init__(self, computer):
        self.computer, self.downloads = computer.wipe(), set()

    def texts(self):
        files = {n: base64.b64decode(it).decode() for n, it in self.computer.files()}
        return files | dict(self.computer.texts())

    def write(self, name, text):
        if name.endswith(".py"):
            self.computer.go("tiles" if name == GAME else f"files/{name}")
            self.computer.type(text)
        else:
            self.computer.putFile(name, base64.b64encode(text.encode()).decode())

    def rename(self, name, other):
        self.computer.rename(name, other)

    def delete(self, name):
        self.computer.remove(name)

    def set_clock(self, ahead):
        self.computer.setClock(ahead * 1000)

    def check(self):
        self.computer.go("tiles")
        self.computer.check()

    def ticks(self):
        return set(self.computer.marks())

    def save(self):
        self.downloads |= set(self.texts().values())
        return self.computer.save_zip(NAME)

    def open(self, data, keep_here):
        asked = self.computer.open_zip(data, "here" if keep_here else "there")["asked"]
        self.computer.start()
        return asked

    def in_reach(self):
        earlier = {text for _, text in self.computer.earlier()}
        return earlier | set(self.texts().values()) | self.downloads


@dataclass(frozen=True)
class Version:
    text: str | None = None  # None if the file is not there.
    past: frozenset = frozenset()  # Each change that has led here: a number, a text.

    def has_had(self, other):
        return other.text in {text for _, text in self.past}


class Term:
    def __init__(self, places):
        self.places, self.zips, self.count = places, [], itertools.count()
        self.versions = {place: {} for place in places}
        self.safe = {place: set() for place in places}  # What must stay in reach.
        self.writes_left = None

    def play(self, acts):
        for kind, first, second, flag in acts:
            place = self.places[first % len(self.places)]
            getattr(self, kind)(place, second, flag)
            assert self.safe[place] <= place.in_reach()
        return self.end()

    def end(self):
        """Carry the work round twice. Return the last zip, and the ticks."""
        self.edit(self.places[0], 0, True)
        earned = set().union(*[place.ticks() for place in self.places])
        for place in self.places * 2:
            self.move(place, self.places.index(place) + 1, False)
        for place in self.places:
            assert place.ticks() == self.places[0].ticks() >= earned
            assert place.texts() == self.places[0].texts()
            assert self.safe[place] <= place.in_reach()
        return self.zips[-1][0], self.places[0].ticks()

    def edit(self, place, number, flag):
        name = [*OWN, GAME][number % 4]
        start = SOLVED[flag] if name == GAME else ""
        place.write(name, f"{start}# {next(self.count)}\n")

    def stray(self, place, *_):
        for name, text in place.texts().items():
            place.write(name, f"{text}x")
            place.write(name, text)

    def rename(self, place, _, flag):
        old, new = OWN[flag], OWN[not flag]
        if old in place.texts() and new not in place.texts():
            place.rename(old, new)

    def delete(self, place, number, _):
        if OWN[number % 3] in place.texts():
            place.delete(OWN[number % 3])

    def clock(self, place, number, _):
        place.set_clock((number - 6) * 30 * DAY)

    def check(self, place, *_):
        if text := place.texts().get(GAME):
            before = place.ticks()
            place.check()
            done = {it.key for it in TASKS if text.startswith(SOLVED[TASKS.index(it)])}
            assert place.ticks() == before | done

    def copy(self, place, *_):
        """A folder is copied in place of the other, with new times on its files."""
        laptops = [each for each in self.places if isinstance(each, Laptop)]
        if place in laptops:
            other = laptops[laptops.index(place) - 1]
            shutil.rmtree(other.top)
            shutil.copytree(place.top, other.top, copy_function=shutil.copyfile)
            self.versions[other] = dict(self.versions[place])
            self.safe[other] = set(self.safe[place])

    def unzip(self, place, *_):
        if isinstance(place, Laptop):
            before = place.texts(), place.ticks()
            place.unzip()
            assert (place.texts(), place.ticks()) == before

    def kill(self, _, number, __):
        self.writes_left = number

    def _stamp(self, place):
        texts, versions = place.texts(), self.versions[place]
        for name in {*texts, *versions}:
            old, text = versions.get(name, Version()), texts.get(name)
            if text != old.text:
                versions[name] = Version(text, old.past | {(next(self.count), text)})
        return versions

    def _interrupted(self, place, action):
        """If a kill is due, it comes during this. The pupil then does it again."""
        if self.writes_left is not None and isinstance(place, Laptop):
            with suppress(Killed), killing(self.writes_left):
                action()
            self.writes_left = None
            assert self.safe[place] <= place.in_reach()
            return True
        return False

    def save(self, place, *_):
        if not place.texts() and not place.ticks():
            return False
        self._interrupted(place, place.save)
        data = place.save()
        self.safe[place] |= set(place.texts().values())
        self.zips.append((data, dict(self._stamp(place)), place.ticks()))
        return True

    def move(self, place, number, flag):
        if self.save(place):
            self.open(self.places[number % len(self.places)], -1, flag)

    def open(self, place, number, keep_here):
        if not self.zips:
            return
        data, theirs, ticks = self.zips[number % len(self.zips)]
        ours, ticks = self._stamp(place), ticks | place.ticks()
        before = set(place.texts().values())
        killed = self._interrupted(place, lambda: place.open(data, keep_here))
        asked, now = place.open(data, keep_here), place.texts()
        self.safe[place] |= before - set(now.values())
        assert place.ticks() == ticks
        for name in {*ours, *theirs}:
            here, there = ours.get(name, Version()), theirs.get(name, Version())
            text, past = now.get(name), here.past | there.past
            if there.past <= here.past:
                assert (text, name in asked) == (here.text, False), name
            elif here.past <= there.past:
                assert (text, name in asked) == (there.text, False), name
            else:
                winner, loser = (here, there) if text == here.text else (there, here)
                assert text == winner.text
                if name in asked:
                    assert (winner is here) == keep_here
                    self.safe[place] |= {loser.text} - {None}
                else:
                    assert winner.has_had(loser) or killed, name
                past |= {(next(self.count), text)}
            ours[name] = Version(text, past)
