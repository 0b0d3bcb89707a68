"""Run in Pyodide by build.mjs. It packs the Python that the browser loads.

Compiling is most of a cold start, so all that a start imports is compiled here.
Nothing is compressed yet: gzip does better on a whole archive.
"""

import importlib
import importlib.util
import json
import marshal
import shutil
import sys
import sysconfig
import zipfile
from pathlib import Path

PACKAGES = Path(sysconfig.get_path("purelib"))
STDLIB = next(path for path in sys.path if path.endswith(".zip"))
NOT_AT_START = "turtleclub/games/", "turtleclub/lessons/"
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # Never compare with the source.


def compiled(source: bytes, path: str) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)


def pack(name: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(f"/build/out/{name}", "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data)


def join(name: str, files: dict[str, bytes]) -> None:
    """Write a line of JSON with each file's path and size, and then the files."""
    sizes = {str(PACKAGES / path): len(data) for path, data in files.items()}
    index = json.dumps(sizes).encode() + b"\n"
    Path("/build/out", name).write_bytes(index + b"".join(files.values()))


def club() -> dict[str, bytes]:
    files = {}
    for path in sorted(Path("/build/python").rglob("*.*")):
        name = path.relative_to("/build/python").as_posix()
        files[name] = path.read_bytes()
        if path.suffix == ".py" and not name.startswith(NOT_AT_START):
            cache = importlib.util.cache_from_source(name)
            files[cache] = compiled(files[name], str(PACKAGES / name))
    return files


def stdlib() -> dict[str, bytes]:
    used = {getattr(module, "__file__", "") for module in list(sys.modules.values())}
    files = {}
    with zipfile.ZipFile(STDLIB) as archive:
        for name in archive.namelist():
            path, data = f"{STDLIB}/{name}", archive.read(name)
            if path in used:
                name, data = name + "c", compiled(data, path)
            files[name] = data
    return files


shutil.copytree("/build/python", PACKAGES, dirs_exist_ok=True)
importlib.invalidate_caches()
importlib.import_module("turtleclub.playground.session").prepare()
join("club", club())
pack("python_stdlib.zip", stdlib())
