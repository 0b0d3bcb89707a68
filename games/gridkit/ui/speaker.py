"""Hand a WAV to this computer's own player. With none, nothing happens."""

import os
import sys
from contextlib import suppress
from functools import cache
from typing import Any

AT_ONCE = 8
# macOS has the first. Linux may have any of the rest, and each needs its own service.
PLAYERS = 'afplay "$0" || pw-play "$0" || paplay "$0" || aplay -q "$0"'
_playing: list[Any] = []


def play(wav: bytes) -> None:
    with suppress(OSError, RuntimeError):
        if sys.platform == "win32":
            import winsound

            how = winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT
            winsound.PlaySound(_file(wav), how)
        else:
            from subprocess import DEVNULL, Popen

            _playing[:] = [each for each in _playing if each.poll() is None]
            if len(_playing) < AT_ONCE:
                command = ["/bin/sh", "-c", PLAYERS, _file(wav)]
                _playing.append(
                    Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
                )


@cache
def _folder() -> Any:
    """It is deleted when Python ends."""
    import tempfile

    return tempfile.TemporaryDirectory(prefix="sounds", ignore_cleanup_errors=True)


@cache
def _file(wav: bytes) -> str:
    """No system can play from memory without waiting."""
    path = os.path.join(_folder().name, f"{abs(hash(wav))}.wav")
    with open(path, "wb") as file:
        file.write(wav)
    return path
