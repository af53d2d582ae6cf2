"""Theorems 14 and 18: every update that they cover is defeated."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import perfwidgets as pw
from perfwidgets import experts, rules
from perfwidgets.experts import LossUpdate, against_truthful, against_untruthful


def typed(text):
    return pw.ScoringRule.from_formula(text, 2)


def plain_ratio(run, eta=0.01):
    """Replay a run's beliefs in a plain loop, with each expert's best report."""
    update, weights, mistakes = run.algorithm.update, np.ones(run.beliefs.shape[1]), 0
    reports = update.rationality(run.beliefs)
    for p, loss, r in zip(
        reports, update.loss(reports, run.outcomes[:, None]), run.outcomes, strict=True
    ):
        mistakes += (weights @ (p - 0.5) >= -1e-14 * (weights @ (p != 0.5))) != r
        weights *= 1 - eta * loss
    return mistakes / np.abs(run.beliefs - run.outcomes[:, None]).sum(axis=0).min()


@pytest.mark.parametrize(
    ("make", "ratio"),
    [
        (lambda: against_truthful(rules.Spherical(), split="lemma"), 2.2002),
        (lambda: against_truthful(typed("p^2 - p + p^2(1-p)^2(2p-1)/4")), 2.2502),
        (lambda: against_truthful(typed("(p^3 - p)/2")), 3.0048),
        (lambda: against_truthful(typed("p^2 - p/2")), 2.4975),
        (lambda: experts.against_level(experts.Standard(), 0.6, 1), 3.3333),
        (
            lambda: against_untruthful(
                LossUpdate(lambda p, r: np.where(r, 2, 1) / 2 * (p - r) ** 2)
            ),
            2.4,
        ),
        (lambda: against_untruthful(experts.PowerLoss(3), split="lemma"), 2.3337),
    ],
)
def test_each_case(make, ratio):
    run = make()
    assert (run.mistakes, round(run.ratio, 4)) == (10_000, ratio)
    assert plain_ratio(run) == pytest.approx(run.ratio)


@pytest.mark.parametrize("shift", [0, 0.5])
def test_reports_that_stay_on_one_side_lose_to_a_perfect_expert(shift):
    update = LossUpdate(lambda p, r: (p - (shift + 0.45 * r + 0.02)) ** 2)
    assert against_untruthful(update, 500).ratio == np.inf


def test_reports_that_fall_as_the_belief_rises():
    assert against_untruthful(LossUpdate(lambda p, r: (p - (1 - r)) ** 2), 500).ratio > 3


@settings(max_examples=40)
@given(
    st.tuples(st.floats(1.1, 4), st.floats(1.1, 4)),
    st.tuples(*[st.sampled_from([0, 0.1, 0.25])] * 2),
    st.sampled_from([None, 0.2, 0.9, 3]),
)
def test_every_continuous_rationality_function_is_defeated(powers, insets, weight):
    (a, b), (low, high) = powers, insets
    weight = weight or a * (0.5 - low) ** (a - 1) / (b * (0.5 - high) ** (b - 1))  # ρ(½) = ½

    def loss(p, r):
        return np.where(r, weight * abs(1 - high - p) ** b, abs(p - low) ** a) / max(weight, 1)

    run = against_untruthful(LossUpdate(loss), 1000)
    assert run.ratio > 2
    assert run.replay("randomised").ratio > 1


@pytest.mark.parametrize("K", [1e-3, 0.01, 0.3, 1, 50])
def test_nearly_equal_stakes_are_defeated_too(K):
    assert against_truthful(rules.Exponential(K), 2000).ratio > 2.25


def test_what_the_theorems_do_not_cover_is_refused():
    with pytest.raises(pw.InputError, match="not strictly truthful"):
        against_truthful(typed("max(p, 1 - p)"))
    with pytest.raises(pw.InputError, match="does not rise"):
        experts.against_level(rules.Brier(), 0.2, 0.6)
