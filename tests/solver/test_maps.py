import numpy as np
import pytest
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import maps, simplex

EVERY = [
    maps.Affine((0.5, 0.3, 0.2), -0.2),
    maps.Linear([[0.5, 0.2, 0.3], [0.3, 0.5, 0.3], [0.2, 0.3, 0.4]]),
    maps.BankRun(),
    maps.PiecewiseLinear((0, 0.3, 1), (0.2, 0.9, 0.4)),
    maps.Bandwagon((3, 0), 2),
    maps.Bandwagon((0.15, 0, -0.1), 3),
    maps.Bandwagon((0, 1, 0, 0.5, 0), -4),
]


@pytest.mark.parametrize("f", EVERY, ids=lambda f: f.name)
def test_map_contract(f):
    p, q = np.random.default_rng(0).dirichlet(np.full(f.n, 0.7), (2, 40, 50))
    assert f(p).min() >= 0
    assert_allclose(f(p).sum(axis=-1), 1)
    slope = (f(p + 1e-7 * (q - p)) - f(p)) / 1e-7
    assert_allclose((f.jacobian(p) @ (q - p)[..., None])[..., 0], slope, atol=1e-5)
    steepest = simplex.operator_norm(f.jacobian(p)).max()
    assert steepest - 1e-6 <= f.lipschitz <= 1.03 * steepest
    copy = eval(repr(f))
    assert (copy, hash(copy)) == (f, hash(f))
    numerical = pw.ResponseMap.from_function(f, f.n, vectorized=True)
    assert_allclose(numerical.jacobian(np.eye(f.n)), f.jacobian(np.eye(f.n)), atol=1e-8)
    assert not numerical.lipschitz_exact


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: maps.Affine((0.9, 0.1), -0.5), "leaves the simplex"),
        (lambda: maps.Linear([[0.9, 0.1], [0.5, 0.5]]), "transpose"),
        (lambda: maps.Linear([[0.5, 0.5]]), "square"),
        (lambda: maps.PiecewiseLinear((0, 0.6, 0.4, 1), (0, 0, 0, 0)), "rise from 0 to 1"),
        (lambda: maps.Bandwagon([0] * 31, 1), "2 to 30"),
        (lambda: pw.ResponseMap.from_binary(lambda p: 1.2 * p), r"\(1, 0\).*1.2"),
        (lambda: pw.ResponseMap.from_function(lambda p: p**2, 3), "At the report.*sums to"),
        (lambda: pw.ResponseMap.from_function(lambda p: p / p, 3), r"\(1, 0, 0\).*nan"),
        (lambda: pw.ResponseMap.from_function(lambda p: p[:2], 3), r"\(1, 0, 0\).*3 prob"),
        (lambda: pw.ResponseMap.from_function(lambda p: p[7], 3), r"fails at the report"),
        (lambda: pw.ResponseMap.from_function(lambda p: p[0], 3, vectorized=True), "shape"),
    ],
)
def test_a_bad_map_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_three_points_of_three_outcomes_are_not_mistaken_for_a_matrix():
    f = pw.ResponseMap.from_function(lambda p: p[::-1], 3)
    points = np.array([[0.5, 0.3, 0.2], [1, 0, 0], [0.1, 0.2, 0.7]])
    assert_allclose(f(points), points[:, ::-1])


def test_projection_is_the_nearest_point_of_the_simplex():
    points, grid = np.random.default_rng(0).normal(size=(30, 3)), simplex.grid(3, 200)
    nearest = grid[simplex.distance(points[:, None], grid).argmin(axis=1)]
    assert_allclose(simplex.project(points), nearest, atol=0.005)


def test_a_noisy_function_is_refused():
    rng = np.random.default_rng(0)
    with pytest.raises(pw.InputError, match="noisy"):
        pw.ResponseMap.from_binary(lambda p: rng.binomial(1000, 0.2 + 0.5 * p) / 1000)


def test_a_subclass_that_leaves_the_simplex_is_refused():
    class Doubled(pw.ResponseMap):
        n = 2

        def raw_belief(self, p):
            return 2 * p

    class DoubledAffine(maps.Affine):
        raw_belief = Doubled.raw_belief

    for f in (Doubled(), DoubledAffine((0.5, 0.5), 0.2)):
        with pytest.raises(pw.InputError, match="sums to 2"):
            pw.solve(pw.rules.Brier(), f)
