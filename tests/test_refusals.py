"""A public call with an argument that it cannot use says so, and one that it can use works."""

import numpy as np
import pandas as pd
import pytest

import perfwidgets as pw
from perfwidgets import constructions, experts, labs, maps, simplex, theme


class TooHarsh(experts.UpdateRule):
    name = "Too harsh"

    def raw_loss(self, p, r):
        return 30 * abs(p - r)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: experts.weighted_majority([[0.9, 0.2]], [1], TooHarsh()), "run from 3 to 24"),
        (lambda: pw.fixed_points(maps.BankRun()).nearest(np.eye(2)), "one distribution"),
        (lambda: constructions.SmoothCurve([0.2]), "two or more"),
        (lambda: theme.Look(marker="ellipse"), "'ellipse'"),
        (lambda: pw.Chart(height="huge"), "'huge'"),
        (lambda: labs.choose_a_fixed_point(5), "from 2 to 3"),
        (lambda: labs.error_ratio(4), "from 2 to 3"),
        (lambda: labs.world(f=maps.Affine([0.25] * 4, 0.5)), "from 2 to 3"),
    ],
)
def test_a_bad_argument_is_named(call, words):
    with pytest.raises(pw.InputError, match=words):
        call()


def test_the_tangent_space_takes_lists():
    assert simplex.to_tangent([1, 3]).tolist() == [-1, 1]
    assert simplex.on_tangent([[2, 0], [0, 2]]) == pytest.approx(np.array([[2]]))


def test_a_stepper_starts_on_its_first_step():
    assert pw.controls.Stepper("Day", 5, first=1).value == 1


def test_the_nearest_fixed_point_reads_a_series_by_name():
    f = maps.Bandwagon(pd.Series({"up": 0.0, "down": 0.0}), 4)
    nearest = pw.fixed_points(f).nearest(pd.Series({"down": 0.1, "up": 0.9}))
    assert nearest[0] > 0.9
