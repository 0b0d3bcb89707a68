"""Work out who is in the class, and which files are whose. If in doubt, ask."""

import re
import unicodedata
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from turtleclub.report import file_names, handin, survey, tree
from turtleclub.report.ambiguities import Ambiguities
from turtleclub.report.results import Skip
from turtleclub.report.safe_text import clean, fold
from turtleclub.report.survey import TEAMS, Survey
from turtleclub.report.tree import Node, Unreadable
from turtleclub.work import archive

CROWD = 6  # If each folder holds so many names, they are classes.


@dataclass
class Pupil:
    name: str
    detail: str  # What tells them from a namesake. Empty if nothing does.
    paths: list[str]
    files: list[Node]  # As if in one folder.
    shared: list[Node] = field(default_factory=list)  # Loose files that are no one's.
    notes: list[str] = field(default_factory=list)


class Where(NamedTuple):
    path: str = ""  # Of a folder of pupils. It ends in a slash, or is empty.
    group: str = ""  # The folders round it that keep namesakes apart, such as 7a.
    note: str = ""  # For each pupil in it.


def read(
    top: Node, opened: ExitStack, ambiguities: Ambiguities
) -> tuple[list[Pupil], list[Skip]]:
    """Return the pupils in order, and what belongs to none of them."""
    roster = _Roster(opened, ambiguities)
    roster.add_class(top, Where())
    pupils = roster.finish()
    namesakes = defaultdict(list)
    for pupil in pupils:
        pupil.name = clean(pupil.name).strip() or "(no name)"
        namesakes[fold(pupil.name)].append(pupil)
    for same in [same for same in namesakes.values() if len(same) > 1]:
        if len({pupil.detail for pupil in same} - {""}) < len(same):
            ambiguities.one_or_more([pupil.paths[0] for pupil in same])
        for pupil in same:
            pupil.name += f" ({clean(pupil.detail)})"
    ambiguities.stop_if_any()
    return sorted(pupils, key=lambda pupil: _order(pupil.name)), roster.skipped


def _order(name: str) -> str:
    """Sort Émile beside Emil, and PC 9 before PC 10."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(name)))
    return re.sub(r"\d+", lambda number: number[0].zfill(12), plain)


class _Roster:
    def __init__(self, opened: ExitStack, ambiguities: Ambiguities) -> None:
        self.opened, self.ambiguities = opened, ambiguities
        # Parts with one key came from one pupil, as far as their names tell.
        self.parts: dict[object, list[tuple[Pupil, Survey]]] = defaultdict(list)
        self.sent: list[tuple[file_names.Sender, Where, Pupil, Survey]] = []
        self.skipped: list[Skip] = []

    def add_class(self, folder: Node, where: Where) -> None:
        nodes = folder.children(self.opened, tree.CLASS)
        junk = [node for node in nodes if file_names.is_junk(node.name)]
        self.skipped += [Skip.of(node.name, handin.JUNK) for node in junk]
        nodes = [node for node in nodes if node not in junk]
        if teams := [node for node in nodes if node.name == TEAMS and node.listing]:
            reason = f"it is not in {TEAMS}"
            self.skipped += [Skip.of(n.name, reason) for n in nodes if n not in teams]
            return self.add_class(
                teams[0], where._replace(path=f"{where.path}{TEAMS}/")
            )
        surveys = {node: survey.of(node) for node in nodes}
        nodes = self._without_own(folder, where, surveys)
        work = [node for node in nodes if survey.is_work(node)]
        crowded = all(len(surveys[node].people) >= CROWD for node in work)
        for node in work:
            path, found = where.path + node.name, surveys[node]
            if self._is_class(node, path, found, len(work) == 1 or crowded):
                self.add_class(node, _inside(where, node, found, len(work) == 1))
                nodes.remove(node)
        sent = [node for node in nodes if file_names.from_platform(node.name)]
        rest = [node for node in nodes if node not in work and node not in sent]
        self._add_sent({node: surveys[node] for node in sent}, where)
        unsent = {n: surveys[n] for n in nodes if n in work and n not in sent}
        self._add_named(unsent, where, [node for node in rest if node.open])
        for node in rest:
            self._add_other(node, where)

    def _without_own(
        self, folder: Node, where: Where, surveys: dict[Node, Survey]
    ) -> list[Node]:
        """A class pack or a hand-in zip is itself one pupil's. Return the others."""
        nodes = list(surveys)
        if not handin.is_pack(nodes) and not handin.manifests(nodes):
            return nodes
        manifest = handin.signed(nodes)
        name, listed = manifest.name, {path.split("/")[0] for path in manifest.files}
        others = [
            node
            for node, found in surveys.items()
            if set(found.signed) - {fold(name)}
            or (not found.signed and node.name not in listed and _has_a_name(node))
        ]
        own = [node for node in nodes if node not in others]
        path = where.path.rstrip("/") or folder.name
        pupil = Pupil(name or file_names.stem(folder.name), "", [path], own)
        self.parts[folder].append((pupil, Survey()))
        return others

    def _is_class(self, node: Node, path: str, found: Survey, alone: bool) -> bool:
        """Does this hold pupils? It is `alone` if no one pupil's work is beside it."""
        if not node.holds_files or self.ambiguities.is_pupil(path):
            return False
        if self.ambiguities.is_group(path) or (
            len(found.signed) > 1 and not found.scripts
        ):
            return True
        title = file_names.stem(node.name)
        placed = file_names.from_platform(node.name) or path.endswith(
            f"{TEAMS}/{node.name}"
        )
        personal = file_names.person(title) and not file_names.is_group(title)
        many = len(found.people - {fold(title)}) > 1 or found.versions > 2
        if placed or found.whole:
            sure, unsure = False, len(found.signed) > 1
        elif personal:
            sure = found.download or (alone and (many or found.titled))
            unsure = many or (alone and found.copies)
        else:
            unsure = bool(found.people) or found.titled or found.copies
            clear = alone or not found.bare and (bool(found.people) or not found.copies)
            sure = found.download or (unsure and clear)
        if unsure and not sure:
            self.ambiguities.pupil_or_group(path)
        return sure

    def _add_sent(self, surveys: dict[Node, Survey], where: Where) -> None:
        sent = [
            (s, node) for node in surveys if (s := file_names.from_platform(node.name))
        ]
        real = {s.id: _receipt(node) for s, node in sent if s.file == ".txt"}
        for sender, node in sent:
            name, login = real.get(sender.id) or (sender.name, "")
            if login:
                sender = sender._replace(name=name, id=login, lasting=True)
            file = "receipt.txt" if sender.file == ".txt" else sender.file
            file = "" if node.listing else file
            files = [replace(node, name=file)]
            pupil = Pupil(name, sender.id, [where.path + node.name], files)
            self.sent.append((sender, where, pupil, surveys[node]))

    def _add_named(
        self, surveys: dict[Node, Survey], where: Where, shared: list[Node]
    ) -> None:
        titles = {node: _title(node, found) for node, found in surveys.items()}
        free = [
            n for n in surveys if not self.ambiguities.is_pupil(where.path + n.name)
        ]
        loose = {titles[node]: node for node in free if not node.holds_files}
        named, unclear = file_names.owners(list(loose))
        for pair in unclear:
            self.ambiguities.one_or_more(
                [where.path + loose[each].name for each in pair]
            )
        seen: Counter[str] = Counter()
        for node, found in surveys.items():
            title, path = titles[node], where.path + node.name
            name = (
                file_names.folder_owner(title) if node.holds_files else named.get(title)
            )
            detail = (
                "" if file_names.LATE in fold(where.group).split("/") else where.group
            )
            key: object = where.group, fold((name or "").replace("_", " "))
            if node not in free:
                key, name, detail = path, name or title, path
            elif not name and found.signed:
                seen.update(signed := list(found.signed)[:1])
                key = (where.group, *signed) if seen[signed[0]] == 1 else path
            elif not name:  # tiles.py and tiles (1).py are most likely from two pupils.
                key, detail = path, path
            elif name == title and node.holds_files:
                key = where.group, node.name, "as it is spelled"
            inside = node.listing and name == title
            files = [replace(node, name="") if inside else node]
            pupil = Pupil(name or node.name, detail, [path], files)
            pupil.shared = [] if node.holds_files else shared
            pupil.notes = [where.note] if where.note else []
            self.parts[key].append((pupil, found))

    def _add_other(self, node: Node, where: Where) -> None:
        """Give "me - Ada.png" to Ada, as "me.png"."""
        title, dot, ending = node.name.rpartition(".")
        left, _, right = title.partition(" - ")
        for name, file in (left, right), (right, left):
            if file and (parts := self.parts.get((where.group, fold(name)))):
                return parts[0][0].files.append(replace(node, name=file + dot + ending))
        self.skipped.append(Skip.of(node.name, node.trouble or handin.NOT_PYTHON))

    def finish(self) -> list[Pupil]:
        ids: dict[object, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for sender, where, *_ in self.sent:
            ids[where.group, fold(sender.name)][where.path].add(sender.id)
        for sender, where, pupil, found in self.sent:
            # Moodle's and Blackboard's numbers hold for one download only.
            downloads = ids[key := (where.group, fold(sender.name))].values()
            doubled = max(map(len, downloads)) > 1
            if doubled and len(downloads) > 1 and not sender.lasting:
                told = self.ambiguities.is_pupil(pupil.paths[0])
                pupil.detail = pupil.detail if told else ""
            number = sender.id if sender.lasting or doubled else ""
            self.parts[key, number].append((pupil, found))
        return [pupil for parts in self.parts.values() for pupil in self._joined(parts)]

    def _joined(self, parts: list[tuple[Pupil, Survey]]) -> list[Pupil]:
        """Join what one sender handed in. A name in a manifest comes before theirs."""
        signed = {k: name for _, found in parts for k, name in found.signed.items()}
        several = len(signed) > 1 and len(parts) > 1
        pupils: dict[str, Pupil] = {}
        for part, found in parts:
            if (
                several
                and found.scripts
                and not self.ambiguities.is_pupil(part.paths[0])
            ):
                self.ambiguities.one_or_more([each.paths[0] for each, _ in parts])
            if several and not found.signed and not found.scripts:
                found = Survey(signed)  # A receipt goes with the first.
            if several:
                part.notes.append(_together(part.name))
            key = next(iter(found.signed if several else signed), "")
            part.name = signed.get(key, part.name)
            if (pupil := pupils.setdefault(key, part)) is not part:
                pupil.paths += part.paths
                pupil.files += part.files
                pupil.shared = pupil.shared or part.shared
        return list(pupils.values())


def _inside(where: Where, node: Node, found: Survey, alone: bool) -> Where:
    """The folders tiles and flood hold the same pupils. 7a and 7b do not."""
    title, sender = file_names.stem(node.name), file_names.from_platform(node.name)
    personal = not alone and bool(file_names.person(title)) and not found.download
    apart = file_names.is_group(title) or (personal and len(found.signed) < 2)
    group = f"{where.group}/{title}".lstrip("/") if apart else where.group
    shared = sender or (personal and not apart)
    note = _together(sender.name if sender else title) if shared else where.note
    return Where(f"{where.path}{node.name}/", group, note)


def _together(name: str) -> str:
    return (
        f"This was handed in as {clean(name)}, together with work under another name."
    )


def _title(node: Node, found: Survey) -> str:
    """Return a name without its ending, and without what a manifest says better."""
    title = node.name if node.listing else file_names.stem(node.name)
    for name in found.signed.values():
        title = title.replace(file_names.stem(archive.file_name(name)), "club")
    return title


def _has_a_name(node: Node) -> bool:
    title = file_names.stem(node.name)
    name = "" if node.name in handin.SUPPORT else file_names.person(title)
    return bool(name) and survey.is_work(node) and (node.holds_files or name != title)


def _receipt(node: Node) -> tuple[str, str] | None:
    """Return the name and login in the text file that Blackboard adds."""
    with suppress(Unreadable):
        start = node.read(500).decode("utf-8-sig", "replace") if node.open else ""
        if found := re.match(r"Name: (.+) \((.+)\)", start):
            return found[1], found[2]
    return None
