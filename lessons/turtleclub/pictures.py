"""Draw the lessons' pictures again: python -m turtleclub.pictures [GAME ...]"""

import random
import sys
from collections.abc import Mapping

from turtleclub import course, language, places
from turtleclub.paper import Paper


def run(game: str, source: str, **settings: object) -> Paper:
    """Start a script in the same way each time, to take a picture of it."""
    random.seed(1)
    fixed: Mapping[str, object] = {"LANGUAGE": "en", "SEED": 1, **settings}
    paper = Paper().run(source, places.GAMES / f"{game}.py", fixed)
    if "LANGUAGE" in paper.names:
        paper.speaks = language.of_the_games(language.current())
    return paper


def draw(game: str) -> dict[str, str]:
    """Return each of a lesson's pictures as SVG, by file name."""
    figures: dict[str, str] = course.module(game, "figures").figures()
    return {f"{name}.svg": svg for name, svg in figures.items()}


def main(games: list[str]) -> None:
    for game in games or course.LESSONS:
        folder = places.LESSONS / game / "pictures"
        folder.mkdir(exist_ok=True)
        pictures = draw(game)
        for old in folder.glob("*.svg"):
            old.unlink()
        for name, svg in pictures.items():
            (folder / name).write_bytes(svg.encode())
        print(f"{game}: {len(pictures)} pictures")


if __name__ == "__main__":
    main(sys.argv[1:])
