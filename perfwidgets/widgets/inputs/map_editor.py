"""A control for choosing and shaping the map f."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np

from ... import maps
from ...core.inputs import as_outcome_count
from ...core.simplex import binary
from ...maps import ResponseMap
from ...maps.base import as_map
from ...maps.typed import FormulaMap
from ..base import text
from ..base.component import Options, set_visible
from ..base.input import Entry
from .formula_form import FormulaForm
from .map_forms import AffineForm, BandwagonForm, CurveForm, MatrixForm
from .picker import Family, Picker, chosen_families, first_member


def default_affine(n: int) -> maps.Affine:
    """Return the map that an editor starts with."""
    falling = np.arange(n, 0, -1.0)
    point = {2: (0.7, 0.3), 3: (0.5, 0.3, 0.2)}.get(n, tuple(falling / falling.sum()))
    return maps.Affine(point, 0.3)


def _curve_along(n: int, current: ResponseMap) -> ResponseMap:
    x = np.linspace(0, 1, 6).round(1)
    return maps.PiecewiseLinear(x.tolist(), current(binary(x))[:, 0].round(2).tolist())


def _first_formula(n: int, current: ResponseMap) -> ResponseMap:
    shifted = ", ".join(f"(p{i + 1} + p{(i + 1) % n + 1})/2" for i in range(n))
    return ResponseMap.from_formula("0.2 + 0.5p" if n == 2 else shifted, n)


MAP_FAMILIES: tuple[Family[ResponseMap], ...] = (
    Family(
        "Affine",
        maps.Affine,
        lambda n, _: default_affine(n),
        lambda editor: AffineForm(editor, lambda: editor.names),
    ),
    Family("Bank run", maps.BankRun, lambda n, _: maps.BankRun(), fits=lambda n: n == 2),
    Family("Curve", maps.PiecewiseLinear, _curve_along, CurveForm, lambda n: n == 2),
    Family(
        "Matrix",
        maps.Linear,
        lambda n, current: maps.Linear(current(np.eye(n)).T.round(12)),
        lambda editor: MatrixForm(editor, lambda: editor.names),
        lambda n: n > 2,
    ),
    Family(
        "Bandwagon",
        maps.Bandwagon,
        lambda n, _: maps.Bandwagon((0.15, 0, *[-0.1] * (n - 2)), 1.5),
        lambda editor: BandwagonForm(editor, lambda: editor.names),
    ),
    Family(
        "Formula",
        FormulaMap,
        _first_formula,
        lambda editor: FormulaForm(editor, "f(p) =", ResponseMap.from_formula),
    ),
)


class MapEditor(Picker[ResponseMap]):
    """A menu of families of maps, and sliders for the chosen one. Every position is a valid map.

    The trait `value` can be set, observed and linked. The number of outcomes is that of the value.

    Parameters
    ----------
    value : ResponseMap
        The map to start on. The default is the first of the menu, with as many outcomes as are
        named, or else two. A map from a family that is not offered adds that family to the menu.
    outcomes : sequence of str
        A name for each outcome. The default is "Outcome 1" and so on.
    families : sequence of str
        Limits the menu to some of "Affine", "Bank run", "Curve", "Matrix", "Bandwagon" and
        "Formula", which keep that order. Bank run and Curve are offered only for two outcomes, and
        Matrix only for more.

    Attributes
    ----------
    problem : str
        A read-only trait: why the entry on screen was refused, or "" if it was not.

    Examples
    --------
    >>> import perfwidgets as pw
    >>> pw.MapEditor(families=["Bank run", "Curve"]).value
    maps.BankRun()
    """

    def __init__(
        self,
        value: ResponseMap | None = None,
        outcomes: Sequence[str] | None = None,
        *,
        families: Sequence[str] | None = None,
        **options: Unpack[Options],
    ) -> None:
        offered = chosen_families(MAP_FAMILIES, families)
        if value is None:
            n = 2 if outcomes is None else as_outcome_count(len(outcomes))
            value = first_member(offered, n, default_affine(n))
        self.outcomes = text.outcome_names(outcomes, as_map(value).n)
        super().__init__("Map f", MAP_FAMILIES, offered, **options)
        self.arrange()
        self.start(Entry(value))

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the present map's outcomes."""
        n = self.count
        return text.outcome_names(self.outcomes if len(self.outcomes) == n else None, n)

    def check(self, value: Any) -> ResponseMap:
        return as_map(value).for_outcomes(self.outcomes)

    def show(self) -> None:
        super().show()
        set_visible(self.menu, len(self.menu.options) > 1 or bool(self.description))
        self.typeset.value = text.typeset(self.value.latex)
