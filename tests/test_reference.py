"""Every public name is in the reference, with a docstring that matches its signature."""

import inspect
import re
from pathlib import Path

import pytest

import perfwidgets as pw

MODULES = [pw, *(x for name in pw.__all__ if inspect.ismodule(x := getattr(pw, name)))]
PLAIN = {"self", "rule", "f", "progress", "options"}
"""The parameters that the reference explains once for all."""
PUBLIC = {
    f"{module.__name__}.{name}": thing
    for module in MODULES
    for name in module.__all__
    if callable(thing := getattr(module, name))
}


def listed(thing, *headings):
    """Return the names that begin the entries of a docstring's sections."""
    pattern = rf"^(?:{'|'.join(headings)})\n-+\n(.*?)(?=^\w[\w ]*\n-+\n|\Z)"
    sections = "".join(re.findall(pattern, inspect.getdoc(thing), re.S | re.M))
    entries = re.findall(r"^\**(\w+(?:, \w+)*)(?: :.*)?\n +\S", sections, re.M)
    return {name for entry in entries for name in entry.split(", ")}


def test_the_reference_lists_every_module():
    page = (Path(__file__).parents[1] / "docs/reference.md").read_text("utf-8")
    assert set(re.findall(r"^ +(perfwidgets\S*)$", page, re.M)) == {m.__name__ for m in MODULES}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_explains_itself_and_its_parameters(name):
    thing = PUBLIC[name]
    assert thing.__doc__ and not thing.__doc__.startswith(f"{thing.__name__}(")
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return
    taken = set(inspect.signature(thing).parameters)
    assert taken - PLAIN <= listed(thing, "Parameters", "Attributes")
    assert listed(thing, "Parameters") <= taken
