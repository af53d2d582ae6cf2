import numpy as np
import pytest
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import experiments, maps, rules

# The statistics of 200,000 maps solved exactly, with the standard deviation of a 948-draw sample.
EXACT = [
    *[(0.110, 0.003), (0.087, 0.002), (0.043, 0.002), (0.082, 0.003), (0.154, 0.006)],
    *[(0.309, 0.024), (0.365, 0.025), (0.460, 0.037), (0.384, 0.029)],
    *[(0.178, 0.006), (0.188, 0.007), (0.046, 0.002), (0.102, 0.006), (0.242, 0.012)],
    *[(0.659, 0.057), (0.361, 0.025), (0.819, 0.078), (0.316, 0.031)],
    *[(0.961, 0.004), (0.400, 0.003), (0.076, 0.003)],
]


@pytest.mark.parametrize(
    "rule",
    [rules.Brier(), rules.Log(), rules.Spherical(), rules.Exponential(30), rules.Beta(0.3)],
    ids=str,
)
def test_the_grid_agrees_with_solving_each_cell(rule):
    for cell in experiments.slope_grid(rule, 11).to_frame().itertuples():
        s = pw.solve(rule, maps.Affine((cell.fixed_point, 1 - cell.fixed_point), cell.slope))
        assert cell.report == pytest.approx(s.report[0], abs=1e-6), cell
        assert cell.inaccuracy == pytest.approx(s.inaccuracy, abs=1e-6)
        assert cell.distance_to_fixed_point == pytest.approx(s.distance_to_fixed_point, abs=2e-6)


def test_the_brier_worst_case_has_a_closed_form():
    table = experiments.worst_cases(rules.Brier())
    assert_allclose(table.inaccuracy, np.minimum(table.slope, 1 - table.slope) / 2**0.5, atol=1e-6)


def test_the_log_bound_is_tight_up_to_slope_0_5913():
    table = experiments.worst_cases(rules.Log(), [0.2, 0.59, 0.6])
    slack = table.inaccuracy_bound - table.inaccuracy
    assert_allclose(slack[:2], 0, atol=1e-7)
    assert slack[2] > 1e-5


def test_random_maps_match_the_reference_statistics():
    table = experiments.random_linear_maps(draws=100_000)
    for (name, ours), (exact, spread) in zip(
        experiments.summary(table).items(), EXACT, strict=True
    ):
        # Four standard errors of the difference of two samples, plus the reference's rounding.
        assert ours == pytest.approx(exact, abs=4 * spread * (948 * 1.5e-5) ** 0.5 + 5e-4), name
    assert (table.inaccuracy <= table.local_bound + 1e-12).all()
    assert table.attrs["exact"]


@pytest.mark.parametrize(("rule", "n"), [(rules.Brier(), 5), (rules.Log(), 3)])
def test_a_row_can_be_reopened(rule, n):
    table = experiments.random_linear_maps(n, 9, seed=3, rule=rule)
    for row, matrix in zip(table.itertuples(), experiments.random_matrices(n, 9, 3), strict=True):
        s = pw.solve(rule, maps.Linear(matrix))
        ours = row.operator_norm, row.inaccuracy, row.distance_to_fixed_point, row.local_bound
        known = s.f.lipschitz, s.inaccuracy, s.distance_to_fixed_point, s.inaccuracy_bound.value
        assert_allclose(ours, known, atol=1e-9)


def test_progress_is_reported_and_can_cancel():
    def cancel(done):
        if done > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        experiments.random_linear_maps(draws=10**6, progress=cancel)
