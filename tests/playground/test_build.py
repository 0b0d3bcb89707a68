"""turtleclub site: what it writes, and what it refuses to do."""

import base64
import gzip
import io
import json
import re

import pytest

from turtleclub import Refusal, course, places
from turtleclub.builders.site import bundle, folder
from turtleclub.cli import main


def tree(path):
    files = [file for file in path.rglob("*") if file.is_file()]
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in files}


def packed(site):
    """Return the site's own Python files, by their place under site-packages."""
    scripts = sorted(site.glob("playground/club*.js"))
    parts = [base64.b64decode(path.read_text().split('"')[3]) for path in scripts]
    data = io.BytesIO(gzip.decompress(b"".join(parts)))
    sizes = json.loads(data.readline())
    return {path.split("site-packages/")[1]: data.read(sizes[path]) for path in sizes}


def test_the_scripts_go_in_unchanged_and_the_answers_stay_out(site):
    club = packed(site)
    for game in course.GAMES:
        script = (places.GAMES / f"{game}.py").read_bytes()
        assert club[f"turtleclub/games/{game}.py"] == script
    names = [*club, *tree(site)]
    kept_back = "solutions|teacher|-key|figures|slides|end-test"
    assert [name for name in names if re.search(kept_back, name)] == []


def test_each_bundled_license_is_shipped(site):
    text = (site / "licenses.txt").read_text("utf-8")
    for words in [
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "Gregor Lingl",
        "Grant Jenks",
        "TERMS AND CONDITIONS FOR USE, REPRODUCTION",
        "Marijn Haverbeke",
        "@codemirror/view",
        "@lezer/python",
        (places.GAMES.parent / "LICENSE").read_text("utf-8").strip(),
    ]:
        assert words in text


def test_the_lock_pins_each_package_and_names_no_address():
    text = (bundle.WEB / "package-lock.json").read_text("utf-8")
    packages = json.loads(text)["packages"]
    assert "resolved" not in text
    assert all("integrity" in facts for name, facts in packages.items() if name)


def test_without_npm_it_says_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "site")]) == 1
    assert "Install Node.js" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("node", "says"),
    [("v16.3.0", "v16.3.0, which is too old"), ("v22.1.0", "npm said:\nno network")],
)
def test_a_tool_that_fails_leaves_the_earlier_site(
    node, says, tmp_path, monkeypatch, capsys
):
    for name, does in ("node", f"echo {node}"), ("npm", "echo no network >&2; exit 1"):
        (tmp_path / name).write_text(f"#!/bin/sh\n{does}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    folder.fill(tmp_path / "site", {"index.html": b"earlier"})
    assert main(["site", str(tmp_path / "site")]) == 1
    assert says in capsys.readouterr().err
    assert (tmp_path / "site" / "index.html").read_bytes() == b"earlier"


@pytest.mark.parametrize(
    ("name", "says"), [(".", "not an earlier"), ("index.html", "a file")]
)
def test_other_peoples_files_are_left_alone(name, says, tmp_path, capsys):
    (tmp_path / "index.html").write_bytes(b"mine")
    assert main(["site", str(tmp_path / name)]) == 1
    assert says in capsys.readouterr().err
    assert tree(tmp_path) == {"index.html": b"mine"}


def test_a_new_site_replaces_only_the_earlier_one(tmp_path):
    (tmp_path / ".DS_Store").write_bytes(b"hidden")
    folder.fill(tmp_path, {"index.html": b"1", "tiles/solutions.html": b"secret"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    folder.fill(tmp_path, {"index.html": b"2"})
    left = {"index.html": b"2", "CNAME": b"mine", ".DS_Store": b"hidden"}
    assert tree(tmp_path) == left | {folder.LIST: tree(tmp_path)[folder.LIST]}
    with pytest.raises(Refusal, match="CNAME is in the way"):
        folder.fill(tmp_path, {"index.html": b"3", "CNAME": b"new"})
    assert left.items() <= tree(tmp_path).items()


def test_a_changed_list_cannot_delete_outside_the_site(tmp_path):
    (tmp_path / "marks.csv").write_bytes(b"mine")
    folder.fill(tmp_path / "site", {"index.html": b"1"})
    with (tmp_path / "site" / folder.LIST).open("a") as file:
        file.write(f"../marks.csv\n{tmp_path / 'marks.csv'}\n\n")
    folder.fill(tmp_path / "site", {"index.html": b"2"})
    assert (tmp_path / "marks.csv").exists()
