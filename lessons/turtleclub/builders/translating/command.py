"""turtleclub translate: update the PO files, and say how complete each language is."""

import re

from gridkit.ui import words
from turtleclub import Refusal, catalogs, language, places
from turtleclub.builders.translating import sources, updating
from turtleclub.builders.translating.python_texts import Text
from turtleclub.messages import tr

CODE = re.compile(r"[a-z]{2,3}(_[A-Z][A-Za-z]{1,3})?")
MOST_FAULTS = 20
Files = dict[str, dict[Text, str]]


def run(new: list[str]) -> None:
    """Languages that are named, and not there yet, are begun."""
    for name in new:
        if name == language.ENGLISH or not CODE.fullmatch(name):
            wrong = (
                "{name} is no language to translate into. "
                "Give a code such as fr or pt_BR."
            )
            raise Refusal(tr(wrong, name=name))
    if new and places.INSTALLED and not places.own_course():
        raise Refusal(
            tr("A new language goes into a course of your own. Add --course.")
        )
    files = sources.everything()
    for name in new or language.known()[1:]:
        wanted = dict(files)
        if words.best([name], words.known()):  # The games have their own file for it.
            del wanted[language.GAMES]
        _update(name, wanted)
        language.forget()
        _tell(name, wanted)


def _update(name: str, files: Files) -> None:
    own = places.own_course()
    if not own and places.INSTALLED:
        return
    folder = (own or places.LESSONS) / "locale" / name
    ours = [*(places.LESSONS / "locale" / name).glob("*.po")] if own else []
    paths = [it for it in language.files(name) if it.stem not in language.APART]
    known = {message.id: message for message in catalogs.usable(paths)}
    for file, texts in files.items():
        # A teacher's folder gets what we lack, and keeps what they have reworded.
        path = folder / f"{file}.po"
        given = {
            it.id for each in ours if each.stem == file for it in catalogs.read(each)
        }
        given -= {it.id for it in catalogs.read(path)} if path.exists() else set()
        if texts := {text: where for text, where in texts.items() if text not in given}:
            updating.update(path, texts, {} if file in language.APART else known)


def _tell(name: str, files: Files) -> None:
    done = 0
    for file, texts in files.items():
        done += len(
            texts.keys() & {it.id for it in catalogs.usable(language.files(name, file))}
        )
    every = sum(map(len, files.values()))
    share = "{language}: {done:,} of {every:,} texts ({share}%)."
    print(tr(share, language=name, done=done, every=every, share=100 * done // every))
    faults = [
        f"  {path}:{message.lineno}: {fault}"
        for path in language.files(name)
        for message in catalogs.read(path)
        if message.id and all(catalogs.forms(message.string)) and not message.fuzzy
        if (fault := catalogs.fault(message))
    ]
    if faults:
        print(
            tr("These show in English until they are mended:"),
            *faults[:MOST_FAULTS],
            sep="\n",
        )
