"""The control that takes the learner's own forecast file, and asks what its columns are."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import pandas as pd

from ...core.errors import InputError
from ...forecasts import Forecasts
from ...forecasts.cells import labels, words
from ...forecasts.limits import MAX_BYTES
from ...forecasts.notes import Notes
from ...forecasts.pairing import pair_tables
from ...forecasts.reader import open_tables, read_tables
from ...forecasts.roles import find_roles
from ...forecasts.settings import ALLOWED, MENUS, Choices, Names, Roles
from ...forecasts.tables import Tables
from ...widgets.base import text
from ...widgets.base.component import Details, Html, box, set_visible
from ...widgets.base.input import Entry, Input, Listed, OwnStops
from ...widgets.inputs.menus import NameMenus
from ...widgets.inputs.uploader import Delivery, Uploader

_KINDS = ".csv,.tsv,.txt,.xlsx,.xls,.ods"
_SEVERAL = ("event", "probability", "outcome", "time", "group", "key", "forecasters")
_UNSET = {
    "group": "(none)",
    "forecasters": "(all)",
    "late": "skip",
    "faulty": "refuse",
    "encoding": "Western European",
}
_ENCODINGS = {
    "Western European (Mac)": "mac-roman",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Baltic": "cp1257",
    "Vietnamese": "cp1258",
    "Thai": "cp874",
    "Japanese": "cp932",
    "Korean": "cp949",
    "Chinese (simplified)": "gb18030",
    "Chinese (traditional)": "cp950",
}
_MOST_NAMES = 2_000
_GROWTH = 20
"""A file needs up to this many times its size in memory, from its arrival to its leaderboard."""


@dataclass(frozen=True)
class File:
    """A file's name and content."""

    name: str
    content: bytes = field(repr=False)
    _opened: dict[str, Tables] = field(default_factory=dict, compare=False, repr=False)

    def tables(self, wanted: Sequence[str] = (), encoding: str = "") -> Tables:
        """Return its tables, which are parsed again only if the encoding changes."""
        if encoding not in self._opened:
            self._opened.clear()
            self._opened[encoding] = open_tables(self.content, wanted, encoding)
        return self._opened[encoding]


@dataclass(frozen=True)
class Upload:
    """A file of forecasts, perhaps one of `outcomes`, and what is `chosen` in each menu.

    `dropped` is the name of the outcomes that went with the file before.
    """

    file: File
    chosen: tuple[tuple[str, Names], ...] = ()
    outcomes: File | None = None
    dropped: str = ""

    @property
    def name(self) -> str:
        """The names of the files."""
        return " and ".join(file.name for file in (self.file, self.outcomes) if file)

    def choosing(self, menus: Mapping[str, Names]) -> "Upload":
        """Return the same files with some menus changed."""
        chosen = {**dict(self.chosen), **menus}
        return replace(self, chosen=tuple((x, chosen[x]) for x in MENUS if chosen.get(x)))

    def opened(self) -> tuple[Tables, Tables | None, Roles, Choices]:
        """Return the files' tables, and what the menus say of them."""
        roles = Roles(**{menu: names for menu, names in self.chosen if hasattr(Roles, menu)})
        said = {menu: names[0] for menu, names in self.chosen if hasattr(Choices, menu)}
        encoding = said.pop("encoding", "")
        choices = Choices(**said, encoding=_ENCODINGS.get(encoding, encoding))
        second = self.outcomes.tables(roles.outcome, choices.encoding) if self.outcomes else None
        return self.file.tables(roles.columns(), choices.encoding), second, roles, choices

    def read(self) -> Forecasts:
        """Read the files as the menus say."""
        return read_tables(*self.opened())


def _room() -> int:
    """Return the largest file to accept. A hub, Binder's too, states each user's memory."""
    return min(MAX_BYTES, int(os.environ.get("MEM_LIMIT") or MAX_BYTES * _GROWTH) // _GROWTH)


def _preview(what: str, table: pd.DataFrame) -> str:
    columns = (words(table[name], slice(3)) for name in table.columns[:40])
    rows = zip(*([cells[k][:24] for k in codes] for codes, cells in columns), strict=True)
    header = [name[:24] for name in table.columns[:40]]
    return text.block("note", f"The top of the {what}:") + text.table(header, list(rows))


def _look_into(upload: Upload) -> tuple[str, dict[str, Sequence[str]]]:
    """Return a preview and what each menu offers, as far as the files can be understood yet."""
    offers: dict[str, Sequence[str]] = {
        menu: [word for word in ALLOWED.get(menu, ()) if word != _UNSET.get(menu)] for menu in MENUS
    }
    offers["encoding"], preview = list(_ENCODINGS), ""
    with suppress(InputError):  # reading meets it again, and says so
        sheets, others, roles, choices = upload.opened()
        offers["encoding"] = (
            offers["encoding"] if sheets.legacy or (others and others.legacy) else []
        )
        for menu, book in [("sheet", sheets), ("outcome_sheet", others or sheets)]:
            offers[menu] = list(book.sheets) if len(book.sheets) > 1 else []
        first, second = pair_tables(sheets, others, roles, choices, Notes())
        here, there = list(first.columns), [] if second is None else list(second.columns)
        preview = _preview("forecasts", first) + (
            "" if second is None else _preview("outcomes", second)
        )
        offers |= dict.fromkeys(vars(roles), here)
        offers |= {"outcome": there or here, "key": there, "resolved": here + there}
        if people := find_roles(first, second, roles, choices.late, Notes()).roles.forecaster:
            offers["forecasters"] = sorted(labels(first, people).names[:_MOST_NAMES])
    return preview, offers


class FileInput(Input[Upload], OwnStops):
    """Upload buttons; and in a fold, the files' first rows and a menu for each thing to be said."""

    def __init__(self, first: Upload) -> None:
        super().__init__("File", "files")
        buttons = [
            Uploader(label, _KINDS, _room(), partial(self._arrived, outcomes))
            for label, outcomes in [("Upload a file", False), ("Add outcomes", True)]
        ]
        self.preview, self._first, chosen = Html(), first, dict(first.chosen)
        self.menus = {
            x: NameMenus(label, _UNSET.get(x, "(automatic)"), x in _SEVERAL, chosen.get(x, ()))
            for x, label in MENUS.items()
        }
        for name, menu in self.menus.items():
            self.watch(menu, partial(self._chosen, name))
        menus = box(list(self.menus.values()), "row", "menus")
        self.fold = Details("Name the columns", [self.preview, menus])
        self.arrange(self.message, box(buttons, "buttons"), self.fold)
        self.start(Entry(first))

    def visit_stops(self, most: float, listed: Listed) -> Iterator[None]:
        """A recording keeps the file as it is being read now."""
        yield

    def _arrived(self, outcomes: bool, delivery: Delivery) -> None:
        def upload() -> Upload:
            file, old = File(*delivery()), self.value
            file.tables()  # refuse what is no table now, and lose nothing
            if outcomes:
                fresh = dict.fromkeys(("outcome", "key", "resolved", "outcome_sheet"), ())
                return replace(old, outcomes=file, dropped="").choosing(fresh)
            if file.name == old.file.name:
                return replace(old, file=file)
            if old.file is self._first.file and not self._first.outcomes:  # the outcomes came first
                return Upload(file, outcomes=old.outcomes)
            return Upload(file, dropped=old.outcomes.name if old.outcomes else "")

        self.propose(upload)

    def _chosen(self, menu: str, names: Names) -> Upload:
        """Another sheet or encoding has other names for its columns."""
        stale = vars(Roles()) if menu in ("sheet", "encoding") else {}
        return self.value.choosing({**stale, menu: names})

    def show(self) -> None:
        upload, (preview, offers) = self.value, _look_into(self.value)
        dropped = f"{upload.dropped} was put aside with the last file. Add it again if you need it."
        self.preview.value = text.block("note", dropped if upload.dropped else "") + preview
        self.fold.unfold("" if upload.name == self._first.name else upload.name)
        for name, menu in self.menus.items():
            menu.value = dict(upload.chosen).get(name, ())
            menu.offer(offers[name])
            set_visible(menu, bool(offers[name] or menu.value))
