"""The content of answers.json, as it is written now and as it was in format 1."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from .header import Header
from .records import MOST_TRIES, Data, Record, Records, Seen, Try, merged

FORMAT = 2
MOST_BYTES = 5_000_000
_MOST_TRIES_IN_FORMAT_1 = 20


@dataclass(frozen=True)
class Answers:
    """The `records` of a file, under its `header`."""

    records: Records = field(default_factory=dict)
    header: Header = field(default_factory=Header)

    def limit(self, name: str) -> int | None:
        """Return how many tries count at an exercise that has a record."""
        return self.header.limit(name, self.records[name].choice)

    def counted(self) -> "Answers":
        """Settle which tries count."""
        records = {name: x.within(self.limit(name)) for name, x in self.records.items()}
        return replace(self, records=records)

    def with_work(self, work: Records) -> "Answers":
        """Add new work."""
        return replace(self, records=merged(work, self.records)).counted() if work else self

    def is_closed(self, name: str) -> bool:
        """Return whether a question is done, or has no try left that would count."""
        if (record := self.records.get(name)) is None:
            return False
        limit = self.limit(name)
        return record.done or (limit is not None and not record.tries_left(limit))


def _as_data(item: Any, blank: Any, *always: str) -> dict[str, Any]:
    """Return a dataclass's fields, but not those that are as in a `blank` one."""
    return {k: x for k, x in vars(item).items() if k in always or x != getattr(blank, k)}


def _record_as_data(record: Record) -> dict[str, Any]:
    data = _as_data(record, Record())
    if record.tries:
        blank = Try(None, False)
        data["tries"] = [_as_data(x, blank, "value", "right", "counts") for x in record.tries]
    if record.seen:
        data["seen"] = {key: value for key, value in asdict(record.seen).items() if value}
    return data


def to_bytes(answers: Answers) -> bytes:
    """Return the content of an answers file."""
    records = {name: _record_as_data(record) for name, record in answers.records.items()}
    whole = {"format": FORMAT, **answers.header.as_data(), "answers": records}
    content = json.dumps(whole, indent=1).encode()
    if len(content) > MOST_BYTES:
        raise InputError(f"The answers would pass the limit of {MOST_BYTES // 10**6} MB.")
    return content


def from_bytes(content: bytes, name: str) -> Answers:
    """Read an answers file of any format so far. `name` is for the message if it cannot be."""
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over the limit of {MOST_BYTES // 10**6} MB.")
    try:
        whole = json.loads(content)
        if (version := whole["format"]) in (1, FORMAT):
            records = {key: _record(**fields) for key, fields in whole["answers"].items()}
            if version == 1:
                records = {key: _migrated(key, record) for key, record in records.items()}
            return Answers(records, Header.from_data(whole)).counted()
        newer = version > FORMAT
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        newer = False
    if newer:
        raise InputError(
            f"{name} is from a newer perfwidgets (format {version}). Upgrade to use it."
        )
    raise InputError(f"{name} is damaged, or is not a file of answers.")


def _require(kind: Any, *values: object) -> None:
    if not all(isinstance(value, kind) for value in values):
        raise TypeError


def _record(tries: Any = (), seen: Any = None, **fields: Any) -> Record:
    if len(tries) > MOST_TRIES:
        raise ValueError
    record = Record(tuple(Try(**each) for each in tries), **fields)
    if seen is not None:
        record = replace(record, seen=(seen := Seen(**{"question": ""} | seen)))
        _require(str, seen.question, seen.seal)
        _require(dict, seen.numbers)
    for each in record.tries:
        _require(bool, each.right, each.counts, each.checked, each.overturned)
        _require(str, each.time)
    _require(bool, record.choice)
    _require(dict | None, record.guess, record.first_guess)
    if type(record.hints) is not int or record.hints < 0:
        raise ValueError
    return record.with_tries()


@cache
def _choices_in_format_1() -> dict[str, dict[str, str]]:
    """Return the course's multiple choices by name: their wordings by key, in the order shown."""
    return json.loads(Path(__file__).with_name("choices-format-1.json").read_bytes())


def _migrated(name: str, record: Record) -> Record:
    """Put keys in place of a choice's wordings and letters, and let the entry count as it did."""
    if len(record.tries) > _MOST_TRIES_IN_FORMAT_1:
        raise ValueError
    wordings = _choices_in_format_1().get(name, {})
    keys = {words: key for key, words in wordings.items()}
    letters = dict(zip("ABCD", wordings, strict=False))

    def keyed(value: Data) -> Data:
        if not isinstance(value, str):
            return value
        return keys.get(value) or letters.get(value.strip().upper(), value)

    tries = [Try(keyed(each.value), each.right) for each in record.tries]
    if (entry := keyed(record.entry)) not in (None, "", *(each.value for each in tries)):
        tries.append(Try(entry, False, checked=False))
    return replace(record, tries=(), entry=entry, choice=bool(wordings)).with_tries(*tries)
