"""A slow device, on which the upload button starts only after anywidget has given up on it."""

import pytest
from playwright.sync_api import expect

from tests.browser import harness

HOLD_SCRIPTS = """
window.held = new Promise((resolve) => (window.release = resolve));
addEventListener("unhandledrejection", ({reason}) => (window.lastRejection = reason?.message));
const address = URL.createObjectURL, type = "text/javascript";
URL.createObjectURL = (blob) =>
    address(blob.type == type ? new Blob(["await held;", blob], {type}) : blob);
"""
expect.set_options(timeout=60_000)


@pytest.fixture(autouse=True)
def held(page):
    page.add_init_script(HOLD_SCRIPTS)


def start_late(page):
    page.wait_for_function("words => window.lastRejection == words", arg=harness.LATE_SCRIPT)
    page.evaluate("release()")


def test_a_file_in_several_pieces_arrives(page, tmp_path):
    rows = "".join(f"{k},user{k % 3},0.75,1,{'x' * 1000}\n" for k in range(4_500))
    (tmp_path / "long.csv").write_text("question,user,probability,outcome,comment\n" + rows)
    harness.write_notebook(tmp_path / "a.ipynb", harness.START + "labs.your_forecasts()")
    with harness.server(tmp_path) as (_, url):
        harness.run_notebook(page, url("lab/tree/a.ipynb"))
        start_late(page)
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload a file").click()
        chooser.value.set_files(tmp_path / "long.csv")
        expect(page.locator(".pw").first).to_contain_text("1,500")
    assert page.errors == []
