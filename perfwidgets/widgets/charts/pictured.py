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
    """A component made of charts and lines of text."""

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
        """Save what is on screen as .pdf, .svg or .png; no browser is needed.

        `size` is (width, height) in inches, or a ratio such as "16:9". `notes=False` leaves out
        the lines of text below the plots. An answer that is still hidden stays hidden.
        """
        from . import export

        self.settle()
        with LOCK:
            export.save(self.charts(), self.notes() if notes else [], path, size, dpi)

    def to_matplotlib(
        self, ax: Any = None, *, legend: bool = True, colorbar: bool = True
    ) -> "Figure":
        """Draw on your own axes, in your own style, and return their figure.

        `ax` is one axes for each chart, or one subplot to split among them; None makes a figure.
        For a legend and a bar that several plots share, turn these off and use
        `ax.get_legend_handles_labels()` and `ax.images[0]`.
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
