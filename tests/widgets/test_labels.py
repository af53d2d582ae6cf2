"""Labelled numbers are read by the outcomes' names, in whatever order they come."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import dynamics, experts, labs, maps, rules

NAMES, SHUFFLED = ["A", "B", "C"], ["C", "A", "B"]
POINT = pd.Series([0.5, 0.3, 0.2], NAMES)
MATRIX = pd.DataFrame([[0.5, 0.2, 0.3], [0.3, 0.7, 0.3], [0.2, 0.1, 0.4]], NAMES, NAMES)


@pytest.mark.parametrize("form", [lambda x: x, pd.Series.to_dict])
def test_a_report(form):
    given = form(POINT[SHUFFLED])
    assert pw.ReportInput(given, NAMES).value == tuple(POINT)
    assert pw.SimplexPlot(report=given, outcomes=NAMES).report == tuple(POINT)
    explorer = pw.Explorer(outcomes=NAMES)
    explorer.report = given
    assert explorer.report == pw.Explorer(outcomes=NAMES, report=given).report == tuple(POINT)


def test_points_and_paths():
    plot, table = pw.SimplexPlot(outcomes=NAMES), MATRIX.T
    plot.points("dots", table[SHUFFLED].assign(note="x")).path("line", table[SHUFFLED])
    x = plot.to_plane(table.to_numpy())[:, 0]
    assert_allclose(plot.chart.marks["dots"].x, x, atol=1e-6)
    assert_allclose(
        np.unique(plot.chart.marks["line"].x.round(5))[:2], np.unique(x.round(5))[:2], atol=1e-5
    )


@pytest.mark.parametrize(
    ("labelled", "plain"),
    [
        (maps.Linear(MATRIX.loc[["B", "C", "A"], SHUFFLED]), maps.Linear(MATRIX.to_numpy())),
        (maps.Affine(POINT[SHUFFLED], 0.3), maps.Affine(tuple(POINT), 0.3)),
        (maps.Bandwagon(POINT[SHUFFLED], 2), maps.Bandwagon(tuple(POINT), 2)),
    ],
)
def test_a_map(labelled, plain):
    assert pw.Explorer(f=labelled, outcomes=NAMES).f == plain
    assert pw.SimplexPlot(f=labelled, outcomes=NAMES).f == plain
    assert pw.MapEditor(labelled, NAMES).value == plain
    assert labs.world("?", labelled, outcomes=NAMES).result.f == plain
    assert_allclose(labelled(POINT), plain(tuple(POINT))[[2, 0, 1]])
    path = dynamics.repeated_risk_minimisation(rules.Brier(), labelled, POINT, 1)
    assert_allclose(path.last, labelled(POINT))


def test_a_belief_and_outcomes_follow_the_reports_labels():
    assert rules.Brier().expected_score(POINT, POINT[SHUFFLED]) == pytest.approx(0.38)
    reports, outcomes = pd.DataFrame({"Ann": [0.9, 0.2]}, ["x", "y"]), pd.Series({"y": 0, "x": 1})
    assert experts.weighted_majority(reports, outcomes).mistakes == 0


def test_labels_that_only_partly_match_are_refused():
    with pytest.raises(pw.InputError, match="Label each outcome once"):
        pw.ReportInput(POINT.rename({"C": "D"}), NAMES)
