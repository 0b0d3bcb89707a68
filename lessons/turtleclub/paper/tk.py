"""The stand-in for tkinter: all that turtle.py and gridkit ask of it.

Methods are plain functions on the classes, because turtle.py forwards them by
scanning class dictionaries.
"""

import re
import sys
from collections.abc import Callable
from itertools import count
from types import FrameType, SimpleNamespace
from typing import Any

from turtleclub.paper import fonts
from turtleclub.paper.images import PhotoImage
from turtleclub.paper.items import Item
from turtleclub.paper.names import TclError, hex_color, is_key

__all__ = ["Canvas", "Frame", "PhotoImage", "Scrollbar", "TclError", "Tk"]
ROUND, SUNKEN, HORIZONTAL = "round", "sunken", "horizontal"
Handler = Callable[..., object]
ALIASES = {"Key": "KeyPress", "ButtonPress": "Button"}
KINDS = "KeyPress KeyRelease Button ButtonRelease Motion Configure Destroy Enter Leave"


class MainLoop(BaseException):
    """Raised by mainloop(), to hand control to whoever holds the paper."""


class Desk:
    """All that outlives a window: the clock, the timers, and events that wait."""

    def __init__(self) -> None:
        self.now = 0.0  # Seconds.
        self.timers: dict[int, tuple[float, Callable[[], object]]] = {}
        self.waiting: list[Callable[[], object]] = []
        self.ids = count(1)
        self.script = ""  # The file name of the script that is running.
        self.root: Tk | None = None
        self.canvas: Canvas | None = None
        self.on_update: Callable[[], object] = lambda: None
        self.sleep: Callable[[float], None] = self._skip
        self.ask: Callable[[str], str | None] = self._refuse

    def _skip(self, seconds: float) -> None:
        self.now += seconds

    def _refuse(self, prompt: str) -> str | None:
        raise EOFError("nobody is here to type an answer")

    def run_due(self) -> None:
        """Handle the waiting events and the timers that are due, as update() does."""
        while self.waiting:
            self.waiting.pop(0)()
        for number, (due, _) in sorted(self.timers.items(), key=lambda t: t[1][0]):
            if due <= self.now and number in self.timers:
                self.timers.pop(number)[1]()


desk = Desk()


def _nothing(*args: object, **options: object) -> None:
    """Stand in for a call that only matters on a real screen."""


def _event_name(sequence: str) -> str:
    """Return "KeyPress-u" for "<Key-u>", and refuse what Tk would refuse."""
    kind, _, detail = sequence[1:-1].partition("-")
    if re.fullmatch(r"(Button|B)\d", kind) and detail in ("Motion", "ButtonRelease"):
        return "Drag" if detail == "Motion" else f"ButtonRelease-{kind[-1]}"
    kind = ALIASES.get(kind, kind)
    if kind not in KINDS.split():
        kind, detail = "Button" if kind in "12345" else "KeyPress", sequence[1:-1]
    if kind.startswith("Key") and detail.strip(" -") and not is_key(detail):
        raise TclError(f'bad event type or keysym "{detail}"')
    return f"{kind}-{detail.strip(' -')}".rstrip("-")


class Misc:
    def __init__(self, master: object = None, **options: Any) -> None:
        self.options = options
        self.tk = self
        self.bindings: dict[tuple[object, str], list[Handler]] = {}

    grid = grid_forget = pack = rowconfigure = columnconfigure = _nothing
    xview = yview = xview_moveto = yview_moveto = set = bell = _nothing
    update_idletasks = resizable = attributes = wm_attributes = call = _nothing

    def winfo_toplevel(self) -> "Tk":
        if not desk.root or desk.root.closed:
            raise TclError("application has been destroyed")
        return desk.root

    def winfo_screenwidth(self) -> int:
        return 1366

    def winfo_screenheight(self) -> int:
        return 768

    def winfo_width(self) -> int:
        return self.winfo_toplevel().size[0]

    def winfo_height(self) -> int:
        return self.winfo_toplevel().size[1]

    def winfo_rgb(self, color: str) -> tuple[int, ...]:
        digits = hex_color(color or " ")[1:]
        return tuple(part * 257 for part in bytes.fromhex(digits))

    def config(self, **options: Any) -> None:
        given = {name: value for name, value in options.items() if value is not None}
        hex_color(given.get("bg", ""))
        self.options.update(given)

    configure = config

    def cget(self, name: str) -> Any:
        return self.options[name]

    def bind_class(
        self, tag: object, sequence: str, handler: Any = None, add: object = None
    ) -> str:
        key = tag, _event_name(sequence)
        if callable(handler):
            self.bindings[key] = [*(self.bindings.get(key, []) if add else []), handler]
        return "bound" if key in self.bindings else ""

    def bind(self, sequence: str, handler: Any = None, add: object = None) -> str:
        return self.bind_class("self", sequence, handler, add)

    def unbind(self, sequence: str, handler: object = None) -> None:
        self.bindings.pop(("self", _event_name(sequence)), None)

    def after(self, ms: int, action: Handler | None = None, *args: object) -> int:
        if not re.fullmatch(r"-?\d+", str(ms)):
            wanted = "must be cancel, idle, info, or an integer"
            raise TclError(f'bad argument "{ms}": {wanted}')
        number = next(desk.ids)
        if action is None:
            desk.sleep(int(ms) / 1000)
        else:
            desk.timers[number] = desk.now + int(ms) / 1000, lambda: action(*args)
        return number

    def after_idle(self, action: Handler, *args: object) -> int:
        return self.after(0, action, *args)

    def after_cancel(self, number: int) -> None:
        desk.timers.pop(number, None)

    def update(self) -> None:
        desk.run_due()
        desk.on_update()

    def mainloop(self) -> None:
        raise MainLoop


class Tk(Misc):
    def __init__(self) -> None:
        Misc.__init__(self)
        self.size, self.name, self.closed = (683, 576), "", False
        self.on_close: Handler = self.destroy
        desk.root = self

    def title(self, name: object) -> None:
        self.name = str(name)

    def geometry(self, shape: str) -> None:
        width, height = re.findall(r"\d+", shape)[:2]
        self.size = int(width), int(height)

    def wm_protocol(self, name: str, handler: Handler) -> None:
        self.on_close = handler

    protocol = wm_protocol

    def destroy(self) -> None:
        self.closed = True
        desk.timers.clear()
        desk.waiting.clear()


class Frame(Misc):
    pass


class Scrollbar(Misc):
    pass


class Canvas(Misc):
    def __init__(self, master: object = None, **options: Any) -> None:
        Misc.__init__(self, master, **options)
        self.items: dict[int, Item] = {}  # From the bottom to the top.
        self.tags: tuple[str, ...] = ("self",)
        self.focused = False
        desk.canvas = self

    def _create(self, kind: str, coords: Any, options: dict[str, Any]) -> int:
        self.winfo_toplevel()
        number = next(desk.ids)
        self.items[number] = Item(kind, [0, 0], {})
        self.coords(number, *coords)
        try:
            self.itemconfigure(number, **options)
        except TclError:
            del self.items[number]
            raise
        return number

    def create_polygon(self, *coords: Any, **options: Any) -> int:
        return self._create("polygon", coords, options)

    def create_line(self, *coords: Any, **options: Any) -> int:
        return self._create("line", coords, options)

    def create_text(self, *coords: Any, **options: Any) -> int:
        number = self._create("text", coords, options)
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != desk.script:
            frame = frame.f_back
        self.items[number].line = frame.f_lineno if frame else 0
        return number

    def create_image(self, *coords: Any, **options: Any) -> int:
        return self._create("image", coords, options)

    def coords(self, number: int, *coords: Any) -> list[float]:
        item = self.items.get(number)
        if item and coords:
            item.coords = list(map(float, coords[0] if len(coords) == 1 else coords))
        return item.coords[:] if item else []

    def itemconfigure(self, number: int, **options: Any) -> None:
        hex_color(options.get("fill", ""))
        hex_color(options.get("outline", ""))
        if "font" in options:
            fonts.parse(options["font"])
        if "width" in options and not isinstance(options["width"], int | float):
            if not re.fullmatch(r"\d+\.?\d*", str(options["width"])):
                raise TclError(f'bad screen distance "{options["width"]}"')
            options["width"] = float(options["width"])
        if number in self.items:
            self.items[number].options.update(options)

    itemconfig = itemconfigure

    def tag_raise(self, number: int) -> None:
        if number in self.items:
            self.items[number] = self.items.pop(number)

    def tag_lower(self, number: int) -> None:
        if number in self.items:
            self.items = {number: self.items.pop(number), **self.items}

    def delete(self, *numbers: Any) -> None:
        for number in list(self.items) if "all" in numbers else numbers:
            self.items.pop(number, None)

    def bbox(self, number: int) -> tuple[int, ...]:
        return tuple(round(edge) for edge in self.items[number].box)

    def type(self, number: int) -> str | None:
        return self.items[number].kind if number in self.items else None

    def find_all(self) -> tuple[int, ...]:
        return tuple(self.items)

    def canvasx(self, x: float) -> float:
        return x - self.winfo_width() / 2

    def canvasy(self, y: float) -> float:
        return y - self.winfo_height() / 2

    def focus_force(self) -> None:
        self.focused = True

    def bindtags(self, tags: tuple[str, ...] | None = None) -> tuple[str, ...]:
        self.tags = tags or self.tags
        return self.tags

    def tag_bind(self, item: int, sequence: str, handler: Any, add: Any = None) -> None:
        self.bind_class(str(item), sequence, handler, add)

    def tag_unbind(self, item: int, sequence: str) -> None:
        self.bindings.pop((str(item), _event_name(sequence)), None)

    def event_generate(self, sequence: str, **fields: Any) -> None:
        """Hand an event to each tag's best binding, until one returns "break"."""
        name = _event_name(sequence)
        kind, _, detail = name.partition("-")
        if kind.startswith("Key") and not self.focused:
            return
        event = SimpleNamespace(x=0, y=0, state=0, keysym=detail, num=0, widget=self)
        event.char = detail if len(detail) == 1 else ""
        event.num = int(detail) if kind.startswith("Button") else 0
        vars(event).update({"time": 0, **fields})
        tags = list(self.tags)
        if not kind.startswith("Key"):
            tags.insert(tags.index("self"), self._item_under(event.x, event.y))
        for tag in tags:
            handlers = self.bindings.get((tag, name)) or self.bindings.get((tag, kind))
            for handler in handlers or []:
                if handler(event) == "break" or not desk.root or desk.root.closed:
                    return

    def _item_under(self, x: float, y: float) -> str:
        """Return the top item at this point that has a binding: a turtle."""
        bound = {tag for tag, _ in self.bindings if str(tag).isdigit()}
        for number, item in reversed(list(self.items.items()) if bound else []):
            left, top, right, bottom = item.box
            inside = (
                left <= self.canvasx(x) <= right and top <= self.canvasy(y) <= bottom
            )
            if str(number) in bound and item.visible and inside:
                return str(number)
        return ""


def _ask_string(title: str, prompt: str, **options: object) -> str | None:
    if desk.canvas:
        desk.canvas.focused = False  # As in Tk, keys are dead until listen().
    return desk.ask(prompt)


def _ask_float(title: str, prompt: str, **options: object) -> float | None:
    answer = _ask_string(title, prompt)
    return None if answer is None else float(answer)


simpledialog = SimpleNamespace(askstring=_ask_string, askfloat=_ask_float)
