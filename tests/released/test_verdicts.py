"""Each answer gets the verdict that release 1.1.0 gave it."""

import json
import re
from pathlib import Path

import pytest

from support import answers
from turtleclub.checker.judge import judge

RECORDED = json.loads(
    Path(__file__).with_name("1.1").joinpath("verdicts.json").read_bytes()
)
ANSWERS = {name: (task, code) for name, task, code in answers.of_the_release()}
# The verdicts that were wrong, with what is said in their place.
CHANGED = {
    # "A function on this line cannot use what is in its brackets" was a guess.
    "flood/smart: wrong, asks Hint": {
        "problem": "TypeError | "
        "turtle.color(color if game.started else window.faded(color)) | "
        "Python stopped here. It says: object of type 'NoneType' has no len()\n"
        "It happened when I pressed the key b."
    },
}


def record(verdict):
    def problem(it):
        return f"{it.kind} | {it.code.strip()} | {it.message}"

    found = {
        "problem": verdict.problem and problem(verdict.problem),
        "warnings": list(map(problem, verdict.warnings)),
        "said": "".join(each.message.words for each in verdict.outcomes),
    }
    done = any(each.done for each in verdict.outcomes)
    return {"done": done} | {key: value for key, value in found.items() if value}


def without_line_numbers(recorded):
    """A bug hunt has its line in another place."""
    return re.sub(r"([Ll]ine) \d+", r"\1", json.dumps(recorded, indent=1))


@pytest.mark.slow
@pytest.mark.parametrize("name", RECORDED)
def test_the_verdict_holds(name, tmp_path):
    task, code = ANSWERS[name]
    verdict = judge(code, answers.with_pictures(tmp_path) / "renamed.py", task.name)
    expected = RECORDED[name] | CHANGED.get(name, {})
    assert without_line_numbers(record(verdict)) == without_line_numbers(expected)
