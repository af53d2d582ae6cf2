import ipywidgets as w
import numpy as np
import pytest
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import maps, rules
from tests import fiddling
from tests.fiddling import choose, enter, words

CASES = [
    (pw.RulePicker, rules.Brier(), rules.Exponential(123.4)),
    (pw.RulePicker, rules.Log(), rules.Power(12.34)),
    (pw.MapEditor, maps.BankRun(), maps.Affine((0.5, 0.3, 0.2), -0.237)),
    (pw.MapEditor, maps.BankRun(), maps.Linear(np.full((6, 6), 1 / 6))),
    (pw.MapEditor, maps.Bandwagon((5, 0), 20), pw.ResponseMap.from_binary(lambda p: p / 2)),
    (pw.ReportInput, (0.5, 0.5), (0.125, 0.25, 0.625)),
]


@pytest.mark.parametrize(("make", "first", "second"), CASES)
def test_assigning_notifies_once_links_and_leaves_others_alone(make, first, second):
    one, linked, other, seen = make(first), make(first), make(first), []
    w.link((one, "value"), (linked, "value"))
    one.observe(seen.append, "value")
    one.value = second
    assert (len(seen), one.value, linked.value, other.value) == (1, second, second, first)
    with pytest.raises(ValueError):
        one.value = "nonsense"
    assert one.value == second
    assert w.interactive(lambda value: None, value=one).children[0] is one
    with pytest.raises(TypeError):
        make(valeu=first)


def test_report_sliders_keep_the_sum():
    control = pw.ReportInput((0.5, 0.3, 0.2))
    control.sliders.children[0].value = 0.75
    assert_allclose([slider.value for slider in control.sliders.children], (0.75, 0.15, 0.1))
    control.sliders.children[0].value = 1
    control.sliders.children[0].value = 0.5
    assert control.value == (0.5, 0.25, 0.25)


@pytest.mark.parametrize(
    ("typed", "value", "says"),
    [
        ("50%, 30%, 20%", (0.5, 0.3, 0.2), ""),
        (".33 .33 .33", (1 / 3,) * 3, "rounded"),
        ("70, 0, 0", (1, 0, 0), "sums to 70"),
        ("0.5, 0.5", (1, 0, 0), "3 outcomes"),
        ("0,7", (0.7, 0.3), ""),
        ("0,1", (0.1, 0.9), ""),
        ("1,0", (1, 0), ""),
        ("0, 1", (0, 1), ""),
        ("70%", (0.7, 0.3), ""),
    ],
)
def test_typing_a_report(typed, value, says):
    control = pw.ReportInput(np.eye(len(value))[0])
    control.box.value = typed
    assert_allclose(control.value, value)
    assert says in control.message.value if says else not control.message.value


def test_a_slider_ignores_the_browsers_rounding():
    slider = pw.controls.slider("p", 1 / 3)
    sent = slider.track.get_state("value")["value"]
    fiddling.use(slider, sent)
    assert (sent, slider.value) == (pytest.approx(0.33), 1 / 3)
    fiddling.use(slider, 0.3400000000000001)
    assert slider.value == 0.34


def test_the_picker_offers_only_rules_that_fit():
    picker = pw.RulePicker(rules.Beta(0.5))
    picker.n = 3
    assert picker.value == rules.Brier()
    assert not {"Beta", "Exponential"} & set(picker.menu.options)


def test_the_slope_slider_stops_where_the_map_would_leave_the_simplex():
    editor = pw.MapEditor(maps.Affine((0.5, 0.5), -0.5))
    editor.forms["Affine"].point.children[0].value = 0.9
    assert editor.value.slope == editor.forms["Affine"].slope.min == -0.11


def test_a_matrix_column_stays_a_distribution():
    editor = pw.MapEditor(maps.Linear(np.full((5, 5), 0.2)))
    editor.forms["Matrix"].start.value = 3
    editor.forms["Matrix"].columns[2].children[0].value = 0.6
    assert_allclose(editor.value.array[:, 4], (0.6, 0.1, 0.1, 0.1, 0.1))


def test_a_knot_dragged_off_the_chart_comes_back():
    editor = pw.MapEditor(maps.PiecewiseLinear((0, 0.5, 1), (0.2, 0.5, 0.8)))
    knots = editor.forms["Curve"].chart.marks["_knots"]
    fiddling.drag(knots, knots.x, [0.2, 1.4, 0.8])
    assert editor.value.beliefs == (0.2, 1, 0.8) == tuple(knots.y)
    assert (editor.forms["Curve"].knot.label, editor.forms["Curve"].height.value) == ("0.5", 1)


def test_a_picker_offers_and_starts_in_only_the_families_asked_for():
    picker = pw.RulePicker(families=["Log", "Spherical"])
    assert (picker.value, picker.menu.options) == (rules.Log(), ("Log", "Spherical"))
    picker = pw.RulePicker(rules.Beta(2), families=["Power", "Beta"])
    picker.n = 3
    assert (picker.value, picker.menu.options) == (rules.Power(3), ("Power",))
    editor = pw.MapEditor(outcomes=["A", "B", "C"], families=["Curve", "Bandwagon"])
    assert (editor.value.n, editor.menu.options) == (3, ("Bandwagon",))
    with pytest.raises(pw.InputError, match="for 3 outcomes"):
        pw.RulePicker(n=3, families=["Beta"])


def test_a_subclass_with_a_built_in_name_is_not_taken_for_it():
    class Brier(rules.Brier):
        pass

    assert pw.RulePicker(Brier()).menu.value == "Your own"
    with pytest.raises(pw.InputError, match="cannot be written out"):
        Brier().to_code()


def test_each_family_remembers_its_member_until_a_restart():
    picker = pw.RulePicker(rules.Power(5))
    choose(picker, "Rule", "Log")
    choose(picker, "Rule", "Power")
    assert picker.value == rules.Power(5)
    picker.restart(rules.Log())
    choose(picker, "Rule", "Power")
    assert picker.value == rules.Power(3)


def test_a_value_for_a_name_that_the_formula_lacks_is_refused_by_that_name():
    editor, _ = formula_editor("rate*p + base", {"rate": 0.2, "base": 0.1})
    enter(editor, "f(p) =", "rate*p + base, rtae = 0.4")
    assert "'rtae'" in editor.problem


def test_shares_are_not_called_a_report():
    shares = pw.ReportInput(label="Shares")
    fiddling.use(shares.box, "0.6, 0.6, 0.2")
    assert "'Shares'" in shares.problem
    assert "report" not in shares.problem


def test_a_value_that_a_linked_plot_refuses_is_not_kept():
    editor, plot = pw.MapEditor(maps.BankRun()), pw.BinaryPlot(rules.Brier())
    w.dlink((editor, "value"), (plot, "f"))
    with pytest.raises(pw.InputError, match="shows 2 outcomes"):
        editor.value = maps.Affine((0.5, 0.3, 0.2), 0.3)
    assert editor.value == plot.f == maps.BankRun()
    assert editor.menu.value == "Bank run"


def formula_editor(typed="p", parameters=None):
    editor = pw.MapEditor(pw.ResponseMap.from_formula(typed, 2, parameters))
    return editor, editor.forms["Formula"]


def test_a_bad_formula_keeps_the_last_good_map_and_the_typed_text():
    editor, form = formula_editor("s + a(p - s)", {"a": -0.3, "s": 0.7})
    fiddling.use(form.sliders[0], 75)
    good = editor.value
    assert dict(good.parameters) == {"a": 0.5, "s": 0.7}
    fiddling.use(form.sliders[0], 0)
    assert (editor.value, form.sliders[0].track.value, editor.problem) == (good, 75, "")
    enter(editor, "f(p) =", "1.2p")
    assert (editor.value, form.box.value) == (good, "1.2p")
    assert "1.2 at p = 1" in editor.problem
    assert "Still in use: s + a(p - s)." in words(editor)
    choose(editor, "Map f", "Affine")
    choose(editor, "Map f", "Formula")
    assert (editor.value, editor.problem) == (good, "")


@pytest.mark.parametrize(
    ("typed", "parameters", "at_one"),
    [
        ("s + a(p - s)", {"s": 0.5, "a": 0.5}, 0.75),
        ("ap + b_1", {"a": 0.5, "b_1": 0.5}, 1),
        ("λ p + 0.7", {"λ": 0.1}, 0.8),
        ("rate*p + c, rate = 0.2, c = 1/4", {"rate": 0.2, "c": 0.25}, 0.45),
        ("f(p) = k p where k = 30%", {"k": 0.3}, 0.3),
        ("rate*p + c, rate = 0,4, c = 0,25", {"rate": 0.4, "c": 0.25}, 0.65),
        ("0.5p + c, c = 0.1, rtae = 0.4", None, None),
        ("1 if p > 0.2, else 0", None, None),
        ("0.5x", None, None),
        ("exq(p)", None, None),
        ("p3", None, None),
    ],
)
def test_parameters_can_be_named_on_screen(typed, parameters, at_one):
    editor, form = formula_editor()
    enter(editor, "f(p) =", typed)
    assert bool(editor.problem) == (parameters is None)
    assert [slider.label for slider in form.children[1:]] == list(parameters or ())
    if parameters:
        assert dict(editor.value.parameters) == parameters
        assert editor.value((1, 0))[0] == pytest.approx(at_one)


def test_a_parameters_range_fits_it_and_widens_by_typing_and_goes_with_it():
    editor, form = formula_editor("sigmoid(k p - eps)", {"eps": 0.002, "k": 1})
    eps, k = form.sliders
    assert (eps.box.value, eps.steps[-1], k.steps[-1]) == ("0.002", 0.005, 2)
    fiddling.use(k.box, "-40")
    assert (k.steps[0], k.steps[int(k.track.value)]) == (-100, -40)
    enter(editor, "f(p) =", "sigmoid(k p)")
    assert editor.value.parameters == (("k", -40),)
    assert [slider.label for slider in form.children[1:]] == ["k"]
