"""Read, join and part work for the page, by the rules in turtleclub.work."""

import base64
from functools import partial
from typing import Any

from turtleclub.work import archive, joining
from turtleclub.work.joining import Clash
from turtleclub.work.model import Work

Message = dict[str, Any]


def answer(request: Message) -> Message:
    """Answer web/moving.js, or raise Unusable."""
    if request["verb"] == "read":
        return _read(request).to_json()
    here = Work.from_json(request["here"])
    if request["verb"] == "undo":
        return {"work": joining.take_back(here, request["record"]).to_json()}
    joined = joining.join(here, Work.from_json(request["there"]), request["answers"])
    return {
        "work": joined.work.to_json(),
        "taken": joined.taken,
        "deleted": joined.deleted,
        "passed": [file.path for file in joined.passed_over],
        "clashes": list(map(_shown, joined.clashes)),
        "moves": joined.work.place is not here.place,
        "undo": request["undoable"] and joining.undo_record(here, joined.work),
    }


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
