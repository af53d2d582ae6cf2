"""What the released README and manual show still runs."""

import re
from functools import reduce
from pathlib import Path

import pytest

import perfwidgets as pw
from perfwidgets import constructions, dynamics, experiments, experts, maps, markets, rules
from tests.cells import results

HERE = Path(__file__).parent
PROGRAMS = {
    section.split()[0]: re.findall(r"```python\n(.*?)```", section, re.S)
    for section in re.split(r"^## ", (HERE / "docs.txt").read_text("utf-8"), flags=re.M)[1:]
}
BRIER, BANK, HALF = rules.Brier(), maps.BankRun(), (0.5, 0.5)
REPORTS, OUTCOMES = [[0.9, 0.2], [0.8, 0.1]], [1, 0]


def test_the_record_is_whole():
    assert len(PROGRAMS) == 12
    assert all(PROGRAMS.values())


@pytest.mark.parametrize("name", PROGRAMS)
def test_every_cell_runs_and_can_be_displayed(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for shown in results(PROGRAMS[name], name):
        assert getattr(shown, "_repr_mimebundle_", shown.__repr__)()
        assert not getattr(shown, "stale", False)


def has(thing, names):
    missing = [name for name in names.split() if not hasattr(thing, name)]
    assert not missing, (type(thing), missing)


def test_the_functions_that_the_tables_name():
    names = """
        ScoringRule.from_potential ResponseMap.from_binary gradient_terms bounds.inaccuracy_bound
        bounds.distance_bound experts.Run.replay experts.against_truthful experts.against_untruthful
        experts.greedy experts.threshold_attack experts.hidden_markov_experiment experts.lower_bound
        experts.expected_share experts.best_report_for_share experts.weighted_score_update
        experts.outcome_losses controls.slider controls.log_slider controls.count controls.choice
        controls.text_box controls.Stepper Chart.line Chart.lines Chart.points Chart.bars Chart.area
        Chart.words Chart.say Chart.on_click Chart.save Readout.show Readout.table Lab.set
        Lab.reveal Lab.reset Lab.save Lab.close Explorer.update
    """
    for name in names.split():
        assert callable(reduce(getattr, name.split("."), pw)), name
    has(pw.theme, "REPORT BELIEF OPTIMUM FIXED")


def test_the_solvers_documented_fields():
    s = pw.solve(rule=rules.Beta(alpha=2), f=maps.PiecewiseLinear(reports=(0, 1), beliefs=HALF))
    has(s, "report belief score inaccuracy optima flat exact distance_to_fixed_point")
    has(s.rule, "score scores expected_score potential gradient hessian curvature strict latex")
    has(s.f, "jacobian differentiable n lipschitz lipschitz_exact landmarks")
    has(s.inaccuracy_bound, "value reason estimated")
    has(s.fixed_points, "points everywhere nearest exact")
    has(s.fixed_points[0], "point stable stability continuum corners")
    has(pw.gradient_terms(BRIER, BANK, HALF), "accuracy influence")


def test_the_research_tools_documented_calls():
    c, e, d = constructions, experiments, dynamics
    has(c.beat_fixed_point(rule=BRIER, fixed_point=HALF), "f report gain")
    has(c.random_world(seed=1), "n")
    has(c.random_worlds(rule=BRIER, draws=2), "inaccuracy")
    has(c.rank_fixed_points(rule=BRIER, f=BANK), "points scores extreme")
    has(c.rule_for_distance(0.5, epsilon=0.1), "K")
    has(c.steep_map(1, fixed_point=0.5), "reports")
    has(c.stakes(BRIER, 1, epsilon=0.01), "ratio bound")
    has(c.three_outcome_adversary(BRIER, 1), "f epsilon circle anchor arc lure")
    has(c.worst_case_ratio(rule=BRIER, n=3), "value report")
    has(e.slope_grid(rule=BRIER, size=3).to_frame(), "inaccuracy")
    assert e.sweep(rule=BRIER, slopes=0.3, fixed_points=0.7)["inaccuracy"] > 0
    assert e.affine_optima(BRIER, 0.3, 0.7)[0] == pytest.approx(0.85)
    has(e.worst_cases(rule=BRIER, slopes=[0.3]), "inaccuracy inaccuracy_bound distance_bound")
    has(e.fit(table=e.random_linear_maps(2, 9, 0, BRIER), x="score", y="inaccuracy"), "slope")
    has(
        d.repeated_risk_minimisation(BRIER, BANK, start=HALF, steps=3), "reports last period ending"
    )
    has(d.online_learning(BRIER, BANK, HALF, 3, rate=0.1, batch=2, decay=1, seed=0), "ending")
    has(d.basins(BRIER, BANK, starts=[HALF], method="retraining"), "attractors labels")
    has(d.local_convergence(BRIER, BANK, fixed_point=(0.1, 0.9), rate=0.1), "spectral_radius")
    has(d.oracle_game(BRIER, BANK, report=HALF, model=HALF), "payoffs best_responses")
    assert len(d.best_response_play(BRIER, BANK, HALF, HALF)) == 2
    has(markets.equilibria(BRIER, BANK, 1)[0], "reports price belief inaccuracies bounds")
    assert markets.best_response(BRIER, BANK, 1, [HALF], 0)[0] == 1
    has(markets.equal_traders(BRIER, BANK, [1]), "inaccuracy")


def test_the_experts_documented_calls(tmp_path):
    for rule in (BRIER, experts.Standard(), experts.PowerLoss(exponent=3), experts.Kinked()):
        has(experts.update_rule(rule), "loss rationality truthful strictly_truthful symmetric gap")
    run = experts.weighted_majority(REPORTS, OUTCOMES, decision="average", loss="quadratic")
    has(run, "mistakes best_loss ratio weights log_weights aggregate predictions losses")
    has(run, "expert_losses bound guarantee budget replay")
    (path := tmp_path / "big.csv").write_text("day,who,says,won\nMon,A,0.6,1\nMon,B,,1\n")
    columns = {"event": "day", "forecaster": "who", "probability": "says", "outcome": "won"}
    data = experts.read_forecasts(path, **columns, forecasters=["A", "B"], missing="half")
    has(data, "forecasters events reports outcomes notes")
    path.write_text("day,A,won\nMon,0.6,1\n")
    assert not pw.labs.your_forecasts(path, outcome="won").stale


def test_the_widgets_documented_calls():
    families = ["Brier", "Log", "Spherical", "Power", "Exponential", "Beta", "Formula"]
    assert pw.RulePicker(BRIER, 2, families=families, preview=False).value == BRIER
    families = ["Affine", "Bank run", "Curve", "Matrix", "Bandwagon", "Formula"]
    assert pw.MapEditor(BANK, ("Run", "No run"), families=families).value == BANK
    assert pw.ReportInput(HALF, ("Run", "No run"), typed=False).value == HALF
    plot = pw.SimplexPlot(BRIER, maps.Affine((0.5, 0.3, 0.2), 0.3), None)
    plot.heatmap("inaccuracy").heatmap(None).zoom()
    plot.revealed, plot.rule = False, None
    assert plot.solution is None
