"""Right and wrong answers to the tasks, beside the lessons' own solutions."""

import re
import shutil
from collections import Counter
from pathlib import Path

from support import released
from turtleclub import course, places
from turtleclub.course import edits

FOLDER = Path(__file__).parents[1] / "lessons" / "answers"
RED_AND_GOLD = 'game.turn = "Gold" if game.turn == "Red" else "Red"'
# A milestone, an edit to its solution, and what the checker must say.
WRONG_PROJECTS = [
    ("starts", '"Treasure hunt")', '"My game")', "a title of your own"),
    ("starts", "new_game()\nturtle.done", "turtle.done", "nothing drawn"),
    ("answers", "turtle.onscreenclick(click)", "", "just the same"),
    ("answers", "append(cell)\n        draw()", "append(cell)", "just the same"),
    ("margin", "cell in grid and", "cell.x >= 0 and", "went wrong"),
    (
        "margin",
        "if cell in grid and",
        "if not cell:\n        turtle.bye()\n    elif",
        "closed",
    ),
    ("again", 'buttons.add("New game", new_game)', "", "None of them"),
    ("again", "game.holes = []", 'game.holes = getattr(game, "holes", [])', "holes is"),
    ("lights", "Grid(5, 5)", "Grid(5, 6)", "I saw 5 columns and 6 rows"),
    (
        "lights",
        "[cell] = not game.lit[cell]",
        "[cell] = True",
        "not change|switch back",
    ),
    ("lights", "grid.cell_at(x, y)", "grid.cell_at(x, y) or grid.cells[0]", "beside"),
    ("lights", '"gold" if', '"navy" if', "did not change"),
    ("lights-cross", "neighbors(cell):", "neighbors(cell)[:3]:", "did not switch"),
    ("lights-cross", "neighbors(cell):", "neighbors(cell) + grid.cells[:1]:", "too"),
    (
        "lights-puzzle",
        "switch(random.choice(grid.cells))",
        "game.lit[random.choice(grid.cells)] = True",
        "nobody can solve",
    ),
    ("lights-puzzle", "random.choice(grid.cells)", "grid.cells[count]", "one puzzle"),
    (
        "lights-win",
        '"All dark. You win!"',
        '"Put all the lights out."',
        "the words: You win",
    ),
    (
        "lights-win",
        "grid.cells:\n        if game",
        "grid.cells[:5]:\n        if game",
        "lights are still on",
    ),
    ("lights-win", 'buttons.add("New game", new_game)', "", "stayed"),
    ("memory", "if cell in game.turned or", "if game.turned or", "should be face down"),
    ("memory", "game.turned.append(cell)", "pass", "never saw its face"),
    ("memory-pairs", "    random.shuffle(cards)\n", "", "same places"),
    ("memory-pairs", "cards.pop()", "random.choice(cards)", "exactly twice"),
    ("memory-pairs", '"bowtie"]', '"dot"]', "on 4 of the cards"),
    (
        "memory-win",
        "    if len(game.turned) == 2:  # A new game may have begun meanwhile.\n",
        "    if game.turned[1]:\n",
        "no item with that number",
    ),
    ("memory-turns", "buttons.later(turn_back, 1000)", "turn_back()", "never saw"),
    ("memory-turns", "buttons.later(turn_back, 1000)", "pass", "never saw"),
    ("memory-turns", "game.found += game.turned", "pass", "never saw"),
    ("memory-turns", "game.turned + game.found", "game.found", "one card twice"),
    ("memory-turns", "game.turned + game.found", "game.turned", "that was found"),
    ("memory-turns", " or len(game.turned) == 2:", ":", "third one at once"),
    ("memory-win", "== len(grid.cells)", ">= 14", "still hidden"),
    ("memory-win", "== len(grid.cells)", "== 8", "still hidden"),
    (
        "memory-win",
        "game.found = []",
        'game.found = getattr(game, "found", [])[:2]',
        "face down",
    ),
    ("four", "Grid(7, 6)", "Grid(6, 7)", "I saw 6 columns and 7 rows"),
    ("four", "[5, 4, 3, 2, 1, 0]", "[0, 1, 2, 3, 4, 5]", "lowest free"),
    ("four", "[5, 4, 3, 2, 1, 0]", "[5, 4, 3, 2, 1]", "No disc came"),
    (
        "four",
        'append([""] * grid.columns)',
        'append((game.board or [[""] * 7])[0])',
        "changed too",
    ),
    ("four-turns", RED_AND_GOLD, "pass", "look the same"),
    (
        "four-turns",
        f"            {RED_AND_GOLD}\n            return\n",
        f"            break\n    {RED_AND_GOLD}\n",
        "cost a turn",
    ),
    ("four-lines", "(0, 1), ", "", "no winner"),
    ("four-lines", "count(color) == 4", "count(color) >= 3", "should go on"),
    (
        "four-lines",
        "line = [disc(cell.x + across * n,",
        "line = [disc((cell.x + across * n) % 7,",
        "should go on",
    ),
    ("four-lines", " and not game.ending", "", "but a disc came"),
    ("four-lines", "0 <= row <", "0 < row <", "no winner"),
    ("four-end", ", (1, -1)", "", "no winner"),
    ("four-end", "(1, 1), ", "", "no winner"),
    ("four-end", "0 <= row <", "-6 <= row <", "should go on"),
    ("four-end", 'game.ending = "Draw!"', "pass", "Nobody has won"),
    (
        "four-end",
        'game.ending = ""',
        'game.ending = getattr(game, "ending", "")',
        "stayed",
    ),
    (
        "four-lines",
        "{game.turn} wins",
        "{'Gold' if game.turn == 'Red' else 'Red'} wins",
        "other player",
    ),
    ("four-lines", "{game.turn} wins", "Somebody wins", "no winner"),
    ("catch", "vector(0, 1)", "vector(0, 2)", "one row at a time"),
    ("catch", "random.randrange(grid.columns)", "3", "Let chance"),
    ("catch", '    turtle.dot(grid.size * 3 // 4, "red")\n', "", "cannot see it"),
    ("catch-basket", "vector(way, 0) in grid", "vector(0, 0) in grid", "column 0"),
    ("catch-basket", "    turtle.stamp()\n", "", "cannot see it"),
    ("catch-score", "score += 1", "score =+ 1", "I expected Score: 2"),
    ("catch-score", "game.fruit == game.basket", "game.fruit.y == 8", "Score: 2"),
    ("catch-end", "    if game.misses == 3:\n        return\n", "", "the fruit moves"),
    (
        "catch-end",
        "game.misses = 0",
        'game.misses = getattr(game, "misses", 0)',
        "only 0",
    ),
    (
        "catch-end",
        "    game.score = 0\n",
        "    game.score = 0\n    buttons.later(tick, 70)\n",
        "falls faster|one row",
    ),
]


def sections(path):
    """Return the text under each heading of a Markdown file."""
    page = course.parse(path.read_text("utf-8"))
    return {section.heading: section.text for section in page.sections}


def written(task, kind="", old=False):
    """Yield the heading, code and text of each `## NAME: KIND ...` section.

    With `old`, or the line "On: 1.1", its edits are made in that release's script.
    """
    name = f"{task.game}-steps.md" if task.function else f"{task.game}.md"
    for heading, text in sections(FOLDER / name).items():
        if not heading.startswith(f"{task.name}: {kind}"):
            continue
        if task.game == course.PROJECT:
            yield heading, edits.parse(text)[0].new, text
        elif task.function:
            own = re.search(r"(?s)```python\n(.*?)```", text)[1]
            code = course.finished_code(task)
            yield heading, code.replace(course.function(task).text, own), text
        else:
            # A slip in a step is made in the finished step.
            base = course.finished_code if task.kind.step else course.start_code
            base = released.start_code if old or "\nOn: 1.1\n" in text else base
            yield heading, edits.apply(base(task), edits.parse(text)), text


def of_the_release():
    """Yield a name, the task and the code of each answer to a task of release 1.1.0."""
    for game in *released.GAMES, course.PROJECT:
        source = course if game == course.PROJECT else released
        for task in [it for it in course.exercises(game) if it.key == it.address]:
            yield f"{task.key}: start", task, source.start_code(task)
            yield f"{task.key}: solution", task, source.finished_code(task)
            for heading, code, _ in written(task, old=True):
                yield f"{task.game}/{heading}", task, code
    count = Counter()
    for name, old, new, _ in WRONG_PROJECTS:
        task = course.find(course.PROJECT, name)
        count[name] += 1
        code = course.finished_code(task).replace(old, new)
        yield f"{task.key}: wrong {count[name]}", task, code


def with_pictures(folder):
    """Put the cat in a folder, and mine.png as a pupil's picture."""
    shutil.copy(places.GAMES / "cat.png", folder)
    shutil.copy(FOLDER / "mine.png", folder)
    return folder
