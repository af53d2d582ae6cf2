"""Compact controls for a panel."""

from collections.abc import Sequence
from typing import cast

from ... import experts
from ...core.errors import InputError
from ...experts import UpdateRule
from ...rules import ScoringRule
from ...widgets.base.component import set_visible
from ...widgets.base.input import Entry, Input
from ...widgets.inputs import controls
from ...widgets.inputs.report_input import ReportInput
from ...widgets.inputs.rule_picker import RulePicker
from .worlds import BRIER


def picker(
    rule: ScoringRule = BRIER, n: int = 2, families: Sequence[str] | None = None
) -> RulePicker:
    """Return a rule picker without its plot."""
    return RulePicker(rule, n, families=families, preview=False)


def report_input(
    value: Sequence[float], outcomes: Sequence[str] | None = None, label: str = "Report"
) -> ReportInput:
    """Return a report's control: one slider for two outcomes, and linked sliders for more."""
    if len(value) == 2:
        return ReportInput(value, outcomes, label=f"{label} p₁", typed=False, single=True)
    return ReportInput(value, outcomes, label=label)


def _rule_of(update: UpdateRule) -> ScoringRule | None:
    return update.rule if isinstance(update, experts.ScoreUpdate) else None


class UpdatePicker(Input[UpdateRule]):
    """A weight update: one made from a scoring rule, or a power of the error."""

    def __init__(self, value: UpdateRule | ScoringRule) -> None:
        super().__init__("Loss from")
        self._kinds: dict[str, UpdateRule | None] = {
            "a scoring rule": None,
            "standard: error": experts.Standard(),
            "error cubed": experts.PowerLoss(3),
        }
        first = experts.update_rule(value)
        self.menu = controls.choice(self.label, list(self._kinds))
        self.picker = picker(_rule_of(first) or BRIER)
        self.watch_entry(self.menu, lambda kind: self._kinds[kind] or self.picker.value)
        self.follow(self.picker, lambda rule: self.change(value=rule))
        self.arrange(self.menu, self.picker, self.message)
        self.start(Entry(first))

    def check(self, value: object) -> UpdateRule:
        update = experts.update_rule(cast(UpdateRule, value))
        if not isinstance(update, experts.ScoreUpdate) and update not in self._kinds.values():
            raise InputError(f"The menu has no entry for the update {update.name}.")
        return update

    def show(self) -> None:
        rule = _rule_of(self.value)
        self.menu.index = 0 if rule else list(self._kinds.values()).index(self.value)
        self.picker.value = rule or self.picker.value
        set_visible(self.picker, rule is not None)

    def forget(self) -> None:
        self.picker.restart(BRIER)
