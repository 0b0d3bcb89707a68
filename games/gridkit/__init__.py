"""The games' toolbox. Import it first: it explains what is missing."""

import os
import sys
from collections.abc import Sequence

VERSION = __version__ = "1.1.0"
__all__ = ["VERSION", "Grid"]

# Python would load a pupil's file in place of these, which the games need.
NEEDED = "turtle random copy freegames tkinter math types inspect typing enum re"


class Mistake(SystemExit):
    """Ends a script with one sentence.

    The blank `setting` names the setting that is wrong, and `value` is what it held.
    `known` are the values that would be right, if there is a list of them.
    """

    def __init__(
        self, sentence: str, known: Sequence[str] = (), **blanks: object
    ) -> None:
        super().__init__(_translated(sentence).format(**blanks))
        self.sentence, self.known, self.blanks = sentence, known, blanks
        if getattr(getattr(sys.modules.get("turtle"), "Turtle", 0), "_screen", 0):
            sys.modules["turtle"].bye()


def _translated(sentence: str) -> str:
    """A class pack brings these sentences in its language."""
    path = os.path.join(os.path.dirname(__file__), "languages", "mistakes.mo")
    if not os.path.isfile(path):
        return sentence
    import gettext

    with open(path, "rb") as file:
        return gettext.GNUTranslations(file).gettext(sentence)


def hidden_module(folder: str) -> str:
    """Return a needed module that a file here hides. Turtle.py hides none."""
    for name in NEEDED.split():
        there = os.path.isfile(os.path.join(folder, f"{name}.py"))
        # The disk may ignore letter case, where an import does not.
        if there and name in [file[:-3] for file in os.listdir(folder)]:
            return name
    return ""


_folder = os.path.abspath(sys.path[0]) if sys.path else ""
if _folder != os.path.dirname(os.__file__) and (_name := hidden_module(_folder)):
    sys.exit(f"Rename your file {_name}.py: it hides a part of Python we need.")

try:
    from gridkit.grid import Grid
except ModuleNotFoundError as error:
    if error.name != "freegames":
        raise
    sys.exit("freegames is missing: install it with python -m pip install freegames")
