"""The examples in the README and the docs run, and their links and names exist."""

import re
from functools import reduce
from pathlib import Path

import pytest

import perfwidgets as pw

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(set((ROOT / "docs").glob("*.md")) - {ROOT / "docs/index.md"})]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_examples_run_and_links_lead_somewhere(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, scope = path.read_text("utf-8"), {}
    for block in re.findall(r"```python\n(.*?)```", text, re.S):
        exec(block, scope)
    for link in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", text):
        assert (path.parent / link).exists(), link
    assert path.name == "README.md" or f"docs/{path.name}" in PAGES[0].read_text("utf-8")


def test_every_function_in_the_table_of_results_exists():
    names = re.findall(r"`([\w.]+)`", (ROOT / "docs/results.md").read_text("utf-8"))
    assert names
    for name in names:
        assert callable(reduce(getattr, name.removeprefix("pw.").split("."), pw))
