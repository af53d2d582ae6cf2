"""The solver beside its peers, on the same problems in the same run."""

import warnings
from importlib.util import find_spec
from itertools import product

import numpy as np
from scipy import optimize

import perfwidgets as pw
from perfwidgets import experiments, experts, maps, rules

from . import families, problems
from .problems import cpu_time

MISS = 1e-6


def ours(rule, belief, n):
    """Return our best score, wrapping the callable included."""
    return pw.solve(rule, pw.ResponseMap.from_function(belief, n, vectorized=True)).score


def compare(n, count, peers, kinds):
    """Return each method's median seconds and its misses against the best score of any method."""
    results = {name: [] for name in ("perfwidgets", *peers)}
    best = []
    for seed in range(count):
        rule, belief = problems.RULES[seed % 3], families.member(kinds[seed % len(kinds)], n, seed)
        score = problems.objective(rule, belief)
        results["perfwidgets"].append(cpu_time(ours, rule, belief, n))
        with warnings.catch_warnings(action="ignore"):
            for name, peer in peers.items():
                results[name].append(cpu_time(peer, score, n, seed))
            best.append(problems.dense_search(score, n, seed))
    table = np.array(list(results.values()))
    top = np.maximum(table[..., 0].max(axis=0), best)
    misses = (table[..., 0] < top - MISS).sum(axis=1)
    return dict(
        zip(results, zip(np.median(table[..., 1], axis=1), misses, strict=True), strict=True)
    )


def rugged():
    peers = {
        "differential_evolution": problems.differential_evolution,
        "shgo": problems.shgo,
        "SLSQP, 20 starts": problems.slsqp,
    }
    for n, family in product((2, 3, 5), (*families.TUNED_ON, *families.ADDED_LATER)):
        found = compare(n, 30, peers, [family])
        own = found["perfwidgets"][0]
        cells = {
            k: f"{1e3 * t:.1f} ms ({t / own:.1f}×), {miss} missed" for k, (t, miss) in found.items()
        }
        yield {"n": n, "Family": family.__name__, **cells}


def _slsqp_with_gradients(matrix, rng):
    n, form = len(matrix), matrix + matrix.T - np.eye(len(matrix))
    total = {"type": "eq", "fun": lambda p: p.sum() - 1, "jac": lambda p: np.ones(n)}
    options = {
        "method": "SLSQP",
        "jac": True,
        "bounds": [(0, 1)] * n,
        "constraints": total,
        "tol": 1e-10,
    }
    return -min(
        optimize.minimize(lambda p: (-p @ form @ p, -2 * form @ p), start, **options).fun
        for start in rng.dirichlet(np.ones(n), 20)
    )


def _scip(matrix, rng):
    from pyscipopt import Model, quicksum

    model, n = Model(), len(matrix)
    form = matrix + matrix.T - np.eye(n)
    model.hideOutput()
    model.setParam("limits/time", 20)
    p, score = [model.addVar(lb=0, ub=1) for _ in range(n)], model.addVar(lb=-1, ub=1)
    model.addCons(quicksum(p) == 1)
    model.addCons(score <= quicksum(form[i, j] * p[i] * p[j] for i in range(n) for j in range(n)))
    model.setObjective(score, "maximize")
    model.optimize()
    point = pw.simplex.project([model.getVal(entry) for entry in p])
    return point @ form @ point


def linear():
    draws, rng = 100_000, np.random.default_rng(0)
    table, seconds = cpu_time(experiments.random_linear_maps, 5, draws)
    own = seconds / draws
    yield {
        "Method": "perfwidgets, whole table",
        "Per map": f"{1e6 * own:.1f} µs",
        "Ratio": "1×",
        "Most above ours": "–",
    }
    peers = {"SLSQP, gradients, 20 starts": (_slsqp_with_gradients, 200)}
    if find_spec("pyscipopt"):
        peers["SCIP"] = (_scip, 30)
    for name, (peer, count) in peers.items():
        scores, times = np.transpose(
            [cpu_time(peer, a, rng) for a in experiments.random_matrices(5, count)]
        )
        excess = (scores - table.score[:count]).max()
        yield {
            "Method": name,
            "Per map": f"{1e3 * times.mean():.1f} ms",
            "Ratio": f"{times.mean() / own:,.0f}×",
            "Most above ours": f"{excess:.0e}",
        }


def heat_map():
    rule = rules.Log()
    grid, seconds = cpu_time(experiments.slope_grid, rule)
    times, excess = [], []
    for seed, (i, j) in enumerate(np.random.default_rng(0).integers(101, size=(200, 2))):
        f = maps.Affine(pw.simplex.binary(grid.fixed_points[j]), grid.slopes[i])
        score = problems.objective(rule, f.raw_belief)
        with warnings.catch_warnings(action="ignore"):
            found, time = cpu_time(problems.differential_evolution, score, 2, seed)
        times.append(time)
        excess.append(found - score(pw.simplex.binary(grid.report[i, j])))
    loop = np.mean(times) * grid.report.size
    yield {
        "perfwidgets": f"{1e3 * seconds:.0f} ms",
        "Loop, from 200 cells": f"{loop:.0f} s",
        "Ratio": f"{loop / seconds:,.0f}×",
        "Most above ours": f"{max(excess):.0e}",
    }


def _plain_loop(reports, outcomes, eta):
    weights, mistakes = np.ones(reports.shape[1]), 0
    for p, r in zip(reports, outcomes, strict=True):
        mistakes += (weights @ p >= 0.5 * weights.sum()) != r
        weights *= 1 - eta * (1 - (1 - np.abs(p - r)) / np.sqrt(p**2 + (1 - p) ** 2))
    return mistakes


def majority():
    data = experts.hidden_markov()
    fast = [
        cpu_time(lambda: experts.weighted_majority(*data, eta=0.01).mistakes) for _ in range(41)
    ]
    slow = [cpu_time(_plain_loop, *data, 0.01) for _ in range(11)]
    own, loop = (np.median([time for _, time in runs]) for runs in (fast, slow))
    yield {
        "perfwidgets": f"{1e3 * own:.2f} ms",
        "Plain loop": f"{1e3 * loop:.0f} ms",
        "Ratio": f"{loop / own:.0f}×",
        "Same mistakes": fast[0][0] == slow[0][0],
    }
