"""Which of several fixed points a rule pays most for."""

from ... import constructions, maps
from ...constructions import Ranking
from ...core.inputs import as_outcome_count
from ...core.rounding import resolved
from ...core.simplex import binary
from ...maps import ResponseMap
from ...rules import ScoringRule
from ...widgets.base import theme
from ...widgets.base.text import chances, number, vector
from ...widgets.charts.chart import Chart
from ...widgets.charts.readout import Readout
from ...widgets.inputs import controls
from ...widgets.inputs.map_editor import MapEditor
from ...widgets.lab import Lab
from ...widgets.plots import ternary
from ...widgets.plots.simplex_plot import SimplexPlot
from ..parts.charts import YOURS, X, draw_map, map_chart, unit_chart
from ..parts.guesses import PRAISE
from ..parts.inputs import picker
from ..parts.triangles import shade_height
from ..parts.worlds import BRIER, CANDIDATES

_STANDARDS = maps.PiecewiseLinear((0, 0.3, 0.45, 0.6, 1), (0.2, 0.2, 0.45, 0.7, 0.7))


def choose_a_fixed_point(n: int = 2, guess: bool = False) -> Lab[Ranking]:
    """Rank the fixed points of a map by what they pay.

    Parameters
    ----------
    n : int
        The number of outcomes, 2 or 3.
    guess : bool
        If true, ask instead which of three fixed points Brier pays most for. `n` is then ignored.
    """
    if guess:
        return _guess_the_best()
    n = as_outcome_count(n, most=3)
    return _rank_on_a_line() if n == 2 else _rank_in_the_triangle()


def _guess_the_best() -> Lab[Ranking]:
    def draw(chart: Chart, ranking: Ranking, choice: float) -> None:
        _draw_map(chart, ranking, _STANDARDS)
        chart.points("your choice", choice, choice, YOURS)

    replies = {
        0.2: f"{PRAISE} It is the furthest from ½.",
        0.45: "That one is paid least. Its outcome is nearly a coin toss.",
        0.7: "That beats the middle one, but the rule has no taste for success as such.",
    }
    return Lab(
        {"choice": controls.choice("Your choice", {"0.2": 0.2, "0.45": 0.45, "0.7": 0.7}, 0.45)},
        lambda: constructions.rank_fixed_points(BRIER, _STANDARDS),
        [(_map_chart(), draw), (_pay_chart(), _draw_pay)],
        "Three forecasts come true. Which one does the Brier rule pay most for?",
        guess=True,
        reply=lambda ranking, choice: replies[choice],
        explanation=(
            "You report 0.2, and the standard will probably fail. A report that comes true has no "
            "lie to pay for, so it earns G. Brier's G is higher the further the chance is from ½. "
            "You wished the standard no harm: failure was merely the easier outcome to predict."
        ),
        name="choose_a_fixed_point",
    )


def _rank_on_a_line() -> Lab[Ranking]:
    return Lab(
        {"rule": picker(), "f": MapEditor(_STANDARDS, families=["Curve"])},
        constructions.rank_fixed_points,
        [(_map_chart(), _draw_map), (_pay_chart(), _draw_pay)],
        "Can you make the middle point pay more than one of the outer two? More than both?",
        sentence=_say_best,
    )


def _rank_in_the_triangle() -> Lab[Ranking]:
    def draw(plot: SimplexPlot, ranking: Ranking, rule: ScoringRule) -> None:
        hull = ternary.ring(ranking.points[ranking.extreme])
        shade_height(plot, rule)
        plot.path("hull of the fixed points", hull, theme.GREEN, style="dashed", label="the band")
        plot.points("fixed point", ranking.points[~ranking.best], theme.FIXED)
        plot.points("best-paid fixed point", ranking.points[ranking.best], theme.OPTIMUM)

    def tell(readout: Readout, r: Ranking) -> None:
        rows = zip((vector(p, 3) for p in r.points[:12]), r.scores, r.extreme, strict=False)
        readout.table(["Fixed point", "Pays", "Extreme"], rows)

    editor = MapEditor(maps.Bandwagon((0.1, 0, -0.1), 3.5), CANDIDATES, families=["Bandwagon"])
    return Lab(
        {"rule": picker(n=3), "f": editor},
        constructions.rank_fixed_points,
        [(SimplexPlot(outcomes=CANDIDATES), draw), (Readout(), tell)],
        "Change the biases. Which corner of the band pays most?",
        sentence=_say_best,
    )


def _say_best(ranking: Ranking) -> str:
    tied, best = int(ranking.best.sum()), chances(ranking.points[0], 3)
    if len(ranking.points) == 1:
        return f"Only the report {best} comes true, so there is nothing to choose."
    if ranking.best.all():
        return "All the reports that come true tie: this rule pays the same for each."
    if tied > 1:
        return f"Of the reports that come true, {tied} tie for the best pay."
    return f"Of the reports that come true, {best} is paid most."


def _map_chart() -> Chart:
    return map_chart("Where reports come true")


def _pay_chart() -> Chart:
    return unit_chart("report p₁", "expected score", "What an honest report pays")


def _draw_map(chart: Chart, ranking: Ranking, f: ResponseMap) -> None:
    draw_map(chart, f)
    chart.points("fixed point", ranking.points[:, 0], ranking.points[:, 0], theme.FIXED)


def _draw_pay(chart: Chart, ranking: Ranking, rule: ScoringRule = BRIER) -> None:
    x, pay, ends, best = (
        resolved(ranking.points[:, 0]),
        ranking.scores,
        ranking.extreme,
        ranking.best,
    )
    chart.line("G", X, rule.potential(binary(X)), theme.INK, answer=True)
    chart.line("chord", x[ends], pay[ends], theme.GREY, "dashed", answer=True)
    chart.points("fixed point", x[~best], pay[~best], theme.FIXED, answer=True)
    chart.points("best-paid fixed point", x[best], pay[best], theme.OPTIMUM, answer=True)
    paid = "; ".join(f"{number(p)} pays {number(g)}" for p, g in zip(x, pay, strict=True))
    chart.say("", f"{paid}.")
