"""Run a command in a terminal or an editor's shell, and end it with a sentence."""

import io
import sys
from collections.abc import Callable

from turtleclub import Refusal
from turtleclub.messages import tr


def run(command: Callable[[], int]) -> int:
    """Return the command's exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console has every letter.
    try:
        return command()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename or tr('Sorry')}: {error.strerror}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
