"""From what was handed in to one row for each student, with a note on anything unusual."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ...answers.header import Header
from ...core.names import folded
from ..roster import Roster, Student
from . import names
from .handins import HandIn

T = TypeVar("T")


@dataclass(eq=False)
class Row:
    """One student's hand-ins, and their place on the class list if they are `listed`.

    `unlisted_names` are those in files that are taken to be theirs for their paths alone.
    """

    name: str
    hand_ins: list[HandIn] = field(default_factory=list)
    listed: Student | None = None
    unlisted_names: list[str] = field(default_factory=list)

    @property
    def files(self) -> list[HandIn]:
        """The hand-ins that are marked. With none, the row is empty."""
        return [each for each in self.hand_ins if each.answers]


def header_of(file: HandIn) -> Header:
    """Return what a hand-in says of itself; nothing if it cannot be read."""
    return file.answers.header if file.answers else Header()


def joined(words: Iterable[str]) -> str:
    """Write every one of some names or paths, as in "a, b and c"."""
    *most, last = dict.fromkeys(words)
    return f"{', '.join(most)} and {last}" if most else last


def _groups(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    """Group items by a key. One that has none is a group of its own."""
    groups = defaultdict[Hashable, list[T]](list)
    for place, item in enumerate(items):
        groups[key(item) or place].append(item)
    return list(groups.values())


def _sender(file: HandIn) -> str:
    """Return the part of a path that is one student's."""
    return names.sender(file.path[file.path.find(file.top) :], header_of(file).student)


def _handed_in_by(file: HandIn) -> str:
    """Return as much of a path as the platform or the lecturer chose."""
    return _sender(file).partition("/")[0]


def _not_theirs(file: HandIn, sender: str, owner: str) -> HandIn:
    return file.refused(f"{file.path} is the file of {owner}, so it earns nothing for {sender}.")


def _owner(file: HandIn) -> Hashable:
    header = header_of(file)
    return header.student and (header.identifier, folded(header.seed))


def _work_in(file: HandIn) -> set[tuple[str, str]]:
    records = file.answers.records if file.answers else {}
    return {(name, repr(each.value)) for name, record in records.items() for each in record.tries}


def _without_borrowed(files: Sequence[HandIn]) -> Iterator[HandIn]:
    """Refuse a mere copy of a student's file, if it came by a path that is less like their name.

    One that has more work may well be theirs, so it stays.
    """
    for group in _groups(files, _owner):
        student = header_of(group[0]).student
        likeness = {file.path: names.likeness(_handed_in_by(file), student) for file in group}
        best = max(group, key=lambda file: likeness[file.path][0])
        for file in group:
            found, says_more = likeness[file.path]
            if found < likeness[best.path][0] and says_more and _work_in(file) <= _work_in(best):
                owner = f"{student}, and adds nothing to {best.path}"
                yield _not_theirs(file, names.label(file.top), owner)
            else:
                yield file


def _person(file: HandIn) -> Hashable:
    """A file that names nobody may have been handed round, so its paths must agree as well."""
    header = header_of(file)
    return header.identifier and (_owner(file) or (header.identifier, names.letters(file.top)))


def _rows_by_file(hand_ins: Sequence[HandIn]) -> list[Row]:
    """Make rows without a class list. What cannot be read joins its sender's row, or starts one."""
    checked = list(_without_borrowed(hand_ins))
    rows = [
        Row(header_of(group[0]).student or names.label(group[0].top), group)
        for group in _groups((x for x in checked if x.answers), _person)
    ]
    shared = len(names.common_start([names.words(each.top) for each in hand_ins]))
    for other in (each for each in checked if not each.answers):
        tops = ((row, each.top) for row in rows for each in row.hand_ins)
        row = next((x for x, top in tops if names.go_together(other.top, top, shared)), None)
        if row is None:
            rows.append(row := Row(names.label(other.top)))
        row.hand_ins.append(other)
    return rows


def _rows_by_list(hand_ins: Sequence[HandIn], roster: Roster) -> tuple[list[Row], list[HandIn]]:
    """Return a row for each student on the list, and the hand-ins that are not clearly one's."""
    finder, unmatched = names.Finder(roster.students), []
    rows = {student: Row(student.name, listed=student) for student in roster.students}
    for file in hand_ins:
        senders, owners = finder.in_path(_sender(file)), finder.in_file(header_of(file))
        if len(found := (senders & owners) or senders or owners) != 1:
            unmatched.append(file)
            continue
        (student,) = found
        if owners and student not in owners:
            owner = joined(sorted(f"{x.name} ({x.key})" for x in owners))
            file = _not_theirs(file, f"{student.name} ({student.key})", owner)
        rows[student].hand_ins.append(file)
    for row in rows.values():
        _settle_unlisted_names(row, finder)
    _refuse_disputed(list(rows.values()))
    return list(rows.values()), unmatched


def _settle_unlisted_names(row: Row, finder: names.Finder) -> None:
    """Take such a name for a nickname, unless a list gave it, or another file has their own."""
    named = [file for file in row.files if header_of(file).student]
    unlisted = [file for file in named if not finder.in_file(header_of(file))]
    for file in unlisted:
        if (header := header_of(file)).listed_as or len(unlisted) < len(named):
            owner = f"{header.seed}, who is not on the list"
            row.hand_ins[row.hand_ins.index(file)] = _not_theirs(file, row.name, owner)
        else:
            row.unlisted_names.append(header.student)


def _refuse_disputed(rows: Sequence[Row]) -> None:
    """Refuse a student's file that several handed in, if the list cannot say whom it names."""
    held = [(row, file) for row in rows for file in row.files if header_of(file).identifier]
    for group in _groups(held, lambda pair: _owner(pair[1])):
        if len(senders := {row: None for row, _ in group}) > 1:
            who = joined(f"{x.name} ({x.listed and x.listed.key})" for x in senders)
            for row, file in group:
                row.hand_ins[row.hand_ins.index(file)] = file.refused(
                    f"{file.path} names {header_of(file).student}, and was handed in by {who}. "
                    "Remove each copy but its owner's, and mark again."
                )


def _tell_apart(rows: Sequence[Row]) -> None:
    """Add to namesakes' names their ID, or else their path."""
    for group in _groups(rows, lambda row: folded(row.name)):
        for row in group if len(group) > 1 else ():
            row.name += f" ({row.listed.key if row.listed else row.hand_ins[0].path})"


def _alike(row: Row) -> Hashable:
    first = row.files[0]
    return folded(header_of(first).seed) or names.letters(first.top)


def _traces(file: HandIn) -> Iterator[Hashable]:
    """Yield what two files have in common only if one is a copy of the other."""
    assert file.answers
    records = file.answers.records
    yield from ((name, x.time) for name, each in records.items() for x in each.tries if x.time)
    if identifier := file.answers.header.identifier:
        yield identifier
    if records:
        yield file.digest


def _notes(rows: Sequence[Row], listed: bool) -> Iterator[str]:
    for row in rows:
        for other in (x for x in row.hand_ins if not (x.answers or (x.stray and row.files))):
            outcome = "It is left out." if row.files else f"{row.name} has no marks."
            yield f"{other.problem} {outcome}"
        if row.files and row.unlisted_names:
            yield (
                f"{row.name} handed in work under the name {joined(row.unlisted_names)}, which is "
                "not on the class list. It is marked as theirs, so check that it is."
            )
        if len(row.files) > 1:
            yield (
                f"{joined(x.path for x in row.files)} make one row, that of {row.name}, and the "
                "earliest tries in them count. If someone else sent one, it earns them nothing."
            )
    marked = [row for row in rows if row.files]
    if strays := [each.path for row in marked for each in row.hand_ins if each.stray]:
        yield f"These came with someone's answers, and are left out: {joined(strays)}."
    for group in _groups((row for row in marked if not row.listed), _alike):
        if len(group) > 1:
            cure = "" if listed else " A class list, given with --roster, can settle it."
            yield (
                f"{joined(x.files[0].path for x in group)} may be one person's, but nothing shows "
                f"that they are, so each has its own row.{cure}"
            )
    holders = defaultdict[Hashable, dict[str, str]](dict)
    for row in marked:
        for file in row.files:
            for trace in _traces(file):
                holders[trace][row.name] = file.path
    for paths in Counter(tuple(x.values()) for x in holders.values() if len(x) > 1):
        yield f"{joined(paths)} are identical, or began as one file. Each is marked."
    if missing := [row.name for row in rows if not row.hand_ins]:
        doubt = ", unless it is among what cannot be matched" * any(not x.listed for x in rows)
        yield f"Nothing was handed in by {joined(missing)}{doubt}."


def rows_of(hand_ins: Sequence[HandIn], roster: Roster | None) -> tuple[list[Row], list[str]]:
    """Return the rows, those of a class list first, and the notes on them."""
    rows, unmatched = _rows_by_list(hand_ins, roster) if roster else ([], hand_ins)
    rows += sorted(_rows_by_file(unmatched), key=lambda row: folded(row.name))
    _tell_apart(rows)
    return rows, list(_notes(rows, bool(roster)))
