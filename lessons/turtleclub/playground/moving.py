"""Read, join and part work for the page, by the rules in turtleclub.work."""

import base64
from functools import partial
from typing import Any

from turtleclub.messages import tr
from turtleclub.work import archive, joining
from turtleclub.work.joining import Clash
from turtleclub.work.manifest import Unusable, key
from turtleclub.work.model import Work

Message = dict[str, Any]


class Mover:
    """Answers web/moving.js. A photo is slow to pass over, so none goes twice."""

    def __init__(self) -> None:
        self._there: Work | None = None  # What was read last, for the next join.

    def answer(self, request: Message) -> Message:
        if request["verb"] == "read":
            self._there = _read(request)
            return {"name": self._there.name, "ids": self._there.ids}
        here = Work.from_json(request["here"])
        if request["verb"] == "undo":
            return {"work": _news(joining.take_back(here, request["record"]), request)}
        if not self._there:
            raise Unusable(
                tr("Python had to start again, so I changed nothing. Try again.")
            )
        joined = joining.join(here, self._there, request["answers"])
        passed = {key(file.path): file for file in joined.passed_over}
        return {
            "work": _news(joined.work, request),
            "passed": Work(place=self._there.place, files=passed).to_json(),
            "taken": joined.taken,
            "deleted": joined.deleted,
            "clashes": list(map(_shown, joined.clashes)),
            "moves": joined.work.place is not here.place,
            "undo": request["undoable"] and joining.undo_record(here, joined.work),
        }


def _news(work: Work, request: Message) -> Message:
    """Return some work, without the files that the page has sent."""
    whole, sent = work.to_json(), request["here"]["stored"]
    stored = {path: it for path, it in whole["stored"].items() if it != sent.get(path)}
    return whole | {"stored": stored}


def _read(request: Message) -> Work:
    if "zip" in request:
        return archive.unpack(base64.b64decode(request["zip"]))
    if "folder" in request:
        files = request["folder"].items()
        return archive.assemble({n: partial(base64.b64decode, it) for n, it in files})
    return Work.from_json(request["work"])


def _shown(clash: Clash) -> Message:
    sides: list[Message | None] = []
    differences = clash.differences() or (None, None)
    for file, lines in zip((clash.here, clash.there), differences, strict=True):
        if file and lines is None:
            data = base64.b64encode(file.data).decode()
            sides.append({"bytes": len(file.data), "data": data})
        else:
            sides.append({"lines": lines} if file else None)
    return {"key": clash.key, "path": clash.path, "sides": sides}
