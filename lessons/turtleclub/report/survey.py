"""Look through a folder or zip for signs of how many pupils it holds."""

import re
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from turtleclub.report import file_names, handin, tree
from turtleclub.report.safe_text import fold
from turtleclub.report.tree import Node, Unreadable

TEAMS = "Submitted files"


@dataclass
class Survey:
    signed: dict[str, str] = field(default_factory=dict)  # Names in manifests, folded.
    people: set[str] = field(default_factory=set)  # Names on folders and files.
    scripts: bool = False  # Is there code that no manifest speaks for?
    whole: bool = False  # It is a class pack or a hand-in zip.
    download: bool = False  # A learning platform has named what is in it.
    titled: bool = False  # Its scripts have names such as Ada.py and Ben.py.
    bare: bool = False  # It has a script with no name, such as tiles.py.
    copies: bool = False  # It has such as tiles.py and tiles (1).py.
    versions: int = 0  # How far down there is a Version 1, as Teams makes.


def of(node: Node, depth: int = 0) -> Survey:
    if node.holds_files and depth <= handin.DEEPEST:
        with ExitStack() as opened, suppress(Unreadable):
            nodes = node.children(opened, tree.CLASS)
            return _of_all([n for n in nodes if not file_names.is_junk(n.name)], depth)
    return Survey(scripts=is_work(node))


def _of_all(nodes: list[Node], depth: int) -> Survey:
    found, work = Survey(), [node for node in nodes if is_work(node)]
    name = handin.signed(nodes).name
    if handin.is_pack(nodes) or handin.manifests(nodes):
        found = Survey({fold(name): name} if name else {}, scripts=not name, whole=True)
        for node in filter(lambda node: node.is_zip, work):
            found.signed |= of(node, depth + 4).signed
        return found
    inner = {node: of(node, depth + (4 if node.is_zip else 1)) for node in work}
    senders = {node: file_names.from_platform(node.name) for node in nodes}
    for node, each in inner.items():
        found.signed |= each.signed
        found.scripts |= each.scripts
        found.people |= _people(node, each, senders[node])
        if each.versions or (node.listing and re.fullmatch(r"Version \d+", node.name)):
            found.versions = max(found.versions, each.versions + 1)
    found.download = (
        len({sender.id for sender in senders.values() if sender}) > 1
        or (bool(work) and all(senders[node] or inner[node].download for node in work))
        or TEAMS in [node.name for node in work]
    )
    loose = [node.name for node in work if not node.holds_files]
    titles = {fold(file_names.person(file_names.stem(name))) for name in loose}
    signed = [name for each in inner.values() for name in each.signed]
    files = [fold(file_names.original(name)) for name in loose] + signed
    found.bare = "" in titles
    found.titled = len(titles) > 1 and not found.bare
    if found.titled:  # a.py and b.py are one pupil's. Ada.py and Ben.py may not be.
        found.people |= {
            fold(file_names.stem(name)) for name in loose if _is_title(name)
        }
    found.copies = len(set(files)) < len(files) or (found.bare and len(titles) > 3)
    if len(work) == 1 and work[0].holds_files:
        found.titled, found.copies = inner[work[0]].titled, inner[work[0]].copies
    return found


def _is_title(name: str) -> bool:
    return (
        file_names.person(title := file_names.stem(name)) == title
        and not title[:1].islower()
    )


def _people(node: Node, inside: Survey, sender: file_names.Sender | None) -> set[str]:
    title = file_names.stem(node.name)
    if inside.signed or sender:
        return set(inside.signed) if not sender else {fold(sender.name)}
    if node.holds_files:
        name = "" if file_names.is_group(title) else file_names.folder_owner(title)
        own = name and inside.scripts and len(inside.people) < 2
        return {fold(name)} if own else inside.people
    name = file_names.person(title)
    # cool.py and tiles_broken.py are what one pupil calls their own files.
    plain = name == title or (name.islower() and not title.startswith(name))
    if " - " in name:
        return {fold(name.rpartition(" - ")[2])}
    return set() if plain or not name else {fold(name)}


def is_work(node: Node) -> bool:
    """Should this have a row, even if all that the row can hold is a note?"""
    if node.trouble:
        return "/" not in node.name
    archive = node.name.lower().endswith(handin.ARCHIVES)
    return node.holds_files or archive or handin.is_script(node)
