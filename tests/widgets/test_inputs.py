import ipywidgets as w
import numpy as np
import pytest
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import maps, rules
from tests import fiddling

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
    sent = slider.get_state("value")["value"]
    slider.set_state({"value": sent})
    assert (sent, slider.value) == (pytest.approx(0.33), 1 / 3)
    slider.set_state({"value": 0.3400000000000001})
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


def test_a_bad_formula_keeps_the_last_good_map_and_the_typed_text():
    editor = pw.MapEditor(pw.ResponseMap.from_formula("s + a(p - s)", 2, {"a": -0.3, "s": 0.7}))
    formula = editor.forms["Formula"].formula
    formula.sliders.children[0].value = 0.5
    good = editor.value
    assert dict(good.parameters) == {"a": 0.5, "s": 0.7}
    formula.sliders.children[0].value = -1
    assert (editor.value, formula.sliders.children[0].value) == (good, 0.5)
    formula.box.value = "1.2p"
    assert (editor.value, formula.box.value) == (good, "1.2p")
    assert "1.2 at p = 1" in editor.message.value
    editor.menu.value = "Affine"
    editor.menu.value = "Formula"
    assert editor.value == good
