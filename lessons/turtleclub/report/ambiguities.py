"""Where names leave open who is who: the questions, and the teacher's answers."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from fnmatch import fnmatchcase

from turtleclub import Refusal
from turtleclub.report.safe_text import clean

MOST_SHOWN = 8


class Ambiguities:
    def __init__(self, pupils: Sequence[str] = (), groups: Sequence[str] = ()) -> None:
        self._pupils, self._groups = pupils, groups
        self._questions: list[str] = []

    def is_pupil(self, path: str) -> bool:
        return _is_named(path, self._pupils)

    def is_group(self, path: str) -> bool:
        return _is_named(path, self._groups)

    def pupil_or_group(self, path: str) -> None:
        self._questions.append(
            f"Is {clean(path)} one pupil's work, or does it hold several pupils?\n"
            f"  For one pupil, add {_flag('pupil', path)}\n"
            f"  For several, add {_flag('group', path)}\n"
            "  If it holds the whole class, run the report on that folder alone."
        )

    def one_or_more(self, paths: list[str]) -> None:
        self._questions.append(
            f"Are these from one pupil, or not? {'; '.join(map(clean, paths))}\n"
            "  For one pupil, move them into one folder with the pupil's name.\n"
            f"  For a row each, add {' '.join(_flag('pupil', p) for p in paths)}"
        )

    def stop_if_any(self) -> None:
        if questions := list(dict.fromkeys(self._questions)):
            start = "I cannot tell who is who from the names, so I checked nothing."
            rest = len(questions) - MOST_SHOWN
            end = [f"There are {rest} more. In a path, * stands for any name."]
            shown = questions[:MOST_SHOWN] + (end if rest > 0 else [])
            raise Refusal("\n\n".join([start, *shown]))


def _is_named(path: str, patterns: Sequence[str]) -> bool:
    path = clean(path)
    wanted = [clean(each).replace("\\", "/").rstrip("/") for each in patterns]
    return any(path == each or fnmatchcase(path, each) for each in wanted)


def _flag(name: str, path: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"--{name}={join([clean(path)])}"
