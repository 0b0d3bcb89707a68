"""The pages as files: what they hold, and where their links lead."""

import posixpath
import re
import shutil
from functools import cache
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest

from turtleclub import course, places
from turtleclub.builders import pages
from turtleclub.builders.pages import markdown
from turtleclub.course import edits

build = cache(pages.build)
TASKS = [task for lesson in course.LESSONS for task in course.in_order(lesson)]


def html(files):
    return {
        path: data.decode() for path, data in files.items() if path.endswith(".html")
    }


def words(markup):
    return unescape(re.sub("<[^>]*>", "", markup))


def addresses(page):
    return re.findall(r'<(\w+) [^>]*?(?:href|src)="([^"]*)"', page)


def dangling(path, page, files):
    for tag, address in addresses(page):
        url = urlsplit(unescape(address))
        if tag == "a" and url.scheme == "https":
            continue
        found = posixpath.join(posixpath.dirname(path), unquote(url.path))
        found = posixpath.normpath(found) if url.path else path
        anchor = f' id="{unquote(url.fragment)}"'.encode() if url.fragment else b""
        if url.netloc or found not in files or anchor not in files[found]:
            yield path, address


@pytest.mark.parametrize("answers", [False, True])
def test_each_link_anchor_and_picture_is_there(answers):
    files = build(answers)
    for path, page in html(files).items():
        assert not list(dangling(path, page, files))


def test_the_teachers_copy_has_each_page_and_loses_no_link():
    files = html(build(True))
    sources = [*places.LESSONS.glob("*.md")]
    sources += [
        p for game in course.GAMES for p in (places.LESSONS / game).glob("*.md")
    ]
    assert len(sources) > 25
    for source in sources:
        name = source.relative_to(places.LESSONS).as_posix()
        body = files[name.replace("README", "index")[:-2] + "html"].split("<main")[1]
        links = re.findall(
            r'<a href="([^"]*)"', markdown.render(source.read_text("utf-8")).html
        )
        ours = [link for link in links if not re.match(r"(\.\./)+(docs/|README)", link)]
        assert body.split("</main>")[0].count("<a href") >= len(ours), name


def test_next_and_previous_lead_through_all_the_pupils_pages():
    files, path, way = html(build(False)), "index.html", []

    def follow(rel):
        found = re.search(f'rel="{rel}" href="(.*?)"', files[path])
        return found and posixpath.normpath(posixpath.join(path, "..", found[1]))

    while path:
        assert follow("prev") == (way[-1] if way else None)
        way.append(path)
        path = follow("next")
    assert sorted(way) == sorted(files)
    order = ["tictactoe/index", "tictactoe/build", "tiles/tour", "tiles/exercises"]
    places_ = [way.index(f"{name}.html") for name in [*order, "flood/index"]]
    assert places_ == sorted(places_)


def test_each_edit_is_shown_letter_for_letter():
    files = html(build(True))
    for game in course.GAMES:
        for name in "build", "solutions":
            made = edits.parse(
                (places.LESSONS / game / f"{name}.md").read_text("utf-8")
            )
            page = files[f"{game}/{name}.html"]
            shown = re.findall(r'<pre class="python (?:old|new)".*?</pre>', page, re.S)
            assert made or name == "build"
            assert list(map(words, shown)) == [c for edit in made for c in edit if c]
        listing = re.search("<pre.*</pre>", files[f"{game}/script.html"], re.S)[0]
        assert words(listing) == course.script(game)


@pytest.mark.parametrize(
    "old, new, gone, come",
    [
        ("a\nb\nc\n", "a\nB\nc\nd\n", ["b\n"], ["B\n", "d\n"]),
        ("a\n", "if b:\n    a\n", ["a\n"], ["if b:\n", "    a\n"]),
        ('"""a\nb"""\n', '"""a\n<b>&"""\n', ['b"""\n'], ['<b>&"""\n']),
        ("a\n", "\n\na\n", [], ["\n", "\n"]),
        ("a\n", "", ["a\n"], []),
    ],
)
def test_only_the_changed_lines_are_marked(old, new, gone, come):
    page = markdown.render(
        f"```python old\n{old}```\n\nThen:\n\n```python new\n{new}```\n"
    ).html
    assert list(map(words, re.findall("<del.*?</del>", page, re.S))) == gone
    assert list(map(words, re.findall("<ins.*?</ins>", page, re.S))) == come
    assert re.findall("<b>(.*?)</b>", page) == ["Old code", "New code"]


def test_anchors_are_githubs():
    page = markdown.render("## 7. Undo, `now`! ★★\n## Größe\n## Größe\n")
    assert list(page.contents) == ["7-undo-now-", "größe", "größe-1"]


def test_the_playground_is_linked_only_when_there_is_one():
    assert not re.search(
        r"playground\.html|language\.js", "".join(html(build(False)).values())
    )
    files = html(build(False, True))
    for path, page in files.items():
        root = "../" * path.count("/")
        assert f'<script src="{root}language.js" ' in page
        assert f'href="{root}playground.html' in page.split("</header>")[0]
    linked = re.findall(
        r'</h2>\n<p class="try"><a [^>]*href="../playground.html#(.*?)">Try it',
        "".join(files.values()),
    )
    assert linked == [f"{task.game}/{task.name}" for task in TASKS]


def test_a_task_alone_has_its_hints_and_links_from_the_root():
    for task in TASKS:
        page = pages.task_html(task)
        assert not list(dangling("playground.html", page, build(False)))
        hints = 2 * task.text.count("**You write:**") if task.kind.step else 3
        hints += 3 * bool(task.function) + task.text.count("Our new code")
        assert page.count('class="hint"') == hints
        if task.kind.tag == "step":
            assert f'src="{task.game}/pictures/{task.name}.svg"' in page


def test_what_is_left_out_leaves_its_words_and_takes_its_pictures(
    tmp_path, monkeypatch
):
    (tmp_path / "tiles").mkdir()
    (tmp_path / "README.md").write_text(
        "# Hi\n[the *key*](tiles/extra-notes.md#a) [code](../games/tiles.py) "
        "[manual](../docs/x.md) [maze](tiles/tour.md)"
    )
    (tmp_path / "tiles/tour.md").write_text("# Maze")
    (tmp_path / "tiles/extra-notes.md").write_text("# A\n![The way](way.svg)")
    shutil.copy(places.GAMES / "cat.png", tmp_path / "tiles/way.svg")
    monkeypatch.setattr(places, "LESSONS", tmp_path)
    monkeypatch.setattr(course, "lesson", course.lesson.__wrapped__)
    pupils, teachers = pages.build(False), pages.build(True)
    assert teachers.keys() - pupils.keys() == {
        "tiles/extra-notes.html",
        "tiles/way.svg",
    }
    assert (
        b'<p>the <em>key</em> <a href="tiles/script.html">code</a> manual '
        b'<a href="tiles/tour.html">maze</a></p>'
    ) in pupils["index.html"]
    assert b'<a href="tiles/extra-notes.html#a">the' in teachers["index.html"]


@pytest.mark.parametrize("playground", [False, True])
def test_pupils_get_no_slides_notes_keys_or_end_test(playground):
    theirs = "".join(html(build(False, playground)).values())
    teachers = "".join(html(build(True)).values())
    for sign in (
        'href="slides-1.html"',
        "<summary>Notes",
        "<strong>Objectives",
        "Right answer",
        "Give five minutes",
        "Circle one letter",
    ):
        assert sign in teachers and sign not in theirs
    assert "Not this one" not in html(build(True))["end-test.html"]
