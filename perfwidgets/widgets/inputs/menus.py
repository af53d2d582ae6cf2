"""Menus whose options come from a person's own data."""

from collections.abc import Sequence

import ipywidgets as w

from ..base import text
from ..base.input import Entry, Input
from .sliders import labelled


class NameMenus(Input[tuple[str, ...]]):
    """A choice of names, in order. If there may be `several`, each choice opens another menu.

    `nothing` is what the first menu says while no name is chosen.
    """

    def __init__(
        self, label: str, nothing: str, several: bool = False, value: Sequence[str] = ()
    ) -> None:
        super().__init__(label)
        self._nothing, self._several = nothing, several
        self._names: Sequence[str] = ()
        self._menus: list[w.Dropdown] = []
        self.start(Entry(tuple(value)))

    def offer(self, names: Sequence[str]) -> None:
        """Set the names to choose from. One that is chosen stays, even if it is not among them."""
        if names != self._names:
            self._names = names
            self.redraw()

    def _chosen(self, name: str) -> tuple[str, ...]:
        menus = self._menus[: len(self.value) + 1]
        return tuple(dict.fromkeys(menu.value for menu in menus if menu.value))

    def show(self) -> None:
        chosen = (*self.value, "") if self._several or not self.value else self.value
        while len(self._menus) < len(chosen):
            label = f"{self.label} {len(self._menus) + 1}" if self._menus else self.label
            self._menus.append(w.Dropdown(**labelled(label)))
            self.watch(self._menus[-1], self._chosen)
        names = [(name, name) for name in dict.fromkeys([*self._names, *self.value]) if name]
        for k, (menu, name) in enumerate(zip(self._menus, chosen, strict=False)):
            options = (("(no more)" if k else self._nothing, ""), *names)
            with menu.hold_sync():
                menu.options = options
                menu.value = name
        self.arrange(*self._menus[: len(chosen)], self.message)

    def describe(self) -> str:
        return text.sentences(f"{self.label}:", ", ".join(self.value) or self._nothing)
