"""Gather each text that can be translated, with the PO file that it belongs in."""

import io
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from pathlib import Path

from babel.messages.extract import extract

import gridkit
import turtleclub
from gridkit.ui import words
from turtleclub import course, language, places
from turtleclub.builders.pages import prose
from turtleclub.builders.pages.markdown import TEMPLATES
from turtleclub.builders.translating import python_texts
from turtleclub.builders.translating.python_texts import Text
from turtleclub.checker.words import ASKED
from turtleclub.course import reading

Found = Iterator[tuple[Text, str]]  # Each text, with the name of the file that has it.
TOOL = Path(turtleclub.__file__).parent
WEB, PACK = TOOL / "playground" / "web", TOOL / "builders" / "pack" / "files"
VIEWER = TOOL / "replay" / "viewer.html"
CALLS = {"tr": None, "trMany": (1, 2)}
JINJA = "jinja2.ext:babel_extract"
# In the files that a pupil presses F5 on: what stands at the top, and what is printed.
LAUNCHER = re.compile(r'(?<=\A""").*?(?=\n""")|(?<=print\(").*?(?="\))', re.DOTALL)
COURSE, OWN = "course", "own"  # For what several lessons share, and a teacher's pages.


def everything() -> dict[str, dict[Text, str]]:
    """Return each PO file's texts. A text is in one file, so it has one wording."""
    pages = {
        game or COURSE: [*_pages(places.LESSONS, game)]
        for game in ["", *course.LESSONS]
    }
    start = TEMPLATES.from_string((PACK / "start.md").read_text("utf-8"))
    pages[COURSE] += [
        (it, "start.md") for it in prose.texts(start.render(answers=True))
    ]
    if own := places.own_course():
        pages[OWN] = [it for game in ["", *course.GAMES] for it in _pages(own, game)]
    homes = dict.fromkeys(dict(messages := [*_messages()]), language.MESSAGES)
    for name, found in pages.items():
        for text, _ in found:
            if homes.setdefault(text, name) in course.LESSONS and name != OWN:
                homes[text] = name if homes[text] == name else COURSE
    files: dict[str, dict[Text, str]] = {it: {} for it in [language.MESSAGES, *pages]}
    for text, where in [*messages, *[it for found in pages.values() for it in found]]:
        files[homes[text]].setdefault(text, where)
    files[language.WORDS] = dict.fromkeys(ASKED, "checker/words.py")
    files[language.GAMES] = dict.fromkeys(words.table("de"), "gridkit/languages")
    return files


def _pages(top: Path, game: str) -> Found:
    for path in sorted((top / game).glob("*.md")):
        page = reading.read(path)
        # Above a teacher's own exercises are notes for that teacher.
        notes = prose.texts(page.head) if game and top != places.LESSONS else []
        texts = [text for text in prose.texts_on(page) if text not in notes]
        yield from _in(path.relative_to(top), texts)


def _messages() -> Found:
    yield from in_toolbox()
    yield from in_browser()
    yield from _in(VIEWER.name, _static(VIEWER))
    for script in re.findall(
        r"<script>(.*?)</script>", VIEWER.read_text("utf-8"), re.S
    ):
        yield from _in(VIEWER.name, _calls("javascript", script))
    for path in sorted(TOOL.rglob("*.py")):
        if path.relative_to(TOOL).parts[0] not in ("games", "lessons"):
            yield from _python(path, TOOL)
    for game in course.LESSONS:
        for path in sorted((places.LESSONS / game).glob("*/*.py")):
            yield from _python(path, places.LESSONS)
        # The checker names these, and a pack's checker has only the one file.
        lesson = course.lesson(game)
        sections = [it.sections[0] for it in lesson.periods]
        sections += [task.section for task in lesson.steps + lesson.exercises]
        yield from _in(game, [course.about(game), *[it.heading for it in sections]])
    for path in sorted(TOOL.glob("**/files/*.html")):
        yield from _in(path.name, _calls(JINJA, path.read_text("utf-8")))
    for path in [*sorted(PACK.glob("*.txt")), PACK / "launcher.py"]:
        code = path.read_text("utf-8")
        code = code.partition("\n\n")[2] if path.suffix == ".py" else code
        yield from _in(path.name, LAUNCHER.findall(code))


def in_toolbox() -> Found:
    folder = Path(gridkit.__file__).parent
    for path in sorted(folder.rglob("*.py")):
        yield from _python(path, folder.parent)


def in_browser() -> Found:
    for path in sorted(WEB.glob("*.html")):
        yield from _in(f"web/{path.name}", _static(path))
    for path in sorted(WEB.glob("*.js")):
        yield from _in(
            f"web/{path.name}", _calls("javascript", path.read_text("utf-8"))
        )


def _in(where: str | Path, texts: Iterable[Text]) -> Found:
    return ((text, Path(where).as_posix()) for text in texts)


def _python(path: Path, top: Path) -> Found:
    return _in(path.relative_to(top), python_texts.texts(path.read_text("utf-8")))


def _calls(method: str, code: str) -> Iterator[Text]:
    how = {"parse_template_string": True, "jsx": False} if method != JINJA else {}
    for _, text, _, _ in extract(method, io.BytesIO(code.encode()), CALLS, (), how):
        yield text if isinstance(text, str) else (text[0], text[1])


def _static(path: Path) -> list[str]:
    """Return the words of a page that translates itself in the browser."""
    found: list[str] = []

    class Reader(HTMLParser):
        def handle_starttag(
            self, tag: str, attrs: list[tuple[str, str | None]]
        ) -> None:
            found.extend(
                it or "" for n, it in attrs if n in ("title", "aria-label", "alt")
            )

        def handle_data(self, data: str) -> None:
            found.append(data.strip())

    hidden = r"<(script|style|noscript)\b.*?</\1>"
    Reader().feed(re.sub(hidden, "<br>", path.read_text("utf-8"), flags=re.DOTALL))
    return [text for text in found if re.search("[A-Za-z]", text)]
