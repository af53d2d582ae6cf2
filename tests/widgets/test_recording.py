"""What a recording holds and refuses. tests/browser/test_recorded.py plays them."""

import json
import re
from itertools import product

import ipywidgets as w
import numpy as np
import pytest

import perfwidgets as pw
from perfwidgets import labs
from perfwidgets.core.errors import InputError
from perfwidgets.exercises.recording import record_exercise
from perfwidgets.widgets.recording import recorder
from perfwidgets.widgets.recording.dials import choose_dials
from tests import fiddling, main_path


def counting(controls):
    """Return a panel, and a list of the settings that it has computed."""
    asked = []
    readout = pw.Readout(), lambda readout, result: readout.show({"Calls": result})
    return pw.Lab(controls, lambda **given: asked.append(given) or 0, [readout]), asked


def values(recording, name):
    return sorted(stop.value for stop in recording.dials[name].stops)


def test_every_setting_is_recorded_if_they_fit():
    lab, asked = counting({"x": pw.controls.count("x", 2, 0, 6), "on": w.Checkbox()})
    done = []
    recording = lab.record(progress=done.append)
    assert {(x["x"], x["on"]) for x in asked} == set(product(range(7), [False, True]))
    assert done == [k / 14 for k in range(14)]
    assert recording.limits == []


def test_a_coarser_grid_has_round_numbers_both_ends_and_the_opening_value():
    sliders = {"x": pw.controls.slider("x", 0.37), "y": pw.controls.slider("y", 0.5, 0.01, 0.99)}
    recording = counting(sliders)[0].record(160)
    tenths = [k / 10 for k in range(11)]
    assert values(recording, "x") == sorted([0.37, *tenths])
    assert values(recording, "y") == [0.01, *tenths[1:-1], 0.99]
    assert "only at some" in recording.limits[0]


def test_stops_are_listed_counted_or_fixed():
    lab, _ = counting({name: pw.controls.slider(name, 0.5) for name in "xyz"})
    recording = lab.record(stops={"x": np.array([0.125, 1 / 3]), "y": 3, "z": 1})
    assert [values(recording, name) for name in "xyz"] == [[0.125, 1 / 3, 0.5], [0, 0.5, 1], [0.5]]
    assert "needs Python" in recording.limits[-1]


@pytest.mark.parametrize(
    ("stops", "message"),
    [
        ({}, "That is 27,900 settings.*'c' has most stops, with 31"),
        ({"c": 1, "x": range(10**9)}, "'x' has most stops"),
        ({"c": 0}, "stops for 'c'"),
        ({"c": [1, 99]}, r"stops \[1, 99\] does not fit"),
        ({"nothing": 1}, "No control is named 'nothing'"),
    ],
)
def test_too_many_settings_are_refused_before_any_is_computed(tmp_path, stops, message):
    menus = {name: pw.controls.choice(name, range(30 + (name == "c"))) for name in "abc"}
    lab, asked = counting(menus | {"x": pw.controls.slider("x", 0)})
    with pytest.raises(InputError, match=message):
        lab.save(tmp_path / "a.html", stops=stops)
    assert (len(asked), list(tmp_path.iterdir())) == (1, [])


def test_too_large_a_recording_is_refused_after_a_few_settings(monkeypatch):
    asked = []

    def noise(seed):
        asked.append(seed)
        return np.random.default_rng(seed).random(1000)

    chart = pw.Chart("x", "y"), lambda chart, y: chart.line("noise", range(1000), y)
    lab = pw.Lab({"seed": pw.controls.count("Seed", 7, 0, 999)}, noise, [chart])
    monkeypatch.setattr(recorder, "MOST_BYTES", 2_000_000)  # each of 1,000 lines takes 5 kB
    with pytest.raises(InputError, match=r"its limit of 2 MB.*'seed' has most stops"):
        lab.record()
    assert len(asked) < 25
    assert lab.inputs == {"seed": 7}


def test_a_panel_is_left_as_it_was_with_its_guess():
    lab = labs.hunt(guess=True)
    lab.set(fixed_point=0.3)
    lab.reveal()
    lab.set(fixed_point=0.8)
    before, widgets = fiddling.words(lab), fiddling.open_widgets()
    lab.record(10)
    assert (fiddling.words(lab), lab.guess) == (before, {"fixed_point": 0.3})
    assert fiddling.open_widgets() == widgets


def test_a_file_and_its_menus_need_python():
    recording = labs.your_log().record(10)
    assert "needs Python" in recording.limits[-1]
    assert any(
        model.get("description") == "Upload a file" and model["disabled"]
        for model in recording.data["models"]
    )


def test_a_password_and_an_uploaded_file_stay_out_of_the_page():
    upload, about = w.FileUpload(), {"type": "", "size": 1, "last_modified": 0}
    upload.set_state({"value": [{"name": "hush.txt", "content": memoryview(b"x"), **about}]})
    lab, _ = counting({"key": w.Password("hush"), "file": upload})
    assert "hush" not in json.dumps(lab.record().data) + lab.as_html()


def test_a_slider_inside_a_control_is_given_its_stops_by_its_label():
    lab, asked = counting({"rule": pw.RulePicker(families=["Brier", "Exponential", "Power"])})
    with pytest.raises(InputError, match="No control or slider is named 'k'"):
        lab.record(stops={"k": [142]})
    lab.record(stops={"K": [142], "α": []})
    rules = pw.rules.Brier(), pw.rules.Power(3), pw.rules.Exponential(5), pw.rules.Exponential(142)
    assert {x["rule"] for x in asked} == set(rules)


@pytest.mark.parametrize(("call", "stops"), main_path.STOPS, ids=lambda x: str(x)[:30])
def test_the_numbers_that_a_lesson_lists_are_all_stops(call, stops):
    panel = main_path.made(call)
    lab = isinstance(panel, pw.Lab)
    states = 10_000 if "its belief" in stops else 60  # a grid of curves cannot be thinned
    with panel.quietly() if lab else panel.unwatched():
        dials = choose_dials(panel.controls if lab else {"answer": panel.control}, states, stops)
    shown = {x for dial in dials.values() for stop in dial.stops for x in stop.shows.values()}
    assert shown >= {x for listed in stops.values() if listed != 1 for x in listed}
    panel.close()


def test_the_ranges_of_each_calculation_give_its_judges_verdicts():
    rng, count = np.random.default_rng(0), 0
    for exercise in (main_path.made(x) for x in main_path.CALLS if x.startswith("exercises")):
        if not isinstance(exercise.control, w.Text):
            continue
        ranges, asked = record_exercise(exercise).data["ranges"], exercise.calculation
        centres = np.array([asked.answer, *asked.mistakes])[:, None]
        near = (centres + asked.tolerance * rng.uniform(-8, 8, 12)).ravel()
        edges = asked.answer + asked.tolerance * np.array([-1, 1])
        rounded = [float(f"{asked.answer:.{digits}g}") for digits in range(1, 7)]
        for x in map(float, [*near, *edges, *rounded, 0, -1e9, 1e9]):
            recorded = ranges["verdicts"][np.searchsorted(ranges["edges"], x)]
            assert recorded == (exercise.rehearse(repr(x)), exercise.feedback.value), x
        count += 1
    assert count > 15


def test_a_layer_that_a_draw_leaves_out_is_hidden_on_the_page_and_afterwards():
    def draw(chart, height, tangent):
        if tangent:
            chart.line("tangent", [0, 1], [height, height]).say("It touches.")

    chart = pw.Chart().line("drawn once", [0, 1], [0, 1])
    controls = {"a": pw.controls.count("a", 0, 0, 2), "tangent": w.Checkbox()}
    lab = pw.Lab(controls, lambda a: a, [(chart, draw)])
    before, data = lab.describe(), lab.record().data
    (slot,) = (x for x in data["slots"] if x["key"] == "visible")
    assert [slot["values"][k] for k in slot["at"]][1:] == [True, False, True, False, True]
    assert [name for name, mark in chart.marks.items() if mark.visible] == ["drawn once"]
    assert lab.describe() == before


def linked(kind):
    leader = w.Dropdown(options=[6, 1, 4])
    follower = w.Dropdown(options=range(6), value=2) if kind == "options" else w.IntSlider(2, 0, 6)
    change = range if kind == "options" else int
    leader.observe(lambda x: setattr(follower, kind, change(x.new)), "value")
    return [("leader", leader), ("follower", follower)]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("kind", ["value", "max", "options"])
def test_a_control_that_moves_another_is_refused_unless_it_is_fixed(kind, order):
    lab, asked = counting(dict(linked(kind)[::order]))
    with pytest.raises(InputError, match=r"'leader' changes 'follower'.*stops={'leader': 1}"):
        lab.record()
    assert asked == [{name: x.value for name, x in lab.controls.items()}]
    assert len(lab.record(stops={"leader": 1}).dials["follower"].stops) >= 6


def test_a_failure_names_the_settings_that_were_being_recorded():
    lab = pw.Lab({"a": pw.controls.count("a", 1, 0, 5)}, lambda a: 1 / a, [])
    with pytest.raises(ZeroDivisionError) as failure:
        lab.record()
    (note,) = failure.value.__notes__
    assert "a=0" in note
    assert (lab.result, lab.stale) == (1, False)


def test_a_refusal_fades_the_opening_pictures_since_any_reader_has_seen_those():
    def compute(a):
        if a == 3:
            raise InputError("Not three.")

    data = json.dumps(pw.Lab({"a": pw.controls.count("a", 1, 0, 5)}, compute, []).record().data)
    assert re.findall(r"earlier settings \((.*?)\)", data) == ["a: 1"]


@pytest.mark.parametrize(
    ("stops", "message"),
    [
        ([1, 2], "stops is a dict"),
        ({"x": [0.5, 2]}, "2 is beyond"),
        ({"words": ["a", "b"]}, "cannot move the control 'words'"),
    ],
)
def test_stops_that_a_page_could_not_reach_are_refused(stops, message):
    lab, _ = counting({"x": pw.controls.slider("x", 0), "words": w.Text()})
    with pytest.raises(InputError, match=message):
        lab.record(stops=stops)


def test_the_cure_that_a_refusal_names_is_enough():
    lab, _ = counting({name: w.Dropdown(options=range(12)) for name in "abcdef"})
    with pytest.raises(InputError, match=r"stops={'a': 1, 'b': 1, 'c': 1}"):
        lab.record()


def test_a_page_says_that_a_click_of_ones_own_needs_python():
    (chart := pw.Chart()).on_click(print)
    lab = pw.Lab({}, lambda: 0, [(chart, lambda chart, result: None)])
    assert lab.record().limits == ["Clicking on a picture needs Python."]
