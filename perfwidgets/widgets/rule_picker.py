"""A control for choosing a scoring rule."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as w
import numpy as np
import traitlets

from ..solver import rules
from ..solver.inputs import as_outcome_count
from ..solver.rules import ScoringRule, as_rule
from . import controls, theme
from .chart import Chart
from .component import Input, set_visible
from .formula_box import FormulaBox

FAMILIES = ("Brier", "Log", "Spherical", "Power", "Exponential", "Beta", "Formula")
_OWN = "Your own"


def _family(rule: ScoringRule) -> str:
    name = type(rule).__name__
    if name == "FormulaRule":
        return "Formula"
    return name if getattr(rules, name, None) is type(rule) else _OWN


class RulePicker(Input):
    """A menu of the rules that fit `n` outcomes, with their parameters, formula and a plot of G.

    `families` limits the menu to some of `FAMILIES`; `preview=False` leaves out the plot. If `n`
    changes to a number that the rule does not fit, the value becomes the Brier rule.
    """

    n = traitlets.Int(2)

    def __init__(
        self,
        value: ScoringRule | None = None,
        n: int | None = None,
        *,
        families: Sequence[str] = FAMILIES,
        preview: bool = True,
    ) -> None:
        rule = as_rule(rules.Brier() if value is None else value, n)
        count = as_outcome_count((rule.n or 2) if n is None else n)
        if unknown := set(families) - set(FAMILIES):
            raise ValueError(f"{sorted(unknown)} is not among the families {FAMILIES}.")
        super().__init__()
        self._families = families
        self._last: dict[str, ScoringRule] = {}
        self.menu = controls.choice("Rule", ["Brier"])
        self.sliders: dict[str, Any] = {
            "Power": controls.slider("α", 3, 1.1, 8, 0.1),
            "Exponential": controls.log_slider("K", 5, 0.1, 100),
            "Beta": controls.slider("α", 0.5, 0.1, 4, 0.05),
        }
        self.formula = FormulaBox(
            self, "G(p) =", lambda typed, named: ScoringRule.from_formula(typed, self.n, named)
        )
        self.typeset = w.HTMLMath()
        self.chart = Chart("p₁", "G", x_range=(0, 1), height="small") if preview else None
        self.watch(self.menu, self._chosen)
        for name, slider in self.sliders.items():
            self.watch(slider, getattr(rules, name))
        shown = [self.menu, *self.sliders.values(), self.formula, self.message, self.typeset]
        self.arrange(*shown, *filter(None, [self.chart]))
        self.n = count
        self.value = rule

    def check(self, value: Any) -> ScoringRule:
        return as_rule(value, self.n)

    @traitlets.validate("n")
    def _check_count(self, proposal: Any) -> int:
        return as_outcome_count(proposal.value)

    @traitlets.observe("n")
    def _count_changed(self, change: Any) -> None:
        if self.value is not None:
            self.value = self.value if self.value.n in (None, self.n) else rules.Brier()
            self.refresh()

    def _fits(self, family: str) -> bool:
        if family == _OWN:
            return _OWN in self._last and self._last[_OWN].n in (None, self.n)
        offered = family in self._families or family in self._last
        return offered and (self.n == 2 or family not in ("Exponential", "Beta"))

    def _chosen(self, family: str) -> ScoringRule:
        if family in self._last and self._last[family].n in (None, self.n):
            return self._last[family]
        if family == "Formula":
            return ScoringRule.from_formula("sum(p_i^2 + p_i^4)", self.n)
        return getattr(rules, family)(
            *([self.sliders[family].value] if family in self.sliders else [])
        )

    def show(self) -> None:
        rule, family = self.value, _family(self.value)
        self._last[family] = rule
        options = tuple(name for name in (*FAMILIES, _OWN) if self._fits(name))
        if options != self.menu.options:
            self.menu.options = options
        self.menu.value = family
        for name, slider in self.sliders.items():
            set_visible(slider, name == family)
        if family in self.sliders:
            self.sliders[family].fit(rule.K if family == "Exponential" else rule.alpha)
        set_visible(self.formula, family == "Formula")
        if family == "Formula":
            self.formula.show(rule)
        parts = rule.latex.split(r",\quad ") if rule.latex else []
        notes = [] if rule.strict else ["Proper, but not strictly."]
        notes += ["Convexity was checked by sampling."] * rule.estimated
        self.typeset.value = " &emsp;".join(rf"\({part}\)" for part in parts) + "".join(
            f'<div class="pw-note">{note}</div>' for note in notes
        )
        if self.chart:
            x = np.linspace(0, 1, 61)
            line = np.column_stack([x, *[(1 - x) / (self.n - 1)] * (self.n - 1)])
            self.chart.x.label = "p₁" if self.n == 2 else "p₁, with the others equal"
            self.chart.line("_G", x, rule.potential(line), theme.INK)
