"""The modules that a script gets in place of tkinter, and of those that make sound.

What is not offered is still there. It does nothing, and the desk notes its name.
"""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from turtleclub.paper import dialogs
from turtleclub.paper.canvas import Canvas
from turtleclub.paper.desk import Desk
from turtleclub.paper.images import PhotoImage
from turtleclub.paper.tk_names import TclError
from turtleclub.paper.widgets import Frame, Misc, Nothing, Scrollbar, Tk

WIDGETS = """
    BitmapImage Button Checkbutton Entry Label LabelFrame Listbox Menu Menubutton
    Message OptionMenu PanedWindow Radiobutton Scale Spinbox Text Toplevel Widget
"""
CONSTANTS = """
    N S W E NW SW NE SE NS EW NSEW CENTER NONE X Y BOTH LEFT TOP RIGHT BOTTOM RAISED
    SUNKEN FLAT RIDGE GROOVE SOLID HORIZONTAL VERTICAL CHAR WORD END INSERT CURRENT
    ANCHOR ALL NORMAL DISABLED ACTIVE HIDDEN SINGLE BROWSE MULTIPLE EXTENDED PIESLICE
    CHORD ARC FIRST LAST BUTT PROJECTING ROUND BEVEL MITER UNITS PAGES
"""
NOT_OFFERED = """
    tkinter.colorchooser tkinter.filedialog tkinter.font tkinter.scrolledtext
    tkinter.ttk winsound playsound pygame pyttsx3 simpleaudio
"""
WINSOUND = """
    Beep MessageBeep PlaySound SND_ALIAS SND_ASYNC SND_FILENAME SND_LOOP SND_NOSTOP
    SND_PURGE MB_OK
"""


class Widget(Misc):
    """A button, a label or the like. It is never shown."""

    def __init__(self, master: Any = None, *args: object, **options: Any) -> None:
        Misc.__init__(self, master, **options)
        kind = next(each for each in type(self).__mro__ if Widget in each.__bases__)
        self._desk.lacks(f"tkinter.{kind.__name__}")

    def get(self, *args: object) -> str:
        return ""

    def __getattr__(self, name: str) -> Any:
        return getattr(Nothing(), name)


class Variable(Nothing):
    def __init__(self, master: object = None, value: object = None) -> None:
        self.set(Nothing() if value is None else value)

    def set(self, value: object) -> None:
        self._value = value

    def get(self) -> object:
        return self._value


class Absent:
    """Finds and loads the modules that are not offered."""

    @staticmethod
    def covers(name: str) -> bool:
        return f"{name}.".startswith(_PREFIXES)

    def find_spec(self, name: str, *details: object) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if self.covers(name) else None

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make a plain module."""

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name in NOT_OFFERED.split():
            Desk.current.lacks(name)
        vars(module)["__getattr__"] = Nothing().__getattr__
        vars(module)["__all__"] = WINSOUND.split() if name == "winsound" else []


_PREFIXES = tuple(f"{name}." for name in NOT_OFFERED.split())


def _mainloop(n: int = 0) -> None:
    if root := Desk.current.root:
        root.mainloop()


def _add(name: str, names: dict[str, object]) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(names, __all__=list(names))
    return module


def install() -> list[ModuleType]:
    """Put the stand-ins in place for the whole process, and return them."""
    for name in list(sys.modules):
        if name.partition(".")[0] in ("tkinter", "turtle"):
            del sys.modules[name]
    constants: dict[str, object] = {word: word.lower() for word in CONSTANTS.split()}
    constants |= {"NO": 0, "FALSE": 0, "YES": 1, "TRUE": 1}
    names = {**constants, "mainloop": _mainloop, "TkVersion": 8.6, "Event": Nothing}
    for offered in Canvas, Frame, Misc, PhotoImage, Scrollbar, TclError, Tk:
        names[offered.__name__] = offered
    names |= {name: type(name, (Widget,), {}) for name in WIDGETS.split()}
    names |= {f"{kind}Var": Variable for kind in ("String", "Int", "Double", "Boolean")}
    parts = {
        "constants": _add("tkinter.constants", constants),
        "messagebox": _add("tkinter.messagebox", dialogs.MESSAGEBOX),
        "simpledialog": _add("tkinter.simpledialog", dialogs.SIMPLEDIALOG),
    }
    tkinter = _add("tkinter", names)
    vars(tkinter).update(parts, __path__=[])
    finder: Any = Absent()
    sys.meta_path.insert(0, finder)
    return [tkinter, *parts.values()]


def forget() -> None:
    """Unload what is not offered, so that the next script's import is noted too."""
    for name in NOT_OFFERED.split():
        if name in sys.modules:
            for each in list(filter(Absent.covers, sys.modules)):
                del sys.modules[each]
                vars(sys.modules["tkinter"]).pop(each.removeprefix("tkinter."), None)
