"""Which columns of a wide table are forecasters, and which only look like them."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..core.names import quoted
from ..core.simplex import Array, Mask
from .cells import Column, holds_chances, is_text, labels, numbers, words
from .chances import ODDS, ROUNDING, like_odds
from .headings import BY_PLACE, plain_roles, spelled
from .notes import Notes
from .settings import Names, Roles, refusal

_AVERAGES = "average|avg|mean|median|consensus|crowd|aggregate|ensemble"
_COMPUTED = re.compile(
    rf"(?i)(?<![a-z])({_AVERAGES}|min|max|total"
    r"|(brier|log)(score)?|score|error|loss|accuracy)(?![a-z])"
)
_NO_FORECASTER = re.compile(
    r"(?i)weights?|closed|open|active|correct|stake|share|confidence|importance|#|id|n[or]\.?|number|index|row"
)
_KINDS = {
    "text": "Passed over the text in {}.",
    "empty": "Left out, being empty: {}.",
    "nameless": "Left out, having no name: {}.",
    "sure": "Read as forecasts, though they hold only 0 and 1: {}.",
}
_SAMPLE, _MOST = 60, 300
"""So many rows are looked at. Beyond so many people, nobody is compared with each of the others."""
_PICK = "Pick the forecasters with forecasters=."


def _sample(table: pd.DataFrame, names: Names) -> Array:
    """Return some rows from all over some columns, as numbers."""
    rows = slice(None, None, len(table) // _SAMPLE + 1)
    values = np.column_stack([numbers(table[name], rows) for name in names])
    return np.where(np.isinf(values), np.nan, values)


def _differ(column: Array, others: Array) -> Mask:
    """Return which of some others (guises, rows, columns) are not this column in any guise."""
    return np.asarray((np.abs(others - column[:, None]) > 2 * ROUNDING).all(axis=0).any(axis=0))


def _matches(column: Array, others: Array) -> bool:
    """Return whether another is filled in most rows, and is this column to within rounding."""
    filled = 2 * np.isfinite(others[0]).sum(axis=0) > len(column)
    return bool((filled & ~_differ(column, others)).any())


def _derived(sources: Array) -> Array:
    """Return each row's mean, median and usual scores, side by side, under each outcome."""
    counts = np.isfinite(sources).sum(axis=1, keepdims=True)  # `nanmedian` is many times slower
    middle = np.take_along_axis(np.sort(sources), np.hstack([(counts - 1) // 2, counts // 2]), 1)
    averages = np.column_stack([np.nansum(sources, axis=1) / counts[:, 0], middle.mean(axis=1)])
    errors = np.stack([sources, 1 - sources]).clip(1e-9)
    squares, logs = errors**2, np.log(errors)
    scores = [errors, squares, 2 * squares, 1 - squares, 1 - 2 * squares, logs, -logs]
    return np.dstack([np.stack([averages, averages]), *scores])


def _is_computed(column: Array, sources: Array) -> bool:
    """Return whether a column is an average of the sources, or a score of one of them."""
    rows = np.isfinite(column) & np.isfinite(sources).any(axis=1)
    if 2 * rows.sum() <= np.isfinite(column).sum():
        return False
    column, sources = column[rows], sources[rows]
    if _differ(column[:4], _derived(sources[:4])).all():  # a few rows mostly settle it
        return False
    copied = _matches(column, sources[None])  # people copy each other
    return not copied and _matches(column, _derived(sources))


def _not_computed(names: Sequence[str], values: Array, notes: Notes) -> Names:
    """Leave out what is computed from the rest and is named so. Ask if only one of those holds."""
    values = values / np.where((values > 10).any(axis=0), 100, 1)
    named = np.array([bool(_COMPUTED.search(name)) for name in names])
    computed = np.zeros(len(names), bool)
    for k, column in enumerate(values.T if len(names) <= _MOST else ()):
        if named[k] or len(np.unique(column.round(2)[np.isfinite(column)])) >= 5:
            computed[k] = _is_computed(column, values[:, ~named & (np.arange(len(names)) != k)])
    every = np.array(names, object)
    if (doubtful := named != computed).any():
        raise refusal(
            f"Is there a forecaster called {quoted(every[doubtful].tolist())}, or is that computed "
            f"from the others? {_PICK}"
        )
    if computed.any():
        notes.append(f"Left out, being computed from others: {quoted(every[computed].tolist())}.")
    return tuple(every[~computed])


def without_computed_rows(table: pd.DataFrame, roles: Roles, notes: Notes) -> Roles:
    """Keep only the people of a form, if a row such as "Average" has been added below them."""
    who = labels(table, roles.forecaster)
    added = (_COMPUTED.fullmatch(x) or re.search(rf"(?i)\b({_AVERAGES})\b", x) for x in who.names)
    if roles.forecasters or not any(added):
        return roles
    names = [who.names[k] for k in who.codes[who.codes >= 0]]
    values = np.array([numbers(table[name]) for name in roles.probability[:_SAMPLE]])
    return replace(roles, forecasters=_not_computed(names, values[:, who.codes >= 0], notes))


def _refuse_options(names: Sequence[str], rows: Array) -> None:
    """Refuse neighbouring columns that are the options of one forecast."""
    cure = f"If they are, name them with probability=. If not, {_PICK.lower()}"
    for width in range(2, min(len(names), 10) + 1):
        groups = np.lib.stride_tricks.sliding_window_view(rows, width, axis=1)
        sums, gaps = groups.sum(axis=2), np.isnan(groups)
        misses = np.minimum(np.abs(sums - 1), np.abs(sums / 100 - 1))
        together = (gaps.all(axis=2) == gaps.any(axis=2)).all(axis=0)
        whole = ~(misses > ROUNDING * width).any(axis=0) & (misses <= 1).any(axis=0) & together
        varied = (np.abs(groups - 0.5) > 0).any(axis=(0, 2)) & (len(rows) > 1 or width > 2)
        for found, reason in [
            (
                whole & varied,
                "sum to 1 in every row, so they look like the options of one forecast",
            ),
            (like_odds(groups), ODDS),
        ]:
            if found.any():
                columns = quoted(names[int(found.argmax()) :][:width])
                raise refusal(f"The columns {columns} {reason}. {cure}")


def _checked(table: pd.DataFrame, names: Names, repeating: Sequence[str], notes: Notes) -> Names:
    if len(names) == 1 and len(repeating) > 1:
        raise refusal(
            f"The labels in {repeating[0]!r} repeat, so this looks like a long table. Name its "
            "columns with event=, with forecaster= and with probability=; or, if "
            f"{names[0]!r} is the only forecaster, pick it with forecasters=."
        )
    other_roles = {"outcome", "rival outcome", "status"}
    if odd := [x for x in names if _NO_FORECASTER.fullmatch(x) or plain_roles(x) & other_roles]:
        raise refusal(f"Is there a forecaster called {quoted(odd)}? {_PICK}")
    if twice := [name for name in names if BY_PLACE.search(name)]:
        raise refusal(f"{len(twice)} columns are named alike: {quoted(twice)}. {_PICK}")
    if not names:
        raise refusal("No column holds forecasts. Name one with probability=.")
    values = _sample(table, names)
    people = [k for k, name in enumerate(names) if not _COMPUTED.search(name)]
    _refuse_options([names[k] for k in people], values[:, people])
    return _not_computed(names, values, notes)


def _kind(column: Column) -> str:
    """Return which of `_KINDS` a column is, or nothing if it is plainly a forecaster's."""
    if holds_chances(column) and not BY_PLACE.fullmatch(str(column.name)):
        return ""
    if is_text(column):
        return "text"
    values = numbers(column)
    if np.isnan(values).all():
        return "empty"
    if BY_PLACE.fullmatch(str(column.name)):
        return "nameless"
    return "" if ((values > 0) & (values != 1)).any() else "sure"


def find_forecasters(
    table: pd.DataFrame, free: Sequence[str], roles: Roles, notes: Notes
) -> tuple[Roles, Names]:
    """Return the roles with each forecaster's column, and the column that labels the rows."""
    picked = spelled(free, roles.forecasters, "forecasters")
    kinds = {name: _kind(table[name]) for name in free if name not in picked}
    texts = [*roles.event, *(name for name, kind in kinds.items() if kind == "text")]
    if roles.time and not roles.event and texts and table.duplicated(texts).any():
        raise refusal(
            f"The labels in {texts[0]!r} repeat. If such rows are updates of one event, name that "
            "column with event=. If they are separate events, add the column of times there."
        )
    if not picked:
        for kind, sentence in _KINDS.items():
            names = [name for name in kinds if kinds[name] == kind and name not in texts[:1]]
            notes += [sentence.format(quoted(names))] if names else []
        people = tuple(name for name, kind in kinds.items() if kind in ("", "sure"))
        repeating = [name for name in texts if len(words(table[name])[1]) < len(table)]
        picked = _checked(table, people, repeating, notes)
    return replace(roles, probability=picked), roles.event or tuple(texts[:1])
