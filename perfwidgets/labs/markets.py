"""Markets with one large trader, and with many small ones."""

from typing import Any

import numpy as np

from ..solver import markets
from ..solver.fixed_points import fixed_points
from ..solver.maps import BankRun, ResponseMap
from ..solver.rules import ScoringRule
from ..solver.simplex import Progress
from ..widgets import controls, theme
from ..widgets.chart import Chart, broken
from ..widgets.lab import Lab
from ..widgets.map_editor import MapEditor
from ..widgets.readout import Readout
from ..widgets.text import number
from .parts import BRIER, YOURS, affine, picker

_CROWD = 20
_WORLD = affine(0.6, 0.5)
_TRADER = theme.Look(theme.PINK, size=70)


def _draw(chart: Chart, result: Any, guessed: float = np.nan) -> None:
    found, fixed = result
    rows = np.array([3.0, 2, 1, 0])
    chart.y.names = dict(zip(rows.tolist(), ("large", "price", "small", "belief"), strict=True))
    places = [(e.reports[0, 0], e.price[0], e.reports[1, 0], e.belief[0]) for e in found]
    x, y = np.reshape(places, (-1, 4)), np.tile(rows, (len(found), 1))
    walls = np.repeat(fixed[:, None], 2, axis=1), np.tile([-0.3, 3.3], (len(fixed), 1))
    chart.line("fixed point", broken(walls[0]), broken(walls[1]), theme.GREEN, "dashed", width=1.2)
    chart.line("an equilibrium", broken(x), broken(y), theme.GREY, answer=True)
    chart.points("report or price", x[:, :3].ravel(), y[:, :3].ravel(), _TRADER, answer=True)
    chart.points("belief f(price)", x[:, 3], y[:, 3], theme.BELIEF, answer=True)
    chart.points("your guess", guessed, 2, YOURS)
    chart.say("", f"Equilibria: {found}")


def _tell(readout: Readout, result: Any) -> None:
    rows = [
        (f"{name}, at price {number(e.price[0], 2)}", e.inaccuracies[i], e.bounds[i].value)
        for e in result[0]
        for i, name in enumerate(("Large", "Small"))
    ]
    note = "A dash: Theorem 11 does not apply." * any(row[-1] is None for row in rows)
    readout.table(["Trader", "Inaccuracy", "Bound"], rows, note)


def market(guess: bool = False, editable: bool = False) -> Lab:
    """Move capital from twenty small traders to one large one; if `editable`, in any world."""

    def compute(
        progress: Progress, share: float = 0.8, rule: ScoringRule = BRIER, f: ResponseMap = _WORLD
    ) -> Any:
        weights = [share, *[(1 - share) / _CROWD] * _CROWD]
        return markets.equilibria(rule, f, weights, progress), fixed_points(f).points[:, 0]

    span = (0 if editable else 0.5, 1)
    chart = Chart("probability of outcome 1", "", x_range=span, height="medium", wide=guess)
    if guess:
        slider = controls.slider("Your guess", 0.6, 0.5, 1)
        question = (
            "One trader holds 80% of the capital, and twenty share the rest. What is the price?"
        )
        return Lab({"guessed": slider}, compute, [(chart, _draw)], question, guess=True)
    inputs: dict[str, Any] = {"share": controls.slider("Large share", 0.3, 0.05, 1, 0.05)}
    question = "As the share grows, who stays accurate: the small traders, or the price?"
    if editable:
        inputs |= {"rule": picker(), "f": MapEditor(BankRun())}
        question = "How much capital does the large trader need to escape the middle equilibrium?"
    return Lab(inputs, compute, [(chart, _draw), (Readout(), _tell)], question)


def many_traders() -> Lab:
    """Split the capital among ever more equal traders."""

    def compute(rule: ScoringRule, slope: float, progress: Progress) -> Any:
        return markets.equal_traders(
            rule, affine(0.6, slope), (1, 2, 5, 10, 30, 100, 300, 1000), progress
        )

    def draw(chart: Chart, table: Any) -> None:
        chart.line("bound L·C/N", table.traders, table.bound, theme.GREY, "dashed")
        chart.points(
            "worst trader",
            table.traders,
            table.inaccuracy.where(table.inaccuracy > 1e-9),
            theme.DOT,
        )
        first, last = (number(x) for x in table.inaccuracy.iloc[[0, -1]])
        chart.say(f"One trader is off by {first}; each of 1,000 traders is off by {last}.")

    return Lab(
        {"slope": controls.slider("Slope L", 0.5, 0.05, 0.95, 0.05), "rule": picker()},
        compute,
        [(Chart("number of traders N", "inaccuracy", log_x=True, log_y=True, wide=True), draw)],
        "What does ten times the traders do to the inaccuracy?",
    )
