"""Folders and zips, seen as one tree. No zip is ever unpacked by its own names."""

import os
import re
import stat
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from turtleclub import Refusal
from turtleclub.messages import tr

LINK = "it is a link, and I follow none"
Member = tuple[list[str], zipfile.ZipInfo]  # The rest of its path, and the entry.


class Limit(NamedTuple):
    megabytes: int  # Packed or unpacked.
    files: int


PUPIL, CLASS = Limit(200, 10_000), Limit(4000, 200_000)


class Unreadable(Exception):
    """The message says why, as the end of a sentence."""


@dataclass(frozen=True)
class Node:
    """A file has `open`, a folder has `listing`, and anything else has `trouble`."""

    name: str
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    listing: Callable[[], list["Node"]] | None = None
    trouble: str = ""
    changed: float = 0  # In seconds, by some computer's clock.

    @property
    def is_zip(self) -> bool:
        return bool(self.open) and self.name.lower().endswith(".zip")

    @property
    def holds_files(self) -> bool:
        return bool(self.listing) or self.is_zip

    def read(self, most: int) -> bytes:
        """Return the start of a file."""
        assert self.open
        with _explained(), self.open() as file:
            return file.read(most)

    def copy(self, target: IO[bytes]) -> None:
        assert self.open
        with _explained(), self.open() as file:
            while piece := file.read(1 << 16):
                target.write(piece)

    def children(self, opened: ExitStack, limit: Limit = PUPIL) -> list["Node"]:
        """List a folder or a zip. A zip's files can be read until `opened` closes."""
        with _explained():
            found = self.listing() if self.listing else _unzip(self, opened, limit)
        return sorted(found, key=lambda node: node.name)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except NotImplementedError:
        raise Unreadable(
            tr("it is packed in a way that Python cannot unpack")
        ) from None
    except Exception as error:
        # Each way of packing has errors of its own.
        if isinstance(error, OSError) and error.strerror:
            raise Unreadable(error.strerror.lower()) from None
        raise Unreadable(tr("the zip is damaged, or is not really a zip")) from None


def top(path: Path) -> Node:
    """Return the folder or zip that the teacher named."""
    name = _disk_name(os.path.basename(os.path.abspath(path)))
    if path.is_dir():
        return Node(name, listing=partial(_on_disk, str(path)))
    if not path.exists():
        raise Refusal(
            tr("I cannot find {path}. Name the folder with the hand-ins.", path=path)
        )
    if not (path.is_file() and path.suffix.lower() == ".zip"):
        raise Refusal(
            tr(
                "{path} is not a folder or a zip. "
                "For one script, use turtleclub check.",
                path=path,
            )
        )
    return Node(name, path.stat().st_size, partial(_open, str(path)))


def of(files: dict[str, Node]) -> list[Node]:
    """Return these files by these paths, in their folders."""
    nodes: list[Node] = []
    folders: dict[str, dict[str, Node]] = {}
    for path, node in files.items():
        name, _, rest = path.partition("/")
        if rest:
            folders.setdefault(name, {})[rest] = node
        else:
            nodes.append(replace(node, name=name))
    return nodes + [Node(name, listing=partial(of, folders[name])) for name in folders]


def _open(path: str) -> IO[bytes]:
    return open(path, "rb")


def _on_disk(folder: str) -> list[Node]:
    nodes = []
    with os.scandir(folder) as entries:
        for entry in entries:
            name = _disk_name(entry.name)
            if entry.is_symlink():
                node = Node(name, trouble=tr(LINK))
            elif entry.is_dir():
                node = Node(name, listing=partial(_on_disk, entry.path))
            elif entry.is_file():
                facts, opener = entry.stat(), partial(_open, entry.path)
                node = Node(name, facts.st_size, opener, changed=facts.st_mtime)
            else:
                node = Node(name, trouble=tr("it is not a plain file"))
            nodes.append(node)
    return nodes


def _disk_name(name: str) -> str:
    broken = re.search("[\udc80-\udcff]", name)
    return _decode(os.fsencode(name)) if broken else name


def _decode(name: bytes) -> str:
    """Read a name that does not say its encoding. A Mac's is UTF-8 all the same."""
    for encoding in ["utf-8", "oem"] if sys.platform == "win32" else ["utf-8"]:
        with suppress(UnicodeDecodeError):
            return name.decode(encoding)
    return name.decode("cp437")


def _zip_name(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & 0x800:
        return info.orig_filename
    raw, extra = info.orig_filename.encode("cp437"), info.extra
    # 7-Zip and others keep the UTF-8 name in a field, with a checksum of the old one.
    while extra:
        end = 4 + int.from_bytes(extra[2:4], "little")
        checksum = zlib.crc32(raw).to_bytes(4, "little")
        if extra[:2] == b"up" and extra[5:9] == checksum:
            return _decode(extra[9:end])
        extra = extra[end:]
    return _decode(raw)


def _unzip(node: Node, opened: ExitStack, limit: Limit) -> list[Node]:
    assert node.open
    too_big = Unreadable(
        tr("the zip holds more than {megabytes} MB", megabytes=limit.megabytes)
    )
    if node.size > limit.megabytes * 10**6:
        raise too_big
    file = opened.enter_context(node.open())
    if isinstance(file, zipfile.ZipExtFile):  # Jumping about in this would be slow.
        file = opened.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        node.copy(file)
    archive = opened.enter_context(zipfile.ZipFile(file))
    infos = archive.infolist()
    if sum(info.file_size for info in infos) > limit.megabytes * 10**6:
        raise too_big
    if len(infos) > limit.files:
        raise Unreadable(
            tr("the zip holds more than {files:,} files", files=limit.files)
        )
    members, strays = [], []
    for info in infos:
        name = _zip_name(info).replace("\\", "/")
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if ".." in parts:
            strays.append(Node(name, trouble=tr("its path leads out of the zip")))
        elif parts:
            # An empty last part marks a folder, so that an empty one is seen too.
            members.append(([*parts, ""] if name.endswith("/") else parts, info))
    return _in_zip(archive, members) + strays


def _in_zip(archive: zipfile.ZipFile, members: list[Member]) -> list[Node]:
    nodes: list[Node] = []
    folders: dict[str, list[Member]] = {}
    for (name, *rest), info in members:
        if rest:
            folders.setdefault(name, []).append((rest, info))
        elif stat.S_ISLNK(info.external_attr >> 16):
            nodes.append(Node(name, trouble=tr(LINK)))
        elif info.flag_bits & 1:
            nodes.append(Node(name, trouble=tr("it is locked with a password")))
        elif name:
            opener, changed = (
                partial(archive.open, info),
                time.mktime((*info.date_time, 0, 0, -1)),
            )
            nodes.append(Node(name, info.file_size, opener, changed=changed))
    for name, inside in folders.items():
        nodes.append(Node(name, listing=partial(_in_zip, archive, inside)))
    return nodes
