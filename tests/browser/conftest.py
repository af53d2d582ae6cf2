import pytest

from tests.browser.harness import START, run_notebook, server, write_notebook


@pytest.fixture
def show(page, tmp_path):
    with server(tmp_path) as (_, url):

        def run(code):
            write_notebook(tmp_path / "a.ipynb", START + code)
            run_notebook(page, url("lab/tree/a.ipynb"))
            return page.locator(".pw").first

        yield run
        assert page.errors == []
