"""Which pages there are, and in which order."""

from typing import NamedTuple

from turtleclub import course, places
from turtleclub.builders.pages import own_pages, questions, rungs

FRONT = {
    "README": "The course",
    "ready": "Are you ready?",
    "how-to": "How to",
    "toolbox": "Toolbox",
    "glossary": "Words",
}
MASTHEAD = ("how-to", "toolbox", "glossary", "teacher")  # Other pages link to the rest.
LESSON = {
    "README": "The game",
    "build": "Build it",
    "tour": "Tour",
    "exercises": "Exercises",
    "questions": "Questions",
    "worksheet": "Worksheet",
}
PROJECT = {
    "README": "The project",
    "build": "Make it",
    "exercises": "Milestones",
    "worksheet": "Planning sheet",
    "script": "The starter",
}
ANSWERS = {
    "solutions": "Solutions",
    "worksheet-key": "Worksheet key",
    "questions-key": "Questions key",
}


class Page(NamedTuple):
    game: str  # Empty for a page about the whole course.
    name: str
    label: str

    @property
    def source(self) -> str:
        """Its file, as seen from the lessons folder of a checkout."""
        if self.name == "script":
            path = course.script_path(self.game)
            return (
                f"{'../games' if self.game in course.GAMES else self.game}/{path.name}"
            )
        return f"{self.game}/{self.name}.md".lstrip("/")

    @property
    def path(self) -> str:
        name = "index" if self.name == "README" else self.name
        return f"{self.game}/{name}.html".lstrip("/")

    @property
    def full_label(self) -> str:
        return f"{course.TITLES[self.game]}: {self.label}" if self.game else self.label

    @property
    def for_teacher(self) -> bool:
        """A page is kept from pupils unless it is listed as theirs."""
        if not self.game and self.name in own_pages.names():
            return self.name.startswith("teacher")
        return self.name not in ([*LESSON, "script"] if self.game else FRONT)

    def markdown(self) -> str:
        if self.name == "script":
            return f"# {self.game}.py\n\n```python file\n{course.script(self.game)}```"
        if not self.game and (made := own_pages.markdown(self.name)):
            return made
        if self.name.endswith("-key") and self.written == course.Page():
            asked = self._replace(name=self.name.removesuffix("-key"))
            return questions.key(asked.written)
        page = rungs.added(self.game, self.written) if self.game else self.written
        return questions.sheet(page, feedback=not self.for_teacher)

    @property
    def written(self) -> course.Page:
        """Its file as it is written. A page that is made has none."""
        return course.as_taught(self.game, course.page(self.game, self.name))


def pages(answers: bool) -> list[Page]:
    """Return the pupils' pages in reading order, and then the teacher's."""
    found = _folder("", FRONT, "For the teacher")
    for game in course.taught():
        labels = LESSON | (PROJECT if game == course.PROJECT else {})
        found += _folder(game, labels, "Teacher's notes")
        found.append(Page(game, "script", labels.get("script", "All the code")))
    pupils = [page for page in found if not page.for_teacher]
    return pupils + [page for page in found if page.for_teacher and answers]


def _folder(game: str, labels: dict[str, str], teacher: str) -> list[Page]:
    """Return the pages that we know by name, and then any others."""
    labels = {**labels, "teacher": teacher, **ANSWERS}
    names = sorted(path.stem for path in (places.LESSONS / game).glob("*.md"))
    names += [] if game else own_pages.names()
    names += [f"{n}-key" for n in names if course.page(game, n).tagged("question")]
    others = {name: name.replace("-", " ").capitalize() for name in names}
    return [
        Page(game, name, labels.get(name) or others[name])
        for name in labels | others
        if name in names
    ]
