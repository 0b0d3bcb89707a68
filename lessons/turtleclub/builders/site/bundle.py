"""Fetch Pyodide and CodeMirror with npm, and build the playground's files."""

import base64
import gzip
import hashlib
import json
import shutil
import subprocess
import tempfile
from os.path import splitext
from pathlib import Path
from typing import Any, NamedTuple

from turtleclub import Refusal, playground
from turtleclub.builders.site import licenses

WEB = Path(playground.__file__).with_name("web")
NODE = 20  # The oldest version that this has been run with.
PART = 600_000  # Bytes in each piece of the download. The pieces show the progress.
SECONDS = 900
INSTALL = f"Install Node.js {NODE} or newer from nodejs.org. It comes with npm."


class Tools(NamedTuple):
    node: str
    npm: str


def find_tools() -> Tools:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        raise Refusal(f"I need npm to fetch Python for the browser.\n{INSTALL}")
    version = _run([node, "--version"], WEB, f"Node.js does not start. {INSTALL}")
    major = version.lstrip("v").partition(".")[0]
    if major.isdigit() and int(major) < NODE:
        raise Refusal(f"Your Node.js is {version}, which is too old.\n{INSTALL}")
    return Tools(node, npm)


def build(
    tools: Tools, python: dict[str, bytes], course: dict[str, Any]
) -> dict[str, bytes]:
    """Return each file of the playground by its place in the site."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        work = Path(name)
        sources = {path.name: path.read_bytes() for path in WEB.glob("*.*")}
        sources |= {f"python/{name}": data for name, data in python.items()}
        for name, data in sources.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_bytes(data)
        _run(
            [tools.npm, "ci", "--ignore-scripts", "--prefer-offline", "--no-audit"],
            work,
            "npm could not fetch Pyodide and CodeMirror. Is the internet connected?",
        )
        _run([tools.node, "build.mjs"], work, "The playground could not be built.")
        built = {path.name: path.read_bytes() for path in (work / "out").iterdir()}
        return _assemble(built, course) | {"licenses.txt": licenses.text(work).encode()}


def _run(command: list[str], folder: Path, failure: str) -> str:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Refusal(f"{failure}\nI gave up after {SECONDS // 60} minutes.") from None
    if done.returncode:
        said = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-15:])
        raise Refusal(f"{failure}\n{Path(command[0]).stem} said:\n{said}")
    return done.stdout.strip()


def _assemble(built: dict[str, bytes], course: dict[str, Any]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}

    def add(stem: str, suffix: str, data: bytes) -> str:
        # A name that follows the contents keeps old and new apart in a cache.
        path = f"playground/{stem}-{hashlib.sha256(data).hexdigest()[:10]}{suffix}"
        files[path] = data
        return path

    # A page from file:// can load scripts, but cannot fetch. So data goes in scripts.
    parts = []
    for name in "worker.js", "pyodide.asm.wasm", "python_stdlib.zip", "club":
        packed = gzip.compress(built[name], mtime=0)
        for number, at in enumerate(range(0, len(packed), PART)):
            piece = base64.b64encode(packed[at : at + PART]).decode()
            call = f'turtleclubPart("{name}", {number}, "{piece}");\n'
            parts.append(add(f"{name.partition('.')[0]}{number}", ".js", call.encode()))
    names = "launch.js", "main.js", "play.js", "playground.css"
    links = {name: add(*splitext(name), built[name]) for name in names}
    facts = json.dumps(course | {"download": [*links.values(), *parts]})
    # A browser reads JSON much faster than the same thing as JavaScript.
    script = f"var turtleclub = JSON.parse({json.dumps(facts)});\n"
    links["course.js"] = add("course", ".js", script.encode())
    for title in "playground.html", "play.html":
        page = (WEB / title).read_text("utf-8")
        for name, path in links.items():
            page = page.replace(f'"{name}"', f'"{path}"')
        files[title] = page.replace("[/* parts */]", json.dumps(parts)).encode()
    preload = (WEB / "preload.js").read_text("utf-8")
    scripts = [links["course.js"], add("reading", ".js", built["reading.js"])]
    preload = preload.replace("[/* scripts */]", json.dumps(scripts))
    return files | {"preload.js": preload.encode()}


def service_worker(files: dict[str, bytes]) -> dict[str, bytes]:
    """It lists each file, and changes with any: so a browser learns of a new site."""
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(data).digest())
    site = {"version": digest.hexdigest()[:10], "files": sorted(files)}
    text = (WEB / "offline.js").read_text("utf-8")
    return {"offline.js": text.replace("{/* site */}", json.dumps(site)).encode()}
