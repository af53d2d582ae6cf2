"""Columns of forecasts, on the one scale that all of their cells share."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..core.names import quoted
from ..core.simplex import Array, Indices, Mask
from .cells import Column, each, numbers, place
from .notes import Notes
from .settings import refusal

ROUNDING = 0.00501
"""How far each probability of a forecast may be off, if it was rounded to a whole percentage."""
ODDS = "look like a bookmaker's odds"
_MOST_BOOK = 1.35
"""What the chances behind a row of odds may sum to, with the bookmaker's margin."""


def like_odds(rows: Array) -> Mask:
    """Return whether all rows (first axis) are decimal odds on some options (last axis)."""
    with np.errstate(divide="ignore", invalid="ignore"):
        book = (1 / rows).sum(axis=-1)
    fits = (rows > 1).all(axis=-1) & (book > 0.97) & (book < _MOST_BOOK)
    return np.asarray(fits.any(axis=0) & (fits | np.isnan(book)).all(axis=0))


def _first(columns: Sequence[Column], chosen: Mask) -> tuple[str, str]:
    k = np.nonzero(chosen)[1][0]
    return place(columns[k], chosen[:, k])


def _scale(
    columns: Sequence[Column], bare: Array, people: Indices, sure: bool, notes: Notes
) -> str:
    """Return the scale of the numbers with no % sign. Unless `sure`, they may be no forecasts."""
    names = [str(column.name) for column in columns]
    units = [re.search(r"(\d\s*)?%\W*$", name) for name in names]
    large, small = (bare > 1) & (bare <= 100), (bare > 0) & (bare < 1)
    headed = all(unit and (large.any() or not unit[1]) for unit in units)  # not "Always 50%"
    if len(names) > 1 and not headed and like_odds(bare):
        raise refusal(f"{quoted(names)} {ODDS}. Read them so with scale='odds'.")
    if not (headed or (sure and large.any() and np.median(bare[(bare > 0) & (bare <= 100)]) > 10)):
        return "shares"
    knows_scale = np.isin(people, people[large.any(axis=1)])[:, None] & headed
    if (doubtful := (small & ~knows_scale) if large.any() else bare > 0).any():
        where, cell = _first(columns, doubtful)
        x = bare[doubtful][0]
        raise refusal(
            f"In {where}, does {x:g} mean {x:g}% or {100 * x:g}%? Write % after it, or say what "
            "all of the numbers are with scale=."
        )
    if small.any():
        where, cell = _first(columns, small)
        notes.append(f"Check {where}: {cell} is taken to be under 1%.")
    return "percentages"


def _rescaled(
    columns: Sequence[Column], values: Array, people: Indices, scale: str, sure: bool, notes: Notes
) -> tuple[Array, str]:
    marked = np.column_stack([each(column, lambda cell: "%" in cell, bool) for column in columns])
    bare = np.where(marked | np.isinf(values), np.nan, values)
    scale = scale or _scale(columns, bare, people, sure, notes)
    if scale == "percentages":
        values = np.where(marked, values, values / 100)
    elif scale == "odds":
        values = np.where((values < 1) | np.isinf(values), np.inf, 1 / values.clip(1))
        books = np.where(np.isfinite(values), values, 0).sum(axis=1, keepdims=True)
        values /= np.where((books > 1) & (books < _MOST_BOOK), books, 1)
    return values, scale


def read_chances(
    columns: Sequence[Column], wanted: Mask, people: Indices | None, scale: str, notes: Notes
) -> Array:
    """Return the `wanted` rows of some columns as shares, with NaN for empty cells and ∞ for text.

    They share a scale if `people` has each row's author. If not, each is a person, with their own.
    """
    values = np.column_stack([numbers(column) for column in columns])
    scales = defaultdict[str, list[str]](list)
    values[~wanted] = np.nan
    names = [str(column.name) for column in columns]
    unclear = (values > 1).any(axis=0) | np.array([bool(scale) or "%" in x for x in names])
    parts = [slice(k, k + 1) for k in range(len(names))] if people is None else [slice(None)]
    authors = np.zeros(len(values), np.intp) if people is None else people
    for part in (part for part in parts if unclear[part].any()):
        values[:, part], found = _rescaled(
            columns[part], values[:, part], authors, scale, people is not None, notes
        )
        scales[found] += names[part]
    notes += [f"Read {quoted(scales[x])} as {x}." for x in ("percentages", "odds") if x in scales]
    return values


def faulty_chances(columns: Sequence[Column], chances: Array, wide: bool, notes: Notes) -> Mask:
    """Report the cells that are no probabilities, and return where they are."""
    cure = "Write 0.62 or 62%, or say what the numbers are with scale=."
    if wide:
        cure += (
            " If they are not forecasts, name the one column that is with probability=, or each "
            "person's with forecasters=."
        )
    bad = (chances < 0) | (chances > 1)
    for k in np.flatnonzero(bad.any(axis=0)).tolist():
        notes.bad_cells(columns[k], bad[:, k], "is not a probability", cure)
    return bad
