"""Every lesson, run twice over in real JupyterLab."""

import pytest

from perfwidgets.course.copies import copy_lessons, notebooks
from tests.browser.harness import NOTEBOOK, command, run_notebook, server, wait_until_idle

OUTPUTS = f"{NOTEBOOK}.content.widgets.flatMap(cell => cell.model.outputs?.toJSON() ?? [])"
ALL_DRAWN = """() => [...document.querySelectorAll('.jp-Notebook .bqplot.figure')].every(figure =>
    figure.clientHeight > 50
    && figure.querySelector('g[clip-path] :is(path[d^="M"], image, text)'))"""


@pytest.mark.parametrize("lesson", notebooks(), ids=lambda path: path.stem)
def test_a_lesson_draws_every_figure_without_an_error(page, tmp_path, lesson):
    copy_lessons(tmp_path, source=lesson)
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
            page.locator(".bqplot.figure").first.wait_for()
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
        assert page.errors == []
