"""Which pages there are, and in which order."""

from typing import NamedTuple

from turtleclub import course, places
from turtleclub.builders.pages import own_pages, questions, rungs
from turtleclub.messages import N_, in_lesson

FRONT = {
    "README": N_("The course"),
    "ready": N_("Are you ready?"),
    "how-to": N_("How to"),
    "toolbox": N_("Toolbox"),
    "glossary": N_("Words"),
}
MASTHEAD = ("how-to", "toolbox", "glossary", "teacher")  # Other pages link to the rest.
LESSON = {
    "README": N_("The game"),
    "build": N_("Build it"),
    "tour": N_("Tour"),
    "exercises": N_("Exercises"),
    "questions": N_("Questions"),
    "worksheet": N_("Worksheet"),
}
PROJECT = {
    "README": N_("The project"),
    "build": N_("Make it"),
    "exercises": N_("Milestones"),
    "worksheet": N_("Planning sheet"),
    "script": N_("The starter"),
}
ANSWERS = {
    "solutions": N_("Solutions"),
    "worksheet-key": N_("Worksheet key"),
    "questions-key": N_("Questions key"),
}
OTHERS = {
    "end-test": N_("End test"),
    "end-test-key": N_("End test key"),
    "ready-key": N_("Ready key"),
    "routes": N_("Routes"),
    "rubric": N_("Rubric"),
    "standards": N_("Standards"),
}


class Page(NamedTuple):
    game: str  # Empty for a page about the whole course.
    name: str
    english: str  # Its label.

    @property
    def label(self) -> str:
        return in_lesson(self.english)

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
        return f"{course.title(self.game)}: {self.label}" if self.game else self.label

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
    found = _folder("", FRONT, N_("For the teacher"))
    for game in course.taught():
        labels = LESSON | (PROJECT if game == course.PROJECT else {})
        found += _folder(game, labels, N_("Teacher's notes"))
        found.append(Page(game, "script", labels.get("script", N_("All the code"))))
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
        Page(game, name, (OTHERS | labels).get(name) or others[name])
        for name in labels | others
        if name in names
    ]
