"""Saved figures and stored pictures: charts and notes, at a size and in a style of our own."""

import logging
import warnings
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib as mpl
import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...core.errors import InputError
from ...core.files import write_whole
from ...core.inputs import as_number
from ...core.simplex import Array
from ...core.typed_numbers import read_number
from .adapter import BASE_SIZE, Pen
from .canvas import Canvas
from .layout import draw_charts, grid, natural_size, settle

Size = tuple[float, float] | str | None
_SETTINGS: dict[Any, Any] = {
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "text.color": "#222222",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#77777f",
    "axes.grid": True,
    "grid.color": "#e6e6ea",
    "grid.linewidth": 0.7,
}
_SCALES = 0.7, 1.7
"""Words keep within these multiples of their usual size. The smallest is 6.5 points."""


class Drawing(NamedTuple):
    """A file's content, the letters that no installed font has, and whether its words overflow."""

    content: bytes
    missing: str
    crushed: bool


def _inches(size: Size, natural: tuple[float, float]) -> tuple[float, float]:
    if size is None:
        return natural
    parts = [read_number(part) for part in size.split(":")] if isinstance(size, str) else size
    if np.shape(parts) != (2,):
        raise InputError(f'size is (width, height) in inches or a ratio like "16:9", not {size!r}.')
    if isinstance(size, str):
        parts = (10, 10 * parts[1] / as_number(parts[0], "A ratio", 0, strict=True))
    return as_number(parts[0], "The width", 2, 50), as_number(parts[1], "The height", 2, 50)


def _figure(
    charts: Sequence[Canvas],
    notes: Sequence[str],
    size: Size,
    pen: Pen,
    measured: Sequence[Array] = (),
) -> tuple[Figure, list[Axes]]:
    width, height = _inches(size, natural_size(charts))
    style = pen.text("".join(notes), np.inf, 0.85)[1]
    wrapped = [pen.text(note, 0.97 * 72 * width, 0.85)[0] for note in notes]
    lines, pitch = "\n".join(wrapped).splitlines(), 0.19 * pen.scale
    most = max(int(height * (0.45 if charts else 0.9) / pitch), 1)
    if size is not None and len(lines) > most:
        lines[most - 1 :] = ["…"]
    footer = pitch * len(lines) + 0.12 if lines else 0
    height += footer if size is None else 0
    figure = Figure((width, max(height, 0.5)), layout="constrained", facecolor="white")
    ratios = [max(height - footer, 0.01), max(footer, 0.01)]
    top, bottom = figure.subfigures(2, 1, squeeze=False, height_ratios=ratios).ravel()
    drawn = draw_charts(top, charts, pen, measured=measured) if charts else []
    bottom.text(0.015, 0.5, "\n".join(lines), va="center", color="#44444c", **style)
    return figure, drawn


@contextmanager
def _hushed() -> Iterator[list[warnings.WarningMessage]]:
    """Collect matplotlib's remarks on each missing letter and weight, and on a tight fit."""
    logger = logging.getLogger("matplotlib")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(record=True) as remarks:
            warnings.simplefilter("always", UserWarning)
            yield remarks
    finally:
        logger.setLevel(level)


def render(
    charts: Sequence[Canvas],
    notes: Sequence[str],
    kind: str,
    size: Size,
    dpi: float,
    scale: float = 0,
) -> Drawing:
    """Return the charts above the notes, as a file of the given kind, whatever style is in force.

    Words and marks grow with the size, unless they are given a `scale`.
    """
    fit = grid(charts, *_inches(size, natural_size(charts)))[0]
    pen = Pen(BASE_SIZE * (scale or float(np.clip(fit, *_SCALES))))
    with (
        matplotlib.style.context(["default", _SETTINGS, {"font.size": pen.size}]),
        _hushed() as remarks,
    ):
        figure, drawn = _figure(charts, notes, size, pen)
        for _ in range(2 if size and not scale else 0):  # wrapped words take room from the axes
            settle(figure, 2)
            measured = [np.array(axes.bbox.size) / figure.dpi * 72 for axes in drawn]
            figure, drawn = _figure(charts, notes, size, pen, measured)
        settle(figure, 3 if size else 0)
        if not all(path.lower().endswith(".ttf") for path in pen.lettering.borrowed.values()):
            mpl.rcParams["pdf.fonttype"] = 3  # type 42 is for TrueType outlines
        remarks.clear()
        figure.savefig(stream := BytesIO(), format=kind, dpi=dpi)
    crushed = any("constrained_layout" in str(remark.message) for remark in remarks)
    return Drawing(stream.getvalue(), "".join(pen.lettering.missing), crushed)


def picture(charts: Sequence[Canvas], notes: Sequence[str]) -> str:
    """Return a screen-sized PNG in base 64."""
    return b64encode(render(charts, notes, "png", None, 88).content).decode()


def small_picture(chart: Canvas) -> str:
    """Return one chart as a PNG in base 64, with words that can be read at a phone's width."""
    rows = -(-len(chart.entries()) // 2)
    height = (3.1 if chart.figure.axes else 3.6) + 0.2 * rows
    return b64encode(render([chart], [], "png", (4.2, height), 170, scale=1).content).decode()


def save(
    charts: Sequence[Canvas],
    notes: Sequence[str],
    path: str | PathLike[str],
    size: Size,
    dpi: float,
) -> None:
    """Write the figure; an old file stays as it is unless that succeeds."""
    target = Path(path).expanduser()
    kind = target.suffix.lower().lstrip(".")
    if kind not in ("pdf", "svg", "png"):
        raise InputError(f"The name {target.name!r} must end in .pdf, .svg or .png.")
    if not charts and not notes:
        raise InputError("There is nothing to save yet.")
    content, missing, crushed = render(charts, notes, kind, size, as_number(dpi, "dpi", 20, 1200))
    write_whole(target, content)
    if crushed:
        warnings.warn(f"The words do not fit in {target.name}. Give a larger size.", stacklevel=3)
    if missing:
        cure = "Install one, such as the Noto font for that script, and restart Python."
        warnings.warn(f"No installed font has {missing[:20]!r}. {cure}", stacklevel=3)
