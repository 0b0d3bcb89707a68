"""Put the pages together: links, pictures and the way from one to the next."""

import posixpath
import re
from functools import cache
from html import escape, unescape
from unicodedata import normalize
from urllib.parse import quote, unquote, urlsplit

from turtleclub import Refusal, course, language, pictures, places, templates
from turtleclub.builders.pages import markdown, outline, rungs, slides
from turtleclub.builders.pages.markdown import FILES, TEMPLATES
from turtleclub.builders.pages.outline import Page
from turtleclub.course import plan
from turtleclub.messages import tr

LINK = re.compile(r'<a href="([^"]*)"([^>]*)>(.*?)</a>', re.DOTALL)
START = '<p class="start"><a href="{}" class="button">{}</a></p>'
TRY = '<p class="try"><a class="button" href="{}#{}">{}</a></p>'
QUESTIONS = '<a href="questions.md#{}">{}</a>'
PICTURE = re.compile(r'(<img [^>]*?src=")([^"]*)')


def _picture(path: str) -> bytes:
    for folder in filter(None, [places.own_course(), places.LESSONS]):
        if (folder / path).is_file() and not path.startswith(("..", "/")):
            return (folder / path).read_bytes()
    raise Refusal(
        tr(
            "A page shows the picture {path}, but it is not in the course's folder.",
            path=path,
        )
    )


def _in_order(html: str) -> str:
    """Sort a list by its words, which are others in each language."""
    items = re.findall(r"<li>.*?</li>\n", html, re.DOTALL)
    words = sorted(
        items, key=lambda it: normalize("NFD", it).casefold().replace("<", "\0")
    )
    return html.replace("".join(items), "".join(words))


@cache
def _drawn(name: str, _course: object) -> dict[str, str]:
    """Return our pictures in a language. The English ones are kept as files."""
    games = course.taught() if name != language.ENGLISH else []
    return {
        f"{game}/pictures/{file}": svg
        for game in games
        for file, svg in pictures.draw(game).items()
    }


class Book:
    def __init__(self, answers: bool, playground: bool, folder: str = "") -> None:
        """On a site, the pages lie in `folder`, and the playground at the top."""
        self.answers, self.top = answers, "../" * bool(folder)
        query = f"?language={language.current()}" if folder else ""
        self.playground = f"playground.html{query}" if playground else ""
        self.pages = outline.pages(answers)
        self.paths = {page.source: page.path for page in self.pages}
        for page in self.pages:
            if page.name == "README":
                self.paths[page.game or "."] = page.path
        # Only what a page shows is copied, so no picture gives an answer away.
        self.pictures: set[str] = set()

    def files(self) -> dict[str, bytes]:
        made = {page.path: self._page(page).encode() for page in self.pages}
        for name in [
            "questions.css",
            *(["lesson.js"] if self.playground and not self.top else []),
        ]:
            made[name] = (FILES / name).read_text("utf-8").encode()
        for name in "style.css", "icon.svg":
            made[name] = (templates.SHARED / name).read_text("utf-8").encode()
        for game in course.taught() if self.answers else ():
            made |= self._slides(game)
        drawn = _drawn(language.current(), places.own_course())
        for path in sorted(self.pictures):
            made[path] = drawn[path].encode() if path in drawn else _picture(path)
        return made

    def task_html(self, task: course.Task, lessons: str) -> str:
        html = markdown.render(rungs.text(task)).html
        return self._relink(html, f"{task.game}/{task.page}.html", "", lessons)

    def single(self, text: str, lessons: str) -> str:
        body = markdown.render(TEMPLATES.from_string(text).render(answers=self.answers))
        html = self._relink(body.html, "index.html", "")
        return TEMPLATES.get_template("single.html").render(
            title=body.title,
            lessons=lessons,
            body=html.replace('<a href="', f'<a href="{lessons}/'),
        )

    def _slides(self, game: str) -> dict[str, bytes]:
        """Return the slides for each period of a lesson. They are the teacher's."""
        made = {}
        for period in course.lesson(game).periods:
            if plan.is_dropped(game, period.sections[0]):
                continue
            made["slides.css"] = (FILES / "slides.css").read_bytes()
            body = markdown.render(slides.markdown(game, period))
            path = f"{game}/slides-{period.number}.html"
            html = TEMPLATES.get_template("slides.html").render(
                title=body.title,
                lesson=course.title(game),
                body=self._relink(body.html, path, game),
            )
            made[path] = html.encode()
        return made

    def _page(self, page: Page) -> str:
        root = "../" if page.game else ""
        body = markdown.render(
            page.markdown(), self._try_links(page) | self._periods(page)
        )
        if page.name == "glossary":
            body.html = _in_order(body.html)
        track = [each for each in self.pages if each.for_teacher == page.for_teacher]
        at = track.index(page)
        return TEMPLATES.get_template("page.html").render(
            page=page,
            root=root,
            top=root + self.top,
            title=body.title or page.full_label,
            contents=body.contents,
            body=self._relink(body.html, page.path, page.game),
            pages=self.pages,
            masthead=outline.MASTHEAD,
            game_title=course.title,
            playground=self.playground,
            before=track[at - 1] if at else None,
            after=track[at + 1] if at + 1 < len(track) else None,
        )

    def _periods(self, page: Page) -> dict[str, str]:
        """Return the links that go under each period's heading."""
        found = {}
        starters = course.page(page.game, "questions").tagged("starter")
        for section in page.written.tagged("period"):
            number = section.tags["period"]
            links = [
                QUESTIONS.format(
                    markdown.anchor(each.heading),
                    escape(tr("Starter and exit questions")),
                )
                for each in starters
                if each.tags["starter"] == number
            ]
            if page.for_teacher:
                words = escape(tr("Slides"))
                links.insert(0, f'<a href="slides-{number}.html">{words}</a>')
            found[section.heading] = f'<p class="period">{" · ".join(links)}</p>'
        return found

    def _try_links(self, page: Page) -> dict[str, str]:
        """Return the buttons that lead to the work, by the headings above them."""
        if not self.playground:
            return {}
        if page.path == "index.html":
            title = course.parse(page.markdown()).title
            return {
                title: START.format(
                    f"{course.taught()[0]}/README.md", escape(tr("Start here"))
                )
            }
        tasks = course.in_order(page.game) if page.game else []
        return {
            task.section.heading: TRY.format(
                f"../{self.top}{self.playground}", task.address, escape(tr("Try it"))
            )
            for task in tasks
            if task.page == page.name
        }

    def _relink(self, html: str, path: str, folder: str, start: str = "") -> str:
        """Make the links of the page at `path` work when seen from `folder`."""
        home = posixpath.dirname(path)

        def target(address: str) -> str:
            found = posixpath.normpath(posixpath.join(home, unquote(address)))
            return found.removeprefix("../lessons/")

        def seen(found: str) -> str:
            return start + quote(posixpath.relpath("/" + found, "/" + folder))

        def link(match: re.Match[str]) -> str:
            url = urlsplit(unescape(match[1]))
            if url.scheme or url.path.endswith(".html"):
                return match[0]
            if 'title="key"' in match[2]:  # On a code host, the source is its own key.
                url = url._replace(path=url.path.replace(".md", "-key.md"))
            found = self.paths.get(target(url.path)) if url.path else path
            if not found:
                return match[3]  # It is not among these pages: keep only the words.
            address = seen(found) + (f"#{url.fragment}" if url.fragment else "")
            return f'<a href="{escape(address)}"{match[2]}>{match[3]}</a>'

        def picture(match: re.Match[str]) -> str:
            self.pictures.add(found := target(unescape(match[2])))
            return match[1] + seen(found)

        return PICTURE.sub(picture, LINK.sub(link, html))
