import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import experts, rules

BRIER, SPHERICAL, STANDARD = rules.Brier(), rules.Spherical(), experts.Standard()
LOPSIDED = pw.ScoringRule.from_formula("(p^3 - p)/2", 2)
CUBIC = experts.PowerLoss(3)


@pytest.mark.parametrize(
    ("rule", "gap"),
    [
        *[(STANDARD, 0), (BRIER, 0.25), (SPHERICAL, 0.20711), (CUBIC, 0.375)],
        *zip(
            map(rules.Beta, (0.1, 0.5, 0.7, 0.9)), (0.44158, 0.31831, 0.28505, 0.26024), strict=True
        ),
    ],
)
def test_gaps(rule, gap):
    assert experts.update_rule(rule).gap == pytest.approx(gap, abs=5e-6)


def test_an_asymmetric_rule_gives_the_reference_losses():
    p, update = np.linspace(0, 1, 9), experts.update_rule(LOPSIDED)
    assert_allclose(update.loss(p, 0), p**3, atol=1e-14)
    assert_allclose(update.loss(p, 1), 0.5 - 1.5 * p**2 + p**3, atol=1e-14)
    assert not update.symmetric


def test_an_unbounded_rule_is_refused():
    with pytest.raises(ValueError, match="unbounded"):
        experts.update_rule(rules.Log())


@pytest.mark.parametrize(
    ("rule", "truthful"),
    [
        (SPHERICAL, True),
        (LOPSIDED, True),
        (experts.Kinked(), True),
        (STANDARD, False),
        (CUBIC, False),
    ],
)
def test_closed_form_rationality_agrees_with_search(rule, truthful):
    known, beliefs = experts.update_rule(rule), np.linspace(0, 1, 41)
    searched = experts.LossUpdate(known.raw_loss)
    assert_allclose(searched.rationality(beliefs), known.rationality(beliefs), atol=1e-6)
    assert searched.truthful == known.truthful == known.strictly_truthful == truthful


@pytest.mark.parametrize("decision", ["vote", "randomised"])
def test_the_vectorised_run_is_the_plain_loop(decision):
    beliefs, outcomes = experts.hidden_markov(7, 5000, seed=1)
    weights, mistakes = np.ones(7), 0
    for p, r in zip(beliefs, outcomes, strict=True):
        mean = weights @ p / weights.sum()
        mistakes += abs((mean if decision == "randomised" else mean >= 0.5) - r)
        weights *= 1 - 0.1 * (1 - (1 - abs(p - r)) / np.hypot(p, 1 - p))
    run = experts.weighted_majority(beliefs, outcomes, decision=decision)
    assert run.mistakes == pytest.approx(mistakes)
    assert_allclose(run.weights[-1], weights / weights.sum())


def test_weights_survive_a_million_rounds():
    outcomes = np.repeat([0, 1], [400_000, 600_000])
    run = experts.weighted_majority(np.tile([0.0, 1.0], (10**6, 1)), outcomes, eta=0.5)
    assert run.mistakes == pytest.approx(400_001, abs=1)
    assert run.weights[-1].tolist() == [0, 1]


@given(
    st.integers(0, 10**6),
    st.floats(0.02, 0.5),
    st.sampled_from(
        [
            (SPHERICAL, {}),
            (BRIER, {}),
            (STANDARD, {}),
            (STANDARD, {"decision": "randomised"}),
            (BRIER, {"decision": "randomised", "theta": 0.382}),
            (BRIER, {"loss": "quadratic"}),
            (experts.Kinked(), {"decision": "score vote"}),
            (experts.Kinked(), {"decision": "score draw"}),
        ]
    ),
)
def test_every_guarantee_holds_against_outcomes_chosen_to_hurt(seed, eta, setting):
    rng, (rule, options) = np.random.default_rng(seed), setting
    reports = rng.choice([0, 0.38, 0.49, 0.5, 0.51, 1], (60, 3))
    outcomes = np.zeros(60, dtype=int)
    for t in range(60):
        run = experts.weighted_majority(reports, outcomes, rule, eta, **options)
        outcomes[t] = run.predictions[t] < 0.5
    reports[:, 0] = np.where(rng.random(60) < 0.8, outcomes, reports[:, 0])
    run = experts.weighted_majority(reports, outcomes, rule, eta, **options)
    assert (np.cumsum(run.losses) <= run.guarantee.value * run.budget).all()


@pytest.mark.parametrize(("rule", "half"), [(BRIER, 0.25), (SPHERICAL, 1 - 0.5**0.5)])
def test_the_votes_guarantee_is_the_ratio_that_a_near_tie_approaches(rule, half):
    run = experts.near_tie(rule)
    assert run.guarantee.value == pytest.approx(1 / half)
    assert 0.95 * run.guarantee.value < run.ratio < run.guarantee.value


def test_the_bounds_of_a_run_worked_by_hand():
    reports, outcomes = [[0.9, 0.2], [0.8, 0.1]], [1, 0]
    budget = 1.25 * np.array([0.1, 0.9]) + 4 * np.log(2)
    run = experts.weighted_majority(reports, outcomes, eta=0.25)
    assert_allclose([run.budget, run.bound], [budget, (2 + 2**0.5) * budget])
    shares = experts.weighted_score_update(reports, outcomes, eta=0.25)
    assert_allclose(shares.bound, (1.25 * np.array([0.01, 0.65]) + 4 * np.log(2)) / 0.75)


def test_the_posters_table():
    table = experts.poster_table().set_index(["row", "rule"])
    assert table[table.differs].ours.to_dict() == {
        ("Greedy", "Spherical"): 2.2173,
        ("Simulation", "Beta (alpha = 0.7)"): 2.2852,
        ("Simulation", "Beta (alpha = 0.9)"): 2.2604,
        ("2 + gap", "Spherical"): 2.21,
    }


@pytest.mark.parametrize(
    ("make", "vote", "randomised"),
    [
        (lambda: experts.against_truthful(BRIER), 2.2502, 1.2503),
        (lambda: experts.against_truthful(SPHERICAL), 2.2070, 1.2072),
        (lambda: experts.against_truthful(LOPSIDED), 3.0048, 1.5055),
        (experts.against_untruthful, 3.9216, 1.9657),
        (lambda: experts.against_untruthful(CUBIC), 2.3747, 1.3748),
    ],
)
def test_impossibility_instances(make, vote, randomised):
    run = make()
    assert (run.mistakes, round(run.ratio, 4)) == (10_000, vote)
    assert round(run.replay("randomised").ratio, 4) == randomised


def test_instances_for_rules_without_reference_numbers():
    even_stakes = pw.ScoringRule.from_formula("p^2 + 2p^2(1-p)^2(p - 0.5)/3", 2)
    coarse = experts.LossUpdate(lambda p, r: (np.round(4 * p) / 4 - r) ** 2 + 0 * p)
    flat = experts.LossUpdate(lambda p, r: np.abs(p - r) * np.where(r, 1, 0.3))
    assert experts.against_truthful(even_stakes).ratio > 2.1
    assert experts.against_untruthful(coarse).ratio > 2.1
    assert experts.against_untruthful(flat).ratio > 2.1


def test_stronger_attacks():
    assert experts.worst_case(BRIER, 9000, split="lemma").ratio == experts.lower_bound(BRIER)
    assert round(experts.worst_case(BRIER, split="strongest").ratio, 4) == 2.5
    assert round(experts.worst_case(SPHERICAL, split="strongest").ratio, 4) == 2.4137
    assert round(experts.near_tie(SPHERICAL).ratio, 4) == 3.3395
    assert round(experts.near_tie(BRIER).ratio, 4) == 3.9026
    assert round(experts.threshold_attack().ratio, 4) == 2.5206


@pytest.mark.parametrize(
    ("bad_from", "means"), [(0.5, [1.024, 1.159, 1.025]), (0, [1.022, 0.849, 1.023])]
)
def test_the_hidden_markov_experiment(bad_from, means):
    chosen = {"selfish": STANDARD, "Brier": BRIER}
    table = experts.hidden_markov_experiment(30, bad_from=bad_from, rules=chosen)
    # Two means of 30 runs, each with a standard deviation of 0.006, differ by 0.0015 or so.
    assert_allclose(table.mean(), means, atol=0.005)


def test_shares_are_truthful_only_under_the_weighted_score_update():
    assert experts.best_report_for_share(0.7, 1) == pytest.approx(0.668, abs=5e-4)
    assert experts.best_report_for_share(0.7, 1, update="wsu") == pytest.approx(0.7)
    run = experts.weighted_score_update(*experts.hidden_markov(5, 2000), eta=0.03)
    assert run.mistakes <= min(run.bound[-1], run.best_loss + 0.03 * 2000 + np.log(5) / 0.03)
    assert_allclose(run.weights.sum(axis=1), 1)


def test_score_vote_with_three_outcomes():
    rng = np.random.default_rng(0)
    reports, outcomes = rng.dirichlet([0.3] * 3, (3000, 4)), rng.integers(3, size=3000)
    reports[:, 2] = 0.1 * reports[:, 2] + 0.9 * np.eye(3)[outcomes]
    run = experts.score_vote(reports, outcomes)
    assert 0 < run.mistakes <= run.bound[-1] < np.inf
    losses = experts.outcome_losses(SPHERICAL, pw.simplex.grid(3, 60))
    assert (losses[:, 0] + losses[:, 1]).min() == pytest.approx(2 - 2**0.5)


@pytest.mark.parametrize("reports", [[0.3, 0.7], [0.1, 0.9], [0.2, 0.6, 0.7], [0.35, 0.5, 0.65]])
def test_a_tie_votes_1_whatever_the_floats_say(reports):
    assert experts.weighted_majority([reports], [1]).predictions.tolist() == [1]


@pytest.mark.parametrize("decision", ["vote", "score vote"])
def test_a_tie_that_returns_after_each_pair_of_rounds(decision):
    run = experts.weighted_majority([[0.3, 0.7]] * 40, [0, 1] * 20, decision=decision)
    assert run.predictions.tolist() == [1, 0] * 20


def test_a_very_light_expert_breaks_a_tie():
    run = experts.weighted_majority([[1, 1, 0]] * 100 + [[0.3, 0.7, 0]], [1] * 101, eta=0.5)
    assert run.predictions[-1] == 0


def test_a_mean_on_thetas_threshold_is_rounded():
    run = experts.weighted_majority([[0.1, 0.2]], [1], decision="randomised", theta=0.15)
    assert run.predictions.tolist() == [0]


def test_the_bound_is_for_the_runs_own_settings():
    run = experts.near_tie(BRIER, 20_000)
    assert run.mistakes < run.bound[-1] == 4 * run.budget[-1]
    assert run.replay("randomised").bound[-1] == np.inf


def test_a_run_keeps_its_own_copy_of_the_reports():
    reports, outcomes = np.array([[0.9, 0.2]]), np.array([1])
    run = experts.weighted_majority(reports, outcomes)
    reports[:], outcomes[:] = 0.5, 0
    assert run.best_loss == pytest.approx(0.1)


@pytest.mark.parametrize("rule", [BRIER, SPHERICAL, experts.Kinked()])
def test_no_attack_is_shown_above_its_proved_limit(rule):
    assert all(row.attack <= (row.proved or np.inf) for row in experts.compare_decisions(rule))


def test_a_rule_that_is_not_proper_is_no_truthful_update():
    update = experts.update_rule(pw.constructions.Humped(1))
    assert not update.truthful
    p = np.linspace(0, 1, 1001)
    assert update.rationality(0.45) == pytest.approx(
        p[update.expected_factor(p, 0.45, 0.5).argmax()], abs=1e-3
    )
    assert "Not proper" in pw.RulePicker(pw.constructions.Humped(1)).typeset.value


def test_lemma_16_gives_no_number_where_a_hypothesis_fails():
    flat = pw.ScoringRule.from_formula("max(p, 1 - p)", 2)
    for rule, reason in [(CUBIC, "strictly proper"), (LOPSIDED, "symmetric"), (flat, "gap")]:
        with pytest.raises(pw.InputError, match=f"needs a (positive )?{reason}"):
            experts.lower_bound(rule)


def test_the_weighted_score_update_takes_forecasts_and_is_named_where_it_is_not_a_rule():
    data = experts.read_forecasts(experts.simulated_file())
    run = experts.weighted_score_update(data)
    assert run.mistakes == experts.weighted_score_update(data.reports, data.outcomes).mistakes
    for rule, cure in [("wsu", "experts.WeightedScore"), ("Brier", "rules.Brier")]:
        with pytest.raises(pw.InputError, match=cure):
            experts.weighted_majority(data.reports, data.outcomes, rule)


def simulated(absent):
    rng = np.random.default_rng(1)
    reports, outcomes = rng.random((40, 3)), rng.integers(2, size=40)
    reports[5:20:3, 1] = np.nan if absent else 0.5
    return reports, outcomes


@pytest.mark.parametrize("absent", [False, True])
def test_the_weighted_score_update_against_a_plain_loop(absent):
    (reports, outcomes), shares, total = simulated(absent), np.full(3, 1 / 3), 0
    for p, r in zip(reports, outcomes, strict=True):
        here = ~np.isnan(p)
        mix, losses = shares[here] / shares[here].sum(), (p[here] - r) ** 2
        total += (mix @ p[here] - r) ** 2
        shares[here] *= 1 - 0.4 * (losses - mix @ losses)
    run = experts.weighted_score_update(reports, outcomes, 0.4)
    assert_allclose([*run.final_weights, run.mistakes], [*shares, total])
    assert (run.by_expert().algorithm_loss <= run.by_expert().bound).all()


@pytest.mark.parametrize("absent", [False, True])
def test_a_users_rule_gets_a_row_for_each_round_whoever_is_absent(absent):
    seen = []

    class Own(experts.UpdateRule):
        name = "Own"

        def raw_loss(self, p, r):
            seen.append((p.shape[1] in (2, 3), np.shape(r) == (len(p), 1)))
            return np.abs(p - r)

    class Seeing(Own):
        def charges(self, now):
            assert now.reports.shape == now.losses.shape == now.shares.shape
            assert (now.outcomes.shape, now.shares.sum()) == ((1, 1), pytest.approx(1))
            return now.losses

    runs = [experts.weighted_majority(*simulated(absent), x) for x in (STANDARD, Own(), Seeing())]
    assert set(seen) == {(True, True)}
    for run in runs:
        assert type(run) is experts.Run
        assert_allclose(run.weights, runs[0].weights)
    assert runs[2].guarantee.value is None


@pytest.mark.parametrize("absent", [False, True])
def test_the_score_vote_gives_a_users_rule_a_column_for_each_expert_too(absent):
    columns = set()

    class Own(experts.UpdateRule):
        name = "Own"

        def raw_loss(self, p, r):
            columns.add(p.shape[1])
            return np.abs(p - r)

    experts.weighted_majority(*simulated(absent), Own(), decision="score vote")
    assert columns <= {2, 3}


def test_an_adversary_watches_the_weights_of_a_rule_that_sees_the_others():
    assert experts.near_tie(experts.WeightedScore(), 300, 0.3).losses[-100:].all()


def test_charges_that_could_make_a_weight_negative_are_refused():
    class Harsh(experts.WeightedScore):
        def charges(self, now):
            return 9 * now.losses

    with pytest.raises(pw.InputError, match="at most 1"):
        experts.weighted_majority(*simulated(False), Harsh())


@pytest.mark.parametrize("absent", [False, True])
def test_the_score_vote_picks_the_option_that_costs_least_weight(absent):
    rng = np.random.default_rng(2)
    reports, outcomes = rng.dirichlet([0.5] * 3, (60, 4)), rng.integers(3, size=60)
    reports[::4, 0] = np.nan if absent else 1 / 3
    run = experts.score_vote(reports, outcomes)
    costs = np.nan_to_num(1 - reports / np.linalg.norm(reports, axis=2, keepdims=True))
    assert_allclose(
        run.predictions, np.einsum("ti,tik->tk", run.weights[:-1], costs).argmin(axis=1)
    )
    assert (run.predictions != run.replay("vote").predictions).any()
