"""Write a site into a folder, and touch no file that an earlier site did not make."""

from contextlib import suppress
from pathlib import Path

from turtleclub import Refusal
from turtleclub.messages import tr

LIST = "turtleclub-site.txt"
HEADING = "# turtleclub site wrote these files. The next build replaces them."


def check(folder: Path) -> set[str]:
    """Return the files of the earlier site here, or refuse to use this folder."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise Refusal(
            tr("{folder} is a file. Name a new folder for the site.", folder=folder)
        )
    with suppress(OSError, ValueError):
        heading, *names = (folder / LIST).read_text("utf-8-sig").splitlines()
        if heading == HEADING:
            return {name for name in names if _inside(folder, name)}
    # A hidden file, such as .git or .DS_Store, is never in the way.
    if any(not path.name.startswith(".") for path in folder.iterdir()):
        raise Refusal(
            tr(
                "{folder} has files in it, and is not an earlier site, so I left it "
                "alone.\nName a new or empty folder.",
                folder=folder,
            )
        )
    return set()


def fill(folder: Path, files: dict[str, bytes]) -> None:
    earlier = check(folder)
    for name in files.keys() - earlier:
        if (folder / name).exists() or not _inside(folder, name):
            raise Refusal(
                tr(
                    "{folder} is in the way, and it is not mine, so I changed "
                    "nothing.\nMove it, or name a new folder.",
                    folder=folder / name,
                )
            )
    folder.mkdir(parents=True, exist_ok=True)
    # The list comes first, so that the next build can mend one that broke off.
    _write_list(folder, earlier | files.keys())
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    _write_list(folder, set(files))


def _inside(folder: Path, name: str) -> bool:
    return folder.resolve() in (folder / name).resolve().parents


def _write_list(folder: Path, names: set[str]) -> None:
    (folder / LIST).write_text("\n".join([HEADING, *sorted(names), ""]), "utf-8")
