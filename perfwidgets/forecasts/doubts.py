"""Tables that could be read in more than one way. Their owner is asked, and nothing is guessed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..core.errors import InputError
from ..core.names import quoted
from ..core.simplex import Array
from .chances import ROUNDING
from .roles import PLAIN, Roles, key, plainly, refusal
from .sources import Frame, Text
from .table import Column, every_name, number_in, require_columns

_OTHER_OUTCOMES = {"resolvedto", "resolvedas", "actual", "truth", "answer", "observed", "occurred"}
_NO_FORECASTERS = {
    *PLAIN["outcome"],
    *_OTHER_OUTCOMES,
    *("weight", "weights", "resolved", "closed", "open", "active", "correct", "stake", "share"),
    *("score", "brier", "brierscore", "error", "loss", "accuracy", "confidence", "importance"),
}


def _without_chances(source: Text | Frame, names: Sequence[str]) -> list[str]:
    """Drop the columns that hold forecasts: a forecaster may be called "Model" or "Truth"."""
    rows = source.head(100) if names else []

    def forecasts(k: int) -> bool:
        numbers = {number_in(row[k]) for row in rows if k < len(row)}
        return any(0 < x < 1 and (x != 0.5 or not numbers & {0, 1}) for x in numbers)

    return [name for name in names if not forecasts(source.header.index(name))]


def _the_one(role: str, names: Sequence[str]) -> tuple[str, ...]:
    if len(names) > 1:
        raise refusal(f"Which of {quoted(names)} is the {role}? Name it with {role}=.")
    return tuple(names)


def _with_plain_columns(source: Text | Frame, roles: Roles) -> Roles:
    """Add the roles of a long table that the header leaves in no doubt. Leave a wide one alone."""
    plain = {
        role: plainly(role, source.header, roles.taken())
        for role in ("event", "forecaster", "probability", "option")
        if not getattr(roles, role)
    }
    plain["forecaster"] = _without_chances(source, plain.get("forecaster", []))
    if not (roles.probability or roles.forecaster or roles.option):
        picks_columns = set(map(key, roles.forecasters)) & set(map(key, source.header))
        if picks_columns or not (plain["forecaster"] and plain["probability"]):
            return roles
    if len(roles.probability) > 1:
        plain.pop("option", None)
    roles = replace(roles, **{k: _the_one(k, names) for k, names in plain.items() if names})
    if not roles.probability:
        raise refusal("Which column holds the forecasts? Name it with probability=.")
    if (roles.forecaster or roles.option) and not roles.event:
        raise refusal("Which column says what was forecast? Name it with event=.")
    return roles


def _event_column(source: Text | Frame, roles: Roles) -> tuple[str, ...]:
    """Return the column by which a table is joined to its outcomes."""
    if not (found := roles.event or _the_one("event", plainly("event", source.header))):
        raise refusal("Which column names the events in both files? Name it with event=.")
    return found


def _outcome_column(source: Text | Frame, roles: Roles, second: bool) -> tuple[str, ...]:
    """Return the one column that says what happened. `second` says that it is in its own file."""
    plain = plainly("outcome", source.header, roles.taken())
    rivals = [name for name in source.header if key(name) in _OTHER_OUTCOMES]
    if len(found := plain + _without_chances(source, rivals)) == 1 and plain:
        return tuple(plain)
    if len(found) > 1:
        raise refusal(f"Which of {quoted(found)} says what happened? Name it with outcome=.")
    other = "" if second else ", or give a file of outcomes with resolutions="
    raise refusal(
        f"Which column says what happened? Name it with outcome={other}.", every_name(source.header)
    )


def refuse_if_long(columns: Sequence[Column], labels: Sequence[Column]) -> None:
    """Refuse one column of numbers beside two columns of labels that repeat."""
    repeating = [label for label in labels if len(label.words) < len(label.codes)]
    if len(columns) == 1 and len(repeating) > 1:
        raise refusal(
            f"The labels in {repeating[0].name!r} repeat, so this looks like a long table. Name "
            "its columns with event=, with forecaster= and with probability=; or, if "
            f"{columns[0].name!r} is the only forecaster, pick it with forecasters=."
        )


def refuse_if_not_forecasters(names: Sequence[str], rows: Array) -> None:
    """Refuse columns that are named like something else, or that are one forecast's options."""
    if odd := [name for name in names if key(name) in _NO_FORECASTERS]:
        raise refusal(
            f"Is there a forecaster called {quoted(odd)}? Pick the columns that hold forecasts "
            "with forecasters=."
        )
    for width in range(2 if len(rows) > 1 else 3, min(len(names), 10) + 1):
        groups = np.lib.stride_tricks.sliding_window_view(rows, width, axis=1)
        misses, gaps = np.abs(groups.sum(axis=2) - 1), np.isnan(groups)
        together = (gaps.all(axis=2) == gaps.any(axis=2)).all(axis=0)
        whole = ~(misses > ROUNDING * width).any(axis=0) & (misses <= 1).any(axis=0) & together
        if (found := whole & (np.abs(groups - 0.5) > 0).any(axis=(0, 2))).any():
            raise refusal(
                f"The columns {quoted(names[found.argmax() :][:width])} sum to 1 in every row, so "
                "they look like the options of one forecast. If they are, name them with "
                "probability=. If not, pick the forecasters with forecasters=."
            )


def _refuse_if_transposed(row: Sequence[str]) -> None:
    first, *rest = map(key, row or [""])
    if first in PLAIN["outcome"] and len(rest) > 1 and {*rest} <= {"0", "1", "yes", "no", ""}:
        raise InputError(
            "The outcomes are in a row, and should be in a column. Swap the rows and the columns: "
            "in a spreadsheet, copy the table and paste it transposed."
        )


def settled(first: Text | Frame, second: Text | Frame | None, given: Roles) -> Roles:
    """Return every role that the tables need, checked against their headers."""
    if second is None:
        for row in (first.header, *first.head(100)):
            _refuse_if_transposed(row)
    roles = _with_plain_columns(first, given)
    if roles.time and not (roles.event or roles.probability):  # its rows may be updates
        roles = replace(
            roles, event=_the_one("event", plainly("event", first.header, roles.taken()))
        )
    if second is not None:
        roles = replace(roles, event=_event_column(first, roles))
    if not roles.outcome:
        found = _outcome_column(second or first, roles, second is not None)
        roles = replace(roles, outcome=found)
    here = roles.event + roles.forecaster + roles.probability + roles.option + roles.time
    require_columns(first.header, here + (() if second else roles.outcome))
    if second:
        require_columns(second.header, roles.event + roles.outcome, " in the file of outcomes")
    if not roles.probability:
        require_columns(first.header, roles.forecasters or [x for x in first.header if x])
    distinct = [
        *roles.forecaster,
        *roles.probability,
        *roles.option,
        *(() if second else roles.outcome),
    ]
    keys = list(map(key, [*distinct, *roles.event]))
    if twice := [name for name in distinct if keys.count(key(name)) > 1]:
        raise InputError(f"The column {twice[0]!r} is named twice. Give it one role.")
    if len(roles.outcome) not in (1, len(roles.probability)):
        raise refusal("Name one column with outcome=, or one for each named with probability=.")
    if roles.option and len(roles.probability) > 1:
        raise refusal("The options are rows, named with option=, or columns, but not both.")
    return roles
