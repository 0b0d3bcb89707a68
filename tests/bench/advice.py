"""Measure the advice on seeded typing slips: python tests/bench/advice.py [COUNT]

The peer for the time is a check of all exercises on the shipped script.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / folder) for folder in ("games", "lessons", "tests")]

# ruff: noqa: E402

from support import slipping
from turtleclub.advice import mending
from turtleclub.checker.advising import Mender

SETS = {
    "lesson": "Steps and scripts",
    "blind": "The same, without the lesson's code as a clue",
    "own": "The lines that solve an exercise",
    "two": "Steps and scripts, two to a file",
    "gone": "No slip: a whole line is left out",
}


def measure(name, count, seed, folder, verbose):
    samples = slipping.steps() + slipping.scripts() * 4
    samples = slipping.answers() if name == "own" else samples
    blind = mock.patch.object(Mender, "_clue", return_value="")
    searches, search = [], mending.Search.advice

    def timed(*args):
        started = time.process_time()
        advice = search(*args)
        searches.append(time.process_time() - started)
        return advice

    total = Counter()
    make = {"two": slipping.pairs, "gone": slipping.omissions}.get(name, slipping.slips)
    with (
        blind if name == "blind" else nullcontext(),
        mock.patch.object(mending.Search, "advice", timed),
    ):
        for slip in make(samples, count, seed):
            score = slipping.score(slip, folder)
            total.update(key for key, true in score._asdict().items() if true is True)
            total["slips"] += 1
            missed = score.harmful and not score.exact
            if verbose and (score.breaks if name == "gone" else missed):
                mark = "BREAKS" if score.breaks else "other" if score.right else "MISS"
                where = f"{slip.sample.file_name} {slip.sample.task}:{slip.line}"
                print(f"{mark} {where} {slip.text!r}\n      {score.said!r}", flush=True)
    right = f"{total['right']} ({total['right'] / total['harmful']:.1%})"
    times = f"{statistics.median(searches):.2f} s, {max(searches):.2f} s"
    cells = total["slips"], total["harmful"], right, total["exact"], total["breaks"]
    return " | ".join(map(str, ["", SETS[name], *cells, times, ""])).strip()


def run(data=None, count=1500, seed=1, names=tuple(SETS), verbose=False):
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            measure(
                name,
                count // (1 if name == "lesson" else 3),
                seed,
                Path(folder),
                verbose,
            )
            for name in names
        ]
        peers = []
        for sample in slipping.scripts():
            started = time.process_time()
            slipping.fault(sample.source, sample, Path(folder))
            peers.append(f"{time.process_time() - started:.2f} s")
    print(
        "| Slips in | Made | Harmful | Right line, and a mend that works "
        "| The very code that was meant | A correct line changed "
        "| Search: median, longest |"
    )
    print("|---" * 7 + "|", *rows, sep="\n")
    print(f"\nChecking all exercises of each script, in process: {', '.join(peers)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--names", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--verbose", action="store_true", help="list each miss")
    run(**vars(parser.parse_args()))
