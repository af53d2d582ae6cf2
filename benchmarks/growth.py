"""How time, memory and misses grow with the size of the job."""

import tracemalloc

import numpy as np
import pandas as pd

import perfwidgets as pw
from perfwidgets import experiments, experts, maps, markets, rules

from . import problems
from .problems import cpu_time
from .solver import MISS, compare


def outcomes():
    for n in (2, 3, 4, 5, 6, 8, 12, 20):
        found = compare(n, 30, {"SLSQP": problems.slsqp})
        smooth = 0
        for matrix in experiments.random_matrices(n, 10, seed=n):
            f = pw.ResponseMap.from_function(lambda p, a=matrix: p @ a.T, n, vectorized=True)
            best = problems.slsqp(problems.objective(rules.Log(), f.raw_belief), n, 0)
            smooth += pw.solve(rules.Log(), f).score < best - MISS
        (seconds, misses), (_, peer) = found.values()
        yield {
            "n": n,
            "Median": f"{1e3 * seconds:.0f} ms",
            "Rugged missed, of 30": misses,
            "SLSQP missed": peer,
            "Linear missed, of 10": smooth,
        }


def _csv(rows):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.random((rows, 100)).round(3)).add_prefix("f")
    return table.assign(outcome=rng.integers(2, size=rows)).to_csv(index=False).encode()


def _market(traders):
    weights = np.random.default_rng(0).dirichlet(np.ones(traders))
    return markets.equilibria(rules.Brier(), maps.Affine((0.6, 0.4), 0.5), weights)


def sizes():
    jobs = [
        ("Random maps", 100_000, int, lambda draws: experiments.random_linear_maps(draws=draws)),
        (
            "Rounds, 10 experts",
            100_000,
            lambda t: experts.hidden_markov(10, t),
            lambda data: experts.weighted_majority(*data),
        ),
        ("Unequal traders", 100, int, _market),
        ("CSV rows, 100 forecasters", 10_000, _csv, experts.read_forecasts),
    ]
    for name, small, make, work in jobs:
        before, given = cpu_time(work, make(small))[1], make(10 * small)
        after = cpu_time(work, given)[1]
        tracemalloc.start()
        result = work(given)
        kept, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        del result
        yield {
            "Job": name,
            "Size": f"{10 * small:,}",
            "Time": f"{after:.2f} s",
            "Over a tenth the size": f"{after / before:.1f}×",
            "Result": f"{kept / 1e6:.0f} MB",
            "Peak": f"{peak / 1e6:.0f} MB",
        }
