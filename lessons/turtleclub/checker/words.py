"""The words that tasks ask for count in every language, so a tick depends on none."""

import re
from functools import cache

from gridkit.ui.words import translate
from turtleclub import language

COLORS = [
    "red",
    "orange",
    "yellow",
    "gold",
    "green",
    "blue",
    "purple",
    "pink",
    "black",
    "white",
]
PLAYER = "{player}"
# A language's words.po has the ways to say each, with a / between them.
ASKED = [
    *COLORS,
    *[f"{PLAYER} wins", f"{PLAYER} loses", "You win", "You lose", "You found them all"],
    *["Draw", "Game over", "Score", "Best", "Space", "Solvable: yes", "Solvable: no"],
]
LETTER = "[A-Za-z\u00c0-\u052f]"  # Of the scripts that put spaces between their words.


def _languages() -> list[str]:
    """A pack has the words of all languages, and the messages of one."""
    return language.known(language.WORDS)


def in_english(text: str) -> str:
    """Return a text with each of those words in English."""
    for pattern, english in _patterns(*_languages()):
        text = pattern.sub(english, text)
    return text


@cache
def _patterns(*languages: str) -> list[tuple[re.Pattern[str], str]]:
    ways = [
        (way, english)
        for name in languages
        for english in ASKED
        for way in language.catalog(language.WORDS, name).gettext(english).split("/")
        if way.strip() != english and re.search(r"\w", way.replace(PLAYER, ""))
        if way.count(PLAYER) == english.count(PLAYER)
    ]
    # A color may be the player. After those, "has won" goes before "won".
    ways.sort(key=lambda it: (it[1] not in COLORS, -len(it[0].replace(PLAYER, ""))))
    return [(_pattern(way), f" {it} ".replace(PLAYER, r"\1")) for way, it in ways]


def _pattern(way: str) -> re.Pattern[str]:
    parts = re.findall(rf"{re.escape(PLAYER)}|\w+", way)
    words = r"[^\w\n]*".join(parts).replace(PLAYER, "([A-Za-z0-9]+)")
    start = f"(?<!{LETTER})" * bool(re.match(f"{LETTER}|{{", parts[0]))
    end = f"(?!{LETTER})" * bool(re.search(f"({LETTER}|}})$", parts[-1]))
    return re.compile(start + words + end, re.IGNORECASE)


def spellings(text: str) -> list[str]:
    """Return a line of the games as each language shows it."""
    return [translate(text, language.of_the_games(it)) for it in _languages()]


def is_label(one: str, other: str) -> bool:
    """Are these the same button's words, in one language or in two?"""
    return one.lower() == other.lower() or any(
        a.lower() in map(str.lower, spellings(b))
        for a, b in [(one, other), (other, one)]
    )
