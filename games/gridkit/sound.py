"""Play a sound. The game does not wait for it."""

import os
import re
import sys

from gridkit import Mistake
from gridkit.ui import speaker, waves

__all__ = ["play"]

LONGEST, MOST_BYTES = 5, 5_000_000  # Seconds of a note, and bytes of a file.
UNKNOWN = (
    "I know no sound called {value!r}. "
    'Try a note such as "C4", a file such as "boom.wav", or one of these: {names}.'
)
TOO_LONG = "A note lasts from 0.01 to {most} seconds, but this one has {value!r}."
MISSING = (
    "I cannot find the sound {value!r}: put it next to the game and check its name."
)
NO_WAV = "The sound {value!r} is not a WAV file. Open it in Audacity, and export a WAV."
TOO_BIG = "The sound {value!r} is too big. Cut it down to {most} MB."


def play(name: str, seconds: float = 0.3) -> None:
    """Play an effect, a WAV file beside the script, or a note for so many seconds."""
    text = name if isinstance(name, str) else ""
    if text in waves.EFFECTS:
        speaker.play(waves.effect(text))
    elif re.fullmatch(waves.NOTE, text):
        if not (isinstance(seconds, int | float) and 0.01 <= seconds <= LONGEST):
            raise Mistake(TOO_LONG, most=LONGEST, value=seconds)
        speaker.play(waves.note(text, seconds))
    elif "." in text:
        speaker.play(_read(text))
    else:
        names = [*waves.EFFECTS]
        raise Mistake(UNKNOWN, names, value=name, names=", ".join(names))


def _read(name: str) -> bytes:
    try:
        with open(os.path.join(os.path.dirname(sys.argv[0]), name), "rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError):
        raise Mistake(MISSING, value=name) from None
    if (data[:4], data[8:12]) != (b"RIFF", b"WAVE"):
        raise Mistake(NO_WAV, value=name)
    if len(data) > MOST_BYTES:
        raise Mistake(TOO_BIG, value=name, most=MOST_BYTES // 10**6)
    return data
