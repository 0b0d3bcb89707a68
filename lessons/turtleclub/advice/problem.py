"""Something that is wrong with a pupil's code, or that kept it from being checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from turtleclub.messages import N_, Message, lines, say

# The kinds that the tool itself acts on.
ENDLESS = N_("endless loop")
MEMORY = N_("too much memory")
TOO_MANY_THINGS = N_("too many things")
EXIT = N_("exit()")
WRONG_SETTING = N_("wrong setting")
NOT_A_PENS = N_("screen's function on a pen")
NOT_A_FUNCTION = N_("not a function")
CALLED_AT_ONCE = N_("() after a handler")
UNKNOWN_NAME = N_("unknown name")
KEYWORD, COLOR = N_("misspelt keyword"), N_("misspelt color")
KEY, SHAPE = N_("misspelt key"), N_("misspelt shape")
MISSPELT = KEYWORD, COLOR, KEY, SHAPE
# These two say nothing about the code.
STALLED, CRASHED = N_("could not be checked"), N_("checker crashed")


@dataclass(frozen=True)
class Scene:
    """What the checker saw when it stopped."""

    svg: str  # The window. It holds a pupil's text, so show it only as an image.
    moves: tuple[Message, ...]  # The clicks and keys that led there.

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> "Scene":
        return cls(data["svg"], tuple(map(Message.load, data["moves"])))


class Evidence(NamedTuple):
    """What an error tells the search for a mend."""

    lines: tuple[int, ...] = ()  # The lines of its file that were running.
    word: str = ""  # The name or text that could not be used.
    known: tuple[str, ...] = ()  # The names that could, if the error tells.
    in_library: bool = False  # Did turtle or another library raise it?
    setting: str = ""  # The one that the toolbox refused.


@dataclass
class Problem(Exception):
    kind: str  # A few words that are the same for all who make this mistake.
    message: Message
    line: int = 0  # 0 if no one line is to blame.
    code: str = ""  # The text of that line.
    file: str = ""  # The helper that the line is in. Empty for the script itself.
    scene: Scene | None = None  # Set for an error in play.
    # Tried code, for as many lines from `line` on. The message shows it.
    mend: str = ""
    evidence = Evidence()  # Not a field: it stays in this process.

    @property
    def unchecked(self) -> bool:
        """Is this the checker's trouble, and not the pupil's?"""
        return self.kind in (STALLED, CRASHED)

    @property
    def hit_a_limit(self) -> bool:
        return self.kind in (ENDLESS, MEMORY)

    @property
    def place(self) -> tuple[str, str, int]:
        """This is the same for two runs that meet the same error."""
        return self.kind, self.file, self.line

    @property
    def in_full(self) -> Message:
        """The message, with its line above it."""
        if not self.line:
            return self.message
        where = "In {file}, line {line}: {code}" if self.file else "Line {line}: {code}"
        first = say(where, file=self.file, line=self.line, code=self.code.strip())
        return lines([first, self.message])

    def __str__(self) -> str:
        return self.in_full.words

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> "Problem":
        """Undo dataclasses.asdict()."""
        scene = data["scene"] and Scene.load(data["scene"])
        return cls(**{**data, "message": Message.load(data["message"]), "scene": scene})


def crashed(error: BaseException | None = None) -> Problem:
    """Describe a failure of the checker itself."""
    message = say(
        "The checker crashed. That is its own fault, and says nothing about your "
        "program. Try again. If it crashes again, show this to your teacher."
    )
    said = say("Python says: {error!r:.300}", error=error) if error else Message()
    return Problem(CRASHED, lines([message, said]))
