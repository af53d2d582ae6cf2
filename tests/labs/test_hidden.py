"""Before the learner locks in, the answer has not left the kernel."""

import numpy as np
import pytest

from perfwidgets import maps
from tests import fiddling, wire
from tests.labs.by_hand import ROOT_TWO, bank, brier
from tests.labs.catalogue import PANELS

# For each guess: a number or a phrase of its answer, and all that its legends may show till then.
GUESSES = {
    "try_to_lie": (brier(0.7, 0.7), {"your report"}),
    "world": (
        brier(1, bank(1)),
        {"honest: f(p) = p", "map f", "stable fixed point", "unstable fixed point"}
        | {"belief", "report"},
    ),
    "hunt-guess": (0.3 / ROOT_TWO, {"your world"}),
    "tune_k": ("7.071", {"target"}),
    "choose_a_fixed_point-guess": (
        "pays 0.68",
        {"honest: f(p) = p", "map f", "fixed point", "your choice"},
    ),
    "worst_cases-guess": (0.5 / ROOT_TWO, {"your slope"}),
    "race-guess": (bank(0.55), {"fixed points", "optimum", "start", "your guess"}),
    "steady_report": (2 * (1 - bank(1)) ** 2, {"every report", "your report"}),
    "market-guess": ("equilibrium was found", {"fixed point", "your guess"}),
    "pollster-guess": ("Reporting 1", {"honest report", "your report"}),
    "rounds-guess": (
        "40 mistakes",
        {"best expert so far", "your guess", "Careful", "Bold", "Timid", "Noisy", "Always half"},
    ),
    "attacks-guess": ("2.2502", {"classical limit", "your guess"}),
    "shares-guess": ("The best report is", {"honest report", "your report"}),
}


def was_sent(secret):
    numbers, words = wire.everything_sent()
    if isinstance(secret, str):
        return secret in words
    return bool(np.isclose(numbers, secret, rtol=1e-7).any()) or f" {secret:.4g}" in words


def legends(lab):
    return {key.label for chart in lab.charts() for key in chart.entries()}


def test_every_guess_is_listed():
    hiding = set()
    for name, make in PANELS.items():
        panel = make()
        if not getattr(panel, "revealed", True):
            hiding.add(name)
        panel.close()
    assert hiding == set(GUESSES)


@pytest.mark.parametrize("name", GUESSES)
def test_nothing_hidden_is_sent_before_the_reveal_or_after_a_reset(name):
    (secret, allowed), lab = GUESSES[name], PANELS[name]()
    for _ in range(2):
        guess = fiddling.controls(lab)[0]
        step = getattr(guess, "step", None)
        fiddling.use(guess, guess.value - step if step else 0.7)
        assert legends(lab) == allowed
        assert not was_sent(secret)
        hidden = lab.describe()
        fiddling.use(lab.reveal_button, None)
        assert was_sent(secret)
        assert lab.describe() != hidden
        assert not isinstance(secret, str) or secret not in hidden
        wire.SENT.clear()
        fiddling.use(lab.reset_button, None)
    lab.close()


def test_the_hidden_score_axis_is_the_same_in_every_world():
    panels = [PANELS["world"](f=f) for f in (maps.BankRun(), maps.Affine((0.7, 0.3), 0.3))]
    ranges = {(c.y.scale.min, c.y.scale.max) for c in (lab.charts()[1] for lab in panels)}
    assert len(ranges) == 1
