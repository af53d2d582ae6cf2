"""What holds for every panel. PERFWIDGETS_CHANGES=1000 makes this the full endurance run."""

import os
import re

import ipywidgets as w
import numpy as np
import pytest

import perfwidgets as pw
from perfwidgets import constructions, experiments, experts, labs
from perfwidgets.solver import bounds
from perfwidgets.widgets.base.component import family
from perfwidgets.widgets.base.input import Input
from perfwidgets.widgets.inputs.formula_form import FormulaForm
from perfwidgets.widgets.inputs.uploader import Uploader
from tests import fiddling, wire
from tests.labs.catalogue import PANELS
from tests.labs.test_hidden import GUESSES

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
CHANGES = int(os.environ.get("PERFWIDGETS_CHANGES", 24))
# These show weights or costs that really are that small.
TINY = ("rounds", "stakes")
KNOWN = {}


def remembered(function):
    """The solver's tests cover these long calculations. Here each is done once for its inputs."""

    def once(*given, progress=None, **named):
        if (key := (function, given, *named.items())) not in KNOWN:
            KNOWN[key] = function(*given, **named)
        return KNOWN[key]

    return once


@pytest.fixture(autouse=True)
def calculate_each_thing_once(monkeypatch):
    for module, name in [
        (experts, "hidden_markov_experiment"),
        (experiments, "random_linear_maps"),
        (constructions, "random_worlds"),
        (bounds, "worst_case_ratio"),
    ]:
        monkeypatch.setattr(module, name, remembered(getattr(module, name)))


def assert_sound(name, panel):
    fiddling.assert_presentable(panel)
    if not name.startswith(TINY):
        assert not re.search("×10⁻¹[⁰¹²³⁴⁵⁶⁷⁸⁹]", fiddling.words(panel)), "rounding noise is shown"


def fresh_like(name, used):
    """Return a new panel that has been given the inputs, and any refused entries, of a used one."""
    fresh = PANELS[name]()
    if isinstance(used, pw.Lab):
        fresh.set(**used.guess or {})
        fresh.revealed = used.revealed
        fresh.set(**used.inputs)
        fresh.set(**{key: control.value for key, control in used.controls.items()})
    else:
        fresh.change(**{k: getattr(used.state, k) for k in ("rule", "f", "report", "heat", "zoom")})
    for ours, theirs in zip(fiddling.controls(fresh), fiddling.controls(used), strict=True):
        # Which knot or column is being edited is on screen too, but is no input.
        cursor = ours.description in ("knot at p₁ =", "from column")
        if (cursor or isinstance(ours, w.Text | w.Dropdown)) and ours.value != theirs.value:
            fiddling.use(ours, theirs.value)
    return fresh


def lasting(panel):
    """Return the screen without replies to the last action, or a range that dragging has kept."""
    inputs = [x for x in family(panel) if isinstance(x, Input)]
    replies = [entry.message for entry in inputs if not entry.problem]
    forms = [x for x in family(panel) if isinstance(x, FormulaForm)]
    handles = [parameter.track for form in forms for parameter in form.sliders]
    return wire.screen(
        panel, [*replies, *handles, *([panel.code] if hasattr(panel, "code") else [])]
    )


@pytest.mark.parametrize("name", PANELS)
def test_a_panel_survives_every_extreme_and_closes_cleanly(name):
    before, panel = fiddling.open_widgets(), PANELS[name]()
    assert not panel.stale
    assert getattr(panel, "revealed", True) is (name not in GUESSES), "See GUESSES in test_hidden."
    assert_sound(name, panel)
    drawn = len(family(panel.charts()))
    for control in fiddling.controls(panel):
        first = getattr(control, "value", () if isinstance(control, Uploader) else None)
        for value in [*fiddling.settings(control), first]:
            if control in fiddling.controls(panel) and value != ():
                fiddling.use(control, value)
                assert_sound(name, panel)
    if name not in labs.__all__:  # the others make their pictures in a lesson, under nbval
        assert panel._repr_mimebundle_()[0]["image/png"].startswith("iVBOR")
    assert len(family(panel.charts())) == drawn
    panel.close()
    assert fiddling.open_widgets() <= before


@pytest.mark.parametrize("name", PANELS)
def test_the_screen_depends_on_the_inputs_alone_and_reset_restores_it(name):
    panel, rng = PANELS[name](), np.random.default_rng(list(name.encode()))
    opened = wire.screen(panel)
    for turn in range(1, CHANGES + 1):
        fiddling.change_something(panel, rng)
        assert_sound(name, panel)
        wire.SENT.clear()
        if turn % 8 == 0:
            fresh = fresh_like(name, panel)
            wire.assert_same(lasting(panel), lasting(fresh))
            assert panel.notes() == fresh.notes()
            fresh.close()
    if isinstance(panel, pw.Lab):
        fiddling.use(panel.reset_button, None)
        wire.assert_same(wire.screen(panel), opened)
    panel.close()
