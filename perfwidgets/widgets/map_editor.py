"""A control for choosing and shaping the map f."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as w

from ..solver.maps import ResponseMap, as_map
from . import controls, map_forms, text
from .component import Input, set_visible

_OWN = "Your own"
_FORMS = {
    "Affine": map_forms.AffineForm,
    "Bank run": map_forms.Form,
    "Curve": map_forms.CurveForm,
    "Matrix": map_forms.MatrixForm,
    "Bandwagon": map_forms.BandwagonForm,
    "Formula": map_forms.FormulaForm,
    _OWN: map_forms.Form,
}
FAMILIES = tuple(_FORMS)[:-1]
_CLASSES = ("Affine", "BankRun", "PiecewiseLinear", "Linear", "Bandwagon", "FormulaMap")


def _family(f: ResponseMap) -> str:
    ours = type(f).__module__.startswith("perfwidgets.")
    return dict(zip(_CLASSES, FAMILIES, strict=True)).get(type(f).__name__ * ours, _OWN)


class MapEditor(Input):
    """A menu of families of maps, and sliders for the chosen one. Every position is a valid map.

    `families` limits the menu to some of `FAMILIES`. The number of outcomes is that of the value.
    Each family remembers its last map, so looking at another one loses nothing.
    """

    def __init__(
        self,
        value: ResponseMap | None = None,
        outcomes: Sequence[str] | None = None,
        *,
        families: Sequence[str] = FAMILIES,
    ) -> None:
        f = as_map(map_forms.default_affine(2) if value is None else value)
        self.n, self.outcomes = f.n, text.outcome_names(outcomes, f.n)
        if unknown := set(families) - set(FAMILIES):
            raise ValueError(f"{sorted(unknown)} is not among the families {FAMILIES}.")
        super().__init__()
        self._last: dict[tuple[str, int], ResponseMap] = {}
        self.menu = controls.choice("Map f", ["Affine"])
        self.forms = {name: _FORMS[name](self) for name in families}
        self._holder, self.typeset = w.VBox(), w.HTMLMath()
        self.spares = [*self.spares, *self.forms.values()]
        self.watch(self.menu, self._chosen)
        self.arrange(self.menu, self._holder, self.message, self.typeset)
        self.value = f

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the present map's outcomes."""
        return text.outcome_names(self.outcomes if len(self.outcomes) == self.n else None, self.n)

    def check(self, value: Any) -> ResponseMap:
        return as_map(value)

    def _fits(self, family: str) -> bool:
        if (family, self.n) in self._last:
            return True
        unfit = (_OWN, "Matrix") if self.n == 2 else (_OWN, "Bank run", "Curve")
        return family in self.forms and family not in unfit

    def _chosen(self, family: str) -> ResponseMap:
        return self._last.get((family, self.n)) or self.forms[family].first(self.value)

    def show(self) -> None:
        f, family = self.value, _family(self.value)
        self.n, self._last[family, f.n] = f.n, f
        if family not in self.forms:
            self.forms[family] = _FORMS[family](self)
            self.spares = [*self.spares, self.forms[family]]
        options = tuple(filter(self._fits, _FORMS))
        if options != self.menu.options:
            self.menu.options = options
        self.menu.value = family
        set_visible(self.menu, len(options) > 1)
        self._holder.children = [self.forms[family]]  # bqplot cannot draw in a hidden box
        self.forms[family].show(f)
        self.typeset.value = rf"\({f.latex}\)" if f.latex else ""
