"""Read the recording out of a replay's page."""

import json
import re
from pathlib import Path

from turtleclub.paper import Paper
from turtleclub.replay.recorder import Recorder

FILE, FIRST, LAST, LEVEL, CALL, USED, MORE = range(7)


def recorded(code, name="mine.py", **settings):
    paper = Paper()
    recorder = Recorder(paper)
    paper.run(code, Path(name), settings)
    return recorder


class Replay:
    def __init__(self, page):
        found = re.search(r'(?s)type="application/json">(.*?)</script>', page)
        self.data = json.loads(found[1])
        self.moves = self.data["moves"]
        self.move = self.moves[self.data["at"][0]]

    def value(self, number):
        value = self.data["values"][number]
        if "items" in value:
            return [*map(self.value, value["items"])]
        return value.get("bare", value["text"])

    def line(self, step):
        code = self.data["files"][step[FILE]]["code"]
        return code.splitlines()[step[FIRST] - 1].strip()

    def lines(self):
        return [*map(self.line, self.move["steps"])]

    def used(self, step):
        values = [*map(self.value, step[USED])]
        return dict(zip(values[::2], values[1::2], strict=True))

    def changed(self, step):
        return {
            self.value(name): (None if old < 0 else self.value(old), self.value(new))
            for name, old, new in step[MORE].get("changed", [])
        }

    @property
    def opening(self):
        return self.move["steps"][self.data["at"][1]]
