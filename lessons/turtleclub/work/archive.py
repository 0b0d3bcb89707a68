"""Read and write the hand-in zip."""

import io
import json
import re
import time
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path

from turtleclub.messages import tr
from turtleclub.work import manifest
from turtleclub.work.manifest import SAVE_AGAIN, Unusable, composed
from turtleclub.work.model import Work

MAX_BYTES, MAX_ENTRIES = 100_000_000, 2000
EARLIEST, LATEST = 400_000_000, 4_000_000_000  # A zip holds dates from 1980 to 2107.
METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
FOREIGN = (
    "It has no Turtle Club work in it. "
    "Pick the one that is called Turtle Club and your name."
)
SEVERAL = "It has the work of several pupils. Pick one with only your work in it."


def file_name(name: str) -> str:
    return f"Turtle Club - {re.sub(f'[{manifest.FORBIDDEN}]', '_', name)}.zip"


def read(path: Path) -> Work:
    """Return all that is in a zip, or in the folder that it was unpacked to."""
    if path.name == manifest.NAME:
        path = path.absolute().parent
    if not path.is_dir():
        _refuse_past_limits(path.stat().st_size, 0)
        return unpack(path.read_bytes())
    files = list(islice(filter(Path.is_file, path.rglob("*")), MAX_ENTRIES + 1))
    _refuse_past_limits(sum(file.stat().st_size for file in files), len(files))
    return assemble({f.relative_to(path).as_posix(): f.read_bytes for f in files})


def unpack(data: bytes) -> Work:
    _refuse_past_limits(len(data), 0)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            infos = [info for info in archive.infolist() if not info.is_dir()]
            _refuse_past_limits(sum(info.file_size for info in infos), len(infos))
            if {info.compress_type for info in infos} - METHODS:
                raise NotImplementedError
            return assemble({_name(it): partial(archive.read, it) for it in infos})
    except RuntimeError:
        raise Unusable(
            tr("It is locked, or packed in a way that I cannot open.")
        ) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, IndexError):
        raise Unusable(
            tr(
                "It is damaged, or not really a zip. {save_again}",
                save_again=SAVE_AGAIN,
            )
        ) from None


def _name(info: zipfile.ZipInfo) -> str:
    """A Mac that zips a folder again writes UTF-8 names without saying so."""
    from_unix = info.create_system == 3 and not info.flag_bits & 0x800
    if from_unix:
        return info.filename.encode("cp437", "replace").decode(errors="replace")
    return info.filename.replace("\\", "/")


def assemble(entries: Mapping[str, Callable[[], bytes]]) -> Work:
    """Return the work in some files. They may all lie inside one folder."""
    names = {composed(name): read for name, read in entries.items()}
    found = [name for name in names if name.rpartition("/")[2] == manifest.NAME]
    if manifest.NAME in found:
        found = [manifest.NAME]
    if len(found) != 1:
        raise Unusable(tr(SEVERAL if found else FOREIGN))
    text, folder = names[found[0]](), found[0].removesuffix(manifest.NAME)
    listed = manifest.parse(text)
    listed.ids = listed.ids or [manifest.checksum(text)]  # Release 1.1.0 gave none.
    inside = {n.removeprefix(folder): names[n] for n in names if n.startswith(folder)}
    stored = listed.locate(inside, lambda read: read())
    listed.verify(stored)
    return Work.of(listed, {path: read() for path, read in stored.items()})


def pack(work: Work) -> bytes:
    """Return the bytes of a zip, or raise Unusable if it could not be opened again."""
    listed, stored = work.laid_out()
    text = json.dumps(listed.to_json(), indent=1, ensure_ascii=False)
    files = {manifest.NAME: text.encode(errors="backslashreplace"), **stored}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in files.items():
            entry = listed.files.get(path)
            moment = entry.changed // 1000 if entry else time.time()
            date = time.localtime(min(max(moment, EARLIEST), LATEST))[:6]
            info = zipfile.ZipInfo(path, date)
            info.create_system, info.external_attr = 3, 0o100644 << 16  # Unix, rw.
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    unpack(buffer.getvalue())
    return buffer.getvalue()


def _refuse_past_limits(size: int, entries: int) -> None:
    if size > MAX_BYTES:
        raise Unusable(
            tr("It is too big: it has more than {most} MB.", most=MAX_BYTES // 10**6)
        )
    if entries > MAX_ENTRIES:
        raise Unusable(
            tr("It is too big: it has more than {most:,} files.", most=MAX_ENTRIES)
        )
