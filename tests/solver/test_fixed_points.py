import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import maps, rules


def curve(fn):
    return pw.fixed_points(pw.ResponseMap.from_binary(fn))


def test_the_bank_run_has_an_unstable_point_between_two_stable_ones():
    assert [entry.stable for entry in pw.fixed_points(maps.BankRun())] == [True, False, True]


@pytest.mark.parametrize("touch", [0.37, 0.5])
def test_a_curve_that_touches_the_diagonal(touch):
    found = curve(lambda p: p + (p - touch) ** 2 * (0.9 - p))
    assert_allclose(found.points[:, 0], [touch, 0.9], atol=1e-7)
    assert [entry.stability for entry in found] == ["semi-stable", "stable"]


def test_a_near_miss_is_not_a_fixed_point():
    assert len(curve(lambda p: p + ((p - 0.37) ** 2 + 1e-7) * (0.9 - p))) == 1


def test_two_crossings_inside_one_grid_cell():
    found = curve(lambda p: p + (p - 0.37) * (p - 0.37005) * (0.9 - p))
    assert_allclose(found.points[:, 0], [0.37, 0.37005, 0.9], atol=1e-9)


def test_a_jump_is_fixed_only_if_the_map_takes_that_value():
    assert len(curve(lambda p: 0.4 if p > 0.4 else 0.9)) == 0
    assert_allclose(curve(lambda p: 0.4 if p >= 0.4 else 0.9).points, [[0.4, 0.6]])


def test_an_interval_of_fixed_points():
    found = pw.fixed_points(maps.PiecewiseLinear((0, 0.3, 0.6, 1), (0.2, 0.3, 0.6, 0.7)))
    assert found.continuum
    assert not found.everywhere
    assert_allclose(found[0].corners[:, 0], [0.3, 0.6])
    assert_allclose(found.nearest((0.9, 0.1)), [0.6, 0.4])
    assert_allclose(found.nearest((0.4, 0.6)), [0.4, 0.6])


@pytest.mark.parametrize("n", [2, 3, 5])
def test_slope_one_makes_every_report_fixed(n):
    for f in (maps.Affine(np.eye(n)[0], 1), pw.ResponseMap.from_function(lambda p: p, n)):
        s = pw.solve(rules.Brier(), f)
        assert str(s.fixed_points) == "Every report is a fixed point."
        assert s.distance_to_fixed_point == 0
        assert len(s.optima) == n


def test_a_segment_of_fixed_points_in_the_triangle():
    f = maps.Linear([[1, 0, 0], [0, 0.5, 0.5], [0, 0.5, 0.5]])
    for g in (f, pw.ResponseMap.from_function(f, 3, vectorized=True)):
        found = pw.fixed_points(g)
        assert found.continuum
        assert not found.everywhere
        assert_allclose(found.nearest((0.2, 0.7, 0.1)), [0.2, 0.4, 0.4], atol=1e-8)


def test_a_rotation_neither_attracts_nor_repels():
    (entry,) = pw.fixed_points(maps.Linear(np.roll(np.eye(3), 1, axis=0)))
    assert entry.stability == "neutral"


@pytest.mark.parametrize(("n", "strength"), [(3, 6), (4, 10)])
def test_a_strong_bandwagon_has_one_fixed_point_for_each_face(n, strength):
    found = pw.fixed_points(maps.Bandwagon([0] * n, strength))
    assert (len(found), sum(entry.stable for entry in found)) == (2**n - 1, n)


@pytest.mark.parametrize(
    ("text", "n", "points"),
    [
        ("floor(3p)/3", 2, [0, 1 / 3, 2 / 3, 1]),
        ("1/3 if p <= 1/3 else 0.1", 2, [1 / 3]),
        ("1/3 if p < 1/3 else 0.1", 2, []),
        ("sqrt(0.5) if p <= sqrt(0.5) else 0.1", 2, [0.5**0.5]),
        ("sqrt(0.5) if p < sqrt(0.5) else 0.1", 2, []),
        ("p - 0.5(p - 0.5)^5", 2, [0.5]),
        ("p - 0.5(p - 0.37)^7", 2, [0.37]),
        ("p - (p - 1/3)sum((p - 1/3)^2)", 3, [1 / 3]),
    ],
)
def test_jumps_and_flat_roots(text, n, points):
    f = pw.ResponseMap.from_formula(text, n)
    for g in (f, pw.ResponseMap.from_function(f, n, vectorized=True)):
        found = pw.fixed_points(g)
        assert not found.continuum
        assert_allclose(found.points[:, 0], points, atol=1e-5)
        assert len(found) != 1 or found[0].stable


@pytest.mark.parametrize(
    ("text", "n"), [("p + 0.2(1-p)e^(-50p)", 2), ("p + 0.2((1, 0, 0) - p)e^(-50p1)", 3)]
)
def test_a_formula_that_hugs_the_diagonal_has_its_one_fixed_point(text, n):
    (entry,) = pw.fixed_points(pw.ResponseMap.from_formula(text, n))
    assert (entry.point[0], entry.stable, entry.continuum) == (1, True, False)


def test_a_function_that_hugs_the_diagonal_says_what_rounding_hides():
    found = curve(lambda p: p + 0.2 * (1 - p) * np.exp(-50 * p))
    assert ([entry.blurred for entry in found], found.continuum) == ([True], False)
    assert "rounding hides" in str(found)


def test_a_narrow_bump_through_the_diagonal():
    found = pw.fixed_points(pw.ResponseMap.from_formula("0.5 + 0.4exp(-((p - 0.8123)/1e-6)^2)", 2))
    reach = 1e-6 * np.log(0.4 / 0.3123) ** 0.5
    assert_allclose(found.points[:, 0], [0.5, 0.8123 - reach, 0.8123 + reach], atol=1e-10, rtol=0)


@pytest.mark.parametrize("steps", [7, 9, 11, 22, 37, 49])
@pytest.mark.parametrize("formula", ["floor({k}p)/{k}", "1 - floor({k}(1 - p))/{k}"])
def test_every_stair_of_a_staircase_has_its_fixed_point(formula, steps):
    found = pw.fixed_points(pw.ResponseMap.from_formula(formula.format(k=steps), 2))
    assert_allclose(found.points[:, 0], np.arange(steps + 1) / steps, atol=1e-14)


def fair_bandwagon_count(n, strength):
    """Each chance solves x·exp(−strength·x) = c, so k of them are high and the rest are low."""
    count = 1
    for k in range(1, n):
        high = np.linspace(1 / n, 1 / k, 200_001)[1:-1]
        low = (1 - k * high) / (n - k)
        balance = np.append(np.log(high / low) - strength * (high - low), np.inf)
        count += math.comb(n, k) * np.count_nonzero(np.diff(np.sign(balance)))
    return count


@pytest.mark.parametrize(("n", "strength"), [(7, 6), (6, 10), (4, 3.5), (5, 5.5), (8, 7), (8, 12)])
def test_all_fixed_points_of_a_fair_bandwagon(n, strength):
    found = pw.fixed_points(maps.Bandwagon((0,) * n, strength))
    assert len(found) == fair_bandwagon_count(n, strength)


@pytest.mark.parametrize("n", [3, 6])
def test_every_set_of_tied_leaders_is_a_fixed_point(n):
    f = pw.ResponseMap.from_formula("softmax(2(p == max(p)))", n)
    assert len(pw.fixed_points(f)) == 2**n - 1


def test_a_list_that_was_searched_for_says_so_when_printed():
    for f in (maps.BankRun(), maps.Bandwagon((0,) * 7, 6)):
        assert "may have missed" in str(pw.fixed_points(f)) == repr(pw.fixed_points(f))
    assert "missed" not in str(pw.fixed_points(maps.Affine((0.7, 0.3), 0.3)))


@pytest.mark.parametrize("k", [2, 5, 10])
def test_every_stair_of_a_staircase_on_the_triangle(k):
    a, b = f"floor({k}p1)/{k}", f"floor({k}p2)/{k}"
    found = pw.fixed_points(pw.ResponseMap.from_formula(f"({a}, {b}, 1 - {a} - {b})", 3))
    stairs = {(i, j, k - i - j) for i in range(k + 1) for j in range(k + 1 - i)}
    # The stairs along the last edge are single points, of which a search may miss some.
    wide = {stair for stair in stairs if stair[2] or k in stair}
    assert wide <= set(map(tuple, (k * found.points).round(9))) <= stairs
