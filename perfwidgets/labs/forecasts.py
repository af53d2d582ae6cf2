"""The learner's own forecast file."""

from base64 import b64encode
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as w
import numpy as np

from ..solver import experts, rules
from ..solver.experts.table import read_bytes
from ..solver.rules import ScoringRule
from ..solver.simplex import Progress
from ..widgets import controls, theme
from ..widgets.chart import Chart
from ..widgets.component import Input
from ..widgets.lab import Lab
from ..widgets.readout import Readout
from ..widgets.text import block, number
from .majority import draw_weights, weights_chart
from .parts import picker, thin

_BOXES = {
    "outcome": ("Outcome column", "outcome, won, …"),
    "forecasters": ("Only these forecasters", "all, or: name; name"),
    "event": ("Event column", "long table only"),
    "forecaster": ("Forecaster column", "long table only"),
    "probability": ("Probability column", "long table only"),
}


@dataclass(frozen=True)
class Upload:
    """A file's name and content, and what was typed in each of the boxes."""

    name: str
    content: bytes = field(repr=False)
    typed: tuple[str, ...] = ("",) * len(_BOXES)


class FileInput(Input):
    """An upload button, with folded boxes that name the file's columns."""

    def __init__(self, first: Upload) -> None:
        super().__init__()
        self.button, self.status = (
            w.FileUpload(description="Upload a CSV", accept=".csv,.tsv,.txt"),
            w.HTML(),
        )
        self.boxes = [controls.text_box(*words) for words in _BOXES.values()]
        self.button.observe(self._uploaded, "value")
        for part in self.boxes:
            self.watch(part, lambda _: Upload(self.value.name, self.value.content, self._typed()))
        folded = w.Accordion([w.VBox(self.boxes)], titles=["Name the columns"])
        self.arrange(self.button, self.status, folded, self.message)
        self.value = first

    def _typed(self) -> tuple[str, ...]:
        return tuple(part.value.strip() for part in self.boxes)

    def _uploaded(self, change: Any) -> None:
        for file in change.new:
            self.propose(partial(Upload, file["name"], bytes(file["content"]), self._typed()))

    def show(self) -> None:
        self.status.value = block("note", f"File: {self.value.name}")
        for part, typed in zip(self.boxes, self.value.typed, strict=True):
            part.value = typed


class Leaderboard(Readout):
    """A table with a link that saves it as CSV."""

    def __init__(self) -> None:
        super().__init__("Leaderboard", wide=True)
        self.link = w.HTML()
        self.children = [*self.children, self.link]

    def offer(self, csv: str) -> None:
        """Set what the link saves. The byte-order mark tells Excel that it is UTF-8."""
        data = b64encode(csv.encode("utf-8-sig")).decode()
        self.link.value = (
            f'<a download="leaderboard.csv" href="data:text/csv;base64,{data}">Save as CSV</a>'
        )


def your_forecasts(path: str | PathLike[str] | None = None, **columns: str) -> Lab:
    """Upload forecasts; see a leaderboard, the weights over time and the aggregate.

    The panel starts on the file at `path`, with its `columns` named as for `read_forecasts`.
    """
    if unknown := columns.keys() - _BOXES.keys():
        raise ValueError(f"{min(unknown)!r} is not one of {tuple(_BOXES)}.")
    name = "simulated rain forecasts" if path is None else Path(path).name
    typed = tuple(columns.get(key, "") for key in _BOXES)
    first = Upload(name, read_bytes(path or experts.simulated_file()), typed)
    last: dict[Any, experts.Forecasts] = {}

    def read(file: Upload, missing: str, progress: Progress) -> experts.Forecasts:
        if (file, missing) not in last:
            options: dict[str, Any] = {
                k: typed or None for k, typed in zip(_BOXES, file.typed, strict=True)
            }
            if picked := options["forecasters"]:
                options["forecasters"] = picked.strip(";, ").split(";" if ";" in picked else ",")
            data = experts.read_forecasts(
                file.content, **options, missing=missing, progress=progress
            )
            last.clear()
            last[file, missing] = data
        return last[file, missing]

    def compute(
        file: Upload, missing: str, rule: ScoringRule, eta: float, progress: Progress
    ) -> Any:
        data, weigher = (
            read(file, missing, progress),
            rule if rule.bounded(2) else rules.Spherical(),
        )
        run = experts.weighted_majority(
            data.reports, data.outcomes, weigher, eta, progress=progress
        )
        return data, run, experts.leaderboard(data, rule, eta)

    def draw_shares(chart: Chart, result: Any, rule: ScoringRule) -> None:
        draw_weights(chart, result[1], result[0].forecasters)
        chart.say(
            "" if rule.bounded(2) else f"{rule.name} is unbounded, so these weights use Spherical."
        )

    def draw_aggregate(chart: Chart, result: Any) -> None:
        run = result[1]
        t = thin(len(run.losses), 600)
        for outcome, name, look in [
            (1, "happened", theme.Look(size=20, stroke=None)),
            (0, "did not", theme.Look(theme.RED, "cross", 24, None)),
        ]:
            shown = t[run.outcomes[t] == outcome]
            chart.points(name, shown + 1, run.aggregate[shown], look)
        chart.line("_half", [0, len(run.losses)], [0.5, 0.5], theme.GREY, "dashed", width=1)
        some = f" {len(t)} evenly spaced events are drawn." * (len(t) < len(run.losses))
        lost = number(np.abs(run.aggregate - run.outcomes).sum(), 2)
        chart.say(
            f"The vote is wrong on {run.mistakes:,.0f} of {len(run.losses):,} events. The mean's "
            f"absolute loss is {lost}.{some}"
        )

    def tell(board: Leaderboard, result: Any, file: Upload) -> None:
        data, _, table = result
        header = [name.replace("_", " ").capitalize() for name in table.columns]
        notes = [
            f"From {file.name}.",
            *data.notes,
            *["The top 100 are shown."] * (len(table) > 100),
        ]
        board.table(header, table.head(100).itertuples(index=False), " ".join(notes))
        board.offer(experts.to_csv(table))

    gaps = {"refuse the file": "refuse", "skip the event": "skip", "read it as half": "half"}
    return Lab(
        {
            "file": FileInput(first),
            "rule": picker(),
            "eta": controls.slider("η", 0.1, 0.01, 0.5),
            "missing": controls.choice("If one is missing", gaps),
        },
        compute,
        [
            (Leaderboard(), tell),
            (weights_chart(), draw_shares),
            (
                Chart("round", "weighted mean forecast", "The aggregate", y_range=(0, 1)),
                draw_aggregate,
            ),
        ],
        "Who tops the leaderboard? Is it the forecaster with the least absolute loss?",
    )
