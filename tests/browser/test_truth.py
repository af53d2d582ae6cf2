"""What only a real browser can get wrong: ticks, keys, typed numbers, uploads and reloads."""

import os
import subprocess
import sys
from functools import cache

import pytest
from playwright.sync_api import expect

from tests.browser import harness, ticks
from tests.browser.harness import NOTEBOOK, run_notebook, server, write_notebook

expect.set_options(timeout=60_000)


@cache
def seed_that_puts_first(key):
    code = "print(next(iter({'tick_values', 'tick_labels'})))"
    for seed in map(str, range(100)):
        env = os.environ | {"PYTHONHASHSEED": seed}
        if subprocess.check_output([sys.executable, "-c", code], env=env, text=True).strip() == key:
            return seed
    raise AssertionError(f"no hash seed puts {key} first")


@pytest.mark.parametrize("first", ["tick_values", "tick_labels"])
def test_every_tick_reads_as_its_value_under_either_hash_seed(page, tmp_path, first):
    tiny = """pw.Lab({"k": pw.controls.choice("Power", [0, -7, -12, 22, 3, 61])}, lambda k: 10.0**k,
        [(pw.Chart(), lambda chart, x: chart.line("a", [0, x], [-x, 3 * x]).say(f"x is {x:g}."))],
    )"""
    cells = ["pw.labs.beat_the_fixed_point()", tiny]
    write_notebook(tmp_path / "a.ipynb", "import perfwidgets as pw", *cells)
    with server(tmp_path, env={"PYTHONHASHSEED": seed_that_puts_first(first)}) as (_, url):
        run_notebook(page, url("lab/tree/a.ipynb"))
        honest = page.locator("tr", has_text="Score of the fixed point")
        for rule, score in [("Exponential", "13.2"), ("Brier", "0.58"), ("Log", "−0.61")]:
            page.get_by_label("Rule").select_option(rule)
            expect(honest).to_contain_text(score)
            ticks.assert_true(page)
        for power in (-7, -12, 22, 3, 61):
            page.get_by_label("Power").select_option(str(power))
            expect(page.get_by_text(f"x is {10.0**power:g}.")).to_be_visible()
            ticks.assert_true(page)
        assert not [error for error in page.errors if "attribute" in error]
        harness.run_in_place(page, harness.notebook_of(harness.START + "labs.many_traders()"))
        for rule in ("Exponential", "Log"):
            before = page.get_by_text("One trader's inaccuracy").inner_text()
            page.get_by_label("Rule").select_option(rule)
            expect(page.get_by_text("One trader's inaccuracy")).not_to_have_text(before)
            ticks.assert_true(page, logarithmic=True)


def test_a_control_takes_only_its_own_keys(page, show):
    panel = show("pw.Explorer()")
    menu, dirty = panel.get_by_label("Rule"), f"{NOTEBOOK}.context.model.dirty"
    for control in (
        menu,
        panel.locator(".noUi-handle:visible").first,
        panel.get_by_label("Report", exact=True),
    ):
        page.evaluate(f"{dirty} = true")
        control.press("Control+s")
        page.wait_for_function(f"!{dirty}", timeout=30_000)  # well before an autosave
        control.press("Escape")
        expect(control).not_to_be_focused()
    for key, rule in [("ArrowDown", "Log"), ("b", "Beta"), ("x", "Beta")]:
        menu.press(key)
        expect(menu).to_have_value(rule)
        expect(menu).to_be_focused()
    assert page.evaluate(f"{NOTEBOOK}.content.widgets.length") == 1  # b adds a cell, and x cuts one


def test_the_same_file_uploads_again_after_a_reset(page, show, tmp_path):
    (tmp_path / "mine.csv").write_text("day,Ann,Bo,won\nMon,0.9,0.4,1\n")
    panel = show("labs.your_forecasts()")
    for _ in range(2):
        with page.expect_file_chooser() as chooser:
            panel.get_by_role("button", name="Upload a file").click()
        chooser.value.set_files(tmp_path / "mine.csv")
        expect(panel.get_by_text("From mine.csv")).to_be_visible()
        panel.get_by_role("button", name="Reset").click()
        expect(panel.get_by_text("From simulated")).to_be_visible()


def test_the_other_widgets_load_again_after_one_is_closed(page, show):
    show(
        "import ipywidgets as w\neditor, button = pw.MapEditor(), w.Button(description='Shut')\n"
        "button.on_click(lambda _: editor.close())\nw.VBox([pw.RulePicker(), editor, button])"
    )
    expect(page.get_by_label("Map f")).to_be_visible()
    page.get_by_role("button", name="Shut", exact=True).click()
    expect(page.get_by_label("Map f")).to_have_count(0)
    harness.command(page, "docmanager:save")
    page.reload()
    expect(page.get_by_label("Rule")).to_be_visible()
    expect(page.get_by_label("Map f")).to_have_count(0)


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_long_work_can_be_overtaken_cancelled_and_run_again(page, tmp_path, show_alone, subshells):
    # JupyterLab 4.4 to 4.6 run callbacks in subshells by default, each with its own event loop.
    plugin = "@jupyterlab/apputils-extension:kernels-settings"
    harness.set_user_settings(tmp_path, plugin, {"commsOverSubshells": subshells})
    panel = show_alone("labs.random_maps()")
    caption, menu = panel.get_by_text("The line has slope"), panel.get_by_label("Rule")
    brier = caption.inner_text()
    menu.select_option("Log")
    expect(panel.get_by_role("alert")).to_contain_text("Working")
    menu.select_option("Brier")
    expect(page.locator(".pw-stale")).to_have_count(0)
    menu.select_option("Log")
    panel.get_by_role("button", name="Cancel").click()
    expect(panel.get_by_role("alert")).to_contain_text("Cancelled")
    expect(panel.get_by_role("alert")).to_contain_text("(Rule: Brier)")
    expect(page.locator(".pw-stale .pw-views")).to_contain_text(brier)
    expect(panel.locator(".pw-views")).to_have_css("opacity", "0.3")
    panel.get_by_role("button", name="Run again").click()
    expect(caption).not_to_have_text(brier, timeout=240_000)
    expect(page.locator(".pw-stale")).to_have_count(0)
