"""Tables of answers that were worked out another way, which say what to do when one is missing."""

import pytest


class Table(dict):
    """`where` is its name and its file."""

    def __init__(self, where, entries):
        super().__init__(entries)
        self.where = where

    def __missing__(self, name):
        pytest.fail(f"Add {name!r} to {self.where}. CONTRIBUTING.md says how.", pytrace=False)

    def must_list(self, names):
        for name in names:
            self[name]
        assert self.keys() <= set(names), f"{self.where} has an entry too many."
