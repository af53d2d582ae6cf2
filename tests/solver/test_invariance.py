"""Multiplying G by a positive number, or adding a constant, changes no incentive."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import constructions, dynamics, experts, maps, markets
from tests.solver.strategies import smooth_maps

R = pw.ScoringRule.from_formula
POTENTIALS = st.sampled_from(
    ["sum(p_i^2)", "sum(p_i ln p_i)", "‖p‖", "sum(p_i^3)", "sum(e^(3p_i))"]
)
FACTORS = st.sampled_from([1e-30, 1e-9, 1e-3, 7, 1e9, 1e30])
CONSTANTS = st.sampled_from([0, -0.5, 1, -1e4, 1e8])


def worlds(n):
    """Include worlds with ties, a continuum of optima and a jump."""
    centre = [1 / n] * n
    special = [maps.Affine(centre, 0.5), maps.Affine(centre, 0.9), maps.Bandwagon([0] * n, 5)]
    if n == 2:
        special += [maps.BankRun(), pw.ResponseMap.from_formula("0.9 if p < 0.5 else 0.1", 2)]
    return smooth_maps(n) | st.sampled_from(special)


def pair(G, factor, constant, n):
    return R(G, n), R(f"{factor}*({G}) + {constant}", n)


@pytest.mark.parametrize("n", [2, 3])
@given(st.data(), POTENTIALS, FACTORS, CONSTANTS)
def test_reports_ties_and_fixed_points(n, data, G, factor, constant):
    f, both = data.draw(worlds(n)), pair(G, factor, constant, n)
    plain, moved = (pw.solve(rule, f) for rule in both)
    assert (moved.flat, moved.rule.strict) == (plain.flat, True)
    if not plain.flat:
        assert_allclose(moved.optima, plain.optima, atol=1e-6)
        bounds = [s.inaccuracy_bound.value for s in (plain, moved)]
        assert_allclose(*np.array(bounds, dtype=float), rtol=1e-3, atol=1e-5)
    assert moved.score == pytest.approx(factor * plain.score + constant)
    first, second = (constructions.rank_fixed_points(rule, f) for rule in both)
    assert sorted(map(tuple, first.points[first.best])) == sorted(
        map(tuple, second.points[second.best])
    )


@settings(max_examples=30)
@given(worlds(2), POTENTIALS, FACTORS, CONSTANTS, st.sampled_from([1, 2, (0.6, 0.3, 0.1)]))
def test_equilibria(f, G, factor, constant, weights):
    plain, moved = (markets.equilibria(rule, f, weights) for rule in pair(G, factor, constant, 2))
    assert moved.continuum == plain.continuum
    if not plain.continuum:
        assert_allclose([e.price for e in moved], [e.price for e in plain], atol=1e-5)


@settings(max_examples=20)
@given(st.sampled_from(["sum(p_i^2)", "‖p‖", "max(p_i)"]), FACTORS, CONSTANTS)
def test_weights_and_the_oracle_game(G, factor, constant):
    plain, moved = pair(G, factor, constant, 2)
    p = np.linspace(0, 1, 11)
    assert_allclose(*(experts.update_rule(rule).loss(p, 1) for rule in (plain, moved)), atol=1e-12)
    for report in [(0.1, 0.9), (0.55, 0.45)]:
        verdicts = {
            dynamics.oracle_game(r, maps.BankRun(), report, (0.1, 0.9)).equilibrium
            for r in (plain, moved)
        }
        assert len(verdicts) == 1


@pytest.mark.parametrize(("factor", "constant"), [(1e-9, 0), (1e9, 0), (1, -0.5), (1, 100)])
def test_a_python_potential(factor, constant):
    rule = pw.ScoringRule.from_potential(lambda p: factor * (p @ p) + constant, 2)
    assert pw.solve(rule, maps.Affine((0.7, 0.3), 0.3)).report[0] == pytest.approx(0.85, abs=1e-3)
    assert pw.solve(rule, maps.Affine((0.5, 0.5), 0.5)).flat
    assert_allclose(
        [e.price[0] for e in markets.equilibria(rule, maps.BankRun(), 2)], [0.04503, 1], atol=1e-3
    )
