"""Views of a solution."""

from collections.abc import Sequence

from ...solver.optimum import Solution
from ...widgets.base.text import chances, number, sentences
from ...widgets.charts.readout import Readout
from ...widgets.lab import View
from ...widgets.plots import wording
from ...widgets.plots.binary_plot import BinaryPlot
from ...widgets.plots.simplex_plot import SimplexPlot


def plot_of(
    n: int,
    outcomes: Sequence[str] | None = None,
    report: Sequence[float] | None = None,
    stability: bool = True,
) -> View[Solution]:
    """Return the plot for two or three outcomes."""
    if n == 2:
        return BinaryPlot(report=report, outcomes=outcomes, stability=stability), BinaryPlot.show
    return SimplexPlot(report=report, outcomes=outcomes), SimplexPlot.show


def say_optimum(s: Solution) -> str:
    """Say where the optimum is, and whether it comes true."""
    if s.flat or len(s.optima) > 1:
        return wording.best(s)
    report, belief = chances(s.report), chances(s.belief)
    if report == belief:
        return f"The best-paid report is {report}, and it comes true."
    return f"The best-paid report is {report}, but it leads to belief {belief}."


def show_bounds(readout: Readout, s: Solution) -> None:
    """Set both sides of Theorems 3 and 4 next to each other."""
    sides = [
        ("Inaccuracy (Theorem 3)", s.inaccuracy, s.inaccuracy_bound),
        ("To the fixed point (Theorem 4)", s.distance_to_fixed_point, s.distance_bound),
    ]
    lipschitz = f"L {'=' if s.f.lipschitz_exact else '≈'} {number(s.f.lipschitz)}."
    readout.table(
        ["At the optimum", "Actual", "Bound"],
        [(name, wording.length(x), wording.bound(bound)) for name, x, bound in sides],
        sentences(lipschitz, wording.missing_bounds(s), wording.root_two(s.f.n)),
    )
