"""Every lesson, run twice over in real JupyterLab, on a laptop's screen."""

import pytest

from perfwidgets.course.copies import notebooks
from perfwidgets.course.handouts import copy_own
from tests.browser.harness import (
    ALL_DRAWN,
    NOTEBOOK,
    command,
    run_notebook,
    server,
    wait_until_idle,
)

OUTPUTS = f"{NOTEBOOK}.content.widgets.flatMap(cell => cell.model.outputs?.toJSON() ?? [])"


LAPTOP = 559
"""The height in pixels that JupyterLab has for a notebook, in a browser on a 1366 × 768 screen."""


def assert_panels_fit(page):
    panels = page.locator(".jp-OutputArea-output > .jupyter-widgets")
    sizes = panels.evaluate_all(
        "all => all.map(x => [x.offsetHeight, x.scrollWidth - x.clientWidth])"
    )
    assert all(0 < height <= LAPTOP and beyond <= 1 for height, beyond in sizes), sizes


@pytest.mark.parametrize("lesson", notebooks(), ids=lambda path: path.stem)
def test_a_lesson_draws_every_figure_and_each_panel_fits_the_screen(page, tmp_path, lesson):
    copy_own(tmp_path, lesson)
    page.set_viewport_size({"width": 1366, "height": 768})
    with server(tmp_path) as (process, url):
        run_notebook(page, url(f"lab/tree/{lesson.name}"))
        for again in (True, False):
            outputs = page.evaluate(OUTPUTS)
            assert [
                x for x in outputs if x["output_type"] == "error" or x.get("name") == "stderr"
            ] == []
            views = sum(
                "application/vnd.jupyter.widget-view+json" in x.get("data", {}) for x in outputs
            )
            assert views
            page.wait_for_function(
                "document.querySelectorAll('.jp-OutputArea-output > .jupyter-widgets').length == "
                f"{views}"
            )
            page.locator(".bqplot.figure:visible").first.wait_for()
            page.wait_for_function(ALL_DRAWN)
            assert (
                page.locator(
                    ".jupyter-widgets-error-widget, .pw-error, .pw-stale, mjx-merror"
                ).count()
                == 0
            )
            if again:
                assert max(child.memory_info().rss for child in process.children()) < 400e6
                command(page, "notebook:run-all-cells")
                wait_until_idle(page)
        assert_panels_fit(page)
        for k, button in enumerate(page.get_by_role("button", name="Lock in and reveal").all()):
            button.click()
            page.get_by_text("Locked in.").nth(k).wait_for()
            assert_panels_fit(page)
        assert page.errors == []
