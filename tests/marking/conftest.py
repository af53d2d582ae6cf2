import pytest

import perfwidgets as pw


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    """Work in a folder that has an empty one, `in`, for what is handed in."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    yield
    pw.keep_answers(None)
