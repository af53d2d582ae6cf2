"""What holds for every panel. PERFWIDGETS_CHANGES=1000 makes this the full endurance run."""

import gc
import os
import sys

import numpy as np
import pytest

from tests import fiddling
from tests.labs.catalogue import PANELS

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
CHANGES = int(os.environ.get("PERFWIDGETS_CHANGES", 15))


@pytest.fixture(autouse=True)
def fewer_draws(monkeypatch):
    # Away from the Brier rule, each of the panel's maps takes a search.
    monkeypatch.setattr(sys.modules["perfwidgets.labs.random_maps"], "_DRAWS", 12)


@pytest.mark.parametrize("name", PANELS)
def test_a_panel_survives_every_extreme_and_random_use_and_closes_cleanly(name):
    gc.collect()
    before, panel = fiddling.open_widgets(), PANELS[name]()
    built = fiddling.open_widgets()
    fiddling.assert_presentable(panel)
    assert "pw-error" not in panel.message.value
    for control in fiddling.controls(panel):
        first = getattr(control, "value", None)
        for value in [*fiddling.settings(control), first]:
            if control in fiddling.controls(panel) and value in [
                *fiddling.settings(control),
                first,
            ]:
                fiddling.use(control, value)
                fiddling.assert_presentable(panel)
    rng = np.random.default_rng(0)
    for _ in range(CHANGES):
        fiddling.change_something(panel, rng)
        fiddling.assert_presentable(panel)
    assert panel._repr_mimebundle_()[0]["image/png"].startswith("iVBOR")
    assert fiddling.open_widgets() <= built
    panel.close()
    assert fiddling.open_widgets() <= before


@pytest.mark.parametrize("name", [name for name in PANELS if "guess" in name or name == "world"])
def test_a_guess_hides_its_answer_until_revealed_and_after_a_reset(name):
    lab = PANELS[name]()

    def shown():
        marks = [mark for chart in lab.charts() for mark in chart.marks.values()]
        return sum(np.size(mark.x) for mark in marks), lab.describe()

    hidden = shown()
    fiddling.use(lab.reveal_button, None)
    assert shown()[0] > hidden[0]
    assert len(shown()[1]) > len(hidden[1])
    fiddling.use(lab.reset_button, None)
    assert shown() == hidden
    lab.close()
