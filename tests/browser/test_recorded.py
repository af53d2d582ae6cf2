"""A recorded panel against the live one: the same seeded moves give the same text and numbers."""

import re
from html import unescape

import bqplot as bq
import ipywidgets as w
import numpy as np
import pytest
from playwright.sync_api import expect

import perfwidgets as pw
from perfwidgets import exercises, labs
from perfwidgets.exercises.recording import record_exercise
from perfwidgets.widgets.base.component import Html
from perfwidgets.widgets.inputs.controls import Stepper
from perfwidgets.widgets.inputs.sliders import NumberInput
from perfwidgets.widgets.recording import page as pages
from tests import fiddling, main_path
from tests.browser import harness, ticks

MOVES = 5
# What is on the screen, read from the widgets that draw it and not from the recording.
SCREEN = """async () => {
    const { player } = document.querySelector(".pw-place");
    await new Promise((done) => setTimeout(done));
    while (player.drawing) await new Promise((done) => setTimeout(done));
    const shown = (model) => model.get("layout")?.get("display") == "none" ? [] :
        [model, ...(model.get("children") ?? []).flatMap(shown)];
    const models = shown(await player.stage.get_model(player.root));
    const numbers = (x) => Array.from(x).flatMap((y) => y.length === undefined ? y : [...y]);
    const marks = models.flatMap((x) => x.get("marks") ?? []).filter((x) => x.get("visible"));
    return {
        stops: player.now.stops,
        text: [...document.querySelectorAll(".widget-html-content")]
            .filter((x) => !x.closest("[style*='display: none']"))
            .flatMap((x) => [...x.childNodes].filter((y) => y.nodeName != "STYLE"))
            .map((x) => x.textContent).join(""),
        boxes: [...document.querySelectorAll(".pw-slider input")]
            .filter((x) => !x.closest("[style*='display: none']")).map((x) => x.value),
        plotted: marks.flatMap((x) => [numbers(x.get("x")), numbers(x.get("y"))]),
    };
}"""


@pytest.fixture(scope="module")
def stage(chromium, tmp_path_factory):
    """One page with the player, in which each recording is played in turn."""
    path = tmp_path_factory.mktemp("stage") / "stage.html"
    path.write_text(
        f"<!doctype html><meta charset=utf-8><style>{pages.style()}</style><main></main>"
        f"<script>{pages.player()}</script>",
        "utf-8",
    )
    with harness.new_page(chromium) as page:
        page.set_default_timeout(30_000)
        page.goto(path.as_uri())
        yield page


def play(page, recording):
    page.errors.clear()
    page.evaluate(
        """async ([html, packed]) => {
            const old = document.querySelector(".pw-place")?.player;
            for (const model of old?.stage.models.values() ?? []) (await model).off();
            document.querySelector("main").innerHTML = html;
            const keep = { read: () => ({}), write() {} };
            await perfwidgetsPlay(document.querySelector(".pw-place"), packed, keep);
        }""",
        [pages.place(recording, "", ""), recording.packed()],
    )
    page.locator(".pw-panel button:visible").first.wait_for()


def assert_same(page, live):
    def squeezed(words):
        return re.sub(r"\s", "", words)

    if isinstance(live, pw.Lab):
        live.settle()
    parts = list(fiddling.visible(live))
    html = "".join(x.value for x in parts if isinstance(x, Html) and x is not live._keeper)
    words = unescape(re.sub(r'(?s)<style onload="[^"]*">.*?</style>|<[^>]*>', "", html))
    words = words.replace("Right, but not saved", "Solved")  # there is no course folder here
    for _ in range(40):  # a view that is new to the page is drawn a moment later
        if squeezed((seen := page.evaluate(SCREEN))["text"]) == squeezed(words):
            break
        page.wait_for_timeout(50)
    assert squeezed(seen["text"]) == squeezed(words)
    assert seen["boxes"] == [x.box.value for x in parts if isinstance(x, NumberInput)]
    marks = [m for x in parts if isinstance(x, bq.Figure) for m in x.marks if m.visible]
    assert len(seen["plotted"]) == 2 * len(marks)
    for theirs, ours in zip(seen["plotted"], (a for m in marks for a in (m.x, m.y)), strict=True):
        np.testing.assert_allclose(np.array(theirs, float), np.ravel(ours), rtol=2e-7, atol=1e-30)


def move(page, live, recording, rng):
    """Use one control on the page, and then its twin in the live panel."""
    parts = list(fiddling.visible(live))
    kinds = {
        ".widget-slider": w.FloatSlider,
        ".widget-dropdown": w.Dropdown,
        ".widget-radio": w.RadioButtons,
        ".widget-button": w.Button,
    }
    pairs = []
    for selector, kind in kinds.items():
        found = page.locator(
            f"{selector}:not([style*='display: none'], [style*='display: none'] *)"
        )
        twins = [x for x in parts if isinstance(x, kind)]
        assert found.count() == len(twins)
        usable = found.evaluate_all(
            "all => all.map(x => !x.matches(':disabled, :has([disabled])') "
            "&& x.checkVisibility({ visibilityProperty: true }))"
        )
        pairs += [(found.nth(k), twin) for k, twin in enumerate(twins) if usable[k]]
    element, twin = pairs[rng.integers(len(pairs))]
    before = page.evaluate(SCREEN)["stops"]
    if isinstance(twin, w.Button):
        element.click()
        return twin.click()
    if isinstance(twin, w.FloatSlider):
        way = 1 if twin.value < (twin.min + twin.max) / 2 else -1
        element.get_by_role("slider").press("ArrowRight" if way > 0 else "ArrowLeft")
    elif isinstance(twin, w.Dropdown):
        element.locator("select").select_option(
            index=(index := int(rng.integers(len(twin.options))))
        )
    else:
        element.locator("input").nth(index := int(rng.integers(len(twin.options)))).check()
    after = page.evaluate(SCREEN)["stops"]
    k, dial = next(x for x in enumerate(recording.dials.values()) if twin in x[1].seen)
    assert after[:k] + after[k + 1 :] == before[:k] + before[k + 1 :]
    shown = dial.stops[after[k]].shows[twin]
    if isinstance(twin, w.FloatSlider):
        simple = isinstance(dial.control, NumberInput | Stepper)
        assert (shown - twin.value) * way > 0 or not simple
        fiddling.use(twin, shown)
    else:
        assert shown == index
        twin.index = index
    if dial.find() != after[k]:  # its other parts have gone to the nearest recorded stop
        assert dial.coarse
        dial.go(dial.stops[after[k]])


@pytest.mark.parametrize("call", main_path.CALLS, ids=lambda call: call[:60])
def test_the_same_moves_show_the_same(stage, call):
    live, rng = main_path.made(call), np.random.default_rng(list(call.encode()))
    recording = live.record(25) if isinstance(live, pw.Lab) else record_exercise(live, 60)
    play(stage, recording)
    assert_same(stage, live)
    if isinstance(getattr(live, "control", None), w.Text):
        for number in (*live.calculation.mistakes, live.calculation.answer):
            stage.get_by_label("Your answer").fill(f"{number:.6g}")
            stage.keyboard.press("Enter")
            fiddling.use(live.control, f"{number:.6g}")
            assert_same(stage, live)
    else:
        for _ in range(MOVES):
            move(stage, live, recording, rng)
            assert_same(stage, live)
    assert stage.errors == []
    live.close()


def test_a_guess_is_answered_and_stays_on_record_until_reset(stage):
    live = labs.hunt(guess=True)
    play(stage, live.record())
    for typed, button in [
        ("0,3", "Lock in and reveal"),
        ("85%", ""),
        ("0.3", ""),
        ("0.3", "Reset"),
    ]:
        stage.get_by_role("textbox").fill(typed)
        stage.keyboard.press("Enter")
        fiddling.use(next(iter(live.controls.values())), typed)
        if button:
            stage.get_by_role("button", name=button).click()
            fiddling.enter(live, button)
        assert_same(stage, live)


def test_a_dot_is_dragged_and_clicked_between_recorded_places(stage):
    live = pw.Lab(
        {"report": pw.ReportInput()},
        lambda report: pw.solve(pw.rules.Brier(), pw.maps.Affine(report, 0.2)),
        [(pw.SimplexPlot(report=(0.5, 0.3, 0.2)), pw.SimplexPlot.show)],
    )
    recording = live.record(70)
    play(stage, recording)
    dot = harness.report_handle(stage)
    stage.mouse.move(*harness.centre(dot))
    frame = stage.locator(".bqplot.figure").bounding_box()
    stage.mouse.down()
    stage.mouse.move(frame["x"] + frame["width"] / 2, frame["y"], steps=6)
    stage.mouse.up()
    live.set(report=(1, 0, 0))
    assert_same(stage, live)
    stage.mouse.click(frame["x"] + 0.25 * frame["width"], frame["y"] + 0.75 * frame["height"])
    (stop,) = stage.evaluate(SCREEN)["stops"]
    live.set(report=recording.dials["report"].stops[stop].value)
    assert live.inputs["report"][1] >= 0.7
    assert_same(stage, live)


def test_the_knots_of_a_curve_stay_where_they_were_put(stage):
    live = exercises.scoring.mislead()
    play(stage, record_exercise(live, 600))
    for knot, height in [(3, "1"), (0, "0"), (2, "0.7"), (1, "0.45")]:
        stage.get_by_label("knot at").select_option(index=knot)
        stage.get_by_role("textbox").fill(height)
        stage.keyboard.press("Enter")
        assert stage.get_by_label("knot at").evaluate("x => x.selectedIndex") == knot
    expect(stage.get_by_role("status")).to_contain_text("0.45 is not one of the recorded values")
    x, y = harness.centre(stage.locator(".dot").nth(2))
    stage.mouse.move(x, y)
    stage.mouse.down()
    stage.mouse.move(x, y - 70, steps=5)
    stage.mouse.up()
    stage.get_by_role("button", name="Check").click()
    live.control.value = pw.maps.PiecewiseLinear((0, 0.3, 0.6, 1), (0, 0.5, 1, 1))
    fiddling.choose(live, "knot at p₁ =", "0.3")
    fiddling.enter(live, "Check")
    assert_same(stage, live)


def test_the_steps_play_and_the_ticks_stay_true(stage):
    play(stage, labs.race().record(400))
    stage.get_by_role("button", name="Play or pause").click()
    expect(stage.locator(".pw-stepper input")).not_to_have_value(re.compile("^[0-4]$"))
    play(stage, labs.many_traders().record(stops={"slope": 1, "K": [], "α": []}))
    for rule in ("Log", "Spherical", "Brier"):
        stage.get_by_label("Rule").select_option(rule)
        stage.wait_for_timeout(300)
        ticks.assert_true(stage, logarithmic=True)


def test_a_saved_page_plays_from_a_file_and_keeps_text_as_text(stage, tmp_path):
    odd = "</script><img src=x onerror=alert(1)> $a$"
    lab = pw.Lab(
        {"x": w.IntSlider(37), "word": pw.controls.choice(odd, [odd, "b"]), "t": w.Text("typed")},
        lambda x: x * x,
        [(pw.Readout(), lambda readout, square, word: readout.show({word: square}))],
        question=odd,
    )
    lab.save(tmp_path / "mine.html", stops={"x": 11})
    page = harness.new_page(stage.context.browser)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "mine.html").as_uri())
    expect(page.locator(".pw-readout")).to_contain_text(f"{odd}1,369")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".pw-readout")).to_contain_text("1,600")
    expect(page.locator(".widget-readout")).to_have_text("40")
    expect(page.locator("input[type=text]")).to_be_disabled()
    expect(page.get_by_text("needs Python")).to_be_visible()
    assert (page.title(), page.errors) == (odd, [])
    assert [url for url in asked if not url.startswith("data:")] == [page.url]
    page.close()


def test_the_plain_controls_of_ipywidgets_play(stage):
    controls = {
        "span": w.IntRangeSlider(value=(1, 2), min=0, max=3),
        "count": w.BoundedIntText(1, min=0, max=2, description="Count"),
        "rate": w.FloatLogSlider(1, min=-3, max=3),
        "word": w.Dropdown(options=["a", "b", "c"], description="Word"),
    }
    live = pw.Lab(controls, lambda **all: all, [(pw.Readout(), pw.Readout.show)])
    play(stage, live.record(stops={"rate": [0.001, 1000], "word": ["c"]}))
    stage.get_by_role("slider").nth(0).press("ArrowLeft")
    stage.get_by_role("slider").nth(1).press("ArrowRight")
    stage.get_by_label("Count").press("ArrowUp")
    stage.locator(".widget-readout:visible").last.fill("100")
    stage.keyboard.press("Enter")
    expect(stage.get_by_role("status")).to_contain_text("That is not one of the recorded values")
    stage.get_by_label("Word").select_option("b")
    expect(stage.get_by_role("status")).to_contain_text("That entry needs Python")
    expect(stage.get_by_label("Word")).to_have_value("a")
    live.set(span=(0, 3), count=2, rate=1000)
    assert_same(stage, live)


def test_a_click_on_lock_in_does_not_pass_over_what_was_typed(stage):
    play(stage, labs.hunt(guess=True).record(stops={"fixed_point": [0.1, 0.9]}))
    lock = stage.get_by_role("button", name="Lock in and reveal")
    stage.get_by_role("textbox").fill("1/3")
    lock.click()
    expect(stage.get_by_role("status")).to_contain_text("1/3 was not read")
    expect(lock).to_be_enabled()
    stage.get_by_role("textbox").fill("0.12")
    lock.click()
    expect(stage.get_by_role("status")).to_contain_text("0.12 is not one of the recorded values")
    lock.click()
    expect(stage.locator(".pw-done")).to_have_text(re.compile(r"Locked in.* 0\.1$"))


def test_the_fence_sitters_plan_wins_a_recorded_game(stage):
    live = labs.be_the_adversary()
    play(stage, live.record())
    for day in range(10):
        if day == 8:
            for k, typed in enumerate(["0", "1", "0.5"]):
                stage.get_by_role("textbox").nth(k).fill(typed)
                stage.keyboard.press("Enter")
                fiddling.use(live.controls["moves"].sliders[k], typed)
        button = f"Outcome {1 - int(live.result.predictions[-1])}"
        stage.get_by_role("button", name=button).click()
        fiddling.enter(live, button)
    assert_same(stage, live)
    assert "You have done it" in live.sentence
    stage.get_by_role("slider").first.press("ArrowRight")
    expect(stage.locator(".pw-readout")).to_contain_text("Days played8")
