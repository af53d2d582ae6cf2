"""What a person sees and does, in real front ends."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.harness import (
    START,
    centre,
    report_handle,
    run_notebook,
    server,
    write_notebook,
)

expect.set_options(timeout=60_000)


def slider(panel, label):
    return panel.locator(".widget-slider:visible", has_text=label).locator(".noUi-handle").first


def row(panel, label):
    return panel.locator("tr", has_text=label).first


def test_dragging_sliding_and_changing_the_rule_in_the_triangle(page, show):
    panel = show(
        "pw.Explorer(f=maps.Affine((0.5, 0.4, 0.1), 0.3), outcomes=('Win', '$5 or $6', '<b>L</b>'))"
    )
    figure = panel.locator(".pw-triangle .bqplot.figure")
    expect(row(panel, "Optimum")).to_contain_text("(0.588, 0.412, 0)")
    # Thirds lie between a slider's steps, and must not be rounded by merely being shown.
    expect(row(panel, "Yours")).to_contain_text("(0.333, 0.333, 0.333)")
    panel.get_by_text("Report by sliders").click()
    for name in ("$5 or $6", "<b>L</b>"):
        expect(figure.get_by_text(name, exact=True)).to_be_visible()
        expect(panel.locator(".widget-label", has_text=name).last).to_be_visible()
    image = figure.locator("image").first
    triangle = image.bounding_box()
    assert triangle["height"] / triangle["width"] == pytest.approx(3**0.5 / 2, abs=0.01)

    page.mouse.move(*centre(report_handle(figure)))
    page.mouse.down()
    page.mouse.move(triangle["x"] + triangle["width"] / 2, triangle["y"] - 12, steps=15)
    page.mouse.up()
    expect(row(panel, "Yours")).to_contain_text("(1, 0, 0)(0.65, 0.28, 0.07)")
    page.wait_for_timeout(500)
    assert centre(report_handle(figure))[1] == pytest.approx(triangle["y"], abs=2)

    page.mouse.click(
        triangle["x"] + 0.45 * triangle["width"], triangle["y"] + triangle["height"] / 2
    )
    expect(panel.get_by_role("textbox", name="Win, as a number", exact=True)).to_have_value(
        re.compile(r"^0\.(49[5-9]|50[0-4]?)$")
    )

    before = image.get_attribute("href")
    slider(panel, "slope").press("ArrowLeft")
    expect(row(panel, "Optimum")).to_contain_text("(0.585, 0.415, 0)")
    expect(image).not_to_have_attribute("href", before)
    panel.get_by_label("Rule").select_option("Log")
    expect(panel.get_by_text("That is proved")).to_be_visible()
    expect(panel.locator(".pw-ticks")).to_contain_text("≤")


def test_the_bank_run_and_a_typed_map_by_keyboard_alone(page, show):
    panel = show("pw.Explorer()")
    expect(panel.get_by_text("The best-paid report is 1,")).to_be_visible()
    panel.get_by_label("Rule").press("ArrowDown")
    expect(panel.get_by_text("The best-paid report is 0.9728,")).to_be_visible()
    page.keyboard.press("ArrowUp")
    for keys, label, typed in [("End", "f(p) =", "0.7 + 0.3(p − 0.7)"), (None, "Report", "0.7")]:
        if keys:
            page.keyboard.press("Tab")  # to the fold, and on
            page.keyboard.press("Tab")
            page.keyboard.press(keys)
        box = panel.get_by_label(label, exact=True)
        expect(box).to_be_visible()
        for _ in range(6):
            if not box.evaluate("box => box == document.activeElement"):
                page.keyboard.press("Tab")
        page.keyboard.press("Control+A")
        page.keyboard.type(typed + "\n")
    expect(row(panel, "Yours").locator("td").nth(3)).to_have_text("0.58")
    expect(row(panel, "Optimum").locator("td").nth(3)).to_have_text("0.598")
    expect(row(panel, "Thms 3, 4")).to_contain_text("0.1485")


def test_a_multiple_choice_by_keyboard(page, show):
    panel = show("pw.exercises.scoring.why_not_honest()")
    reason = panel.get_by_role("radio", name="Take a report")
    reason.press("Space")
    expect(reason).to_be_checked()
    panel.get_by_role("button", name="Check").press("Enter")
    expect(panel.get_by_role("alert")).to_contain_text("That only names things.")


def test_a_proof_is_put_in_order_by_keyboard(page, show):
    steps = '{"one": "", "two": "", "three": "Too early."}'
    panel = show(
        f"x = pw.Exercise.order('Count.', {steps})\nx.control.value = 'three', 'one', 'two'\nx"
    )
    panel.get_by_role("radio", name="three").press("Space")
    for _ in range(4):  # past the other two steps and "Move up"
        page.keyboard.press("Tab")
    for place in (2, 3):
        page.keyboard.press("Enter")
        expect(panel.get_by_role("radio", name=f"{place}. three")).to_be_checked()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(panel.get_by_role("alert")).to_contain_text("Right")


def test_dragging_a_knot_moves_the_fixed_point(page, show):
    panel = show("labs.bend_the_map()")
    knots = panel.locator(".bqplot.figure").first.locator(".dot")
    x, y = centre(knots.nth(4))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 120, steps=10)
    page.mouse.up()
    expect(panel).to_contain_text("3 reports come true")


def test_uploading_forecasts_and_saving_the_table(page, show, tmp_path):
    (tmp_path / "mine.csv").write_text("day;=1+1;Bo;Won\nMon;0,9;40%;Yes\nTue;0,2;50%;No\n")
    panel = show("labs.your_forecasts()")
    with page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    expect(row(panel.locator(".pw-readout"), "=1+1")).to_contain_text("0.95")
    with page.expect_download() as download:
        panel.get_by_text("Save as CSV").click()
    assert "'=1+1,2,0.95" in download.value.path().read_text("utf-8-sig")
    panel.get_by_label("Outcome", exact=True).select_option("day")
    expect(panel.get_by_role("alert")).to_contain_text("is not an outcome")
    expect(panel.get_by_text("Save as CSV")).to_be_hidden()


def test_each_refusal_is_answered_by_the_menu_that_it_names(page, show, tmp_path):
    (tmp_path / "class.csv").write_text(
        'Question,Name,Probability,Outcome\nrain,Ann,0.9,1\n"snow,Cy,0.5,0\nsun,Bo,0.4,0\n'
    )
    panel = show("labs.your_forecasts()")
    with page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(tmp_path / "class.csv")
    for menu, answer in [("Faulty rows", "skip"), ("Forecaster", "Name")]:
        expect(panel.get_by_role("alert")).to_contain_text(f'in the menu "{menu}"')
        panel.get_by_label(menu, exact=True).select_option(answer)
    expect(row(panel.locator(".pw-readout"), "Bo")).to_contain_text("0.68")


def test_a_file_larger_than_the_servers_messages_arrives_or_is_refused(page, show, tmp_path):
    rows = "".join(f"{k},user{k % 3},0.75,1,{'x' * 100}\n" for k in range(120_000))
    (tmp_path / "long.csv").write_text("question,user,probability,outcome,comment\n" + rows)
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(501_000_000)
    panel = show("labs.your_forecasts()")
    for name, words in [("huge.csv", "over the limit of 500 MB"), ("long.csv", "40,000")]:
        with page.expect_file_chooser() as chooser:
            panel.get_by_role("button", name="Upload a file").click()
        chooser.value.set_files(tmp_path / name)
        expect(panel).to_contain_text(words, timeout=60_000)


def test_a_control_takes_only_its_own_keys(page, show):
    panel = show("pw.Explorer()")
    menu, dirty = panel.get_by_label("Rule"), f"{harness.NOTEBOOK}.context.model.dirty"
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
    assert (
        page.evaluate(f"{harness.NOTEBOOK}.content.widgets.length") == 1
    )  # b adds a cell, and x cuts one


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


def test_a_notebook_outside_a_course_folder_is_left_alone(page, show, lab):
    show("pw.exercises.scoring.best_report()").get_by_role("button", name="Hint").click()
    expect(page.get_by_text("Hint 1 of")).to_be_visible()
    harness.command(page, "docmanager:save")
    assert "widget-view+json" in (lab.folder / "a.ipynb").read_text("utf-8")
    assert not list(lab.folder.glob("*answers*"))


EMBEDDED = "pw.BinaryPlot(rules.Brier(), maps.BankRun())"


def drag_to_certainty(page):
    expect(page.get_by_text("Report 0.5 leads to")).to_be_visible()
    x, y = centre(report_handle(page.locator(".bqplot.figure").first))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 330, y, steps=10)
    page.mouse.up()
    expect(page.get_by_text("Report 1 leads to belief 0.946")).to_be_visible()


def test_an_embedded_widget_works_in_jupyterlab(page, show):
    show(EMBEDDED)
    drag_to_certainty(page)


@pytest.mark.parametrize(
    ("command", "path"),
    [(["-m", "notebook"], "notebooks/a.ipynb"), (["-m", "voila", "a.ipynb"], "")],
    ids=["Notebook", "Voila"],
)
def test_an_embedded_widget_works_in_the_other_front_ends(page, tmp_path, command, path):
    write_notebook(tmp_path / "a.ipynb", START + EMBEDDED)
    with server(tmp_path, command) as (_, url):
        run_notebook(page, url(path)) if path else page.goto(url())
        drag_to_certainty(page)
