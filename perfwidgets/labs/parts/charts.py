"""Charts, and ways of drawing on them, that many panels use."""

from collections.abc import Sequence

import numpy as np

from ...core.simplex import Array, Indices
from ...experts import Run
from ...widgets.base import theme
from ...widgets.charts.axis import Range
from ...widgets.charts.chart import Chart
from ...widgets.inputs.sliders import Slider

X = np.linspace(0, 1, 201)
YOURS = theme.REPORT


def unit_chart(
    x_label: str, y_label: str, title: str = "", y_range: Range = (None, None), wide: bool = False
) -> Chart:
    """Return a chart whose x runs from 0 to 1."""
    return Chart(x_label, y_label, title, x_range=(0, 1), y_range=y_range, wide=wide)


def level(
    chart: Chart,
    name: str,
    x: Sequence[float] | Array,
    y: float,
    color: str = theme.GREY,
    answer: bool = False,
) -> None:
    """Draw a dashed horizontal reference line across the range of x."""
    chart.line(name, [x[0], x[-1]], [y, y], color, "dashed", answer=answer)


def thin(length: int, most: int = 400, log: bool = False) -> Indices:
    """Return at most `most` indices into a long series, with the first and the last."""
    spaced = np.geomspace(1, length, most) - 1 if log else np.linspace(0, length - 1, most)
    return np.unique(spaced.round().astype(np.intp))


def follow_pointer(chart: Chart, name: str, slider: Slider) -> None:
    """Let a click, or a drag of the layer `name`, set a slider to the x pointed at."""

    def put(x: float) -> None:
        slider.value = round(round(x / slider.step) * slider.step, 12)

    chart.on_click(lambda x, y: put(x))
    chart.on_drag(name, lambda x, y: put(float(x[0])))


def weights_chart(height: str = "normal") -> Chart:
    """Return an empty chart for `draw_weights`."""
    return Chart(
        "round", "share of the weight", "The experts' weights", y_range=(0, None), height=height
    )


def draw_weights(chart: Chart, run: Run, names: Sequence[str], upto: int | None = None) -> None:
    """Draw the shares of weight. Of many experts, the six who end heaviest are named."""
    rounds, n = run.reports.shape
    t = thin((rounds if upto is None else upto) + 1, 300)
    order = np.arange(n) if n <= 6 else np.argsort(-run.log_weights[-1])[:20]
    chart.x.limits = (0, rounds)
    chart.y.limits = (0, min(1.15 * run.weights[thin(rounds + 1)].max(), 1))
    chart.lines("weights", t, run.weights[t][:, order].T, [names[i] for i in order[:6]])
