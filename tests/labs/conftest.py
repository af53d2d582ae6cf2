import pytest

from perfwidgets.labs.performative import linear_worlds


@pytest.fixture(autouse=True)
def fewer_draws(monkeypatch):
    # Away from the Brier rule, each of the panel's maps takes a search.
    monkeypatch.setattr(linear_worlds, "_DRAWS", 12)
