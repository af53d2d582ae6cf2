"""Ranking and voting when people answer different questions. All data are simulated."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from perfwidgets import InputError, experts, rules

BRIER = rules.Brier()


def sparse(seed, events=200, people=6, share=0.5):
    rng = np.random.default_rng(seed)
    reports = rng.random((events, people)).round(2)
    absent = rng.random(reports.shape) > share
    absent[np.arange(events), rng.integers(people, size=events)] = False
    return np.where(absent, np.nan, reports), rng.integers(2, size=events)


def forecasts(reports, outcomes):
    table = pd.DataFrame(reports).add_prefix("f").assign(won=outcomes)
    return experts.read_forecasts(table, forecasters=list(table)[:-1])


def board_of(reports, outcomes, rule=BRIER):
    return experts.leaderboard(forecasts(reports, outcomes), rule).set_index("forecaster")


def test_the_vote_against_a_plain_loop_in_which_absent_shares_stay():
    reports, outcomes = sparse(0)
    shares, means = [np.full(6, 1 / 6)], []
    for p, r in zip(reports, outcomes, strict=True):
        here, w = ~np.isnan(p), shares[-1].copy()
        means.append(w[here] @ p[here] / w[here].sum())
        new = w[here] * (1 - 0.3 * (p[here] - r) ** 2)
        w[here] = new * w[here].sum() / new.sum()
        shares.append(w)
    data = forecasts(reports, outcomes)
    for given in [(reports, outcomes), (data,)]:
        run = experts.weighted_majority(*given, rule=BRIER, eta=0.3)
        assert_allclose(run.weights, shares)
        assert_allclose(
            run.weights_of([4, 1], [0, 7, 200]), np.array(shares)[[0, 7, 200]][:, [4, 1]]
        )
        assert_allclose(run.aggregate, means)
        assert run.mistakes == ((np.round(means, 12) >= 0.5) != outcomes).sum()
        assert_allclose(run.by_expert().own_loss, np.nansum(abs(reports.T - outcomes), axis=1))
    board = experts.leaderboard(data, BRIER, 0.3).sort_values("forecaster")
    assert_allclose(board.final_weight, shares[-1])


def test_two_who_trail_far_behind_are_still_told_apart():
    reports = [[1, 0, 0.01]] * 3000 + [[np.nan, 0, 1]]
    run = experts.weighted_majority(reports, [1] * 3001, BRIER, 0.5)
    assert run.final_weights[2] == 0
    assert run.aggregate[-1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        (rules.Spherical(), {}),
        (BRIER, {}),
        (BRIER, {"loss": "quadratic"}),
        (BRIER, {"decision": "randomised", "theta": 0.382}),
        (experts.Standard(), {"decision": "randomised"}),
        (experts.Kinked(), {"decision": "score draw"}),
    ],
)
def test_each_guarantee_holds_on_each_experts_own_events(rule, options):
    reports, outcomes = sparse(1, 3000)
    reports[:, 0] = np.where(np.isnan(reports[:, 0]), np.nan, outcomes)
    reports[:, 1:] = np.where(np.isnan(reports[:, 1:]), np.nan, 1 - outcomes[:, None])
    run = experts.weighted_majority(reports, outcomes, rule, 0.2, **options)
    account = run.by_expert()
    assert np.isfinite(account.bound).all()
    assert (account.algorithm_loss <= account.bound).all()
    assert run.mistakes > account.bound[0]  # so nothing like it holds on all the events
    assert "absent" in run.guarantee.reason
    assert np.isnan([run.best_loss, run.ratio, *run.running_ratio]).all()


def test_a_vote_among_three_options():
    rng = np.random.default_rng(2)
    reports, outcomes = rng.dirichlet([1, 1, 1], (50, 4)), rng.integers(3, size=50)
    run = experts.weighted_majority(reports, outcomes, BRIER)
    losses = ((reports - np.eye(3)[outcomes, None]) ** 2).sum(axis=2) / 2
    weights = np.vstack([np.ones(4), np.cumprod(1 - 0.1 * losses, axis=0)])[:-1]
    assert_allclose(run.predictions, np.einsum("ti,tik->tk", weights, reports).argmax(axis=1))
    assert run.guarantee.value is None
    with pytest.raises(InputError, match="No expert reports"):
        experts.weighted_majority([[np.nan, np.nan]], [1])


def test_leads_against_a_group_by():
    reports, outcomes = sparse(3, share=0.2)
    scores = pd.DataFrame(1 - 2 * (reports - outcomes[:, None]) ** 2).add_prefix("f")
    leads = pd.DataFrame({k: scores[k] - scores.drop(columns=k).mean(axis=1) for k in scores})
    board = board_of(reports, outcomes)
    assert board.total_lead.is_monotonic_decreasing
    wanted = [scores.count(), scores.mean(), leads.count(), leads.sum(), leads.mean()]
    columns = ["answered", "mean_score", "shared", "total_lead", "lead"]
    assert_allclose(board.loc[list(scores), columns].T, wanted)


def test_easy_questions_do_not_win():
    easy, hard = [[0.9, 0.99, np.nan]] * 20, [[np.nan, 0.5, 0.6]] * 20
    board = board_of(easy + hard, [1] * 40)
    assert (board.mean_score.idxmax(), board.index[0]) == ("f0", "f2")
    assert board.lead["f0"] < 0


def test_four_lucky_answers_are_not_skill_and_four_hundred_are():
    for count, skill in [(1, False), (4, False), (400, True)]:
        reports = [[0.99, 0.5, 0.5]] * count + [[np.nan, 0.5, 0.5]] * 100
        top = board_of(reports, [1] * len(reports)).loc["f0"]
        assert top.lead == pytest.approx(0.4998)
        assert (top.lead_low > 0, top.beyond_luck) == (skill, skill)


@pytest.mark.parametrize("count", [2, 4, 10, 17, 60])
def test_the_interval_covers_the_lead_of_a_gambler_on_coins(count):
    """The hardest case: the variance is the largest possible. The chance is exact, not sampled."""
    covered = 0
    for heads in range(count + 1):
        row = board_of([[1, 0.5]] * count, [1] * heads + [0] * (count - heads)).loc["f0"]
        covered += stats.binom.pmf(heads, count, 0.5) * (row.lead_low <= -0.5 <= row.lead_high)
    assert covered > 0.94


def test_the_interval_holds_no_lead_that_the_rule_cannot_give():
    reports = [[0.7, 0.55, 0.5], [0.2, 0.4, np.nan]]
    board = board_of(reports, [1, 0])
    assert (set(board.lead_low), set(board.lead_high)) == ({-2}, {2})  # Brier runs from −1 to 1
    assert board_of(reports, [1, 0], rules.Log()).lead_high["f2"] == np.inf


def test_the_best_of_many_equals_is_not_beyond_luck():
    board = board_of(*sparse(4, 300, 400))
    assert (board.lead_low > 0).any()
    assert not board.beyond_luck.any()


def test_one_infinite_score_spoils_no_one_elses_lead():
    board = board_of([[0, 0.8, 0.4], [0.5, np.nan, 0.5]], [1, 1], rules.Log())
    assert board.total_lead.tolist() == pytest.approx([np.log(2), -np.log(2), -np.inf])


def test_calibration_against_scipy():
    reports = [[0.1], [0.1], [0.6], [0.7], [0.7], [0.7], [1]]
    bins = experts.calibration(forecasts(reports, [0, 1, 1, 1, 1, 0, 1]), "f0")
    assert_allclose(
        bins[["forecast", "count", "frequency"]], [[0.1, 2, 0.5], [0.675, 4, 0.75], [1, 1, 1]]
    )
    wilson = stats.binomtest(3, 4).proportion_ci(method="wilson")
    assert_allclose(bins.loc[1, ["low", "high"]], wilson, atol=1e-4)
