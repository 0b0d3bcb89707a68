"""Give each hand-in to a pupil. What nobody has told us stays a doubt."""

import os
import re
import shlex
import subprocess
import unicodedata
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from turtleclub.messages import joined, tr
from turtleclub.report import class_list, file_names, gathering
from turtleclub.report.class_list import Listed, is_part, words
from turtleclub.report.gathering import Gatherer, Item, Told
from turtleclub.report.results import Doubt
from turtleclub.report.safe_text import clean, fold
from turtleclub.report.tree import Node

GARBLED = re.compile(
    "[\u2500-\u259f]"
)  # What a zip's default code page makes of others.
NAMESAKES = (
    "Another zip has this name, but no work in common. "
    "If both are this pupil's, give --class-list, and they get one row."
)


@dataclass
class Pupil:
    name: str
    detail: str = ""  # What tells them from a namesake.
    paths: list[str] = field(default_factory=list)
    files: list[Node] = field(default_factory=list)  # As if in one folder.
    notes: list[str] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)  # Of their zips.

    def take(self, item: Item) -> None:
        self.paths.append(item.path)
        node = item.node
        if node.listing and not self.files:
            node = replace(node, name="")
        elif node.holds_files and node.name in [each.name for each in self.files]:
            # Each week's zip has the same name, but their files must not mix.
            node = replace(node, name=f"{len(self.files) + 1} {node.name}")
        self.files.append(node)
        self.ids |= _ids(item)


def _ids(item: Item) -> set[str]:
    return {each for _, ids in item.inside.signed for each in ids}


def _signed(item: Item) -> str:
    return item.inside.signed[0][0] if item.inside.signed else ""


def read(top: Node, opened: ExitStack, told: Told) -> tuple[list[Pupil], list[Doubt]]:
    listed = class_list.read(told.class_list) if told.class_list else []
    items = list(Gatherer(opened, told, listed).top(top))
    roster = _Listed(listed) if listed else _Unlisted(items)
    for item in sorted(items, key=lambda it: not it.inside.signed):
        if item.own_row:
            title = _signed(item) or file_names.stem(item.path.rpartition("/")[2])
            roster.row(title, item.path).take(item)
        else:
            roster.place(item)
    pupils = list(roster.pupils.values())
    namesakes = defaultdict(list)
    for pupil in pupils:
        pupil.name = clean(pupil.name).strip() or tr("(no name)")
        namesakes[fold(pupil.name)].append(pupil)
        if GARBLED.search(pupil.name):
            pupil.notes.append(
                tr("The zip has spoilt this name. Unzip it, and try again.")
            )
    for same in [same for same in namesakes.values() if same[1:]]:
        for pupil in same:
            pupil.name += f" ({clean(pupil.detail or [*pupil.paths, '?'][0])})"
    return pupils if listed else sorted(pupils, key=_order), roster.doubts


def _order(pupil: Pupil) -> str:
    """Sort Émile beside Emil, and PC 9 before PC 10."""
    plain = re.sub(
        "[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(pupil.name))
    )
    return re.sub(r"\d+", lambda number: number[0].zfill(12), plain)


def _flag(name: str, path: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"--{name}={join([clean(path)])}"


class _Roster:
    def __init__(self) -> None:
        self.pupils: dict[object, Pupil] = {}
        self.doubts: list[Doubt] = []

    def row(self, name: str, detail: str = "") -> Pupil:
        return self.pupils.setdefault((fold(name), detail), Pupil(name, detail))

    def doubt(self, item: Item, why: str, way: str) -> None:
        if gathering.is_work(item.node):
            flag = _flag("pupil", item.path)
            way = joined(
                way, tr("Or, to give it a row of its own, add {flag}", flag=flag)
            )
            self.doubts.append(Doubt(clean(item.path), clean(why), way))

    def sent_for(self, sender: Pupil, owner: Pupil) -> None:
        one, other = clean(sender.name), clean(owner.name)
        sender.notes.append(
            tr(
                "{one} handed in a zip with the name {other} in it.",
                one=one,
                other=other,
            )
        )
        owner.notes.append(
            tr("A zip with this name in it was handed in by {one}.", one=one)
        )


class _Listed(_Roster):
    def __init__(self, listed: list[Listed]) -> None:
        super().__init__()
        self._listed = listed
        self._rows = [
            Pupil(it.name, tr("line {line}", line=at))
            for at, it in enumerate(listed, 1)
        ]
        self.pupils.update(enumerate(self._rows))

    def place(self, item: Item) -> None:
        name, senders = _signed(item), item.listed
        owners = class_list.find(self._listed, name)
        found = [at for at in owners if at in senders] or owners or senders
        if len(found) == 1:
            (pupil := self._rows[found[0]]).take(item)
            if name and not owners:
                pupil.notes.append(
                    tr("The zip has another name in it: {name}.", name=clean(name))
                )
            elif len(senders) == 1 and senders != found:
                self.sent_for(self._rows[senders[0]], pupil)
        elif found:
            names = " / ".join(self._rows[at].name for at in found[:4])
            way = tr("Put it in a folder with the pupil's name in full.")
            self.doubt(item, tr("This could be from {names}.", names=names), way)
        else:
            why = tr("No name in its path is on the class list.")
            why = tr("{name} is not on the class list.", name=name) if name else why
            way = tr("Put it in a folder with the pupil's name, as on the list.")
            self.doubt(item, why, way)


class _Unlisted(_Roster):
    def __init__(self, items: list[Item]) -> None:
        super().__init__()
        self._aliases: dict[object, Pupil] = {}  # Of a login: the name in its zip.
        self._items = items

    def place(self, item: Item) -> None:
        sender, title = item.sender, item.path.rpartition("/")[2]
        if _signed(item):
            self._owner(item).take(item)
        elif sender:
            (self._aliases.get(sender[:2]) or self.row(*sender[:2])).take(item)
        elif item.inside.is_crowd:
            way = tr(
                "Give --class-list, or add {flag} for several.",
                flag=_flag("group", item.path),
            )
            self.doubt(
                item, tr("This may hold one pupil's work, or several pupils'."), way
            )
        elif item.node.holds_files or item.node.trouble:
            self.row(file_names.stem(title), item.group).take(item)
        else:
            self.doubt(
                item,
                tr("Nothing says whose this is."),
                tr("Put it in a folder with the pupil's name, or give --class-list."),
            )

    def _owner(self, item: Item) -> Pupil:
        name, sender = _signed(item), item.sender
        if sender and is_part(name, sender.name) and not sender.is_login:
            return self.row(sender.name, sender.id)
        if sender and self._is_theirs(item):
            return self._aliases.setdefault(sender[:2], self._by_ids(item, sender.id))
        for folder in [] if sender else item.path.split("/"):
            is_fuller = is_part(name, folder) and not is_part(folder, name)
            if is_fuller and not folder.lower().endswith(".zip"):
                return self.row(folder, item.group)
        owner = self._by_ids(item, item.group)
        if sender:
            self.sent_for(self.row(sender.name, sender.id), owner)
        return owner

    def _is_theirs(self, item: Item) -> bool:
        """A login says little. It differs only if someone else has sent this work."""
        assert item.sender
        sender, name = item.sender, _signed(item)
        if not sender.is_login:
            return is_part(sender.name, name)
        if any(word in "".join(words(sender.name)) for word in words(name) if word[2:]):
            return True
        return not any(
            (it.sender[:2] == sender[:2]) != (it.inside.names == item.inside.names)
            for it in self._items
            if it.sender and it.inside.signed
        )

    def _by_ids(self, item: Item, detail: str) -> Pupil:
        """Zips of one name are one pupil's, unless their ids say that they are not."""
        name, ids = _signed(item), _ids(item)
        same = [it for it in self.pupils.values() if fold(it.name) == fold(name)]
        for pupil in same:
            if ids & pupil.ids or (pupil.detail == detail and not (ids and pupil.ids)):
                return pupil
        if not any(pupil.detail == detail for pupil in same):
            return self.row(name, detail)
        for pupil in *same, (new := self.row(name, item.path)):
            pupil.notes.append(tr(NAMESAKES))
        return new
