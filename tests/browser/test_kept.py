"""Work is there at the next sitting, and only for the one who did it."""

import json

from playwright.sync_api import expect

from perfwidgets import cli
from perfwidgets.course import copies
from tests.browser import harness
from tests.browser.harness import run_notebook, server

LAB = ["-m", "perfwidgets", "lab"]
FIRST, SECOND = (path.name for path in copies.notebooks()[:2])
VIEW = "application/vnd.jupyter.widget-view+json"
expect.set_options(timeout=60_000)


def save(page):
    page.evaluate(f"() => {harness.NOTEBOOK}.context.save()")


def test_two_sittings_in_jupyterlab(page, tmp_path):
    with server(tmp_path, LAB) as (_, url):
        run_notebook(page, url(f"lab/tree/{SECOND}"))
        page.get_by_role("slider", name="Your report").first.press("ArrowRight")
        page.get_by_role("button", name="Lock in and reveal").first.click()
        page.get_by_label("Your answer").first.fill("0.5")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Hint").first.click()
        expect(page.get_by_text("Hint 1 of")).to_be_visible()
        save(page)
        page.reload()
        page.get_by_label("Your answer").first.fill("0.58")
        page.keyboard.press("Enter")
        expect(page.get_by_text("That is what an honest report earns")).to_be_visible()
        page.get_by_label("Your answer").first.fill("0.5")
        page.keyboard.press("Enter")
        expect(page.get_by_text("✓ Right.")).to_be_visible()
        assert page.get_by_text("Not live yet").count() == 0
        save(page)
    with server(tmp_path, LAB) as (_, url):
        page.goto(url(f"lab/tree/{SECOND}"))
        expect(page.get_by_text("Not live yet").first).to_be_visible()
        expect(page.get_by_text("Reporting 0.51 earns 0.504 on average")).to_be_visible()
        expect(page.get_by_text("Your answer: 0.5. You have solved this.")).to_be_visible()
        assert page.locator(".jp-OutputArea img").first.evaluate("x => x.naturalWidth") > 300
        assert page.get_by_text("model not found").count() == 0
        harness.run_all(page)
        for words in ("Locked in. Your report: 0.51", "✓ Right.", "Hint 1 of"):
            expect(page.get_by_text(words)).to_be_visible()

        page.evaluate(f"() => {harness.NOTEBOOK}.sessionContext.restartKernel()")
        harness.wait_until_idle(page)
        notice = page.locator(".pw-panel").first.evaluate(
            "x => getComputedStyle(x, ':before').content"
        )
        assert "Run All Cells" in notice
        save(page)
        saved = (tmp_path / "course" / SECOND).read_text("utf-8")
        assert VIEW not in saved
        assert saved.count("<img") >= 3

        run_notebook(page, url(f"lab/workspaces/other/tree/{FIRST}"))
        progress = page.locator(".pw-plain", has_text="You have done 2 of")
        with page.expect_download() as download:
            page.get_by_text("Download answers").click()
        assert json.loads(download.value.path().read_text())["format"] == 2
        page.get_by_role("button", name="Clear answers").click()
        expect(page.get_by_text("You have done 0 of")).to_be_visible()
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Load answers").click()
        chooser.value.set_files(download.value.path())
        progress.get_by_role("link").click()
        page.wait_for_function(f"{harness.NOTEBOOK}.context.path == '{SECOND}'")


def test_a_reload_keeps_ones_own_widgets_live_until_their_kernel_restarts(page, tmp_path):
    cli.main(["lessons", str(tmp_path)])
    code = """import ipywidgets as w, perfwidgets as pw
report, plot = pw.ReportInput((0.5, 0.5), single=True), pw.BinaryPlot(f=pw.maps.BankRun())
w.link((report, "value"), (plot, "report"))
w.VBox([report, plot])"""
    harness.write_notebook(tmp_path / "a.ipynb", code, "pw.labs.try_to_lie()")
    with server(tmp_path) as (_, url):
        run_notebook(page, url("lab/tree/a.ipynb"))
        for report, busy in [("0.51", True), ("0.52", False)]:
            page.get_by_role("slider").first.press("ArrowRight")
            expect(page.get_by_text(f"Report {report} leads to")).to_be_visible()
            if busy:  # the server cannot then ask the kernel which widgets live
                harness.occupy_kernel(page, 2)
            save(page)
            page.reload()
            expect(page.get_by_role("button", name="Lock in")).to_be_visible()
        harness.wait_until_idle(page)
        page.evaluate(f"() => {harness.NOTEBOOK}.sessionContext.restartKernel()")
        page.reload()
        expect(page.get_by_text("Not live yet")).to_have_count(2)
        expect(page.get_by_alt_text("Report 0.52 leads to")).to_be_visible()
        harness.run_all(page)
        expect(page.get_by_role("button", name="Lock in")).to_be_visible()
        page.evaluate(f"() => {harness.NOTEBOOK}.sessionContext.restartKernel()")
        harness.occupy_kernel(page, 2)
        save(page)
        page.reload()
        expect(page.locator(".jp-Cell").last).to_contain_text("Not live yet")


def test_the_answers_download_from_pages_whose_server_has_gone(chromium, page, tmp_path):
    with harness.new_page(chromium) as reader:
        with server(tmp_path, LAB) as (_, url):
            harness.read_lesson(reader, url(f"read/{SECOND}"))
            run_notebook(page, url(f"lab/tree/{SECOND}"))
            # Both are read first, since each page soon picks up what the other has saved.
            links = [x.get_by_role("link", name="Download answers") for x in (page, reader)]
            before = [link.get_attribute("href") for link in links]
            for each, link, empty in zip((page, reader), links, before, strict=True):
                each.get_by_role("button", name="Lock in and reveal").first.click()
                expect(link).not_to_have_attribute("href", empty)
        expect(reader.locator("#lost")).not_to_contain_text("kept")
        page.add_locator_handler(page.locator(".jp-Dialog"), lambda: page.keyboard.press("Escape"))
        for each, words in [(reader, "download them"), (page, "Download answers")]:
            with each.expect_download() as download:
                each.get_by_role("link", name=words).click()
            answers = json.loads(download.value.path().read_text())["answers"]
            assert answers == {"naive_pay": {"guess": {"report": 0.5}}}


def test_visitors_of_a_public_voila_page_share_nothing(page, tmp_path):
    cli.main(["lessons", str(tmp_path)])
    private = {"format": 1, "answers": {"best_report": {"entry": "0.123"}}}
    (tmp_path / "answers.json").write_text(json.dumps(private))
    code = "import perfwidgets as pw; pw.keep_answers(); pw.exercises.scoring.best_report()"
    harness.write_notebook(tmp_path / "a.ipynb", code)
    with server(tmp_path, ["-m", "voila", "a.ipynb"]) as (_, url):
        for visitor in (page, page.context.browser.new_page()):
            visitor.goto(url())
            expect(visitor.get_by_label("Your answer")).to_have_value("")
            visitor.get_by_label("Your answer").fill("0.65")
            visitor.keyboard.press("Enter")
            expect(visitor.get_by_text("✓ Right.")).to_be_visible()
    assert json.loads((tmp_path / "answers.json").read_text()) == private
