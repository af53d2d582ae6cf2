"""Two-outcome scores and optima found without the package, and readers of what a lab shows."""

import numpy as np
import pytest

from tests.fiddling import read_number

GRID = np.linspace(0, 1, 200_001)[1:-1]
ROOT_TWO = 2**0.5


def brier(p, q):
    return 2 * (p * q + (1 - p) * (1 - q)) - p**2 - (1 - p) ** 2


def log(p, q):
    return q * np.log(p) + (1 - q) * np.log(1 - p)


def exponential(K):
    return lambda p, q: 2 * np.exp(K * p) * (1 / K + q - p)


def bank(p):
    return p - 1.5 * (p - 0.1) * (p - 0.6) * (p - 0.9)


def affine(point, slope):
    return lambda p: point + slope * (p - point)


def best(score, f):
    return GRID[score(GRID, f(GRID)).argmax()]


def inaccuracy(score, f):
    p = best(score, f)
    return ROOT_TWO * abs(p - f(p))


def near(value, within=1e-4):
    """Match a number that is shown to four decimals, or found on the grid."""
    return pytest.approx(value, abs=within)


def drawn(lab, layer, chart=0):
    """Return the x and y of a visible layer."""
    mark = lab.charts()[chart].marks[layer]
    assert mark.visible, layer
    return np.array(mark.x, float), np.array(mark.y, float)


def table(lab):
    """Return the readout's rows by their first cell, with numbers read back."""

    def read(cell):
        try:
            return read_number(cell)
        except ValueError:
            return cell

    (readout,) = (view for view in lab.views if hasattr(view, "rows"))
    rows = {name: [read(cell) for cell in cells] for name, *cells in readout.rows}
    return {name: cells[0] if len(cells) == 1 else cells for name, cells in rows.items()}
