"""A language is one file in languages/, with lines `English -> yours`.

In those lines {} stands for a number, an X or an O. Other text shows as typed.
"""

import os
import re
import sys
from collections.abc import Iterable

from gridkit import Mistake
from gridkit.ui.state import state

FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "languages")
DEFAULT = os.path.join(FOLDER, "default")  # It names a class pack's language.
BLANK = re.compile(r"\d+|\b[XO]\b")


def _parts(name: str) -> tuple[str, ...]:
    """Return ("de", "at") for "de_AT.UTF-8", "de-AT" or "DE_at.txt"."""
    return tuple(re.split("[-_]", re.split("[.@]", name.strip().lower())[0]))


def of_the_pack() -> list[str]:
    if not os.path.isfile(DEFAULT):
        return []
    with open(DEFAULT, encoding="utf-8-sig", errors="replace") as file:
        return file.read().split()


def wanted() -> list[str]:
    """Return the user's languages, best first."""
    names = of_the_pack() + os.environ.get("LANGUAGE", "").split(":")
    names.append(os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES", ""))
    if sys.platform == "win32":
        import ctypes
        import locale

        display = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        names.append(locale.windows_locale.get(display, ""))
    if sys.platform == "darwin":
        with os.popen("defaults read -g AppleLanguages 2>/dev/null") as answer:
            names += re.findall(r"[\w-]+", answer.read())
    names.append("" if os.environ.get("LC_ALL") else os.environ.get("LANG", ""))
    return names


def best(wanted: Iterable[str], known: Iterable[str]) -> str:
    """Return the known name that fits the first language that any of them fits."""
    names = {_parts(name): name for name in known}
    for want in map(_parts, wanted):
        kin = [parts for parts in names if parts[0] == want[0]]
        if kin:
            # For pt_BR, its own file is best. Next comes pt, and only then pt_PT.
            return names[min(kin, key=lambda p: (len({*p} - {*want}), -len(p)))]
    return ""


def known() -> list[str]:
    """Return "en", and the name of each file."""
    names = sorted(n for n in os.listdir(FOLDER) if re.match(r"(?i)\w.*\.txt$", n))
    return ["en", *names]


def table(language: object) -> dict[str, str]:
    """Return a language's lines, by their English. None stands for the user's own."""
    name = best(wanted() if language is None else [str(language)], known())
    if not name and language is not None:
        names = list(dict.fromkeys(name.partition(".")[0] for name in known()))
        raise Mistake(
            "{setting} is {value!r}, but it must be None or one of {listed}.",
            names,
            setting="LANGUAGE",
            value=language,
            listed=", ".join(map(repr, names)),
        )
    return _read(name) if "." in name else {}


def use(language: object) -> None:
    """Speak this language from now on."""
    state.words = table(language)


def _read(name: str) -> dict[str, str]:
    with open(
        os.path.join(FOLDER, name), encoding="utf-8-sig", errors="replace"
    ) as file:
        text = file.read()
    if "\ufffd" in text or "\0" in text:
        raise Mistake(
            "The language file {name} is not UTF-8: save it again as UTF-8.", name=name
        )
    pairs = {}
    for number, line in enumerate(text.splitlines(), 1):
        english, arrow, yours = line.partition("->")
        if line[:1] == "#" or not line.strip():
            continue
        if not arrow and (re.search("[→⇒➔>＞]", line) or "->" not in text):
            raise Mistake(
                "Line {number} of {name} needs the arrow ->, a - and a >.",
                number=number,
                name=name,
            )
        if yours.strip():
            pairs[english.strip()] = yours.strip()
    return pairs


def translate(text: str, words: dict[str, str] | None = None) -> str:
    words, lines = state.words if words is None else words, []
    for line in text.split("\n") if words else [text]:
        # The table's own {} must not match a pair of braces that a pupil typed.
        found = "{}" not in line and words.get(BLANK.sub("{}", line))
        for value in BLANK.findall(line):
            found = found and found.replace("{}", value, 1)
        lines.append(found or line)
    return "\n".join(lines)
