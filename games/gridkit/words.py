"""A language is one file in languages/, with lines `English -> yours`.

In those lines {} stands for a number, an X or an O. Other text shows as typed.
"""

import os
import re
import sys

FOLDER = os.path.join(os.path.dirname(__file__), "languages")
BLANK = re.compile(r"\d+|\b[XO]\b")
table: dict[str, str] = {}


def languages() -> list[str]:
    files = [name.lower() for name in os.listdir(FOLDER) if name.endswith(".txt")]
    return sorted(["en", *[name.removesuffix(".txt") for name in files]])


def code(name: str) -> str:
    """Return "de" for "de_AT.UTF-8", "de-AT" or "DE"."""
    return re.split("[-_.@]", name.strip().lower())[0]


def wanted() -> list[str]:
    """Return the user's languages, best first."""
    names = os.environ.get("LANGUAGE", "").split(":")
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
    return [code(name) for name in names]


def use(language: str | None) -> None:
    """Speak this language from now on. None stands for the user's own."""
    known = languages()
    options = [code(language)] if language else wanted()
    best = next((option for option in options if option in known), "en")
    table.clear()
    if best != "en":
        path = os.path.join(FOLDER, best + ".txt")
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            for line in file:
                english, _, yours = line.partition("->")
                if yours.strip() and not line.startswith("#"):
                    table[english.strip()] = yours.strip()


def translate(text: str) -> str:
    lines = []
    for line in text.split("\n") if table else [text]:
        # The table's own {} must not match a pair of braces that a pupil typed.
        found = "{}" not in line and table.get(BLANK.sub("{}", line))
        for value in BLANK.findall(line):
            found = found and found.replace("{}", value, 1)
        lines.append(found or line)
    return "\n".join(lines)
