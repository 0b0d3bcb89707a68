"""Make up answers for a script that asks: by what it does with them, not its words."""

import re
from collections import Counter
from collections.abc import Iterable

from turtleclub.paper.desk import Question

NUMBER, COLOR, SHAPE, NAME = "3", "red", "turtle", "Player"
TEXT = r"""["']([^"'\n]{1,20})["']"""


class Answers:
    """Each line that asks again gets the next guess, so that its loop can end."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._asked: Counter[int] = Counter()
        self._refused: set[tuple[int, str]] = set()
        self._given: list[tuple[int, str]] = []  # The lines, and the typed answers.

    def give(self, question: Question, running: Iterable[int], move: int) -> str:
        """Answer a question. `running` are the script's lines that led to it.

        Each `move` of the player's gets Yes first, since No often ends the game.
        """
        numbers = list(running) or [0]
        place = hash(frozenset(numbers))  # The same at any depth of a recursion.
        place = hash((place, move)) if question.choices else place
        turn, self._asked[place] = self._asked[place], self._asked[place] + 1
        if question.choices:
            return question.choices[turn % len(question.choices)]
        if question.limits:
            guesses = _numbers(*question.limits)
        else:
            lines = self._source.split("\n")
            guesses = self._texts("\n".join(lines[n - 1] for n in numbers))
        guesses = list(dict.fromkeys(filter(None, [question.initial, *guesses])))
        guesses = [g for g in guesses if (place, g) not in self._refused] or guesses
        answer = guesses[turn % len(guesses)]
        self._given.append((place, answer))
        return answer

    def take_back(self, error: BaseException) -> bool:
        """If an error is about an answer of ours, never give that there again."""
        for place, answer in self._given:
            quoted = re.search(
                rf"""(: |named |["']){re.escape(answer)}\b""", str(error)
            )
            about_a_name = isinstance(error, NameError | AttributeError)
            if quoted and not about_a_name and (place, answer) not in self._refused:
                self._refused.add((place, answer))
                return True
        return False

    def start_again(self) -> None:
        self._asked.clear()
        self._given.clear()

    def _texts(self, asking: str) -> list[str]:
        """Guess from the lines that ask, and from those that use the answer."""
        names = re.findall(r"^\s*([\w.]+) *=[^=]", asking, re.MULTILINE)
        name = rf"\b(?:{'|'.join(map(re.escape, names)) or '(?!)'})\b"

        def goes_into(function: str) -> bool:
            direct = re.search(rf"{function}\(", asking)
            return bool(direct or re.search(rf"{function}\( *{name}", self._source))

        parts = rf"^(.*)=.*(?:input\(.*\)|{name})\.split\((?:{TEXT})?\)"
        if split := re.search(parts, self._source, re.MULTILINE):
            several = [NUMBER] * max(2, split[1].partition("=")[0].count(",") + 1)
            if split[0] in asking or re.search(name, split[0]):
                return [(split[2] or " ").join(several)]
        tests = rf"{name}(?:\.\w+\(\))* (?:==|!=|in|not in) (.*)"
        compared = " ".join(re.findall(tests, self._source))
        uses = {r"\b(?:int|float|eval)": NUMBER, "color": COLOR, "shape": SHAPE}
        guesses = [guess for function, guess in uses.items() if goes_into(function)]
        guesses += re.findall(TEXT, compared)
        guesses += [NAME, NUMBER, COLOR, *re.findall(TEXT, self._source)[:40]]
        if guesses[0] == NUMBER:
            return _numbers(0, 100)
        return guesses


def _numbers(low: float, high: float) -> list[str]:
    wanted = [int(NUMBER), *range(1, 101), 0]
    fitting = [number for number in wanted if low <= number <= high]
    edges = [edge for edge in (low, high) if abs(edge) != float("inf")]
    return [f"{number:.15g}" for number in fitting or edges]
