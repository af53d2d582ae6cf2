import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import maps, markets, rules, simplex
from tests.solver.strategies import worlds

BRIER = rules.Brier()


def gains_on_a_grid(found):
    options = simplex.grid(found.f.n, {2: 4000, 3: 90}[found.f.n])
    for weight, report in zip(found.weights, found.reports, strict=True):
        beliefs = found.f((found.price - weight * report).clip(0) + weight * options)
        own = found.rule.expected_score(report, found.belief)
        yield (found.rule.expected_score(options, beliefs).max() - own) / max(abs(own), 1)


def test_the_reference_market_meets_its_bound_with_equality():
    (found,) = markets.equilibria(BRIER, maps.Affine((0.6, 0.4), 0.5), (0.6, 0.3, 0.1))
    assert_allclose(found.reports[:, 0], [0.7086563, 0.6718346, 0.6537468], atol=5e-8)
    assert_allclose([bound.value for bound in found.bounds], found.inaccuracies)


def test_the_bank_run_has_three_equilibria_for_five_traders():
    found = markets.equilibria(BRIER, maps.BankRun(), 5)
    x = np.polynomial.Polynomial([0, 1])
    f = x - 1.5 * (x - 0.1) * (x - 0.6) * (x - 0.9)
    roots = (f + 0.2 * f.deriv() * (x - 0.5) - x).roots()
    assert_allclose([entry.price[0] for entry in found], roots, atol=1e-9)
    assert_allclose(roots[[0, 2]], [0.06596, 0.97282], atol=5e-6)


@pytest.mark.parametrize("f", [maps.BankRun(), maps.Bandwagon((0.15, 0, -0.1), 3)])
def test_one_trader_is_the_single_expert(f):
    (found,) = markets.equilibria(rules.Log(), f, 1)
    assert_allclose(found.price, pw.solve(rules.Log(), f).report, atol=1e-7)


@settings(max_examples=25)
@given(worlds(counts=(2, 3)), st.lists(st.integers(1, 5), min_size=2, max_size=4))
def test_every_equilibrium_survives_a_grid_and_obeys_theorem_11(world, capital):
    every = markets.equilibria(*world, np.divide(capital, sum(capital)))
    assume(every)  # a pure equilibrium need not exist; Hypothesis objects if few examples have one
    for found in every:
        assert max(gains_on_a_grid(found)) <= 2e-9
        for error, bound in zip(found.inaccuracies, found.bounds, strict=True):
            assert bound.value is None or error <= bound.value + 1e-5


@settings(max_examples=25)
@given(st.floats(0.4, 0.6), st.floats(0, 0.4), st.lists(st.integers(1, 5), min_size=2, max_size=4))
def test_a_gentle_affine_market_has_the_one_equilibrium_of_its_closed_form(point, slope, capital):
    # Each trader's first-order condition is p − ½ = (q − ½)/(1 − slope·w).
    weights = np.divide(capital, sum(capital))
    stretch = 1 / (1 - slope * weights)
    belief = (1 - slope) * (point - 0.5) / (1 - slope * weights @ stretch)
    (found,) = markets.equilibria(BRIER, maps.Affine((point, 1 - point), slope), weights)
    assert_allclose(found.reports[:, 0], 0.5 + belief * stretch, atol=1e-7)


def test_none_found_is_said_plainly():
    step = pw.ResponseMap.from_binary(lambda p: np.where(p < 0.6, 0.9, 0.1), vectorized=True)
    found = markets.equilibria(BRIER, step, 50)
    assert not found
    assert str(found).startswith("None found.")


def test_a_jump_can_hold_every_trader_in_place():
    (found,) = markets.equilibria(
        BRIER, pw.ResponseMap.from_formula("0.9 if p < 0.5 else 0.1", 2), 32
    )
    assert_allclose(found.reports, 0.5)
    assert max(gains_on_a_grid(found)) <= 0


def test_a_trader_without_capital_reports_the_belief():
    (found,) = markets.equilibria(BRIER, maps.PiecewiseLinear((0, 1), (0.3, 0.9)), (1, 0))
    assert_allclose(found.reports, [(1, 0), (0.9, 0.1)], atol=1e-8)


def test_many_small_traders_approach_the_fixed_point():
    table = markets.equal_traders(rules.Log(), maps.Affine((0.6, 0.4), 0.5), (1, 10, 1000))
    assert (table.inaccuracy <= table.bound + 1e-9).all()
    assert table.inaccuracy.iloc[-1] < 1e-4


def test_unequal_traders_match_the_closed_form():
    weights = np.random.default_rng(0).dirichlet(np.ones(200))
    (found,) = markets.equilibria(BRIER, maps.Affine((0.6, 0.4), 0.5), weights)
    assert_allclose(found.reports[:, 0] - 0.5, (found.belief[0] - 0.5) / (1 - 0.5 * weights))


def test_bad_weights_are_refused():
    with pytest.raises(ValueError, match="sum to 3"):
        markets.equilibria(BRIER, maps.BankRun(), (1, 2))


@pytest.mark.parametrize("weights", [1, 2, 3, 5, 10, [0.3, *[0.035] * 20]], ids=str)
def test_a_price_can_only_approach_the_open_side_of_a_jump(weights):
    f = pw.ResponseMap.from_formula("0.9 if p < 0.6 else 0.1", 2)
    for g in (f, pw.ResponseMap.from_function(f, 2, vectorized=True)):
        assert not markets.equilibria(BRIER, g, weights)


@pytest.mark.parametrize("traders", [1, 3, 10])
def test_a_price_can_rest_on_the_closed_side(traders):
    found = markets.equilibria(
        BRIER, pw.ResponseMap.from_formula("0.9 if p <= 0.6 else 0.1", 2), traders
    )
    assert {(e.price[0], e.belief[0]) for e in found} == {(0.6, 0.9)}


@pytest.mark.parametrize(("slope", "traders"), [(0.5, 1), (2 / 3, 2)])
def test_a_continuum_of_equilibria_is_called_one(slope, traders):
    # Equal traders all report the price where slope × (1 + 1/traders) is 1.
    found = markets.equilibria(BRIER, maps.Affine((0.5, 0.5), slope), traders)
    assert found.continuum
    assert str(found).startswith("A continuum")
    assert not markets.equilibria(BRIER, maps.BankRun(), 5).continuum


def test_a_narrow_peak_is_a_traders_best_response():
    f = pw.ResponseMap.from_formula("0.5 + 0.4exp(-((p - 0.70123)/1e-6)^2)", 2)
    best = markets.best_response(BRIER, f, 2, [(0.5, 0.5), (0.6, 0.4)], 0)
    assert best[0] == pytest.approx(2 * 0.70123 - 0.6, abs=1e-6)


KINKED = pw.ResponseMap.from_formula("min(0.5 + 0.4p, 2.3 - 2p)", 2)


@pytest.mark.parametrize(
    "f", [KINKED, maps.PiecewiseLinear((0, 0.75, 1), (0.5, 0.8, 0.3))], ids=["typed", "curve"]
)
@pytest.mark.parametrize("rule", [BRIER, rules.Log()], ids=repr)
def test_unequal_traders_hold_the_price_on_a_kink(rule, f):
    (found,) = markets.equilibria(rule, f, [0.5, *[0.05] * 10])
    assert found.price[0] == pytest.approx(0.75, abs=1e-9)
    assert found.reports[0, 0] < 0.75 < found.reports[1, 0]
    assert max(gains_on_a_grid(found)) < 1e-9
    assert found.bounds[0].value is None


def test_traders_with_no_capital_leave_the_lone_forecasters_optimum():
    found = markets.equilibria(BRIER, KINKED, [1, *[0] * 20])
    assert_allclose(found[0].reports[:, 0], [0.75, *[0.8] * 20])
    assert str(found).endswith("There may be others.")


def test_the_limit_of_many_traders_gives_no_bound_on_a_kink():
    assert np.isinf(markets.equal_traders(BRIER, KINKED, [1, 5]).bound).all()
