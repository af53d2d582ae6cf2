"""The control that takes the learner's own forecast file, and asks what its columns are."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from ...core.errors import InputError
from ...core.progress import Progress
from ...forecasts import Forecasts
from ...forecasts.assembly import read_opened
from ...forecasts.reader import open_outcomes, wanted_keys
from ...forecasts.roles import MENUS, Roles
from ...forecasts.sources import MAX_BYTES, Text, open_sheet, sheets_of
from ...widgets.base import text
from ...widgets.base.component import Details, Html, box, set_visible
from ...widgets.base.input import Entry, Input
from ...widgets.inputs.menus import NameMenus
from ...widgets.inputs.uploader import Delivery, Uploader

_KINDS = ".csv,.tsv,.txt,.xlsx,.xls,.ods"
_SEVERAL = ("event", "probability", "outcome", "time", "forecasters")
_UNSET = {"time": "(none)", "forecasters": "(all)"}
_GROWTH = 12
"""A file needs up to this many times its size in memory, from its arrival to its leaderboard."""


@dataclass(frozen=True)
class File:
    """A file's name and content."""

    name: str
    content: bytes = field(repr=False)

    @cached_property
    def sheets(self) -> dict[str, bytes]:
        """Its tables, decoded once."""
        return sheets_of(self.content)


@dataclass(frozen=True)
class Upload:
    """A file of forecasts, perhaps one of `outcomes`, and what the menus say of them."""

    file: File
    roles: Roles = field(default_factory=Roles)
    sheet: str = ""
    outcomes: File | None = None

    @property
    def name(self) -> str:
        """The names of the files."""
        return " and ".join(file.name for file in (self.file, self.outcomes) if file)

    def first(self) -> Text:
        """Open the forecasts."""
        return open_sheet(
            self.file.sheets, wanted_keys(self.roles, bool(self.outcomes)), self.sheet
        )

    def second(self) -> Text | None:
        """Open the outcomes, if they are in a file of their own."""
        return open_outcomes(self.outcomes.sheets, self.roles) if self.outcomes else None

    def read(self, progress: Progress) -> Forecasts:
        """Read the files, with their columns as the menus name them."""
        return read_opened(self.first(), self.second(), self.roles, "absent", progress)


def _room() -> int:
    """Return the largest file to accept. A hub, Binder's too, states each user's memory."""
    return min(MAX_BYTES, int(os.environ.get("MEM_LIMIT") or MAX_BYTES * _GROWTH) // _GROWTH)


def _preview(file: File | None, table: Text | None) -> str:
    name = text.block("note", f"The top of {file.name}:" if file else "")
    if table is None:
        return name
    rows = [[cell[:24] for cell in row[:40]] for row in (table.header, *table.head(3))]
    return name + text.table(rows[0], rows[1:])


class FileInput(Input[Upload]):
    """Upload buttons; and in a fold, the files' first rows and a menu for each role."""

    def __init__(self, first: Upload) -> None:
        super().__init__("File", "files")
        buttons = [
            Uploader(words, _KINDS, _room(), partial(self._arrived, outcomes))
            for words, outcomes in [("Upload a file", False), ("Add outcomes", True)]
        ]
        self.preview, self._first = Html(), first
        self.menus = {
            role: NameMenus(label, _UNSET.get(role, "(automatic)"), role in _SEVERAL)
            for role, label in MENUS.items()
        }
        for menu in self.menus.values():
            self.watch(menu, self._named)
        menus = box(list(self.menus.values()), "row", "menus")
        self.fold = Details("Name the columns", [self.preview, menus])
        self.arrange(self.message, box(buttons, "buttons"), self.fold)
        self.start(Entry(first))

    def _arrived(self, outcomes: bool, delivery: Delivery) -> None:
        def upload() -> Upload:
            file, old = File(*delivery()), self.value
            _ = file.sheets  # refuse a damaged workbook now
            if outcomes:
                return replace(old, outcomes=file, roles=replace(old.roles, outcome=()))
            return replace(old, file=file) if file.name == old.file.name else Upload(file)

        self.propose(upload)

    def _named(self, names: tuple[str, ...]) -> Upload:
        chosen = {role: menu.value for role, menu in self.menus.items()}
        sheet = "".join(chosen.pop("sheet"))
        roles = Roles(**chosen) if sheet == self.value.sheet else Roles()
        return replace(self.value, roles=roles, sheet=sheet)

    def show(self) -> None:
        upload, first, second = self.value, None, None
        with suppress(InputError):  # reading meets it again, and says so
            first = upload.first()
            second = upload.second()
        self.preview.value = _preview(upload.file, first) + _preview(upload.outcomes, second)
        self.fold.unfold("" if upload.name == self._first.name else upload.name)
        columns, sheets = first.header if first else [], list(upload.file.sheets)
        offers = {"sheet": sheets, "outcome": second.header if second else columns}
        chosen = {**vars(upload.roles), "sheet": (upload.sheet,) if upload.sheet else ()}
        for role, menu in self.menus.items():
            menu.value = chosen[role]
            menu.offer(offers.get(role, columns))
        set_visible(self.menus["sheet"], len(sheets) > 1 or bool(upload.sheet))
        set_visible(
            self.menus["forecasters"], bool(chosen["forecasters"] or not chosen["probability"])
        )
