"""The lessons as web pages that need no network."""

from importlib.util import find_spec

from turtleclub import Refusal, course, language
from turtleclub.messages import tr

NEEDS = {
    "markdown_it": "markdown-it-py",
    "jinja2": "Jinja2",
    "pygments": "Pygments",
    "mistletoe": "translate-toolkit[markdown]",
    "translate": "translate-toolkit[markdown]",
}


def require() -> None:
    """Refuse to go on without the libraries that make the pages."""
    if not all(find_spec(module) for module in NEEDS):
        raise Refusal(
            tr(
                "To make the lesson pages, I need the extra turtleclub[site]. Type:\n"
                "python -m pip install {names}",
                names=" ".join(f'"{it}"' for it in dict.fromkeys(NEEDS.values())),
            )
        )


def folder() -> str:
    """Return where the site has the pages of the language that is in use."""
    return "" if language.current() == language.ENGLISH else f"{language.current()}/"


def build(answers: bool, playground: bool = False) -> dict[str, bytes]:
    """Return each file of the lessons by its path. The front page is index.html."""
    require()
    from turtleclub.builders.pages.book import Book

    return Book(answers, playground, folder()).files()


def task_html(task: course.Task) -> str:
    """Return the body of a step or exercise, for the playground."""
    require()
    from turtleclub.builders.pages.book import Book

    return Book(answers=False, playground=False).task_html(task, folder())


def anchor(task: course.Task) -> str:
    """Return the id of a task's heading on its lesson page."""
    require()
    from turtleclub.builders.pages import markdown

    return markdown.anchor(task.section.heading)


def single(text: str, lessons: str, answers: bool) -> bytes:
    """Return a page that needs no other file. It links into the folder `lessons`."""
    require()
    from turtleclub.builders.pages.book import Book

    return Book(answers, playground=False).single(text, lessons).encode()
