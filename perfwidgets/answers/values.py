"""A control's value as plain data, and back. Nothing that is read back is ever run."""

import json
from numbers import Integral, Real
from typing import Any

import numpy as np

from .. import maps, rules
from ..core.errors import InputError
from ..formula import Formula
from .records import Data

LONGEST = 20_000
_KINDS: dict[str, dict[str, Any]] = {
    "rule": {name: getattr(rules, name) for name in rules.__all__ if name != "ScoringRule"}
    | {"Formula": rules.ScoringRule.from_formula},
    "map": {name: getattr(maps, name) for name in maps.__all__ if name != "ResponseMap"}
    | {"Formula": maps.ResponseMap.from_formula},
}


def as_data(value: object) -> Data:
    """Return numbers, text, lists of them, or a built-in or typed rule or map, as data."""
    data = _plain(value)
    if len(json.dumps(data)) > LONGEST:
        raise InputError("it is too long")
    return data


def _plain(value: Any) -> Data:
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, Real) and np.isfinite(float(value)):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, tuple | list):
        return [_plain(entry) for entry in value]
    word, name = "rule" if isinstance(value, rules.ScoringRule) else "map", type(value).__name__
    if isinstance(value, Formula):
        named = dict(value.parameters)
        return {word: "Formula", "text": value.text, "n": value.n, "parameters": named}
    if _KINDS[word].get(name) is type(value):
        return {word: name, **{key: _plain(getattr(value, key)) for key in value.__match_args__}}
    raise InputError("it is not a number, text, or a built-in or typed rule or map")


def from_data(data: Data) -> Any:
    """Undo `as_data`. Lists become tuples."""
    if isinstance(data, list):
        return tuple(map(from_data, data))
    if not isinstance(data, dict):
        return data
    fields, word = dict(data), "rule" if "rule" in data else "map"
    try:
        return _KINDS[word][fields.pop(word)](**fields)
    except (KeyError, TypeError, AttributeError):
        raise InputError(f"{json.dumps(data):.80} is not a rule or a map.") from None
