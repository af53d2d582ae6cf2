"""Using a panel as a person would, and reading what it then shows."""

import re
from html import unescape

import ipywidgets as w
import numpy as np

from perfwidgets.widgets.base import internals
from perfwidgets.widgets.base.button import Button
from perfwidgets.widgets.base.component import Html
from perfwidgets.widgets.inputs.sliders import NumberInput
from perfwidgets.widgets.inputs.uploader import Uploader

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
TYPED += ["0.9 if p < 0.4 else 0.1", "p", "sum(p_i ln p_i)", "√p", "s + a(p - s)", "1"]
FILES = [
    ("two.csv", b"day,Ann,Bo,won\nMon,0.9,0.4,1\nTue,0.2,0.5,0\n"),
    ("gap.csv", b"day,Ann,Bo,won\nMon,0.9,,1\nTue,0.2,0.5,0\nWed,1,0.6,0\n"),
    ("three.csv", b"question,user,option,value,outcome\nq,A,a,.5,b\nq,A,b,.3,b\nq,A,c,.2,b\n"),
    ("bad.csv", b"no header"),
]


# The first of each kind opens widgets that all of them share, and that stay open.
Button(""), Html()


def open_widgets():
    return {widget.model_id for widget in internals.open_widgets()}


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def settings(control):
    """Return the extreme values of a control; None stands for a click."""
    if isinstance(control, w.FloatSlider | w.IntSlider):
        return [control.min, control.max]
    if isinstance(control, Uploader):
        return FILES
    if isinstance(control, w.Dropdown | w.RadioButtons):
        return list(control._options_values)
    if isinstance(control, w.Button):
        return [] if control.disabled else [None]
    if isinstance(control, w.Text):
        return ["0,333", "half"] if control.tooltip == "Type a number" else TYPED
    return []


def controls(panel):
    return [widget for widget in visible(panel) if settings(widget)]


def use(control, value):
    """Do what the browser does when a person sets a control, or clicks it."""
    if isinstance(control, w.Button):
        control.click()
    elif isinstance(control, NumberInput):
        use(control.box if isinstance(value, str) else control.track, value)
    elif isinstance(control, w.Dropdown | w.RadioButtons):
        control.set_state({"index": control._options_values.index(value)})
    elif isinstance(control, Uploader):
        name, content = value
        about = {"name": name, "size": len(content), "start": 0}
        control._handle_custom_msg(about, [memoryview(content)])
    else:
        control.set_state({"value": value})


def find(panel, label):
    """Return the first visible control with this label."""
    return next(x for x in visible(panel) if getattr(x, "description", "") == label and settings(x))


def choose(panel, label, option):
    menu = find(panel, label)
    menu.set_state({"index": menu._options_labels.index(option)})


def enter(panel, label, value=None):
    use(find(panel, label), value)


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
    if hasattr(control, "step") and rng.random() < 0.7:
        values = np.arange(control.min, control.max, control.step).round(12).tolist() or values
    return use(control, values[rng.integers(len(values))])


def words(panel):
    shown = [x.value for x in visible(panel) if isinstance(x, w.HTML | w.HTMLMath)]
    return unescape(" ".join(re.sub(r"(?s)<style.*</style>|<[^>]*>", " ", text) for text in shown))


def read_number(label):
    """Read a number as a person reads it off the screen."""
    plain = label.replace(",", "").replace("−", "-").replace("∞", "inf")
    plain = re.sub("^10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "1×10", plain).replace("×10", "e")
    return float(plain.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))


def assert_presentable(panel):
    shown = words(panel)
    assert not re.search(r"\bnan\b|\binf\b|Traceback|panel failed|function fails", shown, re.I), (
        shown
    )
    prose = re.sub(r"\\\(.*?\\\)", "", shown).partition("import perfwidgets")[
        0
    ]  # Show code's lines
    assert not re.search(r"\w=[.'\s]|`|\w+_\w+\(|against_", prose), shown
    for chart in panel.charts():
        for axis in (chart.x, chart.y):
            assert -np.inf < axis.scale.min < axis.scale.max < np.inf
            if not (axis.names or axis.blank):
                read = [read_number(label) for label in axis.ticks.values()]
                true = [10**at if axis.log else at for at in axis.ticks]
                assert len(read) > 1
                np.testing.assert_allclose(read, true, rtol=1e-11)
        for name, mark in chart.marks.items():
            assert not np.isinf(mark.y).any(), name
            assert not mark.visible or np.isfinite(np.atleast_1d(mark.y)[..., -1]).all(), name
