"""What a table's columns are for: as their owner says, or as their names plainly do."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from ..core.errors import InputError

MENUS = {
    "sheet": "Sheet",
    "event": "Event",
    "forecaster": "Forecaster",
    "probability": "Probability",
    "outcome": "Outcome",
    "option": "Option",
    "time": "Time",
    "forecasters": "Only these forecasters",
}
"""Each argument that names columns, and the upload panel's menu that does the same."""


def _with_endings(stems: str) -> frozenset[str]:
    return frozenset(stem + end for stem in stems.split() for end in ("", "id", "name", "title"))


PLAIN = {
    "event": _with_endings("event question race match game ifp"),
    "forecaster": _with_endings("forecaster expert predictor participant user model student person")
    | {"forecasterusername"},
    "probability": frozenset(
        ("probability", "probabilityyes", "prob", "forecast", "prediction", "value")
    ),
    "option": _with_endings("option answeroption"),
    "outcome": frozenset(("outcome", "won", "happened", "result", "resolution")),
}
"""The names, as keys, that leave no doubt about a column's role."""


def key(name: Any) -> str:
    """Return a column's name without its case and spacing, for matching."""
    return re.sub(r"[\s_]+", "", str(name)).casefold()


def refusal(message: str, unseen: str = "") -> InputError:
    """Return a refusal that says "with event=" and the like; the panel names its controls.

    `unseen` is added for those who do not have the panel's preview.
    """
    on_screen = message.replace("with resolutions=", 'with the button "Add outcomes"')
    for argument, menu in MENUS.items():
        on_screen = on_screen.replace(f"with {argument}=", f'in the menu "{menu}"')
    return InputError(f"{message} {unseen}".strip(), on_screen)


def as_names(names: str | Sequence[str] | None) -> tuple[str, ...]:
    """Return no name, one or several as a tuple."""
    if isinstance(names, str | int):
        return (str(names),) if names != "" else ()
    return () if names is None else tuple(map(str, names))


@dataclass(frozen=True)
class Roles:
    """The names of the columns in each role, and of the `forecasters` to keep."""

    event: tuple[str, ...] = ()
    forecaster: tuple[str, ...] = ()
    probability: tuple[str, ...] = ()
    outcome: tuple[str, ...] = ()
    option: tuple[str, ...] = ()
    time: tuple[str, ...] = ()
    forecasters: tuple[str, ...] = ()

    def taken(self) -> list[str]:
        """Return the key of every column that has a role."""
        named = (names for role, names in vars(self).items() if role != "forecasters")
        return [key(name) for names in named for name in names]


def plainly(role: str, header: Sequence[str], taken: Collection[str] = ()) -> list[str]:
    """Return the columns whose names say that they have this role, except the `taken` keys."""
    free = (name for name in header if key(name) not in taken)
    return [name for name in free if re.sub(r"\(?%\)?$", "", key(name)) in PLAIN[role]]
