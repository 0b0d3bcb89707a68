"""Which pages there are, and in which order."""

from typing import NamedTuple

from turtleclub import course, places

FRONT = {"README": "The course", "how-to": "How to", "toolbox": "Toolbox"}
LESSON = {
    "README": "The game",
    "build": "Build it",
    "tour": "Tour",
    "exercises": "Exercises",
    "worksheet": "Worksheet",
}
ANSWERS = {
    "teacher": "Teacher's notes",
    "solutions": "Solutions",
    "worksheet-key": "Worksheet key",
}


class Page(NamedTuple):
    game: str  # Empty for a page about the whole course.
    name: str
    label: str

    @property
    def source(self) -> str:
        """Its file, as seen from the lessons folder of a checkout."""
        if self.name == "script":
            return f"../games/{self.game}.py"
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
        return self.name in ANSWERS

    def markdown(self) -> str:
        if self.name == "script":
            return f"# {self.game}.py\n\n```python file\n{course.script(self.game)}```"
        return (places.LESSONS / self.source).read_text("utf-8")


def pages(answers: bool) -> list[Page]:
    """Return the pupils' pages in reading order, and then the teacher's."""
    found = [Page("", *each) for each in FRONT.items()]
    for game in course.GAMES:
        found += [Page(game, *each) for each in LESSON.items()]
        found.append(Page(game, "script", "All the code"))
    if answers:
        found.append(Page("", "teacher", "For the teacher"))
        found += [Page(g, *each) for g in course.GAMES for each in ANSWERS.items()]
    return [
        page
        for page in found
        if page.name == "script" or (places.LESSONS / page.source).exists()
    ]
