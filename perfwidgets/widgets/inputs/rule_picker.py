"""A control for choosing a scoring rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ... import rules
from ...core.inputs import as_outcome_count
from ...rules import ScoringRule
from ...rules.base import as_rule
from ...rules.typed import FormulaRule
from ..base import text, theme
from ..base.component import Details, Options
from ..base.input import Entry
from ..base.state import Field
from ..charts.chart import Chart
from .formula_form import FormulaForm
from .picker import Family, Form, Picker, chosen_families, first_member
from .sliders import SteppedSlider
from .steps import log_steps

_Dial = tuple[str, float, ArrayLike]
"""A slider's label, its first value and its steps."""


class _SliderForm(Form[ScoringRule]):
    """The form of a family with a slider for each parameter."""

    def __init__(self, picker: Picker[ScoringRule], dials: Mapping[str, _Dial]) -> None:
        super().__init__(picker)
        self.sliders = {}
        for name, (label, first, steps) in dials.items():
            rounded = np.round(np.asarray(steps, dtype=float), 12).tolist()
            self.sliders[name] = SteppedSlider(label, first, rounded)
            picker.follow(self.sliders[name], partial(self._turn, name))
        self.children = list(self.sliders.values())

    def _turn(self, name: str, x: float) -> None:
        rule: Any = self.picker.value
        self.picker.change(value=replace(rule, **{name: x}))

    def show(self, rule: ScoringRule) -> None:
        for name, slider in self.sliders.items():
            slider.value = getattr(rule, name)


def _with_sliders(kind: Any, **dials: _Dial) -> Family[ScoringRule]:
    """Declare the family `kind`, with a dial for each of its fields."""
    first = kind(**{name: value for name, (_, value, _) in dials.items()})
    return Family(
        kind.__name__,
        kind,
        lambda n, _: first,
        lambda picker: _SliderForm(picker, dials),
        lambda n: first.n in (None, n),
    )


RULE_FAMILIES: tuple[Family[ScoringRule], ...] = (
    Family("Brier", rules.Brier, lambda n, _: rules.Brier()),
    Family("Log", rules.Log, lambda n, _: rules.Log()),
    Family("Spherical", rules.Spherical, lambda n, _: rules.Spherical()),
    _with_sliders(rules.Power, alpha=("α", 3, np.linspace(1.1, 8, 70))),
    _with_sliders(rules.Exponential, K=("K", 5, log_steps(0.1, 100))),
    _with_sliders(rules.Beta, alpha=("α", 0.5, np.linspace(0.1, 4, 79))),
    _with_sliders(
        rules.Triangular,
        K=("K", 3, np.linspace(0.5, 12, 24)),
        bend=("Bend", 0.64, np.linspace(0, 1.5, 151)),
        flare=("Flare", 0, np.linspace(0, 2, 101)),
    ),
    Family(
        "Formula",
        FormulaRule,
        lambda n, _: ScoringRule.from_formula("sum(p_i^2 + p_i^4)", n),
        lambda picker: FormulaForm(picker, "G(p) =", ScoringRule.from_formula),
    ),
)


@dataclass(frozen=True)
class _Choice(Entry[ScoringRule]):
    n: int = 2


class RulePicker(Picker[ScoringRule]):
    """A menu of scoring rules, with their parameters, their formula and a plot of G.

    The traits `value` and `n` can be set, observed and linked. If `n` changes to a number that the
    rule does not fit, the value becomes the first rule of the menu.

    Parameters
    ----------
    value : ScoringRule
        The rule to start on. The default is the first of the menu. A rule from a family that is not
        offered adds that family to the menu.
    n : int
        The number of outcomes. The default is the rule's own, or else 2.
    families : sequence of str
        Limits the menu to some of "Brier", "Log", "Spherical", "Power", "Exponential", "Beta",
        "Triangular" and "Formula", which keep that order. Exponential and Beta are offered only for
        two outcomes, and Triangular only for three.
    preview : bool or "folded"
        False leaves out the plot of G, and "folded" folds it away.

    Attributes
    ----------
    problem : str
        A read-only trait: why the entry on screen was refused, or "" if it was not.

    Examples
    --------
    >>> import perfwidgets as pw
    >>> pw.RulePicker(n=3, families=["Log", "Spherical"]).value
    rules.Log()
    """

    n: Field[int] = Field()

    def __init__(
        self,
        value: ScoringRule | None = None,
        n: int | None = None,
        *,
        families: Sequence[str] | None = None,
        preview: bool | Literal["folded"] = True,
        **options: Unpack[Options],
    ) -> None:
        offered = chosen_families(RULE_FAMILIES, families)
        if n is None:
            n = 2 if value is None else as_rule(value).n or 2
        rule = first_member(offered, as_outcome_count(n), rules.Brier()) if value is None else value
        super().__init__("Rule", RULE_FAMILIES, offered, **options)
        self.chart = Chart("p₁", "G", x_range=(0, 1), height="small") if preview else None
        below = [self.chart] if self.chart else []
        self.arrange(*([Details("Plot of G", below)] if preview == "folded" else below))
        self.start(_Choice(rule, n=n))

    @property
    def count(self) -> int:
        return self.n

    def derive(self, wanted: Any) -> Entry[ScoringRule]:
        n, rule = as_outcome_count(wanted.n), as_rule(wanted.value)
        if n != self.n and rule is self.value and rule.n not in (None, n):
            rule = first_member(self._offered, n, rule)
        return _Choice(as_rule(rule, n), n=n)

    def show(self) -> None:
        super().show()
        rule = self.value
        notes = (
            [] if rule.strict else ["Proper, but not strictly." if rule.proper else "Not proper."]
        )
        if rule.estimated:
            notes.append("Convexity was checked by sampling.")
        latex = rule.binary_latex if self.n == 2 else rule.latex
        self.typeset.value = text.typeset(latex) + "".join(
            text.block("note", note) for note in notes
        )
        if self.chart:
            x = np.linspace(0, 1, 61)
            line = np.column_stack([x, *[(1 - x) / (self.n - 1)] * (self.n - 1)])
            self.chart.x.label = "p₁" if self.n == 2 else "p₁, with the others equal"
            self.chart.line("_G", x, rule.potential(line), theme.INK)
