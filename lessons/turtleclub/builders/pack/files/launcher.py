"""What the files that a pupil presses F5 on have in common."""

import os
import sys


def start(job: str) -> None:
    top = os.path.dirname(os.path.realpath(__file__))
    checker = os.path.join(top, "checker")
    if sys.version_info < (3, 10):  # noqa: UP036
        print("This Python is too old. Turtle Club needs Python 3.10 or newer.")
        return
    if not os.path.isfile(os.path.join(checker, "handouts.zip")):
        print("I cannot find the checker folder. It must be next to this file.")
        print("Are you still inside the zip? Unzip it first. See START HERE.html.")
        return

    # Python must not load a file of yours, such as random.py, in place of its own.
    others = [folder for folder in sys.path if os.path.realpath(folder) != top]
    sys.path[:] = [checker] + others

    from pathlib import Path

    from turtleclub.work import dialog

    dialog.main(Path(top), job)
