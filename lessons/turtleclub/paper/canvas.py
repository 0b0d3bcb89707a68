"""The stand-in for tkinter's Canvas."""

import re
from collections.abc import Iterable
from typing import Any

from turtleclub.paper import events, fonts
from turtleclub.paper.items import Item
from turtleclub.paper.tk_names import TclError, hex_color
from turtleclub.paper.widgets import Misc

Tag = int | str  # An item's number, a tag of several items, or "all".
BUSIEST = "coords itemconfigure itemconfig tag_raise delete create_polygon create_line"
DOUBLE_CLICK = 500  # Milliseconds.


def _flat(values: Any) -> list[float]:
    """Return the numbers in (1, 2), in ([1, 2],) or in ((1, 2), (3, 4))."""
    try:
        return list(map(float, values[0] if len(values) == 1 else values))
    except TypeError:
        nested = [_flat(tuple(v)) if isinstance(v, Iterable) else [+v] for v in values]
        return [number for numbers in nested for number in numbers]


def _checked(options: dict[str, Any]) -> dict[str, Any]:
    """Refuse the options of an item that Tk would refuse."""
    for name, value in options.items():
        if name in ("fill", "outline"):
            hex_color(value)
        elif name == "font":
            fonts.parse(value)
        elif name == "width" and not isinstance(value, (int, float)):
            if not re.fullmatch(r"\d+\.?\d*", str(value)):
                raise TclError(f'bad screen distance "{value}"')
            options[name] = float(value)
    return options


class Canvas(Misc):
    def __init__(self, master: Any = None, cnf: Any = (), **options: Any) -> None:
        Misc.__init__(self, master, cnf, **{"width": 378, "height": 265, **options})
        self.options.setdefault("bg", options.get("background", "white"))
        self.items: dict[int, Item] = {}  # From the bottom to the top.
        self.focused = False
        self._buttons = 0  # The mouse buttons that are down, as bits of a state.
        self._current = 0  # The item under the mouse. While dragging, it stays.
        self._last_click: tuple[object, float, int] = None, 0, 0
        desk, root = self._desk, self._root_window
        turtles = type(master).__module__ == "turtle"
        if turtles or not desk.root or desk.root.closed:
            desk.root, desk.canvas, self._tag = root, self, "self"
        else:
            desk.lacks("A second Canvas")
        if not turtles and desk.canvas is self:
            root.size = int(self.options["width"]), int(self.options["height"])
        self.tags: tuple[str, ...] = (self._tag, "Canvas", ".", "all")

    def grid(self, **options: Any) -> None:
        """Turtle puts its canvas in a frame, which passes calls on. Save it the way."""
        if frame := options.get("in_"):
            vars(frame).update({name: getattr(self, name) for name in BUSIEST.split()})

    # Items.

    def _create(self, shape: str, coords: Any, options: dict[str, Any]) -> int:
        self.winfo_toplevel()
        number, item = next(self._desk.ids), Item.new(shape, _checked(options))
        item.place(_flat(coords))
        self.items[number] = item
        self._desk.touch(number)
        return number

    def create_polygon(self, *coords: Any, **options: Any) -> int:
        return self._create("polygon", coords, options)

    def create_rectangle(self, *coords: Any, **options: Any) -> int:
        return self._create("rectangle", coords, options)

    def create_oval(self, *coords: Any, **options: Any) -> int:
        return self._create("oval", coords, options)

    def create_arc(self, *coords: Any, **options: Any) -> int:
        return self._create("arc", coords, options)

    def create_line(self, *coords: Any, **options: Any) -> int:
        return self._create("line", coords, options)

    def create_text(self, *coords: Any, **options: Any) -> int:
        number = self._create("text", coords, options)
        self.items[number].line = self._desk.line
        return number

    def create_image(self, *coords: Any, **options: Any) -> int:
        return self._create("image", coords, options)

    def find_withtag(self, tag: Tag) -> tuple[int, ...]:
        if not isinstance(tag, str):
            return (tag,) if tag in self.items else ()
        if tag == "current" or tag.isdigit():
            return self.find_withtag(self._current if tag == "current" else int(tag))
        return self._tagged(tag)

    def _tagged(self, tag: str) -> tuple[int, ...]:
        return tuple(n for n in self.items if tag in ("all", *self.gettags(n)))

    def find_all(self) -> tuple[int, ...]:
        return tuple(self.items)

    def find_overlapping(self, *box: float) -> tuple[int, ...]:
        return tuple(n for n, item in self.items.items() if item.overlaps(*box))

    def _first(self, tag: Tag) -> Item | None:
        found = self.find_withtag(tag)
        return self.items[found[0]] if found else None

    def gettags(self, tag: Tag) -> tuple[str, ...]:
        options = item.options if (item := self._first(tag)) else {}
        tags = options.get("tags", options.get("tag", ()))
        return tuple(tags.split() if isinstance(tags, str) else tags)

    def coords(self, tag: Tag, *coords: Any) -> list[float]:
        number = tag if type(tag) is int else [*self.find_withtag(tag), 0][0]
        if (item := self.items.get(number)) and coords:
            item.place(_flat(coords))
            self._desk.touch(number)
            return []
        return list(item.corners or item.coords) if item else []

    def move(self, tag: Tag, x: float, y: float) -> None:
        for number in self.find_withtag(tag):
            old = self.coords(number)
            self.coords(number, [at + (x, y)[n % 2] for n, at in enumerate(old)])

    def moveto(self, tag: Tag, x: float, y: float) -> None:
        if box := self.bbox(tag):
            self.move(tag, x - box[0], y - box[1])

    def itemconfigure(self, tag: Tag, **options: Any) -> None:
        _checked(options)
        for number in self.find_withtag(tag):
            item = self.items[number]
            item.options.update(options)
            self._desk.touch(number)
            if item.corners:
                item.place([*item.corners])  # An arc's outline follows its options.

    itemconfig = itemconfigure

    def itemcget(self, tag: Tag, option: str) -> str:
        return str(item.options.get(option, "")) if (item := self._first(tag)) else ""

    def tag_raise(self, tag: Tag, above: Tag = 0) -> None:
        moved = self.find_withtag(tag)
        if above:
            self._insert(moved, self.find_withtag(above)[-1:], 1)
        else:
            for number in moved:
                self.items[number] = self.items.pop(number)
            self._desk.touch(0)

    def tag_lower(self, tag: Tag, below: Tag = 0) -> None:
        self._insert(self.find_withtag(tag), self.find_withtag(below)[:1], 0)

    def _insert(self, moved: tuple[int, ...], at: tuple[int, ...], side: int) -> None:
        order = [number for number in self.items if number not in moved]
        place = order.index(at[0]) + side if at and at[0] in order else 0
        order[place:place] = moved
        self.items = {number: self.items[number] for number in order}
        self._desk.touch(0)

    def delete(self, *tags: Tag) -> None:
        for tag in tags:
            for number in self.find_withtag(tag):
                del self.items[number]
                self._desk.touch(number)

    def bbox(self, *tags: Tag) -> tuple[int, ...] | None:
        boxes = [self.items[n].box for tag in tags for n in self.find_withtag(tag)]
        if len(boxes) < 2:
            return tuple(map(round, boxes[0])) if boxes else None
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return tuple(map(round, (min(lefts), min(tops), max(rights), max(bottoms))))

    def canvasx(self, x: float) -> float:
        return x - self.winfo_width() / 2

    def canvasy(self, y: float) -> float:
        return y - self.winfo_height() / 2

    # Events.

    def focus_force(self) -> None:
        self.focused, self._desk.took_keys = True, 0

    focus_set = focus_force

    def bindtags(self, tags: tuple[str, ...] | None = None) -> tuple[str, ...]:
        self.tags = tags or self.tags
        return self.tags

    def tag_bind(self, tag: Tag, sequence: str, func: Any, add: Any = None) -> None:
        self.bind_class(f"item {tag}", sequence, func, add)

    def tag_unbind(self, tag: Tag, sequence: str, funcid: object = None) -> None:
        self.unbind_class(f"item {tag}", sequence)

    def event_generate(self, sequence: str, **fields: Any) -> None:
        event, tags = events.parse(sequence), list(self.tags)
        if event.kind.startswith("Key"):
            # Until listen(), the keys go to the window itself.
            self._dispatch(tags if self.focused else [".", "all"], event, fields)
            return
        self._root_window.pointer = fields.get("x", 0), fields.get("y", 0)
        event = event._replace(state=event.state | self._buttons)
        self._pick(fields)
        at = tags.index(self._tag) if self._tag in tags else 0
        tags[at:at] = self._current_tags()
        if event.kind == "Button":
            event = event._replace(repeats=self._count_click(event, fields))
            self._buttons |= events.MODIFIERS[f"B{event.detail or 1}"]
        elif event.kind == "ButtonRelease":
            self._buttons &= ~events.MODIFIERS[f"B{event.detail or 1}"]
        self._dispatch(tags, event, fields)

    def _count_click(self, event: events.Pattern, fields: dict[str, Any]) -> int:
        place, now = (event.detail, self._root_window.pointer), fields.get("time", 0)
        last, then, count = self._last_click
        count = count + 1 if place == last and 0 < now - then < DOUBLE_CLICK else 1
        self._last_click = place, now, count
        return count

    def _current_tags(self) -> list[str]:
        if self._current not in self.items:
            return []
        tags = "all", *self.gettags(self._current), self._current
        return [f"item {tag}" for tag in tags]

    def _pick(self, fields: dict[str, Any]) -> None:
        """Make the top item under the mouse the current one, as Tk does."""
        if self._buttons or not any(t.startswith("item ") for t, _ in self.bindings):
            return
        across, down = self._root_window.pointer
        x, y = self.canvasx(across), self.canvasy(down)
        under = (n for n in reversed(self.items) if self.items[n].is_at(x, y))
        top = next(under, 0)
        if top != self._current:
            self._dispatch(self._current_tags(), events.parse("<Leave>"), fields)
            self._current = top
            self._dispatch(self._current_tags(), events.parse("<Enter>"), fields)

    def type(self, tag: Tag) -> str | None:
        return item.shape if (item := self._first(tag)) else None
