"""Go through one pupil's files, and tell their work from all the rest."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cached_property
from itertools import takewhile
from posixpath import basename

from gridkit import NEEDED
from turtleclub import course
from turtleclub.advice.problem import Problem
from turtleclub.course import purpose
from turtleclub.course.purpose import Purpose
from turtleclub.messages import tr
from turtleclub.report import file_names, tree
from turtleclub.report.safe_text import clean
from turtleclub.report.tree import Node, Unreadable
from turtleclub.runner import source
from turtleclub.work import archive, contents, joining, manifest, record, shipped, ticks
from turtleclub.work.manifest import Manifest, Unusable, composed

# Each folder of the pack's own code, with a file that is always in it.
SUPPORT = dict.fromkeys(["gridkit", "freegames", "turtleclub"], "__init__.py")
SUPPORT["checker"] = "turtleclub"
ANSWER = re.compile(
    r"(^|/)solutions/([a-z]+_(\d\d_\w+|all)\.py|project\w*\.py|\w+\.png)$"
)
START = "START HERE.html"
PAGES = (".html", ".css", ".js", ".svg")
ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
MOST_VERSIONS, MOST_PROGRAMS, DEEPEST, MOST_ZIPS = 150, 100, 16, 50
# The reasons for skipping a file that are no cause for a note.
PACK = "from the class pack"
UNTOUCHED = "not changed"
JUNK = "hidden or system files"
NOT_PYTHON = "not Python"
NO_LESSON = "no line in it says that it is for a lesson"
KEPT = "ticks and earlier versions"
SAME_TIME = 2  # Seconds. A zip's clock is no finer.

Place = tuple[str, ...]  # A path inside the hand-in.


@dataclass
class Script:
    place: Place
    code: str = ""
    purpose: Purpose = Purpose()
    problem: Problem | None = None  # Why there is no code.
    version: str = ""
    changed: float = 0


@dataclass
class Version:
    """The code that a manifest keeps for some ticks."""

    script: str
    files: dict[Place, Node]
    tasks: list[course.Task]
    handed_out: tuple[str, ...]

    def code(self) -> str:
        return _code(self.files[self.script,])


def _code(node: Node) -> str:
    with suppress(Problem, Unreadable):
        return source.decode(node.read(source.MAX_BYTES + 1))
    return ""


@dataclass
class HandIn:
    """Each file or folder is in `scripts`, `skipped` or `refused`, just once."""

    scripts: list[Script] = field(default_factory=list)
    skipped: dict[Place, str] = field(default_factory=dict)
    refused: dict[Place, str] = field(default_factory=dict)  # These may hold work.
    clashes: list[Place] = field(default_factory=list)  # Such as random.py.
    lost: dict[Place, str] = field(default_factory=dict)  # A script's missing picture.
    files: dict[Place, Node] = field(default_factory=dict)  # For scripts to open.
    packed: set[tuple[str, str]] = field(default_factory=set)  # Names, fingerprints.
    # What the manifests say.
    ticks: set[course.Task] = field(default_factory=set)
    retired: set[str] = field(default_factory=set)  # Ticks of an earlier course.
    versions: list[Version] = field(default_factory=list)
    handed_out: dict[Place, set[course.Task]] = field(default_factory=dict)
    listed: set[Place] = field(default_factory=set)  # Those that a zip names.
    changed: dict[Place, float] = field(default_factory=dict)
    histories: list[list[str]] = field(default_factory=list)  # Each of one file.
    noted: dict[str, str] = field(default_factory=dict)
    programs: list[Script] = field(default_factory=list)  # Those for no lesson.

    def is_old(self, script: Script) -> bool:
        """Has newer work taken its place? Only with no history does a clock decide."""
        now = {past[-1]: past for past in self.histories}
        own = now.get(script.version, [script.version])
        if any(joining.is_ahead(past, own) for past in self.histories):
            return True
        return any(
            other.changed > script.changed + SAME_TIME
            and not joining.is_ahead(own, now.get(other.version, [other.version]))
            and _same_use(script, other)
            for other in self.scripts + self.programs
        )

    @cached_property
    def _shared(self) -> int:
        places = [*self.refused, *[script.place for script in self.scripts]]
        places += [place for place, why in self.skipped.items() if why != JUNK]
        folders = zip(*[place[:-1] for place in places], strict=False)
        return len(list(takewhile(lambda names: len(set(names)) == 1, folders)))

    def path(self, place: Place) -> str:
        """Name a file, without the folders that all of the hand-in lies in."""
        start = 0 if self.skipped.get(place) == JUNK else self._shared
        return clean("/".join(place[start:])) or tr("The folder")


def _same_use(one: Script, other: Script) -> bool:
    if one.purpose.game:
        return one.purpose.tasks[:1] == other.purpose.tasks[:1]
    return one.place[-1] == other.place[-1]


def read(nodes: list[Node], opened: ExitStack) -> HandIn:
    found = HandIn()
    for place, node, in_pack in _Walk(found, opened).through(nodes, (), False):
        while place in found.files:  # Handed in twice under one name.
            start, dot, ending = place[-1].partition(".")
            place = (*place[:-1], f"{start} (2){dot}{ending}")
        found.files[place] = node
        try:
            _sort(found, place, node, in_pack)
        except Unreadable as reason:
            found.refused[place] = str(reason)
    homes = {script.place[:-1] for script in found.scripts}
    found.clashes = [place for place in found.clashes if place[:-1] in homes]
    return found


def is_pack(nodes: list[Node]) -> bool:
    return any(node.name == START or _is_support(node) for node in nodes)


def _is_support(node: Node) -> bool:
    # The folder that a pupil works in may well be called turtleclub too.
    with suppress(Unreadable):
        if node.name in SUPPORT and node.listing:
            inside = node.children(ExitStack())
            return any(each.name == SUPPORT[node.name] for each in inside)
    return False


def _reach(nodes: list[Node], paths: set[str]) -> dict[str, Node]:
    """Return the files at those of these paths that are there."""
    found, wanted = {}, {composed(path): path for path in paths}
    for node in nodes:
        name = composed(node.name)
        inside = {p[len(name) + 1 :]: p for p in wanted if p.startswith(f"{name}/")}
        if node.open and name in wanted:
            found[wanted[name]] = node
        elif node.listing and inside:
            deeper = _reach(node.children(ExitStack()), set(inside))
            found |= {wanted[inside[path]]: each for path, each in deeper.items()}
    return found


def _all(nodes: list[Node], depth: int = DEEPEST) -> Iterator[tuple[str, Node]]:
    """Yield each file among these and in their folders, with its path."""
    for node in nodes:
        if node.open:
            yield composed(node.name), node
        elif node.listing and depth:
            with suppress(Unreadable):
                for path, each in _all(node.children(ExitStack()), depth - 1):
                    yield f"{composed(node.name)}/{path}", each


def _as_named(nodes: list[Node]) -> list[Node]:
    """Give a hand-in's files their names again, if zipping it again has spoilt them."""
    with suppress(KeyError, Unusable, Unreadable):
        listed = _parse(manifests(nodes)[manifest.NAME])
        if len(_reach(nodes, listed.paths())) < len(listed.paths()) and not is_pack(
            nodes
        ):
            files = dict(_all(nodes))
            found = listed.locate(
                {n: n for n in files}, lambda n: files[n].read(archive.MAX_BYTES)
            )
            others = {name: files[name] for name in files if name not in found.values()}
            return tree.of(others | {path: files[name] for path, name in found.items()})
    return nodes


def manifests(nodes: list[Node]) -> dict[str, Node]:
    """Return a zip's manifest, and the record of a folder that a pupil works in."""
    return _reach(nodes, {manifest.NAME, record.RECORD})


def _parse(node: Node) -> Manifest:
    return manifest.parse(node.read(manifest.MAX_BYTES + 1))


def signed(nodes: list[Node]) -> Manifest:
    """Return the manifest that says whose folder this is, or else an empty one."""
    for _, node in sorted(manifests(nodes).items()):
        with suppress(Unusable, Unreadable):
            if (found := _parse(node)).name:
                return found
    return Manifest()


def _tasks(keys: Iterable[str]) -> set[course.Task]:
    every = [t for g in course.LESSONS for t in course.steps(g) + course.exercises(g)]
    return {task for task in every if task.key in keys}


def is_script(node: Node) -> bool:
    """Go by the name, or by the start of a file that has lost its .py."""
    if file_names.SCRIPT.search(node.name):
        return True
    with suppress(Unreadable):
        if node.open and (node.name.lower().endswith(".txt") or "." not in node.name):
            start = node.read(4000).replace(b"\0", b"")
            return bool(re.search(rb"\b(import|from) (turtle|gridkit)\b", start))
    return False


class _Walk:
    def __init__(self, found: HandIn, opened: ExitStack) -> None:
        self.found, self.opened = found, opened
        self.zips = 0

    def through(
        self, nodes: list[Node], home: Place, in_pack: bool, depth: int = 0
    ) -> Iterator[tuple[Place, Node, bool]]:
        """Yield each file, and whether it lies in a class pack."""
        nodes, in_pack = _as_named(nodes), in_pack or is_pack(nodes)
        # A pack of another release knows best which of its scripts are untouched.
        for name, node in _all([node for node in nodes if node.name == "checker"], 1):
            with suppress(ValueError, AttributeError, TypeError, Unreadable):
                if fnmatch(name, shipped.LISTS):
                    listed = json.loads(node.read(manifest.MAX_BYTES)).items()
                    self.found.packed |= {(basename(p), was[:16]) for p, was in listed}
        try:
            kept = self._read_manifests(nodes, home, in_pack)
        except (Unusable, Unreadable) as reason:
            why = str(reason).rstrip(".")
            refused = (*home, manifest.NAME)
            self.found.refused[refused] = why[0].lower() + why[1:]
            return
        for node in nodes:
            place = (*home, node.name) if node.name else home
            if file_names.is_junk(node.name):
                self.found.skipped[place] = JUNK
            elif node.name in kept:
                self.found.skipped[place] = KEPT
            elif _is_support(node):
                self.found.skipped[place] = PACK
            elif node.trouble:
                self.found.refused[place] = node.trouble
            elif not node.holds_files:
                yield (place or ("file",)), node, in_pack
            else:
                inside = self._open(node, place, depth)
                yield from self.through(inside, place, in_pack, depth + 1)

    def _read_manifests(
        self, nodes: list[Node], home: Place, in_pack: bool
    ) -> set[str]:
        """Note what the manifests in a folder say. Return the names that are theirs."""
        found = manifests(nodes)
        # In a folder that is worked in, an unzipped manifest may be out of date.
        exact = not in_pack and record.RECORD not in found
        for node in found.values():
            with suppress(*() if exact else (Unusable,)):
                listed = _parse(node)
                files = _reach(nodes, listed.paths())
                if exact:
                    listed.verify(files)
                if listed.name in ("", signed(nodes).name):
                    self._note(listed, files, home, exact)
        return (
            {manifest.NAME, manifest.TICKS[:-1], contents.EARLIER} if found else set()
        )

    def _note(
        self, listed: Manifest, files: dict[str, Node], home: Place, exact: bool
    ) -> None:
        for path, entry in listed.files.items():
            if path in files:
                place = (*home, *path.split("/")[:-1], files[path].name)
                given = ticks.handed_out(_code(files[path]), entry.handed_out)
                self.found.handed_out[place] = _tasks(given)
                if exact:
                    self.found.listed.add(place)
                    self.found.changed[place] = entry.changed / 1000
        self.found.histories += listed.history.values()
        self.found.noted = listed.noted | self.found.noted
        self.found.retired.update(ticks.retired(listed.ticks))
        versions: dict[str, Version] = {}
        for task in _tasks(listed.ticks):
            self.found.ticks.add(task)
            tick = listed.ticks[task.key]
            if tick.files.get(tick.script) in files and "/" not in tick.script:
                kept = {n: files[p] for n, p in tick.files.items() if p in files}
                places = {tuple(name.split("/")): kept[name] for name in kept}
                new = Version(tick.script, places, [], tick.handed_out)
                versions.setdefault(f"{task.game} {tick}", new).tasks.append(task)
        self.found.versions += versions.values()

    def _open(self, node: Node, place: Place, depth: int) -> list[Node]:
        if node.is_zip:
            self.zips += 1
        try:
            if depth > DEEPEST:
                raise Unreadable(
                    tr("it lies more than {most} folders deep", most=DEEPEST)
                )
            if node.is_zip and self.zips > MOST_ZIPS:
                raise Unreadable(
                    tr("I open up to {most} zips for each pupil", most=MOST_ZIPS)
                )
            if len(self.found.files) > tree.PUPIL.files:
                raise Unreadable(
                    tr("I look at up to {files:,} files", files=tree.PUPIL.files)
                )
            return node.children(self.opened)
        except Unreadable as reason:
            self.found.refused[place] = str(reason)
            return []


def _sort(found: HandIn, place: Place, node: Node, in_pack: bool) -> None:
    name = node.name
    if in_pack and ANSWER.search("/".join(place)):  # From the teacher's copy.
        found.skipped[place] = PACK
        return
    if not is_script(node):
        if name.lower().endswith(ARCHIVES):
            raise Unreadable(tr("I can only open zips"))
        packed = name == "cat.png" or (in_pack and name.endswith(PAGES))
        found.skipped[place] = PACK if packed else NOT_PYTHON
        return
    if name.removesuffix(".py") in NEEDED.split():
        found.clashes.append(place)
        del found.files[place]  # The work beside it still counts.
    data = node.read(source.MAX_BYTES + 1)
    changed = found.changed.get(place, node.changed)
    script = Script(place, version=manifest.version(name, data), changed=changed)
    try:
        code = script.code = source.decode(data)
    except Problem as problem:
        problem.__traceback__, script.problem = None, problem
        found.scripts.append(script)
        return
    meant = script.purpose = purpose.of(code)
    as_packed = (name, manifest.checksum(code.encode())) in found.packed
    if (
        file_names.original(name) in shipped.BUTTONS
        and "turtleclub" in code
        and not meant.game
    ):
        found.skipped[place] = PACK
    elif as_packed or purpose.is_untouched(code):
        found.skipped[place] = UNTOUCHED
    elif place[-2:-1] == ("originals",):
        raise Unreadable(tr("it has been changed, but originals earn no credit"))
    elif not meant.game:
        found.skipped[place] = NO_LESSON
        if place not in found.clashes and len(found.programs) < MOST_PROGRAMS:
            found.programs.append(script)
    elif len({it.version for it in found.scripts} - {script.version}) >= MOST_VERSIONS:
        raise Unreadable(
            tr("I check up to {most} scripts for each pupil", most=MOST_VERSIONS)
        )
    else:
        found.scripts.append(script)
        if meant.handed_out:
            found.handed_out[place] = set(meant.handed_out)
