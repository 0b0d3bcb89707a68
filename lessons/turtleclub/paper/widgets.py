"""Stand-ins for tkinter's windows, with their timers and bindings.

Methods are plain functions on the classes, because turtle.py forwards them by
scanning class dictionaries.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any, NoReturn

from turtleclub.paper import events
from turtleclub.paper.desk import Desk
from turtleclub.paper.tk_names import TclError, hex_color

Handler = Callable[..., object]
# Tk's other methods. A script that calls one is told that it is not offered.
OTHER_METHODS = """
    addtag addtag_above addtag_all addtag_below addtag_closest addtag_enclosed
    addtag_overlapping addtag_withtag anchor aspect clipboard_append clipboard_clear
    clipboard_get create_bitmap create_window dchars dtag event_add event_delete
    event_info find find_above find_below find_closest find_enclosed focus_get forget
    frame grab_release grab_set grid_columnconfigure grid_propagate grid_rowconfigure
    icursor index info insert keys location nametowidget option_add option_clear
    option_get option_readfile pack_configure pack_propagate postscript propagate
    register scale scan_dragto scan_mark select_adjust select_clear select_from
    select_item select_to size slaves state tk_setPalette transient wait_variable
    wait_visibility wait_window waitvar winfo_children winfo_geometry winfo_id
    winfo_ismapped winfo_parent winfo_pixels winfo_reqheight winfo_reqwidth
    winfo_viewable wm_geometry wm_maxsize wm_minsize wm_resizable wm_state xview_scroll
    yview_scroll
"""


class NotOffered(TypeError):
    """A script cannot go on without a true result of something that is not offered."""


class Nothing:
    """What a thing that is not offered gives back. Any use of it does nothing."""

    def __call__(self, *args: object, **options: object) -> "Nothing":
        return self

    __getitem__ = __setitem__ = __enter__ = __exit__ = __call__

    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (Nothing,)

    def __init__(self, *args: object, **options: object) -> None:
        pass

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __index__(self) -> int:
        return 0

    __len__ = __index__

    def __str__(self) -> str:
        return ""

    def _cannot(self, *others: object) -> NoReturn:
        raise NotOffered("this needs the result of something that is not offered here")

    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = _cannot
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = _cannot
    __lt__ = __le__ = __gt__ = __ge__ = __neg__ = __abs__ = __round__ = _cannot
    __pow__ = __fspath__ = __next__ = _cannot


@cache
def _rgb(color: str) -> tuple[int, ...]:
    return tuple(part * 257 for part in bytes.fromhex(hex_color(color or " ")[1:]))


def _skip(*args: object, **options: object) -> None:
    """Stand in for a call that only matters on a real screen."""


class Misc:
    def __init__(self, master: Any = None, cnf: Any = (), **options: Any) -> None:
        self._desk = Desk.current
        self.options = {**dict(cnf), **options}
        self.master, self.tk = master, self
        self._root_window: Tk = self._find_root()
        self._tag = f"widget {next(self._desk.ids)}"

    def _find_root(self) -> "Tk":
        if isinstance(self.master, Misc):
            return self.master._root_window
        return self._desk.root or Tk()

    grid_forget = pack = pack_forget = place = place_forget = _skip
    rowconfigure = columnconfigure = lift = tkraise = lower = _skip
    xview = yview = xview_moveto = yview_moveto = set = bell = call = _skip
    update_idletasks = focus = _skip
    grid: Any = _skip
    destroy: Any = _skip
    focus_force: Any = _skip
    focus_set: Any = _skip

    def winfo_toplevel(self) -> "Tk":
        if self._root_window.closed:
            raise TclError("application has been destroyed")
        return self._root_window

    def winfo_exists(self) -> bool:
        return not self._root_window.closed

    def winfo_screenwidth(self) -> int:
        return 1366

    def winfo_screenheight(self) -> int:
        return 768

    def winfo_width(self) -> int:
        return self.winfo_toplevel().size[0]

    def winfo_height(self) -> int:
        return self.winfo_toplevel().size[1]

    def winfo_rootx(self) -> int:
        return 0

    winfo_rooty = winfo_x = winfo_y = winfo_rootx

    def winfo_pointerxy(self) -> tuple[float, float]:
        return self._root_window.pointer

    def winfo_pointerx(self) -> float:
        return self._root_window.pointer[0]

    def winfo_pointery(self) -> float:
        return self._root_window.pointer[1]

    def winfo_rgb(self, color: str) -> tuple[int, ...]:
        return _rgb(color)

    def config(self, **options: Any) -> None:
        options.setdefault("bg", options.pop("background", None))
        given = {name: value for name, value in options.items() if value is not None}
        hex_color(given.get("bg", ""))
        self.options.update(given)

    configure = config

    def cget(self, name: str) -> Any:
        return self.options.get(name, "")

    def __getitem__(self, name: str) -> Any:
        return self.cget(name)

    def __setitem__(self, name: str, value: object) -> None:
        self.config(**{name: value})

    @property
    def bindings(self) -> dict[tuple[str, str], list[Handler]]:
        """All of this window's handlers, by their tag and the name of their event."""
        return self._root_window.handlers

    def bind_class(
        self, tag: str, sequence: str, func: Any = None, add: object = None
    ) -> str:
        key = tag, events.name(sequence)
        if callable(func):
            self.bindings[key] = [*(self.bindings.get(key, []) if add else []), func]
            if sign := re.fullmatch(r"<Key\w*-([^-a-zA-Z0-9 ])>", sequence):
                self._desk.sign_keys.setdefault(sign[1], self._desk.line)
            kind = events.parse(sequence).kind
            if kind in ("MouseWheel", "Other") and "<<" not in sequence:
                self._desk.lacks(sequence)
        return "bound" if key in self.bindings else ""

    def bind(self, sequence: str, func: Any = None, add: object = None) -> str:
        return self.bind_class(self._tag, sequence, func, add)

    def bind_all(self, sequence: str, func: Any = None, add: object = None) -> str:
        return self.bind_class("all", sequence, func, add)

    def unbind_class(self, tag: str, sequence: str) -> None:
        self.bindings.pop((tag, events.name(sequence)), None)

    def unbind(self, sequence: str, funcid: object = None) -> None:
        self.unbind_class(self._tag, sequence)

    def unbind_all(self, sequence: str) -> None:
        self.unbind_class("all", sequence)

    def event_generate(self, sequence: str, **fields: Any) -> None:
        self._dispatch([self._tag, ".", "all"], events.parse(sequence), fields)

    def _dispatch(
        self, tags: Iterable[str], sent: events.Pattern, fields: dict[str, Any]
    ) -> None:
        """Hand an event to each tag's best binding, until one returns "break"."""
        key = sent.detail if sent.kind.startswith("Key") else ""
        typed = key and events.character(key)
        event = SimpleNamespace(keysym=key or "??", char=typed, time=0, delta=0)
        event.type, event.keysym_num = sent.kind, ord(typed) if typed else 0
        event.num = int(sent.detail or 0) if sent.kind.startswith("Button") else 0
        event.keycode, event.widget = ord(typed.upper()[0]) if typed else 0, self
        event.x, event.y = event.x_root, event.y_root = self._root_window.pointer
        vars(event).update(fields, state=sent.state | fields.get("state", 0))
        sent = sent._replace(state=event.state)
        for tag in dict.fromkeys(tags):
            if fitting := [
                name
                for owner, name in self._root_window.handlers
                if owner == tag and events.named(name).fits(sent)
            ]:
                best = max(fitting, key=lambda name: events.named(name).rank)
                for handler in self.bindings[tag, best]:
                    if handler(event) == "break" or self._root_window.closed:
                        return

    def after(self, ms: int, func: Handler | None = None, *args: object) -> int:
        if type(ms) is not int and not re.fullmatch(r"-?\d+", str(ms)):
            wanted = "must be cancel, idle, info, or an integer"
            raise TclError(f'bad argument "{ms}": {wanted}')
        desk, seconds = self._desk, max(0, int(ms) / 1000)
        number, desk.timers_set = next(desk.ids), desk.timers_set + 1
        if func is None:
            desk.sleep(seconds)
        else:
            desk.timers[number] = desk.now + seconds, lambda: func(*args)
        return number

    def after_idle(self, func: Handler, *args: object) -> int:
        return self.after(0, func, *args)

    def after_cancel(self, number: int) -> None:
        self._desk.timers.pop(number, None)

    def update(self) -> None:
        self._desk.updates += 1
        self.winfo_toplevel()
        self._desk.run_due()
        self._desk.on_update()

    def mainloop(self, n: int = 0) -> None:
        root = self._desk.root or self._root_window
        quits = root.quits
        self._desk.tasks.until(lambda: root.closed or root.quits > quits)

    def quit(self) -> None:
        (self._desk.root or self._root_window).quits += 1


def not_offered(owner: type, names: str) -> None:
    """Give a class methods that only note their use. A __getattr__ would be slow."""

    def method(name: str) -> Handler:
        def call(*args: object, **options: object) -> Nothing:
            Desk.current.lacks(f"{name}()")
            return Nothing()

        return call

    for name in names.split():
        setattr(owner, name, method(name))


not_offered(Misc, OTHER_METHODS)


class Tk(Misc):
    """A window. One that is made beside turtle's, as for a messagebox, is not shown."""

    def __init__(self, *args: object, **options: object) -> None:
        Misc.__init__(self)
        self._tag = "."
        self.size, self.name, self.closed, self.quits = (683, 576), "", False, 0
        self.pointer: tuple[float, float] = (0, 0)
        self.handlers: dict[tuple[str, str], list[Handler]] = {}
        self.on_close: Handler = self.destroy

    def _find_root(self) -> "Tk":
        return self

    resizable = attributes = wm_attributes = minsize = maxsize = _skip
    withdraw = wm_withdraw = iconify = deiconify = overrideredirect = _skip
    iconbitmap = iconphoto = wm_iconbitmap = wm_iconphoto = eval = _skip

    def title(self, string: object = None) -> str:
        self.name = self.name if string is None else str(string)
        return self.name

    wm_title = title

    def geometry(self, shape: str = "") -> str:
        if size := re.match(r"(\d+)x(\d+)", shape):
            self.size = int(size[1]), int(size[2])
        return "{}x{}+0+0".format(*self.size)

    def wm_protocol(self, name: str, func: Handler) -> None:
        if name == "WM_DELETE_WINDOW":
            self.on_close = func

    protocol = wm_protocol

    def destroy(self) -> None:
        self.closed = True
        if self is self._desk.root:
            self._desk.timers.clear()
            self._desk.waiting.clear()


class Frame(Misc):
    pass


class Scrollbar(Misc):
    pass
