import asyncio

import ipywidgets as w
import pytest

import perfwidgets as pw
from perfwidgets import maps, rules
from perfwidgets.widgets import proving
from tests import fiddling

THREE = maps.Bandwagon((0.15, 0, -0.1), 3)


def test_traits_and_controls_stay_in_step():
    explorer, seen = pw.Explorer(), []
    explorer.observe(
        lambda change: seen.append((change.name, explorer.solution.rule)), ["rule", "solution"]
    )
    explorer.picker.menu.value = "Log"
    assert sorted(seen) == [("rule", rules.Log()), ("solution", rules.Log())]
    assert "0.9728" in fiddling.words(explorer)
    solution = explorer.solution
    explorer.report = (0.9, 0.1)
    assert explorer.input.value == explorer.plot.report == (0.9, 0.1)
    assert explorer.solution is solution
    explorer.f = THREE
    assert (explorer.count.value, explorer.editor.value, len(explorer.report)) == (3, THREE, 3)
    assert isinstance(explorer.plot, pw.SimplexPlot)
    with pytest.raises(Exception, match="read-only"):
        explorer.solution = None


def test_a_rule_that_does_not_fit_changes_nothing():
    explorer = pw.Explorer(rules.Exponential(3))
    with pytest.raises(ValueError, match="2 outcomes"):
        explorer.f = THREE
    assert explorer.f == explorer.solution.f == maps.BankRun()
    explorer.count.value = 3
    assert explorer.rule == rules.Brier()
    explorer.count.value = 2
    assert (explorer.rule, explorer.f) == (rules.Exponential(3), maps.BankRun())


def test_two_explorers_can_be_linked():
    one, two = pw.Explorer(), pw.Explorer()
    for name in ("f", "report"):
        w.link((one, name), (two, name))
    one.editor.menu.value = "Affine"
    two.report = (0.2, 0.8)
    assert (two.f, one.report) == (one.f, (0.2, 0.8))
    one.count.value = 3
    assert two.solution.f.n == 3


@pytest.mark.parametrize(
    "f",
    [THREE, maps.Affine([0.2] * 5, 0.3), pw.ResponseMap.from_formula("a p^2", 2, {"a": 0.5})],
    ids=lambda f: f.name,
)
def test_the_code_rebuilds_the_state(f):
    names = ['"); x = ("', "<b>A&B</b>", "=1+1", "d\n", "e"][: f.n]
    first = pw.Explorer(pw.ScoringRule.from_formula("sum(p_i^3)", f.n), f, names)
    first.input.sliders.children[0].value = 0.07
    first.heat.value = "inaccuracy"
    scope = {}
    exec(first.to_code(), scope)
    for name in ("rule", "f", "report", "outcomes"):
        assert getattr(scope["explorer"], name) == getattr(first, name)
    assert scope["explorer"].describe() == first.describe()
    fiddling.use(first.code_button, None)
    assert not any("<b>" in x.value for x in fiddling.visible(first) if isinstance(x, w.HTML))


def test_a_callable_cannot_be_written_out():
    explorer = pw.Explorer(f=pw.ResponseMap.from_binary(lambda p: p / 2))
    with pytest.raises(ValueError, match="cannot be written out"):
        explorer.to_code()
    fiddling.use(explorer.code_button, None)
    assert "cannot be written out" in fiddling.words(explorer)


def test_each_number_of_outcomes_comes_back_with_its_own_rule():
    explorer = pw.Explorer(rules.Log(), THREE)
    for label, option in [("Outcomes", "2"), ("Rule", "Exponential"), ("Outcomes", "3")]:
        fiddling.choose(explorer, label, option)
    assert (explorer.rule, explorer.f) == (rules.Log(), THREE)


def test_the_readout_sets_a_report_beside_the_optimum():
    explorer = pw.Explorer(f=maps.Affine((0.7, 0.3), 0.3), report=(0.5, 0.5))
    assert [row[1:] for row in explorer.readout.rows] == [
        ["0.5", "0.64", "0.5", "0.198", "0.2828"],
        ["0.85", "0.745", "0.598", "0.1485", "0.2121"],
        ["", "", "", "≤ 0.1485", "≤ 0.2121"],
    ]


def test_a_refused_entry_stays_while_other_controls_move():
    explorer = pw.Explorer(f=pw.ResponseMap.from_formula("p^2", 2))
    fiddling.enter(explorer, "f(p) =", "p^^2")
    fiddling.choose(explorer, "Rule", "Log")
    assert fiddling.find(explorer, "f(p) =").value == "p^^2"
    assert explorer.stale


@pytest.mark.parametrize(
    ("rule", "f", "word"),
    [
        (rules.Brier(), maps.Affine((0.7, 0.3), 0.3), "was found by algebra"),
        (rules.Log(), maps.Affine((0.5, 0.3, 0.2), 0.3), "is proved"),
        (rules.Log(), pw.ResponseMap.from_binary(lambda p: 0.3), "was searched for"),
    ],
)
def test_it_says_how_sure_the_optimum_is(rule, f, word):
    assert f"That {word}" in fiddling.words(pw.Explorer(rule, f))


def test_a_slider_does_not_wait_for_the_proof(monkeypatch):
    monkeypatch.setattr(proving, "REST", 0.01)
    explorer = pw.Explorer(rules.Log(), maps.Affine((0.7, 0.3), 0.3))

    async def use():
        for slope in (0.2, 0.4):
            fiddling.enter(explorer, "slope", slope)
            assert "That was searched for" in fiddling.words(explorer)
        async with asyncio.timeout(60):
            while "That is proved" not in fiddling.words(explorer):
                await asyncio.sleep(0.005)
        assert explorer.solution.f.slope == 0.4

    asyncio.run(use())


def test_a_narrow_peak_is_not_lost_while_its_slider_moves():
    f = pw.ResponseMap.from_formula("0.5 + a exp(-((p - 0.81234)/1e-6)^2)", 2, {"a": 0.4})
    explorer = pw.Explorer(f=f)

    async def use():
        explorer.f = pw.ResponseMap.from_formula(f.text, 2, {"a": 0.3})
        assert explorer.solution.report[0] == pytest.approx(0.81234)

    asyncio.run(use())
