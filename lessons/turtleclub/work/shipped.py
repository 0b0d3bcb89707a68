"""What a class pack has put into a folder, and the files that it hands out.

The pack holds no file that a pupil works in, so unzipping it again costs no work.
Those files lie in HANDOUTS, and each F5 writes the ones that are missing.
"""

import json
import zipfile
from collections import defaultdict
from pathlib import Path

from turtleclub import course
from turtleclub.work import disk
from turtleclub.work.manifest import key, version

# Work from a pack of release 1.1.0 may lie in the last of these.
HOMES = [*dict.fromkeys(["", *[kind.folder for kind in course.KINDS]]), "your turn"]
NO_CREDIT = "originals", "solutions"
BUTTONS = ["start_here.py", "check.py", "save_work.py", "open_work.py"]  # For F5.
HANDOUTS = "checker/handouts.zip"
# Each pack lists its files under a name of its own, so a new one hides no old list.
LISTS = "checker/packed*.json"
FIRST_LIST = "checker/packed.json"  # That of release 1.1.0, which has only scripts.
PAGES = ".html", ".css", ".js", ".svg"


def home(task: course.Task) -> str:
    """Return where a task's file lies in the pack."""
    return f"{task.kind.folder}/{task.file_name}".lstrip("/")


class Shipped:
    """In a plain folder, this is empty. Names are paths inside the folder."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self._versions: dict[str, set[str]] = defaultdict(set)
        for path in top.glob(LISTS):
            for name, was in json.loads(path.read_bytes()).items():
                self._versions[key(name)].add(was[:16])
        self.is_pack = bool(self._versions)
        self._is_old = (top / FIRST_LIST).is_file()

    def has(self, name: str) -> bool:
        return key(name) in self._versions

    def is_tool(self, name: str) -> bool:
        """Is this a place for the pack's own code or pages?"""
        parts = key(name).split("/")
        if parts[0] == "lessons":
            return self.has(name) or (self._is_old and name.endswith(PAGES))
        own = parts[0] in (*BUTTONS, "checker", "start here.html")
        return self.is_pack and (own or bool({"gridkit", "freegames"} & {*parts}))

    def is_unchanged(self, name: str) -> bool:
        path = self._top / name
        if not self.has(name):
            return path.match(LISTS) or (self._is_old and self.is_tool(name))
        return version(name, path.read_bytes()) in self._versions[key(name)]

    def due(self) -> dict[str, bytes]:
        """Return the handouts that are missing, or are as an earlier pack had them."""
        if not (self._top / HANDOUTS).is_file():
            return {}
        with zipfile.ZipFile(self._top / HANDOUTS) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        return {name: data for name, data in files.items() if self._is_due(name, data)}

    def _is_due(self, name: str, data: bytes) -> bool:
        path = self._top / name
        if not path.is_file():
            return not path.exists()
        now = version(name, path.read_bytes())
        return now != version(name, data) and now in self._versions[key(name)]

    def hand_out(self, files: dict[str, bytes]) -> None:
        for name, data in files.items():
            disk.replace(self._top / name, data)
