"""Part a class's folder into hand-ins, each with what is said of whose it is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from turtleclub.report import class_list, file_names, handin, tree
from turtleclub.report.class_list import Listed
from turtleclub.report.file_names import TEAMS, Sender
from turtleclub.report.safe_text import clean, fold
from turtleclub.report.tree import Node, Unreadable


class Told(NamedTuple):
    """What the teacher has said. The last two are patterns for paths."""

    class_list: Path | None = None
    pupils: Sequence[str] = ()
    groups: Sequence[str] = ()


@dataclass
class Inside:
    """What a folder or a zip holds, at any depth."""

    signed: list[tuple[str, set[str]]] = field(default_factory=list)  # Names and ids.
    is_whole: bool = False  # It is a class pack or a hand-in zip.
    has_senders: bool = False  # A platform has named something in it.
    has_code: bool = False  # That no manifest speaks for.
    is_crowd: bool = False  # A folder with such code has others' work beside it.

    @property
    def names(self) -> set[str]:
        return {fold(name) for name, _ in self.signed}


@dataclass
class Item:
    path: str
    node: Node
    inside: Inside
    sender: Sender | None = None  # By a platform.
    listed: list[int] = field(default_factory=list)  # Those whom its path may name.
    own_row: bool = False  # The teacher has said that it is one pupil's.
    group: str = ""  # The folder that the teacher has called a group.


def is_work(node: Node) -> bool:
    """Should this have a row, even if all that the row can hold is a note?"""
    if node.trouble:
        return "/" not in node.name
    archive = node.name.lower().endswith(handin.ARCHIVES)
    return node.holds_files or archive or handin.is_script(node)


def _children(node: Node, opened: ExitStack) -> list[Node]:
    nodes = node.children(opened, tree.CLASS)
    return [each for each in nodes if not file_names.is_junk(each.name)]


def _is_sent(node: Node) -> bool:
    name = node.name
    sender = file_names.from_platform(name) or file_names.from_classroom(name, set())
    return bool(sender) or name == TEAMS


def look_into(node: Node, depth: int = 0) -> Inside:
    if not node.holds_files or depth > handin.DEEPEST:
        return Inside(has_code=is_work(node))
    with ExitStack() as opened, suppress(Unreadable):
        nodes = _children(node, opened)
        own = handin.signed(nodes)
        found = Inside([(own.name, {*own.ids})] if own.name else [])
        found.is_whole = handin.is_pack(nodes) or bool(handin.manifests(nodes))
        work = [it for it in nodes if it.is_zip or not found.is_whole and is_work(it)]
        inner = {it: look_into(it, depth + (4 if it.is_zip else 1)) for it in work}
        found.signed += [each for it in inner.values() for each in it.signed]
        if found.is_whole:
            return replace(found, has_code=not own.name)
        coded = [it for it in work if inner[it].has_code]
        found.has_code = bool(coded)
        found.has_senders = any(map(_is_sent, nodes)) or any(
            it.has_senders for it in inner.values()
        )
        if all(it.holds_files for it in coded):
            others = [it for it in coded if it.name.lower() not in file_names.ours()]
            signed = any(inner[it].signed for it in work if it not in others)
            found.is_crowd = len(others) + signed > 1 or any(
                it.is_crowd for it in inner.values()
            )
        return found
    return Inside(has_code=True)


class Gatherer:
    def __init__(self, opened: ExitStack, told: Told, pupils: list[Listed]) -> None:
        self._opened, self._told, self._pupils = opened, told, pupils

    def top(self, node: Node) -> Iterator[Item]:
        item = Item("", node, look_into(node))
        if item.inside.is_whole and len(item.inside.names) < 2:
            yield replace(item, path=node.name, listed=self._listed(node.name))
        else:
            yield from self._parts(item)

    def _parts(self, whole: Item) -> Iterator[Item]:
        nodes = _children(whole.node, self._opened)
        if whole.inside.is_whole:  # One pupil's folder, with other pupils' zips in it.
            own = {fold(handin.signed(nodes).name)}
            zips = [it for it in nodes if it.is_zip and look_into(it).names - own]
            rest = [it for it in nodes if it not in zips]
            nodes = [*zips, Node(whole.node.name, listing=rest.copy)]
        # Beside it, Teams keeps what has not been sent.
        nodes = [it for it in nodes if it.name == TEAMS and it.listing] or nodes
        senders = self._senders(nodes, whole.node.name == TEAMS)
        alone = sum(map(is_work, nodes)) == 1
        for node in nodes:
            path, sender = f"{whole.path}/{node.name}".lstrip("/"), senders.get(node)
            item = replace(whole, path=path, node=node, inside=look_into(node))
            if sender and not whole.sender:
                item.sender = sender
                item.node = node if node.listing else replace(node, name=sender.file)
            if len(whole.listed) != 1:
                item.listed = self._listed(node.name, item.sender) or whole.listed
            item.own_row = _is_named(path, self._told.pupils)
            yield from self._whole_or_parts(item, alone)

    def _whole_or_parts(self, item: Item, alone: bool) -> list[Item]:
        inside, is_group = item.inside, _is_named(item.path, self._told.groups)
        is_too_deep = item.path.count("/") > handin.DEEPEST
        if item.own_row or not item.node.holds_files or is_too_deep:
            return [item]
        is_named = item.sender or len(item.listed) == 1 or inside.is_whole
        holds_others = inside.has_senders or item.node.name == TEAMS
        holds_others |= inside.is_crowd and (alone or bool(inside.signed))
        is_sure = is_group or len(inside.names) > 1 or (holds_others and not is_named)
        if is_sure or (self._pupils and not is_named):
            with suppress(Unreadable):
                parts = [
                    *self._parts(replace(item, group=item.path) if is_group else item)
                ]
                if is_sure or any(
                    len(it.listed) == 1 or it.inside.signed for it in parts
                ):
                    return parts
        return [item]

    def _senders(self, nodes: list[Node], in_teams: bool) -> dict[Node, Sender]:
        if in_teams:
            return {node: Sender(node.name) for node in nodes if node.listing}
        found: dict[Node, Sender] = {}
        for _ in range(2):  # "me - Ada.png" is read by the name in "tiles - Ada.py".
            known = {sender.name for sender in found.values()}
            for node in nodes:
                name = f"{node.name}." if node.listing else node.name
                sender = file_names.from_platform(node.name)
                if sender := sender or file_names.from_classroom(name, known):
                    found[node] = sender
        receipts = {it[:2]: _receipt(n) for n, it in found.items() if it.file == ".txt"}
        ids = Counter(name for name, _ in {it[:2] for it in found.values()})
        for node, sender in found.items():
            name = receipts.get(sender[:2], "")
            # The number matters only for namesakes. Moodle's is new in each download.
            sender = sender._replace(id=sender.id if ids[sender.name] > 1 else "")
            file = "receipt.txt" if sender.file == ".txt" else sender.file or "file"
            found[node] = Sender(name, "", file) if name else sender._replace(file=file)
        return found

    def _listed(self, name: str, sender: Sender | None = None) -> list[int]:
        if not self._pupils:
            return []
        if sender:
            return class_list.find(self._pupils, sender.name, sender.name)
        title = re.sub(r" ?\(\d+\)", "", file_names.stem(name))
        ours = {word for each in file_names.ours() for word in class_list.words(each)}
        rest = " ".join(word for word in class_list.words(title) if word not in ours)
        if title.lower() in file_names.ours():
            return []
        found = class_list.find(self._pupils, title, title)
        return found or class_list.find(
            self._pupils, rest.strip("0123456789 ") and rest
        )


def _is_named(path: str, patterns: Sequence[str]) -> bool:
    path = clean(path)
    wanted = [clean(each).replace("\\", "/").rstrip("/") for each in patterns]
    return any(
        path == each or (fnmatchcase(path, each) and path.count("/") == each.count("/"))
        for each in wanted
    )


def _receipt(node: Node) -> str:
    """Return the name in the text file that Blackboard adds."""
    with suppress(Unreadable):
        start = node.read(500).decode("utf-8-sig", "replace") if node.open else ""
        if found := re.match(r"Name: (.+) \(.+\)", start):
            return found[1]
    return ""
