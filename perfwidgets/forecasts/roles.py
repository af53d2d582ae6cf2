"""Step 3: what each column is for, as its owner says or as the table leaves in no doubt."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import pandas as pd

from ..core.errors import InputError
from ..core.names import quoted
from . import wide
from .cells import NO, Column, holds_chances, is_text, labels, meaning, words
from .headings import every_name, key, plainly, question_key, spelled
from .notes import Notes
from .settings import Names, Roles, refusal
from .times import looks_like_dates


class Plan(NamedTuple):
    """How to read a table. `roles.probability` has every column that holds forecasts.

    Each is an option in a "long" table, a person in a "wide" one, and an event in a "form". `label`
    is the column that names the rows of a wide table.
    """

    layout: Literal["long", "wide", "form"]
    roles: Roles
    label: Names = ()


def _the_one(role: str, names: Sequence[str], what: str = "") -> Names:
    if len(names) > 1:
        raise refusal(f"Which of {quoted(names)} {what or f'is the {role}'}? Name it with {role}=.")
    return tuple(names)


def _free(table: pd.DataFrame, roles: Roles) -> list[str]:
    taken = set(roles.columns())
    return [name for name in table.columns if name not in taken]


def _plain(role: str, table: pd.DataFrame, roles: Roles) -> list[str]:
    """Return the free columns named for a role. A forecaster may be called "Model" or "Truth"."""
    return [name for name in plainly(role, _free(table, roles)) if not holds_chances(table[name])]


def _as_spelled(given: Roles, first: pd.DataFrame, ends: pd.DataFrame) -> Roles:
    """Return the roles under their columns' own names. The outcomes are in `ends`."""
    places = {"outcome": [*ends], "key": [*ends], "resolved": list(dict.fromkeys([*first, *ends]))}
    named = {
        role: spelled(places.get(role, [*first]), names, role)
        for role, names in vars(given).items()
        if role != "forecasters"
    }
    return replace(given, **named)


def _named_people(table: pd.DataFrame, roles: Roles) -> list[str]:
    """Return a column such as "Name" if it holds people, and not the events' own names."""
    names = _plain("respondent", table, roles)[:1]
    asked = roles.event or plainly("event", _free(table, roles))
    if not names or len(asked) != 1:
        return []
    if table[[*names, *asked]].drop_duplicates()[names].duplicated().any():
        return names  # one name goes with several events
    if not roles.event:
        raise refusal(
            f"Does {names[0]!r} say who made each forecast? If so, name it with forecaster=. If "
            f"they are all one person's, name {asked[0]!r} with event=."
        )
    return []


def _with_long_columns(table: pd.DataFrame, roles: Roles) -> Roles:
    """Add the roles of a table that has a row for each forecast. Leave any other alone."""
    free = _free(table, roles)
    chances, people = plainly("probability", free), _plain("forecaster", table, roles)
    picks_columns = set(map(key, roles.forecasters)) & set(map(key, free))
    if (chances or roles.probability) and not (people or roles.forecaster or picks_columns):
        people = _named_people(table, roles)
    looks_long = chances and (roles.forecaster or (people and not picks_columns))
    if not (roles.probability or roles.option or looks_long):
        return roles
    probability = roles.probability or _the_one("probability", chances)
    option = roles.option or _the_one("option", plainly("option", free) * (len(probability) == 1))
    offered = words(table[option[0]])[1] if option else []
    return replace(
        roles,
        event=roles.event or _the_one("event", plainly("event", free)),
        forecaster=roles.forecaster or _the_one("forecaster", people),
        probability=probability,
        option=() if len(offered) == 1 and meaning(offered[0]) != NO else option,
    )


def _outcome(table: pd.DataFrame, roles: Roles, apart: bool) -> Names:
    """Return the one column that says what happened. `apart` says that it has its own table."""
    plain = plainly("outcome", _free(table, roles))
    _the_one("outcome", plain + _plain("rival outcome", table, roles), "says what happened")
    if not plain:
        other = "" if apart else ", or give a file of outcomes with resolutions="
        question = f"Which column says what happened? Name it with outcome={other}."
        question += "" if apart else " A form may have a row of outcomes, under the name outcome."
        raise refusal(question, every_name([*table]))
    return tuple(plain)


def _names_in(column: Column) -> set[str]:
    return set(map(question_key, words(column)[1])) - {""}


def _with_key(first: pd.DataFrame, second: pd.DataFrame, roles: Roles) -> Roles:
    """Add the columns that name the events in each table. A form has none in the first."""
    free = _free(first, replace(roles, key=()))
    event = roles.event or _the_one("event", plainly("event", free))
    if event and (roles.key or set(map(key, event)) <= set(map(key, second.columns))):
        return replace(roles, event=event, key=roles.key or spelled([*second], event, "key"))
    theirs = {
        x: _names_in(second[x]) for x in roles.key or second.columns if x not in roles.outcome
    }
    ours = {x: _names_in(first[x]) for x in event or free if event or is_text(first[x])}
    pairs = [(a, b) for a in ours for b in theirs if ours[a] & theirs[b]]
    if len(pairs) == 1 and len(event) < 2:
        return replace(roles, event=pairs[0][:1], key=pairs[0][1:])
    questions = [x for x in theirs if not theirs[x].isdisjoint(map(question_key, free))]
    if questions and not (event or roles.probability):
        return replace(roles, key=_the_one("key", questions, "names the questions"))
    if not event:
        raise refusal(
            "Which column of the forecasts names the events? Name it with event=. If each event "
            "has a column instead, its header must be the name that the event has in the outcomes."
        )
    question = f"Which column of the outcomes has the same names as {quoted(event)}?"
    raise refusal(f"{question} Name it with key=.", every_name([*second]))


def _with_form_columns(first: pd.DataFrame, questions: Column, roles: Roles, notes: Notes) -> Roles:
    """Add the roles of a table that has a row for each person, and a column for each question."""
    free, known = _free(first, replace(roles, key=())), _names_in(questions)
    people = _plain("forecaster", first, roles) + _plain("respondent", first, roles)
    people = people or [x for x in free if is_text(first[x]) and not looks_like_dates(first[x])]
    codes = pd.DataFrame({name: labels(first, [name]).codes for name in people})
    distinct = codes[(codes >= 0).all(axis=1)].drop_duplicates()
    if len(distinct) and (distinct.nunique() == len(distinct)).all():  # a name, and its address
        people = [min(people, key=lambda name: "mail" in key(name))]
    if not (forecaster := roles.forecaster or _the_one("forecaster", people)):
        raise refusal("Which column says who answered? Name it with forecaster=.")
    asked, times = [x for x in free if question_key(x) in known], plainly("time", free)
    if rest := [name for name in free if name not in {*asked, *forecaster, *times}]:
        notes.append(f"Left out, with no outcome: {quoted(rest)}.")
    who = labels(first, forecaster)
    again = len(times) == 1 and len(who.names) < (who.codes >= 0).sum()
    time = roles.time or (tuple(times) if again else ())
    return replace(roles, forecaster=forecaster, probability=tuple(asked), time=time)


def _with_times(first: pd.DataFrame, ends: pd.DataFrame, roles: Roles, notes: Notes) -> Roles:
    """Add when each outcome was known, if a table says so; and then when each forecast was made."""
    for table in (ends, first):
        dated = [x for x in _plain("status", table, roles) if looks_like_dates(table[x])]
        found = _plain("resolved", table, roles) + dated
        resolved = roles.resolved or _the_one("resolved", found, "says when the outcome was known")
        roles = replace(roles, resolved=resolved)
    if ends is not first and not roles.resolved:
        notes += [
            f"If {name!r} says when each outcome was known, name it with resolved=, so that later "
            "forecasts are left out."
            for name in _free(ends, roles)
            if looks_like_dates(ends[name])
        ][:1]
    if roles.time or not roles.resolved:
        return roles
    free = [name for name in _free(first, roles) if not plainly("resolved", [name])]
    made = _plain("time", first, roles) or [x for x in free if looks_like_dates(first[x])]
    return replace(roles, time=_the_one("time", made, "says when each forecast was made"))


def _require_agreement(roles: Roles, form: bool) -> None:
    if (roles.forecaster or roles.option) and not roles.probability:
        raise refusal("Which column holds the forecasts? Name it with probability=.")
    if (roles.forecaster or roles.option) and not (roles.event or form):
        raise refusal("Which column says what was forecast? Name it with event=.")
    named = roles.forecaster + roles.probability + roles.option + roles.event
    if twice := (found := pd.Index(named + roles.outcome * (not roles.key)))[
        found.duplicated()
    ].tolist():
        role = next(role for role, names in vars(roles).items() if twice[0] in names)
        raise refusal(f"The column {twice[0]!r} is named twice. Choose another with {role}=.")
    if len(roles.outcome) not in (1, len(roles.probability)):
        raise refusal("Name one column with outcome=, or one for each named with probability=.")
    if roles.option and len(roles.probability) > 1:
        raise refusal("The options are rows, named with option=, or columns, but not both.")


def find_roles(
    first: pd.DataFrame, second: pd.DataFrame | None, given: Roles, late: str, notes: Notes
) -> Plan:
    """Return how to read the `first` table, whose outcomes are in the `second` if there is one."""
    if first.empty:
        raise InputError("No event is in the table: it has only a header.")
    ends, given = (first, replace(given, key=())) if second is None else (second, given)
    roles = _with_long_columns(first, _as_spelled(given, first, ends))
    roles = replace(roles, outcome=roles.outcome or _outcome(ends, roles, second is not None))
    roles = roles if second is None else _with_key(first, second, roles)
    if form := bool(roles.key and not roles.event):
        roles = _with_form_columns(first, ends[roles.key[0]], roles, notes)
    _require_agreement(roles, form)
    roles = (
        _with_times(first, ends, roles, notes) if late == "skip" else replace(roles, resolved=())
    )
    if not roles.probability:
        if len(events := _plain("event", first, roles)) == 1 or roles.time:
            roles = replace(roles, event=roles.event or _the_one("event", events))
        return Plan("wide", *wide.find_forecasters(first, _free(first, roles), roles, notes))
    shown = ["forecaster"] if form else ["event", "forecaster", "probability", "outcome", "option"]
    found = {x: getattr(roles, x) for x in shown if getattr(roles, x) and not getattr(given, x)}
    said = ", ".join(f"{quoted(names)} as the {role}" for role, names in found.items())
    notes += [f"Read {said}."] if found else []
    if form:
        return Plan("form", wide.without_computed_rows(first, roles, notes))
    return Plan("long", roles)
