"""Items as they were at one moment. Those that are drawn alike are one object."""

from functools import cached_property
from types import SimpleNamespace
from typing import Any

from turtleclub.paper.images import Box
from turtleclub.paper.items import Item

MOST_KNOWN = 10_000


class Still(Item):
    """It never changes, so what is worked out about it can be kept."""

    key: object  # This is equal for two that are drawn alike.

    @cached_property
    def box(self) -> Box:
        return super().box

    @cached_property
    def extent(self) -> Box:
        """Its box, with the width of the pen."""
        (left, top, right, bottom), rim = self.box, self.width / 2
        return left - rim, top - rim, right + rim, bottom + rim

    @cached_property
    def picture(self) -> object:
        image = self.options.get("image")
        return image and (hash(image.data), image.box, image.size)


_known: dict[object, Still] = {}


def still(item: Item) -> Still:
    """Return a visible item as it is now."""
    options: dict[str, Any] = item.options
    if item.kind == "image":
        image = options["image"]
        parts = {n: getattr(image, n) for n in ("data", "box", "size", "file_size")}
        options = options | {"image": SimpleNamespace(**parts)}
        how = repr((hash(image.data), image.box, image.size, options.get("anchor")))
    else:
        how = repr(options)
    key = item.kind, tuple(item.coords), how
    if not (found := _known.get(key)):
        if len(_known) > MOST_KNOWN:
            _known.clear()
        found = _known[key] = Still(item.kind, [*item.coords], options.copy())
        found.key = key
    return found
