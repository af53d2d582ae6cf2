"""Using a panel as a person would, and reading what it then shows."""

import re

import ipywidgets as w
import numpy as np

from perfwidgets.widgets.component import family

TYPED = [
    "",
    "0.3",
    "0.5, 0.3, 0.2",
    "p^2",
    "sum(p_i^2)",
    "max(p_i)",
    "0",
    "p2, p3, p1",
    "1.2p",
    "<b>",
]
TYPED += ["0.9 if p < 0.4 else 0.1", "p", "sum(p_i ln p_i)", "√p"]


def open_widgets():
    return set(w.widgets.widget._instances)


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def settings(control):
    """Return the extreme values of a control; None stands for a click."""
    if isinstance(control, w.FloatSlider | w.IntSlider):
        return [control.min, control.max]
    if isinstance(control, w.SelectionSlider):
        return [control._options_values[0], control._options_values[-1]]
    if isinstance(control, w.Dropdown | w.RadioButtons):
        return list(control._options_values)
    return TYPED if isinstance(control, w.Text) else [None] * isinstance(control, w.Button)


def controls(panel):
    return [widget for widget in visible(panel) if settings(widget)]


def use(control, value):
    if isinstance(control, w.Button):
        # A plain click() would swallow any exception.
        for callback in control._click_handlers.callbacks:
            callback(control)
    else:
        control.value = value


def click(chart, x, y):
    mark = chart.marks["_clicks"]
    for callback in mark._element_click_handlers.callbacks:
        callback(mark, {"data": {"click_x": x, "click_y": y}})


def drag(mark, x, y):
    with mark.hold_trait_notifications():
        mark.x, mark.y = np.array(x, float, ndmin=1), np.array(y, float, ndmin=1)


def change_something(panel, rng):
    """Move one control at random, or click or drag in a plot."""
    charts = [chart for chart in panel.charts() if "_clicks" in chart.marks]
    if charts and rng.random() < 0.15:
        chart = charts[rng.integers(len(charts))]
        x, y = (rng.uniform(axis.scale.min, axis.scale.max) for axis in (chart.x, chart.y))
        handles = [mark for mark in chart.marks.values() if getattr(mark, "enable_move", False)]
        if handles and len(handles[0].x) == 1 and rng.random() < 0.5:
            return drag(handles[0], x, y)
        return click(chart, x, y)
    options = controls(panel)
    control = options[rng.integers(len(options))]
    values = settings(control)
    if isinstance(control, w.SelectionSlider):
        values = control._options_values
    elif hasattr(control, "step") and rng.random() < 0.7:
        values = np.arange(control.min, control.max, control.step).round(12).tolist() or values
    return use(control, values[rng.integers(len(values))])


def words(panel):
    shown = [x.value for x in visible(panel) if isinstance(x, w.HTML | w.HTMLMath)]
    return " ".join(re.sub(r"<[^>]*>", " ", text) for text in shown)


def assert_presentable(panel):
    assert not re.search(r"\bnan\b|\binf\b|Traceback|panel failed", words(panel), re.I), words(
        panel
    )
    for chart in panel.charts():
        for axis in (chart.x, chart.y):
            assert -np.inf < axis.scale.min < axis.scale.max < np.inf
        for name, mark in chart.marks.items():
            assert not np.isinf(mark.y).any(), name
            assert not mark.visible or np.isfinite(np.atleast_1d(mark.y)[..., -1]).all(), name


def widget_count(panel):
    return len(family(panel))
