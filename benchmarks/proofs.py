"""Proved optima beside SCIP, which proves them too, at the same gap."""

import numpy as np

import perfwidgets as pw
from perfwidgets import maps, rules

from .problems import cpu_time

GAP, SECONDS = 1e-6, 20


def bandwagon(n, seed):
    rng = np.random.default_rng([n, seed])
    return maps.Bandwagon(rng.normal(0, 0.3, n), rng.uniform(0.5, 4))


def _scip(rule, f, named, seconds):
    """Return SCIP's bound, and whether it closed the gap. `named` gives each belief a variable."""
    from pyscipopt import Model, exp, log, quicksum

    model = Model()
    model.hideOutput()
    model.setParams({"limits/time": seconds, "limits/absgap": GAP})
    p = [model.addVar(lb=1e-9 if rule == rules.Log() else 0, ub=1) for _ in range(f.n)]
    model.addCons(quicksum(p) == 1)
    weights = [exp(b + f.strength * x) for b, x in zip(f.bias, p, strict=True)]
    q = [weight / quicksum(weights) for weight in weights]
    if named:
        q = [model.addVar(lb=0, ub=1) for _ in p]
        model.addCons(quicksum(q) == 1)
        for share, weight in zip(q, weights, strict=True):
            model.addCons(share * quicksum(weights) == weight)
    terms = (
        y * log(x) if rule == rules.Log() else 2 * x * y - x * x for x, y in zip(p, q, strict=True)
    )
    score = model.addVar(lb=-30, ub=1)
    model.addCons(score <= quicksum(terms))
    model.setObjective(score, "maximize")
    model.optimize()
    return model.getDualbound(), model.getStatus() in ("optimal", "gaplimit")


def proofs():
    for n, count in [(2, 20), (3, 20), (4, 6), (5, 3), (6, 3)]:
        for rule in (rules.Brier(), rules.Log()):
            pw.solve(rule, bandwagon(n, 0))  # the search's sample is made once for each n
            rows = []
            for seed in range(count):
                f = bandwagon(n, seed)
                s, own = cpu_time(pw.solve, rule, f, True)
                # SCIP gets the better of two ways of writing the problem.
                first = cpu_time(_scip, rule, f, False, SECONDS)
                second = cpu_time(_scip, rule, f, True, first[1])
                (bound, closed), peer = second if second[0][1] and second[1] < first[1] else first
                apart = abs(bound - s.upper_bound) if closed and s.proved else 0
                rows.append((own, peer, s.proved, closed, apart))
            own, peer, proved, closed, apart = np.transpose(rows)
            yield {
                "n": n,
                "Rule": rule.name,
                "perfwidgets": f"{1e3 * np.median(own):.1f} ms, {proved.sum():.0f} of {count}",
                "SCIP": f"{1e3 * np.median(peer):.0f} ms, {closed.sum():.0f} of {count}",
                "Ratio": f"{np.median(peer) / np.median(own):.1f}×",
                "Bounds differ by": f"{apart.max():.0e}",
            }
