"""Gather the licenses of all that the playground bundles."""

import json
import sys
from pathlib import Path

from turtleclub import places
from turtleclub.builders.runtime import license_of
from turtleclub.builders.site.contents import STDLIB

FILES = Path(__file__).parent / "files"


def text(work: Path) -> str:
    """`work` is the folder in which build.mjs has run."""
    parts = {
        "Turtle Club": license_of(
            "turtleclub", places.GAMES.parent / "LICENSE"
        ).decode(),
        "Python": _python(),
        "turtle.py": (STDLIB / "turtle.py").read_text("utf-8").partition('"""')[0],
        "freegames": license_of("freegames").decode() + _file("Apache-2.0.txt"),
    }
    for name in json.loads((work / "out" / "packages.json").read_text("utf-8")):
        folder = work / "node_modules" / name
        version = json.loads((folder / "package.json").read_text("utf-8"))["version"]
        parts[f"{name} {version}"] = (
            _file("pyodide.txt").format(version=version) + _file("MPL-2.0.txt")
            if name == "pyodide"  # Its npm package has no license file.
            else (folder / "LICENSE").read_text("utf-8")
        )
    rule = "=" * 79
    return "\n\n".join(
        f"{rule}\n{name}\n{rule}\n\n{words.strip()}\n" for name, words in parts.items()
    )


def _file(name: str) -> str:
    return (FILES / name).read_text("utf-8")


def _python() -> str:
    for folder in STDLIB, Path(sys.base_prefix):
        for path in sorted(folder.glob("LICENSE*.txt"))[:1]:
            return path.read_text("utf-8", "replace")
    return "The PSF License Agreement: https://docs.python.org/3/license.html"
