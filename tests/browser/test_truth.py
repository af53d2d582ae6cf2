"""What only a real browser can get wrong: keys, uploads and reloads."""

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.harness import NOTEBOOK

expect.set_options(timeout=60_000)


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
