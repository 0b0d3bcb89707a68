"""Import the pupil's other files, from the folder of the script that is running."""

import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

OURS = "gridkit", "freegames", "turtleclub"  # A class pack has copies beside a script.
_loaded: set[str] = set()


class Helpers:
    """A finder for sys.meta_path. `run` is given each new module, and its file."""

    def __init__(self, folder: str, run: Callable[[ModuleType, Path], None]) -> None:
        self._folder, self._run = os.path.join(folder, ""), run

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] in OURS:
            return None
        spec = PathFinder.find_spec(name, path or [self._folder, *sys.path])
        if not spec:
            return None
        places = [spec.origin or "", *(spec.submodule_search_locations or [])]
        # The folder may hold a whole Python, as a home folder does.
        homes = {os.path.dirname(place) for place in places if place}
        if path:
            own = name.rpartition(".")[0] in _loaded
        else:
            own = os.path.dirname(self._folder) in homes
        if not own:
            return None
        _loaded.add(name)
        if isinstance(spec.loader, SourceFileLoader):
            loader: Any = self
            spec.loader = loader
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make a plain module."""

    def exec_module(self, module: ModuleType) -> None:
        self._run(module, Path(str(module.__file__)))

    def forget(self) -> None:
        """Unload what earlier runs imported, and look at the folder afresh."""
        while _loaded:
            sys.modules.pop(_loaded.pop(), None)
        for place in list(sys.path_importer_cache):
            if (
                os.path.join(place, "").startswith(self._folder)
                and place not in sys.path
            ):
                del sys.path_importer_cache[place]
