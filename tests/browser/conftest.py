"""The browser tests share a Chromium, and those that use `show` share a JupyterLab too."""

import pytest

from tests.browser import harness
from tests.browser.harness import START


@pytest.fixture(scope="package")
def chromium():
    harness.require(harness.CHROMIUM, "Chromium is not on the PATH, and CHROMIUM is not set")
    with harness.chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def lab(chromium, tmp_path_factory):
    with harness.open_lab(chromium, tmp_path_factory.mktemp("lab")) as opened:
        yield opened


@pytest.fixture
def page(request, chromium):
    """A new page, unless the test uses the shared one. A parameter gives a new one's options."""
    if "lab" in request.fixturenames:
        opened = request.getfixturevalue("lab").page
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
