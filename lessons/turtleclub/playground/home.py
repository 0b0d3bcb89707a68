"""The folder that a pupil's program runs in. The page keeps its files."""

import base64
import os
import shutil
from contextlib import suppress
from pathlib import Path

from turtleclub import places

MAX_FILES, MAX_BYTES = 100, 5_000_000  # As in web/files.js.
CAT = places.GAMES / "cat.png"  # It is always there.
Changes = dict[str, str | None]  # Each file in base64, or None if it is gone.


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamps: dict[str, tuple[int, int]] = {}

    def receive(self, changes: Changes) -> None:
        """Take the files that have changed on the page."""
        self.path.mkdir(parents=True, exist_ok=True)
        os.chdir(self.path)
        for name, data in changes.items():
            path = self.path / name
            # If a file and a folder have the same name, the first one stays.
            with suppress(OSError):
                if data is None:
                    path.unlink()
                else:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(base64.b64decode(data))
        if not (self.path / CAT.name).exists():
            shutil.copyfile(CAT, self.path / CAT.name)
        self._stamps = self._look()

    def changes(self) -> tuple[Changes, list[str]]:
        """Return what the program has changed, and the files that cannot be kept."""
        before, self._stamps = self._stamps, self._look()
        changes: Changes = dict.fromkeys(before.keys() - self._stamps.keys())
        refused = []
        for count, (name, stamp) in enumerate(self._stamps.items()):
            if stamp == before.get(name):
                continue
            if stamp[1] > MAX_BYTES or count > MAX_FILES:
                refused.append(name)
            elif (self.path / name).is_file():
                data = (self.path / name).read_bytes()
                changes[name] = base64.b64encode(data).decode()
        return changes, refused

    def _look(self) -> dict[str, tuple[int, int]]:
        stamps = {}
        for folder, _, names in os.walk(self.path):
            for name in names:
                path = os.path.join(folder, name)
                facts = os.lstat(path)
                name = path[len(str(self.path)) + 1 :].replace(os.sep, "/")
                stamps[name] = facts.st_mtime_ns, facts.st_size
        # Old files come first, so that it is the new ones that are too many.
        return {name: stamps[name] for name in self._stamps if name in stamps} | stamps
