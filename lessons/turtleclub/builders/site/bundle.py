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
from typing import NamedTuple

from turtleclub import Refusal, language, playground
from turtleclub.builders.runtime import Files
from turtleclub.builders.site import licenses
from turtleclub.builders.site.contents import Edition
from turtleclub.messages import say, tr

WEB = Path(playground.__file__).with_name("web")
NODE = 20  # The oldest version that this has been run with.
PART = 600_000  # Bytes in each piece of the download. The pieces show the progress.
SECONDS = 900
INSTALL = say(
    "Install Node.js {version} or newer from nodejs.org. It comes with npm.",
    version=NODE,
)


class Tools(NamedTuple):
    node: str
    npm: str


def find_tools() -> Tools:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        raise Refusal(
            tr(
                "I need npm to fetch Python for the browser.\n{install}",
                install=INSTALL,
            )
        )
    version = _run(
        [node, "--version"],
        WEB,
        tr("Node.js does not start. {install}", install=INSTALL),
    )
    major = version.lstrip("v").partition(".")[0]
    if major.isdigit() and int(major) < NODE:
        raise Refusal(
            tr(
                "Your Node.js is {version}, which is too old.\n{install}",
                version=version,
                install=INSTALL,
            )
        )
    return Tools(node, npm)


def build(
    tools: Tools, python: dict[str, bytes], editions: dict[str, Edition]
) -> tuple[Files, dict[str, Files]]:
    """Return the files that all languages share, and those of each."""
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
            tr(
                "npm could not fetch Pyodide and CodeMirror. Is the internet connected?"
            ),
        )
        _run([tools.node, "build.mjs"], work, tr("The playground could not be built."))
        built = {path.name: path.read_bytes() for path in (work / "out").iterdir()}
        shared, own = _assemble(built, editions)
        return shared | {"licenses.txt": licenses.text(work).encode()}, own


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
        raise Refusal(
            tr(
                "{failure}\nI gave up after {most} minutes.",
                failure=failure,
                most=SECONDS // 60,
            )
        ) from None
    if done.returncode:
        said = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-15:])
        raise Refusal(
            tr(
                "{failure}\n{stem} said:\n{said}",
                failure=failure,
                stem=Path(command[0]).stem,
                said=said,
            )
        )
    return done.stdout.strip()


def _add(files: Files, stem: str, suffix: str, data: bytes) -> str:
    """A name that follows the contents keeps old and new apart in a cache."""
    path = f"playground/{stem}-{_stamp(data)}{suffix}"
    files[path] = data
    return path


def _stamp(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]


def _script(name: str, value: object) -> bytes:
    """A browser reads JSON much faster than the same thing as JavaScript."""
    text = json.dumps(json.dumps(value, ensure_ascii=False), ensure_ascii=False)
    return f"var {name} = JSON.parse({text});\n".encode()


def _assemble(
    built: Files, editions: dict[str, Edition]
) -> tuple[Files, dict[str, Files]]:
    shared: Files = {}
    # A page from file:// can load scripts, but cannot fetch. So data goes in scripts.
    parts = []
    for name in "worker.js", "pyodide.asm.wasm", "python_stdlib.zip", "club":
        packed = gzip.compress(built[name], mtime=0)
        for number, at in enumerate(range(0, len(packed), PART)):
            piece = base64.b64encode(packed[at : at + PART]).decode()
            call = f'turtleclubPart("{name}", {number}, "{piece}");\n'
            parts.append(
                _add(shared, f"{name.partition('.')[0]}{number}", ".js", call.encode())
            )
    names = "launch.js", "main.js", "play.js", "playground.css"
    links = {name: _add(shared, *splitext(name), built[name]) for name in names}
    reading = _add(shared, "reading", ".js", built["reading.js"])
    own, languages = {}, {}
    for code, edition in editions.items():
        files = own[code] = dict(edition.pages)
        course = _script(
            "turtleclub", edition.course | {"download": [*links.values(), *parts]}
        )
        scripts = {
            "course": _add(files, f"course-{code}", ".js", course),
            "reading": reading,
        }
        if edition.words:
            words = _script("turtleclubWords", edition.words)
            scripts["words"] = _add(files, f"words-{code}", ".js", words)
        languages[code] = {
            "name": edition.name,
            "folder": edition.folder,
            "scripts": scripts,
        }
    # The playground needs the last three. The first leads on to the other languages.
    for name in "index.html", "style.css", "icon.svg", "lesson.js":
        shared[name] = own[language.ENGLISH].pop(name)
    chooser = (WEB / "language.js").read_text("utf-8")
    shared["language.js"] = chooser.replace(
        "{/* languages */}", json.dumps(languages)
    ).encode()
    links["language.js"] = f"language.js?{_stamp(shared['language.js'])}"
    for title in "playground.html", "play.html":
        page = (WEB / title).read_text("utf-8")
        for name, path in links.items():
            page = page.replace(f'"{name}"', f'"{path}"')
        shared[title] = page.replace("[/* parts */]", json.dumps(parts)).encode()
    return shared, own


def service_worker(shared: Files, own: dict[str, Files]) -> Files:
    """It lists each file, and changes with any: so a browser learns of a new site."""
    digest = hashlib.sha256()
    for files in shared, *own.values():
        for name, data in sorted(files.items()):
            digest.update(name.encode() + hashlib.sha256(data).digest())
    site = {
        "version": digest.hexdigest()[:10],
        "shared": sorted(shared),
        "languages": {code: sorted(files) for code, files in own.items()},
    }
    text = (WEB / "offline.js").read_text("utf-8")
    return {"offline.js": text.replace("{/* site */}", json.dumps(site)).encode()}
