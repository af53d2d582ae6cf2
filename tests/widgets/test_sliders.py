"""The number beside a slider is the one in use, or a message says why not."""

import asyncio
import time
from functools import partial

import pytest

import perfwidgets as pw
from perfwidgets import exercises, labs, maps, rules
from perfwidgets.widgets.base.component import family
from perfwidgets.widgets.inputs.sliders import NumberInput
from tests import fiddling
from tests.fiddling import choose, enter, use, words

EVEN = partial(pw.controls.slider, "Report", 0.5)
PERCENT = partial(pw.controls.slider, "Headline, %", 50, 0, 100, 1)
COUNT = partial(pw.controls.count, "Days", 5, 0, 16)
LOG = partial(pw.controls.log_slider, "Rate", 0.2, 0.01, 2)


@pytest.mark.parametrize(
    ("make", "typed", "value", "shown"),
    [
        (EVEN, "85%", 0.85, "0.85"),
        (EVEN, "0,7", 0.7, "0.70"),
        (EVEN, " .1234 ", 0.1234, "0.1234"),
        (EVEN, "1/3", 1 / 3, "0.333"),
        (EVEN, "sqrt(1/4)/2", 0.25, "0.25"),
        (PERCENT, "100", 100, "100"),
        (PERCENT, "85 %", 85, "85"),
        (partial(pw.controls.slider, "Direction, °", 0, 0, 180, 5), "45°", 45, "45"),
        (COUNT, "12,0", 12, "12"),
        (LOG, "2", 2, "2"),
        (LOG, "33%", 0.33, "0.33"),
    ],
)
def test_a_typed_number_is_used_exactly(make, typed, value, shown):
    slider = make()
    use(slider, typed)
    assert (slider.value, slider.box.value, words(slider).strip()) == (value, shown, "")
    handle = slider.steps[int(slider.track.value)] if make is LOG else slider.track.value
    assert handle == pytest.approx(value, rel=0.1)


@pytest.mark.parametrize(
    ("make", "typed", "says"),
    [
        (EVEN, "85", "from 0 to 1"),
        (EVEN, "-0.1", "from 0 to 1"),
        (EVEN, "", "not a number"),
        (EVEN, "<b>", "'<b>' is not a number"),
        (COUNT, "2.5", "whole number"),
        (COUNT, "17", "from 0 to 16"),
        (LOG, "5", "from 0.01 to 2"),
        (LOG, "fast", "not a number"),
    ],
)
def test_other_text_gets_a_message_and_changes_nothing_until_a_reset(make, typed, says):
    slider = make()
    first, shown = slider.value, slider.box.value
    lab = pw.Lab({"x": slider}, lambda x: x, [], "Any?", guess=True)
    use(slider, typed)
    use(lab.reveal_button, None)
    assert (slider.box.value, slider.value, lab.result, lab.guess) == (typed, first, first, None)
    assert says in words(lab)
    use(lab.reset_button, None)
    assert (slider.box.value, words(lab).strip()) == (shown, "Any?")


def last_slider(widget):
    return [x for x in fiddling.visible(widget) if isinstance(x, NumberInput)][-1]


@pytest.mark.parametrize(
    ("menu", "option"),
    [("Rule", "Power"), *(("Map f", x) for x in ("Affine", "Curve", "Bandwagon", "Formula"))],
)
def test_text_that_a_slider_inside_a_control_refuses_fades_the_panel(menu, option):
    lab = labs.world(f=maps.BankRun(), families=["Affine", "Curve", "Bandwagon", "Formula"])
    choose(lab, menu, option)
    if option == "Formula":
        enter(lab, "f(p) =", "0.2 + a p")
    control = lab.controls["rule" if menu == "Rule" else "f"]
    slider, before = last_slider(control), control.value
    use(slider, "oops")
    assert (lab.stale, control.value, words(lab).count("is not a number")) == (True, before, 1)
    use(slider, "2.5" if menu == "Rule" else "0,45")
    assert (lab.stale, slider.value) == (False, 2.5 if menu == "Rule" else 0.45)
    assert lab.inputs["rule" if menu == "Rule" else "f"] == control.value != before


def test_refused_text_goes_when_its_slider_does():
    lab = labs.world(rule=rules.Power(3), families=["Bank run"])
    use(last_slider(lab), "0.5")
    assert lab.stale
    choose(lab, "Rule", "Log")
    choose(lab, "Rule", "Power")
    assert (lab.stale, last_slider(lab).box.value) == (False, "3")


def test_an_exercise_judges_the_typed_number_and_never_the_one_before():
    exercise = exercises.scoring.knife_edge()
    fixed_point = last_slider(exercise)
    use(fixed_point, "half")
    use(exercise.check_button, None)
    assert "Correct the entry" in words(exercise)
    use(fixed_point, "50%")
    use(exercise.check_button, None)
    assert "✓ Right" in words(exercise)


def test_locking_in_waits_for_the_work_that_a_typed_number_started():
    def compute(x, progress):
        time.sleep(0.05)
        return x

    async def type_and_click():
        use(lab.controls["x"], "0.9")
        use(lab.reveal_button, None)

    lab = pw.Lab({"x": EVEN()}, compute, [], "Any?", guess=True)
    asyncio.run(type_and_click())
    assert lab.guess == {"x": 0.9}


def test_every_slider_of_a_panel_has_the_box():
    parts = family([pw.Explorer(), labs.be_the_adversary(), labs.bank_run()])
    tracks = {id(x.track) for x in parts if isinstance(x, NumberInput)}
    assert tracks == {id(x) for x in parts if hasattr(x, "readout_format")}
