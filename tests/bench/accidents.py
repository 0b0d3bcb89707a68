"""Measure the advice on seeded accidents: python tests/bench/accidents.py [SEED]"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / folder) for folder in ("games", "lessons", "tests")]

# ruff: noqa: E402

from support import accidents


def run(data=None, seed=1):
    totals = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for accident in accidents.accidents(seed):
            score = accidents.score(accident, Path(folder))
            for name in accident.kind.replace("_", " "), "all":
                totals[name].update(key for key, it in score._asdict().items() if it)
                totals[name]["made"] += 1
            if score.harms or (score.harmful and not score.right):
                mark = "HARMS" if score.harms else "MISS"
                where = f"{accident.step.address} {accident.lines}"
                print(mark, accident.kind, where, repr(score.said), file=sys.stderr)
    print("| Accident | Made | Found wrong | True cause | Harmful advice |")
    print("|---" * 5 + "|")
    for name, it in sorted(totals.items(), key=lambda pair: pair[0] == "all"):
        cells = name, it["made"], it["harmful"], it["right"], it["harms"]
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    run(seed=int(sys.argv[1]) if sys.argv[1:] else 1)
