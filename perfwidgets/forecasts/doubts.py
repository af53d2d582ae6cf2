"""Tables that could be read in more than one way. Their owner is asked, and nothing is guessed."""

from collections.abc import Sequence

import numpy as np

from ..core.inputs import listed
from ..core.simplex import Array
from .table import Column, Table, key, refusal

_LONG_NAMES = {
    "event": ("event", "question", "race", "match", "game"),
    "forecaster": ("forecaster", "expert", "predictor", "participant", "user", "model"),
    "probability": ("probability", "prob", "forecast", "prediction"),
}
_OTHER_OUTCOMES = {
    "resolution",
    "resolvedto",
    "resolvedas",
    "actual",
    "truth",
    "answer",
    "observed",
    "occurred",
}
_NO_FORECASTERS = {
    *_OTHER_OUTCOMES,
    *("weight", "weights", "resolved", "closed", "open", "active", "correct", "stake", "share"),
    *("score", "brier", "brierscore", "error", "loss", "accuracy", "confidence", "importance"),
}


def long_columns(table: Table) -> dict[str, str]:
    """Return a long table's three columns, if the header names each of them once."""
    found = {
        role: [column.name for column in table.columns if key(column.name) in names]
        for role, names in _LONG_NAMES.items()
    }
    if any(len(names) != 1 for names in found.values()):
        return {}
    # A column of forecasts may be headed "Model" too.
    who = table.column(found["forecaster"][0]).values
    return (
        {} if ((who > 0) & (who < 1)).any() else {role: names[0] for role, names in found.items()}
    )


def rival_outcomes(table: Table) -> list[Column]:
    """Return the columns that may say what happened, though they lack the usual name."""
    return [
        column
        for column in table.columns
        if key(column.name) in _OTHER_OUTCOMES
        and not ((column.values > 0) & (column.values < 1)).any()
    ]


def refuse_if_long(columns: Sequence[Column], labels: Sequence[Column]) -> None:
    """Refuse one column of numbers beside two columns of labels that repeat."""
    repeating = [label for label in labels if len(set(label.texts.values())) < len(label.texts)]
    if len(columns) == 1 and len(repeating) > 1:
        raise refusal(
            f"The labels in {repeating[0].name!r} repeat, so this looks like a long table. Name "
            f"its event, forecaster and probability columns; or, if {columns[0].name!r} is the "
            "only forecaster, pick it with forecasters=."
        )


def refuse_if_not_forecasters(names: Sequence[str], reports: Array) -> None:
    """Refuse columns that are named like something else, or that are one forecast's outcomes."""
    if odd := [repr(name) for name in names if key(name) in _NO_FORECASTERS]:
        raise refusal(
            f"Is there a forecaster called {listed(odd)}? Pick the columns that hold forecasts "
            "with forecasters=."
        )
    rows = reports[:200]
    for width in range(2 if len(rows) > 1 else 3, min(len(names), 10) + 1):
        groups = np.lib.stride_tricks.sliding_window_view(rows, width, axis=1)
        misses = np.abs(groups.sum(axis=2) - 1)
        whole = ~(misses > 0.00501 * width).any(axis=0) & (misses <= 1).any(axis=0)
        if (found := whole & (np.abs(groups - 0.5) > 0).any(axis=(0, 2))).any():
            group = listed([repr(name) for name in names[found.argmax() :][:width]])
            raise refusal(
                f"The columns {group} sum to 1 in every row, so they look like the outcomes of one "
                "forecast. Pick the columns that give the chance of the event with forecasters=."
            )
