"""A made-up language, in a course's own folder. It has no Latin letter."""

import re
from copy import deepcopy
from string import ascii_letters

from turtleclub import catalogs, cli
from turtleclub.builders.translating import updating

CODE = "qq"
LETTERS = str.maketrans(
    ascii_letters, "абцдефгхийклмнопярстувшжызАБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ"
)
KEPT = re.compile(r"(`[^`]+`|\{[^{}]*\}|<!--.*?-->|\b[XO]\b)")
# No name in the code is one of these, and hardly a sentence is without them.
ENGLISH = re.compile(
    r"(?<![\w.\"'-])(?:[Tt]he|[Yy]our?|[Tt]his|It|I|[Pp]ress|of|are|has|was)(?![\w(])"
)


def spoken(text):
    parts = KEPT.split(text)
    parts[::2] = [part.translate(LETTERS) for part in parts[::2]]
    return "".join(parts)


def fill(path, change=spoken):
    catalog = deepcopy(catalogs.read(path))
    for message in catalog:
        if message.id:
            forms = tuple(map(change, catalogs.forms(message.id)))
            message.string = forms if message.pluralizable else forms[0]
    updating.save(path, catalog)


def course_with_it(folder):
    """Add the language as a teacher would: by one command, and its PO files."""
    folder.mkdir()
    (folder / "course.txt").write_text("snake\ntictactoe\ntiles\nflood\nproject\n")
    assert cli.main(["translate", CODE, "--course", str(folder)]) == 0
    for path in (folder / "locale" / CODE).glob("*.po"):
        fill(path)
    return folder


def latin(text):
    """Return the words in Latin letters, apart from our name and files' names."""
    text = re.sub(r"Turtle Club|[\w/-]+\.(py|png|zip|html)|\b[A-Z]\d*\b", "", text)
    return set(re.findall("[A-Za-z]{2,}", text))
