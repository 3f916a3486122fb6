"""`make bench` runs every benchmark, and `make bench ONLY="start visit"` some of them.

A benchmark is a module `bench_NAME.py` in this folder whose `measure()` yields `Row`s.
"""

import sys
from importlib import import_module
from pathlib import Path

names = [file.stem.removeprefix("bench_") for file in Path(__file__).parent.glob("bench_*.py")]
if unknown := set(sys.argv[1:]) - set(names):
    sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(sorted(names))}.")

rows = [
    row
    for name in sys.argv[1:] or sorted(names)
    for row in import_module(f"tests.bench.bench_{name}").measure()
]
print("| What | Tabard | Baseline | Ratio | Target | Met | Of which |\n" + "| --- " * 7 + "|")
print(*rows, sep="\n")
sys.exit(not all(row.met for row in rows))
