import gc
import logging
import os
from pathlib import Path

import ipywidgets
import pytest
from hypothesis import settings

import perfwidgets as pw
from tests import wire

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.register_profile("thorough", deadline=None, database=None, max_examples=5000)
settings.load_profile("seeded")


def pytest_configure(config):
    paths = [str(Path(__file__).with_name("site")), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if config.getoption("nbval", False):
        import nbval.plugin

        from tests.lesson_kernel import running_kernel

        nbval.plugin.RunningKernel = running_kernel


def pytest_collection_finish():
    gc.freeze()  # the many later collections need not look through every module again
    gc.set_threshold(20_000)


class Swallowed(logging.Handler):
    """Collects the exceptions that ipywidgets and asyncio catch in callbacks and only log."""

    def __init__(self):
        super().__init__()
        self.errors = []

    def emit(self, record):
        if record.exc_info:
            self.errors.append(record.exc_info[1])


SWALLOWED = Swallowed()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    SWALLOWED.errors.clear()
    logging.root.addHandler(SWALLOWED)
    try:
        result = yield
    finally:
        logging.root.removeHandler(SWALLOWED)
    if SWALLOWED.errors:
        raise SWALLOWED.errors[0]
    return result


@pytest.fixture
def swallowed():
    """The exceptions that will fail this test unless it takes them out of the list."""
    return SWALLOWED.errors


@pytest.fixture(autouse=True)
def browser_stand_in(monkeypatch):
    monkeypatch.setattr(ipywidgets.Widget, "open", wire.open_widget)
    wire.SENT.clear()
    wire.DISPLACED.clear()


@pytest.fixture
def kept(tmp_path):
    """The file in which answers are kept during the test."""
    pw.keep_answers(tmp_path)
    yield tmp_path / "answers.json"
    pw.keep_answers(None)
