"""A lab has one state, and says so when its controls are ahead of it."""

import re

import numpy as np
import pytest

import perfwidgets as pw
from perfwidgets import labs, maps, rules
from tests import fiddling, wire
from tests.fiddling import choose, enter, words


def tell(readout, result, x, shift):
    readout.show({"result": result, "x": x, "shift": shift})


def make(compute, draw=tell):
    controls = {"x": pw.controls.slider("x", 0.5), "shift": pw.controls.slider("shift", 0)}
    return pw.Lab(controls, compute, [(pw.Readout(), draw)])


def shown(lab):
    return [float(value) for _, value in lab.views[0].rows]


def faded(panel):
    return "pw-stale" in wire.MODELS[panel.model_id]["_dom_classes"]


def refusing(x):
    if x > 0.9:
        raise pw.InputError("<too large>")
    return x


def test_only_the_controls_that_compute_names_make_it_run():
    calls = []
    lab = make(lambda x: calls.append(x) or x)
    enter(lab, "shift", 0.25)
    assert (calls, shown(lab)) == ([0.5], [0.5, 0.5, 0.25])
    lab.set(x=0.1, shift=0.1)
    lab.reset()
    assert calls == [0.5, 0.1, 0.5]


def test_after_a_refusal_views_and_captions_keep_the_inputs_of_their_result():
    lab = make(refusing)
    enter(lab, "x", 1)
    enter(lab, "shift", 0.1)
    assert "&lt;too large&gt;" in lab.message.value
    assert "earlier settings (x: 0.5)" in words(lab)
    assert faded(lab)
    assert shown(lab) == [0.5, 0.5, 0.1]
    assert lab.inputs == {"x": 0.5, "shift": 0.1}
    assert lab.notes()[0] == "x: 0.5  ·  shift: 0.1"
    enter(lab, "x", 0.5)
    assert not (lab.message.value or lab.stale or faded(lab))


def test_any_other_exception_is_raised_and_is_not_advice():
    lab = make(lambda x: x if x < 0.9 else np.ones(2) + np.ones(3))
    with pytest.raises(ValueError, match="broadcast"):
        lab.set(x=1)
    assert "pw-failure" in lab.message.value
    assert lab.stale


def test_an_exception_behind_a_button_reaches_the_test(swallowed):
    def draw(readout, result):
        if readout.revealed:
            raise KeyError("the answer")

    lab = pw.Lab({}, lambda: 1, [(pw.Readout(), draw)], guess=True)
    lab.reveal_button.click()
    assert isinstance(swallowed.pop(), KeyError)
    assert "pw-failure" in lab.message.value


def test_a_failed_drawing_is_undone_and_its_error_goes_on_recovery():
    def draw(readout, result, x, shift):
        tell(readout, result, x, shift)
        if shift == 1:
            raise KeyError("half drawn")

    lab = make(lambda x: x, draw)
    with pytest.raises(KeyError):
        lab.set(shift=1)
    assert shown(lab) == [0.5, 0.5, 0]
    assert "earlier settings (shift: 0)" in words(lab)
    enter(lab, "shift", 0.2)
    assert shown(lab) == [0.5, 0.5, 0.2]
    assert not lab.message.value


@pytest.mark.parametrize(
    "make_panel",
    [labs.beat_the_fixed_point, labs.adversary, pw.Explorer],
    ids=["3", "7", "explorer"],
)
def test_a_refused_formula_marks_the_pictures_as_the_old_rules(make_panel):
    panel = make_panel()
    choose(panel, "Rule", "Formula")
    enter(panel, "G(p) =", "-sum(p_i^2)")
    assert fiddling.find(panel, "G(p) =").value == "-sum(p_i^2)"
    assert "earlier settings (Rule: sum(p_i^2 + p_i^4))" in words(panel)
    assert faded(panel)
    enter(panel, "G(p) =", "sum(p_i^2)")
    assert not (faded(panel) or panel.message.value)


def test_a_rule_that_the_computation_refuses_marks_the_pictures_too():
    lab = labs.beat_the_fixed_point()
    lab.set(rule=pw.ScoringRule.from_formula("max(p, 1 - p)", 2))
    assert "strictly proper" in words(lab)
    assert "earlier settings (Rule: Brier)" in words(lab)
    assert lab.result.rule == rules.Brier()


def test_a_bad_value_from_python_is_raised_and_the_others_are_taken():
    lab = labs.world(f=maps.BankRun(), families=["Bank run"])
    with pytest.raises(pw.InputError, match="Expected a map"):
        lab.set(rule=rules.Log(), f=3)
    assert lab.result.rule == rules.Log()


def test_a_misspelled_parameter_is_refused():
    with pytest.raises(ValueError, match="'y' matches no control"):
        make(lambda y: y)


def doubling():
    def draw(chart, result, x):
        chart.move("yours", x, result, answer=True)

    return pw.Lab(
        {"x": pw.controls.slider("x", 0.2)},
        lambda x: 2 * x,
        [(pw.Chart(), draw)],
        "Any?",
        guess=True,
        reply=lambda result, x: f"<b>{x} gave {result}.",
        explanation="<i>It doubles.",
        sentence=lambda result: f"Now {result}.",
    )


def test_the_reply_is_to_the_guess_that_was_locked_in_and_shows_only_beside_it():
    lab = doubling()
    lab.set(x=0.3)
    assert not re.search(r"0\.6|doubles", fiddling.words(lab) + lab.describe() + lab.as_html())
    assert lab.views[0].marks["yours"].y.tolist() == [0]
    fiddling.use(lab.reveal_button, None)
    assert re.search("<b>0.3 gave 0.6.*<i>It doubles", fiddling.words(lab))
    assert "&lt;b&gt;0.3 gave 0.6" in lab.as_html()
    lab.set(x=0.4)
    assert re.search("Locked in. x: 0.3.*Now 0.8.*<i>It doubles", fiddling.words(lab))
    assert "gave" not in fiddling.words(lab) + lab.as_html()
    assert lab.reply == "<b>0.3 gave 0.6."
    assert lab.views[0].marks["yours"].y.tolist() == [0.8]
    lab.reset()
    assert (lab.reply, lab.sentence) == ("", "")
    assert "doubles" not in fiddling.words(lab)


def test_a_guess_that_the_pictures_do_not_show_cannot_be_locked_in():
    def compute(x):
        if x > 0.5:
            raise pw.InputError("Too large.")
        return x

    lab = pw.Lab({"x": pw.controls.slider("x", 0.2)}, compute, [], "Any?", guess=True)
    fiddling.enter(lab, "x", 0.9)
    lab.reveal_button.click()
    assert (lab.guess, "before you lock in" in words(lab)) == (None, True)
    fiddling.enter(lab, "x", 0.4)
    fiddling.use(lab.reveal_button, None)
    assert lab.guess == {"x": 0.4}
