"""The files that lie beside a pupil's script."""

import re
from pathlib import Path

from turtleclub.checker.verdict import Problem

MAX_FILES, MAX_BYTES = 50, 100_000_000


def clash(folder: Path) -> Problem | None:
    """Look for a file that Python would load in place of one of its own."""
    from gridkit import NEEDED

    for name in NEEDED.split():
        if (folder / f"{name}.py").is_file():
            message = (
                f"There is a file called {name}.py in this folder. Python loads it "
                f"in place of the real {name}. Rename it, for example to my_{name}.py."
            )
            return Problem("file hides a module", message)
    return None


def wanted(source: str, folder: Path) -> dict[str, Path]:
    """Return the files that a script names, by their names in its folder."""
    words = set(re.findall(r"\w+", source))
    names = {text for _, text in re.findall(r"""(["'])([^"'\n]{1,200})\1""", source)}
    names |= {f"{word}.py" for word in re.findall(r"(?:import|from) (\w+)", source)}
    try:
        # A name that is put together, like f"best{ROWS}.txt", starts with a word.
        stems = {
            path.name: re.split(r"[\W\d_]", path.name)[0] for path in folder.iterdir()
        }
    except OSError:
        stems = {}
    names |= {n for n, stem in stems.items() if stem in words and not n.endswith(".py")}
    files, room = {}, MAX_BYTES
    for name in sorted(names):
        path = folder / name
        try:
            inside = not Path(name).is_absolute() and ".." not in Path(name).parts
            if inside and path.is_file() and path.stat().st_size <= room:
                files[name] = path
                room -= path.stat().st_size
        except (OSError, ValueError):
            continue  # Most text in quotes is no file name at all.
    return dict(list(files.items())[:MAX_FILES])
