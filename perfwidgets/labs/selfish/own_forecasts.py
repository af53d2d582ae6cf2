"""A leaderboard and a weighted vote on the learner's own forecasts."""

from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from ... import experts, rules
from ...core.errors import InputError
from ...core.progress import Progress
from ...experts import Run
from ...forecasts import Forecasts
from ...forecasts.table import read_bytes
from ...rules import ScoringRule
from ...widgets.base import theme
from ...widgets.base.text import number, sentences
from ...widgets.charts.chart import Chart
from ...widgets.charts.readout import Readout
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ..parts.charts import draw_weights, thin, weights_chart
from ..parts.inputs import picker
from .uploads import BOXES, FileInput, Upload


class Tournament(NamedTuple):
    """A file's forecasts, weighted majority on them, and the leaderboard."""

    data: Forecasts
    run: Run
    board: pd.DataFrame


def your_forecasts(path: str | PathLike[str] | None = None, **columns: str) -> Lab[Tournament]:
    """Upload forecasts; see a leaderboard, the weights over time and the aggregate.

    The panel starts on the file at `path`, with its `columns` named as for `read_forecasts`.
    """
    if unknown := columns.keys() - BOXES.keys():
        raise InputError(f"{min(unknown)!r} is not one of {tuple(BOXES)}.")
    name = "simulated rain forecasts" if path is None else Path(path).name
    typed = tuple(columns.get(key, "") for key in BOXES)
    first = Upload(name, read_bytes(path or experts.simulated_file()), typed)
    last: dict[tuple[Upload, str], Forecasts] = {}

    def compute(
        file: Upload, missing: str, rule: ScoringRule, eta: float, progress: Progress
    ) -> Tournament:
        data = last.get((file, missing)) or file.read(missing, progress)
        last.clear()
        last[file, missing] = data
        weigher = rule if rule.bounded(2) else rules.Spherical()
        run = experts.weighted_majority(
            data.reports, data.outcomes, weigher, eta, progress=progress
        )
        return Tournament(data, run, experts.leaderboard(data, rule, eta))

    gaps = {"refuse the file": "refuse", "skip the event": "skip", "read it as half": "half"}
    aggregate = Chart("round", "mean forecast", "The aggregate", y_range=(0, 1), height="medium")
    return Lab(
        {
            "file": FileInput(first),
            "rule": picker(),
            "eta": controls.slider("η", 0.1, 0.01, 0.5),
            "missing": controls.choice("Missing forecast", gaps),
        },
        compute,
        [
            (Readout(wide=True), _tell),
            (weights_chart("medium"), _draw_shares),
            (aggregate, _draw_aggregate),
        ],
        "Who tops the leaderboard? Is it the forecaster with the least absolute loss?",
        sentence=_say,
    )


def _say(result: Tournament, rule: ScoringRule) -> str:
    events = number(len(result.run.losses))
    return f"The table ranks the forecasters by their mean {rule.name} score on {events} events."


def _draw_shares(chart: Chart, result: Tournament, rule: ScoringRule) -> None:
    draw_weights(chart, result.run, result.data.forecasters)
    chart.say(
        "" if rule.bounded(2) else f"{rule.name} is unbounded, so these weights use Spherical."
    )


def _draw_aggregate(chart: Chart, result: Tournament) -> None:
    run, events = result.run, len(result.run.losses)
    t = thin(events, 600)
    for outcome, name, look in [
        (1, "happened", theme.Look(size=20, stroke=None)),
        (0, "did not", theme.Look(theme.RED, "cross", 24, None)),
    ]:
        shown = t[run.outcomes[t] == outcome]
        chart.points(name, shown + 1, run.aggregate[shown], look)
    chart.line("_half", [0, events], [0.5, 0.5], theme.GREY, "dashed", width=1)
    chart.say(
        sentences(
            f"The vote is wrong on {run.mistakes:,.0f} of {events:,} events.",
            f"The mean's absolute loss is {number(run.mean_loss, 2)}.",
            f"{len(t)} evenly spaced events are drawn." if len(t) < events else "",
        )
    )


def _tell(readout: Readout, result: Tournament, file: Upload) -> None:
    board = result.board
    cut = "The top 100 are shown." if len(board) > 100 else ""
    readout.table(
        [name.replace("_", " ").capitalize() for name in board.columns],
        board.head(100).itertuples(index=False),
        sentences(f"From {file.name}.", *result.data.notes, cut),
        download=("leaderboard.csv", experts.to_csv(board)),
    )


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
            return "Well guessed. Overconfidence pays by this measure."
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
