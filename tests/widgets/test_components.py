"""What every component does as an ipywidget."""

from functools import partial

import ipywidgets as w
import pytest

import perfwidgets as pw
from tests import wire

COMPONENTS = [
    *(pw.RulePicker, pw.MapEditor, pw.ReportInput, pw.BinaryPlot, pw.SimplexPlot),
    *(pw.Explorer, pw.Chart, pw.Readout),
    partial(pw.Lab, {}, lambda: 1, []),
    partial(pw.Exercise.number, "One?", 1),
    partial(pw.Exercise.choice, "Why?", {"a": ""}, {"b": ""}),
    partial(pw.controls.slider, "x", 0.5),
    partial(pw.controls.log_slider, "x", 1, 0.1, 10),
    partial(pw.controls.count, "x", 1, 0, 5),
    partial(pw.controls.choice, "x", [1, 2]),
    partial(pw.controls.text_box, "x"),
    partial(pw.controls.Stepper, "x", 5),
]


@pytest.mark.parametrize("make", COMPONENTS)
def test_a_component_takes_a_layout_and_a_description(make):
    widget = make(layout={"width": "321px"}, description="<Mine>")
    shown = list(map(str, wire.screen(widget).values()))
    assert "321px" in shown
    assert any("&lt;Mine&gt;" in words for words in shown)
    assert not any("<Mine>" in words for words in shown)


def test_a_new_description_is_shown():
    picker, plot = pw.RulePicker(), pw.BinaryPlot()
    picker.description = plot.description = "Renamed"
    assert picker.menu.description == "Renamed"
    assert any("Renamed" in str(words) for words in wire.screen(plot).values())


def test_closing_one_widget_leaves_the_others_able_to_load_again():
    layout = w.Layout(width="300px")
    picker, editor = pw.RulePicker(layout=layout), pw.MapEditor(layout=layout)
    both = w.VBox([picker, editor])
    editor.close()
    assert both.children == (picker,)
    assert picker.get_state("layout") == {"layout": f"IPY_MODEL_{layout.model_id}"}
    assert both.model_id in w.Widget.get_manager_state(widgets=[both, picker])["state"]
