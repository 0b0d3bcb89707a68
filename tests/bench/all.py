"""Run the benchmarks: python tests/bench/all.py [--data FOLDER] [NAME ...]"""

import argparse
import importlib
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
NAMES = [
    "solvers",
    "drawing",
    "classes",
    "starts",
    "browser",
    "pace",
    "advice",
    "accidents",
    "programs",
    "mutants",
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NAMES, help=", ".join(NAMES))
    parser.add_argument("--data", type=Path, help="boards; without it, seeded ones")
    args = parser.parse_args()
    sys.path += [str(ROOT / folder) for folder in ("games", "lessons", "tests")]
    for name in args.names:
        print(f"\n## {name}\n", flush=True)
        importlib.import_module(name).run(args.data)
