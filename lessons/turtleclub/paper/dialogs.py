"""Stand-ins for tkinter's simpledialog and messagebox. The desk gets the answers."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from turtleclub.messages import tr
from turtleclub.paper.desk import Desk, Question


def _question(title: object, prompt: object, options: dict[str, Any]) -> Question:
    desk, initial = Desk.current, options.get("initialvalue")
    if desk.canvas and desk.canvas.focused:
        # As in Tk, keys are dead until listen().
        desk.canvas.focused, desk.took_keys = False, desk.line
    return Question(str(prompt or title), "" if initial is None else str(initial))


def askstring(title: object, prompt: object, **options: Any) -> str | None:
    return Desk.current.ask(_question(title, prompt, options))


def _ask_number(
    kind: Callable[[str], float], title: object, prompt: object, **options: Any
) -> float | None:
    """Ask until the answer is a number within the limits, as Tk does."""
    low, high = options.get("minvalue"), options.get("maxvalue")
    limits = -math.inf if low is None else low, math.inf if high is None else high
    question = first = replace(_question(title, prompt, options), limits=limits)
    while (text := Desk.current.ask(question)) is not None:
        try:
            number = kind(text)
        except ValueError:
            whole = kind is int
            advice = (
                tr("That is not a whole number.")
                if whole
                else tr("That is not a number.")
            )
        else:
            if number < limits[0]:
                advice = tr("It must be at least {low}.", low=low)
            elif number > limits[1]:
                advice = tr("It must be at most {high}.", high=high)
            else:
                return number
        question = replace(first, prompt=f"{advice}\n{first.prompt}")
    return None


def _message(
    results: dict[str, object], title: object = "", message: object = "", **options: Any
) -> object:
    parts = title, message, options.get("detail")
    prompt = "\n".join(str(part) for part in parts if part)
    answer = Desk.current.ask(Question(prompt, choices=tuple(results)))
    return results[answer or list(results)[-1]]


SIMPLEDIALOG: dict[str, object] = {
    "askstring": askstring,
    "askinteger": partial(_ask_number, int),
    "askfloat": partial(_ask_number, float),
}
MESSAGEBOX: dict[str, object] = {
    "showinfo": partial(_message, {"OK": "ok"}),
    "showwarning": partial(_message, {"OK": "ok"}),
    "showerror": partial(_message, {"OK": "ok"}),
    "askquestion": partial(_message, {"Yes": "yes", "No": "no"}),
    "askokcancel": partial(_message, {"OK": True, "Cancel": False}),
    "askyesno": partial(_message, {"Yes": True, "No": False}),
    "askyesnocancel": partial(_message, {"Yes": True, "No": False, "Cancel": None}),
    "askretrycancel": partial(_message, {"Retry": True, "Cancel": False}),
}
MESSAGEBOX |= {
    word.upper(): word
    for word in ("ok", "cancel", "yes", "no", "info", "warning", "error", "question")
}
