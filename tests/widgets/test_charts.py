"""Ticks, and numbers in text."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import perfwidgets as pw
from perfwidgets.widgets.base import text
from perfwidgets.widgets.charts.heat import ColorBar
from tests import fiddling, wire


@given(st.integers(-200, 200), st.floats(-5, 5), st.floats(-7, 2), st.booleans())
def test_every_tick_reads_as_its_value_at_any_scale(power, start, width, log):
    low = (abs(start) + 0.1 if log else start) * 10.0**power
    chart = pw.Chart(log_y=log).line("a", [0, 1], [low, low + 10 ** (power + width)])
    fiddling.assert_presentable(chart)
    assert chart.y.scale.min <= chart.marks["a"].y.min() <= chart.y.scale.max
    chart.close()


def test_labels_are_sent_before_their_ticks_and_spelled_as_javascript_does():
    chart = pw.Chart(x_range=(0, 1))
    for top, key in [(3e-7, "1e-7"), (3e21, "1e+21"), (3e-6, "0.000001"), (3, "1")]:
        wire.SENT.clear()
        chart.line("a", [0, 1], [0, top])
        message = next(state for state in wire.SENT if "tick_labels" in state)
        assert key in message["tick_labels"]
        assert list(message)[:2] == ["tick_labels", "tick_values"]


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (0.0, "0"),
        (-0.0, "0"),
        (-0.14849, "−0.1485"),
        (3.2e-12, "3.2×10⁻¹²"),
        (1234.5678, "1,234.57"),
        (1e10, "1×10¹⁰"),
        (-np.inf, "−∞"),
        (np.nan, "–"),
        (np.True_, "yes"),
    ],
)
def test_a_number_keeps_its_significant_digits(value, written):
    assert text.number(value) == written


def test_a_colour_bar_over_tiny_values_has_true_ticks():
    bar = pw.SimplexPlot().heatmap(lambda p: 1e-14 * p[:, 0], vectorized=True).chart.color_bar
    ticks = bar.ticks()
    assert len(ticks) > 2
    for place, label in ticks.items():
        assert fiddling.read_number(label) == pytest.approx(1e-14 * place, abs=1e-24)


def test_a_deep_finite_plunge_does_not_wash_out_a_heat_map():
    bar = ColorBar.fitted("score", np.array([-1000, 9, 10, 11, 15.0]))
    assert (bar.low, bar.high, bar.open_low) == (5, 15, True)
    assert ColorBar.fitted("score", np.array([-30, 9, 10, 11, 15.0])).low == -30
