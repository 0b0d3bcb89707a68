"""Bring a language's PO files up to date with the English. No translation is lost."""

import io
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from turtleclub import catalogs, language
from turtleclub.builders.translating.python_texts import Text
from turtleclub.work import disk

NOTES = {
    language.WORDS: "A task asks for these words. Give each way to say them, with a / "
    "between the ways.",
    language.GAMES: "The games show this. {} stands for a number, an X or an O.",
}


def update(path: Path, texts: Mapping[Text, str], known: Mapping[Any, Message]) -> None:
    """`known` has the translations of the other files, from which a text may move."""
    template = Catalog()
    for text, where in texts.items():
        notes = [NOTES[path.stem]] if path.stem in NOTES else []
        template.add(text, locations=[(where, 0)], auto_comments=notes)
    catalog = deepcopy(catalogs.read(path)) if path.exists() else new(path.parent.name)
    # What has changed keeps its old translation, marked as fuzzy, and shows in English.
    catalog.update(template, update_creation_date=False)
    for message in catalog:
        if message.id in known and not catalogs.is_usable(message):
            message.string = known[message.id].string
            message.flags.discard("fuzzy")
            message.previous_id = []
    save(path, catalog)


def new(name: str) -> Catalog:
    catalog = Catalog(name, header_comment="# Turtle Club", fuzzy=False)
    catalog.project, catalog.version = "Turtle", "Club"
    catalog.last_translator = catalog.language_team = catalog.msgid_bugs_address = ""
    return catalog


def save(path: Path, catalog: Catalog) -> None:
    for message in catalog:  # Babel guesses these from a % or a {.
        message.flags -= {"python-format"}
        if path.stem != language.MESSAGES:
            message.flags -= {"python-brace-format"}
        if not message.fuzzy:  # Babel reads the old English, "#| msgid", as a comment.
            notes = message.user_comments
            message.user_comments = [it for it in notes if not it.startswith("| ")]
    write_po(
        data := io.BytesIO(), catalog, 0, include_previous=True, include_lineno=False
    )
    if not path.exists() or path.read_bytes() != data.getvalue():
        disk.replace(path, data.getvalue())
