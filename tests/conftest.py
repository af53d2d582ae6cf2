import os

import pytest
from hypothesis import settings

from tests.browser import harness

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.register_profile("thorough", deadline=None, database=None, max_examples=5000)
settings.load_profile("seeded")


@pytest.fixture
def page():
    if not harness.CHROMIUM:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not on the PATH, and CHROMIUM is not set")
    with harness.browser() as opened:
        yield opened
