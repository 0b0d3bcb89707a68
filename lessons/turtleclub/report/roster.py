"""Work out who is in the class, and which files are whose."""

import re
import unicodedata
from collections import defaultdict
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace

from turtleclub.report import handin, names, tree
from turtleclub.report.results import Skip
from turtleclub.report.text import clean, fold
from turtleclub.report.tree import Node, Unreadable

TEAMS = "Submitted files"
DEEPEST = 6  # Folders round the class.
CROWD = 6  # A folder with this many named folders in it is a class, and not a pupil.


@dataclass
class Pupil:
    name: str
    detail: str  # Added to the name if someone else has it too.
    files: list[Node] = field(default_factory=list)  # As if in one folder.
    shared: list[Node] = field(default_factory=list)  # Loose files that are no one's.


def read(top: Node, opened: ExitStack) -> tuple[list[Pupil], list[Skip]]:
    """Return the pupils in order, and what belongs to none of them."""
    roster = _Roster(opened)
    roster.add_class(top, 0)
    pupils = roster.finish()
    namesakes = defaultdict(list)
    for pupil in pupils:
        pupil.name = clean(pupil.name).strip() or "(no name)"
        namesakes[fold(pupil.name)].append(pupil)
    for same in namesakes.values():
        details = [clean(pupil.detail) for pupil in same]
        if not all(details) or len(set(details)) < len(same):
            details = [f"no. {number + 1}" for number in range(len(same))]
        for pupil, detail in zip(same, details, strict=True):
            pupil.name += f" ({detail})" * (len(same) > 1)
    return sorted(pupils, key=lambda pupil: _order(pupil.name)), roster.skipped


def _order(name: str) -> str:
    """Sort Émile beside Emil, and PC 9 before PC 10."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(name)))
    return re.sub(r"\d+", lambda number: number[0].zfill(12), plain)


class _Roster:
    def __init__(self, opened: ExitStack) -> None:
        self.opened = opened
        self.pupils: dict[object, Pupil] = {}
        self.sent: list[tuple[names.Sender, Node]] = []
        self.doubled: set[str] = set()  # Names that two pupils of one download have.
        self.skipped: list[Skip] = []

    def add_class(self, folder: Node, depth: int) -> None:
        nodes = folder.children(self.opened, tree.CLASS)
        self.skipped += [Skip.of(n.name, handin.JUNK) for n in nodes if _junk(n)]
        nodes = [node for node in nodes if not _junk(node)]
        if teams := [node for node in nodes if node.name == TEAMS and node.listing]:
            reason = f"it is not in {TEAMS}"
            self.skipped += [Skip.of(n.name, reason) for n in nodes if n not in teams]
            return self.add_class(teams[0], DEEPEST)
        work = [node for node in nodes if _is_work(node)]
        rest = [node for node in nodes if not _is_work(node)]
        shared = [n for n in rest if n.open and not names.from_platform(n.name)]
        in_pack, own = handin.is_pack(nodes), []
        # The folders tiles and flood hold the same pupils. 7a and 7b do not.
        group = names.person(names.stem(folder.name))
        self._add_sent(nodes)
        for node in work:
            if names.from_platform(node.name):
                continue
            if in_pack and not _has_a_name(node):
                own.append(node)
            elif self._is_class(node, depth + 1, alone=len(work) == 1):
                self.add_class(node, depth + 1)
            else:
                self._add(node, shared, group)
        if own:  # The folder is itself a class pack that someone may have worked in.
            self.pupils[folder] = Pupil(names.stem(folder.name), "", own + shared)
        else:
            for node in rest:
                self._add_other(node, group)

    def _is_class(self, node: Node, depth: int, alone: bool) -> bool:
        """Does this hold pupils? It is `alone` if no other work lies beside it."""
        if not node.holds_files or depth > DEEPEST:
            return False
        with ExitStack() as opened, suppress(Unreadable):
            nodes = [n for n in node.children(opened, tree.CLASS) if not _junk(n)]
            work = [each for each in nodes if _is_work(each)]
            if handin.is_pack(nodes):
                return False
            sent = [s.id for each in work if (s := names.from_platform(each.name))]
            if len(set(sent)) > 1 or 0 < len(sent) == len(work):
                return True
            if TEAMS in [each.name for each in nodes]:
                return True
            if len(work) == 1:
                # With one pupil, the name is that of the innermost named folder.
                inner = work[0].holds_files and _has_a_name(work[0])
                inner = inner and not names.person(names.stem(node.name))
                return inner or self._is_class(work[0], depth + 1, alone)
            if (
                alone
                and work
                and all(self._is_class(n, depth + 1, False) for n in work)
            ):
                return True
            people = {fold(names.person(names.stem(each.name))) for each in work}
            folders = sum(each.holds_files for each in work)
            loose = "" in people and folders < 2  # Such as tiles.py and helper.py.
            if alone or not names.person(names.stem(node.name)):
                return len(people - {""}) > 1 + loose
            # It may be a pupil's own, with Week 1, Week 2 and so on in it.
            kinds = {re.sub(r"\d", "", name) for name in people if name}
            return min(len(kinds), folders) >= CROWD
        return False

    def _add_sent(self, nodes: list[Node]) -> None:
        sent = [(s, node) for node in nodes if (s := names.from_platform(node.name))]
        real = {s.id: _receipt(node) for s, node in sent if s.file == ".txt"}
        ids = defaultdict(set)
        for sender, node in sent:
            name, login = real.get(sender.id) or (sender.name, "")
            if login:
                sender = sender._replace(name=name, id=login, lasting=True)
            ids[fold(name)].add(sender.id)
            file = "receipt.txt" if sender.file == ".txt" else sender.file
            self.sent.append((sender, replace(node, name=file)))
        self.doubled |= {name for name in ids if len(ids[name]) > 1}

    def _add(self, node: Node, shared: list[Node], group: str) -> None:
        title = node.name if node.listing else names.stem(node.name)
        name = names.person(title)
        if name and node.holds_files and not re.search("_| - ", title):
            name = title  # Sam Flood's folder.
        key: object = group, fold(name.replace("_", " "))
        if not name:
            key = node  # tiles.py and tiles (1).py are most likely from two pupils.
        elif name == title and node.holds_files:
            key = group, node.name, "as it is spelled"
        detail = node.name if node.name != name else group
        pupil = self.pupils.setdefault(key, Pupil(name or node.name, detail))
        nameless = node.listing and name == title
        pupil.files.append(replace(node, name="") if nameless else node)
        if not node.holds_files:
            pupil.shared = shared

    def _add_other(self, node: Node, group: str) -> None:
        """Give "me - Ada.png" to Ada, as "me.png"."""
        if names.from_platform(node.name):
            return
        title, dot, ending = node.name.rpartition(".")
        left, _, right = title.partition(" - ")
        for name, file in (left, right), (right, left):
            if file and (pupil := self.pupils.get((group, fold(name)))):
                return pupil.files.append(replace(node, name=file + dot + ending))
        self.skipped.append(Skip.of(node.name, node.trouble or handin.NOT_PYTHON))

    def finish(self) -> list[Pupil]:
        for sender, node in self.sent:
            name = fold(sender.name)
            key = name, sender.id if sender.lasting or name in self.doubled else ""
            self.pupils.setdefault(key, Pupil(sender.name, sender.id)).files += [node]
        return list(self.pupils.values())


def _junk(node: Node) -> bool:
    return names.is_junk(node.name)


def _is_work(node: Node) -> bool:
    """Should this have a row, even if all that the row can hold is a note?"""
    if node.trouble:
        return "/" not in node.name
    archive = node.name.lower().endswith(handin.ARCHIVES)
    return node.holds_files or archive or handin.is_script(node)


def _has_a_name(node: Node) -> bool:
    title = names.stem(node.name)
    name = "" if node.name in handin.SUPPORT else names.person(title)
    return bool(name) and (node.holds_files or name != title)


def _receipt(node: Node) -> tuple[str, str] | None:
    """Return the name and login in the text file that Blackboard adds."""
    with suppress(Unreadable):
        start = node.read(500).decode("utf-8-sig", "replace") if node.open else ""
        if found := re.match(r"Name: (.+) \((.+)\)", start):
            return found[1], found[2]
    return None
