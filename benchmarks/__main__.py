"""Run the benchmarks named on the command line, or all of them, and print Markdown tables."""

import argparse
import os
import platform

# One thread, so that CPU time compares like with like. This must come before NumPy loads.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")

from . import browser, coverage, growth, marking, proofs, solver, sweeps

BENCHMARKS = {
    "rugged": solver.rugged,
    "proofs": proofs.proofs,
    "linear": solver.linear,
    "sweeps": sweeps.sweeps,
    "coverage": coverage.coverage,
    "heat": solver.heat_map,
    "majority": solver.majority,
    "outcomes": growth.outcomes,
    "growth": growth.sizes,
    "tournaments": growth.tournaments,
    "marking": marking.classes,
    "lessons": growth.lessons,
    "slider": browser.slider,
    "drag": browser.drag,
    "reader": browser.reader,
    "book": browser.live_book,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}")
names = parser.parse_args().names or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    parser.error(f"unknown benchmark {min(unknown)!r}")
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in names:
    print(f"\n## {name}\n")
    for index, row in enumerate(BENCHMARKS[name]()):
        if index == 0:
            print("|", " | ".join(row), "|\n" + "|---" * len(row) + "|")
        print("|", " | ".join(map(str, row.values())), "|", flush=True)
