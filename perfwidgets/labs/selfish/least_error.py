"""A guess on who wins a league table by total error."""

import numpy as np
import pandas as pd

from ... import experts, rules
from ...widgets.base import theme
from ...widgets.base.text import number
from ...widgets.charts.chart import Chart
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ..parts.guesses import PRAISE


def least_error() -> Lab[pd.DataFrame]:
    """Guess which of the simulated forecasters has the least total error."""
    data = experts.read_forecasts(experts.simulated_file())
    names, board = list(data.forecasters), experts.leaderboard(data, rules.Brier())
    board = board.set_index("forecaster").loc[names]
    errors, rows = board["absolute_loss"], -np.arange(len(names), dtype=float)
    places = dict(
        zip(rows.tolist(), (name.replace("Always half", "Half") for name in names), strict=True)
    )

    def draw_reports(chart: Chart, board: pd.DataFrame) -> None:
        chart.y.names, dot = places, theme.Look(size=20, stroke=None, opacity=0.3)
        chart.points("one day", data.reports.ravel(), np.tile(rows, len(data.reports)), dot)

    def draw_errors(chart: Chart, board: pd.DataFrame, name: str) -> None:
        chart.y.names = places
        chart.points("_errors", errors, rows, answer=True)
        chart.points("your guess", errors[name], rows[names.index(name)], theme.REPORT, answer=True)

    def reply(board: pd.DataFrame, name: str) -> str:
        if name == errors.idxmin():
            return f"{PRAISE} Overconfidence pays by this measure."
        return (
            f"{name} has a total error of {number(errors[name], 1)}. Someone less modest has less."
        )

    said = Chart("reported chance of rain", "", "What they said", x_range=(0, 1), y_range=(-4, 0))
    erred = Chart("total error", "", "How far off they were", x_range=(30, 70), y_range=(-4, 0))
    return Lab(
        {"name": controls.choice("Your guess", names)},
        lambda: board,
        [(said, draw_reports), (erred, draw_errors)],
        "Who has the least total error over the 120 days?",
        guess=True,
        reply=reply,
        explanation=(
            f"{errors.idxmin()}, with {number(errors.min(), 1)}. Yet "
            f"{board['mean_score'].idxmax()} has the best Brier score. Total error is the "
            "standard update's loss, which is not proper: if your forecasts lean the right way, "
            "pushing them towards 0 or 1 lowers it on average. A league table by total error "
            "rewards bluster."
        ),
        name="least_error",
    )
