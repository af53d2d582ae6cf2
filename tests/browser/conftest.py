"""The tests of one file share a Chromium, and those that use `show` share a JupyterLab too."""

import pytest

from tests.browser import harness
from tests.browser.harness import START, run_notebook, server, write_notebook


@pytest.fixture(scope="module")
def chromium():
    harness.require(harness.CHROMIUM, "Chromium is not on the PATH, and CHROMIUM is not set")
    with harness.chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def lab_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab(chromium, lab_folder):
    """A page that has a notebook open in JupyterLab, and the process of its server."""
    write_notebook(lab_folder / "a.ipynb", START)
    with server(lab_folder) as (process, url), harness.new_page(chromium) as page:
        run_notebook(page, url("lab/tree/a.ipynb"))
        yield page, process


@pytest.fixture
def page(request, chromium):
    """A new page, unless the test uses the shared one. A parameter gives a new one's options."""
    if "lab" in request.fixturenames:
        opened = request.getfixturevalue("lab")[0]
        opened.errors.clear()
    else:
        opened = harness.new_page(chromium, **getattr(request, "param", {}))
        request.addfinalizer(opened.close)
    yield opened
    assert opened.locator(".pw-failure").count() == 0


@pytest.fixture
def show(page, lab):
    """A function that runs code in the shared JupyterLab, and returns its first panel."""

    def run(code):
        harness.run_in_place(page, harness.notebook_of(START + code))
        return page.locator(".pw").first

    yield run
    assert page.errors == []


@pytest.fixture
def show_alone(page, tmp_path):
    """As `show`, but with a server, a page and a kernel of its own, in `tmp_path`."""
    with server(tmp_path) as (_, url):

        def run(code):
            write_notebook(tmp_path / "a.ipynb", START + code)
            run_notebook(page, url("lab/tree/a.ipynb"))
            return page.locator(".pw").first

        yield run
        assert page.errors == []
