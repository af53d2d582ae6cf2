"""Components that save as a figure, and leave a picture for readers without a kernel."""

from html import escape
from os import PathLike
from typing import TYPE_CHECKING, Any

from ...answers.place import in_voila
from ..base import maths, text
from ..base.component import Component
from ..base.state import LOCK
from .canvas import Canvas

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Pictured(Component):
    """What every plot, readout and panel can do: become a file, or part of your own figure."""

    def charts(self) -> list[Canvas]:
        """Return the charts that a saved figure shows."""
        return []

    def notes(self) -> list[str]:
        """Return the lines of text that a saved figure shows below its charts."""
        return []

    def settle(self) -> None:
        """Finish any work that is about to change the picture."""

    def describe(self) -> str:
        charts = (chart.describe() for chart in self.charts())
        return text.sentences(self.description, *charts, *self.notes())

    def as_html(self) -> str:
        """Each chart is a picture of its own, and the notes are text, so a phone can show them."""
        from . import export  # matplotlib is slow to load

        self.settle()
        with LOCK:
            pictures = "".join(
                f'<img src="data:image/png;base64,{export.small_picture(chart)}" '
                f'alt="{escape(maths.plain(chart.describe()))}" width="400" '
                'style="max-width:100%;vertical-align:top">'
                for chart in self.charts()
            )
            return f"<div>{pictures}</div>" + "".join(map(text.paragraph, self.notes()))

    def save(
        self,
        path: str | PathLike[str],
        size: tuple[float, float] | str | None = None,
        dpi: float = 200,
        notes: bool = True,
    ) -> None:
        """Save what is on screen as a figure; no browser is needed.

        Any matplotlib style in force is ignored, and an answer that is still hidden stays hidden.
        It warns if the words cannot fit the size, or if no installed font has one of their letters.

        Parameters
        ----------
        path : path
            It ends in .pdf, .svg or .png. An existing file is replaced, whole or not at all.
        size : (float, float) or str
            The width and height in inches, each from 2 to 50; or a ratio such as "16:9", which is
            10 inches wide. The default suits the charts.
        dpi : float
            Pixels to the inch, from 20 to 1200. In a PDF or an SVG, lines and text stay vectors.
        notes : bool
            False leaves out the lines of text below a panel's plots. They are cut short if they
            would fill about half of `size`.
        """
        from . import export

        self.settle()
        with LOCK:
            export.save(self.charts(), self.notes() if notes else [], path, size, dpi)

    def to_matplotlib(
        self, ax: Any = None, *, legend: bool = True, colorbar: bool = True
    ) -> "Figure":
        """Draw the charts on your own axes, in your own style. A panel's text is left out.

        Parameters
        ----------
        ax : Axes or sequence of Axes
            One for each chart, or one subplot to split among them. None makes a pyplot figure.
        legend : bool
            False leaves out the legend. For one that several plots share, use
            `ax.get_legend_handles_labels()`.
        colorbar : bool
            False leaves out the colour bars. For one of your own, a heat map's scale is
            `ax.images[0]`, and that of coloured points is `ax.collections[0]`.

        Returns
        -------
        matplotlib.figure.Figure
            The whole figure that holds the axes.
        """
        from . import embedding

        self.settle()
        with LOCK:
            return embedding.to_matplotlib(self.charts(), ax, legend, colorbar)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self.settle()
        with LOCK:
            bundle = super()._repr_mimebundle_(**kwargs)
            if not self.charts() or in_voila():  # a Voilà page is never saved
                return bundle
            from . import export

            bundle["image/png"] = export.picture(self.charts(), self.notes())
            return bundle, {"image/png": {"alt": bundle["text/plain"]}}
