"""Read and write the hand-in zip."""

import io
import json
import re
import time
import unicodedata
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from turtleclub.work import manifest
from turtleclub.work.manifest import Manifest, Unusable

MAX_BYTES, MAX_ENTRIES = 100_000_000, 2000
EARLIEST, LATEST = 400_000_000, 4_000_000_000  # A zip holds dates from 1980 to 2107.
METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}


class Work(NamedTuple):
    manifest: Manifest
    data: dict[str, bytes]  # For each path that the manifest names.


def file_name(name: str) -> str:
    return f"Turtle Club - {re.sub(f'[{manifest.FORBIDDEN}]', '_', name)}.zip"


def read(path: Path) -> Work:
    """Return all that is in a zip, or raise Unusable."""
    _refuse_past_limits(path.stat().st_size, 0)
    return _unpack(path.read_bytes())


def pack(work: Work) -> bytes:
    """Return the bytes of a zip, or raise Unusable if it could not be opened again."""
    text = json.dumps(work.manifest.to_json(), indent=1, ensure_ascii=False)
    files = {manifest.NAME: text.encode(errors="backslashreplace"), **work.data}
    _refuse_past_limits(sum(map(len, files.values())), len(files))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in files.items():
            entry = work.manifest.files.get(path)
            moment = entry.changed // 1000 if entry else time.time()
            date = time.localtime(min(max(moment, EARLIEST), LATEST))[:6]
            info = zipfile.ZipInfo(path, date)
            info.create_system, info.external_attr = 3, 0o100644 << 16  # Unix, rw.
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    _unpack(buffer.getvalue())
    return buffer.getvalue()


def write(work: Work, path: Path) -> None:
    replace(path, pack(work))


def replace(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, so that a full disk costs no earlier one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def _refuse_past_limits(size: int, entries: int) -> None:
    if size > MAX_BYTES:
        raise Unusable(f"It is too big: it has more than {MAX_BYTES // 10**6} MB.")
    if entries > MAX_ENTRIES:
        raise Unusable(f"It is too big: it has more than {MAX_ENTRIES:,} files.")


def _unpack(data: bytes) -> Work:
    _refuse_past_limits(len(data), 0)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            infos = archive.infolist()
            _refuse_past_limits(sum(info.file_size for info in infos), len(infos))
            if {info.compress_type for info in infos} - METHODS:
                raise NotImplementedError
            files = {_name(info): archive.read(info) for info in infos}
    except RuntimeError:
        raise Unusable("It is locked, or packed in a way that I cannot open.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError):
        raise Unusable("It is damaged, or it is not really a zip.") from None
    found = [path for path in files if re.fullmatch(f"([^/]*/)?{manifest.NAME}", path)]
    if len(found) != 1:
        raise Unusable(f"It is not one pupil's work: it needs one {manifest.NAME}.")
    folder, listed = (
        found[0].removesuffix(manifest.NAME),
        manifest.parse(files[found[0]]),
    )
    wanted = {path: composed(folder + path) for path in listed.paths()}
    inside = {path: files[name] for path, name in wanted.items() if name in files}
    listed.verify({path: len(content) for path, content in inside.items()})
    return Work(listed, inside)


def _name(info: zipfile.ZipInfo) -> str:
    """A Mac that zips a folder again writes UTF-8 names without saying so."""
    if info.flag_bits & 0x800:
        return composed(info.filename)
    return composed(info.filename.encode("cp437", "replace").decode(errors="replace"))


def composed(text: str) -> str:
    """A Mac may spell é as an e and an accent."""
    return unicodedata.normalize("NFC", text)
