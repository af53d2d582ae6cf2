"""Two outcomes: the map against the diagonal, and the expected score against the report."""

from collections.abc import Sequence
from typing import Any, Unpack, cast

import numpy as np

from ...core.simplex import Array, binary
from ...maps import ResponseMap
from ...rules import ScoringRule
from ..base import text, theme
from ..base.component import Options, box
from ..charts.axis import Range
from ..charts.canvas import Canvas
from ..charts.chart import Chart, broken
from . import wording
from .world_plot import PlotState, WorldPlot, split_by_stability


def curve_points(f: ResponseMap | None, *extra: Array) -> Array:
    """Return values of p1 close enough to draw a curve, with its kinks and any given points."""
    known = [] if f is None else [f.landmarks[:, 0]]
    return np.unique(np.concatenate([np.linspace(0, 1, 201), *known, *extra]))


def break_at_jumps(x: Array, y: Array, f: ResponseMap) -> tuple[Array, Array]:
    """Lift the pen wherever f jumps between neighbouring values of p1."""
    rises = np.abs(np.diff(f.raw_belief(binary(x))[:, 0]))
    beside = np.maximum(np.append(rises[1:], 0), np.append(0, rises[:-1]))
    at = 1 + np.flatnonzero((rises > 0.03) & (rises > 20 * beside))
    at = at[:0] if f.lipschitz_exact else at
    return np.insert(x, at, np.nan), np.insert(y, at, np.nan)


class BinaryPlot(WorldPlot[PlotState]):
    """A two-outcome world: the map against the diagonal, and the expected score of each report.

    The traits `rule`, `f` and `report` can be set, observed and linked, and any may be None. A
    value that is refused or cannot be solved raises `InputError`, and changes nothing.
    `show(solution)` draws a solution without solving again. Like every plot it has `save` and
    `to_matplotlib` (see `Pictured`).

    Parameters
    ----------
    report : array_like, shape (2,), or None
        A report that can be dragged or clicked along either chart, which never solves again. A plot
        that starts with None takes no clicks or drags.
    outcomes : sequence of str
        Two names. The axes show the chance of the first.
    stability : bool
        If false, stable and unstable fixed points look alike.

    Attributes
    ----------
    revealed : bool
        A trait. While it is false, the optimum and every score are hidden.
    solution : Solution or None
        A read-only trait, which is None without both a rule and a map.
    fixed_points : FixedPoints or None
        A read-only trait, which needs only a map.
    map_chart : Chart
        The chart of the map, which takes layers of your own.
    score_chart : Chart
        The chart of the scores, which does too.

    Examples
    --------
    >>> import perfwidgets as pw
    >>> plot = pw.BinaryPlot(pw.rules.Brier())
    >>> plot.f = pw.maps.Affine((0.7, 0.3), slope=0.3)
    >>> plot.solution.report.round(2).tolist()
    [0.85, 0.15]
    """

    def __init__(
        self,
        rule: ScoringRule | None = None,
        f: ResponseMap | None = None,
        report: Sequence[float] | None = (0.5, 0.5),
        outcomes: Sequence[str] | None = None,
        *,
        stability: bool = True,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(2, outcomes, "wide", "pair", **options)
        self.map_chart = Chart("", "", "What the report does", x_range=(0, 1), y_range=(0, 1))
        self.score_chart = Chart("", "expected score", "What the report earns", x_range=(0, 1))
        self.score_chart.y.margin = 0.09  # the optimum's tall diamond is always at the top
        self._scores, self._stability = np.empty(0), stability
        for chart in (self.map_chart, self.score_chart) if report is not None else ():
            chart.on_click(lambda x, y: self.place_report(binary(x)))
            chart.on_drag("report", lambda x, y: self.place_report(binary(x[0])))
        self.arrange(box([self.map_chart, self.score_chart], "row", "views"), self.message)
        self.start(PlotState(rule, f, cast(Any, report)))

    def charts(self) -> list[Canvas]:
        return [self.map_chart, self.score_chart]

    def _score(self, p: Array) -> Array:
        if self.rule is None or self.f is None:
            return np.full(len(p), np.nan)
        return self.rule.raw_expected_score(p, self.f.raw_belief(p))

    def draw_world(self) -> None:
        left, right, f = self.map_chart, self.score_chart, self.f
        named = self.outcomes != text.outcome_names(None, 2)
        name = f" ({self.outcomes[0]})" if named else ""
        left.x.label = right.x.label = f"report p₁{name}"
        left.y.label = f"belief f₁(p){name}"
        optima = self.solution.optima if self.solution else np.empty((0, 2))
        x = curve_points(f, optima[:, 0] if self.revealed else np.empty(0))
        self._scores = self._score(binary(x))
        none = np.empty(0), np.empty(0)
        left.line("honest: f(p) = p", [0, 1], [0, 1], theme.GREY, "dashed", width=1.2)
        left.line("map f", *(break_at_jumps(x, f(binary(x))[:, 0], f) if f else none))
        curve = break_at_jumps(x, self._scores, f) if f else none
        right.line("S(p, f(p))", *curve, theme.INK, label="every report", answer=True)
        left.points(
            "optimum", optima[:, 0], f(optima)[:, 0] if f else [], theme.OPTIMUM, answer=True
        )
        right.points("optimum", optima[:, 0], self._score(optima), theme.OPTIMUM, answer=True)
        self._draw_fixed_points()

    def _draw_fixed_points(self) -> None:
        left, right, found = self.map_chart, self.score_chart, self.fixed_points
        spans = [entry.corners[:, 0] for entry in found or () if len(entry.corners) > 1]
        span = broken(np.reshape(spans, (-1, 2)))
        left.line("fixed points", span, span, theme.GREEN, width=5, opacity=0.7)
        groups = split_by_stability(found) if found is not None else [("", np.empty((0, 2)))] * 2
        if not self._stability:
            groups = [("fixed point", np.vstack([p for _, p in groups])), ("", np.empty((0, 2)))]
        for (label, p), look in zip(groups, (theme.STABLE, theme.UNSTABLE), strict=True):
            left.points(look.marker, p[:, 0], p[:, 0], look, label=label)
            right.points(look.marker, p[:, 0], self._score(p), look, label=label, answer=True)
        left.say(wording.honest(found) if self._stability else "")

    def _score_range(self, marked: Array) -> Range:
        """Return limits that cut off a plunge to −∞, but keep the marked scores in view."""
        if self.rule is None or self.f is None:
            return None, None
        shown = self._scores[np.isfinite(self._scores)]
        if 0 < len(shown) < len(self._scores):
            shown = shown[shown >= np.quantile(shown, 0.06)]
        shown = np.concatenate([shown, marked[np.isfinite(marked)]])
        return (float(shown.min()), float(shown.max())) if len(shown) else (None, None)

    def draw_report(self) -> None:
        left, right = self.map_chart, self.score_chart
        p = np.reshape(self.report or (), (-1, 2))
        x, score = p[:, 0], self._score(p)
        q = self.f(p)[:, 0] if self.f else np.full(len(p), np.nan)
        left.line("_gap", np.repeat(x, 2), np.concatenate([x, q]), theme.RED, "dotted")
        left.points("belief", x, q, theme.BELIEF)
        left.move("report", x, x)
        right.y.limits = low, _ = self._score_range(score)
        right.move("report", x, score if low is None else np.maximum(score, low), answer=True)
        right.say(*self.in_words())
