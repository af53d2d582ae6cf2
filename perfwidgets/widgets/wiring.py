"""Passing a lab's controls to its functions by name, and putting their values into words."""

import inspect
import re
from collections.abc import Callable, Collection, Mapping
from html import unescape
from typing import Any

import ipywidgets as w

from ..core.errors import InputError
from .base import text
from .base.input import Input
from .base.state import same
from .base.traits import option_label

SECRETIVE = w.Password | w.FileUpload
"""Controls that do not show their values, so neither may a picture or a page."""


def wanted(
    function: Callable[..., Any], skip: int, controls: Collection[str], *extra: str
) -> set[str]:
    """Return the controls and extras that a function's parameters name, after the first `skip`."""
    names: set[str] = set()
    for parameter in list(inspect.signature(function).parameters.values())[skip:]:
        if parameter.kind is parameter.VAR_KEYWORD:
            names.update(controls)
        elif parameter.name in (*controls, *extra):
            names.add(parameter.name)
        elif parameter.default is parameter.empty:
            raise InputError(
                f"The parameter {parameter.name!r} matches no control. "
                f"The controls are {sorted(controls)}."
            )
    return names


def label_of(name: str, control: Any) -> str:
    """Return the words beside a control in plain text, or else its name."""
    if isinstance(control, Input):
        label = control.label
    else:
        label = unescape(re.sub("</?span>", "", getattr(control, "description", "")))
    return label or name.replace("_", " ")


def setting(name: str, control: Any, value: object) -> str:
    """Return a control's label and one of its values in plain text; "" if that has no words."""
    value = option_label(control, value) or getattr(value, "name", value)
    if isinstance(control, SECRETIVE) or not isinstance(value, str | int | float | tuple):
        return ""
    return f"{label_of(name, control)}: {text.brief(value)}"


def pick(values: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    """Return the values with these names."""
    return {name: value for name, value in values.items() if name in names}


def differing(some: Mapping[str, Any], others: Mapping[str, Any]) -> set[str]:
    """Return the names of those of `some` that are not the same in `others`."""
    return {name for name, value in some.items() if not same(value, others[name])}
